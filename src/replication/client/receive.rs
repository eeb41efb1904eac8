//! Datagrams from the server.

use super::Client;
use super::link::ConnectionState;
use crate::clock::Feed;
use crate::replication::packet::{self, Answer, PacketKind, StateHeader};
use crate::replication::{Reason, Received, description};
use crate::time::valid_time;
use crate::wire::{Reader, possible_time};
use crate::{ErrorKind, Result};

impl Client {
    /// Takes in a datagram that came at local time `arrival`. A server with another schema is an
    /// [`ErrorKind::Mismatch`] that names what differs.
    pub fn receive(&mut self, arrival: f64, packet: &[u8]) -> Result<Received> {
        valid_time("arrival", arrival)?;
        let (size, kinds) =
            (self.schema.config.max_packet_size, [PacketKind::Reply, PacketKind::State]);
        let is_taken = match packet::open(packet, size, kinds)? {
            (PacketKind::Reply, number, reader) => self.take_reply(number, arrival, reader)?,
            (_, number, reader) => self.is_on(number) && self.take_state(arrival, reader)?,
        };
        self.counts.packets_received += 1;
        self.counts.bytes_received += packet.len() as u64;
        self.counts.packets_ignored += u64::from(!is_taken);
        Ok(if is_taken { Received::Accepted } else { Received::Ignored })
    }

    fn is_on(&self, connection: u32) -> bool {
        self.link.status == ConnectionState::Connected && self.link.number == connection
    }

    fn take_reply(&mut self, number: u32, arrival: f64, mut reader: Reader<'_>) -> Result<bool> {
        let answer = Answer::read(&mut reader)?;
        let is_asking =
            !matches!(self.link.status, ConnectionState::Connected | ConnectionState::Disconnected);
        let is_awaited = is_asking && number == self.link.token;
        if answer != Answer::Mismatch {
            reader.clone().finish()?;
        }
        match answer {
            Answer::Unknown if self.is_on(number) => self.start_over(Reason::Restarted),
            Answer::Welcome { connection, client } if is_awaited && self.events.has_room() => {
                self.join(connection, client, arrival);
            }
            Answer::Full if is_awaited => self.link.status = ConnectionState::ServerFull,
            Answer::Mismatch if is_awaited => {
                description::compare(&self.schema, reader).inspect_err(|error| {
                    if error.kind() == ErrorKind::Mismatch {
                        self.link.status = ConnectionState::Mismatched;
                    }
                })?;
            }
            _ => return Ok(false),
        }
        Ok(true)
    }

    fn take_state(&mut self, arrival: f64, mut reader: Reader<'_>) -> Result<bool> {
        let header = StateHeader::read(&mut reader)?;
        let time = possible_time(self.schema.time_of(header.snapshot))?;
        let Some(sequence) = self.inbox.stage(&self.schema, &header, reader.rest())? else {
            return Ok(false);
        };
        let generation = self.clock.generation();
        match (header.sections.timing, &mut self.inputs) {
            (Some(ack), Some(inputs)) => drop(inputs.receive(&mut self.clock, arrival, ack)?),
            (Some(pong), None) => drop(self.clock.feed_pong(arrival, pong)?),
            (None, _) => {}
        }
        let (part, parts) = (header.part.into(), header.parts.into());
        let feed = self.clock.feed_snapshot_part(arrival, time, false, part, parts)?;
        if self.clock.generation() != generation {
            // The interpolators forget their states, and the server would not send rests again.
            self.start_over(Reason::Restarted);
            return Ok(false);
        }
        self.link.last_heard = self.link.last_heard.max(arrival);
        if feed == Feed::Rejected {
            return Ok(false);
        }

        self.inbox.accept(&header, sequence);
        if let Some(ack) = header.sections.channel_ack {
            self.requests.acknowledge(ack, arrival);
        }
        let end = header.sections.chunk.map_or(0, |chunk| self.notices.receive(chunk));
        if header.is_caught_up && header.part == 0 && self.link.completing.is_none() {
            self.link.completing = Some((header.snapshot, end));
        }
        for index in 0..self.inbox.staged.len() {
            self.take_update(index, header.snapshot);
        }
        Ok(true)
    }
}
