//! How a value moves between its snapshots and past the last. Drawing and rewinding must agree, so
//! both go by these.

use super::math::{hermite_rotation, hermite_weights, slerp};

/// The part of `change` that is done at `fraction` of `span` seconds: on a Hermite curve if the
/// `velocities` of both ends are given, and evenly if not.
#[inline]
pub(crate) fn blended_change(
    change: f64,
    velocities: Option<[f64; 2]>,
    fraction: f64,
    span: f64,
) -> f64 {
    velocities.map_or(change * fraction, |[leaving, arriving]| {
        let weights = hermite_weights(fraction, span);
        change * weights[0] + leaving * weights[1] + arriving * weights[2]
    })
}

/// The same for a rotation, with angular velocities.
#[inline]
pub(crate) fn blended_rotation(
    ends: [[f64; 4]; 2],
    spins: Option<[[f64; 3]; 2]>,
    fraction: f64,
    span: f64,
) -> [f64; 4] {
    match spins {
        Some(spins) => hermite_rotation(ends, spins, hermite_weights(fraction, span)),
        None => slerp(ends[0], ends[1], fraction),
    }
}

/// What to add to a value `seconds` past its last snapshot, and how many times. It goes by its
/// `velocity`, or else repeats `last_change`, which took the seconds given with it, or else holds.
#[inline]
pub(crate) fn extrapolation<T>(
    velocity: Option<T>,
    last_change: impl FnOnce() -> Option<(T, f64)>,
    seconds: f64,
) -> Option<(T, f64)> {
    let repeated = || last_change().map(|(change, span)| (change, seconds / span));
    velocity.map(|rate| (rate, seconds)).or_else(repeated).filter(|(_, times)| times.is_finite())
}
