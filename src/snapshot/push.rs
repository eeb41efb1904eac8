//! Taking in one snapshot.

use super::entity::Entity;
use super::rings::{CUT, RESTING, Ring, Snapshot};
use super::{Interpolator, Pushed, State};
use crate::Result;
use crate::time::valid_time;

impl Interpolator {
    /// Takes one snapshot. `resting` announces that the entity stays so until its next one.
    #[inline(always)]
    pub fn push(&mut self, id: u64, time: f64, resting: bool, payload: &[u8]) -> Result<Pushed> {
        self.check_snapshot(time, payload)?;
        let marks = if resting { RESTING } else { 0 };
        if let Some(slot) = self.likely_slot(id, self.next_push) {
            self.next_push = slot + 1;
            if self.append(slot, Snapshot { time, marks, payload }) {
                return Ok(Pushed::Stored);
            }
        }
        Ok(self.push_with_care(id, time, marks, payload))
    }

    #[inline(always)]
    pub(super) fn check_snapshot(&self, time: f64, payload: &[u8]) -> Result<()> {
        valid_time("time", time)?;
        self.layout.check_size("payload", payload.len())?;
        self.layout.check_range("payload", payload)
    }

    /// Stores a snapshot if [`Self::plain_append`] allows.
    #[inline(always)]
    pub(super) fn append(&mut self, slot: usize, snapshot: Snapshot) -> bool {
        let Some((ring, newest)) = self.plain_append(slot, snapshot.time) else { return false };
        let grown = self.rings.grown(ring);
        let marks = snapshot.marks | self.cut_between(newest, snapshot.payload);
        self.rings.rings[slot] = grown;
        self.rings.write(self.rings.cell_in(grown, slot, 0), Snapshot { marks, ..snapshot });
        self.counts.stored += 1;
        true
    }

    /// The ring and its newest cell, if a snapshot at `time` simply goes on the end, and changes
    /// nothing that has been drawn.
    #[inline(always)]
    pub(super) fn plain_append(&self, slot: usize, time: f64) -> Option<(Ring, usize)> {
        let ring = self.rings.rings[slot];
        let (newest, playback) =
            (self.rings.cell_in(ring, slot, 0), self.playbacks.get(ring.plain_clock())?);
        let newest_time = self.rings.times[newest];
        let is_in_order =
            playback.render_time <= newest_time && newest_time < time && time <= playback.horizon;
        (ring.len() > 0 && is_in_order).then_some((ring, newest))
    }

    #[inline(always)]
    pub(super) fn cut_between(&self, cell: usize, payload: &[u8]) -> u8 {
        let layout = &self.layout;
        if layout.has_guards() && layout.is_discontinuous(self.rings.payload(cell), payload) {
            CUT
        } else {
            0
        }
    }

    #[inline(never)]
    pub(super) fn push_with_care(
        &mut self,
        id: u64,
        time: f64,
        marks: u8,
        payload: &[u8],
    ) -> Pushed {
        let Some(slot) = self.slots.get(id) else {
            return self.counts.count(Pushed::UnknownEntity);
        };
        let (snapshot, now) = (Snapshot { time, marks, payload }, self.playback_time(slot));
        let horizon = self.playbacks[self.rings.rings[slot].clock()].horizon;
        // The clock may have been reset, or this frame may be a long one.
        let is_doubtful = time > horizon || time < now - self.config.max_lead;
        let outcome = match self.place_of(slot, time, marks) {
            Err(Pushed::Duplicate) => Pushed::Duplicate,
            _ if is_doubtful => self.defer(slot, snapshot),
            Err(dropped) => dropped,
            Ok(age) => {
                let is_next_to_playback =
                    age == self.rings.rings[slot].len() || self.rings.time(slot, age) <= now;
                if is_next_to_playback {
                    self.without_a_pop(slot, |this| this.store(slot, age, snapshot))
                } else {
                    self.store(slot, age, snapshot)
                }
            }
        };
        if now >= self.entities[slot].fade_start + self.config.fade_time {
            self.entities[slot].fade_start = Entity::NO_FADE;
            self.reclassify(slot);
        }
        self.counts.count(outcome)
    }

    fn defer(&mut self, slot: usize, snapshot: Snapshot) -> Pushed {
        let cell = self.rings.spare_cell(slot);
        self.counts.rejected += u64::from(!self.rings.times[cell].is_nan());
        self.rings.write(cell, snapshot);
        self.has_deferred = true;
        Pushed::Deferred
    }

    /// The age that a snapshot would have, or why it is dropped. A duplicate can announce a rest.
    pub(super) fn place_of(
        &mut self,
        slot: usize,
        time: f64,
        marks: u8,
    ) -> std::result::Result<usize, Pushed> {
        let age = self.rings.count_after(slot, time);
        if age < self.rings.rings[slot].len() && self.rings.time(slot, age) == time {
            self.rings.marks[self.rings.cell(slot, age)] |= marks;
            return Err(Pushed::Duplicate);
        }
        let is_passed = age > 0 && self.rings.time(slot, age - 1) <= self.playback_time(slot);
        if is_passed || age == self.config.depth || time < self.entities[slot].life.spawn {
            return Err(Pushed::TooOld);
        }
        Ok(age)
    }

    pub(super) fn store(&mut self, slot: usize, age: usize, mut snapshot: Snapshot) -> Pushed {
        let len = self.rings.rings[slot].len();
        if len == 0 {
            self.entities[slot].first_frame = self.frame_number;
        }
        if age < len {
            snapshot.marks |= self.cut_between(self.rings.cell(slot, age), snapshot.payload);
        }
        if let Some(next) = age.checked_sub(1).map(|age| self.rings.cell(slot, age)) {
            let cut = self.cut_between(next, snapshot.payload);
            self.rings.marks[next] = self.rings.marks[next] & !CUT | cut;
        }
        self.rings.insert(slot, age, snapshot);
        if age == 0 { Pushed::Stored } else { Pushed::Reordered }
    }

    /// Makes a change, and leaves any step that it makes in what is drawn as an error to fade.
    pub(super) fn without_a_pop<R>(
        &mut self,
        slot: usize,
        change: impl FnOnce(&mut Self) -> R,
    ) -> R {
        let mut scratch = std::mem::take(&mut self.scratch);
        let size = self.layout.payload_size();
        let (shown, truth) = scratch.split_at_mut(size);
        let before = self.playback_time(slot);
        let was_drawn = self.config.fade_time > 0.0
            && self.has_been_drawn(slot)
            && self.sample_slot(slot, before, shown) != State::Absent;
        let result = change(self);
        self.reclassify(slot);
        if was_drawn {
            let now = self.playback_time(slot);
            self.sample_slot(slot, now, truth);
            if shown != truth {
                self.entities[slot].fade_start = Entity::NO_FADE;
                self.sample_slot(slot, now, truth);
                if !self.layout.is_discontinuous(shown, truth) {
                    self.layout.measure_offset(
                        shown,
                        truth,
                        &mut self.errors[slot * size..][..size],
                    );
                    self.entities[slot].fade_start = now;
                    self.counts.fades += 1;
                }
                self.reclassify(slot);
            }
        }
        self.scratch = scratch;
        result
    }
}
