//! Hides the gap that opens when a client hears of a change after it began.

use super::history::{History, Order, Sample};
use super::{INSTANT, valid_duration};
use crate::Result;
use crate::error::in_range;
use crate::layout::smoothstep;
use crate::time::{brief, valid_time};

/// Above any gap between valid states, and far below overflow.
const MAX_GAP: f64 = 1e100;

/// A time that goes back further than this is on another timeline.
const MAX_STEP_BACK: f64 = 1.0;
/// No packet is overtaken by more seconds. A lower revision that comes later is a new server's.
const MAX_REORDERING: f64 = 10.0;

/// What a received state meant to this client.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Heard {
    /// It was taken, and nothing moved; or it was the first, and is shown at once.
    InTime,
    /// It was taken, but had already begun. Blended samples glide onto the true path.
    Late,
    /// It is the state already held.
    Repeated,
    /// It is older than the state held, and was ignored.
    Outdated,
}

/// One client's distance from the true path of one object. It is for drawing only, and is not
/// replicated. Start from the default.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Blend {
    /// When the blend began; with none running, when the held state came.
    pub(crate) start: f64,
    pub(crate) duration: f64,
    /// The value shown at `start`.
    pub(crate) shown: f64,
    /// Shown minus true, at `start`.
    pub(crate) offset: f64,
    pub(crate) velocity_offset: f64,
    pub(crate) has_heard: bool,
}

/// A value and its change per second.
type Moving = (f64, f64);

impl Blend {
    #[inline]
    pub(crate) fn validated(self) -> Result<Self> {
        valid_time("blend.start", self.start)?;
        valid_duration("blend.duration", self.duration)?;
        for number in [self.shown, self.offset, self.velocity_offset] {
            in_range("blend", number, -MAX_GAP, MAX_GAP)?;
        }
        Ok(self)
    }

    /// Replaces `held` with `incoming`, so that `shown` stays the same at `time`.
    pub(super) fn receive<T: Order, const N: usize>(
        &mut self,
        (held, incoming): (&mut History<T, N>, &History<T, N>),
        (time, blend_time): (f64, f64),
        shown: Moving,
        true_motion: impl Fn(&T, f64) -> Moving,
    ) -> Result<Heard> {
        let duration = brief("blend_time", blend_time)?;
        let is_older = incoming.is_older_than(held);
        let has_restarted = self.is_from_another_timeline(time)
            || is_older && time > self.start + self.duration + MAX_REORDERING;
        if has_restarted || !self.has_heard {
            (*self, *held) = (Self { start: time, has_heard: true, ..Self::default() }, *incoming);
            return Ok(Heard::InTime);
        }
        if incoming == held {
            return Ok(Heard::Repeated);
        }
        if is_older {
            return Ok(Heard::Outdated);
        }
        let (value, velocity) = true_motion(incoming.at(time), time);
        let expected = true_motion(held.at(time), time);
        let is_late = (value, velocity) != expected;
        if is_late {
            let (offset, velocity_offset) = (shown.0 - value, shown.1 - velocity);
            *self =
                Self { start: time, duration, shown: shown.0, offset, velocity_offset, ..*self }
                    .validated()?;
        } else if self.progress(time).is_none() {
            // Game time that overran a pause is still ahead when the blend's own time is up.
            let duration = if shown == expected { 0.0 } else { self.duration };
            (self.start, self.duration) = (time, duration);
        }
        *held = *incoming;
        Ok(if is_late { Heard::Late } else { Heard::InTime })
    }

    #[inline]
    pub(super) fn is_from_another_timeline(&self, time: f64) -> bool {
        time < self.start - MAX_STEP_BACK
    }

    /// How much of the blend's time has passed, until all of it has.
    #[inline]
    pub(super) fn progress(&self, time: f64) -> Option<f64> {
        let elapsed = (time - self.start).max(0.0);
        let is_running = self.duration >= INSTANT && elapsed < self.duration;
        (is_running && !self.is_from_another_timeline(time)).then(|| elapsed / self.duration)
    }

    /// Adds the cubic that closes the gap in both value and velocity.
    #[inline]
    pub(super) fn apply(&self, sample: Sample, time: f64) -> Sample {
        let Some(x) = self.progress(time) else { return sample };
        let (closed, closing) = smoothstep(x);
        let drift = self.velocity_offset * (1.0 - x);
        let gap = self.offset * (1.0 - closed) + drift * (1.0 - x) * x * self.duration;
        let gap_velocity = drift * (1.0 - 3.0 * x) - self.offset * closing / self.duration;
        Sample {
            value: sample.value + gap,
            velocity: sample.velocity + gap_velocity,
            finished: false,
            blending: true,
            ..sample
        }
    }
}
