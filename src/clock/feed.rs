//! What a clock is fed, and what it answers.

/// Stamps taken at frame starts can put an effect this long before its cause.
const STAMP_SLACK: f64 = 0.1;

/// What the clock made of a packet.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Feed {
    /// Use the packet.
    Accepted,
    /// Drop the packet: its time cannot be right, or its session is over.
    Rejected,
    /// The server has restarted. Clear everything that holds times, then use the packet.
    Reset,
}

/// The server's account of one of the client's packets.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Echo {
    /// When the packet left, on the client's clock.
    pub left: f64,
    /// When it arrived, on the server's clock.
    pub arrived: f64,
    /// When the server sent this echo, on the server's clock.
    pub sent: f64,
}

impl Echo {
    pub(super) fn is_possible(self, arrival: f64, timer_step: f64) -> bool {
        let held = self.sent - self.arrived;
        // The server's second may be a tenth shorter than ours.
        held >= -STAMP_SLACK && arrival - self.left - 0.9 * held >= -STAMP_SLACK - timer_step
    }
}
