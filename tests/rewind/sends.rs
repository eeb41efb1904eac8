//! Entities with send times or a delay of their own.

use tickline::ErrorKind;
use tickline::rewind::Rewind;

use crate::stage::*;

/// Viewer 0 is sent the target at multiples of 5, and viewer 200 two ticks later.
fn staggered(delay: f64) -> Rewind {
    let mut rewind = empty();
    for tick in 0..=120 {
        let mut target = body_at(TARGET, curve(tick));
        target.delay = delay;
        play(&mut rewind, tick..=tick, |_| vec![target, body_at(1, -curve(tick))]);
        if let Some((viewer, _)) = [(0, 0), (200, 2)].iter().find(|(_, at)| tick % 5 == *at) {
            rewind.mark_sent(Some(*viewer), &[TARGET]).unwrap();
        }
    }
    rewind
}

#[test]
fn each_viewer_gets_the_ticks_that_were_sent_to_it() {
    let (rewind, mut claim) = (staggered(0.0), claim(103.5, 103, 104));
    assert_seen_at(&rewind, &claim, TARGET, chord(103.5, 100, 105));
    assert_seen_at(&rewind, &claim, 1, -chord(103.5, 103, 104));
    claim.viewer = 200;
    assert_seen_at(&rewind, &claim, TARGET, chord(103.5, 102, 107));
    claim.viewer = 3;
    assert_seen_at(&rewind, &claim, TARGET, chord(103.5, 103, 104));
}

#[test]
fn a_send_that_the_view_shows_was_lost_is_passed_over() {
    assert_seen_at(&staggered(0.0), &claim(104.5, 104, 106), TARGET, chord(104.5, 100, 110));
    assert_seen_at(&staggered(0.0), &claim(105.5, 104, 106), TARGET, chord(105.5, 100, 110));
}

#[test]
fn a_starved_view_had_no_later_send() {
    assert_seen_at(&staggered(0.0), &claim(104.0, 102, 103), TARGET, curve(100));
}

#[test]
fn an_entity_with_its_own_delay_is_rewound_further_and_the_rest_are_not() {
    let (rewind, claim) = (staggered(0.5), claim(103.5, 103, 104));
    assert_seen_at(&rewind, &claim, TARGET, chord(73.5, 70, 75));
    assert_seen_at(&rewind, &claim, 1, -chord(103.5, 103, 104));
}

#[test]
fn marks_for_everyone_reach_the_last_viewer() {
    let mut rewind = empty();
    for tick in 90..=120 {
        play(&mut rewind, tick..=tick, on_curve);
        rewind.mark_sent(None, if tick % 10 == 0 { &[TARGET] } else { &[] }).unwrap();
    }
    let mut claim = claim(103.5, 103, 104);
    claim.viewer = 255;
    assert_seen_at(&rewind, &claim, TARGET, chord(103.5, 100, 110));
}

#[test]
fn a_list_with_an_unknown_entity_marks_nothing() {
    let mut rewind = staggered(0.0);
    play(&mut rewind, 121..=121, on_curve);
    let error = rewind.mark_sent(Some(0), &[TARGET, 99]).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::NotFound);
    assert_eq!(rewind.mark_sent(Some(256), &[TARGET]).unwrap_err().kind(), ErrorKind::Argument);
    let mut claim = claim(120.5, 120, 121);
    claim.tick = 121;
    assert_seen_at(&rewind, &claim, TARGET, curve(120));
}

#[test]
fn a_thousand_viewers_have_sends_of_their_own_if_asked_for() {
    let mut rewind = configured(|config| config.max_viewers = 1024).unwrap();
    for tick in 90..=120 {
        play(&mut rewind, tick..=tick, on_curve);
        let viewer = if tick % 6 == 0 { 1023 } else { 1022 };
        rewind.mark_sent(Some(viewer), &[TARGET]).unwrap();
    }
    let mut claim = claim(100.4, 99, 102);
    claim.viewer = 1023;
    assert_seen_at(&rewind, &claim, TARGET, chord(100.4, 96, 102));
    assert!(rewind.stats().bytes > empty().stats().bytes);
    assert!(played(on_curve).mark_sent(Some(256), &[TARGET]).is_err());
}
