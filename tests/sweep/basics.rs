//! What `tests/clock` holds a bare clock to, played through the server and client handles.

use crate::checks::{assert_normal, assert_under};
use crate::handles::Handles;
use crate::invariants::no_time_steps_back;
use crate::netcode::Netcode;
use crate::record::{Moment, times};
use crate::scenario::{Scenario, Trouble, Way};

type World = crate::world::World<Handles>;

const PLAIN: Scenario = Scenario { server_frame_rate: 60.0, ..Scenario::PLAIN };

/// A datagram that the server sends at about `time`.
fn datagram_at(scenario: Scenario, time: f64) -> Vec<u8> {
    let mut world = World::played(scenario, time);
    loop {
        if let Some((_, datagram)) = world.down.receive(f64::INFINITY) {
            return datagram;
        }
        world.run_until(world.record.frames.0.last().unwrap().0 + 0.02);
    }
}

#[test]
fn displaced_playback_converges_without_overshooting_into_starvation() {
    let game = World::played(PLAIN.with(Trouble::steady_queue(Way::Down, 0.1), 0.0, 10.0), 16.0);
    assert_eq!(game.record.frames.share(10.0..16.0, |moment| moment.picture.starved != 0), 0.0);
    assert_normal(&game, 15.0..16.0);
}

#[test]
fn the_delay_is_back_to_normal_within_five_seconds_of_an_outage() {
    for trouble in [Trouble::Loss(Way::Both, 1.0), Trouble::Hold(Way::Both, 0.0)] {
        assert_normal(&World::played(PLAIN.with(trouble, 10.0, 11.0), 16.0), 15.5..16.0);
    }
}

#[test]
fn a_suspension_gives_one_jump_and_no_burst_of_ticks() {
    for (is_counted, seconds) in [(true, 30.0), (false, 30.0), (true, 10.0), (false, 10.0)] {
        let end = 10.0 + seconds;
        let game =
            World::played(PLAIN.with(Trouble::Suspension { is_counted }, 10.0, end), end + 5.0);
        let after = game.record.frames.during(end..end + 5.0).map(|moment| moment.picture);
        let jumps = after.clone().filter(|picture| picture.frame.jumped).count();
        assert_eq!(jumps, 1, "{}", game.scenario);
        assert!(after.into_iter().all(|picture| picture.simulated <= 16));
        assert_under(game.record.late(end + 2.0..end + 5.0), 0.01, "lateness", &game.scenario);
    }
}

#[test]
fn one_very_slow_reply_moves_the_server_time_by_under_two_milliseconds() {
    let calm = Scenario { delay: 0.025, has_exact_stamps: true, overtakes: true, ..PLAIN };
    for way in [Way::Down, Way::Up] {
        let scenario = calm.with(Trouble::steady_queue(way, 4.95), 10.0, 10.05);
        let error = World::played(scenario, 20.0).record.frames.worst(5.0..20.0, Moment::error);
        assert_under(error, 0.002, "the error", &scenario);
    }
}

#[test]
fn a_restart_is_reported_once_and_a_stray_old_packet_does_not_undo_it() {
    let scenario = PLAIN.with(Trouble::Restart(0.0), 10.0, 10.1);
    let mut game = World::played(scenario, 12.0);
    game.netcode.client_receive(scenario.client_start + 12.0, &datagram_at(scenario, 9.9));
    game.run_until(15.0);
    no_time_steps_back(&game).unwrap();
    assert_eq!(game.record.frames.share(11.0..15.0, Moment::is_astray), 0.0);
    assert!(game.record.frames.worst(11.0..15.0, |moment| moment.delay().abs()) < 0.15);
}

#[test]
fn a_wildly_wrong_timestamp_changes_nothing() {
    let shown = |world: World| -> Vec<_> {
        let pictures = world.record.frames.0.into_iter().map(|(_, moment)| moment.picture);
        pictures.map(|picture| (picture.frame, picture.drawn)).collect()
    };
    let expected = shown(World::played(PLAIN, 15.0));
    for sent in [1.0, 11.0, 60.0] {
        let mut game = World::played(PLAIN, 10.0);
        game.netcode.client_receive(PLAIN.client_start + 10.0, &datagram_at(PLAIN, sent));
        game.run_until(15.0);
        assert!(shown(game) == expected, "the one sent at {sent} s");
    }
}

#[test]
fn day_365_gives_the_same_results_as_day_0() {
    const YEAR: f64 = 365.0 * 86_400.0;
    let [young, old] = [0.0, YEAR].map(|start| {
        let scenario = Scenario { jitter: 0.005, loss: 0.02, skew: 50e-6, ..PLAIN };
        World::played(Scenario { server_start: start, client_start: start, ..scenario }, 30.0)
            .record
    });
    for (young, old) in young.frames.during(1.0..30.0).zip(old.frames.during(1.0..30.0)) {
        for (young, old) in times(&young.picture.frame).into_iter().zip(times(&old.picture.frame)) {
            assert!((old - YEAR - young).abs() < 1e-6, "{young} and {old}");
        }
    }
}

/// On the way, every number of 16 bits in the datagrams wraps around.
#[test]
fn each_of_a_million_ticks_comes_once() {
    let sparse = Scenario { frame_rate: 5.0, server_frame_rate: 5.0, ticks_per_send: 12, ..PLAIN };
    let game = World::played(Scenario { has_exact_stamps: true, ..sparse }, 16_700.0);
    no_time_steps_back(&game).unwrap();
    for (from, to) in game.record.steps(10.0..f64::INFINITY) {
        assert_eq!(from.ticks.into_iter().end, to.ticks.first);
    }
    let pictures = game.record.frames.during(10.0..f64::INFINITY).map(|moment| moment.picture);
    assert!(pictures.clone().all(|picture| picture.simulated == picture.frame.ticks.count));
    assert!(pictures.map(|picture| picture.simulated).sum::<u32>() > 1_000_000);
    assert!(game.record.frames.share(10.0..f64::INFINITY, Moment::is_astray) < 1e-4);
}

#[test]
fn no_timeline_decreases_in_frames_of_random_length() {
    for frame_rate in [3.0, 20.0, 500.0] {
        let scenario = Scenario { frame_rate, frame_spread: 1.0, jitter: 0.02, ..PLAIN };
        no_time_steps_back(&World::played(scenario, 30.0)).unwrap();
    }
}

#[test]
fn ten_seconds_at_160_frames_a_second_have_600_ticks() {
    let scenario = Scenario { frame_rate: 160.0, server_frame_rate: 160.0, ..PLAIN };
    let record = World::played(scenario, 20.0).record;
    let simulated: u32 = record.frames.during(10.0..20.0).map(|it| it.picture.simulated).sum();
    assert!((599..=601).contains(&simulated), "{simulated}");
    assert!((599..=601).contains(&record.ticks.during(10.0..20.0).count()));
}

#[test]
fn an_hour_of_drift_stays_within_a_millisecond() {
    for (has_exact_stamps, limit) in [(true, 0.001), (false, 0.001 + 0.5 / 30.0)] {
        let sparse = Scenario { frame_rate: 30.0, server_frame_rate: 30.0, tick_rate: 10, ..PLAIN };
        let scenario =
            Scenario { delay: 0.1, skew: 100e-6, has_exact_stamps, ticks_per_send: 1, ..sparse };
        let error = World::played(scenario, 3600.0).record.frames.worst(5.0..3600.0, Moment::error);
        assert_under(error, limit, "the error", &scenario);
    }
}

#[test]
fn a_frozen_server_catches_up_16_ticks_and_clients_follow() {
    let game = World::played(PLAIN.with(Trouble::ServerFreeze, 10.0, 10.5), 16.0);
    let (woke, _) = *game.record.ticks.0.iter().find(|(time, _)| *time >= 10.5).unwrap();
    assert_eq!(game.record.ticks.during(10.0..woke + 1e-6).count(), 16);
    no_time_steps_back(&game).unwrap();
    assert_under(game.record.late(11.0..16.0), 0.01, "lateness", &game.scenario);
    assert_normal(&game, 15.5..16.0);
}
