//! A client's estimates and timelines. Calls take local times, and scale them for the parts.

use super::delay::{OUTAGE, Rule, SETTLING, WindowedMin};
use super::downlink::Snapshot;
use super::frame_times::FrameTimes;
use super::offset::{Direction, OffsetEstimator};
use super::ordered::max;
use super::playback::Playback;
use super::skew::{SkewChange, SkewEstimator};
use super::steering::{Step, Timeline};
use super::step_detector::{Expected, SampleSource, StepDetector, Verdict};
use super::timebase::Timebase;
use super::two_way::TwoWay;
use super::{ClockConfig, ClockStats, Echo, Frame};
use crate::{Result, memory};

/// A clock that has slipped by more than this has spoilt the measurements of both directions.
const LARGE_SLIP: f64 = 0.1;
/// A one-way clock goes by the fastest packet of the last one to two of these.
const FASTEST_SECONDS: f64 = 60.0;

/// The policies of the two directions.
#[derive(Clone, Copy, Debug)]
pub(super) struct Rules {
    pub render: Rule,
    pub input: Rule,
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Packet {
    Snapshot(Snapshot),
    Echo(Echo),
}

/// How much a client is built to do.
#[derive(Clone, Copy, Debug)]
pub(super) struct Scope {
    /// How many stamps the view remembers.
    pub stamps: usize,
    /// Without echoes there is one timeline to steer, and most of the memory is saved.
    pub takes_echoes: bool,
}

#[derive(Debug)]
pub(super) struct Client {
    /// When the first packet came since the measurements were last forgotten.
    first_packet: Option<f64>,
    is_settled: bool,
    timebase: Timebase,
    frames: FrameTimes,
    step_detector: StepDetector,
    playback: Playback,
    /// A one-way clock's fastest transit, and when its last packet came.
    fastest: (WindowedMin, f64),
    /// One, or none if it takes no echoes.
    two_way: Box<[TwoWay]>,
    skew: SkewEstimator,
}

impl Client {
    pub fn new(config: &ClockConfig, scope: Scope) -> Result<Self> {
        Ok(Self {
            first_packet: None,
            is_settled: false,
            timebase: Timebase::default(),
            frames: FrameTimes::UNKNOWN,
            step_detector: StepDetector::default(),
            playback: Playback::new(1.0 / config.snapshot_rate, scope.stamps)?,
            fastest: (WindowedMin::EMPTY, 0.0),
            two_way: memory::built(scope.takes_echoes.into(), |_| Ok(TwoWay::new(config, 0.0)))?,
            skew: SkewEstimator::new(),
        })
    }

    #[inline]
    fn two_way(&self) -> Option<&TwoWay> {
        self.two_way.first()
    }

    #[inline]
    fn two_way_mut(&mut self) -> Option<&mut TwoWay> {
        self.two_way.first_mut()
    }

    #[inline]
    pub fn is_started(&self) -> bool {
        self.first_packet.is_some()
    }

    /// Forgets everything, until [`Self::measure_afresh`] starts it again.
    pub fn stop(&mut self) {
        (self.first_packet, self.timebase, self.frames) =
            (None, Timebase::default(), FrameTimes::UNKNOWN);
        self.playback.clear_timeline();
        if let Some(two_way) = self.two_way_mut() {
            (two_way.server, two_way.input) = (Timeline::default(), Timeline::default());
        }
    }

    /// Forgets the measurements but not the timelines, which will jump to catch up.
    #[cold]
    pub fn measure_afresh(&mut self, config: &ClockConfig, local: f64) {
        let now = self.timebase.time(local);
        (self.first_packet, self.is_settled) = (Some(now), false);
        (self.step_detector, self.skew) = (StepDetector::default(), SkewEstimator::new());
        self.fastest = (WindowedMin::EMPTY, now);
        self.playback.clear_downlink(1.0 / config.snapshot_rate);
        if let Some(two_way) = self.two_way_mut() {
            let TwoWay { server, input, .. } = *two_way;
            *two_way = TwoWay::new(config, now);
            (two_way.server, two_way.input) = (server, input);
        }
    }

    /// Says once that what was measured on a coarse local clock no longer holds.
    #[inline]
    pub fn take_timer_change(&mut self) -> bool {
        std::mem::take(&mut self.frames.has_become_fine)
    }

    pub fn timer_step(&self) -> f64 {
        self.frames.timer_step
    }

    /// As [`Downlink::waiting_since`](super::downlink::Downlink::waiting_since).
    pub fn waiting_since(&self) -> Option<f64> {
        self.playback.downlink.waiting_since()
    }

    pub fn is_starved(&self) -> bool {
        self.playback.is_starved()
    }

    /// The downlink's transit for the fastest packets.
    #[inline]
    fn fastest(&self, now: f64) -> f64 {
        match self.two_way() {
            Some(two_way) => two_way.offset.transit(Direction::Down, now),
            None => self.fastest.0.get(),
        }
    }

    #[inline(always)]
    pub fn judge(&mut self, local: f64, packet: Packet) -> Verdict {
        let (arrival, newest) = (self.timebase.time(local), self.playback.downlink.newest());
        let (stamp, newest, source) = match packet {
            // A late joiner's first snapshot may be the repeat of a rest that began long ago.
            Packet::Snapshot(Snapshot { stamp, resting: true, .. }) if newest.is_infinite() => {
                (stamp, stamp, SampleSource::Snapshot)
            }
            Packet::Snapshot(Snapshot { stamp, .. }) => (stamp, newest, SampleSource::Snapshot),
            Packet::Echo(echo) => {
                let source = match self.contradiction(arrival, echo) > 0.0 {
                    true => SampleSource::InconsistentEcho,
                    false => SampleSource::ConsistentEcho,
                };
                (echo.sent, self.two_way().map_or(newest, |two_way| two_way.newest_sent), source)
            }
        };
        let transit = self.fastest(arrival) - self.frames.timer_step;
        let round_trip = self.two_way().and_then(|two_way| two_way.offset.round_trip());
        self.step_detector.judge(arrival, stamp, source, Expected { transit, round_trip, newest })
    }

    fn contradiction(&self, arrival: f64, echo: Echo) -> f64 {
        let (down, up) = (arrival - echo.sent, echo.arrived - self.timebase.time(echo.left));
        let slip =
            self.two_way().map_or(0.0, |two_way| two_way.offset.contradiction(arrival, down, up));
        slip - self.frames.timer_step
    }

    pub fn change_render_policy(&mut self) {
        self.playback.glide();
        self.playback.downlink.estimator.reconsider();
    }

    pub fn change_input_policy(&mut self) {
        if let Some(two_way) = self.two_way_mut() {
            two_way.input.glide();
            two_way.uplink.iter_mut().for_each(|uplink| uplink.estimator.reconsider());
        }
    }

    #[inline(always)]
    pub fn observe_snapshot(
        &mut self,
        rule: &Rule,
        local: f64,
        snapshot: Snapshot,
        stats: &mut ClockStats,
    ) {
        let arrival = self.timebase.time(local);
        let transit = arrival - snapshot.stamp;
        if snapshot.resting && transit - self.fastest(arrival) > OUTAGE {
            return self.playback.observe_repeat(snapshot.stamp);
        }
        let is_newest = snapshot.stamp > self.playback.downlink.newest();
        if self.playback.observe(rule, (arrival, snapshot), self.frames.mean, stats) {
            self.excuse_echo_gap();
        }
        if !is_newest {
            return;
        }
        if let Some(two_way) = self.two_way_mut() {
            two_way.offset.observe(Direction::Down, arrival, transit);
        } else {
            let elapsed = arrival - std::mem::replace(&mut self.fastest.1, arrival);
            self.fastest.0.add(transit, elapsed.max(0.0), FASTEST_SECONDS);
        }
        self.observe_skew(local, snapshot.stamp);
    }

    pub fn excuse_echo_gap(&mut self) {
        if let Some(uplink) = self.two_way_mut().and_then(|two_way| two_way.uplink.as_mut()) {
            uplink.excuse_gap();
        }
    }

    pub fn observe_echo(&mut self, config: &ClockConfig, rule: &Rule, local: f64, echo: Echo) {
        let arrival = self.timebase.time(local);
        let slip = self.contradiction(arrival, echo);
        if slip > LARGE_SLIP {
            self.measure_afresh(config, local);
        }
        let (timebase, usual_frame) = (self.timebase, self.frames.mean);
        let Some(two_way) = self.two_way_mut() else { return };
        if slip > 0.0 {
            two_way.offset = OffsetEstimator::new(arrival);
        }
        two_way.observe(rule, &timebase, arrival, echo, usual_frame);
        self.observe_skew(local, echo.sent);
    }

    #[inline(always)]
    fn observe_skew(&mut self, local: f64, stamp: f64) {
        let scales = self.skew.down.observe((local, local - stamp), self.timebase.skew());
        if self.skew.is_in_question(scales, self.timebase.skew()) {
            self.review_skew(local, scales);
        }
    }

    fn review_skew(&mut self, local: f64, scales: usize) {
        // However long the frames, the newest snapshot of each has waited for less than an interval.
        let coarseness = self.frames.mean.min(self.playback.downlink.interval());
        let now = self.timebase.time(local);
        let mut two_way = self.two_way.first_mut();
        let up = two_way.as_mut().and_then(|two_way| two_way.history(now));
        let change = self.skew.review(scales, self.timebase.skew(), up, coarseness);
        let Some(SkewChange { skew, scale }) = change else { return };
        self.timebase.set_skew(local, skew);
        self.playback.glide();
        if let Some(two_way) = two_way {
            two_way.follow_skew(now, &self.timebase, &self.skew.down, scale);
        } else {
            self.fastest.0 = WindowedMin::EMPTY;
            for (local, transit) in self.skew.down.recent(scale) {
                self.fastest.0.add(transit + self.timebase.ahead(local), 0.0, FASTEST_SECONDS);
            }
        }
    }

    pub fn server_time_at(&self, local: f64) -> f64 {
        let now = self.timebase.time(local);
        now + self.two_way().map_or(-self.fastest.0.get(), |two_way| two_way.server_offset(now))
    }

    pub fn arrival_time(&self, local: f64) -> Option<f64> {
        Some(self.server_time_at(local) + self.two_way()?.travel_time()?)
    }

    /// Fills in the frame's server and input times and its view, and returns whether it is starved.
    #[inline(always)]
    pub fn advance(&mut self, rules: &Rules, elapsed: f64, frame: &mut Frame) -> bool {
        let (now, elapsed) =
            (self.timebase.time(frame.local_time), self.timebase.duration(elapsed));
        // A first frame may have no length, which says nothing of the timer.
        if frame.started || elapsed > 0.0 {
            self.frames.observe(elapsed);
        }
        let FrameTimes { mean: usual, timer_step, .. } = self.frames;
        let (step, fastest) = (Step { now, elapsed, usual, timer_step }, self.fastest(now));
        if !self.is_settled {
            self.is_settled = self.first_packet.is_some_and(|first| now - first >= SETTLING)
                && !self.playback.downlink.estimator.transit.is_settling(now);
        }
        (frame.started, frame.settled) = (true, self.is_settled);
        match self.two_way_mut() {
            Some(two_way) => two_way.advance(&rules.input, step, frame),
            None => {
                frame.server_time = max(frame.server_time, now - fastest);
                frame.input_time = frame.server_time;
            }
        }
        self.playback.advance(&rules.render, step, fastest, frame)
    }

    pub fn describe(&self, frame: &Frame, stats: &mut ClockStats) {
        let now = frame.started.then(|| self.timebase.time(frame.local_time));
        let downlink = &self.playback.downlink;
        stats.drift = 1.0 / self.timebase.duration(1.0) - 1.0;
        stats.jitter = downlink.estimator.transit.jitter();
        stats.snapshot_interval = downlink.interval();
        if let Some((now, floor)) = now.zip(downlink.estimator.transit.floor()) {
            stats.render_buffer = now - frame.view.render_time - floor;
        }
        if let Some(two_way) = self.two_way() {
            two_way.describe(now, frame, stats);
        }
    }
}
