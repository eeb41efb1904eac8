//! Inputs.
//!
//! The client offers its input each frame, and packs it into packets that repeat what the server
//! has not acknowledged. The server keeps a buffer for each client, takes one input from it each
//! tick, and packs a reply from which the client's clock learns how far to lead.

// The header lists declarations in this order.
pub mod config;

pub mod outcome;

pub mod client;

pub mod server;

pub use {client::*, config::*, outcome::*, server::*};
