//! Hands out the datagrams that are due.

use super::Server;
use super::lobby::Reply;
use crate::replication::description;
use crate::replication::packet::{self, Answer, PacketKind};
use crate::time::valid_time;
use crate::{Error, ErrorKind, Result};

impl Server {
    /// Writes the next datagram, which leaves at local time `now`, and gives its client and its
    /// length. `packet` needs room for `max_packet_size`.
    pub fn poll_packet(&mut self, now: f64, packet: &mut [u8]) -> Result<Option<(u64, usize)>> {
        self.check_poll(now, packet)?;
        self.publish();
        if let Some(reply) = self.lobby.get_mut().take_reply(|reply| !reply.is_local) {
            return Ok(Some((reply.client, self.write_reply(reply, packet)?)));
        }
        for _ in 0..self.connections.len() {
            let connection = self.connections[self.next_to_poll].get_mut();
            if !connection.is_local
                && let Some(len) = connection.poll(&self.world, &self.clock, now, packet)?
            {
                return Ok(Some((connection.client, len)));
            }
            self.next_to_poll = (self.next_to_poll + 1) % self.connections.len();
        }
        Ok(None)
    }

    /// As [`Self::poll_packet`] for one client, after [`Self::publish`]. Threads may call it side
    /// by side for different clients. Those still joining are answered only if they are asked for.
    pub fn poll_packet_for(
        &self,
        client: u64,
        now: f64,
        packet: &mut [u8],
    ) -> Result<Option<usize>> {
        self.check_poll(now, packet)?;
        if !self.is_published() {
            let rule = "has a tick or a frame under way; publish it first";
            return Err(Error::new(ErrorKind::State, "server", rule));
        }
        if let Some(reply) = self.lobby.lock().take_reply(|reply| reply.client == client) {
            return self.write_reply(reply, packet).map(Some);
        }
        let Some(place) = self.clients.get(client) else { return Ok(None) };
        self.connections[place].lock().poll(&self.world, &self.clock, now, packet)
    }

    fn check_poll(&self, now: f64, packet: &[u8]) -> Result<()> {
        valid_time("now", now)?;
        self.world.schema.check_packet_room(packet.len())
    }

    fn write_reply(&self, reply: Reply, packet: &mut [u8]) -> Result<usize> {
        let mut writer = packet::begin(PacketKind::Reply, reply.number, packet)?;
        reply.answer.write(&mut writer)?;
        if reply.answer == Answer::Mismatch {
            description::write(&self.world.schema, &mut writer)?;
        }
        let len = writer.written();
        Ok(packet::seal(packet, len))
    }
}
