//! A distance along a track, driven by timestamped actions.

use bytemuck::{Pod, Zeroable};

use super::replicated::*;
use crate::Result;
use crate::ffi::boundary::{SizedOut, call};
use crate::ffi::frame::tl_frame;
use crate::ffi::status::TL_OK;
use crate::motion::Train;

/// A signed distance along a track, with its last six actions. Zeroed, it stands at 0. Replicate
/// all 392 bytes; it never grows, and every call checks it.
#[repr(C)]
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
pub struct tl_train {
    /// Rises with every change, so a sender can tell when to replicate.
    pub revision: u32,
    /// How many actions `data` holds.
    pub count: u32,
    /// Private. Replicate it bit for bit.
    pub data: [u64; 48],
}

impl Replicated for tl_train {
    type State = Train;
    const NAME: &'static str = "train";

    #[inline]
    fn decode(bytes: &[u8]) -> Result<Train> {
        Train::from_bytes(bytes)
    }

    fn encode(state: &Train) -> Self {
        bytemuck::cast(state.to_bytes())
    }
}

/// Makes a train that passes `distance` at `time`, at a steady `speed`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tl_train_init(
    train: *mut tl_train,
    time: f64,
    distance: f64,
    speed: f64,
) -> i32 {
    call(|| unsafe { store(train, &Train::new(time, distance, speed)?) })
}

/// From `start` on, speeds up or slows down to the signed `speed`, by `acceleration` units per
/// second squared. Like every action, it cancels those that would have begun at or after `start`.
/// `now` is the present server time. Outcomes: `TL_MOTION_UNCHANGED`, `TL_MOTION_POSTPONED`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tl_train_accelerate(
    train: *mut tl_train,
    now: f64,
    start: f64,
    speed: f64,
    acceleration: f64,
) -> i32 {
    call(|| unsafe { order(train, |train| train.accelerate(now, start, speed, acceleration)) })
}

/// From `start` on, slows down by `braking` units per second squared until it stands.
/// Outcomes: as for `tl_train_accelerate`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tl_train_brake(
    train: *mut tl_train,
    now: f64,
    start: f64,
    braking: f64,
) -> i32 {
    call(|| unsafe { order(train, |train| train.brake(now, start, braking)) })
}

/// From `start` on, drives to `distance` at up to `top_speed`, and stops exactly there. It reverses
/// if that lies behind it. Outcomes: those of `tl_train_accelerate`, and `TL_MOTION_HARD_STOP`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tl_train_stop_at(
    train: *mut tl_train,
    now: f64,
    start: f64,
    distance: f64,
    top_speed: f64,
    acceleration: f64,
    braking: f64,
) -> i32 {
    call(|| unsafe {
        order(train, |train| train.stop_at(now, start, distance, top_speed, acceleration, braking))
    })
}

/// At `start`, jumps to `distance` and a steady `speed`. Unlike `tl_train_init` it keeps the past,
/// and clients take it as the newer state. Outcomes: as for `tl_train_accelerate`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tl_train_place(
    train: *mut tl_train,
    now: f64,
    start: f64,
    distance: f64,
    speed: f64,
) -> i32 {
    call(|| unsafe { order(train, |train| train.place(now, start, distance, speed)) })
}

/// The motion at `time`. With a null `blend` it is the true motion, to simulate and rewind with.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tl_train_sample(
    train: *const tl_train,
    blend: *const tl_motion_blend,
    time: f64,
    sample: *mut tl_motion_sample,
) -> i32 {
    call(|| unsafe {
        let out = SizedOut::required("sample", sample)?;
        out.set(load(train)?.sample_blended(&load_blend(blend)?, time)?.into());
        Ok(TL_OK)
    })
}

/// Takes `incoming` from the server, as `tl_mover_receive` does.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tl_train_receive(
    train: *mut tl_train,
    blend: *mut tl_motion_blend,
    incoming: *const tl_train,
    time: f64,
    blend_time: f64,
) -> i32 {
    call(|| unsafe {
        receive(train, blend, incoming, |held, blend, new| {
            held.receive(blend, new, time, blend_time)
        })
    })
}

/// Outlasts a reset or a new clock, as `tl_mover_follow` does.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tl_train_follow(
    train: *mut tl_train,
    blend: *mut tl_motion_blend,
    timeline: *mut tl_motion_timeline,
    frame: *const tl_frame,
    incoming: *const tl_train,
) -> i32 {
    call(|| unsafe { follow((train, blend, timeline), (frame, incoming), Train::follow) })
}
