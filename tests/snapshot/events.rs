use proptest::prelude::*;
use tickline::ErrorKind;
use tickline::snapshot::{Event, EventKind, Pushed};

use crate::rig::*;
use crate::support::seeded;

#[test]
fn an_event_comes_once_when_playback_reaches_it_however_often_it_is_sent() {
    let (mut rig, mut event) = (Rig::new(X), Event::at(5.0));
    event.id = 1;
    assert_eq!(rig.0.push_event(&event, b"bang"), Ok(Pushed::Stored));
    assert_eq!(rig.0.push_event(&event, b"bang"), Ok(Pushed::Duplicate));
    rig.play(4.999);
    assert_eq!(rig.0.poll_event(), None);
    rig.play(5.0);
    assert_eq!(rig.0.poll_event(), Some((event, &b"bang"[..])));
    assert_eq!(rig.0.push_event(&event, b"bang"), Ok(Pushed::Duplicate));
    rig.play(6.0);
    assert_eq!(rig.0.poll_event(), None);
}

#[test]
fn an_entitys_event_keeps_step_with_its_delay() {
    let mut rig = Rig::new(X);
    rig.0.set_delay(HERO, 0.5).unwrap();
    rig.0.push_event(&Event::of_entity(HERO, 1.0), &[]).unwrap();
    rig.0.push_event(&Event::at(1.25), &[]).unwrap();
    rig.play(1.49);
    assert_eq!(rig.events(), [(EventKind::Game, 1.25)]);
    rig.play(1.5);
    assert_eq!(rig.events(), [(EventKind::Entity, 1.0)]);
}

#[test]
fn an_event_that_names_an_entity_and_no_clock_follows_the_clock_that_its_stamp_suits() {
    for (has_started, stamp) in [(true, 500.1), (false, 500.1), (true, 20.1)] {
        let mut rig = Rig::empty(X, |config| config.clock_count = 2);
        rig.0.add(HERO, &entity(1, 0.0)).unwrap();
        if has_started {
            rig.0.advance(&[frame(20.0), frame(500.0)]).unwrap();
        }
        let mut event = Event::at(stamp);
        event.entity = HERO;
        rig.0.push_event(&event, &[]).unwrap();
        for (elapsed, events) in [(0.05, vec![]), (0.15, vec![(EventKind::Game, stamp)])] {
            rig.0.advance(&[frame(20.0 + elapsed), frame(500.0 + elapsed)]).unwrap();
            assert_eq!(rig.events(), events);
        }
    }
}

#[test]
fn an_event_that_does_not_fit_is_refused_and_can_be_pushed_later() {
    let mut rig = Rig::empty(X, |config| (config.max_events, config.max_event_size) = (1, 2));
    let mut event = Event::at(0.0);
    for id in 1..5 {
        event.id = id;
        assert_eq!(rig.0.push_event(&event, b"abc").unwrap_err().kind(), ErrorKind::Limit);
        assert_eq!(rig.0.push_event(&event, b"ab"), Ok(Pushed::Stored));
        event.id = id + 1;
        assert_eq!(rig.0.push_event(&event, b"").unwrap_err().kind(), ErrorKind::Limit);
        rig.play(1.0);
        assert_eq!(rig.events().len(), 1);
    }
}

proptest! {
    #![proptest_config(seeded(128))]

    #[test]
    fn events_come_in_order_of_time_and_then_of_arrival(
        frames in prop::collection::vec(prop::collection::vec(-3..20i32, 0..12), 30)
    ) {
        let (mut rig, mut waiting, mut number) = (Rig::new(X), Vec::new(), 0u32);
        for (now, leads) in (0..).zip(frames) {
            for lead in leads {
                number += 1;
                rig.0.push_event(&Event::at((now + lead).into()), &number.to_le_bytes()).unwrap();
                waiting.push((now + lead, number));
            }
            rig.play(now.into());
            waiting.sort_unstable();
            for (_, number) in waiting.extract_if(.., |(time, _)| *time <= now) {
                prop_assert_eq!(rig.0.poll_event().unwrap().1, number.to_le_bytes());
            }
            prop_assert_eq!(rig.0.poll_event(), None);
        }
    }
}
