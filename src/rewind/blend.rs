//! Blending two records of an entity, with the arithmetic that clients draw by.

use glam::DVec3;

use super::body::DrawnAs;
use super::history::{Entry, History};
use super::hitbox::BlendedHitbox;
use super::record::{EntityRecord, Track};
use super::transform::{Transform, lerp_point, unit};
use crate::layout::{hermite_rotation, hermite_weights, slerp, turn_between, turned};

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
        match (drawn, self.prior) {
            (DrawnAs::ByVelocity(rate) | DrawnAs::Hermite(rate), _) => {
                DVec3::from(rate) * self.seconds
            }
            (DrawnAs::Extrapolated, Some(prior)) => {
                since(prior.record)
                    * (self.seconds / (last.tick_record.time - prior.tick_record.time))
            }
            _ => DVec3::ZERO,
        }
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
        let position = match (a.position_drawn, b.position_drawn) {
            (DrawnAs::Hermite(leaving), DrawnAs::Hermite(arriving)) => {
                let terms = [b.position - a.position, leaving.into(), arriving.into()];
                let weights = hermite_weights(weight, span);
                a.position + terms.into_iter().zip(weights).map(|(v, w)| v * w).sum::<DVec3>()
            }
            _ => lerp_point(a.position, b.position, weight),
        };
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
        let [from, to] = [a, b].map(|record| record.rotation.to_array());
        let rotation = match (self.extrapolation, a.rotation_drawn, b.rotation_drawn) {
            (Some(extrapolation), drawn, _) => {
                let since =
                    |prior: &EntityRecord| turn_between(prior.rotation.to_array(), from).into();
                unit(turned(from, extrapolation.change(self.from, drawn, since).into(), 1.0))
            }
            (None, DrawnAs::Hermite(leaving), DrawnAs::Hermite(arriving)) => {
                let weights = hermite_weights(
                    self.weight,
                    self.to.tick_record.time - self.from.tick_record.time,
                );
                unit(hermite_rotation([from, to], [leaving, arriving], weights))
            }
            _ => unit(slerp(from, to, self.weight)),
        };
        Transform { position: self.position, rotation }
    }

    pub fn hitboxes(&self) -> impl ExactSizeIterator<Item = BlendedHitbox<'a>> + use<'a> {
        let [from, to] =
            [self.from, self.to].map(|entry| entry.tick_record.hitboxes_of(entry.record));
        BlendedHitbox::pairs(from, to, self.weight)
    }
}
