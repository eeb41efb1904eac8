//! An entity's own delay, as a pure function of its clock's render time.

/// Seconds of delay gained or shed in a second: the entity plays at 75% or 125% meanwhile.
const GLIDE_RATE: f64 = 0.25;
/// A change of delay that is only rounding.
pub(super) const NO_STEP: f64 = 1e-9;

/// A delay that moves in a straight line from one value to another. Times are render times.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct DelayGlide {
    pub from: f64,
    pub to: f64,
    pub start: f64,
}

impl DelayGlide {
    /// A delay that has always been the same.
    pub const fn steady(delay: f64) -> Self {
        Self { from: delay, to: delay, start: f64::NEG_INFINITY }
    }

    /// The delay: `from` until the start, and `to` from the end on.
    pub fn at(&self, render_time: f64) -> f64 {
        if render_time >= self.end() {
            return self.to;
        }
        self.from + self.slope() * (render_time - self.start).max(0.0)
    }

    pub fn end(&self) -> f64 {
        self.start + (self.to - self.from).abs() / GLIDE_RATE
    }

    /// The render time at which the entity is drawn at `stamp`.
    pub fn render_time_of(&self, stamp: f64) -> f64 {
        if stamp + self.to >= self.end() {
            stamp + self.to
        } else if stamp + self.from <= self.start {
            stamp + self.from
        } else {
            self.start + (stamp + self.from - self.start) / (1.0 - self.slope())
        }
    }

    fn slope(&self) -> f64 {
        GLIDE_RATE.copysign(self.to - self.from)
    }
}

/// The latest glide, and the one that plays out until it starts.
#[derive(Clone, Copy, Debug)]
pub(super) struct Delay {
    earlier: DelayGlide,
    latest: DelayGlide,
}

impl Delay {
    pub const fn steady(delay: f64) -> Self {
        Self { earlier: DelayGlide::steady(delay), latest: DelayGlide::steady(delay) }
    }

    pub fn at(&self, render_time: f64) -> f64 {
        if render_time >= self.latest.start { self.latest } else { self.earlier }.at(render_time)
    }

    /// The delay once every glide has ended.
    pub fn target(&self) -> f64 {
        self.latest.to
    }

    pub fn is_gliding(&self, render_time: f64) -> bool {
        render_time < self.latest.end()
    }

    pub fn render_time_of(&self, stamp: f64) -> f64 {
        let time = self.latest.render_time_of(stamp);
        if time >= self.latest.start { time } else { self.earlier.render_time_of(stamp) }
    }

    /// This delay until `glide` starts, and then that. Any step between the two comes `now`.
    pub fn then(&self, glide: DelayGlide, now: f64) -> Self {
        let earlier = if now >= self.latest.start {
            self.latest
        } else if glide.start <= self.latest.start {
            self.earlier
        } else {
            // There is no room for three, so the first two become one, which ends no later.
            DelayGlide { from: self.at(now), to: self.latest.to, start: now }
        };
        let joins = (earlier.at(glide.start) - glide.from).abs() <= NO_STEP;
        let earlier = if joins { earlier } else { DelayGlide::steady(glide.from) };
        Self { earlier, latest: glide }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const RISE: DelayGlide = DelayGlide { from: 0.0, to: 0.25, start: 10.0 };
    const FALL: DelayGlide = DelayGlide { from: 0.25, to: 0.125, start: 11.0 };

    #[test]
    fn a_glide_plays_out_while_the_next_waits_however_often_that_is_given() {
        let delay = Delay::steady(0.0).then(RISE, 9.9).then(FALL, 10.5).then(FALL, 10.6);
        for (time, expected) in [(10.75, 0.1875), (11.0, 0.25), (11.25, 0.1875), (12.0, 0.125)] {
            assert_eq!((delay.at(time), delay.render_time_of(time - expected)), (expected, time));
        }
    }

    #[test]
    fn a_third_glide_makes_no_step() {
        let third = DelayGlide { from: 0.125, to: 0.5, start: FALL.end() };
        let delay = Delay::steady(0.0).then(RISE, 9.9).then(FALL, 10.0).then(third, 10.25);
        assert_eq!([10.25, 11.49, 11.5].map(|time| delay.at(time)), [0.0625, 0.125, 0.125]);
    }

    #[test]
    fn after_a_lost_glide_the_step_comes_at_once() {
        assert_eq!(Delay::steady(0.0).then(FALL, 10.9).at(10.9), 0.25);
    }
}
