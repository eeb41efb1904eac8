//! Wrong stamps, restarts and sessions.

use tickline::clock::{Clock, ClockConfig, Echo, Feed, Frame};
use tickline::link::Conditions;
use tickline::{ErrorKind, TickRate};

use crate::game::*;

#[test]
fn a_wildly_wrong_timestamp_changes_nothing() {
    let expected = Game::warm(JITTERY).run(5.0);
    for error in [-1e9, -3600.0, -5.0, 0.5, 5.0, 1e9] {
        let mut game = Game::warm(JITTERY);
        let (now, stamp) = (game.local(game.now), game.server_epoch + game.now - 0.04);
        assert_eq!(game.clock.feed_snapshot(now, stamp + error, false), Ok(Feed::Rejected));
        for (arrived, sent) in [(error, error), (0.0, error), (error, 0.0)] {
            let echo = Echo { left: now - 0.08, arrived: stamp + arrived, sent: stamp + sent };
            assert_eq!(game.clock.feed_echo(now, echo), Ok(Feed::Rejected), "{echo:?}");
        }
        assert_eq!(game.run(5.0), expected);
        assert_eq!(game.stats().rejected, 4);
    }
}

#[test]
fn a_restart_resets_the_clock_and_a_stray_old_packet_does_not_undo_it() {
    for sends_inputs in [true, false] {
        let mut game = Game::new(JITTERY);
        game.sends_inputs = sends_inputs;
        game.run(10.0);
        game.server_epoch = -game.now;
        let frame = game.run(0.5).last().unwrap().frame;
        assert_eq!((game.resets, frame.generation, game.stats().resets), (1, 1, 1));
        assert!(frame.started && frame.view.render_time < 0.5);
        assert_eq!(game.clock.feed_snapshot(frame.local_time, 3610.0, false), Ok(Feed::Rejected));
        let moments = game.run(2.0);
        assert!(moments.iter().all(|m| m.frame.generation == 1 && m.delay().abs() < 0.25));
    }
}

#[test]
fn a_restart_of_a_young_server_is_noticed_too() {
    for (sends_inputs, seconds) in [(true, 0.6), (false, 2.0)] {
        let mut game = Game::new(STEADY);
        (game.server_epoch, game.sends_inputs) = (0.0, sends_inputs);
        game.run(4.0);
        game.server_epoch = -game.now;
        game.run(seconds);
        assert_eq!(game.resets, 1);
    }
}

#[test]
fn packets_that_are_merely_very_slow_are_no_restart() {
    let mut game = Game::warm(STEADY);
    game.set_conditions(Conditions::steady(3.0));
    game.run(20.0);
    assert_eq!(game.resets, 0);
    assert_eq!(count(&game.run(2.0), Moment::is_starved), 0);
}

#[test]
fn a_wrong_first_packet_is_outvoted() {
    for stamp in [0.0, 1e6] {
        let mut game = Game::new(STEADY);
        game.clock.feed_snapshot(game.local(0.0), stamp, false).unwrap();
        assert!(game.run(2.0).last().unwrap().error() < 0.002);
    }
}

#[test]
fn a_new_session_resets_and_an_earlier_one_is_rejected() {
    let mut clock = Clock::new(&ClockConfig::default()).unwrap();
    assert_eq!(clock.session(), 0);
    assert_eq!(clock.feed_session(0.0, 7, Some(RATE)), Ok(Feed::Accepted));
    clock.feed_snapshot(0.0, 100.0, false).unwrap();
    assert!(clock.advance(0.0).unwrap().started);
    assert_eq!(clock.feed_session(1.0, 8, Some(RATE)), Ok(Feed::Reset));
    assert_eq!(clock.feed_session(1.1, 7, Some(RATE)), Ok(Feed::Rejected));
    assert_eq!((clock.session(), clock.generation(), clock.frame().started), (8, 1, false));
}

#[test]
fn one_packet_of_an_unknown_session_does_not_shut_out_the_real_one() {
    let mut clock = Clock::new(&ClockConfig::default()).unwrap();
    clock.feed_session(0.0, 7, None).unwrap();
    clock.feed_session(1.0, 99, None).unwrap();
    for step in 0..30 {
        clock.feed_session(1.0 + f64::from(step) * 0.05, 7, None).unwrap();
    }
    assert_eq!((clock.session(), clock.generation()), (7, 2));
}

#[test]
fn another_tick_rate_is_an_error_that_names_both() {
    let mut clock = Clock::new(&ClockConfig::default()).unwrap();
    let error = clock.feed_session(0.0, 7, TickRate::new(50, 1).ok()).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Mismatch);
    assert!(error.to_string().contains("60 Hz") && error.to_string().contains("50 Hz"));
    assert_eq!(clock.session(), 0);
}

#[test]
fn an_authority_has_a_fresh_session_unless_one_is_configured() {
    let mut config = ClockConfig::authority();
    let sessions = [(); 3].map(|()| Clock::new(&config).unwrap().session());
    assert!(!sessions.contains(&0) && sessions != [sessions[0]; 3]);
    config.session = u32::MAX;
    let mut clock = Clock::new(&config).unwrap();
    assert_eq!(clock.session(), u32::MAX);
    clock.clear();
    assert_eq!((clock.session(), clock.generation()), (1, 1));
}

#[test]
fn a_frame_that_goes_back_is_refused_until_the_clock_is_cleared() {
    let mut game = Game::warm(STEADY);
    let frame = game.clock.frame();
    assert!(game.clock.advance(1.0).unwrap_err().to_string().contains("went back"));
    assert_eq!(game.clock.frame(), frame);
    game.clock.clear();
    assert_eq!(game.clock.advance(1.0).map(|f| (f.started, f.generation)), Ok((false, 1)));
}

#[test]
fn a_new_clock_is_told_from_an_old_one_though_both_are_of_generation_zero() {
    let (mut old, new) = (Game::warm(STEADY), Game::warm(STEADY));
    let (first, other) = (old.clock.frame(), new.clock.frame());
    assert_eq!((first.generation, other.generation, first), (0, 0, other));
    assert!(!other.mark().continues(first.mark()));
    assert!(old.next_frame().frame.mark().continues(first.mark()));
    old.clock.clear();
    assert!(!old.clock.frame().mark().continues(first.mark()));
}

#[test]
fn frames_that_name_no_clock_show_a_new_one_by_going_back() {
    let mark = |server_time| {
        let mut frame = Frame::default();
        (frame.started, frame.server_time) = (true, server_time);
        frame.mark()
    };
    assert!(mark(3601.0).continues(mark(3600.0)) && mark(5.0).continues(Frame::default().mark()));
    assert!(!mark(5.0).continues(mark(3600.0)) && !Frame::default().mark().continues(mark(5.0)));
}
