//! A first, rough pass that rules out most entities without reading their records.

use glam::DVec3;

use super::body::DrawnAs;
use super::hitbox::BOUND_SLACK;
use super::record::EntityRecord;

/// The little of a record that the broad phase reads, packed densely.
#[derive(Clone, Copy, Default)]
pub(super) struct BoundingSphere {
    position: DVec3,
    reach: f32,
    /// Zero unless it is drawn along a Hermite curve.
    speed: f32,
    /// The record's segment, or zero if more than the view decides where it is drawn.
    segment: u64,
}

impl BoundingSphere {
    pub fn of(record: &EntityRecord) -> Self {
        let is_plain = record.parent.is_none()
            && record.delay == 0.0
            && !record.has_own_sends
            && !record.is_animated;
        let speed = match record.position_drawn {
            DrawnAs::Hermite(velocity) => DVec3::from(velocity).length(),
            _ => 0.0,
        };
        Self {
            position: record.position,
            reach: (record.reach * BOUND_SLACK) as f32,
            speed: speed as f32,
            segment: if is_plain { record.segment } else { 0 },
        }
    }
}

/// A Hermite curve strays from its chord by under this share of the chord's length,
const STRAY_BY_LENGTH: f64 = 0.1;
/// and this share of what its two speeds cover in the time.
const STRAY_BY_SPEED: f64 = 0.15;

#[derive(Clone, Copy, Default)]
pub(super) struct BroadPhase<'a> {
    from: &'a [BoundingSphere],
    to: &'a [BoundingSphere],
    weight: f64,
    span: f64,
}

impl<'a> BroadPhase<'a> {
    /// For a time between two ticks that are `span` apart. The default, for a starved view, bounds nothing.
    pub fn new(
        from: &'a [BoundingSphere],
        to: &'a [BoundingSphere],
        elapsed: f64,
        span: f64,
    ) -> Self {
        Self { from, to, weight: elapsed / span, span }
    }

    /// A sphere that holds all of the entity in `slot`, if it simply moves from tick to tick.
    /// `known` is its sphere at the render time.
    #[inline]
    pub fn bound(&self, slot: usize, known: &BoundingSphere) -> Option<(DVec3, f64)> {
        let (from, to) = (self.from.get(slot)?, self.to.get(slot)?);
        if known.segment == 0 || from.segment != known.segment || to.segment != known.segment {
            return None;
        }
        let chord = to.position - from.position;
        let stray = chord.abs().element_sum() * STRAY_BY_LENGTH
            + f64::from(from.speed + to.speed) * self.span * STRAY_BY_SPEED;
        let reach = if from.reach > to.reach { from.reach } else { to.reach };
        Some((from.position + chord * self.weight, f64::from(reach) + stray))
    }
}
