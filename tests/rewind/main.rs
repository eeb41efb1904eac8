//! Lag compensation.

#[path = "../support/mod.rs"]
mod support;

mod claims;
mod crowd;
mod culling;
mod drawing;
mod limbs;
mod links;
mod lives;
mod recording;
mod riders;
mod sends;
mod shapes;
mod stage;
