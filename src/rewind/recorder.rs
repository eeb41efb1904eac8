//! The server's side: taking down each tick.

use super::body::{Body, Hitbox, MAX_PARENT_DEPTH, valid_point, valid_rotation};
use super::claim::{Claim, judge};
use super::config::RewindConfig;
use super::history::{
    BOUND_SLACK, History, MAX_VIEWERS, Page, Record, StoredHitbox, Track, Viewers,
};
use super::scene::Scene;
use super::sight::Sight;
use crate::clock::Clock;
use crate::error::in_range;
use crate::layout::IdMap;
use crate::time::valid_tick;
use crate::{Error, ErrorKind, Result};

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
    /// The entities of the newest two pages.
    slots: IdMap,
    /// Counts records, to give each life and course a number of its own.
    serial: u64,
}

impl Rewind {
    /// Allocates all that it will ever need. It takes its tick rate from the server's `clock`.
    pub fn new(config: &RewindConfig, clock: &Clock) -> Result<Self> {
        let rate = clock
            .tick_rate()
            .ok_or_else(|| Error::new(ErrorKind::State, "clock", "has no tick rate"))?;
        config.validate(rate)?;
        let slots = IdMap::new(config.max_entities)?;
        Ok(Self { config: *config, history: History::new(config, rate)?, slots, serial: 0 })
    }

    /// Forgets every tick, as for a new session.
    pub fn clear(&mut self) {
        self.history.clear();
        self.slots.clear();
    }

    /// Starts the records of `tick`, which must be later than the last. An entity that is not
    /// recorded in it has ceased to exist.
    pub fn begin_tick(&mut self, tick: i64) -> Result<()> {
        valid_tick("tick", tick)?;
        let mut pages = self.history.pages.iter().rev();
        let (newest, previous) = (pages.next(), pages.next());
        if let Some(newest) = newest {
            if tick <= newest.tick {
                let rule = "{} is not after {}, the last one begun; clear the history to go back";
                return Err(Error::argument("tick", rule).with(tick).with(newest.tick));
            }
            for (track, record) in previous.into_iter().flat_map(Page::tracks) {
                if newest.find(track).is_none() {
                    self.slots.remove(record.entity);
                }
            }
        }
        self.history.turn(tick);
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
        let mut pages = self.history.pages.iter_mut().rev();
        let (page, previous) = (pages.next().ok_or_else(no_tick)?, pages.next());
        let slot = store_hitboxes(page, &mut record, hitboxes)
            .and_then(|()| self.slots.insert(body.entity).ok_or_else(|| full(&self.config)))
            .inspect_err(|_| page.hitboxes.truncate(record.first_hitbox as usize))?;
        self.serial += 1;
        (record.life, record.course) = (self.serial, self.serial);
        if let Some(earlier) = previous.as_deref().and_then(|page| page.at(slot)) {
            (record.life, record.has_own_sends) = (earlier.life, earlier.has_own_sends);
            if earlier.flows_into(&record) {
                record.course = earlier.course;
            }
        }
        page.put(slot, record);
        Ok(())
    }

    /// Says that this tick's records of `entities` went to one client, or with `None` to all. From
    /// its first mark on, an entity is blended only between the ticks marked for the viewer.
    pub fn mark_sent(&mut self, viewer: Option<u32>, entities: &[u64]) -> Result<()> {
        viewer.map(|viewer| in_range("viewer", viewer, 0, MAX_VIEWERS - 1)).transpose()?;
        entities.iter().try_for_each(|entity| self.recorded("entities", *entity).map(drop))?;
        let page = self.history.pages.back_mut().ok_or_else(no_tick)?;
        for slot in entities.iter().filter_map(|entity| self.slots.get(*entity)) {
            if let Some(mut record) = page.records[slot] {
                record.has_own_sends = true;
                match viewer {
                    Some(viewer) => record.sent_to.add(viewer),
                    None => record.sent_to = Viewers::ALL,
                }
                page.put(slot, record);
            }
        }
        Ok(())
    }

    /// Judges a claim, and gives the world as far as the claim is granted.
    pub fn scene<'a>(&'a self, claim: &Claim<'a>) -> Result<Scene<'a>> {
        let verdict = judge(claim, &self.config, &self.history)?;
        let sight = Sight::new(&self.history, claim, &verdict, self.config.max_extrapolation);
        Ok(Scene { sight, grant: verdict.grant })
    }

    /// What is held now.
    pub fn stats(&self) -> RewindStats {
        let pages = &self.history.pages;
        RewindStats {
            ticks: pages.len() as u32,
            oldest_tick: pages.front().map_or(0, |page| page.tick),
            newest_tick: pages.back().map_or(0, |page| page.tick),
            entities: pages.back().map_or(0, |page| page.tracks().count() as u32),
            hitboxes: pages.back().map_or(0, |page| page.hitboxes.len() as u32),
            bytes: self.config.bytes(self.history.rate) as u64,
        }
    }

    /// The record of `body`, still without its life and the bounds of its hitboxes.
    fn checked(&self, body: &Body, hitbox_count: usize) -> Result<Record> {
        let page = self.history.pages.back().ok_or_else(no_tick)?;
        if self.slots.get(body.entity).is_some_and(|slot| page.at(slot).is_some()) {
            let rule = "{} is already recorded in tick {}";
            return Err(Error::new(ErrorKind::State, "entity", rule)
                .with(body.entity)
                .with(page.tick));
        }
        let total = page.hitboxes.len().saturating_add(hitbox_count);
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
        Ok(Record {
            entity: body.entity,
            position: valid_point("position", body.pose.position)?,
            rotation: valid_rotation("rotation", body.pose.rotation)?,
            position_drawn: body.position_drawn.valid("velocity")?,
            rotation_drawn: body.rotation_drawn.valid("angular_velocity")?,
            delay: in_range("delay", body.delay, 0.0, self.config.history)?,
            parent: parent.map(|(track, _)| track),
            depth,
            teleports: body.teleports,
            first_hitbox: page.hitboxes.len() as u32,
            hitbox_count: hitbox_count as u32,
            ..Record::default()
        })
    }

    fn recorded(&self, subject: &'static str, entity: u64) -> Result<(Track, &Record)> {
        let page = self.history.pages.back().ok_or_else(no_tick)?;
        let found = self.slots.get(entity).and_then(|slot| Some((slot, page.at(slot)?)));
        found.map(|(slot, record)| (Track { slot, life: record.life }, record)).ok_or_else(|| {
            let rule = "entity {} must first be recorded in tick {}";
            Error::new(ErrorKind::NotFound, subject, rule).with(entity).with(page.tick)
        })
    }
}

fn store_hitboxes(
    page: &mut Page,
    record: &mut Record,
    hitboxes: impl Iterator<Item = Result<Hitbox>>,
) -> Result<()> {
    for hitbox in hitboxes {
        let stored = StoredHitbox::new(hitbox?)?;
        let reach = stored.center().length_squared().sqrt() * BOUND_SLACK + f64::from(stored.reach);
        record.reach = record.reach.max(reach);
        record.layers |= stored.hitbox.layers;
        page.hitboxes.push(stored);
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
