//! The time and replication layer of a multiplayer game. Start with [`replication`].
//!
//! The game keeps its own transport and physics. Tickline tells it what time it is on the server,
//! which tick to simulate, and what to draw. Nothing here opens a socket, starts a
//! thread or reads a clock: the caller passes time in, as `f64` seconds from any epoch.

#![warn(missing_docs)]

pub mod clock;
pub mod input;
pub mod layout;
pub mod link;
pub mod motion;
pub mod predict;
pub mod replication;
pub mod rewind;
pub mod snapshot;

// Public only so that tests and benchmarks can call the exports; Rust programs use the core.
#[doc(hidden)]
pub mod ffi;

mod error;
mod id_map;
mod memory;
mod time;
mod wire;

pub use error::{Error, ErrorKind, Result};
pub use ffi::now;
pub use time::{MAX_TIME, TickRange, TickRate, unwrap_tick16, unwrap_tick32};
