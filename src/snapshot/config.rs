//! What interpolators, their entities and streams are created with.

use crate::clock::DelayPolicy;
use crate::error::{in_range, within_limit};
use crate::layout::Simd;
use crate::time::brief;
use crate::{Error, ErrorKind, MAX_TIME, Result};

const MAX_ENTITIES: usize = 1 << 22;
const MIN_DEPTH: usize = 4;
const MAX_DEPTH: usize = u8::MAX as usize;
const MAX_CLOCKS: usize = 4096;
const MAX_EVENTS: usize = 1 << 22;
const MAX_EVENT_SIZE: usize = 65_536;
/// The most that snapshots and events may take together.
const MAX_BYTES: u64 = u32::MAX as u64;
const MAX_DELAY: f64 = 3600.0;

/// The settings of an [`Interpolator`](super::Interpolator). Durations are seconds, up to 10.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct InterpolatorConfig {
    /// The most entities at once, up to 4,194,304. Default 1,024.
    pub max_entities: usize,
    /// Snapshots kept for each entity, from 4 to 255. If the delay spans more, they are thinned
    /// out. Default 32.
    pub depth: usize,
    /// How many clocks the entities may follow, up to 4,096. Default 1.
    pub clock_count: usize,
    /// The most events, spawns and despawns not yet polled, up to 4,194,304. Default 1,024.
    pub max_events: usize,
    /// The most bytes of data in an event, up to 65,536. Default 64.
    pub max_event_size: usize,
    /// How far past its newest snapshot an entity is extrapolated before it is stale. Default 0.1.
    pub max_extrapolation: f64,
    /// How long the error left by a late snapshot takes to fade. Zero snaps. Default 0.1.
    pub fade_time: f64,
    /// The time between sends. A resting entity starts to move this long before its next snapshot.
    /// Default 0.05.
    pub send_interval: f64,
    /// How far ahead of its clock's server time a snapshot may be stamped, up to 2^33. Default 1.
    pub max_lead: f64,
    /// The code that blends. Default: the fastest.
    pub simd: Simd,
}

impl Default for InterpolatorConfig {
    fn default() -> Self {
        Self {
            max_entities: 1024,
            depth: 32,
            clock_count: 1,
            max_events: 1024,
            max_event_size: 64,
            max_extrapolation: 0.1,
            fade_time: 0.1,
            send_interval: 0.05,
            max_lead: 1.0,
            simd: Simd::Widest,
        }
    }
}

pub(super) fn valid_delay(seconds: f64) -> Result<f64> {
    in_range("delay", seconds, 0.0, MAX_DELAY)
}

impl InterpolatorConfig {
    /// An entity's own send interval, where zero means the interpolator's.
    pub(super) fn or_send_interval(&self, own: f64) -> f64 {
        if own > 0.0 { own } else { self.send_interval }
    }

    pub(super) fn check(&self, payload_size: usize) -> Result<()> {
        within_limit("max_entities", self.max_entities, 1, MAX_ENTITIES)?;
        within_limit("depth", self.depth, MIN_DEPTH, MAX_DEPTH)?;
        within_limit("clock_count", self.clock_count, 1, MAX_CLOCKS)?;
        within_limit("max_events", self.max_events, 0, MAX_EVENTS)?;
        within_limit("max_event_size", self.max_event_size, 0, MAX_EVENT_SIZE)?;
        brief("max_extrapolation", self.max_extrapolation)?;
        brief("fade_time", self.fade_time)?;
        if brief("send_interval", self.send_interval)? < 1e-6 {
            return Err(Error::argument("send_interval", "must be at least a microsecond"));
        }
        in_range("max_lead", self.max_lead, 0.0, 2.0 * MAX_TIME)?;
        let snapshots = self.max_entities as u64 * (self.depth as u64 + 2);
        let bytes = snapshots * (payload_size as u64 + 9)
            + self.max_events as u64 * self.max_event_size as u64;
        if bytes > MAX_BYTES {
            let rule = "its snapshots and events need {} bytes, which is past the limit of 4 GiB";
            return Err(Error::new(ErrorKind::Limit, "config", rule).with(bytes));
        }
        Ok(())
    }
}

/// The settings of one entity.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct EntityConfig {
    /// The index of the clock that stamps its snapshots. Default 0.
    pub clock: usize,
    /// Seconds, up to 3,600, by which it trails its clock's render time, for one that sends seldom.
    /// Default 0.
    pub delay: f64,
    /// Its own seconds between sends. The default, zero, means the interpolator's.
    pub send_interval: f64,
}

/// The settings of a [`Stream`](super::Stream).
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct StreamConfig {
    /// As [`InterpolatorConfig::depth`].
    pub depth: usize,
    /// As [`InterpolatorConfig::max_extrapolation`].
    pub max_extrapolation: f64,
    /// As [`InterpolatorConfig::fade_time`].
    pub fade_time: f64,
    /// As [`InterpolatorConfig::send_interval`], from 0.001 to 10. It is also the clock's first guess.
    pub send_interval: f64,
    /// How far playback trails the snapshots.
    pub policy: DelayPolicy,
}

impl Default for StreamConfig {
    fn default() -> Self {
        let InterpolatorConfig { depth, max_extrapolation, fade_time, send_interval, .. } =
            InterpolatorConfig::default();
        Self { depth, max_extrapolation, fade_time, send_interval, policy: DelayPolicy::default() }
    }
}
