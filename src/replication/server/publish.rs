//! The end of a step: the game's states become a snapshot, and its calls get their tick.

use std::ops::Range;

use super::Server;
use super::journal::Change;
use super::world::{NEVER, World};

impl Server {
    pub(super) fn end_tick(&mut self, tick: i64) {
        self.end_step();
        self.stamp(tick);
        self.record_for_shots(tick, self.world.schema.config.tick_rate.time_of(tick));
        let per_send = self.world.schema.ticks_per_send;
        if tick.rem_euclid(per_send) == 0 {
            self.take_snapshot(tick / per_send, None);
        }
    }

    /// A snapshot that falls between two frames is blended from them: stamping the later frame's
    /// states with its time would make steady motion judder.
    pub(super) fn end_frame(&mut self, ticks: Range<i64>, [before, now]: [f64; 2]) {
        self.end_step();
        let Some(last) = ticks.clone().last() else { return };
        self.record_for_shots(last, now);
        let schema = &self.world.schema;
        let snapshot = last.div_euclid(schema.ticks_per_send);
        let (tick, time) = (snapshot * schema.ticks_per_send, schema.time_of(snapshot));
        if !ticks.contains(&tick) {
            return self.stamp(last);
        }
        self.stamp(tick);
        let span = now - before;
        self.take_snapshot(snapshot, (span > 0.0).then(|| ((time - before) / span, span)));
    }

    fn record_for_shots(&mut self, tick: i64, time: f64) {
        self.animated.record(&self.world, tick, time);
        self.platforms.record(&self.world, time);
    }

    fn end_step(&mut self) {
        for kind in 0..self.world.stores.len() {
            for slot in self.world.stores[kind].used.clone() {
                self.world.settle(slot);
                if self.world.entities[slot].is_overridden {
                    self.tell_of_override(slot);
                }
            }
        }
    }

    /// With no room in the journal, it is tried again after the next step.
    fn tell_of_override(&mut self, slot: usize) {
        let (entity, journal) = (&mut self.world.entities[slot], &mut self.world.journal);
        if entity.is_alive && journal.has_room(0) {
            journal
                .push(Change::Owner { slot, ownership: entity.ownership, is_override: true }, &[]);
            entity.is_overridden = false;
        }
    }

    fn stamp(&mut self, tick: i64) {
        let World { schema, journal, entities, stores, changed, .. } = &mut self.world;
        for entry in journal.entries.items_from(journal.stamped) {
            entry.tick = tick;
            match entry.change {
                Change::Spawn { slot, .. } => {
                    let entity = &mut entities[slot];
                    let store = &mut stores[entity.kind];
                    schema.kinds[entity.kind]
                        .rounded
                        .quantize(&store.wire[slot], &mut store.first[slot]);
                    store.rounded.present[slot].copy_from_slice(&store.first[slot]);
                    (entity.spawn_tick, changed[slot]) = (tick, schema.snapshot_from(tick) - 1);
                }
                Change::Despawn { slot } => entities[slot].despawn_tick = tick,
                Change::Owner { .. } | Change::Event { .. } => {}
            }
        }
        journal.stamped = journal.end();
    }

    /// `between` is how far the snapshot lies from the step before to this one, and their distance.
    fn take_snapshot(&mut self, snapshot: i64, between: Option<(f64, f64)>) {
        let new = self.world.snapshot.map_or(snapshot, |last| last + 1)..snapshot + 1;
        let World { schema, entities, stores, changed, .. } = &mut self.world;
        for (kind, store) in schema.kinds.iter().zip(stores) {
            let blended = &mut self.scratch[..kind.wire.payload_size()];
            let lanes = &mut self.scratch_lanes[..kind.rounded.lanes()];
            for slot in store.used.clone() {
                let entity = &mut entities[slot];
                if !entity.is_stale {
                    continue;
                }
                let (previous, mut wire) = (&store.previous[slot], &store.wire[slot]);
                let between = between
                    .filter(|_| entity.has_moved && !kind.wire.is_discontinuous(previous, wire));
                if let Some((fraction, span)) = between {
                    kind.wire.blend(previous, wire, fraction, span, blended);
                    // Stepped bytes are the newer frame's, as are the events that go with them.
                    kind.wire
                        .stepped_bytes()
                        .for_each(|at| blended[at.clone()].copy_from_slice(&wire[at]));
                    wire = blended;
                }
                entity.is_stale = between.is_some();
                kind.rounded.quantize(wire, lanes);
                if store.rounded.present[slot] != *lanes {
                    store.rounded.present[slot].copy_from_slice(lanes);
                    changed[slot] = snapshot;
                }
                if let Some((quantizer, exact)) = kind.exact.as_ref().zip(store.exact.as_mut()) {
                    quantizer.quantize(&store.states[slot], &mut exact.present[slot]);
                }
            }
            for history in std::iter::once(&mut store.rounded).chain(&mut store.exact) {
                history.record(new.clone(), store.used.end);
            }
        }
        self.world.snapshot = Some(snapshot);
        self.world.journal.published = self.world.journal.stamped;
        self.trim_journal();
    }
}

impl World {
    /// Brings an entity's two forms into agreement: the one that the game set wins, and otherwise a
    /// child follows its parent.
    #[inline]
    fn settle(&mut self, slot: usize) {
        let entity = &self.entities[slot];
        let (parent, is_set) = (entity.parent, entity.is_set);
        let parent_pose = parent.map(|parent| self.pose(parent));
        let entity = &mut self.entities[slot];
        let (kind, store) = (&self.schema.kinds[entity.kind], &mut self.stores[entity.kind]);
        entity.has_moved = (is_set || entity.is_riding) && entity.spawn_tick != NEVER;
        (entity.is_set, entity.is_riding) = (false, false);
        let (state, wire) = (&mut store.states[slot], &mut store.wire[slot]);
        if is_set {
            store.previous[slot].copy_from_slice(wire);
            kind.write_wire(state, parent, wire);
            parent_pose.inspect(|pose| kind.pose.move_to_local(pose, wire));
        } else if let Some(pose) = parent_pose {
            state.copy_from_slice(&wire[..kind.size()]);
            kind.pose.move_to_world(&pose, state);
        }
        entity.is_stale |= is_set || parent.is_some();
    }
}
