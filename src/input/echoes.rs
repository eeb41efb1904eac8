//! When packets left and when they arrived, kept until the other end has answered.

use super::ack::{Arrival, MAX_ECHO_AGE, MAX_ECHOES};
use crate::{Result, memory};

/// A lost echo looks like a lost input to the client's clock, so each goes out several times.
const ECHO_COPIES: u8 = 3;

/// Numbers this end's packets, and remembers when the latest ones left.
pub(super) struct Departures {
    /// When each left, and whether it has been answered.
    times: Box<[Option<(f64, bool)>]>,
    next: Option<u16>,
}

impl Departures {
    /// `len` is a power of two, so that the ring wraps with the numbers.
    pub fn new(len: usize) -> Result<Self> {
        Ok(Self { times: memory::filled(len, None)?, next: None })
    }

    /// The number of the packet that leaves at `now`.
    pub fn record(&mut self, now: f64) -> u16 {
        // A restarted program starts elsewhere, so answers to its last life mean nothing to it.
        let scattered = (now.to_bits().wrapping_mul(0x9E37_79B9_7F4A_7C15) >> 48) as u16;
        let sequence = self.next.unwrap_or(scattered);
        self.times[usize::from(sequence) % self.times.len()] = Some((now, false));
        self.next = Some(sequence.wrapping_add(1));
        sequence
    }

    /// When a packet left. Each is answered once.
    pub fn take(&mut self, sequence: u16) -> Option<f64> {
        let (left, is_answered) = self.times[self.index_of(sequence)?].as_mut()?;
        (!std::mem::replace(is_answered, true)).then_some(*left)
    }

    /// When a packet left, answered or not.
    pub fn time_of(&self, sequence: u16) -> Option<f64> {
        Some(self.times[self.index_of(sequence)?]?.0)
    }

    fn index_of(&self, sequence: u16) -> Option<usize> {
        let packets_since = self.next?.wrapping_sub(sequence).wrapping_sub(1);
        let len = self.times.len();
        (usize::from(packets_since) < len).then_some(usize::from(sequence) % len)
    }

    pub fn clear(&mut self) {
        self.times.fill(None);
    }
}

/// The latest arrivals of a client's packets, newest first, with the copies that each has left.
#[derive(Default)]
pub(super) struct Arrivals([Option<(Arrival, u8)>; MAX_ECHOES]);

impl Arrivals {
    /// Of a duplicated packet, only the first copy counts.
    pub fn record(&mut self, arrival: Arrival) {
        if self.0.iter().flatten().all(|(known, _)| known.sequence != arrival.sequence) {
            self.0.rotate_right(1);
            self.0[0] = Some((arrival, ECHO_COPIES));
        }
    }

    /// Those to echo at server time `sent`. Each one drawn uses up a copy.
    pub fn due(&mut self, sent: f64) -> impl Iterator<Item = Arrival> {
        self.0.iter_mut().flatten().filter_map(move |(arrival, copies)| {
            *copies = copies.checked_sub(1)?;
            (sent - arrival.time <= MAX_ECHO_AGE).then_some(*arrival)
        })
    }
}
