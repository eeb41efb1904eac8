//! A whole game in virtual time: a host and its clients run about, are shoved, and shoot at the
//! edges of each other's hitboxes. Memory does not grow with its length.

mod client;
mod hands;
mod lap;
mod machine;
mod network;
mod report;
mod server;
mod watch;
mod world;

use std::cmp::Reverse;
use std::collections::BinaryHeap;

pub use lap::Lap;
pub use report::Report;
use tickline::link::Conditions;
use tickline::predict::RenderMode;

use client::Seat;
use network::Connection;
use server::Authority;

/// The host's player. Clients count from 1.
const HOST: usize = 0;

#[derive(Clone, Copy)]
pub struct Settings {
    pub clients: usize,
    /// Each player sees this many others on either side of it, in a circle of their numbers.
    pub neighbours: usize,
    pub seconds: f64,
    pub tick_rate: u32,
    pub send_rate: f64,
    /// A player's mean seconds between shots.
    pub between_shots: f64,
    /// The most that a client's clock runs fast or slow: 1e-6 is one part per million.
    pub drift: f64,
    /// The lowest and highest frame rate of a client. The host has the highest.
    pub frame_rates: (f64, f64),
    /// Each direction of each client's link.
    pub link: Conditions,
    /// Bytes a second for each client.
    pub budget: f64,
    pub render_mode: RenderMode,
    pub half_life: f64,
    /// The interpolators' `fade_time`.
    pub fade_time: f64,
    pub seed: u64,
}

impl Default for Settings {
    /// Eight clients, on round trips of 150 ms with jitter and 5% loss each way.
    fn default() -> Self {
        Self {
            clients: 8,
            neighbours: usize::MAX,
            seconds: 200.0,
            tick_rate: 60,
            send_rate: 20.0,
            between_shots: 0.15,
            drift: 100e-6,
            frame_rates: (75.0, 165.0),
            link: Conditions::steady(0.065).with_jitter(0.01).with_loss(0.05, 1.0),
            budget: f64::INFINITY,
            render_mode: RenderMode::Interpolate,
            half_life: 0.1,
            fade_time: 0.2,
            seed: 1,
        }
    }
}

impl Settings {
    fn players(&self) -> usize {
        self.clients + 1
    }

    fn sees(&self, viewer: u64, id: u64) -> bool {
        let apart = viewer.abs_diff(id) as usize;
        apart.min(self.players() - apart) <= self.neighbours
    }
}

pub fn play(settings: &Settings) -> Report {
    play_in_laps(settings, f64::INFINITY, |_| ())
}

/// Hands over a `Lap` whenever `lap_seconds` have been played.
pub fn play_in_laps(settings: &Settings, lap_seconds: f64, mut on_lap: impl FnMut(Lap)) -> Report {
    let mut lap_end = lap_seconds;
    let mut report = Report::default();
    let mut authority = Authority::new(settings);
    let mut seats: Vec<_> = (0..settings.players()).map(|id| Seat::new(settings, id)).collect();
    let mut links: Vec<_> =
        (1..=settings.clients).map(|id| Connection::new(settings, id)).collect();

    // The bits of times that are not negative sort as the times do.
    let mut frames: BinaryHeap<_> = (0..settings.players()).map(|id| Reverse((0, id))).collect();
    while let Some(Reverse((time, id))) = frames.pop() {
        let time = f64::from_bits(time);
        if id == HOST {
            authority.frame(time, &mut links, &mut report);
        }
        let link = id.checked_sub(1).map(|index| &mut links[index]);
        let next = seats[id].frame(time, link, &mut authority, &mut report);
        if next >= lap_end {
            lap_end += lap_seconds;
            on_lap(report.end_lap());
        }
        if next < settings.seconds {
            frames.push(Reverse((next.to_bits(), id)));
        }
    }
    links.iter().for_each(|link| link.report(&mut report));
    report.finish();
    report
}
