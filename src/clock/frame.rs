//! What the clock tells the game, and the other objects, once a frame.

use std::fmt;

use crate::TickRange;

/// A frame that is passed again, or out of turn, is no older than this.
const STALE_FRAME: f64 = 1.0;

/// What a player was looking at: enough for the server to draw the same picture.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct View {
    /// The server time at which remote entities were drawn.
    pub render_time: f64,
    /// The time of the snapshot blended from.
    pub from_time: f64,
    /// The time of the snapshot blended towards. Playback was starved if `render_time` is later.
    /// With nothing to blend, as during a rest, all three times are the same.
    pub to_time: f64,
}

/// The times and ticks of one frame. All but `local_time` are on the server's timeline.
///
/// `==` and `Debug` leave out `clock_id`, so that a replay's frames equal the live ones.
#[derive(Clone, Copy, Default)]
#[non_exhaustive]
pub struct Frame {
    /// The caller's own time at the start of this frame.
    pub local_time: f64,
    /// The best estimate of the server's time now.
    pub server_time: f64,
    /// The time that the local simulation has reached.
    pub predicted_time: f64,
    /// The time that inputs are sampled for: `predicted_time` plus the input delay.
    pub input_time: f64,
    /// The time at which to draw remote entities, and the snapshots on either side of it.
    pub view: View,
    /// The ticks to simulate now.
    pub ticks: TickRange,
    /// The ticks to sample an input for now, before simulating.
    pub input_ticks: TickRange,
    /// How far `predicted_time` is past the last simulated tick, from 0 to 1.
    pub tick_fraction: f64,
    /// Ticks left out just before `ticks`, after a jump or a long frame.
    pub skipped_ticks: u64,
    /// Rises at every reset. Times of different generations cannot be compared.
    pub generation: u32,
    /// Whether the times are usable, as they are from the first packet. Until then they are zero.
    pub started: bool,
    /// Whether the estimates have settled.
    pub settled: bool,
    /// Whether a timeline jumped forward in this frame.
    pub jumped: bool,
    /// Different for every clock that this process creates; zero in a frame made by hand. Times of
    /// different clocks cannot be compared.
    pub clock_id: u64,
}

impl Frame {
    /// What to keep of this frame, to tell whether a later one is on the same timeline.
    pub fn mark(&self) -> TimelineMark {
        let server_time = if self.started { self.server_time } else { f64::NEG_INFINITY };
        TimelineMark { clock_id: self.clock_id, generation: self.generation, server_time }
    }
}

impl fmt::Debug for Frame {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Frame")
            .field("local_time", &self.local_time)
            .field("server_time", &self.server_time)
            .field("predicted_time", &self.predicted_time)
            .field("input_time", &self.input_time)
            .field("view", &self.view)
            .field("ticks", &self.ticks)
            .field("input_ticks", &self.input_ticks)
            .field("tick_fraction", &self.tick_fraction)
            .field("skipped_ticks", &self.skipped_ticks)
            .field("generation", &self.generation)
            .field("started", &self.started)
            .field("settled", &self.settled)
            .field("jumped", &self.jumped)
            .finish()
    }
}

impl PartialEq for Frame {
    fn eq(&self, other: &Self) -> bool {
        let times = |f: &Self| [f.local_time, f.server_time, f.predicted_time, f.input_time];
        let ticks = |f: &Self| (f.ticks, f.input_ticks, f.tick_fraction, f.skipped_ticks);
        let state = |f: &Self| (f.view, f.generation, f.started, f.settled, f.jumped);
        times(self) == times(other) && ticks(self) == ticks(other) && state(self) == state(other)
    }
}

/// A place on one clock's timeline, between two of its resets.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct TimelineMark {
    clock_id: u64,
    generation: u32,
    server_time: f64,
}

impl TimelineMark {
    /// Whether times held since `earlier` still apply: the clock is the same, and was not reset.
    pub fn continues(self, earlier: Self) -> bool {
        // A program built before frames named their clock shows a new one only by going back.
        let is_named = self.clock_id != 0 && earlier.clock_id != 0;
        let is_same_clock = match is_named {
            true => self.clock_id == earlier.clock_id,
            false => self.server_time >= earlier.server_time - STALE_FRAME,
        };
        is_same_clock && self.generation == earlier.generation
    }
}
