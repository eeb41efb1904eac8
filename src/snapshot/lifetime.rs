//! Entities coming and going, at once or at a moment of playback.

use super::chunk::CHUNK;
use super::config::valid_delay;
use super::delay::Delay;
use super::entity::{Entity, Life};
use super::{EntityConfig, Event, EventKind, Interpolator, Pushed};
use crate::time::{brief, valid_time};
use crate::{Error, ErrorKind, Result};

fn wrong_state(id: u64, rule: &'static str) -> Error {
    Error::new(ErrorKind::State, "entity {}", rule).with(id)
}

impl Interpolator {
    /// Adds an entity at once. It is shown from its first snapshot on.
    pub fn add(&mut self, id: u64, config: &EntityConfig) -> Result<()> {
        self.check_entity(config)?;
        if self.slots.get(id).is_some() {
            return Err(wrong_state(id, "has been added already"));
        }
        self.occupy(id, config).map(drop)
    }

    /// Removes an entity at once, with no event.
    pub fn remove(&mut self, id: u64) -> Result<()> {
        let slot = self.known_slot(id)?;
        self.free(id, slot);
        Ok(())
    }

    /// Adds an entity that appears, with an event, when playback reaches `time`. Earlier snapshots
    /// are dropped, unless they rest. An id may be spawned again once it has been despawned. If
    /// playback has not reached that despawn, the new life takes the old one's settings, not
    /// `config`, and replaces any life that was waiting, whose spawn and despawn then give no events.
    pub fn spawn(&mut self, id: u64, time: f64, config: &EntityConfig) -> Result<Pushed> {
        valid_time("time", time)?;
        self.check_entity(config)?;
        let Some(slot) = self.slots.get(id) else {
            self.events.check_room(0)?;
            let slot = self.occupy(id, config)?;
            self.entities[slot].life.spawn = time;
            self.entities[slot].is_present = false;
            return Ok(self.schedule(EventKind::Spawn, id, slot, time));
        };
        let Entity { life, next_life, .. } = self.entities[slot];
        let newest = self.entities[slot].newest_life();
        if time == life.spawn || time == next_life.spawn {
            return Ok(Pushed::Duplicate);
        } else if time < newest.spawn {
            return Ok(Pushed::TooOld);
        } else if time < newest.despawn {
            return Err(wrong_state(id, "is still alive at {}; despawn it first").with(time));
        } else if config.clock != self.rings.clock(slot) {
            return Err(wrong_state(
                id,
                "cannot change its clock before playback has despawned it",
            ));
        }
        self.events.check_room(0)?;
        self.entities[slot].early_rest = f64::NEG_INFINITY;
        self.entities[slot].next_life = Life { spawn: time, ..Life::NONE };
        Ok(self.schedule(EventKind::Spawn, id, slot, time))
    }

    /// Removes an entity, with an event, when playback reaches `time`.
    pub fn despawn(&mut self, id: u64, time: f64) -> Result<Pushed> {
        valid_time("time", time)?;
        let Some(slot) = self.slots.get(id) else { return Ok(Pushed::UnknownEntity) };
        self.prefetch_entity(slot);
        let Entity { life, next_life, .. } = &mut self.entities[slot];
        let life = if time > life.despawn && time >= next_life.spawn { next_life } else { life };
        if time < life.spawn {
            return Ok(Pushed::TooOld);
        } else if life.despawn.is_finite() {
            return Ok(Pushed::Duplicate);
        }
        self.events.check_room(0)?;
        life.despawn = time;
        Ok(self.schedule(EventKind::Despawn, id, slot, time))
    }

    /// Acts on a released event. It is unwanted if its entity was removed or its life replaced.
    pub(super) fn enact(&mut self, event: &Event, generation: u32) -> bool {
        if !matches!(event.kind, EventKind::Spawn | EventKind::Despawn) {
            return true;
        }
        let slot = self.slots.get(event.entity);
        let Some(slot) = slot.filter(|&slot| self.entities[slot].generation == generation) else {
            return false;
        };
        let entity = &mut self.entities[slot];
        let is_awaited = match (event.kind, entity.is_present) {
            (EventKind::Despawn, true) => event.time == entity.life.despawn,
            // A change of clock leaves the spawn without a stamp.
            (EventKind::Spawn, false) => {
                event.time == entity.life.spawn || entity.life.spawn.is_infinite()
            }
            _ => false,
        };
        if !is_awaited {
            return false;
        }
        entity.is_present = event.kind == EventKind::Spawn;
        if event.kind == EventKind::Despawn {
            if entity.next_life.spawn.is_infinite() {
                self.free(event.entity, slot);
                return true;
            }
            (entity.life, entity.next_life) = (entity.next_life, Life::NONE);
            entity.is_held = false;
            self.rings.drop_before(slot, entity.life.spawn);
        }
        self.seek(slot);
        true
    }

    fn check_entity(&self, config: &EntityConfig) -> Result<()> {
        valid_delay(config.delay)?;
        brief("send_interval", config.send_interval)?;
        self.check_clock(config.clock)
    }

    fn occupy(&mut self, id: u64, config: &EntityConfig) -> Result<usize> {
        let slot = self.slots.insert(id).ok_or_else(|| {
            let rule = "all {} are in use";
            Error::new(ErrorKind::Limit, "max_entities", rule).with(self.entities.len())
        })?;
        let EntityConfig { clock, delay, send_interval } = *config;
        let (delay, send_interval) =
            (Delay::steady(delay), self.config.or_send_interval(send_interval));
        self.last_generation = self.last_generation.wrapping_add(1);
        self.entities[slot] = Entity { delay, send_interval, ..Entity::new(self.last_generation) };
        self.rings.vacate(slot, clock);
        self.cursors.in_step[slot / CHUNK] = false;
        (self.cursors.delays[slot], self.cursors.used) =
            (config.delay, self.cursors.used.max(slot + 1));
        Ok(slot)
    }

    fn free(&mut self, id: u64, slot: usize) {
        self.slots.remove(id);
        self.cursors.vacate(slot);
        self.rings.vacate(slot, 0);
    }

    fn schedule(&mut self, kind: EventKind, id: u64, slot: usize, time: f64) -> Pushed {
        let entity = &mut self.entities[slot];
        entity.has_events = true;
        let event = Event { kind, time, id: 0, entity: id, clock: self.rings.clock(slot) };
        self.events.push(event, entity.delay.render_time_of(time), entity.generation, &[]);
        let ring = &mut self.rings.rings[slot];
        if kind == EventKind::Despawn && ring.newest_time <= time {
            ring.newest_time = f64::INFINITY;
        } else if ring.len > 0 {
            self.seek(slot);
        }
        Pushed::Stored
    }
}
