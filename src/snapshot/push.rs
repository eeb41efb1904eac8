//! Taking in one snapshot.

use super::cursors::FADING;
use super::entity::Fade;
use super::rings::{CUT, RESTING, Snapshot};
use super::{Interpolator, Pushed};
use crate::Result;
use crate::time::valid_time;

/// The age that a snapshot would have, or why it is dropped.
pub(super) type Placed = std::result::Result<isize, Pushed>;

impl Interpolator {
    /// Takes one snapshot. `resting` announces that the entity stays so until its next one.
    #[inline(always)]
    pub fn push(&mut self, id: u64, time: f64, resting: bool, payload: &[u8]) -> Result<Pushed> {
        self.check_snapshot(time, payload)?;
        let marks = if resting { RESTING } else { 0 };
        if let Some(slot) = self.slots.get(id)
            && self.append(slot, Snapshot { time, marks, payload })
        {
            return Ok(Pushed::Stored);
        }
        Ok(self.push_with_care(id, time, marks, payload))
    }

    #[inline(always)]
    pub(super) fn check_snapshot(&self, time: f64, payload: &[u8]) -> Result<()> {
        valid_time("time", time)?;
        self.layout.check_size("payload", payload.len())?;
        self.layout.check_range("payload", payload)
    }

    #[inline(always)]
    pub(super) fn append(&mut self, slot: usize, mut snapshot: Snapshot) -> bool {
        let (grid, ring) = (self.rings.grid, self.rings.rings[slot]);
        if !grid.can_append(ring, snapshot.time)
            || snapshot.time > self.playbacks[ring.clock()].horizon
        {
            return false;
        }
        snapshot.marks |= self.cut_between(ring.head as usize + slot, snapshot.payload);
        let ring = grid.appended(ring, snapshot.time);
        self.rings.rings[slot] = ring;
        self.rings.write(ring.head as usize + slot, snapshot);
        self.counts.stored += 1;
        true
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
        self.prefetch_entity(slot);
        let (mut snapshot, now) = (Snapshot { time, marks, payload }, self.playback_time(slot));
        // The clock may have been reset, or this frame may be a long one.
        let is_doubtful = time > self.playbacks[self.rings.clock(slot)].horizon
            || time < now - self.config.max_lead;
        if !is_doubtful && self.start_ring(slot, snapshot) {
            return self.counts.count(Pushed::Stored);
        }
        let placed = self.place_of(slot, time, marks);
        let is_repeat =
            placed == Err(Pushed::Duplicate) && !self.rests_before_spawn(slot, snapshot);
        let placed = match is_doubtful && !is_repeat {
            true => Err(self.defer(slot, snapshot)),
            false => self.admit(slot, placed, &mut snapshot),
        };
        self.rings.fall_in_line(slot, snapshot.time);
        let outcome = match placed {
            Ok(age) if age == self.rings.len(slot) || self.rings.time(slot, age) <= now => {
                let outcome = self.without_a_pop(slot, |this| this.store(slot, age, snapshot));
                return self.counts.count(outcome);
            }
            Ok(age) => self.store(slot, age, snapshot),
            Err(outcome) => outcome,
        };
        self.seek(slot);
        self.counts.count(outcome)
    }

    /// Stores an entity's first snapshot, unless there is anything unusual about it.
    #[inline]
    fn start_ring(&mut self, slot: usize, snapshot: Snapshot) -> bool {
        let (entity, rings) = (&mut self.entities[slot], &mut self.rings);
        let is_first = rings.len(slot) == 0 && rings.deferred[slot] == 0;
        let is_plain = !entity.is_held && entity.life.despawn.is_infinite();
        if !is_first
            || !is_plain
            || entity.early_rest.is_finite()
            || snapshot.time < entity.life.spawn
        {
            return false;
        }
        rings.fall_in_line(slot, snapshot.time);
        rings.insert(slot, 0, snapshot);
        entity.first_frame = self.frame_number;
        if entity.is_present {
            self.seek(slot);
        } else {
            // Its spawn will seek it.
            (rings.rings[slot].newest_time, rings.rings[slot].ahead) = (snapshot.time, 1);
        }
        true
    }

    /// A duplicate can announce a rest.
    pub(super) fn place_of(&mut self, slot: usize, time: f64, marks: u8) -> Placed {
        let age = self.rings.count_after(slot, time);
        if age < self.rings.len(slot) && self.rings.time(slot, age) == time {
            self.rings.marks[self.rings.cell(slot, age)] |= marks;
            return Err(Pushed::Duplicate);
        }
        let is_passed = age > 0 && self.rings.time(slot, age - 1) <= self.playback_time(slot);
        if is_passed || age == self.rings.grid.depth.into() || time < self.entities[slot].life.spawn
        {
            return Err(Pushed::TooOld);
        }
        Ok(age)
    }

    pub(super) fn store(&mut self, slot: usize, mut age: isize, mut snapshot: Snapshot) -> Pushed {
        if self.rings.len(slot) == 0 {
            self.entities[slot].first_frame = self.frame_number;
        }
        if self.rings.len(slot) == self.rings.grid.depth.into() || self.rings.is_crowded(slot) {
            age -= isize::from((0..age).contains(&self.make_room(slot)));
        }
        if age < self.rings.len(slot) {
            snapshot.marks |= self.cut_between(self.rings.cell(slot, age), snapshot.payload);
        }
        if age > 0 {
            let next = self.rings.cell(slot, age - 1);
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
        let was_drawn = self.config.fade_time > 0.0 && self.has_been_drawn(slot);
        let mut scratch = std::mem::take(&mut self.scratch);
        let (shown, truth) = scratch.split_at_mut(self.layout.payload_size());
        if was_drawn {
            self.sample_slot(slot, shown);
        }
        let result = change(self);
        self.seek(slot);
        if was_drawn {
            self.sample_slot(slot, truth);
            if shown != truth {
                self.start_fade(slot, shown, truth);
            }
        }
        self.scratch = scratch;
        result
    }

    fn start_fade(&mut self, slot: usize, shown: &[u8], truth: &mut [u8]) {
        if self.cursors.flags[slot] & FADING != 0 {
            self.draw(slot, truth);
        }
        self.cursors.fades[slot] = Fade::NONE;
        if !self.layout.is_discontinuous(shown, truth) {
            let size = shown.len();
            self.layout.measure_offset(shown, truth, &mut self.errors[slot * size..][..size]);
            self.cursors.fades[slot].start = self.playback_time(slot);
            self.counts.fades += 1;
        }
        self.update_fade(slot, self.playback_time(slot));
    }
}
