//! Packs the newest snapshot into one client's datagrams.

use std::ops::Range;

use super::connection::Connection;
use super::deliveries::Delivery;
use super::interest::Interest;
use super::notices::Round;
use super::priorities::{Due, Snapshots, keep_most_urgent, list_due};
use super::world::World;
use crate::clock::Clock;
use crate::replication::Schema;
use crate::replication::codec::{Baselines, Lanes, Model, Trainer, Update, UpdateWriter};
use crate::replication::packet::{
    self, CHECKSUM_SIZE, PacketKind, STATE_OVERHEAD, Sections, StateHeader,
};
use crate::{Result, memory};

/// The most that an acknowledgement of inputs takes.
const MAX_TIMING_SIZE: usize = 256;
/// Loss from which an entity that is sent seldom needs a delay of two gaps.
const LOSSY: f64 = 0.002;
/// Training costs several times the coding, so it is rationed, in updates.
const TRAINING_RESERVE: usize = 4000;
const LEAST_TRAINING_COST: usize = 32;

/// The datagrams of one snapshot, which are all written before the first leaves.
pub(super) struct Outbox {
    bytes: Box<[u8]>,
    packet_size: usize,
    lengths: Vec<usize>,
    taken: usize,
}

impl Outbox {
    pub fn new(schema: &Schema) -> Result<Self> {
        let packet_size = schema.config.max_packet_size;
        let lanes = schema.kinds.iter().map(|kind| kind.config.max_entities * kind.rounded.lanes());
        let parts = (2 * lanes.sum::<usize>() / packet_size + 8).min(u8::MAX.into());
        let (bytes, lengths) =
            (memory::filled(parts * packet_size, 0)?, memory::with_capacity(parts)?);
        Ok(Self { bytes, packet_size, lengths, taken: 0 })
    }

    pub fn max_parts(&self) -> usize {
        self.bytes.len() / self.packet_size
    }

    pub fn clear(&mut self) {
        self.lengths.clear();
        self.taken = 0;
    }

    fn take(&mut self, packet: &mut [u8]) -> Option<usize> {
        let len = *self.lengths.get(self.taken)?;
        packet[..len].copy_from_slice(&self.bytes[self.taken * self.packet_size..][..len]);
        packet[StateHeader::PARTS_AT] = self.lengths.len() as u8;
        self.taken += 1;
        Some(packet::seal(packet, len))
    }
}

/// The model in use, and the one that takes over if its training datagram is acknowledged.
pub(super) struct Models {
    current: Model,
    candidate: Model,
    trainer: Trainer,
    number: u8,
    candidate_number: u8,
    /// The sequence of the training datagram that is on its way.
    awaited: Option<i64>,
    credit: isize,
}

impl Models {
    pub fn new(schema: &Schema) -> Result<Self> {
        let groups = schema.groups();
        let (current, candidate) = (Model::new(groups)?, Model::new(groups)?);
        let trainer = Trainer::new(groups)?;
        Ok(Self {
            current,
            candidate,
            trainer,
            number: 0,
            candidate_number: 0,
            awaited: None,
            credit: 0,
        })
    }

    pub fn reset(&mut self) {
        self.current.reset();
        (self.number, self.candidate_number, self.awaited) = (0, 0, None);
        self.credit = TRAINING_RESERVE as isize;
    }

    pub fn acknowledge(&mut self, sequence: i64) {
        if self.awaited.take_if(|awaited| *awaited == sequence).is_some() {
            std::mem::swap(&mut self.current, &mut self.candidate);
            self.number = self.candidate_number;
        }
    }

    pub fn give_up_before(&mut self, sequence: i64) {
        self.awaited.take_if(|awaited| *awaited < sequence);
    }

    /// The share of a snapshot's updates from which on a datagram trains, if one is to.
    fn plan_training(&mut self, updates: usize) -> Option<usize> {
        self.credit = (self.credit + (updates / 32).max(8) as isize).min(TRAINING_RESERVE as isize);
        // It varies, so that every kind has its turn.
        let start = updates * usize::from(self.candidate_number.reverse_bits()) / 256;
        (updates > 0 && self.awaited.is_none() && self.credit > 0).then_some(start)
    }

    fn begin_training(&mut self) -> u8 {
        self.trainer.clear();
        let next = self.candidate_number.wrapping_add(1);
        self.candidate_number = next.wrapping_add(u8::from(next == self.number));
        self.candidate_number
    }

    fn end_training(&mut self, sequence: i64, updates: usize) {
        self.trainer.derive(&self.current, &mut self.candidate);
        self.awaited = Some(sequence);
        self.credit -= updates.max(LEAST_TRAINING_COST) as isize;
    }
}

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
        let is_sent = self.outbox.taken == self.outbox.lengths.len();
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
        let (interval, hold) = (schema.send_interval(), 0.9 * self.outbox.bytes.len() as f64);
        self.budget.refill(schema.time_of(snapshot - last), interval, hold);
        self.outbox.clear();

        // The channel may take all the credit only while states leave it unused.
        let credit = self.budget.credit - (STATE_OVERHEAD + timing_len.unwrap_or(0)) as f64;
        let wanted = self.due.len() as f64 * self.budget.lane_cost * schema.max_lanes() as f64;
        let channel_room = (credit - wanted.min(credit / 2.0)).max(32.0) as usize;
        let is_caught_up = self.write_notices(world, snapshot, channel_room);
        self.notices.channel.begin_round(now, 1.25 * self.deliveries.round_trip() + 2.0 * interval);

        let snapshots = Snapshots { now: snapshot, last };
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
            if !has_more || is_overdrawn || self.outbox.lengths.len() == self.outbox.max_parts() {
                break;
            }
        }
        self.due[packing.next..]
            .iter()
            .for_each(|due| self.interests[due.slot as usize].skipped |= 1);
        self.budget.observe(packing.update_bytes, packing.lanes);
        self.counts.updates_sent += packing.next as u64;
        self.counts.updates_skipped += (listed - packing.next) as u64;
        Ok(())
    }

    /// Says whether the client has now been written all that it is due.
    fn write_notices(&mut self, world: &World, snapshot: i64, room: usize) -> bool {
        let round = &mut Round {
            world,
            client: self.client,
            snapshot,
            interests: &mut self.interests,
            room,
        };
        self.needs_scan = self.needs_scan && !self.notices.scan(round);
        let is_caught_up = !self.needs_scan && self.notices.follow(round);
        self.notices.end_round(snapshot);
        is_caught_up
    }

    fn write_part(&mut self, world: &World, packing: &mut Packing<'_>) -> Result<()> {
        let (part, size, sequence) =
            (self.outbox.lengths.len(), self.outbox.packet_size, self.deliveries.next);
        let packet = &mut self.outbox.bytes[part * size..][..size];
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
        let slots: Range<u32> =
            due[..updates].last().map_or(0..0, |last| due[0].slot..last.slot + 1);
        self.deliveries.record(Delivery { snapshot: packing.snapshot, slots, left: packing.now });
        self.outbox.lengths.push(head + bytes);
        self.budget.credit -= (head + bytes + CHECKSUM_SIZE) as f64;
        packing.next += updates;
        packing.lanes += lanes;
        packing.update_bytes += bytes;
        Ok(())
    }
}

/// The updates of one datagram.
struct Updates<'a> {
    world: &'a World,
    snapshot: i64,
    is_lossy: bool,
    /// If so, a first update that does not fit never will, unless it goes raw.
    has_whole_datagram: bool,
}

#[derive(Default)]
struct Written {
    updates: usize,
    lanes: usize,
    bytes: usize,
}

impl Updates<'_> {
    fn write(
        &self,
        mut writer: UpdateWriter<'_>,
        mut due: &[Due],
        interests: &mut [Interest],
    ) -> Written {
        let mut written = Written::default();
        for kind in 0..self.world.stores.len() {
            let end = self.world.stores[kind].used.end;
            let of_kind;
            (of_kind, due) = due.split_at(due.partition_point(|due| (due.slot as usize) < end));
            let count = self.write_kind(&mut writer, kind, of_kind, interests);
            written.updates += count;
            written.lanes += count * self.world.schema.kinds[kind].rounded.lanes();
            if count < of_kind.len() {
                break;
            }
        }
        Written { bytes: writer.finish(), ..written }
    }

    /// Gives how many fitted.
    fn write_kind(
        &self,
        writer: &mut UpdateWriter<'_>,
        kind: usize,
        due: &[Due],
        interests: &mut [Interest],
    ) -> usize {
        let Self { world, snapshot, is_lossy, .. } = *self;
        let (kind, store) = (&world.schema.kinds[kind], &world.stores[kind]);
        let window = u64::MAX >> (u64::BITS as usize - world.schema.baseline_window());
        // Neighbours have mostly been acknowledged together.
        let (mut mask, mut baselines) = (0, Baselines::default());
        for (count, due) in due.iter().enumerate() {
            let (slot, interest) = (due.slot as usize, &mut interests[due.slot as usize]);
            if interest.acknowledged != mask {
                (mask, baselines) =
                    (interest.acknowledged, Baselines::choose(interest.acknowledged & window));
            }
            let (is_exact, history) = (interest.is_exact, store.history(interest.is_exact));
            let mut update = Update {
                slot,
                baselines,
                is_resting: !is_exact && world.changed[slot] < snapshot,
                is_exact,
                is_raw: false,
                delay: interest.plan_delay(&world.schema, snapshot, is_lossy),
            };
            let groups = kind.quantizer(is_exact).groups();
            let lanes = Lanes {
                groups,
                baselines: baselines.lanes(&world.zeros, |age| &history.at(snapshot - age)[slot]),
            };
            while !writer.write(&update, lanes, &history.at(snapshot)[slot]) {
                if update.is_raw || !self.has_whole_datagram || !writer.is_empty() {
                    return count;
                }
                update.is_raw = true;
            }
            (interest.sent, interest.accumulated) = (interest.sent | 1, 0.0);
        }
        due.len()
    }
}
