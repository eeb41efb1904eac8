//! All that happened in a game, by the true time since it began.

use std::ops::Range;

use tickline::clock::Frame;

use crate::netcode::{Outcome, Picture};

#[derive(Clone, Copy, Debug)]
pub struct Moment {
    pub picture: Picture,
    /// The server's true time.
    pub server_time: f64,
    /// The clock's count of starved frames.
    pub starved_frames: u64,
    /// Whether an entity has starved in the last quarter of a second of playback.
    pub is_fading: bool,
}

impl Moment {
    pub fn delay(&self) -> f64 {
        self.server_time - self.picture.frame.view.render_time
    }

    pub fn lead(&self) -> f64 {
        self.picture.frame.input_time - self.server_time
    }

    pub fn error(&self) -> f64 {
        (self.picture.frame.server_time - self.server_time).abs()
    }

    /// Whether an entity that has snapshots to spare was drawn away from where playback stands.
    pub fn is_astray(&self) -> bool {
        let Picture { frame, starved, drawn, .. } = self.picture;
        // The error that starvation left takes a moment to fade.
        let is_near = |drawn: f64| (drawn - frame.view.render_time).abs() < 0.01 || self.is_fading;
        starved == 0 && !drawn.is_some_and(is_near)
    }
}

pub fn times(frame: &Frame) -> [f64; 4] {
    [frame.server_time, frame.view.render_time, frame.predicted_time, frame.input_time]
}

pub struct Series<T>(pub Vec<(f64, T)>);

impl<T> Series<T> {
    pub fn during(&self, span: Range<f64>) -> impl Iterator<Item = &T> + Clone {
        let index = |time: f64| self.0.partition_point(|(at, _)| *at < time);
        self.0[index(span.start)..index(span.end)].iter().map(|(_, item)| item)
    }

    /// NaN if there is nothing in the span, so that no comparison passes.
    pub fn mean(&self, span: Range<f64>, figure: impl Fn(&T) -> f64) -> f64 {
        self.during(span.clone()).map(figure).sum::<f64>() / self.during(span).count() as f64
    }

    pub fn share(&self, span: Range<f64>, holds: impl Fn(&T) -> bool) -> f64 {
        self.mean(span, |item| f64::from(holds(item)))
    }

    pub fn worst(&self, span: Range<f64>, figure: impl Fn(&T) -> f64) -> f64 {
        self.during(span).map(figure).fold(f64::NAN, f64::max)
    }
}

pub struct Record {
    pub frames: Series<Moment>,
    pub ticks: Series<Outcome>,
}

impl Record {
    /// The share of ticks without the player's input.
    pub fn late(&self, span: Range<f64>) -> f64 {
        self.ticks.share(span, |tick| !tick.has_input)
    }

    /// The share of frames that the clock counted as starved.
    pub fn reported_starvation(&self, span: Range<f64>) -> f64 {
        let counts = self.frames.during(span).map(|moment| moment.starved_frames);
        let rises = counts.clone().zip(counts.skip(1)).map(|(from, to)| to.saturating_sub(from));
        rises.clone().sum::<u64>() as f64 / rises.count() as f64
    }

    /// Each frame with the one before it.
    pub fn steps(&self, span: Range<f64>) -> impl Iterator<Item = (&Frame, &Frame)> {
        let frames = self.frames.during(span).map(|moment| &moment.picture.frame);
        frames.clone().zip(frames.skip(1))
    }
}
