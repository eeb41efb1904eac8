//! A client's events, with what hindsight knows about each of its frames.

use tickline::clock::LogEvent;

use super::strip::Strip;

/// The start of a session is not scored: the clock is still learning.
pub const WARM_UP: f64 = 2.0;
/// No buffer bridges a longer silence, so the rest of it is not scored.
const OUTAGE: f64 = 0.5;

/// Indexes every `[T; 2]` of this module.
#[derive(Clone, Copy, PartialEq)]
pub enum Direction {
    /// Snapshots, which `render_time` trails.
    Down,
    /// Inputs, which `input_time` leads.
    Up,
}

/// What the network offered one frame in one direction, as server times.
#[derive(Clone, Copy)]
pub struct Offer {
    /// The stamp that the fastest packet would bring now, or when it would arrive if sent now.
    pub fastest: f64,
    /// The newest stamp held, or when an input sent now really gets there, in any packet.
    pub actual: f64,
}

impl Offer {
    /// `None` in an outage. Packets are due every `interval`.
    pub fn new(fastest: f64, actual: f64, interval: f64) -> Option<Self> {
        ((fastest - actual).abs() < OUTAGE + interval).then_some(Self { fastest, actual })
    }
}

#[derive(Clone, Copy)]
pub struct Moment {
    /// Seconds into the session.
    pub at: f64,
    /// `None` where the frame is not scored.
    pub offers: [Option<Offer>; 2],
}

/// One direction's packets.
pub struct Traffic {
    /// Milliseconds slower than the fastest, for each packet that arrived.
    pub lateness: Strip,
    /// 100 for each packet that is missing and 0 for the others, so that means are percentages.
    pub missing: Strip,
}

impl Traffic {
    pub fn new(seconds: f64) -> Self {
        Self { lateness: Strip::new(seconds), missing: Strip::new(seconds) }
    }

    /// Notes a packet that took `lateness` seconds more than the fastest, or never came.
    pub fn add(&mut self, at: f64, lateness: Option<f64>) {
        self.missing.add_share(at, lateness.is_none());
        if let Some(lateness) = lateness {
            self.lateness.add(at, lateness * 1e3);
        }
    }
}

pub struct Session {
    pub events: Vec<LogEvent>,
    /// One for each frame event.
    pub moments: Vec<Moment>,
    pub seconds: f64,
    pub traffic: [Traffic; 2],
    /// What a reader should know before trusting the result.
    pub cautions: Vec<String>,
}

/// When the first of each packet and all later ones arrives, since a packet repeats earlier inputs.
/// NaN, for a packet whose fate is unknown, spreads to the lost ones before it.
pub fn first_arrivals(arrivals: &mut [f64]) {
    let mut first = f64::INFINITY;
    for arrival in arrivals.iter_mut().rev() {
        if *arrival != f64::INFINITY {
            first = if arrival.is_nan() { f64::NAN } else { arrival.min(first) };
        }
        *arrival = first;
    }
}
