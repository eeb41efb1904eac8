//! A reliable, ordered stream of messages in one direction, with back-pressure.
//!
//! The sender goes back to the first unacknowledged byte when acknowledgements stall. The receiver
//! keeps what came out of order, and frees its room only as messages are acted on.

use std::collections::VecDeque;

use crate::wire::{Reader, Writer, malformed};
use crate::{Result, memory};

/// Up to this many unacknowledged bytes go in every datagram, so that a loss costs no round trip.
const ALWAYS_REPEATED: u64 = 96;
/// Each message begins with its length.
const LENGTH: usize = size_of::<u16>();
/// Offsets travel as their low three bytes, which span many channels' sizes.
const OFFSET_BYTES: usize = 3;

fn write_offset(writer: &mut Writer<'_>, offset: u32) -> Result<()> {
    writer.bytes(&offset.to_le_bytes()[..OFFSET_BYTES])
}

fn read_offset(reader: &mut Reader<'_>) -> Result<u32> {
    let [low, middle, high] = reader.array::<OFFSET_BYTES>()?;
    Ok(u32::from_le_bytes([low, middle, high, 0]))
}

fn read_distance(reader: &mut Reader<'_>) -> Result<u32> {
    Ok(reader.varint_up_to(1 << 20)? as u32)
}

/// The offset nearest to `near` with these low bytes.
fn unwrap_offset(wire: u32, near: u64) -> u64 {
    let step = (wire.wrapping_sub(near as u32) << 8) as i32 >> 8;
    near.saturating_add_signed(step.into())
}

/// How far a receiver has come.
#[derive(Clone, Copy)]
pub(super) struct ChannelAck {
    /// It has every byte before this.
    received: u32,
    /// How many of those it has yet to act on.
    waiting: u32,
}

impl ChannelAck {
    pub fn write(self, writer: &mut Writer<'_>) -> Result<()> {
        write_offset(writer, self.received)?;
        writer.varint(self.waiting.into())
    }

    pub fn read(reader: &mut Reader<'_>) -> Result<Self> {
        Ok(Self { received: read_offset(reader)?, waiting: read_distance(reader)? })
    }
}

/// Some bytes of the stream. One with none asks for an acknowledgement.
#[derive(Clone, Copy)]
pub(super) struct Chunk<'a> {
    offset: u32,
    /// How many more bytes the sender has after these.
    remaining: u32,
    /// In two pieces, as a ring holds them.
    bytes: [&'a [u8]; 2],
}

impl<'a> Chunk<'a> {
    pub fn len(&self) -> usize {
        self.bytes[0].len() + self.bytes[1].len()
    }

    pub fn write(self, writer: &mut Writer<'_>) -> Result<()> {
        write_offset(writer, self.offset)?;
        writer.varint(self.remaining.into())?;
        writer.varint(self.len() as u64)?;
        self.bytes.into_iter().try_for_each(|piece| writer.bytes(piece))
    }

    pub fn read(reader: &mut Reader<'a>) -> Result<Self> {
        let (offset, remaining) = (read_offset(reader)?, read_distance(reader)?);
        Ok(Self { offset, remaining, bytes: [reader.counted_bytes()?, &[]] })
    }
}

pub(super) struct Sender {
    /// The bytes from `received` on.
    bytes: VecDeque<u8>,
    size: usize,
    consumed: u64,
    received: u64,
    sent: u64,
    /// When `received` last moved, or the bytes after it were last sent.
    last_progress: f64,
}

impl Sender {
    pub fn new(size: usize) -> Result<Self> {
        let bytes = memory::with_capacity(size)?.into();
        Ok(Self { bytes, size, consumed: 0, received: 0, sent: 0, last_progress: 0.0 })
    }

    pub fn clear(&mut self) {
        self.bytes.clear();
        (self.consumed, self.received, self.sent) = (0, 0, 0);
    }

    /// The offset after the last message.
    pub fn written(&self) -> u64 {
        self.received + self.bytes.len() as u64
    }

    /// The receiver has acted on every message before this offset.
    pub fn consumed(&self) -> u64 {
        self.consumed
    }

    pub fn unsent(&self) -> usize {
        (self.written() - self.sent) as usize
    }

    /// Whether there was room. If not, nothing has changed.
    #[must_use]
    pub fn push(&mut self, message: &[u8]) -> bool {
        let has_room =
            (self.written() - self.consumed) as usize + LENGTH + message.len() <= self.size;
        if has_room {
            self.bytes.extend((message.len() as u16).to_le_bytes());
            self.bytes.extend(message);
        }
        has_room
    }

    /// Call it before each round of datagrams. `timeout` is longer than a round trip.
    pub fn begin_round(&mut self, now: f64, timeout: f64) {
        if self.written() - self.received <= ALWAYS_REPEATED || now - self.last_progress > timeout {
            (self.sent, self.last_progress) = (self.received, now);
        }
    }

    /// Goes back to the first unacknowledged byte.
    pub fn resend(&mut self) {
        self.sent = self.received;
    }

    /// Up to `room` unsent bytes, or none at all once the receiver has acted on everything.
    pub fn next_chunk(&mut self, room: usize) -> Option<Chunk<'_>> {
        if self.consumed == self.written() {
            return None;
        }
        let (offset, len) = (self.sent, self.unsent().min(room));
        self.sent += len as u64;
        let (start, (front, back)) = ((offset - self.received) as usize, self.bytes.as_slices());
        let (end, split) = (start + len, front.len());
        let bytes = [
            &front[start.min(split)..end.min(split)],
            &back[start.saturating_sub(split)..end.saturating_sub(split)],
        ];
        Some(Chunk { offset: offset as u32, remaining: self.unsent() as u32, bytes })
    }

    pub fn acknowledge(&mut self, ack: ChannelAck, arrival: f64) {
        let received = unwrap_offset(ack.received, self.received);
        if received > self.written() {
            return;
        }
        self.consumed = self.consumed.max(received.saturating_sub(ack.waiting.into()));
        if received > self.received {
            self.bytes.drain(..(received - self.received) as usize);
            (self.received, self.sent) = (received, self.sent.max(received));
            self.last_progress = arrival;
        }
    }
}

pub(super) struct Receiver {
    ring: Box<[u8]>,
    /// A bit for each byte of the ring that has come but lies past `received`.
    early: Box<[u64]>,
    /// The next message, once it is whole.
    message: Box<[u8]>,
    message_len: Option<usize>,
    consumed: u64,
    received: u64,
    /// Whether the sender's last round of datagrams was waiting to hear from us.
    pub is_asked: bool,
}

impl Receiver {
    pub fn new(size: usize, max_message_size: usize) -> Result<Self> {
        let size = size.next_power_of_two();
        Ok(Self {
            ring: memory::filled(size, 0)?,
            early: memory::filled(size / 64, 0)?,
            message: memory::filled(max_message_size, 0)?,
            message_len: None,
            consumed: 0,
            received: 0,
            is_asked: false,
        })
    }

    pub fn clear(&mut self) {
        self.early.fill(0);
        (self.message_len, self.consumed, self.received, self.is_asked) = (None, 0, 0, false);
    }

    pub fn consumed(&self) -> u64 {
        self.consumed
    }

    /// The acknowledgement, if a chunk has come since the last one.
    pub fn take_ack(&mut self) -> Option<ChannelAck> {
        let (received, waiting) = (self.received as u32, (self.received - self.consumed) as u32);
        std::mem::take(&mut self.is_asked).then_some(ChannelAck { received, waiting })
    }

    /// Keeps the bytes that lie in its window, and gives the offset at which the sender's end.
    pub fn receive(&mut self, chunk: Chunk<'_>) -> u64 {
        let start = unwrap_offset(chunk.offset, self.received);
        let window = self.received..self.consumed + self.ring.len() as u64;
        for (offset, &byte) in (start..).zip(chunk.bytes.into_iter().flatten()) {
            if window.contains(&offset) {
                let at = self.place(offset);
                self.ring[at] = byte;
                self.early[at / 64] |= 1 << (at % 64);
            }
        }
        while let at = self.place(self.received)
            && self.early[at / 64] >> (at % 64) & 1 != 0
        {
            self.early[at / 64] &= !(1 << (at % 64));
            self.received += 1;
        }
        self.is_asked = true;
        start + chunk.len() as u64 + u64::from(chunk.remaining)
    }

    /// The next message, which stays until [`Self::consume`].
    pub fn peek(&mut self) -> Result<Option<&[u8]>> {
        let held = (self.received - self.consumed) as usize;
        if self.message_len.is_none() && held >= LENGTH {
            let mask = self.ring.len() - 1;
            let byte = |nth: usize| self.ring[(self.consumed as usize).wrapping_add(nth) & mask];
            let len = usize::from(u16::from_le_bytes([byte(0), byte(1)]));
            let message = self.message.get_mut(..len);
            let message =
                message.ok_or_else(|| malformed("has a message of {} bytes").with(len))?;
            if held >= LENGTH + len {
                (LENGTH..).zip(message).for_each(|(nth, place)| *place = byte(nth));
                self.message_len = Some(len);
            }
        }
        Ok(self.message_len.map(|len| &self.message[..len]))
    }

    pub fn consume(&mut self) {
        self.consumed += self.message_len.take().map_or(0, |len| LENGTH + len) as u64;
    }

    fn place(&self, offset: u64) -> usize {
        offset as usize & (self.ring.len() - 1)
    }
}
