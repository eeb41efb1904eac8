//! Whole games through the server and the client, in virtual time.

#[path = "../support/mod.rs"]
mod support;

mod entities;
mod limbs;
mod rig;
