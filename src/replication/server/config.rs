//! A server's own settings.

use crate::clock::ClockConfig;
use crate::error::{in_range, within_limit};
use crate::replication::Schema;
use crate::replication::schema::MAX_ENTITY_DELAY;
use crate::rewind::RewindConfig;
use crate::time::brief;
use crate::{Error, ErrorKind, Result};

/// The most clients that a server may have.
pub const MAX_CLIENTS: usize = 4096;
/// The most that all connections may keep about all entities.
const MAX_INTEREST_BYTES: u64 = u32::MAX as u64;
/// Below this many bytes for each snapshot, headers would leave no room for states.
const MIN_SNAPSHOT_BYTES: f64 = 100.0;
/// The longest that the defaults of lag compensation have room for.
const USUAL_SEND_INTERVAL: f64 = 0.05;

/// The settings of a [`Server`](super::Server). Durations are seconds.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct ServerConfig {
    /// Up to 4,096. Default 16.
    pub max_clients: usize,
    /// The bytes a second that each client may be sent: at least 100 for each snapshot, or
    /// infinity. Default 128,000.
    pub budget: f64,
    /// A client that is not heard for this long has left. Default 15.
    pub timeout: f64,
    /// As [`RewindConfig::max_rewind`], up to 10. An entity's own delay comes on top.
    pub max_rewind: f64,
    /// As [`RewindConfig::link_margin`]. Below 20 snapshots a second, it grows with their interval.
    pub link_margin: f64,
    /// As [`ClockConfig::max_ticks_per_frame`].
    pub max_ticks_per_frame: u32,
    /// As [`ClockConfig::start_time`].
    pub start_time: f64,
    /// As [`ClockConfig::session`].
    pub session: u32,
}

impl Default for ServerConfig {
    fn default() -> Self {
        let RewindConfig { max_rewind, link_margin, .. } = RewindConfig::default();
        let ClockConfig { max_ticks_per_frame, start_time, session, .. } = ClockConfig::default();
        Self {
            max_clients: 16,
            budget: 128_000.0,
            timeout: crate::replication::DEFAULT_TIMEOUT,
            max_rewind,
            link_margin,
            max_ticks_per_frame,
            start_time,
            session,
        }
    }
}

pub(super) fn valid_budget(schema: &Schema, budget: f64) -> Result<f64> {
    in_range("budget", budget, MIN_SNAPSHOT_BYTES * schema.config.send_rate, f64::INFINITY)
}

impl ServerConfig {
    pub(super) fn check(&self, schema: &Schema) -> Result<()> {
        within_limit("max_clients", self.max_clients, 1, MAX_CLIENTS)?;
        valid_budget(schema, self.budget)?;
        in_range("timeout", self.timeout, 0.1, f64::INFINITY)?;
        brief("max_rewind", self.max_rewind)?;
        brief("link_margin", self.link_margin)?;
        let pairs = self.max_clients as u64 * schema.slots() as u64;
        let bytes = pairs * super::interest::Interests::BYTES_PER_SLOT as u64;
        if bytes > MAX_INTEREST_BYTES {
            let rule = "with the schema's entities they need {} bytes, past the limit of 4 GiB";
            return Err(Error::new(ErrorKind::Limit, "max_clients", rule).with(bytes));
        }
        Ok(())
    }

    pub(super) fn rewind(&self, schema: &Schema) -> RewindConfig {
        let (max_rewind, defaults) = (self.max_rewind, RewindConfig::default());
        // A jitter buffer spans one send, and one more for each loss that it hides.
        let extra = 3.0 * (schema.send_interval() - USUAL_SEND_INTERVAL).max(0.0);
        RewindConfig {
            max_rewind,
            history: max_rewind + MAX_ENTITY_DELAY,
            link_margin: (self.link_margin + extra).min(max_rewind),
            max_snapshot_gap: defaults.max_snapshot_gap + extra,
            ..defaults
        }
    }

    /// How many snapshots are kept: a shot may need one from long before the time that it names.
    pub(super) fn history_depth(&self, schema: &Schema) -> usize {
        let for_shots = ((self.max_rewind + MAX_ENTITY_DELAY) * schema.config.send_rate) as usize;
        (for_shots + 2).next_power_of_two().max(schema.baseline_window())
    }
}
