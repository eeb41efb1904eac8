//! A distribution of needs that forgets. Its bins are 1 ms wide at the bottom and 8 ms at the top.
//!
//! They are spaced as floating-point numbers are, so finding a bin takes no logarithm.

const BINS: usize = 128;
const LOWEST: f64 = -0.012;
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

#[derive(Clone, Debug)]
pub(super) struct Histogram {
    bins: [f32; BINS],
    total: f64,
}

impl Histogram {
    pub const EMPTY: Self = Self { bins: [0.0; BINS], total: 0.0 };

    pub fn fade(&mut self, kept: f64) {
        // The total must fade by the very factor that the bins do.
        let kept = kept as f32;
        self.total *= f64::from(kept);
        for bin in &mut self.bins {
            // Denormal numbers are slow.
            *bin = if *bin > 1e-12 { *bin * kept } else { 0.0 };
        }
    }

    /// Spreads `weight` from `low` to `high`.
    pub fn add(&mut self, low: f64, high: f64, weight: f64) {
        let (from, to) = (place(low), place(high.max(low)));
        let (first, last) = ((from / BIN_STEPS) as usize, (to / BIN_STEPS) as usize);
        let weight = weight as f32;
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
        self.total += f64::from(weight);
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
        let (mut costs, mut count) = ([0.0; BINS], 0);
        let (mut above, mut least) = (self.total, f64::INFINITY);
        // No offset costs less than itself, so on a good link the search ends early.
        while count < BINS && EDGES[count] < least + TIE {
            above -= f64::from(self.bins[count]);
            costs[count] = EDGES[count] + price * above;
            if costs[count] < least {
                least = costs[count];
            }
            count += 1;
        }
        let near = EDGES.iter().zip(&costs[..count]).filter(|&(_, &cost)| cost < least + TIE);
        let (sum, weights) = near.fold((0.0, 0.0), |(sum, weights), (edge, cost)| {
            let closeness = least + TIE - cost;
            let weight = closeness * closeness * closeness;
            (sum + weight * edge, weights + weight)
        });
        sum / weights
    }
}

/// Where `need` falls, in `BIN_STEPS` to a bin.
fn place(need: f64) -> u64 {
    let scaled = 1.0 + (need - LOWEST).max(0.0) * (1.0 / OCTAVE);
    (scaled.to_bits() - 1_f64.to_bits()).min(BINS as u64 * BIN_STEPS - 1)
}
