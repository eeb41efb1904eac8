//! Moving frames: easing between two of them, and carrying riders in and out of one.

use glam::{DQuat, DVec3};

use super::valid_value;
use crate::layout::rotation::{TINY, rotation_by, turn_between, unit};
use crate::{Error, Result};

/// A position and a rotation, with the velocities of both. The maths is the same in left- and
/// right-handed worlds.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pose {
    /// In the game's own units.
    pub position: [f64; 3],
    /// A quaternion as x, y, z, w. It is normalized on use, and all zeros mean no rotation.
    pub rotation: [f64; 4],
    /// In units per second.
    pub velocity: [f64; 3],
    /// The axis, scaled by radians per second, in the same space as `position`.
    pub angular_velocity: [f64; 3],
}

impl Default for Pose {
    fn default() -> Self {
        Self::at([0.0; 3])
    }
}

impl Pose {
    /// At rest and unrotated.
    pub const fn at(position: [f64; 3]) -> Self {
        let rotation = [0.0, 0.0, 0.0, 1.0];
        Self { position, rotation, velocity: [0.0; 3], angular_velocity: [0.0; 3] }
    }

    /// The pose `alpha` of the way from `from` to `to`, turning the shorter way. `rate` is the
    /// change of `alpha` per second, and gives the velocities; those of the two ends are ignored.
    pub fn between(from: &Self, to: &Self, alpha: f64, rate: f64) -> Result<Self> {
        let (from, to) = (Body::checked("from", from)?, Body::checked("to", to)?);
        let (alpha, rate) = (valid_value("alpha", alpha)?, valid_value("rate", rate)?);
        let (way, turn) = (to.position - from.position, turn_between(from.rotation, to.rotation));
        // Measured from the nearer end, so that both are met exactly.
        let (end, along) = if alpha <= 0.5 { (from, alpha) } else { (to, alpha - 1.0) };
        let rotation = rotation_by(turn * along) * end.rotation;
        let position = end.position + way * along;
        Ok(Body { position, rotation, velocity: way * rate, spin: turn * rate }.into())
    }

    /// This pose turned by `angle` radians about its own `axis`, at `rate` radians per second:
    /// a hinge or a turntable, which may turn any number of times.
    pub fn turned(&self, axis: [f64; 3], angle: f64, rate: f64) -> Result<Self> {
        let Some(axis) = unit(vector("axis", axis)?) else {
            return Err(Error::argument("axis", "must not be zero"));
        };
        let rotation = rotation_by(axis * valid_value("angle", angle)?);
        let hinge = Body { rotation, spin: axis * valid_value("rate", rate)?, ..Body::ORIGIN };
        Ok(Body::checked("pose", self)?.to_world(hinge).into())
    }

    /// The world pose of something at `local` on this platform. Its velocity includes the
    /// platform's at that point, which is what a rider keeps when it jumps off.
    pub fn to_world(&self, local: &Self) -> Result<Self> {
        Ok(Body::checked("platform", self)?.to_world(Body::checked("local", local)?).into())
    }

    /// The inverse of [`Self::to_world`].
    pub fn to_local(&self, world: &Self) -> Result<Self> {
        Ok(Body::checked("platform", self)?.to_local(Body::checked("world", world)?).into())
    }

    /// The world position of a point on this platform.
    pub fn point_to_world(&self, local: [f64; 3]) -> Result<[f64; 3]> {
        Ok(self.to_world(&Self::at(local))?.position)
    }

    /// The inverse of [`Self::point_to_world`].
    pub fn point_to_local(&self, world: [f64; 3]) -> Result<[f64; 3]> {
        Ok(self.to_local(&Self::at(world))?.position)
    }

    /// Where a rider at `world` ends up when its platform moves from `before` to `after`.
    pub fn carry(before: &Self, after: &Self, world: &Self) -> Result<Self> {
        let local = Body::checked("before", before)?.to_local(Body::checked("world", world)?);
        Ok(Body::checked("after", after)?.to_world(local).into())
    }
}

/// A checked pose. glam's `f64` types are plain scalar code on every platform.
#[derive(Clone, Copy)]
pub(super) struct Body {
    pub position: DVec3,
    pub rotation: DQuat,
    pub velocity: DVec3,
    pub spin: DVec3,
}

impl Body {
    pub const ORIGIN: Self = Self {
        position: DVec3::ZERO,
        rotation: DQuat::IDENTITY,
        velocity: DVec3::ZERO,
        spin: DVec3::ZERO,
    };

    #[inline]
    pub fn checked(subject: &'static str, pose: &Pose) -> Result<Self> {
        pose.rotation.iter().try_for_each(|&part| valid_value(subject, part).map(drop))?;
        let rotation = DQuat::from_array(pose.rotation);
        let length = libm::sqrt(rotation.length_squared());
        Ok(Self {
            position: vector(subject, pose.position)?,
            rotation: if length < TINY { DQuat::IDENTITY } else { rotation / length },
            velocity: vector(subject, pose.velocity)?,
            spin: vector(subject, pose.angular_velocity)?,
        })
    }

    #[inline]
    pub fn to_world(self, local: Self) -> Self {
        let arm = self.rotation * local.position;
        Self {
            position: self.position + arm,
            rotation: self.rotation * local.rotation,
            velocity: self.velocity + self.spin.cross(arm) + self.rotation * local.velocity,
            spin: self.spin + self.rotation * local.spin,
        }
    }

    #[inline]
    pub fn to_local(self, world: Self) -> Self {
        let (arm, inverse) = (world.position - self.position, self.rotation.conjugate());
        Self {
            position: inverse * arm,
            rotation: inverse * world.rotation,
            velocity: inverse * (world.velocity - self.velocity - self.spin.cross(arm)),
            spin: inverse * (world.spin - self.spin),
        }
    }
}

impl From<Body> for Pose {
    #[inline]
    fn from(body: Body) -> Self {
        Self {
            position: body.position.to_array(),
            rotation: body.rotation.to_array(),
            velocity: body.velocity.to_array(),
            angular_velocity: body.spin.to_array(),
        }
    }
}

#[inline]
pub(super) fn vector(subject: &'static str, parts: [f64; 3]) -> Result<DVec3> {
    parts.iter().try_for_each(|&part| valid_value(subject, part).map(drop))?;
    Ok(DVec3::from_array(parts))
}
