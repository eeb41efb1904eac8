//! The one call a frame that moves playback on, and the events that it releases.

use super::delay::Delay;
use super::entity::{Entity, Playback};
use super::rings::Snapshot;
use super::{Event, EventKind, Interpolator, Pushed};
use crate::clock::Frame;
use crate::time::valid_time;
use crate::{Error, Result};

impl Interpolator {
    /// Begins a frame: `frames[i]` is the frame of clock `i`, and clocks left out stay where they
    /// were. Events that fall due are released. A new generation acts as [`Self::reset_clock`].
    pub fn advance(&mut self, frames: &[Frame]) -> Result<()> {
        self.advance_by(frames.iter().copied())
    }

    pub(crate) fn advance_by(
        &mut self,
        frames: impl ExactSizeIterator<Item = Frame> + Clone,
    ) -> Result<()> {
        if frames.len() > self.playbacks.len() {
            let rule = "there are {}, but clock_count is {}";
            return Err(Error::argument("frames", rule)
                .with(frames.len())
                .with(self.playbacks.len()));
        }
        for frame in frames.clone() {
            valid_time("render_time", frame.view.render_time)?;
            valid_time("server_time", frame.server_time)?;
        }
        let is_reset = |playback: &Playback, frame: &Frame| {
            playback
                .generation
                .is_some_and(|generation| !frame.started || generation != frame.generation)
        };
        let mut was_reset = false;
        for (clock, frame) in frames.clone().enumerate() {
            if is_reset(&self.playbacks[clock], &frame) {
                self.stop_clock(clock);
                was_reset = true;
            }
        }
        if was_reset {
            self.wipe_stopped();
        }
        if std::mem::take(&mut self.has_untimed_events) {
            self.retime_events();
        }
        let mut has_started = false;
        for (clock, frame) in frames.enumerate() {
            has_started |= frame.started && self.playbacks[clock].generation.is_none();
            self.playbacks[clock] = Playback::at(&frame, self.config.max_lead);
            self.release_events(clock, self.playbacks[clock].render_time);
        }
        if has_started {
            self.drop_impossible();
        }
        if std::mem::take(&mut self.has_deferred) {
            self.judge_deferred();
        }
        if std::mem::take(&mut self.has_held) {
            self.release_held();
        }
        self.frame_number = self.frame_number.wrapping_add(1);
        Ok(())
    }

    /// Forgets a clock's times: its entities stay but lose their snapshots, and its waiting events
    /// are released. Call it when the clock reports a reset, to keep all of the packet that did so.
    pub fn reset_clock(&mut self, clock: usize) -> Result<()> {
        self.check_clock(clock)?;
        self.forget_timeline(clock);
        for (slot, _) in self.slots.iter() {
            if self.rings.rings[slot].clock() == clock {
                self.rings.times[self.rings.spare_cell(slot)] = f64::NAN;
            }
        }
        Ok(())
    }

    /// Queues one of the game's own events, to be released when playback reaches its time, or in
    /// the next frame if it is late.
    pub fn push_event(&mut self, event: &Event, data: &[u8]) -> Result<Pushed> {
        let (mut event, mut due) = (*event, valid_time("time", event.time)?);
        self.check_clock(event.clock)?;
        if matches!(event.kind, EventKind::Spawn | EventKind::Despawn) {
            return Err(Error::argument("kind", "spawns and despawns have calls of their own"));
        }
        if let Some(slot) = self.slots.get(event.entity).filter(|_| event.kind == EventKind::Entity)
        {
            event.clock = self.rings.rings[slot].clock();
            due = self.entities[slot].delay.render_time_of(due);
            self.entities[slot].has_events = true;
        }
        if self.events.has_seen(&event) {
            return Ok(Pushed::Duplicate);
        }
        self.events.check_room(data.len())?;
        self.events.push(event, due, 0, data);
        Ok(Pushed::Stored)
    }

    /// The next released event and its data. Each comes once, in order of playback on its clock.
    pub fn poll_event(&mut self) -> Option<(Event, &[u8])> {
        self.events.poll()
    }

    pub(crate) fn next_event_size(&self) -> Option<usize> {
        self.events.next_size()
    }

    fn release_events(&mut self, clock: usize, time: f64) {
        while let Some((event, generation)) = self.events.due(clock, time) {
            let is_wanted = self.enact(&event, generation);
            self.events.release(clock, is_wanted);
        }
    }

    pub(super) fn forget_timeline(&mut self, clock: usize) {
        self.stop_clock(clock);
        self.wipe_stopped();
    }

    fn stop_clock(&mut self, clock: usize) {
        self.release_events(clock, f64::INFINITY);
        self.events.forget_seen(clock);
        self.playbacks[clock] = Playback { needs_wiping: true, ..Playback::UNSTARTED };
        self.counts.resets += 1;
    }

    /// Empties the entities of every stopped clock in one pass. Deferred snapshots stay: they are
    /// likely to be of the new generation.
    fn wipe_stopped(&mut self) {
        for (slot, _) in self.slots.iter() {
            let (ring, entity) = (&mut self.rings.rings[slot], &mut self.entities[slot]);
            if self.playbacks[ring.clock()].needs_wiping {
                let Entity { delay, send_interval, generation, .. } = *entity;
                let delay = Delay::steady(delay.target());
                *entity = Entity { delay, send_interval, ..Entity::new(generation) };
                ring.truncate(0);
                ring.set_special(entity.is_special(f64::NEG_INFINITY));
            }
        }
        self.playbacks.iter_mut().for_each(|playback| playback.needs_wiping = false);
    }

    /// Snapshots that came before a clock's first frame could not be judged until now.
    fn drop_impossible(&mut self) {
        for (slot, _) in self.slots.iter() {
            let horizon = self.playbacks[self.rings.rings[slot].clock()].horizon;
            self.counts.rejected += self.rings.drop_after(slot, horizon) as u64;
        }
    }

    fn judge_deferred(&mut self) {
        let mut scratch = std::mem::take(&mut self.scratch);
        for slot in 0..self.entities.len() {
            let cell = self.rings.spare_cell(slot);
            let Snapshot { time, marks, payload } = self.rings.snapshot(cell);
            if time.is_nan() {
                continue;
            }
            let copy = &mut scratch[..payload.len()];
            copy.copy_from_slice(payload);
            self.rings.times[cell] = f64::NAN;
            let outcome = if time > self.playbacks[self.rings.rings[slot].clock()].horizon {
                Pushed::Rejected
            } else {
                let place = self.place_of(slot, time, marks);
                place.map_or_else(
                    |dropped| dropped,
                    |age| self.store(slot, age, Snapshot { time, marks, payload: copy }),
                )
            };
            self.counts.count(outcome);
        }
        self.scratch = scratch;
    }
}
