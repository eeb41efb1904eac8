//! One cubic segment of a path, walked by true distance.

use glam::DVec3;

use crate::layout::rotation::{length, unit};

/// The stretches of a segment whose lengths are tabled.
const SPANS: usize = 26;
/// Newton's method takes two or three steps, but where a path doubles back it gives way to halving.
const MAX_STEPS: usize = 40;
/// Five-point Gauss-Legendre nodes and weights, on -1 to 1.
const QUADRATURE: [(f64, f64); 5] = [
    (-0.906_179_845_938_664, 0.236_926_885_056_189_08),
    (-0.538_469_310_105_683_1, 0.478_628_670_499_366_47),
    (0.0, 0.568_888_888_888_888_9),
    (0.538_469_310_105_683_1, 0.478_628_670_499_366_47),
    (0.906_179_845_938_664, 0.236_926_885_056_189_08),
];

/// A point on a path.
#[derive(Clone, Copy)]
pub(super) struct CurvePoint {
    pub position: DVec3,
    /// The unit tangent.
    pub direction: DVec3,
    /// The change of `direction` per unit of distance.
    pub bend: DVec3,
}

#[derive(Debug)]
pub(super) struct Segment {
    /// The distance along the path at which it begins.
    pub start: f64,
    /// By rising power of the parameter, which runs from 0 to 1.
    coefficients: [DVec3; 4],
    /// The length up to each span's start, and to the last one's end.
    lengths: [f64; SPANS + 1],
}

impl Segment {
    pub fn line(start: f64, from: DVec3, to: DVec3) -> Self {
        Self::measured(start, [from, to - from, DVec3::ZERO, DVec3::ZERO])
    }

    /// The centripetal Catmull-Rom curve between the middle two points. Unlike the uniform kind,
    /// it makes no loops or cusps where points are unevenly spaced.
    pub fn curve(start: f64, [before, from, to, after]: [DVec3; 4]) -> Self {
        let chord = to - from;
        let interval = libm::sqrt(length(chord));
        let tangent = |neighbour: DVec3| {
            let other = libm::sqrt(length(neighbour));
            (neighbour * (interval * interval / other) + chord * other) / (interval + other)
        };
        let (leaving, arriving) = (tangent(from - before), tangent(after - to));
        let square = chord * 3.0 - leaving * 2.0 - arriving;
        Self::measured(start, [from, leaving, square, leaving + arriving - chord * 2.0])
    }

    fn measured(start: f64, coefficients: [DVec3; 4]) -> Self {
        let mut segment = Self { start, coefficients, lengths: [0.0; SPANS + 1] };
        for span in 0..SPANS {
            let stretch = segment.length_between(parameter_of(span), parameter_of(span + 1));
            segment.lengths[span + 1] = segment.lengths[span] + stretch;
        }
        segment
    }

    pub fn end(&self) -> f64 {
        self.start + self.lengths[SPANS]
    }

    /// The point at `distance` along the whole path, which must fall within this segment.
    pub fn point(&self, distance: f64) -> CurvePoint {
        let [a, b, c, d] = self.coefficients;
        let t = self.parameter_at(distance - self.start);
        let position = a + (b + (c + d * t) * t) * t;
        let (first, second) = (self.derivative(t), c * 2.0 + d * (6.0 * t));
        let Some(direction) = unit(first) else {
            // Where the path doubles back on itself, it has no tangent.
            let direction = unit(b + c + d).unwrap_or(DVec3::X);
            return CurvePoint { position, direction, bend: DVec3::ZERO };
        };
        let bend = second.reject_from_normalized(direction) / first.length_squared();
        CurvePoint { position, direction, bend }
    }

    fn parameter_at(&self, distance: f64) -> f64 {
        let span = self.lengths[1..SPANS].partition_point(|&length| length <= distance);
        let span_length = self.lengths[span + 1] - self.lengths[span];
        let wanted = (distance - self.lengths[span]).clamp(0.0, span_length);
        let origin = parameter_of(span);
        let (mut low, mut high) = (origin, parameter_of(span + 1));
        let mut t = low + (high - low) * (wanted / span_length);
        for _ in 0..MAX_STEPS {
            let excess = self.length_between(origin, t) - wanted;
            *if excess > 0.0 { &mut high } else { &mut low } = t;
            let next = t - excess / length(self.derivative(t));
            let is_bracketed = (low..=high).contains(&next);
            if excess.abs() <= 1e-7 * span_length {
                // One more step squares the error, and needs no check.
                return if is_bracketed { next } else { t };
            }
            t = if is_bracketed { next } else { 0.5 * (low + high) };
        }
        t
    }

    #[inline]
    fn derivative(&self, t: f64) -> DVec3 {
        let [_, b, c, d] = self.coefficients;
        b + (c * 2.0 + d * (3.0 * t)) * t
    }

    #[inline]
    fn length_between(&self, from: f64, to: f64) -> f64 {
        let (middle, half) = (0.5 * (from + to), 0.5 * (to - from));
        let term =
            |(node, weight): (f64, f64)| weight * length(self.derivative(middle + half * node));
        half * QUADRATURE.map(term).iter().sum::<f64>()
    }
}

/// Sixteenths, split ever finer towards both ends, where a hairpin all but stops the parameter.
fn parameter_of(span: usize) -> f64 {
    const FINE: [f64; 6] = [0.0, 1.0 / 1024.0, 1.0 / 256.0, 1.0 / 64.0, 1.0 / 16.0, 1.0 / 4.0];
    let from_end = span.min(SPANS - span);
    let sixteenths = FINE.get(from_end).map_or_else(|| (from_end + 1 - FINE.len()) as f64, |&x| x);
    (if from_end == span { sixteenths } else { 16.0 - sixteenths }) / 16.0
}
