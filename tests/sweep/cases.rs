//! Hard cases that each once broke the clock, with their neighbours of the same kind.

use std::ops::Range;

use tickline::rewind::RewindConfig;

use crate::checks::{assert_normal, assert_under};
use crate::invariants::no_time_steps_back;
use crate::netcode::Netcode;
use crate::record::{Moment, times};
use crate::scenario::{Scenario, Trouble, Way};
use crate::world::World;

const PLAIN: Scenario = Scenario::PLAIN;
const EVER: f64 = 1e9;

/// Runs each case on every way of building a game.
macro_rules! cases {
    ($($case:ident),* $(,)?) => {
        mod parts {
            $(#[test] fn $case() { super::$case::<crate::parts::Parts>() })*
        }
        mod handles {
            $(#[test] fn $case() { super::$case::<crate::handles::Handles>() })*
        }
    };
}

cases![
    a_stamp_in_packets_that_come_apart_is_played_smoothly,
    a_stamp_in_lossy_datagrams_starves_no_more_than_one_does,
    inputs_that_were_held_on_joining_leave_no_trace,
    old_snapshots_read_on_joining_leave_no_delay,
    an_uplink_queue_that_clears_now_and_then_leaves_control,
    control_is_back_within_three_seconds_of_a_slower_uplink,
    any_steady_rate_within_a_tenth_is_followed,
    a_server_that_slows_for_two_minutes_is_followed_and_so_is_its_recovery,
    slow_frames_are_forgotten_within_five_seconds,
    slow_frames_do_not_turn_a_slow_server_into_jitter,
    frames_without_a_tick_are_not_taken_for_loss,
    a_coarse_timer_makes_few_inputs_late,
    hitches_on_a_coarse_timer_are_forgotten_within_five_seconds,
    a_coarse_timer_does_not_hide_the_round_trip_from_rewind,
    a_stream_that_resends_never_outruns_the_rings,
    a_link_that_stalls_every_second_gets_its_honest_shots,
    a_view_that_the_game_passes_gets_the_allowance_for_stalls,
    stamps_that_lose_parts_get_their_honest_shots,
    snapshots_that_were_overtaken_do_no_harm,
];

/// The share of frames in which the worst entity starved, having checked the clock's own count.
#[track_caller]
fn starvation<N: Netcode>(scenario: Scenario, span: Range<f64>) -> f64 {
    let record = World::<N>::played(scenario, span.end).record;
    let share = |mask: u32| record.frames.share(span.clone(), |m| m.picture.starved & mask != 0);
    let miscount = (record.reported_starvation(span.clone()) - share(u32::MAX)).abs();
    assert_under(miscount, 0.003 + 0.1 * share(u32::MAX), "the miscount", &scenario);
    (0..scenario.datagrams).map(|index| share(1 << index)).fold(0.0, f64::max)
}

/// No timeline stood still or jumped, and the clock never reset.
#[track_caller]
fn assert_smooth<N: Netcode>(game: &World<N>, span: Range<f64>) {
    no_time_steps_back(game).unwrap();
    for (from, to) in game.record.steps(span) {
        let elapsed = to.local_time - from.local_time;
        let moves = times(from).iter().zip(times(to)).all(|(from, to)| to - from > 0.5 * elapsed);
        assert!(moves && !to.jumped, "{from:?} to {to:?} in {}", game.scenario);
    }
}

fn a_stamp_in_packets_that_come_apart_is_played_smoothly<N: Netcode>() {
    for (datagrams, datagram_lag, ticks_per_send, frame_rate) in
        [(2, 0.01, 2, 144.0), (2, 0.025, 3, 60.0), (4, 0.004, 1, 240.0), (2, 0.06, 2, 144.0)]
    {
        for (numbers_datagrams, has_exact_stamps) in [(false, false), (false, true), (true, false)]
        {
            let split = Scenario { datagrams, datagram_lag, numbers_datagrams, ..PLAIN };
            let scenario = Scenario { ticks_per_send, frame_rate, has_exact_stamps, ..split };
            assert_under(starvation::<N>(scenario, 3.0..20.0), 0.02, "starvation", &scenario);
        }
    }
}

fn a_stamp_in_lossy_datagrams_starves_no_more_than_one_does<N: Netcode>() {
    let whole = Scenario { loss: 0.05, ..PLAIN };
    let usual = starvation::<N>(whole, 5.0..200.0).max(0.006);
    for datagrams in [2, 4] {
        let split = Scenario { datagrams, ..whole };
        assert_under(starvation::<N>(split, 5.0..200.0), usual, "starvation", &split);
    }
}

fn inputs_that_were_held_on_joining_leave_no_trace<N: Netcode>() {
    let phases = (0..12).map(|phase| (8.0 + 0.0137 * f64::from(phase), 0.05));
    for (end, drain) in phases.chain([(0.7, 0.0), (2.0, 0.05), (4.0, 0.3), (12.0, 0.0)]) {
        let scenario = PLAIN.with(Trouble::Hold(Way::Up, drain), 0.0, end);
        let game = World::<N>::played(scenario, end + 4.0);
        assert_normal(&game, end + 2.0..end + 2.5);
        assert_under(game.record.late(end + 2.0..end + 4.0), 0.02, "lateness", &scenario);
    }
}

fn old_snapshots_read_on_joining_leave_no_delay<N: Netcode>() {
    for (seconds, has_exact_stamps) in [(3.0, false), (3.0, true), (0.4, false), (10.0, false)] {
        for trouble in [Trouble::Freeze, Trouble::Hold(Way::Down, 0.0)] {
            let scenario = Scenario { has_exact_stamps, ..PLAIN }.with(trouble, 0.0, seconds);
            let span = seconds + 0.5..seconds + 1.0;
            let [delay, usual] = [(scenario, span), (PLAIN, 0.5..1.0)].map(|(scenario, span)| {
                World::<N>::played(scenario, span.end).record.frames.worst(span, Moment::delay)
            });
            assert_under(delay, usual + 0.02, "delay", &scenario);
        }
    }
}

fn an_uplink_queue_that_clears_now_and_then_leaves_control<N: Netcode>() {
    for (extra, period, clear) in
        [(0.7, 10.0, 1.0), (0.7, 5.0, 0.1), (0.4, 10.0, 1.0), (1.2, 10.0, 2.0), (0.6, 3.0, 0.8)]
    {
        for overtakes in [false, true] {
            let queue = Trouble::Queue { way: Way::Up, extra, period, clear };
            let scenario = Scenario { overtakes, ..PLAIN }.with(queue, 10.0, EVER);
            let late = World::<N>::played(scenario, 50.0).record.late(10.0..50.0);
            assert_under(late, 0.3, "lateness", &scenario);
        }
    }
}

fn control_is_back_within_three_seconds_of_a_slower_uplink<N: Netcode>() {
    for (extra, jitter) in [(0.3, 0.0), (0.49, 0.01), (0.55, 0.0), (0.55, 0.01), (1.0, 0.0)] {
        let scenario = Scenario { jitter, ..PLAIN };
        let scenario = scenario.with(Trouble::steady_queue(Way::Up, extra), 10.0, EVER);
        let late = World::<N>::played(scenario, 18.0).record.late(13.0..18.0);
        assert_under(late, 0.03, "lateness", &scenario);
    }
}

fn any_steady_rate_within_a_tenth_is_followed<N: Netcode>() {
    for skew in [-0.1, -0.05, -0.02, -0.004, 0.001, 0.01, 0.05, 0.1] {
        for (sends_inputs, jitter) in [(true, 0.0), (true, 0.008), (false, 0.0), (false, 0.008)] {
            let scenario = Scenario { skew, sends_inputs, jitter, ..PLAIN };
            let game = World::<N>::played(scenario, 120.0);
            assert_smooth(&game, 1.0..120.0);
            let steady = World::<N>::played(Scenario { skew: 0.0, ..scenario }, 120.0);
            let [ours, usual] = [&game, &steady].map(|World { record, .. }| {
                let starved = record.frames.share(10.0..120.0, |m| m.picture.starved != 0);
                let mean = |figure: fn(&Moment) -> f64| record.frames.mean(90.0..120.0, figure);
                [mean(Moment::delay), mean(Moment::error), starved, record.late(10.0..120.0)]
            });
            for (index, what) in ["delay", "error", "starvation", "lateness"].iter().enumerate() {
                assert_under(ours[index], usual[index] + 0.02, what, &scenario);
            }
        }
    }
}

fn a_server_that_slows_for_two_minutes_is_followed_and_so_is_its_recovery<N: Netcode>() {
    for skew in [-0.1, -0.05, 0.05, 0.1] {
        for sends_inputs in [true, false] {
            let scenario = Scenario { sends_inputs, ..PLAIN };
            let game = World::<N>::played(scenario.with(Trouble::Skew(skew), 20.0, 140.0), 150.0);
            assert_smooth(&game, 1.0..150.0);
            assert_normal(&game, 30.0..140.0);
            assert_normal(&game, 148.0..150.0);
        }
    }
}

fn slow_frames_are_forgotten_within_five_seconds<N: Netcode>() {
    let troubles = [2.0, 5.0, 12.0].map(Trouble::SlowFrames);
    for trouble in troubles.into_iter().chain([0.1, 0.22].map(Trouble::Hitches)) {
        for (start, has_exact_stamps) in [(10.0, false), (10.0, true), (0.0, false)] {
            let scenario = Scenario { has_exact_stamps, ..PLAIN }.with(trouble, start, 40.0);
            let game = World::<N>::played(scenario, 50.0);
            assert_normal(&game, 45.0..45.5);
            assert_under(game.record.late(45.0..50.0), 0.02, "lateness", &scenario);
        }
    }
}

fn slow_frames_do_not_turn_a_slow_server_into_jitter<N: Netcode>() {
    for (skew, has_exact_stamps) in [(-0.003, false), (-0.006, true), (-0.02, false)] {
        let fast = Scenario { tick_rate: 128, ticks_per_send: 1, skew, has_exact_stamps, ..PLAIN };
        let game = World::<N>::played(fast.with(Trouble::SlowFrames(7.0), 1.0, 20.0), 26.0);
        let twin = World::<N>::played(fast, 26.0);
        let [delay, usual] =
            [game, twin].map(|it| it.record.frames.mean(25.0..26.0, Moment::delay));
        assert_under(delay, usual + 0.01, "delay", &fast);
    }
}

fn frames_without_a_tick_are_not_taken_for_loss<N: Netcode>() {
    let clean = Scenario { tick_rate: 50, ticks_per_send: 2, has_exact_stamps: true, ..PLAIN };
    let frames = World::<N>::played(clean, 400.0).record.frames;
    let [first, last] = [10.0..20.0, 390.0..400.0].map(|span| frames.mean(span, Moment::lead));
    assert_under(last, first + 0.003, "lead", &clean);

    let lossy = Scenario { loss: 0.04, ..clean };
    let late = World::<N>::played(lossy, 60.0).record.late(10.0..60.0);
    assert_under(late, 0.01, "lateness", &lossy);
}

fn hitches_on_a_coarse_timer_are_forgotten_within_five_seconds<N: Netcode>() {
    for (length, end) in [(0.23, 13.0), (0.37, 12.0), (0.37, 20.0)] {
        let coarse = Scenario { timer_step: 0.1, frame_rate: 144.0, ..PLAIN };
        let game = World::<N>::played(coarse.with(Trouble::Hitches(length), 10.0, end), end + 6.0);
        assert_normal(&game, end + 5.0..end + 6.0);
    }
}

fn a_coarse_timer_does_not_hide_the_round_trip_from_rewind<N: Netcode>() {
    let scenario = Scenario { timer_step: 0.1, frame_rate: 144.0, delay: 0.06, ..PLAIN };
    let ticks = World::<N>::played(scenario, 10.0).record.ticks;
    let least = RewindConfig::default().link_margin + 2.0 * scenario.delay;
    assert_under(least, ticks.mean(5.0..10.0, |tick| tick.forged_age), "the need", &scenario);
}

fn a_coarse_timer_makes_few_inputs_late<N: Netcode>() {
    for timer_step in [0.015_625, 0.033, 0.055, 0.1, 0.2] {
        for frame_rate in [30.0, 60.0, 144.0] {
            let scenario = Scenario { timer_step, frame_rate, ..PLAIN };
            let game = World::<N>::played(scenario, 30.0);
            assert_under(game.record.late(3.0..30.0), 0.02, "lateness", &scenario);
            no_time_steps_back(&game).unwrap();
        }
    }
}

fn a_stream_that_resends_never_outruns_the_rings<N: Netcode>() {
    let fast = Scenario { tick_rate: 128, ticks_per_send: 1, ..PLAIN };
    let scenario = Scenario { is_stream: true, loss: 0.02, ..fast };
    let record = World::<N>::played(scenario, 40.0).record;
    assert_under(record.frames.share(5.0..40.0, Moment::is_astray), 0.01, "waiting", &scenario);
}

fn a_link_that_stalls_every_second_gets_its_honest_shots<N: Netcode>() {
    let stalls = Trouble::Stalls { way: Way::Both, length: 0.2, period: 1.0 };
    let scenario = PLAIN.with(stalls, 0.0, EVER);
    let ticks = World::<N>::played(scenario, 60.0).record.ticks;
    let moved = ticks.share(5.0..60.0, |tick| tick.honest_error > 0.02);
    assert_under(moved, 0.01, "the share of shots moved", &scenario);
}

fn a_view_that_the_game_passes_gets_the_allowance_for_stalls<N: Netcode>() {
    let stalls =
        PLAIN.with(Trouble::Stalls { way: Way::Down, length: 0.3, period: 1.0 }, 0.0, EVER);
    let [steady, stalling] = [PLAIN, stalls].map(|scenario| {
        World::<N>::played(scenario, 10.0).record.ticks.mean(5.0..10.0, |tick| tick.forged_age)
    });
    assert_under(steady + 0.1, stalling, "the least reach", &stalls);
}

fn stamps_that_lose_parts_get_their_honest_shots<N: Netcode>() {
    let split = Scenario { ticks_per_send: 6, datagrams: 4, ..PLAIN };
    let scenario = split.with(Trouble::Loss(Way::Down, 0.35), 0.0, EVER);
    let ticks = World::<N>::played(scenario, 30.0).record.ticks;
    let moved = ticks.share(5.0..30.0, |tick| tick.honest_error > 1e-3);
    assert_under(moved, 0.01, "the share of shots moved", &scenario);
}

fn snapshots_that_were_overtaken_do_no_harm<N: Netcode>() {
    for extra in [0.5, 0.9, 1.0, 1.2] {
        let queue = Trouble::steady_queue(Way::Down, extra);
        let split = Scenario { ticks_per_send: 2, datagrams: 4, overtakes: true, ..PLAIN };
        let scenario = split.with(queue, 3.0, 8.0);
        let record = World::<N>::played(scenario, 14.0).record;
        assert_under(record.frames.share(10.0..14.0, Moment::is_astray), 0.01, "error", &scenario);
    }
}
