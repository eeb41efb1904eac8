//! Spawns, despawns, changes of owner and events, in order. Each connection reads it at its own pace.

use super::world::NEVER;
use crate::Result;
use crate::replication::Schema;
use crate::replication::message::Ownership;
use crate::replication::queue::Queue;

/// Room for the game's events, beyond that for a spawn and a despawn of every slot.
const EVENTS: usize = 8192;
const EVENT_BYTES: usize = 1 << 18;

/// Whom an event is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Audience {
    Only(u64),
    AllBut(Option<u64>),
}

#[derive(Clone, Copy)]
pub(super) enum Change {
    Spawn {
        slot: usize,
        ownership: Ownership,
    },
    Despawn {
        slot: usize,
    },
    /// An override is told to the owner alone.
    Owner {
        slot: usize,
        ownership: Ownership,
        is_override: bool,
    },
    /// One about an entity goes only to those who see it.
    Event {
        kind: usize,
        audience: Audience,
        slot: Option<usize>,
    },
}

#[derive(Clone, Copy)]
pub(super) struct Entry {
    pub tick: i64,
    pub change: Change,
}

pub(super) struct Journal {
    pub entries: Queue<Entry>,
    /// The entries before this have their tick.
    pub stamped: u64,
    /// The entries before this belong to the newest snapshot or an earlier one.
    pub published: u64,
    /// Each living entity keeps room for its despawn, which therefore never fails.
    pub alive: usize,
}

impl Journal {
    pub fn new(schema: &Schema) -> Result<Self> {
        let bytes = EVENT_BYTES.max(4 * schema.config.channel_size);
        let entries = Queue::new(2 * schema.slots() + EVENTS, bytes)?;
        Ok(Self { entries, stamped: 0, published: 0, alive: 0 })
    }

    pub fn end(&self) -> u64 {
        self.entries.held().end
    }

    /// Whether it has room for an entry, and for a despawn that this may later need.
    pub fn has_room(&self, bytes: usize) -> bool {
        self.entries.has_room(self.alive + 2, bytes)
    }

    pub fn push(&mut self, change: Change, data: &[u8]) -> u64 {
        self.entries.push(Entry { tick: NEVER, change }, data)
    }
}
