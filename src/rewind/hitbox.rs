//! Hitboxes that have been checked, and blends of two.

use glam::DVec3;

use super::body::{Hitbox, MAX_COORDINATE, Shape, valid_point, valid_rotation};
use super::geometry::Solid;
use super::transform::{Transform, lerp_point, unit};
use crate::error::in_range;
use crate::layout::{lerp, slerp};
use crate::{Error, Result};

/// A checked hitbox, with a rotation of length 1.
#[derive(Clone, Copy)]
pub(crate) struct CheckedHitbox {
    pub hitbox: Hitbox,
    /// No part of it is further from its centre.
    radius: f32,
}

impl CheckedHitbox {
    #[inline]
    pub fn new(hitbox: Hitbox) -> Result<Self> {
        let size = |name, size: f32| in_range(name, size.into(), 0.0, MAX_COORDINATE);
        let length =
            |vector| valid_point("hitbox extent", vector).map(|v| v.length_squared().sqrt());
        let reach = match hitbox.shape {
            Shape::Sphere { radius } => size("hitbox radius", radius)?,
            Shape::Capsule { half_axis, radius } => {
                length(half_axis.map(f64::from))? + size("hitbox radius", radius)?
            }
            Shape::Box { half_extents } => {
                half_extents.iter().try_for_each(|half| size("hitbox extent", *half).map(drop))?;
                length(half_extents.map(f64::from))?
            }
        };
        let is_empty = match hitbox.shape {
            Shape::Capsule { radius, .. } => radius == 0.0,
            _ => reach == 0.0,
        };
        if is_empty {
            return Err(Error::argument(
                "hitbox radius or extent",
                "is zero, so it could never be hit",
            ));
        }
        valid_point("hitbox center", hitbox.center.map(f64::from))?;
        let rotation = valid_rotation("hitbox rotation", hitbox.rotation.map(f64::from))?;
        let hitbox = Hitbox { rotation: rotation.as_quat().to_array(), ..hitbox };
        Ok(Self { hitbox, radius: (reach * BOUND_SLACK) as f32 })
    }

    /// No part of it is further from the entity's root.
    #[inline]
    pub fn reach(&self) -> f64 {
        self.center().length_squared().sqrt() * BOUND_SLACK + f64::from(self.radius)
    }

    fn center(&self) -> DVec3 {
        DVec3::from_array(self.hitbox.center.map(f64::from))
    }
}

/// Bounds are widened by this, so that rounding never culls what the exact test would hit.
pub(super) const BOUND_SLACK: f64 = 1.0001;

/// One hitbox between two records, relative to the root.
pub(crate) struct BlendedHitbox<'a> {
    from: &'a CheckedHitbox,
    to: &'a CheckedHitbox,
    weight: f64,
}

impl<'a> From<&'a CheckedHitbox> for BlendedHitbox<'a> {
    fn from(fixed: &'a CheckedHitbox) -> Self {
        Self { from: fixed, to: fixed, weight: 0.0 }
    }
}

impl<'a> BlendedHitbox<'a> {
    /// Hitboxes pair up by their place in the list. A list that changes length is held.
    pub fn pairs(
        from: &'a [CheckedHitbox],
        to: &'a [CheckedHitbox],
        weight: f64,
    ) -> impl ExactSizeIterator<Item = Self> + use<'a> {
        let to = if from.len() == to.len() { to } else { from };
        from.iter().zip(to).map(move |(from, to)| Self { from, to, weight })
    }

    #[inline]
    pub fn layers(&self) -> u32 {
        self.from.hitbox.layers
    }

    #[inline]
    pub fn center(&self) -> DVec3 {
        lerp_point(self.from.center(), self.to.center(), self.weight)
    }

    #[inline]
    pub fn bounding_radius(&self) -> f64 {
        self.from.radius.max(self.to.radius).into()
    }

    pub fn transform(&self) -> Transform {
        let [from, to] = [self.from, self.to].map(|stored| stored.hitbox.rotation.map(f64::from));
        Transform { position: self.center(), rotation: unit(slerp(from, to, self.weight)) }
    }

    /// Sizes blend; a change of kind is held.
    fn shape(&self) -> Shape {
        let size = |from: f32, to: f32| lerp([from.into()], [to.into()], self.weight)[0] as f32;
        let sizes = |from: [f32; 3], to: [f32; 3]| [0, 1, 2].map(|axis| size(from[axis], to[axis]));
        match (self.from.hitbox.shape, self.to.hitbox.shape) {
            (Shape::Sphere { radius }, Shape::Sphere { radius: to }) => {
                Shape::Sphere { radius: size(radius, to) }
            }
            (
                Shape::Capsule { half_axis, radius },
                Shape::Capsule { half_axis: axis, radius: to },
            ) => Shape::Capsule { half_axis: sizes(half_axis, axis), radius: size(radius, to) },
            (Shape::Box { half_extents }, Shape::Box { half_extents: to }) => {
                Shape::Box { half_extents: sizes(half_extents, to) }
            }
            (held, _) => held,
        }
    }

    pub fn solid(&self) -> Solid {
        let wide = |vector: [f32; 3]| DVec3::from_array(vector.map(f64::from));
        match self.shape() {
            Shape::Sphere { radius } => {
                Solid::Round { half_axis: DVec3::ZERO, radius: radius.into() }
            }
            Shape::Capsule { half_axis, radius } => {
                Solid::Round { half_axis: wide(half_axis), radius: radius.into() }
            }
            Shape::Box { half_extents } => Solid::Box { half_extents: wide(half_extents) },
        }
    }

    pub fn hitbox(&self) -> Hitbox {
        let Transform { position, rotation } = self.transform();
        let (center, rotation) = (position.as_vec3().to_array(), rotation.as_quat().to_array());
        Hitbox { shape: self.shape(), center, rotation, layers: self.layers() }
    }
}
