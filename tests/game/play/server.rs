//! The host's frame: the server, and a player with no link.

use std::f64::consts::TAU;
use std::ptr::null_mut;

use bytemuck::{bytes_of, cast_slice};
use glam::{DQuat, DVec3};
use tickline::ffi::*;

use super::abi::{Owned, from, into, size, tl};
use super::network::{Causes, Connection, Heading, MAX_INPUT_PACKET};
use super::referee::Referee;
use super::seat::Seat;
use super::world::{Input, Player, create_inputs};
use super::{HOST, Report, Settings};

/// Mean seconds, for each client.
const BETWEEN_SHOVES: f64 = 5.0;

/// The server's side of one player.
struct Member {
    inputs: Owned<tl_input_server>,
    input: Input,
    view: tl_view,
    info: tl_input_info,
    has_joined: bool,
    causes: Causes,
}

pub struct Server {
    settings: Settings,
    seat: Seat,
    referee: Referee,
    members: Vec<Member>,
    ids: Vec<u64>,
    players: Vec<Player>,
    snapshot: Vec<u8>,
}

impl Server {
    pub fn new(settings: &Settings) -> Self {
        let member = |_| Member {
            inputs: create_inputs(tl_input_server_create, tl_input_server_destroy),
            input: Input::default(),
            view: tl_view::default(),
            info: tl_input_info::default(),
            has_joined: false,
            causes: Causes::default(),
        };
        let ids = 0..settings.players();
        let seat = Seat::new(settings, HOST, TL_CLOCK_ROLE_AUTHORITY);
        Self {
            settings: *settings,
            referee: Referee::new(settings, seat.clock.handle),
            seat,
            members: ids.clone().map(member).collect(),
            ids: ids.clone().map(|id| id as u64).collect(),
            players: ids.map(|id| Player::spawn(id, settings.players())).collect(),
            snapshot: Vec::new(),
        }
    }

    /// Plays the frame that begins at the true `time`, and gives the time of the next.
    pub fn frame(&mut self, time: f64, links: &[Connection], report: &mut Report) -> f64 {
        let frame = self.seat.begin_frame(time);
        self.receive(time, links);
        // This frame's picture needs this frame's ticks, so the host answers the one before.
        self.seat.act(time, &frame, report);
        let (clock, own_inputs) = (self.seat.clock.handle, self.seat.inputs.handle);
        let host = self.members[HOST].inputs.handle;
        tl!(tl_input_server_receive_local(host, clock, frame.local_time, own_inputs));

        let (predictor, own) = (self.seat.predictor.handle, into(&mut self.players[HOST]));
        tl!(tl_predictor_update(predictor, &frame, own, size::<Player>(), null_mut()));
        for tick in frame.first_tick..frame.first_tick + i64::from(frame.tick_count) {
            (0..self.players.len()).for_each(|id| self.step(id, tick, report));
            self.referee.record(tick, &self.players);
            for (id, member) in self.members.iter().enumerate().filter(|(_, m)| m.input.fire != 0) {
                self.referee.judge(id, &member.input.aim, &member.view, &member.info, report);
            }
            self.seat.record(tick, &self.players[HOST]);
            let stamp = self.settings.time_of(tick);
            self.seat.screen.push(&self.ids, stamp, cast_slice(&self.players));
            self.send(time, tick, links);
        }
        self.seat.screen.advance(&frame);
        self.seat.draw_self(&frame, report);
        self.seat.machine.frame_after(time)
    }

    fn receive(&self, time: f64, links: &[Connection]) {
        let (clock, mut buffer) = (self.seat.clock.handle, [0; MAX_INPUT_PACKET]);
        for (member, link) in self.members[1..].iter().zip(links) {
            while let Some((packet, arrival)) = link.up.receive(time, &mut buffer) {
                let (arrival, length) = (self.seat.machine.local(arrival), packet.len() as u32);
                tl!(tl_input_server_receive(
                    member.inputs.handle,
                    clock,
                    arrival,
                    from(packet),
                    length
                ));
            }
        }
    }

    fn step(&mut self, id: usize, tick: i64, report: &mut Report) {
        let (member, dice) = (&mut self.members[id], &mut self.seat.machine.dice);
        let seconds = self.settings.time_of(1);
        let last_stick = member.input.stick;
        let status = tl!(tl_input_server_take(
            member.inputs.handle,
            self.seat.clock.handle,
            tick,
            into(&mut member.input),
            size::<Input>(),
            &mut member.view,
            &mut member.info,
        ));
        self.players[id].step(&member.input, seconds);
        if status == TL_OK {
            member.has_joined = true;
            report.changed_inputs.add(member.input.stick != last_stick);
        } else {
            member.causes.flagged_input = tick;
        }
        if id == HOST || !member.has_joined {
            return;
        }
        report.flagged_inputs.add(status != TL_OK);
        if dice.happens(BETWEEN_SHOVES, seconds) {
            let direction = DQuat::from_rotation_y(dice.between(0.0, TAU)) * DVec3::X;
            self.players[id].shift(direction * dice.between(0.25, 1.0));
            member.causes.shove = tick;
            report.shoves += 1;
        }
    }

    fn send(&mut self, time: f64, tick: i64, links: &[Connection]) {
        let sent = (0..self.players.len()).filter(|id| self.settings.is_sent(*id, tick));
        let (ids, players): (Vec<_>, Vec<_>) = sent.map(|id| (id as u64, self.players[id])).unzip();
        if ids.is_empty() {
            return;
        }
        let (clock, now) = (self.seat.clock.handle, self.seat.machine.local(time));
        for (member, link) in self.members[1..].iter().zip(links) {
            let (mut ack, mut ack_size) = ([0; TL_INPUT_MAX_ACK_SIZE as usize], 0);
            let (inputs, room) = (member.inputs.handle, TL_INPUT_MAX_ACK_SIZE);
            tl!(tl_input_server_pack(inputs, clock, now, into(&mut ack), room, &mut ack_size));
            let heading =
                Heading { tick, causes: member.causes, count: ids.len() as u32, ack_size };
            self.snapshot.clear();
            self.snapshot.extend_from_slice(bytes_of(&heading));
            self.snapshot.extend_from_slice(cast_slice(&ids));
            self.snapshot.extend_from_slice(cast_slice(&players));
            self.snapshot.extend_from_slice(&ack[..ack_size as usize]);
            link.down.send(time, &self.snapshot);
        }
    }
}
