//! A `tl_client`, whose server is played between the timed frames.
//!
//! The server makes the rough scene by its own means: half of the entities have half the priority,
//! and the budget pays for three quarters of the states.

#![allow(unsafe_code, reason = "the C ABI is what is timed")]

use std::ptr::{from_ref, null, null_mut};

use tickline::ffi::*;

use crate::library::{check, layout_of};
use crate::payloads::{Payload, Random, SEND_INTERVAL};
use crate::script::{LOSS, Player, Scene, Script, id_of};

const CLIENT: u64 = 1;
const SENT_SHARE: f64 = 0.75;
/// The budget is corrected this often, by the share that came meanwhile.
const STEERING_FRAMES: usize = 30;

pub struct Client<const FLAGS: u32> {
    server: tl_server,
    client: tl_client,
    scene: Scene,
    ids: Vec<u64>,
    arrived: Vec<Vec<u8>>,
    random: Random,
    budget: f64,
    stored: u64,
}

impl<const FLAGS: u32> Client<FLAGS> {
    fn steer_budget(&mut self) {
        let mut stats = tl_interpolator_stats::default();
        let slow = (0..self.scene.count).filter(|&index| self.scene.is_slow(index));
        let slow: Vec<_> = slow.map(id_of).collect();
        // SAFETY: every pointer is to a live value of the stated size.
        unsafe {
            check(tl_client_get_interpolator_stats(self.client, 0, &mut stats));
            check(tl_server_set_priority(
                self.server,
                CLIENT,
                slow.as_ptr(),
                slow.len() as u32,
                0.5,
            ));
        }
        let came = (stats.stored - std::mem::replace(&mut self.stored, stats.stored)) as f64;
        let due = (self.scene.count * STEERING_FRAMES) as f64 / 60.0 / SEND_INTERVAL;
        self.budget *= (SENT_SHARE * f64::from(1.0 - LOSS) * due / came).clamp(0.8, 1.25).sqrt();
        check(tl_server_set_budget(self.server, CLIENT, self.budget));
    }
}

impl<P: Payload, const FLAGS: u32> Player<P> for Client<FLAGS> {
    fn new(scene: Scene) -> Self {
        let mut fields = P::fields();
        fields.iter_mut().for_each(|field| field.precision = 0.001);
        let (layout, max_entities) = (layout_of::<P>(&fields), scene.count as u32);
        // About 40 states to a packet.
        let config = tl_schema_config {
            send_rate: 1.0 / SEND_INTERVAL,
            max_packet_size: 508,
            channel_size: 1 << 16,
            ..Default::default()
        };
        let kind = tl_kind_config { max_entities, flags: FLAGS, ..Default::default() };
        let server_config = tl_server_config { max_clients: 1, budget: 2e5, ..Default::default() };
        let (mut schema, mut server, mut client) = Default::default();
        // SAFETY: every pointer is to a live value of the stated size, or may be null.
        unsafe {
            check(tl_schema_create(&config, &mut schema));
            check(tl_schema_add_kind(schema, layout, &kind, null_mut()));
            check(tl_server_create(schema, &server_config, &mut server));
            check(tl_client_create(schema, null(), &mut client));
            let first = P::zeroed().step(&mut Random(1), 0.0);
            for id in (0..scene.count).map(id_of) {
                let (state, size) = (from_ref(&first).cast(), size_of::<P>() as u32);
                check(tl_server_spawn(server, 0, id, TL_NO_ID, state, size));
            }
        }
        tl_schema_destroy(schema);
        tl_layout_destroy(layout);
        let (ids, budget) = (vec![0; scene.count], server_config.budget);
        Self { server, client, scene, ids, arrived: vec![], random: Random(3), budget, stored: 0 }
    }

    fn prepare(&mut self, script: &Script<P>) {
        let (server, now, states) = (self.server, script.now, script.true_states());
        let (ids, size) = (script.drawn.ids.as_ptr(), size_of::<P>() as u32);
        let (mut buffer, mut len, mut receiver) = ([0u8; 1200], 0, 0);
        let packet = buffer.as_mut_ptr().cast();
        self.arrived.clear();
        // SAFETY: every pointer is to a live value of the stated size, or may be null.
        unsafe {
            while tl_client_poll_packet(self.client, now, packet, 1200, &mut len) == TL_OK {
                check(tl_server_receive(server, CLIENT, now, packet, len));
            }
            check(tl_server_advance(server, now, null_mut()));
            let count = states.len().min(self.scene.count) as u32;
            check(tl_server_set_states(server, 0, ids, states.as_ptr().cast(), count, size));
            while tl_server_poll_packet(server, now, &mut receiver, packet, 1200, &mut len) == TL_OK
            {
                if self.random.unit() >= LOSS {
                    self.arrived
                        .push(std::slice::from_raw_parts(packet.cast(), len as usize).to_vec());
                }
            }
        }
        if script.frame.is_multiple_of(STEERING_FRAMES) {
            self.steer_budget();
        }
    }

    fn receive(&mut self, script: &Script<P>) {
        for packet in &self.arrived {
            let (bytes, len) = (packet.as_ptr().cast(), packet.len() as u32);
            // SAFETY: the packet is of the stated size.
            check(unsafe { tl_client_receive(self.client, script.now, bytes, len) });
        }
    }

    fn draw(&mut self, script: &Script<P>, out: &mut [P]) {
        let (client, mut event, mut count) = (self.client, tl_net_event::default(), 0);
        let (ids, room, size) = (self.ids.as_mut_ptr(), out.len() as u32, size_of::<P>() as u32);
        // SAFETY: every pointer is to a live value of the stated size, or may be null.
        unsafe {
            check(tl_client_advance(client, script.now, null(), 0, null_mut()));
            while tl_client_poll_event(client, &mut event, null_mut(), 0) == TL_OK {}
            check(tl_client_sample(
                client,
                0,
                ids,
                out.as_mut_ptr().cast(),
                room,
                size,
                &mut count,
            ));
        }
        assert!(count == room || script.now < 3.0, "only {count} are drawn");
    }
}

impl<const FLAGS: u32> Drop for Client<FLAGS> {
    fn drop(&mut self) {
        tl_client_destroy(self.client);
        tl_server_destroy(self.server);
    }
}
