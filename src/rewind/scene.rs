//! Queries against the world as one client saw it.

use super::blend::{Blend, Entry, Placement};
use super::body::{Hitbox, Pose};
use super::claim::Grant;
use super::history::Track;
use super::probe::{Filter, Hit, Probe, Ray, Sphere};
use super::ranking::{HitList, Ranking, is_nearer};
use super::sight::Sight;
use crate::{Error, ErrorKind, Result};

/// The world as a claim shows it. Making one blends nothing, and no query allocates.
#[derive(Clone, Copy)]
pub struct Scene<'a> {
    pub(super) sight: Sight<'a>,
    pub(super) grant: Grant,
}

impl<'a> Scene<'a> {
    /// What was claimed, and what was granted.
    pub fn grant(&self) -> Grant {
        self.grant
    }

    /// The first hitbox along a ray.
    pub fn raycast(&self, ray: &Ray, filter: &Filter) -> Result<Option<Hit>> {
        filter.check()?;
        let (line, range) = ray.probe()?;
        let mut nearest = None;
        self.search(line, range, filter, |hit| keep_nearer(&mut nearest, hit));
        Ok(nearest)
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
        Ok(self.world_pose(&self.find(entity)?))
    }

    /// Every entity that was alive, and its root in the world.
    pub fn poses(&self) -> impl Iterator<Item = (u64, Pose)> {
        self.sight.entities(|_, _| true).map(|(track, known)| {
            (known.record.entity, self.world_pose(&self.sight.blend(track, known)))
        })
    }

    /// An entity's hitboxes, blended, and relative to its [`pose`](Self::pose).
    pub fn hitboxes(&self, entity: u64) -> Result<impl ExactSizeIterator<Item = Hitbox> + use<'a>> {
        Ok(self.find(entity)?.parts().map(|part| part.hitbox()))
    }

    pub(crate) fn raycast_into(
        &self,
        ray: &Ray,
        filter: &Filter,
        hits: &mut (impl HitList + ?Sized),
    ) -> Result<usize> {
        filter.check()?;
        Ok(self.rank(ray.probe()?, filter, hits))
    }

    pub(crate) fn overlap_into(
        &self,
        sphere: &Sphere,
        filter: &Filter,
        hits: &mut (impl HitList + ?Sized),
    ) -> Result<usize> {
        filter.check()?;
        Ok(self.rank(sphere.probe()?, filter, hits))
    }

    fn rank(
        &self,
        (probe, range): (impl Probe, f64),
        filter: &Filter,
        hits: &mut (impl HitList + ?Sized),
    ) -> usize {
        let mut ranking = Ranking::new(hits);
        self.search(probe, range, filter, |hit| {
            ranking.offer(hit);
            range
        });
        ranking.finish()
    }

    fn find(&self, entity: u64) -> Result<Blend<'a>> {
        let found =
            self.sight.entities(|_, _| true).find(|(_, known)| known.record.entity == entity);
        found.map(|(track, known)| self.sight.blend(track, known)).ok_or_else(|| {
            Error::new(ErrorKind::NotFound, "entity", "{} was not alive at {} s")
                .with(entity)
                .with(self.grant.view.render_time)
        })
    }

    fn world_pose(&self, blend: &Blend<'a>) -> Pose {
        self.sight.parent_placement(blend.from).then(blend.placement()).pose()
    }

    /// Culls by a sphere about each root, which needs no rotation, and then by one about each
    /// hitbox, so that few rotations are ever blended. `report` answers with the range still wanted.
    fn search<P: Probe>(
        &self,
        probe: P,
        mut range: f64,
        filter: &Filter,
        mut report: impl FnMut(Hit) -> f64,
    ) {
        let mut space = Space { key: None, placement: Placement::WORLD, probe };
        self.sight.entities(move |center, reach| probe.comes_near(center, reach, range)).for_each(
            |(track, known)| {
                let blend = self.sight.blend(track, known);
                let record = blend.from.record;
                if record.layers & filter.layers == 0 {
                    return;
                }
                space.enter(&self.sight, blend.from, probe);
                if !space.probe.comes_near(blend.position, blend.reach(), range)
                    || filter.ignored.contains(&record.entity)
                {
                    return;
                }
                let mut nearest = None;
                for hit in hits_on(&blend, &space, range, filter.layers) {
                    if filter.one_per_entity {
                        keep_nearer(&mut nearest, hit);
                    } else {
                        range = report(hit);
                    }
                }
                range = nearest.map_or(range, &mut report);
            },
        );
    }
}

/// Returns the distance of the hit that is kept.
fn keep_nearer(kept: &mut Option<Hit>, hit: Hit) -> f64 {
    kept.take_if(|kept| is_nearer(&hit, kept));
    kept.get_or_insert(hit).distance
}

/// The parent of the last entity tested, kept because riders tend to be recorded together.
struct Space<P> {
    key: Option<(Track, usize)>,
    placement: Placement,
    probe: P,
}

impl<P: Probe> Space<P> {
    #[inline]
    fn enter<'a>(&mut self, sight: &Sight<'a>, child: Entry<'a>, world_probe: P) {
        let key = child.record.parent.map(|parent| (parent, child.index));
        if key != self.key {
            let placement = sight.parent_placement(child);
            *self = Self { key, placement, probe: world_probe.seen_from(placement) };
        }
    }
}

fn hits_on<P: Probe>(
    blend: &Blend,
    space: &Space<P>,
    range: f64,
    layers: u32,
) -> impl Iterator<Item = Hit> {
    let root = blend.placement();
    let (probe, world) = (space.probe.seen_from(root), space.placement.then(root));
    (0..).zip(blend.parts()).filter_map(move |(hitbox, part)| {
        if part.layers() & layers == 0 || !probe.comes_near(part.center(), part.reach(), range) {
            return None;
        }
        let local = part.placement();
        let contact = probe.seen_from(local).meet(part.solid()).filter(|c| c.distance <= range)?;
        let placement = world.then(local);
        Some(Hit {
            entity: blend.from.record.entity,
            hitbox,
            layers: part.layers(),
            distance: contact.distance,
            point: placement.point(contact.point).to_array(),
            normal: (placement.rotation * contact.normal).to_array(),
        })
    })
}
