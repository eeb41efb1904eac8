//! The stream handle.

use std::ffi::c_void;

use bytemuck::{Pod, Zeroable};

use super::interpolator::tl_interpolator_stats;
use super::push::is_resting;
use super::sample::{BracketOut, tl_bracket};
use crate::ffi::boundary::{
    Out, SizedOut, SizedStruct, Table, Tag, bytes, bytes_mut, call, init, read_config,
};
use crate::ffi::clock::{tl_clock_stats, tl_delay_policy};
use crate::ffi::frame::tl_frame;
use crate::ffi::layout::{LAYOUTS, tl_layout};
use crate::ffi::status::TL_OK;
use crate::snapshot::{Stream, StreamConfig};

/// One entity with a clock of its own: create it, push each snapshot, and sample once a frame.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct tl_stream {
    pub id: u64,
}

/// The settings of a stream.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
pub struct tl_stream_config {
    /// Set by `tl_stream_config_init`.
    pub size: u32,
    /// Snapshots kept, from 4 to 255. They must span the delay. Default 32.
    pub depth: u32,
    /// Seconds, up to 10, past its newest snapshot at which the stream is stale. Default 0.1.
    pub max_extrapolation: f64,
    /// Seconds, up to 10, over which a late snapshot's error fades. Zero snaps. Default 0.1.
    pub fade_time: f64,
    /// Seconds between sends, from 0.001 to 10: the clock's first guess, and how long before its
    /// next snapshot a resting entity starts to move. Default 0.05.
    pub send_interval: f64,
}

impl SizedStruct for tl_stream_config {}

impl Default for tl_stream_config {
    fn default() -> Self {
        let StreamConfig { depth, max_extrapolation, fade_time, send_interval, .. } =
            StreamConfig::default();
        let (size, depth) = (size_of::<Self>() as u32, depth as u32);
        Self { size, depth, max_extrapolation, fade_time, send_interval }
    }
}

impl From<tl_stream_config> for StreamConfig {
    fn from(config: tl_stream_config) -> Self {
        let tl_stream_config { depth, max_extrapolation, fade_time, send_interval, .. } = config;
        Self {
            depth: depth as usize,
            max_extrapolation,
            fade_time,
            send_interval,
            ..Self::default()
        }
    }
}

/// cbindgen:ignore
static STREAMS: Table<Stream> = Table::new(Tag::Stream, "stream");

/// Fills in the defaults. Pass `sizeof(tl_stream_config)`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tl_stream_config_init(config: *mut tl_stream_config, size: u32) -> i32 {
    call(|| unsafe { init("config", config, size) })
}

/// Allocates all the memory that the stream will use, and takes a copy of the layout.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tl_stream_create(
    config: *const tl_stream_config,
    layout: tl_layout,
    stream: *mut tl_stream,
) -> i32 {
    call(|| {
        let result = unsafe { Out::required("stream", stream) }?;
        let config = unsafe { read_config("config", config) }?.into();
        let stream = Stream::new(&config, &*LAYOUTS.shared(layout.id)?)?;
        result.set(tl_stream { id: STREAMS.insert(stream)? });
        Ok(TL_OK)
    })
}

/// A null handle is ignored.
#[unsafe(no_mangle)]
pub extern "C" fn tl_stream_destroy(stream: tl_stream) -> i32 {
    call(|| STREAMS.remove(stream.id).and(Ok(TL_OK)))
}

/// Forgets the snapshots, the counts and all that the stream's clock has measured.
#[unsafe(no_mangle)]
pub extern "C" fn tl_stream_clear(stream: tl_stream) -> i32 {
    call(|| {
        STREAMS.locked(stream.id)?.clear();
        Ok(TL_OK)
    })
}

/// Takes a snapshot that came at local time `arrival`, and that its sender stamped `time`. `flags`
/// is 0 or `TL_SNAPSHOT_RESTING`. Gives `TL_OK` or a `TL_PUSH_` outcome.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tl_stream_push(
    stream: tl_stream,
    arrival: f64,
    time: f64,
    flags: u32,
    payload: *const c_void,
    payload_size: u32,
) -> i32 {
    call(|| {
        let payload = unsafe { bytes("payload", payload, payload_size) }?;
        Ok(i32::from(STREAMS.locked(stream.id)?.push(
            arrival,
            time,
            is_resting(flags)?,
            payload,
        )?))
    })
}

/// Moves playback on to local time `now`, which must not go back, and writes what to draw. Gives a
/// `TL_SAMPLE_` outcome.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tl_stream_sample(
    stream: tl_stream,
    now: f64,
    payload: *mut c_void,
    payload_size: u32,
) -> i32 {
    call(|| {
        let payload = unsafe { bytes_mut("payload", payload, payload_size) }?;
        Ok(i32::from(STREAMS.locked(stream.id)?.sample(now, payload)?))
    })
}

/// As `tl_interpolator_get_bracket`, for the last sample.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tl_stream_get_bracket(
    stream: tl_stream,
    bracket: *mut tl_bracket,
    from_payload: *mut c_void,
    to_payload: *mut c_void,
    payload_size: u32,
) -> i32 {
    call(|| {
        let result = unsafe { BracketOut::new(bracket, [from_payload, to_payload], payload_size) }?;
        let stream = STREAMS.shared(stream.id)?;
        result.set(stream.layout(), stream.bracket())
    })
}

/// Chooses how far playback trails the snapshots; null for the default. It eases to the new delay.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tl_stream_set_policy(
    stream: tl_stream,
    policy: *const tl_delay_policy,
) -> i32 {
    call(|| {
        let policy = unsafe { read_config("policy", policy) }?.try_into()?;
        STREAMS.locked(stream.id)?.set_policy(policy)?;
        Ok(TL_OK)
    })
}

/// The times of the last sample, on the sender's clock.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tl_stream_get_frame(stream: tl_stream, frame: *mut tl_frame) -> i32 {
    call(|| {
        let frame = unsafe { SizedOut::required("frame", frame) }?;
        frame.set(STREAMS.shared(stream.id)?.clock().frame().into());
        Ok(TL_OK)
    })
}

/// What became of the stream's snapshots.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tl_stream_get_stats(
    stream: tl_stream,
    stats: *mut tl_interpolator_stats,
) -> i32 {
    call(|| {
        let stats = unsafe { SizedOut::required("stats", stats) }?;
        stats.set(STREAMS.shared(stream.id)?.stats().into());
        Ok(TL_OK)
    })
}

/// What the stream's clock has measured: its delay, the jitter and the starved frames among them.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tl_stream_get_clock_stats(
    stream: tl_stream,
    stats: *mut tl_clock_stats,
) -> i32 {
    call(|| {
        let stats = unsafe { SizedOut::required("stats", stats) }?;
        stats.set(STREAMS.shared(stream.id)?.clock().stats().into());
        Ok(TL_OK)
    })
}
