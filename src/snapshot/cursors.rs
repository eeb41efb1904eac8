//! Each entity's place in this frame, kept so that a sample has nothing to search for.
//!
//! A cursor holds for a span of the entity's own time. Once a frame, a sweep works out every
//! fraction and moves on the cursors whose span has ended. Whatever else changes what an entity
//! shows calls [`Interpolator::seek`].

use std::ops::Range;

use super::chunk::{CHUNK, chunks, having, members};
use super::entity::Entity;
use super::rings::{CUT, RESTING, are_alike};
use super::{Interpolator, State};
use crate::{Result, memory};

/// In a cursor's flags: a sample is not the blend of two snapshots.
pub(super) const UNBLENDED: u8 = 1;
/// In a cursor's flags: an error is added to the sample.
pub(super) const FADING: u8 = 2;

#[derive(Debug)]
pub(super) struct Cursors {
    /// The entity's own delay in this frame.
    pub delays: Box<[f64]>,
    pub starts: Box<[f64]>,
    pub ends: Box<[f64]>,
    pub fractions: Box<[f64]>,
    /// Where the payloads of the two snapshots start.
    pub offsets: Box<[[u32; 2]]>,
    pub flags: Box<[u8]>,
    pub states: Box<[State]>,
    /// For each chunk, the entities that glide, fade or are held, and so change in every frame.
    animated: Box<[u64]>,
    /// One past the last slot that has been used.
    pub used: usize,
}

impl Cursors {
    pub fn new(slots: usize) -> Result<Self> {
        Ok(Self {
            delays: memory::filled(slots, 0.0)?,
            starts: memory::filled(slots, f64::NEG_INFINITY)?,
            ends: memory::filled(slots, f64::INFINITY)?,
            fractions: memory::filled(slots, 0.0)?,
            offsets: memory::filled(slots, [0; 2])?,
            flags: memory::filled(slots, UNBLENDED)?,
            states: memory::filled(slots, State::Absent)?,
            animated: memory::filled(slots.div_ceil(CHUNK), 0)?,
            used: 0,
        })
    }

    /// Leaves a slot absent for ever.
    pub fn vacate(&mut self, slot: usize) {
        (self.starts[slot], self.ends[slot]) = (f64::NEG_INFINITY, f64::INFINITY);
        (self.flags[slot], self.states[slot]) = (UNBLENDED, State::Absent);
        self.set_animated(slot, false);
    }

    fn set_animated(&mut self, slot: usize, is_animated: bool) {
        let (set, bit) = (&mut self.animated[slot / CHUNK], slot % CHUNK);
        *set = *set & !(1 << bit) | u64::from(is_animated) << bit;
    }

    /// Finds the fractions at `render_times`, and gives the set of those whose span has ended.
    #[inline(always)]
    fn measure(&mut self, slots: Range<usize>, render_time: impl Fn(usize) -> f64) -> u64 {
        let len = slots.len().min(CHUNK);
        let delays = &self.delays[slots.start..][..len];
        let (starts, ends) = (&self.starts[slots.start..][..len], &self.ends[slots.start..][..len]);
        let (fractions, mut ended) = (&mut self.fractions[slots.start..][..len], [0; CHUNK]);
        for i in 0..len {
            let time = render_time(i) - delays[i];
            fractions[i] = (time - starts[i]) / (ends[i] - starts[i]);
            ended[i] = u8::from((time < starts[i]) | (time >= ends[i]));
        }
        having(&ended, 1)
    }
}

impl Interpolator {
    /// Finds an entity's cursor afresh.
    #[inline(never)]
    pub(super) fn seek(&mut self, slot: usize) {
        let render_time = self.render_time(slot);
        self.cursors.delays[slot] = self.entities[slot].delay.at(render_time);
        let time = render_time - self.cursors.delays[slot];
        let place = self.locate(slot, time);
        if self.entities[slot].fade_start.is_finite() && self.has_fade_been_cut(slot, &place) {
            self.entities[slot].fade_start = Entity::NO_FADE;
        }
        let (entity, cursors, rings) = (&self.entities[slot], &mut self.cursors, &mut self.rings);
        let is_blended = place.is_blended() && !entity.is_held;
        cursors.starts[slot] = if is_blended { place.bracket.from_time } else { time };
        (cursors.ends[slot], cursors.fractions[slot]) = (place.until, place.bracket.fraction);
        cursors.offsets[slot] = [place.from, place.to].map(|cell| rings.grid.offset(cell) as u32);
        cursors.flags[slot] = if is_blended { 0 } else { UNBLENDED };
        cursors.states[slot] = if entity.is_held { State::Waiting } else { place.bracket.state };
        let newest_time = rings.time(slot, 0);
        let needs_care = entity.needs_care(newest_time) || rings.deferred[slot] > 0;
        rings.rings[slot].newest_time = newest_time;
        rings.rings[slot].ahead = if needs_care { 0 } else { place.ahead as u8 };
        self.update_fade(slot, render_time);
    }

    /// Shrinks the entity's error, and notes whether the next frame must look at it again.
    #[inline]
    pub(super) fn update_fade(&mut self, slot: usize, render_time: f64) {
        let (entity, cursors) = (&mut self.entities[slot], &mut self.cursors);
        let is_fading = entity.fade(render_time - cursors.delays[slot], self.config.fade_time);
        cursors.flags[slot] = cursors.flags[slot] & !FADING | if is_fading { FADING } else { 0 };
        cursors
            .set_animated(slot, is_fading | entity.is_held | entity.delay.is_gliding(render_time));
    }

    /// Brings every cursor up to its clock's frame.
    #[inline]
    pub(super) fn sweep(&mut self) {
        if self.cursors.used == 1 && self.cursors.animated[0] == 0 {
            return self.sweep_alone();
        }
        self.sweep_chunks();
    }

    /// A stream has one entity, for which setting up the vectors would cost most.
    #[inline]
    fn sweep_alone(&mut self) {
        let (time, start, end) =
            (self.playback_time(0), self.cursors.starts[0], self.cursors.ends[0]);
        if start <= time && time < end {
            self.cursors.fractions[0] = (time - start) / (end - start);
        } else if self.step_each(0..1, 1) != 0 {
            self.seek(0);
        }
    }

    #[inline(never)]
    fn sweep_chunks(&mut self) {
        for slots in chunks(self.cursors.used) {
            let first = slots.start;
            for index in members(self.cursors.animated[first / CHUNK]) {
                self.animate(first + index);
            }
            let mut ended = self.measure(slots.clone());
            if ended == u64::MAX && self.step_together(first) {
                ended = self.measure(slots.clone());
            }
            if ended != 0 {
                members(self.step_each(slots, ended)).for_each(|index| self.seek(first + index));
            }
        }
    }

    #[inline]
    fn animate(&mut self, slot: usize) {
        let render_time = self.render_time(slot);
        self.cursors.delays[slot] = self.entities[slot].delay.at(render_time);
        if self.entities[slot].is_held {
            self.release_if_reached(slot);
        }
        self.update_fade(slot, render_time);
    }

    #[inline(never)]
    fn measure(&mut self, slots: Range<usize>) -> u64 {
        let (cursors, rings) = (&mut self.cursors, &self.rings.rings[slots.clone()]);
        self.config.simd.vectorize(
            #[inline(always)]
            || match &*self.playbacks {
                &[only] => cursors.measure(slots, |_| only.render_time),
                many => cursors.measure(slots, |i| many[rings[i].clock()].render_time),
            },
        )
    }

    /// Moves a whole chunk of blends on by one snapshot, if its entities were sent together.
    #[inline(never)]
    fn step_together(&mut self, first: usize) -> bool {
        let (cursors, rings, grid) = (&mut self.cursors, &self.rings, self.rings.grid);
        let (ring, slots) = (rings.rings[first], first..first + CHUNK);
        if ring.ahead < 2 || !are_alike(&rings.rings[slots.clone()]) {
            return false;
        }
        let [from, to] = [1, 2].map(|n| grid.row(ring.head, isize::from(ring.ahead) - n) + first);
        let render_time = self.playbacks[ring.clock()].render_time;
        let has_stepped = self.config.simd.vectorize(
            #[inline(always)]
            || {
                let (rests, cuts) = (&rings.marks[from..][..CHUNK], &rings.marks[to..][..CHUNK]);
                let (delays, flags) =
                    (&cursors.delays[first..][..CHUNK], &cursors.flags[first..][..CHUNK]);
                let ends = &mut cursors.ends[first..][..CHUNK];
                let unusual = |i: usize| flags[i] & UNBLENDED | rests[i] & RESTING | cuts[i] & CUT;
                let is_early = |i: usize| u64::from(render_time - delays[i] < ends[i]);
                if (0..CHUNK).fold(0, |any, i| any | unusual(i)) != 0
                    || (0..CHUNK).fold(0, |any, i| any | is_early(i)) != 0
                {
                    return false;
                }
                cursors.starts[first..][..CHUNK].copy_from_slice(ends);
                ends.copy_from_slice(&rings.times[to..][..CHUNK]);
                let (start, size) =
                    ([from, to].map(|cell| grid.offset(cell) as u32), grid.payload_size as u32);
                for (i, offsets) in (0..).zip(&mut cursors.offsets[first..][..CHUNK]) {
                    *offsets = [start[0] + i * size, start[1] + i * size];
                }
                true
            },
        );
        if has_stepped {
            self.rings.rings[slots].iter_mut().for_each(|ring| ring.ahead -= 1);
        }
        has_stepped
    }

    /// Moves each of a set of blends on to the next blend, and gives those that need a search.
    #[inline(always)]
    fn step_each(&mut self, slots: Range<usize>, ended: u64) -> u64 {
        let (first, len, grid) = (slots.start, slots.len(), self.rings.grid);
        let Cursors { delays, starts, ends, fractions, offsets, flags, .. } = &mut self.cursors;
        let (delays, flags) = (&delays[first..][..len], &flags[first..][..len]);
        let (starts, ends) = (&mut starts[first..][..len], &mut ends[first..][..len]);
        let (fractions, offsets) = (&mut fractions[first..][..len], &mut offsets[first..][..len]);
        let (rings, times) = (&mut self.rings.rings[first..][..len], &*self.rings.times);
        let (marks, mut left) = (&self.rings.marks[..times.len()], 0);
        for i in members(ended) {
            let ring = &mut rings[i];
            let time = self.playbacks[ring.clock()].render_time - delays[i];
            if flags[i] & UNBLENDED != 0 || time < ends[i] {
                left |= 1 << i;
                continue;
            }
            let (mut ahead, mut start) = (ring.ahead, ends[i]);
            let mut from = grid.row(ring.head, ahead.saturating_sub(1).into()) + first + i;
            loop {
                let to = grid.row(from as u32, -1);
                if ahead < 2 || marks[from] & RESTING | marks[to] & CUT != 0 {
                    left |= 1 << i;
                    break;
                }
                let end = times[to];
                ahead -= 1;
                if time < end {
                    (starts[i], ends[i], fractions[i]) =
                        (start, end, (time - start) / (end - start));
                    (offsets[i], ring.ahead) =
                        ([from, to].map(|cell| grid.offset(cell) as u32), ahead);
                    break;
                }
                (from, start) = (to, end);
            }
        }
        left
    }
}
