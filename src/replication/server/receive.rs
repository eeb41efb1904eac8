//! Datagrams from clients, and the beginning and end of their connections.

use super::Server;
use super::lobby::Reply;
use crate::clock::Feed;
use crate::replication::message::{Request, Upload, read_lanes};
use crate::replication::packet::{self, Answer, CommandHeader, PacketKind};
use crate::replication::valid_id;
use crate::replication::{Event, EventType, Mode, Reason, Received, Schema, description};
use crate::time::valid_time;
use crate::wire::{Reader, malformed};
use crate::{Error, ErrorKind, Result};

/// A client's event waits no longer than this for its time to come, whatever time it names.
const LONGEST_WAIT: f64 = 2.0;

/// Reads the head and the lanes of one of an owner's states.
fn read_upload(schema: &Schema, reader: &mut Reader<'_>, lanes: &mut [i32]) -> Result<Upload> {
    let upload = Upload::read(reader)?;
    let kind = schema.kind_at(upload.slot).map(|kind| &schema.kinds[kind]);
    let kind = kind.filter(|kind| kind.config.mode == Mode::Owned).ok_or_else(|| {
        malformed("has a state for slot {}, which no client can own").with(upload.slot)
    })?;
    read_lanes(reader, &mut lanes[..kind.rounded.lanes()]).map(|()| upload)
}

impl Server {
    /// Takes in a datagram that came at local time `arrival`. `client` is the game's own number for
    /// the sender, such as its transport's connection id. A new one joins by itself.
    ///
    /// A client with another schema is an [`ErrorKind::Mismatch`], and is told.
    pub fn receive(&mut self, client: u64, arrival: f64, packet: &[u8]) -> Result<Received> {
        self.receive_from(client, false, arrival, packet)
    }

    pub(in crate::replication) fn receive_from(
        &mut self,
        client: u64,
        is_local: bool,
        arrival: f64,
        packet: &[u8],
    ) -> Result<Received> {
        valid_id("client", client)?;
        valid_time("arrival", arrival)?;
        let (schema, kinds) = (&self.world.schema, [PacketKind::Hello, PacketKind::Command]);
        let (kind, number, mut reader) =
            packet::open(packet, schema.config.max_packet_size, kinds)?;
        let reply = |answer| Reply { client, is_local, number, answer };
        let place = self.clients.get(client);
        self.check_side(client, is_local)?;
        let has_room = place.is_some() || self.clients.len() < self.connections.len();
        let lobby = self.lobby.get_mut();
        if kind == PacketKind::Hello {
            let compared = description::compare(schema, reader);
            let answer = match compared {
                Err(error) if error.kind() != ErrorKind::Mismatch => return Err(error),
                Err(_) => Answer::Mismatch,
                Ok(()) if has_room => {
                    Answer::Welcome { connection: lobby.invite(client, number), client }
                }
                Ok(()) => Answer::Full,
            };
            lobby.answer(reply(answer));
            return compared.map(|()| Received::Accepted);
        }

        let header = CommandHeader::read(&mut reader)?;
        let mut uploads = reader.clone();
        while header.upload.is_some() && !uploads.is_empty() {
            read_upload(schema, &mut uploads, &mut self.scratch_lanes)?;
        }
        uploads.finish()?;
        let place = place.filter(|&place| self.connections[place].get_mut().number == number);
        // A datagram that is going to be refused must not begin a connection, or end an old one.
        if place.is_none()
            && let Some((packet, inputs)) =
                header.sections.timing.zip(self.connections[0].get_mut().inputs.as_ref())
        {
            inputs.check_packet(&self.clock, packet)?;
        }
        let place = match place {
            Some(place) => place,
            None if header.leaves || !self.events.has_room() => return Ok(Received::Ignored),
            None if has_room && lobby.admit(client, number) => {
                self.connect(client, number, is_local, arrival)
            }
            None => {
                lobby.answer(reply(Answer::Unknown));
                return Ok(Received::Ignored);
            }
        };
        self.take_command(place, arrival, &header, reader)?;
        Ok(Received::Accepted)
    }

    /// A host and a remote client must not replace each other, as a client that restarts does.
    pub(crate) fn check_side(&self, client: u64, is_local: bool) -> Result<()> {
        let place = self.clients.get(client);
        if place.is_some_and(|place| self.connections[place].lock().is_local != is_local) {
            let rule = "{} is given to both the host and a remote client";
            return Err(Error::new(ErrorKind::State, "client", rule).with(client));
        }
        Ok(())
    }

    fn take_command(
        &mut self,
        place: usize,
        arrival: f64,
        header: &CommandHeader<'_>,
        mut uploads: Reader<'_>,
    ) -> Result<()> {
        let connection = self.connections[place].get_mut();
        connection.receive(&self.clock, arrival, header)?;
        if let Some((stamp, clock)) = header.upload.zip(connection.clock.as_mut())
            && clock.feed_snapshot(arrival, stamp, false).is_ok_and(|feed| feed != Feed::Rejected)
        {
            while let Ok(upload) =
                read_upload(&self.world.schema, &mut uploads, &mut self.scratch_lanes)
            {
                self.take_upload(place, stamp, upload);
            }
        }
        if header.leaves {
            self.disconnect(place, Reason::Goodbye);
        }
        Ok(())
    }

    /// The caller has made sure of the room.
    fn connect(&mut self, client: u64, number: u32, is_local: bool, now: f64) -> usize {
        if let Some(old) = self.clients.get(client) {
            self.disconnect(old, Reason::Restarted);
        }
        let place = self.clients.insert(client).unwrap_or_default();
        self.connections[place].get_mut().begin(&self.world, client, number, is_local, now);
        self.report(EventType::Joined, Reason::Asked, client, None);
        place
    }

    /// Ends a client's connection, as when the transport has lost it. If it goes on sending, it
    /// joins again.
    pub fn remove_client(&mut self, client: u64) -> Result<()> {
        self.place_of(client).map(|place| self.disconnect(place, Reason::Asked))
    }

    pub(super) fn disconnect(&mut self, place: usize, reason: Reason) {
        // What it sent before it left still counts.
        while self.events.has_room() && self.release_request(place, true) == Ok(true) {}
        let connection = self.connections[place].get_mut();
        let client = connection.client;
        (connection.is_live, connection.is_ready) = (false, false);
        self.clients.remove(client);
        self.trim_journal();
        for slot in 0..self.world.entities.len() {
            let entity = self.world.entities[slot];
            if !entity.is_alive || entity.ownership.owner != Some(client) {
                continue;
            }
            if self.world.kind_of(slot).0.config.outlives_owner && self.world.journal.has_room(0) {
                self.hand_over(slot, None);
                self.report(EventType::OwnerChanged, reason, client, Some(slot));
            } else {
                self.despawn_slot(slot);
                self.report(EventType::Despawned, reason, client, Some(slot));
            }
        }
        self.report(EventType::Left, reason, client, None);
    }

    fn report(&mut self, what: EventType, reason: Reason, client: u64, slot: Option<usize>) {
        let entity = slot.map(|slot| self.world.entities[slot]);
        let (kind, entity) = (entity.map_or(0, |it| it.kind), entity.map(|it| it.id));
        let client = Some(client).filter(|_| what != EventType::OwnerChanged);
        self.events.push(Event { what, reason, kind, entity, client, time: self.time() }, &[]);
    }

    /// Hands the game the events whose time has come. Clients take turns, so none can crowd out
    /// the others.
    pub(super) fn release_requests(&mut self) {
        let mut is_busy = true;
        while std::mem::take(&mut is_busy) {
            for place in 0..self.connections.len() {
                if self.connections[place].get_mut().is_live && self.events.has_room() {
                    match self.release_request(place, false) {
                        Ok(was_released) => is_busy |= was_released,
                        Err(_) => self.disconnect(place, Reason::Protocol),
                    }
                }
            }
        }
    }

    /// Acts on a client's next message, if it has come and is due. Says whether it did.
    fn release_request(&mut self, place: usize, is_last_call: bool) -> Result<bool> {
        let (now, schema) = (self.time(), &self.world.schema);
        let connection = self.connections[place].get_mut();
        let Some(message) = connection.requests.peek()? else { return Ok(false) };
        let mut reader = Reader::new(message);
        let (time, request) = Request::read(&mut reader)?;
        let Request::Event { kind, entity, is_on_own_clock } = request else {
            let upload = read_upload(schema, &mut reader, &mut self.scratch_lanes)?;
            connection.requests.consume();
            self.take_upload(place, time, upload);
            return Ok(true);
        };
        let data = reader.rest();
        schema.check_event(kind, data.len())?;
        let playback = if is_on_own_clock { self.owners.render_time(place) } else { Some(now) };
        let is_early =
            playback.is_some_and(|reached| (0.0..LONGEST_WAIT).contains(&(time - reached)));
        if is_early && playback != Some(time) && !is_last_call {
            return Ok(false);
        }
        let client = Some(connection.client);
        self.events.push(Event { kind, entity, client, time: now, ..Event::default() }, data);
        connection.requests.consume();
        Ok(true)
    }
}
