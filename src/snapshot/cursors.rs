//! Each entity's place in this frame, kept so that a sample has nothing to search for.
//!
//! A cursor holds for a span of the entity's own time, and each frame's sweep moves on those whose
//! span has ended. Whatever else changes what an entity shows calls [`Interpolator::seek`].

use super::chunk::{CHUNK, members, set_member};
use super::entity::Fade;
use super::rings::RESTING;
use super::{Interpolator, State};
use crate::{Result, memory};

/// In a cursor's flags: a sample is not the blend of two snapshots.
pub(super) const UNBLENDED: u8 = 1;
/// In a cursor's flags: an error is added to the sample.
pub(super) const FADING: u8 = 2;
/// In a cursor's flags: a copy of `Entity::is_held`, which spares a sample a cache miss.
pub(super) const HELD: u8 = 4;

/// As a cursor's next cell: what follows its span takes a search to find.
pub(super) const NO_CELL: u32 = u32::MAX;

#[derive(Debug)]
pub(super) struct Cursors {
    /// The entity's own delay in this frame.
    pub delays: Box<[f64]>,
    pub starts: Box<[f64]>,
    pub ends: Box<[f64]>,
    pub fractions: Box<[f64]>,
    /// Where the payloads of the two snapshots start.
    pub offsets: Box<[[u32; 2]]>,
    /// The cell after the second snapshot's, whether or not it has been filled.
    pub next_cells: Box<[u32]>,
    /// Only those of the entities that have [`FADING`] mean anything.
    pub fades: Box<[Fade]>,
    pub flags: Box<[u8]>,
    pub states: Box<[State]>,
    /// For each chunk, the entities that glide or are held, and so need a look in every frame.
    pub animated: Box<[u64]>,
    /// For each chunk, those that have [`FADING`].
    pub fading: Box<[u64]>,
    /// For each chunk, those that wait for their first snapshot, and step from it as a blend would.
    pub waiting: Box<[u64]>,
    /// For each chunk, whether it is known to be all blends of one clock, delay and span, whose
    /// payloads lie side by side.
    pub in_step: Box<[bool]>,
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
            next_cells: memory::filled(slots, NO_CELL)?,
            fades: memory::filled(slots, Fade::NONE)?,
            flags: memory::filled(slots, UNBLENDED)?,
            states: memory::filled(slots, State::Absent)?,
            animated: memory::filled(slots.div_ceil(CHUNK), 0)?,
            fading: memory::filled(slots.div_ceil(CHUNK), 0)?,
            waiting: memory::filled(slots.div_ceil(CHUNK), 0)?,
            in_step: memory::filled(slots.div_ceil(CHUNK), false)?,
            used: 0,
        })
    }

    /// Leaves a slot absent for ever.
    pub fn vacate(&mut self, slot: usize) {
        (self.starts[slot], self.ends[slot]) = (f64::NEG_INFINITY, f64::INFINITY);
        (self.flags[slot], self.states[slot]) = (UNBLENDED, State::Absent);
        self.next_cells[slot] = NO_CELL;
        set_member(&mut self.animated, slot, false);
        set_member(&mut self.fading, slot, false);
        set_member(&mut self.waiting, slot, false);
        self.in_step[slot / CHUNK] = false;
    }

    /// Makes blends of those that were waiting among a set of a chunk that has just stepped.
    #[inline]
    pub fn begin_blends(&mut self, first: usize, stepped: u64) {
        let begun = self.waiting[first / CHUNK] & stepped;
        self.waiting[first / CHUNK] ^= begun;
        for slot in members(begun).map(|index| first + index) {
            (self.flags[slot], self.states[slot]) =
                (self.flags[slot] & !UNBLENDED, State::Interpolating);
        }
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
        let is_fading = self.cursors.flags[slot] & FADING != 0;
        if is_fading && self.has_fade_been_cut(slot, &place) {
            self.cursors.fades[slot] = Fade::NONE;
        }
        let (entity, cursors, rings) = (&self.entities[slot], &mut self.cursors, &mut self.rings);
        let is_blended = place.is_blended() && !entity.is_held;
        cursors.starts[slot] = if is_blended { place.bracket.from_time } else { time };
        (cursors.ends[slot], cursors.fractions[slot]) = (place.until, place.bracket.fraction);
        cursors.offsets[slot] = [place.from, place.to].map(|cell| rings.grid.offset(cell) as u32);
        let is_waiting = place.bracket.state == State::Waiting && !entity.is_held;
        set_member(&mut cursors.waiting, slot, is_waiting);
        let moves_on = (is_blended || is_waiting) && rings.marks[place.to] & RESTING == 0;
        cursors.next_cells[slot] =
            if moves_on { rings.grid.after(place.to) as u32 } else { NO_CELL };
        cursors.flags[slot] =
            if is_blended { 0 } else { UNBLENDED | (u8::from(entity.is_held) * HELD) };
        cursors.states[slot] = if entity.is_held { State::Waiting } else { place.bracket.state };
        let newest_time = rings.time(slot, 0);
        let needs_care = entity.needs_care(newest_time) || rings.deferred[slot] > 0;
        let is_despawning = entity.life.despawn < f64::INFINITY;
        rings.rings[slot].newest_time = if is_despawning { f64::INFINITY } else { newest_time };
        cursors.in_step[slot / CHUNK] = false;
        rings.rings[slot].ahead = if needs_care { 0 } else { place.ahead as u8 };
        self.note_animation(slot, render_time);
        if is_fading {
            self.update_fade(slot, time);
        }
    }

    /// Does what [`Self::seek`] would for a blend that has just passed its newest snapshot, but
    /// without the entity, which is seldom in the cache. Says whether it was such a one.
    #[inline]
    pub(super) fn run_out(&mut self, slot: usize) -> bool {
        let (time, limit) = (self.playback_time(slot), self.config.max_extrapolation);
        let (cursors, ring) = (&mut self.cursors, &mut self.rings.rings[slot]);
        let is_last_blend = ring.ahead == 1
            && cursors.next_cells[slot] != NO_CELL
            && cursors.flags[slot] & UNBLENDED == 0;
        let newest_time = cursors.ends[slot];
        if !is_last_blend || time <= newest_time || time - newest_time > limit {
            return false;
        }
        (cursors.starts[slot], cursors.ends[slot]) = (time, (newest_time + limit).next_down());
        (cursors.offsets[slot], cursors.next_cells[slot]) =
            ([cursors.offsets[slot][1]; 2], NO_CELL);
        (cursors.flags[slot], cursors.states[slot]) =
            (cursors.flags[slot] | UNBLENDED, State::Extrapolating);
        (cursors.in_step[slot / CHUNK], ring.ahead) = (false, 0);
        true
    }

    #[inline]
    pub(super) fn note_animation(&mut self, slot: usize, render_time: f64) {
        let entity = &self.entities[slot];
        let is_animated = entity.is_held | entity.delay.is_gliding(render_time);
        set_member(&mut self.cursors.animated, slot, is_animated);
    }

    /// Shrinks the entity's error to what is left at its own `time`.
    #[inline]
    pub(super) fn update_fade(&mut self, slot: usize, time: f64) {
        let fade = self.cursors.fades[slot].at(time, self.config.fade_time);
        let is_fading = fade.is_some();
        self.cursors.fades[slot] = fade.unwrap_or(Fade::NONE);
        let flags = &mut self.cursors.flags[slot];
        *flags = *flags & !FADING | if is_fading { FADING } else { 0 };
        set_member(&mut self.cursors.fading, slot, is_fading);
    }
}
