//! What to draw: every entity's state in the world, whoever moves it.

use super::replicas::{Control, KindReplicas};
use super::{Client, ClientConfig};
use crate::clock::Frame;
use crate::motion::{Blend, Pose, Rider, Sample};
use crate::predict::RenderMode;
use crate::replication::kind::Kind;
use crate::replication::schema::MAX_ENTITY_DELAY;
use crate::replication::strided::check_states;
use crate::replication::{EntityInfo, Schema, timestamped};
use crate::rewind::MAX_PARENT_DEPTH;
use crate::snapshot::State;
use crate::{Error, ErrorKind, Result};

/// One that has just come, then one for an entity and for each parent above it.
pub(super) const SCRATCH_STATES: usize = 2 + MAX_PARENT_DEPTH as usize;
/// The seconds over which a child reaches its true place on a new parent.
const BOARDING_TIME: f64 = 0.25;

impl Client {
    /// Writes the ids and the states of all of a kind that is to be drawn, and gives how many.
    /// `states` are `stride` bytes apart. Room for the kind's `max_entities` is always enough, and
    /// for a predicted kind for `max_predicted` more.
    pub fn sample(
        &mut self,
        kind: usize,
        ids: &mut [u64],
        states: &mut [u8],
        stride: usize,
    ) -> Result<usize> {
        let described = self.schema.kind(kind)?;
        let (size, wire_size) = (described.size(), described.wire.payload_size());
        let present = self.replicas.kinds[kind].slots.len();
        let needed = present + self.prediction.of_kind(kind).filter(|it| it.slot.is_none()).count();
        if needed > ids.len() {
            let error =
                Error::new(ErrorKind::Buffer, "capacity", "is {}, but there are {} entities");
            return Err(error.with(ids.len()).with(needed));
        }
        check_states(states.len(), stride, size, needed)?;
        self.end_tick();
        self.note_view();

        let KindReplicas { interpolator, slots, ids: known, sampled, fades, .. } =
            &mut self.replicas.kinds[kind];
        let is_plain = interpolator.is_some() && size == wire_size;
        if let Some(interpolator) = interpolator {
            let (out, stride) =
                if is_plain { (&mut *states, stride) } else { (&mut **sampled, wire_size) };
            interpolator.sample_many(slots, out, stride, &mut [])?;
        }
        if is_plain && fades.is_none() {
            ids[..present].copy_from_slice(known);
            return Ok(present);
        }
        let (mut count, mut next) = (0, 0);
        while next < present {
            let (replicas, out) = (&self.replicas.kinds[kind], &mut states[count * stride..]);
            let copied = replicas.copy_unridden(next, out, stride, &self.schema.kinds[kind]);
            if copied > 0 {
                ids[count..][..copied].copy_from_slice(&replicas.ids[next..][..copied]);
                (count, next) = (count + copied, next + copied);
                continue;
            }
            let index = next;
            next += 1;
            let (slot, out) =
                (replicas.slots[index] as usize, &mut states[count * stride..][..size]);
            ids[count] = replicas.ids[index];
            if self.is_only_interpolated(slot) {
                if !is_plain {
                    out.copy_from_slice(&replicas.sampled[index * wire_size..][..size]);
                }
            } else if self.draw(slot, 0) {
                out.copy_from_slice(&self.scratch[..size]);
            } else if !is_plain {
                continue;
            }
            count += 1;
        }
        for guess in self.prediction.unconfirmed().map(|index| &self.prediction.all[index]) {
            if guess.kind == kind && guess.draw(&mut states[count * stride..][..size]) {
                ids[count] = guess.id.unwrap_or_default();
                count += 1;
            }
        }
        Ok(count)
    }

    /// Writes one entity's state to draw. Says whether there is one.
    pub fn sample_entity(&mut self, id: u64, state: &mut [u8]) -> Result<bool> {
        self.end_tick();
        self.draw_entity(id, state)
    }

    /// Writes what the server's states give for an entity at a server time within about the last
    /// second, relative to its parent if it has one. Says whether they give anything.
    pub fn sample_at(&mut self, id: u64, time: f64, state: &mut [u8]) -> Result<bool> {
        let Some(slot) = self.replicas.find(id) else { return Ok(false) };
        let index = self.replicas.all[slot].kind;
        let (kind, replicas) = (&self.schema.kinds[index], &self.replicas.kinds[index]);
        kind.layout.check_size("state", state.len())?;
        let Some(interpolator) = &replicas.interpolator else { return self.draw_entity(id, state) };
        let wire = &mut self.scratch[..kind.wire.payload_size()];
        let is_held = !matches!(
            interpolator.sample_at(slot as u64, time, wire)?,
            State::Absent | State::Waiting
        );
        if is_held {
            state.copy_from_slice(&wire[..state.len()]);
        }
        Ok(is_held)
    }

    pub(super) fn draw_entity(&mut self, id: u64, state: &mut [u8]) -> Result<bool> {
        let Some(kind) = self.kind_of(id) else { return Ok(false) };
        self.schema.kinds[kind].layout.check_size("state", state.len())?;
        let Some(slot) = self.replicas.find(id) else {
            return Ok(self
                .prediction
                .find_unconfirmed(id)
                .is_some_and(|at| self.prediction.all[at].draw(state)));
        };
        let is_drawn = self.draw(slot, 0);
        if is_drawn {
            state.copy_from_slice(&self.scratch[..state.len()]);
        }
        Ok(is_drawn)
    }

    /// The ids of a kind's entities.
    pub fn entities(&self, kind: usize) -> Result<impl Iterator<Item = u64> + Clone + '_> {
        self.schema.kind(kind)?;
        let guesses = self.prediction.of_kind(kind).filter(|guess| guess.slot.is_none());
        Ok(self.replicas.kinds[kind]
            .ids
            .iter()
            .copied()
            .chain(guesses.filter_map(|guess| guess.id)))
    }

    /// What is known of an entity, if it is there.
    pub fn entity(&mut self, id: u64) -> Option<EntityInfo> {
        let (kind, slot) = (self.kind_of(id)?, self.replicas.find(id));
        let time = Self::motion_time(&self.schema, &self.config, &self.frame);
        let mut info = EntityInfo {
            kind,
            owner: self.link.id,
            control: Control::Predicted,
            time,
            ..EntityInfo::default()
        };
        let Some((slot, replica)) = slot.map(|slot| (slot, &self.replicas.all[slot])) else {
            return Some(info);
        };
        let (replicas, mut parent) = (&self.replicas.kinds[kind], None);
        info.owner = replica.ownership.owner;
        if replica.is_owned {
            (info.control, info.time, parent) =
                (Control::Owned, self.frame.server_time, replicas.sending[slot][0].parent);
        } else if replica.predicted.is_none() {
            info.control = Control::Remote;
            if let Some(interpolator) = &replicas.interpolator {
                let (bracket, states) = interpolator.bracket(slot as u64);
                let delay =
                    replica.glide.map_or(0.0, |glide| glide.at(self.frame.view.render_time));
                (info.playback, info.time) = (bracket.state, self.frame.view.render_time - delay);
                info.is_fading = bracket.is_fading;
                parent = states.and_then(|[from, _]| self.schema.kinds[kind].parent_in(from));
            }
        }
        info.parent = parent
            .filter(|&slot| self.replicas.is_present(slot))
            .map(|slot| self.replicas.all[slot].id);
        Some(info)
    }

    /// Where a mover or a train is, or what a game time reads. Within a tick it is the true motion
    /// of that tick, and otherwise the one to draw. `None` if the entity is not there.
    pub fn sample_motion(&self, id: u64) -> Result<Option<Sample>> {
        let Some(slot) = self.replicas.find(id) else { return Ok(None) };
        let kind = self.replicas.all[slot].kind;
        let (mode, replicas) = (self.schema.kinds[kind].config.mode, &self.replicas.kinds[kind]);
        let blend = replicas.blends[slot].first().copied().unwrap_or_default();
        let (blend, time) = match self.prediction.time() {
            Some(time) => (Blend::default(), time),
            None => (blend, Self::motion_time(&self.schema, &self.config, &self.frame)),
        };
        timestamped::sample(mode, &replicas.states[slot], &blend, time).map(Some)
    }

    /// Says where a mover or a train is drawn in this frame, before its riders are sampled.
    pub fn set_pose(&mut self, id: u64, pose: &Pose) -> Result<()> {
        let slot = self.slot_of(id)?;
        timestamped::set_pose(
            &mut self.replicas.kinds[self.replicas.all[slot].kind].poses[slot],
            pose,
        )
    }

    /// Where any entity that has a position is drawn in the world, if it is there.
    pub fn pose(&mut self, id: u64) -> Result<Option<Pose>> {
        let Some(kind) = self.kind_of(id) else { return Ok(None) };
        self.schema.kinds[kind].expect_pose("to have a pose")?;
        if let Some(slot) = self.replicas.find(id) {
            return Ok(self.pose_of(slot, 0));
        }
        let kind = &self.schema.kinds[kind];
        let (guess, state) =
            (self.prediction.find_unconfirmed(id), &mut self.scratch[..kind.size()]);
        Ok(guess.filter(|&at| self.prediction.all[at].draw(state)).map(|_| kind.pose.read(state)))
    }

    /// Platforms are drawn at the time of the predicted player who rides them.
    pub(super) fn motion_time(schema: &Schema, config: &ClientConfig, frame: &Frame) -> f64 {
        match (&schema.input, config.predictor.input_authority_mode) {
            (None, _) => frame.server_time,
            (_, RenderMode::Interpolate) => {
                frame.predicted_time - schema.config.tick_rate.interval()
            }
            _ => frame.predicted_time,
        }
    }

    pub(super) fn slot_of(&self, id: u64) -> Result<usize> {
        self.replicas.find(id).ok_or_else(|| crate::replication::unknown("entity", id))
    }

    fn kind_of(&self, id: u64) -> Option<usize> {
        let guessed =
            || self.prediction.find_unconfirmed(id).map(|index| self.prediction.all[index].kind);
        self.replicas.find(id).map(|slot| self.replicas.all[slot].kind).or_else(guessed)
    }

    /// Whether its interpolator's sample is all there is to it.
    #[inline]
    fn is_only_interpolated(&self, slot: usize) -> bool {
        let replica = &self.replicas.all[slot];
        let replicas = &self.replicas.kinds[replica.kind];
        replicas.interpolator.is_some()
            && !replica.is_owned
            && replica.predicted.is_none()
            && !self.may_have_parent(slot)
            && replicas.riding[slot]
                .iter()
                .all(|riding| !riding.rider.has_drawn && riding.parent.is_none())
            && replicas.fades.as_ref().is_none_or(|fades| !fades.is_fading(slot))
    }

    /// Whether a state that playback has yet to leave may name a parent, though the newest does not.
    #[inline]
    fn may_have_parent(&self, slot: usize) -> bool {
        let replica = &self.replicas.all[slot];
        let passed = self.frame.view.render_time - MAX_ENTITY_DELAY;
        let riding = self.replicas.kinds[replica.kind].riding[slot].first();
        replica.newest_parent.is_some()
            || riding.and_then(|riding| riding.last_aboard).is_some_and(|time| time > passed)
    }

    /// Makes a child's rider remember where it is drawn now, ahead of a change of parent.
    pub(super) fn note_drawn(&mut self, slot: usize, at: usize) {
        let replica = &self.replicas.all[slot];
        let riding = &mut self.replicas.kinds[replica.kind].riding[slot][0];
        if !riding.rider.has_drawn {
            riding.rider =
                Rider { has_drawn: true, drawn_time: -crate::MAX_TIME, ..Rider::default() };
            self.draw(slot, at);
        }
    }

    /// Writes an entity's state, in the world, to the scratch from `at` on. Says whether it could:
    /// a child is not drawn without its parent.
    pub(super) fn draw(&mut self, slot: usize, at: usize) -> bool {
        let (replica, now) = (self.replicas.all[slot], self.frame.local_time);
        let (kind, replicas) =
            (&self.schema.kinds[replica.kind], &self.replicas.kinds[replica.kind]);
        let (size, wire_size) = (kind.size(), kind.wire.payload_size());
        // Entities that are drawn at different times can form a loop, which the scratch's end stops.
        let Some(out) = self.scratch.get_mut(at..at + wire_size) else { return false };
        let is_predicted = replica
            .predicted
            .is_some_and(|index| self.prediction.all[index].draw(&mut out[..size]));
        let parent = match &replicas.interpolator {
            _ if is_predicted => None,
            Some(_) if replica.is_owned && !replicas.sending[slot][0].is_set => {
                out.copy_from_slice(&replicas.wire[slot]);
                kind.parent_in(out)
            }
            Some(interpolator) if !replica.is_owned => {
                match interpolator.sample(slot as u64, out) {
                    Err(_) | Ok(State::Absent) => return false,
                    Ok(_) => kind.parent_in(out),
                }
            }
            _ => {
                out[..size].copy_from_slice(&replicas.states[slot]);
                None
            }
        };
        let parent_pose =
            parent.and_then(|parent| self.pose_of(parent, at + self.schema.max_state_size()));

        let may_board = self.may_have_parent(slot);
        let (kind, replicas) =
            (&self.schema.kinds[replica.kind], &mut self.replicas.kinds[replica.kind]);
        let out = &mut self.scratch[at..at + size];
        if let Some(riding) = replicas.riding[slot].first_mut() {
            let remembered =
                riding.parent.filter(|&(slot, _)| Some(slot) == parent).map(|(_, pose)| pose);
            riding.parent = parent.zip(parent_pose.or(remembered));
            if parent.is_some() && riding.parent.is_none() {
                return false;
            } else if is_predicted || replica.is_owned {
                riding.rider = Rider::default();
                riding.parent.inspect(|(_, pose)| kind.pose.move_to_world(pose, out));
            } else {
                riding.place(kind, now, may_board, out);
            }
        }
        if let Some(fades) = &mut replicas.fades {
            fades.apply(&kind.layout, slot, now, out);
        }
        true
    }

    /// Where an entity is drawn. It uses the scratch from `at` on.
    pub(super) fn pose_of(&mut self, slot: usize, at: usize) -> Option<Pose> {
        let kind = self.replicas.is_present(slot).then(|| self.replicas.all[slot].kind)?;
        if let [pose] = self.replicas.kinds[kind].poses[slot] {
            return Some(pose);
        }
        self.draw(slot, at).then(|| self.schema.kinds[kind].pose.read(&self.scratch[at..]))
    }

    /// Begins a fade from what an entity shows now, before something else takes it over.
    pub(super) fn fade_from_drawn(&mut self, slot: usize) {
        let (kind, at) = (self.replicas.all[slot].kind, self.schema.max_state_size());
        if self.draw(slot, at)
            && let Some(fades) = &mut self.replicas.kinds[kind].fades
        {
            fades.begin(
                slot,
                &self.scratch[at..][..self.schema.kinds[kind].size()],
                self.frame.local_time,
            );
        }
    }
}

impl super::replicas::Riding {
    /// Takes a remote child's state into the world. Its parents may be drawn at other times than
    /// it is, so the gap at a change of parent is faded.
    fn place(&mut self, kind: &Kind, now: f64, may_board: bool, state: &mut [u8]) {
        let (id, pose) =
            self.parent.map_or((0, Pose::default()), |(slot, pose)| (slot as u64 + 1, pose));
        let rider = &mut self.rider;
        if id != rider.platform_id && std::mem::take(&mut self.teleports) {
            *rider = Rider::default();
        }
        let before = *rider;
        let Ok(drawn) = rider.draw(now, id, &pose, &kind.pose.read(state), BOARDING_TIME) else {
            return;
        };
        kind.pose.write(drawn, state);
        // The rider carries on by its velocity, which most states do not hold.
        let elapsed = now - before.drawn_time;
        let moved = |axis: usize| (drawn.position[axis] - before.drawn.position[axis]) / elapsed;
        rider.drawn.velocity = match before.has_drawn {
            true if elapsed > 0.0 => std::array::from_fn(moved),
            true => before.drawn.velocity,
            false => drawn.velocity,
        };
        let is_settled = now - rider.change_time > BOARDING_TIME;
        if id == 0 && !may_board && is_settled {
            *rider = Rider::default();
        }
    }
}
