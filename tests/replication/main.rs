//! Whole games through the server and the client, in virtual time.

#[path = "../support/mod.rs"]
mod support;

mod budget;
mod connections;
mod entities;
mod events;
mod hostile;
mod hosts;
mod inputs;
mod limbs;
mod movers;
mod ownership;
mod parents;
mod pictures;
mod platform_shots;
mod predicted_spawns;
mod random_games;
mod resources;
mod rig;
mod shots;
mod snapshots;
mod trace;
mod training;
