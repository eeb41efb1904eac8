//! The round trip to a client, from an acknowledgement's departure to the packet that names it.

const WINDOW: usize = 16;

/// The median of the latest samples, which one stalled packet cannot move.
#[derive(Default)]
pub(super) struct RoundTrip {
    newest_first: [f64; WINDOW],
    count: usize,
    pub median: Option<f64>,
    /// The mean distance of the samples from their median.
    pub jitter: f64,
}

impl RoundTrip {
    pub fn add(&mut self, sample: f64) {
        self.newest_first.rotate_right(1);
        self.newest_first[0] = sample.max(0.0);
        self.count = WINDOW.min(self.count + 1);

        let mut samples = self.newest_first;
        let samples = &mut samples[..self.count];
        let median = *samples.select_nth_unstable_by(self.count / 2, f64::total_cmp).1;
        self.median = Some(median);
        self.jitter = samples.iter().map(|s| (s - median).abs()).sum::<f64>() / self.count as f64;
    }
}
