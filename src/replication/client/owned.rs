//! The entities that this client moves, and the states that it sends of them.

use super::Client;
use super::replicas::{Control, Sending};
use crate::replication::message::{Request, Upload, write_lanes};
use crate::replication::{Mode, unknown};
use crate::wire::Writer;
use crate::{Error, ErrorKind, Result};

/// An unchanged state goes this often as resting. The last copy is reliable.
const RESTING_COPIES: u8 = 3;

#[derive(Clone, Copy, Default)]
pub(super) struct Uploads {
    /// How many entities it owns.
    pub owned: usize,
    /// The game sets their states in ticks, so they belong to the last tick and not to the frame.
    follows_ticks: bool,
    next_time: Option<f64>,
    last_stamp: Option<f64>,
    /// The kind and the place in its list of the next to send, while a round is under way.
    pub cursor: Option<(usize, usize)>,
}

impl Client {
    /// Writes the state to go on simulating from, and says who moves the entity: for a remote one
    /// it is the state that is drawn. `None` if the entity is not there, or not in this tick.
    pub fn state(&mut self, id: u64, state: &mut [u8]) -> Result<Option<Control>> {
        if let Some(predicted) = self.predicted_index(id).map(|index| &self.prediction.all[index]) {
            self.schema.kinds[predicted.kind].layout.check_size("state", state.len())?;
            return Ok(predicted
                .state()
                .map(|own| state.copy_from_slice(own))
                .map(|()| Control::Predicted));
        }
        let is_owned = self.replicas.find(id).is_some_and(|slot| self.replicas.all[slot].is_owned);
        let control = if is_owned { Control::Owned } else { Control::Remote };
        Ok(self.draw_entity(id, state)?.then_some(control))
    }

    /// Sets the state, in the world, of an entity that this client owns, or within a tick of one
    /// that it predicts.
    pub fn set_state(&mut self, id: u64, state: &[u8]) -> Result<()> {
        if let Some(index) = self.predicted_index(id) {
            self.schema.kinds[self.prediction.all[index].kind].check_state(state)?;
            return self.prediction.set_state(index, state);
        }
        let slot = self.owned_slot(id)?;
        let kind = self.replicas.all[slot].kind;
        self.schema.kinds[kind].check_state(state)?;
        let replicas = &mut self.replicas.kinds[kind];
        replicas.states[slot].copy_from_slice(state);
        replicas.sending[slot][0].is_set = true;
        self.uploads.follows_ticks = self.prediction.time().is_some();
        Ok(())
    }

    /// As [`Server::set_parent`](crate::replication::Server::set_parent), for an entity that this
    /// client owns.
    pub fn set_parent(&mut self, id: u64, parent: Option<u64>) -> Result<()> {
        let slot = self.owned_slot(id)?;
        let kind = self.replicas.all[slot].kind;
        self.schema.kinds[kind].expect_parents()?;
        let find = |parent| self.replicas.find(parent).ok_or_else(|| unknown("parent", parent));
        let parent = parent.map(find).transpose()?;
        if let Some(parent) = parent {
            self.schema.kinds[self.replicas.all[parent].kind].expect_pose("to be a parent")?;
            let above = std::iter::successors(Some(parent), |&slot| self.newest_parent(slot));
            if above.take(self.replicas.all.len()).any(|above| above == slot) {
                return Err(Error::argument("parent", "is the entity itself, or rides on it"));
            }
        }
        if parent != self.own_parent(slot) {
            self.keep_in_world(slot);
            self.replicas.kinds[kind].sending[slot][0].parent = parent;
        }
        Ok(())
    }

    fn newest_parent(&self, slot: usize) -> Option<usize> {
        let replica = self.replicas.all.get(slot)?;
        if replica.is_owned { self.own_parent(slot) } else { replica.newest_parent }
    }

    fn own_parent(&self, slot: usize) -> Option<usize> {
        let replica = Some(&self.replicas.all[slot]).filter(|replica| replica.is_owned)?;
        self.replicas.kinds[replica.kind].sending[slot][0].parent
    }

    fn owned_slot(&self, id: u64) -> Result<usize> {
        let rule = "{} is neither owned nor predicted by this client";
        Some(self.slot_of(id)?)
            .filter(|&slot| self.replicas.all[slot].is_owned)
            .ok_or_else(|| Error::new(ErrorKind::State, "entity", rule).with(id))
    }

    /// Takes the state that it shows now as one that the game has set.
    fn keep_in_world(&mut self, slot: usize) {
        let is_drawn = self.draw(slot, 0);
        let replicas = &mut self.replicas.kinds[self.replicas.all[slot].kind];
        if is_drawn {
            let state = &mut replicas.states[slot];
            state.copy_from_slice(&self.scratch[..state.len()]);
        }
        replicas.sending[slot][0].is_set = true;
    }

    /// Goes on from the state at the start of the scratch.
    pub(super) fn take_ownership(&mut self, slot: usize) {
        let replica = &mut self.replicas.all[slot];
        let (kind, replicas) =
            (&self.schema.kinds[replica.kind], &mut self.replicas.kinds[replica.kind]);
        let wire = &self.scratch[..kind.wire.payload_size()];
        self.uploads.owned += usize::from(!std::mem::replace(&mut replica.is_owned, true));
        replicas.wire[slot].copy_from_slice(wire);
        replicas.states[slot].copy_from_slice(&wire[..kind.size()]);
        replicas.sending[slot][0] = Sending { parent: kind.parent_in(wire), ..Sending::default() };
    }

    pub(super) fn give_up_ownership(&mut self, slot: usize, time: f64) {
        self.fade_from_drawn(slot);
        self.uploads.owned -= 1;
        let replica = &mut self.replicas.all[slot];
        replica.is_owned = false;
        if replica.newest_time.is_infinite() {
            // The server's first state of it has yet to come.
            let wire = &self.replicas.kinds[replica.kind].wire[slot];
            self.scratch[..wire.len()].copy_from_slice(wire);
            self.show(slot, time.next_down(), true);
        }
    }

    /// Takes the states that the game has set into their parents' spaces, as those were drawn.
    pub(super) fn settle_owned(&mut self) {
        for kind in 0..self.schema.kinds.len() {
            if self.uploads.owned > 0 && self.schema.kinds[kind].config.mode == Mode::Owned {
                for index in 0..self.replicas.kinds[kind].slots.len() {
                    self.settle(self.replicas.kinds[kind].slots[index] as usize);
                }
            }
        }
    }

    fn settle(&mut self, slot: usize) {
        let (replica, parent) = (self.replicas.all[slot], self.own_parent(slot));
        let pose = parent.and_then(|parent| self.pose_of(parent, 0));
        let is_orphan = parent.is_some_and(|parent| !self.replicas.is_present(parent));
        if is_orphan && self.replicas.kinds[replica.kind].riding[slot][0].parent.is_some() {
            self.keep_in_world(slot);
        }
        let (kind, replicas) =
            (&self.schema.kinds[replica.kind], &mut self.replicas.kinds[replica.kind]);
        let sending = &mut replicas.sending[slot][0];
        if replica.is_owned && std::mem::take(&mut sending.is_set) {
            sending.parent = parent.filter(|_| pose.is_some());
            kind.write_wire(&replicas.states[slot], sending.parent, &mut replicas.wire[slot]);
            pose.inspect(|pose| kind.pose.move_to_local(pose, &mut replicas.wire[slot]));
        }
    }

    /// The local time that the owned entities' states belong to.
    pub(super) fn upload_time(&self) -> f64 {
        let since_tick = self.frame.tick_fraction * self.schema.config.tick_rate.interval();
        self.frame.local_time - if self.uploads.follows_ticks { since_tick } else { 0.0 }
    }

    /// Says whether states are due in this frame. Their stamp goes even while it owns nothing, so
    /// that the server's clock for it is ready.
    pub(super) fn plan_upload(&mut self) -> bool {
        let (now, interval) = (self.frame.local_time, self.schema.send_interval());
        // A frame that is a hair early must not put the send off by a whole frame.
        let is_due = self.schema.has_owned_kinds()
            && self.uploads.next_time.is_none_or(|next| now >= next - 1e-4);
        if is_due {
            self.uploads.next_time =
                Some((self.uploads.next_time.unwrap_or(now) + interval).max(now));
            self.uploads.cursor = Some((0, 0));
        }
        is_due
    }

    /// The stamp of the states that the next datagram is to have.
    pub(super) fn upload_stamp(&mut self) -> Option<f64> {
        let time = self.upload_time();
        if self.uploads.cursor == Some((0, 0)) {
            self.settle_owned();
            self.uploads
                .cursor
                .take_if(|_| self.uploads.last_stamp.is_some_and(|last| time < last));
        }
        self.uploads.cursor.map(|_| *self.uploads.last_stamp.insert(time))
    }

    /// Writes the states that have changed, from the cursor on, until one does not fit.
    pub(super) fn write_uploads(&mut self, stamp: f64, writer: &mut Writer<'_>) {
        while let Some((kind, index)) = self.uploads.cursor {
            let Some(replicas) = self.replicas.kinds.get(kind).filter(|_| self.uploads.owned > 0)
            else {
                return self.uploads.cursor = None;
            };
            let slot = replicas
                .slots
                .get(index)
                .filter(|_| self.schema.kinds[kind].config.mode == Mode::Owned);
            self.uploads.cursor = Some(match slot.map(|&slot| slot as usize) {
                None => (kind + 1, 0),
                Some(slot) if self.write_upload(slot, stamp, writer) => (kind, index + 1),
                Some(_) => return,
            });
        }
    }

    /// Says whether it is dealt with.
    fn write_upload(&mut self, slot: usize, stamp: f64, packet: &mut Writer<'_>) -> bool {
        let replica = &self.replicas.all[slot];
        if !replica.is_owned {
            return true;
        }
        let (kind, replicas) =
            (&self.schema.kinds[replica.kind], &mut self.replicas.kinds[replica.kind]);
        let (lanes, copies) =
            (&mut self.lanes[..kind.rounded.lanes()], &mut replicas.sending[slot][0].copies);
        kind.rounded.quantize(&replicas.wire[slot], lanes);
        let is_resting = *copies > 0 && replicas.sent[slot] == *lanes;
        if is_resting && *copies > RESTING_COPIES {
            return true;
        }
        let is_reliable = is_resting && *copies == RESTING_COPIES;
        let mut writer = Writer::new(&mut self.message);
        let head = if is_reliable { Request::Rest.write(stamp, &mut writer) } else { Ok(()) };
        let written = head
            .and_then(|()| {
                Upload { slot, epoch: replica.ownership.epoch, is_resting }.write(&mut writer)
            })
            .and_then(|()| write_lanes(&mut writer, lanes));
        let len = written.map_or(0, |()| writer.written());
        if is_reliable {
            // With no room in the channel, it is tried again at the next send.
            *copies += u8::from(self.requests.push(&self.message[..len]));
        } else if packet.bytes(&self.message[..len]).is_ok() {
            *copies = if is_resting { *copies + 1 } else { 1 };
            replicas.sent[slot].copy_from_slice(lanes);
        } else {
            return false;
        }
        true
    }
}
