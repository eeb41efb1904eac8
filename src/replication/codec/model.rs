//! The probabilities that symbols are coded with, and how both ends learn them.
//!
//! A model never changes within a datagram. Now and then the server marks one as training: both
//! ends derive a new model from it, which the server uses once that datagram is acknowledged.

use super::prediction::{CLASSES, MIXES, STRAIGHT, Trend};
use super::range_coder::PROBABILITY_BITS;
use crate::{Result, memory};

pub(super) const SYMBOLS: usize = 37;
const TOTAL: u32 = 1 << PROBABILITY_BITS;
/// What is learnt counts as no more symbols than this, so that a model follows a changing game.
const MAX_WEIGHT: u32 = 1000;
const FIRST_WEIGHT: u16 = 4;

/// The contexts of an update's own header.
pub(super) const HEADER_CONTEXTS: usize = 8;
/// Sizes of the entity's last residuals that are told apart.
pub(super) const SURPRISES: usize = 4;
/// A straight line has a second class, for predictions that fall between two steps.
const GROUP_CONTEXTS: usize = (CLASSES + 1) * SURPRISES;

#[derive(Clone, Copy)]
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
        let mut sizes = shares.map(|share| 1 + (share * spare / sum) as u16);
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

    fn learnt(&self, counts: &[u32; SYMBOLS]) -> Self {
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
        self.starts[1..].iter().position(|&end| place < end.into()).unwrap_or(SYMBOLS - 1)
    }
}

type Costs = [u32; MIXES.len()];

/// What is known of one group of lanes.
#[derive(Clone, Copy)]
pub(super) struct GroupModel {
    pub residuals: [Distribution; GROUP_CONTEXTS],
    /// For each class, the mix that has cost least.
    pub mixes: [[i8; 2]; CLASSES],
    costs: [Costs; CLASSES],
}

#[inline(always)]
pub(super) fn residual_context(class: usize, is_between_steps: bool, surprise: usize) -> usize {
    let is_split = class == usize::from(STRAIGHT) && is_between_steps;
    (if is_split { CLASSES } else { class }) * SURPRISES + surprise
}

pub(crate) struct Model {
    pub(super) header: [Distribution; HEADER_CONTEXTS],
    pub(super) groups: Box<[GroupModel]>,
}

impl Model {
    pub fn new(groups: usize) -> Result<Self> {
        let (header, group) = Self::first();
        Ok(Self { header, groups: memory::filled(groups, group)? })
    }

    /// Back to the model that every connection starts with.
    pub fn reset(&mut self) {
        let (header, group) = Self::first();
        self.header = header;
        self.groups.fill(group);
    }

    fn first() -> ([Distribution; HEADER_CONTEXTS], GroupModel) {
        let first = Distribution::first();
        let mixes = std::array::from_fn(|class| MIXES[usize::from(class > STRAIGHT.into())]);
        let group = GroupModel { residuals: [first; _], mixes, costs: [[0; _]; _] };
        ([first; _], group)
    }
}

#[derive(Clone, Copy)]
struct GroupCounts {
    residuals: [[u32; SYMBOLS]; GROUP_CONTEXTS],
    costs: [Costs; CLASSES],
}

impl GroupCounts {
    const NONE: Self = Self { residuals: [[0; _]; _], costs: [[0; _]; _] };
}

/// Counts the symbols of one training datagram.
pub(crate) struct Trainer {
    header: [[u32; SYMBOLS]; HEADER_CONTEXTS],
    groups: Box<[GroupCounts]>,
}

impl Trainer {
    pub fn new(groups: usize) -> Result<Self> {
        Ok(Self { header: [[0; _]; _], groups: memory::filled(groups, GroupCounts::NONE)? })
    }

    pub fn clear(&mut self) {
        self.header = [[0; _]; _];
        self.groups.fill(GroupCounts::NONE);
    }

    pub(super) fn count_header(&mut self, context: usize, symbol: usize) {
        self.header[context][symbol] += 1;
    }

    pub(super) fn count_residual(&mut self, group: usize, context: usize, symbol: usize) {
        self.groups[group].residuals[context][symbol] += 1;
    }

    pub(super) fn try_mixes(&mut self, group: usize, trend: Trend, change: i32) {
        if trend.class >= STRAIGHT.into() {
            let costs = &mut self.groups[group].costs[trend.class];
            costs.iter_mut().zip(MIXES).for_each(|(cost, mix)| *cost += trend.cost(mix, change));
        }
    }

    /// Writes the model that follows from `old` and what has been counted.
    pub fn derive(&self, old: &Model, new: &mut Model) {
        new.header = old.header;
        learn(&mut new.header, &self.header);
        new.groups.copy_from_slice(&old.groups);
        for (group, counts) in new.groups.iter_mut().zip(&self.groups) {
            learn(&mut group.residuals, &counts.residuals);
            for (class, seen) in
                counts.costs.iter().enumerate().filter(|(_, seen)| **seen != [0; _])
            {
                let costs = &mut group.costs[class];
                costs
                    .iter_mut()
                    .zip(seen)
                    .for_each(|(cost, seen)| *cost = *cost - *cost / 4 + seen);
                let cheapest = (0..MIXES.len()).min_by_key(|&mix| costs[mix]);
                group.mixes[class] = MIXES[cheapest.unwrap_or(0)];
            }
        }
    }
}

fn learn(distributions: &mut [Distribution], counts: &[[u32; SYMBOLS]]) {
    for (distribution, counts) in distributions.iter_mut().zip(counts) {
        if *counts != [0; SYMBOLS] {
            *distribution = distribution.learnt(counts);
        }
    }
}
