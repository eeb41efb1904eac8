//! Local time, scaled to run at the server's rate.
//!
//! Every estimate and timeline counts in scaled time, so none of them meets a server that runs fast
//! or slow. Until a rate is set, scaled time is local time to the bit.

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Timebase {
    /// The local time at which the rate was set, and how far scaled time was ahead of it then.
    anchor: f64,
    ahead: f64,
    /// Server seconds in a local second, less one.
    skew: f64,
}

impl Timebase {
    pub fn skew(&self) -> f64 {
        self.skew
    }

    /// Scaled time less local time.
    #[inline]
    pub fn ahead(&self, local: f64) -> f64 {
        self.ahead + self.skew * (local - self.anchor)
    }

    #[inline]
    pub fn time(&self, local: f64) -> f64 {
        local + self.ahead(local)
    }

    #[inline]
    pub fn duration(&self, seconds: f64) -> f64 {
        seconds + self.skew * seconds
    }

    /// Changes the rate from local time `now` on, with no step.
    pub fn set_skew(&mut self, now: f64, skew: f64) {
        *self = Self { anchor: now, ahead: self.ahead(now), skew };
    }
}
