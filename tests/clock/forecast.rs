//! Stalls that come on a period.

use tickline::clock::{ClockConfig, Strategy};
use tickline::link::Conditions;

use crate::game::*;
use crate::support::allocations_in;

const STALL: f64 = 0.3;

/// Plays up to `start`, then holds back the packets of both directions and delivers them together.
fn stall_at(game: &mut Game, start: f64) {
    while game.now < start + STALL {
        let held = if game.now < start { 0.0 } else { start + STALL - game.now };
        game.set_conditions(Conditions::steady(0.04 + held));
        game.next_frame();
    }
    game.set_conditions(STEADY);
}

fn after_stalls(mut game: Game, starts: &[f64]) -> Game {
    starts.iter().for_each(|&start| stall_at(&mut game, start));
    game
}

/// By how much the delay grows in the two seconds before `time`.
fn growth_before(game: &mut Game, time: f64) -> f64 {
    let before = *game.run(time - 2.0 - game.now).last().unwrap();
    let after = *game.run(time - game.now).last().unwrap();
    after.delay() - before.delay()
}

#[track_caller]
fn assert_expects_stall(game: &mut Game, time: f64) {
    let growth = growth_before(game, time);
    assert!((0.025..0.07).contains(&growth), "{time}: {growth}");
}

#[track_caller]
fn assert_expects_none(game: &mut Game, time: f64) {
    let growth = growth_before(game, time);
    assert!(growth < 0.005, "{time}: {growth}");
}

#[test]
fn the_buffer_grows_before_the_fourth_stall_of_any_period() {
    for period in [8.0, 15.0, 37.3, 120.0] {
        let mut game = after_stalls(Game::new(STEADY), &[10.0, 10.0 + period, 10.0 + 2.0 * period]);
        assert_expects_none(&mut game, 10.0 + 2.7 * period);
        assert_expects_stall(&mut game, 10.0 + 3.0 * period);
    }
}

#[test]
fn uneven_stalls_predict_nothing() {
    let mut game = after_stalls(Game::new(STEADY), &[10.0, 22.0, 37.0]);
    for time in [49.0, 52.0, 55.0] {
        assert_expects_none(&mut game, time);
    }
}

#[test]
fn a_period_outlasts_a_stray_stall_and_a_missing_one() {
    let mut game = after_stalls(Game::new(STEADY), &[10.0, 25.0, 40.0, 46.0, 70.0]);
    assert_expects_stall(&mut game, 85.0);
}

#[test]
fn a_period_is_dropped_after_two_missing_stalls() {
    let mut game = after_stalls(Game::new(STEADY), &[10.0, 25.0, 40.0]);
    assert_expects_stall(&mut game, 70.0);
    assert_expects_none(&mut game, 85.0);
    let (moment, fresh) = (game.next_frame(), Game::warm(STEADY).next_frame());
    assert_near(moment.delay(), fresh.delay(), 0.02);
}

#[test]
fn a_new_period_replaces_the_old() {
    let mut game = after_stalls(Game::new(STEADY), &[10.0, 70.0, 130.0, 141.0, 152.0]);
    assert_expects_stall(&mut game, 163.0);
}

#[test]
fn other_policies_keep_to_their_promise() {
    for strategy in [Strategy::Fixed, Strategy::Percentile { max_late_percent: 5.0, redundancy: 0 }]
    {
        let mut config = ClockConfig::default();
        config.render_policy.strategy = strategy;
        let mut game = after_stalls(Game::with(&config, STEADY), &[10.0, 25.0, 40.0]);
        assert_expects_none(&mut game, 55.0);
    }
}

#[test]
fn learning_a_period_allocates_nothing() {
    let mut game = Game::new(STEADY);
    let play = || (1..5).for_each(|count| stall_at(&mut game, 15.0 * f64::from(count)));
    assert_eq!(allocations_in(play), 0);
}
