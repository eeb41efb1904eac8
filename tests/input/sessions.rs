//! Whole games: bad links, changes of input delay, suspensions and restarts.

use tickline::clock::{Feed, InputDelay, Span};
use tickline::input::*;
use tickline::link::Conditions;

use crate::bench::*;
use crate::game::{Game, snapshot};

/// After `seconds` of grace, the server again plays just what the client commits.
#[track_caller]
fn assert_recovers_within(game: &mut Game, seconds: f64) {
    game.run(seconds);
    game.run(3.0);
    assert!(game.share_in_time() >= 0.98, "only {} in time", game.share_in_time());
    let same = game.taken.iter().filter(|(tick, (pad, _))| game.committed.get(tick) == Some(pad));
    assert!(same.count() > 150);
}

#[test]
fn acknowledgements_alone_start_the_clock_and_keep_inputs_in_time() {
    let mut game = Game::new(Conditions::steady(0.05).with_jitter(0.002));
    assert_recovers_within(&mut game, 1.0);
    let frame = game.frames.last().unwrap();
    assert!((frame.server_time - (frame.local_time - game.client_epoch)).abs() < 0.002);
    assert_eq!(game.ends.client_clock.session(), 7);
    assert!((game.ends.server.stats().round_trip.unwrap() - 0.104).abs() < 0.003);
}

#[test]
fn over_a_bad_link_every_press_comes_once_with_its_aim_and_no_delta_is_lost() {
    let bad = Conditions::steady(0.07).with_jitter(0.01).with_loss(0.1, 3.0);
    let mut game =
        Game::new(bad.with_duplication(0.05).with_reordering(0.05, 0.04).with_stalls(0.2, 0.2));
    game.run(60.0);
    let shots = |pads: &mut dyn Iterator<Item = Pad>| -> Vec<f32> {
        pads.filter(|pad| pad.buttons & FIRE != 0).map(|pad| pad.aim).collect()
    };
    let (&last, _) =
        game.taken.iter().rfind(|(_, (_, info))| info.source == InputSource::Player).unwrap();
    let sent = || game.committed.range(..=last).map(|(_, pad)| *pad);
    let taken = || game.taken.range(..=last).map(|(_, (pad, _))| *pad);
    assert!(shots(&mut sent()).len() > 250);
    assert_eq!(shots(&mut taken()), shots(&mut sent()));
    assert_eq!(taken().map(|pad| pad.turn).sum::<f32>(), sent().map(|pad| pad.turn).sum());

    let (client, server) = (game.ends.client.stats(), game.ends.server.stats());
    assert!(server.late > 0 && server.carried > 0 && game.share_in_time() > 0.9, "{server:?}");
    assert!(client.echoes as f64 > 0.7 * client.packets as f64, "{client:?}");
}

#[test]
fn a_steady_game_sends_small_packets() {
    let mut game = Game::settled();
    game.run(10.0);
    let [up, down] = [game.up.stats(), game.down.stats()].map(|link| link.bytes_sent / link.sent);
    let down = down - snapshot(0, &[]).len() as u64;
    println!("mean bytes: {up} a packet of inputs, {down} an acknowledgement");
    assert!(up <= 128 && down <= 64, "{up} and {down} bytes");
}

#[test]
fn when_the_input_delay_goes_2_4_1_each_tick_has_exactly_one_input() {
    let mut game = Game::settled();
    let mut next = game.committed.keys().last().unwrap() + 1;
    for ticks in [2.0, 4.0, 1.0] {
        game.ends.client_clock.set_input_delay(InputDelay::new(Span::Ticks(ticks), None)).unwrap();
        game.run(4.0);
        assert!((game.ends.client_clock.stats().input_delay * 60.0 - ticks).abs() < 1e-6);
        let count = game.committed.len() as i64;
        assert!(game.committed.keys().copied().eq(next..next + count));
        assert!(game.share_in_time() >= 0.98);
        next += count;
    }
}

#[test]
fn inputs_are_accepted_again_after_a_30_s_suspension() {
    let mut game = Game::settled();
    game.client_runs = false;
    game.run(30.0);
    assert_eq!(game.taken.values().last().unwrap().1.source, InputSource::Neutral);
    game.client_runs = true;
    game.run(0.1);
    assert!(game.committed.len() < 30);
    assert_recovers_within(&mut game, 0.4);
    assert!(game.ends.server.stats().round_trip.unwrap() < 0.11);
}

#[test]
fn inputs_are_accepted_again_after_the_server_freezes_and_skips_ticks() {
    let mut game = Game::settled();
    game.server_runs = false;
    game.run(0.5);
    game.server_runs = true;
    assert_recovers_within(&mut game, 0.2);
}

#[test]
fn a_client_that_falls_behind_recovers_from_its_late_inputs() {
    let mut game = Game::settled();
    game.up.set_conditions(Conditions::steady(0.3)).unwrap();
    game.run(0.5);
    assert!(game.ends.server.stats().late > 5);
    assert_recovers_within(&mut game, 5.0);
}

#[test]
fn inputs_are_accepted_again_after_the_server_restarts() {
    let restarts: [fn(&mut Bench); 3] = [
        |ends| ends.server_clock.clear(),
        |ends| (ends.server_clock, ends.server) = (authority(8), Bench::new().server),
        |ends| ends.server_clock = authority(8),
    ];
    for restart in restarts {
        let mut game = Game::settled();
        let stray = snapshot(300, &game.ends.pack_ack());
        restart(&mut game.ends);
        game.run(0.3);
        assert_eq!(game.feeds.iter().filter(|&&feed| feed == Feed::Reset).count(), 1);
        game.down.send(5.3, &stray).unwrap();
        game.run(0.2);
        assert!(game.feeds.contains(&Feed::Rejected));
        assert_recovers_within(&mut game, 0.5);
        assert_eq!(game.ends.client_clock.generation(), 1);
    }
}

#[test]
fn inputs_of_an_earlier_session_are_not_played() {
    let mut bench = Bench::new();
    bench.acknowledge();
    bench.commit(5, buttons(FIRE));
    bench.server_clock.clear();
    bench.server_clock.advance(0.0).unwrap();
    assert_eq!(bench.send(), Receipt::OtherSession);
    assert_eq!(bench.acknowledge(), Feed::Reset);
    assert_eq!(bench.send(), Receipt::Accepted);
    assert_eq!(bench.take(5).1.source, InputSource::Neutral);
}

#[test]
fn inputs_are_accepted_again_after_the_client_restarts() {
    for epoch in [-5.0, 995.0, 1e6] {
        let mut game = Game::settled();
        game.restart_client(epoch);
        assert_recovers_within(&mut game, 1.0);
        assert_eq!(game.ends.client_clock.stats().rejected, 0);
    }
}

#[test]
fn inputs_are_accepted_again_after_either_buffer_or_the_clients_clock_is_cleared() {
    let clears: [fn(&mut Bench); 3] =
        [|ends| ends.client_clock.clear(), |ends| ends.client.clear(), |ends| ends.server.clear()];
    for clear in clears {
        let mut game = Game::settled();
        clear(&mut game.ends);
        assert_recovers_within(&mut game, 1.0);
    }
}

#[test]
fn new_clocks_at_both_ends_start_the_inputs_afresh() {
    let mut game = Game::settled();
    game.run(20.0);
    // The same session, so that only the clocks themselves differ.
    game.ends.server_clock = crate::bench::authority(7);
    game.ends.client_clock = tickline::clock::Clock::new(&Default::default()).unwrap();
    game.up.clear();
    game.down.clear();
    game.run(3.0);
    game.run(2.0);
    assert!(game.taken.keys().all(|&tick| tick < 400) && game.share_in_time() > 0.98);
}
