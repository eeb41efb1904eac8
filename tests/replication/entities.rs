//! Entities that the server moves, and their lives.

use tickline::replication::*;

use crate::rig::*;

#[test]
fn a_runner_is_drawn_where_it_was_at_the_render_time() {
    for (conditions, bound) in [(STEADY, 0.0051), (ROUGH, 0.2)] {
        let mut rig = Rig::playing(2, conditions);
        let run = |server: &mut Server, tick: Tick| match server.entity(7) {
            Ok(_) => server.put(7, Body::at(5.0 * tick.time)),
            Err(_) => server.add(CRATE, 7, None, Body::at(5.0 * tick.time)),
        };
        let mut misses = Vec::new();
        rig.run(10.0, run, |player| {
            let truth = 5.0 * player.frame.view.render_time;
            misses.extend(player.drawn(7).map(|body| (body.x() - truth).abs()));
        });
        misses.sort_by(f64::total_cmp);
        assert!(misses.len() > 1150);
        let [usual, rare] = [90, 99].map(|percent| misses[misses.len() * percent / 100]);
        assert!(usual < 0.0051 && rare < bound, "{usual} {rare}");
    }
}

#[test]
fn a_late_joiner_gets_every_entity_once() {
    let mut rig = Rig::playing(1, STEADY);
    (0..256).for_each(|id| rig.server.add(CRATE, id, None, Body::at(id as f64)));
    rig.wait(100.0);
    rig.join(2, ROUGH);
    rig.wait(3.0);
    for player in &mut rig.players {
        let expected: Vec<_> = (0..256).map(|id| (id, Body::at(id as f64))).collect();
        assert_eq!(player.picture(CRATE), expected);
        assert_eq!(player.heard(EventType::Spawned).len(), 256);
    }
}

#[test]
fn an_avatar_answers_at_once_and_is_never_corrected() {
    let mut rig = Rig::playing(2, STEADY);
    rig.server.add(AVATAR, 1, Some(1), Body::at(0.123_456));
    rig.wait(1.0);
    let before = rig.player(1).rollbacks;
    rig.player(1).input.walk = 3.3;
    rig.wait(0.05);
    assert!(rig.player(1).drawn(1).unwrap().x() > 0.17);
    rig.wait(5.0);
    rig.player(1).input.walk = 0.0;
    rig.wait(1.0);
    let truth = rig.server.body(1);
    assert_eq!((rig.player(1).drawn(1), rig.player(1).rollbacks), (Some(truth), before));
    assert!(rig.player(2).drawn(1).unwrap().distance(&truth) <= PRECISION / 2.0);
}
