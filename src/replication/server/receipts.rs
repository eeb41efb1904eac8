//! Acknowledged datagrams that have yet to be noted in a client's interests.
//!
//! Noting each as it comes would take a pass through all of them. Most snapshots arrive whole, and
//! are noted in the pass that ages the interests.

use super::deliveries::{ALL_SLOTS, Delivery};
use super::interest::{Interest, bit_of};
use crate::{Result, memory};

const MAX_PARTIAL: usize = 64;

pub(super) struct Receipts {
    /// The snapshots that arrived whole, in the bits of [`Interest::sent`].
    whole: u64,
    partial: Vec<Delivery>,
}

impl Receipts {
    pub fn new() -> Result<Self> {
        Ok(Self { whole: 0, partial: memory::with_capacity(MAX_PARTIAL)? })
    }

    pub fn clear(&mut self) {
        self.whole = 0;
        self.partial.clear();
    }

    /// A snapshot's parts come last first.
    pub fn add(&mut self, mut delivery: Delivery, packed: i64, interests: &mut [Interest]) {
        let is_next = |it: &mut Delivery| {
            (it.snapshot, it.slots.start) == (delivery.snapshot, delivery.slots.end)
        };
        if let Some(next) = self.partial.pop_if(is_next) {
            delivery.slots.end = next.slots.end;
        }
        if delivery.slots == ALL_SLOTS {
            self.whole |= bit_of(delivery.snapshot, packed);
        } else if !delivery.slots.is_empty() {
            if self.partial.len() == MAX_PARTIAL {
                self.note_partial(packed, interests);
            }
            self.partial.push(delivery);
        }
    }

    /// Notes the parts, and leaves the whole snapshots to the caller.
    pub fn take_whole(&mut self, packed: i64, interests: &mut [Interest]) -> u64 {
        self.note_partial(packed, interests);
        std::mem::take(&mut self.whole)
    }

    pub fn note_all(&mut self, packed: i64, interests: &mut [Interest]) {
        let whole = self.take_whole(packed, interests);
        if whole != 0 {
            interests.iter_mut().for_each(|interest| interest.acknowledge(whole));
        }
    }

    fn note_partial(&mut self, packed: i64, interests: &mut [Interest]) {
        for Delivery { snapshot, slots, .. } in self.partial.drain(..) {
            let (bit, end) = (bit_of(snapshot, packed), interests.len().min(slots.end as usize));
            interests[slots.start as usize..end].iter_mut().for_each(|it| it.acknowledge(bit));
        }
    }
}
