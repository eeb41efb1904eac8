//! What the input buffers answer.

use bytemuck::{Pod, Zeroable};

use crate::ffi::boundary::SizedStruct;
use crate::ffi::status::TL_OK;
use crate::input::{InputInfo, InputSource, Receipt};

/// The tick's input is missing: this is the last one, without its presses and deltas.
pub const TL_INPUT_REPEATED: i32 = 40;
/// The tick's input has been missing for too long, or none has come yet: this is zeros, but for the
/// last aim.
pub const TL_INPUT_NEUTRAL: i32 = 41;
/// This is the tick's input, changed by the presses or deltas of one that was late.
pub const TL_INPUT_CARRIED: i32 = 42;
/// All the packet's inputs had come before.
pub const TL_INPUT_DUPLICATE: i32 = 43;
/// All the packet's new inputs had missed their ticks.
pub const TL_INPUT_LATE: i32 = 44;
/// All the packet's new inputs were too far in the future, or the server has had no frame yet.
pub const TL_INPUT_TOO_EARLY: i32 = 45;
/// The input packet belongs to another run of the server.
pub const TL_INPUT_OTHER_SESSION: i32 = 46;

/// What the server knows about the view of an input. Times are seconds.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
pub struct tl_input_info {
    /// Set to `sizeof(tl_input_info)`.
    pub size: u32,
    /// Zero.
    pub reserved: u32,
    /// The tick whose input had that view: an earlier one if a late press was carried.
    pub view_tick: i64,
    /// The server time at which that input arrived; for a missing one, the time of the tick.
    pub arrived: f64,
    /// The round trip for lag compensation to allow: the median, and more on a link that has lately
    /// stalled. -1 until it is measured.
    pub round_trip: f64,
    /// The mean deviation of the round trip.
    pub jitter: f64,
}

impl SizedStruct for tl_input_info {}

impl Default for tl_input_info {
    fn default() -> Self {
        InputInfo::default().into()
    }
}

/// cbindgen:ignore
pub(super) const UNMEASURED: f64 = -1.0;

impl From<InputInfo> for tl_input_info {
    fn from(InputInfo { view_tick, arrived, round_trip, jitter, .. }: InputInfo) -> Self {
        let (size, round_trip) = (size_of::<Self>() as u32, round_trip.unwrap_or(UNMEASURED));
        Self { size, reserved: 0, view_tick, arrived, round_trip, jitter }
    }
}

pub(crate) fn source_status(source: InputSource) -> i32 {
    match source {
        InputSource::Player => TL_OK,
        InputSource::Carried => TL_INPUT_CARRIED,
        InputSource::Repeated => TL_INPUT_REPEATED,
        InputSource::Neutral => TL_INPUT_NEUTRAL,
    }
}

pub(super) fn receipt_status(receipt: Receipt) -> i32 {
    match receipt {
        Receipt::Accepted => TL_OK,
        Receipt::Duplicate => TL_INPUT_DUPLICATE,
        Receipt::Late => TL_INPUT_LATE,
        Receipt::TooEarly => TL_INPUT_TOO_EARLY,
        Receipt::OtherSession => TL_INPUT_OTHER_SESSION,
    }
}
