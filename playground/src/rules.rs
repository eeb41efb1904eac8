//! How an avatar moves and where a shot ends, on the server and on a predicting client alike.

use crate::level::{AVATAR_RADIUS, BOUNDS, LEDGES, Movers, Point, Rect, distance};
use crate::schema::{Avatar, Input, JUMP};

const WALK_SPEED: f32 = 5.0;
const JUMP_SPEED: f32 = 11.0;
const GRAVITY: f32 = 30.0;
const GROUND_ACCELERATION: f32 = 60.0;
const AIR_ACCELERATION: f32 = 22.0;
/// How far past an edge an avatar's centre may stand, and how high a step it takes.
const OVERHANG: f32 = 0.2;
const STEP: f32 = 0.15;

pub fn step(avatar: &mut Avatar, input: Input, movers: Movers, seconds: f32) {
    let Avatar { position: [mut x, mut y], velocity: [mut vx, mut vy], .. } = *avatar;
    let (was_grounded, lift) = (avatar.is_grounded != 0, movers.lift());
    if avatar.is_riding != 0 {
        y = lift.top + AVATAR_RADIUS;
    }
    let grip = seconds * if was_grounded { GROUND_ACCELERATION } else { AIR_ACCELERATION };
    vx += (input.walk.clamp(-1.0, 1.0) * WALK_SPEED - vx).clamp(-grip, grip);
    vy =
        if was_grounded && input.buttons & JUMP != 0 { JUMP_SPEED } else { vy - GRAVITY * seconds };

    let feet = y - AVATAR_RADIUS;
    let room = BOUNDS.grown(-AVATAR_RADIUS);
    (x, y) = ((x + vx * seconds).clamp(room.left, room.right), y + vy * seconds);
    for solid in movers.solids() {
        let blocked = solid.grown(AVATAR_RADIUS);
        if !blocked.contains([x, y]) || feet + STEP >= solid.top {
            continue;
        }
        let side = if x < (solid.left + solid.right) / 2.0 { blocked.left } else { blocked.right };
        if y - blocked.bottom < (side - x).abs() && blocked.bottom >= room.bottom {
            (y, vy) = (blocked.bottom, vy.min(0.0));
        } else {
            (x, vx) = (side, 0.0);
        }
    }

    let carries = |floor: &Rect| {
        floor.grown(OVERHANG).spans(x)
            && vy <= 0.0
            && (y - AVATAR_RADIUS..=feet + STEP).contains(&floor.top)
    };
    let ground = (y <= room.bottom).then_some(BOUNDS.bottom);
    let floors = LEDGES.into_iter().chain(movers.solids()).chain([lift]);
    let floor = floors.filter(carries).map(|floor| floor.top).chain(ground).reduce(f32::max);
    *avatar = Avatar {
        position: [x, floor.map_or(y, |top| top + AVATAR_RADIUS)],
        velocity: [vx, if floor.is_some() { 0.0 } else { vy }],
        is_grounded: floor.is_some().into(),
        is_riding: (carries(&lift) && floor == Some(lift.top)).into(),
    };
}

/// Only the server does this, so the avatar's owner cannot predict it.
pub fn shove(avatar: &mut Avatar, beam: &Beam) {
    avatar.velocity = [7f32.copysign(beam.direction[0]), 6.0];
    (avatar.is_grounded, avatar.is_riding) = (0, 0);
}

/// A shot's path, up to the first wall.
pub struct Beam {
    pub from: Point,
    pub direction: Point,
    pub length: f32,
}

impl Beam {
    pub fn new(from: Point, aim: Point, movers: Movers) -> Self {
        let angle = (aim[1] - from[1]).atan2(aim[0] - from[0]);
        let mut beam = Self { from, direction: [angle.cos(), angle.sin()], length: 0.0 };
        let walls = movers.solids().map(|solid| beam.crossing(&solid));
        let met = walls.into_iter().filter(|(enter, leave)| (0.0..=*leave).contains(enter));
        beam.length =
            met.map(|(enter, _)| enter).fold(beam.crossing(&BOUNDS).1, f32::min).max(0.01);
        beam
    }

    pub fn at(&self, distance: f32) -> Point {
        [0, 1].map(|axis| self.from[axis] + self.direction[axis] * distance)
    }

    /// The nearest of these circles that it meets, and how far along.
    pub fn first_hit(
        &self,
        circles: impl Iterator<Item = (u64, Point, f32)>,
    ) -> Option<(u64, f32)> {
        let entry = |(id, center, radius): (u64, Point, f32)| {
            let along = (0..2).map(|it| (center[it] - self.from[it]) * self.direction[it]).sum();
            let depth = radius.powi(2) - distance(self.at(along), center).powi(2);
            (depth >= 0.0 && along >= 0.0).then(|| (id, (along - depth.sqrt()).max(0.0)))
        };
        let hits = circles.filter_map(entry).filter(|&(_, along)| along <= self.length);
        hits.min_by(|a, b| a.1.total_cmp(&b.1))
    }

    /// The distances at which its line enters and leaves a rectangle.
    fn crossing(&self, rect: &Rect) -> (f32, f32) {
        let slab = |axis: usize, edges: [f32; 2]| {
            let [a, b] = edges.map(|edge| (edge - self.from[axis]) / self.direction[axis]);
            (a.min(b), a.max(b))
        };
        let (x, y) = (slab(0, [rect.left, rect.right]), slab(1, [rect.bottom, rect.top]));
        (x.0.max(y.0), x.1.min(y.1))
    }
}
