//! A client's clock, an ideal server and the links between them.

use tickline::TickRate;
use tickline::clock::{Clock, ClockConfig, ClockStats, Echo, Feed, Frame};
use tickline::link::{self, Conditions, Link};

pub const RATE: TickRate = TickRate::DEFAULT;
pub const STEADY: Conditions = Conditions::steady(0.04);
pub const JITTERY: Conditions = STEADY.with_jitter(0.012);

const SNAPSHOT: f64 = 0.0;
const ECHO: f64 = 1.0;

/// One frame, with what only the test can know.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Moment {
    pub frame: Frame,
    pub true_time: f64,
}

impl Moment {
    pub fn delay(&self) -> f64 {
        self.true_time - self.frame.view.render_time
    }

    pub fn lead(&self) -> f64 {
        self.frame.input_time - self.true_time
    }

    pub fn error(&self) -> f64 {
        (self.frame.server_time - self.true_time).abs()
    }

    pub fn is_starved(&self) -> bool {
        self.frame.view.render_time > self.frame.view.to_time
    }
}

pub struct Game {
    pub clock: Clock,
    pub down: Link,
    pub up: Link,
    /// Seconds since the test began, which is what the links go by.
    pub now: f64,
    pub server_epoch: f64,
    pub client_epoch: f64,
    pub drift: f64,
    pub frame_time: f64,
    /// Each frame is longer or shorter by up to this share.
    pub frame_spread: f64,
    pub snapshot_interval: f64,
    pub has_exact_stamps: bool,
    pub sends_inputs: bool,
    /// Of every 40 packets each way, this many in a row are lost.
    pub lost_in_a_row: u64,
    pub resets: u32,
    pub inputs: u64,
    pub late_inputs: u64,
    next_snapshot: f64,
    newest_input: Option<f64>,
    packets: [u64; 2],
    dice: u64,
}

impl Game {
    pub fn new(conditions: Conditions) -> Self {
        Self::with(&ClockConfig::default(), conditions)
    }

    pub fn with(config: &ClockConfig, conditions: Conditions) -> Self {
        let link = |seed| {
            let mut config = link::LinkConfig::default();
            (config.seed, config.max_packets, config.max_packet_size) = (seed, 4096, 32);
            Link::new(&config, conditions).unwrap()
        };
        Self {
            clock: Clock::new(config).unwrap(),
            down: link(1),
            up: link(2),
            now: 0.0,
            server_epoch: 3600.0,
            client_epoch: 77.7,
            drift: 0.0,
            frame_time: 1.0 / 60.0,
            frame_spread: 0.05,
            snapshot_interval: 0.05,
            has_exact_stamps: true,
            sends_inputs: true,
            lost_in_a_row: 0,
            resets: 0,
            inputs: 0,
            late_inputs: 0,
            next_snapshot: 0.0,
            newest_input: None,
            packets: [0; 2],
            dice: 1,
        }
    }

    /// A game that has run long enough for its estimates to be steady.
    pub fn warm(conditions: Conditions) -> Self {
        Self::new(conditions).warmed()
    }

    pub fn warmed(mut self) -> Self {
        self.run(10.0);
        self
    }

    pub fn set_conditions(&mut self, conditions: Conditions) {
        self.down.set_conditions(conditions).unwrap();
        self.up.set_conditions(conditions).unwrap();
    }

    pub fn local(&self, time: f64) -> f64 {
        self.client_epoch + time * (1.0 + self.drift)
    }

    pub fn stats(&self) -> ClockStats {
        self.clock.stats()
    }

    pub fn run(&mut self, seconds: f64) -> Vec<Moment> {
        let end = self.now + seconds;
        std::iter::from_fn(|| (self.now < end).then(|| self.next_frame())).collect()
    }

    /// Runs, and gives the percentages of snapshots and of inputs that were late meanwhile.
    pub fn late_percentages(&mut self, seconds: f64) -> (f64, f64) {
        let before = self.stats();
        (self.inputs, self.late_inputs) = (0, 0);
        self.run(seconds);
        let percent = |part: u64, whole: u64| 100.0 * part as f64 / whole as f64;
        let ClockStats { snapshots, late_snapshots, .. } = self.stats();
        (
            percent(late_snapshots - before.late_snapshots, snapshots - before.snapshots),
            percent(self.late_inputs, self.inputs),
        )
    }

    pub fn next_frame(&mut self) -> Moment {
        self.dice = self.dice.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        let roll = (self.dice >> 40) as f64 / f64::from(1 << 23) - 1.0;
        self.frame_after(self.frame_time * (1.0 + roll * self.frame_spread))
    }

    pub fn frame_after(&mut self, seconds: f64) -> Moment {
        self.now += seconds;
        while self.next_snapshot <= self.now {
            self.serve(self.next_snapshot);
            self.next_snapshot += self.snapshot_interval;
        }
        while let Some((at, [kind, sent, left, arrived])) = receive(&mut self.down, self.now) {
            let arrival = self.local(if self.has_exact_stamps { at } else { self.now });
            let feed = match kind {
                SNAPSHOT => self.clock.feed_snapshot(arrival, sent, false),
                _ => self.clock.feed_echo(arrival, Echo { left, arrived, sent }),
            };
            self.resets += u32::from(feed.unwrap() == Feed::Reset);
        }
        let frame = self.clock.advance(self.local(self.now)).unwrap();
        if let Some(tick) = frame.input_ticks.into_iter().last()
            && self.sends_inputs
            && self.survives(1)
        {
            send(&mut self.up, self.now, [frame.local_time, tick as f64, 0.0, 0.0]);
        }
        Moment { frame, true_time: self.server_epoch + self.now }
    }

    /// Sends a snapshot, and an echo of each input packet that came since the last one.
    fn serve(&mut self, time: f64) {
        let sent = self.server_epoch + time;
        if self.survives(0) {
            send(&mut self.down, time, [SNAPSHOT, sent, 0.0, 0.0]);
        }
        while let Some((at, [left, newest, ..])) = receive(&mut self.up, time) {
            let arrived = self.server_epoch + at;
            // A packet repeats the inputs before its newest, as far back as a second.
            let known = self.newest_input.replace(newest).unwrap_or(newest).max(newest - 60.0);
            for tick in known as i64 + 1..=newest as i64 {
                self.inputs += 1;
                self.late_inputs += u64::from(arrived > RATE.time_of(tick));
            }
            send(&mut self.down, time, [ECHO, sent, left, arrived]);
        }
    }

    fn survives(&mut self, way: usize) -> bool {
        self.packets[way] += 1;
        self.packets[way] % 40 >= self.lost_in_a_row
    }
}

fn send(link: &mut Link, now: f64, message: [f64; 4]) {
    link.send(now, message.map(f64::to_le_bytes).as_flattened()).unwrap();
}

fn receive(link: &mut Link, now: f64) -> Option<(f64, [f64; 4])> {
    let mut message = [[0; 8]; 4];
    let delivery = link.receive(now, message.as_flattened_mut()).unwrap()?;
    Some((delivery.arrived, message.map(f64::from_le_bytes)))
}

pub fn mean(moments: &[Moment], figure: fn(&Moment) -> f64) -> f64 {
    moments.iter().map(figure).sum::<f64>() / moments.len() as f64
}

pub fn worst(moments: &[Moment], figure: fn(&Moment) -> f64) -> f64 {
    moments.iter().map(figure).fold(f64::NEG_INFINITY, f64::max)
}

pub fn count(moments: &[Moment], holds: fn(&Moment) -> bool) -> usize {
    moments.iter().filter(|moment| holds(moment)).count()
}

pub fn times(frame: &Frame) -> [f64; 4] {
    [frame.server_time, frame.view.render_time, frame.predicted_time, frame.input_time]
}

/// For each frame, the share by which each of the four timelines departed from real speed.
pub fn speed_errors(moments: &[Moment]) -> impl Iterator<Item = [f64; 4]> {
    moments.windows(2).map(|pair| {
        let (from, to) = (times(&pair[0].frame), times(&pair[1].frame));
        let elapsed = pair[1].frame.local_time - pair[0].frame.local_time;
        std::array::from_fn(|line| (to[line] - from[line]) / elapsed - 1.0)
    })
}

#[track_caller]
pub fn assert_near(value: f64, expected: f64, tolerance: f64) {
    assert!((value - expected).abs() <= tolerance, "{value} is not {expected} ± {tolerance}");
}
