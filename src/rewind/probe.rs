//! What a query asks, and what it answers.

use glam::DVec3;

use super::body::{MAX_COORDINATE, valid_point};
use super::geometry::{Contact, Line, Solid};
use super::transform::Transform;
use crate::error::in_range;
use crate::{Error, Result};

/// A shot.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Ray {
    /// Where it starts, in the world.
    pub origin: [f64; 3],
    /// Where it points; any length but zero.
    pub direction: [f64; 3],
    /// How far it goes: above zero, and perhaps infinite.
    pub max_distance: f64,
}

impl Ray {
    /// A ray with no end.
    pub fn new(origin: [f64; 3], direction: [f64; 3]) -> Self {
        Self { origin, direction, max_distance: f64::INFINITY }
    }
}

/// A blast or a swing.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Sphere {
    /// Where it is, in the world.
    pub center: [f64; 3],
    /// How far it reaches.
    pub radius: f64,
}

/// Which hitboxes a query may find. The default is all of them.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Filter<'a> {
    /// Only those that share a bit with this.
    pub layers: u32,
    /// None of these entities: the shooter, say, and their vehicle.
    pub ignored: &'a [u64],
    /// Only the nearest of each entity.
    pub one_per_entity: bool,
    /// Above zero, a ray sweeps a sphere. A hit's distance is then that of the centre, and its
    /// point where the two touch.
    pub ray_radius: f64,
}

impl<'a> Filter<'a> {
    /// Everything but these entities.
    pub fn ignoring(ignored: &'a [u64]) -> Self {
        Self { layers: u32::MAX, ignored, one_per_entity: false, ray_radius: 0.0 }
    }

    pub(super) fn check(&self) -> Result<()> {
        match self.layers {
            0 => Err(Error::argument("query layers", "is zero, so nothing could be found")),
            _ => Ok(()),
        }
    }
}

impl Default for Filter<'_> {
    fn default() -> Self {
        Self::ignoring(&[])
    }
}

/// A hitbox that a query found.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Hit {
    /// Whose it is.
    pub entity: u64,
    /// Its place in the list that was recorded.
    pub hitbox: u32,
    /// Its layers.
    pub layers: u32,
    /// From the ray's origin or the sphere's centre to `point`; zero if that is inside the hitbox.
    pub distance: f64,
    /// Where the ray enters, or the nearest point to the sphere's centre, in the rewound world.
    pub point: [f64; 3],
    /// Out of the surface. From inside, it is against the ray, or zero for a sphere.
    pub normal: [f64; 3],
}

/// A ray or a sphere, checked.
pub(crate) trait Probe: Copy {
    /// Whether anything within `reach` of `center` could be met within `range`.
    fn comes_near(self, center: DVec3, reach: f64, range: f64) -> bool;
    /// The same probe, in the space of something that stands at `transform`.
    fn seen_from(self, transform: Transform) -> Self;
    fn meet(self, solid: Solid) -> Option<Contact>;
}

impl Probe for Line {
    #[inline]
    fn comes_near(self, center: DVec3, reach: f64, range: f64) -> bool {
        self.gap_squared(center, range) <= (reach + self.radius) * (reach + self.radius)
    }

    fn seen_from(self, transform: Transform) -> Self {
        let direction = transform.rotation.conjugate() * self.direction;
        Self { origin: self.origin.seen_from(transform), direction, ..self }
    }

    fn meet(self, solid: Solid) -> Option<Contact> {
        solid.raycast(self)
    }
}

impl Probe for DVec3 {
    #[inline]
    fn comes_near(self, center: DVec3, reach: f64, range: f64) -> bool {
        self.distance_squared(center) <= (reach + range) * (reach + range)
    }

    fn seen_from(self, transform: Transform) -> Self {
        transform.rotation.conjugate() * (self - transform.position)
    }

    fn meet(self, solid: Solid) -> Option<Contact> {
        Some(solid.nearest(self))
    }
}

impl Ray {
    pub(super) fn probe(&self, radius: f64) -> Result<(Line, f64)> {
        let origin = valid_point("ray origin", self.origin)?;
        let direction = valid_point("ray direction", self.direction)?;
        let length = direction.length();
        if length < MAX_COORDINATE.recip() {
            return Err(Error::argument("ray direction", "must not be zero"));
        }
        let range = in_range("max_distance", self.max_distance, 0.0, f64::INFINITY)?;
        if range == 0.0 {
            return Err(Error::argument("max_distance", "is zero; give a length, or infinity"));
        }
        let radius = in_range("ray_radius", radius, 0.0, MAX_COORDINATE)?;
        Ok((Line { origin, direction: direction / length, radius }, range))
    }
}

impl Sphere {
    /// All within `radius` of `center`.
    pub fn new(center: [f64; 3], radius: f64) -> Self {
        Self { center, radius }
    }

    pub(super) fn probe(&self) -> Result<(DVec3, f64)> {
        let center = valid_point("sphere center", self.center)?;
        Ok((center, in_range("sphere radius", self.radius, 0.0, f64::INFINITY)?))
    }
}
