//! A player's frame, the host's too.

use bytemuck::{bytes_of, bytes_of_mut};
use tickline::clock::Frame;
use tickline::replication::{Client, ClientConfig, EventType};
use tickline::snapshot::State;

use super::hands::{Hands, Other};
use super::machine::Machine;
use super::network::{Connection, MAX_PACKET_SIZE};
use super::report::Look;
use super::server::Authority;
use super::watch::{Causes, Watch};
use super::world::{Input, PLAYER, Player, schema};
use super::{Report, Settings};

/// Firing stops this many seconds before the end, so that every shot has time to arrive.
const CEASEFIRE: f64 = 2.0;

pub struct Seat {
    settings: Settings,
    id: usize,
    client: Client,
    machine: Machine,
    hands: Hands,
    watch: Watch,
    /// The last tick that was simulated, and its result.
    predicted: (i64, Player),
    shown: Option<Player>,
}

impl Seat {
    pub fn new(settings: &Settings, id: usize) -> Self {
        let mut config = ClientConfig::default();
        (config.token, config.max_predicted) = (id as u32 + 1, 1);
        config.predictor.input_authority_mode = settings.render_mode;
        config.predictor.half_life = settings.half_life;
        Self {
            settings: *settings,
            id,
            client: Client::new(&schema(settings), &config).unwrap(),
            machine: Machine::new(settings, id),
            hands: Hands::new(id, settings.between_shots),
            watch: Watch::new(settings),
            predicted: (0, Player::default()),
            shown: None,
        }
    }

    /// Plays the frame that begins at the true `time`, and gives the time of the next. The host has
    /// no link.
    pub fn frame(
        &mut self,
        time: f64,
        mut link: Option<&mut Connection>,
        authority: &mut Authority,
        report: &mut Report,
    ) -> f64 {
        let (now, mut packet) = (self.machine.local(time), [0; MAX_PACKET_SIZE]);
        let (input, corrections) = (self.act(time, report), self.client.stats().corrections);
        let frame = if let Some(link) = &mut link {
            while let Some(came) = link.down.receive(time, &mut packet).unwrap() {
                self.client.receive(self.machine.local(came.arrived), &packet[..came.len]).unwrap();
            }
            self.client.advance(now, bytes_of(&input)).inspect(|it| report.lap.note_frame(time, it))
        } else {
            self.client.advance_as_host(
                &mut authority.server,
                self.id as u64,
                now,
                bytes_of(&input),
            )
        };
        while let Some((event, _)) = self.client.poll_event() {
            assert_ne!(event.what, EventType::Left, "{event:?}");
        }
        let is_corrected = self.client.stats().corrections > corrections;
        self.simulate(is_corrected, &mut authority.members[self.id].causes, report);
        self.draw(&frame.unwrap(), report);
        while let Some(link) = &mut link
            && let Some(len) = self.client.poll_packet(now, &mut packet).unwrap()
        {
            link.up.send(time, &packet[..len]).unwrap();
        }
        self.machine.frame_after(time)
    }

    /// This frame's input, which answers the picture of the frame before.
    fn act(&mut self, time: f64, report: &mut Report) -> Input {
        let mut input = self.hands.steer(time, &mut self.machine.dice);
        let may_fire = self.client.frame().settled && time < self.settings.seconds - CEASEFIRE;
        if let Some(me) = self.shown.filter(|_| may_fire && self.hands.is_ready()) {
            // Sampling changes nothing, so it is left until someone wants to shoot.
            let others: Vec<_> =
                (0..self.settings.players()).filter_map(|id| self.other(id)).collect();
            self.hands.shoot(&me, &others, &mut self.machine.dice, &mut input, report);
        }
        input
    }

    fn other(&mut self, id: usize) -> Option<Other> {
        let info = self.client.entity(id as u64).filter(|_| id != self.id)?;
        let look = match info.playback {
            State::Interpolating | State::Resting if info.is_fading => Look::Fading,
            State::Interpolating | State::Resting => Look::Interpolated,
            _ => Look::Starved,
        };
        Some(Other { id, player: self.drawn(id)?, look })
    }

    fn drawn(&mut self, id: usize) -> Option<Player> {
        let mut player = Player::default();
        self.client.sample_entity(id as u64, bytes_of_mut(&mut player)).unwrap().then_some(player)
    }

    fn simulate(&mut self, is_corrected: bool, causes: &mut Causes, report: &mut Report) {
        let (id, (mut last_kept, before)) = (self.id as u64, self.predicted);
        let (mut input, mut player) = (Input::default(), Player::default());
        self.client.state(id, bytes_of_mut(&mut player)).unwrap();
        let mut corrected = player;
        while let Some(tick) = self.client.next_tick(bytes_of_mut(&mut input)).unwrap() {
            if self.client.predicted(PLAYER).unwrap().next().is_none() {
                continue;
            }
            self.client.state(id, bytes_of_mut(&mut player)).unwrap();
            player.step(&input, tick.duration);
            self.client.set_state(id, bytes_of(&player)).unwrap();
            last_kept = last_kept.min(tick.number - 1);
            corrected = if tick.is_replay { player } else { corrected };
            self.predicted = if tick.is_partial { self.predicted } else { (tick.number, player) };
        }
        if is_corrected {
            self.watch.rolled_back(causes.take(last_kept), corrected.distance_to(&before), report);
        }
    }

    fn draw(&mut self, frame: &Frame, report: &mut Report) {
        if self.client.predicted(PLAYER).unwrap().next().is_some() {
            let (time, player) =
                (self.client.entity(self.id as u64).unwrap().time, self.drawn(self.id));
            self.shown = player.inspect(|it| self.watch.shown(*it, frame.local_time, time, report));
        }
    }
}
