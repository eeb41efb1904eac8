//! All that rests on the server's answers: its time, the round trip and the input lead.

use super::delay::{Debounce, Debounced, Floor, Rule, SETTLING};
use super::offset::{Direction, OffsetEstimator};
use super::ordered::max;
use super::skew::TransitHistory;
use super::steering::{SlewLimit, SlewLimits, SteeringInput, Step, Timeline};
use super::timebase::Timebase;
use super::uplink::Uplink;
use super::{ClockConfig, ClockStats, Echo, Frame};

/// The round trip that inputs allow for until an echo tells better.
const GUESSED_ROUND_TRIP: f64 = 0.2;
/// After so long without an echo, the uplink has no say in the skew.
const ECHO_TIMEOUT: f64 = 10.0;

const SERVER_LIMIT: SlewLimit = SlewLimit { share: 0.02, response: 0.25, can_wait: false };
const SERVER_SLEW: SlewLimits = SlewLimits { slower: SERVER_LIMIT, faster: SERVER_LIMIT };
const INPUT_SLEW: SlewLimits = SlewLimits {
    slower: SlewLimit { share: 0.03, response: 0.3, can_wait: true },
    faster: SlewLimit { share: 0.1, response: 0.03, can_wait: false },
};

/// Times are scaled, unless they are called local.
#[derive(Clone, Debug)]
pub(super) struct TwoWay {
    pub offset: OffsetEstimator,
    pub uplink: Option<Uplink>,
    pub server: Timeline,
    pub input: Timeline,
    pub newest_sent: f64,
    debounce: Debounce,
    history: TransitHistory,
    /// When the first echo was believed, and when the last one came.
    first_echo: Option<f64>,
    last_echo: Option<f64>,
    round_trip: f64,
}

impl TwoWay {
    pub fn new(config: &ClockConfig, now: f64) -> Self {
        Self {
            offset: OffsetEstimator::new(now),
            uplink: config.tick_rate.map(Uplink::new),
            server: Timeline::default(),
            input: Timeline::default(),
            newest_sent: f64::NEG_INFINITY,
            debounce: Debounce::default(),
            history: TransitHistory::new(Direction::Up),
            first_echo: None,
            last_echo: None,
            round_trip: 0.0,
        }
    }

    /// The uplink's transits, if echoes are coming.
    pub fn history(&mut self, now: f64) -> Option<&mut TransitHistory> {
        self.last_echo.filter(|last| now - last < ECHO_TIMEOUT).map(|_| &mut self.history)
    }

    /// Begins the offset again from the packets at `scale` that showed a new skew.
    pub fn follow_skew(
        &mut self,
        now: f64,
        timebase: &Timebase,
        down: &TransitHistory,
        scale: usize,
    ) {
        let mut offset = OffsetEstimator::new(now);
        let up = self.history(now).map(|up| (Direction::Up, &*up));
        for (direction, history) in [(Direction::Down, down)].into_iter().chain(up) {
            for (local, transit) in history.recent(scale) {
                let transit = transit + direction.slope(timebase.ahead(local));
                offset.observe(direction, timebase.time(local), transit);
            }
        }
        self.offset = offset;
        self.server.glide();
        self.input.glide();
    }

    /// Notes an echo with local times, that came at `arrival`.
    pub fn observe(
        &mut self,
        rule: &Rule,
        timebase: &Timebase,
        arrival: f64,
        echo: Echo,
        usual_frame: f64,
    ) {
        let (down, up) = (arrival - echo.sent, echo.arrived - timebase.time(echo.left));
        self.offset.observe(Direction::Down, arrival, down);
        self.history.observe((echo.left, echo.arrived - echo.left), timebase.skew());
        self.newest_sent = self.newest_sent.max(echo.sent);

        let sample = (down + up).max(0.0);
        if self.last_echo.replace(arrival).is_none() || self.first_echo.is_none() {
            self.round_trip = sample;
        }
        // One very slow reply should not colour the figure for seconds.
        self.round_trip += (sample.min(2.0 * self.round_trip + 0.05) - self.round_trip) / 8.0;

        let verdict = self.judge(arrival, echo.arrived, up);
        if verdict != Debounced::HeldBack || self.first_echo.is_some() {
            self.offset.observe(Direction::Up, arrival, up);
            self.first_echo.get_or_insert(arrival);
        }
        if let Some(uplink) = &mut self.uplink {
            uplink.observe(rule, timebase, (arrival, echo), verdict, usual_frame);
        }
    }

    fn judge(&mut self, now: f64, arrived: f64, up: f64) -> Debounced {
        let guess = GUESSED_ROUND_TRIP - self.offset.transit(Direction::Down, now);
        let best = Some(self.offset.transit(Direction::Up, now)).filter(|best| best.is_finite());
        let best = best.unwrap_or(guess);
        let filter = self.uplink.as_ref().map(|uplink| &uplink.estimator.transit);
        let floor = match filter.and_then(|filter| Some((filter, filter.floor()?))) {
            Some((filter, floor)) if filter.is_settling(now) => Floor::Settling(floor),
            Some((filter, floor)) => Floor::Settled { floor, level: filter.calm_level() },
            None => Floor::Settling(best),
        };
        self.debounce.judge(arrived, up, floor, best)
    }

    pub fn server_offset(&self, now: f64) -> f64 {
        self.server.offset().unwrap_or_else(|| self.offset.offset(now))
    }

    /// How long a packet takes to reach the server.
    pub fn travel_time(&self) -> Option<f64> {
        self.last_echo.map(|_| self.round_trip / 2.0)
    }

    /// Moves the frame's server and input times on.
    #[inline(never)]
    pub fn advance(&mut self, rule: &Rule, step: Step, frame: &mut Frame) {
        let Step { now, elapsed, .. } = step;
        let is_settling = self.first_echo.is_some_and(|first| now - first < SETTLING)
            || self.uplink.as_ref().is_some_and(|uplink| uplink.estimator.transit.is_settling(now));
        let (target, is_hurried) = (self.offset.offset(now), is_settling || !frame.settled);
        let input =
            SteeringInput { elapsed, target, limits: SERVER_SLEW, is_hurried, underrun: None };
        // Rounding alone could move a timeline that is holding still back by a bit.
        let offset = self.server.steer(input, &mut frame.jumped);
        frame.server_time = max(frame.server_time, now + offset);
        let Some(uplink) = &mut self.uplink else {
            frame.input_time = frame.server_time;
            return;
        };
        self.input.glide_by(uplink.allow_for_frame(step));
        let guess = GUESSED_ROUND_TRIP - self.offset.transit(Direction::Down, now);
        let (target, before) = (uplink.target(rule, step).unwrap_or(guess), self.input.offset());
        let offset = self
            .input
            .steer(SteeringInput { target, limits: INPUT_SLEW, ..input }, &mut frame.jumped);
        frame.input_time = max(frame.input_time, now + offset);
        if elapsed > 0.0 || before.is_none() {
            let progress = elapsed + (offset - before.unwrap_or(offset)).min(0.0);
            uplink.observe_frame(frame, progress);
        }
    }

    /// `now` is the frame's scaled time, if it has started.
    pub fn describe(&self, now: Option<f64>, frame: &Frame, stats: &mut ClockStats) {
        stats.round_trip = self.round_trip;
        stats.min_round_trip = self.offset.round_trip().unwrap_or(0.0).max(0.0);
        stats.drift += self.offset.drift();
        let Some(uplink) = &self.uplink else { return };
        stats.input_jitter = uplink.estimator.transit.jitter();
        if let Some((now, floor)) = now.zip(uplink.estimator.transit.floor()) {
            stats.input_buffer = frame.input_time - now - floor;
        }
    }
}
