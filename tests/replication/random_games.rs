//! Random spawns, despawns, owners, parents, visibility, events, joins and restarts on bad links.

use std::collections::{BTreeMap, BTreeSet};

use bytemuck::{bytes_of, bytes_of_mut};
use proptest::prelude::*;
use tickline::replication::*;

use crate::rig::*;
use crate::support::seeded;

const PLAYERS: u64 = 3;
const IDS: u64 = 24;
/// It moves all game long, and is shown to nobody.
const SECRET: u64 = 1000;

struct Game {
    random: Random,
    is_calm: bool,
    /// The numbers of the last event that was sent to each player, and of the last from each.
    sent: [u32; PLAYERS as usize],
    said: [u32; PLAYERS as usize],
}

impl Game {
    fn player(&mut self) -> u64 {
        self.random.below(PLAYERS)
    }

    fn body(&mut self) -> Body {
        let mut number = || self.random.below(20_001) as f32 / 1000.0 - 10.0;
        let (position, turn) = ([number(), number(), number()], number());
        let rotation = glam::Quat::from_rotation_y(turn).to_array();
        Body {
            position,
            rotation,
            teleports: self.random.below(2) as u32,
            tag: self.random.below(1000) as u32,
        }
    }
}

impl Script for Game {
    // Many of these calls name what is not there, and are refused.
    fn tick(&mut self, server: &mut Server, tick: Tick) {
        if server.set_state(SECRET, bytes_of(&Body::at(tick.time))).is_err() {
            server.add(CRATE, SECRET, None, Body::at(0.0));
        }
        let (id, player, body) = (self.random.below(IDS), self.player(), self.body());
        let (other, owner) =
            (self.random.below(IDS), Some(player).filter(|_| self.random.below(3) > 0));
        let _ = match self.random.below(if self.is_calm { 1 } else { 16 }) {
            1 | 2 => server.spawn(self.random.below(3) as usize, id, owner, bytes_of(&body)),
            3 => server.despawn(id),
            4 => server.set_owner(id, owner),
            5 | 6 => server.set_parent(id, Some(other).filter(|_| owner.is_some())),
            7..=9 => server.set_visible(player, &[id], owner.is_some()),
            10..=13 => server.set_state(id, bytes_of(&body)),
            14 => server.set_budget(player, [3000.0, 1e5][id as usize % 2]),
            15 => {
                let number = self.sent[player as usize] + 1;
                server
                    .send_event(player, CHAT, None, &number.to_le_bytes())
                    .map(|()| self.sent[player as usize] = number)
            }
            _ => Ok(()),
        };
    }

    fn draw(&mut self, player: &mut Player) {
        assert!(player.client.entity(SECRET).is_none());
        for kind in [CRATE, AVATAR, PUPPET] {
            assert!(
                player
                    .picture(kind)
                    .iter()
                    .all(|(_, body)| body.position.iter().all(|axis| axis.is_finite()))
            );
        }
        let (id, other, body) = (self.random.below(IDS), self.random.below(IDS), self.body());
        let said = &mut self.said[player.id as usize];
        player.input.walk = if self.is_calm { 0.0 } else { body.position[0] };
        let _ = match self.random.below(if self.is_calm { 1 } else { 10 }) {
            1..=6 => player.client.set_state(id, bytes_of(&body)),
            7 | 8 => player.client.set_parent(id, Some(other).filter(|_| other % 3 > 0)),
            9 => player
                .client
                .send_event(CHAT, None, &(*said + 1).to_le_bytes())
                .map(|()| *said += 1),
            _ => Ok(()),
        };
    }
}

/// Within a connection, each number follows the one before. Gives the last.
fn check_order<'a>(events: impl Iterator<Item = &'a (Event, Vec<u8>)>) -> Option<u32> {
    let (mut last, mut highest) = (None, 0);
    for (event, data) in events {
        if event.what == EventType::Joined {
            last = None;
        } else if event.what == EventType::Game {
            let number = u32::from_le_bytes(data[..].try_into().unwrap());
            assert!(
                number > highest && last.is_none_or(|last| number == last + 1),
                "{number} after {last:?}"
            );
            (last, highest) = (Some(number), number);
        }
    }
    last
}

fn check_entities(server: &Server, player: &mut Player) {
    let mut told = BTreeSet::new();
    for (event, _) in &player.events {
        match event.what {
            EventType::Spawned => assert!(told.insert(event.entity.unwrap())),
            EventType::Despawned => assert!(told.remove(&event.entity.unwrap())),
            _ => {}
        }
    }
    let me = player.id;
    let sees =
        |id| server.is_visible(me, id).unwrap() || server.entity(id).unwrap().owner == Some(me);
    let seen: BTreeSet<u64> =
        (0..IDS).filter(|&id| server.entity(id).is_ok() && sees(id)).collect();
    assert_eq!(told, seen);
    let picture: BTreeMap<_, _> =
        [CRATE, AVATAR, PUPPET].into_iter().flat_map(|kind| player.picture(kind)).collect();
    for id in seen {
        let lineage: Vec<u64> =
            std::iter::successors(Some(id), |&id| server.entity(id).unwrap().parent).collect();
        let (info, truth) = (server.entity(id).unwrap(), server.body(id));
        assert_eq!(
            player.client.entity(id).map(|own| (own.kind, own.owner)),
            Some((info.kind, info.owner))
        );
        if lineage.iter().all(|&id| sees(id)) {
            // Each parent's rounded rotation swings all that rides on it.
            let swings =
                lineage[1..].iter().map(|&parent| 0.004 * server.body(parent).distance(&truth));
            let bound = PRECISION * lineage.len() as f32 + swings.sum::<f32>();
            let drawn =
                picture.get(&id).unwrap_or_else(|| panic!("player {me} does not draw {id}"));
            assert!(
                drawn.distance(&truth) <= bound && drawn.tag == truth.tag,
                "player {me}, {lineage:?}, {info:?}: {drawn:?} is not {truth:?}"
            );
            let mut state = Body::default();
            assert!(player.client.state(id, bytes_of_mut(&mut state)).unwrap().is_some());
        }
    }
}

fn play(seed: u64) {
    let schema = schema_with(&SchemaConfig::default(), |kind, it| {
        (it.max_entities, it.starts_hidden, it.outlives_owner) =
            (16, kind == CRATE, kind == PUPPET);
    });
    let mut rig = Rig::new(&schema, &ServerConfig::default());
    rig.seed = seed >> 1;
    let mut game = Game { random: Random(seed), is_calm: false, sent: [0; _], said: [0; _] };
    let mut config = ClientConfig::default();
    config.max_predicted = 16;
    for id in 0..PLAYERS {
        rig.join_with(id, ROUGH, config);
        rig.play(0.5, &mut game);
    }
    for _ in 0..8 {
        let player = game.player();
        match game.random.below(12) {
            0 => rig.restart(),
            1 => rig.player(player).client.connect(),
            2 => drop(rig.server.remove_client(player)),
            3 | 4 => rig.player(player).set_link(ROUGH.with_loss(0.95, 30.0)),
            _ => rig.player(player).set_link(ROUGH),
        }
        rig.play(1.0, &mut game);
    }
    rig.players.iter_mut().for_each(|player| player.set_link(STEADY));
    rig.play(1.0, &mut game);
    game.is_calm = true;
    rig.play(5.0, &mut game);
    for player in &mut rig.players {
        check_entities(&rig.server, player);
        let (id, own) = (
            player.id as usize,
            rig.events.iter().filter(|(event, _)| event.client == Some(player.id)),
        );
        assert!(check_order(player.events.iter()).is_none_or(|last| last == game.sent[id]));
        assert!(check_order(own).is_none_or(|last| last == game.said[id]));
    }
}

proptest! {
    #![proptest_config(ProptestConfig { max_shrink_iters: 0, ..seeded(100) })]

    #[test]
    fn every_client_agrees_with_the_server_once_its_link_is_clean(seed: u64) {
        play(seed);
    }
}
