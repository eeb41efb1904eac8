//! Datagrams that are damaged or made up, and clients that do not play along.

use tickline::ErrorKind;
use tickline::replication::*;

use crate::rig::*;

fn sealed(mut body: Vec<u8>) -> Vec<u8> {
    body.extend(crc32fast::hash(&body).to_le_bytes());
    body
}

/// The first five bytes of a player's commands, which name its connection.
fn command_head(rig: &mut Rig, id: u64) -> Vec<u8> {
    let (now, mut packet) = (rig.now + 0.05, [0; 1200]);
    rig.player(id).up.receive(now, &mut packet).unwrap().unwrap();
    packet[..5].to_vec()
}

#[test]
fn a_damaged_foreign_or_oversized_datagram_is_named_and_changes_nothing() {
    let play = |is_pestered: bool| {
        let mut rig = Rig::playing(1, STEADY);
        rig.server.add(CRATE, 7, None, Body::at(0.0));
        let mut seen = Vec::new();
        for round in 0..60 {
            rig.run(
                0.05,
                |server, tick| server.put(7, Body::at(tick.time)),
                |player| seen.push(player.drawn(7)),
            );
            let (good, now) = (rig.carried.pop().unwrap(), rig.now);
            let mut flipped = good.clone();
            flipped[1 + round % (good.len() - 1)] ^= 1 << (round % 8);
            let bad = [
                (flipped, "damaged"),
                (good[..good.len() - 1].to_vec(), "cut short"),
                (vec![], "cut short"),
                (b"GET / HTTP/1.1".to_vec(), "foreign"),
                (vec![0x18; 1201], "max_packet_size"),
                (sealed(vec![0x28; 20]), "format version 2"),
            ];
            for (packet, words) in bad.iter().filter(|_| is_pestered) {
                let error = rig.player(1).client.receive(now, packet).unwrap_err();
                assert!(
                    error.kind() == ErrorKind::Packet && error.to_string().contains(words),
                    "{error}"
                );
                assert_eq!(
                    rig.server.receive(1, now, packet).unwrap_err().kind(),
                    ErrorKind::Packet
                );
            }
        }
        (seen, rig.player(1).client.stats(), rig.server.connection_stats(1).unwrap())
    };
    assert_eq!(play(true), play(false));
}

#[test]
fn no_client_can_move_anothers_entity() {
    let moved_by = |sender| {
        let mut rig = Rig::playing(2, STEADY);
        rig.server.add(PUPPET, 7, Some(1), Body::at(0.0));
        rig.wait(1.0);
        let head = command_head(&mut rig, sender);
        rig.player(sender).is_suspended = true;
        for _ in 0..60 {
            // The first puppet's slot is 576, and its epoch 1. Of its nine lanes, x is 0.5.
            let upload = [0x80, 9, 1, 100, 0, 0, 0, 0, 0, 0, 0, 0];
            let packet = sealed([&head[..], &[16], &rig.now.to_le_bytes(), &upload].concat());
            rig.server.receive(sender, rig.now + 0.015, &packet).unwrap();
            rig.wait(0.0);
        }
        (rig.server.body(7).x(), rig.server.connection_stats(sender).unwrap().refused_states)
    };
    assert_eq!((moved_by(1), moved_by(2)), ((0.5, 0), (0.0, 60)));
}

#[test]
fn a_client_that_never_acknowledges_costs_the_others_nothing() {
    let mut rig = Rig::playing(2, STEADY);
    let keep_alive = sealed([command_head(&mut rig, 2), vec![0]].concat());
    rig.player(2).is_suspended = true;
    let mut next = 0;
    for _ in 0..40 {
        let _ = rig.server.receive(2, rig.now, &keep_alive).unwrap();
        let churn = |server: &mut Server, _| {
            server.add(CRATE, next, None, Body::at(0.0));
            server.broadcast_event(None, CHAT, None, &[0; 64]).unwrap();
            next.checked_sub(100).into_iter().for_each(|old| server.despawn(old).unwrap());
            next += 1;
        };
        rig.run(0.5, churn, |_| {});
    }
    rig.wait(0.2);
    assert_eq!(rig.player(1).heard(EventType::Game).len() as u64, next);
    let left = rig.heard(EventType::Left);
    assert_eq!((left.len(), left[0].client, left[0].reason), (1, Some(2), Reason::Overflow));
}

#[test]
fn strangers_by_the_thousand_take_no_memory_and_no_place() {
    let mut rig = Rig::playing(1, STEADY);
    let (mut stranger, mut packet) =
        (Client::new(&schema(), &ClientConfig::default()).unwrap(), [0; 1200]);
    let len = stranger.poll_packet(0.0, &mut packet).unwrap().unwrap();
    let allocations = crate::support::allocations_in(|| {
        for id in 100..10_000 {
            rig.server.receive(id, rig.now, &packet[..len]).unwrap();
        }
    });
    rig.join(2, STEADY);
    rig.wait(1.0);
    assert_eq!((allocations, rig.server.clients().count()), (0, 2));
}
