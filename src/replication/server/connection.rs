//! All that the server keeps for one client.

use super::ServerConfig;
use super::deliveries::Deliveries;
use super::interest::Interests;
use super::models::Models;
use super::notices::Notices;
use super::outbox::Outbox;
use super::priorities::{Budget, DueList};
use super::receipts::Receipts;
use super::world::World;
use crate::clock::{Clock, ClockConfig, MAX_PING_SIZE};
use crate::input::{InputInfo, InputServer, InputServerStats};
use crate::replication::Schema;
use crate::replication::channel::Receiver;
use crate::replication::packet::CommandHeader;
use crate::{Result, memory};

/// What a [`Server`](super::Server) has measured and counted of one client.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct ConnectionStats {
    /// The smoothed round trip, in seconds.
    pub round_trip: f64,
    /// The share of recent state datagrams that were lost, from 0 to 1.
    pub loss: f64,
    /// The bytes a second that it may be sent.
    pub budget: f64,
    /// Datagrams sent.
    pub packets_sent: u64,
    /// Their total length.
    pub bytes_sent: u64,
    /// Updates of entities sent.
    pub updates_sent: u64,
    /// Updates that the budget put off.
    pub updates_skipped: u64,
    /// Datagrams taken in.
    pub packets_received: u64,
    /// States from it that were not its to send, or came before it had heard of an override.
    pub refused_states: u64,
    /// Of its inputs; zeros if the schema has none.
    pub inputs: InputServerStats,
}

/// A ping that waits for the next snapshot.
pub(super) struct Ping {
    pub arrival: f64,
    pub bytes: [u8; MAX_PING_SIZE],
    pub len: usize,
}

pub(super) struct Connection {
    pub is_live: bool,
    /// A frame has begun since it joined, in which the game could say what it may see.
    pub is_ready: bool,
    /// It is the host's, whose datagrams never reach the transport.
    pub is_local: bool,
    pub client: u64,
    pub number: u32,
    pub last_heard: f64,

    pub inputs: Option<InputServer>,
    /// That of the last tick.
    pub input: Box<[u8]>,
    pub input_info: InputInfo,
    pub ping: Option<Ping>,
    /// Follows the client's own time, for the entities that it owns.
    pub clock: Option<Clock>,
    pub requests: Receiver,

    /// The last snapshot that it was sent.
    pub packed: Option<i64>,
    pub interests: Interests,
    /// What it sees may differ from what it knows.
    pub needs_scan: bool,
    pub notices: Notices,
    pub budget: Budget,
    pub due: DueList,
    pub models: Models,
    pub outbox: Outbox,
    pub deliveries: Deliveries,
    pub receipts: Receipts,
    pub counts: ConnectionStats,
}

impl Connection {
    pub fn new(schema: &Schema, config: &ServerConfig) -> Result<Self> {
        let inputs =
            schema.input.as_ref().map(|it| InputServer::new(&it.config, it.size, &it.fields));
        let snapshot_rate = schema.config.send_rate;
        let owner_clock = ClockConfig { tick_rate: None, snapshot_rate, ..ClockConfig::default() };
        let outbox = Outbox::new(schema)?;
        Ok(Self {
            is_live: false,
            is_ready: false,
            is_local: false,
            client: 0,
            number: 0,
            last_heard: 0.0,
            inputs: inputs.transpose()?,
            input: memory::filled(schema.input_size(), 0)?,
            input_info: InputInfo::default(),
            ping: None,
            clock: schema.has_owned_kinds().then(|| Clock::new(&owner_clock)).transpose()?,
            requests: Receiver::new(schema.config.channel_size, schema.max_message_size())?,
            packed: None,
            interests: Interests::new(schema.slots())?,
            needs_scan: false,
            notices: Notices::new(schema)?,
            budget: Budget::new(config.budget),
            due: DueList::new(schema.slots())?,
            models: Models::new(schema)?,
            deliveries: Deliveries::new(outbox.max_parts())?,
            receipts: Receipts::new()?,
            outbox,
            counts: ConnectionStats::default(),
        })
    }

    pub fn begin(&mut self, world: &World, client: u64, number: u32, is_local: bool, now: f64) {
        (self.is_live, self.is_local, self.last_heard) = (true, is_local, now);
        (self.client, self.number) = (client, number);
        self.inputs.iter_mut().for_each(InputServer::clear);
        self.input.fill(0);
        (self.input_info, self.ping) = (InputInfo::default(), None);
        self.clock.iter_mut().for_each(Clock::clear);
        self.requests.clear();
        (self.packed, self.needs_scan) = (None, true);
        for slot in world.used_slots() {
            self.interests.renew(slot, &world.kind_of(slot).0.config);
        }
        self.notices.begin(world.journal.end());
        self.budget = Budget::new(if is_local { f64::INFINITY } else { world.config.budget });
        self.models.reset();
        self.outbox.clear();
        self.deliveries.clear();
        self.receipts.clear();
        self.counts = ConnectionStats::default();
    }

    /// Takes in all of a command but the states that it owns.
    pub fn receive(
        &mut self,
        clock: &Clock,
        arrival: f64,
        header: &CommandHeader<'_>,
    ) -> Result<()> {
        match (header.sections.timing, &mut self.inputs) {
            (Some(packet), Some(inputs)) => drop(inputs.receive(clock, arrival, packet)?),
            (Some(ping), None) if ping.len() <= MAX_PING_SIZE => {
                let mut bytes = [0; MAX_PING_SIZE];
                bytes[..ping.len()].copy_from_slice(ping);
                self.ping = Some(Ping { arrival, bytes, len: ping.len() });
            }
            _ => {}
        }
        self.last_heard = self.last_heard.max(arrival);
        self.counts.packets_received += 1;
        if let Some((acks, packed)) = header.acks.zip(self.packed) {
            self.deliveries.acknowledge(acks, arrival, |sequence, delivery| {
                self.models.acknowledge(sequence);
                self.receipts.add(delivery, packed, &mut self.interests.all);
            });
            self.models.give_up_before(self.deliveries.heard);
        }
        if let Some(ack) = header.sections.channel_ack {
            self.notices.channel.acknowledge(ack, arrival);
            self.notices.confirm();
        }
        if let Some(chunk) = header.sections.chunk {
            self.requests.receive(chunk);
        }
        Ok(())
    }

    /// Brings the interests up to date with the acknowledgements.
    pub fn note_deliveries(&mut self) {
        let Some(packed) = self.packed else { return };
        self.receipts.note_all(packed, &mut self.interests.all);
    }

    pub fn take_input(&mut self, clock: &Clock, tick: i64) {
        // Ticks rise and the sizes agree, so it cannot fail.
        if let Some(Ok(info)) = self.inputs.as_mut().map(|it| it.take(clock, tick, &mut self.input))
        {
            self.input_info = info;
        }
    }

    pub fn round_trip(&self) -> f64 {
        let of_inputs = self.inputs.as_ref().and_then(|inputs| inputs.stats().round_trip);
        of_inputs.unwrap_or(self.deliveries.round_trip())
    }

    pub fn stats(&self) -> ConnectionStats {
        ConnectionStats {
            round_trip: self.round_trip(),
            loss: self.deliveries.loss,
            budget: self.budget.per_second,
            inputs: self.inputs.as_ref().map(InputServer::stats).unwrap_or_default(),
            ..self.counts
        }
    }
}
