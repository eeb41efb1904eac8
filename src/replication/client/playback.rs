//! Acts on the server's spawns, despawns and events as playback reaches them.

use super::Client;
use super::replicas::{KindReplicas, Replica};
use crate::Result;
use crate::replication::message::{Notice, Ownership, read_lanes};
use crate::replication::{Event, EventType, Mode, Reason, timestamped};
use crate::snapshot::State;
use crate::wire::{Reader, malformed};

/// The seconds by which the server may spawn later than was predicted, as it does for a late input.
const SPAWN_GRACE: f64 = 0.25;

impl Client {
    /// An error means that the server has sent what makes no sense.
    pub(super) fn play_notices(&mut self) -> Result<()> {
        while self.events.has_room()
            && let Some(message) = self.notices.peek()?
        {
            let mut reader = Reader::new(message);
            let (tick, notice) = Notice::read(&mut reader)?;
            let time = self.schema.config.tick_rate.time_of(tick);
            if time > self.frame.view.render_time {
                break;
            }
            match notice {
                Notice::Event { kind, entity } => {
                    let data = reader.rest();
                    self.schema.check_event(kind, data.len())?;
                    self.events.push(Event { kind, entity, time, ..Event::default() }, data);
                }
                Notice::Spawn { slot, id, ownership, is_resting } => {
                    let kind = self.schema.kind_at(slot).ok_or_else(|| no_entity(slot))?;
                    read_lanes(
                        &mut reader,
                        &mut self.lanes[..self.schema.kinds[kind].rounded.lanes()],
                    )?;
                    let since = self.schema.snapshot_from(tick);
                    let replica = Replica { id, kind, ownership, since, ..self.replicas.all[slot] };
                    self.play_spawn(slot, replica, time, is_resting)?;
                }
                Notice::Despawn { slot } | Notice::Owner { slot, .. }
                    if !self.replicas.is_present(slot) =>
                {
                    return Err(no_entity(slot));
                }
                Notice::Despawn { slot } => self.despawn(slot, Reason::Asked, time),
                Notice::Owner { slot, ownership } => {
                    let kind = &self.schema.kinds[self.replicas.all[slot].kind];
                    if kind.config.mode == Mode::Owned && ownership.owner == self.link.id {
                        read_lanes(&mut reader, &mut self.lanes[..kind.rounded.lanes()])?;
                    }
                    self.play_owner(slot, ownership, tick)?;
                }
            }
            self.notices.consume();
        }
        let consumed = self.notices.consumed();
        if let Some((snapshot, _)) = self.link.completing.take_if(|(_, end)| *end <= consumed) {
            self.link.complete = self.link.complete.max(Some(snapshot));
        }
        Ok(())
    }

    /// The clock counts a frame as starved for any datagram that is missing, but on joining, that
    /// datagram's entities may not have spawned.
    pub(super) fn excuse_unseen_starvation(&mut self) {
        if self.link.complete.is_some() {
            return;
        }
        let is_starved = |kind: &KindReplicas| {
            kind.interpolator.as_ref().is_some_and(|interpolator| {
                let mut states = kind.slots.iter().map(|&slot| interpolator.bracket(slot).0.state);
                states.any(|state| matches!(state, State::Extrapolating | State::Stale))
            })
        };
        self.clock.review_starvation(|| self.replicas.kinds.iter().any(is_starved));
    }

    /// Its first state is in `lanes`.
    fn play_spawn(
        &mut self,
        slot: usize,
        mut replica: Replica,
        time: f64,
        is_resting: bool,
    ) -> Result<()> {
        let (schema, is_mine) = (&self.schema, replica.ownership.owner == self.link.id);
        let kind = &schema.kinds[replica.kind];
        let state = &mut self.scratch[..kind.wire.payload_size()];
        kind.rounded.restore(&self.lanes, state);
        kind.layout.check_range("state", &state[..kind.size()])?;
        timestamped::check_state(kind.config.mode, state)?;
        (replica.newest_time, replica.newest_parent) = (f64::NEG_INFINITY, kind.parent_in(state));
        replica.glide.take_if(|glide| glide.start < schema.time_of(replica.since));
        self.replicas.add(schema, slot, replica)?;
        if is_resting {
            self.inbox.keep_rest(
                replica.kind,
                slot,
                replica.since,
                &self.lanes[..kind.rounded.lanes()],
            );
        }

        let mut guess = self.prediction.find_unconfirmed(replica.id);
        if let Some(other) = guess.take_if(|guess| self.prediction.all[*guess].kind != replica.kind)
        {
            self.cancel(other, Reason::Cancelled);
        }
        let kind = &self.schema.kinds[replica.kind];
        let (what, data) = match guess {
            Some(_) => (EventType::Adopted, &[][..]),
            None => (EventType::Spawned, &self.scratch[..kind.size()]),
        };
        self.events.push(self.event_of(slot, what, time), data);
        let (is_predicted, is_owned) =
            (kind.is_predicted_by(is_mine), is_mine && kind.config.mode == Mode::Owned);
        if is_owned {
            self.take_ownership(slot);
            // It may have been given up already, in a message that is yet to be played.
            self.replay_states(slot);
            return Ok(());
        }
        self.show(slot, time, is_resting);
        if let Some(guess) = guess {
            self.prediction.all[guess].slot = Some(slot);
            self.replicas.all[slot].predicted = Some(guess);
        }
        self.replay_states(slot);
        match guess {
            Some(_) if !is_predicted => self.stop_predicting(slot),
            // It has not been drawn, so there is nothing to fade from.
            _ => self.replicas.kinds[replica.kind]
                .fades
                .iter_mut()
                .for_each(|fades| fades.cancel(slot)),
        }
        Ok(())
    }

    /// If it is now this client's to move, its state is in `lanes`.
    fn play_owner(&mut self, slot: usize, ownership: Ownership, tick: i64) -> Result<()> {
        let (time, replica) = (self.schema.config.tick_rate.time_of(tick), self.replicas.all[slot]);
        let (kind, is_mine) = (&self.schema.kinds[replica.kind], ownership.owner == self.link.id);
        self.replicas.all[slot].ownership = ownership;
        if kind.config.mode == Mode::Owned && is_mine {
            let state = &mut self.scratch[..kind.wire.payload_size()];
            kind.rounded.restore(&self.lanes, state);
            kind.wire.check_range("state", state)?;
            self.take_ownership(slot);
            // What it showed before must not be blended with what comes when it is given up.
            self.replicas.kinds[replica.kind].restart(slot)?;
            self.replicas.all[slot].since = self.schema.snapshot_from(tick);
            self.replicas.all[slot].newest_time = f64::NEG_INFINITY;
            self.replay_states(slot);
        } else if replica.is_owned {
            self.give_up_ownership(slot, time);
        } else if !kind.is_predicted_by(is_mine) {
            self.stop_predicting(slot);
        }
        let is_override = ownership.owner == replica.ownership.owner;
        if !is_override || self.replicas.all[slot].is_owned {
            let what = if is_override { EventType::Overridden } else { EventType::OwnerChanged };
            self.events.push(self.event_of(slot, what, time), &[]);
        }
        Ok(())
    }

    fn despawn(&mut self, slot: usize, reason: Reason, time: f64) {
        self.events.push(Event { reason, ..self.event_of(slot, EventType::Despawned, time) }, &[]);
        let replica = self.replicas.all[slot];
        self.uploads.owned -= usize::from(replica.is_owned);
        replica.predicted.into_iter().for_each(|index| self.prediction.release(index));
        self.replicas.remove(slot);
    }

    pub(super) fn despawn_all(&mut self, reason: Reason) {
        for kind in 0..self.replicas.kinds.len() {
            while let Some(&slot) = self.replicas.kinds[kind].slots.last() {
                self.despawn(slot as usize, reason, self.frame.view.render_time);
            }
        }
        while let Some(index) = { self.prediction.unconfirmed().next() } {
            self.cancel(index, reason);
        }
        self.replicas.clear();
        self.prediction.clear();
    }

    /// Despawns the predicted spawns that the server has passed without making.
    pub(super) fn cancel_unconfirmed(&mut self) {
        let Some(complete) = self.link.complete else { return };
        let passed =
            self.schema.config.tick_rate.tick_at(self.schema.time_of(complete) - SPAWN_GRACE);
        while let Some(index) = {
            self.prediction.unconfirmed().find(|&index| self.prediction.all[index].floor <= passed)
        } {
            self.cancel(index, Reason::Cancelled);
        }
    }

    fn cancel(&mut self, index: usize, reason: Reason) {
        let (guess, time) = (&self.prediction.all[index], self.frame.view.render_time);
        let (what, client) = (EventType::Despawned, self.link.id);
        self.events
            .push(Event { what, reason, kind: guess.kind, entity: guess.id, client, time }, &[]);
        self.prediction.release(index);
    }

    fn event_of(&self, slot: usize, what: EventType, time: f64) -> Event {
        let Replica { id, kind, ownership, .. } = self.replicas.all[slot];
        Event { what, kind, entity: Some(id), client: ownership.owner, time, ..Event::default() }
    }
}

fn no_entity(slot: usize) -> crate::Error {
    malformed("has a message for slot {}, which holds no entity").with(slot)
}
