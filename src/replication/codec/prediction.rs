//! What a lane is expected to be, going by up to three states that the client has acknowledged.

/// The oldest that a baseline may be, in snapshots: each is a bit of a 64-bit mask.
pub(crate) const MAX_AGE: u32 = 63;
/// Predictions carry this many bits below a whole step.
const FRACTION_BITS: u32 = 8;
const ONE: i64 = 1 << FRACTION_BITS;

/// How sure a prediction is. The first three follow from the baselines alone, and the others from
/// how well the lines through them agree.
pub(super) const CLASSES: usize = 9;
const NO_BASELINE: u8 = 0;
const ONE_BASELINE: u8 = 1;
const RESTING: u8 = 2;
const CONSTANT: u8 = 3;
pub(super) const STRAIGHT: u8 = 4;

/// Ways to mix the short line and the long one, in eighths. Past 8, the first follows a curve;
/// below 0, it averages out the rounding of the newest baseline.
pub(super) const MIXES: [[i8; 2]; 12] = [
    [0, 8],
    [8, 0],
    [0, 0],
    [-4, 12],
    [-2, 10],
    [2, 6],
    [4, 4],
    [6, 2],
    [10, -2],
    [13, -5],
    [6, 0],
    [0, 4],
];

/// The ages of the acknowledged states that an update is coded against, newest first. Zero is none.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Baselines(pub [u32; 3]);

impl Baselines {
    /// Picks from a mask whose bit `n` says that the state `n` snapshots ago is acknowledged.
    pub fn choose(acknowledged: u64) -> Self {
        let mask = acknowledged & !1;
        if mask == 0 {
            return Self::default();
        }
        let (newest, oldest) = (mask.trailing_zeros(), mask.ilog2());
        if newest == oldest {
            return Self([newest, 0, 0]);
        }
        let from = |age: u32| age.min(oldest) + (mask >> age.min(oldest)).trailing_zeros();
        // A longer reach magnifies rounding more, so it takes longer lines.
        Self([newest, from(newest + newest.div_ceil(2)), from(newest + 6 + 2 * newest)])
    }

    /// The lanes at each age. One that is missing repeats the one before, or is zeros.
    #[inline(always)]
    pub fn lanes<'a>(
        self,
        zeros: &'a [i32],
        mut at: impl FnMut(i64) -> &'a [i32],
    ) -> [&'a [i32]; 3] {
        let mut last = zeros;
        self.0.map(|age| {
            last = if age == 0 { last } else { at(age.into()) };
            last
        })
    }
}

/// The arithmetic for one set of baselines.
#[derive(Clone, Copy)]
pub(super) struct Extrapolation {
    short_gain: i64,
    long_gain: i64,
    /// The short line's length over the long one's.
    ratio: i64,
    fixed_class: Option<u8>,
}

/// How far each line carries a lane past its newest baseline.
#[derive(Clone, Copy)]
pub(super) struct Trend {
    short: i64,
    long: i64,
    pub class: usize,
}

impl Extrapolation {
    pub fn new(Baselines([newest, near, far]): Baselines, is_resting: bool) -> Self {
        let held = |class| Self { short_gain: 0, long_gain: 0, ratio: 0, fixed_class: Some(class) };
        if newest == 0 {
            return held(NO_BASELINE);
        } else if is_resting {
            return held(RESTING);
        } else if near == 0 {
            return held(ONE_BASELINE);
        }
        let (reach, short, long) = (newest.into(), (near - newest).into(), (far - newest).into());
        let over = |a: i64, b: i64| (a * ONE + b / 2) / b;
        Self {
            short_gain: over(reach, short),
            long_gain: over(reach, long),
            ratio: over(short, long),
            fixed_class: None,
        }
    }

    #[inline(always)]
    pub fn trend(&self, [newest, near, far]: [i32; 3]) -> Trend {
        let (short, long) =
            (i64::from(newest.wrapping_sub(near)), i64::from(newest.wrapping_sub(far)));
        // In half steps, by their bit length.
        const BY_DISAGREEMENT: [u8; 8] = [4, 4, 5, 6, 7, 7, 8, 8];
        let disagreement = ((short * ONE - long * self.ratio).unsigned_abs() >> 7).min(127);
        let class = BY_DISAGREEMENT[(2 * disagreement + 1).ilog2() as usize];
        let class = self.fixed_class.unwrap_or(if short | long == 0 { CONSTANT } else { class });
        Trend { short: short * self.short_gain, long: long * self.long_gain, class: class.into() }
    }
}

/// An expected change in whole steps, and what rounding left of it.
#[derive(Clone, Copy)]
pub(super) struct Expected {
    change: i32,
    fraction: i32,
}

impl Trend {
    #[inline(always)]
    pub fn expected(&self, mix: [i8; 2]) -> Expected {
        let fine = self.mixed(mix);
        let change = (fine + ONE / 2) >> FRACTION_BITS;
        Expected { change: change as i32, fraction: (fine - change * ONE) as i32 }
    }

    /// About 16 times the bits that `change` would take with this mix.
    pub fn cost(&self, mix: [i8; 2], change: i32) -> u32 {
        let miss = (i64::from(change) * ONE - self.mixed(mix)).unsigned_abs() + ONE as u64 / 2;
        let length = miss.ilog2();
        16 * (length + 1 - FRACTION_BITS) + (miss >> (length - 4)) as u32 % 16
    }

    #[inline(always)]
    fn mixed(&self, [short, long]: [i8; 2]) -> i64 {
        (self.short * i64::from(short) + self.long * i64::from(long)) >> 3
    }
}

impl Expected {
    /// Whether a neighbouring step is nearly as likely.
    #[inline(always)]
    pub fn is_between_steps(self) -> bool {
        i64::from(self.fraction.abs()) > ONE / 4
    }

    /// The miss, signed so that the likelier side is positive.
    #[inline(always)]
    pub fn residual(self, change: i32) -> i32 {
        self.oriented(change.wrapping_sub(self.change))
    }

    #[inline(always)]
    pub fn change(self, residual: i32) -> i32 {
        self.change.wrapping_add(self.oriented(residual))
    }

    #[inline(always)]
    fn oriented(self, miss: i32) -> i32 {
        let sign = self.fraction >> 31;
        (miss ^ sign).wrapping_sub(sign)
    }
}
