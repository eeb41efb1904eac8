//! The probabilities that symbols are coded with, and how both ends learn them.
//!
//! A model never changes within a datagram. Now and then the server marks one as training: both
//! ends derive a new model from it, which the server uses once that datagram is acknowledged.

use bytemuck::{Pod, Zeroable};

use super::prediction::{Costs, LEVELS, Mixes};
use super::range_coder::TOTAL;
use super::vector::BLOCK;
use crate::{Result, memory};

pub(super) const SYMBOLS: usize = 37;
const COMMON_SYMBOLS: usize = 8;
/// What is learnt counts as no more symbols than this, so that a model follows a changing game.
const MAX_WEIGHT: u32 = 1000;
const FIRST_WEIGHT: u16 = 4;

/// The contexts of an update's own header.
pub(super) const HEADER_CONTEXTS: usize = 8;

/// The numbers in a distribution.
pub(super) const STRIDE: usize = SYMBOLS + 2;

#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub(super) struct Distribution {
    /// Where each symbol begins, and then the total.
    starts: [u16; SYMBOLS + 1],
    /// How many symbols it has been learnt from.
    weight: u16,
}

impl Distribution {
    /// Every symbol keeps a share, and the first of the largest takes what rounding leaves.
    fn of(shares: [u64; SYMBOLS], weight: u16) -> Self {
        let (sum, spare) = (shares.iter().sum::<u64>(), u64::from(TOTAL) - SYMBOLS as u64);
        let scale = (spare << 32) / sum;
        let mut sizes = shares.map(|share| 1 + ((share * scale) >> 32) as u16);
        let largest = (0..SYMBOLS).rev().max_by_key(|&symbol| sizes[symbol]).unwrap_or(0);
        sizes[largest] += TOTAL as u16 - sizes.iter().sum::<u16>();
        let mut starts = [0; SYMBOLS + 1];
        (0..SYMBOLS).for_each(|symbol| starts[symbol + 1] = starts[symbol] + sizes[symbol]);
        Self { starts, weight }
    }

    /// Small symbols are likelier, but none is dear.
    fn first() -> Self {
        Self::of(std::array::from_fn(|symbol| 1000 / (symbol as u64 + 1)), FIRST_WEIGHT)
    }

    fn learnt(&self, counts: &[u32; STRIDE]) -> Self {
        let weight = u32::from(self.weight);
        let share = |symbol: usize| {
            u64::from((self.interval(symbol).1 - 1) * weight)
                + u64::from(counts[symbol]) * u64::from(TOTAL)
        };
        let seen = weight + counts.iter().sum::<u32>();
        Self::of(std::array::from_fn(share), seen.min(MAX_WEIGHT) as u16)
    }

    /// Where a symbol begins, and its size.
    #[inline(always)]
    pub fn interval(&self, symbol: usize) -> (u32, u32) {
        let start = u32::from(self.starts[symbol]);
        (start, u32::from(self.starts[symbol + 1]) - start)
    }

    #[inline(always)]
    pub fn symbol_at(&self, place: u32) -> usize {
        // Counting takes no branch, and nearly every symbol is among the first.
        let passed =
            |ends: &[u16]| ends.iter().map(|&end| u16::from(end <= place as u16)).sum::<u16>();
        let first = passed(&self.starts[1..=COMMON_SYMBOLS]).into();
        if first < COMMON_SYMBOLS { first } else { passed(&self.starts[1..SYMBOLS]).into() }
    }
}

/// For each lane of a block and each level, what each mix would have cost.
type BlockCosts = [[Costs; LEVELS]; BLOCK];
const NO_COSTS: BlockCosts = [[[[0; _]; _]; _]; _];

/// How many distributions and sets of mixes a schema needs.
#[derive(Clone, Copy, Debug)]
pub(crate) struct ModelSize {
    pub(super) contexts: usize,
    pub(super) mixes: usize,
}

impl Default for ModelSize {
    fn default() -> Self {
        Self { contexts: HEADER_CONTEXTS, mixes: 0 }
    }
}

pub(crate) struct Model {
    pub(super) distributions: Box<[Distribution]>,
    pub(super) mixes: Box<[Mixes]>,
    costs: Box<[BlockCosts]>,
}

impl Model {
    pub fn new(size: ModelSize) -> Result<Self> {
        Ok(Self {
            distributions: memory::filled(size.contexts, Distribution::first())?,
            mixes: memory::filled(size.mixes, Mixes::first())?,
            costs: memory::filled(size.mixes, NO_COSTS)?,
        })
    }

    /// Where each symbol begins, for one context after another.
    #[inline(always)]
    pub(super) fn starts(&self) -> &[u16] {
        bytemuck::cast_slice(&self.distributions)
    }

    /// Back to the model that every connection starts with.
    pub fn reset(&mut self) {
        self.distributions.fill(Distribution::first());
        self.mixes.fill(Mixes::first());
        self.costs.fill(NO_COSTS);
    }
}

/// Counts the symbols of one training datagram.
pub(crate) struct Trainer {
    pub(super) counts: Box<[[u32; STRIDE]]>,
    pub(super) costs: Box<[BlockCosts]>,
}

impl Trainer {
    pub fn new(size: ModelSize) -> Result<Self> {
        let counts = memory::filled(size.contexts, [0; STRIDE])?;
        Ok(Self { counts, costs: memory::filled(size.mixes, NO_COSTS)? })
    }

    pub fn clear(&mut self) {
        self.counts.fill([0; STRIDE]);
        self.costs.fill(NO_COSTS);
    }

    /// Writes the model that follows from `old` and what has been counted.
    pub fn derive(&self, old: &Model, new: &mut Model) {
        for ((new, old), counts) in
            new.distributions.iter_mut().zip(&old.distributions).zip(&self.counts)
        {
            *new = if *counts == [0; STRIDE] { *old } else { old.learnt(counts) };
        }
        new.mixes.copy_from_slice(&old.mixes);
        new.costs.copy_from_slice(&old.costs);
        for ((mixes, costs), seen) in new.mixes.iter_mut().zip(&mut new.costs).zip(&self.costs) {
            let each = costs.as_flattened_mut().iter_mut().zip(seen.as_flattened()).enumerate();
            for (at, (costs, seen)) in each.filter(|(_, (_, seen))| **seen != Costs::default()) {
                let (costs, seen) = (costs.as_flattened_mut(), seen.as_flattened());
                costs
                    .iter_mut()
                    .zip(seen)
                    .for_each(|(cost, seen)| *cost = seen.wrapping_add(*cost - *cost / 8));
                mixes.set(
                    at / LEVELS,
                    at % LEVELS,
                    (0..costs.len()).min_by_key(|&mix| costs[mix]).unwrap_or(0),
                );
            }
        }
    }
}
