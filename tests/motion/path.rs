use std::cell::Cell;
use std::f64::consts::TAU;

use glam::DVec3;
use proptest::prelude::*;
use tickline::ErrorKind;
use tickline::motion::{Axis, Ends, Facing, Path, PathConfig, Shape};

use crate::pose::{assert_close, assert_velocities_match, rotation};
use crate::support::{seeded, with_memory_for};
use crate::{assert_near, assert_refused};

const CORNER: [[f64; 3]; 3] = [[0.0, 0.0, 0.0], [0.0, 0.0, 30.0], [40.0, 0.0, 30.0]];

pub fn config(shape: Shape, ends: Ends) -> PathConfig {
    let mut config = PathConfig::default();
    (config.shape, config.ends) = (shape, ends);
    config
}

/// A level ring around the origin, which starts at `radius` on the X axis.
pub fn ring(radius: f64) -> Path {
    let point = |index| {
        let (sine, cosine) = libm::sincos(TAU * f64::from(index) / 64.0);
        [radius * cosine, 0.0, radius * sine]
    };
    Path::new(&config(Shape::Curved, Ends::Closed), &(0..=64).map(point).collect::<Vec<_>>())
        .unwrap()
}

fn position(path: &Path, distance: f64) -> DVec3 {
    path.pose(distance, 0.0).unwrap().position.into()
}

/// Random turns, with steps from 1 to 100 units long.
fn any_points() -> impl Strategy<Value = Vec<[f64; 3]>> {
    let step = (prop::array::uniform3(-1.0..1.0), 0.0..2.0f64);
    prop::collection::vec(step, 3..10).prop_map(|steps| {
        let walk = steps.into_iter().scan(DVec3::ZERO, |at, (direction, scale)| {
            *at += DVec3::from(direction).normalize() * 10f64.powf(scale);
            Some(at.to_array())
        });
        walk.collect()
    })
}

#[test]
fn a_straight_path_clamps_extends_or_closes() {
    let path = |ends| Path::new(&config(Shape::Straight, ends), &CORNER).unwrap();
    let [clamped, extended, closed] = [Ends::Clamped, Ends::Extended, Ends::Closed].map(path);
    assert_near(clamped.length(), 70.0, 1e-12);
    assert_close(position(&clamped, 40.0), [10.0, 0.0, 30.0], 1e-12);
    assert_close(position(&clamped, 99.0), CORNER[2], 1e-12);
    assert_eq!(clamped.pose(99.0, 5.0).unwrap().velocity, [0.0; 3]);
    assert_close(position(&extended, -5.0), [0.0, 0.0, -5.0], 1e-12);
    assert_close(position(&closed, -5.0), [4.0, 0.0, 3.0], 1e-12);
    assert_close(position(&closed, 1240.0), [10.0, 0.0, 30.0], 1e-10);
}

#[test]
fn a_ring_has_a_circles_length_and_its_stations_come_round_again() {
    let ring = ring(100.0);
    assert_near(ring.length(), TAU * 100.0, 0.01);
    let station = ring.distance_of_point(16).unwrap();
    let next = ring.distance_ahead(1000.0, station).unwrap();
    assert_near(next, station + 2.0 * ring.length(), 1e-9);
    assert_eq!(ring.distance_ahead(next, station), Ok(next));
    assert_close(position(&ring, next), [0.0, 0.0, 100.0], 1e-9);
}

#[test]
fn the_nose_follows_the_path_in_y_up_and_z_up_worlds() {
    let worlds = [
        (Axis::Y, Axis::Z, DVec3::Y, DVec3::Z),
        (Axis::Z, Axis::X, DVec3::Z, DVec3::X),
        (Axis::Y, Axis::NegativeZ, DVec3::Y, DVec3::NEG_Z),
    ];
    for (up_axis, forward_axis, up, forward) in worlds {
        let level = up.cross(forward);
        let turn = |facing, way: DVec3| {
            let mut config = PathConfig::default();
            (config.up, config.forward, config.facing) = (up_axis, forward_axis, facing);
            rotation(&Path::new(&config, &[[0.0; 3], way.into()]).unwrap().pose(1.0, 0.0).unwrap())
        };
        let hill = level * 4.0 + up * 3.0;
        assert_close(turn(Facing::Along, hill) * forward, hill / 5.0, 1e-12);
        assert_close(turn(Facing::Along, hill) * up, (up * 4.0 - level * 3.0) / 5.0, 1e-12);
        assert_close(turn(Facing::Level, hill) * forward, level, 1e-12);
        assert_close(turn(Facing::Fixed, hill) * forward, forward, 0.0);
        assert_close(turn(Facing::Along, up * 5.0) * forward, up, 1e-12);
        assert_close(turn(Facing::Level, up * 5.0) * forward, forward, 1e-12);
    }
}

#[test]
fn cars_trail_by_their_offsets_with_both_axles_on_the_track() {
    let ring = ring(100.0);
    let offsets = [0.0, -25.0, -50.0];
    for (car, offset) in ring.cars(10.0, 20.0, 16.0, &offsets).unwrap().zip(offsets) {
        let angle = (10.0 + offset) / 100.0;
        let outward = DVec3::new(angle.cos(), 0.0, angle.sin());
        assert_close(car.position, outward * 100.0 * 0.08f64.cos(), 0.005);
        assert_close(rotation(&car) * DVec3::Z, outward.cross(DVec3::Y), 1e-3);
    }
}

#[test]
fn a_path_that_doubles_back_gives_finite_poses() {
    let path = Path::new(&config(Shape::Curved, Ends::Closed), &CORNER[..2]).unwrap();
    for distance in (0..=120).map(f64::from) {
        let car = path.car(distance, 1.0, 4.0 * (distance % 4.0)).unwrap();
        assert_near(rotation(&car).length(), 1.0, 1e-9);
        assert_near(position(&path, distance).z, 30.0 - (distance % 60.0 - 30.0).abs(), 1e-6);
    }
}

#[test]
fn bad_points_are_named() {
    let path = |points: &[[f64; 3]]| Path::new(&PathConfig::default(), points);
    assert_refused(path(&CORNER[..1]), "point_count");
    assert_refused(path(&[CORNER[0], CORNER[1], CORNER[1]]), "numbers 1 and 2");
    assert_refused(path(&[CORNER[0], [f64::NAN; 3]]), "points");
    let line: Vec<_> = (0..=Path::MAX_POINTS).map(|x| [x as f64, 0.0, 0.0]).collect();
    assert_eq!(path(&line).unwrap_err().kind(), ErrorKind::Limit);
    assert_near(path(&line[1..]).unwrap().length(), 65_535.0, 1e-6);
}

#[test]
fn creation_survives_memory_running_out() {
    let create = |allowed| {
        let mut path = tickline::ffi::tl_path::default();
        #[allow(unsafe_code)]
        // SAFETY: three points and a handle are there.
        let status = with_memory_for(allowed, || unsafe {
            tickline::ffi::tl_path_create(std::ptr::null(), CORNER.as_ptr().cast(), 3, &mut path)
        });
        tickline::ffi::tl_path_destroy(path);
        status
    };
    let mut statuses = (0..8).map(create);
    assert_eq!(statuses.next(), Some(tickline::ffi::TL_ERROR_MEMORY));
    assert_eq!(statuses.find(|&status| status != tickline::ffi::TL_ERROR_MEMORY), Some(0));
}

#[test]
fn speed_along_random_curves_is_constant_within_a_thousandth() {
    let worst = Cell::new(0.0f64);
    proptest!(seeded(200), |(points in any_points(), is_closed: bool)| {
        let ends = if is_closed { Ends::Closed } else { Ends::Extended };
        let path = Path::new(&config(Shape::Curved, ends), &points).unwrap();
        let joins = (0..points.len()).map(|index| path.distance_of_point(index).unwrap());
        for (distance, point) in joins.clone().zip(&points) {
            assert_close(position(&path, distance), *point, 1e-9);
        }
        for distance in (0..1000).map(|step| path.length() * f64::from(step) / 1000.0).chain(joins) {
            let moved = position(&path, distance + 1e-6).distance(position(&path, distance - 1e-6));
            worst.set(worst.get().max((moved / 2e-6 - 1.0).abs()));
        }
    });
    println!("speed varies by at most {:.5}%", 100.0 * worst.get());
    assert!(worst.get() < 0.001);
}

proptest! {
    #![proptest_config(seeded(512))]

    #[test]
    fn velocities_match_numerical_derivatives(
        points in any_points(),
        facing in prop::sample::select(&[Facing::Along, Facing::Level]),
        wheelbase in prop::sample::select(&[0.0, 3.0]),
        share in -0.1..1.1f64,
    ) {
        let mut config = config(Shape::Curved, Ends::Extended);
        config.facing = facing;
        let path = Path::new(&config, &points).unwrap();
        let car = |time: f64| path.car(share * path.length() - 2.0 * time, -2.0, wheelbase).unwrap();
        assert_velocities_match(car, 0.0);
    }
}
