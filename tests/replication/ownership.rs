//! Entities that clients move, and changes of owner.

use bytemuck::{bytes_of, bytes_of_mut};
use tickline::link::Conditions;
use tickline::replication::*;

use crate::rig::*;

/// Moves every puppet that a player owns along x, at 5 m/s.
fn carry_on(player: &mut Player) {
    for id in player.client.entities(PUPPET).unwrap().collect::<Vec<_>>() {
        let mut body = Body::default();
        if player.client.state(id, bytes_of_mut(&mut body)).unwrap() == Some(Control::Owned) {
            body.position[0] += 5.0 / 60.0;
            player.client.set_state(id, bytes_of(&body)).unwrap();
        }
    }
}

/// What player 3 draws of a puppet in each frame.
fn watch(rig: &mut Rig, id: u64, seconds: f64) -> Vec<f64> {
    let mut seen = Vec::new();
    rig.run(
        seconds,
        |_, _| {},
        |player| {
            carry_on(player);
            if player.id == 3 {
                seen.extend(player.drawn(id).map(|body| body.x()));
            }
        },
    );
    seen
}

#[test]
fn one_owners_bad_link_delays_only_its_own_entities() {
    let mut rig = Rig::playing(3, STEADY);
    rig.player(2).set_link(Conditions::steady(0.1).with_jitter(0.04).with_loss(0.05, 1.0));
    rig.server.add(PUPPET, 1, Some(1), Body::at(0.0));
    rig.server.add(PUPPET, 2, Some(2), Body::at(0.0));
    watch(&mut rig, 1, 8.0);
    for (id, longest_lag, roughest_share) in [(1, 0.22, 0.0), (2, 0.55, 0.06)] {
        let seen = watch(&mut rig, id, 10.0);
        let rough = seen.windows(2).filter(|pair| ((pair[1] - pair[0]) * 60.0 - 5.0).abs() > 1.0);
        let rough = rough.count() as f64 / seen.len() as f64;
        assert!(rough <= roughest_share, "{id}: {rough}");
        let lag = (rig.player(id).drawn(id).unwrap().x() - seen[seen.len() - 1]) / 5.0;
        assert!(lag < longest_lag, "{id}: {lag}");
    }
}

#[test]
fn a_third_player_sees_no_step_when_the_owner_changes() {
    let mut rig = Rig::playing(3, STEADY);
    rig.server.add(PUPPET, 7, Some(1), Body::at(0.0));
    let mut seen = watch(&mut rig, 7, 2.0);
    for owner in [Some(2), None, Some(1), Some(2), Some(1)] {
        rig.server.set_owner(7, owner).unwrap();
        seen.extend(watch(&mut rig, 7, 1.0));
    }
    assert!(largest_step(&seen) < 2.0 * 5.0 / 60.0, "{}", largest_step(&seen));
    assert!(seen.windows(2).all(|pair| pair[1] > pair[0] - 0.02) && seen[seen.len() - 1] > 22.0);
    let owners: Vec<_> =
        rig.player(3).heard(EventType::OwnerChanged).iter().map(|event| event.client).collect();
    assert_eq!(owners, [Some(2), None, Some(1), Some(2), Some(1)]);
}

#[test]
fn an_owner_goes_on_from_the_servers_override() {
    let mut rig = Rig::playing(3, ROUGH);
    rig.server.add(PUPPET, 7, Some(1), Body::at(0.0));
    watch(&mut rig, 7, 2.0);
    rig.server.put(7, Body { teleports: 1, ..Body::at(100.0) });
    let seen = watch(&mut rig, 7, 3.0);
    assert!(
        seen.iter().all(|x| !(12.0..99.9).contains(x)) && seen.is_sorted_by(|a, b| a - 1.0 <= *b)
    );
    assert!(seen[seen.len() - 1] > 108.0);
    assert_eq!(rig.player(1).heard(EventType::Overridden).len(), 1);
}

#[test]
fn an_owners_last_state_arrives_whatever_is_lost() {
    let mut rig = Rig::playing(3, STEADY);
    rig.server.add(PUPPET, 7, Some(1), Body::at(0.0));
    watch(&mut rig, 7, 1.0);
    rig.player(1).up.set_conditions(STEADY.with_loss(1.0, 1.0)).unwrap();
    watch(&mut rig, 7, 0.5);
    rig.wait(1.0);
    rig.player(1).set_link(STEADY);
    rig.wait(2.0);
    let truth = rig.player(1).drawn(7).unwrap();
    assert!(rig.player(3).drawn(7).unwrap().distance(&truth) < PRECISION);
}

#[test]
fn what_a_leaver_owned_goes_unless_its_kind_outlives_it() {
    let schema =
        schema_with(&SchemaConfig::default(), |kind, it| it.outlives_owner = kind == PUPPET);
    let mut rig = Rig::new(&schema, &ServerConfig::default());
    rig.join(1, STEADY);
    rig.join(2, STEADY);
    rig.server.add(PUPPET, 7, Some(1), Body::at(0.0));
    rig.server.add(AVATAR, 8, Some(1), Body::at(0.0));
    rig.wait(1.0);
    rig.player(1).client.disconnect();
    rig.wait(1.0);
    assert_eq!(rig.heard(EventType::Left)[0].reason, Reason::Goodbye);
    assert_eq!(rig.player(2).client.entity(7).map(|info| info.owner), Some(None));
    assert!(rig.player(2).drawn(8).is_none() && rig.player(1).client.stats().entities == 0);
}

#[test]
fn a_predicted_entity_changes_hands_without_a_step() {
    let mut rig = Rig::playing(3, STEADY);
    rig.server.add(AVATAR, 7, Some(1), Body::at(0.0));
    rig.players.iter_mut().for_each(|player| player.input.walk = 2.0);
    let mut seen = [const { Vec::new() }; 3];
    for owner in [1, 2, 1] {
        rig.server.set_owner(7, Some(owner)).unwrap();
        rig.run(
            2.0,
            |_, _| {},
            |player| seen[player.id as usize - 1].extend(player.drawn(7).map(|body| body.x())),
        );
        for player in &mut rig.players {
            let control = if player.id == owner { Control::Predicted } else { Control::Remote };
            assert_eq!(player.client.entity(7).unwrap().control, control);
        }
    }
    let steps = seen.map(|seen| largest_step(&seen));
    assert!(steps[0] < 0.12 && steps[1] < 0.12 && steps[2] < 0.045, "{steps:?}");
}
