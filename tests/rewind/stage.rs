//! Small worlds at 60 Hz, for the stories that the other files tell.

use std::ops::RangeInclusive;

use tickline::clock::{Clock, ClockConfig, View};
use tickline::rewind::{Body, Claim, Filter, Hit, Hitbox, Pose, Ray, Rewind, RewindConfig, Shape};

pub const TARGET: u64 = 7;
pub const ROUND_TRIP: f64 = 0.15;

pub fn configured(change: impl FnOnce(&mut RewindConfig)) -> tickline::Result<Rewind> {
    let mut config = RewindConfig::default();
    (config.max_entities, config.max_hitboxes) = (16, 64);
    change(&mut config);
    Rewind::new(&config, &Clock::new(&ClockConfig::authority()).unwrap())
}

pub fn empty() -> Rewind {
    configured(|_| ()).unwrap()
}

pub fn ball(radius: f32) -> Hitbox {
    Hitbox::new(Shape::Sphere { radius }, [0.0; 3])
}

pub fn body_at(entity: u64, x: f64) -> Body {
    Body::new(entity, Pose::at([x, 0.0, 0.0]))
}

pub fn riding(parent: u64, mut body: Body) -> Body {
    body.parent = Some(parent);
    body
}

/// Records each tick's bodies, as balls half a metre across.
pub fn play(rewind: &mut Rewind, ticks: RangeInclusive<i64>, bodies: impl Fn(i64) -> Vec<Body>) {
    for tick in ticks {
        rewind.begin_tick(tick).unwrap();
        bodies(tick).iter().for_each(|body| rewind.record(body, &[ball(0.25)]).unwrap());
    }
}

/// Ticks 0 to 120.
pub fn played(bodies: impl Fn(i64) -> Vec<Body>) -> Rewind {
    let mut rewind = empty();
    play(&mut rewind, 0..=120, bodies);
    rewind
}

/// A curve, so that every pair of ticks blends to a position of its own.
pub fn curve(tick: i64) -> f64 {
    (tick * tick) as f64 / 100.0
}

pub fn on_curve(tick: i64) -> Vec<Body> {
    vec![body_at(TARGET, curve(tick))]
}

/// The curve at `tick`, as drawn from the snapshots of two ticks.
pub fn chord(tick: f64, from: i64, to: i64) -> f64 {
    curve(from) + (curve(to) - curve(from)) * (tick - from as f64) / (to - from) as f64
}

pub fn view(tick: f64, from: i64, to: i64) -> View {
    View { render_time: tick / 60.0, from_time: from as f64 / 60.0, to_time: to as f64 / 60.0 }
}

/// Made by the input of tick 120.
pub fn claim(tick: f64, from: i64, to: i64) -> Claim<'static> {
    Claim::new(120, view(tick, from, to), ROUND_TRIP)
}

pub fn seen_x(rewind: &Rewind, claim: &Claim, entity: u64) -> Option<f64> {
    rewind.scene(claim).unwrap().pose(entity).ok().map(|pose| pose.position[0])
}

/// A shot along z that crosses the x axis at `x`.
pub fn shoot(rewind: &Rewind, claim: &Claim, x: f64) -> Option<Hit> {
    let ray = Ray::new([x, 0.0, -10.0], [0.0, 0.0, 1.0]);
    rewind.scene(claim).unwrap().raycast(&ray, &Filter::default()).unwrap()
}

/// Checks the pose, and that shots a millimetre to either side of its edge agree with it.
#[track_caller]
pub fn assert_seen_at(rewind: &Rewind, claim: &Claim, entity: u64, x: f64) {
    let seen = seen_x(rewind, claim, entity).expect("the entity should be alive");
    assert!((seen - x).abs() < 1e-9, "seen at {seen}, not at {x}");
    let hits = |offset| shoot(rewind, claim, x + offset).is_some_and(|hit| hit.entity == entity);
    assert_eq!([-0.251, -0.249, 0.249, 0.251].map(hits), [false, true, true, false]);
}
