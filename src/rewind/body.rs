//! What the game records of an entity.

use glam::{DQuat, DVec3};

use crate::error::in_range;
use crate::{Error, Result};

/// How many parents may stand above an entity.
pub const MAX_PARENT_DEPTH: u32 = 8;

/// Far beyond any world, and small enough that no product of coordinates overflows.
pub(super) const MAX_COORDINATE: f64 = 1e15;

/// A position and a rotation.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pose {
    /// In the game's own units.
    pub position: [f64; 3],
    /// A quaternion: x, y, z, w. It is normalized, and all zeros mean no rotation.
    pub rotation: [f64; 4],
}

impl Pose {
    /// At `position`, not rotated.
    pub fn at(position: [f64; 3]) -> Self {
        Self { position, rotation: [0.0, 0.0, 0.0, 1.0] }
    }
}

impl Default for Pose {
    fn default() -> Self {
        Self::at([0.0; 3])
    }
}

/// The form of a hitbox, about its centre.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Shape {
    /// A ball.
    Sphere {
        /// From the centre to the surface.
        radius: f32,
    },
    /// A tube with round ends.
    Capsule {
        /// From the centre to the centre of one end, such as `[0, 0.4, 0]`.
        half_axis: [f32; 3],
        /// Of the tube and its ends.
        radius: f32,
    },
    /// A box.
    Box {
        /// From the centre to the faces.
        half_extents: [f32; 3],
    },
}

/// One part of an entity that can be hit, placed relative to the entity's root.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Hitbox {
    /// Its form and size.
    pub shape: Shape,
    /// Where its centre is.
    pub center: [f32; 3],
    /// A quaternion, as in [`Pose`].
    pub rotation: [f32; 4],
    /// A query finds it if they share a bit. Zero turns it off, but not all of a body's may be.
    pub layers: u32,
}

impl Hitbox {
    /// Not rotated, and on layer 1.
    pub fn new(shape: Shape, center: [f32; 3]) -> Self {
        Self { shape, center, rotation: [0.0, 0.0, 0.0, 1.0], layers: 1 }
    }
}

/// How clients draw a position or a rotation: the counterpart of its [`Field`](crate::layout::Field).
///
/// A velocity is in units a second, or for a rotation in radians a second about the parent's axes.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub enum DrawnAs {
    /// Blended evenly, and held when snapshots stop.
    #[default]
    Linear,
    /// Blended evenly, and carried on from the last two snapshots when they stop.
    Extrapolated,
    /// Blended evenly, and carried on by this velocity when snapshots stop.
    ByVelocity([f64; 3]),
    /// Blended along a Hermite curve through this velocity, and carried on by it.
    Hermite([f64; 3]),
}

impl DrawnAs {
    pub(super) fn valid(self, subject: &'static str) -> Result<Self> {
        if let Self::ByVelocity(velocity) | Self::Hermite(velocity) = self {
            valid_point(subject, velocity)?;
        }
        Ok(self)
    }
}

/// An entity at one tick, as its snapshot tells clients.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Body {
    /// The game's own id for it.
    pub entity: u64,
    /// Its root, relative to the parent if there is one.
    pub pose: Pose,
    /// What it rides on, which must be recorded earlier in the same tick.
    pub parent: Option<u64>,
    /// Records whose counts differ are never blended.
    pub teleports: u32,
    /// Seconds by which clients draw this entity behind their render time.
    pub delay: f64,
    /// How clients draw its position.
    pub position_drawn: DrawnAs,
    /// How clients draw its rotation.
    pub rotation_drawn: DrawnAs,
    /// Whether clients pose its hitboxes by an animation of their own, rather than by blending two
    /// snapshots. They are then taken between the nearest ticks.
    pub animated: bool,
}

impl Body {
    /// With no parent, teleport or delay, and drawn linearly.
    pub fn new(entity: u64, pose: Pose) -> Self {
        Self {
            entity,
            pose,
            parent: None,
            teleports: 0,
            delay: 0.0,
            position_drawn: DrawnAs::Linear,
            rotation_drawn: DrawnAs::Linear,
            animated: false,
        }
    }
}

#[inline]
pub(super) fn valid_point(subject: &'static str, point: [f64; 3]) -> Result<DVec3> {
    for coordinate in point {
        in_range(subject, coordinate, -MAX_COORDINATE, MAX_COORDINATE)?;
    }
    Ok(DVec3::from_array(point))
}

#[inline]
pub(super) fn valid_rotation(subject: &'static str, rotation: [f64; 4]) -> Result<DQuat> {
    if rotation == [0.0; 4] {
        return Ok(DQuat::IDENTITY);
    }
    let rotation = DQuat::from_array(rotation);
    let length = rotation.length_squared().sqrt();
    if (1e-6..=1e6).contains(&length) {
        return Ok(rotation * length.recip());
    }
    Err(Error::argument(subject, "must be a quaternion, but has length {}").with(length))
}
