//! What a view is granted, whether honest or made up.

use proptest::prelude::*;
use tickline::clock::View;
use tickline::rewind::{Claim, Clamp, DrawnAs, Grant, Rewind};
use tickline::{ErrorKind, MAX_TIME};

use crate::stage::*;
use crate::support::seeded;

fn grant(rewind: &Rewind, claim: &Claim) -> Grant {
    rewind.scene(claim).unwrap().grant()
}

#[track_caller]
fn assert_clamped(rewind: &Rewind, claim: &Claim, reason: Clamp, tick: i64) {
    let grant = grant(rewind, claim);
    assert_eq!(grant.clamp, Some(reason));
    assert_eq!(grant.requested_time, claim.view.unwrap().render_time);
    assert!((grant.view.render_time * 60.0 - tick as f64).abs() < 1e-9, "{grant:?}");
    assert_seen_at(rewind, claim, TARGET, curve(tick));
}

#[test]
fn tick_100_4_between_snapshots_99_and_102_is_that_very_pose() {
    let (rewind, claim) = (played(on_curve), claim(100.4, 99, 102));
    assert_seen_at(&rewind, &claim, TARGET, chord(100.4, 99, 102));
    assert!((chord(100.4, 99, 102) - chord(100.4, 100, 101)).abs() > 0.01);
    let grant = grant(&rewind, &claim);
    assert_eq!((grant.clamp, Some(grant.view)), (None, claim.view));
}

#[test]
fn stamps_that_a_packet_rounded_find_their_records() {
    let rewind = played(on_curve);
    for error in [-2e-6, 2e-6] {
        let mut rounded = view(100.4, 99, 102);
        (rounded.from_time, rounded.to_time) = (rounded.from_time + error, rounded.to_time - error);
        let grant = grant(&rewind, &Claim::new(120, rounded, ROUND_TRIP));
        assert_eq!((grant.clamp, grant.view), (None, view(100.4, 99, 102)));
    }
}

#[test]
fn a_view_5_s_old_is_clamped_to_the_link_and_reported() {
    assert_clamped(&played(on_curve), &claim(-180.0, -181, -179), Clamp::Link, 90);
}

#[test]
fn a_slow_link_earns_no_more_than_the_maximum() {
    let claim = Claim::new(120, view(-180.0, -181, -179), 5.0);
    assert_clamped(&played(on_curve), &claim, Clamp::Maximum, 75);
}

#[test]
fn a_view_in_the_future_is_clamped_to_its_own_input_and_reported() {
    let rewind = played(on_curve);
    assert_clamped(&rewind, &claim(130.0, 129, 132), Clamp::Future, 120);
    assert_clamped(&rewind, &Claim::new(110, view(115.0, 114, 117), 0.0), Clamp::Future, 110);
}

#[test]
fn a_view_before_the_first_record_is_clamped_to_it() {
    let mut rewind = empty();
    play(&mut rewind, 110..=120, on_curve);
    assert_clamped(&rewind, &claim(100.0, 99, 102), Clamp::History, 110);
}

#[test]
fn an_input_delay_does_not_count_against_the_link() {
    let (rewind, mut delayed) = (played(on_curve), claim(85.0, 84, 87));
    assert_eq!(grant(&rewind, &delayed).clamp, Some(Clamp::Link));
    delayed.arrived = 110.0 / 60.0;
    assert_seen_at(&rewind, &delayed, TARGET, chord(85.0, 84, 87));
}

#[test]
fn made_up_snapshots_get_the_nearest_ticks_instead() {
    let rewind = played(on_curve);
    let off_tick = View { from_time: 99.5 / 60.0, ..view(100.4, 99, 102) };
    let (far_apart, reversed, too_late) = ((92, 119), (102, 99), (101, 104));
    let (too_old, unsent) = ((89, 102), (110, 121));
    let made_up = [far_apart, reversed, too_late, too_old, unsent].map(|(a, b)| view(100.4, a, b));
    for view in made_up.into_iter().chain([off_tick]) {
        let claim = Claim::new(120, view, ROUND_TRIP);
        assert_eq!(grant(&rewind, &claim).clamp, Some(Clamp::Snapshots), "{view:?}");
        assert_seen_at(&rewind, &claim, TARGET, chord(100.4, 100, 101));
    }
}

#[test]
fn three_equal_times_name_a_moment() {
    let (rewind, time) = (played(on_curve), 100.4 / 60.0);
    let claim = Claim::new(120, View { render_time: time, from_time: time, to_time: time }, 0.1);
    assert_eq!(grant(&rewind, &claim).clamp, None);
    assert_seen_at(&rewind, &claim, TARGET, chord(100.4, 100, 101));
}

#[test]
fn the_host_shoots_between_its_last_two_ticks_before_the_next_is_recorded() {
    let (rewind, claim) = (played(on_curve), Claim::new(121, view(119.7, 119, 120), 0.0));
    assert_eq!(grant(&rewind, &claim).clamp, None);
    assert_seen_at(&rewind, &claim, TARGET, chord(119.7, 119, 120));
}

#[test]
fn no_view_means_no_rewind() {
    assert_seen_at(&played(on_curve), &Claim::present(120), TARGET, curve(120));
}

#[test]
fn a_starved_view_holds_or_moves_on_as_the_entity_is_drawn() {
    for (drawn, after_2_ticks, at_the_limit) in [
        (DrawnAs::Linear, curve(102), curve(102)),
        (DrawnAs::Extrapolated, chord(104.0, 99, 102), chord(108.0, 99, 102)),
        (DrawnAs::ByVelocity([60.0, 0.0, 0.0]), curve(102) + 2.0, curve(102) + 6.0),
    ] {
        let rewind = played(|tick| {
            let mut bodies = on_curve(tick);
            bodies[0].position_drawn = drawn;
            bodies
        });
        assert!(grant(&rewind, &claim(104.0, 99, 102)).is_starved());
        assert_seen_at(&rewind, &claim(104.0, 99, 102), TARGET, after_2_ticks);
        assert_seen_at(&rewind, &claim(115.0, 99, 102), TARGET, at_the_limit);
    }
}

#[test]
fn ticks_that_the_server_skipped_are_blended_over() {
    let mut rewind = empty();
    play(&mut rewind, 90..=100, on_curve);
    play(&mut rewind, 110..=120, on_curve);
    assert_seen_at(&rewind, &claim(104.0, 100, 110), TARGET, chord(104.0, 100, 110));
}

#[test]
fn day_365_rewinds_as_day_0_does() {
    const YEAR: i64 = 365 * 86_400 * 60;
    let mut rewind = empty();
    play(&mut rewind, YEAR..=YEAR + 120, |tick| on_curve(tick - YEAR));
    let claim = Claim::new(YEAR + 120, view(YEAR as f64 + 100.4, YEAR + 99, YEAR + 102), 0.15);
    assert!((seen_x(&rewind, &claim, TARGET).unwrap() - chord(100.4, 99, 102)).abs() < 1e-6);
}

#[test]
fn a_claim_that_is_no_number_is_refused_by_name() {
    let view = View { to_time: f64::NAN, ..view(100.0, 99, 102) };
    let error = played(on_curve).scene(&Claim::new(120, view, 0.1)).err().unwrap();
    assert!(error.to_string().starts_with("to_time"), "{error}");
    assert_eq!(empty().scene(&Claim::present(0)).err().unwrap().kind(), ErrorKind::NotFound);
}

fn any_time() -> impl Strategy<Value = f64> {
    prop_oneof![6 => (70..130).prop_map(|tick| f64::from(tick) / 60.0), 2 => 1.0..2.5, 1 => -MAX_TIME..MAX_TIME]
}

proptest! {
    #![proptest_config(seeded(2000))]

    /// The target stands at 0 throughout the allowed half second, and far away before and after it.
    #[test]
    fn no_view_reaches_a_pose_outside_its_allowance(
        (render_time, from_time, to_time) in (any_time(), any_time(), any_time()),
    ) {
        let mut rewind = empty();
        let x = |tick| if (90..=120).contains(&tick) { 0.0 } else { 1000.0 };
        play(&mut rewind, 70..=125, |tick| vec![body_at(TARGET, x(tick))]);
        let claim = Claim::new(120, View { render_time, from_time, to_time }, ROUND_TRIP);
        prop_assert!(seen_x(&rewind, &claim, TARGET).unwrap().abs() < 1e-6);
        let granted = grant(&rewind, &claim).view;
        prop_assert!(granted.to_time - granted.from_time < 0.2501);
    }
}
