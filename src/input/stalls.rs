//! How long a link has lately stalled, as the server sees it. A client's clock buffers against
//! stalls, so an honest player on such a link sees further back than the round trip says.

/// Each half of the window, in seconds. A clock takes up to about this long to shed a stall.
const HALF_WINDOW: f64 = 30.0;
/// The default `link_margin` has room for this much stalling, in both directions together.
const COVERED: f64 = 0.15;
/// It also has room for packets that are this far apart.
const COVERED_GAP: f64 = 0.05;
/// The gap is averaged over this many packets.
const GAP_PACKETS: f64 = 16.0;
/// Packets held up for longer met an outage, or were held back. No lead within the default
/// `max_rewind` covers that, so it earns nothing.
const OUTAGE: f64 = 0.55;
/// How long the packets behind an outage take to drain.
const DRAIN: f64 = 0.25;

/// The longest stalls of the window, down and up.
#[derive(Clone, Copy, Default)]
pub(super) struct Stalls {
    newer: [f64; 2],
    older: [f64; 2],
    opened: f64,
    outage: Option<f64>,
    /// The usual time between the client's packets.
    gap: f64,
}

impl Stalls {
    /// `down` is how long the client had been without an acknowledgement that was due, and `up` how
    /// much longer than usual its inputs took.
    pub fn add(&mut self, time: f64, down: f64, up: f64) {
        if (time - self.opened).abs() >= HALF_WINDOW {
            *self = Self { newer: [0.0; 2], older: self.newer, opened: time, ..*self };
        }
        if up > OUTAGE {
            self.outage = Some(time);
        }
        let up = if self.outage.is_some_and(|at| (time - at).abs() < DRAIN) { 0.0 } else { up };
        self.newer = [self.newer[0].max(down), self.newer[1].max(up)];
    }

    /// Notes a packet that came `seconds` after the last, with `lost` packets between them.
    pub fn add_gap(&mut self, time: f64, seconds: f64, lost: u16) {
        let each = seconds / f64::from(lost + 1);
        if lost > 0 {
            // The inputs of lost packets come with this one, as late as after a stall.
            self.add(time, 0.0, seconds - each);
        }
        if (0.0..OUTAGE).contains(&each) {
            self.gap += (each - self.gap) / GAP_PACKETS;
        }
    }

    /// The seconds that lag compensation should add to the round trip.
    pub fn allowance(&self) -> f64 {
        let [down, up] = [0, 1].map(|way| self.newer[way].max(self.older[way]));
        // A stall shows only when a packet comes, and a client with long frames aims at older pictures.
        let seldom = (self.gap - COVERED_GAP).max(0.0);
        (down + up + seldom - COVERED).max(0.0)
    }
}
