//! The game's server: it moves everything, and judges shots.

use bytemuck::{Pod, bytes_of, bytes_of_mut};
use tickline::Result;
use tickline::motion::{Curve, Lift, LiftConfig, Pose, Service, Trip};
use tickline::replication::{Schema, Server, ServerConfig, Tick};
use tickline::rewind::{Filter, Ray};

use crate::Settings;
use crate::level::{self, AVATAR_RADIUS, DECK, DOOR_SENSOR, Movers, Point, distance};
use crate::report::{Figure, Scene, ServerReport, Tracer, drop_old_shots};
use crate::rules::{self, Beam};
use crate::schema::*;

const SCORED_SHOTS: usize = 10;

pub struct GameServer {
    pub handle: Server,
    lift: Lift,
    door: Lift,
    tick: i64,
    shots: Vec<Tracer>,
    hits: Vec<bool>,
}

impl GameServer {
    pub fn new(schema: &Schema, session: u32) -> Result<Self> {
        let mut config = ServerConfig::default();
        (config.max_clients, config.session) = (PLAYERS.len(), session);
        // The sliders reach further than the links that the default is meant for.
        (config.max_rewind, config.link_margin) = (1.5, 0.75);
        let mut handle = Server::new(schema, &config)?;

        let mut config = LiftConfig::default();
        (config.service, config.dwell) = (Service::Shuttle, 1.2);
        let lift =
            Lift::new(&config, &Trip::lasting(Curve::Smoothstep, 1.8), &[0.0, DECK.top.into()])?;
        (config.service, config.home_stop, config.dwell) = (Service::OnCall, Some(0), 0.6);
        let door = Lift::new(&config, &Trip::lasting(Curve::Smoothstep, 0.4), &[0.0, 1.0])?;

        handle.spawn(MOVER, LIFT, None, &lift.state().to_bytes())?;
        handle.spawn(MOVER, DOOR, None, &door.state().to_bytes())?;
        for (kind, id, position) in flyers(0.0) {
            handle.spawn(kind, id, None, bytes_of(&position))?;
        }
        Ok(Self { handle, lift, door, tick: 0, shots: Vec::new(), hits: Vec::new() })
    }

    pub fn successor(&self) -> Result<Self> {
        Self::new(self.handle.schema(), self.handle.config().session + 1)
    }

    pub fn frame(&mut self, now: f64, settings: &Settings) -> Result<()> {
        self.handle.advance(now)?;
        drop_old_shots(&mut self.shots, now);
        self.seat_players(settings)?;
        while let Some(tick) = self.handle.next_tick() {
            self.simulate(now, tick, settings)?;
        }
        Ok(())
    }

    /// Gives an avatar to each client that is here, and to no other.
    fn seat_players(&mut self, settings: &Settings) -> Result<()> {
        for (id, x) in PLAYERS.into_iter().zip([4.2, 13.0]) {
            let is_here = self.handle.clients().any(|client| client == id);
            // A client predicts what it owns, and interpolates the rest.
            let owner = (settings.prediction || id != PLAYERS[0]).then_some(id);
            match (is_here, self.handle.entity(id)) {
                (true, Err(_)) => {
                    let avatar = Avatar { position: [x, AVATAR_RADIUS], ..Avatar::default() };
                    self.handle.spawn(AVATAR, id, owner, bytes_of(&avatar))?;
                }
                (true, Ok(avatar)) if avatar.owner != owner => self.handle.set_owner(id, owner)?,
                (false, Ok(_)) => self.handle.despawn(id)?,
                _ => {}
            }
            if is_here {
                self.handle.set_budget(id, settings.budget)?;
            }
        }
        Ok(())
    }

    fn simulate(&mut self, now: f64, tick: Tick, settings: &Settings) -> Result<()> {
        self.tick = tick.number;
        let start = self.handle.schedule_start()?;
        for (id, lift) in [(LIFT, &mut self.lift), (DOOR, &mut self.door)] {
            lift.serve(tick.time, start)?;
            self.handle.set_state(id, &lift.state().to_bytes())?;
        }
        let movers = self.movers()?;
        self.handle.set_pose(LIFT, &Pose::at([0.0, movers.lift.into(), 0.0]))?;
        for (_, id, position) in flyers(tick.time) {
            self.handle.set_state(id, bytes_of(&position))?;
        }

        let avatars: Vec<_> = self.handle.entities(AVATAR)?.collect();
        for id in avatars {
            let (mut avatar, mut input) = (self.state::<Avatar>(id)?, Input::default());
            self.handle.input(id, bytes_of_mut(&mut input))?;
            rules::step(&mut avatar, input, movers, tick.duration as f32);
            self.handle.set_state(id, bytes_of(&avatar))?;
            // Others then draw the rider on the lift, though they draw the two at different times.
            self.handle.set_parent(id, (avatar.is_riding != 0).then_some(LIFT))?;
            if DOOR_SENSOR.contains(avatar.position) {
                self.door.call(1)?;
            }
            if input.buttons & FIRE != 0 {
                let beam = Beam::new(avatar.position, input.aim, movers);
                let is_rewound = settings.lag_compensation || id != PLAYERS[0];
                let shot = self.judge(id, &beam, input.aim, is_rewound)?;
                self.apply(now, &beam, shot)?;
            }
        }
        Ok(())
    }

    fn judge(&mut self, shooter: u64, beam: &Beam, aim: Point, is_rewound: bool) -> Result<Shot> {
        let (time, mut targets) = (self.handle.time(), Vec::new());
        let present = self.scene()?;
        let (hit, rewind) = if is_rewound {
            let picture = self.handle.picture(shooter, None)?;
            for (id, ..) in present.targets(shooter) {
                // A drone's state is laid out as the start of an avatar's.
                let mut seen = Avatar::default();
                let size =
                    if DRONES.contains(&id) { size_of::<Point>() } else { size_of::<Avatar>() };
                if picture.state(id, &mut bytes_of_mut(&mut seen)[..size])? {
                    targets.push((id, seen.position));
                }
            }
            let in_space = |[x, y]: Point| [x.into(), y.into(), 0.0];
            let mut ray = Ray::new(in_space(beam.from), in_space(beam.direction));
            ray.max_distance = beam.length.into();
            let hit = picture.raycast(&ray, &Filter::ignoring(&[shooter]))?;
            let rewind = time - picture.grant().view.render_time;
            (hit.map(|hit| (hit.entity, hit.distance as f32)), rewind)
        } else {
            targets.extend(present.targets(shooter).map(|(id, center, _)| (id, center)));
            (beam.first_hit(present.targets(shooter)), 0.0)
        };
        let nearness = |&(id, center): &(u64, Point)| match hit {
            Some((hit, _)) if hit == id => -1.0,
            _ => distance(center, aim),
        };
        let nearest = targets.into_iter().min_by(|a, b| nearness(a).total_cmp(&nearness(b)));
        let ((hit, length), (target, hitbox)) =
            (hit.unwrap_or((0, beam.length)), nearest.unwrap_or_default());
        Ok(Shot {
            shooter: shooter as u32,
            hit: hit as u32,
            from: beam.from,
            to: beam.at(length),
            target: target as u32,
            hitbox,
            rewind: rewind as f32,
        })
    }

    fn apply(&mut self, now: f64, beam: &Beam, shot: Shot) -> Result<()> {
        let hit = u64::from(shot.hit);
        if self.handle.entity(hit).is_ok_and(|entity| entity.kind == AVATAR) {
            let mut avatar = self.state(hit)?;
            rules::shove(&mut avatar, beam);
            self.handle.set_state(hit, bytes_of(&avatar))?;
        }
        if u64::from(shot.shooter) == PLAYERS[0] {
            self.hits.push(hit != 0);
            self.hits.drain(..self.hits.len().saturating_sub(SCORED_SHOTS));
        }
        self.shots.push(Tracer { shot, time: now, is_judged: true });
        self.handle.broadcast_event(None, SHOT, None, bytes_of(&shot))
    }

    pub fn report(&self) -> Result<ServerReport> {
        Ok(ServerReport { scene: self.scene()?, tick: self.tick, hits: self.hits.clone() })
    }

    fn scene(&self) -> Result<Scene> {
        let avatar = |id| {
            self.state(id).map(|Avatar { position, velocity, .. }| Figure {
                id,
                position,
                velocity,
            })
        };
        let drone = |id| self.state(id).map(|position| Figure { id, position, velocity: [0.0; 2] });
        let movers = self.movers()?;
        Ok(Scene {
            avatars: self.handle.entities(AVATAR)?.map(avatar).collect::<Result<_>>()?,
            drones: DRONES.map(drone).collect::<Result<_>>()?,
            fireflies: FIREFLIES.map(|id| self.state(id)).collect::<Result<_>>()?,
            lift: Some(movers.lift()),
            door: Some(movers.door()),
            shots: self.shots.clone(),
            movers,
        })
    }

    fn movers(&self) -> Result<Movers> {
        let value = |id| self.handle.sample_motion(id).map(|sample| sample.value as f32);
        Ok(Movers { lift: value(LIFT)?, door: value(DOOR)? })
    }

    fn state<T: Pod>(&self, id: u64) -> Result<T> {
        let mut state = T::zeroed();
        self.handle.state(id, bytes_of_mut(&mut state))?;
        Ok(state)
    }
}

/// The kind, id and position of every drone and firefly.
fn flyers(time: f64) -> impl Iterator<Item = (usize, u64, Point)> {
    let drones = DRONES.map(move |id| (DRONE, id, level::drone_at(id - DRONES.start, time)));
    drones.chain(FIREFLIES.map(move |id| (FIREFLY, id, level::firefly_at(id, time))))
}
