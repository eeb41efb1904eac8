//! Visible errors: what was shown minus what was true, to be faded out.
//!
//! An offset takes the bytes of one payload, and all zeros mean no error. Each number holds a
//! signed difference, and each quaternion's x, y and z hold an axis times its radians.

use bytemuck::{bytes_of, pod_read_unaligned};
use glam::{Quat, Vec4};

use super::{Field, FieldKind, Layout};

impl Field {
    /// `kind` is the field's own.
    #[inline(always)]
    fn measure_offset(&self, kind: FieldKind, shown: &[u8], truth: &[u8], offset: &mut [u8]) {
        let number = kind.number().signed();
        for at in self.bytes().step_by(kind.item_size()) {
            if kind.is_rotation() {
                let [x, y, z] = kind.turn(truth, shown, at);
                number.write_array(offset, at, [x, y, z, 0.0]);
            } else {
                number.write(offset, at, kind.change(truth, shown, at));
            }
        }
    }

    #[inline(never)]
    fn apply_offset(&self, offset: &[u8], scale: f64, payload: &mut [u8]) {
        let number = self.kind.number().signed();
        for (at, _) in self.items() {
            if self.kind.is_rotation() {
                self.kind.add_turn(payload, at, number.read_array(offset, at), scale);
            } else {
                self.kind.add(payload, at, number.read(offset, at) * scale);
            }
        }
    }
}

#[inline(always)]
fn move_floats(floats: &mut [u8], offset: &[u8], scale: f64) {
    let read = |bytes: &[u8; 4]| f64::from(f32::from_ne_bytes(*bytes));
    for (float, change) in floats.as_chunks_mut().0.iter_mut().zip(offset.as_chunks().0) {
        let moved = (read(float) + read(change) * scale) as f32;
        *float = moved.clamp(f32::MIN, f32::MAX).to_ne_bytes();
    }
}

/// Turns a quaternion of `f32` by a series that holds up to a right angle, and says if it could.
#[inline]
fn turn_slightly(rotation: &mut [u8], offset: &[u8], scale: f64) -> bool {
    const LIMIT: f32 = std::f32::consts::FRAC_PI_4 * std::f32::consts::FRAC_PI_4;
    let half = Vec4::from_array(pod_read_unaligned(offset)) * (0.5 * scale as f32);
    let square = half.length_squared();
    if square > 0.0 && square <= LIMIT {
        let series = |divisors: [f32; 4]| {
            divisors.iter().rev().fold(1.0, |rest, divisor| 1.0 - square * divisor.recip() * rest)
        };
        let (sine, cosine) = (series([6.0, 20.0, 42.0, 72.0]), series([2.0, 12.0, 30.0, 56.0]));
        let turn = Quat::from_vec4(half * sine + Vec4::W * cosine);
        let turned = turn * Quat::from_array(pod_read_unaligned(rotation));
        rotation.copy_from_slice(bytes_of(&turned.to_array()));
    }
    square <= LIMIT
}

impl Layout {
    /// Writes the offset that takes `truth` to `shown`.
    pub(crate) fn measure_offset(&self, shown: &[u8], truth: &[u8], offset: &mut [u8]) {
        offset.fill(0);
        for field in self.blended_fields() {
            // Naming the commonest kinds spares each of their numbers a choice of type.
            match field.kind {
                FieldKind::F32 => field.measure_offset(FieldKind::F32, shown, truth, offset),
                FieldKind::QuatF32 => {
                    field.measure_offset(FieldKind::QuatF32, shown, truth, offset)
                }
                kind => field.measure_offset(kind, shown, truth, offset),
            }
        }
    }

    /// Adds `scale` times the offset to a payload. To fade an error, keep its offset as measured
    /// and shrink `scale`: integers then fade alike at any frame rate.
    pub(crate) fn apply_offset(&self, offset: &[u8], scale: f64, payload: &mut [u8]) {
        for field in self.blended_fields() {
            let (out, change) = (&mut payload[field.bytes()], &offset[field.bytes()]);
            match field.kind {
                // A known length makes straight code of the commonest field.
                FieldKind::F32 if field.count == 3 => {
                    move_floats(&mut out[..12], &change[..12], scale)
                }
                FieldKind::F32 => move_floats(out, change, scale),
                FieldKind::QuatF32 if field.count == 1 && turn_slightly(out, change, scale) => {}
                _ => field.apply_offset(offset, scale, payload),
            }
        }
    }

    /// The largest error of any field that is not an angle, a rotation or another field's velocity.
    pub(crate) fn offset_distance(&self, offset: &[u8]) -> f64 {
        let is_position = |field: &&Field| {
            let is_velocity = self.fields.iter().any(|other| other.velocity == Some(field.offset));
            !is_velocity && !field.kind.is_rotation() && field.kind.period().is_none()
        };
        let distance = |field: &Field| {
            field.length(|at| field.kind.number().signed().read(offset, at), |_| [0.0; 3])
        };
        self.blended_fields().filter(is_position).map(distance).fold(0.0, f64::max)
    }
}
