//! Threads that pack one server's datagrams side by side.

#![allow(unsafe_code, reason = "it is a C program in Rust")]

use std::ptr::{null, null_mut};
use std::thread;

use tickline::ffi::*;

use super::handles::{PAYLOAD_SIZE as SIZE, Payload, SCHEMA};

const CLIENTS: usize = 4;
const ENTITY: u64 = 1;

/// Plays `frames` frames, with two threads for each client. Gives how many clients drew the entity
/// where it ended.
pub fn pack_side_by_side(frames: u32) -> usize {
    let (mut server, mut clients) = (tl_server::default(), [tl_client::default(); CLIENTS]);
    let state_in = |frame: u32| -> Payload { [frame.min(frames / 2) as f32; _] };
    // SAFETY: the pointers are null or references, with their true sizes.
    unsafe {
        assert_eq!(tl_server_create(*SCHEMA, null(), &mut server), TL_OK);
        for client in &mut clients {
            assert_eq!(tl_client_create(*SCHEMA, null(), client), TL_OK);
        }
        let first = state_in(0);
        assert_eq!(tl_server_spawn(server, 0, ENTITY, TL_NO_ID, first.as_ptr().cast(), SIZE), 0);
        for frame in 0..frames {
            let (now, state) = (f64::from(frame) / 30.0, state_in(frame));
            assert_eq!(tl_server_advance(server, now, null_mut()), TL_OK);
            while tl_server_next_tick(server, null_mut()) == TL_OK {
                assert_eq!(tl_server_set_state(server, ENTITY, state.as_ptr().cast(), SIZE), 0);
            }
            assert_eq!(tl_server_publish(server), TL_OK);
            thread::scope(|scope| {
                for (id, &client) in (0..).zip(&clients) {
                    scope.spawn(move || send_down(server, id, client, now));
                    scope.spawn(move || {
                        send_down(server, id, client, now);
                        send_up(server, id, client, now);
                    });
                }
            });
        }
        let has_followed = |client: &&tl_client| {
            let mut drawn = Payload::default();
            tl_client_sample_entity(**client, ENTITY, drawn.as_mut_ptr().cast(), SIZE);
            drawn == state_in(frames)
        };
        let followers = clients.iter().filter(has_followed).count();
        assert_eq!(clients.map(|client| tl_client_destroy(client)), [TL_OK; CLIENTS]);
        assert_eq!(tl_server_destroy(server), TL_OK);
        followers
    }
}

fn send_down(server: tl_server, id: u64, client: tl_client, now: f64) {
    let (mut packet, mut length) = ([0u8; 1200], 0);
    let packet = packet.as_mut_ptr().cast();
    // SAFETY: the packet is as long as it is said to be.
    unsafe {
        while tl_server_poll_packet_for(server, id, now, packet, 1200, &mut length) == TL_OK {
            assert!(tl_client_receive(client, now, packet, length) >= TL_OK);
        }
    }
}

fn send_up(server: tl_server, id: u64, client: tl_client, now: f64) {
    let (mut packet, mut length, input) = ([0u8; 1200], 0, Payload::default());
    let packet = packet.as_mut_ptr().cast();
    // SAFETY: the packet and the input are as long as they are said to be.
    unsafe {
        assert_eq!(tl_client_advance(client, now, input.as_ptr().cast(), SIZE, null_mut()), TL_OK);
        while tl_client_poll_packet(client, now, packet, 1200, &mut length) == TL_OK {
            assert!(tl_server_receive(server, id, now, packet, length) >= TL_OK);
        }
    }
}
