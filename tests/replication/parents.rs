//! Entities that travel relative to others.

use bytemuck::bytes_of;
use tickline::replication::*;

use crate::rig::*;

const TRAIN: u64 = 1;
const RIDER: u64 = 2;

fn drive(server: &mut Server, tick: Tick) {
    server.put(TRAIN, Body::at(server.body(TRAIN).x() + 3.0 * tick.duration));
}

#[test]
fn a_change_of_parent_makes_no_step_in_the_world() {
    for (conditions, bound) in [(STEADY, 0.07), (ROUGH, 0.3)] {
        let mut rig = Rig::playing(1, conditions);
        rig.server.add(CRATE, TRAIN, None, Body::at(100.0));
        rig.server.add(CRATE, RIDER, None, Body::at(101.0));
        let mut seen = Vec::new();
        for round in 0..20 {
            rig.server.set_parent(RIDER, Some(TRAIN).filter(|_| round % 2 == 1)).unwrap();
            rig.run(0.7, drive, |player| seen.extend(player.drawn(RIDER).map(|body| body.x())));
        }
        assert!(largest_step(&seen) < bound, "{}", largest_step(&seen));
        assert!((rig.server.body(RIDER).x() - 122.0).abs() < 0.6);
        assert_eq!(rig.player(1).client.entity(RIDER).unwrap().parent, Some(TRAIN));
    }
}

#[test]
fn a_rider_keeps_its_place_and_costs_nothing() {
    let mut rig = Rig::playing(1, STEADY);
    rig.server.add(CRATE, TRAIN, None, Body::at(100.0));
    rig.server.add(CRATE, RIDER, None, Body::at(101.0));
    rig.server.set_parent(RIDER, Some(TRAIN)).unwrap();
    rig.run(1.0, drive, |_| {});
    let before = rig.server.connection_stats(1).unwrap().updates_sent;
    rig.run(2.0, drive, |player| {
        let picture = player.picture(CRATE);
        assert!((picture[1].1.x() - picture[0].1.x() - 0.95).abs() < 0.06);
    });
    assert_eq!(rig.server.connection_stats(1).unwrap().updates_sent - before, 60);
}

#[test]
fn an_owned_rider_is_seen_on_the_same_spot_of_a_train() {
    let mut rig = Rig::playing(2, STEADY);
    rig.server.add(CRATE, TRAIN, None, Body::at(0.0));
    rig.server.add(PUPPET, RIDER, Some(1), Body::at(0.0));
    rig.run(1.0, drive, |_| {});
    let owner = rig.player(1);
    let aboard = Body::at(owner.drawn(TRAIN).unwrap().x() + 2.0);
    owner.client.set_state(RIDER, bytes_of(&aboard)).unwrap();
    owner.client.set_parent(RIDER, Some(TRAIN)).unwrap();
    rig.run(2.0, drive, |_| {});
    for player in &mut rig.players {
        let gap = player.drawn(RIDER).unwrap().x() - player.drawn(TRAIN).unwrap().x();
        assert!((gap - 2.0).abs() < 0.011, "{gap}");
    }
    assert_eq!(rig.server.entity(RIDER).unwrap().parent, Some(TRAIN));
}

#[test]
fn a_child_stays_where_it_is_when_its_parent_goes() {
    let mut rig = Rig::playing(1, STEADY);
    rig.server.add(CRATE, TRAIN, None, Body::at(100.0));
    rig.server.add(CRATE, RIDER, None, Body::at(101.0));
    rig.server.set_parent(RIDER, Some(TRAIN)).unwrap();
    assert!(rig.server.set_parent(TRAIN, Some(RIDER)).is_err());
    rig.wait(1.0);
    rig.server.despawn(TRAIN).unwrap();
    rig.run(1.0, |_, _| {}, |player| assert_eq!(player.drawn(RIDER), Some(Body::at(101.0))));
}

#[test]
fn an_owner_cannot_put_an_entity_on_its_own_rider() {
    for has_heard in [true, false] {
        let mut rig = Rig::playing(1, STEADY);
        rig.server.add(PUPPET, TRAIN, Some(1), Body::at(0.0));
        rig.server.add(CRATE, RIDER, None, Body::at(1.0));
        rig.wait(1.0);
        rig.server.set_parent(RIDER, Some(TRAIN)).unwrap();
        rig.wait(if has_heard { 1.0 } else { 0.0 });
        assert_eq!(rig.player(1).client.set_parent(TRAIN, Some(RIDER)).is_err(), has_heard);
        rig.wait(1.0);
        assert_eq!(rig.player(1).heard(EventType::Overridden).len(), usize::from(!has_heard));
        rig.player(1).client.set_state(TRAIN, bytes_of(&Body::at(6.0))).unwrap();
        rig.wait(1.0);
        assert_eq!([TRAIN, RIDER].map(|id| rig.server.body(id).x()), [6.0, 7.0]);
    }
}
