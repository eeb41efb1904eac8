//! What one direction has needed lately, and the offset that each strategy makes of it.
//!
//! Needs are kept relative to a base that follows the path and the send rate. What is left, jitter
//! and loss, changes slowly and can be learnt over a long time, while the base reacts at once.

use super::forecast::StallForecast;
use super::histogram::{Histogram, LOWEST};
use super::{OUTAGE, Rule, Strategy, TransitFilter};
use crate::clock::ordered::{max, min};

const MEMORY_SECONDS: f64 = 30.0;
const REVIEW_SECONDS: f64 = 0.1999;
/// The delay that being starved all the time is worth, at a smoothness of 1.
const STARVATION_PRICE: f64 = 2.0;
/// Until it has seen this many seconds, the automatic strategy adds a margin for what it has not.
const LEARNING_SECONDS: f64 = 5.0;
/// A margin pays only if needs reach it every two seconds or so. One that none has come within
/// `PEAK_SLACK` of, for one to two of these, is left from trouble that has passed.
const CALM_SECONDS: f64 = 8.0;
const PEAK_SLACK: f64 = 0.01;
/// Even "never late" must forget a spike some day.
const LEAST_LATE_SHARE: f64 = 1e-4;

/// The seconds between packets, and between frames.
#[derive(Clone, Copy, Debug)]
pub(in crate::clock) struct Cadence {
    pub packet: f64,
    pub frame: f64,
}

#[derive(Clone, Debug)]
pub(in crate::clock) struct DelayEstimator {
    pub transit: TransitFilter,
    /// The part of every need that the send rate alone explains.
    pub wait: f64,
    /// How long packets may lie unread before their arrival is stamped.
    pub unread: f64,
    /// Weighed by the time they lasted, or for a percentile by the packets that had them.
    needs: Histogram,
    counts_packets: bool,
    /// The time that `needs` covers, faded alike.
    seconds: f64,
    /// Time with needs too low to matter, which the next review enters in one piece.
    idle: f64,
    /// The greatest needs of the present stretch of time and of the last, and the present one's age.
    peaks: [f64; 2],
    peak_age: f64,
    average: Option<f64>,
    last_packet: f64,
    reviewed: f64,
    /// What the strategy last chose, above the base.
    margin: f64,
    forecast: StallForecast,
}

impl DelayEstimator {
    const EMPTY: Self = Self {
        transit: TransitFilter::UNKNOWN,
        wait: 0.0,
        unread: 0.0,
        needs: Histogram::EMPTY,
        counts_packets: false,
        seconds: 0.0,
        idle: 0.0,
        peaks: [0.0; 2],
        peak_age: 0.0,
        average: None,
        last_packet: f64::NEG_INFINITY,
        reviewed: f64::NEG_INFINITY,
        margin: 0.0,
        forecast: StallForecast::NONE,
    };

    pub fn new(wait: f64) -> Self {
        Self { wait, ..Self::EMPTY }
    }

    /// What needs are measured from.
    #[inline]
    pub fn base(&self) -> f64 {
        self.transit.level() + self.wait
    }

    /// The room that the strategy leaves for jitter and loss.
    pub fn margin(&self) -> f64 {
        self.margin.max(0.0)
    }

    /// Notes needs from `low` to `high` that lasted `seconds` in all.
    #[inline(always)]
    pub fn observe_time(&mut self, low: f64, high: f64, seconds: f64) {
        if high - self.base() <= LOWEST {
            self.idle += seconds;
        } else if self.observe_wait(low, high, seconds) {
            self.seconds += seconds;
            self.peak_age += seconds;
        }
    }

    /// The same, for a time that has been counted already. Returns false for an outage.
    #[inline(always)]
    pub fn observe_wait(&mut self, low: f64, high: f64, seconds: f64) -> bool {
        let base = self.base();
        if low - base < OUTAGE && !self.counts_packets {
            self.needs.add(low - base, high - base, seconds);
            self.peaks[0] = max(self.peaks[0], high - base);
        }
        low - base < OUTAGE
    }

    /// Notes `count` snapshots or inputs whose needs ran from `low` to `high`.
    #[inline(always)]
    pub fn observe_packets(&mut self, rule: &Rule, at: f64, (low, high): (f64, f64), count: f64) {
        let base = self.transit.calm_level() + self.wait;
        if low - base >= OUTAGE {
            return;
        }
        if self.weigh_for(rule) {
            // A packet stamped at a frame's start was late only if the frame before missed it.
            self.needs.add(low - base - self.unread, high - base - self.unread, count);
        }
        let (grow, shrink) = match rule.strategy {
            Strategy::MovingAverage { grow_time, shrink_time } => (grow_time, shrink_time),
            _ => (Strategy::GROW_TIME, Strategy::SHRINK_TIME),
        };
        let average = self.average.unwrap_or(high);
        let elapsed = (at - std::mem::replace(&mut self.last_packet, at)).clamp(1e-3, OUTAGE);
        let seconds = if high > average { grow } else { shrink };
        let share = count.min(1.0) * elapsed / (elapsed + seconds);
        self.average = Some(average + share * (high - average));
    }

    /// Notes the need of time `at`, in case it is part of a stall. Only the downlink does so: a gap
    /// in the echoes does not say which direction stalled.
    #[inline(always)]
    pub fn watch_for_stall(&mut self, at: f64, need: f64) {
        self.forecast.observe(at, need - self.base() - self.margin);
    }

    /// Starts the needs afresh if `rule` weighs them the other way, and says if that is by packets.
    #[inline(always)]
    fn weigh_for(&mut self, rule: &Rule) -> bool {
        let counts_packets = matches!(rule.strategy, Strategy::Percentile { .. });
        if counts_packets != self.counts_packets {
            (self.needs, self.counts_packets) = (Histogram::EMPTY, counts_packets);
            (self.seconds, self.idle) = (0.0, 0.0);
        }
        counts_packets
    }

    /// Drops the needs, and keeps what is known of the path.
    pub fn forget(&mut self) {
        *self = Self { transit: self.transit, wait: self.wait, unread: self.unread, ..Self::EMPTY };
    }

    /// Makes the next call to `target` think again.
    pub fn reconsider(&mut self) {
        self.reviewed -= REVIEW_SECONDS;
    }

    /// The offset that `rule` asks for. `credit` comes off an automatic one, before the bounds.
    #[inline(always)]
    pub fn target(&mut self, rule: &Rule, now: f64, cadence: Cadence, credit: f64) -> Option<f64> {
        let floor = self.transit.floor()?;
        if now - self.reviewed >= REVIEW_SECONDS {
            self.review(rule, now, cadence);
        }
        let offset = match (rule.strategy, self.average) {
            (Strategy::Fixed, _) => floor,
            (_, None) => floor + self.wait + cadence.packet,
            (Strategy::MovingAverage { .. }, Some(average)) => average,
            (Strategy::Percentile { .. }, _) => self.transit.calm_level() + self.wait + self.margin,
            (Strategy::Automatic { smoothness }, _) => {
                let extra = min(smoothness, 1.0) * self.forecast.extra(now, self.margin);
                self.base() + self.margin + extra - credit
            }
        };
        Some(floor + min(max(offset - floor + rule.added, rule.min), rule.max))
    }

    /// The most that any recent need gives reason for.
    fn peak(&mut self, smoothness: f64) -> f64 {
        if self.peak_age >= CALM_SECONDS * smoothness.max(1.0) - 1e-4 {
            (self.peaks, self.peak_age) = ([0.0, self.peaks[0]], 0.0);
        }
        self.peaks[0].max(self.peaks[1]) + PEAK_SLACK
    }

    #[inline(never)]
    fn review(&mut self, rule: &Rule, now: f64, cadence: Cadence) {
        if !self.weigh_for(rule) {
            self.needs.add(LOWEST, LOWEST, self.idle);
        }
        let idle = std::mem::take(&mut self.idle);
        (self.seconds, self.peak_age) = (self.seconds + idle, self.peak_age + idle);
        // What was learnt is kept through a rest or an outage.
        if self.last_packet >= self.reviewed {
            let elapsed = (now - self.reviewed).max(cadence.packet).min(1.0);
            let kept = 1.0 - elapsed / MEMORY_SECONDS;
            self.needs.fade(kept);
            self.seconds *= kept;
        }
        self.reviewed = now;
        self.margin = match rule.strategy {
            _ if self.average.is_none() => cadence.packet,
            Strategy::Automatic { smoothness } => {
                let unseen = (1.0 - self.seconds / LEARNING_SECONDS).max(0.0);
                let caution = unseen * (cadence.frame + 2.0 * self.transit.jitter());
                // One early stall must not pass for one every second.
                let price = STARVATION_PRICE * smoothness / self.seconds.max(LEARNING_SECONDS);
                let (best, peak) = (self.needs.cheapest(price), self.peak(smoothness));
                if best > peak {
                    self.needs.lower_to(peak - PEAK_SLACK);
                }
                best.min(peak).max(0.0) + caution
            }
            Strategy::Percentile { max_late_percent, redundancy } => {
                let share = (max_late_percent / 100.0).max(LEAST_LATE_SHARE);
                // Redundancy is a promise even to the packets that wait longest for a frame.
                let slack = if redundancy > 0 { share * cadence.frame + self.unread } else { 0.0 };
                self.needs.quantile(share) + f64::from(redundancy) * cadence.packet + slack
            }
            Strategy::MovingAverage { .. } | Strategy::Fixed => 0.0,
        };
    }
}
