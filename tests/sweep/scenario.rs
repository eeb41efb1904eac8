//! The machines and the link of one game, and what goes wrong in it.

use std::fmt;

use crate::dice::Dice;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Way {
    Down,
    Up,
    Both,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Trouble {
    None,
    /// This share of packets is lost.
    Loss(Way, f64),
    /// Packets are held, and drain in order within this many seconds of the end.
    Hold(Way, f64),
    /// Packets take `extra` longer, but for the last `clear` seconds of every `period`.
    Queue {
        way: Way,
        extra: f64,
        period: f64,
        clear: f64,
    },
    /// Packets are held for the first `length` seconds of every `period`.
    Stalls {
        way: Way,
        length: f64,
        period: f64,
    },
    Jitter(Way, f64),
    /// The client runs at this many frames a second.
    SlowFrames(f64),
    /// The client has a frame of this length twice a second.
    Hitches(f64),
    /// The client runs no frames, and then reads all that came.
    Freeze,
    /// The client sleeps and loses all packets. Its clock may sleep too.
    Suspension {
        is_counted: bool,
    },
    ServerFreeze,
    /// The server's time runs fast by this further share.
    Skew(f64),
    /// The server stops, and a new one starts at this time.
    Restart(f64),
    /// The same, and the game makes a new clock for it.
    Reconnect(f64),
}

impl Trouble {
    pub fn steady_queue(way: Way, extra: f64) -> Self {
        Self::Queue { way, extra, period: f64::INFINITY, clear: 0.0 }
    }

    fn shifts_a_clock(self) -> bool {
        use Trouble::*;
        matches!(self, Suspension { is_counted: false } | Skew(_) | Restart(_) | Reconnect(_))
    }

    /// Whether the link is to blame, rather than one of the machines.
    pub fn is_the_links(self) -> bool {
        use Trouble::*;
        matches!(self, Loss(..) | Hold(..) | Queue { .. } | Stalls { .. } | Jitter(..))
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Scenario {
    pub seed: u64,
    pub tick_rate: u32,
    pub ticks_per_send: u32,
    /// How many datagrams a stamp takes.
    pub datagrams: u32,
    /// How long each follows the one before.
    pub datagram_lag: f64,
    /// Whether the game tells the clock which of them each one is.
    pub numbers_datagrams: bool,
    /// Whether the client is a player, or is fed snapshots alone.
    pub sends_inputs: bool,
    pub frame_rate: f64,
    /// Each frame is longer or shorter by up to this share.
    pub frame_spread: f64,
    pub server_frame_rate: f64,
    /// The share by which the server's time runs fast.
    pub skew: f64,
    /// The step in which the client's clock moves, or zero.
    pub timer_step: f64,
    /// Whether arrivals are stamped when they happen, or at the start of the frame.
    pub has_exact_stamps: bool,
    pub server_start: f64,
    pub client_start: f64,
    /// One way.
    pub delay: f64,
    pub jitter: f64,
    pub loss: f64,
    pub duplication: f64,
    /// Whether a lost packet is sent again after 200 ms and holds up the rest, as under TCP.
    pub is_stream: bool,
    /// Whether packets overtake a queue that has cleared, as after a change of route.
    pub overtakes: bool,
    /// Until this time the client runs no frames, and hears nothing.
    pub joins: f64,
    pub trouble: Trouble,
    pub start: f64,
    pub end: f64,
}

impl Scenario {
    /// 60 ticks, 20 snapshots and 60 frames a second, and a steady round trip of 60 ms.
    pub const PLAIN: Self = Self {
        seed: 0,
        tick_rate: 60,
        ticks_per_send: 3,
        datagrams: 1,
        datagram_lag: 0.0,
        numbers_datagrams: true,
        sends_inputs: true,
        frame_rate: 60.0,
        frame_spread: 0.05,
        server_frame_rate: 240.0,
        skew: 0.0,
        timer_step: 0.0,
        has_exact_stamps: false,
        server_start: 3600.0,
        client_start: 77.7,
        delay: 0.03,
        jitter: 0.0,
        loss: 0.0,
        duplication: 0.0,
        is_stream: false,
        overtakes: false,
        joins: 0.0,
        trouble: Trouble::None,
        start: 0.0,
        end: 0.0,
    };

    pub fn with(self, trouble: Trouble, start: f64, end: f64) -> Self {
        Self { trouble, start, end, ..self }
    }

    /// The same machines, link and luck, with no trouble.
    pub fn twin(self) -> Self {
        self.with(Trouble::None, 0.0, 0.0)
    }

    /// The same, for a client that joins as the trouble ends. It meets none of the trouble, but
    /// finds the two clocks as that left them: how sends fall on a coarse timer's steps matters.
    pub fn newcomer(self) -> Self {
        let scenario = if self.trouble.shifts_a_clock() { self } else { self.twin() };
        Self { joins: self.end, ..scenario }
    }

    pub fn trouble_at(&self, time: f64) -> Trouble {
        if (self.start..self.end).contains(&time) { self.trouble } else { Trouble::None }
    }

    pub fn random(seed: u64) -> Self {
        let dice = &mut Dice::new(&[seed]);
        let (tick_rate, ticks_per_send) = dice.pick(&[
            (20, 1),
            (30, 1),
            (30, 2),
            (50, 2),
            (60, 1),
            (60, 2),
            (60, 3),
            (60, 6),
            (128, 1),
            (128, 4),
        ]);
        let is_skewed = dice.chance(0.25);
        let skew = dice.pick(&[0.1, 0.1, 0.01, 0.002]);
        let machines = Self {
            seed,
            tick_rate,
            ticks_per_send,
            datagrams: dice.pick(&[1, 1, 1, 2, 4]),
            datagram_lag: dice.pick(&[0.0, 0.0, 0.002, 0.01]),
            frame_rate: dice.pick(&[24.0, 30.0, 60.0, 60.0, 61.0, 90.0, 144.0, 240.0]),
            frame_spread: dice.pick(&[0.01, 0.05, 0.3]),
            server_frame_rate: f64::from(tick_rate) * dice.pick(&[1.0, 1.0, 2.0]),
            skew: dice.between(-1.0, 1.0) * if is_skewed { skew } else { 100e-6 },
            timer_step: if dice.chance(0.15) { dice.pick(&[0.001, 0.015_625, 0.1]) } else { 0.0 },
            has_exact_stamps: dice.chance(0.5),
            server_start: dice.pick(&[0.0, 20.0, 3600.0, 3e7]),
            client_start: dice.between(0.0, 1e5),
            delay: dice.pick(&[0.002, 0.01, 0.03, 0.06, 0.12]),
            jitter: dice.pick(&[0.0, 0.001, 0.004, 0.012]),
            loss: dice.pick(&[0.0, 0.0, 0.002, 0.02, 0.05]),
            duplication: dice.pick(&[0.0, 0.0, 0.05]),
            is_stream: dice.chance(0.12),
            overtakes: dice.chance(0.5),
            ..Self::PLAIN
        };
        let (trouble, longest) = random_trouble(dice, machines.skew);
        let is_at_join =
            dice.chance(0.25) && !matches!(trouble, Trouble::Restart(_) | Trouble::Reconnect(_));
        let start = if is_at_join { 0.0 } else { dice.between(3.0, 9.0) };
        // Resends at a higher rate would leave no free flow at all.
        let loss = if machines.is_stream { machines.loss.min(0.02) } else { machines.loss };
        Self { loss, ..machines }.with(trouble, start, start + dice.between(0.05, 1.0) * longest)
    }
}

/// A trouble, and the longest that it may last.
fn random_trouble(dice: &mut Dice, skew: f64) -> (Trouble, f64) {
    let way = dice.pick(&[Way::Down, Way::Up, Way::Both]);
    let (extra, length) = (dice.between(0.05, 1.0), dice.between(0.05, 0.4));
    let restart = dice.pick(&[0.0, 5000.0]);
    let troubles = [
        (Trouble::Loss(way, 1.0), 5.0),
        (Trouble::Loss(way, dice.between(0.1, 0.4)), 10.0),
        (Trouble::Hold(way, dice.pick(&[0.0, 0.05, 0.5])), 8.0),
        (Trouble::steady_queue(way, extra), 10.0),
        (Trouble::Queue { way, extra, period: 4.0, clear: 1.0 }, 12.0),
        (Trouble::Stalls { way, length, period: dice.between(0.6, 2.0) }, 10.0),
        (Trouble::Jitter(way, dice.between(0.01, 0.06)), 10.0),
        (Trouble::SlowFrames(dice.between(3.0, 15.0)), 15.0),
        (Trouble::Hitches(length), 10.0),
        (Trouble::Freeze, 4.0),
        (Trouble::Suspension { is_counted: dice.chance(0.5) }, 20.0),
        (Trouble::ServerFreeze, 2.0),
        (Trouble::Skew(dice.between(-0.1, 0.1) - skew), 15.0),
        (Trouble::Restart(restart), 2.0),
        (Trouble::Reconnect(restart), 2.0),
    ];
    dice.pick(&troubles)
}

/// Names what differs from [`Scenario::PLAIN`].
impl fmt::Display for Scenario {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [ours, plain] = [self, &Self::PLAIN].map(|scenario| format!("{scenario:#.4?}"));
        let mut changes = ours.lines().filter(|line| !plain.lines().any(|other| other == *line));
        changes.try_for_each(|line| write!(f, " {}", line.trim().replace("0000,", ",")))
    }
}
