//! States as bits: quantization, prediction from acknowledged states, and entropy coding.
//!
//! `docs/datagrams.md` gives the format. Everything between a state's integers and the packet's bytes
//! is integer arithmetic.

mod baselines;
mod header;
mod lanes;
mod model;
mod prediction;
mod quantizer;
mod range_coder;
mod reader;
mod symbols;
mod vector;
mod writer;

pub(super) use baselines::{Baselines, MAX_AGE};
pub(super) use header::{DelayChange, MAX_SLOTS, MAX_UPDATES, Update};
pub(super) use lanes::Lanes;
pub(super) use model::{Model, ModelSize, Trainer};
pub(super) use quantizer::Quantizer;
pub(super) use reader::UpdateReader;
pub(super) use symbols::Symbols;
#[cfg(target_arch = "x86_64")]
pub(super) use vector::vectorized;
pub(super) use vector::{BLOCK, Block, Isa, Portable, avx2, with_widest};
pub(super) use writer::{Run, UpdateWriter};
