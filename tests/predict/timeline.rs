//! Starts, stalls and restarts.

use bytemuck::{bytes_of, bytes_of_mut};
use tickline::TickRange;
use tickline::clock::{Clock, ClockConfig};
use tickline::predict::{PredictorConfig, RenderMode, Verdict};

use crate::rig::*;

fn joining_at(tick: f64) -> Rig {
    let mut rig = Rig::empty(&PredictorConfig::default());
    rig.wind(tick * TICK, 1);
    rig.simulate();
    rig
}

#[test]
fn nothing_is_simulated_or_drawn_before_the_first_state() {
    let rig = joining_at(1000.5);
    assert_eq!((rig.steps, rig.draw()), (None, None));
}

#[test]
fn the_first_state_is_caught_up_and_drawn_with_no_fade() {
    let mut rig = joining_at(1000.5);
    for tick in [988, 990, 989, 991] {
        assert_eq!(rig.hear(tick, Body::at(tick)), Verdict::Ahead);
    }
    assert_near(rig.lead_after(TICK), 0.0);
    assert_eq!(rig.steps.unwrap().ticks, TickRange { first: 992, count: 10 });
    assert_eq!(rig.predictor.stats().rollbacks, 0);
}

#[test]
fn a_first_state_from_long_ago_is_not_caught_up() {
    let mut rig = joining_at(1000.5);
    rig.hear(10, Body::at(10));
    rig.play_on(TICK);
    assert_eq!(rig.steps.unwrap().ticks, TickRange { first: 1001, count: 1 });
    assert_near(rig.body.x, Body::at(11).x);
}

#[test]
fn a_state_that_comes_before_the_clock_has_started_is_kept() {
    let mut rig = Rig::empty(&PredictorConfig::default());
    rig.hear(5, Body::at(5));
    rig.frame.started = false;
    rig.simulate();
    assert_eq!(rig.steps, None);
    rig.frame.started = true;
    assert_near(rig.lead_after(10.5 * TICK), 0.0);
}

#[test]
fn a_host_only_records_and_may_update_before_or_after() {
    for mode in MODES {
        for updates_first in [true, false] {
            let mut rig = Rig::empty(&config(mode));
            for frame in 1..100 {
                rig.wind(f64::from(frame) * 0.007, 8);
                for is_update in [updates_first, !updates_first] {
                    if is_update {
                        rig.predictor.update(&rig.frame, bytes_of_mut(&mut rig.body)).unwrap();
                    } else {
                        rig.run(rig.frame.ticks);
                    }
                }
                if frame >= 5 {
                    let (shown, drawn) = rig.draw().unwrap();
                    assert_near(shown.x, SPEED * drawn.time);
                    assert_near(RATE.time_of(drawn.tick) + drawn.since_tick, rig.frame.local_time);
                }
            }
        }
    }
}

#[test]
fn an_update_leaves_the_games_state_alone_unless_it_rolls_back() {
    let mut rig = Rig::running(RenderMode::Interpolate);
    rig.body.ammo = 7;
    rig.play_on(TICK);
    assert_eq!(rig.body.ammo, 7);
}

#[test]
fn skipped_ticks_keep_the_state_until_the_server_fills_them_in() {
    let mut rig = Rig::running(RenderMode::Interpolate);
    rig.wind(50.5 * TICK, 8);
    rig.simulate();
    assert_eq!(rig.steps.unwrap().ticks, TickRange { first: 43, count: 8 });
    assert_near(rig.draw().unwrap().0.x, SPEED * 37.5 * TICK);

    assert!(matches!(rig.hear(40, Body::at(40)), Verdict::RollBack(_)));
    assert_near(rig.lead_after(0.0), -SPEED * 12.0 * TICK);
    assert_near(rig.lead_after(3.0), 0.0);
}

#[test]
fn a_30_second_suspension_costs_no_burst_of_ticks() {
    let mut rig = Rig::running(RenderMode::Interpolate);
    for tick in (21..=1821).step_by(3) {
        rig.hear(tick, Body::at(tick).shoved(1.0));
    }
    rig.wind(1830.5 * TICK, 8);
    rig.simulate();
    assert_eq!(rig.steps.unwrap().ticks, TickRange { first: 1822, count: 9 });
    assert_near(rig.lead_after(0.0), 1.0);
}

#[test]
fn the_ticks_of_a_frame_that_the_game_missed_are_made_up() {
    let mut rig = Rig::running(RenderMode::Interpolate);
    rig.wind(33.5 * TICK, 8);
    assert_near(rig.lead_after(TICK), 0.0);
}

#[test]
fn the_longest_gap_takes_no_time() {
    let mut rig = Rig::running(RenderMode::Interpolate);
    let far = 4_000_000_000_000;
    rig.predictor.record(far, bytes_of(&Body::at(31))).unwrap();
    assert_eq!(rig.hear(far - 127, Body::at(30)), Verdict::Agreed);
}

#[test]
fn a_new_generation_starts_afresh_and_a_stray_old_state_does_not_undo_that() {
    let mut rig = Rig::running(RenderMode::Interpolate);
    rig.play(3600.0);
    rig.hear(215_990, Body::at(215_990).shoved(1.0));
    rig.play_on(TICK);

    (rig.frame.generation, rig.frame.ticks) = (1, TickRange { first: 10, count: 0 });
    rig.wind(10.5 * TICK, 8);
    rig.simulate();
    assert_eq!((rig.steps, rig.draw()), (None, None));

    rig.hear(3, Body::at(3));
    rig.hear(215_993, Body::at(215_993));
    assert_near(rig.lead_after(TICK), 0.0);
    assert_eq!(rig.hear(6, Body::at(6)), Verdict::Agreed);
}

#[test]
fn clearing_at_a_reset_saves_the_state_that_brought_it() {
    let mut rig = Rig::running(RenderMode::Interpolate);
    rig.hear(20, Body::at(20));
    rig.predictor.clear();
    assert_eq!(rig.predictor.stats(), Default::default());
    rig.hear(3, Body::at(3));
    (rig.frame.generation, rig.frame.ticks) = (1, TickRange { first: 10, count: 0 });
    let (shown, drawn) = rig.play(10.5 * TICK);
    assert_near(shown.x, SPEED * drawn.time);
}

#[test]
fn a_new_clock_for_a_younger_server_starts_the_prediction_afresh() {
    let mut rig = Rig::empty(&PredictorConfig::default());
    for start_time in [3600.0, 0.0] {
        let mut config = ClockConfig::authority();
        config.start_time = start_time;
        let (mut clock, first) = (Clock::new(&config).unwrap(), RATE.tick_at(start_time));
        for step in 0..10 {
            rig.frame = clock.advance(f64::from(step) * TICK + 0.001).unwrap();
            rig.simulate();
            rig.hear(first, Body::at(first));
        }
        assert!((rig.body.x - Body::at(first + 9).x).abs() < 0.11, "{}", rig.body.x);
    }
}
