//! Entities that a client spawns ahead of the server.

use bytemuck::{bytes_of, bytes_of_mut};
use tickline::replication::*;

use crate::rig::*;

const GRENADE: u64 = 50;

struct Throw {
    is_allowed: bool,
    seen: Vec<f64>,
}

impl Script for Throw {
    fn tick(&mut self, server: &mut Server, _: Tick) {
        let mut input = Input::default();
        server.input(1, bytes_of_mut(&mut input)).unwrap();
        if input.buttons & FIRE != 0 && self.is_allowed {
            server.add(AVATAR, GRENADE, Some(1), Body::at(0.123));
        }
    }

    fn predict(&mut self, player: &mut Player, _: Tick, input: Input) {
        if input.buttons & FIRE != 0 {
            player.client.spawn(AVATAR, GRENADE, bytes_of(&Body::at(0.123))).unwrap();
        }
    }

    fn draw(&mut self, player: &mut Player) {
        let picture = player.picture(AVATAR);
        assert!(picture.len() <= 1);
        self.seen.extend(picture.first().map(|(_, body)| body.x()));
    }
}

fn throw(is_allowed: bool) -> (Rig, Vec<f64>) {
    let (mut rig, mut script) = (Rig::playing(1, STEADY), Throw { is_allowed, seen: Vec::new() });
    rig.player(1).input = Input { walk: 6.0, buttons: FIRE, ..Input::default() };
    rig.play(2.0, &mut script);
    (rig, script.seen)
}

#[test]
fn the_servers_spawn_adopts_it_with_no_pop_and_no_twin() {
    let (mut rig, seen) = throw(true);
    assert!(seen.len() >= 119 && largest_step(&seen) < 0.105, "{seen:?}");
    let player = rig.player(1);
    let counts = [EventType::Spawned, EventType::Adopted, EventType::Despawned]
        .map(|what| player.heard(what).len());
    assert_eq!((counts, player.client.stats().corrections), ([1, 1, 0], 0));
}

#[test]
fn one_that_the_server_never_makes_is_cancelled() {
    let (mut rig, seen) = throw(false);
    assert!((10..45).contains(&seen.len()), "{}", seen.len());
    assert_eq!(rig.player(1).heard(EventType::Despawned)[0].reason, Reason::Cancelled);
}
