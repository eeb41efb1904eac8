//! Blending and extrapolating one payload: the reference that the kernels are tested against.

use glam::{DQuat, DVec3};

use super::math::{in_range_of, shortest};
use super::number::rounded;
use super::rotation::{turn_between, turned};
use super::rules::{blended_change, blended_rotation, extrapolation};
use super::{Field, FieldKind, Layout};
use crate::Result;
use crate::error::in_range;
use crate::time::brief;

impl FieldKind {
    /// Writes one number. Wrapping integers wrap, and the others stop at their limits.
    #[inline]
    pub(super) fn write(self, payload: &mut [u8], at: usize, value: f64) {
        let number = self.number();
        let value = match self.period() {
            Some(period) if !number.is_float() => {
                let whole = rounded(value);
                whole - period * libm::floor(whole / period)
            }
            _ => value,
        };
        number.write(payload, at, value);
    }

    #[inline(always)]
    pub(super) fn change(self, from: &[u8], to: &[u8], at: usize) -> f64 {
        shortest(self.number().read(to, at) - self.number().read(from, at), self.period())
    }

    #[inline]
    pub(super) fn turn(self, from: &[u8], to: &[u8], at: usize) -> [f64; 3] {
        let [from, to] = [from, to].map(|it| DQuat::from_array(self.number().read_array(it, at)));
        turn_between(from, to).into()
    }

    pub(super) fn add(self, payload: &mut [u8], at: usize, change: f64) {
        let start = self.number().read(payload, at);
        self.write(payload, at, self.looped(start, start + change));
    }

    /// Keeps a phase that began within its loop there, since it may index an animation.
    #[inline]
    fn looped(self, start: f64, value: f64) -> f64 {
        let is_within = |phase| (0.0..=1.0).contains(&phase);
        let has_left = matches!(self, Self::PhaseF32 | Self::PhaseF64)
            && is_within(start)
            && !is_within(value);
        if has_left { value - libm::floor(value) } else { value }
    }

    pub(super) fn add_turn(self, payload: &mut [u8], at: usize, turn: [f64; 3], scale: f64) {
        let rotation = DQuat::from_array(self.number().read_array(payload, at));
        let rotation = turned(rotation, DVec3::from(turn) * scale);
        self.number().write_array(payload, at, rotation.to_array());
    }
}

impl Field {
    pub(super) fn blend(&self, from: &[u8], to: &[u8], fraction: f64, span: f64, out: &mut [u8]) {
        let (kind, number, rate) = (self.kind, self.kind.number(), self.kind.velocity_number());
        for (at, velocity) in self.items() {
            let curve = velocity.filter(|_| self.hermite);
            if kind.is_rotation() {
                let ends = [from, to].map(|payload| number.read_array(payload, at));
                let spins = curve.map(|at| [from, to].map(|payload| rate.read_array(payload, at)));
                number.write_array(out, at, blended_rotation(ends, spins, fraction, span));
                continue;
            }
            let (start, change) = (number.read(from, at), kind.change(from, to, at));
            let velocities = curve.map(|at| [from, to].map(|payload| rate.read(payload, at)));
            let mut value = start + blended_change(change, velocities, fraction, span);
            if let Some(period) = kind.period().filter(|_| number.is_float()) {
                value = in_range_of(value, start, number.read(to, at), period);
            }
            kind.write(out, at, value);
        }
    }

    fn extrapolate(
        &self,
        previous: Option<(&[u8], f64)>,
        newest: &[u8],
        seconds: f64,
        out: &mut [u8],
    ) {
        let (kind, rate) = (self.kind, self.kind.velocity_number());
        let previous = previous.filter(|_| self.extrapolate);
        for (at, velocity) in self.items() {
            if kind.is_rotation() {
                let spin = velocity.map(|at| rate.read_array(newest, at));
                let last = || previous.map(|(from, span)| (kind.turn(from, newest, at), span));
                if let Some((turn, times)) = extrapolation(spin, last, seconds) {
                    kind.add_turn(out, at, turn, times);
                }
            } else {
                let velocity = velocity.map(|at| rate.read(newest, at));
                let last = || previous.map(|(from, span)| (kind.change(from, newest, at), span));
                if let Some((change, times)) = extrapolation(velocity, last, seconds) {
                    kind.add(out, at, change * times);
                }
            }
        }
    }

    fn repeat_change(&self, previous: &[u8], newest: &[u8], times: f64, out: &mut [u8]) {
        for (at, _) in self.items() {
            if self.kind.is_rotation() {
                self.kind.add_turn(out, at, self.kind.turn(previous, newest, at), times);
            } else {
                self.kind.add(out, at, self.kind.change(previous, newest, at) * times);
            }
        }
    }
}

impl Layout {
    /// Writes the payload a `fraction` of the way between two that are `span` seconds apart, as for
    /// a tick that falls between two frames. Across a teleport it writes the later one.
    pub fn between(
        &self,
        from: &[u8],
        to: &[u8],
        fraction: f64,
        span: f64,
        out: &mut [u8],
    ) -> Result<()> {
        in_range("fraction", fraction, 0.0, 1.0)?;
        brief("span", span)?;
        self.check_size("payload", out.len())?;
        for (subject, payload) in [("from_payload", from), ("to_payload", to)] {
            self.check_size(subject, payload.len())?;
            self.check_range(subject, payload)?;
        }
        self.blend(
            from,
            to,
            if self.is_discontinuous(from, to) { 1.0 } else { fraction },
            span,
            out,
        );
        Ok(())
    }

    /// Writes the payload `fraction` of the way between two that are `span` seconds apart. Stepped
    /// bytes are those of `from` until `fraction` is 1. The caller checks for a discontinuity.
    pub(crate) fn blend(&self, from: &[u8], to: &[u8], fraction: f64, span: f64, out: &mut [u8]) {
        out.copy_from_slice(if fraction >= 1.0 { to } else { from });
        if fraction > 0.0 && fraction < 1.0 {
            self.blended_fields().for_each(|field| field.blend(from, to, fraction, span, out));
        }
    }

    /// Writes the payload `seconds` after `newest`. A field moves by its velocity, or, if it asks
    /// to, as it did since `previous`: a payload and the seconds from it to `newest`. Pass `None`
    /// across a discontinuity.
    pub(crate) fn extrapolate(
        &self,
        previous: Option<(&[u8], f64)>,
        newest: &[u8],
        seconds: f64,
        out: &mut [u8],
    ) {
        out.copy_from_slice(newest);
        self.blended_fields().for_each(|field| field.extrapolate(previous, newest, seconds, out));
    }

    /// Carries every blended field on past `newest`, by `fraction` of its change since `previous`.
    pub(crate) fn extrapolate_all(
        &self,
        previous: &[u8],
        newest: &[u8],
        fraction: f64,
        out: &mut [u8],
    ) {
        out.copy_from_slice(newest);
        for field in self.blended_fields() {
            field.repeat_change(previous, newest, fraction, out);
        }
    }
}
