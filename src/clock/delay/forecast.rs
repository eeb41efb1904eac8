//! Predicts stalls that come on a period, such as satellite handovers and Wi-Fi scans.
//!
//! Hiding a whole stall would cost more delay and speed change than it saves. A little more buffer
//! shortens the stall, and covers the slow packets around it.

use crate::clock::ordered::{max, min};

/// A need this far beyond the margin is a stall.
const STALL: f64 = 0.1;
/// Such needs belong to one stall until there has been none for this long.
const QUIET: f64 = 1.0;
/// More frequent stalls leave no time to shed the extra delay, and rarer ones match by chance.
const PERIODS: std::ops::Range<f64> = 4.5..130.0;
/// How far a stall may be from its predicted time.
const TOLERANCE: f64 = 0.3;
/// Short intervals match by chance more easily, so a new period must also hold to this share.
const PRECISION: f64 = 0.01;
/// The share of a prediction's error by which the period is corrected.
const GAIN: f64 = 0.25;
/// A period is dropped once this many predicted stalls in a row have not come.
const MISSES: f64 = 2.0;
/// The extra buffer grows by `SLOPE` a second to `EXTRA`, and stays for `HOLD` into the stall.
const EXTRA: f64 = 0.06;
const SLOPE: f64 = 0.05;
const HOLD: f64 = 0.2;
/// It takes no margin past this, so that rewind still grants the view.
const LARGEST_MARGIN: f64 = 0.2;

#[derive(Clone, Copy, Debug)]
pub(super) struct StallForecast {
    /// When the last stall began and ended, and the time between its start and the one before.
    start: f64,
    end: f64,
    interval: f64,
    /// The start of the last stall that kept to the period.
    anchor: f64,
    period: f64,
}

impl StallForecast {
    pub const NONE: Self = Self {
        start: f64::NEG_INFINITY,
        end: f64::NEG_INFINITY,
        interval: f64::INFINITY,
        anchor: f64::NEG_INFINITY,
        period: PERIODS.start,
    };

    /// Notes that the margin fell short by `shortfall` at time `at`.
    #[inline(always)]
    pub fn observe(&mut self, at: f64, shortfall: f64) {
        if shortfall > STALL && at - std::mem::replace(&mut self.end, at) > QUIET {
            self.observe_stall(at);
        }
    }

    #[cold]
    fn observe_stall(&mut self, at: f64) {
        let interval = at - std::mem::replace(&mut self.start, at);
        let previous = std::mem::replace(&mut self.interval, interval);
        let periods = ((at - self.anchor) / self.period).round();
        let error = at - self.anchor - periods * self.period;
        if (1.0..=MISSES).contains(&periods) && error.abs() < TOLERANCE {
            (self.anchor, self.period) = (at, self.period + GAIN * error / periods);
        } else if PERIODS.contains(&interval)
            && (interval - previous).abs() < min(TOLERANCE, PRECISION * interval)
        {
            (self.anchor, self.period) = (at, (interval + previous) / 2.0);
        }
    }

    /// What to add to `margin` at time `now`.
    #[inline(always)]
    pub fn extra(&self, now: f64, margin: f64) -> f64 {
        let since = now - self.anchor;
        if since > MISSES * self.period + HOLD {
            return 0.0;
        }
        let until = ((since - HOLD) / self.period).ceil() * self.period - since;
        max(min(EXTRA, LARGEST_MARGIN - margin) - SLOPE * max(until, 0.0), 0.0)
    }
}
