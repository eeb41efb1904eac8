//! Lifts, trains and game time, which every machine works out from a timestamp.

use std::collections::BTreeMap;

use tickline::clock::{DelayPolicy, Span};
use tickline::layout::Layout;
use tickline::link::Conditions;
use tickline::motion::{Curve, GameTime, Mover, Pose, Sample, Train, Trip};
use tickline::replication::*;

use crate::rig::*;

const TRAIN: usize = LIFT + 1;
const GAME_TIME: usize = LIFT + 2;

/// Two players, on round trips of 150 ms and 60 ms.
fn playing() -> Rig {
    let mut schema = schema();
    for (mode, size) in [(Mode::Train, Train::SIZE), (Mode::GameTime, GameTime::SIZE)] {
        let mut config = KindConfig::new(mode);
        config.max_entities = 1;
        schema.add_kind(&Layout::new(size, &[]).unwrap(), &config).unwrap();
    }
    let mut rig = Rig::new(&schema, &ServerConfig::default());
    rig.join(1, Conditions::steady(0.075));
    rig.join(2, STEADY);
    rig.wait(3.0);
    rig
}

/// The motion of entity 7 in each tick: on the server, then as each player first predicted it.
#[derive(Default)]
struct Log([BTreeMap<i64, Sample>; 3]);

impl Script for Log {
    fn tick(&mut self, server: &mut Server, tick: Tick) {
        self.0[0].insert(tick.number, server.sample_motion(7).unwrap());
    }

    fn predict(&mut self, player: &mut Player, tick: Tick, _: Input) {
        if let Some(sample) = player.client.sample_motion(7).unwrap() {
            self.0[player.id as usize].entry(tick.number).or_insert(sample);
        }
    }
}

#[test]
fn a_lift_has_the_same_height_at_both_ends_in_each_tick_also_on_a_younger_server() {
    let mut rig = playing();
    for _ in 0..2 {
        rig.server.spawn(LIFT, 7, None, &Mover::default().to_bytes()).unwrap();
        rig.wait(2.0);
        let mut log = Log::default();
        for (height, seconds) in [(4.0, 3.0), (0.0, 1.0), (6.0, 3.0)] {
            rig.server.send_mover(7, &Trip::at_speed(Curve::Linear, 2.0), height).unwrap();
            rig.play(seconds, &mut log);
        }
        let [truth, players @ ..] = &log.0;
        assert_eq!(truth.last_key_value().unwrap().1.value, 6.0);
        for predicted in players {
            let pairs = predicted.iter().filter_map(|(tick, own)| Some((own, truth.get(tick)?)));
            assert!(pairs.clone().count() > 400);
            pairs.for_each(|(own, truth)| assert_eq!(own.value, truth.value));
        }
        rig.restart();
    }
}

#[test]
fn a_brake_after_a_throttle_on_every_tick_bites_within_a_quarter_second_for_everyone() {
    for ticks in [3, 7, 64, 100] {
        let (mut rig, mut train) = (playing(), Train::default());
        rig.server.spawn(TRAIN, 7, None, &train.to_bytes()).unwrap();
        rig.wait(1.0);
        let (mut log, mut start) = (Log::default(), 0.0);
        for order in 0..=ticks {
            let now = rig.server.time();
            start = rig.server.schedule_start().unwrap();
            match order < ticks {
                true => train.accelerate(now, start, 30.0 + f64::from(order), 5.0),
                false => train.brake(now, start, 0.5),
            }
            .unwrap();
            rig.server.set_state(7, &train.to_bytes()).unwrap();
            rig.play(0.0, &mut log);
        }
        rig.play(1.0, &mut log);
        let tick = ((start + 0.25) * 60.0).ceil() as i64;
        for speeds in &log.0 {
            assert!(speeds[&(tick + 1)].velocity < speeds[&tick].velocity, "{ticks}");
        }
    }
}

#[test]
fn game_time_is_continuous_through_changes_of_speed_and_a_pause_fills_no_buffer() {
    // With no notice, every change is heard late.
    for gives_notice in [true, false] {
        let (mut rig, mut game) = (playing(), GameTime::default());
        rig.server.spawn(GAME_TIME, 7, None, &game.to_bytes()).unwrap();
        rig.wait(1.0);
        let mut readings = [Vec::new(), Vec::new()];
        for (speed, seconds) in [(2.0, 2.0), (0.0, 20.0), (1.0, 3.0)] {
            let now = rig.server.time();
            let start = if gives_notice { rig.server.schedule_start().unwrap() } else { now };
            game.set_speed(now, start, speed).unwrap();
            rig.server.set_state(7, &game.to_bytes()).unwrap();
            rig.run(
                seconds,
                |_, _| {},
                |player| {
                    let reading = player.client.sample_motion(7).unwrap().unwrap().value;
                    readings[player.id as usize - 1].push(reading);
                    assert!(player.frame.input_time - player.frame.view.render_time < 0.3);
                },
            );
        }
        for (player, readings) in rig.players.iter_mut().zip(readings) {
            assert!(readings.is_sorted() && largest_step(&readings) < 4.0 / 60.0);
            let time = player.client.entity(7).unwrap().time;
            assert_eq!(readings[readings.len() - 1], game.sample(time).unwrap().0);
        }
    }
}

#[test]
fn a_ride_that_is_over_before_playback_reaches_it_is_drawn_in_the_world() {
    let mut rig = Rig::playing(1, STEADY);
    let buffer = DelayPolicy::fixed(Span::Seconds(0.6));
    rig.player(1).client.set_render_policy(buffer).unwrap();
    let platform = Pose::at([100.0, 0.0, 0.0]);
    rig.server.spawn(LIFT, 7, None, &Mover::default().to_bytes()).unwrap();
    rig.server.set_pose(7, &platform).unwrap();
    rig.server.add(CRATE, 8, None, Body::at(101.0));
    rig.wait(10.0);
    rig.player(1).client.set_pose(7, &platform).unwrap();
    for (parent, seconds) in [(Some(7), 0.1), (None, 3.0)] {
        rig.server.set_parent(8, parent).unwrap();
        let check = |player: &mut Player| {
            let x = player.picture(CRATE)[0].1.x();
            assert!((x - 101.0).abs() < 0.01, "{x}");
        };
        rig.run(seconds, |_, _| {}, check);
    }
}
