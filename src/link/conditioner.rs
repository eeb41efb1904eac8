//! The link itself.

use super::impairment::ImpairmentModel;
use super::queue::Queue;
use super::{Conditions, Delivery};
use crate::Result;
use crate::error::within_limit;
use crate::time::valid_time;

const MAX_PACKETS: usize = 1 << 20;
const MAX_PACKET_SIZE: usize = 1 << 24;
const MAX_BYTES: usize = 1 << 30;

/// What is fixed for the life of a link.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct LinkConfig {
    /// The same seed and calls give the same results on every platform. Default 0.
    pub seed: u64,
    /// How many packets can be in flight, up to 2^20. Default 1,024.
    pub max_packets: usize,
    /// The largest packet in bytes, up to 2^24, and 2^30 for all together. Default 1,500.
    pub max_packet_size: usize,
}

impl Default for LinkConfig {
    fn default() -> Self {
        Self { seed: 0, max_packets: 1024, max_packet_size: 1500 }
    }
}

/// What became of a packet that was sent.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Sent {
    /// It will arrive.
    InFlight,
    /// The conditions lost it.
    Lost,
    /// It was dropped because `max_packets` were in flight.
    Overflowed,
}

/// Totals since the link was created or cleared.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct LinkStats {
    /// Packets sent, whatever became of them.
    pub sent: u64,
    /// Packets received, second copies included.
    pub delivered: u64,
    /// Packets that the conditions lost.
    pub lost: u64,
    /// Packets dropped for lack of room.
    pub overflowed: u64,
    /// Second copies made.
    pub duplicated: u64,
    /// Packets held back for others to overtake.
    pub reordered: u64,
    /// Bytes sent, whatever became of them.
    pub bytes_sent: u64,
    /// Bytes received.
    pub bytes_delivered: u64,
    /// Packets not yet received.
    pub in_flight: usize,
    /// The mean seconds from sending to arrival, of the packets received.
    pub mean_delay: f64,
    /// The longest such time.
    pub longest_delay: f64,
}

/// One direction of a simulated network path. Both ends pass times of the same clock.
pub struct Link {
    config: LinkConfig,
    conditions: Conditions,
    impairments: ImpairmentModel,
    queue: Queue,
    stats: LinkStats,
}

impl Link {
    /// Allocates all the memory that the link will use.
    pub fn new(config: &LinkConfig, conditions: Conditions) -> Result<Self> {
        let slots = within_limit("max_packets", config.max_packets, 1, MAX_PACKETS)?;
        let size = within_limit("max_packet_size", config.max_packet_size, 1, MAX_PACKET_SIZE)?;
        within_limit("max_packets * max_packet_size", slots.saturating_mul(size), 1, MAX_BYTES)?;
        Ok(Self {
            config: *config,
            conditions: conditions.checked()?,
            impairments: ImpairmentModel::new(config.seed),
            queue: Queue::new(slots, size)?,
            stats: LinkStats::default(),
        })
    }

    /// A link of the default capacity.
    pub fn seeded(seed: u64, conditions: Conditions) -> Result<Self> {
        Self::new(&LinkConfig { seed, ..LinkConfig::default() }, conditions)
    }

    /// The conditions that the next packet will meet.
    pub fn conditions(&self) -> Conditions {
        self.conditions
    }

    /// Changes the conditions. Packets in flight keep their arrival times, and later ones queue
    /// behind them.
    pub fn set_conditions(&mut self, conditions: Conditions) -> Result<()> {
        self.impairments.adapt(&self.conditions, &conditions.checked()?);
        self.conditions = conditions;
        Ok(())
    }

    /// Copies a packet into the link at time `now`.
    pub fn send(&mut self, now: f64, packet: &[u8]) -> Result<Sent> {
        valid_time("now", now)?;
        within_limit("packet size", packet.len(), 0, self.config.max_packet_size)?;
        self.stats.sent += 1;
        self.stats.bytes_sent += packet.len() as u64;
        let Some(transit) = self.impairments.decide(now, &self.conditions) else {
            self.stats.lost += 1;
            return Ok(Sent::Lost);
        };
        if !self.queue.push(now, transit.arrival, packet) {
            self.stats.overflowed += 1;
            return Ok(Sent::Overflowed);
        }
        self.stats.reordered += u64::from(transit.is_reordered);
        if transit.is_duplicated && self.queue.push(now, transit.arrival, packet) {
            self.stats.duplicated += 1;
        }
        Ok(Sent::InFlight)
    }

    /// Copies out the earliest packet that has arrived by `now`. If the buffer is too short, that
    /// is an error and the packet stays.
    pub fn receive(&mut self, now: f64, buffer: &mut [u8]) -> Result<Option<Delivery>> {
        let delivery = self.queue.pop(valid_time("now", now)?, buffer)?;
        if let Some(Delivery { len, sent, arrived }) = delivery {
            let (stats, delay) = (&mut self.stats, arrived - sent);
            stats.delivered += 1;
            stats.bytes_delivered += len as u64;
            stats.mean_delay += (delay - stats.mean_delay) / stats.delivered as f64;
            stats.longest_delay = stats.longest_delay.max(delay);
        }
        Ok(delivery)
    }

    /// When the earliest packet in flight arrives.
    pub fn next_arrival(&self) -> Option<f64> {
        self.queue.next_arrival()
    }

    /// Totals since the link was created or cleared.
    pub fn stats(&self) -> LinkStats {
        LinkStats { in_flight: self.queue.len(), ..self.stats }
    }

    /// Drops the packets in flight and starts again from the seed. The conditions stay.
    pub fn clear(&mut self) {
        self.impairments = ImpairmentModel::new(self.config.seed);
        self.queue.clear();
        self.stats = LinkStats::default();
    }
}
