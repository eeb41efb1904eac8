//! The datagrams of one snapshot, which are all written before the first leaves.

use crate::replication::Schema;
use crate::replication::packet::{self, StateHeader};
use crate::{Result, memory};

/// About what a lane takes when nothing can be predicted of it.
const DEAR_LANE: usize = 4;
/// The most of the channel that one snapshot needs room for.
const CHANNEL_ROOM: usize = 16_384;

pub(super) struct Outbox {
    bytes: Box<[u8]>,
    packet_size: usize,
    lengths: Vec<usize>,
    taken: usize,
}

impl Outbox {
    pub fn new(schema: &Schema) -> Result<Self> {
        let packet_size = schema.config.max_packet_size;
        let lanes = schema.kinds.iter().map(|kind| kind.config.max_entities * kind.rounded.lanes());
        let bytes = DEAR_LANE * lanes.sum::<usize>() + CHANNEL_ROOM.min(schema.config.channel_size);
        let parts = (bytes / packet_size + 4).min(u8::MAX.into());
        let (bytes, lengths) =
            (memory::filled(parts * packet_size, 0)?, memory::with_capacity(parts)?);
        Ok(Self { bytes, packet_size, lengths, taken: 0 })
    }

    pub fn max_parts(&self) -> usize {
        self.bytes.len() / self.packet_size
    }

    pub fn parts(&self) -> usize {
        self.lengths.len()
    }

    pub fn is_sent(&self) -> bool {
        self.taken == self.parts()
    }

    pub fn clear(&mut self) {
        self.lengths.clear();
        self.taken = 0;
    }

    pub fn next_part(&mut self) -> &mut [u8] {
        &mut self.bytes[self.lengths.len() * self.packet_size..][..self.packet_size]
    }

    /// Keeps `len` bytes of [`Self::next_part`].
    pub fn end_part(&mut self, len: usize) {
        self.lengths.push(len);
    }

    pub fn take(&mut self, packet: &mut [u8]) -> Option<usize> {
        let len = *self.lengths.get(self.taken)?;
        packet[..len].copy_from_slice(&self.bytes[self.taken * self.packet_size..][..len]);
        packet[StateHeader::PARTS_AT] = self.lengths.len() as u8;
        self.taken += 1;
        Some(packet::seal(packet, len))
    }
}
