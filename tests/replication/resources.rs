//! Memory, and when it is allocated.

use bytemuck::{bytes_of, bytes_of_mut, cast_slice_mut};
use tickline::layout::Layout;
use tickline::link::Link;
use tickline::replication::*;
use tickline::rewind::{Filter, Ray};

use crate::rig::*;
use crate::support::{allocations_in, bytes_kept_by};

#[test]
fn a_server_for_64_clients_and_1000_poses_takes_under_32_megabytes() {
    let mut schema = Schema::new(&SchemaConfig::default()).unwrap();
    let (mut kind, mut config) = (KindConfig::default(), ServerConfig::default());
    (kind.max_entities, config.max_clients) = (1000, 64);
    schema.set_input(&Default::default(), 16, &[]).unwrap();
    schema.add_kind(&Layout::new(28, &Body::fields()[..2]).unwrap(), &kind).unwrap();
    let (_server, bytes) = bytes_kept_by(|| Server::new(&schema, &config).unwrap());
    println!("{bytes} bytes");
    assert!(bytes < 32_000_000, "{bytes}");
}

#[test]
fn no_packet_or_frame_allocates() {
    let mut server = Server::new(&schema(), &ServerConfig::default()).unwrap();
    let mut client = Client::new(&schema(), &ClientConfig::default()).unwrap();
    let (mut up, mut down) = (Link::seeded(1, ROUGH).unwrap(), Link::seeded(2, ROUGH).unwrap());
    let (mut packet, mut ids, mut bodies) = ([0; 1200], [0; 256], [Body::default(); 256]);
    let (body, mut input, mut hits, mut drawn) = (Body::at(1.0), Input::default(), 0, 0);
    let allocations = allocations_in(|| {
        for frame in 0..1200_u64 {
            let now = frame as f64 / 60.0;
            while let Some(came) = up.receive(now, &mut packet).unwrap() {
                server.receive(1, came.arrived, &packet[..came.len]).unwrap();
            }
            server.advance(now).unwrap();
            while server.poll_event().is_some() {}
            while let Some(tick) = server.next_tick() {
                let id = tick.number as u64;
                server.add([CRATE, AVATAR, CRATE, PUPPET][id as usize % 4], id, Some(1), body);
                // A leaver's entities have gone with it.
                let _ = server.despawn(id.wrapping_sub(90));
                let _ = server.set_parent(id, Some(id.wrapping_sub(4)).filter(|_| id % 8 < 4));
                let _ = server.set_owner(id.wrapping_sub(30), None);
                let _ = server.set_budget(1, 3000.0);
                for old in id.saturating_sub(80)..id {
                    let _ = server.set_state(old, bytes_of(&Body::at((old as f64 * now).sin())));
                }
                server.broadcast_event(None, CHAT, None, &[1]).unwrap();
                if let Ok(picture) = server.picture(1, None) {
                    let ray = Ray::new([0.0, 5.0, 0.0], [0.0, -1.0, 0.0]);
                    hits += picture.raycast(&ray, &Filter::default()).unwrap().iter().count();
                }
            }
            while let Some((_, len)) = server.poll_packet(now, &mut packet).unwrap() {
                down.send(now, &packet[..len]).unwrap();
            }

            while let Some(came) = down.receive(now, &mut packet).unwrap() {
                client.receive(came.arrived, &packet[..came.len]).unwrap();
            }
            client.advance(now, bytes_of(&input)).unwrap();
            while client.poll_event().is_some() {}
            while let Some(tick) = client.next_tick(bytes_of_mut(&mut input)).unwrap() {
                if tick.number % 16 == 1 {
                    client.spawn(AVATAR, tick.number as u64, bytes_of(&body)).unwrap();
                }
            }
            let _ = client.send_event(CHAT, None, &[2]);
            for kind in [CRATE, AVATAR, PUPPET] {
                drawn += client
                    .sample(kind, &mut ids, cast_slice_mut(&mut bodies), size_of::<Body>())
                    .unwrap();
            }
            if frame == 600 {
                client.connect();
            }
            while let Some(len) = client.poll_packet(now, &mut packet).unwrap() {
                up.send(now, &packet[..len]).unwrap();
            }
        }
    });
    assert!(hits > 500 && drawn > 10_000 && client.stats().connections >= 2, "{hits} {drawn}");
    assert_eq!(allocations, 0);
}
