//! A distance along a track, driven by timestamped actions.

use bytemuck::{Pod, Zeroable};

use super::blend::{Blend, Heard};
use super::history::{Change, History, MEMORY, Order, Sample};
use super::timeline::Timeline;
use super::{INSTANT, MAX_VALUE, valid_duration, valid_value};
use crate::clock::Frame;
use crate::error::in_range;
use crate::time::valid_time;
use crate::{MAX_TIME, Result};

/// A cruise that outlasts every valid time.
const FOREVER: f64 = 4.0 * MAX_TIME;
/// Plans that differ by less, in seconds or as a ratio, differ only by rounding.
const ROUNDING: f64 = 1e-6;

/// The replicated state of a train: its last six actions, each evaluated in closed form. Distances
/// and speeds are signed. The default stands at 0.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Train(History<SpeedProfile, 6>);

impl Train {
    /// The length of [`Self::to_bytes`], in every version.
    pub const SIZE: usize = 392;

    /// A train that passes `distance` at `time`, at a steady `speed`.
    pub fn new(time: f64, distance: f64, speed: f64) -> Result<Self> {
        let (distance, speed) = (valid_value("distance", distance)?, valid_value("speed", speed)?);
        let run = SpeedProfile::steady(valid_time("time", time)?, (distance, speed));
        Ok(Self(History::holding(run)))
    }

    /// Checks and reads a replicated state.
    #[inline]
    pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
        History::from_bytes("train", bytes).map(Self)
    }

    /// The state to replicate; the same bytes as C's `tl_train`.
    pub fn to_bytes(&self) -> [u8; Self::SIZE] {
        self.0.to_bytes()
    }

    /// From `start` on, speeds up or slows down to `speed`, and holds it. Like every action, it
    /// cancels those that would have begun at or after `start`. `now` is the present server time.
    pub fn accelerate(
        &mut self,
        now: f64,
        start: f64,
        speed: f64,
        acceleration: f64,
    ) -> Result<Change> {
        let (speed, rate) = (valid_value("speed", speed)?, positive("acceleration", acceleration)?);
        self.act(now, start, |entry| entry.reaching(speed, rate))
    }

    /// From `start` on, slows down by `braking` units per second squared until it stands.
    pub fn brake(&mut self, now: f64, start: f64, braking: f64) -> Result<Change> {
        self.accelerate(now, start, 0.0, positive("braking", braking)?)
    }

    /// From `start` on, drives to `distance` at up to `top_speed`, and stops exactly there. It
    /// reverses if that lies behind it, and brakes harder than `braking` if it must.
    pub fn stop_at(
        &mut self,
        now: f64,
        start: f64,
        distance: f64,
        top_speed: f64,
        acceleration: f64,
        braking: f64,
    ) -> Result<Change> {
        let (stop, top) = (valid_value("distance", distance)?, positive("top_speed", top_speed)?);
        let (rate, braking) =
            (positive("acceleration", acceleration)?, positive("braking", braking)?);
        let change = self.act(now, start, |entry| entry.stopping_at(stop, top, rate, braking))?;
        let run = self.0.latest();
        let is_hard = run.cruise_speed.abs() > braking * (run.brake_time + ROUNDING);
        let is_new = change != Change::Unchanged && run.start >= start;
        Ok(if is_new && is_hard { Change::HardStop } else { change })
    }

    /// At `start`, jumps to `distance` and a steady `speed`. Unlike a new train, this keeps the
    /// past, and clients take it as the newer state.
    pub fn place(&mut self, now: f64, start: f64, distance: f64, speed: f64) -> Result<Change> {
        let motion = (valid_value("distance", distance)?, valid_value("speed", speed)?);
        self.0.change(now, start, |_, start| Ok(Some(SpeedProfile::steady(start, motion))))
    }

    /// The true motion at `time`: what to simulate and rewind with.
    #[inline]
    pub fn sample(&self, time: f64) -> Result<Sample> {
        let (value, velocity) = self.0.at(valid_time("time", time)?).at(time);
        let latest = self.0.latest();
        Ok(Sample {
            value,
            velocity,
            target: latest.target,
            arrival_time: latest.arrival(),
            finished: time >= latest.end(),
            ..Sample::default()
        })
    }

    /// The motion to draw at `time`.
    #[inline]
    pub fn sample_blended(&self, blend: &Blend, time: f64) -> Result<Sample> {
        Ok(blend.apply(self.sample(time)?, time))
    }

    /// Outlasts a reset or a new clock, as [`Mover::follow`](super::Mover::follow) does.
    pub fn follow(
        &mut self,
        blend: &mut Blend,
        timeline: &mut Timeline,
        frame: &Frame,
        received: Option<&Self>,
    ) -> Result<bool> {
        timeline.follow(frame, &mut self.0, blend, received.map(|state| &state.0))
    }

    /// Takes a state from the server, as [`Mover::receive`](super::Mover::receive) does.
    pub fn receive(
        &mut self,
        blend: &mut Blend,
        incoming: &Self,
        time: f64,
        blend_time: f64,
    ) -> Result<Heard> {
        let shown = self.sample_blended(blend, time)?;
        let states = (&mut self.0, &incoming.0);
        blend.receive(states, (time, blend_time), (shown.value, shown.velocity), SpeedProfile::at)
    }

    fn act(
        &mut self,
        now: f64,
        start: f64,
        plan: impl Fn(SpeedProfile) -> SpeedProfile,
    ) -> Result<Change> {
        self.0.change(now, start, |runs, start| {
            let (latest, run) =
                (runs.latest(), plan(SpeedProfile::steady(start, runs.at(start).at(start))));
            Ok((latest.start > start || !run.continues(latest)).then_some(run))
        })
    }
}

fn positive(subject: &'static str, value: f64) -> Result<f64> {
    in_range(subject, value, 1.0 / MAX_VALUE, MAX_VALUE)
}

/// An action as it is replicated: a ramp, a cruise, then braking. This layout is fixed for good.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
struct SpeedProfile {
    start: f64,
    distance: f64,
    speed: f64,
    ramp_time: f64,
    cruise_speed: f64,
    cruise_time: f64,
    brake_time: f64,
    /// Where it stops or, if it never does, where the ramp ends.
    target: f64,
}

impl SpeedProfile {
    const fn steady(start: f64, (distance, speed): (f64, f64)) -> Self {
        Self {
            start,
            distance,
            speed,
            ramp_time: 0.0,
            cruise_speed: speed,
            cruise_time: if speed == 0.0 { 0.0 } else { FOREVER },
            brake_time: 0.0,
            target: distance,
        }
    }

    fn reaching(self, speed: f64, rate: f64) -> Self {
        let ramp_time = (speed - self.speed).abs() / rate;
        let target = self.distance + 0.5 * (self.speed + speed) * ramp_time;
        let cruise_time = if speed == 0.0 { 0.0 } else { FOREVER };
        Self { ramp_time, cruise_speed: speed, cruise_time, target, ..self }
    }

    fn stopping_at(self, target: f64, top_speed: f64, acceleration: f64, braking: f64) -> Self {
        // Worked out as if the target lay ahead.
        let ahead = if target == self.distance { self.speed } else { target - self.distance };
        let sign = if ahead < 0.0 { -1.0 } else { 1.0 };
        let (way, entry) = (sign * (target - self.distance), sign * self.speed);
        if entry > 0.0 && entry * entry >= 2.0 * braking * way {
            return Self { cruise_time: 0.0, brake_time: 2.0 * way / entry, target, ..self };
        }
        let peak_squared =
            braking * (2.0 * acceleration * way + entry * entry) / (acceleration + braking);
        let peak = libm::sqrt(peak_squared).min(top_speed);
        let ramp_time = (peak - entry).abs() / if peak < entry { braking } else { acceleration };
        let brake_time = peak / braking;
        let cruise_way = way - 0.5 * ((entry + peak) * ramp_time + peak * brake_time);
        let cruise_time =
            if peak == top_speed && cruise_way > 0.0 { cruise_way / peak } else { 0.0 };
        Self { ramp_time, cruise_speed: sign * peak, cruise_time, brake_time, target, ..self }
    }

    /// Whether this new plan is only the rest of `earlier`.
    fn continues(&self, earlier: &Self) -> bool {
        let has_same_goal = match (self.stops(), earlier.stops()) {
            (true, true) => (self.target - earlier.target).abs() < INSTANT,
            (false, false) => self.cruise_speed == earlier.cruise_speed,
            _ => false,
        };
        has_same_goal && (self.arrival() - earlier.arrival().max(self.start)).abs() < ROUNDING
    }

    #[inline]
    fn stops(&self) -> bool {
        self.cruise_time != FOREVER
    }

    #[inline]
    fn arrival(&self) -> f64 {
        if self.stops() { self.end() } else { self.start + self.ramp_time }
    }

    /// The distance and the speed.
    #[inline]
    fn at(&self, time: f64) -> (f64, f64) {
        let (elapsed, left) = (time - self.start, self.end() - time);
        if elapsed < 0.0 {
            (self.distance + self.speed * elapsed, self.speed)
        } else if left <= 0.0 {
            (self.target, 0.0)
        } else if elapsed < self.ramp_time {
            let speed = self.speed + (self.cruise_speed - self.speed) * (elapsed / self.ramp_time);
            (self.distance + 0.5 * (self.speed + speed) * elapsed, speed)
        } else if left < self.brake_time {
            // Measured back from the stop, so that it is met exactly.
            let speed = self.cruise_speed * (left / self.brake_time);
            (self.target - 0.5 * speed * left, speed)
        } else {
            let ramp_way = 0.5 * (self.speed + self.cruise_speed) * self.ramp_time;
            let cruise_way = self.cruise_speed * (elapsed - self.ramp_time);
            (self.distance + ramp_way + cruise_way, self.cruise_speed)
        }
    }
}

impl Order for SpeedProfile {
    const FIRST: Self = Self::steady(-MAX_TIME, (0.0, 0.0));
    /// Five actions span the remembered past. Spread evenly over it, none waits long for a place;
    /// in a burst, the next would wait for nearly all of it.
    const SPACING: f64 = MEMORY / 4.0;

    #[inline]
    fn start(&self) -> f64 {
        self.start
    }

    fn starting_at(self, start: f64) -> Self {
        Self { start, ..self }
    }

    #[inline]
    fn end(&self) -> f64 {
        let duration = self.ramp_time + self.cruise_time + self.brake_time;
        if self.stops() { self.start + duration } else { f64::INFINITY }
    }

    #[inline]
    fn validate(&self) -> Result<()> {
        valid_time("the action's start", self.start)?;
        valid_value("the action's distance", self.distance)?;
        valid_value("the action's target", self.target)?;
        valid_value("the action's speed", self.speed)?;
        valid_value("the action's top speed", self.cruise_speed)?;
        valid_duration("the time to reach speed", self.ramp_time)?;
        valid_duration("the time at speed", if self.stops() { self.cruise_time } else { 0.0 })?;
        valid_duration("the time to brake", self.brake_time).map(drop)
    }
}
