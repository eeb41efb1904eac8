//! Rotations as turns: an axis times its radians. Motion needs equal bits on every platform, so
//! this uses only IEEE arithmetic and `libm`.

use glam::{DQuat, DVec3};

/// Below this length a vector has no direction.
pub(crate) const TINY: f64 = 1e-12;

#[inline]
pub(crate) fn length(vector: DVec3) -> f64 {
    libm::sqrt(vector.length_squared())
}

#[inline]
pub(crate) fn unit(vector: DVec3) -> Option<DVec3> {
    let length = length(vector);
    (TINY..f64::INFINITY).contains(&length).then(|| vector / length)
}

/// The rotation about `turn`, by its length in radians.
pub(crate) fn rotation_by(turn: DVec3) -> DQuat {
    unit(turn).map_or(DQuat::IDENTITY, |axis| {
        let (sine, cosine) = libm::sincos(0.5 * length(turn));
        DQuat::from_xyzw(axis.x * sine, axis.y * sine, axis.z * sine, cosine)
    })
}

/// The shortest turn about the parent's axes that takes `from` to `to`.
pub(crate) fn turn_between(from: DQuat, to: DQuat) -> DVec3 {
    // Rounding in the product would put a rotation at a small distance from itself.
    if from == to || from == -to {
        return DVec3::ZERO;
    }
    let step = to * from.conjugate();
    let step = if step.w < 0.0 { -step } else { step };
    let angle = 2.0 * libm::atan2(length(step.xyz()), step.w);
    unit(step.xyz()).map_or(DVec3::ZERO, |axis| axis * angle)
}

/// `rotation`, turned further. With no turn, it keeps its bits.
pub(crate) fn turned(rotation: DQuat, turn: DVec3) -> DQuat {
    if turn == DVec3::ZERO { rotation } else { rotation_by(turn) * rotation }
}
