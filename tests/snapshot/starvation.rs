use bytemuck::{bytes_of, bytes_of_mut};
use glam::{Quat, Vec3};
use tickline::layout::{Field, FieldKind, Layout};
use tickline::snapshot::{Interpolator, InterpolatorConfig, State};

use crate::rig::*;

fn running(time: f64) -> Body {
    Body { velocity: 10.0, ..at(10.0 * time) }
}

#[test]
fn silence_overshoots_by_the_limit_and_then_holds_still() {
    for x in [X.with_velocity(8), X.with_extrapolation()] {
        let mut rig = Rig::new(x);
        rig.push(0.95, running(0.95));
        rig.push(1.0, running(1.0));
        for (time, state, x) in [
            (1.05, State::Extrapolating, 10.5),
            (1.11, State::Stale, 11.0),
            (60.0, State::Stale, 11.0),
        ] {
            assert_eq!(rig.play(time).0, state);
            assert_near(rig.play(time).1, x);
        }
    }
}

#[test]
fn a_field_that_does_not_ask_is_not_extrapolated() {
    let mut rig = Rig::new(X.with_extrapolation());
    rig.push(0.0, Body { health: 100.0, ..at(0.0) });
    rig.push(0.05, Body { health: 20.0, ..at(1.0) });
    assert_near(rig.play(0.1).1, 2.0);
    assert_eq!(rig.sample(HERO).1.health, 20.0);
}

/// The hero stopped at 0 and was extrapolated to 1, where it has just been drawn.
fn overshot(mut rig: Rig) -> Rig {
    rig.push(0.0, running(0.0));
    assert_near(rig.play(0.1).1, 1.0);
    rig
}

#[test]
fn the_error_fades_without_a_pop_when_snapshots_resume() {
    let mut rig = overshot(Rig::new(X.with_velocity(8)));
    let mut last = 1.0;
    for frame in 0..20 {
        let time = 0.1 + f64::from(frame) / 60.0;
        if frame % 3 == 0 {
            rig.push(time + 0.1, at(0.0));
            assert_near(rig.sample(HERO).1.x, last);
        }
        let x = rig.play(time).1;
        assert!((-1e-9..0.26).contains(&(last - x)), "from {last} to {x}");
        last = x;
    }
    assert_eq!((last, rig.0.stats().fades, rig.0.bracket(HERO).0.is_fading), (0.0, 1, false));
}

#[test]
fn with_no_fade_time_the_truth_is_shown_at_once() {
    let mut rig = Rig::empty(X.with_velocity(8), |config| config.fade_time = 0.0);
    rig.0.add(HERO, &entity(0, 0.0)).unwrap();
    let mut rig = overshot(rig);
    rig.push(0.2, at(0.0));
    assert_eq!(rig.play(0.1).1, 0.0);
}

#[test]
fn no_error_is_carried_across_a_teleport() {
    let mut rig = overshot(Rig::new(X.with_velocity(8)));
    rig.push(0.15, Body { key: 1, ..at(100.0) });
    assert!(rig.play(0.11).1 > 0.9);
    assert_eq!(rig.play(0.15).1, 100.0);

    let mut rig = overshot(Rig::new(X.with_velocity(8)));
    rig.push(0.05, Body { key: 1, ..at(100.0) });
    assert_eq!(rig.play(0.11).1, 100.0);
}

#[test]
fn a_pose_that_was_never_drawn_leaves_no_error() {
    let mut rig = Rig::new(X);
    rig.play(1.0);
    rig.push(0.9, at(0.0));
    rig.push(1.1, at(2.0));
    assert_near(rig.play(1.0).1, 1.0);
}

#[test]
fn a_turn_of_any_size_fades_about_its_own_axis() {
    let layout = Layout::new(16, &[Field::new(0, FieldKind::QuatF32, 1)]).unwrap();
    let turned = |degrees: f32| {
        Quat::from_axis_angle(Vec3::new(0.6, 0.0, 0.8), degrees.to_radians())
            * Quat::from_rotation_y(1.0)
    };
    for degrees in [0.01, 20.0, 89.0, 91.0, 170.0] {
        let mut rig = Rig(Interpolator::new(&InterpolatorConfig::default(), &layout).unwrap());
        rig.0.add(HERO, &entity(0, 0.0)).unwrap();
        rig.0.push(HERO, 0.0, false, bytes_of(&turned(degrees).to_array())).unwrap();
        rig.0.advance(&[frame(0.1)]).unwrap();
        rig.0.push(HERO, 0.05, true, bytes_of(&turned(0.0).to_array())).unwrap();
        for (time, left) in [(0.1, 1.0), (0.15, 0.5), (0.21, 0.0)] {
            let mut drawn = [0.0; 4];
            rig.0.advance(&[frame(time)]).unwrap();
            rig.0.sample(HERO, bytes_of_mut(&mut drawn)).unwrap();
            assert!(Quat::from_array(drawn).abs_diff_eq(turned(degrees * left), 1e-6), "{degrees}");
        }
    }
}
