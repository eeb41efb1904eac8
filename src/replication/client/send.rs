//! The client's datagrams.

use super::Client;
use super::link::{ConnectionState, GOODBYES};
use crate::Result;
use crate::clock::MAX_PING_SIZE;
use crate::input::MAX_INPUT_SIZE;
use crate::replication::description;
use crate::replication::packet::{
    self, COMMAND_OVERHEAD, CommandHeader, MAX_ACK_BYTES, PacketKind, Sections,
};
use crate::time::valid_time;

/// Seconds between hellos, and between those to a server that has refused one.
const HELLO_INTERVAL: f64 = 0.1;
const REFUSED_INTERVAL: f64 = 1.0;
/// The longest that a connection stays silent.
const KEEP_ALIVE: f64 = 0.1;
/// With no inputs to measure the link, pings do: often at first, and then seldom.
const FIRST_PINGS: u32 = 10;
const PING_INTERVALS: [f64; 2] = [0.05, 0.5];
/// The most datagrams in one frame that carry the channel's bytes.
const CHUNKS_PER_ROUND: usize = 4;

impl Client {
    /// Writes the next datagram, which leaves at local time `now`, and gives its length. `packet`
    /// needs room for `max_packet_size`.
    pub fn poll_packet(&mut self, now: f64, packet: &mut [u8]) -> Result<Option<usize>> {
        self.schema.check_packet_room(packet.len())?;
        self.clock.check_departure(valid_time("now", now)?)?;
        self.end_tick();
        let packet = &mut packet[..self.schema.config.max_packet_size];
        let len = match self.link.status {
            ConnectionState::Connected => self.write_command(now, packet)?,
            ConnectionState::Disconnected => self.write_goodbye(now, packet)?,
            ConnectionState::Connecting => self.write_hello(now, HELLO_INTERVAL, packet)?,
            ConnectionState::ServerFull | ConnectionState::Mismatched => {
                self.write_hello(now, REFUSED_INTERVAL, packet)?
            }
        };
        Ok(len.map(|len| packet::seal(packet, len)).inspect(|&len| {
            self.link.last_sent = Some(now);
            self.counts.packets_sent += 1;
            self.counts.bytes_sent += len as u64;
        }))
    }

    /// Decides whether this frame sends.
    pub(super) fn plan_sending(&mut self) {
        let is_overdue =
            self.link.last_sent.is_none_or(|last| self.frame.local_time - last >= KEEP_ALIVE);
        let has_news = match self.inputs {
            Some(_) if self.frame.started => self.frame.input_ticks.count > 0,
            _ => self.inbox.has_news(),
        };
        self.link.is_due |= self.plan_upload() | is_overdue | has_news;
        self.link.round_len = 0;
    }

    fn write_hello(&self, now: f64, interval: f64, packet: &mut [u8]) -> Result<Option<usize>> {
        if self.link.last_sent.is_some_and(|last| now - last < interval) {
            return Ok(None);
        }
        let mut writer = packet::begin(PacketKind::Hello, self.link.token, packet)?;
        description::write(&self.schema, &mut writer)?;
        Ok(Some(writer.written()))
    }

    fn write_goodbye(&mut self, now: f64, packet: &mut [u8]) -> Result<Option<usize>> {
        let Some(left) = self.link.goodbyes.checked_sub(1) else { return Ok(None) };
        if left < GOODBYES / 2 && self.link.last_sent.is_some_and(|last| now - last < KEEP_ALIVE) {
            return Ok(None);
        }
        self.requests.resend();
        let chunk = self.requests.next_chunk(packet.len() - COMMAND_OVERHEAD);
        let sections = Sections { chunk, ..Sections::default() };
        let mut writer = packet::begin(PacketKind::Command, self.link.number, packet)?;
        CommandHeader { leaves: true, sections, ..CommandHeader::default() }.write(&mut writer)?;
        self.link.goodbyes = left;
        Ok(Some(writer.written()))
    }

    fn write_command(&mut self, now: f64, packet: &mut [u8]) -> Result<Option<usize>> {
        let is_first = std::mem::take(&mut self.link.is_due);
        let has_chunk = self.requests.unsent() > 0 && self.link.round_len < CHUNKS_PER_ROUND;
        if !is_first && !has_chunk && self.uploads.cursor.is_none() {
            return Ok(None);
        }
        let (mut timing, mut bits) = ([0; MAX_INPUT_SIZE + 128], [0; MAX_ACK_BYTES]);
        let (mut header, mut room) = (CommandHeader::default(), packet.len() - COMMAND_OVERHEAD);
        if is_first {
            let timeout =
                1.25 * self.clock.stats().round_trip + 2.0 * self.schema.send_interval() + 0.05;
            self.requests.begin_round(now, timeout);
            let timing_room = room.min(timing.len());
            let len = self.write_timing(now, &mut timing[..timing_room])?;
            header.sections.timing = len.map(|len| &timing[..len]);
            header.sections.channel_ack = self.notices.take_ack();
            header.acks = self.inbox.write_acks(&mut bits);
            room -= len.unwrap_or(0);
        }
        let stamp_room = room.checked_sub(size_of::<f64>());
        header.upload = stamp_room.and_then(|_| self.upload_stamp());
        let room = if self.link.round_len < CHUNKS_PER_ROUND { stamp_room.unwrap_or(0) } else { 0 };
        header.sections.chunk =
            self.requests.next_chunk(room).filter(|chunk| is_first || chunk.len() > 0);

        let mut writer = packet::begin(PacketKind::Command, self.link.number, packet)?;
        header.write(&mut writer)?;
        if let Some(stamp) = header.upload {
            self.write_uploads(stamp, &mut writer);
        }
        self.link.round_len += 1;
        Ok(Some(writer.written()))
    }

    fn write_timing(&mut self, now: f64, timing: &mut [u8]) -> Result<Option<usize>> {
        if let Some(inputs) = &mut self.inputs {
            return inputs.pack(&self.clock, now, timing).map(Some);
        }
        let interval = PING_INTERVALS[usize::from(self.link.pings >= FIRST_PINGS)];
        if self.link.last_ping.is_some_and(|last| now - last < interval) {
            return Ok(None);
        }
        (self.link.last_ping, self.link.pings) = (Some(now), self.link.pings.saturating_add(1));
        self.clock.write_ping(now, &mut timing[..MAX_PING_SIZE]).map(Some)
    }
}
