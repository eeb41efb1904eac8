use std::collections::HashMap;

use proptest::prelude::*;
use tickline::ErrorKind;
use tickline::snapshot::EventKind::{Despawn, Spawn};
use tickline::snapshot::{Pushed, State};

use crate::rig::*;
use crate::support::seeded;

fn spawned_at(time: f64) -> Rig {
    let mut rig = Rig::empty(X, |_| {});
    rig.0.spawn(HERO, time, &entity(0, 0.0)).unwrap();
    rig
}

#[test]
fn a_spawn_and_a_despawn_each_come_once_when_playback_reaches_them() {
    let mut rig = spawned_at(5.0);
    assert_eq!(rig.0.spawn(HERO, 5.0, &entity(0, 0.0)), Ok(Pushed::Duplicate));
    rig.push(5.0, at(3.0));
    assert_eq!(rig.0.despawn(HERO, 6.0), Ok(Pushed::Stored));
    assert_eq!(rig.0.despawn(HERO, 6.0), Ok(Pushed::Duplicate));
    for (time, x, events) in [
        (4.999, -1.0, vec![]),
        (5.0, 3.0, vec![(Spawn, 5.0)]),
        (5.999, 3.0, vec![]),
        (6.0, -1.0, vec![(Despawn, 6.0)]),
        (7.0, -1.0, vec![]),
    ] {
        assert_eq!((rig.play(time).1, rig.events()), (x, events));
    }
    assert_eq!(rig.0.stats().entities, 0);
}

#[test]
fn a_late_packet_of_a_slots_old_entity_does_not_reach_the_new_one() {
    let mut rig = Rig::empty(X, |config| config.max_entities = 1);
    rig.0.add(1, &entity(0, 0.0)).unwrap();
    rig.push_to(1, 0.0, at(100.0));
    rig.0.remove(1).unwrap();
    rig.0.add(HERO, &entity(0, 0.0)).unwrap();
    rig.push(0.2, at(1.0));
    assert_eq!(rig.push_to(1, 0.1, at(100.0)), Pushed::UnknownEntity);
    assert_eq!(rig.play(0.15), (State::Waiting, 1.0));
    assert_eq!(rig.sample(1).0, State::Absent);
}

#[test]
fn a_reused_id_never_blends_its_two_lives() {
    let mut rig = spawned_at(0.0);
    rig.push(0.0, at(100.0));
    rig.0.despawn(HERO, 0.2).unwrap();
    rig.push(0.35, at(1.0));
    rig.0.spawn(HERO, 0.3, &entity(0, 0.0)).unwrap();
    rig.0.despawn(HERO, 0.5).unwrap();
    rig.push(0.1, at(100.0));
    for step in 0..60 {
        let expected = [100.0, 100.0, -1.0, 1.0, 1.0, -1.0][step / 10];
        assert_eq!(rig.play(step as f64 / 100.0).1, expected, "at step {step}");
        if step == 25 {
            assert_eq!(rig.push(0.15, at(100.0)), Pushed::TooOld);
        }
    }
    assert_eq!(rig.events(), [(Spawn, 0.0), (Despawn, 0.2), (Spawn, 0.3), (Despawn, 0.5)]);
}

#[test]
fn of_the_lives_that_wait_behind_a_despawn_only_the_newest_is_shown() {
    for gap in [0.0, 0.25] {
        let (mut rig, plain) = (spawned_at(0.0), entity(0, 0.0));
        rig.rest(0.0, at(100.0));
        rig.play(0.5);
        for life in [1.0, 2.0, 3.0] {
            assert_eq!(rig.0.despawn(HERO, life - gap), Ok(Pushed::Stored));
            assert_eq!(rig.0.spawn(HERO, life, &plain), Ok(Pushed::Stored));
        }
        assert_eq!(rig.0.spawn(HERO, 2.0, &plain), Ok(Pushed::TooOld));
        assert_eq!(rig.0.spawn(HERO, 4.0, &plain).unwrap_err().kind(), ErrorKind::State);
        for (time, stamp, x) in [(0.6, 1.0, 100.0), (1.5, 2.0, -1.0), (2.5, 3.0, -1.0)] {
            rig.rest(stamp, at(stamp));
            assert_eq!(rig.play(time).1, x, "at {time}");
        }
        assert_eq!(rig.play(3.5), (State::Resting, 3.0));
        assert_eq!(rig.events(), [(Spawn, 0.0), (Despawn, 1.0 - gap), (Spawn, 3.0)]);
        assert_eq!(rig.0.stats().events, 0);
    }
}

#[test]
fn a_crate_that_came_to_rest_before_its_spawn_rests_there_until_it_is_pushed() {
    for rested in [40.0, 104.99] {
        let mut rig = spawned_at(105.0);
        rig.play(104.9);
        rig.rest(rested, at(5.0));
        rig.rest(rested - 1.0, at(4.0));
        assert_eq!(rig.play(104.95).0, State::Absent);
        rig.rest(rested, at(5.0));
        assert_eq!(rig.play(105.0), (State::Resting, 5.0));
        assert_eq!(rig.play(199.9), (State::Resting, 5.0));
        rig.push(200.0, at(6.0));
        assert_near(rig.play(199.975).1, 5.5);
    }
}

#[test]
fn a_crate_that_leaves_and_comes_back_before_playback_notices_still_rests() {
    let mut rig = spawned_at(0.0);
    rig.rest(40.0, at(5.0));
    rig.play(104.9);
    rig.0.despawn(HERO, 105.0).unwrap();
    rig.0.spawn(HERO, 105.05, &entity(0, 0.0)).unwrap();
    rig.rest(40.0, at(5.0));
    assert_eq!([104.95, 105.01, 105.1].map(|time| rig.play(time).1), [5.0, -1.0, 5.0]);
}

#[test]
fn an_old_entitys_late_rest_gives_way_to_the_new_ones_snapshots() {
    for (first, is_late_first) in [(5.0, true), (5.0, false), (5.1, true), (5.1, false)] {
        let mut rig = spawned_at(5.0);
        rig.play(4.9);
        for is_late in [is_late_first, !is_late_first] {
            if is_late {
                rig.rest(4.8, at(100.0))
            } else {
                rig.push(first, at(1.0))
            };
        }
        assert_eq!([5.0, 5.07, 5.2].map(|time| rig.play(time).1), [1.0; 3]);
    }
}

#[test]
fn a_shorter_delay_cannot_put_a_respawn_before_its_despawn() {
    let mut rig = Rig::empty(X, |_| {});
    rig.0.add(HERO, &entity(0, 0.5)).unwrap();
    rig.0.despawn(HERO, 1.0).unwrap();
    rig.0.set_delay(HERO, 0.0).unwrap();
    rig.0.spawn(HERO, 1.0, &entity(0, 0.0)).unwrap();
    rig.rest(1.0, at(2.0));
    assert_eq!(rig.play(2.0), (State::Resting, 2.0));
    assert_eq!(rig.events(), [(Despawn, 1.0), (Spawn, 1.0)]);
}

#[test]
fn removing_an_entity_cancels_its_spawn_and_despawn() {
    let mut rig = spawned_at(1.0);
    rig.0.despawn(HERO, 2.0).unwrap();
    rig.0.remove(HERO).unwrap();
    rig.0.add(HERO, &entity(0, 0.0)).unwrap();
    rig.rest(0.0, at(2.0));
    assert_eq!((rig.play(3.0).1, rig.events(), rig.0.stats().events), (2.0, vec![], 0));
}

#[test]
fn calls_at_odds_with_an_entitys_life_are_refused_and_change_nothing() {
    let mut rig = Rig::empty(X, |config| (config.max_entities, config.max_events) = (2, 1));
    let plain = entity(0, 0.0);
    rig.0.spawn(HERO, 1.0, &plain).unwrap();
    assert_eq!(rig.0.add(HERO, &plain).unwrap_err().kind(), ErrorKind::State);
    assert_eq!(rig.0.spawn(HERO, 2.0, &plain).unwrap_err().kind(), ErrorKind::State);
    assert_eq!(rig.0.spawn(1, 2.0, &plain).unwrap_err().kind(), ErrorKind::Limit);
    assert_eq!(rig.0.despawn(HERO, 2.0).unwrap_err().kind(), ErrorKind::Limit);
    assert_eq!(rig.0.add(1, &entity(1, 0.0)).unwrap_err().kind(), ErrorKind::Argument);
    assert_eq!(rig.0.remove(1).unwrap_err().kind(), ErrorKind::NotFound);
    rig.0.add(1, &plain).unwrap();
    assert_eq!(rig.0.add(2, &plain).unwrap_err().kind(), ErrorKind::Limit);
    rig.play(3.0);
    assert_eq!(rig.0.ids().collect::<Vec<_>>(), [HERO, 1]);
}

proptest! {
    #![proptest_config(seeded(64))]

    #[test]
    fn every_id_keeps_its_own_snapshots_through_any_churn(
        pool in prop::collection::vec(prop_oneof![any::<u64>(), 0..9u64, Just(u64::MAX)], 24),
        picks in prop::collection::vec(0..24usize, 300),
    ) {
        let (mut rig, mut alive) = (Rig::empty(X, |config| config.max_entities = 16), HashMap::new());
        for (step, id) in (0..).zip(picks.into_iter().map(|pick| pool[pick])) {
            if alive.remove(&id).is_some() {
                rig.0.remove(id).unwrap();
            } else if alive.len() < 16 {
                rig.0.add(id, &entity(0, 0.0)).unwrap();
                rig.push_to(id, 0.0, at(step.into()));
                alive.insert(id, f64::from(step));
            }
            for id in &pool {
                prop_assert_eq!(rig.sample(*id).1.x, alive.get(id).copied().unwrap_or(-1.0));
            }
        }
    }
}
