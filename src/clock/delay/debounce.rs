//! Holds back a large change in the uplink's transit until it has lasted.
//!
//! A timeline that has jumped ahead can only wait for time to catch up, so believing a passing
//! queue costs the player as long as that queue was. Evidence must last in proportion.

use super::OUTAGE;

/// A rise must last for this share of its size.
const RISE_PATIENCE: f64 = 0.5;
/// A fall by more than this would stop the simulation, so it must last for `FALL_PATIENCE`.
const LARGE_FALL: f64 = 0.25;
const FALL_PATIENCE: f64 = 1.5;
/// A floor that sinks faster than this, in seconds a second, adds up to one fall.
const GRADUAL_FALL: f64 = 0.1;
/// A transit this far above the best is past playing with, and must last for `FAR_PATIENCE`.
const FAR: f64 = 2.5;
const FAR_PATIENCE: f64 = 20.0;
/// Transits that have fallen by this much are a queue that is draining.
const DRAINING: f64 = 0.2;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(in crate::clock) enum Debounced {
    Ordinary,
    HeldBack,
    /// The path has changed, and this is its new transit.
    Step(f64),
}

/// The fastest recent transit. A level far above it has outdated it.
#[derive(Clone, Copy)]
pub(in crate::clock) enum Floor {
    Settled {
        floor: f64,
        level: f64,
    },
    /// It rests on the first few packets, so any faster one is welcome.
    Settling(f64),
}

#[derive(Clone, Copy, Debug)]
struct Run {
    is_rise: bool,
    first: f64,
    least: f64,
    /// Seconds of such packets, less seconds of ordinary ones since.
    evidence: f64,
}

#[derive(Clone, Copy, Debug, Default)]
pub(in crate::clock) struct Debounce {
    run: Option<Run>,
    last_at: f64,
    /// The floor before it began to sink.
    former_floor: Option<f64>,
}

impl Debounce {
    /// Judges a packet that came at `at` against the present `floor` and the `best` transit.
    pub fn judge(&mut self, at: f64, transit: f64, floor: Floor, best: f64) -> Debounced {
        let elapsed = (at - std::mem::replace(&mut self.last_at, at)).max(0.0);
        let (floor, former) = match floor {
            Floor::Settled { floor, level } => {
                let sunk = self.former_floor.map_or(floor, |it| it - GRADUAL_FALL * elapsed);
                (floor.max(level - LARGE_FALL), *self.former_floor.insert(sunk.max(floor)))
            }
            Floor::Settling(floor) => {
                self.former_floor = None;
                (floor.min(transit), transit)
            }
        };
        let is_far = |transit: f64| transit - best > FAR && floor - best < FAR;
        let is_rise = transit - floor > OUTAGE || is_far(transit);
        if !is_rise && former - transit < LARGE_FALL {
            let weakened = self.run.map(|run| Run { evidence: run.evidence - elapsed, ..run });
            self.run = weakened.filter(|run| run.evidence > 0.0);
            return Debounced::Ordinary;
        }
        let goes_on =
            |run: &Run| run.is_rise == is_rise && !(is_rise && transit < run.first - DRAINING);
        // A silence is no evidence that the packets on either side of it are alike.
        let run = match self.run.filter(goes_on) {
            Some(run) => Run {
                least: run.least.min(transit),
                evidence: run.evidence + elapsed.min(OUTAGE),
                ..run
            },
            None => Run { is_rise, first: transit, least: transit, evidence: 0.0 },
        };
        let patience = match is_rise {
            true if is_far(run.least) => FAR_PATIENCE,
            true => RISE_PATIENCE * (run.least - floor).max(OUTAGE),
            false => FALL_PATIENCE,
        };
        if run.evidence < patience {
            self.run = Some(run);
            return Debounced::HeldBack;
        }
        (self.run, self.former_floor) = (None, None);
        Debounced::Step(run.least)
    }
}
