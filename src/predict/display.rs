//! What the player sees: the newest tick's path in a render mode, plus an error that fades.
//!
//! Whatever changes the past, the cure is the same. Note what was on screen in the last frame,
//! work out what the new past would have shown at that same moment, and fade the difference.

use super::tick_path::TickPath;
use super::{Drawn, PredictorConfig, RenderMode};
use crate::layout::Layout;
use crate::{Result, TickRate, memory};

/// After twenty half-lives an error is dropped, so that the drawn state becomes exact.
const FADED: f64 = 1.0 / 1_048_576.0;

pub(super) struct Display {
    pub path: TickPath,
    rate: TickRate,
    mode: RenderMode,
    /// How far into the next tick the last drawn frame was.
    fraction: f64,
    drawn: Option<Drawn>,
    /// The last drawn state, without its error.
    truth: Box<[u8]>,
    /// The error as it was measured, and the part of it that is left.
    error: Box<[u8]>,
    error_left: f64,
    /// Seconds added to the drawn time after a change of mode, fading as the error does.
    time_error: f64,
    /// While the past is being rewritten: the tick that was on screen, and how it looked.
    shown_tick: Option<i64>,
    shown: Box<[u8]>,
    scratch: Box<[u8]>,
}

impl Display {
    pub fn new(config: &PredictorConfig, state_size: usize) -> Result<Self> {
        let state = || memory::filled(state_size, 0);
        Ok(Self {
            path: TickPath::new(config.max_points_per_tick, state_size)?,
            rate: config.tick_rate,
            mode: RenderMode::default(),
            fraction: 0.0,
            drawn: None,
            truth: state()?,
            error: state()?,
            error_left: 0.0,
            time_error: 0.0,
            shown_tick: None,
            shown: state()?,
            scratch: state()?,
        })
    }

    pub fn clear(&mut self) {
        (self.drawn, self.shown_tick) = (None, None);
        (self.error_left, self.time_error) = (0.0, 0.0);
        self.path.forget_points();
    }

    pub fn drawn(&self) -> Option<Drawn> {
        self.drawn
    }

    pub fn visible_error(&self, layout: &Layout) -> f64 {
        if self.error_left == 0.0 {
            return 0.0;
        }
        layout.offset_distance(&self.error) * self.error_left
    }

    /// Keeps this `part` of the errors.
    pub fn fade(&mut self, part: f64) {
        let faded = |left: f64, unit: f64| if left.abs() < FADED * unit { 0.0 } else { left };
        self.error_left = faded(self.error_left * part, 1.0);
        self.time_error = faded(self.time_error * part, self.rate.interval());
    }

    /// Notes how the path of `newest` looks, before it changes.
    pub fn begin_correction(&mut self, layout: &Layout, newest: i64) {
        if self.drawn.is_some() && self.shown_tick.is_none() {
            self.shown_tick = Some(newest);
            self.trace(layout);
            std::mem::swap(&mut self.shown, &mut self.scratch);
            if self.error_left > 0.0 {
                layout.apply_offset(&self.error, self.error_left, &mut self.shown);
            }
        }
    }

    /// Once the path is back at the tick that was shown, measures the error. Tells whether it snapped.
    pub fn end_correction(&mut self, layout: &Layout, newest: i64, hides_errors: bool) -> bool {
        if self.shown_tick.take_if(|shown| *shown <= newest).is_none() {
            return false;
        }
        self.trace(layout);
        std::mem::swap(&mut self.truth, &mut self.scratch);
        layout.measure_offset(&self.shown, &self.truth, &mut self.error);
        // States in range can be further apart than that.
        let snaps = layout.is_discontinuous(&self.shown, &self.truth)
            || layout.check_range("error", &self.error).is_err();
        self.error_left = if hides_errors && !snaps { 1.0 } else { 0.0 };
        snaps
    }

    /// Gives up hiding the correction under way. Tells whether anything was on screen.
    pub fn snap(&mut self) -> bool {
        self.error_left = 0.0;
        self.shown_tick.take().is_some()
    }

    pub fn mode(&self) -> RenderMode {
        self.mode
    }

    /// Changes the mode. Begin a correction first, so that the difference fades.
    pub fn set_mode(&mut self, mode: RenderMode) {
        let lag_before = self.lag();
        self.mode = mode;
        if self.drawn.is_some() {
            self.time_error += self.lag() - lag_before;
        }
    }

    /// Settles this frame's picture, `fraction` of a tick after `tick`, which is the newest.
    pub fn draw(&mut self, layout: &Layout, tick: i64, fraction: f64) {
        self.fraction = fraction;
        self.trace(layout);
        // An error means nothing on the far side of a teleport, or under another parent.
        if self.error_left > 0.0 && layout.is_discontinuous(&self.truth, &self.scratch) {
            self.error_left = 0.0;
        }
        std::mem::swap(&mut self.truth, &mut self.scratch);
        let since_tick = fraction * self.rate.interval();
        let time = self.rate.time_of(tick) + (since_tick - self.lag() + self.time_error);
        self.drawn = Some(Drawn { time, tick, since_tick, mode: self.mode });
    }

    pub fn sample(&self, layout: &Layout, out: &mut [u8]) -> Option<Drawn> {
        self.drawn.inspect(|_| {
            out.copy_from_slice(&self.truth);
            self.add_error(layout, out);
        })
    }

    /// Adds what is left of the error, unless `state` has teleported away from the drawn path.
    pub fn add_error(&self, layout: &Layout, state: &mut [u8]) {
        if self.error_left > 0.0 && !layout.is_discontinuous(&self.truth, state) {
            layout.apply_offset(&self.error, self.error_left, state);
        }
    }

    fn lag(&self) -> f64 {
        if self.mode == RenderMode::Interpolate { self.rate.interval() } else { 0.0 }
    }

    /// Writes the path at `fraction` to `scratch`. Extrapolation stands in for a partial step.
    fn trace(&mut self, layout: &Layout) {
        let (path, out) = (&self.path, &mut self.scratch);
        match self.mode {
            RenderMode::Interpolate => {
                path.interpolate(layout, self.fraction, self.rate.interval(), out);
            }
            RenderMode::Extrapolate | RenderMode::Predict => {
                path.extrapolate(layout, self.fraction, out);
            }
        }
    }
}
