//! Players who run, turn and swing 16 hitboxes each, and the plain way to shoot at them: blend and
//! test every hitbox. It shares no code with the library. The benchmark uses this file too.

use glam::{DQuat, DVec3};
use tickline::clock::{Clock, ClockConfig};
use tickline::rewind::{Body, Hitbox, Pose, Ray, Rewind, RewindConfig, Shape};

pub type Figure = (Body, [Hitbox; 16]);

/// A number from -1 to 1 that depends on nothing but its arguments.
pub fn noise(seed: u64, index: u64) -> f64 {
    let mix = |x: u64| (x ^ x >> 31).wrapping_mul(0x9E37_79B9_7F4A_7C15);
    (mix(mix(mix(seed + 1) ^ index)) >> 11) as f64 / (1u64 << 52) as f64 - 1.0
}

pub fn noise3(seed: u64, index: u64) -> DVec3 {
    DVec3::from([1, 2, 3].map(|axis| noise(seed, index + (axis << 32))))
}

pub struct Crowd {
    seed: u64,
    players: u64,
    width: f64,
}

impl Crowd {
    /// Players scattered over a square of this width.
    pub fn new(seed: u64, players: u64, width: f64) -> Self {
        Self { seed, players, width }
    }

    pub fn at(&self, tick: i64) -> Vec<Figure> {
        (0..self.players).map(|player| self.figure(player, tick as f64 / 60.0)).collect()
    }

    /// Ticks 60 to 120.
    pub fn recorded(&self) -> Rewind {
        let mut rewind =
            Rewind::new(&RewindConfig::default(), &Clock::new(&ClockConfig::authority()).unwrap())
                .unwrap();
        (60..=120).for_each(|tick| record(&mut rewind, tick, &self.at(tick)));
        rewind
    }

    fn figure(&self, player: u64, time: f64) -> Figure {
        let seed = self.seed * 1000 + player;
        let heading = DQuat::from_rotation_y(noise(seed, 0) * 3.0 + noise(seed, 1) * 4.0 * time);
        let home = noise3(seed, 2) * DVec3::new(self.width / 2.0, 0.5, self.width / 2.0);
        let pose = Pose { position: (home + heading * DVec3::X).into(), rotation: heading.into() };
        let hitboxes = std::array::from_fn(|part| {
            let size = 0.1 + 0.04 * noise(seed, 10 + part as u64) as f32;
            let shape = match part % 4 {
                0 => Shape::Sphere { radius: size },
                1 => Shape::Box { half_extents: [size, 0.15, 0.08] },
                _ => Shape::Capsule { half_axis: [0.0, 0.15, 0.0], radius: size * 0.7 },
            };
            let swing = noise3(seed, 30 + part as u64) * (time * 7.0 + part as f64).sin();
            let center = swing * 0.3 + DVec3::Y * (0.2 + 0.1 * part as f64);
            let mut hitbox = Hitbox::new(shape, center.as_vec3().into());
            hitbox.rotation = DQuat::from_scaled_axis(swing * 2.0).as_quat().into();
            hitbox.layers = 1 << (part % 3);
            hitbox
        });
        (Body::new(player, pose), hitboxes)
    }
}

pub fn record(rewind: &mut Rewind, tick: i64, figures: &[Figure]) {
    rewind.begin_tick(tick).unwrap();
    figures.iter().for_each(|(body, hitboxes)| rewind.record(body, hitboxes).unwrap());
}

/// From the eyes of one player, at about the chest of another.
pub fn aimed_shot(figures: &[Figure], seed: u64) -> (u64, Ray) {
    let count = figures.len() as u64;
    let other = (seed + 1 + seed / count % (count - 1)) % count;
    let [from, to] =
        [seed % count, other].map(|i| DVec3::from(figures[i as usize].0.pose.position));
    let (eyes, chest) = (from + DVec3::Y * 1.6, to + DVec3::Y + noise3(seed, 0) * 0.4);
    (seed % count, Ray::new(eyes.into(), (chest - eyes).normalize().into()))
}

fn wide(vector: [f32; 3]) -> DVec3 {
    vector.map(f64::from).into()
}

/// Reports the entity, index, layers and distance of each hitbox that a ray meets.
pub fn test_every_hitbox(
    [from, to]: [&[Figure]; 2],
    weight: f64,
    ray: &Ray,
    mut report: impl FnMut(u64, u32, u32, f64),
) {
    for ((a, from_parts), (b, to_parts)) in from.iter().zip(to) {
        let root = DVec3::from(a.pose.position).lerp(b.pose.position.into(), weight);
        let [from, to] = [a, b].map(|body| DQuat::from_array(body.pose.rotation));
        let back = from.slerp(to, weight).conjugate();
        let (origin, direction) =
            (back * (DVec3::from(ray.origin) - root), back * DVec3::from(ray.direction));
        for (index, (p, q)) in (0..).zip(from_parts.iter().zip(to_parts)) {
            let center = wide(p.center).lerp(wide(q.center), weight);
            let [from, to] = [p, q].map(|part| DQuat::from_array(part.rotation.map(f64::from)));
            let back = from.slerp(to, weight).normalize().conjugate();
            let distance = distance_to(p.shape, back * (origin - center), back * direction);
            if let Some(distance) = distance.filter(|distance| *distance <= ray.max_distance) {
                report(a.entity, index, p.layers, distance);
            }
        }
    }
}

/// Capsules stand along y.
fn distance_to(shape: Shape, origin: DVec3, direction: DVec3) -> Option<f64> {
    match shape {
        Shape::Sphere { radius } => to_ball(origin, direction, radius),
        Shape::Capsule { half_axis, radius } => {
            let (end, flat) = (wide(half_axis), DVec3::new(1.0, 0.0, 1.0));
            let side = to_ball(origin * flat, direction * flat, radius)
                .filter(|distance| (origin.y + direction.y * distance).abs() <= end.y);
            let ends = [end, -end].map(|end| to_ball(origin - end, direction, radius));
            ends.into_iter().chain([side]).flatten().reduce(f64::min)
        }
        Shape::Box { half_extents } => {
            let [a, b] = [-1.0, 1.0].map(|side| (wide(half_extents) * side - origin) / direction);
            let enter = a.min(b).max_element().max(0.0);
            (enter <= a.max(b).min_element()).then_some(enter)
        }
        _ => unreachable!("the crowd has no other shape"),
    }
}

fn to_ball(origin: DVec3, direction: DVec3, radius: f32) -> Option<f64> {
    let (a, b) = (direction.length_squared(), origin.dot(direction));
    let discriminant = b * b - a * (origin.length_squared() - f64::from(radius).powi(2));
    let root = (discriminant >= 0.0).then(|| discriminant.sqrt())?;
    (root >= b).then(|| ((-b - root) / a).max(0.0))
}
