//! Brings every cursor up to its clock's frame: finds its fraction, and moves it on if it has ended.

use std::ops::Range;

use bytemuck::cast;

use super::Interpolator;
use super::chunk::{CHUNK, SINGLETONS, all_of, chunks, members};
use super::copy::copy_payload;
use super::cursors::{Cursors, NO_CELL};
use super::rings::{Ring, are_alike, fill_rings, time_of};
use crate::layout::prefetch;

impl Cursors {
    /// Finds the fractions, and gives the set of those whose span has ended.
    #[inline(always)]
    fn measure(&mut self, slots: Range<usize>, render_time: impl Fn(usize) -> f64) -> u64 {
        let (first, len) = (slots.start, slots.len().min(CHUNK));
        let [delays, starts, ends] = [
            &self.delays[first..first + len],
            &self.starts[first..first + len],
            &self.ends[first..first + len],
        ];
        measure_each(delays, starts, ends, &mut self.fractions[first..first + len], render_time)
    }
}

/// It takes each array as an argument, so that they are known not to overlap.
#[inline(always)]
fn measure_each(
    delays: &[f64],
    starts: &[f64],
    ends: &[f64],
    fractions: &mut [f64],
    render_time: impl Fn(usize) -> f64,
) -> u64 {
    let mut ended = 0;
    for i in 0..fractions.len() {
        let (time, start, end) = (render_time(i) - delays[i], starts[i], ends[i]);
        fractions[i] = (time - start) / (end - start);
        ended |= SINGLETONS[i] & u64::from((time < start) | (time >= end)).wrapping_neg();
    }
    ended
}

impl Interpolator {
    #[inline(never)]
    pub(super) fn sweep(&mut self) {
        // Each stage works a chunk behind the one before, while what it needs is fetched.
        let (mut upcoming, mut postponed_first, mut postponed) = (self.survey(0), 0, 0);
        for slots in chunks(self.cursors.used) {
            let (first, mut lost) = (slots.start, 0);
            let mut ended = std::mem::replace(&mut upcoming, self.survey(slots.end));
            while ended != 0 {
                let stepped =
                    match ended == all_of(slots.len()) && self.step_together(slots.clone()) {
                        true => ended,
                        false => self.step_apart(slots.clone(), ended, upcoming),
                    };
                lost |= ended & !stepped;
                self.cursors.begin_blends(first, stepped);
                ended = if stepped == 0 { 0 } else { self.measure(slots.clone()) & !lost };
            }
            for index in members(lost) {
                match self.run_out(first + index) {
                    true => lost ^= 1 << index,
                    false => self.prefetch_entity(first + index),
                }
            }
            members(postponed).for_each(|index| self.seek(postponed_first + index));
            (postponed_first, postponed) = (first, lost);
        }
        members(postponed).for_each(|index| self.seek(postponed_first + index));
    }

    /// Brings the chunk from slot `first` on up to this frame, and gives those whose span has ended.
    #[inline(never)]
    fn survey(&mut self, first: usize) -> u64 {
        if first == self.cursors.used {
            return 0;
        }
        members(self.cursors.animated[first / CHUNK]).for_each(|i| self.animate(first + i));
        members(self.cursors.fading[first / CHUNK]).for_each(|i| self.fade(first + i));
        self.measure(first..self.cursors.used.min(first + CHUNK))
    }

    /// As [`Self::update_fade`], but it leaves the flags alone while the fade lasts.
    #[inline]
    fn fade(&mut self, slot: usize) {
        let time = self.playback_time(slot);
        match self.cursors.fades[slot].at(time, self.config.fade_time) {
            Some(fade) => self.cursors.fades[slot] = fade,
            None => self.update_fade(slot, time),
        }
    }

    #[inline]
    fn animate(&mut self, slot: usize) {
        let render_time = self.render_time(slot);
        self.cursors.delays[slot] = self.entities[slot].delay.at(render_time);
        if self.entities[slot].is_held {
            self.release_if_reached(slot);
        }
        self.note_animation(slot, render_time);
    }

    #[inline(never)]
    fn measure(&mut self, slots: Range<usize>) -> u64 {
        if self.cursors.in_step[slots.start / CHUNK] {
            let holds = self.config.simd.vectorize(
                #[inline(always)]
                || self.measure_as_one(slots.clone()),
            );
            return if holds { 0 } else { all_of(slots.len()) };
        }
        let (cursors, rings) = (&mut self.cursors, &self.rings.rings[slots.clone()]);
        self.config.simd.vectorize(
            #[inline(always)]
            || match &*self.playbacks {
                &[only] => cursors.measure(slots, |_| only.render_time),
                many => cursors.measure(slots, |i| many[rings[i].clock()].render_time),
            },
        )
    }

    /// Gives them all the fraction of the first, unless its span has ended.
    #[inline(always)]
    fn measure_as_one(&mut self, slots: Range<usize>) -> bool {
        let time = self.playback_time(slots.start);
        let (start, end) = (self.cursors.starts[slots.start], self.cursors.ends[slots.start]);
        let holds = start <= time && time < end;
        if holds {
            self.cursors.fractions[slots].fill((time - start) / (end - start));
        }
        holds
    }

    /// Moves a whole chunk of blends on by one snapshot, if its entities were sent together.
    #[inline(never)]
    fn step_together(&mut self, slots: Range<usize>) -> bool {
        let (cursors, rings, grid) = (&mut self.cursors, &self.rings, self.rings.grid);
        let (ring, first, len) = (rings.rings[slots.start], slots.start, slots.len());
        if ring.ahead < 2 || !are_alike(&rings.rings[slots.clone()]) {
            return false;
        }
        let [from, to] = [1, 2].map(|n| grid.row(ring.head, isize::from(ring.ahead) - n) + first);
        let has_stepped = self.config.simd.vectorize(
            #[inline(always)]
            || {
                let (ends, end) = (&mut cursors.ends[first..][..len], rings.time_in(to));
                let next_cells = &mut cursors.next_cells[first..][..len];
                let is_next = |all, (cell, &next)| all & (cell == next);
                let are_in_step = cursors.in_step[first / CHUNK]
                    || are_equal(ends)
                        && are_equal(&cursors.delays[first..][..len])
                        && (to as u32..).zip(&*next_cells).fold(true, is_next);
                let marks = rings.marks[to..][..len].iter().fold(0, |any, marks| any | marks);
                let differences = || {
                    rings
                        .cells(to, len)
                        .fold(0, |any, cell| any | time_of(cell).to_bits() ^ end.to_bits())
                };
                if !are_in_step || marks != 0 || differences() != 0 {
                    return false;
                }
                cursors.starts[first..][..len].fill(ends[0]);
                ends.fill(end);
                (grid.after(to) as u32..).zip(next_cells).for_each(|(cell, next)| *next = cell);
                // As one word, both offsets move on in one sum.
                let mut pair: u64 = cast([from, to].map(|cell| grid.offset(cell) as u32));
                let step: u64 = cast([grid.cell_size() as u32; 2]);
                for offsets in &mut cursors.offsets[first..][..len] {
                    (*offsets, pair) = (cast(pair), pair + step);
                }
                true
            },
        );
        if has_stepped {
            cursors.in_step[first / CHUNK] = cursors.animated[first / CHUNK] == 0;
            fill_rings(&mut self.rings.rings[slots], &Ring { ahead: ring.ahead - 1, ..ring });
        }
        has_stepped
    }

    /// As [`Self::step_each`], with the cache if most of the chunk is in other rows than its neighbours.
    #[inline(never)]
    fn step_apart(&mut self, slots: Range<usize>, ended: u64, upcoming: u64) -> u64 {
        self.cursors.in_step[slots.start / CHUNK] = false;
        // Half of the chunk tells as much as all of it.
        let next_cells =
            &self.cursors.next_cells[slots.start..slots.end.min(slots.start + CHUNK / 2 + 1)];
        let is_break = |(&cell, &next): (&u32, &u32)| {
            u32::from((cell.wrapping_add(1) != next) & (cell != NO_CELL) & (next != NO_CELL))
        };
        let breaks: u32 = self.config.simd.vectorize(
            #[inline(always)]
            || next_cells.iter().zip(&next_cells[1..]).map(is_break).sum(),
        );
        if 2 * breaks as usize <= next_cells.len() {
            let stepped = self.step_row(slots.clone(), ended);
            return stepped | self.step_each::<false>(slots, ended & !stepped);
        }
        let (rings, later_cells) = (&self.rings, &self.cursors.next_cells[slots.end..]);
        for cell in members(upcoming).map(|i| later_cells[i] as usize) {
            prefetch(&rings.marks, cell);
            rings.grid.prefetch(&rings.bytes, cell);
        }
        match rings.bytes.len() > rings.grid.offset(rings.grid.cells) {
            true => self.step_each::<true>(slots, ended),
            false => self.step_each::<false>(slots, ended),
        }
    }

    /// Moves on the blends that share a row with the first, unless they are few, and gives them.
    #[inline(never)]
    fn step_row(&mut self, slots: Range<usize>, ended: u64) -> u64 {
        let (cursors, rings, first) = (&mut self.cursors, &mut self.rings, slots.start);
        if slots.len() < CHUNK || (ended.count_ones() as usize) < CHUNK / 2 {
            return 0;
        }
        let next_cell = |i: usize| cursors.next_cells[first + i];
        let Some(leader) = members(ended).find(|&i| next_cell(i) != NO_CELL) else { return 0 };
        let to = next_cell(leader) as usize - leader;
        self.config.simd.vectorize(
            #[inline(always)]
            || cursors.step_row(rings, first, to, ended),
        )
    }

    /// Moves each of a set of blends on by one snapshot, and gives those for which it could.
    #[inline(never)]
    fn step_each<const CACHES: bool>(&mut self, slots: Range<usize>, ended: u64) -> u64 {
        let (first, len, grid) = (slots.start, slots.len(), self.rings.grid);
        let Cursors { starts, ends, offsets, next_cells, .. } = &mut self.cursors;
        let (starts, ends) = (&mut starts[first..][..len], &mut ends[first..][..len]);
        let (offsets, next_cells) = (&mut offsets[first..][..len], &mut next_cells[first..][..len]);
        let (rings, marks) =
            (&mut self.rings.rings[first..][..len], &self.rings.marks[..grid.cells]);
        let (size, cache_start) = (grid.payload_size(), grid.offset(grid.cells));
        let ((cells, cache), mut stepped) = (self.rings.bytes.split_at_mut(cache_start), ended);
        for i in members(ended) {
            let to = next_cells[i] as usize;
            if rings[i].ahead < 2 || marks.get(to) != Some(&0) {
                stepped ^= 1 << i;
                continue;
            }
            rings[i].ahead -= 1;
            let cell = &cells[grid.offset(to)..grid.offset(to) + grid.cell_size()];
            (starts[i], ends[i], next_cells[i]) = (ends[i], time_of(cell), grid.after(to) as u32);
            let [mut older, mut newer] = offsets[i].map(|offset| offset as usize);
            if !CACHES {
                offsets[i] = [newer as u32, grid.offset(to) as u32];
                continue;
            } else if newer < cache_start {
                older = cache_start + 2 * (first + i) * size;
                copy_payload(
                    &mut cache[older - cache_start + size..][..size],
                    &cells[newer..][..size],
                );
                newer = older + size;
            }
            let target = older.wrapping_sub(cache_start) as u32 as usize;
            copy_payload(&mut cache[target..target + size], &cell[..size]);
            offsets[i] = [newer as u32, older as u32];
        }
        stepped
    }
}

#[inline(always)]
fn are_equal(times: &[f64]) -> bool {
    times.iter().fold(0, |any, time| any | time.to_bits() ^ times[0].to_bits()) == 0
}
