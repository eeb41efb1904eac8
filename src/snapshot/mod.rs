//! Buffers the snapshots of remote entities, and says what to draw.
//!
//! An [`Interpolator`] holds any number of entities and follows the frames of clocks that the game
//! owns. A [`Stream`] is one entity with a clock of its own.

mod advance;
mod append_many;
mod chunk;
mod config;
mod copy;
mod cursors;
mod delay;
mod early_rest;
mod entity;
mod events;
mod interpolator;
mod lifetime;
mod locate;
mod outcome;
mod overflow;
mod push;
mod push_many;
mod retime;
mod rings;
mod row_step;
mod runs;
mod sample;
mod sample_many;
mod slot_hints;
mod stream;
mod sweep;

pub use config::{EntityConfig, InterpolatorConfig, StreamConfig};
pub(crate) use copy::copy_payload;
pub(crate) use delay::DelayGlide;
pub use events::{Event, EventKind};
pub use interpolator::Interpolator;
pub use outcome::{BatchReport, Bracket, InterpolatorStats, Pushed, State};
pub use push_many::Batch;
pub use stream::Stream;
