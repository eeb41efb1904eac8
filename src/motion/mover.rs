//! Doors, lifts and moving platforms: one eased number that can change its mind.

use super::blend::{Blend, Heard};
use super::history::{Change, History, Order, Sample};
use super::timeline::Timeline;
use super::trip::{Leg, Repeat, Trip};
use super::valid_value;
use crate::clock::Frame;
use crate::time::valid_time;
use crate::{MAX_TIME, Result};

type Legs = History<Leg, 4>;

/// The replicated state of one eased number: how open a door is, or a lift's height. It holds its
/// last four trips, so it also answers for the recent past. The default rests at 0.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Mover(pub(super) Legs);

impl Mover {
    /// The length of [`Self::to_bytes`], in every version.
    pub const SIZE: usize = 232;

    /// At rest at `value`.
    pub fn new(value: f64) -> Result<Self> {
        Ok(Self(History::holding(Leg::resting(-MAX_TIME, valid_value("value", value)?))))
    }

    /// Checks and reads a replicated state.
    #[inline]
    pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
        History::from_bytes("mover", bytes).map(Self)
    }

    /// The state to replicate; the same bytes as C's `tl_mover`.
    pub fn to_bytes(&self) -> [u8; Self::SIZE] {
        self.0.to_bytes()
    }

    /// From `start` on, travels from wherever it then is to `target`. Orders that would have begun
    /// at or after `start` are cancelled. `now` is the present server time.
    pub fn send(&mut self, trip: &Trip, now: f64, start: f64, target: f64) -> Result<Change> {
        trip.validate()?;
        valid_value("target", target)?;
        self.0.change(now, start, |legs, true_start| {
            if is_under_way(legs.latest(), trip, start, target) {
                return Ok(None);
            }
            let (from, velocity) = legs.at(true_start).at(true_start);
            let mut leg = trip.leg(true_start, from, target);
            if velocity != 0.0 {
                let coasting_time = room_to_coast(legs, from, velocity, target) / velocity.abs();
                leg.entry_velocity = velocity as f32;
                leg.turn_time = trip.turn_time.min(leg.duration).min(coasting_time) as f32;
            }
            Ok(Some(leg))
        })
    }

    /// From `start` on, stays wherever it then is.
    pub fn stop(&mut self, now: f64, start: f64) -> Result<Change> {
        self.0.change(now, start, |legs, true_start| {
            let (value, _) = legs.at(true_start).at(true_start);
            Ok((legs.latest().end() > start).then(|| Leg::resting(true_start, value)))
        })
    }

    /// The true motion at `time`: what to simulate and rewind with.
    #[inline]
    pub fn sample(&self, time: f64) -> Result<Sample> {
        let (leg, latest) = (self.0.at(valid_time("time", time)?), self.0.latest());
        let (value, velocity) = leg.at(time);
        Ok(Sample {
            value,
            velocity,
            target: latest.to,
            arrival_time: latest.start + latest.duration,
            rounds: leg.rounds(time),
            finished: time >= latest.end(),
            blending: false,
        })
    }

    /// The motion to draw at `time`.
    #[inline]
    pub fn sample_blended(&self, blend: &Blend, time: f64) -> Result<Sample> {
        let exact = self.sample(time)?;
        let blended = blend.apply(exact, time);
        if !blended.blending {
            return Ok(exact);
        }
        // A door must not swing through its frame on the way to the true path.
        let (low, high) = span(&self.0, [exact.value, blend.shown]);
        let value = blended.value.clamp(low, high);
        let velocity = if value == blended.value { blended.velocity } else { 0.0 };
        Ok(Sample { value, velocity, ..blended })
    }

    /// Call it with every frame, to outlast a reset or a new clock; it tells whether there was one.
    /// A client passes the last state that arrived, taken or not, and goes on from that. The server
    /// passes `None`: its motion carries on in the new time, and must be replicated again.
    pub fn follow(
        &mut self,
        blend: &mut Blend,
        timeline: &mut Timeline,
        frame: &Frame,
        received: Option<&Self>,
    ) -> Result<bool> {
        timeline.follow(frame, &mut self.0, blend, received.map(|state| &state.0))
    }

    /// Takes a state from the server. `time` is the time being drawn; if the news is late, `blend`
    /// closes the gap over `blend_time` seconds.
    pub fn receive(
        &mut self,
        blend: &mut Blend,
        incoming: &Self,
        time: f64,
        blend_time: f64,
    ) -> Result<Heard> {
        let Sample { value, velocity, .. } = self.sample_blended(blend, time)?;
        blend.receive((&mut self.0, &incoming.0), (time, blend_time), (value, velocity), Leg::at)
    }
}

/// Whether `leg` needs no change, so that a trigger may repeat its order on every tick.
fn is_under_way(leg: &Leg, trip: &Trip, start: f64, target: f64) -> bool {
    let has_arrived = trip.repeat == Repeat::Once && leg.end() <= start;
    let mut asked = trip.leg(leg.start, leg.from, target);
    (asked.entry_velocity, asked.turn_time) = (leg.entry_velocity, leg.turn_time);
    leg.start <= start && leg.to == target && (has_arrived || asked == *leg)
}

/// How far it may coast: not past its target, nor beyond where it has lately been sent.
fn room_to_coast(legs: &Legs, from: f64, velocity: f64, target: f64) -> f64 {
    let (low, high) = span(legs, [from, target]);
    let limit = if (target - from) * velocity > 0.0 {
        target
    } else if velocity > 0.0 {
        high
    } else {
        low
    };
    (limit - from).abs()
}

fn span(legs: &Legs, also: [f64; 2]) -> (f64, f64) {
    let values = legs.orders().iter().flat_map(|leg| [leg.from, leg.to]).chain(also);
    // Not `min` and `max`, whose choice between 0 and -0 differs by platform.
    values.fold((f64::INFINITY, f64::NEG_INFINITY), |(low, high), value| {
        (if value < low { value } else { low }, if value > high { value } else { high })
    })
}
