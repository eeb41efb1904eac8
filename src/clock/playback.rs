//! The render timeline: it follows the snapshots, and counts the frames in which they ran out.

use super::delay::{Cadence, Rule};
use super::downlink::{Downlink, Finding, Snapshot};
use super::ordered::{max, min};
use super::steering::{SlewLimit, SlewLimits, SteeringInput, Step, Timeline, UnderrunMargin};
use super::{ClockStats, Frame, Strategy};
use crate::Result;

/// Playback begins to ease off with this share of its slack left.
const WARNING_SHARE: f64 = 0.4;
/// Easing off lets the buffer be shorter by the lesser of these shares of a frame and the slack.
const CREDIT_OF_FRAME: f64 = 0.2;
const CREDIT_OF_SLACK: f64 = 0.4;
/// Shorter than the response of `SLEW`, so that coasting cannot overshoot.
const LONGEST_COAST: f64 = 0.12;
/// A change in the transit by less than this can wait for the end of a coast.
const SLIGHT_CHANGE: f64 = 0.0005;

const SLEW: SlewLimits = SlewLimits {
    slower: SlewLimit { share: 0.15, response: 0.2, can_wait: false },
    faster: SlewLimit { share: 0.1, response: 0.25, can_wait: true },
};

/// Steering is most of a frame's work, so a speed is kept while nothing calls for another.
#[derive(Clone, Copy, Debug)]
struct Coast {
    /// The render time at which it ends in any case.
    until: f64,
    /// How far short of an underrun it ends.
    clearance: f64,
    /// The base of the target that it makes for.
    base: f64,
}

impl Coast {
    const NONE: Self = Self { until: f64::NEG_INFINITY, clearance: 0.0, base: 0.0 };
}

#[derive(Debug)]
pub(super) struct Playback {
    pub downlink: Downlink,
    timeline: Timeline,
    coast: Coast,
    /// The last frame's render time, and that of the last frame that was counted as starved.
    shown: f64,
    starved: f64,
}

impl Playback {
    pub fn new(interval: f64, stamps: usize) -> Result<Self> {
        let (downlink, never) = (Downlink::new(interval, stamps)?, f64::NEG_INFINITY);
        Ok(Self {
            downlink,
            timeline: Timeline::default(),
            coast: Coast::NONE,
            shown: never,
            starved: never,
        })
    }

    pub fn clear_timeline(&mut self) {
        self.timeline = Timeline::default();
        (self.shown, self.starved) = (f64::NEG_INFINITY, f64::NEG_INFINITY);
    }

    pub fn clear_downlink(&mut self, interval: f64) {
        self.downlink.clear(interval);
        self.coast = Coast::NONE;
    }

    /// Whether the last frame was, until the next packet comes.
    pub fn is_starved(&self) -> bool {
        self.shown > self.downlink.limit()
    }

    /// As [`Timeline::glide`].
    pub fn glide(&mut self) {
        self.timeline.glide();
        self.coast = Coast::NONE;
    }

    /// As [`Downlink::observe_repeat`].
    pub fn observe_repeat(&mut self, stamp: f64) {
        self.downlink.observe_repeat(stamp);
        self.coast = Coast::NONE;
    }

    /// Returns whether snapshots are missing just before this one.
    #[inline(always)]
    pub fn observe(
        &mut self,
        rule: &Rule,
        (arrival, snapshot): (f64, Snapshot),
        usual_frame: f64,
        stats: &mut ClockStats,
    ) -> bool {
        let is_newest = snapshot.stamp > self.downlink.newest();
        if is_newest {
            let earliest = arrival - self.downlink.estimator.unread;
            let playback = self.timeline.offset().map(|offset| earliest + offset);
            stats.snapshots += 1;
            stats.late_snapshots += u64::from(playback.is_some_and(|t| t > self.downlink.limit()));
        }
        let finding = self.downlink.observe(rule, arrival, snapshot);
        if !is_newest || (self.downlink.estimator.base() - self.coast.base).abs() > SLIGHT_CHANGE {
            self.coast = Coast::NONE;
        }
        if let Finding::LatePart(held) = finding
            && self.shown > held.max(self.starved)
        {
            let frames = |since: f64| (self.shown - since) / usual_frame;
            let uncounted = frames(held).ceil().min(frames(self.starved).round());
            stats.starved_frames = stats.frames.min(stats.starved_frames + uncounted as u64);
            self.starved = self.shown;
        }
        finding == Finding::Gap
    }

    /// Moves the frame's view on, and returns whether it is starved. `fastest` stands in for the
    /// snapshots' transit until one has come.
    #[inline(always)]
    pub fn advance(&mut self, rule: &Rule, step: Step, fastest: f64, frame: &mut Frame) -> bool {
        self.downlink.observe_frame(step);
        let until = min(self.coast.until, self.downlink.limit() - self.coast.clearance);
        let Some(offset) = self.timeline.coast(step.elapsed, until - step.now) else {
            return self.steer(rule, step, fastest, frame);
        };
        self.shown = max(self.shown, step.now + offset);
        frame.view.render_time = self.shown;
        if self.shown >= frame.view.to_time {
            frame.view = self.downlink.view(self.shown);
        }
        false
    }

    #[inline(never)]
    fn steer(&mut self, rule: &Rule, step: Step, fastest: f64, frame: &mut Frame) -> bool {
        let Self { downlink, timeline, .. } = self;
        let cadence = Cadence { packet: downlink.interval(), frame: step.usual };
        let (limit, slack) = (downlink.limit(), downlink.slack());
        // Playback cannot ease off for a part that it does not know to be due.
        let credit = match downlink.has_unnumbered_parts() {
            true => 0.0,
            false => min(CREDIT_OF_FRAME * step.usual, CREDIT_OF_SLACK * slack),
        };
        let estimator = &mut downlink.estimator;
        let target = estimator.target(rule, step.now, cadence, credit * timeline.reserve());
        let target = -target.unwrap_or(fastest + cadence.packet);
        // The other strategies promise a length or a share of late snapshots, and keep to that.
        let buffer =
            timeline.offset().zip(estimator.transit.floor()).map(|(offset, floor)| -offset - floor);
        let may_ease = matches!(rule.strategy, Strategy::Automatic { .. })
            && buffer.is_some_and(|buffer| buffer < rule.max);
        let margin = UnderrunMargin { offset: limit - step.now, warning: WARNING_SHARE * slack };
        let underrun = may_ease.then_some(margin);
        let is_hurried = !frame.settled || estimator.transit.is_settling(step.now);
        let elapsed = step.elapsed;
        let input = SteeringInput { elapsed, target, limits: SLEW, is_hurried, underrun };
        // Rounding alone could move a timeline that is holding still back by a bit.
        self.shown = max(self.shown, step.now + timeline.steer(input, &mut frame.jumped));
        let (until, base) = (self.shown + LONGEST_COAST, estimator.base());
        self.coast = Coast { until, clearance: margin.clearance(), base };
        frame.view = downlink.view(self.shown);
        let is_starved = self.is_starved();
        if is_starved {
            self.starved = self.shown;
        }
        is_starved
    }
}
