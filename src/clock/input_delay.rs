//! How far the simulation trails the inputs.

use super::span::Span;
use crate::{Error, Result, TickRate};

const MAX_INPUT_DELAY: f64 = 1.0;
/// Added delay is given back once the link has had this many ticks to spare for `CALM_SECONDS`.
const SPARE_TICKS: f64 = 0.5;
const CALM_SECONDS: f64 = 2.0;
/// The share by which the simulation slows or hurries while the delay changes.
const CHANGE_RATE: f64 = 0.1;

/// Lets some of the network's lag through, so that fewer ticks are predicted.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct InputDelay {
    /// The least delay, up to 1 s, rounded up to whole ticks. Default zero.
    pub minimum: Span,
    /// Adds as much delay, up to 1 s in all, as keeps the ticks to re-simulate within this.
    pub max_resim_ticks: Option<u32>,
}

impl Default for InputDelay {
    fn default() -> Self {
        Self::new(Span::ZERO, None)
    }
}

impl InputDelay {
    /// At least `minimum`, and more if `max_resim_ticks` calls for it.
    pub fn new(minimum: Span, max_resim_ticks: Option<u32>) -> Self {
        Self { minimum, max_resim_ticks }
    }

    pub(super) fn resolve(self, rate: Option<TickRate>) -> Result<InputDelayRule> {
        let minimum = self.minimum.seconds("minimum", rate, MAX_INPUT_DELAY)?;
        if rate.is_none() && (minimum > 0.0 || self.max_resim_ticks.is_some()) {
            return Err(Error::argument("input_delay", "needs a clock with a tick rate"));
        }
        let hertz = rate.map_or(1.0, TickRate::hertz);
        Ok(InputDelayRule {
            hertz,
            // Rounding error must not turn 50 ms at 60 Hz into four ticks.
            min_ticks: (minimum * hertz - 1e-6).ceil().max(0.0),
            max_resim_ticks: self.max_resim_ticks.map_or(f64::INFINITY, f64::from),
        })
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) struct InputDelayRule {
    hertz: f64,
    min_ticks: f64,
    max_resim_ticks: f64,
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct InputDelayState {
    ticks: f64,
    calm: f64,
    /// The most ticks wanted during the calm.
    calm_peak: f64,
    seconds: Option<f64>,
}

impl InputDelayState {
    /// The delay after a frame of `elapsed` seconds in which inputs run `reach` ahead of the
    /// oldest state that the game may have to re-simulate from.
    pub fn advance(&mut self, rule: InputDelayRule, elapsed: f64, reach: f64, hurry: bool) -> f64 {
        let excess = (reach * rule.hertz - rule.max_resim_ticks).min(MAX_INPUT_DELAY * rule.hertz);
        let wanted = excess.ceil().max(rule.min_ticks);
        let with_spare = (excess + SPARE_TICKS).ceil().max(rule.min_ticks);
        if hurry || with_spare >= self.ticks {
            self.ticks = if hurry { wanted } else { self.ticks.max(wanted) };
            (self.calm, self.calm_peak) = (0.0, 0.0);
        } else {
            self.calm += elapsed;
            self.calm_peak = self.calm_peak.max(with_spare);
            if self.calm >= CALM_SECONDS || excess == f64::NEG_INFINITY {
                self.ticks = std::mem::take(&mut self.calm_peak);
                self.calm = 0.0;
            }
        }
        let target = self.ticks / rule.hertz;
        let step = elapsed * if hurry { 1.0 } else { CHANGE_RATE };
        let seconds = self.seconds.map_or(target, |now| target.clamp(now - step, now + step));
        self.seconds = Some(seconds);
        seconds
    }
}
