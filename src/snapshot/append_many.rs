//! The fast paths of a batch: snapshots that go on the ends of their rings, and change nothing drawn.

use std::ops::Range;

use super::chunk::CHUNK;
use super::rings::{CUT, Ring, Rings, are_alike, fill_cell, fill_rings};
use super::{Batch, Interpolator};
use crate::id_map::IdMap;
use crate::layout::prefetch_for_later;

impl Interpolator {
    /// Appends those of the items from `first` on that need no care, and gives the set of the rest.
    /// Unless `GENERAL`, they have no flags and one stamp that the only clock believes, and the
    /// layout has no keys or snap distances.
    #[inline(always)]
    pub(super) fn append_each<const GENERAL: bool>(
        &mut self,
        batch: &Batch,
        first: usize,
        slots: &[u32],
    ) -> u64 {
        // The cells are all asked for before any is written, so that their cache misses overlap.
        let mut offsets = [self.rings.bytes.len(); CHUNK];
        let left = self.claim_cells::<GENERAL>(batch, first, slots, &mut offsets);
        self.fill_cells::<GENERAL>(batch, first, &offsets[..slots.len()]);
        self.counts.stored += slots.len() as u64 - u64::from(left.count_ones());
        left
    }

    /// Moves each ring on by a cell, and notes where that starts. Gives the set that needs care.
    #[inline(never)]
    fn claim_cells<const GENERAL: bool>(
        &mut self,
        batch: &Batch,
        first: usize,
        slots: &[u32],
        offsets: &mut [usize; CHUNK],
    ) -> u64 {
        let Rings { grid, rings, marks, bytes, .. } = &mut self.rings;
        let (grid, rings, marks, bytes) = (*grid, &mut **rings, &mut **marks, &**bytes);
        let (playbacks, batch, mut left) = (&*self.playbacks, *batch, 0);
        for i in 0..slots.len().min(CHUNK) {
            let time = if GENERAL { batch.time_of(first + i) } else { batch.time };
            let Some(ring) = rings.get_mut(slots[i] as usize) else {
                left |= 1 << i;
                continue;
            };
            if !grid.can_append(*ring, time) || GENERAL && time > playbacks[ring.clock()].horizon {
                hold_back(rings, &self.slots, batch.ids[first + i]);
                left |= 1 << i;
                continue;
            }
            *ring = grid.appended(*ring, time);
            let cell = (ring.head + slots[i]) as usize;
            marks[cell] = if GENERAL { batch.flags_of(first + i) as u8 } else { 0 };
            offsets[i] = grid.offset(cell);
            grid.prefetch(bytes, cell);
        }
        left
    }

    /// Writes the items from `first` on at their offsets, but for any that lies beyond the cells.
    #[inline(never)]
    fn fill_cells<const GENERAL: bool>(&mut self, batch: &Batch, first: usize, offsets: &[usize]) {
        let Rings { grid, marks, bytes, .. } = &mut self.rings;
        let (grid, bytes, batch, size) = (*grid, &mut **bytes, *batch, grid.payload_size());
        batch.each_payload(
            first,
            offsets.len(),
            size,
            #[inline(always)]
            |i, payload| {
                // Narrowed, so that the compiler knows that the sum cannot overflow.
                let start = offsets[i] as u32 as usize;
                let place = start..start + grid.cell_size();
                if place.end > bytes.len() {
                    return;
                }
                if GENERAL && self.layout.has_guards() {
                    let cell = (start / grid.cell_size()) as u32;
                    let before = &bytes[grid.offset(grid.row(cell, 1))..][..size];
                    marks[cell as usize] |=
                        if self.layout.is_discontinuous(before, payload) { CUT } else { 0 };
                }
                // The next snapshot's cell is long out of the cache, and has a whole send to come.
                prefetch_for_later(bytes, place.end - 1 + grid.offset(grid.slots));
                let time = if GENERAL { batch.time_of(first + i) } else { batch.time };
                fill_cell(&mut bytes[place], time, payload);
            },
        );
    }

    /// Appends the leading items that go into one row with one stamp, from `slot` on, and counts
    /// them. It passes over entities that have no snapshot yet, and gives the set of those too.
    #[inline(never)]
    pub(super) fn append_run(
        &mut self,
        batch: &Batch,
        items: Range<usize>,
        slot: usize,
    ) -> (usize, u64) {
        let (first, time, grid) = (items.start, batch.time_of(items.start), self.rings.grid);
        let times = batch.times.get(items.clone()).unwrap_or_default();
        let most = times.iter().position(|&each| each != time).unwrap_or(items.len());
        let rings = &mut self.rings.rings[slot..][..most];
        let old = rings[0];
        if !grid.can_append(old, time) || time > self.playbacks[old.clock()].horizon {
            return (0, 0);
        }
        let (mut len, mut empty) = (most, 0u64);
        if are_alike(rings) {
            fill_rings(rings, &grid.appended(old, time));
        } else {
            for (i, ring) in rings.iter_mut().enumerate() {
                let is_in_row = (ring.head, ring.clock) == (old.head, old.clock);
                if is_in_row && grid.can_append(*ring, time) {
                    *ring = grid.appended(Ring { head: old.head, ..*ring }, time);
                } else if ring.len == 0
                    && self.rings.deferred[slot + i] == 0
                    && self.slots.is_used(slot + i)
                {
                    // Its cells hold nothing, so the row can be written right through them.
                    empty |= 1 << i;
                } else {
                    len = i;
                    break;
                }
            }
        }
        let (newest, size) = (old.head as usize + slot, grid.payload_size());
        let cell = grid.after(newest);
        let marks = &mut self.rings.marks[cell..][..len];
        match batch.flags.get(first..first + len) {
            Some(flags) => {
                marks.iter_mut().zip(flags).for_each(|(mark, &flags)| *mark = flags as u8)
            }
            None => marks.fill(0),
        }
        let row = &mut self.rings.bytes[grid.offset(cell)..grid.offset(cell + len)];
        let mut cells = row.chunks_exact_mut(grid.cell_size());
        batch.each_payload(
            first,
            len,
            size,
            #[inline(always)]
            |_, payload| {
                if let Some(cell) = cells.next() {
                    fill_cell(cell, time, payload);
                }
            },
        );
        if self.layout.has_guards() {
            for i in 0..len {
                self.rings.marks[cell + i] |=
                    self.cut_between(newest + i, self.rings.payload(cell + i));
            }
        }
        self.counts.stored += len as u64 - u64::from(empty.count_ones());
        (len, empty)
    }
}

/// Keeps an entity's later items off the fast path, until the push of an earlier one has sought it.
#[cold]
#[inline(never)]
fn hold_back(rings: &mut [Ring], slots: &IdMap, id: u64) {
    if let Some(slot) = slots.get(id) {
        rings[slot].ahead = 0;
    }
}
