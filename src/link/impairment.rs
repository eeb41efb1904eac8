//! Decides what becomes of each packet. Integer arithmetic and `libm` make it the same everywhere.

use super::Conditions;

/// Packets sent this close together meet the same queue, so a snapshot split into many packets is
/// no slower than a small one.
const JITTER_HOLD: f64 = 0.001;
const MAX_JITTER_IN_MEANS: f64 = 8.0;

/// The SplitMix64 generator.
#[derive(Clone, Debug)]
struct Random(u64);

impl Random {
    fn bits(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(0x9E37_79B9_7F4A_7C15);
        let mixed = (self.0 ^ (self.0 >> 30)).wrapping_mul(0xBF58_476D_1CE4_E5B9);
        let mixed = (mixed ^ (mixed >> 27)).wrapping_mul(0x94D0_49BB_1331_11EB);
        mixed ^ (mixed >> 31)
    }

    /// From 0 up to, but not including, 1.
    fn fraction(&mut self) -> f64 {
        (self.bits() >> 11) as f64 / (1u64 << 53) as f64
    }

    fn chance(&mut self, probability: f64) -> bool {
        self.fraction() < probability
    }

    /// Exponentially distributed, with a mean of 1.
    fn wait(&mut self) -> f64 {
        -libm::log(1.0 - self.fraction())
    }
}

/// The transit of a packet that was not lost.
pub(super) struct Transit {
    pub arrival: f64,
    pub is_reordered: bool,
    pub is_duplicated: bool,
}

#[derive(Clone, Debug)]
pub(super) struct ImpairmentModel {
    random: Random,
    last_was_lost: Option<bool>,
    jitter_drawn_at: f64,
    jitter_in_means: f64,
    /// The present or next stall.
    stall: std::ops::Range<f64>,
    last_arrival: f64,
}

const NO_STALL: std::ops::Range<f64> = f64::NEG_INFINITY..f64::NEG_INFINITY;

impl ImpairmentModel {
    pub fn new(seed: u64) -> Self {
        Self {
            // Mixed first, so that no simple relation between seeds gives overlapping sequences.
            random: Random(Random(seed).bits()),
            last_was_lost: None,
            jitter_drawn_at: f64::NEG_INFINITY,
            jitter_in_means: 0.0,
            stall: NO_STALL,
            last_arrival: f64::NEG_INFINITY,
        }
    }

    /// Forgets what was drawn under conditions that no longer hold.
    pub fn adapt(&mut self, old: &Conditions, new: &Conditions) {
        if (old.stall_rate, old.stall_duration) != (new.stall_rate, new.stall_duration) {
            self.stall = NO_STALL;
        }
        if (old.loss, old.loss_burst) != (new.loss, new.loss_burst) {
            self.last_was_lost = None;
        }
    }

    pub fn decide(&mut self, now: f64, conditions: &Conditions) -> Option<Transit> {
        if self.is_lost(conditions) {
            return None;
        }
        let unqueued = self.departure(now, conditions) + conditions.delay;
        self.last_arrival = self.last_arrival.max(unqueued + self.jitter(now, conditions));
        let is_reordered = self.random.chance(conditions.reordering);
        Some(Transit {
            arrival: self.last_arrival + if is_reordered { conditions.reorder_delay } else { 0.0 },
            is_reordered,
            is_duplicated: self.random.chance(conditions.duplication),
        })
    }

    /// A two-state Markov chain whose long-run share of losses is exactly `loss`.
    fn is_lost(&mut self, &Conditions { loss, loss_burst, .. }: &Conditions) -> bool {
        let after_loss = (1.0 - 1.0 / loss_burst).max(loss);
        let probability = match self.last_was_lost {
            Some(true) => after_loss,
            Some(false) => loss * (1.0 - after_loss) / (1.0 - loss),
            None => loss,
        };
        *self.last_was_lost.insert(self.random.chance(probability))
    }

    fn departure(&mut self, now: f64, conditions: &Conditions) -> f64 {
        if conditions.stall_rate > 0.0 && now >= self.stall.end {
            // The wait has no memory, so stalls that ended unseen need not be drawn.
            let earliest = self.stall.end.max(now - conditions.stall_duration);
            let start = earliest + self.random.wait() / conditions.stall_rate;
            self.stall = start..start + conditions.stall_duration;
        }
        if self.stall.contains(&now) { self.stall.end } else { now }
    }

    fn jitter(&mut self, now: f64, conditions: &Conditions) -> f64 {
        if (now - self.jitter_drawn_at).abs() >= JITTER_HOLD {
            self.jitter_drawn_at = now;
            self.jitter_in_means = self.random.wait().min(MAX_JITTER_IN_MEANS);
        }
        self.jitter_in_means * conditions.jitter
    }
}
