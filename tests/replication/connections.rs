//! Joining, leaving, restarting and hosting.

use tickline::ErrorKind;
use tickline::replication::*;

use crate::rig::*;

fn story(player: &Player) -> Vec<EventType> {
    player.events.iter().map(|(event, _)| event.what).collect()
}

#[test]
fn a_restart_is_seen_as_despawns_and_spawns() {
    use EventType::*;
    let mut config = ServerConfig::default();
    config.start_time = 3600.0;
    let mut rig = Rig::new(&schema(), &config);
    rig.join(1, STEADY).input.walk = 1.0;
    rig.server.add(AVATAR, 1, Some(1), Body::at(0.0));
    rig.wait(3.0);
    rig.restart();
    rig.server.add(AVATAR, 1, Some(1), Body::at(100.0));
    rig.wait(0.4);
    assert_eq!(story(rig.player(1)), [Joined, Spawned, Despawned, Left, Joined, Spawned]);
    rig.wait(2.0);
    assert!(rig.server.body(1).x() > 101.9 && rig.player(1).drawn(1).unwrap().x() > 101.9);
}

#[test]
fn a_client_that_starts_again_under_its_old_number_replaces_itself() {
    let mut rig = Rig::playing(1, STEADY);
    rig.server.add(CRATE, 7, None, Body::at(1.0));
    rig.wait(1.0);
    rig.players.clear();
    rig.join(1, ROUGH);
    rig.wait(2.0);
    assert_eq!(rig.player(1).drawn(7), Some(Body::at(1.0)));
    assert_eq!(rig.heard(EventType::Left)[0].reason, Reason::Restarted);
    assert_eq!(rig.heard(EventType::Joined).len(), 2);
}

#[test]
fn silence_ends_a_connection_and_it_is_made_again() {
    let mut rig = Rig::playing(1, STEADY);
    rig.server.add(CRATE, 7, None, Body::at(1.0));
    rig.player(1).set_link(STEADY.with_loss(1.0, 1.0));
    rig.wait(16.0);
    assert_eq!(rig.heard(EventType::Left)[0].reason, Reason::TimedOut);
    assert_eq!(rig.player(1).client.connection(), ConnectionState::Connecting);
    rig.player(1).set_link(STEADY);
    rig.wait(0.5);
    assert_eq!(rig.player(1).drawn(7), Some(Body::at(1.0)));
}

#[test]
fn a_full_server_says_so_and_takes_the_next_when_one_leaves() {
    let mut config = ServerConfig::default();
    config.max_clients = 1;
    let mut rig = Rig::new(&schema(), &config);
    rig.join(1, STEADY);
    rig.wait(1.0);
    rig.join(2, STEADY);
    rig.wait(1.0);
    assert_eq!(rig.player(2).client.connection(), ConnectionState::ServerFull);
    rig.player(1).client.disconnect();
    rig.wait(1.5);
    assert_eq!(rig.server.clients().collect::<Vec<_>>(), [2]);
}

#[test]
fn another_schema_is_refused_at_both_ends_by_what_differs() {
    let mut slower = SchemaConfig::default();
    slower.tick_rate = tickline::TickRate::new(30, 1).unwrap();
    let more = |kind, it: &mut KindConfig| it.max_entities += usize::from(kind == PUPPET);
    let cases = [
        (
            schema_with(&slower, |_, _| {}),
            "schema: tick_rate: is 60 at this end, but 30 at the other",
        ),
        (
            schema_with(&SchemaConfig::default(), more),
            "schema: the mode, flags or max_entities of kind 2: differ between the ends",
        ),
    ];
    for (other, words) in cases {
        let mut server = Server::new(&schema(), &ServerConfig::default()).unwrap();
        let (mut client, mut packet) =
            (Client::new(&other, &ClientConfig::default()).unwrap(), [0; 1200]);
        let len = client.poll_packet(0.0, &mut packet).unwrap().unwrap();
        assert_eq!(server.receive(1, 0.0, &packet[..len]).unwrap_err().to_string(), words);
        let (_, len) = server.poll_packet(0.0, &mut packet).unwrap().unwrap();
        assert_eq!(client.receive(0.0, &packet[..len]).unwrap_err().kind(), ErrorKind::Mismatch);
        assert_eq!(
            (client.connection(), server.clients().count()),
            (ConnectionState::Mismatched, 0)
        );
    }
}

#[test]
fn a_host_plays_through_the_same_calls_with_no_packets() {
    let mut rig = Rig::playing(1, STEADY);
    let host = rig.join(0, STEADY);
    (host.is_host, host.input.walk) = (true, 2.0);
    rig.server.add(AVATAR, 5, Some(0), Body::at(0.0));
    rig.server.add(PUPPET, 6, Some(0), Body::at(0.0));
    rig.wait(1.0);
    rig.player(0).client.set_state(6, bytemuck::bytes_of(&Body::at(4.0))).unwrap();
    let corrections = rig.player(0).client.stats().corrections;
    rig.wait(4.0);
    let (truth, host) = (rig.server.body(5).x(), rig.player(0));
    assert!(truth > 9.4 && (host.drawn(5).unwrap().x() - truth).abs() < 0.08);
    assert_eq!((host.client.stats().corrections, host.down.stats().sent), (corrections, 0));
    assert_eq!(rig.player(1).drawn(6), Some(Body::at(4.0)));
}

#[test]
fn a_goodbye_outlasts_a_burst_of_losses() {
    let mut rig = Rig::playing(1, STEADY);
    rig.player(1).set_link(STEADY.with_loss(1.0, 1.0));
    rig.player(1).client.disconnect();
    rig.wait(0.15);
    rig.player(1).set_link(STEADY);
    rig.wait(0.3);
    assert_eq!(rig.heard(EventType::Left)[0].reason, Reason::Goodbye);
}

#[test]
fn a_host_and_a_remote_client_cannot_take_each_others_number() {
    let mut rig = Rig::playing(1, STEADY);
    rig.join(0, STEADY).is_host = true;
    rig.wait(1.0);
    let mut other = Client::new(&schema(), &ClientConfig::default()).unwrap();
    let (input, mut hello) = ([0; size_of::<Input>()], [0; 1200]);
    let as_host = other.advance_as_host(&mut rig.server, 1, rig.now, &input).unwrap_err();
    let len = other.poll_packet(rig.now, &mut hello).unwrap().unwrap();
    let as_remote = rig.server.receive(0, rig.now, &hello[..len]).unwrap_err();
    for error in [as_host, as_remote] {
        assert!(error.to_string().contains("both the host and a remote client"), "{error}");
    }
    rig.wait(1.0);
    assert_eq!((rig.heard(EventType::Joined).len(), rig.heard(EventType::Left).len()), (2, 0));
}
