//! Lag compensation.
//!
//! The server records every tick's poses and hitboxes. A query takes the view that came with a
//! player's input, and tests a ray or a sphere against the world as that player saw it.

mod handle;

mod record;

mod query;

mod cast;

mod poses;

/// cbindgen:ignore
mod results;

pub use {cast::*, handle::*, poses::*, query::*, record::*};
