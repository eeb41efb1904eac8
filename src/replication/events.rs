//! What a server or a client tells the game, and the queue in which it waits.

use super::Schema;
use super::queue::Queue;
use crate::{Result, memory};

/// Room for the game's own events, beyond that for spawns and despawns.
const GAME_EVENTS: usize = 4096;
const GAME_BYTES: usize = 1 << 16;

/// What an [`Event`] tells of.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum EventType {
    /// One of the game's own events.
    #[default]
    Game,
    /// A connection has begun.
    Joined,
    /// A connection has ended, after the despawns that this caused.
    Left,
    /// An entity has appeared. The data is its first state, relative to its parent if it has one.
    Spawned,
    /// An entity has gone.
    Despawned,
    /// The server has confirmed an entity that this client spawned ahead of it.
    Adopted,
    /// An entity has another owner, or none.
    OwnerChanged,
    /// The server has replaced the state of an entity that this client owns. Get it, and go on
    /// from there.
    Overridden,
}

/// Why a connection ended or an entity was despawned.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Reason {
    /// The game asked for it.
    #[default]
    Asked,
    /// Nothing was heard for `timeout`.
    TimedOut,
    /// The client said goodbye.
    Goodbye,
    /// The connection is being made afresh: one end has restarted, or the server has forgotten it.
    Restarted,
    /// The client fell so far behind that it held up spawns or events.
    Overflow,
    /// The other end sent a message that makes no sense.
    Protocol,
    /// The server did not confirm a predicted spawn.
    Cancelled,
}

/// Something that has happened.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Event {
    /// What.
    pub what: EventType,
    /// For [`EventType::Left`] and [`EventType::Despawned`], why.
    pub reason: Reason,
    /// The kind of the game's event, or else of the entity.
    pub kind: usize,
    /// The entity that it concerns.
    pub entity: Option<u64>,
    /// The client that joined, left or sent it, or else the entity's owner.
    pub client: Option<u64>,
    /// The server time at which it happened.
    pub time: f64,
}

pub(super) struct Events {
    queue: Queue<Event>,
    /// The room kept for what the end of every connection would add.
    reserve: usize,
    data: Box<[u8]>,
    /// The game has polled, or has been sent an event of its own.
    is_wanted: bool,
    pub discarded: u64,
}

impl Events {
    pub fn new(schema: &Schema, connections: usize) -> Result<Self> {
        let (reserve, size) = (schema.slots() + connections, schema.max_data_size());
        let bytes = schema.kinds.iter().map(|kind| kind.size() * kind.config.max_entities);
        Ok(Self {
            queue: Queue::new(2 * reserve + GAME_EVENTS, bytes.sum::<usize>() + GAME_BYTES + size)?,
            reserve,
            data: memory::filled(size, 0)?,
            is_wanted: false,
            discarded: 0,
        })
    }

    /// Whether any one event may be added. Joins and spawns that nobody wants must not hold the game up.
    pub fn has_room(&self) -> bool {
        !self.is_wanted || self.queue.has_room(self.reserve + 1, self.data.len())
    }

    pub fn push(&mut self, event: Event, data: &[u8]) {
        while !self.queue.has_room(1, data.len()) {
            self.queue.drop_before(self.queue.held().start + 1);
            self.discarded += 1;
        }
        self.is_wanted |= event.what == EventType::Game;
        self.queue.push(event, data);
    }

    /// The next event, and how many bytes of data it has.
    pub fn peek(&self) -> Option<(Event, usize)> {
        self.queue.get(self.queue.held().start).map(|(event, data)| (event, data.len()))
    }

    pub fn poll(&mut self) -> Option<(Event, &[u8])> {
        self.is_wanted = true;
        let first = self.queue.held().start;
        let (event, bytes) = self.queue.get(first)?;
        let data = &mut self.data[..bytes.len()];
        data.iter_mut().zip(bytes).for_each(|(place, &byte)| *place = byte);
        self.queue.drop_before(first + 1);
        Some((event, data))
    }
}
