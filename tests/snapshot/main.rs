//! The interpolator and the stream, in virtual time.

#[path = "../support/mod.rs"]
mod support;

mod batches;
mod clocks;
mod events;
mod ids;
mod lifetimes;
mod memory;
mod overflow;
mod playback;
mod range;
mod retiming;
mod rig;
mod starvation;
mod stream;
