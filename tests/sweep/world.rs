//! Runs two machines and the link between them.

use crate::dice::Dice;
use crate::netcode::Netcode;
use crate::pipe::Pipe;
use crate::record::{Moment, Record, Series};
use crate::scenario::{Scenario, Trouble, Way};

pub struct World<N> {
    pub scenario: Scenario,
    pub netcode: N,
    pub record: Record,
    pub down: Pipe,
    up: Pipe,
    next_client_frame: f64,
    next_server_frame: f64,
    client_dice: Dice,
    server_dice: Dice,
    /// The server's time less its machine's.
    server_offset: f64,
    has_restarted: bool,
    /// The render time of the last frame in which an entity starved.
    starved_at: f64,
}

impl<N: Netcode> World<N> {
    pub fn new(scenario: Scenario) -> Self {
        Self {
            scenario,
            netcode: N::new(&scenario),
            record: Record { frames: Series(Vec::new()), ticks: Series(Vec::new()) },
            down: Pipe::new(Way::Down),
            up: Pipe::new(Way::Up),
            next_client_frame: 0.001,
            next_server_frame: 0.0,
            client_dice: Dice::new(&[scenario.seed, 2]),
            server_dice: Dice::new(&[scenario.seed, 3]),
            server_offset: 0.0,
            has_restarted: false,
            starved_at: f64::NEG_INFINITY,
        }
    }

    pub fn played(scenario: Scenario, until: f64) -> Self {
        let mut world = Self::new(scenario);
        world.run_until(until);
        world
    }

    /// An untroubled game in which the link has the luck of `seed` until `game`'s trouble ends, and
    /// then `game`'s own. A packet's luck goes by when it leaves, so it takes over the frames too.
    pub fn played_beside(game: &Self, seed: u64, until: f64) -> Self {
        let mut world = Self::new(game.scenario.twin());
        world.scenario.seed = seed;
        world.run_until(game.scenario.end);
        world.scenario.seed = game.scenario.seed;
        for &(time, _) in &game.record.frames.0 {
            if (game.scenario.end..until).contains(&time) {
                world.next_client_frame = time;
                world.run_until(time.next_up());
            }
        }
        world.next_client_frame = until;
        world.run_until(until);
        world
    }

    pub fn run_until(&mut self, end: f64) {
        while self.next_server_frame.min(self.next_client_frame) < end {
            match self.next_server_frame <= self.next_client_frame {
                true => self.server_frame(self.next_server_frame),
                false => self.client_frame(self.next_client_frame),
            }
        }
    }

    /// How much of the trouble has passed by `time`.
    fn troubled(&self, time: f64) -> f64 {
        time.clamp(self.scenario.start, self.scenario.end) - self.scenario.start
    }

    fn server_clock(&self, time: f64) -> f64 {
        let more = if let Trouble::Skew(skew) = self.scenario.trouble { skew } else { 0.0 };
        time * (1.0 + self.scenario.skew) + more * self.troubled(time)
    }

    fn client_clock(&self, time: f64) -> f64 {
        let is_stopped = self.scenario.trouble == Trouble::Suspension { is_counted: false };
        let time = time - if is_stopped { self.troubled(time) } else { 0.0 };
        let step = self.scenario.timer_step;
        self.scenario.client_start + if step > 0.0 { (time / step).floor() * step } else { time }
    }

    fn server_frame(&mut self, time: f64) {
        let scenario = self.scenario;
        self.next_server_frame += self.server_dice.between(0.98, 1.02) / scenario.server_frame_rate;
        match scenario.trouble_at(time) {
            Trouble::ServerFreeze if time > 0.0 => return,
            Trouble::Restart(_) | Trouble::Reconnect(_) => {
                return while self.up.receive(time).is_some() {};
            }
            _ => {}
        }
        if let Trouble::Restart(start) | Trouble::Reconnect(start) = scenario.trouble
            && time >= scenario.end
            && !std::mem::replace(&mut self.has_restarted, true)
        {
            self.netcode.restart_server(start);
            if matches!(scenario.trouble, Trouble::Reconnect(_)) {
                self.netcode.reconnect();
                (self.down, self.up) = (Pipe::new(Way::Down), Pipe::new(Way::Up));
            }
        }
        while let Some((arrival, packet)) = self.up.receive(time) {
            let arrival = self.server_clock(if scenario.has_exact_stamps { arrival } else { time });
            self.netcode.server_receive(arrival, &packet);
        }
        let now = self.server_clock(time);
        let send = &mut |index, packet: &[u8]| self.down.send(&scenario, time, index, packet);
        let judged = &mut |outcome| self.record.ticks.0.push((time, outcome));
        self.server_offset = self.netcode.server_frame(now, send, judged) - now;
    }

    fn client_frame(&mut self, time: f64) {
        let scenario = self.scenario;
        let spread = 1.0 + self.client_dice.between(-1.0, 1.0) * scenario.frame_spread;
        let absence = Trouble::Suspension { is_counted: true };
        let trouble = if time < scenario.joins { absence } else { scenario.trouble_at(time) };
        self.next_client_frame += match trouble {
            Trouble::SlowFrames(rate) => spread / rate,
            Trouble::Hitches(length) if (time - scenario.start) % 0.5 < length => length,
            _ => spread / scenario.frame_rate,
        };
        match trouble {
            Trouble::Freeze => return,
            Trouble::Suspension { .. } => return while self.down.receive(time).is_some() {},
            _ => {}
        }
        while let Some((arrival, packet)) = self.down.receive(time) {
            let arrival = self.client_clock(if scenario.has_exact_stamps { arrival } else { time });
            self.netcode.client_receive(arrival, &packet);
        }
        let now = self.client_clock(time);
        let send = &mut |_, packet: &[u8]| self.up.send(&scenario, time, 0, packet);
        let picture = self.netcode.client_frame(now, send);
        let server_time = self.server_clock(time) + self.server_offset;
        let starved_frames = self.netcode.stats().starved_frames;
        let shown = picture.frame.view.render_time;
        self.starved_at = if picture.starved != 0 { shown } else { self.starved_at };
        let is_fading = (0.0..0.25).contains(&(shown - self.starved_at));
        self.record
            .frames
            .0
            .push((time, Moment { picture, server_time, starved_frames, is_fading }));
    }
}
