//! The simulated link.
//!
//! One direction of a network, with seeded delay, jitter and loss, for testing a game in one
//! process. Send packets into it, and receive those that have arrived.

pub mod conditions;

pub mod handle;

pub use {conditions::*, handle::*};
