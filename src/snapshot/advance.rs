//! The one call a frame that moves playback on, and the events that it releases.

use super::entity::Playback;
use super::{Event, EventKind, Interpolator, Pushed};
use crate::clock::Frame;
use crate::time::valid_time;
use crate::{Error, Result};

impl Interpolator {
    /// Begins a frame: `frames[i]` is the frame of clock `i`, and clocks left out stay where they
    /// were. Events that fall due are released. A new clock or generation acts as
    /// [`Self::reset_clock`].
    #[inline]
    pub fn advance(&mut self, frames: &[Frame]) -> Result<()> {
        self.advance_by(frames.iter().copied())
    }

    #[inline]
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
        let mut was_reset = false;
        for (clock, frame) in frames.clone().enumerate() {
            if self.playbacks[clock].is_ended_by(&frame) {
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
            has_started |= frame.started && self.playbacks[clock].mark.is_none();
            self.playbacks[clock] = Playback::at(&frame, self.config.max_lead);
            self.release_events(clock, self.playbacks[clock].render_time);
        }
        if std::mem::take(&mut self.has_deferred) {
            self.judge_deferred();
        }
        if has_started {
            self.drop_impossible();
        }
        self.sweep();
        self.frame_number = self.frame_number.wrapping_add(1);
        Ok(())
    }

    /// Forgets a clock's times: its entities stay but lose their snapshots, and its waiting events
    /// are released. Call it when the clock reports a reset, to keep all of the packet that did so.
    pub fn reset_clock(&mut self, clock: usize) -> Result<()> {
        self.check_clock(clock)?;
        self.forget_timeline(clock);
        for slot in 0..self.cursors.used {
            if self.rings.clock(slot) == clock {
                (self.rings.deferred[slot], self.entities[slot].displaced) = (0, 0);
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
        match self.slots.get(event.entity) {
            Some(slot) if event.kind == EventKind::Entity => {
                event.clock = self.rings.clock(slot);
                due = self.entities[slot].delay.render_time_of(due);
                self.entities[slot].has_events = true;
            }
            Some(slot) if self.is_stamped_by(&event, self.rings.clock(slot)) => {
                event.clock = self.rings.clock(slot);
            }
            _ => {}
        }
        if self.events.has_seen(&event) {
            return Ok(Pushed::Duplicate);
        }
        self.events.check_room(data.len())?;
        self.events.push(event, due, 0, data);
        Ok(Pushed::Stored)
    }

    /// Whether an event names an entity and leaves its clock at the default, on which it might wait
    /// for ever, though its stamp suits the entity's `clock`.
    fn is_stamped_by(&self, event: &Event, clock: usize) -> bool {
        /// Further from playback than a game would schedule an event.
        const FAR: f64 = 10.0;
        let (first, own) = (&self.playbacks[0], &self.playbacks[clock]);
        let distance = |playback: &Playback| (event.time - playback.render_time).abs();
        let suits = |playback: &Playback| distance(playback) <= playback.lag + self.config.max_lead;
        let is_unset = event.clock == 0 && event.entity != 0;
        is_unset
            && !suits(first)
            && (suits(own) || distance(first) > FAR && (own.mark.is_none() || distance(own) <= FAR))
    }

    /// The next released event and its data. Each comes once, in order of playback on its clock.
    pub fn poll_event(&mut self) -> Option<(Event, &[u8])> {
        self.events.poll()
    }

    pub(crate) fn next_event_size(&self) -> Option<usize> {
        self.events.next_size()
    }

    #[inline]
    fn release_events(&mut self, clock: usize, time: f64) {
        // Asked for together, their cache misses overlap.
        for slot in self.events.due_entities(clock, time).filter_map(|id| self.slots.get(id)) {
            self.prefetch_entity(slot);
        }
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
        for slot in 0..self.cursors.used {
            if self.slots.is_used(slot) && self.playbacks[self.rings.clock(slot)].needs_wiping {
                self.entities[slot] = self.entities[slot].without_times();
                self.rings.rings[slot].len = 0;
                self.seek(slot);
            }
        }
        self.playbacks.iter_mut().for_each(|playback| playback.needs_wiping = false);
    }

    /// Snapshots that came before a clock's first frame could not be judged until now.
    fn drop_impossible(&mut self) {
        for slot in 0..self.cursors.used {
            let dropped =
                self.rings.drop_after(slot, self.playbacks[self.rings.clock(slot)].horizon);
            if dropped > 0 {
                self.counts.rejected += dropped;
                self.seek(slot);
            }
        }
    }
}
