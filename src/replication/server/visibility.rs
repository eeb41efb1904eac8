//! The game's calls that say what each client is sent, and how much.

use super::config::valid_budget;
use super::interest::Interests;
use super::journal::{Audience, Change};
use super::{Server, live};
use crate::replication::Reason;
use crate::replication::kind::valid_priority;
use crate::replication::valid_id;
use crate::{Error, ErrorKind, Result};

/// A client that holds up the journal or a slot for this many seconds is dropped to free them.
const PATIENCE: f64 = 1.0;

impl Server {
    /// Shows or hides entities for one client, which sees them spawn or despawn. Nothing of a
    /// hidden entity is sent. An owner always sees its own.
    pub fn set_visible(&mut self, client: u64, ids: &[u64], is_visible: bool) -> Result<()> {
        let mut has_changed = false;
        self.change_interests(client, ids, |interests, slot| {
            has_changed |=
                std::mem::replace(&mut interests[slot].is_visible, is_visible) != is_visible;
        })?;
        self.connection(client)?.needs_scan |= has_changed;
        Ok(())
    }

    /// Says how much entities matter to one client. When the budget is short, one with twice the
    /// priority is sent about twice as often.
    pub fn set_priority(&mut self, client: u64, ids: &[u64], priority: f32) -> Result<()> {
        valid_priority(priority)?;
        self.change_interests(client, ids, |interests, slot| {
            interests.details[slot].priority = priority
        })
    }

    /// Whether an entity is shown to a client, as [`Self::set_visible`] left it.
    pub fn is_visible(&self, client: u64, id: u64) -> Result<bool> {
        Ok(self.connections[self.place_of(client)?].lock().interests[self.world.slot_of(id)?]
            .is_visible)
    }

    /// How much an entity matters to a client.
    pub fn priority(&self, client: u64, id: u64) -> Result<f32> {
        let connection = self.connections[self.place_of(client)?].lock();
        Ok(connection.interests.details[self.world.slot_of(id)?].priority)
    }

    /// Changes one client's [`budget`](super::ServerConfig::budget).
    pub fn set_budget(&mut self, client: u64, budget: f64) -> Result<()> {
        valid_budget(&self.world.schema, budget)?;
        self.connection(client)?.budget.per_second = budget;
        Ok(())
    }

    /// One client's bytes a second.
    pub fn budget(&self, client: u64) -> Result<f64> {
        Ok(self.connections[self.place_of(client)?].lock().budget.per_second)
    }

    /// Sends one client an event, which it gets once, in order, when its playback reaches this
    /// tick. One about an `entity` is sent only if the client sees that.
    pub fn send_event(
        &mut self,
        client: u64,
        kind: usize,
        entity: Option<u64>,
        data: &[u8],
    ) -> Result<()> {
        self.place_of(client)?;
        self.add_event(Audience::Only(client), kind, entity, data)
    }

    /// As [`Self::send_event`], to every client but `except`.
    pub fn broadcast_event(
        &mut self,
        except: Option<u64>,
        kind: usize,
        entity: Option<u64>,
        data: &[u8],
    ) -> Result<()> {
        except.map(|except| valid_id("except", except)).transpose()?;
        self.add_event(Audience::AllBut(except), kind, entity, data)
    }

    fn add_event(
        &mut self,
        audience: Audience,
        kind: usize,
        entity: Option<u64>,
        data: &[u8],
    ) -> Result<()> {
        self.world.schema.check_event(kind, data.len())?;
        entity.map(|id| self.world.slot_of(id)).transpose()?;
        self.make_room(data.len())?;
        // Making room may have dropped the entity's owner.
        let slot = entity.map(|id| self.world.slot_of(id)).transpose()?;
        self.world.journal.push(Change::Event { kind, audience, slot }, data);
        Ok(())
    }

    fn change_interests(
        &mut self,
        client: u64,
        ids: &[u64],
        mut change: impl FnMut(&mut Interests, usize),
    ) -> Result<()> {
        let place = self.place_of(client)?;
        ids.iter().try_for_each(|&id| self.world.slot_of(id).map(drop))?;
        let interests = &mut self.connections[place].get_mut().interests;
        ids.iter().filter_map(|&id| self.world.find(id)).for_each(|slot| change(interests, slot));
        Ok(())
    }

    /// Frees the journal's entries that every connection has read.
    pub(super) fn trim_journal(&mut self) {
        let journal = &mut self.world.journal;
        let cursors = live(&mut self.connections).map(|connection| connection.notices.cursor);
        journal.entries.drop_before(cursors.fold(journal.published, u64::min));
    }

    /// Makes room for one more entry, or says that the game sends faster than its clients take.
    pub(super) fn make_room(&mut self, bytes: usize) -> Result<()> {
        while !self.world.journal.has_room(bytes) {
            self.trim_journal();
            let journal = &self.world.journal;
            if journal.has_room(bytes) {
                break;
            }
            let oldest = journal.entries.held().start;
            let tick = journal.entries.get(oldest).map(|(entry, _)| entry.tick);
            if !tick.is_some_and(|tick| self.drop_laggards(tick, |cursor, _| cursor <= oldest)) {
                let rule = "the queue is full; clients must take some of it before more is sent";
                return Err(Error::new(ErrorKind::Limit, "spawns and events", rule));
            }
        }
        Ok(())
    }

    /// A free slot. One that shots may still need is the last resort.
    pub(super) fn take_slot(&mut self, kind: usize) -> Result<usize> {
        let (world, now) = (&self.world, self.time());
        let oldest = world.stores[kind].retired.front().map(|&slot| world.entities[slot]);
        let (entry, tick) = oldest.map_or((u64::MAX, 0), |it| (it.despawn_entry, it.despawn_tick));
        let is_heard = entry < world.journal.published
            && live(&mut self.connections).all(|connection| connection.notices.confirmed > entry);
        let is_past = world.schema.config.tick_rate.time_of(tick) < now - world.config.max_rewind;
        let is_full = world.stores[kind].used == world.schema.kinds[kind].slots;
        let is_spare = is_heard && is_past;
        if !is_full && !is_spare {
            let used = &mut self.world.stores[kind].used;
            used.end += 1;
            return Ok(used.end - 1);
        }
        let is_free = is_heard || self.drop_laggards(tick, |_, confirmed| confirmed <= entry);
        let slot = self.world.stores[kind].retired.pop_front_if(|_| is_free);
        slot.ok_or_else(|| {
            let rule = "kind {} is despawned and spawned faster than clients hear of it; raise it";
            Error::new(ErrorKind::Limit, "max_entities", rule).with(kind)
        })
    }

    /// If `tick` is long past, drops those whose cursor or confirmation lags. Says whether any did.
    fn drop_laggards(&mut self, tick: i64, lags: impl Fn(u64, u64) -> bool) -> bool {
        if self.time() - self.world.schema.config.tick_rate.time_of(tick) <= PATIENCE {
            return false;
        }
        let mut has_dropped = false;
        for place in 0..self.connections.len() {
            let connection = self.connections[place].get_mut();
            if connection.is_live && lags(connection.notices.cursor, connection.notices.confirmed) {
                self.disconnect(place, Reason::Overflow);
                has_dropped = true;
            }
        }
        has_dropped
    }
}
