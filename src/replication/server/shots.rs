//! Queries against the world as one client saw it.

use std::cell::RefCell;

use super::Server;
use super::hitboxes::Stamps;
use super::picture::Drawing;
use crate::clock::View;
use crate::input::{InputInfo, InputServer};
use crate::replication::Mode;
use crate::rewind::claim::earliest_time;
use crate::rewind::probe::Probe;
use crate::rewind::search::{self, Bodies, Search};
use crate::rewind::{Clamp, Filter, Grant, Hit, HitList, Pose, Ray, Rewind, Sphere};
use crate::time::valid_time;
use crate::{Error, ErrorKind, Result};

/// Wider than a packet's rounding of a view, and well under the shortest tick.
const TOLERANCE: f64 = 1e-4;

/// The world as one client drew it. Making one blends nothing, and no query allocates.
pub struct Picture<'a> {
    drawing: Drawing<'a>,
    animated: Option<&'a Rewind>,
    stamps: &'a Stamps,
    grant: Grant,
    includes_own: bool,
    scratch: RefCell<&'a mut [u8]>,
}

impl Server {
    /// What a client saw when it made its input of this tick, as far as that can be believed. A
    /// game whose shots come another way passes the [`view`](crate::replication::Client::view) that
    /// the client sent with the shot.
    ///
    /// Movers and trains stand where they were drawn when a press was made. One that is a parent of
    /// the client's predicted entity stands where it does in this tick, as that entity does.
    pub fn picture(&mut self, client: u64, view: Option<View>) -> Result<Picture<'_>> {
        let (place, now, world) = (self.place_of(client)?, self.time(), &self.world);
        self.connections[place].get_mut().note_deliveries();
        let (connection, schema) = (&*self.connections[place].get_mut(), &world.schema);
        let rate = schema.config.tick_rate;
        let input = match view {
            Some(view) => {
                [view.render_time, view.from_time, view.to_time]
                    .into_iter()
                    .try_for_each(|time| valid_time("view", time).map(drop))?;
                let allowed = connection.inputs.as_ref().and_then(InputServer::allowed_round_trip);
                let round_trip = allowed.or_else(|| Some(connection.round_trip()));
                InputInfo {
                    view,
                    view_tick: rate.tick_at(now),
                    arrived: now,
                    round_trip,
                    ..InputInfo::default()
                }
            }
            None if schema.input.is_some() => connection.input_info,
            None => {
                let rule = "is needed, since the schema has no input to carry one";
                return Err(Error::argument("view", rule));
            }
        };
        let packed = connection.packed.unwrap_or(schema.snapshot_at(now));
        let limits = world.config.rewind(schema);
        let (earliest, limit) = earliest_time(&limits, rate, now, &input);
        let requested_time = input.view.render_time;
        let render_time = requested_time.max(earliest).min(now);
        let clamp = ((render_time - requested_time).abs() > TOLERANCE)
            .then_some(if requested_time > now { Clamp::Future } else { limit });
        // A client that claims to have starved is believed no further back than any other claim.
        let claimed = input.view.to_time.max(earliest);
        let newest = if clamp.is_some() {
            packed
        } else {
            schema.snapshot_at(claimed + TOLERANCE).min(packed)
        };
        let to_time = schema.time_of(newest);
        let View { from_time: drawn, to_time: unsaid, .. } = input.view;
        let platform_time = (drawn != unsaid && drawn < now).then_some(drawn.max(render_time));
        let is_rider = |&slot: &usize| {
            let entity = &world.entities[slot];
            entity.parent.is_some()
                && entity.ownership.owner == Some(client)
                && world.kind_of(slot).0.config.mode == Mode::Predicted
        };
        Ok(Picture {
            drawing: Drawing {
                world,
                client,
                interests: &connection.interests,
                packed,
                newest,
                render_time,
                now,
                platforms: &self.platforms,
                platform_time,
                rider: platform_time.and_then(|_| world.used_slots().find(is_rider)),
                max_snapshot_gap: limits.max_snapshot_gap,
            },
            animated: self.animated.history.as_ref(),
            stamps: &self.animated.stamps,
            grant: Grant {
                requested_time,
                view: View { render_time, from_time: to_time, to_time },
                clamp,
            },
            includes_own: false,
            scratch: RefCell::new(&mut self.scratch),
        })
    }
}

impl Picture<'_> {
    /// Lets queries find the client's own entities, which they otherwise pass through.
    #[must_use]
    pub fn with_own_entities(self) -> Self {
        Self { includes_own: true, ..self }
    }

    /// What was claimed, and what was granted.
    pub fn grant(&self) -> Grant {
        self.grant
    }

    /// The first hitbox along a ray.
    pub fn raycast(&self, ray: &Ray, filter: &Filter) -> Result<Option<Hit>> {
        self.expect_hitboxes()?;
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

    /// Writes an entity's state as it was drawn, in the world. Says whether it was drawn at all.
    pub fn state(&self, id: u64, state: &mut [u8]) -> Result<bool> {
        let (drawing, mut scratch) = (&self.drawing, self.scratch.borrow_mut());
        let slot = drawing.world.slot_of(id)?;
        drawing.world.kind_of(slot).0.layout.check_size("state", state.len())?;
        let is_drawn = drawing
            .locate(slot)
            .is_some_and(|(source, _)| drawing.draw(slot, source, &mut scratch));
        if is_drawn {
            state.copy_from_slice(&scratch[..state.len()]);
        }
        Ok(is_drawn)
    }

    pub(crate) fn raycast_into(
        &self,
        ray: &Ray,
        filter: &Filter,
        hits: &mut (impl HitList + ?Sized),
    ) -> Result<usize> {
        self.expect_hitboxes()?;
        search::raycast_all(self, ray, filter, hits)
    }

    pub(crate) fn overlap_into(
        &self,
        sphere: &Sphere,
        filter: &Filter,
        hits: &mut (impl HitList + ?Sized),
    ) -> Result<usize> {
        self.expect_hitboxes()?;
        search::overlap_sphere(self, sphere, filter, hits)
    }

    /// Fails unless some kind can be hit, since every shot would otherwise miss in silence.
    fn expect_hitboxes(&self) -> Result<()> {
        let kinds = &self.drawing.world.schema.kinds;
        if self.animated.is_some() || kinds.iter().any(|kind| !kind.hitboxes.is_empty()) {
            return Ok(());
        }
        Err(Error::new(ErrorKind::State, "schema", "gives no kind any hitboxes"))
    }
}

impl Bodies for Picture<'_> {
    fn offer_to(&self, search: &mut Search<'_, impl Probe>) {
        let (drawing, scratch) = (&self.drawing, &mut *self.scratch.borrow_mut());
        let world = drawing.world;
        for (kind, store) in world.schema.kinds.iter().zip(&world.stores) {
            let animated = self.animated.filter(|_| kind.config.max_hitboxes > 0);
            if kind.hitboxes.is_empty() && animated.is_none() {
                continue;
            }
            let fixed_reach = kind.hitboxes.iter().map(|hitbox| hitbox.reach()).fold(0.0, f64::max);
            for slot in store.used.clone() {
                let entity = &world.entities[slot];
                let is_own = entity.ownership.owner == Some(drawing.client) && !self.includes_own;
                if is_own || !search.wants(entity.id, u32::MAX) {
                    continue;
                }
                let Some((source, time)) = drawing.locate(slot) else { continue };
                let blend = animated.and_then(|history| {
                    history.entity_at(slot as u64, self.stamps.history_time(time.min(drawing.now)))
                });
                let reach = blend.as_ref().map_or(fixed_reach, |blend| blend.reach());
                let bound = drawing.bound(slot, source, scratch);
                if bound
                    .is_some_and(|(center, radius)| !search.bounds().touch(center, radius + reach))
                {
                    continue;
                }
                let Some(pose) = drawing.pose_from(slot, source, scratch, 0) else { continue };
                let root = Pose { position: pose.position, rotation: pose.rotation };
                match blend {
                    Some(blend) => search.test(entity.id, root, blend.hitboxes()),
                    None => search.test(entity.id, root, &kind.hitboxes[..]),
                }
            }
        }
    }
}
