use std::f64::consts::{FRAC_PI_2, PI};

use glam::{DQuat, DVec3};
use tickline::layout::Field;
use tickline::layout::FieldKind::*;

use crate::pair::{drawn, radians_between};

fn one(kind: tickline::layout::FieldKind) -> [Field; 1] {
    [Field::new(0, kind, 1)]
}

fn about_z(radians: f64) -> [f64; 4] {
    DQuat::from_rotation_z(radians).to_array()
}

#[test]
fn vectors_move_in_a_straight_line() {
    let from = [0.0f32, 8.0, -4.0];
    assert_eq!(
        drawn(&[Field::new(0, F32, 3)], from, [4.0, 0.0, -4.0], 0.25),
        [[1.0, 6.0, -4.0]; 3]
    );
}

#[test]
fn doubles_keep_their_precision_far_from_the_origin() {
    for x in drawn(&one(F64), 1e9, 1e9 + 0.003, 1.0 / 3.0) {
        assert!((x - (1e9f64 + 0.001)).abs() < 1e-6);
    }
}

#[test]
fn an_angle_from_359_to_1_degrees_passes_through_0() {
    for (time, expected) in [(0.25, 359.5f32), (0.5, 0.0), (0.75, 0.5)] {
        assert_eq!(drawn(&one(DegreesF32), 359.0, 1.0, time), [expected; 3]);
    }
}

#[test]
fn a_phase_passes_through_1_and_stays_within_its_loop() {
    let fields = [Field::new(0, PhaseF32, 1).with_extrapolation()];
    for (from, to, time, expected) in [
        (0.96f32, 0.03, 0.5, 0.995),
        (0.96, 0.03, 0.8, 0.016),
        (0.03, 0.96, 0.5, 0.995),
        (0.86, 0.96, 1.7, 0.03),
        (3.96, 4.03, 0.8, 4.016),
    ] {
        for phase in drawn(&fields, from, to, time) {
            assert!((phase - expected).abs() < 1e-6, "{phase} is not {expected}");
        }
    }
}

#[test]
fn angles_about_zero_stay_about_zero() {
    assert_eq!(drawn(&one(DegreesF64), 170.0, -170.0, 0.75), [-175.0; 3]);
    for angle in drawn(&one(RadiansF64), -3.0, 3.0, 0.25) {
        assert!((angle - (-3.0 - (PI - 3.0) / 2.0)).abs() < 1e-12);
    }
}

#[test]
fn a_quaternion_and_its_negation_make_no_turn() {
    let rotation = DQuat::from_axis_angle(DVec3::new(0.6, 0.0, 0.8), 1.0).as_quat();
    for shown in drawn(&one(QuatF32), rotation.to_array(), (-rotation).to_array(), 0.5) {
        assert_eq!(shown, rotation.to_array());
    }
}

#[test]
fn a_rotation_turns_at_a_steady_rate_by_the_shortest_path() {
    for shown in drawn(&one(QuatF64), about_z(0.0), about_z(3.0 * FRAC_PI_2), 0.2) {
        assert!(radians_between(shown, about_z(-0.2 * FRAC_PI_2)) < 1e-5);
    }
}

#[test]
fn a_zeroed_quaternion_gives_no_nan() {
    for time in [0.5, 1.5] {
        let fields = [Field::new(0, QuatF32, 1).with_extrapolation()];
        assert_eq!(drawn(&fields, [0.0f32; 4], [0.0; 4], time), [[0.0; 4]; 3]);
    }
}

#[test]
fn integers_round_to_the_nearest_over_their_whole_range() {
    assert_eq!(drawn(&one(U8), 255u8, 0, 0.25), [191; 3]);
    assert_eq!(drawn(&one(I8), -128i8, 127, 0.5), [0; 3]);
    assert_eq!(drawn(&one(U16), 0u16, 1, 0.5), [1; 3]);
    assert_eq!(drawn(&one(I16), -10i16, -20, 0.26), [-13; 3]);
    assert_eq!(drawn(&one(U32), u32::MAX, u32::MAX - 4, 0.25), [u32::MAX - 1; 3]);
    assert_eq!(drawn(&one(I32), i32::MIN, i32::MAX, 0.75), [(1 << 30) - 1; 3]);
}

#[test]
fn wrapping_integers_take_the_short_way() {
    assert_eq!(drawn(&one(Wrapping8), 250u8, 10, 0.5), [2; 3]);
    assert_eq!(drawn(&one(Wrapping16), i16::MAX - 1, i16::MIN + 2, 0.5), [i16::MIN; 3]);
    assert_eq!(drawn(&one(Wrapping32), 1u32, u32::MAX - 2, 0.5), [u32::MAX; 3]);
}

#[test]
fn extrapolated_integers_stop_at_their_limits_unless_they_wrap() {
    let moving = |kind| [Field::new(0, kind, 1).with_extrapolation()];
    assert_eq!(drawn(&moving(U8), 100u8, 20, 1.5), [0; 3]);
    assert_eq!(drawn(&moving(Wrapping8), 100u8, 20, 1.5), [236; 3]);
}

#[test]
fn stepped_and_undescribed_bytes_change_at_the_later_snapshot() {
    let fields = [Field::new(0, Bytes, 1), Field::new(1, U8, 1)];
    assert_eq!(drawn(&fields, [1u8, 0, 1], [9, 100, 9], 0.99), [[1, 99, 1]; 3]);
    assert_eq!(drawn(&fields, [1u8, 0, 1], [9, 100, 9], 1.0), [[9, 100, 9]; 3]);
}

#[test]
fn a_hermite_curve_follows_a_thrown_ball_exactly() {
    let fields = [Field::new(8, F64, 1).with_velocity(0).with_hermite(), Field::new(0, F64, 1)];
    let ball = |t: f64| [5.0 - 10.0 * t, 5.0 * t - 5.0 * t * t];
    assert_eq!(drawn(&fields, ball(0.0), ball(1.0), 0.25), [ball(0.25); 3]);
}

#[test]
fn a_hermite_rotation_follows_a_wheel_that_speeds_up() {
    let fields = [Field::new(0, QuatF64, 1).with_velocity(32).with_hermite()];
    let wheel = |t: f64| {
        let [x, y, z, w] = about_z(0.5 * t * t);
        [x, y, z, w, 0.0, 0.0, t]
    };
    for [x, y, z, w, ..] in drawn(&fields, wheel(0.0), wheel(1.0), 0.5) {
        assert!(radians_between([x, y, z, w], about_z(0.125)) < 2e-3);
    }
}

#[test]
fn an_angular_velocity_turns_about_the_parents_axes() {
    let tilted = DQuat::from_rotation_x(1.0);
    let [x, y, z, w] = tilted.to_array();
    let payload = [x, y, z, w, 0.0, 0.0, 2.0];
    let expected = (DQuat::from_rotation_z(1.0) * tilted).to_array();
    for [x, y, z, w, ..] in
        drawn(&[Field::new(0, QuatF64, 1).with_velocity(32)], payload, payload, 1.5)
    {
        assert!(radians_between([x, y, z, w], expected) < 1e-12);
    }
}

#[test]
fn a_rotation_that_asks_keeps_turning_as_it_did() {
    let fields = [Field::new(0, QuatF64, 1).with_extrapolation()];
    for shown in drawn(&fields, about_z(0.2), about_z(0.6), 1.5) {
        assert!(radians_between(shown, about_z(0.8)) < 1e-12);
    }
}

#[test]
fn a_move_past_the_snap_distance_blends_no_field() {
    let fields = [Field::new(0, F32, 2).with_snap_distance(5.0), Field::new(8, F32, 1)];
    assert_eq!(drawn(&fields, [0.0f32; 3], [3.0, 4.0, 2.0], 0.5), [[1.5, 2.0, 1.0]; 3]);
    assert_eq!(drawn(&fields, [0.0f32; 3], [3.0, 4.1, 2.0], 0.5), [[0.0; 3]; 3]);
}
