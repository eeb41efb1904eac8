//! What each client is sent, and how much.

use tickline::replication::*;

use crate::rig::*;

const COUNT: u64 = 200;

fn circling(id: u64, time: f64) -> Body {
    let (sine, cosine) = (time * (1.0 + id as f64 / 200.0)).sin_cos();
    Body { position: [3.0 * cosine as f32, 3.0 * sine as f32, id as f32], ..Body::at(0.0) }
}

fn circle(server: &mut Server, tick: Tick) {
    (0..COUNT).for_each(|id| server.put(id, circling(id, tick.time)));
}

fn crowd(clients: u64) -> Rig {
    let mut rig = Rig::playing(clients, STEADY);
    (0..COUNT).for_each(|id| rig.server.add(CRATE, id, None, circling(id, 3.0)));
    rig
}

#[test]
fn a_short_budget_is_kept_and_every_entity_still_glides() {
    let mut rig = crowd(1);
    rig.server.set_budget(1, 4000.0).unwrap();
    rig.server.set_priority(1, &[0], 100.0).unwrap();
    rig.run(14.0, circle, |_| {});
    let before = rig.server.connection_stats(1).unwrap();
    let (mut worst, mut delays) = (0.0_f32, [0.0; COUNT as usize]);
    rig.run(10.0, circle, |player| {
        for (id, body) in player.picture(CRATE) {
            let time = player.client.entity(id).unwrap().time;
            worst = worst.max(body.distance(&circling(id, time)));
            delays[id as usize] = player.frame.view.render_time - time;
        }
    });
    let after = rig.server.connection_stats(1).unwrap();
    assert!(
        (36_000..=40_400).contains(&(after.bytes_sent - before.bytes_sent)),
        "{before:?} {after:?}"
    );
    assert!(after.updates_skipped - before.updates_skipped > 20_000);
    assert!(worst < 0.4, "{worst}");
    assert!(
        delays[0] == 0.0 && delays[1..].iter().all(|delay| (0.03..0.6).contains(delay)),
        "{delays:?}"
    );

    rig.server.set_budget(1, f64::INFINITY).unwrap();
    rig.run(4.0, circle, |_| {});
    let player = rig.player(1);
    assert!(
        (0..COUNT)
            .all(|id| player.client.entity(id).unwrap().time == player.frame.view.render_time)
    );
}

#[test]
fn entities_at_rest_cost_nothing() {
    let bytes_with = |count| {
        let mut rig = Rig::playing(1, STEADY);
        (0..count).for_each(|id| rig.server.add(CRATE, id, None, Body::at(id as f64)));
        rig.wait(2.0);
        let before = rig.server.connection_stats(1).unwrap().bytes_sent;
        rig.run(
            5.0,
            |server, _| (0..count).for_each(|id| server.put(id, Body::at(id as f64))),
            |_| {},
        );
        rig.server.connection_stats(1).unwrap().bytes_sent - before
    };
    assert_eq!(bytes_with(256), bytes_with(1));
}

#[test]
fn nothing_of_a_hidden_entity_is_in_any_datagram() {
    let datagrams = |secret: f64| {
        let mut rig = crowd(1);
        rig.server.add(CRATE, 999, None, Body::at(secret));
        rig.server.set_visible(1, &[999], false).unwrap();
        let mut all = Vec::new();
        for _ in 0..60 {
            rig.run(
                0.0,
                |server, tick| {
                    circle(server, tick);
                    server.put(999, Body::at(secret * tick.time.sin()));
                },
                |_| {},
            );
            all.append(&mut rig.carried);
        }
        all
    };
    let first = datagrams(1.0);
    assert!(first.len() > 25 && first == datagrams(77.0));
}

#[test]
fn hiding_and_showing_are_a_despawn_and_a_spawn() {
    let mut rig = crowd(2);
    rig.run(1.0, circle, |_| {});
    rig.server.set_visible(2, &[5, 6], false).unwrap();
    rig.run(1.0, circle, |_| {});
    assert_eq!([1, 2].map(|id| rig.player(id).picture(CRATE).len()), [200, 198]);
    rig.server.set_visible(2, &[5], true).unwrap();
    rig.run(1.0, circle, |player| {
        let truth = circling(5, player.frame.view.render_time);
        assert!(player.drawn(5).is_none_or(|body| body.distance(&truth) < 0.02));
    });
    assert_eq!(rig.player(2).heard(EventType::Spawned).len(), 201);
}

#[test]
fn a_joiners_own_entities_and_news_do_not_wait_for_the_scenery() {
    let mut config = ServerConfig::default();
    config.budget = 3000.0;
    let mut rig = Rig::new(&schema(), &config);
    (0..COUNT).for_each(|id| rig.server.add(CRATE, id, None, circling(id, 0.0)));
    rig.server.add(PUPPET, 900, Some(1), Body::at(0.0));
    rig.run(0.5, circle, |_| {});
    rig.join(1, STEADY);
    rig.run(0.3, circle, |_| {});
    rig.server.add(AVATAR, 901, Some(1), Body::at(0.0));
    rig.server.send_event(1, CHAT, Some(COUNT - 1), &[7]).unwrap();
    rig.run(0.6, circle, |_| {});
    let player = rig.player(1);
    assert!([900, 901, COUNT - 1].into_iter().all(|id| player.drawn(id).is_some()));
    assert_eq!(player.events.iter().filter(|(_, data)| data == &[7]).count(), 1);
    assert!(player.picture(CRATE).len() < 50);
    rig.run(12.0, circle, |_| {});
    assert_eq!(rig.player(1).heard(EventType::Spawned).len(), COUNT as usize + 2);
}

#[test]
fn a_spawn_moves_at_once_on_a_short_budget() {
    let mut rig = crowd(1);
    rig.run(1.0, circle, |_| {});
    rig.server.set_budget(1, 4000.0).unwrap();
    rig.run(5.0, circle, |_| {});
    let (born, mut drawn) = (rig.server.time(), Vec::new());
    rig.server.add(CRATE, 900, None, Body::at(0.0));
    let throw = |server: &mut Server, tick: Tick| {
        circle(server, tick);
        server.put(900, Body::at(10.0 * (tick.time - born)));
    };
    rig.run(1.5, throw, |player| drawn.extend(player.drawn(900).map(|body| body.x())));
    assert!(drawn[4] - drawn[0] > 0.5 && largest_step(&drawn) < 0.4, "{drawn:.2?}");
}
