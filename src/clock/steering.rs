//! Moves a timeline towards its target at a bounded rate, and never back.

use super::ordered::{max, min};

/// Further than this behind its target a timeline jumps; further ahead, it holds still.
const REACH: f64 = 0.25;
/// A long frame is no licence for a large correction.
const LONGEST_STEP: f64 = 0.25;
/// The root-mean-square speed error that a timeline may keep up for ever.
const WARP_BUDGET: f64 = 0.021;
/// How far it may overdraw that, in squared speed error times seconds.
const WARP_RESERVE: f64 = 0.015;
/// Debts are forgiven beyond this many reserves.
const LARGEST_DEBT: f64 = 1.5;
/// With no reserve left, urgent gaps take this many seconds longer to close, and others this many.
const SPENT_RESPONSE: f64 = 0.1;
const SPENT_PATIENCE: f64 = 3.0;
/// The most that playback slows to keep from running dry.
const LARGEST_EASE: f64 = 0.24;
/// Stopping a hair short keeps rounding from carrying playback over.
const UNDERRUN_GUARD: f64 = 1e-5;
/// Starved playback that is this far ahead of its target holds still: it is not smooth anyway.
const STARVED_REACH: f64 = 0.05;

/// The share of real speed by which a timeline may close a gap that is not the network's jitter.
const GLIDE_SHARE: f64 = 0.15;
/// Past this gap, a timeline takes a share that grows by `FAR_GAIN` a second, up to a glide's.
const FAR: f64 = 0.08;
const FAR_GAIN: f64 = 0.8;

/// One frame, in scaled time.
#[derive(Clone, Copy, Debug)]
pub(super) struct Step {
    pub now: f64,
    pub elapsed: f64,
    /// The usual length of a frame.
    pub usual: f64,
    /// The step of a coarse local clock, or zero.
    pub timer_step: f64,
}

/// How a timeline may depart from real speed in one direction.
#[derive(Clone, Copy, Debug)]
pub(super) struct SlewLimit {
    /// The largest share of real speed.
    pub share: f64,
    /// The seconds in which it would close the gap, if the share allowed.
    pub response: f64,
    /// Whether this way only saves delay, and so can wait when the timeline has warped a lot.
    pub can_wait: bool,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct SlewLimits {
    pub slower: SlewLimit,
    pub faster: SlewLimit,
}

impl SlewLimits {
    /// For the first moments, when being right matters more than being smooth.
    const HURRIED: Self = Self {
        slower: SlewLimit { share: 0.5, response: 0.05, can_wait: false },
        faster: SlewLimit { share: 1.0, response: 0.05, can_wait: false },
    };
}

/// Where playback runs dry, so that it can ease off while a snapshot is overdue.
#[derive(Clone, Copy, Debug)]
pub(super) struct UnderrunMargin {
    /// The offset at which this frame would show the newest snapshot.
    pub offset: f64,
    /// How long before an underrun to begin slowing.
    pub warning: f64,
}

impl UnderrunMargin {
    /// The room above which no speed calls for easing off.
    pub fn clearance(self) -> f64 {
        UNDERRUN_GUARD + (1.0 + GLIDE_SHARE) * self.warning
    }
}

/// What one frame asks of a timeline.
#[derive(Clone, Copy, Debug)]
pub(super) struct SteeringInput {
    pub elapsed: f64,
    pub target: f64,
    pub limits: SlewLimits,
    pub is_hurried: bool,
    pub underrun: Option<UnderrunMargin>,
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Timeline {
    /// The timeline's time less the local time. Kept as an offset, rounding errors cannot add up.
    offset: Option<f64>,
    is_holding: bool,
    /// How much of the gap the network did not make. That part is closed smoothly, however large.
    glide: f64,
    /// Squared speed error times seconds, beyond the budget.
    debt: f64,
    /// The share by which it last ran fast, if it may keep that up for a moment.
    cruise: Option<f64>,
    /// The seconds for which it has.
    coasted: f64,
}

impl Timeline {
    pub fn offset(&self) -> Option<f64> {
        self.offset
    }

    /// The target is about to move because the game said so, or the server's rate has changed.
    pub fn glide(&mut self) {
        (self.glide, self.debt) = (f64::INFINITY, 0.0);
    }

    /// The target has moved by `seconds` for a reason of the client's own.
    pub fn glide_by(&mut self, seconds: f64) {
        self.glide += seconds;
    }

    /// The share of the reserve that is left.
    pub fn reserve(&self) -> f64 {
        max(1.0 - self.debt * (1.0 / WARP_RESERVE), 0.0)
    }

    /// Keeps the last speed for another frame, unless the offset would then pass `bound`.
    #[inline(always)]
    pub fn coast(&mut self, elapsed: f64, bound: f64) -> Option<f64> {
        let speed = self.cruise?;
        let offset = Some(self.offset? + speed * elapsed).filter(|&offset| offset < bound)?;
        self.coasted += elapsed;
        self.offset = Some(offset);
        self.offset
    }

    #[inline(always)]
    fn spend(&mut self, speed: f64, seconds: f64) {
        let overdraft = (speed * speed - WARP_BUDGET * WARP_BUDGET) * seconds;
        self.debt = min(max(self.debt + overdraft, 0.0), LARGEST_DEBT * WARP_RESERVE);
    }

    /// Returns the new offset, and sets `jumped` if it took a jump to get there.
    #[inline(always)]
    pub fn steer(&mut self, input: SteeringInput, jumped: &mut bool) -> f64 {
        let offset = self.offset.unwrap_or(input.target);
        let gap = input.target - offset;
        self.glide = if gap.abs() < 0.002 { 0.0 } else { min(self.glide, gap.abs()) };
        if let Some(speed) = self.cruise.take() {
            let seconds = std::mem::take(&mut self.coasted);
            self.spend(speed, seconds);
        }
        let room = input.underrun.map_or(f64::INFINITY, |underrun| underrun.offset - offset);
        let is_starved = room < -LARGEST_EASE * input.elapsed;
        let hold_beyond = self.glide + if is_starved { STARVED_REACH } else { REACH };
        self.is_holding = -gap > if self.is_holding { self.glide + 0.002 } else { hold_beyond };
        let change = if gap > self.glide + REACH {
            *jumped = true;
            gap
        } else if self.is_holding {
            gap.max(-input.elapsed)
        } else {
            let step = input.elapsed.min(LONGEST_STEP);
            step * self.speed(&input, step, gap, if is_starved { f64::INFINITY } else { room })
        };
        *self.offset.insert(offset + change)
    }

    /// The share by which to run fast in this step, with `room` to spare at its end.
    #[inline(always)]
    fn speed(&mut self, input: &SteeringInput, step: f64, gap: f64, room: f64) -> f64 {
        let limits = if input.is_hurried { SlewLimits::HURRIED } else { input.limits };
        let limit = if gap > 0.0 { limits.faster } else { limits.slower };
        let is_rationed = !input.is_hurried && self.glide == 0.0;
        let reserve = self.reserve();
        let (share, response) = match (is_rationed, limit.can_wait) {
            (false, _) => (limit.share.max(GLIDE_SHARE), limit.response),
            (true, false) => (limit.share, limit.response + (1.0 - reserve) * SPENT_RESPONSE),
            (true, true) => {
                let least = (gap.abs() / SPENT_PATIENCE).min(WARP_BUDGET);
                (max(limit.share * reserve, least), limit.response)
            }
        };
        let share = max(share, min((gap.abs() - FAR) * FAR_GAIN, GLIDE_SHARE));
        let wanted = min(max(gap / max(response, step), -share), share);
        let mut speed = wanted;
        if let Some(underrun) = input.underrun.filter(|_| step > 0.0) {
            let warning = underrun.warning * reserve;
            let spare = room - UNDERRUN_GUARD - warning;
            if spare < wanted * (step + warning) {
                speed = min(wanted, max(spare / (step + warning), -LARGEST_EASE));
            }
        }
        if is_rationed {
            self.spend(speed, step);
            self.cruise = Some(speed).filter(|_| speed == wanted);
        }
        speed
    }
}
