//! The render timeline: it follows the snapshots, and counts the frames in which they ran out.

use super::delay::{Cadence, Rule};
use super::downlink::{Downlink, Finding, Snapshot};
use super::steering::{SlewLimit, SlewLimits, SteeringInput, Step, Timeline, UnderrunMargin};
use super::{ClockStats, Frame, Strategy};
use crate::Result;

/// Playback begins to ease off with this share of its slack left.
const WARNING_SHARE: f64 = 0.4;
/// Easing off lets the buffer be shorter by the lesser of these shares of a frame and the slack.
const CREDIT_OF_FRAME: f64 = 0.2;
const CREDIT_OF_SLACK: f64 = 0.4;

const SLEW: SlewLimits = SlewLimits {
    slower: SlewLimit { share: 0.15, response: 0.2, can_wait: false },
    faster: SlewLimit { share: 0.1, response: 0.25, can_wait: true },
};

#[derive(Debug)]
pub(super) struct Playback {
    pub downlink: Downlink,
    pub timeline: Timeline,
    /// The last frame's render time, and that of the last frame that was counted as starved.
    shown: f64,
    starved: f64,
}

impl Playback {
    pub fn new(interval: f64, stamps: usize) -> Result<Self> {
        let (downlink, never) = (Downlink::new(interval, stamps)?, f64::NEG_INFINITY);
        Ok(Self { downlink, timeline: Timeline::default(), shown: never, starved: never })
    }

    pub fn clear_timeline(&mut self) {
        self.timeline = Timeline::default();
        (self.shown, self.starved) = (f64::NEG_INFINITY, f64::NEG_INFINITY);
    }

    /// Returns whether snapshots are missing just before this one.
    #[inline]
    pub fn observe(
        &mut self,
        rule: &Rule,
        (arrival, snapshot): (f64, Snapshot),
        usual_frame: f64,
        stats: &mut ClockStats,
    ) -> bool {
        if snapshot.stamp > self.downlink.newest() {
            let earliest = arrival - self.downlink.estimator.unread;
            let playback = self.timeline.offset().map(|offset| earliest + offset);
            stats.snapshots += 1;
            stats.late_snapshots += u64::from(playback.is_some_and(|t| t > self.downlink.limit()));
        }
        let finding = self.downlink.observe(rule, arrival, snapshot);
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

    /// Fills in the frame's view, and returns whether it is starved. `fastest` stands in for the
    /// snapshots' transit until one has come, and the render time is no earlier than the last.
    #[inline]
    pub fn advance(&mut self, rule: &Rule, step: Step, fastest: f64, frame: &mut Frame) -> bool {
        let Self { downlink, timeline, .. } = self;
        downlink.observe_frame(step.now, step.elapsed);
        let cadence = Cadence { packet: downlink.interval(), frame: step.usual };
        let (limit, slack) = (downlink.limit(), downlink.slack());
        // Playback cannot ease off for a part that it does not know to be due.
        let credit = match downlink.has_unnumbered_parts() {
            true => 0.0,
            false => (CREDIT_OF_FRAME * step.usual).min(CREDIT_OF_SLACK * slack),
        };
        let estimator = &mut downlink.estimator;
        let target = estimator.target(rule, step.now, cadence, credit * timeline.reserve());
        let target = -target.unwrap_or(fastest + cadence.packet);
        // The other strategies promise a length or a share of late snapshots, and keep to that.
        let buffer =
            timeline.offset().zip(estimator.transit.floor()).map(|(offset, floor)| -offset - floor);
        let may_ease = matches!(rule.strategy, Strategy::Automatic { .. })
            && buffer.is_some_and(|buffer| buffer < rule.max);
        let underrun = may_ease
            .then_some(UnderrunMargin { offset: limit - step.now, warning: WARNING_SHARE * slack });
        let (elapsed, is_hurried) = (step.elapsed, !frame.settled);
        let input = SteeringInput { elapsed, target, limits: SLEW, is_hurried, underrun };
        // Rounding alone could move a timeline that is holding still back by a bit.
        self.shown = self.shown.max(step.now + timeline.steer(input, &mut frame.jumped));
        frame.view = downlink.view(self.shown);
        if self.shown > limit {
            self.starved = self.shown;
        }
        self.shown > limit
    }
}
