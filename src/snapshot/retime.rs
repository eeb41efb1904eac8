//! Changing a live entity's delay, clock or send interval, with no step in what is drawn.

use super::config::valid_delay;
use super::delay::{DelayGlide, NO_STEP};
use super::entity::Entity;
use super::{EntityConfig, Event, EventKind, Interpolator, State};
use crate::time::{brief, valid_time};
use crate::{Error, ErrorKind, Result};

impl Interpolator {
    /// An entity's settings. The delay is the one that it has or is gliding to.
    pub fn entity_config(&self, id: u64) -> Result<EntityConfig> {
        let slot = self.known_slot(id)?;
        let Entity { delay, send_interval, .. } = self.entities[slot];
        Ok(EntityConfig { clock: self.rings.clock(slot), delay: delay.target(), send_interval })
    }

    /// Changes [`EntityConfig::delay`]. The entity plays at 75% or 125%
    /// until it has the new one. One that has not been drawn yet has it at once.
    pub fn set_delay(&mut self, id: u64, delay: f64) -> Result<()> {
        valid_delay(delay)?;
        let slot = self.known_slot(id)?;
        let start = self.render_time(slot);
        let glide = match self.has_been_drawn(slot) && !self.entities[slot].is_held {
            true => DelayGlide { from: self.entities[slot].delay.at(start), to: delay, start },
            false => DelayGlide::steady(delay),
        };
        self.follow_glide(slot, glide);
        Ok(())
    }

    /// Makes the entity's delay follow `glide` from its start on; the glide before plays out
    /// meanwhile. If they do not join, or the start has passed, the step fades. Give glides in
    /// order. A repeat of the last changes nothing.
    pub(crate) fn glide_delay(&mut self, id: u64, glide: DelayGlide) -> Result<()> {
        valid_delay(glide.from)?;
        valid_delay(glide.to)?;
        valid_time("start", glide.start.max(-crate::MAX_TIME))?;
        let slot = self.known_slot(id)?;
        self.follow_glide(slot, glide);
        Ok(())
    }

    fn follow_glide(&mut self, slot: usize, glide: DelayGlide) {
        let (now, old) = (self.render_time(slot), self.entities[slot].delay);
        let delay = old.then(glide, now);
        let step = old.at(now) - delay.at(now);
        self.has_untimed_events |= self.entities[slot].has_events;
        let change = |this: &mut Self| {
            this.entities[slot].delay = delay;
            this.cursors.fades[slot].start += step;
        };
        if step.abs() > NO_STEP {
            return self.without_a_pop(slot, change);
        }
        change(self);
        self.seek(slot);
    }

    /// Changes [`EntityConfig::send_interval`].
    pub fn set_send_interval(&mut self, id: u64, send_interval: f64) -> Result<()> {
        let send_interval = self.config.or_send_interval(brief("send_interval", send_interval)?);
        let slot = self.known_slot(id)?;
        self.without_a_pop(slot, |this| this.entities[slot].send_interval = send_interval);
        Ok(())
    }

    /// Moves the entity to another sender's clock. It holds what it shows until playback reaches
    /// that sender's snapshots, and any difference then fades. Push none of the old sender's after
    /// this. An entity that has a despawn to come is refused.
    pub fn set_clock(&mut self, id: u64, clock: usize) -> Result<()> {
        self.check_clock(clock)?;
        let slot = self.known_slot(id)?;
        let old = self.entities[slot];
        if clock == self.rings.clock(slot) {
            return Ok(());
        } else if old.life.despawn.is_finite() {
            let rule = "cannot change its clock before playback has despawned it";
            return Err(Error::new(ErrorKind::State, "entity {}", rule).with(id));
        } else if !old.is_present && old.life.spawn.is_finite() {
            // The spawn's stamp means nothing on the new clock, so it comes in the next frame.
            self.events.check_room(0)?;
            let (kind, time) = (EventKind::Spawn, old.life.spawn);
            let event = Event { kind, time, id: 0, entity: id, clock };
            self.events.push(event, f64::NEG_INFINITY, old.generation, &[]);
        }
        let mut scratch = std::mem::take(&mut self.scratch);
        let shown = &mut scratch[..self.layout.payload_size()];
        let is_held = self.sample_slot(slot, shown) != State::Absent;
        self.error_mut(slot).copy_from_slice(shown);
        self.scratch = scratch;
        let Entity { is_present, has_events, .. } = old;
        self.entities[slot] = Entity { is_held, is_present, has_events, ..old.without_times() };
        self.rings.vacate(slot, clock);
        self.seek(slot);
        Ok(())
    }

    /// Lets go of a held entity once playback has reached its new sender's snapshots.
    pub(super) fn release_if_reached(&mut self, slot: usize) {
        if self.rings.count_after(slot, self.playback_time(slot)) < self.rings.len(slot) {
            self.without_a_pop(slot, |this| this.entities[slot].is_held = false);
        }
    }

    /// Moves the events that keep step with an entity to where its delay now puts them.
    pub(super) fn retime_events(&mut self) {
        let Self { events, slots, entities, rings, .. } = self;
        events.retime(|event| {
            let slot = slots.get(event.entity).filter(|_| event.kind != EventKind::Game)?;
            let is_in_step = rings.clock(slot) == event.clock;
            is_in_step.then(|| entities[slot].delay.render_time_of(event.time))
        });
    }
}
