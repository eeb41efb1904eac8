//! A distribution of needs that forgets. Its bins are 1 ms wide at the bottom and 8 ms at the top.
//!
//! They are spaced as floating-point numbers are, so finding a bin takes no logarithm.

use crate::clock::ordered::min;

const BINS: usize = 128;
pub(super) const LOWEST: f64 = -0.012;
/// The span of the first 32 bins. Each next 32 are twice as wide.
const OCTAVE: f64 = 0.0342;
/// How many `f64` values fall in one bin.
const BIN_STEPS: u64 = 1 << 47;
/// Each bin's upper edge.
const EDGES: [f64; BINS] = {
    let (mut edges, mut index) = ([0.0; BINS], 0);
    while index < BINS {
        let scaled = f64::from_bits(1_f64.to_bits() + (index as u64 + 1) * BIN_STEPS);
        edges[index] = LOWEST + (scaled - 1.0) * OCTAVE;
        index += 1;
    }
    edges
};
/// Choices whose costs are within this of the least are averaged, so that near ties cannot flicker.
const TIE: f64 = 0.002;

/// The bins are rescaled when `unit` passes this.
const LARGEST_UNIT: f64 = 64.0;

#[derive(Clone, Debug)]
pub(super) struct Histogram {
    bins: [f32; BINS],
    total: f64,
    /// What a weight of one adds. It grows, so that the bins fade without being touched.
    unit: f64,
}

impl Histogram {
    pub const EMPTY: Self = Self { bins: [0.0; BINS], total: 0.0, unit: 1.0 };

    pub fn fade(&mut self, kept: f64) {
        self.unit /= kept;
        if self.unit > LARGEST_UNIT {
            self.unit /= LARGEST_UNIT;
            for bin in &mut self.bins {
                // Denormal numbers are slow.
                *bin = if *bin > 1e-12 { *bin / LARGEST_UNIT as f32 } else { 0.0 };
            }
            self.total = self.bins.iter().copied().map(f64::from).sum();
        }
    }

    /// Spreads `weight` from `low` to `high`.
    #[inline(always)]
    pub fn add(&mut self, low: f64, high: f64, weight: f64) {
        let weight = (weight * self.unit) as f32;
        self.total += f64::from(weight);
        if high > low {
            self.spread(low, high, weight);
        } else {
            self.bins[(place(low) / BIN_STEPS) as usize] += weight;
        }
    }

    fn spread(&mut self, low: f64, high: f64, weight: f32) {
        let (from, to) = (place(low), place(high));
        let (first, last) = ((from / BIN_STEPS) as usize, (to / BIN_STEPS) as usize);
        if first == last {
            self.bins[first] += weight;
        } else {
            let per_step = weight / (to - from) as f32;
            self.bins[first] += (BIN_STEPS - from % BIN_STEPS) as f32 * per_step;
            self.bins[last] += (to % BIN_STEPS) as f32 * per_step;
            self.bins[first + 1..last]
                .iter_mut()
                .for_each(|bin| *bin += BIN_STEPS as f32 * per_step);
        }
    }

    /// Moves all greater needs down to `need`.
    pub fn lower_to(&mut self, need: f64) {
        let (kept, above) = self.bins.split_at_mut((place(need) / BIN_STEPS) as usize + 1);
        kept[kept.len() - 1] += above.iter_mut().map(std::mem::take).sum::<f32>();
    }

    /// The lowest edge with no more than `share` of the needs above it.
    pub fn quantile(&self, share: f64) -> f64 {
        let mut allowed = (share * self.total) as f32;
        let last_kept = self.bins.iter().rposition(|weight| {
            allowed -= weight;
            allowed < 0.0
        });
        EDGES[last_kept.unwrap_or(0)]
    }

    /// The offset with the least sum of itself and `price` times the weight above it.
    pub fn cheapest(&self, price: f64) -> f64 {
        let price = price / self.unit;
        let costs = EDGES.iter().zip(&self.bins).scan(self.total, |above, (&edge, &bin)| {
            *above -= f64::from(bin);
            Some((edge, edge + price * *above))
        });
        let (mut count, mut least) = (0, f64::INFINITY);
        for (edge, cost) in costs.clone() {
            // No offset costs less than itself, so on a good link the search ends early.
            if edge >= least + TIE {
                break;
            }
            (count, least) = (count + 1, min(least, cost));
        }
        let near = costs.take(count).filter(|&(_, cost)| cost < least + TIE);
        let (sum, weights) = near.fold((0.0, 0.0), |(sum, weights), (edge, cost)| {
            let closeness = least + TIE - cost;
            let weight = closeness * closeness * closeness;
            (sum + weight * edge, weights + weight)
        });
        sum / weights
    }
}

/// Where `need` falls, in `BIN_STEPS` to a bin.
#[inline(always)]
fn place(need: f64) -> u64 {
    let scaled = 1.0 + (need - LOWEST).max(0.0) * (1.0 / OCTAVE);
    (scaled.to_bits() - 1_f64.to_bits()).min(BINS as u64 * BIN_STEPS - 1)
}
