//! Blending and extrapolating one payload: the reference that the kernels are tested against.

use super::math::{
    hermite_rotation, hermite_weights, in_range_of, shortest, slerp, turn_between, turned,
};
use super::number::rounded;
use super::{Field, FieldKind, Layout};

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

    #[inline]
    pub(super) fn change(self, from: &[u8], to: &[u8], at: usize) -> f64 {
        shortest(self.number().read(to, at) - self.number().read(from, at), self.period())
    }

    pub(super) fn turn(self, from: &[u8], to: &[u8], at: usize) -> [f64; 3] {
        turn_between(self.number().read_array(from, at), self.number().read_array(to, at))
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
        let rotation = turned(self.number().read_array(payload, at), turn, scale);
        self.number().write_array(payload, at, rotation);
    }
}

impl Field {
    pub(super) fn blend(&self, from: &[u8], to: &[u8], fraction: f64, span: f64, out: &mut [u8]) {
        let (kind, number, rate) = (self.kind, self.kind.number(), self.kind.velocity_number());
        let weights = hermite_weights(fraction, span);
        for (at, velocity) in self.items() {
            let curve = velocity.filter(|_| self.hermite);
            if kind.is_rotation() {
                let ends = [from, to].map(|payload| number.read_array(payload, at));
                let rotation = match curve {
                    Some(at) => {
                        hermite_rotation(ends, [from, to].map(|p| rate.read_array(p, at)), weights)
                    }
                    None => slerp(ends[0], ends[1], fraction),
                };
                number.write_array(out, at, rotation);
                continue;
            }
            let (start, change) = (number.read(from, at), kind.change(from, to, at));
            let mut value = start
                + curve.map_or(change * fraction, |at| {
                    change * weights[0]
                        + rate.read(from, at) * weights[1]
                        + rate.read(to, at) * weights[2]
                });
            if let Some(period) = kind.period().filter(|_| number.is_float()) {
                value = in_range_of(value, start, number.read(to, at), period);
            }
            kind.write(out, at, value);
        }
    }

    fn move_by_velocity(&self, newest: &[u8], seconds: f64, out: &mut [u8]) {
        let rate = self.kind.velocity_number();
        for (at, velocity) in self.items().filter_map(|(at, velocity)| Some((at, velocity?))) {
            if self.kind.is_rotation() {
                self.kind.add_turn(out, at, rate.read_array(newest, velocity), seconds);
            } else {
                self.kind.add(out, at, rate.read(newest, velocity) * seconds);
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
        let previous = previous.filter(|&(_, span)| (seconds / span).is_finite());
        for field in self.blended_fields() {
            if field.velocity.is_some() {
                field.move_by_velocity(newest, seconds, out);
            } else if let Some((previous, span)) = previous.filter(|_| field.extrapolate) {
                field.repeat_change(previous, newest, seconds / span, out);
            }
        }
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
