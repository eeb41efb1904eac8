//! Frames.
//!
//! A frame says what time it is on the server, which ticks to simulate and what time to draw. A
//! clock gives one for each pass of the game's loop, and other handles take it.

use bytemuck::{Pod, Zeroable};

use super::boundary::SizedStruct;
use crate::TickRange;
use crate::clock::{Frame, View};

/// In `tl_frame.flags`: the times are usable, as they are from the first packet.
pub const TL_FRAME_STARTED: u32 = 1;
/// In `tl_frame.flags`: the estimates have settled.
pub const TL_FRAME_SETTLED: u32 = 2;
/// In `tl_frame.flags`: a timeline jumped forward in this frame.
pub const TL_FRAME_JUMPED: u32 = 4;

/// What a player was looking at: enough for the server to draw the same picture. It never grows.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
pub struct tl_view {
    /// The server time at which remote entities were drawn.
    pub render_time: f64,
    /// The time of the snapshot blended from.
    pub from_time: f64,
    /// The time of the snapshot blended towards. Playback was starved if `render_time` is later.
    pub to_time: f64,
}

/// The times and ticks of one frame, in seconds. All but `local_time` are on the server's timeline.
#[repr(C)]
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
pub struct tl_frame {
    /// Set to `sizeof(tl_frame)`.
    pub size: u32,
    /// `TL_FRAME_` bits. Until `TL_FRAME_STARTED` is set, the server's times are zero.
    pub flags: u32,
    /// The caller's own time at the start of this frame.
    pub local_time: f64,
    /// The best estimate of the server's time now.
    pub server_time: f64,
    /// The time at which to draw remote entities.
    pub render_time: f64,
    /// The time that the local simulation has reached.
    pub predicted_time: f64,
    /// The time that inputs are sampled for: `predicted_time` plus the input delay.
    pub input_time: f64,
    /// The snapshot that `render_time` blends from.
    pub view_from_time: f64,
    /// The snapshot that `render_time` blends towards.
    pub view_to_time: f64,
    /// How far `predicted_time` is past the last simulated tick, from 0 to 1.
    pub tick_fraction: f64,
    /// The first tick to simulate now; with none due, the one that comes next.
    pub first_tick: i64,
    /// The first tick to sample an input for now; with none due, the one that comes next.
    pub first_input_tick: i64,
    /// Ticks left out just before `first_tick`, after a jump or a long frame.
    pub skipped_ticks: u64,
    /// How many ticks to simulate now.
    pub tick_count: u32,
    /// How many ticks to sample an input for now, before simulating.
    pub input_tick_count: u32,
    /// Rises at every reset. Times of different generations cannot be compared.
    pub generation: u32,
    /// Zero.
    pub reserved: u32,
    /// Different for every clock that this process creates. Times of different clocks cannot be
    /// compared, so whatever is given a frame of another clock starts afresh.
    pub clock_id: u64,
}

/// As for a [`Frame`], equality leaves out `clock_id`.
impl PartialEq for tl_frame {
    fn eq(&self, other: &Self) -> bool {
        let rest = |frame: &Self| (frame.size, frame.flags, frame.reserved);
        rest(self) == rest(other) && Frame::from(*self) == Frame::from(*other)
    }
}

impl SizedStruct for tl_frame {}

impl Default for tl_frame {
    fn default() -> Self {
        Frame::default().into()
    }
}

impl From<View> for tl_view {
    fn from(View { render_time, from_time, to_time }: View) -> Self {
        Self { render_time, from_time, to_time }
    }
}

impl From<tl_view> for View {
    fn from(tl_view { render_time, from_time, to_time }: tl_view) -> Self {
        Self { render_time, from_time, to_time }
    }
}

impl From<Frame> for tl_frame {
    fn from(frame: Frame) -> Self {
        let flag = |is_set: bool, bit: u32| if is_set { bit } else { 0 };
        Self {
            size: size_of::<Self>() as u32,
            flags: flag(frame.started, TL_FRAME_STARTED)
                | flag(frame.settled, TL_FRAME_SETTLED)
                | flag(frame.jumped, TL_FRAME_JUMPED),
            local_time: frame.local_time,
            server_time: frame.server_time,
            render_time: frame.view.render_time,
            predicted_time: frame.predicted_time,
            input_time: frame.input_time,
            view_from_time: frame.view.from_time,
            view_to_time: frame.view.to_time,
            tick_fraction: frame.tick_fraction,
            first_tick: frame.ticks.first,
            first_input_tick: frame.input_ticks.first,
            skipped_ticks: frame.skipped_ticks,
            tick_count: frame.ticks.count,
            input_tick_count: frame.input_ticks.count,
            generation: frame.generation,
            reserved: 0,
            clock_id: frame.clock_id,
        }
    }
}

impl From<tl_frame> for Frame {
    fn from(frame: tl_frame) -> Self {
        Self {
            local_time: frame.local_time,
            server_time: frame.server_time,
            predicted_time: frame.predicted_time,
            input_time: frame.input_time,
            view: View {
                render_time: frame.render_time,
                from_time: frame.view_from_time,
                to_time: frame.view_to_time,
            },
            ticks: TickRange { first: frame.first_tick, count: frame.tick_count },
            input_ticks: TickRange { first: frame.first_input_tick, count: frame.input_tick_count },
            tick_fraction: frame.tick_fraction,
            skipped_ticks: frame.skipped_ticks,
            generation: frame.generation,
            started: frame.flags & TL_FRAME_STARTED != 0,
            settled: frame.flags & TL_FRAME_SETTLED != 0,
            jumped: frame.flags & TL_FRAME_JUMPED != 0,
            clock_id: frame.clock_id,
        }
    }
}
