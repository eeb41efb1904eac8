//! Motion that every machine computes from a replicated timestamp.
//!
//! The server replicates a small state when something changes, and every machine evaluates it at
//! any time on the shared clock. Equal inputs give equal bits on every platform: this module uses
//! only IEEE arithmetic and `libm`, and never fuses a multiply with an add.

mod blend;
mod easing;
mod game_time;
mod history;
mod lift;
mod lift_events;
mod mover;
mod path;
mod pose;
mod rider;
mod schedule;
mod spline;
mod stops;
mod timeline;
mod timestamp;
mod train;
mod trip;
mod utc;

pub use blend::{Blend, Heard};
pub use easing::{Curve, Eased, Easing};
pub use game_time::GameTime;
pub use history::{Change, Sample};
pub use lift::{Lift, LiftConfig, LiftStatus, Service};
pub use lift_events::{LiftEvent, LiftEventKind};
pub use mover::Mover;
pub use path::{Axis, Ends, Facing, Path, PathConfig, Shape};
pub use pose::Pose;
pub use rider::Rider;
pub use schedule::ScheduleConfig;
pub use stops::MAX_STOPS;
pub use timeline::Timeline;
pub use timestamp::{Progress, Timestamp};
pub use train::Train;
pub use trip::{Repeat, Trip};
pub use utc::{UtcAnchor, timespan_from_seconds, timespan_to_seconds};

use crate::error::in_range;
use crate::{MAX_TIME, Result};

/// The furthest from zero that a coordinate, distance or speed may lie.
pub const MAX_VALUE: f64 = 1e12;

/// Anything shorter takes no time, so that no rate is infinite.
const INSTANT: f64 = 1e-9;

#[inline]
fn valid_value(subject: &'static str, value: f64) -> Result<f64> {
    in_range(subject, value, -MAX_VALUE, MAX_VALUE)
}

#[inline]
fn valid_duration(subject: &'static str, seconds: f64) -> Result<f64> {
    in_range(subject, seconds, 0.0, MAX_TIME)
}

/// The variant that the C API and the replicated states number `code`.
#[inline]
pub(crate) fn variant<T: Copy>(subject: &'static str, all: &[T], code: u32) -> Result<T> {
    Ok(all[in_range(subject, code as usize, 0, all.len() - 1)?])
}
