//! One client's path to the server and back.

use tickline::Result;
use tickline::link::{Conditions, Link, Sent};
use tickline::replication::{Client, Server};

use crate::report::Traffic;

pub const MAX_PACKET: usize = 1500;

pub struct Connection {
    client: u64,
    up: Link,
    down: Link,
    stall_end: f64,
    traffic: Traffic,
}

impl Connection {
    pub fn new(client: u64) -> Result<Self> {
        Ok(Self {
            client,
            up: Link::seeded(2 * client, Conditions::default())?,
            down: Link::seeded(2 * client + 1, Conditions::default())?,
            stall_end: 0.0,
            traffic: Traffic::default(),
        })
    }

    pub fn set_conditions(&mut self, conditions: Conditions) -> Result<()> {
        self.up.set_conditions(conditions)?;
        self.down.set_conditions(conditions)
    }

    pub fn stall_until(&mut self, time: f64) {
        self.stall_end = time;
    }

    pub fn send_to_server(&mut self, now: f64, packet: &[u8]) -> Result<()> {
        self.traffic.bytes_up += packet.len();
        self.up.send(now, packet).map(drop)
    }

    pub fn send_to_client(&mut self, now: f64, packet: &[u8]) -> Result<()> {
        self.traffic.bytes_down += packet.len();
        self.traffic.lost += u32::from(self.down.send(now, packet)? != Sent::InFlight);
        Ok(())
    }

    pub fn deliver_to_server(&mut self, now: f64, server: &mut Server) -> Result<()> {
        let mut packet = [0; MAX_PACKET];
        while now >= self.stall_end
            && let Some(came) = self.up.receive(now, &mut packet)?
        {
            server.receive(self.client, came.arrived.max(self.stall_end), &packet[..came.len])?;
        }
        Ok(())
    }

    pub fn deliver_to_client(&mut self, now: f64, client: &mut Client) -> Result<()> {
        let mut packet = [0; MAX_PACKET];
        while now >= self.stall_end
            && let Some(came) = self.down.receive(now, &mut packet)?
        {
            let arrived = came.arrived.max(self.stall_end);
            client.receive(arrived, &packet[..came.len])?;
            self.traffic.arrivals.push(arrived - came.sent);
        }
        Ok(())
    }

    /// What has happened since the last call.
    pub fn take_traffic(&mut self, now: f64) -> Traffic {
        Traffic { is_stalled: now < self.stall_end, ..std::mem::take(&mut self.traffic) }
    }
}
