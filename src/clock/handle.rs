//! The clock as its users see it: checks, resets, recording, and the frame.

use std::sync::atomic::{AtomicU64, Ordering};

use super::authority::Authority;
use super::client::{Client, Packet, Rules, Scope};
use super::downlink::Snapshot;
use super::input_delay::{InputDelayRule, InputDelayState};
use super::log::Recorder;
use super::ordered::max;
use super::session::Sessions;
use super::stamps::Part;
use super::step_detector::Verdict;
use super::ticks::Ticker;
use super::time_source::{SourceCheck, check_departure};
use super::{
    ClockConfig, ClockStats, DelayPolicy, Echo, Feed, Frame, InputDelay, LogEvent, LogRead, Role,
    Setting,
};
use crate::error::in_range;
use crate::time::valid_time;
use crate::{Error, ErrorKind, Result, TickRate};

const VIEW_STAMPS: usize = 128;
const ONE_WAY_STAMPS: usize = 8;
const MAX_PARTS: u32 = 65_536;

static NEXT_CLOCK_ID: AtomicU64 = AtomicU64::new(1);

/// Gives each frame its times and ticks. Feed it what arrives, then call [`Self::advance`].
#[derive(Debug)]
pub struct Clock {
    config: ClockConfig,
    rules: Rules,
    input_delay_rule: InputDelayRule,
    sessions: Sessions,
    source_check: SourceCheck,
    authority: Authority,
    /// Absent in an authority.
    client: Option<Client>,
    input_delay: InputDelayState,
    ticker: Option<Ticker>,
    frame: Frame,
    last_now: Option<f64>,
    counts: ClockStats,
    recorder: Recorder,
}

impl Clock {
    /// Allocates all the memory that it will use.
    pub fn new(config: &ClockConfig) -> Result<Self> {
        Self::with_scope(config, Scope { stamps: VIEW_STAMPS, takes_echoes: true })
    }

    /// A small, quick clock that is fed snapshots alone, and whose view knows only the newest few.
    pub(crate) fn one_way(config: &ClockConfig) -> Result<Self> {
        Self::with_scope(config, Scope { stamps: ONE_WAY_STAMPS, takes_echoes: false })
    }

    fn with_scope(config: &ClockConfig, scope: Scope) -> Result<Self> {
        config.check()?;
        let rate = config.tick_rate;
        let mut clock = Self {
            config: *config,
            rules: Rules {
                render: config.render_policy.resolve(rate)?,
                input: config.input_policy.resolve(rate)?,
            },
            input_delay_rule: config.input_delay.resolve(rate)?,
            sessions: match config.role {
                Role::Client => Sessions::default(),
                Role::Authority => Sessions::own(config.session),
            },
            source_check: SourceCheck::default(),
            authority: Authority::default(),
            client: (config.role == Role::Client)
                .then(|| Client::new(config, scope))
                .transpose()?,
            input_delay: InputDelayState::default(),
            ticker: None,
            frame: Frame {
                clock_id: NEXT_CLOCK_ID.fetch_add(1, Ordering::Relaxed),
                ..Frame::default()
            },
            last_now: None,
            counts: ClockStats::default(),
            recorder: Recorder::new(config.log_capacity)?,
        };
        for setting in Setting::all_of(config) {
            clock.recorder.record(|| LogEvent::Set(setting));
        }
        Ok(clock)
    }

    /// Begins a frame at local time `now`, which must not be earlier than the last frame's.
    pub fn advance(&mut self, now: f64) -> Result<Frame> {
        self.advance_in_place(now).copied()
    }

    #[inline(always)]
    pub(crate) fn advance_in_place(&mut self, now: f64) -> Result<&mut Frame> {
        let elapsed = self.begin_frame(now)?;
        let frame = &mut self.frame;
        (frame.local_time, frame.jumped) = (now, false);
        if !frame.started {
            if self.client.as_ref().is_some_and(|client| !client.is_started()) {
                return Ok(&mut self.frame);
            }
            let never = f64::NEG_INFINITY;
            (frame.server_time, frame.predicted_time, frame.input_time) = (never, never, never);
        }
        if let Some(client) = &mut self.client {
            self.counts.starved_frames += u64::from(client.advance(&self.rules, elapsed, frame));
        }
        match (&self.client, self.config.tick_rate) {
            (Some(_), None) => frame.predicted_time = frame.input_time,
            _ => self.advance_simulation(elapsed),
        }
        self.counts.frames += 1;
        self.counts.jumps += u64::from(self.frame.jumped);
        Ok(&mut self.frame)
    }

    /// Checks and notes a frame's time, and gives the seconds since the last.
    #[inline(always)]
    fn begin_frame(&mut self, now: f64) -> Result<f64> {
        valid_time("now", now)?;
        let last_now = self.last_now.unwrap_or(now);
        if now < last_now {
            let rule = "went back from {} to {}; take every time from one monotonic clock";
            return Err(Error::argument("now", rule).with(last_now).with(now));
        }
        self.recorder.record(|| LogEvent::Frame { now });
        if self.last_now.is_none() && self.source_check.contradict_first_frame(now) {
            self.client.iter_mut().for_each(Client::stop);
            self.source_check = SourceCheck::default();
            self.counts.source_mismatches += 1;
        } else if self.last_now != Some(now) && self.source_check.observe_frame(now) {
            self.counts.source_mismatches += 1;
        }
        self.last_now = Some(now);
        Ok(now - last_now)
    }

    /// Applies the input delay, and fills in the frame's ticks.
    #[inline(never)]
    fn advance_simulation(&mut self, elapsed: f64) {
        let (frame, rule) = (&mut self.frame, self.input_delay_rule);
        // Rounding alone could move a timeline that is holding still back by a bit.
        let first_tick_time = if self.client.is_some() {
            let reach = frame.input_time - frame.view.render_time;
            let delay = self.input_delay.advance(rule, elapsed, reach, !frame.settled);
            frame.predicted_time = max(frame.predicted_time, frame.input_time - delay);
            frame.input_time
        } else {
            self.authority.advance(&self.config, frame);
            let delay = self.input_delay.advance(rule, elapsed, f64::NEG_INFINITY, false);
            frame.input_time = max(frame.input_time, frame.server_time + delay);
            frame.server_time
        };
        if let Some(rate) = self.config.tick_rate {
            let fresh = Ticker::new(rate, self.config.max_ticks_per_frame);
            self.ticker.get_or_insert(fresh).advance(frame, first_tick_time);
            self.counts.skipped_ticks =
                self.counts.skipped_ticks.saturating_add(frame.skipped_ticks);
        }
    }

    /// Notes a snapshot stamped `server_time`. `resting` announces that silence may follow.
    /// A stamp may be fed again. If that is usual, playback waits for the last packet of each.
    #[inline(always)]
    pub fn feed_snapshot(&mut self, arrival: f64, server_time: f64, resting: bool) -> Result<Feed> {
        self.expect_packet(arrival)?;
        valid_time("server_time", server_time)?;
        self.recorder.record(|| LogEvent::Snapshot { arrival, server_time, resting });
        Ok(self.feed_stamp(arrival, Snapshot { stamp: server_time, resting, part: None }))
    }

    /// Notes datagram `index` of the `count`, up to 65,536, that carry the stamp `server_time`.
    /// Playback then allows for the lateness and loss of each. Repeats of a part are harmless.
    pub fn feed_snapshot_part(
        &mut self,
        arrival: f64,
        server_time: f64,
        resting: bool,
        index: u32,
        count: u32,
    ) -> Result<Feed> {
        self.expect_packet(arrival)?;
        valid_time("server_time", server_time)?;
        in_range("count", count, 1, MAX_PARTS)?;
        in_range("index", index, 0, count - 1)?;
        self.recorder.record(|| LogEvent::SnapshotPart {
            arrival,
            server_time,
            resting,
            index,
            count,
        });
        let part = Some(Part { index, count });
        Ok(self.feed_stamp(arrival, Snapshot { stamp: server_time, resting, part }))
    }

    #[inline(always)]
    fn feed_stamp(&mut self, arrival: f64, snapshot: Snapshot) -> Feed {
        let feed = self.admit(arrival, Packet::Snapshot(snapshot));
        if let Some(client) = self.client.as_mut().filter(|_| feed != Feed::Rejected) {
            client.observe_snapshot(&self.rules.render, arrival, snapshot, &mut self.counts);
        }
        self.counted(feed)
    }

    /// Notes the echo of an input packet. Feed every packet's echo, in the order they reached the
    /// server: a gap counts as loss.
    pub fn feed_echo(&mut self, arrival: f64, echo: Echo) -> Result<Feed> {
        self.feed_exchange(arrival, echo, false)
    }

    pub(super) fn feed_exchange(
        &mut self,
        arrival: f64,
        echo: Echo,
        is_pong: bool,
    ) -> Result<Feed> {
        self.expect_packet(arrival)?;
        valid_time("left", echo.left)?;
        valid_time("arrived", echo.arrived)?;
        valid_time("sent", echo.sent)?;
        self.recorder.record(|| match is_pong {
            true => LogEvent::Pong { arrival, echo },
            false => LogEvent::Echo { arrival, echo },
        });
        if !echo.is_possible(arrival, self.timer_step()) {
            return Ok(self.counted(Feed::Rejected));
        }
        let feed = self.admit(arrival, Packet::Echo(echo));
        if let Some(client) = self.client.as_mut().filter(|_| feed != Feed::Rejected) {
            if is_pong {
                client.excuse_echo_gap();
            }
            client.observe_echo(&self.config, &self.rules.input, arrival, echo);
            self.counts.echoes += 1;
        }
        Ok(self.counted(feed))
    }

    /// Notes the session and tick rate that a packet names, before its times are fed. A new session
    /// resets the clock and an earlier one is rejected. Another tick rate is an error.
    pub fn feed_session(
        &mut self,
        arrival: f64,
        session: u32,
        tick_rate: Option<TickRate>,
    ) -> Result<Feed> {
        self.expect_packet(arrival)?;
        if let Some((ours, theirs)) = self.config.tick_rate.zip(tick_rate) {
            ours.expect_same(theirs)?;
        }
        let before = self.sessions;
        let feed = self.sessions.hear(arrival, session);
        if feed != Feed::Accepted || self.sessions != before {
            self.recorder.record(|| LogEvent::Session { arrival, session });
        }
        if feed == Feed::Reset {
            self.start_over();
        }
        Ok(self.counted(feed))
    }

    #[inline(always)]
    fn expect_packet(&self, arrival: f64) -> Result<()> {
        if self.config.role == Role::Authority {
            let rule = "is an authority, which defines the time and is not fed it";
            return Err(Error::new(ErrorKind::State, "clock", rule));
        }
        self.source_check.check(valid_time("arrival", arrival)?, self.last_now)
    }

    /// The step of a coarse local clock, or zero.
    pub(crate) fn timer_step(&self) -> f64 {
        self.client.as_ref().map_or(0.0, Client::timer_step)
    }

    /// The time at which playback would starve, if that is for want of a part of a later stamp.
    pub(crate) fn waiting_since(&self) -> Option<f64> {
        self.started_client()?.waiting_since()
    }

    /// Takes the last frame off the count of starved ones, if it is on it and `was_seen` denies it.
    pub(crate) fn review_starvation(&mut self, was_seen: impl FnOnce() -> bool) {
        if self.started_client().is_some_and(Client::is_starved) && !was_seen() {
            self.counts.starved_frames = self.counts.starved_frames.saturating_sub(1);
        }
    }

    /// Refuses a time of sending that cannot be from the same source as the frames'.
    pub(crate) fn check_departure(&self, now: f64) -> Result<()> {
        check_departure(valid_time("now", now)?, self.last_now)
    }

    /// Judges a packet and, unless it is rejected, leaves a client ready to observe it.
    #[inline(always)]
    fn admit(&mut self, arrival: f64, packet: Packet) -> Feed {
        let mut feed = Feed::Accepted;
        if let Some(client) = self.client.as_mut().filter(|client| client.is_started()) {
            match self.source_check.take_remedy().unwrap_or_else(|| client.judge(arrival, packet)) {
                Verdict::Plausible if client.take_timer_change() => {
                    client.measure_afresh(&self.config, arrival);
                }
                Verdict::Plausible => {}
                Verdict::Implausible => feed = Feed::Rejected,
                Verdict::SteppedForward => client.measure_afresh(&self.config, arrival),
                Verdict::Restarted => {
                    self.start_over();
                    feed = Feed::Reset;
                }
            }
        }
        if let Some(client) = self.client.as_mut().filter(|client| !client.is_started()) {
            client.measure_afresh(&self.config, arrival);
        }
        if feed != Feed::Rejected {
            self.source_check.believe(arrival);
        }
        feed
    }

    fn started_client(&self) -> Option<&Client> {
        self.client.as_ref().filter(|client| client.is_started())
    }

    #[inline(always)]
    fn counted(&mut self, feed: Feed) -> Feed {
        match feed {
            Feed::Accepted => {}
            Feed::Rejected => self.counts.rejected += 1,
            Feed::Reset => self.counts.resets += 1,
        }
        feed
    }

    #[cold]
    fn start_over(&mut self) {
        self.client.iter_mut().for_each(Client::stop);
        (self.ticker, self.source_check) = (None, SourceCheck::default());
        self.authority = Authority::default();
        self.input_delay = InputDelayState::default();
        let (generation, clock_id) = (self.generation().wrapping_add(1), self.frame.clock_id);
        self.frame = Frame { generation, clock_id, ..Frame::default() };
    }

    /// Forgets all but the settings and the unread log, and raises the generation. An authority
    /// starts again from its `start_time` in a new session.
    pub fn clear(&mut self) {
        self.recorder.record(|| LogEvent::Clear);
        self.start_over();
        (self.last_now, self.counts) = (None, ClockStats::default());
        self.sessions = match self.config.role {
            Role::Client => Sessions::default(),
            Role::Authority => self.sessions.successor(),
        };
    }

    /// Changes how far `render_time` trails the snapshots. Playback eases to the new delay.
    pub fn set_render_policy(&mut self, policy: DelayPolicy) -> Result<()> {
        self.rules.render = policy.resolve(self.config.tick_rate)?;
        self.config.render_policy = policy;
        self.client.iter_mut().for_each(Client::change_render_policy);
        self.recorder.record(|| LogEvent::Set(Setting::RenderPolicy(policy)));
        Ok(())
    }

    /// Changes how early inputs are sent. The timeline eases to the new lead.
    pub fn set_input_policy(&mut self, policy: DelayPolicy) -> Result<()> {
        self.rules.input = policy.resolve(self.config.tick_rate)?;
        self.config.input_policy = policy;
        self.client.iter_mut().for_each(Client::change_input_policy);
        self.recorder.record(|| LogEvent::Set(Setting::InputPolicy(policy)));
        Ok(())
    }

    /// Changes the input delay. Every tick still gets exactly one input.
    pub fn set_input_delay(&mut self, delay: InputDelay) -> Result<()> {
        self.input_delay_rule = delay.resolve(self.config.tick_rate)?;
        self.config.input_delay = delay;
        self.recorder.record(|| LogEvent::Set(Setting::InputDelay(delay)));
        Ok(())
    }

    /// The settings now in force.
    pub fn config(&self) -> &ClockConfig {
        &self.config
    }

    /// The server's session. A client's is zero until it has heard one.
    pub fn session(&self) -> u32 {
        self.sessions.current()
    }

    /// The configured tick rate.
    pub fn tick_rate(&self) -> Option<TickRate> {
        self.config.tick_rate
    }

    /// Rises at every reset and `clear`.
    pub fn generation(&self) -> u32 {
        self.frame.generation
    }

    /// The last frame. After a reset it is one that has not started.
    pub fn frame(&self) -> Frame {
        self.frame
    }

    /// The server's time at local time `local`. `None` before a client's first packet or an
    /// authority's first frame, and for an invalid time.
    pub fn server_time_at(&self, local: f64) -> Option<f64> {
        let local = valid_time("local", local).ok()?;
        match self.started_client() {
            Some(client) => Some(client.server_time_at(local)),
            None => self.authority.server_time_at(&self.config, local),
        }
    }

    /// The server time at which a packet sent at local time `local` should arrive. On a client,
    /// `None` until the first echo or pong.
    pub fn arrival_time(&self, local: f64) -> Option<f64> {
        match self.started_client() {
            Some(client) => client.arrival_time(valid_time("local", local).ok()?),
            None => self.server_time_at(local),
        }
    }

    /// What the clock has measured and counted.
    pub fn stats(&self) -> ClockStats {
        let (mut stats, frame) = (self.counts, &self.frame);
        stats.delay = frame.server_time - frame.view.render_time;
        stats.lead = frame.input_time - frame.server_time;
        stats.input_delay = frame.input_time - frame.predicted_time;
        if let Some(client) = self.started_client() {
            client.describe(frame, &mut stats);
        }
        stats
    }

    /// Moves as much of the event log as fits into `text`. A line may be split between two reads.
    pub fn read_log(&mut self, text: &mut [u8]) -> Result<LogRead> {
        self.recorder.read(text)
    }
}
