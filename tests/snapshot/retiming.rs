//! A live entity's delay, clock and send interval change.

use bytemuck::bytes_of;
use tickline::ErrorKind;
use tickline::snapshot::{Event, EventKind, State};

use crate::rig::*;

#[test]
fn a_runner_glides_to_a_longer_delay_and_back_and_never_goes_back() {
    // A game may set the delay once, or in every frame.
    for period in [300, 1] {
        let (mut rig, mut last) = (Rig::new(X), 0.0);
        for step in 0..900 {
            let (now, delay) = (f64::from(step) / 60.0, if step / 300 == 1 { 0.45 } else { 0.0 });
            if step % 3 == 0 {
                rig.push(now, at(5.0 * now));
            }
            if step % period == 0 {
                rig.0.set_delay(HERO, delay).unwrap();
            }
            let x = rig.play(now - 0.1).1;
            assert!(step < 7 || (3.74..6.26).contains(&((x - last) * 60.0)), "at {step}");
            if step % 300 > 110 {
                assert_near(x, 5.0 * (now - 0.1 - delay));
            }
            last = x;
        }
        assert_eq!(rig.0.stats().fades, 0);
    }
}

#[test]
fn waiting_events_keep_step_with_a_gliding_entity() {
    for (old, new) in [(0.0, 0.5), (0.5, 0.0)] {
        let mut rig = Rig::empty(X, |config| config.max_lead = 10.0);
        rig.0.add(HERO, &entity(0, old)).unwrap();
        rig.push(0.0, at(0.0));
        rig.push(4.0, at(4.0));
        rig.play(1.0);
        rig.0.push_event(&Event::of_entity(HERO, 2.001), &[]).unwrap();
        rig.0.despawn(HERO, 4.001).unwrap();
        rig.0.set_delay(HERO, new).unwrap();
        let (mut last, mut seen) = (0.0, 0);
        for step in 100..500 {
            let x = rig.play(f64::from(step) / 100.0).1;
            for (_, time) in rig.events() {
                assert!((0.0..0.013).contains(&(time - last)), "{time} came after {last}");
                seen += 1;
            }
            last = x;
        }
        assert_eq!(seen, 2);
    }
}

#[test]
fn an_entity_that_changes_sender_holds_and_then_fades_with_no_step() {
    // The new sender's first snapshot is ahead of its playback, or behind it already.
    for (epoch, lag) in [(5000.0, 0.15), (-70.0, 0.15), (5000.0, 0.0)] {
        let mut rig = Rig::empty(X.with_extrapolation(), |config| config.clock_count = 2);
        rig.0.add(HERO, &entity(0, 0.0)).unwrap();
        let mut last = 0.0;
        for step in 0..120 {
            let now = f64::from(step) / 60.0;
            if step == 59 {
                rig.0.set_clock(HERO, 1).unwrap();
                assert_eq!(rig.sample(HERO), (State::Waiting, at(last)));
            }
            if step % 3 == 0 {
                rig.push(if step < 59 { now } else { now + epoch }, at(5.0 * now));
            }
            rig.0.advance(&[frame(now - 0.1), frame(now + epoch - lag)]).unwrap();
            let x = rig.sample(HERO).1.x;
            assert!((-1e-9..0.35).contains(&(x - last)), "from {last} to {x} at {step}");
            assert!(!(59..=60).contains(&step) || (x - last).abs() < 1e-9);
            if step > 80 {
                assert_near(x, 5.0 * (now - lag));
            }
            last = x;
        }
    }
}

#[test]
fn an_entity_may_change_sender_before_its_spawn_but_not_before_its_despawn() {
    let mut rig = Rig::empty(X, |config| config.clock_count = 2);
    rig.0.spawn(HERO, 100.0, &entity(0, 0.0)).unwrap();
    assert_eq!(rig.0.set_clock(HERO, 2).unwrap_err().kind(), ErrorKind::Argument);
    rig.0.set_clock(HERO, 1).unwrap();
    rig.0.push(HERO, 1.0, true, bytes_of(&at(3.0))).unwrap();
    for time in [99.9, 100.1] {
        rig.0.advance(&[frame(time), frame(1.0)]).unwrap();
        assert_eq!(rig.sample(HERO), (State::Resting, at(3.0)));
    }
    assert_eq!(rig.events(), [(EventKind::Spawn, 100.0)]);
    rig.0.despawn(HERO, 2.0).unwrap();
    assert_eq!(rig.0.set_clock(HERO, 0).unwrap_err().kind(), ErrorKind::State);
}

#[test]
fn a_new_send_interval_moves_the_end_of_a_rest() {
    let mut rig = Rig::new(X);
    rig.rest(0.0, at(0.0));
    rig.push(10.0, at(1.0));
    rig.play(9.0);
    rig.0.set_send_interval(HERO, 0.5).unwrap();
    assert_near(rig.play(9.75).1, 0.5);
}
