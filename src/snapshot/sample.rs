//! What to draw for one entity. Nothing here changes the interpolator.

use super::copy::copy_payload;
use super::cursors::{FADING, HELD, UNBLENDED};
use super::locate::Place;
use super::rings::CUT;
use super::{Bracket, Interpolator, State};
use crate::Result;
use crate::layout::Blender;
use crate::time::valid_time;

impl Interpolator {
    /// Writes what to draw in this frame. If the entity is absent, `payload` is left as it was.
    #[inline(always)]
    pub fn sample(&self, id: u64, payload: &mut [u8]) -> Result<State> {
        self.layout.check_size("payload", payload.len())?;
        let Some(slot) = self.slots.get(id) else { return Ok(State::Absent) };
        if self.cursors.flags[slot] != 0 {
            return Ok(self.sample_slot(slot, payload));
        }
        self.blend_cursor(slot, payload);
        Ok(State::Interpolating)
    }

    /// As [`Self::sample`], at any `time` of the entity's clock, and with no fading error.
    pub fn sample_at(&self, id: u64, time: f64, payload: &mut [u8]) -> Result<State> {
        valid_time("time", time)?;
        self.layout.check_size("payload", payload.len())?;
        let Some(slot) = self.slots.get(id) else { return Ok(State::Absent) };
        Ok(self.draw_at(slot, time, payload))
    }

    /// Where playback stands, and the two snapshots, unblended, unless the entity is absent. With
    /// none to blend towards, they are the same one.
    pub fn bracket(&self, id: u64) -> (Bracket, Option<[&[u8]; 2]>) {
        let Some(slot) = self.slots.get(id) else { return (Bracket::default(), None) };
        let time = self.playback_time(slot);
        if self.entities[slot].is_held {
            let time = if time.is_finite() { time } else { 0.0 };
            let (state, from_time, to_time) = (State::Waiting, time, time);
            let bracket = Bracket { state, from_time, to_time, ..Bracket::default() };
            return (bracket, Some([self.error(slot); 2]));
        }
        let place = self.locate(slot, time);
        let bracket =
            Bracket { is_fading: self.cursors.flags[slot] & FADING != 0, ..place.bracket };
        let payloads = [place.from, place.to].map(|cell| self.rings.payload(cell));
        (bracket, (bracket.state != State::Absent).then_some(payloads))
    }

    #[inline(always)]
    pub(super) fn blender<'a>(&'a self, out: &'a mut [u8], stride: usize) -> Blender<'a> {
        let (layout, simd, source) = (&self.layout, self.config.simd, &*self.rings.bytes);
        Blender { layout, simd, source, out, stride }
    }

    #[inline(always)]
    fn blend_cursor(&self, slot: usize, out: &mut [u8]) {
        let cursors = &self.cursors;
        let span = || cursors.ends[slot] - cursors.starts[slot];
        self.blender(out, 0).blend_one(cursors.offsets[slot], cursors.fractions[slot], span);
    }

    #[inline(never)]
    pub(super) fn sample_slot(&self, slot: usize, out: &mut [u8]) -> State {
        let state = self.draw(slot, out);
        if self.cursors.flags[slot] & FADING != 0 {
            self.add_error(slot, out);
        }
        state
    }

    #[inline]
    pub(super) fn add_error(&self, slot: usize, out: &mut [u8]) {
        self.layout.apply_offset(self.error(slot), self.cursors.fades[slot].left, out);
    }

    /// This frame's sample, without any fading error.
    #[inline]
    pub(super) fn draw(&self, slot: usize, out: &mut [u8]) -> State {
        if self.cursors.flags[slot] & UNBLENDED == 0 {
            self.blend_cursor(slot, out);
            return State::Interpolating;
        }
        self.draw_unblended(slot, out)
    }

    #[inline(always)]
    pub(super) fn draw_unblended(&self, slot: usize, out: &mut [u8]) -> State {
        let state = self.cursors.states[slot];
        if self.layout.extrapolates() && matches!(state, State::Extrapolating | State::Stale) {
            self.draw_at(slot, self.playback_time(slot), out);
        } else if self.cursors.flags[slot] & HELD != 0 {
            copy_payload(out, self.error(slot));
        } else if state != State::Absent {
            copy_payload(out, self.rings.payload_at(self.cursors.offsets[slot][0] as usize));
        }
        state
    }

    #[inline(never)]
    fn draw_at(&self, slot: usize, time: f64, out: &mut [u8]) -> State {
        let (rings, place) = (&self.rings, self.locate(slot, time));
        let Place { bracket, from, to, age, .. } = place;
        match bracket.state {
            State::Absent => {}
            _ if place.is_blended() => {
                let offsets = [from, to].map(|cell| rings.grid.offset(cell) as u32);
                let span = || bracket.to_time - bracket.from_time;
                self.blender(out, 0).blend_one(offsets, bracket.fraction, span);
            }
            State::Extrapolating | State::Stale => {
                let has_previous = age + 1 < rings.len(slot) && rings.marks[from] & CUT == 0;
                let previous = has_previous.then(|| {
                    let cell = rings.cell(slot, age + 1);
                    (rings.payload(cell), bracket.from_time - self.departure(slot, cell, from))
                });
                let seconds = bracket.seconds_past.min(self.config.max_extrapolation);
                self.layout.extrapolate(previous, rings.payload(from), seconds, out);
            }
            _ => copy_payload(out, rings.payload(from)),
        }
        bracket.state
    }
}
