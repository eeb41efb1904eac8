//! Hitboxes that clients pose by an animation.

use std::f64::consts::TAU;

use tickline::rewind::{Hitbox, Shape};

use crate::stage::*;

/// A foot that swings half a metre each way, twice a second.
fn swing(tick: f64) -> f64 {
    0.5 * (2.0 * TAU * tick / 60.0).sin()
}

/// Of 400 shots within 1 cm of the foot's edge, half of them to miss.
fn judged_as_seen(animated: bool) -> usize {
    let mut rewind = empty();
    for tick in 60..=120 {
        let mut body = body_at(TARGET, 0.05 * tick as f64);
        body.animated = animated;
        let foot =
            Hitbox::new(Shape::Sphere { radius: 0.1 }, [swing(tick as f64) as f32, 0.0, 0.0]);
        rewind.begin_tick(tick).unwrap();
        rewind.record(&body, &[foot]).unwrap();
    }
    let shots = (0..100).flat_map(|step| [-0.11, -0.09, 0.09, 0.11].map(|off: f64| (step, off)));
    let is_as_seen = |&(step, off): &(i32, f64)| {
        let tick = 93.0 + 0.26 * f64::from(step);
        let from = tick as i64 / 3 * 3;
        let hit = shoot(&rewind, &claim(tick, from, from + 3), 0.05 * tick + swing(tick) + off);
        hit.is_some() == (off.abs() < 0.1)
    };
    shots.filter(is_as_seen).count()
}

#[test]
fn a_swinging_foot_is_judged_on_its_curve_and_not_between_snapshots() {
    let counts = [true, false].map(judged_as_seen);
    println!("of 400, animated and not: {counts:?}");
    assert!(counts[0] == 400 && counts[1] < 360);
}
