//! The estimate of the server's time.

use tickline::clock::{Clock, ClockConfig, Echo};
use tickline::link::Conditions;

use crate::game::*;

#[test]
fn an_hour_of_drift_stays_within_a_millisecond() {
    for (drift, has_exact_stamps) in [(100e-6, true), (-100e-6, true), (100e-6, false)] {
        let mut game = Game::new(Conditions::steady(0.1));
        (game.drift, game.has_exact_stamps) = (drift, has_exact_stamps);
        game.run(5.0);
        let tolerance = 0.001 + if has_exact_stamps { 0.0 } else { game.frame_time / 2.0 };
        assert_near(worst(&game.run(3600.0), Moment::error), 0.0, tolerance);
        assert_near(game.stats().drift, drift, 2e-6);
    }
}

#[test]
fn jitter_and_route_changes_hardly_move_the_server_time() {
    let mut game = Game::new(JITTERY);
    game.drift = -80e-6;
    game.run(5.0);
    for delay in [0.04, 0.12, 0.06, 0.2] {
        game.set_conditions(Conditions::steady(delay).with_jitter(0.012));
        assert_near(worst(&game.run(100.0), Moment::error), 0.0, 0.004);
    }
}

#[test]
fn one_very_slow_reply_moves_the_server_time_by_under_two_milliseconds() {
    for (up, down) in [(4.975, 0.025), (2.5, 2.5), (0.025, 4.975)] {
        let mut game = Game::warm(Conditions::steady(0.025));
        let (now, sent) = (game.local(game.now), game.server_epoch + game.now - down);
        game.clock.feed_echo(now, Echo { left: now - up - down, arrived: sent, sent }).unwrap();
        assert_near(worst(&game.run(5.0), Moment::error), 0.0, 0.002);
    }
}

#[test]
fn a_small_slip_of_the_servers_time_is_followed_within_seconds() {
    for slip in [-0.04, 0.04] {
        let mut game = Game::warm(STEADY);
        game.server_epoch += slip;
        game.run(12.0);
        assert_near(game.next_frame().error(), 0.0, 0.002);
    }
}

#[test]
fn day_365_gives_the_same_results_as_day_0() {
    const YEAR: f64 = 365.0 * 86_400.0;
    for conditions in [STEADY, JITTERY.with_loss(0.03, 2.0).with_stalls(0.1, 0.3)] {
        let [young, old] = [0.0, YEAR].map(|epoch| {
            let mut game = Game::new(conditions);
            (game.server_epoch, game.client_epoch, game.drift) = (epoch, epoch, 50e-6);
            game.run(120.0)
        });
        for (young, old) in young.iter().zip(&old).filter(|(young, _)| young.frame.started) {
            for (young, old) in times(&young.frame).into_iter().zip(times(&old.frame)) {
                assert_near(old - YEAR, young, 1e-6);
            }
        }
    }
}

#[test]
fn a_clock_with_no_tick_rate_gives_times_but_no_ticks() {
    let mut config = ClockConfig::default();
    config.tick_rate = None;
    let moment = Game::with(&config, STEADY).warmed().next_frame();
    assert_near(moment.delay(), 0.09, 0.003);
    assert_eq!((moment.frame.ticks.count, moment.frame.input_ticks.count), (0, 0));
    assert_eq!(moment.frame.predicted_time, moment.frame.server_time);
}

#[test]
fn a_spell_of_a_coarse_timer_is_forgotten_within_five_seconds() {
    for (step, spell, has_echoes) in [
        (0.1, 10.0, true),
        (0.1, 0.3, true),
        (0.05, 4.0, true),
        (0.2, 3.0, true),
        (0.1, 10.0, false),
    ] {
        let errors_after = |spell: f64| {
            let is_coarse = |time: f64| (20.0..20.0 + spell).contains(&time);
            let local =
                |time: f64| if is_coarse(time) { (time / step).floor() * step } else { time };
            let (mut clock, mut errors) = (Clock::new(&ClockConfig::default()).unwrap(), [0.0; 3]);
            for number in 6..((25.0 + spell) * 60.0) as u32 {
                let time = f64::from(number) / 60.0 + 0.004;
                let (arrival, left, sent) = (local(time - 0.01), local(time - 0.09), time - 0.05);
                if has_echoes {
                    clock.feed_echo(arrival, Echo { left, arrived: sent, sent }).unwrap();
                }
                if number % 2 == 1 {
                    clock.feed_snapshot(arrival, sent, false).unwrap();
                }
                let frame = clock.advance(local(time)).unwrap();
                errors = [frame.server_time, frame.view.render_time, frame.input_time]
                    .map(|it| it - time);
            }
            errors
        };
        for ((error, usual), tolerance) in
            errors_after(spell).into_iter().zip(errors_after(0.0)).zip([0.002, 0.02, 0.02])
        {
            assert_near(error, usual, tolerance);
        }
    }
}
