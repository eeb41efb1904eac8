//! The arithmetic of blending, in `f64`. Quaternions are x, y, z, w.

use glam::{DQuat, DVec4};

use super::number::rounded;

type Quat = [f64; 4];

/// Exact at `fraction` 0, and when both ends are the same.
#[inline]
pub(crate) fn lerp<const N: usize>(from: [f64; N], to: [f64; N], fraction: f64) -> [f64; N] {
    std::array::from_fn(|i| from[i] + (to[i] - from[i]) * fraction)
}

/// Turns at a steady rate by the shortest path. A `fraction` past 1 keeps turning.
pub(crate) fn slerp(from: Quat, to: Quat, fraction: f64) -> Quat {
    let dot = DVec4::from(from).dot(to.into());
    let to = DVec4::from(to) * 1f64.copysign(dot);
    // Here the arc and its chord differ by less than the rounding of `acos`.
    if dot.abs() > 1.0 - 1e-12 || dot.is_nan() {
        return lerp(from, to.into(), fraction);
    }
    let angle = libm::acos(dot.abs());
    let weight = |share: f64| libm::sin(share * angle) / libm::sin(angle);
    (DVec4::from(from) * weight(1.0 - fraction) + to * weight(fraction)).into()
}

/// `difference` taken the short way round.
#[inline]
pub(super) fn shortest(difference: f64, period: Option<f64>) -> f64 {
    period.map_or(difference, |period| difference - period * rounded(difference / period))
}

/// Brings an angle between two others into the range that they use: about zero, or above it.
#[inline]
pub(super) fn in_range_of(angle: f64, from: f64, to: f64, period: f64) -> f64 {
    let crosses_seam = (to - from).abs() > period / 2.0;
    if !crosses_seam {
        return angle;
    }
    let start = if from.min(to) < 0.0 { -period / 2.0 } else { 0.0 };
    angle - period * libm::floor((angle - start) / period)
}

/// The value and the slope of an ease from 0 to 1 that begins and ends at rest.
#[inline(always)]
pub(crate) fn smoothstep(x: f64) -> (f64, f64) {
    (x * x * (3.0 - 2.0 * x), 6.0 * x * (1.0 - x))
}

/// What a Hermite curve adds to its start for each unit of: the change, and the two velocities.
#[inline(always)]
pub(crate) fn hermite_weights(fraction: f64, span: f64) -> [f64; 3] {
    let (t, rest) = (fraction, 1.0 - fraction);
    [smoothstep(t).0, t * rest * rest * span, -t * t * rest * span]
}

/// The Hermite curve through two rotations and their angular velocities.
#[inline]
pub(crate) fn hermite_rotation(ends: [Quat; 2], spins: [[f64; 3]; 2], weights: [f64; 3]) -> Quat {
    let slope = |rotation: DVec4, [x, y, z]: [f64; 3]| {
        DVec4::from(DQuat::from_xyzw(x, y, z, 0.0) * DQuat::from_vec4(rotation)) * 0.5
    };
    let [from, to] = ends.map(DVec4::from);
    let to = to * 1f64.copysign(from.dot(to));
    let change = (to - from) * weights[0]
        + slope(from, spins[0]) * weights[1]
        + slope(to, spins[1]) * weights[2];
    (from + change).normalize_or(from).into()
}
