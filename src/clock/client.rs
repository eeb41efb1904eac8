//! A client's estimates and timelines, from the first packet until the next reset.

use super::delay::{Cadence, OUTAGE, Rule};
use super::downlink::Downlink;
use super::offset::{Direction, OffsetEstimator};
use super::steering::{SlewLimit, SlewLimits, SteeringInput, Timeline, UnderrunMargin};
use super::step_detector::{Expected, SampleSource, StepDetector, Verdict};
use super::uplink::Uplink;
use super::{ClockConfig, ClockStats, Echo, Frame, Strategy};

/// Timelines hurry to their places for this long after their first measurement.
const SETTLING: f64 = 0.75;
/// How far inputs run ahead of the newest snapshot until an echo tells better.
const GUESSED_LEAD: f64 = 0.2;
/// A clock that has slipped by more than this has spoilt the measurements of both directions.
const LARGE_SLIP: f64 = 0.1;
/// Playback begins to ease off with this share of its margin left.
const WARNING_SHARE: f64 = 0.4;
/// Easing off lets the buffer be shorter by the lesser of these shares of a frame and the margin.
const CREDIT_OF_FRAME: f64 = 0.2;
const CREDIT_OF_MARGIN: f64 = 0.4;

const SERVER_LIMIT: SlewLimit = SlewLimit { share: 0.02, response: 0.25, can_wait: false };
const SERVER_SLEW: SlewLimits = SlewLimits { slower: SERVER_LIMIT, faster: SERVER_LIMIT };
const RENDER_SLEW: SlewLimits = SlewLimits {
    slower: SlewLimit { share: 0.15, response: 0.2, can_wait: false },
    faster: SlewLimit { share: 0.1, response: 0.25, can_wait: true },
};
const INPUT_SLEW: SlewLimits = SlewLimits {
    slower: SlewLimit { share: 0.03, response: 0.3, can_wait: true },
    faster: SlewLimit { share: 0.1, response: 0.03, can_wait: false },
};

/// The policies of the two directions.
#[derive(Clone, Copy, Debug)]
pub(super) struct Rules {
    pub render: Rule,
    pub input: Rule,
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Packet {
    Snapshot { stamp: f64, resting: bool },
    Echo(Echo),
}

/// The times that the game sees. They outlive the estimates when the server's time leaps ahead.
#[derive(Clone, Copy, Debug, Default)]
struct Timelines {
    server: Timeline,
    render: Timeline,
    input: Timeline,
}

#[derive(Clone, Debug)]
pub(super) struct Client {
    step_detector: StepDetector,
    sync: OffsetEstimator,
    downlink: Downlink,
    uplink: Option<Uplink>,
    timelines: Timelines,
    first_packet: f64,
    first_echo: Option<f64>,
    newest_sent: f64,
    round_trip: f64,
    frame_time: f64,
}

impl Client {
    pub fn new(config: &ClockConfig, first_packet: f64) -> Self {
        Self {
            step_detector: StepDetector::default(),
            sync: OffsetEstimator::new(first_packet),
            downlink: Downlink::new(1.0 / config.snapshot_rate),
            uplink: config.tick_rate.map(|rate| Uplink::new(rate.interval())),
            timelines: Timelines::default(),
            first_packet,
            first_echo: None,
            newest_sent: f64::NEG_INFINITY,
            round_trip: 0.0,
            frame_time: 1.0 / 60.0,
        }
    }

    /// Forgets the measurements but not the timelines, which will jump to catch up.
    pub fn measure_afresh(&mut self, config: &ClockConfig, now: f64) {
        *self = Self { timelines: self.timelines, ..Self::new(config, now) };
    }

    pub fn judge(&mut self, arrival: f64, packet: Packet) -> Verdict {
        let (stamp, newest, source) = match packet {
            // A late joiner's first snapshot may be the repeat of a rest that began long ago.
            Packet::Snapshot { stamp, resting: true } if self.downlink.newest().is_infinite() => {
                (stamp, stamp, SampleSource::Snapshot)
            }
            Packet::Snapshot { stamp, .. } => {
                (stamp, self.downlink.newest(), SampleSource::Snapshot)
            }
            Packet::Echo(echo) if self.contradiction(arrival, echo) > 0.0 => {
                (echo.sent, self.newest_sent, SampleSource::InconsistentEcho)
            }
            Packet::Echo(echo) => (echo.sent, self.newest_sent, SampleSource::ConsistentEcho),
        };
        let (transit, round_trip) =
            (self.sync.transit(Direction::Down, arrival), self.sync.round_trip());
        self.step_detector.judge(arrival, stamp, source, Expected { transit, round_trip, newest })
    }

    fn contradiction(&self, arrival: f64, echo: Echo) -> f64 {
        self.sync.contradiction(arrival, arrival - echo.sent, echo.arrived - echo.left)
    }

    pub fn change_render_policy(&mut self) {
        self.timelines.render.glide();
        self.downlink.estimator.reconsider();
    }

    pub fn change_input_policy(&mut self) {
        self.timelines.input.glide();
        if let Some(uplink) = &mut self.uplink {
            uplink.estimator.reconsider();
        }
    }

    pub fn observe_snapshot(
        &mut self,
        rule: &Rule,
        (arrival, stamp, resting): (f64, f64, bool),
        stats: &mut ClockStats,
    ) {
        if resting && arrival - stamp - self.sync.transit(Direction::Down, arrival) > OUTAGE {
            return self.downlink.observe_repeat(stamp);
        }
        if stamp > self.downlink.newest() {
            let earliest = arrival - self.downlink.estimator.unread;
            let playback = self.timelines.render.offset().map(|offset| earliest + offset);
            stats.snapshots += 1;
            stats.late_snapshots += u64::from(playback.is_some_and(|t| t > self.downlink.limit()));
            self.sync.observe(Direction::Down, arrival, arrival - stamp);
        }
        if self.downlink.observe(rule, arrival, stamp, resting) {
            self.excuse_echo_gap();
        }
    }

    pub fn excuse_echo_gap(&mut self) {
        if let Some(uplink) = &mut self.uplink {
            uplink.excuse_gap();
        }
    }

    pub fn observe_echo(&mut self, config: &ClockConfig, rule: &Rule, arrival: f64, echo: Echo) {
        let slip = self.contradiction(arrival, echo);
        if slip > LARGE_SLIP {
            self.measure_afresh(config, arrival);
        } else if slip > 0.0 {
            self.sync = OffsetEstimator::new(arrival);
        }
        let (down, up) = (arrival - echo.sent, echo.arrived - echo.left);
        self.sync.observe(Direction::Down, arrival, down);
        self.sync.observe(Direction::Up, arrival, up);
        self.newest_sent = self.newest_sent.max(echo.sent);
        let sample = (down + up).max(0.0);
        if self.first_echo.is_none() {
            (self.first_echo, self.round_trip) = (Some(arrival), sample);
        }
        // One very slow reply should not colour the figure for seconds.
        self.round_trip += (sample.min(2.0 * self.round_trip + 0.05) - self.round_trip) / 8.0;
        if let Some(uplink) = &mut self.uplink {
            uplink.observe(rule, arrival, echo, self.frame_time);
        }
    }

    pub fn server_time_at(&self, local: f64) -> f64 {
        local + self.timelines.server.offset().unwrap_or_else(|| self.sync.offset(local))
    }

    pub fn arrival_time(&self, local: f64) -> Option<f64> {
        self.first_echo.map(|_| self.server_time_at(local) + self.round_trip / 2.0)
    }

    /// Fills in the frame's server, render and input times, and returns whether it is starved.
    pub fn advance(&mut self, rules: &Rules, elapsed: f64, frame: &mut Frame) -> bool {
        let now = frame.local_time;
        if elapsed > 0.0 {
            self.frame_time += (elapsed.min(2.0 * self.frame_time) - self.frame_time) / 16.0;
        }
        self.downlink.observe_frame(now, elapsed);
        frame.started = true;
        frame.settled = now - self.first_packet >= SETTLING;
        let is_synced = now - self.first_echo.unwrap_or(self.first_packet) >= SETTLING;
        let target = self.sync.offset(now);
        let input = SteeringInput {
            elapsed,
            target,
            limits: SERVER_SLEW,
            is_hurried: !is_synced,
            underrun: None,
        };
        frame.server_time = now + self.timelines.server.steer(input, &mut frame.jumped);
        frame.input_time = self.steer_input(&rules.input, input, frame);
        frame.view.render_time = self.steer_render(&rules.render, elapsed, frame);
        frame.view.render_time > self.downlink.limit()
    }

    fn steer_render(&mut self, rule: &Rule, elapsed: f64, frame: &mut Frame) -> f64 {
        let (now, timeline) = (frame.local_time, &mut self.timelines.render);
        let cadence = Cadence { packet: self.downlink.interval(), frame: self.frame_time };
        let (limit, estimator) = (self.downlink.limit(), &mut self.downlink.estimator);
        let credit = (CREDIT_OF_FRAME * cadence.frame).min(CREDIT_OF_MARGIN * estimator.margin());
        let target = estimator.target(rule, now, cadence, credit * timeline.reserve());
        let target = -target.unwrap_or(self.sync.transit(Direction::Down, now) + cadence.packet);
        // The other strategies promise a length or a share of late snapshots, and keep to that.
        let buffer =
            timeline.offset().zip(estimator.transit.floor()).map(|(offset, floor)| -offset - floor);
        let may_ease = matches!(rule.strategy, Strategy::Automatic { .. })
            && buffer.is_some_and(|buffer| buffer < rule.max);
        let underrun = may_ease.then(|| UnderrunMargin {
            offset: limit - now,
            warning: WARNING_SHARE * estimator.margin(),
        });
        let input = SteeringInput {
            elapsed,
            target,
            limits: RENDER_SLEW,
            is_hurried: !frame.settled,
            underrun,
        };
        now + timeline.steer(input, &mut frame.jumped)
    }

    /// `server` is what steers the server's timeline, which a clock with no ticks also gives here.
    fn steer_input(&mut self, rule: &Rule, server: SteeringInput, frame: &mut Frame) -> f64 {
        let (now, timeline) = (frame.local_time, &mut self.timelines.input);
        let Some(uplink) = &mut self.uplink else { return frame.server_time };
        let cadence = Cadence { packet: uplink.interval(), frame: self.frame_time };
        let target = uplink.estimator.target(rule, now, cadence, 0.0);
        let target = target.unwrap_or(GUESSED_LEAD - self.sync.transit(Direction::Down, now));
        let before = timeline.offset();
        let offset = timeline
            .steer(SteeringInput { target, limits: INPUT_SLEW, ..server }, &mut frame.jumped);
        uplink.observe_frame(now, server.elapsed + (offset - before.unwrap_or(offset)).min(0.0));
        now + offset
    }

    pub fn downlink(&self) -> &Downlink {
        &self.downlink
    }

    pub fn describe(&self, frame: &Frame, stats: &mut ClockStats) {
        stats.round_trip = self.round_trip;
        stats.min_round_trip = self.sync.round_trip().unwrap_or(0.0).max(0.0);
        stats.drift = self.sync.drift();
        stats.jitter = self.downlink.estimator.transit.jitter();
        stats.snapshot_interval = self.downlink.interval();
        if let Some(floor) = self.downlink.estimator.transit.floor().filter(|_| frame.started) {
            stats.render_buffer = frame.local_time - frame.view.render_time - floor;
        }
        let Some(uplink) = &self.uplink else { return };
        stats.input_jitter = uplink.estimator.transit.jitter();
        if let Some(floor) = uplink.estimator.transit.floor().filter(|_| frame.started) {
            stats.input_buffer = frame.input_time - frame.local_time - floor;
        }
    }
}
