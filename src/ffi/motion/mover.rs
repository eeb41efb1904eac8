//! Doors, lifts and moving platforms.

use bytemuck::{Pod, Zeroable};

use super::replicated::*;
use crate::Result;
use crate::ffi::boundary::{SizedOut, SizedStruct, call, init, read_config};
use crate::ffi::frame::tl_frame;
use crate::ffi::status::TL_OK;
use crate::motion::{Curve, Easing, Mover, Repeat, Trip, variant};

/// On arrival, a mover stays.
pub const TL_REPEAT_ONCE: u32 = 0;
/// On arrival, a mover jumps back to where the trip began, and goes again.
pub const TL_REPEAT_LOOP: u32 = 1;
/// On arrival, a mover retraces its way, and goes again.
pub const TL_REPEAT_PING_PONG: u32 = 2;

/// One eased number, such as how open a door is or a lift's height, with its last four trips.
/// Zeroed, it rests at 0. Replicate all 232 bytes; it never grows, and every call checks it.
#[repr(C)]
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
pub struct tl_mover {
    /// Rises with every change, so a sender can tell when to replicate.
    pub revision: u32,
    /// How many trips `data` holds.
    pub count: u32,
    /// Private. Replicate it bit for bit.
    pub data: [u64; 28],
}

impl Replicated for tl_mover {
    type State = Mover;
    const NAME: &'static str = "mover";

    #[inline]
    fn decode(bytes: &[u8]) -> Result<Mover> {
        Mover::from_bytes(bytes)
    }

    fn encode(state: &Mover) -> Self {
        bytemuck::cast(state.to_bytes())
    }
}

/// How a mover travels. Durations are in seconds.
#[repr(C)]
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
pub struct tl_trip_config {
    /// Set by `tl_trip_config_init`.
    pub size: u32,
    /// A `TL_CURVE_`. Default: `TL_CURVE_SMOOTHSTEP`.
    pub curve: u32,
    /// The levels of `TL_CURVE_STEP`, up to 65,535. Default: 2.
    pub steps: u32,
    /// A `TL_REPEAT_`. Default: `TL_REPEAT_ONCE`.
    pub repeat: u32,
    /// The power of the `TL_CURVE_EASE_` curves, from 1/64 to 64. Default: 2.
    pub exponent: f64,
    /// The mean speed, in units per second; infinity arrives at once. Default: 1.
    pub speed: f64,
    /// If above zero, the time taken whatever the distance, in place of `speed`. Default: 0.
    pub duration: f64,
    /// A repeating trip's wait at the target. Default: 0.
    pub dwell_at_target: f64,
    /// A repeating trip's wait each time it is back where it began. Default: 0.
    pub dwell_at_origin: f64,
    /// The longest time over which an interrupted trip's velocity gives way. Default: 0.25.
    pub turn_time: f64,
}

impl SizedStruct for tl_trip_config {}

impl Default for tl_trip_config {
    fn default() -> Self {
        Trip::default().into()
    }
}

impl From<Trip> for tl_trip_config {
    fn from(trip: Trip) -> Self {
        Self {
            size: size_of::<Self>() as u32,
            curve: trip.easing.curve as u32,
            steps: trip.easing.steps,
            repeat: trip.repeat as u32,
            exponent: trip.easing.exponent,
            speed: trip.speed,
            duration: trip.duration,
            dwell_at_target: trip.dwell_at_target,
            dwell_at_origin: trip.dwell_at_origin,
            turn_time: trip.turn_time,
        }
    }
}

impl tl_trip_config {
    pub(crate) fn to_trip(self) -> Result<Trip> {
        let curve = variant("curve", Curve::ALL, self.curve)?;
        Ok(Trip {
            easing: Easing { curve, exponent: self.exponent, steps: self.steps },
            repeat: variant("repeat", Repeat::ALL, self.repeat)?,
            speed: self.speed,
            duration: self.duration,
            dwell_at_target: self.dwell_at_target,
            dwell_at_origin: self.dwell_at_origin,
            turn_time: self.turn_time,
        })
    }
}

/// Fills in the defaults. Pass `sizeof(tl_trip_config)`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tl_trip_config_init(config: *mut tl_trip_config, size: u32) -> i32 {
    call(|| unsafe { init("config", config, size) })
}

/// Makes a mover that rests at `value`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tl_mover_init(mover: *mut tl_mover, value: f64) -> i32 {
    call(|| unsafe { store(mover, &Mover::new(value)?) })
}

/// From `start` on, travels from wherever it then is to `target`. Orders that would have begun at
/// or after `start` are cancelled. `now` is the present server time, and `start` no earlier.
/// Outcomes: `TL_MOTION_UNCHANGED`, `TL_MOTION_POSTPONED`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tl_mover_send(
    mover: *mut tl_mover,
    config: *const tl_trip_config,
    now: f64,
    start: f64,
    target: f64,
) -> i32 {
    call(|| unsafe {
        let trip = read_config("config", config)?.to_trip()?;
        order(mover, |mover| mover.send(&trip, now, start, target))
    })
}

/// From `start` on, stays wherever it then is. Outcomes: as for `tl_mover_send`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tl_mover_stop(mover: *mut tl_mover, now: f64, start: f64) -> i32 {
    call(|| unsafe { order(mover, |mover| mover.stop(now, start)) })
}

/// The motion at `time`. With a null `blend` it is the true motion, to simulate and rewind with.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tl_mover_sample(
    mover: *const tl_mover,
    blend: *const tl_motion_blend,
    time: f64,
    sample: *mut tl_motion_sample,
) -> i32 {
    call(|| unsafe {
        let out = SizedOut::required("sample", sample)?;
        out.set(load(mover)?.sample_blended(&load_blend(blend)?, time)?.into());
        Ok(TL_OK)
    })
}

/// Takes `incoming` from the server into `mover`. `time` is the time being drawn; if the news is
/// late, `blend` closes the gap over `blend_time` seconds, for which 0.25 is a good start.
/// Outcomes: `TL_MOTION_LATE`, `TL_MOTION_UNCHANGED`, `TL_MOTION_OUTDATED`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tl_mover_receive(
    mover: *mut tl_mover,
    blend: *mut tl_motion_blend,
    incoming: *const tl_mover,
    time: f64,
    blend_time: f64,
) -> i32 {
    call(|| unsafe {
        receive(mover, blend, incoming, |held, blend, new| {
            held.receive(blend, new, time, blend_time)
        })
    })
}

/// Call it with every frame, to outlast a reset or a new clock; it then gives `TL_CLOCK_RESET`. A
/// client passes the last state that arrived as `incoming`, taken or not, and goes on from that. The
/// server passes null: its motion carries on in the new time, and must be replicated again. `blend`
/// may be null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tl_mover_follow(
    mover: *mut tl_mover,
    blend: *mut tl_motion_blend,
    timeline: *mut tl_motion_timeline,
    frame: *const tl_frame,
    incoming: *const tl_mover,
) -> i32 {
    call(|| unsafe { follow((mover, blend, timeline), (frame, incoming), Mover::follow) })
}
