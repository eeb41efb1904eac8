//! Unreal's easing functions and smoothstep, each with its slope.

use std::f64::consts::{FRAC_1_SQRT_2, FRAC_PI_2, LN_2, LOG2_E};

use crate::Result;
use crate::error::{finite, in_range};
use crate::layout::smoothstep;

/// Stands in for the infinite slope at the steep end of a circle or a root.
const MAX_SLOPE: f64 = 1000.0;

/// The shape of an ease. The first 14 are Unreal's `EEasingFunc`, in its order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Curve {
    /// Constant speed.
    #[default]
    Linear,
    /// [`Easing::steps`] level values, both ends included.
    Step,
    /// A quarter of a sine wave, starting slowly.
    SinusoidalIn,
    /// A quarter of a sine wave, ending slowly.
    SinusoidalOut,
    /// Half a sine wave.
    SinusoidalInOut,
    /// Alpha to the power of [`Easing::exponent`].
    EaseIn,
    /// `EaseIn` mirrored.
    EaseOut,
    /// `EaseIn`, then `EaseOut`.
    EaseInOut,
    /// Doubles ten times. As in Unreal, it starts with a jump of 1/1024.
    ExpoIn,
    /// `ExpoIn` mirrored.
    ExpoOut,
    /// `ExpoIn`, then `ExpoOut`.
    ExpoInOut,
    /// A quarter of a circle, starting slowly.
    CircularIn,
    /// A quarter of a circle, ending slowly.
    CircularOut,
    /// `CircularIn`, then `CircularOut`.
    CircularInOut,
    /// The cubic that starts and ends at rest.
    Smoothstep,
}

impl Curve {
    /// Every curve, in the order of its number.
    pub const ALL: &[Self] = &[
        Self::Linear,
        Self::Step,
        Self::SinusoidalIn,
        Self::SinusoidalOut,
        Self::SinusoidalInOut,
        Self::EaseIn,
        Self::EaseOut,
        Self::EaseInOut,
        Self::ExpoIn,
        Self::ExpoOut,
        Self::ExpoInOut,
        Self::CircularIn,
        Self::CircularOut,
        Self::CircularInOut,
        Self::Smoothstep,
    ];
}

/// A curve and its parameters. A curve ignores a parameter that it does not use.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Easing {
    /// The shape.
    pub curve: Curve,
    /// The power of the three `Ease` curves, from 1/64 to 64.
    pub exponent: f64,
    /// The levels of `Step`, up to 65,535. As in Unreal, fewer than 2 never leave the start.
    pub steps: u32,
}

/// A point on a curve.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Eased {
    /// The eased alpha, from 0 to 1.
    pub value: f64,
    /// The derivative of `value` by alpha, at most 1,000.
    pub slope: f64,
}

impl From<Curve> for Easing {
    /// An exponent of 2, and 2 steps.
    fn from(curve: Curve) -> Self {
        Self { curve, exponent: 2.0, steps: 2 }
    }
}

impl Easing {
    /// The curve at `alpha`. Outside 0 to 1 it rests at the nearer end.
    #[inline]
    pub fn at(&self, alpha: f64) -> Result<Eased> {
        self.validate()?;
        let within = finite("alpha", alpha)?.clamp(0.0, 1.0);
        let (value, slope) = self.evaluate(within);
        Ok(Eased { value, slope: if within == alpha { slope } else { 0.0 } })
    }

    #[inline]
    pub(super) fn validate(&self) -> Result<()> {
        match self.curve {
            Curve::Step => in_range("steps", self.steps, 0, u16::MAX.into()).map(drop),
            Curve::EaseIn | Curve::EaseOut | Curve::EaseInOut => {
                in_range("exponent", self.exponent, 1.0 / 64.0, 64.0).map(drop)
            }
            _ => Ok(()),
        }
    }

    /// The value and slope of a valid easing, for `x` from 0 to 1.
    #[inline]
    pub(super) fn evaluate(&self, x: f64) -> (f64, f64) {
        let power = |x| power(x, self.exponent);
        match self.curve {
            Curve::Linear => (x, 1.0),
            Curve::Step => (step(x, self.steps), 0.0),
            Curve::SinusoidalIn => sinusoidal(x),
            Curve::SinusoidalOut => out(sinusoidal, x),
            Curve::SinusoidalInOut => in_out(sinusoidal, x),
            Curve::EaseIn => power(x),
            Curve::EaseOut => out(power, x),
            Curve::EaseInOut => in_out(power, x),
            Curve::ExpoIn => expo(x),
            Curve::ExpoOut => out(expo, x),
            Curve::ExpoInOut => in_out(expo, x),
            Curve::CircularIn => circular(x),
            Curve::CircularOut => out(circular, x),
            Curve::CircularInOut => in_out(circular, x),
            Curve::Smoothstep => smoothstep(x),
        }
    }
}

#[inline]
fn out(ease_in: impl Fn(f64) -> (f64, f64), x: f64) -> (f64, f64) {
    let (value, slope) = ease_in(1.0 - x);
    (1.0 - value, slope)
}

#[inline]
fn in_out(ease_in: impl Fn(f64) -> (f64, f64), x: f64) -> (f64, f64) {
    const SCALE_AND_BASE: [(f64, f64); 2] = [(0.5, 0.0), (-0.5, 1.0)];
    // A table, since among many objects a branch on the half would be guessed wrong.
    let (scale, base) = SCALE_AND_BASE[usize::from(x >= 0.5)];
    let (value, slope) = ease_in(2.0 * (x - base).abs());
    (base + scale * value, slope)
}

#[inline]
fn step(x: f64, steps: u32) -> f64 {
    if steps < 2 {
        return 0.0;
    }
    let level = ((x * f64::from(steps)) as u32).min(steps - 1);
    f64::from(level) / f64::from(steps - 1)
}

#[inline]
fn sinusoidal(x: f64) -> (f64, f64) {
    // Angles up to an eighth of a turn need no range reduction, and both ends come out exact.
    let is_early = x < 0.5;
    let (a, b) = libm::sincos(FRAC_PI_2 * if is_early { x } else { 1.0 - x });
    let (sine, cosine) = if is_early { (a, b) } else { (b, a) };
    (1.0 - cosine, FRAC_PI_2 * sine)
}

#[inline]
fn power(x: f64, exponent: f64) -> (f64, f64) {
    let whole = exponent as u32;
    if f64::from(whole) == exponent && whole <= 8 {
        let one_less = (1..whole).fold(1.0, |product, _| product * x);
        return (one_less * x, exponent * one_less);
    }
    if x < f64::MIN_POSITIVE {
        return (0.0, if exponent < 1.0 { MAX_SLOPE } else { 0.0 });
    }
    // A third of the cost of `pow`, whose last few bits no door needs.
    let one_less = libm::exp2((exponent - 1.0) * log2(x));
    ((one_less * x).min(1.0), (exponent * one_less).min(MAX_SLOPE))
}

/// Within 2e-14, for a positive normal number.
#[inline]
fn log2(x: f64) -> f64 {
    const MANTISSA_BITS: u32 = f64::MANTISSA_DIGITS - 1;
    let bits = x.to_bits() as i64;
    let octave = (bits - FRAC_1_SQRT_2.to_bits() as i64) >> MANTISSA_BITS;
    let near_one = f64::from_bits((bits - (octave << MANTISSA_BITS)) as u64);
    // The series of atanh, grouped so that its terms are worked out side by side.
    let s = (near_one - 1.0) / (near_one + 1.0);
    let (s2, s4) = (s * s, (s * s) * (s * s));
    let pair = |odd: f64| 1.0 / odd + s2 * (1.0 / (odd + 2.0));
    let series = pair(1.0) + s4 * pair(5.0) + s4 * s4 * (pair(9.0) + s4 * pair(13.0));
    octave as f64 + 2.0 * LOG2_E * s * series
}

#[inline]
fn expo(x: f64) -> (f64, f64) {
    let value = if x == 0.0 { 0.0 } else { libm::exp2(10.0 * (x - 1.0)) };
    (value, 10.0 * LN_2 * value)
}

#[inline]
fn circular(x: f64) -> (f64, f64) {
    let height = libm::sqrt(1.0 - x * x);
    (1.0 - height, (x / height).min(MAX_SLOPE))
}
