//! Runs a ray or a sphere over bodies, wherever their poses come from.

use glam::DVec3;

use super::hitbox::BlendedHitbox;
use super::probe::{Filter, Hit, Probe, Ray, Sphere};
use super::ranking::{HitList, Ranking, is_nearer};
use super::transform::Transform;
use crate::Result;

/// A world to search.
pub(crate) trait Bodies {
    /// Calls [`Search::test`] on each body. [`Search::wants`] and [`Search::bounds`] rule most of
    /// them out before their poses are worked out.
    fn offer_to(&self, search: &mut Search<'_, impl Probe>);
}

/// The first hitbox along a ray.
pub(crate) fn raycast(bodies: &impl Bodies, ray: &Ray, filter: &Filter) -> Result<Option<Hit>> {
    filter.check()?;
    let ((probe, range), mut nearest) = (ray.probe(filter.ray_radius)?, None);
    let report = &mut |hit| keep_nearer(&mut nearest, hit);
    bodies.offer_to(&mut Search { bounds: Bounds { probe, range }, filter, report });
    Ok(nearest)
}

/// Keeps the nearest hitboxes along a ray, in order, and says how many it meets.
pub(crate) fn raycast_all(
    bodies: &impl Bodies,
    ray: &Ray,
    filter: &Filter,
    hits: &mut (impl HitList + ?Sized),
) -> Result<usize> {
    filter.check()?;
    Ok(rank(bodies, ray.probe(filter.ray_radius)?, filter, hits))
}

/// As [`raycast_all`], for the hitboxes that touch a sphere.
pub(crate) fn overlap_sphere(
    bodies: &impl Bodies,
    sphere: &Sphere,
    filter: &Filter,
    hits: &mut (impl HitList + ?Sized),
) -> Result<usize> {
    filter.check()?;
    Ok(rank(bodies, sphere.probe()?, filter, hits))
}

fn rank(
    bodies: &impl Bodies,
    (probe, range): (impl Probe, f64),
    filter: &Filter,
    hits: &mut (impl HitList + ?Sized),
) -> usize {
    let mut ranking = Ranking::new(hits);
    let report = &mut |hit| {
        ranking.offer(hit);
        range
    };
    bodies.offer_to(&mut Search { bounds: Bounds { probe, range }, filter, report });
    ranking.finish()
}

/// Returns the distance of the hit that is kept.
fn keep_nearer(kept: &mut Option<Hit>, hit: Hit) -> f64 {
    kept.take_if(|kept| is_nearer(&hit, kept));
    kept.get_or_insert(hit).distance
}

/// The space in which a hit is still wanted.
#[derive(Clone, Copy)]
pub(crate) struct Bounds<P> {
    probe: P,
    range: f64,
}

impl<P: Probe> Bounds<P> {
    /// Whether anything within `reach` of `center`, in the world, could be hit.
    #[inline]
    pub fn touch(self, center: impl Into<DVec3>, reach: f64) -> bool {
        self.probe.comes_near(center.into(), reach, self.range)
    }
}

/// A query under way.
pub(crate) struct Search<'a, P> {
    bounds: Bounds<P>,
    filter: &'a Filter<'a>,
    /// Takes a hit, and answers with the range still wanted.
    report: &'a mut dyn FnMut(Hit) -> f64,
}

impl<P: Probe> Search<'_, P> {
    /// They shrink as a search for the first hit goes on.
    #[inline]
    pub fn bounds(&self) -> Bounds<P> {
        self.bounds
    }

    /// Whether the filter lets through an entity whose hitboxes together have `layers`.
    #[inline]
    pub fn wants(&self, entity: u64, layers: u32) -> bool {
        layers & self.filter.layers != 0 && !self.filter.ignored.contains(&entity)
    }

    /// Tests a body whose root stands at `root` in the world. A sphere about each hitbox comes
    /// first, so that few rotations are ever blended.
    pub fn test<'h>(
        &mut self,
        entity: u64,
        root: impl Into<Transform>,
        hitboxes: impl IntoIterator<Item = impl Into<BlendedHitbox<'h>>>,
    ) {
        let root = root.into();
        let (probe, mut nearest) = (self.bounds.probe.seen_from(root), None);
        for (index, hitbox) in (0..).zip(hitboxes) {
            let (hitbox, range): (BlendedHitbox, _) = (hitbox.into(), self.bounds.range);
            if !probe.comes_near(hitbox.center(), hitbox.bounding_radius(), range)
                || !self.wants(entity, hitbox.layers())
            {
                continue;
            }
            let local = hitbox.transform();
            let contact = probe.seen_from(local).meet(hitbox.solid());
            let Some(contact) = contact.filter(|it| it.distance <= range) else { continue };
            let world = root.then(local);
            let hit = Hit {
                entity,
                hitbox: index,
                layers: hitbox.layers(),
                distance: contact.distance,
                point: world.point(contact.point).to_array(),
                normal: (world.rotation * contact.normal).to_array(),
            };
            if self.filter.one_per_entity {
                keep_nearer(&mut nearest, hit);
            } else {
                self.bounds.range = (self.report)(hit);
            }
        }
        if let Some(hit) = nearest {
            self.bounds.range = (self.report)(hit);
        }
    }
}
