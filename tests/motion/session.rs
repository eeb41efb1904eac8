//! A server and a client made of the real parts, joined by two links, in virtual time.
//!
//! The client predicts its own player and interpolates one other.

use std::mem::offset_of;

use bytemuck::{Pod, Zeroable, bytes_of, bytes_of_mut, pod_read_unaligned};
use tickline::clock::{Clock, ClockConfig, Frame};
use tickline::input::{InputClient, InputConfig, InputField, InputInfo, InputServer};
use tickline::layout::{Field, FieldKind, Layout};
use tickline::link::{Conditions, Link};
use tickline::motion::{Blend, GameTime, Heard, Mover, Pose, Train};
use tickline::predict::{Predictor, PredictorConfig};
use tickline::snapshot::{EntityConfig, Interpolator, InterpolatorConfig, State};
use tickline::{Result, TickRate};

pub const RATE: TickRate = TickRate::DEFAULT;
pub const FRAME_TIME: f64 = 1.0 / 144.0;
pub const OTHER_PLAYER: u64 = 2;
/// Both frame rates divide this.
const STEPS_PER_SECOND: u32 = 720;
const CLIENT_EPOCH: f64 = 5000.0;

#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
pub struct Player {
    /// What `position` is relative to; 0 is the ground.
    pub platform: u64,
    pub position: [f64; 3],
    pub velocity: [f64; 3],
}

impl Player {
    pub fn pose(&self) -> Pose {
        Pose { velocity: self.velocity, ..Pose::at(self.position) }
    }
}

#[repr(C)]
#[derive(Clone, Copy, Default, Pod, Zeroable)]
pub struct Pad {
    pub fire: u64,
    /// Relative to the platform.
    pub aim: [f64; 3],
}

#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
struct Snapshot {
    tick: i64,
    players: [Player; 2],
    lift: [u8; Mover::SIZE],
    train: [u8; Train::SIZE],
    game: [u8; GameTime::SIZE],
}

/// What each end knows.
#[derive(Default)]
pub struct World {
    pub player: Player,
    pub other: Player,
    pub lift: Mover,
    pub train: Train,
    pub game: GameTime,
}

pub struct Server {
    pub world: World,
    pub inputs: InputServer,
    clock: Clock,
}

pub struct Client {
    pub world: World,
    pub frame: Frame,
    /// The time at which the player is drawn, and so platforms too.
    pub drawn_time: f64,
    pub pad: Pad,
    pub lift_blend: Blend,
    pub game_blend: Blend,
    pub late_news: u32,
    pub clock: Clock,
    pub predictor: Predictor,
    train_blend: Blend,
    inputs: InputClient,
    interpolator: Interpolator,
}

/// The game's part.
pub trait Script {
    fn configure(&self, _config: &mut InterpolatorConfig) {}

    /// The player's step, on both ends.
    fn simulate(_world: &mut World, _tick: i64) {}

    fn after_server_tick(&mut self, server: &mut Server, tick: i64, pad: Pad, info: InputInfo);

    fn after_client_frame(&mut self, client: &mut Client);
}

/// Plays for `seconds`, and gives the client as it is then.
pub fn play(script: &mut impl Script, link: Conditions, seed: u64, seconds: u32) -> Result<Client> {
    let (mut up, mut down) = (Link::seeded(2 * seed, link)?, Link::seeded(2 * seed + 1, link)?);
    let pad = [
        InputField::Press { offset: 0, mask: 1 },
        InputField::Aim { offset: offset_of!(Pad, aim), size: size_of::<[f64; 3]>() },
    ];
    let mut server = Server {
        world: World::default(),
        inputs: InputServer::new(&InputConfig::default(), size_of::<Pad>(), &pad)?,
        clock: Clock::new(&ClockConfig::authority())?,
    };
    let mut client = Client::new(script, &pad)?;
    for step in 0..seconds * STEPS_PER_SECOND {
        let now = f64::from(step) / f64::from(STEPS_PER_SECOND);
        if step % 12 == 0 {
            server.run_frame(script, now, &mut up, &mut down)?;
        }
        if step % 5 == 0 {
            client.run_frame(script, now, &mut up, &mut down)?;
        }
    }
    Ok(client)
}

impl Server {
    fn run_frame<S: Script>(
        &mut self,
        script: &mut S,
        now: f64,
        up: &mut Link,
        down: &mut Link,
    ) -> Result<()> {
        let buffer = &mut [0; 1500];
        while let Some(packet) = up.receive(now, buffer)? {
            self.inputs.receive(&self.clock, packet.arrived, &buffer[..packet.len])?;
        }
        for tick in self.clock.advance(now)?.ticks {
            let mut pad = Pad::default();
            let info = self.inputs.take(&self.clock, tick, bytes_of_mut(&mut pad))?;
            S::simulate(&mut self.world, tick);
            script.after_server_tick(self, tick, pad, info);
            if tick % 2 == 0 {
                let World { player, other, lift, train, game } = self.world;
                let (lift, train, game) = (lift.to_bytes(), train.to_bytes(), game.to_bytes());
                let snapshot = Snapshot { tick, players: [player, other], lift, train, game };
                let ack_len = self.inputs.pack(&self.clock, now, buffer)?;
                down.send(now, &[bytes_of(&snapshot), &buffer[..ack_len]].concat())?;
            }
        }
        Ok(())
    }
}

impl Client {
    fn new(script: &impl Script, pad: &[InputField]) -> Result<Self> {
        let fields = [
            Field::new(offset_of!(Player, platform), FieldKind::Bytes, 8).as_key(),
            Field::new(offset_of!(Player, position), FieldKind::F64, 3)
                .with_velocity(offset_of!(Player, velocity)),
        ];
        let layout = Layout::new(size_of::<Player>(), &fields)?;
        // The server's default rewind is for clients that hold still when starved.
        let mut config = InterpolatorConfig::default();
        (config.max_entities, config.max_extrapolation) = (1, 0.0);
        script.configure(&mut config);
        let mut interpolator = Interpolator::new(&config, &layout)?;
        interpolator.add(OTHER_PLAYER, &EntityConfig::default())?;
        Ok(Self {
            world: World::default(),
            frame: Frame::default(),
            drawn_time: 0.0,
            pad: Pad::default(),
            lift_blend: Blend::default(),
            game_blend: Blend::default(),
            train_blend: Blend::default(),
            late_news: 0,
            clock: Clock::new(&ClockConfig::default())?,
            predictor: Predictor::new(&PredictorConfig::default(), &layout)?,
            inputs: InputClient::new(&InputConfig::default(), size_of::<Pad>(), pad)?,
            interpolator,
        })
    }

    fn receive(&mut self, arrival: f64, packet: &[u8]) -> Result<()> {
        let (snapshot, ack) = packet.split_at(size_of::<Snapshot>());
        let Snapshot { tick, players, lift, train, game } = pod_read_unaligned(snapshot);
        self.inputs.receive(&mut self.clock, arrival, ack)?;
        self.clock.feed_snapshot(arrival, RATE.time_of(tick), false)?;
        self.predictor.reconcile(tick, bytes_of(&players[0]))?;
        self.interpolator.push(OTHER_PLAYER, RATE.time_of(tick), false, bytes_of(&players[1]))?;
        let (world, time) = (&mut self.world, self.drawn_time);
        let news = [
            world.lift.receive(&mut self.lift_blend, &Mover::from_bytes(&lift)?, time, 0.5)?,
            world.train.receive(&mut self.train_blend, &Train::from_bytes(&train)?, time, 0.5)?,
            world.game.receive(&mut self.game_blend, &GameTime::from_bytes(&game)?, time, 0.5)?,
        ];
        self.late_news += u32::from(news.contains(&Heard::Late));
        Ok(())
    }

    fn run_frame<S: Script>(
        &mut self,
        script: &mut S,
        now: f64,
        up: &mut Link,
        down: &mut Link,
    ) -> Result<()> {
        let (local, buffer) = (now + CLIENT_EPOCH, &mut [0; 1500]);
        while let Some(packet) = down.receive(now, buffer)? {
            self.receive(packet.arrived + CLIENT_EPOCH, &buffer[..packet.len])?;
        }
        let frame = self.clock.advance(local)?;
        self.interpolator.advance(&[frame])?;
        let other = self.interpolator.sample(OTHER_PLAYER, bytes_of_mut(&mut self.world.other))?;
        if let Some(steps) = self.predictor.update(&frame, bytes_of_mut(&mut self.world.player))? {
            for tick in steps.ticks {
                S::simulate(&mut self.world, tick);
                self.predictor.record(tick, bytes_of(&self.world.player))?;
            }
        }
        if let Some(drawn) = self.predictor.sample(bytes_of_mut(&mut Player::default()))? {
            (self.frame, self.drawn_time) = (frame, drawn.time);
            if frame.settled && other != State::Absent {
                script.after_client_frame(self);
            }
        }
        self.inputs.offer(&frame, bytes_of(&self.pad))?;
        if frame.input_ticks.count > 0 || !frame.started {
            let len = self.inputs.pack(&self.clock, local, buffer)?;
            up.send(now, &buffer[..len])?;
        }
        Ok(())
    }
}
