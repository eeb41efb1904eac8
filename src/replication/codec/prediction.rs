//! What lanes are expected to be, going by two lines through their baselines.
//!
//! It works on blocks of eight lanes, without branches, so that it compiles to vector instructions.
//! All arithmetic wraps: a wrong prediction costs bits, but both ends make the same one.

use std::array::from_fn;

use super::baselines::Baselines;

pub(crate) const BLOCK: usize = 8;
pub(crate) type Block = [i32; BLOCK];

/// Predictions carry this many bits below a whole step.
const FRACTION_BITS: u32 = 12;
const ONE: i32 = 1 << FRACTION_BITS;

/// How sure a prediction is. The first three follow from the baselines alone.
pub(super) const CLASSES: usize = 10;
const NO_BASELINE: i32 = 0;
const ONE_BASELINE: i32 = 1;
const RESTING: i32 = 2;
const CONSTANT: i32 = 3;
/// The lines agree, but the prediction falls between two steps.
const BETWEEN_STEPS: i32 = 4;
/// The others are this plus the level of disagreement.
const STRAIGHT: i32 = 5;

/// The steps by which the lines must differ, over the short one's length, to reach each next level.
const DISAGREEMENTS: [i32; 4] = [1, 2, 4, 16];
pub(super) const LEVELS: usize = DISAGREEMENTS.len() + 1;

/// Ways to mix the short line and the long one, in eighths. Past 8, the first follows a curve;
/// below 0, it averages out the rounding of the newest baseline.
pub(super) const MIXES: usize = 16;
const SHORT_SHARES: [i32; MIXES] = [0, 8, 0, -4, -2, 2, 4, 6, 10, 13, 6, 0, 4, 7, 2, 16];
const LONG_SHARES: [i32; MIXES] = [8, 0, 0, 12, 10, 6, 4, 2, -2, -5, 0, 4, 0, -1, 0, -8];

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
        LONG_SHARES[mix] << 16 | SHORT_SHARES[mix] & 0xFFFF
    }
}

/// The arithmetic for one set of baselines.
#[derive(Clone, Copy)]
pub(super) struct Extrapolation {
    short_gain: i32,
    long_gain: i32,
    /// The short line's length over the long one's.
    ratio: i32,
    highest_class: i32,
}

/// How each lane has changed along the two lines.
pub(super) struct Trend {
    short: Block,
    long: Block,
    pub level: Block,
}

pub(super) struct Prediction {
    pub value: Block,
    /// All ones where the likelier miss is downwards.
    pub side: Block,
    pub class: Block,
}

impl Extrapolation {
    /// For an entity that moves, then for one that rests.
    #[inline]
    pub fn of(baselines: Baselines) -> [Self; 2] {
        let resting = Self::held(if baselines.0[0] == 0 { NO_BASELINE } else { RESTING });
        [Self::moving(baselines), resting]
    }

    fn held(highest_class: i32) -> Self {
        Self { short_gain: 0, long_gain: 0, ratio: 0, highest_class }
    }

    #[inline]
    fn moving(Baselines([newest, near, far]): Baselines) -> Self {
        if near == 0 {
            return Self::held(if newest == 0 { NO_BASELINE } else { ONE_BASELINE });
        }
        let [reach, short, long] = [newest, near - newest, far - newest].map(|age| age as i32);
        let over = |a: i32, b: i32| (a * ONE + b / 2) / b;
        Self {
            short_gain: over(reach, short),
            long_gain: over(reach, long),
            ratio: over(short, long),
            highest_class: i32::MAX,
        }
    }

    #[inline(always)]
    pub fn trend(&self, [newest, near, far]: [&Block; 3]) -> Trend {
        let (short, long) =
            (zip(*newest, *near, i32::wrapping_sub), zip(*newest, *far, i32::wrapping_sub));
        let apart = zip(short, long, |short, long| {
            (short << FRACTION_BITS).wrapping_sub(long.wrapping_mul(self.ratio)).wrapping_abs()
        });
        let mut level = [0; BLOCK];
        for steps in DISAGREEMENTS {
            level = zip(level, apart, |level, apart| level + i32::from(apart >= steps * ONE));
        }
        Trend { short, long, level }
    }

    #[inline(always)]
    pub fn predict(&self, newest: &Block, trend: &Trend, mixes: &Mixes) -> Prediction {
        let mut mix = mixes.0[0];
        for level in 1..LEVELS {
            mix = select(
                map(trend.level, |own| -i32::from(own == level as i32)),
                mixes.0[level],
                mix,
            );
        }
        let short_gain = map(mix, |mix| (mix << 16 >> 16).wrapping_mul(self.short_gain) >> 3);
        let long_gain = map(mix, |mix| (mix >> 16).wrapping_mul(self.long_gain) >> 3);
        // The top and bottom of each change are scaled apart, so that 32 bits hold both products.
        let top = |change: i32, gain| (change >> FRACTION_BITS).wrapping_mul(gain);
        let bottom = |change: i32, gain| (change & (ONE - 1)).wrapping_mul(gain);
        let whole = zip(
            zip(trend.short, short_gain, top),
            zip(trend.long, long_gain, top),
            i32::wrapping_add,
        );
        let fine = zip(
            zip(trend.short, short_gain, bottom),
            zip(trend.long, long_gain, bottom),
            |a, b| a.wrapping_add(b).wrapping_add(ONE / 2),
        );
        let change = zip(whole, fine, |whole, fine| whole.wrapping_add(fine >> FRACTION_BITS));
        let fraction = map(fine, |fine| (fine & (ONE - 1)) - ONE / 2);

        let class = zip(trend.level, fraction, |level, fraction| {
            let is_between = (level == 0) & (fraction.wrapping_abs() > ONE / 4);
            STRAIGHT + level - i32::from(is_between) * (STRAIGHT - BETWEEN_STEPS)
        });
        let is_constant = zip(trend.short, trend.long, |short, long| -i32::from(short | long == 0));
        let class = select(is_constant, [CONSTANT; BLOCK], class);
        let has_baseline = (NO_BASELINE - self.highest_class) >> 31;
        Prediction {
            value: zip(map(*newest, |newest| newest & has_baseline), change, i32::wrapping_add),
            side: map(fraction, |fraction| fraction >> 31),
            class: map(class, |class| class.min(self.highest_class)),
        }
    }

    /// Adds to each mix about 16 times the bits that one lane's `change` would take with it.
    #[inline(always)]
    pub fn add_costs(&self, trend: &Trend, lane: usize, change: i32, costs: &mut [u32; MIXES]) {
        let (short, long) = (trend.short[lane], trend.long[lane]);
        if self.short_gain == 0 || short | long == 0 {
            return;
        }
        // Large changes are scaled down, since only the order of the costs matters.
        let shift = (short.unsigned_abs() | long.unsigned_abs() | change.unsigned_abs())
            .ilog2()
            .saturating_sub(14);
        let eighth = |change: i32, gain| (change >> shift).wrapping_mul(gain) >> 3;
        let (short, long) = (eighth(short, self.short_gain), eighth(long, self.long_gain));
        for ((cost, short_share), long_share) in costs.iter_mut().zip(SHORT_SHARES).zip(LONG_SHARES)
        {
            let expected =
                short.wrapping_mul(short_share).wrapping_add(long.wrapping_mul(long_share));
            let miss = ((change >> shift) * ONE).wrapping_sub(expected).unsigned_abs();
            // Below 2^24 a float is exact, and its top bits are a logarithm.
            let logarithm = (((miss >> 8) as i32 + 8) as f32).to_bits() >> 19;
            *cost = cost.wrapping_add(logarithm - (127 << 4));
        }
    }
}

impl Prediction {
    /// The misses, signed so that the likelier side is positive.
    #[inline(always)]
    pub fn residuals(&self, values: &Block) -> Block {
        zip(zip(*values, self.value, i32::wrapping_sub), self.side, oriented)
    }

    #[inline(always)]
    pub fn values(&self, residuals: Block) -> Block {
        zip(zip(residuals, self.side, oriented), self.value, i32::wrapping_add)
    }
}

#[inline(always)]
fn oriented(miss: i32, side: i32) -> i32 {
    (miss ^ side).wrapping_sub(side)
}

#[inline(always)]
pub(super) fn zip(mut a: Block, b: Block, combine: impl Fn(i32, i32) -> i32) -> Block {
    for lane in 0..BLOCK {
        a[lane] = combine(a[lane], b[lane]);
    }
    a
}

#[inline(always)]
pub(super) fn map(block: Block, change: impl Fn(i32) -> i32) -> Block {
    zip(block, block, |lane, _| change(lane))
}

#[inline(always)]
fn select(mask: Block, set: Block, clear: Block) -> Block {
    zip(zip(zip(set, clear, |a, b| a ^ b), mask, |a, b| a & b), clear, |a, b| a ^ b)
}
