//! The server's entities and their history, which all connections share.

use std::collections::VecDeque;
use std::ops::Range;

use super::ServerConfig;
use super::journal::Journal;
use crate::id_map::IdMap;
use crate::motion::Pose;
use crate::replication::kind::Kind;
use crate::replication::message::Ownership;
use crate::replication::table::{Table, ring_index};
use crate::replication::{Schema, unknown};
use crate::{Result, memory};

/// The tick of something that has not been published yet, or has not happened.
pub(super) const NEVER: i64 = i64::MAX / 2;

#[derive(Clone, Copy, Default)]
pub(super) struct Entity {
    pub id: u64,
    pub kind: usize,
    pub ownership: Ownership,
    pub parent: Option<usize>,
    pub children: u32,
    /// The numbers of its spawn and its despawn in the journal.
    pub spawn_entry: u64,
    pub despawn_entry: u64,
    pub spawn_tick: i64,
    pub despawn_tick: i64,
    pub is_alive: bool,
    /// The game has set its state since the last step.
    pub is_set: bool,
    /// Its owner has set its state relative to its parent since the last step.
    pub is_riding: bool,
    /// Its state may differ from the newest snapshot's.
    pub is_stale: bool,
    /// Its state changed in the last step, from `previous`.
    pub has_moved: bool,
    /// Its owner has yet to be told of an override in this tick.
    pub is_overridden: bool,
}

/// A kind's states as lanes: the present ones, and those of each recent snapshot.
pub(super) struct History {
    pub present: Table<i32>,
    snapshots: Box<[Table<i32>]>,
}

impl History {
    fn new(depth: usize, slots: &Range<usize>, lanes: usize) -> Result<Self> {
        Ok(Self {
            snapshots: Table::many(depth, slots, lanes)?,
            present: Table::new(slots, lanes)?,
        })
    }

    #[inline(always)]
    pub fn at(&self, snapshot: i64) -> &Table<i32> {
        &self.snapshots[ring_index(snapshot, self.snapshots.len())]
    }

    /// Keeps the present lanes of the slots before `end` as those of `snapshots`.
    pub fn record(&mut self, snapshots: Range<i64>, end: usize) {
        let depth = self.snapshots.len();
        for snapshot in snapshots.rev().take(depth) {
            self.snapshots[ring_index(snapshot, depth)].copy_from(&self.present, end);
        }
    }
}

/// All that is kept of one kind.
pub(super) struct Store {
    /// As the game sees them.
    pub states: Table<u8>,
    /// As they travel, at the end of the last step and of the one before.
    pub wire: Table<u8>,
    pub previous: Table<u8>,
    /// The lanes that each entity spawned with.
    pub first: Table<i32>,
    pub rounded: History,
    pub exact: Option<History>,
    /// Where the game has said that each timestamped entity stands.
    pub poses: Table<Pose>,
    /// The slots that have ever been used.
    pub used: Range<usize>,
    /// Those of despawned entities, oldest first.
    pub retired: VecDeque<usize>,
    pub alive: usize,
}

impl Store {
    fn new(kind: &Kind, depth: usize, window: usize) -> Result<Self> {
        let (slots, wire_size) = (&kind.slots, kind.wire.payload_size());
        let exact = kind.exact.as_ref().map(|exact| History::new(window, slots, exact.lanes()));
        Ok(Self {
            rounded: History::new(depth, slots, kind.rounded.lanes())?,
            exact: exact.transpose()?,
            states: Table::new(slots, kind.size())?,
            wire: Table::new(slots, wire_size)?,
            previous: Table::new(slots, wire_size)?,
            first: Table::new(slots, kind.rounded.lanes())?,
            poses: Table::new(slots, kind.config.mode.is_timestamped().into())?,
            used: slots.start..slots.start,
            retired: memory::with_capacity(slots.len())?.into(),
            alive: 0,
        })
    }

    #[inline]
    pub fn history(&self, is_exact: bool) -> &History {
        self.exact.as_ref().filter(|_| is_exact).unwrap_or(&self.rounded)
    }
}

pub(super) struct World {
    pub schema: Schema,
    pub config: ServerConfig,
    pub stores: Box<[Store]>,
    pub entities: Box<[Entity]>,
    /// For each slot, the last snapshot whose lanes differ from those before.
    pub changed: Box<[i64]>,
    pub journal: Journal,
    /// The newest snapshot.
    pub snapshot: Option<i64>,
    pub depth: usize,
    pub baseline_window: usize,
    ids: IdMap,
    /// The slot of each place in `ids`.
    slots: Box<[usize]>,
}

impl World {
    pub fn new(schema: Schema, config: &ServerConfig) -> Result<Self> {
        let (depth, slots) = (config.history_depth(&schema), schema.slots());
        let store = |kind| Store::new(&schema.kinds[kind], depth, schema.baseline_window());
        Ok(Self {
            config: *config,
            stores: memory::built(schema.kinds.len(), store)?,
            entities: memory::filled(slots, Entity::default())?,
            changed: memory::filled(slots, 0)?,
            journal: Journal::new(&schema)?,
            snapshot: None,
            depth,
            baseline_window: schema.baseline_window(),
            ids: IdMap::new(slots / 2)?,
            slots: memory::filled(slots / 2, 0)?,
            schema,
        })
    }

    #[inline]
    pub fn find(&self, id: u64) -> Option<usize> {
        self.ids.get(id).map(|place| self.slots[place])
    }

    #[inline]
    pub fn slot_of(&self, id: u64) -> Result<usize> {
        self.find(id).ok_or_else(|| unknown("entity", id))
    }

    /// As [`Self::slot_of`], and faster for ids that come in the order of their slots.
    #[inline]
    pub fn slot_in_turn(&self, id: u64, next: &mut usize) -> Result<usize> {
        let is_next = self.entities.get(*next).is_some_and(|it| it.id == id && it.is_alive);
        let slot = if is_next { *next } else { self.slot_of(id)? };
        *next = slot + 1;
        Ok(slot)
    }

    /// The caller has made sure that the id is free and that its kind has room.
    pub fn name(&mut self, id: u64, slot: usize) {
        if let Some(place) = self.ids.insert(id) {
            self.slots[place] = slot;
        }
    }

    pub fn forget(&mut self, id: u64) {
        self.ids.remove(id);
    }

    #[inline]
    pub fn kind_of(&self, slot: usize) -> (&Kind, &Store) {
        let kind = self.entities[slot].kind;
        (&self.schema.kinds[kind], &self.stores[kind])
    }

    /// Every slot that has ever been used.
    pub fn used_slots(&self) -> impl Iterator<Item = usize> + '_ {
        self.stores.iter().flat_map(|store| store.used.clone())
    }

    /// The slot itself, then its parent, and so on.
    pub fn lineage(&self, slot: usize) -> impl Iterator<Item = usize> + '_ {
        std::iter::successors(Some(slot), |&slot| self.entities[slot].parent)
    }

    /// Where an entity stands in the world. One that the game has not moved follows its parent.
    pub fn pose(&self, slot: usize) -> Pose {
        let (entity, (kind, store)) = (&self.entities[slot], self.kind_of(slot));
        if let [pose] = store.poses[slot] {
            return pose;
        }
        let Some(parent) = entity.parent.filter(|_| !entity.is_set) else {
            return kind.pose.read(&store.states[slot]);
        };
        let local = kind.pose.read(&store.wire[slot]);
        self.pose(parent).to_world(&local).unwrap_or(local)
    }
}
