//! A small game on a server and its clients, over simulated links.

#![allow(dead_code, reason = "each test program uses a part of this")]

use std::mem::offset_of;

use bytemuck::{Pod, Zeroable, bytes_of, bytes_of_mut, cast_slice_mut};
use tickline::clock::Frame;
use tickline::input::{InputConfig, InputField};
use tickline::layout::{Field, FieldKind, Layout};
use tickline::link::{Conditions, Link, LinkConfig};
use tickline::motion::Mover;
use tickline::replication::*;
use tickline::rewind::{Hitbox, Shape};

// The kinds of entity.
pub const CRATE: usize = 0;
/// Predicted: it walks along x as its owner's input says.
pub const AVATAR: usize = 1;
/// Owned by a client.
pub const PUPPET: usize = 2;
pub const LIFT: usize = 3;
/// The one kind of event, of up to 64 bytes.
pub const CHAT: usize = 0;

pub const PRECISION: f32 = 0.01;
pub const RADIUS: f32 = 0.5;
pub const FIRE: u32 = 1;
/// A 60 ms round trip.
pub const STEADY: Conditions = Conditions::steady(0.03);
pub const ROUGH: Conditions = Conditions::steady(0.05)
    .with_jitter(0.01)
    .with_loss(0.1, 1.5)
    .with_duplication(0.05)
    .with_reordering(0.05, 0.05);

#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
pub struct Body {
    pub position: [f32; 3],
    pub rotation: [f32; 4],
    pub teleports: u32,
    pub tag: u32,
}

impl Body {
    pub fn at(x: f64) -> Self {
        Self { position: [x as f32, 0.0, 0.0], rotation: [0.0, 0.0, 0.0, 1.0], ..Self::default() }
    }

    pub fn x(&self) -> f64 {
        self.position[0].into()
    }

    pub fn distance(&self, other: &Self) -> f32 {
        (0..3).map(|axis| (self.position[axis] - other.position[axis]).powi(2)).sum::<f32>().sqrt()
    }

    pub fn fields() -> [Field; 3] {
        [
            Field::new(0, FieldKind::F32, 3).with_precision(PRECISION.into()),
            Field::new(offset_of!(Self, rotation), FieldKind::QuatF32, 1).with_precision(0.001),
            Field::new(offset_of!(Self, teleports), FieldKind::U32, 1).as_key(),
        ]
    }

    pub fn layout() -> Layout {
        Layout::new(size_of::<Self>(), &Self::fields()).unwrap()
    }
}

#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
pub struct Input {
    pub walk: f32,
    pub buttons: u32,
    pub aim: [f32; 3],
}

pub fn schema() -> Schema {
    schema_with(&SchemaConfig::default(), |_, _| {})
}

/// `change` may edit the settings of each kind.
pub fn schema_with(config: &SchemaConfig, change: impl Fn(usize, &mut KindConfig)) -> Schema {
    let mut schema = Schema::new(config).unwrap();
    let fields = [
        InputField::Press { offset: offset_of!(Input, buttons), mask: FIRE.into() },
        InputField::Aim { offset: offset_of!(Input, aim), size: 12 },
    ];
    schema.set_input(&InputConfig::default(), size_of::<Input>(), &fields).unwrap();
    let modes = [Mode::Interpolated, Mode::Predicted, Mode::Owned, Mode::Mover];
    for (kind, mode) in modes.into_iter().enumerate() {
        let mut config = KindConfig::new(mode);
        config.takes_parent = kind != LIFT;
        config.max_entities = if kind == CRATE { 256 } else { 32 };
        change(kind, &mut config);
        let layout =
            if kind == LIFT { Layout::new(Mover::SIZE, &[]).unwrap() } else { Body::layout() };
        schema.add_kind(&layout, &config).unwrap();
        if kind != LIFT {
            let ball = Hitbox::new(Shape::Sphere { radius: RADIUS }, [0.0; 3]);
            schema.set_hitboxes(kind, &[ball]).unwrap();
        }
    }
    schema.add_event(64).unwrap();
    schema
}

/// Typed access to the states of a server.
pub trait Bodies {
    fn add(&mut self, kind: usize, id: u64, owner: Option<u64>, body: Body);
    fn put(&mut self, id: u64, body: Body);
    fn body(&self, id: u64) -> Body;
}

impl Bodies for Server {
    fn add(&mut self, kind: usize, id: u64, owner: Option<u64>, body: Body) {
        self.spawn(kind, id, owner, bytes_of(&body)).unwrap();
    }

    fn put(&mut self, id: u64, body: Body) {
        self.set_state(id, bytes_of(&body)).unwrap();
    }

    fn body(&self, id: u64) -> Body {
        let mut body = Body::default();
        self.state(id, bytes_of_mut(&mut body)).unwrap();
        body
    }
}

pub type Heard = Vec<(Event, Vec<u8>)>;

pub struct Player {
    pub id: u64,
    pub client: Client,
    pub up: Link,
    pub down: Link,
    pub input: Input,
    pub frame: Frame,
    /// Every event so far.
    pub events: Heard,
    /// While set it runs no frames, and its packets wait.
    pub is_suspended: bool,
    pub is_host: bool,
    /// The ticks that began a replay.
    pub rollbacks: u32,
}

impl Player {
    pub fn drawn(&mut self, id: u64) -> Option<Body> {
        let mut body = Body::default();
        self.client.sample_entity(id, bytes_of_mut(&mut body)).unwrap().then_some(body)
    }

    /// All of a kind, by id.
    pub fn picture(&mut self, kind: usize) -> Vec<(u64, Body)> {
        let room = self.client.entities(kind).unwrap().count();
        let (mut ids, mut bodies) = (vec![0; room], vec![Body::default(); room]);
        let count =
            self.client.sample(kind, &mut ids, cast_slice_mut(&mut bodies), size_of::<Body>());
        let mut all: Vec<_> = ids.into_iter().zip(bodies).take(count.unwrap()).collect();
        all.sort_by_key(|(id, _)| *id);
        all
    }

    pub fn heard(&self, what: EventType) -> Vec<Event> {
        self.events.iter().map(|(event, _)| *event).filter(|event| event.what == what).collect()
    }

    pub fn set_link(&mut self, conditions: Conditions) {
        self.up.set_conditions(conditions).unwrap();
        self.down.set_conditions(conditions).unwrap();
    }
}

/// What a test adds to the game.
#[allow(unused_variables)]
pub trait Script {
    /// In each of the server's ticks, after the avatars have walked.
    fn tick(&mut self, server: &mut Server, tick: Tick) {}
    /// In each of a client's ticks, after the avatars have walked.
    fn predict(&mut self, player: &mut Player, tick: Tick, input: Input) {}
    /// In each of a client's frames, after its ticks.
    fn draw(&mut self, player: &mut Player) {}
}

impl<T: FnMut(&mut Server, Tick), D: FnMut(&mut Player)> Script for (T, D) {
    fn tick(&mut self, server: &mut Server, tick: Tick) {
        self.0(server, tick);
    }

    fn draw(&mut self, player: &mut Player) {
        self.1(player);
    }
}

pub struct Rig {
    pub server: Server,
    pub players: Vec<Player>,
    /// Every event that the server has had.
    pub events: Heard,
    /// The datagrams that the server has sent in the last call of `play`.
    pub carried: Vec<Vec<u8>>,
    pub now: f64,
    /// The seconds between frames, at both ends.
    pub frame_time: f64,
    /// While set the server runs no frames, and its packets wait.
    pub is_frozen: bool,
    pub seed: u64,
}

impl Rig {
    /// Players 1 to `count`, who have joined and settled.
    pub fn playing(count: u64, conditions: Conditions) -> Self {
        let mut rig = Self::new(&schema(), &ServerConfig::default());
        for id in 1..=count {
            rig.join(id, conditions);
        }
        rig.wait(3.0);
        rig
    }

    pub fn new(schema: &Schema, config: &ServerConfig) -> Self {
        let mut config = *config;
        config.session = config.session.max(1);
        let server = Server::new(schema, &config).unwrap();
        let (players, events) = (Vec::new(), Vec::new());
        Self {
            server,
            players,
            events,
            carried: Vec::new(),
            now: 10.0,
            frame_time: 1.0 / 60.0,
            is_frozen: false,
            seed: 0,
        }
    }

    pub fn join(&mut self, id: u64, conditions: Conditions) -> &mut Player {
        self.join_with(id, conditions, ClientConfig::default())
    }

    pub fn join_with(
        &mut self,
        id: u64,
        conditions: Conditions,
        mut config: ClientConfig,
    ) -> &mut Player {
        self.seed += 2;
        config.token = (self.seed as u32).wrapping_mul(0x9E37_79B9) | 1;
        let link = |seed| {
            let mut config = LinkConfig::default();
            (config.seed, config.max_packets) = (seed, 2048);
            Link::new(&config, conditions).unwrap()
        };
        self.players.push(Player {
            id,
            client: Client::new(self.server.schema(), &config).unwrap(),
            up: link(self.seed),
            down: link(self.seed + 1),
            input: Input::default(),
            frame: Frame::default(),
            events: Vec::new(),
            is_suspended: false,
            is_host: false,
            rollbacks: 0,
        });
        self.players.last_mut().unwrap()
    }

    pub fn player(&mut self, id: u64) -> &mut Player {
        self.players.iter_mut().find(|player| player.id == id).unwrap()
    }

    /// Puts a new server in the old one's place, with its time at zero.
    pub fn restart(&mut self) {
        let mut config = *self.server.config();
        (config.session, config.start_time) = (config.session + 1, 0.0);
        self.server = Server::new(self.server.schema(), &config).unwrap();
    }

    pub fn heard(&self, what: EventType) -> Vec<Event> {
        self.events.iter().map(|(event, _)| *event).filter(|event| event.what == what).collect()
    }

    pub fn wait(&mut self, seconds: f64) {
        self.run(seconds, |_, _| {}, |_| {});
    }

    pub fn run(
        &mut self,
        seconds: f64,
        tick: impl FnMut(&mut Server, Tick),
        draw: impl FnMut(&mut Player),
    ) {
        self.play(seconds, &mut (tick, draw));
    }

    pub fn play(&mut self, seconds: f64, script: &mut impl Script) {
        self.carried.clear();
        for _ in 0..(seconds / self.frame_time).round().max(1.0) as u64 {
            self.now += self.frame_time;
            if !self.is_frozen {
                self.serve(script);
            }
            for player in self.players.iter_mut().filter(|player| !player.is_suspended) {
                player.run_frame(&mut self.server, self.now, script);
            }
        }
    }

    fn serve(&mut self, script: &mut impl Script) {
        let (server, now, mut packet) = (&mut self.server, self.now, [0; 1500]);
        for player in &mut self.players {
            while let Some(came) = player.up.receive(now, &mut packet).unwrap() {
                server.receive(player.id, came.arrived, &packet[..came.len]).unwrap();
            }
        }
        server.advance(now).unwrap();
        while let Some(tick) = server.next_tick() {
            for id in server.entities(AVATAR).unwrap().collect::<Vec<_>>() {
                let (mut input, mut body) = (Input::default(), server.body(id));
                let owner = server.entity(id).unwrap().owner;
                if owner.is_some_and(|owner| server.input(owner, bytes_of_mut(&mut input)).is_ok())
                {
                    walk(&mut body, input, tick);
                    server.put(id, body);
                }
            }
            script.tick(server, tick);
        }
        while let Some((event, data)) = server.poll_event() {
            self.events.push((event, data.to_vec()));
        }
        while let Some((id, len)) = server.poll_packet(now, &mut packet).unwrap() {
            if let Some(player) = self.players.iter_mut().rfind(|player| player.id == id) {
                player.down.send(now, &packet[..len]).unwrap();
                self.carried.push(packet[..len].to_vec());
            }
        }
    }
}

impl Player {
    fn run_frame(&mut self, server: &mut Server, now: f64, script: &mut impl Script) {
        let mut packet = [0; 1500];
        while let Some(came) = self.down.receive(now, &mut packet).unwrap() {
            self.client.receive(came.arrived, &packet[..came.len]).unwrap();
        }
        self.frame = match self.is_host {
            true => self.client.advance_as_host(server, self.id, now, bytes_of(&self.input)),
            false => self.client.advance(now, bytes_of(&self.input)),
        }
        .unwrap();
        let mut input = Input::default();
        while let Some(tick) = self.client.next_tick(bytes_of_mut(&mut input)).unwrap() {
            self.rollbacks += u32::from(tick.is_rollback);
            for id in self.client.predicted(AVATAR).unwrap().collect::<Vec<_>>() {
                let mut body = Body::default();
                self.client.state(id, bytes_of_mut(&mut body)).unwrap();
                walk(&mut body, input, tick);
                self.client.set_state(id, bytes_of(&body)).unwrap();
            }
            script.predict(self, tick, input);
        }
        while let Some((event, data)) = self.client.poll_event() {
            self.events.push((event, data.to_vec()));
        }
        script.draw(self);
        while !self.is_host
            && let Some(len) = self.client.poll_packet(now, &mut packet).unwrap()
        {
            self.up.send(now, &packet[..len]).unwrap();
        }
    }
}

fn walk(body: &mut Body, input: Input, tick: Tick) {
    body.position[0] += input.walk * tick.duration as f32;
}

/// The largest change between neighbours.
pub fn largest_step(values: &[f64]) -> f64 {
    values.windows(2).map(|pair| (pair[1] - pair[0]).abs()).fold(0.0, f64::max)
}

/// SplitMix64.
pub struct Random(pub u64);

impl Random {
    pub fn below(&mut self, limit: u64) -> u64 {
        self.0 = self.0.wrapping_add(0x9E37_79B9_7F4A_7C15);
        let mixed = (self.0 ^ self.0 >> 30).wrapping_mul(0xBF58_476D_1CE4_E5B9);
        let mixed = (mixed ^ mixed >> 27).wrapping_mul(0x94D0_49BB_1331_11EB);
        (mixed ^ mixed >> 31) % limit
    }
}
