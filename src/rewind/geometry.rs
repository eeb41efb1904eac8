//! Rays and points against one shape that sits at the origin, unrotated.

use glam::DVec3;

/// A half-line, and the radius of a sphere that is swept along it. `direction` has length 1.
#[derive(Clone, Copy)]
pub(crate) struct Line {
    pub origin: DVec3,
    pub direction: DVec3,
    pub radius: f64,
}

impl Line {
    pub fn at(self, distance: f64) -> DVec3 {
        self.origin + self.direction * distance
    }

    /// The square of the distance from `point` to the line's first `length` units.
    #[inline]
    pub fn gap_squared(self, point: DVec3, length: f64) -> f64 {
        let offset = point - self.origin;
        let along = offset.dot(self.direction).max(0.0).min(length);
        (offset - self.direction * along).length_squared()
    }
}

/// Where a probe meets a solid. From inside, that is where the probe starts, at distance zero.
pub(crate) struct Contact {
    pub distance: f64,
    pub point: DVec3,
    pub normal: DVec3,
}

#[derive(Clone, Copy)]
pub(crate) enum Solid {
    /// Every point within `radius` of the segment from `-half_axis` to `half_axis`.
    Round {
        half_axis: DVec3,
        radius: f64,
    },
    Box {
        half_extents: DVec3,
    },
}

impl Solid {
    pub fn raycast(self, line: Line) -> Option<Contact> {
        // Working from the closest approach keeps a distant muzzle from swamping a small shape.
        let skipped = -line.origin.dot(line.direction);
        let close = Line { origin: line.at(skipped), ..line };
        let (span, face) = match self {
            Self::Round { half_axis, radius } => {
                (through_capsule(close, half_axis, radius + line.radius)?, None)
            }
            Self::Box { half_extents } if line.radius > 0.0 => {
                (through_rounded_box(close, half_extents)?, None)
            }
            Self::Box { half_extents } => {
                let (span, face) = through_box(close, half_extents)?;
                (span, Some(face))
            }
        };
        let distance = skipped + span.enter;
        if distance <= 0.0 {
            let inside = Contact { distance: 0.0, point: line.origin, normal: -line.direction };
            return (skipped + span.leave >= 0.0).then_some(inside);
        }
        let point = close.at(span.enter);
        let normal =
            face.unwrap_or_else(|| (point - self.core(point)).normalize_or(-line.direction));
        Some(Contact { distance, point: point - normal * line.radius, normal })
    }

    /// The solid's nearest point to `point`. From inside, the normal is zero.
    pub fn nearest(self, point: DVec3) -> Contact {
        let radius = match self {
            Self::Round { radius, .. } => radius,
            Self::Box { .. } => 0.0,
        };
        let offset = point - self.core(point);
        let distance = offset.length() - radius;
        if distance <= 0.0 {
            return Contact { distance: 0.0, point, normal: DVec3::ZERO };
        }
        let normal = offset.normalize_or_zero();
        Contact { distance, point: point - normal * distance, normal }
    }

    /// The nearest point of a capsule's segment, or of a box.
    fn core(self, point: DVec3) -> DVec3 {
        match self {
            Self::Round { half_axis: DVec3::ZERO, .. } => DVec3::ZERO,
            Self::Round { half_axis, .. } => {
                half_axis * (point.dot(half_axis) / half_axis.length_squared()).clamp(-1.0, 1.0)
            }
            Self::Box { half_extents } => point.clamp(-half_extents, half_extents),
        }
    }
}

/// The stretch of an endless line that lies in a convex solid.
#[derive(Clone, Copy)]
struct Span {
    enter: f64,
    leave: f64,
}

impl Span {
    const ALL: Self = Self { enter: f64::NEG_INFINITY, leave: f64::INFINITY };

    fn within(self, other: Self) -> Option<Self> {
        let (enter, leave) = (self.enter.max(other.enter), self.leave.min(other.leave));
        (enter <= leave).then_some(Self { enter, leave })
    }

    fn joined(self, other: Self) -> Self {
        Self { enter: self.enter.min(other.enter), leave: self.leave.max(other.leave) }
    }
}

/// Below this rate of approach, a line counts as parallel.
const PARALLEL: f64 = 1e-14;

/// Where `start + t * step` is within `radius` of zero.
fn through_ball(start: DVec3, step: DVec3, radius: f64) -> Option<Span> {
    let speed_squared = step.length_squared();
    if speed_squared < PARALLEL * PARALLEL {
        return (start.length_squared() <= radius * radius).then_some(Span::ALL);
    }
    let middle = -start.dot(step) / speed_squared;
    let depth_squared = radius * radius - (start + step * middle).length_squared();
    (depth_squared >= 0.0).then(|| {
        let half = (depth_squared / speed_squared).sqrt();
        Span { enter: middle - half, leave: middle + half }
    })
}

fn through_slab(start: f64, step: f64, half_width: f64) -> Option<Span> {
    if step.abs() < PARALLEL {
        return (start.abs() <= half_width).then_some(Span::ALL);
    }
    let (a, b) = ((-half_width - start) / step, (half_width - start) / step);
    Some(Span { enter: a.min(b), leave: a.max(b) })
}

fn through_capsule(line: Line, half_axis: DVec3, radius: f64) -> Option<Span> {
    let cap = |center: DVec3| through_ball(line.origin - center, line.direction, radius);
    let Some(axis) = half_axis.try_normalize() else { return cap(DVec3::ZERO) };
    let (height, climb) = (line.origin.dot(axis), line.direction.dot(axis));
    let tube = through_ball(line.origin - axis * height, line.direction - axis * climb, radius)?;
    let side = through_slab(height, climb, half_axis.length()).and_then(|slab| slab.within(tube));
    [side, cap(half_axis), cap(-half_axis)].into_iter().flatten().reduce(Span::joined)
}

/// The span, and the normal of the face by which the line enters.
fn through_box(line: Line, half_extents: DVec3) -> Option<(Span, DVec3)> {
    let (mut span, mut face) = (Span::ALL, DVec3::ZERO);
    for axis in 0..3 {
        let step = line.direction[axis];
        let slab = through_slab(line.origin[axis], step, half_extents[axis])?;
        if slab.enter > span.enter {
            face = DVec3::AXES[axis] * -step.signum();
        }
        span = span.within(slab)?;
    }
    Some((span, face))
}

/// A box grown by the line's radius: three taller boxes, and a capsule along each edge.
fn through_rounded_box(line: Line, half_extents: DVec3) -> Option<Span> {
    let spans = (0..3).flat_map(|axis| {
        let [along, u, v] = [0, 1, 2].map(|turn| DVec3::AXES[(axis + turn) % 3]);
        let [a, b, c, d] = [u + v, u - v, v - u, -u - v].map(|corner| {
            let line = Line { origin: line.origin - corner * half_extents, ..line };
            through_capsule(line, along * half_extents, line.radius)
        });
        let faces = through_box(line, half_extents + along * line.radius).map(|(span, _)| span);
        [faces, a, b, c, d]
    });
    spans.flatten().reduce(Span::joined)
}
