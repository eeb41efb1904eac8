//! One eased journey of a mover: how it is asked for, stored and evaluated.

use bytemuck::{Pod, Zeroable};

use super::easing::{Curve, Easing};
use super::history::Order;
use super::{INSTANT, valid_duration, valid_value, variant};
use crate::error::{finite, in_range};
use crate::layout::smoothstep;
use crate::time::valid_time;
use crate::{Error, MAX_TIME, Result};

/// What a mover does when it arrives.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Repeat {
    /// It stays.
    #[default]
    Once,
    /// It jumps back to where the trip began, and goes again.
    Loop,
    /// It retraces its way, and goes again.
    PingPong,
}

impl Repeat {
    pub(crate) const ALL: &[Self] = &[Self::Once, Self::Loop, Self::PingPong];
}

/// How a [`Mover`](super::Mover) travels. Durations are in seconds.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Trip {
    /// The curve. Default: smoothstep.
    pub easing: Easing,
    /// What happens on arrival. Default: once.
    pub repeat: Repeat,
    /// The mean speed, in units per second; infinity arrives at once. Default: 1.
    pub speed: f64,
    /// If above zero, the time taken whatever the distance, in place of `speed`. Default: 0.
    pub duration: f64,
    /// A repeating trip's wait at the target. Default: 0.
    pub dwell_at_target: f64,
    /// A repeating trip's wait each time it is back where it began. Default: 0.
    pub dwell_at_origin: f64,
    /// The longest time over which an interrupted trip's velocity gives way. Default: 0.25.
    pub turn_time: f64,
}

impl Default for Trip {
    fn default() -> Self {
        Self::at_speed(Curve::Smoothstep, 1.0)
    }
}

impl Trip {
    /// One way, at a mean `speed` in units per second.
    pub fn at_speed(easing: impl Into<Easing>, speed: f64) -> Self {
        Self {
            easing: easing.into(),
            repeat: Repeat::Once,
            speed,
            duration: 0.0,
            dwell_at_target: 0.0,
            dwell_at_origin: 0.0,
            turn_time: 0.25,
        }
    }

    /// One way, in `duration` seconds whatever the distance.
    pub fn lasting(easing: impl Into<Easing>, duration: f64) -> Self {
        Self { duration, ..Self::at_speed(easing, f64::INFINITY) }
    }

    pub(super) fn validate(&self) -> Result<()> {
        self.easing.validate()?;
        let speed = in_range("speed", self.speed, 0.0, f64::INFINITY)?;
        if valid_duration("duration", self.duration)? == 0.0 && speed == 0.0 {
            return Err(Error::argument(
                "speed",
                "is zero and so is duration; infinity arrives at once",
            ));
        }
        valid_duration("dwell_at_target", self.dwell_at_target)?;
        valid_duration("dwell_at_origin", self.dwell_at_origin)?;
        valid_duration("turn_time", self.turn_time).map(drop)
    }

    /// This trip from a standstill.
    pub(super) fn leg(&self, start: f64, from: f64, to: f64) -> Leg {
        let is_timed = self.duration > 0.0;
        // A parameter that the curve ignores may hold anything, even NaN.
        let exponent = if self.easing.exponent.is_nan() { 0.0 } else { self.easing.exponent };
        Leg {
            start,
            duration: if is_timed { self.duration } else { (to - from).abs() / self.speed },
            from,
            to,
            entry_velocity: 0.0,
            turn_time: 0.0,
            dwell_at_target: self.dwell_at_target as f32,
            dwell_at_origin: self.dwell_at_origin as f32,
            exponent: exponent as f32,
            steps: self.easing.steps as u16,
            curve: self.easing.curve as u8,
            repeat: self.repeat as u8,
        }
    }
}

/// A trip as it is replicated. This layout is fixed for good.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
pub(super) struct Leg {
    pub start: f64,
    pub duration: f64,
    pub from: f64,
    pub to: f64,
    /// The velocity of the trip that this one cut short, which fades over `turn_time`.
    pub entry_velocity: f32,
    pub turn_time: f32,
    dwell_at_target: f32,
    dwell_at_origin: f32,
    exponent: f32,
    steps: u16,
    curve: u8,
    repeat: u8,
}

impl Leg {
    pub const fn resting(start: f64, value: f64) -> Self {
        Self {
            start,
            duration: 0.0,
            from: value,
            to: value,
            entry_velocity: 0.0,
            turn_time: 0.0,
            dwell_at_target: 0.0,
            dwell_at_origin: 0.0,
            exponent: 0.0,
            steps: 0,
            curve: Curve::Linear as u8,
            repeat: Repeat::Once as u8,
        }
    }

    /// The value and the velocity.
    #[inline]
    pub fn at(&self, time: f64) -> (f64, f64) {
        if time < self.start {
            return (self.from, 0.0);
        }
        if time >= self.end() {
            return (self.to, 0.0);
        }
        let elapsed = time - self.start;
        let (value, velocity) = self.on_curve(elapsed);
        let (entry_velocity, turn_time) =
            (f64::from(self.entry_velocity), f64::from(self.turn_time));
        if elapsed >= turn_time || turn_time < INSTANT {
            return (value, velocity);
        }
        // A cross-fade from coasting never leaves the span of the two, as added momentum would.
        let (weight, weight_slope) = smoothstep(elapsed / turn_time);
        let coasting = self.from + entry_velocity * elapsed;
        let gap = value - coasting;
        let faded = entry_velocity + (velocity - entry_velocity) * weight;
        (coasting + gap * weight, faded + gap * weight_slope / turn_time)
    }

    #[inline]
    pub fn rounds(&self, time: f64) -> u64 {
        self.period().map_or(0, |period| ((time - self.start) / period) as u64)
    }

    #[inline]
    fn on_curve(&self, elapsed: f64) -> (f64, f64) {
        let phase = match self.period() {
            Some(period) => (elapsed - (elapsed / period) as i64 as f64 * period).max(0.0),
            None => elapsed,
        };
        let returning = phase - self.duration - f64::from(self.dwell_at_target);
        let (along, direction) = if phase < self.duration {
            (phase, 1.0)
        } else if returning < 0.0 || self.repeat == Repeat::Once as u8 {
            return (self.to, 0.0);
        } else if returning < self.duration && self.repeat == Repeat::PingPong as u8 {
            (self.duration - returning, -1.0)
        } else {
            return (self.from, 0.0);
        };
        let (alpha, slope) = self.easing().evaluate(along / self.duration);
        let span = self.to - self.from;
        (self.from + span * alpha, direction * slope * span / self.duration.max(INSTANT))
    }

    /// The length of one cycle, if it repeats.
    #[inline]
    fn period(&self) -> Option<f64> {
        let travel = if self.repeat == Repeat::PingPong as u8 { 2.0 } else { 1.0 } * self.duration;
        let period = travel + f64::from(self.dwell_at_target) + f64::from(self.dwell_at_origin);
        (self.repeat != Repeat::Once as u8 && period >= INSTANT).then_some(period)
    }

    #[inline]
    fn easing(&self) -> Easing {
        let curve = Curve::ALL[usize::from(self.curve)];
        Easing { curve, exponent: self.exponent.into(), steps: self.steps.into() }
    }
}

impl Order for Leg {
    const FIRST: Self = Self::resting(-MAX_TIME, 0.0);

    #[inline]
    fn start(&self) -> f64 {
        self.start
    }

    fn starting_at(self, start: f64) -> Self {
        Self { start, ..self }
    }

    #[inline]
    fn end(&self) -> f64 {
        if self.period().is_some() { f64::INFINITY } else { self.start + self.duration }
    }

    #[inline]
    fn validate(&self) -> Result<()> {
        valid_time("the trip's start", self.start)?;
        valid_duration("the trip's duration", self.duration)?;
        valid_value("the trip's origin", self.from)?;
        valid_value("the trip's target", self.to)?;
        finite("the trip's entry velocity", self.entry_velocity.into())?;
        valid_duration("the trip's turn_time", self.turn_time.into())?;
        valid_duration("the trip's dwell_at_target", self.dwell_at_target.into())?;
        valid_duration("the trip's dwell_at_origin", self.dwell_at_origin.into())?;
        in_range("the trip's exponent", self.exponent, f32::NEG_INFINITY, f32::INFINITY)?;
        variant("the trip's repeat", Repeat::ALL, self.repeat.into())?;
        variant("the trip's curve", Curve::ALL, self.curve.into())?;
        self.easing().validate()
    }
}
