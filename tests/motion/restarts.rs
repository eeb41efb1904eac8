//! States that outlive their clock.

use tickline::motion::*;

use crate::{assert_near, frame_at};

/// A door that the server began to open at `time`, with its third order.
fn opened_at(time: f64) -> Mover {
    let mut door = Mover::default();
    for (ago, target) in [(20.0, 1.0), (10.0, 0.0), (0.0, 1.0)] {
        door.send(&Trip::default(), time - ago, time - ago, target).unwrap();
    }
    door
}

#[test]
fn a_new_servers_state_is_taken_with_no_call_whether_it_is_younger_or_older() {
    for time in [2.0, 7200.0] {
        let (mut held, mut blend) = (Mover::default(), Blend::default());
        held.receive(&mut blend, &Mover::default(), 3000.0, 0.25).unwrap();
        assert_eq!(held.receive(&mut blend, &opened_at(3600.0), 3600.5, 0.25), Ok(Heard::Late));
        assert_eq!(held.sample_blended(&blend, time), held.sample(time));
        let restarted = Mover::new(0.25).unwrap();
        assert_eq!(held.receive(&mut blend, &restarted, time, 0.25), Ok(Heard::InTime));
        assert_eq!(held.sample_blended(&blend, time).unwrap().value, 0.25);
    }
}

#[test]
fn an_overtaken_state_is_still_ignored_long_into_a_game() {
    let (mut held, mut blend) = (Mover::default(), Blend::default());
    held.receive(&mut blend, &Mover::default(), 0.0, 0.25).unwrap();
    let first = {
        let mut door = held;
        door.send(&Trip::default(), 600.0, 601.0, 1.0).unwrap();
        door
    };
    assert_eq!(held.receive(&mut blend, &first, 600.1, 0.25), Ok(Heard::InTime));
    assert_eq!(held.receive(&mut blend, &Mover::default(), 600.2, 0.25), Ok(Heard::Outdated));
}

#[test]
fn on_the_server_motion_carries_on_in_the_new_time() {
    let (mut train, mut game) = (Train::default(), GameTime::new(0.0, 0.0, 0.5).unwrap());
    train.stop_at(3590.0, 3590.0, 550.0, 20.0, 2.0, 4.0).unwrap();
    let (old, blend, [mut first, mut second]) =
        (train, &mut Blend::default(), [Timeline::default(); 2]);
    for (frame, is_new) in [(frame_at(1, 3600.0), false), (frame_at(2, 0.0), true)] {
        assert_eq!(train.follow(blend, &mut first, &frame, None), Ok(is_new));
        assert_eq!(game.follow(blend, &mut second, &frame, None), Ok(is_new));
    }
    assert_near(train.sample(7.0).unwrap().value, old.sample(3607.0).unwrap().value, 1e-9);
    assert_eq!(game.sample(2.0), Ok((1801.0, 0.5)));
}

#[test]
fn a_state_that_came_once_before_the_reset_is_not_lost() {
    let (mut held, mut blend, mut timeline) =
        (Mover::default(), Blend::default(), Timeline::default());
    held.receive(&mut blend, &opened_at(100.0), 100.0, 0.25).unwrap();
    let restarted = Mover::new(0.25).unwrap();
    assert_eq!(held.receive(&mut blend, &restarted, 101.0, 0.25), Ok(Heard::Outdated));
    for frame in [frame_at(1, 101.0), frame_at(2, 0.1)] {
        held.follow(&mut blend, &mut timeline, &frame, Some(&restarted)).unwrap();
    }
    assert_eq!(held, restarted);
}
