//! Seconds, ticks and the exact conversions between them.

use crate::error::in_range;
use crate::{Error, ErrorKind, Result};

/// The furthest a time may lie from zero, in seconds. Up to here an `f64` resolves a microsecond.
pub const MAX_TIME: f64 = 4_294_967_296.0;

const MAX_TICKS_PER_SECOND: f64 = 1000.0;

/// Passes a time through unless it is NaN or past [`MAX_TIME`].
#[inline]
pub(crate) fn valid_time(subject: &'static str, time: f64) -> Result<f64> {
    in_range(subject, time, -MAX_TIME, MAX_TIME)
}

/// Passes a tick through unless no valid time has it, so that arithmetic on it cannot overflow.
#[inline]
pub(crate) fn valid_tick(subject: &'static str, tick: i64) -> Result<i64> {
    const MAX_TICK: i64 = (MAX_TIME * MAX_TICKS_PER_SECOND) as i64;
    in_range(subject, tick, -MAX_TICK, MAX_TICK)
}

/// Passes a fade, a margin or the like through. The limit is low enough to catch milliseconds.
#[inline]
pub(crate) fn brief(subject: &'static str, seconds: f64) -> Result<f64> {
    if (0.0..=10.0).contains(&seconds) {
        return Ok(seconds);
    }
    Err(Error::argument(subject, "must be from 0 to 10 seconds, but is {}").with(seconds))
}

/// Ticks per second as an exact fraction. Tick `n` falls at server time `n / rate`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TickRate {
    ticks: u32,
    seconds: u32,
}

impl TickRate {
    /// 60 ticks a second.
    pub const DEFAULT: Self = Self { ticks: 60, seconds: 1 };

    /// `ticks` in every `seconds`: `(60, 1)`, or `(60000, 1001)` for 59.94 Hz. From 1 to 1,000 Hz.
    pub fn new(ticks: u32, seconds: u32) -> Result<Self> {
        in_range("tick_rate_divisor", seconds, 1, u32::MAX)?;
        let hertz = f64::from(ticks) / f64::from(seconds);
        in_range("tick_rate", hertz, 1.0, MAX_TICKS_PER_SECOND)?;
        let common = greatest_common_divisor(ticks, seconds);
        Ok(Self { ticks: ticks / common, seconds: seconds / common })
    }

    /// The rate in lowest terms, as `(ticks, seconds)`.
    pub fn fraction(self) -> (u32, u32) {
        (self.ticks, self.seconds)
    }

    /// Ticks per second.
    pub fn hertz(self) -> f64 {
        f64::from(self.ticks) / f64::from(self.seconds)
    }

    /// The length of one tick in seconds.
    pub fn interval(self) -> f64 {
        self.time_of(1)
    }

    /// The server time at which `tick` falls due.
    #[inline]
    pub fn time_of(self, tick: i64) -> f64 {
        tick as f64 * f64::from(self.seconds) / f64::from(self.ticks)
    }

    /// The last tick due at `time`; the exact inverse of [`Self::time_of`].
    #[inline]
    pub fn tick_at(self, time: f64) -> i64 {
        // Rounding can leave the product one tick out on either side.
        let guess = (time * self.hertz()) as i64;
        let above = guess.saturating_add(1);
        if self.time_of(above) <= time {
            above
        } else if self.time_of(guess) > time {
            guess.saturating_sub(1)
        } else {
            guess
        }
    }

    /// Fails, naming both rates, unless the other end's rate is this one.
    pub(crate) fn expect_same(self, theirs: Self) -> Result<()> {
        if self == theirs {
            return Ok(());
        }
        let rule = "this end runs at {} Hz, but the other end at {} Hz";
        Err(Error::new(ErrorKind::Mismatch, "tick_rate", rule)
            .with(self.hertz())
            .with(theirs.hertz()))
    }
}

fn greatest_common_divisor(a: u32, b: u32) -> u32 {
    if b == 0 { a } else { greatest_common_divisor(b, a % b) }
}

/// Consecutive ticks; iterate over it with `for tick in range`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct TickRange {
    /// The first tick; when the range is empty, the one that comes next.
    pub first: i64,
    /// How many ticks there are.
    pub count: u32,
}

impl IntoIterator for TickRange {
    type Item = i64;
    type IntoIter = std::ops::Range<i64>;

    fn into_iter(self) -> Self::IntoIter {
        self.first..self.first.saturating_add(self.count.into())
    }
}

/// The tick nearest to `near` whose low 16 bits are `wire`.
pub fn unwrap_tick16(wire: u16, near: i64) -> i64 {
    near.saturating_add((wire.wrapping_sub(near as u16) as i16).into())
}

/// The tick nearest to `near` whose low 32 bits are `wire`.
pub fn unwrap_tick32(wire: u32, near: i64) -> i64 {
    near.saturating_add((wire.wrapping_sub(near as u32) as i32).into())
}
