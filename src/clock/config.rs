//! What a clock is created with.

use super::{DelayPolicy, InputDelay};
use crate::error::{in_range, within_limit};
use crate::time::valid_time;
use crate::{Result, TickRate};

const MAX_TICKS_PER_FRAME: usize = 1 << 16;
const MIN_LOG_CAPACITY: usize = 1024;
const MAX_LOG_CAPACITY: usize = 1 << 28;

/// Whether a clock follows someone else's time or defines it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Role {
    /// Follows a server, or any other sender of timestamps.
    #[default]
    Client,
    /// A server or host. Its time runs with the caller's.
    Authority,
}

/// The settings of a [`Clock`](super::Clock).
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct ClockConfig {
    /// Default: a client.
    pub role: Role,
    /// Default 60 Hz. A clock with none has no ticks and no input lead.
    pub tick_rate: Option<TickRate>,
    /// Snapshots a second, from 0.1 to 1,000. Only a first guess. Default 20.
    pub snapshot_rate: f64,
    /// The most ticks that one frame may have; older ones are skipped. Default 16.
    pub max_ticks_per_frame: u32,
    /// An authority's time at its first frame. To start at a tick, use [`TickRate::time_of`].
    pub start_time: f64,
    /// An authority's session. The default, zero, picks a new one on each run.
    pub session: u32,
    /// Bytes of event log to hold between reads, from 1 KB to 256 MB. Default zero: no log.
    pub log_capacity: usize,
    /// How far `render_time` trails the snapshots.
    pub render_policy: DelayPolicy,
    /// How early inputs are sent.
    pub input_policy: DelayPolicy,
    /// How far `predicted_time` trails `input_time`.
    pub input_delay: InputDelay,
}

impl Default for ClockConfig {
    fn default() -> Self {
        Self {
            role: Role::Client,
            tick_rate: Some(TickRate::DEFAULT),
            snapshot_rate: 20.0,
            max_ticks_per_frame: 16,
            start_time: 0.0,
            session: 0,
            log_capacity: 0,
            render_policy: DelayPolicy::default(),
            input_policy: DelayPolicy::default(),
            input_delay: InputDelay::default(),
        }
    }
}

impl ClockConfig {
    /// The defaults for a server or host.
    pub fn authority() -> Self {
        Self { role: Role::Authority, ..Self::default() }
    }

    /// Checks all but the policies, which are checked as they are resolved.
    pub(super) fn check(&self) -> Result<()> {
        in_range("snapshot_rate", self.snapshot_rate, 0.1, 1000.0)?;
        let ticks = self.max_ticks_per_frame as usize;
        within_limit("max_ticks_per_frame", ticks, 1, MAX_TICKS_PER_FRAME)?;
        valid_time("start_time", self.start_time)?;
        if self.log_capacity != 0 {
            within_limit("log_capacity", self.log_capacity, MIN_LOG_CAPACITY, MAX_LOG_CAPACITY)?;
        }
        Ok(())
    }
}
