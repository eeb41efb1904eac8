//! States as bits: quantization, prediction from acknowledged states, and entropy coding.
//!
//! `docs/packets.md` gives the format. Everything between a state's integers and the packet's bytes
//! is integer arithmetic.

mod model;
mod prediction;
mod quantizer;
mod range_coder;
mod update;

pub(super) use model::{Model, Trainer};
pub(super) use prediction::{Baselines, MAX_AGE};
pub(super) use quantizer::Quantizer;
pub(super) use update::{
    DelayChange, Lanes, MAX_SLOTS, MAX_UPDATES, Update, UpdateReader, UpdateWriter,
};
