//! The server: its entities, their history, and a connection for each client.
//!
//! The game's calls change the `World`. Each tick ends by publishing it, after which it is only
//! read, so that connections can pack it side by side.

mod config;
mod connection;
mod delay;
mod deliveries;
mod entities;
mod hitboxes;
mod interest;
mod journal;
mod lobby;
mod models;
mod notices;
mod outbox;
mod owners;
mod packer;
mod picture;
mod platforms;
mod priorities;
mod publish;
mod receipts;
mod receive;
mod send;
mod shots;
mod ticks;
mod updates;
mod visibility;
mod world;

use parking_lot::Mutex;

pub use config::{MAX_CLIENTS, ServerConfig};
pub use connection::ConnectionStats;
pub use shots::Picture;

use self::connection::Connection;
use self::hitboxes::AnimatedHitboxes;
use self::lobby::Lobby;
use self::owners::Owners;
use self::platforms::PlatformHistory;
use self::ticks::Progress;
use self::world::World;
use super::events::Events;
use super::{Event, Schema};
use crate::clock::{Clock, ClockConfig};
use crate::id_map::IdMap;
use crate::{Error, ErrorKind, Result, memory};

/// A whole game's server.
///
/// In each frame: [`receive`](Self::receive) every datagram, [`advance`](Self::advance),
/// [`poll_event`](Self::poll_event), simulate each [`next_tick`](Self::next_tick), and send every
/// [`poll_packet`](Self::poll_packet).
pub struct Server {
    world: World,
    clock: Clock,
    progress: Progress,
    /// The place of each client's connection.
    clients: IdMap,
    connections: Box<[Mutex<Connection>]>,
    /// Where the search for a packet or an event to hand out goes on from.
    next_to_poll: usize,
    lobby: Mutex<Lobby>,
    events: Events,
    owners: Owners,
    animated: AnimatedHitboxes,
    platforms: PlatformHistory,
    /// Room for the states that a shot or an owner's datagram needs.
    scratch: Box<[u8]>,
    scratch_lanes: Box<[i32]>,
}

impl Server {
    /// Allocates all the memory that it will use, and takes a copy of the schema.
    pub fn new(schema: &Schema, config: &ServerConfig) -> Result<Self> {
        config.check(schema)?;
        let clock = Clock::new(&ClockConfig {
            tick_rate: Some(schema.config.tick_rate),
            max_ticks_per_frame: config.max_ticks_per_frame,
            start_time: config.start_time,
            session: config.session,
            ..ClockConfig::authority()
        })?;
        let connection = |_| Connection::new(schema, config).map(Mutex::new);
        Ok(Self {
            world: World::new(schema.try_clone()?, config)?,
            progress: Progress::new(schema),
            clients: IdMap::new(config.max_clients)?,
            connections: memory::built(config.max_clients, connection)?,
            next_to_poll: 0,
            lobby: Mutex::new(Lobby::new(config.max_clients, clock.session())?),
            events: Events::new(schema, config.max_clients)?,
            owners: Owners::new(schema, config.max_clients)?,
            animated: AnimatedHitboxes::new(schema, config, &clock)?,
            platforms: PlatformHistory::new(schema)?,
            scratch: memory::filled(picture::SCRATCH_STATES * schema.max_state_size(), 0)?,
            scratch_lanes: memory::filled(schema.max_lanes(), 0)?,
            clock,
        })
    }

    /// Its copy of the schema.
    pub fn schema(&self) -> &Schema {
        &self.world.schema
    }

    /// The settings that it was made with.
    pub fn config(&self) -> &ServerConfig {
        &self.world.config
    }

    /// Its clock, for the last frame and the statistics.
    pub fn clock(&self) -> &Clock {
        &self.clock
    }

    /// The ids of the clients that are connected.
    pub fn clients(&self) -> impl Iterator<Item = u64> + Clone + '_ {
        self.clients.iter().map(|(_, client)| client)
    }

    /// What has been measured and counted of a client.
    pub fn connection_stats(&self, client: u64) -> Result<ConnectionStats> {
        Ok(self.connections[self.place_of(client)?].lock().stats())
    }

    /// The next join, departure or event from a client, and its data.
    pub fn poll_event(&mut self) -> Option<(Event, &[u8])> {
        self.events.poll()
    }

    pub(crate) fn peek_event(&self) -> Option<(Event, usize)> {
        self.events.peek()
    }

    fn place_of(&self, client: u64) -> Result<usize> {
        let unknown =
            || Error::new(ErrorKind::NotFound, "client", "{} is not connected").with(client);
        self.clients.get(client).ok_or_else(unknown)
    }

    fn connection(&mut self, client: u64) -> Result<&mut Connection> {
        let place = self.place_of(client)?;
        Ok(self.connections[place].get_mut())
    }
}

/// The connections that have a client.
fn live(connections: &mut [Mutex<Connection>]) -> impl Iterator<Item = &mut Connection> {
    connections.iter_mut().map(Mutex::get_mut).filter(|connection| connection.is_live)
}
