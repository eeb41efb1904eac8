//! Making room in a full ring, and snapshots that wait for the next frame to judge their stamps.

use std::ops::Range;

use super::rings::{CUT, Snapshot};
use super::{Interpolator, Pushed};

/// The snapshots that deferred ones never displace: the two around playback, and the newest.
const RESERVED: isize = 3;

impl Interpolator {
    /// Drops the snapshot that playback will miss least, and gives the age that it had.
    pub(super) fn make_room(&mut self, slot: usize) -> isize {
        let len = self.rings.len(slot);
        let ages = if len > RESERVED { 0..len } else { self.rings.deferred_ages(slot) };
        let age = self.least_needed(slot, ages);
        if age < 0 {
            self.entities[slot].displaced = self.entities[slot].displaced.saturating_add(1);
        }
        self.rings.remove(slot, age);
        age
    }

    /// The oldest, if playback has left it. Otherwise the ring is too short for the delay, and
    /// holds a longer time by keeping fewer of its snapshots.
    fn least_needed(&self, slot: usize, ages: Range<isize>) -> isize {
        let (rings, playback) = (&self.rings, &self.playbacks[self.rings.clock(slot)]);
        let (time, oldest) = (|age| rings.time(slot, age), ages.end - 1);
        // The newer cells are the ones in the cache, and nearly always settle it.
        let has_left =
            || [ages.start, oldest - 1].iter().any(|&age| time(age) <= self.playback_time(slot));
        if ages.len() < 4 || playback.mark.is_none() || has_left() {
            return oldest;
        }
        // After a long frame, playback will be about as far behind the newest as it usually is.
        let next_playback = time(ages.start) - playback.lag - self.cursors.delays[slot];
        if time(oldest - 3) <= next_playback {
            return oldest - 2;
        }
        let loss = |age| {
            let marks = |age| rings.marks[rings.cell(slot, age)];
            (marks(age) | marks(age - 1) & CUT != 0, (time(age - 1) - time(age + 1)).to_bits())
        };
        (ages.start + 1..oldest - 1).min_by_key(|&age| loss(age)).unwrap_or(oldest)
    }

    pub(super) fn defer(&mut self, slot: usize, snapshot: Snapshot) -> Pushed {
        let is_repeat = |&age: &isize| self.rings.time(slot, age) == snapshot.time;
        if let Some(age) = self.rings.deferred_ages(slot).find(is_repeat) {
            self.rings.remove(slot, age);
            self.counts.duplicates += 1;
        } else if self.rings.is_crowded(slot) || self.rings.deferred[slot] == u8::MAX {
            self.make_room(slot);
        }
        self.rings.defer(slot, snapshot);
        self.has_deferred = true;
        Pushed::Deferred
    }

    pub(super) fn judge_deferred(&mut self) {
        let mut scratch = std::mem::take(&mut self.scratch);
        for slot in 0..self.cursors.used {
            if self.rings.deferred[slot] > 0 {
                self.judge_each(slot, &mut scratch[..self.layout.payload_size()]);
            }
        }
        self.scratch = scratch;
    }

    fn judge_each(&mut self, slot: usize, copy: &mut [u8]) {
        let (ages, head) = (self.rings.deferred_ages(slot), self.rings.rings[slot].head);
        let horizon = self.playbacks[self.rings.clock(slot)].horizon;
        // Those that made room for later ones share the verdict on the earliest.
        let displaced = u64::from(std::mem::take(&mut self.entities[slot].displaced));
        match self.rings.time(slot, -1) > horizon {
            true => self.counts.rejected += displaced,
            false => self.counts.stored += displaced,
        }
        // The ring grows only into cells that have been judged.
        self.rings.deferred[slot] = 0;
        for age in ages.rev() {
            let Snapshot { time, marks, payload } =
                self.rings.snapshot(self.rings.grid.row(head, age) + slot);
            copy.copy_from_slice(payload);
            let mut snapshot = Snapshot { time, marks, payload: copy };
            let placed = if time > horizon {
                Err(Pushed::Rejected)
            } else {
                let placed = self.place_of(slot, time, marks);
                self.admit(slot, placed, &mut snapshot)
            };
            let outcome =
                placed.map_or_else(|dropped| dropped, |age| self.store(slot, age, snapshot));
            self.counts.count(outcome);
        }
        self.seek(slot);
    }
}
