//! The state datagrams on their way to one client, and what their acknowledgements show.

use std::ops::Range;

use crate::replication::packet::Acks;
use crate::replication::table::ring_index;
use crate::{Result, memory, unwrap_tick16};

/// Datagrams over which loss is averaged.
const LOSS_MEMORY: f64 = 200.0;
/// Until it is measured, in seconds.
const FIRST_ROUND_TRIP: f64 = 0.2;

pub(super) const ALL_SLOTS: Range<u32> = 0..u32::MAX;

#[derive(Clone, Default)]
pub(super) struct Delivery {
    pub snapshot: i64,
    /// The slots that it speaks for. Those of a snapshot's parts add up to [`ALL_SLOTS`].
    pub slots: Range<u32>,
    pub left: f64,
}

pub(super) struct Deliveries {
    /// `None` once acknowledged.
    ring: Box<[Option<Delivery>]>,
    pub next: i64,
    /// The sequence after the newest that is acknowledged.
    pub heard: i64,
    /// Smoothed, and with the client's wait for its next datagram.
    round_trip: Option<f64>,
    pub loss: f64,
}

impl Deliveries {
    pub fn new(max_parts: usize) -> Result<Self> {
        let ring = memory::filled((32 * max_parts).next_power_of_two(), None)?;
        Ok(Self { ring, next: 0, heard: 0, round_trip: None, loss: 0.0 })
    }

    pub fn clear(&mut self) {
        self.ring.fill(None);
        (self.next, self.heard, self.round_trip, self.loss) = (0, 0, None, 0.0);
    }

    pub fn round_trip(&self) -> f64 {
        self.round_trip.unwrap_or(FIRST_ROUND_TRIP)
    }

    pub fn record(&mut self, delivery: Delivery) {
        self.ring[ring_index(self.next, self.ring.len())] = Some(delivery);
        self.next += 1;
    }

    /// Gives `delivered` each datagram that is acknowledged for the first time.
    pub fn acknowledge(
        &mut self,
        acks: Acks<'_>,
        arrival: f64,
        mut delivered: impl FnMut(i64, Delivery),
    ) {
        let (newest, len) = (unwrap_tick16(acks.newest, self.next), self.ring.len());
        let held = (self.next - len as i64).max(0)..self.next;
        if !held.contains(&newest) {
            return;
        }
        let bits = acks.bits.iter().flat_map(|byte| (0..8).map(move |bit| byte >> bit & 1 != 0));
        for (sequence, has_come) in (held.start..=newest).rev().zip(bits) {
            if sequence >= self.heard {
                self.loss += (f64::from(!has_come) - self.loss) / LOSS_MEMORY;
            }
            let Some(delivery) = self.ring[ring_index(sequence, len)].take_if(|_| has_come) else {
                continue;
            };
            if sequence == newest {
                let sample = (arrival - delivery.left).clamp(0.0, 10.0);
                self.round_trip =
                    Some(self.round_trip.map_or(sample, |old| old + (sample - old) / 8.0));
            }
            delivered(sequence, delivery);
        }
        self.heard = self.heard.max(newest + 1);
    }
}
