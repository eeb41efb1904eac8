//! The input buffers: by hand, tick by tick, and in whole games in virtual time.

#[path = "../support/mod.rs"]
mod support;

mod bench;
mod game;

mod bad_packets;
mod delivery;
mod format;
mod frames;
mod limits;
mod precision;
mod sessions;
