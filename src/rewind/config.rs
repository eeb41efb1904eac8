//! How much history is kept, and how far a claim is believed.

use crate::error::{in_range, within_limit};
use crate::time::brief;
use crate::{Error, Result};

/// The limit of [`RewindConfig::max_viewers`].
pub const MAX_VIEWERS: u32 = 4096;

const MAX_ENTITIES: usize = 1 << 16;
const MAX_HITBOXES: usize = 1 << 20;
const MAX_HISTORY: f64 = 60.0;

/// The settings of a [`Rewind`](super::Rewind). Durations are seconds, up to 10 unless stated.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct RewindConfig {
    /// Entities at once. One keeps its place for a tick after its last record. Default 128.
    pub max_entities: usize,
    /// Hitboxes in one tick, of all entities together. Default 2,048.
    pub max_hitboxes: usize,
    /// How much is kept: `max_rewind` and the longest entity delay or send interval, up to 60.
    /// Default 1.
    pub history: f64,
    /// The furthest any claim may reach back from the newest tick, up to `history`. Default 0.75.
    pub max_rewind: f64,
    /// How far past its round trip a claim may reach: room for the jitter buffer and a few lost
    /// packets. Default 0.35.
    pub link_margin: f64,
    /// The furthest apart that a view's two snapshots may be. Default 0.25.
    pub max_snapshot_gap: f64,
    /// How long starved clients extrapolate: the interpolator's own limit. Default 0.1.
    pub max_extrapolation: f64,
    /// How many clients can have send schedules of their own. Default 256.
    pub max_viewers: u32,
}

impl Default for RewindConfig {
    fn default() -> Self {
        Self {
            max_entities: 128,
            max_hitboxes: 2048,
            history: 1.0,
            max_rewind: 0.75,
            link_margin: 0.35,
            max_snapshot_gap: 0.25,
            max_extrapolation: 0.1,
            max_viewers: 256,
        }
    }
}

impl RewindConfig {
    pub(super) fn validate(&self) -> Result<()> {
        within_limit("max_entities", self.max_entities, 1, MAX_ENTITIES)?;
        within_limit("max_hitboxes", self.max_hitboxes, 0, MAX_HITBOXES)?;
        within_limit("max_viewers", self.max_viewers as usize, 1, MAX_VIEWERS as usize)?;
        in_range("history", self.history, 0.0, MAX_HISTORY)?;
        if in_range("max_rewind", self.max_rewind, 0.0, MAX_HISTORY)? > self.history {
            let rule = "is {} s, which is more than history, {} s";
            return Err(Error::argument("max_rewind", rule)
                .with(self.max_rewind)
                .with(self.history));
        }
        brief("link_margin", self.link_margin)?;
        brief("max_snapshot_gap", self.max_snapshot_gap)?;
        brief("max_extrapolation", self.max_extrapolation)?;
        Ok(())
    }
}
