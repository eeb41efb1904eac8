//! Which acknowledgement an input packet answers, and how long it says that it held that one.
//!
//! The server's round trip and stall allowance rest on these, and so does the rewind that it grants.

use super::inputs_packet::{MAX_HELD, Reply};
use crate::clock::Clock;
use crate::wire::MICROSECONDS;

const REMEMBERED: usize = 8;
/// Wider than the rounding of an acknowledgement's time.
const ROUNDING: f64 = 1e-4;

#[derive(Clone, Copy)]
pub(super) struct HeardAck {
    pub sequence: u16,
    /// On the server's clock.
    pub sent: f64,
    /// On the client's.
    pub arrival: f64,
}

/// The latest acknowledgements, newest first.
#[derive(Default)]
pub(super) struct Replies([Option<HeardAck>; REMEMBERED]);

impl Replies {
    pub fn hear(&mut self, ack: HeardAck) {
        if self.0[0].is_some_and(|last| last.sequence != ack.sequence) {
            self.0.rotate_right(1);
        }
        self.0[0] = Some(ack);
    }

    /// The reply of a packet that leaves at local time `now`.
    pub fn reply(&self, clock: &Clock, now: f64) -> Option<Reply> {
        // Playback buffers against a lost part of a stamp as against a stall. The server sees one
        // only if the reply stays with the stamp that playback is left at.
        let since = clock.waiting_since().unwrap_or(f64::INFINITY) - ROUNDING;
        let heard = self.0.iter().flatten().take_while(|ack| ack.sent >= since);
        let ack = heard.last().or(self.0[0].as_ref())?;
        // A coarse clock may have stepped just after the arrival, which would hide the round trip.
        let held = ((now - ack.arrival - clock.timer_step()) * MICROSECONDS).round() as u32;
        (held <= MAX_HELD).then_some(Reply { ack: ack.sequence, held })
    }
}
