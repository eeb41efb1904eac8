//! The host's own player, whose datagrams go straight to and from the server beside it.

use super::Client;
use crate::Result;
use crate::clock::Frame;
use crate::replication::Server;
use crate::replication::schema::MAX_PACKET_SIZE;

impl Client {
    /// As [`Self::advance`], for a client in the server's own process, which that knows as `id`. It
    /// needs no transport and no other call, and has no budget. Call it after the server's ticks.
    pub fn advance_as_host(
        &mut self,
        server: &mut Server,
        id: u64,
        now: f64,
        input: &[u8],
    ) -> Result<Frame> {
        server.check_side(id, true)?;
        self.exchange(server, id, now)?;
        let frame = self.advance(now, input)?;
        // Inputs leave at once, but owned states only when the game has set them.
        let cursor = self.uploads.cursor.take();
        self.exchange(server, id, now)?;
        self.uploads.cursor = cursor;
        Ok(frame)
    }

    fn exchange(&mut self, server: &mut Server, id: u64, now: f64) -> Result<()> {
        let (mut packet, mut is_busy) = ([0; MAX_PACKET_SIZE], true);
        server.publish();
        while std::mem::take(&mut is_busy) {
            while let Some(len) = self.poll_packet(now, &mut packet)? {
                server.receive_from(id, true, now, &packet[..len])?;
            }
            while let Some(len) = server.poll_packet_for(id, now, &mut packet)? {
                self.receive(now, &packet[..len])?;
                is_busy = true;
            }
        }
        Ok(())
    }
}
