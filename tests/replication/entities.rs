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

#[test]
fn a_teleport_is_never_drawn_between_its_ends() {
    let mut rig = Rig::playing(1, ROUGH);
    rig.server.add(CRATE, 7, None, Body::at(0.0));
    rig.wait(1.0);
    let jump = |server: &mut Server, tick: Tick| {
        let teleports = (tick.time * 2.0) as u32;
        server.put(7, Body { teleports, ..Body::at(100.0 * f64::from(teleports % 2)) });
    };
    let mut seen = Vec::new();
    rig.run(20.0, jump, |player| seen.push(player.drawn(7).unwrap().x()));
    assert!(seen.contains(&100.0) && seen.iter().all(|&x| x == 0.0 || x == 100.0));
}

#[test]
fn an_id_that_is_used_again_shows_no_blend_of_its_two_lives() {
    let mut rig = Rig::playing(1, ROUGH);
    rig.server.add(CRATE, 7, None, Body::at(0.0));
    let (mut lives, mut seen) = (1, Vec::new());
    let respawn = |server: &mut Server, tick: Tick| {
        if tick.number % 7 == 0 {
            server.despawn(7).unwrap();
            server.add(CRATE, 7, None, Body::at(100.0 * f64::from(lives)));
            lives += 1;
        }
        server.put(7, Body::at(server.body(7).x() + 0.1));
    };
    rig.run(20.0, respawn, |player| seen.extend(player.drawn(7).map(|body| body.x() % 100.0)));
    rig.wait(2.0);
    assert!(seen.len() > 1000 && seen.iter().all(|&x| x < 0.75));
    assert_eq!(rig.player(1).heard(EventType::Spawned).len(), lives as usize);
}

#[test]
fn every_kind_of_field_arrives_within_its_precision() {
    use tickline::layout::{Field, FieldKind, Layout};
    let fields = [
        Field::new(0, FieldKind::F64, 1).with_precision(0.25),
        Field::new(8, FieldKind::F64, 1),
        Field::new(16, FieldKind::QuatF64, 1).with_precision(0.001),
        Field::new(48, FieldKind::I16, 1),
    ];
    let schema = schema_of(&Layout::new(55, &fields).unwrap());
    let mut rig = Rig::new(&schema, &ServerConfig::default());
    rig.join(1, STEADY);
    let mut random = Random(3);
    for id in 0..200 {
        let mut state = [0; 55].map(|_: u8| random.below(256) as u8);
        let numbers = [0.0; 6].map(|_| random.below(2_000_001) as f64 / 1000.0 - 1000.0);
        let rotation = glam::DQuat::from_slice(&numbers[2..]).normalize();
        state[..16].copy_from_slice(bytemuck::cast_slice(&numbers[..2]));
        state[16..48].copy_from_slice(bytemuck::cast_slice(&rotation.to_array()));
        rig.server.spawn(CRATE, id, None, &state).unwrap();
        rig.wait(if id == 0 { 1.0 } else { 0.3 });
        let mut drawn = [0; 55];
        assert!(rig.player(1).client.sample_entity(id, &mut drawn).unwrap());
        let got: [f64; 6] = bytemuck::pod_read_unaligned(&drawn[..48]);
        assert!((got[0] - numbers[0]).abs() <= 0.125 && got[1] == numbers[1]);
        assert!(glam::DQuat::from_slice(&got[2..]).angle_between(rotation) <= 0.004);
        assert_eq!(drawn[48..], state[48..]);
    }
}

#[test]
fn the_largest_state_arrives_even_when_it_is_noise() {
    let layout = |size| tickline::layout::Layout::new(size, &[]).unwrap();
    let mut empty = Schema::new(&SchemaConfig::default()).unwrap();
    let refusal = empty.add_kind(&layout(1200), &KindConfig::default()).unwrap_err();
    assert!(refusal.to_string().contains("max_packet_size"));

    let mut rig = Rig::new(&schema_of(&layout(1100)), &ServerConfig::default());
    rig.join(1, STEADY);
    let (mut random, mut state, mut drawn) = (Random(4), [0; 1100], [0; 1100]);
    rig.server.spawn(CRATE, 1, None, &state).unwrap();
    // The model first learns that nearly nothing changes, which makes noise dear.
    rig.run(
        3.0,
        |server, tick| {
            server.set_state(1, &[&[tick.number as u8][..], &[0; 1099]].concat()).unwrap()
        },
        |_| {},
    );
    for _ in 0..5 {
        state.fill_with(|| random.below(256) as u8);
        rig.server.set_state(1, &state).unwrap();
        rig.wait(0.3);
        assert!(rig.player(1).client.sample_entity(1, &mut drawn).unwrap() && drawn == state);
    }
}

/// The rig's schema, with another layout for crates.
fn schema_of(layout: &tickline::layout::Layout) -> Schema {
    let mut schema = Schema::new(&SchemaConfig::default()).unwrap();
    schema.set_input(&Default::default(), size_of::<Input>(), &[]).unwrap();
    schema.add_kind(layout, &KindConfig::default()).unwrap();
    schema.add_kind(&Body::layout(), &KindConfig::new(Mode::Predicted)).unwrap();
    schema
}

#[test]
fn a_game_with_no_input_and_no_ticks_is_smooth_at_any_frame_rate() {
    let mut schema = Schema::new(&SchemaConfig::default()).unwrap();
    schema.add_kind(&Body::layout(), &KindConfig::default()).unwrap();
    let mut server = Server::new(&schema, &ServerConfig::default()).unwrap();
    let mut client = Client::new(&schema, &ClientConfig::default()).unwrap();
    let (mut packet, mut now, mut random, mut checked) = ([0; 1200], 0.0, Random(5), 0);
    server.add(0, 1, None, Body::at(0.0));
    while now < 20.0 {
        now += (5 + random.below(30)) as f64 / 1000.0;
        let time = server.advance(now).unwrap().server_time;
        server.put(1, Body::at(5.0 * time));
        while let Some((_, len)) = server.poll_packet(now, &mut packet).unwrap() {
            client.receive(now, &packet[..len]).unwrap();
        }
        let (frame, mut body) = (client.advance(now, &[]).unwrap(), Body::default());
        while let Some(len) = client.poll_packet(now, &mut packet).unwrap() {
            server.receive(9, now, &packet[..len]).unwrap();
        }
        let is_drawn = client.sample_entity(1, bytemuck::bytes_of_mut(&mut body)).unwrap();
        checked += u32::from(is_drawn && (body.x() - 5.0 * frame.view.render_time).abs() < 0.006);
    }
    assert!(checked > 960, "{checked}");
}
