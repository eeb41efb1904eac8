use proptest::prelude::*;
use tickline::motion::{Blend, Change, Heard, Train};

use crate::support::seeded;
use crate::{assert_near, assert_refused, derivative};

fn motion(train: &Train, time: f64) -> (f64, f64) {
    let sample = train.sample(time).unwrap();
    (sample.value, sample.velocity)
}

fn cruising() -> Train {
    Train::new(0.0, 0.0, 20.0).unwrap()
}

#[test]
fn actions_are_evaluated_in_closed_form_in_any_order() {
    let mut train = Train::default();
    train.accelerate(0.0, 10.0, 20.0, 2.0).unwrap();
    train.brake(0.0, 30.0, 4.0).unwrap();
    assert_eq!(
        [1e6, 15.0, 32.5, 5.0, 25.0].map(|time| motion(&train, time)),
        [(350.0, 0.0), (25.0, 10.0), (337.5, 10.0), (0.0, 0.0), (200.0, 20.0)]
    );
    let sample = train.sample(35.0).unwrap();
    assert_eq!((sample.target, sample.arrival_time, sample.finished), (350.0, 35.0, true));
}

#[test]
fn a_trip_between_stations_ramps_cruises_and_brakes() {
    let mut train = Train::default();
    assert_eq!(train.stop_at(0.0, 0.0, 550.0, 20.0, 2.0, 4.0), Ok(Change::Scheduled));
    assert_eq!(
        [10.0, 30.0, 35.0].map(|time| motion(&train, time)),
        [(100.0, 20.0), (500.0, 20.0), (550.0, 0.0)]
    );
}

#[test]
fn a_stop_too_near_is_still_met_and_reported() {
    let mut train = cruising();
    assert_eq!(train.stop_at(0.0, 0.0, 10.0, 20.0, 1.0, 1.0), Ok(Change::HardStop));
    assert_eq!([0.5, 1.0].map(|time| motion(&train, time)), [(7.5, 10.0), (10.0, 0.0)]);
}

#[test]
fn an_action_repeated_on_every_tick_changes_nothing() {
    type Action = fn(&mut Train, f64) -> tickline::Result<Change>;
    let actions: [Action; 3] = [
        |train, time| train.stop_at(time, time, 700.3, 30.0, 1.1, 1.3),
        |train, time| train.accelerate(time, time, -5.0, 1.7),
        |train, time| train.brake(time, time, 0.9),
    ];
    for action in actions {
        let mut train = cruising();
        assert_eq!(action(&mut train, 0.0), Ok(Change::Scheduled));
        for tick in 1..3600 {
            assert_eq!(action(&mut train, f64::from(tick) / 60.0), Ok(Change::Unchanged), "{tick}");
        }
    }
}

#[test]
fn a_brake_bites_within_a_quarter_second_of_a_throttle_on_every_tick() {
    for (ticks, lead) in (1..200).flat_map(|ticks| [(ticks, 0.0), (ticks, 0.21)]) {
        let (mut train, time_of) = (cruising(), |tick: i32| f64::from(tick) / 60.0);
        for tick in 0..ticks {
            let (before, start) = (train, time_of(tick) + lead);
            train.accelerate(time_of(tick), start, 30.0 + 0.1 * f64::from(tick), 1.0).unwrap();
            assert_eq!(motion(&train, start - 0.999), motion(&before, start - 0.999));
        }
        let start = time_of(ticks) + lead;
        train.brake(time_of(ticks), start, 4.0).unwrap();
        assert!(motion(&train, start + 0.24).1 < motion(&train, start + 0.235).1, "{ticks}");
    }
}

#[test]
fn a_bad_action_names_its_argument_and_changes_nothing() {
    let mut train = cruising();
    assert_refused(train.accelerate(0.0, 0.0, 5.0, 0.0), "acceleration");
    assert_refused(train.brake(0.0, 0.0, -1.0), "braking");
    assert_refused(train.stop_at(0.0, 0.0, f64::NAN, 1.0, 1.0, 1.0), "distance");
    assert_refused(train.stop_at(0.0, 0.0, 1e12, 1e-3, 1.0, 1.0), "time at speed");
    assert_eq!(train, cruising());
}

#[test]
fn braking_heard_late_keeps_distance_and_speed_continuous() {
    let (mut server, mut held, mut blend) = (cruising(), Train::default(), Blend::default());
    held.receive(&mut blend, &server, 0.0, 1.0).unwrap();
    server.brake(1.0, 1.0, 4.0).unwrap();
    assert_eq!(held.receive(&mut blend, &server, 1.5, 1.0), Ok(Heard::Late));
    let shown = held.sample_blended(&blend, 1.5).unwrap();
    assert_eq!((shown.value, shown.velocity, shown.blending), (30.0, 20.0, true));
    assert_eq!(held.sample_blended(&blend, 2.5), server.sample(2.5));
}

proptest! {
    #![proptest_config(seeded(512))]

    #[test]
    fn it_stops_exactly_from_any_speed_within_its_limits(
        speed in -40.0..40.0f64,
        stop in -2000.0..2000.0f64,
        top in 1.0..40.0f64,
        (acceleration, braking) in (0.2..5.0f64, 0.2..5.0f64),
    ) {
        let mut train = Train::new(0.0, 0.0, speed).unwrap();
        let change = train.stop_at(0.0, 0.0, stop, top, acceleration, braking).unwrap();
        let is_too_near = speed * stop > 0.0 && speed * speed > 2.0 * braking * stop.abs();
        assert_eq!(change == Change::HardStop, is_too_near);
        let arrival = train.sample(0.0).unwrap().arrival_time;
        assert_eq!(motion(&train, arrival), (stop, 0.0));

        let step = arrival / 500.0;
        let hardest = if is_too_near { speed * speed / stop.abs() } else { acceleration.max(braking) };
        for time in (0..=500).map(|index| f64::from(index) * step) {
            let (before, after) = (motion(&train, time - step), motion(&train, time));
            assert_near(after.1, derivative(|t| motion(&train, t).0, time), 1e-5 * (1.0 + hardest));
            assert_near(after.1, before.1, hardest * step * 1.000_001);
            assert_near(after.0 - before.0, 0.5 * (before.1 + after.1) * step, hardest * step * step);
            assert!(after.1.abs() <= top.max(speed.abs()) + 1e-9);
        }
    }
}
