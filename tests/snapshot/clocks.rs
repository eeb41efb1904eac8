//! Several clocks, their resets, and stamps that cannot be right.

use bytemuck::{cast_slice_mut, pod_read_unaligned};
use tickline::clock::{Clock, ClockConfig, Feed, Frame};
use tickline::snapshot::{Event, EventKind, Pushed, State};

use crate::rig::*;

fn reborn(render_time: f64) -> Frame {
    let mut frame = frame(render_time);
    frame.generation = 1;
    frame
}

#[test]
fn sixteen_senders_with_their_own_epochs_are_sampled_in_one_call() {
    let epoch = |sender: usize| (sender as f64 - 5.0) * 12_345.678;
    let mut config = ClockConfig::default();
    config.tick_rate = None;
    let mut clocks = [(); 16].map(|()| Clock::new(&config).unwrap());
    let mut uplinks: [_; 16] = std::array::from_fn(|i| bad_link(i as u64, 0.01 * i as f64));
    let mut relay = bad_link(99, 0.02);
    let mut rig = Rig::empty(X.with_extrapolation(), |config| config.clock_count = 16);
    let ids: Vec<u64> = (0..64).collect();
    ids.iter().for_each(|&id| rig.0.add(id, &entity(id as usize % 16, 0.0)).unwrap());
    let (mut packet, mut bodies, mut states) = ([0; 16], [at(0.0); 64], [State::Absent; 64]);
    let mut interpolated = 0;
    for step in 0..1200 {
        let now = step as f64 / 60.0;
        for (sender, uplink) in uplinks.iter_mut().enumerate() {
            if (step + sender) % 3 == 0 {
                uplink.send(now, bytemuck::bytes_of(&[sender as f64, now])).unwrap();
            }
            while uplink.receive(now, &mut packet).unwrap().is_some() {
                relay.send(now, &packet).unwrap();
            }
        }
        while let Some(delivery) = relay.receive(now, &mut packet).unwrap() {
            let [sender, sent]: [f64; 2] = pod_read_unaligned(&packet);
            let (sender, stamp) = (sender as usize, sent + epoch(sender as usize));
            assert_eq!(
                clocks[sender].feed_snapshot(delivery.arrived, stamp, false),
                Ok(Feed::Accepted)
            );
            for id in (sender as u64..64).step_by(16) {
                rig.push_to(id, stamp, at(sent + id as f64));
            }
        }
        let frames = clocks.each_mut().map(|clock| clock.advance(now).unwrap());
        rig.0.advance(&frames).unwrap();
        rig.0
            .sample_many(&ids, cast_slice_mut(&mut bodies), size_of::<Body>(), &mut states)
            .unwrap();
        for id in (0..64).filter(|&id| step >= 200 && states[id] == State::Interpolating) {
            let shown = frames[id % 16].view.render_time - epoch(id % 16);
            let tolerance = if rig.0.bracket(id as u64).0.is_fading { 0.3 } else { 1e-6 };
            assert!((bodies[id].x - shown - id as f64).abs() < tolerance && now - shown < 0.6);
            interpolated += 1;
        }
    }
    assert!(interpolated > 64 * 950, "{interpolated}");
}

#[test]
fn a_wildly_wrong_stamp_changes_no_pose() {
    // Step 0 is before the clock's first frame.
    for (wild_step, error) in [(0, 3.0), (0, 1e9), (10, 3.0), (10, 1e9), (10, -1e9)] {
        let mut rigs = [(); 2].map(|()| Rig::new(X.with_extrapolation()));
        for step in 0..100 {
            let now = f64::from(step) * 0.05;
            if step == wild_step {
                rigs[0].push(now + error, at(1e6));
            }
            let [wronged, spared] = rigs.each_mut().map(|rig| {
                rig.push(now, at(now * now));
                rig.play(now - 0.07)
            });
            assert_eq!(wronged, spared);
        }
        assert_eq!(rigs[0].0.stats().rejected + rigs[0].0.stats().too_old, 1);
    }
}

#[test]
fn snapshots_pushed_after_a_suspension_are_kept() {
    let mut rig = Rig::new(X);
    rig.push(0.0, at(0.0));
    rig.play(0.0);
    assert_eq!(rig.rest(30.0, at(5.0)), Pushed::Deferred);
    assert_eq!(rig.play(30.0), (State::Resting, 5.0));
}

#[test]
fn a_new_generation_clears_its_own_clock_but_keeps_the_snapshot_that_began_it() {
    for (old, new) in [(3600.0, 0.0), (0.0, 3600.0)] {
        let mut rig = Rig::empty(X, |config| config.clock_count = 2);
        for (id, clock) in [(HERO, 0), (1, 0), (2, 1)] {
            rig.0.add(id, &entity(clock, 0.0)).unwrap();
            rig.push_to(id, old, at(1.0));
        }
        rig.0.advance(&[frame(old); 2]).unwrap();
        rig.push(new, at(2.0));
        rig.0.advance(&[reborn(new - 0.1), frame(old)]).unwrap();
        assert_eq!([HERO, 1, 2].map(|id| rig.sample(id).1.x), [2.0, -1.0, 1.0]);
        assert_eq!(rig.0.stats().resets, 1);
    }
}

#[test]
fn a_reset_told_at_once_keeps_all_that_follows_it() {
    let mut rig = Rig::new(X);
    rig.push(0.5, at(100.0));
    rig.play(0.4);
    rig.0.reset_clock(0).unwrap();
    rig.push(0.0, at(0.0));
    rig.push(0.1, at(1.0));
    rig.0.push_event(&Event::at(0.1), &[]).unwrap();
    rig.0.advance(&[reborn(0.05)]).unwrap();
    assert_eq!((rig.sample(HERO).1.x, rig.events()), (0.5, vec![]));
}

#[test]
fn a_reset_releases_what_was_waiting() {
    let mut rig = Rig::new(X);
    rig.play(3600.0);
    rig.0.despawn(HERO, 3600.2).unwrap();
    rig.0.push_event(&Event::at(3600.1), &[]).unwrap();
    rig.0.advance(&[reborn(0.0)]).unwrap();
    assert_eq!(rig.events(), [(EventKind::Game, 3600.1), (EventKind::Despawn, 3600.2)]);
}

#[test]
fn a_bad_frame_moves_no_clock() {
    let mut rig = Rig::empty(X, |config| config.clock_count = 2);
    rig.0.push_event(&Event::at(1.0), &[]).unwrap();
    assert!(rig.0.advance(&[frame(2.0), frame(f64::NAN)]).is_err());
    assert!(rig.0.advance(&[frame(2.0); 3]).is_err());
    assert_eq!(rig.events(), []);
}

#[test]
fn a_new_clock_starts_its_entities_afresh() {
    // The new server is much younger, a little younger, or older.
    for epoch in [0.0, 99.8, 5000.0] {
        let mut rig = Rig::new(X);
        for (epoch, x) in [(100.0, 1.0), (epoch, 2.0)] {
            let mut clock = Clock::new(&ClockConfig::default()).unwrap();
            for step in 0..30 {
                let now = f64::from(step) / 60.0;
                clock.feed_snapshot(now, epoch + now, false).unwrap();
                rig.push(epoch + now, at(x));
                rig.0.advance(&[clock.advance(now).unwrap()]).unwrap();
                assert!(step == 0 || rig.sample(HERO).1.x == x, "at {step} of {epoch}");
            }
        }
        assert_eq!(rig.0.stats().resets, 1);
    }
}
