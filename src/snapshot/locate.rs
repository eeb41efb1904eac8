//! The rules for what an entity shows at any time.

use super::rings::{CUT, RESTING};
use super::{Bracket, Interpolator, State};

/// A bracket, with the cells behind it.
#[derive(Clone, Copy, Default)]
pub(super) struct Place {
    pub bracket: Bracket,
    pub from: usize,
    pub to: usize,
    /// The age of `from`.
    pub age: isize,
    /// How many snapshots are later.
    pub ahead: isize,
    /// The state and the cells stay the same at least until this time.
    pub until: f64,
}

impl Place {
    #[inline]
    pub fn is_blended(&self) -> bool {
        self.from != self.to && !self.bracket.is_discontinuous
    }
}

impl Interpolator {
    #[inline(always)]
    pub(super) fn locate(&self, slot: usize, time: f64) -> Place {
        let (rings, len, entity) = (&self.rings, self.rings.len(slot), &self.entities[slot]);
        let newest = match entity.is_present {
            false => len,
            true if entity.life.despawn < f64::INFINITY => {
                rings.count_after(slot, entity.last_stamp())
            }
            true => 0,
        };
        let ahead = rings.count_after(slot, time);
        if newest == len {
            return Place { ahead, until: f64::INFINITY, ..Place::default() };
        }
        let age = ahead.clamp(newest, len - 1);
        let from = rings.cell(slot, age);
        let (from_time, rests) = (rings.time_in(from), rings.marks[from] & RESTING != 0);
        let held = |state, seconds_past, until| {
            let bracket = Bracket {
                state,
                from_time,
                to_time: from_time,
                seconds_past,
                ..Bracket::default()
            };
            Place { bracket, from, to: from, age, ahead, until }
        };
        let (past, limit) = (time - from_time, self.config.max_extrapolation);
        if past < 0.0 {
            return held(State::Waiting, 0.0, from_time);
        } else if age == newest {
            return match past {
                _ if rests => held(State::Resting, past, f64::INFINITY),
                0.0 => held(State::Interpolating, past, time),
                _ if past <= limit => {
                    held(State::Extrapolating, past, (from_time + limit).next_down())
                }
                _ => held(State::Stale, past, f64::INFINITY),
            };
        }
        let to = rings.cell(slot, age - 1);
        let (from_time, to_time) = (self.departure(slot, from, to), rings.time_in(to));
        let is_discontinuous = rings.marks[to] & CUT != 0;
        if rests && time < from_time {
            return held(State::Resting, 0.0, from_time);
        } else if rests && rings.payload(from) == rings.payload(to) {
            return held(State::Resting, 0.0, to_time);
        }
        let fraction =
            if is_discontinuous { 0.0 } else { (time - from_time) / (to_time - from_time) };
        let state = State::Interpolating;
        let bracket =
            Bracket { state, from_time, to_time, fraction, is_discontinuous, ..Bracket::default() };
        Place { bracket, from, to, age, ahead, until: to_time }
    }

    /// When the entity leaves one snapshot for the next: after a rest, one send before that next.
    #[inline(always)]
    pub(super) fn departure(&self, slot: usize, from: usize, to: usize) -> f64 {
        let time = |cell| self.rings.time_in(cell);
        if self.rings.marks[from] & RESTING == 0 {
            return time(from);
        }
        time(from).max(time(to) - self.entities[slot].send_interval)
    }

    /// No error outlives a discontinuity, or the entity.
    pub(super) fn has_fade_been_cut(&self, slot: usize, place: &Place) -> bool {
        let (rings, start) = (&self.rings, self.cursors.fades[slot].start);
        let cells = (place.age..rings.len(slot)).map(|age| rings.cell(slot, age));
        let mut passed = cells.take_while(|&cell| rings.time_in(cell) > start);
        place.bracket.state == State::Absent || passed.any(|cell| rings.marks[cell] & CUT != 0)
    }
}
