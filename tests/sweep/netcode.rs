//! What the world asks of a game's network code, however that is built.

use tickline::clock::{ClockStats, Frame, View};

use crate::scenario::Scenario;

/// Takes a datagram, and its number among those of its stamp.
pub type Send<'a> = &'a mut dyn FnMut(u32, &[u8]);

/// What the server made of one tick. The player shoots in every one.
#[derive(Clone, Copy, Debug, Default)]
pub struct Outcome {
    /// Whether the player's own input for this tick had come.
    pub has_input: bool,
    /// How far back the player's true view lies, and by how much the server moved it.
    pub honest_age: f64,
    pub honest_error: f64,
    /// How far back a claim of a view 2 s old was granted.
    pub forged_age: f64,
}

impl Outcome {
    /// From the render times that were granted to the player's `view` and to a forged one.
    pub fn of_shots(time: f64, view: View, honest: f64, forged: f64) -> Self {
        let (honest_age, honest_error) =
            (time - view.render_time, (honest - view.render_time).abs());
        Self { has_input: true, honest_age, honest_error, forged_age: time - forged }
    }
}

pub fn forged_view(time: f64) -> View {
    View { render_time: time - 2.0, from_time: time - 2.0, to_time: time - 2.0 }
}

/// What a frame showed.
#[derive(Clone, Copy, Debug)]
pub struct Picture {
    pub frame: Frame,
    /// A bit for each datagram whose entity was past its newest snapshot.
    pub starved: u32,
    /// The server time whose position the first entity was drawn at.
    pub drawn: Option<f64>,
    /// How many new ticks the player was simulated for.
    pub simulated: u32,
}

/// A server and its one client. Times are each machine's own. Every entity's position is the
/// server's time.
pub trait Netcode {
    /// Whether a long silence ends the connection, and so resets the clock.
    const TIMES_OUT: bool = false;

    fn new(scenario: &Scenario) -> Self;
    fn restart_server(&mut self, start_time: f64);
    fn server_receive(&mut self, arrival: f64, packet: &[u8]);
    /// Returns the server's time.
    fn server_frame(&mut self, now: f64, send: Send, judged: &mut dyn FnMut(Outcome)) -> f64;

    /// The client leaves its server for a new one.
    fn reconnect(&mut self);
    fn client_receive(&mut self, arrival: f64, packet: &[u8]);
    fn client_frame(&mut self, now: f64, send: Send) -> Picture;
    fn stats(&self) -> ClockStats;
}
