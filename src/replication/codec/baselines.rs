//! Which acknowledged states an update is coded against.

/// The oldest that a baseline may be, in snapshots: each is a bit of a 64-bit mask.
pub(crate) const MAX_AGE: u32 = 63;

/// The ages of up to three acknowledged states, newest first. Zero is none.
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

    /// What is at each age. One that is missing repeats the one before, or is `none`.
    #[inline(always)]
    pub fn find<T: Copy>(self, none: T, mut at: impl FnMut(i64) -> T) -> [T; 3] {
        let (mut found, mut last) = ([none; 3], none);
        for (found, &age) in found.iter_mut().zip(&self.0) {
            if age > 0 {
                last = at(age.into());
            }
            *found = last;
        }
        found
    }
}
