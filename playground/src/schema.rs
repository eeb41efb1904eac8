//! What the server and the clients agree on.

use std::mem::offset_of;

use bytemuck::{Pod, Zeroable};
use serde::{Deserialize, Serialize};
use tickline::Result;
use tickline::input::{InputConfig, InputField};
use tickline::layout::{Field, FieldKind, Layout};
use tickline::motion::Mover;
use tickline::replication::{KindConfig, Mode, Schema, SchemaConfig};
use tickline::rewind::{Hitbox, Shape};

use crate::level::{AVATAR_RADIUS, DRONE_RADIUS, Point};

// The kinds of entity, in the order in which they are added.
pub const AVATAR: usize = 0;
pub const DRONE: usize = 1;
pub const FIREFLY: usize = 2;
pub const MOVER: usize = 3;
/// The one kind of event.
pub const SHOT: usize = 0;

/// The clients' ids, which are their avatars' too.
pub const PLAYERS: [u64; 2] = [1, 2];
pub const LIFT: u64 = 3;
pub const DOOR: u64 = 4;
pub const DRONES: std::ops::Range<u64> = 10..13;
pub const FIREFLIES: std::ops::Range<u64> = 100..200;

pub const JUMP: u32 = 1;
pub const FIRE: u32 = 2;

#[repr(C)]
#[derive(Clone, Copy, Debug, Default, Deserialize, Pod, Zeroable)]
pub struct Input {
    /// From -1 to 1.
    pub walk: f32,
    pub buttons: u32,
    /// A point in the world.
    pub aim: Point,
}

#[repr(C)]
#[derive(Clone, Copy, Debug, Default, Pod, Zeroable)]
pub struct Avatar {
    pub position: Point,
    pub velocity: Point,
    pub is_grounded: u16,
    pub is_riding: u16,
}

#[repr(C)]
#[derive(Clone, Copy, Debug, Default, Pod, Serialize, Zeroable)]
pub struct Shot {
    pub shooter: u32,
    /// The entity that was hit, or zero.
    pub hit: u32,
    pub from: Point,
    pub to: Point,
    /// The target nearest the aim, and where its hitbox was when the shot was judged.
    pub target: u32,
    pub hitbox: Point,
    /// The seconds by which it was rewound.
    pub rewind: f32,
}

pub fn build() -> Result<Schema> {
    let mut config = SchemaConfig::default();
    // Slow enough that the eye sees what interpolation does.
    config.send_rate = 20.0;
    let mut schema = Schema::new(&config)?;
    let input = [
        InputField::Press { offset: offset_of!(Input, buttons), mask: (JUMP | FIRE).into() },
        InputField::Aim { offset: offset_of!(Input, aim), size: size_of::<Point>() },
    ];
    schema.set_input(&InputConfig::default(), size_of::<Input>(), &input)?;

    let point = |offset, precision| Field::new(offset, FieldKind::F32, 2).with_precision(precision);
    let avatar = [point(0, 0.01), point(offset_of!(Avatar, velocity), 0.1)];
    let avatar = Layout::new(size_of::<Avatar>(), &avatar)?;
    let flyer = Layout::new(size_of::<Point>(), &[point(0, 0.01).with_extrapolation()])?;
    let kind = |mode, max_entities, priority| {
        let mut config = KindConfig::new(mode);
        (config.max_entities, config.priority) = (max_entities, priority);
        config.takes_parent = mode == Mode::Predicted;
        config
    };
    schema.add_kind(&avatar, &kind(Mode::Predicted, 8, 50.0))?;
    schema.add_kind(&flyer, &kind(Mode::Interpolated, DRONES.count(), 20.0))?;
    schema.add_kind(&flyer, &kind(Mode::Interpolated, FIREFLIES.count(), 1.0))?;
    schema.add_kind(&Layout::new(Mover::SIZE, &[])?, &kind(Mode::Mover, 2, 50.0))?;
    for (kind, radius) in [(AVATAR, AVATAR_RADIUS), (DRONE, DRONE_RADIUS)] {
        schema.set_hitboxes(kind, &[Hitbox::new(Shape::Sphere { radius }, [0.0; 3])])?;
    }
    schema.add_event(size_of::<Shot>())?;
    Ok(schema)
}
