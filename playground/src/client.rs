//! The game's client: it predicts its avatar, and gathers what to draw.

use bytemuck::{Pod, bytes_of, bytes_of_mut, cast_slice_mut, pod_read_unaligned};
use tickline::Result;
use tickline::clock::{DelayPolicy, Span};
use tickline::motion::Pose;
use tickline::replication::{Client, ClientConfig, Control, EventType, Schema, Tick};

use crate::level::{Movers, Point};
use crate::report::{ClientReport, Figure, Scene, Tracer, drop_old_shots};
use crate::rules::{self, Beam};
use crate::schema::*;

pub struct GameClient {
    pub handle: Client,
    id: u64,
    scene: Scene,
    is_interpolating: bool,
    /// How many datagrams had come when remote entities last moved.
    packets_shown: u64,
}

impl GameClient {
    pub fn new(schema: &Schema, id: u64) -> Result<Self> {
        let mut config = ClientConfig::default();
        // WebAssembly has no source of randomness from which the library could pick one.
        config.token = id as u32;
        Ok(Self {
            handle: Client::new(schema, &config)?,
            id,
            scene: Scene::default(),
            is_interpolating: true,
            packets_shown: 0,
        })
    }

    /// Without it there is no jitter buffer, and remote entities move only when a datagram comes.
    pub fn set_interpolation(&mut self, is_on: bool) -> Result<()> {
        if std::mem::replace(&mut self.is_interpolating, is_on) == is_on {
            return Ok(());
        }
        let unbuffered = DelayPolicy::fixed(Span::Seconds(0.0));
        self.handle.set_render_policy(if is_on { DelayPolicy::default() } else { unbuffered })
    }

    /// The picture that was last drawn.
    pub fn scene(&self) -> &Scene {
        &self.scene
    }

    pub fn frame(&mut self, now: f64, input: Input) -> Result<()> {
        self.handle.advance(now, bytes_of(&input))?;
        drop_old_shots(&mut self.scene.shots, now);
        while let Some((event, data)) = self.handle.poll_event() {
            if event.what == EventType::Game {
                let shot = pod_read_unaligned(data);
                self.scene.shots.push(Tracer { shot, time: now, is_judged: true });
            }
        }
        let mut input = Input::default();
        while let Some(tick) = self.handle.next_tick(bytes_of_mut(&mut input))? {
            self.predict(tick, input)?;
            if input.buttons & FIRE != 0 && !tick.is_replay {
                self.show_own_shot(now, input.aim);
            }
        }
        self.draw()
    }

    fn predict(&mut self, tick: Tick, input: Input) -> Result<()> {
        let mut avatar = Avatar::default();
        if self.handle.predicted(AVATAR)?.any(|id| id == self.id) {
            self.handle.state(self.id, bytes_of_mut(&mut avatar))?;
            rules::step(
                &mut avatar,
                input,
                self.movers()?.unwrap_or_default(),
                tick.duration as f32,
            );
            self.handle.set_state(self.id, bytes_of(&avatar))?;
        }
        Ok(())
    }

    /// The tracer shows at once. The server's verdict follows as an event.
    fn show_own_shot(&mut self, now: f64, aim: Point) {
        let Some(avatar) = self.scene.figure(self.id) else { return };
        let beam = Beam::new(avatar.position, aim, self.scene.movers);
        let length = beam.first_hit(self.scene.targets(self.id)).map_or(beam.length, |hit| hit.1);
        let (shooter, from, to) = (self.id as u32, beam.from, beam.at(length));
        let shot = Shot { shooter, from, to, ..Shot::default() };
        self.scene.shots.push(Tracer { shot, time: now, is_judged: false });
    }

    fn draw(&mut self) -> Result<()> {
        let movers = self.movers()?;
        if let Some(movers) = movers {
            self.handle.set_pose(LIFT, &Pose::at([0.0, movers.lift.into(), 0.0]))?;
        }
        (self.scene.lift, self.scene.door) = (movers.map(Movers::lift), movers.map(Movers::door));
        self.scene.movers = movers.unwrap_or_default();

        let packets = self.handle.stats().packets_received;
        let has_news = std::mem::replace(&mut self.packets_shown, packets) != packets;
        let is_held = !self.is_interpolating && !has_news && movers.is_some();
        let mut avatars = Vec::new();
        for (id, Avatar { position, velocity, .. }) in self.sample(AVATAR)? {
            let is_remote = self.handle.entity(id).is_some_and(|it| it.control == Control::Remote);
            let held = self.scene.figure(id).filter(|_| is_held && is_remote);
            avatars.push(held.copied().unwrap_or(Figure { id, position, velocity }));
        }
        self.scene.avatars = avatars;
        if !is_held {
            let drone = |(id, position)| Figure { id, position, velocity: [0.0; 2] };
            self.scene.drones = self.sample(DRONE)?.map(drone).collect();
            self.scene.fireflies = self.sample(FIREFLY)?.map(|(_, position)| position).collect();
        }
        Ok(())
    }

    pub fn report(&mut self) -> ClientReport {
        let (clock, frame) = (self.handle.clock().stats(), self.handle.frame());
        let avatar = self.handle.entity(self.id);
        ClientReport {
            scene: self.scene.clone(),
            is_playing: avatar.is_some(),
            round_trip: clock.round_trip,
            delay: clock.delay,
            jitter_buffer: clock.render_buffer,
            lead: avatar.map_or(0.0, |avatar| avatar.time - frame.server_time),
            corrections: self.handle.stats().corrections,
            error: self.handle.predictor_stats(self.id).map_or(0.0, |stats| stats.visible_error),
        }
    }

    /// Within a tick they are that tick's, and otherwise the ones to draw.
    fn movers(&self) -> Result<Option<Movers>> {
        let both = self.handle.sample_motion(LIFT)?.zip(self.handle.sample_motion(DOOR)?);
        Ok(both.map(|(lift, door)| Movers { lift: lift.value as f32, door: door.value as f32 }))
    }

    fn sample<T: Pod>(&mut self, kind: usize) -> Result<impl Iterator<Item = (u64, T)> + use<T>> {
        let room = self.handle.entities(kind)?.count();
        let (mut ids, mut states) = (vec![0; room], vec![T::zeroed(); room]);
        let count =
            self.handle.sample(kind, &mut ids, cast_slice_mut(&mut states), size_of::<T>())?;
        Ok(ids.into_iter().zip(states).take(count))
    }
}
