//! What lanes are expected to be, going by two lines through their baselines.
//!
//! All arithmetic wraps: a wrong prediction costs bits, but both ends make the same one.

use std::array::from_fn;

use super::baselines::Baselines;
use super::vector::{BLOCK, Block, Isa, Vector};

/// Predictions carry this many bits below a whole step.
const FRACTION_BITS: i32 = 12;
const ONE: i32 = 1 << FRACTION_BITS;

/// How sure a prediction is. Each has a context in each group of lanes. The first three
/// follow from the baselines alone.
pub(super) const CLASSES: usize = 10;
const NO_BASELINE: i32 = 0;
const ONE_BASELINE: i32 = 1;
const RESTING: i32 = 2;
const CONSTANT: i32 = 3;
/// The others are this plus the level of disagreement, or one less where the lines agree but the
/// prediction falls between two steps.
const STRAIGHT: i32 = 5;

/// The steps by which the lines must differ, over the short one's length, to reach each next level.
const DISAGREEMENTS: [i32; 4] = [1, 2, 4, 16];
pub(super) const LEVELS: usize = DISAGREEMENTS.len() + 1;

/// Ways to mix the short line and the long one, in eighths. Past 8, the first follows a curve;
/// below 0, it averages out the rounding of the newest baseline.
const SHORT_SHARES: [Block; 2] = [[0, 8, 0, -4, -2, 2, 4, 6], [10, 13, 6, 0, 4, 7, 2, 16]];
const LONG_SHARES: [Block; 2] = [[8, 0, 0, 12, 10, 6, 4, 2], [-2, -5, 0, 4, 0, -1, 0, -8]];
/// A number for each mix.
pub(super) type Costs = [Block; 2];

/// The mix of each lane of a block at each level: the short share, and the long one in the top half.
#[derive(Clone, Copy)]
pub(super) struct Mixes([Block; LEVELS]);

impl Mixes {
    /// The long line where the two agree, and otherwise the short one.
    pub fn first() -> Self {
        Self(from_fn(|level| [Self::packed(level.min(1)); BLOCK]))
    }

    pub fn set(&mut self, lane: usize, level: usize, mix: usize) {
        self.0[level][lane] = Self::packed(mix);
    }

    fn packed(mix: usize) -> i32 {
        LONG_SHARES.as_flattened()[mix] << 16 | SHORT_SHARES.as_flattened()[mix] & 0xFFFF
    }
}

/// The arithmetic for one set of baselines. Every lane of each block is the same.
#[derive(Clone, Copy)]
pub(super) struct Extrapolation {
    short_gain: Block,
    long_gain: Block,
    /// The short line's length over the long one's.
    ratio: Block,
    highest_class: Block,
}

/// How each lane has changed along the two lines.
#[derive(Clone, Copy)]
pub(super) struct Trend<V> {
    pub short: V,
    pub long: V,
    pub level: V,
    /// All ones where the level is at least 1, at least 2, and so on.
    reaches: [V; LEVELS - 1],
}

#[derive(Clone, Copy)]
pub(super) struct Prediction<V> {
    value: V,
    /// All ones where the likelier miss is downwards.
    side: V,
    pub class: V,
}

impl Extrapolation {
    /// For an entity that moves, then for one that rests.
    #[inline(always)]
    pub fn of(Baselines([newest, near, far]): Baselines) -> [Self; 2] {
        let over = |a: u32, b: u32| ((a * ONE as u32 + b / 2) / b) as i32;
        let moving = match (newest, near) {
            (0, _) => Self::new([0; 3], NO_BASELINE),
            (_, 0) => Self::new([0; 3], ONE_BASELINE),
            _ => {
                let (short, long) = (near - newest, far - newest);
                Self::new([over(newest, short), over(newest, long), over(short, long)], i32::MAX)
            }
        };
        [moving, Self::new([0; 3], if newest == 0 { NO_BASELINE } else { RESTING })]
    }

    #[inline(always)]
    fn new([short_gain, long_gain, ratio]: [i32; 3], highest_class: i32) -> Self {
        Self {
            short_gain: [short_gain; BLOCK],
            long_gain: [long_gain; BLOCK],
            ratio: [ratio; BLOCK],
            highest_class: [highest_class; BLOCK],
        }
    }

    #[inline(always)]
    pub fn trend<I: Isa>(&self, isa: I, [newest, near, far]: [I::Vector; 3]) -> Trend<I::Vector> {
        let (short, long) = (newest - near, newest - far);
        let apart = (short.shl::<FRACTION_BITS>() - long * isa.load(&self.ratio)).abs();
        let (mut level, mut reaches) = (isa.splat(0), [isa.splat(0); LEVELS - 1]);
        for nth in 0..reaches.len() {
            reaches[nth] = apart.gt(isa.splat(DISAGREEMENTS[nth] * ONE - 1));
            level = level - reaches[nth];
        }
        Trend { short, long, level, reaches }
    }

    #[inline(always)]
    pub fn predict<I: Isa>(
        &self,
        isa: I,
        baselines: [I::Vector; 3],
        mixes: &Mixes,
    ) -> Prediction<I::Vector> {
        let Trend { short, long, level, reaches } = self.trend(isa, baselines);
        // The time is that of the longest chain of operations, so each step keeps off it what it can.
        let (at, zero) = (&mixes.0, isa.splat(0));
        let low = reaches[0].select(isa.load(&at[1]), isa.load(&at[0]));
        let high = reaches[3].select(isa.load(&at[4]), isa.load(&at[3]));
        let mix = reaches[2].select(high, reaches[1].select(isa.load(&at[2]), low));
        let short_gain = (mix.shl::<16>().shr::<16>() * isa.load(&self.short_gain)).shr::<3>();
        let long_gain = (mix.shr::<16>() * isa.load(&self.long_gain)).shr::<3>();
        // The top and bottom of each change are scaled apart, so that 32 bits hold both products.
        let bottom = isa.splat(ONE - 1);
        let whole =
            short.shr::<FRACTION_BITS>() * short_gain + long.shr::<FRACTION_BITS>() * long_gain;
        let fine = (short & bottom) * short_gain + (long & bottom) * long_gain;

        // Over a quarter of a step from both neighbours. With no change or no gain, it never is.
        let width = reaches[0].select(zero, isa.splat(ONE / 2 - 1));
        let is_between = width.gt((fine - isa.splat(ONE / 4 + 1)) & bottom);
        let class =
            (short | long).eq(zero).select(isa.splat(CONSTANT), level + isa.splat(STRAIGHT));
        let highest_class = isa.load(&self.highest_class);
        let newest = baselines[0] & highest_class.gt(isa.splat(NO_BASELINE));
        Prediction {
            value: newest + whole + (fine + isa.splat(ONE / 2)).shr::<FRACTION_BITS>(),
            side: fine.shl::<{ 32 - FRACTION_BITS }>().shr::<31>(),
            class: class.min(highest_class) + is_between,
        }
    }

    /// Adds to each mix about 16 times the bits that a lane's `change` would take with it.
    #[inline(always)]
    pub fn add_costs<I: Isa>(&self, isa: I, [short, long, change]: [i32; 3], costs: &mut Costs) {
        if self.short_gain[0] == 0 || short | long == 0 {
            return;
        }
        // Large changes are scaled down, since only the order of the costs matters.
        let shift = (short.unsigned_abs() | long.unsigned_abs() | change.unsigned_abs())
            .ilog2()
            .saturating_sub(14);
        let short = (isa.splat(short >> shift) * isa.load(&self.short_gain)).shr::<3>();
        let long = (isa.splat(long >> shift) * isa.load(&self.long_gain)).shr::<3>();
        for nth in 0..costs.len() {
            let expected =
                short * isa.load(&SHORT_SHARES[nth]) + long * isa.load(&LONG_SHARES[nth]);
            let miss = (isa.splat((change >> shift) * ONE) - expected).shr::<8>().abs();
            let cost = (miss + isa.splat(8)).logarithm();
            costs[nth] = (isa.load(&costs[nth]) + cost).block();
        }
    }
}

impl<V: Vector> Prediction<V> {
    /// The misses, signed so that the likelier side is positive.
    #[inline(always)]
    pub fn residuals(&self, values: V) -> V {
        ((values - self.value) ^ self.side) - self.side
    }

    #[inline(always)]
    pub fn values(&self, residuals: V) -> V {
        (residuals ^ self.side) - self.side + self.value
    }
}
