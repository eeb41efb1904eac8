//! The clock.
//!
//! A client's clock learns the server's time and the network's jitter from the packets that you
//! feed it. It keeps `render_time` far enough behind for snapshots to arrive, and `input_time` far
//! enough ahead for inputs to arrive. Feed it each packet's times, then call `tl_clock_advance`
//! once a frame. A server's clock, with the authority's role, only counts ticks.

mod handle;

mod policy;

mod ping;

mod stats;

pub(crate) use handle::{CLOCKS, feed_status, give_log};
pub use {handle::*, ping::*, policy::*, stats::*};
