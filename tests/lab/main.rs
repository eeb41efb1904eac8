//! The `tickline-lab` program, run as its users run it.

#![cfg(feature = "cli")]

#[path = "../support/mod.rs"]
mod support;

#[path = "../../src/bin/tickline-lab/files/mod.rs"]
mod files;

mod formats;
mod game;
mod outputs;
mod ping;
mod program;
mod replay;
mod tune;
