//! Moving scenes, simulated at 60 Hz.

use std::f32::consts::TAU;

use bytemuck::{Pod, Zeroable};
use glam::{Quat, Vec3};

pub const TICK_RATE: f32 = 60.0;
const STEP: f32 = 1.0 / TICK_RATE;

#[repr(C)]
#[derive(Clone, Copy, Default, Pod, Zeroable)]
pub struct Pose {
    pub position: [f32; 3],
    pub rotation: [f32; 4],
}

impl Pose {
    fn new(position: Vec3, rotation: Quat) -> Self {
        Self { position: position.into(), rotation: rotation.to_array() }
    }
}

pub trait Scene {
    /// Goes on by one tick, and writes every pose.
    fn step(&mut self, poses: &mut Vec<Pose>);
}

/// SplitMix64.
struct Random(u64);

impl Random {
    fn between(&mut self, low: f32, high: f32) -> f32 {
        self.0 = self.0.wrapping_add(0x9E37_79B9_7F4A_7C15);
        let mixed = (self.0 ^ self.0 >> 30).wrapping_mul(0xBF58_476D_1CE4_E5B9);
        let mixed = (mixed ^ mixed >> 27).wrapping_mul(0x94D0_49BB_1331_11EB);
        low + (high - low) * (mixed >> 40) as f32 / (1 << 24) as f32
    }

    fn direction(&mut self) -> Vec3 {
        let (height, angle) = (self.between(-1.0, 1.0), self.between(0.0, TAU));
        let ring = (1.0 - height * height).sqrt();
        Vec3::new(ring * angle.cos(), height, ring * angle.sin())
    }
}

struct Asteroid {
    position: Vec3,
    velocity: Vec3,
    rotation: Quat,
    spin: Vec3,
    speed: f32,
    radius: f32,
}

/// Spinning balls that collide, each keeping to its own speed.
pub struct Asteroids {
    bodies: Vec<Asteroid>,
    radius: f32,
}

impl Asteroids {
    /// They are as dense as 250 in a sphere of radius 31.5.
    pub fn new(count: usize) -> Self {
        let (mut random, radius) = (Random(1), 31.5 * (count as f32 / 250.0).cbrt());
        let body = |_| {
            let speed = random.between(1.0, 4.0);
            Asteroid {
                position: random.direction() * radius * random.between(0.0, 1.0).cbrt(),
                velocity: random.direction() * speed,
                rotation: Quat::from_axis_angle(random.direction(), random.between(0.0, TAU)),
                spin: random.direction() * random.between(0.0, 45_f32.to_radians()),
                speed,
                radius: random.between(0.5, 2.0),
            }
        };
        Self { bodies: (0..count).map(body).collect(), radius }
    }

    fn collide(&mut self) {
        let mut order: Vec<usize> = (0..self.bodies.len()).collect();
        order.sort_by(|&a, &b| self.bodies[a].position.x.total_cmp(&self.bodies[b].position.x));
        for (place, &first) in order.iter().enumerate() {
            for &second in &order[place + 1..] {
                let [a, b] = self.bodies.get_disjoint_mut([first, second]).unwrap();
                let apart = b.position - a.position;
                if apart.x > 4.0 {
                    break;
                }
                let closing = (a.velocity - b.velocity).dot(apart);
                if closing > 0.0 && apart.length() < a.radius + b.radius {
                    let (mass_a, mass_b) = (a.radius.powi(3), b.radius.powi(3));
                    let impulse =
                        apart * 2.0 * closing / apart.length_squared() / (mass_a + mass_b);
                    a.velocity -= impulse * mass_b;
                    b.velocity += impulse * mass_a;
                }
            }
        }
    }
}

impl Scene for Asteroids {
    fn step(&mut self, poses: &mut Vec<Pose>) {
        self.collide();
        poses.clear();
        for body in &mut self.bodies {
            body.velocity = body.velocity.normalize_or_zero() * body.speed;
            if body.position.length() > self.radius {
                body.velocity -= body.position.normalize() * 10.0 * STEP;
            }
            body.position += body.velocity * STEP;
            body.rotation = (Quat::from_scaled_axis(body.spin * STEP) * body.rotation).normalize();
            poses.push(Pose::new(body.position, body.rotation));
        }
    }
}

#[derive(Default)]
struct Runner {
    position: Vec3,
    velocity: Vec3,
    yaw: f32,
    yaw_rate: f32,
    is_still: bool,
}

/// Players at 5 m/s who change direction every 0.6 s, turn as a mouse does, and jump every 5 s, all
/// on average. A quarter of them stand still.
pub struct Runners {
    players: Vec<Runner>,
    random: Random,
}

impl Runners {
    pub fn new(count: usize) -> Self {
        let mut random = Random(2);
        let player = |index: usize| {
            let position = Vec3::new(random.between(-50.0, 50.0), 0.0, random.between(-50.0, 50.0));
            Runner {
                position,
                velocity: Vec3::X * 5.0,
                is_still: index.is_multiple_of(4),
                ..Runner::default()
            }
        };
        Self { players: (0..count).map(player).collect(), random }
    }
}

impl Scene for Runners {
    fn step(&mut self, poses: &mut Vec<Pose>) {
        poses.clear();
        for player in &mut self.players {
            let mut happens = |mean_wait: f32| self.random.between(0.0, mean_wait) < STEP;
            let is_grounded = player.position.y == 0.0;
            player.is_still ^= is_grounded && happens(if player.is_still { 2.0 } else { 5.0 });
            let (turns, jumps) = (happens(0.6), is_grounded && happens(5.0));
            if !player.is_still {
                if turns {
                    let (sine, cosine) = self.random.between(0.0, TAU).sin_cos();
                    player.velocity = Vec3::new(5.0 * cosine, player.velocity.y, 5.0 * sine);
                }
                player.velocity.y = match is_grounded {
                    true => f32::from(jumps) * 5.0,
                    false => player.velocity.y - 9.81 * STEP,
                };
                player.position += player.velocity * STEP;
                player.position.y = player.position.y.max(0.0);
                // About 90° a second, and forgotten in a fifth of a second.
                player.yaw_rate += self.random.between(-1.1, 1.1) - player.yaw_rate * 5.0 * STEP;
                player.yaw += player.yaw_rate * STEP;
            }
            poses.push(Pose::new(player.position, Quat::from_rotation_y(player.yaw)));
        }
    }
}

/// Poses that never change.
pub struct Resting(pub usize);

impl Scene for Resting {
    fn step(&mut self, poses: &mut Vec<Pose>) {
        poses.clear();
        poses.extend(
            (0..self.0).map(|nth| Pose::new(Vec3::splat(nth as f32 * 0.37), Quat::IDENTITY)),
        );
    }
}
