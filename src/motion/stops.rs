//! The stops of a lift, and which of them it serves next.

use super::valid_value;
use crate::error::{in_range, within_limit};
use crate::{Error, Result, memory};

/// The most stops that a [`Lift`](super::Lift) may have.
pub const MAX_STOPS: usize = 64;

/// Rising values, along a line or round a closed track.
pub(super) struct Stops {
    values: Box<[f64]>,
    /// Zero for a line.
    lap: f64,
}

/// A stop, and the value at which to meet it.
pub(super) type Target = (usize, f64);

impl Stops {
    pub fn new(values: &[f64], lap: f64) -> Result<Self> {
        within_limit("stop_count", values.len(), 1, MAX_STOPS)?;
        let values = memory::built(values.len(), |index| valid_value("stops", values[index]))?;
        if !values.is_sorted_by(|a, b| a < b) {
            return Err(Error::argument("stops", "each must be greater than the one before"));
        }
        let span = values[values.len() - 1] - values[0];
        if valid_value("lap_length", lap)? != 0.0 && lap <= span {
            let rule = "is {}, but the stops span {}; leave it zero for a line";
            return Err(Error::argument("lap_length", rule).with(lap).with(span));
        }
        Ok(Self { values, lap })
    }

    pub fn valid(&self, subject: &'static str, stop: usize) -> Result<usize> {
        in_range(subject, stop, 0, self.values.len() - 1)
    }

    pub fn value_of(&self, stop: usize) -> f64 {
        self.values[stop]
    }

    pub fn at(&self, value: f64) -> Option<usize> {
        (0..self.values.len()).find(|&stop| self.reached_from(value, stop) == value)
    }

    /// On a closed track the value keeps rising, so this is the stop's next turn from `from` on.
    pub fn reached_from(&self, from: f64, stop: usize) -> f64 {
        let first = self.values[stop];
        if self.lap == 0.0 {
            return first;
        }
        let laps = libm::round((from - first) / self.lap);
        let nearest = first + laps * self.lap;
        if nearest >= from { nearest } else { first + (laps + 1.0) * self.lap }
    }

    /// The nearest of the `wanted` stops, a bit for each, that lies above `from` or else below it.
    pub fn nearest(&self, from: f64, wanted: u64, upwards: bool) -> Option<Target> {
        (0..self.values.len())
            .filter(|stop| wanted >> stop & 1 != 0)
            .map(|stop| (stop, self.reached_from(from, stop)))
            .filter(|&(_, value)| if upwards { value > from } else { value < from })
            .min_by(|a, b| (a.1 - from).abs().total_cmp(&(b.1 - from).abs()))
    }
}
