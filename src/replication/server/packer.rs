//! Packs the newest snapshot into one client's datagrams.

use super::connection::Connection;
use super::deliveries::{ALL_SLOTS, Delivery};
use super::notices::Round;
use super::priorities::{Snapshots, keep_most_urgent, list_due};
use super::updates::{Updates, Written};
use super::world::World;
use crate::Result;
use crate::clock::Clock;
use crate::replication::codec::UpdateWriter;
use crate::replication::packet::{
    self, CHECKSUM_SIZE, PacketKind, STATE_OVERHEAD, Sections, StateHeader,
};

/// The most that an acknowledgement of inputs takes.
const MAX_TIMING_SIZE: usize = 256;
/// Loss from which an entity that is sent seldom needs a delay of two gaps.
const LOSSY: f64 = 0.002;

/// What is left to do of one snapshot.
struct Packing<'a> {
    snapshot: i64,
    now: f64,
    is_caught_up: bool,
    timing: Option<&'a [u8]>,
    /// The bytes that the channel may still take.
    channel_room: usize,
    /// The place in the list of the next update, and of the one from which a datagram trains.
    next: usize,
    trains_from: Option<usize>,
    update_bytes: usize,
    lanes: usize,
}

impl Connection {
    pub fn poll(
        &mut self,
        world: &World,
        clock: &Clock,
        now: f64,
        packet: &mut [u8],
    ) -> Result<Option<usize>> {
        if !self.is_ready {
            return Ok(None);
        }
        let is_sent = self.outbox.is_sent();
        if let Some(snapshot) = world.snapshot.filter(|_| is_sent && world.snapshot != self.packed)
        {
            self.pack(world, clock, snapshot, now)?;
        }
        Ok(self.outbox.take(packet).inspect(|&len| {
            self.counts.packets_sent += 1;
            self.counts.bytes_sent += len as u64;
        }))
    }

    fn pack(&mut self, world: &World, clock: &Clock, snapshot: i64, now: f64) -> Result<()> {
        let (schema, mut timing) = (&world.schema, [0; MAX_TIMING_SIZE]);
        let timing_len = match (&mut self.inputs, self.ping.take()) {
            (Some(inputs), _) => Some(inputs.pack(clock, now, &mut timing)?),
            (None, Some(ping)) => {
                clock.write_pong(ping.arrival, now, &ping.bytes[..ping.len], &mut timing).ok()
            }
            (None, None) => None,
        };
        let last = self.packed.replace(snapshot).unwrap_or(snapshot - 1);
        let acknowledged = self.receipts.take_whole(last, &mut self.interests.all);
        let (interval, hold) = (
            schema.send_interval(),
            0.9 * (self.outbox.max_parts() * schema.config.max_packet_size) as f64,
        );
        self.budget.refill(schema.time_of(snapshot - last), interval, hold);
        self.outbox.clear();

        // The channel may take all the credit only while states leave it unused.
        let credit = self.budget.credit - (STATE_OVERHEAD + timing_len.unwrap_or(0)) as f64;
        let wanted = self.due.len() as f64 * self.budget.lane_cost * schema.max_lanes() as f64;
        let channel_room = (credit - wanted.min(credit / 2.0)).max(32.0) as usize;
        let is_caught_up = self.write_notices(world, snapshot, channel_room);
        self.notices.channel.begin_round(now, 1.25 * self.deliveries.round_trip() + 2.0 * interval);

        let snapshots = Snapshots { now: snapshot, last, acknowledged };
        let lanes = list_due(
            world,
            (self.client, &self.notices),
            snapshots,
            &mut self.interests,
            &mut self.due,
        );
        let (listed, credit) =
            (self.due.len(), credit - self.notices.channel.unsent().min(channel_room) as f64);
        if lanes as f64 * self.budget.lane_cost > credit {
            keep_most_urgent(
                world,
                snapshots,
                credit / self.budget.lane_cost,
                &mut self.interests,
                &mut self.due,
            );
        }

        let mut packing = Packing {
            snapshot,
            now,
            is_caught_up,
            timing: timing_len.map(|len| &timing[..len]),
            channel_room,
            next: 0,
            trains_from: self.models.plan_training(self.due.len()),
            update_bytes: 0,
            lanes: 0,
        };
        loop {
            self.write_part(world, &mut packing)?;
            let has_chunk = packing.channel_room > 0 && self.notices.channel.unsent() > 0;
            let is_overdrawn = self.budget.credit < -(schema.config.max_packet_size as f64)
                && self.due[packing.next..].iter().all(|due| due.urgency.is_finite());
            let has_more = has_chunk || packing.next < self.due.len();
            if !has_more || is_overdrawn || self.outbox.parts() == self.outbox.max_parts() {
                break;
            }
        }
        self.due[packing.next..].iter().for_each(|due| due.put_off(&mut self.interests));
        self.budget.observe(packing.update_bytes, packing.lanes);
        self.counts.updates_sent += packing.next as u64;
        self.counts.updates_skipped += (listed - packing.next) as u64;
        Ok(())
    }

    /// Says whether the client has now been written all of the journal.
    fn write_notices(&mut self, world: &World, snapshot: i64, room: usize) -> bool {
        let round = &mut Round {
            world,
            client: self.client,
            snapshot,
            interests: &mut self.interests,
            room,
        };
        self.needs_scan = self.needs_scan && !self.notices.scan(round);
        if self.needs_scan {
            // News must not wait until a long join has ended.
            round.room = self.notices.channel.unsent() + room;
        }
        let is_caught_up = self.notices.follow(round);
        self.notices.end_round(snapshot);
        is_caught_up
    }

    fn write_part(&mut self, world: &World, packing: &mut Packing<'_>) -> Result<()> {
        let (part, size, sequence) =
            (self.outbox.parts(), world.schema.config.max_packet_size, self.deliveries.next);
        let packet = self.outbox.next_part();
        let mut sections = Sections { timing: packing.timing.take(), ..Sections::default() };
        let room = size - STATE_OVERHEAD - sections.overhead();
        let chunk_room = packing.channel_room.min(room);
        sections.channel_ack = self.requests.take_ack();
        sections.chunk = self
            .notices
            .channel
            .next_chunk(chunk_room)
            .filter(|chunk| part == 0 || chunk.len() > 0);
        let chunk_len = sections.chunk.map_or(0, |chunk| chunk.len());
        packing.channel_room -= chunk_len;

        let due = &self.due[packing.next..];
        let likely = ((room - chunk_len) as f64
            / (self.budget.lane_cost * world.schema.max_lanes() as f64))
            as usize;
        let trains =
            packing.trains_from.take_if(|from| *from < packing.next + likely.min(due.len()));
        let header = StateHeader {
            sequence: sequence as u16,
            part: part as u8,
            parts: 0,
            model: self.models.number,
            trains: trains.map(|_| self.models.begin_training()),
            snapshot: packing.snapshot,
            is_caught_up: packing.is_caught_up,
            sections,
        };
        let mut writer = packet::begin(PacketKind::State, self.number, packet)?;
        header.write(&mut writer)?;
        let head = writer.written();

        let trainer = trains.map(|_| &mut self.models.trainer);
        let writer = UpdateWriter::new(
            &mut packet[head..size - CHECKSUM_SIZE],
            &self.models.current,
            trainer,
            &mut self.models.symbols,
        );
        let updates = Updates {
            world,
            snapshot: packing.snapshot,
            is_lossy: self.deliveries.loss > LOSSY,
            has_whole_datagram: head + CHECKSUM_SIZE <= STATE_OVERHEAD,
        };
        let Written { updates, lanes, bytes } = updates.write(writer, due, &mut self.interests);
        if trains.is_some() {
            self.models.end_training(sequence, updates);
        }
        let first_of = |place: usize| match place {
            0 => ALL_SLOTS.start,
            _ => self.due.get(place).map_or(ALL_SLOTS.end, |due| due.slot),
        };
        let slots = first_of(packing.next)..first_of(packing.next + updates);
        self.deliveries.record(Delivery { snapshot: packing.snapshot, slots, left: packing.now });
        self.outbox.end_part(head + bytes);
        self.budget.credit -= (head + bytes + CHECKSUM_SIZE) as f64;
        packing.next += updates;
        packing.lanes += lanes;
        packing.update_bytes += bytes;
        Ok(())
    }
}
