//! The server's side: taking down each tick.

use super::blend::Blend;
use super::body::{Body, Hitbox, MAX_PARENT_DEPTH, valid_point, valid_rotation};
use super::claim::{Claim, check_claim};
use super::config::RewindConfig;
use super::history::{History, TickRecord};
use super::hitbox::CheckedHitbox;
use super::record::{EntityRecord, Track};
use super::rewound_view::RewoundView;
use super::scene::Scene;
use crate::clock::Clock;
use crate::error::in_range;
use crate::id_map::IdMap;
use crate::time::valid_tick;
use crate::{Error, ErrorKind, Result};

/// A tick that goes back by more seconds than this is no slip: it comes from a new clock.
const MAX_STEP_BACK: f64 = 1.0;

/// What a [`Rewind`] holds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct RewindStats {
    /// How many ticks.
    pub ticks: u32,
    /// The first of them; zero if there are none.
    pub oldest_tick: i64,
    /// The last of them; zero if there are none.
    pub newest_tick: i64,
    /// Entities in the newest tick.
    pub entities: u32,
    /// Hitboxes in the newest tick.
    pub hitboxes: u32,
    /// The memory set aside for records and hitboxes.
    pub bytes: u64,
}

/// A history of hitboxes, in which shots are judged as the shooter saw them.
pub struct Rewind {
    config: RewindConfig,
    history: History,
    /// The entities of the newest two ticks.
    slots: IdMap,
    /// Counts records, to give each life and segment a number of its own.
    serial: u64,
}

impl Rewind {
    /// Allocates all that it will ever need. It takes its tick rate from the server's `clock`.
    pub fn new(config: &RewindConfig, clock: &Clock) -> Result<Self> {
        let rate = clock
            .tick_rate()
            .ok_or_else(|| Error::new(ErrorKind::State, "clock", "has no tick rate"))?;
        config.validate()?;
        let history = History::new(config, rate)?;
        let slots = IdMap::new(config.max_entities)?;
        Ok(Self { config: *config, history, slots, serial: 0 })
    }

    /// Forgets every tick, as for a new session.
    pub fn clear(&mut self) {
        self.history.clear();
        self.slots.clear();
    }

    /// Starts the records of `tick`, which must be later than the last. An entity that is not
    /// recorded in it has ceased to exist. A tick over a second back, as from a new clock, starts afresh.
    pub fn begin_tick(&mut self, tick: i64) -> Result<()> {
        valid_tick("tick", tick)?;
        let time = self.history.rate.time_of(tick);
        if self.history.ticks.back().is_some_and(|newest| time < newest.time - MAX_STEP_BACK) {
            self.clear();
        }
        let mut ticks = self.history.ticks.iter().rev();
        let (newest, previous) = (ticks.next(), ticks.next());
        if let Some(newest) = newest {
            if tick <= newest.tick {
                let rule = "{} is not after {}, the last one begun; clear the history to go back";
                return Err(Error::argument("tick", rule).with(tick).with(newest.tick));
            }
            for (track, record) in previous.into_iter().flat_map(TickRecord::tracks) {
                if newest.find(track).is_none() {
                    self.slots.remove(record.entity);
                }
            }
        }
        self.history.push(tick);
        Ok(())
    }

    /// Records an entity as it is at the end of the tick that was last begun.
    pub fn record(&mut self, body: &Body, hitboxes: &[Hitbox]) -> Result<()> {
        self.record_each(body, hitboxes.iter().copied().map(Ok))
    }

    pub(crate) fn record_each(
        &mut self,
        body: &Body,
        hitboxes: impl ExactSizeIterator<Item = Result<Hitbox>>,
    ) -> Result<()> {
        let mut record = self.checked(body, hitboxes.len())?;
        let mut ticks = self.history.ticks.iter_mut().rev();
        let (tick_record, previous) = (ticks.next().ok_or_else(no_tick)?, ticks.next());
        let slot = store_hitboxes(tick_record, &mut record, hitboxes)
            .and_then(|()| self.slots.insert(body.entity).ok_or_else(|| full(&self.config)))
            .inspect_err(|_| tick_record.hitboxes.truncate(record.first_hitbox as usize))?;
        self.serial += 1;
        (record.life, record.segment) = (self.serial, self.serial);
        if let Some(earlier) = previous.as_deref().and_then(|tick_record| tick_record.at(slot)) {
            (record.life, record.has_own_sends) = (earlier.life, earlier.has_own_sends);
            if earlier.flows_into(&record) {
                record.segment = earlier.segment;
            }
        }
        tick_record.put(slot, record);
        Ok(())
    }

    /// Says that this tick's records of `entities` went to one client, or with `None` to all. From
    /// its first mark on, an entity is blended only between the ticks marked for the viewer.
    pub fn mark_sent(&mut self, viewer: Option<u32>, entities: &[u64]) -> Result<()> {
        viewer
            .map(|viewer| in_range("viewer", viewer, 0, self.config.max_viewers - 1))
            .transpose()?;
        entities.iter().try_for_each(|entity| self.recorded("entities", *entity).map(drop))?;
        let tick_record = self.history.ticks.back_mut().ok_or_else(no_tick)?;
        for slot in entities.iter().filter_map(|entity| self.slots.get(*entity)) {
            if let Some(mut record) = tick_record.records[slot] {
                record.has_own_sends = true;
                tick_record.mark_sent(slot, viewer);
                tick_record.put(slot, record);
            }
        }
        Ok(())
    }

    /// Judges a claim, and gives the world as far as the claim is granted.
    pub fn scene<'a>(&'a self, claim: &Claim<'a>) -> Result<Scene<'a>> {
        let checked = check_claim(claim, &self.config, &self.history)?;
        let view = RewoundView::new(&self.history, claim, &checked, self.config.max_extrapolation);
        Ok(Scene { view, grant: checked.grant })
    }

    /// An entity between the two recorded ticks around `time`, whatever was sent; `None` if it was
    /// not alive. It gives [`Blend::reach`] and [`Blend::hitboxes`].
    pub(crate) fn entity_at(&self, entity: u64, time: f64) -> Option<Blend<'_>> {
        let index = self.history.index_at(time);
        let tick_record = self.history.ticks.get(index)?;
        let is_it =
            |slot: &usize| tick_record.at(*slot).is_some_and(|record| record.entity == entity);
        // One that has since despawned is no longer in `slots`.
        let slot =
            self.slots.get(entity).into_iter().chain(0..tick_record.records.len()).find(is_it)?;
        let track = Track { slot, life: tick_record.at(slot)?.life };
        Blend::at(&self.history, track, time, self.history.ticks.len() - 1)
    }

    /// What is held now.
    pub fn stats(&self) -> RewindStats {
        let ticks = &self.history.ticks;
        RewindStats {
            ticks: ticks.len() as u32,
            oldest_tick: ticks.front().map_or(0, |tick_record| tick_record.tick),
            newest_tick: ticks.back().map_or(0, |tick_record| tick_record.tick),
            entities: ticks.back().map_or(0, |tick_record| tick_record.tracks().count() as u32),
            hitboxes: ticks.back().map_or(0, |tick_record| tick_record.hitboxes.len() as u32),
            bytes: self.history.bytes as u64,
        }
    }

    /// The record of `body`, still without its life and the bounds of its hitboxes.
    fn checked(&self, body: &Body, hitbox_count: usize) -> Result<EntityRecord> {
        let tick_record = self.history.ticks.back().ok_or_else(no_tick)?;
        if self.slots.get(body.entity).is_some_and(|slot| tick_record.at(slot).is_some()) {
            let rule = "{} is already recorded in tick {}";
            return Err(Error::new(ErrorKind::State, "entity", rule)
                .with(body.entity)
                .with(tick_record.tick));
        }
        let total = tick_record.hitboxes.len().saturating_add(hitbox_count);
        if total > self.config.max_hitboxes {
            let rule = "{} in one tick is past max_hitboxes, which is {}";
            let error = Error::new(ErrorKind::Limit, "hitboxes", rule);
            return Err(error.with(total).with(self.config.max_hitboxes));
        }
        // That parents come first is what rules out cycles.
        let parent = body.parent.map(|parent| self.recorded("parent", parent)).transpose()?;
        let depth = parent.map_or(0, |(_, parent)| parent.depth + 1);
        if u32::from(depth) > MAX_PARENT_DEPTH {
            let rule = "at most {} may stand above an entity";
            return Err(Error::new(ErrorKind::Limit, "parent", rule).with(MAX_PARENT_DEPTH));
        }
        Ok(EntityRecord {
            entity: body.entity,
            position: valid_point("position", body.pose.position)?,
            rotation: valid_rotation("rotation", body.pose.rotation)?,
            position_drawn: body.position_drawn.valid("velocity")?,
            rotation_drawn: body.rotation_drawn.valid("angular_velocity")?,
            delay: in_range("delay", body.delay, 0.0, self.config.history)?,
            parent: parent.map(|(track, _)| track),
            depth,
            teleports: body.teleports,
            is_animated: body.animated,
            first_hitbox: tick_record.hitboxes.len() as u32,
            hitbox_count: hitbox_count as u32,
            ..EntityRecord::default()
        })
    }

    fn recorded(&self, subject: &'static str, entity: u64) -> Result<(Track, &EntityRecord)> {
        let tick_record = self.history.ticks.back().ok_or_else(no_tick)?;
        let found = self.slots.get(entity).and_then(|slot| Some((slot, tick_record.at(slot)?)));
        found.map(|(slot, record)| (Track { slot, life: record.life }, record)).ok_or_else(|| {
            let rule = "entity {} must first be recorded in tick {}";
            Error::new(ErrorKind::NotFound, subject, rule).with(entity).with(tick_record.tick)
        })
    }
}

fn store_hitboxes(
    tick_record: &mut TickRecord,
    record: &mut EntityRecord,
    hitboxes: impl Iterator<Item = Result<Hitbox>>,
) -> Result<()> {
    for hitbox in hitboxes {
        let stored = CheckedHitbox::new(hitbox?)?;
        record.reach = record.reach.max(stored.reach());
        record.layers |= stored.hitbox.layers;
        tick_record.hitboxes.push(stored);
    }
    if record.hitbox_count > 0 && record.layers == 0 {
        return Err(Error::argument(
            "hitbox layers",
            "are all zero; set them, or record no hitboxes",
        ));
    }
    Ok(())
}

fn full(config: &RewindConfig) -> Error {
    let rule = "one more would be past max_entities, which is {}";
    Error::new(ErrorKind::Limit, "entity", rule).with(config.max_entities)
}

fn no_tick() -> Error {
    Error::new(ErrorKind::State, "rewind", "no tick has been begun")
}
