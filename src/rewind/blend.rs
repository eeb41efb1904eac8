//! Blending two records of an entity, with the arithmetic that clients draw by.

use glam::{DQuat, DVec3};

use super::body::{DrawnAs, Hitbox, Pose, Shape};
use super::geometry::Solid;
use super::history::{Page, Record, StoredHitbox};
use crate::layout::{hermite_rotation, hermite_weights, lerp, slerp, turn_between, turned};

#[derive(Clone, Copy)]
pub(super) struct Placement {
    pub position: DVec3,
    pub rotation: DQuat,
}

impl Placement {
    pub const WORLD: Self = Self { position: DVec3::ZERO, rotation: DQuat::IDENTITY };

    #[inline]
    pub fn point(self, local: DVec3) -> DVec3 {
        self.position + self.rotation * local
    }

    pub fn then(self, local: Self) -> Self {
        Self { position: self.point(local.position), rotation: self.rotation * local.rotation }
    }

    pub fn pose(self) -> Pose {
        Pose { position: self.position.to_array(), rotation: self.rotation.to_array() }
    }
}

#[inline]
fn lerp_point(from: DVec3, to: DVec3, weight: f64) -> DVec3 {
    lerp(from.into(), to.into(), weight).into()
}

fn unit(rotation: [f64; 4]) -> DQuat {
    DQuat::from_array(rotation).normalize()
}

/// A record, and the page that it is on.
#[derive(Clone, Copy)]
pub(super) struct Entry<'a> {
    pub index: usize,
    pub page: &'a Page,
    pub record: &'a Record,
}

/// An entity between two of its records, or past its last, relative to its parent.
pub(super) struct Blend<'a> {
    pub from: Entry<'a>,
    to: Entry<'a>,
    weight: f64,
    /// Rotation waits until it is asked for, since most entities are culled by position alone.
    pub position: DVec3,
    overrun: Option<Overrun<'a>>,
}

/// What a starved client extrapolates by.
#[derive(Clone, Copy)]
struct Overrun<'a> {
    seconds: f64,
    prior: Option<Entry<'a>>,
}

impl Overrun<'_> {
    /// The movement or turn since `last`, given how to find the one between two records.
    fn change(self, last: Entry, drawn: DrawnAs, since: impl Fn(&Record) -> DVec3) -> DVec3 {
        match (drawn, self.prior) {
            (DrawnAs::ByVelocity(rate) | DrawnAs::Hermite(rate), _) => {
                DVec3::from(rate) * self.seconds
            }
            (DrawnAs::Extrapolated, Some(prior)) => {
                since(prior.record) * (self.seconds / (last.page.time - prior.page.time))
            }
            _ => DVec3::ZERO,
        }
    }
}

impl<'a> Blend<'a> {
    #[inline]
    pub fn held(entry: Entry<'a>) -> Self {
        Self { from: entry, to: entry, weight: 0.0, position: entry.record.position, overrun: None }
    }

    /// `elapsed` seconds after `from`. A teleport or a change of parent happens only at `to`.
    #[inline]
    pub fn between(from: Entry<'a>, to: Entry<'a>, elapsed: f64) -> Self {
        let (a, b) = (from.record, to.record);
        if !a.flows_into(b) {
            return Self::held(from);
        }
        let span = to.page.time - from.page.time;
        let weight = elapsed / span;
        let position = match (a.position_drawn, b.position_drawn) {
            (DrawnAs::Hermite(leaving), DrawnAs::Hermite(arriving)) => {
                let terms = [b.position - a.position, leaving.into(), arriving.into()];
                let weights = hermite_weights(weight, span);
                a.position + terms.into_iter().zip(weights).map(|(v, w)| v * w).sum::<DVec3>()
            }
            _ => lerp_point(a.position, b.position, weight),
        };
        Self { from, to, weight, position, overrun: None }
    }

    /// `seconds` after `last`. `prior` is the record that the client had before that one.
    pub fn beyond(prior: Option<Entry<'a>>, last: Entry<'a>, seconds: f64) -> Self {
        let Record { position, position_drawn, .. } = *last.record;
        let prior = prior.filter(|prior| prior.record.flows_into(last.record));
        let overrun = Overrun { seconds, prior };
        let moved = overrun.change(last, position_drawn, |prior| position - prior.position);
        Self { position: position + moved, overrun: Some(overrun), ..Self::held(last) }
    }

    #[inline]
    pub fn reach(&self) -> f64 {
        self.from.record.reach.max(self.to.record.reach)
    }

    pub fn placement(&self) -> Placement {
        let (a, b) = (self.from.record, self.to.record);
        let [from, to] = [a, b].map(|record| record.rotation.to_array());
        let rotation = match (self.overrun, a.rotation_drawn, b.rotation_drawn) {
            (Some(overrun), drawn, _) => {
                let since = |prior: &Record| turn_between(prior.rotation.to_array(), from).into();
                unit(turned(from, overrun.change(self.from, drawn, since).into(), 1.0))
            }
            (None, DrawnAs::Hermite(leaving), DrawnAs::Hermite(arriving)) => {
                let weights = hermite_weights(self.weight, self.to.page.time - self.from.page.time);
                unit(hermite_rotation([from, to], [leaving, arriving], weights))
            }
            _ => unit(slerp(from, to, self.weight)),
        };
        Placement { position: self.position, rotation }
    }

    /// Hitboxes pair up by their place in the list. A list that changes length is held.
    pub fn parts(&self) -> impl ExactSizeIterator<Item = Part<'a>> + use<'a> {
        let [from, to] = [self.from, self.to].map(|entry| entry.page.hitboxes_of(entry.record));
        let (to, weight) = (if from.len() == to.len() { to } else { from }, self.weight);
        from.iter().zip(to).map(move |(from, to)| Part { from, to, weight })
    }
}

/// One hitbox between two records, relative to the root.
pub(super) struct Part<'a> {
    from: &'a StoredHitbox,
    to: &'a StoredHitbox,
    weight: f64,
}

impl Part<'_> {
    #[inline]
    pub fn layers(&self) -> u32 {
        self.from.hitbox.layers
    }

    #[inline]
    pub fn center(&self) -> DVec3 {
        lerp_point(self.from.center(), self.to.center(), self.weight)
    }

    #[inline]
    pub fn reach(&self) -> f64 {
        self.from.reach.max(self.to.reach).into()
    }

    pub fn placement(&self) -> Placement {
        let [from, to] = [self.from, self.to].map(|stored| stored.hitbox.rotation.map(f64::from));
        Placement { position: self.center(), rotation: unit(slerp(from, to, self.weight)) }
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
        let Placement { position, rotation } = self.placement();
        let (center, rotation) = (position.as_vec3().to_array(), rotation.as_quat().to_array());
        Hitbox { shape: self.shape(), center, rotation, layers: self.layers() }
    }
}
