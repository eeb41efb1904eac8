//! What a clock has measured.

use bytemuck::{Pod, Zeroable};

use super::{CLOCKS, tl_clock};
use crate::clock::ClockStats;
use crate::ffi::boundary::{SizedOut, SizedStruct, call};
use crate::ffi::status::TL_OK;

/// Durations are seconds and describe the present; counts run from creation or the last clear.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
pub struct tl_clock_stats {
    /// Set to `sizeof(tl_clock_stats)`.
    pub size: u32,
    /// Zero.
    pub reserved: u32,
    /// The smoothed round trip, without the time spent on the server. Zero until the first echo.
    pub round_trip: f64,
    /// The round trip of the fastest packets.
    pub min_round_trip: f64,
    /// The mean change in travel time from one snapshot to the next.
    pub jitter: f64,
    /// The mean change in travel time from one echoed packet to the next.
    pub input_jitter: f64,
    /// How far `render_time` trails `server_time`.
    pub delay: f64,
    /// How far `render_time` trails the fastest recent snapshots: what the render policy sets.
    pub render_buffer: f64,
    /// How far `input_time` leads `server_time`.
    pub lead: f64,
    /// How long the fastest recent inputs wait on the server: what the input policy sets.
    pub input_buffer: f64,
    /// How far `predicted_time` trails `input_time`.
    pub input_delay: f64,
    /// The measured time between snapshots.
    pub snapshot_interval: f64,
    /// How much faster the local clock runs than the server's: 1e-6 is one part per million.
    pub drift: f64,
    /// Frames since the clock started.
    pub frames: u64,
    /// Frames whose `render_time` was past the newest snapshot, unless that was resting.
    pub starved_frames: u64,
    /// Snapshots that were the newest when they arrived.
    pub snapshots: u64,
    /// Those of them that arrived after playback had passed the one before.
    pub late_snapshots: u64,
    /// Echoes and pongs accepted.
    pub echoes: u64,
    /// Packets rejected for their timestamps or their session.
    pub rejected: u64,
    /// Frames in which a timeline jumped.
    pub jumps: u64,
    /// Resets after the server restarted.
    pub resets: u64,
    /// Ticks left out.
    pub skipped_ticks: u64,
    /// Times that arrivals already taken in proved to be from another time source than the frames.
    pub source_mismatches: u64,
}

impl SizedStruct for tl_clock_stats {}

impl From<ClockStats> for tl_clock_stats {
    fn from(stats: ClockStats) -> Self {
        Self {
            size: size_of::<Self>() as u32,
            reserved: 0,
            round_trip: stats.round_trip,
            min_round_trip: stats.min_round_trip,
            jitter: stats.jitter,
            input_jitter: stats.input_jitter,
            delay: stats.delay,
            render_buffer: stats.render_buffer,
            lead: stats.lead,
            input_buffer: stats.input_buffer,
            input_delay: stats.input_delay,
            snapshot_interval: stats.snapshot_interval,
            drift: stats.drift,
            frames: stats.frames,
            starved_frames: stats.starved_frames,
            snapshots: stats.snapshots,
            late_snapshots: stats.late_snapshots,
            echoes: stats.echoes,
            rejected: stats.rejected,
            jumps: stats.jumps,
            resets: stats.resets,
            skipped_ticks: stats.skipped_ticks,
            source_mismatches: stats.source_mismatches,
        }
    }
}

/// What the clock has measured and counted.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tl_clock_get_stats(clock: tl_clock, stats: *mut tl_clock_stats) -> i32 {
    call(|| {
        let stats = unsafe { SizedOut::required("stats", stats) }?;
        stats.set(CLOCKS.shared(clock.id)?.stats().into());
        Ok(TL_OK)
    })
}
