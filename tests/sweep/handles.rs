//! A game on the server and client handles.

use bytemuck::{Pod, Zeroable, bytes_of, bytes_of_mut};
use tickline::TickRate;
use tickline::clock::ClockStats;
use tickline::input::{InputConfig, InputSource};
use tickline::layout::{Field, FieldKind, Layout};
use tickline::replication::{
    Client, ClientConfig, EventType, KindConfig, MIN_PACKET_SIZE, Mode, Schema, SchemaConfig,
    Server, ServerConfig, Tick,
};
use tickline::snapshot::State;

use crate::dice::Dice;
use crate::netcode::{Netcode, Outcome, Picture, Send, forged_view};
use crate::scenario::Scenario;

const REMOTE: usize = 0;
const AVATAR: usize = 1;
const CLIENT: u64 = 1;
const AVATAR_ID: u64 = 100;

#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
struct Remote {
    position: f64,
    /// Noise, with which no two entities fit in one datagram. Sent only if stamps are to be split.
    ballast: [u64; 32],
}

pub struct Handles {
    scenario: Scenario,
    server: Server,
    client: Client,
    remote: Remote,
    dice: Dice,
}

fn schema(scenario: &Scenario) -> Schema {
    let mut config = SchemaConfig::default();
    config.tick_rate = TickRate::new(scenario.tick_rate, 1).unwrap();
    config.send_rate = f64::from(scenario.tick_rate) / f64::from(scenario.ticks_per_send);
    config.max_packet_size = MIN_PACKET_SIZE;
    let mut schema = Schema::new(&config).unwrap();
    let mut add_kind = |mode, size| {
        let mut kind = KindConfig::new(mode);
        kind.max_entities = 4;
        let layout = Layout::new(size, &[Field::new(0, FieldKind::F64, 1)]).unwrap();
        schema.add_kind(&layout, &kind).unwrap();
    };
    add_kind(Mode::Interpolated, remote_size(scenario));
    if scenario.sends_inputs {
        add_kind(Mode::Predicted, size_of::<f64>());
        schema.set_input(&InputConfig::default(), 1, &[]).unwrap();
    }
    schema
}

fn remote_size(scenario: &Scenario) -> usize {
    if scenario.datagrams > 1 { size_of::<Remote>() } else { size_of::<f64>() }
}

fn server(scenario: &Scenario, start_time: f64, session: u32) -> Server {
    let mut config = ServerConfig::default();
    (config.start_time, config.session) = (start_time, session);
    (config.max_clients, config.budget) = (1, f64::INFINITY);
    let (mut server, state) = (Server::new(&schema(scenario), &config).unwrap(), Remote::zeroed());
    for id in 0..scenario.datagrams.into() {
        server.spawn(REMOTE, id, None, &bytes_of(&state)[..remote_size(scenario)]).unwrap();
    }
    server
}

impl Handles {
    fn run_tick(&mut self, tick: Tick) -> Outcome {
        let (server, size) = (&mut self.server, remote_size(&self.scenario));
        self.remote.position = tick.time;
        for id in 0..self.scenario.datagrams.into() {
            self.remote.ballast[..size / 8 - 1].fill_with(|| self.dice.bits());
            server.set_state(id, &bytes_of(&self.remote)[..size]).unwrap();
        }
        let (mut input, mut player) = ([0], 0.0);
        if server.entity(AVATAR_ID).is_err() || server.clients().count() == 0 {
            return Outcome::default();
        }
        let info = server.input(CLIENT, &mut input).unwrap();
        server.state(AVATAR_ID, bytes_of_mut(&mut player)).unwrap();
        server.set_state(AVATAR_ID, bytes_of(&(player + f64::from(input[0])))).unwrap();
        if !matches!(info.source, InputSource::Player | InputSource::Carried) {
            return Outcome::default();
        }
        let [honest, forged] = [None, Some(forged_view(tick.time))]
            .map(|view| server.picture(CLIENT, view).unwrap().grant().view.render_time);
        Outcome::of_shots(tick.time, info.view, honest, forged)
    }

    /// Returns how many of the ticks were new.
    fn predict(&mut self) -> u32 {
        let (mut input, mut simulated) = ([0], 0);
        while let Some(tick) = self.client.next_tick(&mut input).unwrap() {
            if self.client.predicted(AVATAR).unwrap().count() > 0 {
                let mut player = 0.0;
                self.client.state(AVATAR_ID, bytes_of_mut(&mut player)).unwrap();
                player += f64::from(input[0]);
                self.client.set_state(AVATAR_ID, bytes_of(&player)).unwrap();
                simulated += u32::from(!tick.is_replay && !tick.is_partial);
            }
        }
        simulated
    }
}

impl Netcode for Handles {
    const TIMES_OUT: bool = true;

    fn new(scenario: &Scenario) -> Self {
        let (server, mut config) =
            (server(scenario, scenario.server_start, 1), ClientConfig::default());
        (config.token, config.max_predicted) = (7, 1);
        let client = Client::new(server.schema(), &config).unwrap();
        Self { scenario: *scenario, server, client, remote: Remote::zeroed(), dice: Dice::new(&[]) }
    }

    fn restart_server(&mut self, start_time: f64) {
        self.server = server(&self.scenario, start_time, 2);
    }

    fn server_receive(&mut self, arrival: f64, packet: &[u8]) {
        self.server.receive(CLIENT, arrival, packet).unwrap();
    }

    fn server_frame(&mut self, now: f64, send: Send, judged: &mut dyn FnMut(Outcome)) -> f64 {
        let frame = self.server.advance(now).unwrap();
        while let Some((event, _)) = self.server.poll_event() {
            if event.what == EventType::Joined && self.scenario.sends_inputs {
                self.server.spawn(AVATAR, AVATAR_ID, Some(CLIENT), &[0; 8]).unwrap();
            }
        }
        while let Some(tick) = self.server.next_tick() {
            judged(self.run_tick(tick));
        }
        let (mut packet, mut index) = ([0; MIN_PACKET_SIZE], 0);
        while let Some((_, len)) = self.server.poll_packet(now, &mut packet).unwrap() {
            send(index, &packet[..len]);
            index += 1;
        }
        frame.server_time
    }

    fn reconnect(&mut self) {
        self.client.connect();
    }

    fn client_receive(&mut self, arrival: f64, packet: &[u8]) {
        self.client.receive(arrival, packet).unwrap();
    }

    fn client_frame(&mut self, now: f64, send: Send) -> Picture {
        let plays = self.scenario.sends_inputs;
        let frame = self.client.advance(now, &[1][..plays.into()]).unwrap();
        while self.client.poll_event().is_some() {}
        let simulated = if plays { self.predict() } else { 0 };
        let (mut ids, mut states) = ([0; 4], [Remote::zeroed(); 4]);
        let bytes = bytemuck::cast_slice_mut(&mut states);
        let count = self.client.sample(REMOTE, &mut ids, bytes, size_of::<Remote>()).unwrap();
        let (mut starved, mut drawn) = (0, None);
        for (&id, remote) in ids.iter().zip(&states).take(count) {
            let state = self.client.entity(id).unwrap().playback;
            starved |= u32::from(matches!(state, State::Extrapolating | State::Stale)) << id;
            drawn = if id == 0 { Some(remote.position) } else { drawn };
        }
        let mut packet = [0; MIN_PACKET_SIZE];
        while let Some(len) = self.client.poll_packet(now, &mut packet).unwrap() {
            send(0, &packet[..len]);
        }
        Picture { frame, starved, drawn, simulated }
    }

    fn stats(&self) -> ClockStats {
        self.client.clock().stats()
    }
}
