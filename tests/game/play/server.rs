//! The server's frame.

use std::f64::consts::TAU;

use bytemuck::{bytes_of, bytes_of_mut};
use glam::{DQuat, DVec3};
use tickline::input::InputSource;
use tickline::replication::{EventType, Server, ServerConfig, Tick};
use tickline::rewind::{Filter, Ray};

use super::machine::Machine;
use super::network::{Connection, MAX_PACKET_SIZE};
use super::watch::{Cause, Causes};
use super::world::{Aim, HITBOXES, Input, PLAYER, Player, schema};
use super::{HOST, Report, Settings};

/// Mean seconds, for each client.
const BETWEEN_SHOVES: f64 = 5.0;

/// The server's side of one player, whose client and entity both have its index as their id.
pub struct Member {
    player: Player,
    input: Input,
    has_played: bool,
    pub causes: Causes,
}

pub struct Authority {
    pub server: Server,
    pub members: Vec<Member>,
    machine: Machine,
    settings: Settings,
}

impl Authority {
    pub fn new(settings: &Settings) -> Self {
        let mut config = ServerConfig::default();
        (config.max_clients, config.budget) = (settings.players(), settings.budget);
        config.session = 1;
        let mut server = Server::new(&schema(settings), &config).unwrap();
        let member = |id| {
            let player = Player::spawn(id, settings.players());
            server.spawn(PLAYER, id as u64, Some(id as u64), bytes_of(&player)).unwrap();
            Member { player, input: Input::default(), has_played: false, causes: Causes::new() }
        };
        let members = (0..settings.players()).map(member).collect();
        Self { server, members, machine: Machine::new(settings, HOST), settings: *settings }
    }

    /// Plays the frame that begins at the true `time`.
    pub fn frame(&mut self, time: f64, links: &mut [Connection], report: &mut Report) {
        let (now, mut packet) = (self.machine.local(time), [0; MAX_PACKET_SIZE]);
        for (id, link) in (1..).zip(&mut *links) {
            while let Some(came) = link.up.receive(time, &mut packet).unwrap() {
                let arrival = self.machine.local(came.arrived);
                self.server.receive(id, arrival, &packet[..came.len]).unwrap();
            }
        }
        self.server.advance(now).unwrap();
        while let Some(tick) = self.server.next_tick() {
            (0..self.members.len()).for_each(|id| self.step(id, tick, report));
            for id in 0..self.members.len() {
                let Input { aim, fire, .. } = self.members[id].input;
                if fire != 0 {
                    self.judge(id, &aim, report);
                }
            }
        }
        while let Some((event, _)) = self.server.poll_event() {
            if let (EventType::Joined, Some(viewer)) = (event.what, event.client) {
                for id in 0..self.members.len() as u64 {
                    self.server.set_visible(viewer, &[id], self.settings.sees(viewer, id)).unwrap();
                }
            }
        }
        while let Some((id, len)) = self.server.poll_packet(now, &mut packet).unwrap() {
            links[id as usize - 1].down.send(time, &packet[..len]).unwrap();
        }
    }

    fn step(&mut self, id: usize, tick: Tick, report: &mut Report) {
        let (member, dice) = (&mut self.members[id], &mut self.machine.dice);
        let last = std::mem::take(&mut member.input);
        let info = self.server.input(id as u64, bytes_of_mut(&mut member.input));
        let is_in_time = info.is_ok_and(|info| info.source == InputSource::Player);
        member.player.step(&member.input, tick.duration);
        if is_in_time {
            member.has_played = true;
            report.changed_inputs.add(member.input.stick != last.stick);
        } else {
            member.causes.note(tick.number, Cause::FlaggedInput);
        }
        if id != HOST && member.has_played {
            report.flagged_inputs.add(!is_in_time);
            if dice.happens(BETWEEN_SHOVES, tick.duration) {
                let direction = DQuat::from_rotation_y(dice.between(0.0, TAU)) * DVec3::X;
                member.player.shift(direction * dice.between(0.25, 1.0));
                member.causes.note(tick.number, Cause::Shove);
                report.shoves += 1;
            }
        }
        self.server.set_state(id as u64, bytes_of(&member.player)).unwrap();
    }

    /// Judges a shot both with rewind and without.
    fn judge(&mut self, shooter: usize, aim: &Aim, report: &mut Report) {
        let picture = self.server.picture(shooter as u64, None).unwrap();
        let hit = picture.raycast(&Ray::new(aim.origin, aim.direction), &Filter::default());
        let rewound = hit.unwrap().map(|hit| (hit.entity as usize, hit.hitbox as usize));
        let others = (0..self.members.len()).filter(|&id| id != shooter);
        let unrewound = others
            .flat_map(|id| (0..HITBOXES.len()).map(move |hitbox| (id, hitbox)))
            .find(|&(id, hitbox)| self.members[id].player.hitbox(hitbox).clearance(aim) < 0.0);
        report.clamped_claims += u64::from(picture.grant().clamp.is_some());
        report.note_verdicts(aim.shot, rewound, unrewound);
    }
}
