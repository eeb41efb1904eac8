//! Plays a log through a clock.

use super::{LogEvent, Setting};
use crate::Result;
use crate::clock::{Clock, ClockConfig, Frame};

/// Events in, frames out: the same frames as the clock that recorded them.
#[derive(Debug)]
pub struct Replayer {
    clock: Clock,
}

impl Replayer {
    /// Starts from `config`, which the log's `set` lines then change.
    pub fn new(config: &ClockConfig) -> Result<Self> {
        Ok(Self { clock: Clock::new(config)? })
    }

    /// Applies one event; a `frame` line gives its frame. Setting a policy or the input delay
    /// changes the running clock, and any other setting begins a new one.
    pub fn apply(&mut self, event: &LogEvent) -> Result<Option<Frame>> {
        let clock = &mut self.clock;
        match *event {
            LogEvent::Frame { now } => return clock.advance(now).map(Some),
            LogEvent::Snapshot { arrival, server_time, resting } => {
                clock.feed_snapshot(arrival, server_time, resting)?;
            }
            LogEvent::SnapshotPart { arrival, server_time, resting, index, count } => {
                clock.feed_snapshot_part(arrival, server_time, resting, index, count)?;
            }
            LogEvent::Echo { arrival, echo } => _ = clock.feed_echo(arrival, echo)?,
            LogEvent::Pong { arrival, echo } => _ = clock.feed_exchange(arrival, echo, true)?,
            LogEvent::Session { arrival, session } => {
                _ = clock.feed_session(arrival, session, None)?
            }
            LogEvent::Clear => clock.clear(),
            LogEvent::Lost { .. } => {}
            LogEvent::Set(Setting::RenderPolicy(policy)) => clock.set_render_policy(policy)?,
            LogEvent::Set(Setting::InputPolicy(policy)) => clock.set_input_policy(policy)?,
            LogEvent::Set(Setting::InputDelay(delay)) => clock.set_input_delay(delay)?,
            LogEvent::Set(setting) => {
                let mut config = *clock.config();
                setting.apply_to(&mut config);
                *clock = Clock::new(&config)?;
            }
        }
        Ok(None)
    }

    /// The clock being driven, for its statistics.
    pub fn clock(&self) -> &Clock {
        &self.clock
    }
}
