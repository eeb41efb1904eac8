//! Snapshot interpolation.
//!
//! Remote entities are drawn a little in the past, between two snapshots. An interpolator holds
//! many entities and follows a clock: push snapshots as they arrive, call `tl_interpolator_advance`
//! once a frame, then sample. A stream is one entity with a clock of its own.

mod interpolator;

mod entities;

mod push;

mod sample;

mod events;

mod stream;

pub use {entities::*, events::*, interpolator::*, push::*, sample::*, stream::*};
