//! Plays back the states that owners send, each on its owner's clock.
//!
//! The server takes them through a jitter buffer of each owner's own, and then sends them like any
//! other state. So one bad link delays only its own entities, and other clients follow one clock.

use super::Server;
use super::world::World;
use crate::clock::Frame;
use crate::replication::cross_fade::CrossFades;
use crate::replication::message::Upload;
use crate::replication::{Mode, Schema};
use crate::snapshot::{EntityConfig, Interpolator, State};
use crate::{ErrorKind, Result, memory};

struct OwnedKind {
    interpolator: Interpolator,
    /// From where the server held an entity to where its new owner has it.
    fades: CrossFades,
}

#[derive(Clone, Copy, Default, PartialEq)]
enum Playback {
    #[default]
    Silent,
    /// States have come, but playback has not reached them.
    Waiting,
    Playing,
}

pub(super) struct Owners {
    kinds: Box<[Option<OwnedKind>]>,
    playbacks: Box<[Playback]>,
    /// Of each connection's clock; none if no kind is owned.
    frames: Box<[Frame]>,
}

impl Owners {
    pub fn new(schema: &Schema, clients: usize) -> Result<Self> {
        let owned = |kind| {
            let interpolator = schema.interpolator(kind, clients)?;
            Ok(OwnedKind { interpolator, fades: CrossFades::new(&kind.slots, &kind.wire)? })
        };
        let kind = |index: usize| {
            let kind = &schema.kinds[index];
            (kind.config.mode == Mode::Owned).then(|| owned(kind)).transpose()
        };
        Ok(Self {
            kinds: memory::built(schema.kinds.len(), kind)?,
            playbacks: memory::filled(schema.slots(), Playback::Silent)?,
            frames: memory::filled(
                clients * usize::from(schema.has_owned_kinds()),
                Frame::default(),
            )?,
        })
    }

    /// Forgets the states that an entity's owner has sent.
    pub fn release(&mut self, world: &World, slot: usize) {
        if std::mem::take(&mut self.playbacks[slot]) != Playback::Silent
            && let Some(kind) = &mut self.kinds[world.entities[slot].kind]
        {
            // It is there, since it was not silent.
            let _ = kind.interpolator.remove(slot as u64);
        }
    }

    /// How far the playback of a connection's states has come, on its client's clock.
    pub fn render_time(&self, place: usize) -> Option<f64> {
        self.frames.get(place).filter(|frame| frame.started).map(|frame| frame.view.render_time)
    }
}

impl Server {
    /// Takes a state from the client at `place`, whose lanes are in the scratch. One that the
    /// client may not send, or that is not a valid state, is only counted.
    pub(super) fn take_upload(&mut self, place: usize, time: f64, upload: Upload) {
        let (slot, connection) = (upload.slot, self.connections[place].get_mut());
        let entity = &self.world.entities[slot];
        let is_allowed = entity.is_alive
            && entity.ownership.owner == Some(connection.client)
            && entity.ownership.epoch == upload.epoch;
        let Some(owned) = self.owners.kinds[entity.kind].as_mut().filter(|_| is_allowed) else {
            connection.counts.refused_states += 1;
            return;
        };
        let kind = &self.world.schema.kinds[entity.kind];
        let state = &mut self.scratch[..kind.wire.payload_size()];
        kind.rounded.restore(&self.scratch_lanes, state);
        let (playback, config) = (&mut self.owners.playbacks[slot], EntityConfig::default());
        if *playback == Playback::Silent
            && owned.interpolator.add(slot as u64, &EntityConfig { clock: place, ..config }).is_ok()
        {
            *playback = Playback::Waiting;
        }
        let pushed = owned.interpolator.push(slot as u64, time, upload.is_resting, state);
        connection.counts.refused_states += u64::from(pushed.is_err());
    }

    /// Gives every owned entity its state for local time `now`.
    pub(super) fn play_owners(&mut self, now: f64) {
        for (frame, connection) in self.owners.frames.iter_mut().zip(&mut self.connections) {
            let connection = connection.get_mut();
            let clock = connection.clock.as_mut().filter(|_| connection.is_live);
            // A tick that was left over from an earlier frame may lie before the clock's last.
            *frame =
                clock.map_or(Frame::default(), |clock| clock.advance(now).unwrap_or(clock.frame()));
        }
        for kind in 0..self.owners.kinds.len() {
            let Some(owned) = &mut self.owners.kinds[kind] else { continue };
            if owned.interpolator.advance(&self.owners.frames).is_ok() {
                self.world.stores[kind].used.clone().for_each(|slot| self.play_owned(slot, now));
            }
        }
        // Only now has every parent its place.
        for kind in (0..self.owners.kinds.len()).filter(|&kind| self.owners.kinds[kind].is_some()) {
            self.world.stores[kind].used.clone().for_each(|slot| self.world.place_rider(slot));
        }
    }

    fn play_owned(&mut self, slot: usize, now: f64) {
        let (index, playback) = (self.world.entities[slot].kind, &mut self.owners.playbacks[slot]);
        let Some(owned) =
            self.owners.kinds[index].as_mut().filter(|_| *playback != Playback::Silent)
        else {
            return;
        };
        let (kind, store) = self.world.kind_of(slot);
        let wire = &mut self.scratch[..kind.wire.payload_size()];
        let sampled = owned.interpolator.sample(slot as u64, wire);
        if matches!(sampled, Err(_) | Ok(State::Absent | State::Waiting)) {
            return;
        }
        if std::mem::replace(playback, Playback::Playing) == Playback::Waiting {
            owned.fades.begin(slot, &store.wire[slot], now);
        }
        owned.fades.apply(&kind.wire, slot, now, wire);
        let parent = kind.parent_in(wire);
        if parent != self.world.entities[slot].parent {
            match parent.map_or(Ok(()), |parent| self.check_parent(slot, parent)) {
                Ok(()) => self.reparent(slot, parent),
                // Its owner lets go by itself, on hearing of the despawn.
                Err(error) if error.kind() == ErrorKind::NotFound => return,
                Err(_) => return self.override_owner(slot),
            }
        }
        self.world.take_wire(slot, &self.scratch);
    }
}

impl World {
    /// Sets an entity's state from the start of `wire`, which is relative to its parent.
    fn take_wire(&mut self, slot: usize, wire: &[u8]) {
        let entity = &mut self.entities[slot];
        let (kind, store) = (&self.schema.kinds[entity.kind], &mut self.stores[entity.kind]);
        let (state, wire) = (&mut store.states[slot], &wire[..kind.wire.payload_size()]);
        state.copy_from_slice(&wire[..kind.size()]);
        // A rider keeps the place that its owner gave it, wherever this tick takes the parent.
        entity.is_set = entity.parent.is_none();
        if !entity.is_set {
            store.previous[slot].copy_from_slice(&store.wire[slot]);
            store.wire[slot].copy_from_slice(wire);
            entity.is_riding = true;
        }
    }

    /// Takes the state that an owner gave a child into the world.
    fn place_rider(&mut self, slot: usize) {
        let entity = &self.entities[slot];
        let Some(parent) = entity.parent.filter(|_| entity.is_riding && !entity.is_set) else {
            return;
        };
        let (pose, kind) = (self.pose(parent), &self.schema.kinds[entity.kind]);
        let store = &mut self.stores[entity.kind];
        store.states[slot].copy_from_slice(&store.wire[slot][..kind.size()]);
        kind.pose.move_to_world(&pose, &mut store.states[slot]);
    }
}
