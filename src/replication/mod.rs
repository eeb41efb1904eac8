//! A whole game in two objects: a [`Server`] and a [`Client`], built from one [`Schema`].
//!
//! They own the crate's other parts and every join between them. The game carries their datagrams
//! over any transport, and simulates the ticks that they hand out.

mod channel;
mod client;
mod codec;
mod cross_fade;
mod description;
mod events;
mod kind;
mod message;
mod packet;
mod pose_fields;
mod queue;
mod schema;
mod server;
mod strided;
mod table;
mod timestamped;

pub use client::{Client, ClientConfig, ClientStats, ConnectionState, Control};
pub use events::{Event, EventType, Reason};
pub use kind::{KindConfig, MAX_ENTITIES, MAX_HITBOXES, Mode};
pub(crate) use message::valid_id;
pub use packet::Received;
pub use pose_fields::FieldChoice;
pub use schema::{MAX_EVENT_SIZE, MAX_KINDS, MIN_PACKET_SIZE, Schema, SchemaConfig};
pub use server::{ConnectionStats, MAX_CLIENTS, Picture, Server, ServerConfig};

use crate::TickRate;
use crate::snapshot::State;

/// Longer than a level takes to load behind a transport that holds packets meanwhile.
const DEFAULT_TIMEOUT: f64 = 15.0;

/// One step for the game to simulate.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Tick {
    /// Its number.
    pub number: i64,
    /// The server time at its end.
    pub time: f64,
    /// The seconds to simulate.
    pub duration: f64,
    /// It has been simulated before: play no sounds or effects.
    pub is_replay: bool,
    /// It is the first after a correction, so a physics engine must load every predicted state.
    pub is_rollback: bool,
    /// It is the part of the next tick that has passed, simulated only to be drawn.
    pub is_partial: bool,
}

impl Tick {
    fn new(number: i64, rate: TickRate) -> Self {
        Self { number, time: rate.time_of(number), duration: rate.interval(), ..Self::default() }
    }
}

/// What one end knows of an entity.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct EntityInfo {
    /// Its kind.
    pub kind: usize,
    /// The client that owns it.
    pub owner: Option<u64>,
    /// What it travels relative to.
    pub parent: Option<u64>,
    /// On a client, what moves it.
    pub control: Control,
    /// On a client, where its playback stands, if it is remote.
    pub playback: State,
    /// On a client, whether its playback is fading out an error. A shot at it may then be judged
    /// otherwise than it was seen.
    pub is_fading: bool,
    /// On a client, the server time that its drawn state belongs to.
    pub time: f64,
}

fn unknown(subject: &'static str, id: u64) -> crate::Error {
    crate::Error::new(crate::ErrorKind::NotFound, subject, "no entity has the id {}").with(id)
}
