//! A track through points, which turns a distance into a pose.

use glam::{DQuat, DVec3};

use super::pose::{Body, Pose, vector};
use super::spline::{CurvePoint, Segment};
use super::{MAX_VALUE, valid_value};
use crate::error::{in_range, within_limit};
use crate::layout::rotation::{length, unit};
use crate::{Error, Result, memory};

/// Points closer together than this are the same point.
const MIN_SPACING: f64 = 1e-6;
/// A direction this close to vertical, in radians, has no heading.
const MIN_TILT: f64 = 1e-6;

/// How a path joins its points.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Shape {
    /// A smooth curve through every point.
    #[default]
    Curved,
    /// Straight lines.
    Straight,
}

/// What lies past the ends of a path.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Ends {
    /// Nothing: whatever gets there stands still.
    #[default]
    Clamped,
    /// A straight line.
    Extended,
    /// The last point joins the first, and distances wrap.
    Closed,
}

/// How things on a path are turned.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Facing {
    /// Along the path, uphill and downhill, without rolling: a train.
    #[default]
    Along,
    /// Along the path, but level: a cable car.
    Level,
    /// Not at all: a lift.
    Fixed,
}

/// A direction along a coordinate axis.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum Axis {
    X,
    Y,
    Z,
    NegativeX,
    NegativeY,
    NegativeZ,
}

impl Axis {
    fn vector(self) -> DVec3 {
        [DVec3::X, DVec3::Y, DVec3::Z, DVec3::NEG_X, DVec3::NEG_Y, DVec3::NEG_Z][self as usize]
    }
}

/// How to build a [`Path`]. The default axes are Unity's; Unreal's are Z up and X forward.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct PathConfig {
    /// Default: curved.
    pub shape: Shape,
    /// Default: clamped.
    pub ends: Ends,
    /// Default: along.
    pub facing: Facing,
    /// Up, for both the world and the model. Default: Y.
    pub up: Axis,
    /// The model's nose. Default: Z.
    pub forward: Axis,
}

impl Default for PathConfig {
    fn default() -> Self {
        let (shape, ends, facing) = Default::default();
        Self { shape, ends, facing, up: Axis::Y, forward: Axis::Z }
    }
}

/// A track that is travelled by true distance. Every machine builds its own from the same points.
#[derive(Debug)]
pub struct Path {
    config: PathConfig,
    segments: Box<[Segment]>,
    /// Turns the model's forward and up axes onto X and Z.
    from_model: DQuat,
}

impl Path {
    /// The most points that a path may have.
    pub const MAX_POINTS: usize = 65_536;

    /// A path through at least two points. A closed one may repeat its first point as its last.
    pub fn new(config: &PathConfig, points: &[[f64; 3]]) -> Result<Self> {
        within_limit("point_count", points.len(), 2, Self::MAX_POINTS)?;
        let (up, forward) = (config.up.vector(), config.forward.vector());
        if up.dot(forward) != 0.0 {
            return Err(Error::argument("forward", "must be at a right angle to up"));
        }
        let is_closed = config.ends == Ends::Closed;
        let points = distinct(points, is_closed)?;
        let count = points.len();
        let point = |index: usize| DVec3::from_array(points[index % count]);
        let mut start = 0.0;
        let segments = memory::built(count - usize::from(!is_closed), |index| {
            let (from, to) = (point(index), point(index + 1));
            // An open end carries straight on.
            let (is_first, is_last) = (!is_closed && index == 0, !is_closed && index + 2 == count);
            let before = if is_first { from * 2.0 - to } else { point(index + count - 1) };
            let after = if is_last { to * 2.0 - from } else { point(index + 2) };
            let segment = match config.shape {
                Shape::Curved => Segment::curve(start, [before, from, to, after]),
                Shape::Straight => Segment::line(start, from, to),
            };
            start = valid_value("the path's length", segment.end())?;
            Ok(segment)
        })?;
        let from_model = DQuat::from_rotation_axes(forward, up.cross(forward), up).conjugate();
        Ok(Self { config: *config, segments, from_model })
    }

    /// The distance from end to end, or once around.
    pub fn length(&self) -> f64 {
        self.segments[self.segments.len() - 1].end()
    }

    /// The distance at which the path passes point `index`: a station or a floor.
    pub fn distance_of_point(&self, index: usize) -> Result<f64> {
        in_range("index", index, 0, self.segments.len())?;
        Ok(self.segments.get(index).map_or(self.length(), |segment| segment.start))
    }

    /// On a closed path, the first distance at or after `from` that is the same place as
    /// `station`. On an open one, `station`.
    pub fn distance_ahead(&self, from: f64, station: f64) -> Result<f64> {
        let behind = valid_value("from", from)? - valid_value("station", station)?;
        if self.config.ends != Ends::Closed {
            return Ok(station);
        }
        // A train that stands at the station must not be sent round again by a rounding error.
        Ok(station + libm::ceil((behind - MIN_SPACING) / self.length()) * self.length())
    }

    /// The pose at `distance`, of something that moves along the path at `speed`.
    pub fn pose(&self, distance: f64, speed: f64) -> Result<Pose> {
        self.car(distance, speed, 0.0)
    }

    /// The pose of a car centred on `distance`, whose two axles stand on the path `wheelbase`
    /// apart. It cuts across bends, and turns gradually at the corners of a straight path.
    pub fn car(&self, distance: f64, speed: f64, wheelbase: f64) -> Result<Pose> {
        validate_car(distance, speed, wheelbase)?;
        Ok(self.body(distance, speed, wheelbase).into())
    }

    /// One [`Self::car`] for each offset, which is added to `distance`: negative for those behind.
    pub fn cars(
        &self,
        distance: f64,
        speed: f64,
        wheelbase: f64,
        offsets: &[f64],
    ) -> Result<impl ExactSizeIterator<Item = Pose>> {
        validate_car(distance, speed, wheelbase)?;
        offsets
            .iter()
            .try_for_each(|offset| valid_value("offsets", distance + offset).map(drop))?;
        Ok(offsets.iter().map(move |offset| self.body(distance + offset, speed, wheelbase).into()))
    }

    fn body(&self, distance: f64, speed: f64, wheelbase: f64) -> Body {
        let is_clamped = self.config.ends == Ends::Clamped;
        let centre = if is_clamped { distance.clamp(0.0, self.length()) } else { distance };
        let speed = if centre == distance { speed } else { 0.0 };
        let (point, advance) = self.on_axles(centre, 0.5 * wheelbase).unwrap_or_else(|| {
            let point = self.point(centre);
            (point, point.direction)
        });
        let (rotation, spin) = self.orientation(point);
        Body { position: point.position, rotation, velocity: advance * speed, spin: spin * speed }
    }

    /// The middle of a car, and how it moves per unit of distance.
    fn on_axles(&self, centre: f64, reach: f64) -> Option<(CurvePoint, DVec3)> {
        if reach < MIN_SPACING {
            return None;
        }
        let (rear, front) = (self.point(centre - reach), self.point(centre + reach));
        let chord = front.position - rear.position;
        let direction = unit(chord)?;
        let swing = (front.direction - rear.direction).reject_from_normalized(direction);
        let position = rear.position + chord * 0.5;
        let point = CurvePoint { position, direction, bend: swing / length(chord) };
        Some((point, (front.direction + rear.direction) * 0.5))
    }

    fn point(&self, distance: f64) -> CurvePoint {
        let (total, is_closed) = (self.length(), self.config.ends == Ends::Closed);
        let lapped =
            if is_closed { distance - libm::floor(distance / total) * total } else { distance };
        let within = lapped.clamp(0.0, total);
        let index = self.segments[1..].partition_point(|segment| segment.start <= within);
        let point = self.segments[index].point(within);
        if is_closed || within == distance {
            return point;
        }
        let position = point.position + point.direction * (distance - within);
        CurvePoint { position, bend: DVec3::ZERO, ..point }
    }

    /// The rotation, and its angular velocity per unit of distance.
    fn orientation(&self, point: CurvePoint) -> (DQuat, DVec3) {
        let up = self.config.up.vector();
        let across = up.cross(point.direction);
        let level_part = length(across);
        let (side, yaw) = if level_part < MIN_TILT {
            (up.cross(self.config.forward.vector()), 0.0)
        } else {
            (across / level_part, across.dot(point.bend) / (level_part * level_part))
        };
        let (forward, pitch) = match self.config.facing {
            Facing::Fixed => return (DQuat::IDENTITY, DVec3::ZERO),
            Facing::Level => (side.cross(up), 0.0),
            Facing::Along => (point.direction, point.direction.cross(point.bend).dot(side)),
        };
        let rotation = DQuat::from_rotation_axes(forward, side, forward.cross(side));
        (rotation * self.from_model, up * yaw + side * pitch)
    }
}

fn validate_car(distance: f64, speed: f64, wheelbase: f64) -> Result<()> {
    valid_value("distance", distance)?;
    valid_value("speed", speed)?;
    in_range("wheelbase", wheelbase, 0.0, MAX_VALUE).map(drop)
}

/// Checks the points, and leaves out the last if it only closes the path.
fn distinct(points: &[[f64; 3]], is_closed: bool) -> Result<&[[f64; 3]]> {
    points.iter().try_for_each(|&point| vector("points", point).map(drop))?;
    let coincide = |a: usize, b: usize| {
        length(DVec3::from_array(points[a]) - DVec3::from_array(points[b])) < MIN_SPACING
    };
    let last = points.len() - 1;
    let count = if is_closed && last > 1 && coincide(0, last) { last } else { points.len() };
    let joins = count - usize::from(!is_closed);
    if let Some(index) = (0..joins).find(|&index| coincide(index, (index + 1) % count)) {
        let error = Error::argument("points", "numbers {} and {} are in the same place");
        return Err(error.with(index).with((index + 1) % count));
    }
    Ok(&points[..count])
}
