//! The game's calls that spawn, change and despawn entities.

use super::journal::Change;
use super::world::{Entity, NEVER};
use super::{Server, live};
use crate::motion::{self, Blend, Mover, Pose, Sample, Trip};
use crate::replication::message::{Ownership, valid_id};
use crate::replication::strided::check_states;
use crate::replication::{EntityInfo, Mode, timestamped, unknown};
use crate::rewind::MAX_PARENT_DEPTH;
use crate::{Error, ErrorKind, Result};

impl Server {
    /// Adds an entity under the game's own `id`. Its first state is the one that it has when this
    /// tick ends. The owner need not have joined yet.
    pub fn spawn(&mut self, kind: usize, id: u64, owner: Option<u64>, state: &[u8]) -> Result<()> {
        valid_id("entity", id)?;
        owner.map(|owner| valid_id("owner", owner)).transpose()?;
        let described = self.world.schema.kind(kind)?;
        described.check_state(state)?;
        let config = described.config;
        if self.world.find(id).is_some() {
            return Err(
                Error::new(ErrorKind::State, "entity", "{} has been spawned already").with(id)
            );
        } else if self.world.stores[kind].alive == config.max_entities {
            let error = Error::new(ErrorKind::Limit, "max_entities", "all {} of kind {} are alive");
            return Err(error.with(config.max_entities).with(kind));
        }
        self.make_room(0)?;
        let slot = self.take_slot(kind)?;

        let world = &mut self.world;
        let epoch = world.entities[slot].ownership.epoch.wrapping_add(1);
        let ownership = Ownership { owner, epoch };
        world.entities[slot] = Entity {
            id,
            kind,
            ownership,
            spawn_entry: world.journal.push(Change::Spawn { slot, ownership }, &[]),
            spawn_tick: NEVER,
            despawn_tick: NEVER,
            is_alive: true,
            is_set: true,
            ..Entity::default()
        };
        world.name(id, slot);
        world.journal.alive += 1;
        let store = &mut world.stores[kind];
        store.alive += 1;
        store.states[slot].copy_from_slice(state);
        store.poses[slot].fill(Pose::default());
        self.animated.clear(kind, slot);
        live(&mut self.connections)
            .for_each(|connection| connection.interests.renew(slot, &config));
        Ok(())
    }

    /// Removes an entity. Its children stay where they are in the world.
    pub fn despawn(&mut self, id: u64) -> Result<()> {
        self.world.slot_of(id).map(|slot| self.despawn_slot(slot))
    }

    pub(super) fn despawn_slot(&mut self, slot: usize) {
        self.owners.release(&self.world, slot);
        if self.world.entities[slot].children > 0 {
            for child in 0..self.world.entities.len() {
                if self.world.entities[child].parent == Some(slot) {
                    self.reparent(child, None);
                }
            }
        }
        self.reparent(slot, None);
        let world = &mut self.world;
        world.journal.alive -= 1;
        let entity = &mut world.entities[slot];
        entity.despawn_entry = world.journal.push(Change::Despawn { slot }, &[]);
        entity.is_alive = false;
        let (id, store) = (entity.id, &mut world.stores[entity.kind]);
        store.alive -= 1;
        store.retired.push_back(slot);
        world.forget(id);
    }

    /// Sets an entity's state, in the world. For one that a client owns, a state other than the
    /// present one overrides the owner's.
    pub fn set_state(&mut self, id: u64, state: &[u8]) -> Result<()> {
        let slot = self.world.slot_of(id)?;
        self.world.kind_of(slot).0.check_state(state)?;
        self.store_state(slot, state);
        Ok(())
    }

    /// As [`Self::set_state`] for entities of one kind, whose states lie `stride` bytes apart.
    pub fn set_states(
        &mut self,
        kind: usize,
        ids: &[u64],
        states: &[u8],
        stride: usize,
    ) -> Result<()> {
        let described = self.world.schema.kind(kind)?;
        let size = described.size();
        check_states(states.len(), stride, size, ids.len())?;
        let each = || ids.iter().zip(states.chunks(stride.max(1)).map(|state| &state[..size]));
        let mut next = 0;
        for (&id, state) in each() {
            let found = self.world.entities[self.world.slot_in_turn(id, &mut next)?].kind;
            if found != kind {
                let error = Error::argument("entity", "{} is of kind {}, not {}");
                return Err(error.with(id).with(found).with(kind));
            }
            described.check_state(state)?;
        }
        each().try_for_each(|(&id, state)| {
            self.world.slot_in_turn(id, &mut next).map(|slot| self.store_state(slot, state))
        })
    }

    #[inline]
    fn store_state(&mut self, slot: usize, state: &[u8]) {
        if self.is_run_by_owner(slot) {
            if self.world.kind_of(slot).1.states[slot] == *state {
                return;
            }
            self.override_owner(slot);
        }
        let entity = &mut self.world.entities[slot];
        entity.is_set = true;
        self.world.stores[entity.kind].states[slot].copy_from_slice(state);
    }

    #[inline]
    fn is_run_by_owner(&self, slot: usize) -> bool {
        self.world.kind_of(slot).0.config.mode == Mode::Owned
            && self.world.entities[slot].ownership.owner.is_some()
    }

    /// The owner's states are ignored until it has heard of the override.
    pub(super) fn override_owner(&mut self, slot: usize) {
        self.owners.release(&self.world, slot);
        let entity = &mut self.world.entities[slot];
        if !std::mem::replace(&mut entity.is_overridden, true) {
            entity.ownership.epoch = entity.ownership.epoch.wrapping_add(1);
        }
    }

    /// Writes an entity's state, in the world. For one that its owner moves, it is that of this tick,
    /// or after the last tick that of the frame.
    pub fn state(&self, id: u64, state: &mut [u8]) -> Result<()> {
        let slot = self.world.slot_of(id)?;
        let (kind, store) = self.world.kind_of(slot);
        kind.layout.check_size("state", state.len())?;
        state.copy_from_slice(&store.states[slot]);
        Ok(())
    }

    /// Gives an entity to a client, or with `None` takes it back.
    pub fn set_owner(&mut self, id: u64, owner: Option<u64>) -> Result<()> {
        let slot = self.world.slot_of(id)?;
        owner.map(|owner| valid_id("owner", owner)).transpose()?;
        if self.world.entities[slot].ownership.owner != owner {
            self.make_room(0)?;
            // Making room may have dropped the entity's owner.
            self.hand_over(self.world.slot_of(id)?, owner);
        }
        Ok(())
    }

    pub(super) fn hand_over(&mut self, slot: usize, owner: Option<u64>) {
        self.owners.release(&self.world, slot);
        let entity = &mut self.world.entities[slot];
        let ownership = Ownership { owner, epoch: entity.ownership.epoch.wrapping_add(1) };
        (entity.ownership, entity.is_overridden) = (ownership, false);
        self.world.journal.push(Change::Owner { slot, ownership, is_override: false }, &[]);
        for connection in live(&mut self.connections) {
            connection.needs_scan |= !connection.interests[slot].is_visible;
        }
    }

    /// From now on an entity travels relative to `parent`, and follows it unless its state is set.
    /// States stay in the world at both ends.
    pub fn set_parent(&mut self, id: u64, parent: Option<u64>) -> Result<()> {
        let slot = self.world.slot_of(id)?;
        self.world.kind_of(slot).0.expect_parents()?;
        let find = |parent| self.world.find(parent).ok_or_else(|| unknown("parent", parent));
        let parent = parent.map(find).transpose()?;
        if parent != self.world.entities[slot].parent {
            parent.map_or(Ok(()), |parent| self.check_parent(slot, parent))?;
            if self.is_run_by_owner(slot) {
                self.override_owner(slot);
            }
            self.reparent(slot, parent);
        }
        Ok(())
    }

    pub(super) fn check_parent(&self, slot: usize, parent: usize) -> Result<()> {
        let world = &self.world;
        if !world.entities.get(parent).is_some_and(|parent| parent.is_alive) {
            return Err(Error::new(ErrorKind::NotFound, "parent", "is not alive"));
        }
        world.kind_of(parent).0.expect_pose("to be a parent")?;
        if world.lineage(parent).any(|above| above == slot) {
            return Err(Error::argument("parent", "is the entity itself, or rides on it"));
        }
        let depth_below = |other| world.lineage(other).position(|above| above == slot);
        let below = match world.entities[slot].children {
            0 => 0,
            _ => world.used_slots().filter_map(depth_below).max().unwrap_or(0),
        };
        if world.lineage(parent).count() + below > MAX_PARENT_DEPTH as usize {
            let rule = "would put more than {} parents above an entity";
            return Err(Error::new(ErrorKind::Limit, "parent", rule).with(MAX_PARENT_DEPTH));
        }
        Ok(())
    }

    /// Changes the parent, and keeps the entity's place in the world.
    pub(super) fn reparent(&mut self, slot: usize, parent: Option<usize>) {
        let entities = &mut self.world.entities;
        let old = std::mem::replace(&mut entities[slot].parent, parent);
        entities[slot].is_set |= old != parent;
        old.into_iter().for_each(|old| entities[old].children -= 1);
        parent.into_iter().for_each(|new| entities[new].children += 1);
    }

    /// Says where a mover or a train stands in this tick, for its riders and its hitboxes.
    pub fn set_pose(&mut self, id: u64, pose: &Pose) -> Result<()> {
        let slot = self.world.slot_of(id)?;
        let poses = &mut self.world.stores[self.world.entities[slot].kind].poses;
        timestamped::set_pose(&mut poses[slot], pose)
    }

    /// Where any entity that has a position stands in the world.
    pub fn pose(&self, id: u64) -> Result<Pose> {
        let slot = self.world.slot_of(id)?;
        self.world.kind_of(slot).0.expect_pose("to have a pose")?;
        Ok(self.world.pose(slot))
    }

    /// What is known of an entity.
    pub fn entity(&self, id: u64) -> Result<EntityInfo> {
        let Entity { kind, ownership, parent, .. } = self.world.entities[self.world.slot_of(id)?];
        let parent = parent.map(|parent| self.world.entities[parent].id);
        Ok(EntityInfo { kind, owner: ownership.owner, parent, ..EntityInfo::default() })
    }

    /// The ids of a kind's living entities.
    pub fn entities(&self, kind: usize) -> Result<impl Iterator<Item = u64> + Clone + '_> {
        self.world.schema.kind(kind)?;
        let entities = &self.world.entities[self.world.stores[kind].used.clone()];
        Ok(entities.iter().filter(|entity| entity.is_alive).map(|entity| entity.id))
    }

    /// Sends a mover to `target`, starting when every client will have heard of it.
    pub fn send_mover(&mut self, id: u64, trip: &Trip, target: f64) -> Result<motion::Change> {
        let slot = self.world.slot_of(id)?;
        if self.world.kind_of(slot).0.config.mode != Mode::Mover {
            return Err(Error::new(ErrorKind::State, "entity", "{} is not a mover").with(id));
        }
        let (now, start) = (self.time(), self.schedule_start()?);
        let entity = &mut self.world.entities[slot];
        let state = &mut self.world.stores[entity.kind].states[slot][..Mover::SIZE];
        let mut mover = Mover::from_bytes(state)?;
        let change = mover.send(trip, now, start, target)?;
        state.copy_from_slice(&mover.to_bytes());
        entity.is_set = true;
        Ok(change)
    }

    /// Where a mover or a train is at [`Self::time`], or what a game time reads then.
    pub fn sample_motion(&self, id: u64) -> Result<Sample> {
        let slot = self.world.slot_of(id)?;
        let (kind, store) = self.world.kind_of(slot);
        timestamped::sample(kind.config.mode, &store.states[slot], &Blend::default(), self.time())
    }
}
