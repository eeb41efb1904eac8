//! Shots at the passenger of a lift, which clients draw at another time than the passenger.

use bytemuck::bytes_of_mut;
use tickline::clock::{InputDelay, Span};
use tickline::motion::{Curve, Mover, Pose, Trip};
use tickline::predict::RenderMode;
use tickline::replication::*;

use crate::rig::*;
use crate::trace::*;

const CABIN: u64 = 1;
const PASSENGER: u64 = 2;
const SHOOTER: u64 = 3;

/// For each shot, how far the passenger was judged from where it was seen, and from where it is.
fn errors(config: ClientConfig, frame_rate: f64, shooter_rides: bool) -> Vec<[f64; 2]> {
    let mut rig = Rig::watching(&schema(), config);
    rig.frame_time = frame_rate.recip();
    rig.server.spawn(LIFT, CABIN, None, &Mover::default().to_bytes()).unwrap();
    rig.server.add(CRATE, PASSENGER, None, Body::at(1.0));
    rig.server.add(AVATAR, SHOOTER, Some(1), Body::at(-1.0));
    rig.server.set_parent(PASSENGER, Some(CABIN)).unwrap();
    rig.server.set_parent(SHOOTER, shooter_rides.then_some(CABIN)).unwrap();
    rig.wait(2.0);
    rig.server.send_mover(CABIN, &Trip::at_speed(Curve::Linear, 3.0), 100.0).unwrap();

    let (mut errors, mut frames) = (Vec::new(), 0_u32);
    let tick = |server: &mut Server, _| {
        let height = server.sample_motion(CABIN).unwrap().value;
        server.set_pose(CABIN, &Pose::at([0.0, height, 0.0])).unwrap();
        let (mut input, mut body) = (Input::default(), Body::default());
        server.input(1, bytes_of_mut(&mut input)).unwrap();
        if input.buttons == FIRE && height > 1.0 {
            server.picture(1, None).unwrap().state(PASSENGER, bytes_of_mut(&mut body)).unwrap();
            errors.push(
                [input.aim[1].into(), height].map(|y| (f64::from(body.position[1]) - y).abs()),
            );
        }
    };
    rig.run(5.0, tick, |player| {
        let height = player.client.sample_motion(CABIN).unwrap().unwrap().value;
        player.client.set_pose(CABIN, &Pose::at([0.0, height, 0.0])).unwrap();
        frames += 1;
        player.input.aim = player.drawn(PASSENGER).unwrap().position;
        player.input.buttons = u32::from(frames.is_multiple_of(5));
    });
    assert!(errors.len() > 20);
    errors
}

#[test]
fn a_passenger_is_judged_where_a_bystander_saw_it() {
    for (mode, delay, frame_rate) in [
        (RenderMode::Interpolate, 0.0, 144.0),
        (RenderMode::Extrapolate, 0.0, 144.0),
        (RenderMode::Interpolate, 0.1, 35.0),
    ] {
        let mut config = ClientConfig::default();
        config.predictor.input_authority_mode = mode;
        config.clock.input_delay = InputDelay::new(Span::Seconds(delay), None);
        let errors = errors(config, frame_rate, false);
        assert!(errors.iter().all(|[from_seen, _]| *from_seen < ROUNDING), "{mode:?} {errors:?}");
    }
}

#[test]
fn a_lift_that_carries_the_shooter_is_judged_where_it_is_in_the_tick() {
    let errors = errors(ClientConfig::default(), 144.0, true);
    assert!(errors.iter().all(|[_, from_present]| *from_present < ROUNDING), "{errors:?}");
}
