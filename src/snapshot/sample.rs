//! What to draw for one entity. Nothing here changes the interpolator.

use super::rings::{CUT, RESTING, copy_payload};
use super::{Bracket, Interpolator, State};
use crate::Result;
use crate::layout::{Blend, Blender};
use crate::time::valid_time;

/// A bracket, with the cells and the age behind it.
#[derive(Default)]
struct Place {
    bracket: Bracket,
    from: usize,
    to: usize,
    age: usize,
}

impl Interpolator {
    /// Writes what to draw in this frame. If the entity is absent, `payload` is left as it was.
    #[inline(always)]
    pub fn sample(&self, id: u64, payload: &mut [u8]) -> Result<State> {
        self.layout.check_size("payload", payload.len())?;
        let Some(slot) = self.slots.get(id) else { return Ok(State::Absent) };
        if let Some(blend) = self.plain_blend(slot, 0, &mut 1) {
            self.blend_into((blend.from, blend.to), blend.fraction, blend.span, payload);
            return Ok(State::Interpolating);
        }
        Ok(self.sample_slot(slot, self.playback_time(slot), payload))
    }

    /// As [`Self::sample`], at any `time` of the entity's clock, and with no fading error.
    pub fn sample_at(&self, id: u64, time: f64, payload: &mut [u8]) -> Result<State> {
        valid_time("time", time)?;
        self.layout.check_size("payload", payload.len())?;
        let Some(slot) = self.slots.get(id) else { return Ok(State::Absent) };
        let place = self.locate(slot, time);
        self.draw(slot, &place, payload);
        Ok(place.bracket.state)
    }

    /// Where playback stands, and the two snapshots, unblended, unless the entity is absent. With
    /// none to blend towards, they are the same one.
    pub fn bracket(&self, id: u64) -> (Bracket, Option<[&[u8]; 2]>) {
        let Some(slot) = self.slots.get(id) else { return (Bracket::default(), None) };
        let time = self.playback_time(slot);
        if self.entities[slot].is_held {
            let (state, from_time, to_time) = (State::Waiting, time, time);
            let bracket = Bracket { state, from_time, to_time, ..Bracket::default() };
            return (bracket, Some([self.error(slot); 2]));
        }
        let place = self.locate(slot, time);
        let bracket =
            Bracket { is_fading: self.fade(slot, &place, time).is_some(), ..place.bracket };
        let payloads = [place.from, place.to].map(|cell| self.rings.payload(cell));
        (bracket, (bracket.state != State::Absent).then_some(payloads))
    }

    /// The usual case: an ordinary entity between two snapshots that simply blend.
    #[inline(always)]
    pub(super) fn plain_blend(&self, slot: usize, out: usize, window: &mut u8) -> Option<Blend> {
        let time = self.playbacks.get(self.rings.rings[slot].plain_clock())?.render_time;
        Some(Blend { out, ..self.rings.blend_at(slot, time, window)? })
    }

    #[inline(always)]
    pub(super) fn blender<'a>(&'a self, out: &'a mut [u8], stride: usize) -> Blender<'a> {
        Blender {
            layout: &self.layout,
            simd: self.config.simd,
            source: self.rings.cells(),
            out,
            stride,
        }
    }

    /// The parts of a blend come in registers: read back from the stack as one, they would stall.
    #[inline(never)]
    fn blend_into(&self, (from, to): (usize, usize), fraction: f64, span: f64, out: &mut [u8]) {
        self.blender(out, 0).blend_one(Blend { from, to, out: 0, fraction, span });
    }

    #[inline(never)]
    pub(super) fn sample_slot(&self, slot: usize, time: f64, out: &mut [u8]) -> State {
        if self.entities[slot].is_held {
            copy_payload(out, self.error(slot));
            return State::Waiting;
        }
        let place = self.locate(slot, time);
        self.draw(slot, &place, out);
        if let Some(scale) = self.fade(slot, &place, time) {
            self.layout.apply_offset(self.error(slot), scale, out);
        }
        place.bracket.state
    }

    #[inline(always)]
    fn locate(&self, slot: usize, time: f64) -> Place {
        let (rings, ring, entity) = (&self.rings, self.rings.rings[slot], &self.entities[slot]);
        let newest = match ring.is_special() {
            true if !entity.is_present => ring.len(),
            true if entity.life.despawn.is_finite() => rings.count_after(slot, entity.last_stamp()),
            _ => 0,
        };
        if newest == ring.len() {
            return Place::default();
        }
        let age = rings.count_after(slot, time).clamp(newest, ring.len() - 1);
        let from = rings.cell_in(ring, slot, age);
        let (from_time, rests) = (rings.times[from], rings.marks[from] & RESTING != 0);
        let held = |state, seconds_past| {
            let bracket = Bracket {
                state,
                from_time,
                to_time: from_time,
                seconds_past,
                ..Bracket::default()
            };
            Place { bracket, from, to: from, age }
        };
        let past = time - from_time;
        if past < 0.0 {
            return held(State::Waiting, 0.0);
        } else if age == newest {
            let state = match past {
                _ if rests => State::Resting,
                0.0 => State::Interpolating,
                _ if past <= self.config.max_extrapolation => State::Extrapolating,
                _ => State::Stale,
            };
            return held(state, past);
        }
        let to = rings.cell_in(ring, slot, age - 1);
        let (from_time, to_time) = (self.departure(slot, from, to), rings.times[to]);
        let is_discontinuous = rings.marks[to] & CUT != 0;
        if rests && (time < from_time || rings.payload(from) == rings.payload(to)) {
            return held(State::Resting, 0.0);
        }
        let fraction =
            if is_discontinuous { 0.0 } else { (time - from_time) / (to_time - from_time) };
        let state = State::Interpolating;
        let bracket =
            Bracket { state, from_time, to_time, fraction, is_discontinuous, ..Bracket::default() };
        Place { bracket, from, to, age }
    }

    /// When the entity leaves one snapshot for the next: after a rest, one send before that next.
    #[inline]
    fn departure(&self, slot: usize, from: usize, to: usize) -> f64 {
        let times = &self.rings.times;
        if self.rings.marks[from] & RESTING == 0 {
            return times[from];
        }
        times[from].max(times[to] - self.entities[slot].send_interval)
    }

    #[inline(always)]
    fn draw(&self, slot: usize, place: &Place, out: &mut [u8]) {
        let Place { bracket, from, to, age } = *place;
        let rings = &self.rings;
        match bracket.state {
            State::Absent => {}
            State::Interpolating if from != to && !bracket.is_discontinuous => {
                let (fraction, span) = (bracket.fraction, bracket.to_time - bracket.from_time);
                self.blend_into((from, to), fraction, span, out);
            }
            State::Extrapolating | State::Stale => {
                let has_previous =
                    age + 1 < rings.rings[slot].len() && rings.marks[from] & CUT == 0;
                let previous = has_previous.then(|| {
                    let cell = rings.cell(slot, age + 1);
                    (rings.payload(cell), bracket.from_time - self.departure(slot, cell, from))
                });
                let seconds = bracket.seconds_past.min(self.config.max_extrapolation);
                self.layout.extrapolate(previous, rings.payload(from), seconds, out);
            }
            _ => copy_payload(out, rings.payload(from)),
        }
    }

    /// How much of the entity's error is left, if any. None of it outlives a discontinuity.
    #[inline(always)]
    fn fade(&self, slot: usize, place: &Place, time: f64) -> Option<f64> {
        let (rings, ring) = (&self.rings, self.rings.rings[slot]);
        if !ring.is_special() || place.bracket.state == State::Absent {
            return None;
        }
        let start = self.entities[slot].fade_start;
        let left = 1.0 - (time - start).max(0.0) / self.config.fade_time;
        let cells = (place.age..ring.len()).map(|age| rings.cell_in(ring, slot, age));
        let mut passed = cells.take_while(|&cell| rings.times[cell] > start);
        let is_fading =
            left > 0.0 && start.is_finite() && !passed.any(|cell| rings.marks[cell] & CUT != 0);
        // Easing in and out keeps the velocity continuous at both ends of the fade.
        is_fading.then_some(left * left * (3.0 - 2.0 * left))
    }
}
