//! Queries against the world as one client saw it.

use super::blend::Blend;
use super::body::{Hitbox, Pose};
use super::claim::Grant;
use super::probe::{Filter, Hit, Probe, Ray, Sphere};
use super::ranking::HitList;
use super::record::Track;
use super::rewound_view::RewoundView;
use super::search::{self, Bodies, Search};
use super::transform::Transform;
use crate::{Error, ErrorKind, Result};

/// The world as a claim shows it. Making one blends nothing, and no query allocates.
#[derive(Clone, Copy)]
pub struct Scene<'a> {
    pub(super) view: RewoundView<'a>,
    pub(super) grant: Grant,
}

impl<'a> Scene<'a> {
    /// What was claimed, and what was granted.
    pub fn grant(&self) -> Grant {
        self.grant
    }

    /// The first hitbox along a ray.
    pub fn raycast(&self, ray: &Ray, filter: &Filter) -> Result<Option<Hit>> {
        search::raycast(self, ray, filter)
    }

    /// Fills `hits` with the nearest hitboxes along a ray, in order. Returns how many the ray
    /// meets, which may be more than fit.
    pub fn raycast_all(&self, ray: &Ray, filter: &Filter, hits: &mut [Hit]) -> Result<usize> {
        self.raycast_into(ray, filter, hits)
    }

    /// As [`Self::raycast_all`], for the hitboxes that touch a sphere, by distance from its centre.
    pub fn overlap_sphere(
        &self,
        sphere: &Sphere,
        filter: &Filter,
        hits: &mut [Hit],
    ) -> Result<usize> {
        self.overlap_into(sphere, filter, hits)
    }

    /// An entity's root in the world. It is an error if the entity was not alive.
    pub fn pose(&self, entity: u64) -> Result<Pose> {
        Ok(self.world_pose(&self.find(entity)?.1))
    }

    /// Every entity that was alive, and its root in the world.
    pub fn poses(&self) -> impl Iterator<Item = (u64, Pose)> {
        self.view.entities(|_, _| true).map(|(track, known)| {
            (known.record.entity, self.world_pose(&self.view.blend(track, known)))
        })
    }

    /// An entity's hitboxes, blended, and relative to its [`pose`](Self::pose).
    pub fn hitboxes(&self, entity: u64) -> Result<impl ExactSizeIterator<Item = Hitbox> + use<'a>> {
        let (track, root) = self.find(entity)?;
        Ok(self.view.animation(track, &root).unwrap_or(root).hitboxes().map(|part| part.hitbox()))
    }

    pub(crate) fn raycast_into(
        &self,
        ray: &Ray,
        filter: &Filter,
        hits: &mut (impl HitList + ?Sized),
    ) -> Result<usize> {
        search::raycast_all(self, ray, filter, hits)
    }

    pub(crate) fn overlap_into(
        &self,
        sphere: &Sphere,
        filter: &Filter,
        hits: &mut (impl HitList + ?Sized),
    ) -> Result<usize> {
        search::overlap_sphere(self, sphere, filter, hits)
    }

    fn find(&self, entity: u64) -> Result<(Track, Blend<'a>)> {
        let found =
            self.view.entities(|_, _| true).find(|(_, known)| known.record.entity == entity);
        found.map(|(track, known)| (track, self.view.blend(track, known))).ok_or_else(|| {
            Error::new(ErrorKind::NotFound, "entity", "{} was not alive at {} s")
                .with(entity)
                .with(self.grant.view.render_time)
        })
    }

    fn world_pose(&self, blend: &Blend<'a>) -> Pose {
        self.view.parent_transform(blend.from).then(blend.transform()).pose()
    }
}

impl Bodies for Scene<'_> {
    fn offer_to(&self, search: &mut Search<'_, impl Probe>) {
        // Riders tend to be recorded together, so the last parent is kept.
        let (mut parent_key, mut parent) = (None, Transform::WORLD);
        let bounds = search.bounds();
        self.view.entities(move |center, reach| bounds.touch(center, reach)).for_each(
            |(track, known)| {
                let blend = self.view.blend(track, known);
                let record = blend.from.record;
                let animation = self.view.animation(track, &blend);
                let limbs = animation.as_ref().unwrap_or(&blend);
                if !search.wants(record.entity, limbs.from.record.layers) {
                    return;
                }
                let key = record.parent.map(|parent| (parent, blend.from.index));
                if key != parent_key {
                    (parent_key, parent) = (key, self.view.parent_transform(blend.from));
                }
                let center = key.map_or(blend.position, |_| parent.point(blend.position));
                if search.bounds().touch(center, limbs.reach()) {
                    search.test(record.entity, parent.then(blend.transform()), limbs.hitboxes());
                }
            },
        );
    }
}
