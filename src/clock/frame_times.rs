//! What the client's own frames and timer are like. None of it is the network's doing.

use super::ordered::min;

/// A longer frame is a stall, which no buffer is sized for.
pub(super) const STALL: f64 = 0.25;
/// A hitch moves a coarse clock by several steps, so a longer step is believed only by degrees.
const STEP_GROWTH: f64 = 1.25;
/// A finer step than this misleads no more than stamping at frame starts does.
const HARMLESS_STEP: f64 = 0.02;
const SLOTS: usize = 8;
const SLOT_SECONDS: f64 = 0.2499;

#[derive(Clone, Copy, Debug)]
pub(super) struct FrameTimes {
    pub mean: f64,
    /// The step of a local clock that stands still from one frame to the next; otherwise zero.
    pub timer_step: f64,
    has_stood_still: bool,
    /// How many frames have stood still since the clock was last fine.
    still_frames: u8,
    /// Whether a coarse clock has become fine, so that its old readings disagree with the new.
    pub has_become_fine: bool,
}

impl FrameTimes {
    pub const UNKNOWN: Self = Self {
        mean: 1.0 / 60.0,
        timer_step: 0.0,
        has_stood_still: false,
        still_frames: 0,
        has_become_fine: false,
    };

    #[inline]
    pub fn observe(&mut self, elapsed: f64) {
        if elapsed <= 0.0 {
            (self.has_stood_still, self.still_frames) = (true, self.still_frames.saturating_add(1));
            return;
        }
        self.mean += (min(elapsed, 2.0 * self.mean) - self.mean) / 16.0;
        if self.has_stood_still {
            let most = if self.timer_step > 0.0 { STEP_GROWTH * self.timer_step } else { STALL };
            (self.timer_step, self.has_stood_still) = (elapsed.min(most).min(STALL), false);
        } else if 2.0 * elapsed < self.timer_step {
            // One such frame is only a time that was given twice.
            self.has_become_fine |= self.timer_step > HARMLESS_STEP && self.still_frames > 1;
            (self.timer_step, self.still_frames) = (0.0, 0);
        }
    }
}

/// The longest frame that keeps coming: one hitch is ignored, and two within two seconds are not.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct LongFrames {
    /// The longest frame of each of the last few stretches of time, newest first.
    slots: [f64; SLOTS],
    age: f64,
    recurring: f64,
}

impl LongFrames {
    pub fn observe(&mut self, elapsed: f64) -> f64 {
        self.age += elapsed;
        self.slots[0] = self.slots[0].max(if elapsed < 2.0 * STALL { elapsed } else { 0.0 });
        if self.age >= SLOT_SECONDS {
            let mut slots = self.slots;
            self.recurring = slots.select_nth_unstable_by(SLOTS - 2, f64::total_cmp).1.min(STALL);
            self.slots.rotate_right(1);
            (self.slots[0], self.age) = (0.0, (self.age - SLOT_SECONDS).min(SLOT_SECONDS));
        }
        self.recurring
    }
}
