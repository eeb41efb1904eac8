//! The rules of the game, and geometry that owes nothing to the library.

use std::mem::offset_of;

use bytemuck::{Pod, Zeroable};
use glam::{DQuat, DVec3};
use tickline::TickRate;
use tickline::input::{DeltaKind, InputConfig, InputField};
use tickline::layout::{Field, FieldKind, Layout};
use tickline::replication::{KindConfig, Mode, Schema, SchemaConfig};
use tickline::rewind::{Hitbox, Shape};

use super::Settings;

/// The one kind of entity.
pub const PLAYER: usize = 0;
/// Metres a second.
pub const TOP_SPEED: f64 = 5.0;
/// How fast the velocity closes on the stick's, in parts a second.
pub const RESPONSE: f64 = 20.0;
const ARENA_RADIUS: f64 = 20.0;

/// The centre and radius of the body, and of a head that swings round as the player turns.
pub const HITBOXES: [([f32; 3], f32); 2] = [([0.0, 1.0, 0.0], 0.4), ([0.25, 1.625, 0.0], 0.15)];

#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
pub struct Player {
    pub position: [f64; 3],
    pub velocity: [f64; 3],
    pub rotation: [f64; 4],
}

#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
pub struct Aim {
    pub origin: [f64; 3],
    pub direction: [f64; 3],
    /// Lets the test match the server's verdict to the shooter's.
    pub shot: u64,
}

#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
pub struct Input {
    pub aim: Aim,
    /// Along x and z, at most 1 long.
    pub stick: [f32; 2],
    /// Radians.
    pub turn: f32,
    pub fire: u32,
}

/// The player and the hitbox that a shot struck.
pub type Verdict = Option<(usize, usize)>;

impl Player {
    pub fn spawn(id: usize, players: usize) -> Self {
        let rotation = DQuat::from_rotation_y(std::f64::consts::TAU * id as f64 / players as f64);
        let position = rotation * DVec3::X * ARENA_RADIUS / 2.0;
        Self { position: position.into(), velocity: [0.0; 3], rotation: rotation.into() }
    }

    pub fn step(&mut self, input: &Input, seconds: f64) {
        let wanted = DVec3::new(input.stick[0].into(), 0.0, input.stick[1].into()) * TOP_SPEED;
        let velocity = DVec3::from(self.velocity).lerp(wanted, (RESPONSE * seconds).min(1.0));
        let turn = DQuat::from_rotation_y(input.turn.into());
        self.rotation = (turn * DQuat::from_array(self.rotation)).normalize().into();
        self.velocity = velocity.into();
        self.shift(velocity * seconds);
    }

    pub fn shift(&mut self, by: DVec3) {
        self.position = (DVec3::from(self.position) + by).clamp_length_max(ARENA_RADIUS).into();
    }

    pub fn distance_to(&self, other: &Self) -> f64 {
        DVec3::from(self.position).distance(other.position.into())
    }

    pub fn hitbox(&self, index: usize) -> Ball {
        let (center, radius) = HITBOXES[index];
        let offset = DQuat::from_array(self.rotation) * DVec3::from(center.map(f64::from));
        Ball { center: DVec3::from(self.position) + offset, radius: radius.into() }
    }
}

pub struct Ball {
    pub center: DVec3,
    pub radius: f64,
}

impl Ball {
    /// How far outside the ball a shot passes; negative if it goes through.
    pub fn clearance(&self, aim: &Aim) -> f64 {
        let (to_center, direction) = (self.center - DVec3::from(aim.origin), aim.direction.into());
        to_center.distance(direction * to_center.dot(direction).max(0.0)) - self.radius
    }
}

/// The tolerances allow for nothing but rounding, so that every misprediction is corrected.
pub fn schema(settings: &Settings) -> Schema {
    let mut config = SchemaConfig::default();
    config.tick_rate = TickRate::new(settings.tick_rate, 1).unwrap();
    config.send_rate = settings.send_rate;
    let mut schema = Schema::new(&config).unwrap();
    let input = [
        InputField::Aim { offset: offset_of!(Input, aim), size: size_of::<Aim>() },
        InputField::Delta { offset: offset_of!(Input, turn), kind: DeltaKind::F32, count: 1 },
        InputField::Press { offset: offset_of!(Input, fire), mask: 1 },
    ];
    schema.set_input(&InputConfig::default(), size_of::<Input>(), &input).unwrap();

    let field = |offset, kind, count, precision| {
        Field::new(offset, kind, count).with_precision(precision).with_tolerance(1e-12)
    };
    let velocity = offset_of!(Player, velocity);
    let fields = [
        field(offset_of!(Player, position), FieldKind::F64, 3, 0.01).with_velocity(velocity),
        field(velocity, FieldKind::F64, 3, 0.01),
        field(offset_of!(Player, rotation), FieldKind::QuatF64, 1, 0.001),
    ];
    let mut kind = KindConfig::new(Mode::Predicted);
    (kind.max_entities, kind.fade_time) = (settings.players(), settings.fade_time);
    schema.add_kind(&Layout::new(size_of::<Player>(), &fields).unwrap(), &kind).unwrap();
    let hitboxes = HITBOXES.map(|(center, radius)| Hitbox::new(Shape::Sphere { radius }, center));
    schema.set_hitboxes(PLAYER, &hitboxes).unwrap();
    schema
}
