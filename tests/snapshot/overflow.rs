//! More snapshots than a ring holds: long delays, fast senders and long frames.

use proptest::prelude::*;
use tickline::clock::{Clock, ClockConfig, Frame};
use tickline::snapshot::{Pushed, State};

use crate::rig::*;
use crate::support::seeded;

fn trailing(server_time: f64, delay: f64) -> Frame {
    let mut frame = frame(server_time - delay);
    frame.server_time = server_time;
    frame
}

#[test]
fn default_rings_serve_a_stream_that_stalls_at_128_snapshots_a_second() {
    let (mut rig, mut clock) = (Rig::new(X), Clock::new(&ClockConfig::default()).unwrap());
    let (mut sent, mut held_until, mut waiting, mut longest) = (0, 0.0f64, 0, 0.0f64);
    for now in (0..1800).map(|step| f64::from(step) / 60.0) {
        loop {
            let time = f64::from(sent) / 128.0;
            held_until = held_until.max(time + if sent % 50 == 49 { 0.33 } else { 0.03 });
            if held_until > now {
                break;
            }
            clock.feed_snapshot(held_until, time, false).unwrap();
            rig.push(time, at(time));
            sent += 1;
        }
        let frame = clock.advance(now).unwrap();
        rig.0.advance(&[frame]).unwrap();
        waiting += u32::from(now > 1.0 && rig.sample(HERO).0 == State::Waiting);
        longest = longest.max(f64::from(sent) / 128.0 - frame.view.render_time);
    }
    assert!(longest > 32.0 / 128.0, "the ring was never too short");
    assert_eq!(waiting, 0);
}

#[test]
fn thinning_keeps_a_teleport_and_spreads_what_it_drops() {
    let mut rig = Rig::new(X);
    for step in 0..1280 {
        let now = f64::from(step) / 128.0;
        rig.push(now, if step < 701 { at(0.0) } else { Body { key: 1, ..at(100.0) } });
        rig.0.advance(&[trailing(now, 1.0)]).unwrap();
        let (x, (bracket, _)) = (rig.sample(HERO).1.x, rig.0.bracket(HERO));
        assert_eq!(x, if step - 128 < 701 { 0.0 } else { 100.0 });
        assert!(bracket.to_time - bracket.from_time < 0.1, "{bracket:?}");
    }
}

#[test]
fn no_good_snapshot_is_lost_to_a_hitch() {
    for (rate, hitch, delay) in [(20, 3, 0.25), (20, 30, 1.0), (60, 1, 0.25), (60, 2, 0.25)] {
        let mut rig = Rig::empty(X, |_| {});
        rig.0.add(HERO, &entity(0, delay)).unwrap();
        for send in 0..(hitch + 6) * rate {
            let now = f64::from(send) / f64::from(rate);
            rig.push(now, at(now.sin()));
            if !(3 * rate..(3 + hitch) * rate).contains(&send) {
                let (state, x) = rig.play(now - 0.099);
                if now > 2.0 {
                    assert_eq!(state, State::Interpolating);
                    assert!((x - (now - 0.099 - delay).sin()).abs() < 1e-4, "{x} at {now}");
                }
            }
        }
        assert_eq!(rig.0.stats().stored, ((hitch + 6) * rate) as u64);
    }
}

#[test]
fn a_flood_of_wild_stamps_leaves_playback_its_snapshots() {
    let mut rig = Rig::new(X);
    for time in (0..40).map(|send| f64::from(send) * 0.05) {
        rig.push(time, at(time));
        rig.play(time - 0.12);
    }
    for wild in 0..100 {
        assert_eq!(rig.push(1e6 + f64::from(wild), at(-5.0)), Pushed::Deferred);
    }
    assert_near(rig.play(1.92).1, 1.92);
    assert_eq!(rig.0.stats().rejected, 100);
}

proptest! {
    #![proptest_config(seeded(64))]

    #[test]
    fn any_ring_serves_any_delay(depth in 4..40usize, rate in 10..250u32, delay in 0.11..2.0f64) {
        let mut rig = Rig::empty(X, |config| config.depth = depth);
        rig.0.add(HERO, &entity(0, 0.0)).unwrap();
        for now in (0..5 * rate).map(|send| f64::from(send) / f64::from(rate)) {
            rig.push(now, at(now));
            rig.0.advance(&[trailing(now, delay)]).unwrap();
            assert_near(rig.sample(HERO).1.x, (now - delay).max(0.0));
        }
    }
}
