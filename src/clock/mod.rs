//! What time it is on the server, which ticks are due, and which moment to draw.
//!
//! Measurements (`skew`, `offset`, `downlink`, `uplink`) say what offset each moment needed, a policy
//! (`delay`) turns them into a target, and `steering` moves a timeline towards it.

mod authority;
mod client;
mod config;
mod delay;
mod downlink;
mod feed;
mod frame;
mod frame_times;
mod handle;
mod input_delay;
mod log;
mod offset;
mod ordered;
mod ping;
mod playback;
mod session;
mod skew;
mod span;
mod stamps;
mod stats;
mod steering;
mod step_detector;
mod ticks;
mod time_source;
mod timebase;
mod two_way;
mod uplink;

pub use config::{ClockConfig, Role};
pub use delay::{DelayPolicy, Strategy};
pub use feed::{Echo, Feed};
pub use frame::{Frame, TimelineMark, View};
pub use handle::Clock;
pub use input_delay::InputDelay;
pub use log::{LogEvent, LogRead, Replayer, Setting};
pub use ping::MAX_PING_SIZE;
pub use span::Span;
pub use stats::ClockStats;
