//! Blending two records of an entity, with the arithmetic that clients draw by.

use glam::DVec3;

use super::body::DrawnAs;
use super::history::{Entry, History};
use super::hitbox::BlendedHitbox;
use super::record::{EntityRecord, Track};
use super::transform::{Transform, unit};
use crate::layout::rotation::{turn_between, turned};
use crate::layout::{blended_change, blended_rotation, extrapolation};

/// An entity between two of its records, or past its last, relative to its parent.
pub(crate) struct Blend<'a> {
    pub(super) from: Entry<'a>,
    to: Entry<'a>,
    weight: f64,
    /// Rotation waits until it is asked for, since most entities are culled by position alone.
    pub position: DVec3,
    extrapolation: Option<Extrapolation<'a>>,
}

/// What a starved client extrapolates by.
#[derive(Clone, Copy)]
struct Extrapolation<'a> {
    seconds: f64,
    prior: Option<Entry<'a>>,
}

impl Extrapolation<'_> {
    /// The movement or turn since `last`, given how to find the one between two records.
    fn change(self, last: Entry, drawn: DrawnAs, since: impl Fn(&EntityRecord) -> DVec3) -> DVec3 {
        let velocity = match drawn {
            DrawnAs::ByVelocity(rate) | DrawnAs::Hermite(rate) => Some(rate.into()),
            _ => None,
        };
        let last_change = || {
            let prior = self.prior.filter(|_| drawn == DrawnAs::Extrapolated)?;
            Some((since(prior.record), last.tick_record.time - prior.tick_record.time))
        };
        extrapolation(velocity, last_change, self.seconds)
            .map_or(DVec3::ZERO, |(change, times)| change * times)
    }
}

/// The velocities at both ends, if clients draw a curve between them.
#[inline]
fn tangents(from: DrawnAs, to: DrawnAs) -> Option<[[f64; 3]; 2]> {
    match (from, to) {
        (DrawnAs::Hermite(leaving), DrawnAs::Hermite(arriving)) => Some([leaving, arriving]),
        _ => None,
    }
}

impl<'a> Blend<'a> {
    #[inline]
    pub(super) fn held(entry: Entry<'a>) -> Self {
        Self {
            from: entry,
            to: entry,
            weight: 0.0,
            position: entry.record.position,
            extrapolation: None,
        }
    }

    /// `elapsed` seconds after `from`. A teleport or a change of parent happens only at `to`.
    #[inline]
    pub(super) fn between(from: Entry<'a>, to: Entry<'a>, elapsed: f64) -> Self {
        let (a, b) = (from.record, to.record);
        if !a.flows_into(b) {
            return Self::held(from);
        }
        let span = to.tick_record.time - from.tick_record.time;
        let weight = elapsed / span;
        let (change, curve) =
            (b.position - a.position, tangents(a.position_drawn, b.position_drawn));
        let along = |axis: usize| {
            blended_change(change[axis], curve.map(|ends| ends.map(|it| it[axis])), weight, span)
        };
        let position = a.position + DVec3::from_array(std::array::from_fn(along));
        Self { from, to, weight, position, extrapolation: None }
    }

    /// Between the two ticks around `time`, looking no further than the tick record at `last`.
    pub(super) fn at(history: &'a History, track: Track, time: f64, last: usize) -> Option<Self> {
        let before = history.index_at(time).min(last);
        let from = history.entry(before, track)?;
        let to = (before < last).then(|| history.entry(before + 1, track)).flatten();
        let elapsed = (time - from.tick_record.time).max(0.0);
        Some(to.map_or(Self::held(from), |to| Self::between(from, to, elapsed)))
    }

    /// `seconds` after `last`. `prior` is the record that the client had before that one.
    pub(super) fn beyond(prior: Option<Entry<'a>>, last: Entry<'a>, seconds: f64) -> Self {
        let EntityRecord { position, position_drawn, .. } = *last.record;
        let prior = prior.filter(|prior| prior.record.flows_into(last.record));
        let extrapolation = Extrapolation { seconds, prior };
        let moved = extrapolation.change(last, position_drawn, |prior| position - prior.position);
        Self { position: position + moved, extrapolation: Some(extrapolation), ..Self::held(last) }
    }

    /// No hitbox reaches further from the root.
    #[inline]
    pub fn reach(&self) -> f64 {
        self.from.record.reach.max(self.to.record.reach)
    }

    pub fn transform(&self) -> Transform {
        let (a, b) = (self.from.record, self.to.record);
        let rotation = if let Some(extrapolation) = self.extrapolation {
            let since = |prior: &EntityRecord| turn_between(prior.rotation, a.rotation);
            turned(a.rotation, extrapolation.change(self.from, a.rotation_drawn, since)).normalize()
        } else {
            let ends = [a, b].map(|record| record.rotation.to_array());
            let span = self.to.tick_record.time - self.from.tick_record.time;
            let spins = tangents(a.rotation_drawn, b.rotation_drawn);
            unit(blended_rotation(ends, spins, self.weight, span))
        };
        Transform { position: self.position, rotation }
    }

    pub fn hitboxes(&self) -> impl ExactSizeIterator<Item = BlendedHitbox<'a>> + use<'a> {
        let [from, to] =
            [self.from, self.to].map(|entry| entry.tick_record.hitboxes_of(entry.record));
        BlendedHitbox::pairs(from, to, self.weight)
    }
}
