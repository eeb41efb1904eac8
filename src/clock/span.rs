//! Durations in settings.

use crate::error::in_range;
use crate::{Error, Result, TickRate};

/// A duration in the unit that suits the caller.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Span {
    /// Seconds.
    Seconds(f64),
    /// Milliseconds.
    Millis(f64),
    /// Ticks, for a clock that has a tick rate.
    Ticks(f64),
}

impl Span {
    /// No time at all.
    pub const ZERO: Self = Self::Seconds(0.0);

    pub(super) fn seconds(
        self,
        subject: &'static str,
        rate: Option<TickRate>,
        limit: f64,
    ) -> Result<f64> {
        let per_second = match (self, rate) {
            (Self::Seconds(_), _) => 1.0,
            (Self::Millis(_), _) => 1e3,
            (Self::Ticks(_), Some(rate)) => rate.hertz(),
            (Self::Ticks(_), None) => {
                return Err(Error::argument(
                    subject,
                    "is in ticks, but the clock has no tick rate",
                ));
            }
        };
        let (Self::Seconds(amount) | Self::Millis(amount) | Self::Ticks(amount)) = self;
        Ok(in_range(subject, amount, 0.0, limit * per_second)? / per_second)
    }
}
