//! Synchronized motion.
//!
//! Doors, lifts and trains need no snapshots: they are functions of time. The server gives an order
//! with a start time and replicates the small struct that results. Every machine then samples the
//! same position for the same time.

// The header lists declarations in this order.
pub mod timestamp;

pub mod easing;

pub mod replicated;

pub mod mover;

pub mod lift;

pub mod train;

pub mod game_time;

pub mod pose;

pub mod path;

pub use {easing::*, game_time::*, mover::*, path::*, pose::*, replicated::*};
pub use {lift::*, timestamp::*, train::*};
