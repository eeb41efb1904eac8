//! The client's copies of the server's entities.

use crate::clock::Frame;
use crate::id_map::IdMap;
use crate::motion::{Blend, Pose, Rider};
use crate::replication::cross_fade::CrossFades;
use crate::replication::kind::Kind;
use crate::replication::message::Ownership;
use crate::replication::table::Table;
use crate::replication::{Mode, Schema};
use crate::snapshot::{DelayGlide, EntityConfig, Interpolator, copy_payload};
use crate::wire::malformed;
use crate::{Result, memory};

/// What moves an entity on a client.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Control {
    /// The server's states do.
    #[default]
    Remote,
    /// This client predicts it, tick by tick.
    Predicted,
    /// This client owns it, and sets its state.
    Owned,
}

#[derive(Clone, Copy, Default)]
pub(super) struct Replica {
    pub id: u64,
    pub kind: usize,
    pub ownership: Ownership,
    pub is_present: bool,
    pub is_owned: bool,
    /// Its place among the predicted entities.
    pub predicted: Option<usize>,
    /// Its place in its kind's list.
    pub index: usize,
    /// States of earlier snapshots are of another life.
    pub since: i64,
    /// The time and the parent of its newest state.
    pub newest_time: f64,
    pub newest_parent: Option<usize>,
    /// The last change of its own delay. It may come before the spawn.
    pub glide: Option<DelayGlide>,
}

/// What a child needs to be drawn without a step.
#[derive(Clone, Copy, Default)]
pub(super) struct Riding {
    pub rider: Rider,
    /// The parent as it was last drawn, for the moment after that has despawned.
    pub parent: Option<(usize, Pose)>,
    /// Its next change of parent comes with a teleport.
    pub teleports: bool,
    /// The time of its newest state that has a parent or leaves one.
    pub last_aboard: Option<f64>,
}

/// How far an owner has come with sending one entity.
#[derive(Clone, Copy, Default)]
pub(super) struct Sending {
    pub parent: Option<usize>,
    /// The game has set its state since it was last taken into its parent's space.
    pub is_set: bool,
    /// How often it has been sent as it is.
    pub copies: u8,
}

/// All that is kept of one kind. Tables that its mode has no use for are empty.
pub(super) struct KindReplicas {
    pub interpolator: Option<Interpolator>,
    /// The slots and ids of those that are present.
    pub slots: Vec<u64>,
    pub ids: Vec<u64>,
    /// The states of timestamped and owned entities.
    pub states: Table<u8>,
    pub blends: Table<Blend>,
    pub poses: Table<Pose>,
    /// Of owned entities: as they travel, and as they were last sent.
    pub wire: Table<u8>,
    pub sent: Table<i32>,
    pub sending: Table<Sending>,
    pub fades: Option<CrossFades>,
    pub riding: Table<Riding>,
    /// Whether a state of it has ever named a parent. It spares the rest a look at `riding`.
    pub has_ridden: Table<bool>,
    /// Room to sample all that take a parent.
    pub sampled: Box<[u8]>,
}

impl KindReplicas {
    fn new(schema: &Schema, kind: &Kind) -> Result<Self> {
        let (config, slots, wire_size) = (kind.config, &kind.slots, kind.wire.payload_size());
        let [timestamped, owned, rides] =
            [config.mode.is_timestamped(), config.mode == Mode::Owned, config.takes_parent]
                .map(usize::from);
        let changes_hands = matches!(config.mode, Mode::Owned | Mode::Predicted);
        Ok(Self {
            interpolator: (timestamped == 0).then(|| schema.interpolator(kind, 1)).transpose()?,
            slots: memory::with_capacity(config.max_entities)?,
            ids: memory::with_capacity(config.max_entities)?,
            states: Table::new(slots, (timestamped + owned) * kind.size())?,
            blends: Table::new(slots, timestamped)?,
            poses: Table::new(slots, timestamped)?,
            wire: Table::new(slots, owned * wire_size)?,
            sent: Table::new(slots, owned * kind.rounded.lanes())?,
            sending: Table::new(slots, owned)?,
            fades: changes_hands.then(|| CrossFades::new(slots, &kind.layout)).transpose()?,
            riding: Table::new(slots, rides)?,
            has_ridden: Table::new(slots, rides)?,
            sampled: memory::filled(rides * config.max_entities * wire_size, 0)?,
        })
    }

    /// Writes the samples of the entities from `first` on that have never had a parent, up to the
    /// first that has, and counts them.
    #[inline]
    pub fn copy_unridden(
        &self,
        first: usize,
        states: &mut [u8],
        stride: usize,
        kind: &Kind,
    ) -> usize {
        if self.interpolator.is_none() || self.fades.is_some() {
            return 0;
        }
        let (size, wire_size) = (kind.size(), kind.wire.payload_size());
        let slots = self.slots[first..].iter();
        let count = slots.take_while(|&&slot| self.has_ridden[slot as usize] == [false]).count();
        for index in 0..count {
            let sample = &self.sampled[(first + index) * wire_size..][..size];
            copy_payload(&mut states[index * stride..][..size], sample);
        }
        count
    }

    /// Empties an entity's snapshots.
    pub fn restart(&mut self, slot: usize) -> Result<()> {
        self.fades.iter_mut().for_each(|fades| fades.cancel(slot));
        self.riding[slot].fill(Riding::default());
        self.has_ridden[slot].fill(false);
        let Some(interpolator) = &mut self.interpolator else { return Ok(()) };
        // It is not there yet if it is new.
        let _ = interpolator.remove(slot as u64);
        interpolator.add(slot as u64, &EntityConfig::default())
    }
}

pub(super) struct Replicas {
    pub kinds: Box<[KindReplicas]>,
    pub all: Box<[Replica]>,
    pub ids: IdMap,
    /// The slot of each place in `ids`.
    slots: Box<[usize]>,
}

impl Replicas {
    pub fn new(schema: &Schema) -> Result<Self> {
        Ok(Self {
            kinds: memory::built(schema.kinds.len(), |kind| {
                KindReplicas::new(schema, &schema.kinds[kind])
            })?,
            all: memory::filled(schema.slots(), Replica::default())?,
            ids: IdMap::new(schema.slots() / 2)?,
            slots: memory::filled(schema.slots() / 2, 0)?,
        })
    }

    #[inline]
    pub fn find(&self, id: u64) -> Option<usize> {
        self.ids.get(id).map(|place| self.slots[place])
    }

    pub fn is_present(&self, slot: usize) -> bool {
        self.all.get(slot).is_some_and(|replica| replica.is_present)
    }

    pub fn advance(&mut self, frame: &Frame) -> Result<()> {
        let mut interpolators = self.kinds.iter_mut().filter_map(|kind| kind.interpolator.as_mut());
        interpolators.try_for_each(|interpolator| interpolator.advance(&[*frame]))
    }

    pub fn add(&mut self, schema: &Schema, slot: usize, mut replica: Replica) -> Result<()> {
        let kind = &mut self.kinds[replica.kind];
        let is_free = !self.all[slot].is_present
            && self.ids.get(replica.id).is_none()
            && kind.slots.len() < schema.kinds[replica.kind].config.max_entities;
        let place = is_free.then(|| self.ids.insert(replica.id)).flatten();
        self.slots[place.ok_or_else(|| {
            malformed("spawns entity {} where there is no room").with(replica.id)
        })?] = slot;
        (replica.is_present, replica.index) = (true, kind.slots.len());
        self.all[slot] = replica;
        kind.slots.push(slot as u64);
        kind.ids.push(replica.id);
        kind.blends[slot].fill(Blend::default());
        kind.poses[slot].fill(Pose::default());
        kind.restart(slot)
    }

    pub fn remove(&mut self, slot: usize) {
        let Replica { id, kind, index, .. } = self.all[slot];
        let kind = &mut self.kinds[kind];
        if let Some(interpolator) = &mut kind.interpolator {
            // It is there, since it was present.
            let _ = interpolator.remove(slot as u64);
        }
        kind.slots.swap_remove(index);
        kind.ids.swap_remove(index);
        if let Some(&moved) = kind.slots.get(index) {
            self.all[moved as usize].index = index;
        }
        self.ids.remove(id);
        self.all[slot] = Replica { glide: self.all[slot].glide, ..Replica::default() };
    }

    /// Forgets what is left once every entity has been removed.
    pub fn clear(&mut self) {
        self.all.fill(Replica::default());
        self.kinds
            .iter_mut()
            .filter_map(|kind| kind.interpolator.as_mut())
            .for_each(Interpolator::clear);
    }
}
