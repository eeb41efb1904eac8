//! How long one direction takes just now.
//!
//! A *transit* is a packet's receive time less its send time, each on its own end's clock.

use super::OUTAGE;
use crate::clock::ordered::{max, min};

/// A filter settles this long after its first packet, or after the last of a backlog.
pub(in crate::clock) const SETTLING: f64 = 0.75;
/// While it settles, a floor that has fallen by this much shows a backlog.
const BACKLOG: f64 = 0.08;
/// The floor is the fastest transit of the last one to two of these.
const FLOOR_SECONDS: f64 = 3.0;
/// The level follows the fastest transit of the last one to two of these. A stall ends in a burst
/// whose last packet is fast, so stalls leave the level alone while queues and routes move it.
const LOW_SECONDS: f64 = 0.03;
const RISE_SECONDS: f64 = 0.12;
const FALL_SECONDS: f64 = 0.25;
/// Keeps a slowly draining backlog from throwing the level far up.
const LARGEST_RISE: f64 = 0.15;
/// A rising level is taken to go on rising for this long.
const FORESIGHT: f64 = 0.3;
const TREND_SECONDS: f64 = 0.5;
/// The calm level trails the level by this long, but by no more than this many times the jitter.
const CALM_SECONDS: f64 = 2.0;
const CALM_JITTERS: f64 = 4.0;
/// Silence is no evidence, so it ages the estimates by no more than this.
const LONGEST_WAIT: f64 = 0.1;

/// The least of the values of the last one to two periods.
#[derive(Clone, Copy, Debug)]
pub(in crate::clock) struct WindowedMin {
    newer: f64,
    older: f64,
    age: f64,
}

impl WindowedMin {
    pub const EMPTY: Self = Self { newer: f64::INFINITY, older: f64::INFINITY, age: 0.0 };

    #[inline]
    pub fn add(&mut self, value: f64, elapsed: f64, period: f64) {
        self.age += elapsed;
        // Periods are often whole numbers of send intervals: rounding must not decide those.
        if self.age >= period - 1e-5 {
            *self = Self { older: self.newer, ..Self::EMPTY };
        }
        self.newer = min(self.newer, value);
    }

    #[inline]
    pub fn get(&self) -> f64 {
        min(self.newer, self.older)
    }
}

#[derive(Clone, Copy, Debug)]
pub(in crate::clock) struct TransitFilter {
    floor: WindowedMin,
    low: WindowedMin,
    level: f64,
    calm_level: f64,
    trend: f64,
    jitter: f64,
    /// The last packet's arrival and transit.
    last: Option<(f64, f64)>,
    /// When it will have settled, and the floor when that was last put off.
    settling: (f64, f64),
}

impl TransitFilter {
    pub const UNKNOWN: Self = Self {
        floor: WindowedMin::EMPTY,
        low: WindowedMin::EMPTY,
        level: 0.0,
        calm_level: 0.0,
        trend: 0.0,
        jitter: 0.0,
        last: None,
        settling: (f64::NEG_INFINITY, 0.0),
    };

    /// The fastest transit of the last few seconds. Bounds and fixed delays count from here.
    pub fn floor(&self) -> Option<f64> {
        self.last.map(|_| self.floor.get())
    }

    /// The transit to expect of the next fast packet.
    pub fn level(&self) -> f64 {
        self.level + FORESIGHT * self.trend.max(0.0)
    }

    pub fn is_settling(&self, now: f64) -> bool {
        now < self.settling.0
    }

    /// Starts settling over, if that was cut short by a silence of more than `longest` until `at`.
    #[inline]
    pub fn settle_after_silence(&mut self, at: f64, longest: f64) {
        if self.last.is_some_and(|(last, _)| self.is_settling(last) && at - last > longest) {
            self.settling.0 = at + SETTLING;
        }
    }

    /// The level without the wandering that jitter explains, so that a timeline can keep to it.
    pub fn calm_level(&self) -> f64 {
        self.calm_level
    }

    pub fn jitter(&self) -> f64 {
        self.jitter
    }

    /// Takes `transit` for the path's, whatever came before.
    pub fn step_to(&mut self, transit: f64) {
        let least = WindowedMin { newer: transit, ..WindowedMin::EMPTY };
        (self.floor, self.low, self.trend) = (least, least, 0.0);
        (self.level, self.calm_level) = (transit, transit);
    }

    /// Stops foreseeing a rise while packets are held back.
    pub fn pause(&mut self) {
        self.trend = 0.0;
    }

    /// Notes a packet that may have come up to `vagueness` before it was stamped.
    #[inline(always)]
    pub fn observe(&mut self, at: f64, transit: f64, vagueness: f64) {
        let Some((last_at, last_transit)) = self.last.replace((at, transit)) else {
            self.settling = (at + SETTLING, transit);
            return self.step_to(transit);
        };
        // The first packets may have waited for the game to load, or in a queue.
        if self.is_settling(at) && transit < self.floor.get() {
            if transit < self.settling.1 - BACKLOG {
                self.settling = (at + SETTLING, transit);
            }
            return self.step_to(transit);
        }
        let change = (transit - last_transit).abs();
        if change < OUTAGE {
            self.jitter += (change + 1e-12 - self.jitter) / 16.0;
        }
        let elapsed = (at - last_at).max(0.0);
        self.floor.add(transit, elapsed.min(OUTAGE), FLOOR_SECONDS);
        let elapsed = elapsed.min(LONGEST_WAIT);
        self.low.add(transit, elapsed, LOW_SECONDS);
        let gap = self.low.get() - self.level;
        let step = if gap > 0.0 {
            (gap - vagueness).clamp(0.0, LARGEST_RISE) * (elapsed / RISE_SECONDS)
        } else {
            gap * (elapsed / FALL_SECONDS)
        };
        self.level += step;
        self.trend += (step - self.trend * elapsed) / TREND_SECONDS;
        let calm = self.calm_level + (self.level - self.calm_level) * (elapsed / CALM_SECONDS);
        let leeway = CALM_JITTERS * self.jitter;
        self.calm_level = min(max(calm, self.level - leeway), self.level + leeway);
    }
}
