//! Whole games through the server and the client, in virtual time.

#[path = "../support/mod.rs"]
mod support;

mod entities;
mod inputs;
mod limbs;
mod movers;
mod pictures;
mod platform_shots;
mod rig;
mod shots;
mod snapshots;
mod trace;
