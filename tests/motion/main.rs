//! Timestamps, eases, movers, trains, paths, riders and game time.

#[path = "../support/mod.rs"]
mod support;

mod easing;
mod game_time;
mod lift;
mod mover;
mod online;
mod path;
mod pose;
mod restarts;
mod session;
mod states;
mod timestamp;
mod train;

/// A started frame of one clock, whose times all read `time`.
fn frame_at(clock_id: u64, time: f64) -> tickline::clock::Frame {
    let mut frame = tickline::clock::Frame::default();
    (frame.started, frame.clock_id, frame.server_time) = (true, clock_id, time);
    frame
}

/// The slope of `function` at `x`, by central difference.
fn derivative(function: impl Fn(f64) -> f64, x: f64) -> f64 {
    const STEP: f64 = 1e-6;
    (function(x + STEP) - function(x - STEP)) / (2.0 * STEP)
}

/// From `from` to `to` in steps of a millisecond.
fn milliseconds(from: f64, to: f64) -> impl Iterator<Item = f64> {
    (0..=((to - from) * 1000.0) as u32).map(move |step| from + f64::from(step) / 1000.0)
}

#[track_caller]
fn assert_near(value: f64, expected: f64, tolerance: f64) {
    assert!(
        (value - expected).abs() <= tolerance,
        "{value} is not within {tolerance} of {expected}"
    );
}

#[track_caller]
fn assert_refused<T: std::fmt::Debug>(result: tickline::Result<T>, words: &str) {
    let message = result.unwrap_err().to_string();
    assert!(message.contains(words), "`{message}` lacks `{words}`");
}
