//! The clock, in virtual time.

#[path = "../support/mod.rs"]
mod support;

mod arrivals;
mod forecast;
mod game;
mod input_delay;
mod lifecycle;
mod log;
mod ping;
mod policies;
mod resources;
mod stamps;
mod sync;
mod ticks;
