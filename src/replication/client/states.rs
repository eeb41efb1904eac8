//! Hands the server's states to the interpolators, the predictors and the movers.

use super::Client;
use crate::replication::codec::DelayChange;
use crate::replication::timestamped;
use crate::snapshot::{DelayGlide, State};

/// An entity is carried on to a change of parent over no more than this many sends.
const LONGEST_BRIDGE: f64 = 4.5;

impl Client {
    /// Keeps one of the staged updates, and shows it if its entity has spawned.
    #[inline]
    pub(super) fn take_update(&mut self, index: usize, snapshot: i64) {
        let staged = self.inbox.staged[index];
        let (update, kind) = (staged.update, &self.schema.kinds[staged.kind]);
        let rest_end = self.inbox.keep(&staged, snapshot, kind.quantizer(update.is_exact).lanes());
        if let Some(change) = update.delay {
            self.change_delay(update.slot, snapshot, change);
        }
        let replica = &self.replicas.all[update.slot];
        if replica.is_present && snapshot >= replica.since {
            rest_end.into_iter().for_each(|end| self.show_kept(update.slot, end, false));
            self.show_kept(update.slot, snapshot, update.is_exact);
        }
    }

    /// Shows the states that came before playback reached an entity's spawn.
    pub(super) fn replay_states(&mut self, slot: usize) {
        let replica = self.replicas.all[slot];
        self.apply_delay(slot);
        for snapshot in self.inbox.held_since(replica.kind, slot, replica.since) {
            [false, true].into_iter().for_each(|is_exact| self.show_kept(slot, snapshot, is_exact));
        }
    }

    fn change_delay(&mut self, slot: usize, snapshot: i64, change: DelayChange) {
        let [from, to] = [change.from, change.to]
            .map(|steps| self.schema.time_of(steps.min(u8::MAX.into()).into()));
        let start = self.schema.time_of(snapshot - i64::from(change.age));
        let known = &mut self.replicas.all[slot].glide;
        if known.is_none_or(|known| known.start < start) {
            *known = Some(DelayGlide { from, to, start });
            self.apply_delay(slot);
        }
    }

    fn apply_delay(&mut self, slot: usize) {
        let replica = &self.replicas.all[slot];
        if let Some(glide) = replica.glide.filter(|_| replica.is_present)
            && let Some(interpolator) = &mut self.replicas.kinds[replica.kind].interpolator
        {
            // Only a server that breaks the rules names a glide that is refused.
            let _ = interpolator.glide_delay(slot as u64, glide);
        }
    }

    #[inline]
    fn show_kept(&mut self, slot: usize, snapshot: i64, is_exact: bool) {
        let index = self.replicas.all[slot].kind;
        let Some((lanes, is_resting)) = self.inbox.state(index, slot, snapshot, is_exact) else {
            return;
        };
        let kind = &self.schema.kinds[index];
        let state = &mut self.scratch[..kind.wire.payload_size()];
        kind.quantizer(is_exact).restore(lanes, state);
        if is_exact {
            // An exact state is in the world, and names no parent.
            state[kind.size()..].fill(0);
            self.reconcile(slot, snapshot * self.schema.ticks_per_send);
        }
        self.show(slot, self.schema.time_of(snapshot), is_resting);
    }

    /// Shows the state that is at the start of the scratch. One that is not valid, which no honest
    /// server sends, is dropped.
    #[inline]
    pub(super) fn show(&mut self, slot: usize, time: f64, is_resting: bool) {
        let replica = &self.replicas.all[slot];
        let (index, is_newest) = (replica.kind, time > replica.newest_time);
        let parent = self.schema.kinds[index]
            .parent_in(&self.scratch[..self.schema.kinds[index].wire.payload_size()]);
        if is_newest && parent != replica.newest_parent {
            self.bridge_to_parent(slot, time);
        }
        if parent.or(self.replicas.all[slot].newest_parent).is_some() {
            self.replicas.kinds[index].has_ridden[slot][0] = true;
            let last = &mut self.replicas.kinds[index].riding[slot][0].last_aboard;
            *last = Some(last.map_or(time, |last| last.max(time)));
        }
        let (kind, replica) = (&self.schema.kinds[index], &mut self.replicas.all[slot]);
        let is_first = replica.newest_time.is_infinite();
        if is_newest {
            (replica.newest_time, replica.newest_parent) = (time, parent);
        }
        let (state, replicas) =
            (&self.scratch[..kind.wire.payload_size()], &mut self.replicas.kinds[index]);
        if let Some(interpolator) = &mut replicas.interpolator {
            let _ = interpolator.push(slot as u64, time, is_resting, state);
        } else if is_newest {
            if is_first {
                replicas.states[slot].copy_from_slice(state);
            }
            let now = Self::motion_time(&self.schema, &self.config, &self.frame);
            let held = (&mut replicas.states[slot], &mut replicas.blends[slot][0]);
            let _ = timestamped::receive(kind.config.mode, held, state, now);
        }
    }

    /// Nothing is blended across a change of parent, so the old motion is carried on up to it.
    #[cold]
    fn bridge_to_parent(&mut self, slot: usize, time: f64) {
        let (replica, room) = (self.replicas.all[slot], self.schema.max_state_size());
        self.note_drawn(slot, room);
        let (kind, replicas) =
            (&self.schema.kinds[replica.kind], &mut self.replicas.kinds[replica.kind]);
        let Some(interpolator) = &mut replicas.interpolator else { return };
        let mut states =
            self.scratch.chunks_mut(room).map(|state| &mut state[..kind.wire.payload_size()]);
        let [Some(new), Some(before), Some(last), Some(carried)] =
            std::array::from_fn(|_| states.next())
        else {
            return;
        };
        let (id, interval, from) = (slot as u64, self.schema.send_interval(), replica.newest_time);
        let Ok(state) = interpolator.sample_at(id, from, last) else { return };
        replicas.riding[slot][0].teleports = state != State::Absent && kind.keys_differ(last, new);
        let sends = (time - from) / interval;
        if state == State::Interpolating
            && sends < LONGEST_BRIDGE
            && interpolator.sample_at(id, from - interval, before) == Ok(State::Interpolating)
            && !kind.wire.is_discontinuous(before, last)
        {
            kind.wire.extrapolate_all(before, last, sends, carried);
            let _ = interpolator.push(id, time.next_down(), false, carried);
        }
    }
}
