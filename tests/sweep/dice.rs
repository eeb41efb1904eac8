//! Seeded chance.

/// SplitMix64.
pub struct Dice(u64);

impl Dice {
    /// The same keys give the same rolls.
    pub fn new(keys: &[u64]) -> Self {
        Self(keys.iter().fold(0, |state, key| Self(state ^ key).bits()))
    }

    pub fn bits(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(0x9E37_79B9_7F4A_7C15);
        let mixed = (self.0 ^ self.0 >> 30).wrapping_mul(0xBF58_476D_1CE4_E5B9);
        let mixed = (mixed ^ mixed >> 27).wrapping_mul(0x94D0_49BB_1331_11EB);
        mixed ^ mixed >> 31
    }

    pub fn between(&mut self, low: f64, high: f64) -> f64 {
        low + (high - low) * (self.bits() >> 11) as f64 / (1_u64 << 53) as f64
    }

    pub fn chance(&mut self, share: f64) -> bool {
        self.between(0.0, 1.0) < share
    }

    pub fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[(self.bits() % choices.len() as u64) as usize]
    }

    pub fn exponential(&mut self, mean: f64) -> f64 {
        -mean * self.between(1e-3, 1.0).ln()
    }
}
