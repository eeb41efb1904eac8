//! One entity with a clock of its own.

use super::{Bracket, EntityConfig, Interpolator, InterpolatorConfig, InterpolatorStats};
use super::{Pushed, State, StreamConfig};
use crate::clock::{Clock, ClockConfig, DelayPolicy, Feed};
use crate::error::in_range;
use crate::layout::Layout;
use crate::{MAX_TIME, Result};

const ID: u64 = 0;

/// The snapshots of one sender, played back at a delay that follows the network. Push each as it
/// arrives, and sample once a frame.
#[derive(Debug)]
pub struct Stream {
    clock: Clock,
    interpolator: Interpolator,
}

impl Stream {
    /// Allocates all the memory that it will use, and takes a copy of the layout.
    pub fn new(config: &StreamConfig, layout: &Layout) -> Result<Self> {
        let StreamConfig { depth, max_extrapolation, fade_time, send_interval, policy } = *config;
        let snapshot_rate = 1.0 / in_range("send_interval", send_interval, 0.001, 10.0)?;
        let config = InterpolatorConfig {
            max_entities: 1,
            max_events: 0,
            depth,
            max_extrapolation,
            fade_time,
            send_interval,
            // The clock judges each stamp as it arrives.
            max_lead: 2.0 * MAX_TIME,
            ..InterpolatorConfig::default()
        };
        let mut interpolator = Interpolator::new(&config, layout)?;
        interpolator.add(ID, &EntityConfig::default())?;
        let config = ClockConfig {
            tick_rate: None,
            snapshot_rate,
            render_policy: policy,
            ..ClockConfig::default()
        };
        Ok(Self { clock: Clock::one_way(&config, depth)?, interpolator })
    }

    /// Takes a snapshot that the sender stamped `time`, and that came at local time `arrival`.
    /// `resting` announces that silence may follow.
    pub fn push(
        &mut self,
        arrival: f64,
        time: f64,
        resting: bool,
        payload: &[u8],
    ) -> Result<Pushed> {
        self.interpolator.check_snapshot(time, payload)?;
        match self.clock.feed_snapshot(arrival, time, resting)? {
            Feed::Accepted => {}
            Feed::Rejected => return Ok(self.interpolator.counts.count(Pushed::Rejected)),
            Feed::Reset => self.interpolator.reset_clock(0)?,
        }
        self.interpolator.push(ID, time, resting, payload)
    }

    /// Moves playback on to local time `now`, which must not go back, and writes what to draw.
    /// Before the first snapshot, `payload` is left as it was.
    pub fn sample(&mut self, now: f64, payload: &mut [u8]) -> Result<State> {
        self.interpolator.layout.check_size("payload", payload.len())?;
        self.interpolator.advance(&[self.clock.advance(now)?])?;
        self.interpolator.sample(ID, payload)
    }

    /// As [`Interpolator::bracket`], for the last sample.
    pub fn bracket(&self) -> (Bracket, Option<[&[u8]; 2]>) {
        self.interpolator.bracket(ID)
    }

    /// Changes how far playback trails the snapshots. It eases to the new delay.
    pub fn set_policy(&mut self, policy: DelayPolicy) -> Result<()> {
        self.clock.set_render_policy(policy)
    }

    /// Forgets the snapshots, the counts and all that the clock has measured.
    pub fn clear(&mut self) {
        self.clock.clear();
        self.interpolator.forget_timeline(0);
        self.interpolator.counts = InterpolatorStats::default();
    }

    /// The stream's clock, for its last frame and what it has measured.
    pub fn clock(&self) -> &Clock {
        &self.clock
    }

    /// The layout of its payloads.
    pub fn layout(&self) -> &Layout {
        self.interpolator.layout()
    }

    /// What it has counted.
    pub fn stats(&self) -> InterpolatorStats {
        self.interpolator.stats()
    }
}
