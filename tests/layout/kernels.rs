//! Every instruction set and every way of calling it, against the scalar reference.

use std::f64::consts::{PI, TAU};

use bytemuck::{bytes_of, cast_slice, pod_read_unaligned};
use glam::{DQuat, DVec3, DVec4};
use proptest::prelude::*;
use proptest::test_runner::TestRng;
use tickline::layout::FieldKind::{self, *};
use tickline::layout::{Field, Layout, Simd};
use tickline::snapshot::{Batch, Interpolator, Pushed};

use crate::pair::{PATHS, holding, radians_between};
use crate::support::seeded;

const UNTOUCHED: u8 = 0xA5;
/// Each kind, the bytes of one of its numbers, and the length of its whole turn.
const KINDS: [(FieldKind, usize, f64); 20] = [
    (F32, 4, f64::INFINITY),
    (F64, 8, f64::INFINITY),
    (QuatF32, 4, f64::INFINITY),
    (QuatF64, 8, f64::INFINITY),
    (DegreesF32, 4, 360.0),
    (DegreesF64, 8, 360.0),
    (RadiansF32, 4, TAU),
    (RadiansF64, 8, TAU),
    (PhaseF32, 4, 1.0),
    (PhaseF64, 8, 1.0),
    (Bytes, 1, 0.0),
    (I8, 1, 0.0),
    (U8, 1, 0.0),
    (I16, 2, 0.0),
    (U16, 2, 0.0),
    (I32, 4, 0.0),
    (U32, 4, 0.0),
    (Wrapping8, 1, 0.0),
    (Wrapping16, 2, 0.0),
    (Wrapping32, 4, 0.0),
];

/// A float in a payload.
#[derive(Clone, Copy, Debug)]
struct Float {
    at: usize,
    size: usize,
    period: f64,
}

impl Float {
    fn get(self, payload: &[u8]) -> f64 {
        let bytes = &payload[self.at..][..self.size];
        if self.size == 8 {
            pod_read_unaligned(bytes)
        } else {
            pod_read_unaligned::<f32>(bytes).into()
        }
    }

    fn set(self, payload: &mut [u8], value: f64) {
        let narrow = value as f32;
        let bytes = if self.size == 8 { bytes_of(&value) } else { bytes_of(&narrow) };
        payload[self.at..][..self.size].copy_from_slice(bytes);
    }
}

#[derive(Debug, Default)]
struct Shape {
    size: usize,
    fields: Vec<Field>,
    numbers: Vec<Float>,
    quaternions: Vec<[Float; 4]>,
}

impl Shape {
    fn random(mut rng: TestRng) -> Self {
        let mut shape = Self::default();
        for _ in 0..rng.random_range(1..8) {
            shape.size += [0, 0, 0, 1, 5, 40][rng.random_range(0..6)];
            let choices = if rng.random() { 4 } else { KINDS.len() };
            let count = [1, 1, 2, 3, 3, 3, 4, 7, 9, 19][rng.random_range(0..10)];
            shape.add(
                KINDS[rng.random_range(0..choices)],
                count,
                rng.random_ratio(1, 4),
                rng.random(),
            );
        }
        shape
    }

    fn add(
        &mut self,
        (kind, size, period): (FieldKind, usize, f64),
        count: usize,
        curved: bool,
        described: bool,
    ) {
        let (mut field, is_rotation) =
            (Field::new(self.size, kind, count), matches!(kind, QuatF32 | QuatF64));
        for _ in 0..count {
            if is_rotation {
                let parts = [(); 4].map(|()| self.float(size, period));
                self.quaternions.push(parts);
            } else {
                let number = self.float(size, period);
                self.numbers.extend((period > 0.0).then_some(number));
            }
        }
        if curved && kind != Bytes {
            field = field.with_velocity(self.size).with_hermite();
            let (size, count) = (size.max(4), if is_rotation { count * 3 } else { count });
            let velocity = Field::new(self.size, if size == 8 { F64 } else { F32 }, count);
            self.fields.extend(described.then_some(velocity));
            for _ in 0..count {
                let number = self.float(size, f64::INFINITY);
                self.numbers.push(number);
            }
        }
        self.fields.push(field);
    }

    fn float(&mut self, size: usize, period: f64) -> Float {
        self.size += size;
        Float { at: self.size - size, size, period }
    }

    fn payload(&self, rng: &mut TestRng) -> Vec<u8> {
        let mut payload: Vec<u8> = (0..self.size).map(|_| rng.random()).collect();
        for number in &self.numbers {
            number.set(&mut payload, rng.random_range(-0.5..0.5) * number.period.min(360.0));
        }
        // Half are near the identity, so that small and large turns share a vector.
        for parts in &self.quaternions {
            let bias = DVec4::W * if rng.random() { 10.0 } else { 0.0 };
            let rotation =
                (DVec4::from([(); 4].map(|()| rng.random_range(-1.0..1.0))) + bias).normalize();
            parts.iter().zip(rotation.to_array()).for_each(|(part, x)| part.set(&mut payload, x));
        }
        payload
    }

    fn floats(&self) -> impl Iterator<Item = Float> {
        self.numbers.iter().chain(self.quaternions.as_flattened()).copied()
    }

    fn assert_close(&self, got: &[u8], expected: &[u8]) {
        let mut rest = got.to_vec();
        for number in &self.numbers {
            let error = (number.get(got) - number.get(expected)).abs();
            let tolerance = if number.size == 8 { 1e-12 } else { 1e-4 };
            assert!(
                error.min((error - number.period).abs()) < tolerance,
                "{number:?} is out by {error}"
            );
        }
        for part in self.quaternions.as_flattened() {
            assert!((part.get(got) - part.get(expected)).abs() < 3e-6, "{part:?}");
        }
        self.floats().for_each(|float| float.set(&mut rest, float.get(expected)));
        assert_eq!(rest, expected);
    }
}

/// Samples with gaps between the payloads, and checks that the gaps are left alone.
fn in_batch(interpolator: &Interpolator, ids: &[u64], gap: usize) -> Vec<Vec<u8>> {
    let size = interpolator.layout().payload_size();
    let mut out = vec![UNTOUCHED; ids.len() * (size + gap) + 1];
    interpolator.sample_many(ids, &mut out[1..], size + gap, &mut []).unwrap();
    let items = out[1..].chunks(size + gap);
    assert!(
        items
            .clone()
            .flat_map(|item| &item[size..])
            .chain(&out[..1])
            .all(|&byte| byte == UNTOUCHED)
    );
    items.map(|item| item[..size].to_vec()).collect()
}

fn shape_and_rng() -> impl Strategy<Value = (Shape, TestRng)> {
    (Just(()).prop_perturb(|(), rng| Shape::random(rng)), Just(()).prop_perturb(|(), rng| rng))
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn every_path_draws_what_the_reference_does(
        (shape, mut rng) in shape_and_rng(), count in 1..45u64, gap in 0..6usize, time in 0.001..1.0
    ) {
        let layout = Layout::new(shape.size, &shape.fields).unwrap();
        let payloads: Vec<_> = (0..count * 2).map(|_| shape.payload(&mut rng)).collect();
        let pairs: Vec<_> = payloads.chunks(2).map(|pair| [&pair[0][..], &pair[1][..]]).collect();
        let [reference, baseline, widest] = PATHS.map(|simd| holding(&layout, simd, &pairs, time));
        let (ids, backwards): (Vec<_>, Vec<_>) = (0..count).zip((0..count).rev()).unzip();
        let in_order = in_batch(&widest, &ids, gap);
        for (got, expected) in in_order.iter().zip(in_batch(&reference, &ids, gap)) {
            shape.assert_close(got, &expected);
        }
        prop_assert_eq!(&in_batch(&baseline, &ids, gap), &in_order);
        for interpolator in [&baseline, &widest] {
            prop_assert!(in_batch(interpolator, &backwards, gap).iter().rev().eq(&in_order));
        }
        let mut single = vec![0; shape.size];
        widest.sample(count - 1, &mut single).unwrap();
        prop_assert_eq!(Some(&single), in_order.last());
    }

    #[test]
    fn every_path_refuses_exactly_the_payload_that_is_out_of_range(
        (shape, mut rng) in shape_and_rng(), count in 1..30usize, gap in 0..2usize,
        poison in prop::sample::select(&[f64::NAN, f64::INFINITY, 2e150, -2e150][..])
    ) {
        let floats: Vec<_> = shape.floats().collect();
        prop_assume!(!floats.is_empty());
        let layout = Layout::new(shape.size, &shape.fields).unwrap();
        let good = shape.payload(&mut rng);
        let (bad, stride) = (rng.random_range(0..count), shape.size + gap * 4);
        let mut payloads = [&good[..], &[0xFF; 4][..gap * 4]].concat().repeat(count);
        floats[rng.random_range(0..floats.len())].set(&mut payloads[bad * stride..], poison);
        let ids: Vec<_> = (0..count as u64).collect();
        for simd in PATHS {
            let mut interpolator = holding(&layout, simd, &vec![[&good[..]; 2]; count], 0.9);
            let mut outcomes = vec![Pushed::Deferred; count];
            interpolator.push_many(&Batch::new(1.5, &ids, &payloads, stride), &mut outcomes).unwrap();
            let expected = (0..count).map(|i| if i == bad { Pushed::Invalid } else { Pushed::Stored });
            prop_assert!(outcomes.into_iter().eq(expected));
        }
    }
}

#[test]
fn slerp_is_within_1e_5_radians_for_every_turn_and_fraction() {
    let (axis, start) = (DVec3::new(2.0, -3.0, 6.0) / 7.0, DQuat::from_rotation_y(0.7));
    let turned = |radians: f64| (DQuat::from_axis_angle(axis, radians) * start).to_array();
    let turns: Vec<_> = (0..1800).map(|tenth| f64::from(tenth) * PI / 1799.01).collect();
    let ends: Vec<_> =
        turns.iter().map(|&turn| [0.0, turn].map(|r| turned(r).map(|x| x as f32))).collect();
    let pairs: Vec<_> =
        ends.iter().map(|pair| [cast_slice(&pair[0]), cast_slice(&pair[1])]).collect();
    let layout = Layout::new(16, &[Field::new(0, QuatF32, 1)]).unwrap();
    let ids: Vec<_> = (0..turns.len() as u64).collect();
    let mut worst = 0.0f64;
    for time in (0..40).map(|step| f64::from(step) / 40.0) {
        for simd in [Simd::Baseline, Simd::Widest] {
            for (shown, turn) in
                in_batch(&holding(&layout, simd, &pairs, time), &ids, 0).iter().zip(&turns)
            {
                let shown = pod_read_unaligned::<[f32; 4]>(shown).map(f64::from);
                worst = worst.max(radians_between(shown, turned(turn * time)));
                assert!((DVec4::from(shown).length() - 1.0).abs() < 3e-6);
            }
        }
    }
    println!("worst slerp error: {worst:.1e} rad");
    assert!(worst < 1e-5);
}
