//! The payloads that are timed: each with its layout, and the blend that a game would write for it.

use bytemuck::{Pod, Zeroable};
use glam::{DQuat, DVec3, Quat, Vec3};
use tickline::ffi::*;

pub const SEND_INTERVAL: f64 = 0.05;

pub struct Random(pub u64);

impl Random {
    /// From 0 up to 1.
    pub fn unit(&mut self) -> f32 {
        self.0 = self.0.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        (self.0 >> 40) as f32 / (1 << 24) as f32
    }

    pub fn below(&mut self, limit: usize) -> usize {
        (f64::from(self.unit()) * limit as f64) as usize
    }

    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        (1..items.len()).rev().for_each(|last| items.swap(last, self.below(last + 1)));
    }

    fn vector(&mut self) -> Vec3 {
        Vec3::new(self.unit(), self.unit(), self.unit()) - 0.5
    }

    fn turned(&mut self, rotation: [f32; 4], max_degrees: f32) -> [f32; 4] {
        let axis = self.vector().normalize_or(Vec3::Y);
        let turn = Quat::from_axis_angle(axis, (self.unit() * max_degrees).to_radians());
        (turn * Quat::from_vec4(glam::Vec4::from(rotation).normalize_or(glam::Vec4::W))).into()
    }
}

pub trait Payload: Pod {
    fn fields() -> Vec<tl_field>;
    /// The next snapshot of a random walk.
    fn step(&self, random: &mut Random, max_degrees: f32) -> Self;
    fn blend(&self, to: &Self, fraction: f64, span: f64) -> Self;
    fn pose(&self) -> Pose;
}

fn field(offset: u32, kind: u32, count: u32) -> tl_field {
    tl_field { offset, kind, count, ..tl_field::default() }
}

#[repr(C)]
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
pub struct Pose {
    pub position: [f32; 3],
    pub rotation: [f32; 4],
}

impl Pose {
    pub fn is_near(&self, other: &Self) -> bool {
        let turn = glam::Vec4::from(self.rotation).dot(other.rotation.into()).abs();
        Vec3::from(self.position).abs_diff_eq(other.position.into(), 1e-4)
            && (turn - 1.0).abs() < 1e-5
    }
}

impl Payload for Pose {
    fn fields() -> Vec<tl_field> {
        vec![field(0, TL_FIELD_F32, 3), field(12, TL_FIELD_QUAT_F32, 1)]
    }

    fn step(&self, random: &mut Random, max_degrees: f32) -> Self {
        let position = (Vec3::from(self.position) + random.vector()).into();
        Self { position, rotation: random.turned(self.rotation, max_degrees) }
    }

    #[inline]
    fn blend(&self, to: &Self, fraction: f64, _: f64) -> Self {
        let t = fraction as f32;
        Self {
            position: Vec3::from(self.position).lerp(to.position.into(), t).into(),
            rotation: Quat::from_array(self.rotation)
                .slerp(Quat::from_array(to.rotation), t)
                .into(),
        }
    }

    fn pose(&self) -> Pose {
        *self
    }
}

/// A pose in Unreal's doubles.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct WidePose {
    position: [f64; 3],
    rotation: [f64; 4],
}

impl Payload for WidePose {
    fn fields() -> Vec<tl_field> {
        vec![field(0, TL_FIELD_F64, 3), field(24, TL_FIELD_QUAT_F64, 1)]
    }

    fn step(&self, random: &mut Random, max_degrees: f32) -> Self {
        let Pose { position, rotation } = self.pose().step(random, max_degrees);
        Self { position: position.map(f64::from), rotation: rotation.map(f64::from) }
    }

    #[inline]
    fn blend(&self, to: &Self, t: f64, _: f64) -> Self {
        Self {
            position: DVec3::from(self.position).lerp(to.position.into(), t).into(),
            rotation: DQuat::from_array(self.rotation)
                .slerp(DQuat::from_array(to.rotation), t)
                .into(),
        }
    }

    fn pose(&self) -> Pose {
        Pose {
            position: self.position.map(|x| x as f32),
            rotation: self.rotation.map(|x| x as f32),
        }
    }
}

/// A pose whose position follows a Hermite curve.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct CurvedPose {
    pose: Pose,
    velocity: [f32; 3],
}

impl Payload for CurvedPose {
    fn fields() -> Vec<tl_field> {
        let flags = TL_FIELD_FLAG_VELOCITY | TL_FIELD_FLAG_HERMITE;
        let position = tl_field { flags, velocity_offset: 28, ..field(0, TL_FIELD_F32, 3) };
        vec![position, field(12, TL_FIELD_QUAT_F32, 1), field(28, TL_FIELD_F32, 3)]
    }

    fn step(&self, random: &mut Random, max_degrees: f32) -> Self {
        Self {
            pose: self.pose.step(random, max_degrees),
            velocity: (random.vector() * 20.0).into(),
        }
    }

    #[inline]
    fn blend(&self, to: &Self, fraction: f64, span: f64) -> Self {
        let (t, rest, seconds) = (fraction as f32, 1.0 - fraction as f32, span as f32);
        let (leaving, arriving) = (Vec3::from(self.velocity), Vec3::from(to.velocity));
        let line =
            Vec3::from(self.pose.position).lerp(to.pose.position.into(), t * t * (3.0 - 2.0 * t));
        let position = (line + (leaving * rest - arriving * t) * (t * rest * seconds)).into();
        let pose = Pose { position, ..self.pose.blend(&to.pose, fraction, span) };
        Self { pose, velocity: leaving.lerp(arriving, t).into() }
    }

    fn pose(&self) -> Pose {
        self.pose
    }
}

/// A character: 256 bytes of every sort of field.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct Character {
    pose: Pose,
    velocity: [f32; 3],
    limbs: [[f32; 4]; 2],
    aim_degrees: [f32; 2],
    animation_weights: [f32; 16],
    health_and_armour: [u16; 2],
    wrapping_angles: [i16; 2],
    teleports: u32,
    inventory: [u8; 100],
}

impl Payload for Character {
    fn fields() -> Vec<tl_field> {
        let rest = [
            field(28, TL_FIELD_F32, 3),
            field(40, TL_FIELD_QUAT_F32, 2),
            field(72, TL_FIELD_DEGREES_F32, 2),
            field(80, TL_FIELD_F32, 16),
            field(144, TL_FIELD_U16, 2),
            field(148, TL_FIELD_WRAPPING16, 2),
            tl_field { flags: TL_FIELD_FLAG_KEY, ..field(152, TL_FIELD_U32, 1) },
        ];
        Pose::fields().into_iter().chain(rest).collect()
    }

    fn step(&self, random: &mut Random, max_degrees: f32) -> Self {
        let mut turn = || (random.unit() * 2.0 - 1.0) * max_degrees;
        Self {
            aim_degrees: self.aim_degrees.map(|angle| (angle + turn()).rem_euclid(360.0)),
            wrapping_angles: self.wrapping_angles.map(|a| a.wrapping_add((turn() * 182.0) as i16)),
            pose: self.pose.step(random, max_degrees),
            velocity: random.vector().into(),
            limbs: self.limbs.map(|limb| random.turned(limb, max_degrees)),
            animation_weights: self.animation_weights.map(|_| random.unit()),
            health_and_armour: self.health_and_armour.map(|_| (random.unit() * 100.0) as u16),
            inventory: self.inventory.map(|item| item.wrapping_add(1)),
            ..*self
        }
    }

    #[inline]
    fn blend(&self, to: &Self, fraction: f64, span: f64) -> Self {
        use std::array::from_fn;
        if self.teleports != to.teleports {
            return *self;
        }
        let t = fraction as f32;
        let lerp = |a: f32, b: f32| a + (b - a) * t;
        let angle = |a: f32, b: f32| match b - a {
            change if change.abs() < 180.0 => a + change * t,
            change => (a + (change - 360f32.copysign(change)) * t).rem_euclid(360.0),
        };
        let wrap = |a: i16, b: i16| a.wrapping_add((f32::from(b.wrapping_sub(a)) * t) as i16);
        let (health, new_health) = (self.health_and_armour, to.health_and_armour);
        Self {
            pose: self.pose.blend(&to.pose, fraction, span),
            velocity: Vec3::from(self.velocity).lerp(to.velocity.into(), t).into(),
            limbs: from_fn(|i| {
                Quat::from_array(self.limbs[i]).slerp(Quat::from_array(to.limbs[i]), t).into()
            }),
            aim_degrees: from_fn(|i| angle(self.aim_degrees[i], to.aim_degrees[i])),
            animation_weights: from_fn(|i| {
                lerp(self.animation_weights[i], to.animation_weights[i])
            }),
            health_and_armour: from_fn(|i| {
                (lerp(health[i].into(), new_health[i].into()) + 0.5) as u16
            }),
            wrapping_angles: from_fn(|i| wrap(self.wrapping_angles[i], to.wrapping_angles[i])),
            ..*self
        }
    }

    fn pose(&self) -> Pose {
        self.pose
    }
}
