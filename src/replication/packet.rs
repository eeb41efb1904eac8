//! The datagrams of a server and its clients, up to their states. `docs/datagrams.md` gives the bytes.

use super::channel::{ChannelAck, Chunk};
use crate::wire::{Reader, Writer, malformed};
use crate::{Error, ErrorKind, Result};

const FORMAT_VERSION: u8 = 1;
pub(super) const CHECKSUM_SIZE: usize = 4;
/// The most bytes of acknowledgement bits.
pub(super) const MAX_ACK_BYTES: usize = 64;
/// The most that a state datagram with no sections takes beside its updates.
pub(super) const STATE_OVERHEAD: usize = 1 + 4 + 1 + 2 + 2 + 2 + 7 + CHECKSUM_SIZE;
/// The most that a command takes beside its input packet and its chunk's bytes.
pub(super) const COMMAND_OVERHEAD: usize =
    1 + 4 + 1 + 3 + MAX_ACK_BYTES + 2 + 6 + 8 + CHECKSUM_SIZE;

/// These follow the kinds of the input and ping packets.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum PacketKind {
    Hello = 5,
    Reply = 6,
    Command = 7,
    State = 8,
}

/// What a server answers to a client that it has no connection with.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Answer {
    Welcome {
        connection: u32,
        client: u64,
    },
    Full,
    /// The server's description follows.
    Mismatch,
    Unknown,
}

// The flags of commands and states.
const HAS_TIMING: u8 = 1;
const HAS_CHANNEL_ACK: u8 = 2;
const HAS_CHUNK: u8 = 4;
// Of a state.
const TRAINS: u8 = 8;
const CAUGHT_UP: u8 = 16;
// Of a command.
const HAS_ACKS: u8 = 8;
const HAS_UPLOAD: u8 = 16;
const LEAVES: u8 = 32;

/// What became of a well-formed datagram. Neither needs handling.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Received {
    /// It was taken in.
    Accepted,
    /// It is a repeat, is too late to be of use, or belongs to another connection.
    Ignored,
}

/// Begins a datagram, leaving room for its checksum. `number` is a token or a connection.
pub(super) fn begin(kind: PacketKind, number: u32, packet: &mut [u8]) -> Result<Writer<'_>> {
    let room = packet.len() - CHECKSUM_SIZE;
    let mut writer = Writer::new(&mut packet[..room]);
    writer.bytes(&[FORMAT_VERSION << 4 | kind as u8])?;
    writer.bytes(&number.to_le_bytes())?;
    Ok(writer)
}

/// Appends the checksum to `len` bytes, and gives the whole length.
pub(super) fn seal(packet: &mut [u8], len: usize) -> usize {
    let checksum = crc32fast::hash(&packet[..len]);
    packet[len..len + CHECKSUM_SIZE].copy_from_slice(&checksum.to_le_bytes());
    len + CHECKSUM_SIZE
}

/// Checks a datagram that should be of one of `kinds`, and gives its number and the rest.
pub(super) fn open(
    packet: &[u8],
    max_size: usize,
    kinds: [PacketKind; 2],
) -> Result<(PacketKind, u32, Reader<'_>)> {
    if packet.len() > max_size {
        let error =
            Error::new(ErrorKind::Packet, "packet", "has {} bytes, but max_packet_size is {}");
        return Err(error.with(packet.len()).with(max_size));
    }
    let (body, checksum) = packet
        .split_last_chunk()
        .filter(|(body, _)| !body.is_empty())
        .ok_or_else(|| malformed("is cut short at {} bytes").with(packet.len()))?;
    let (version, found) = (body[0] >> 4, body[0] & 0xF);
    let kind = kinds.into_iter().find(|&kind| kind as u8 == found);
    if crc32fast::hash(body) != u32::from_le_bytes(*checksum) {
        return Err(malformed(match kind.filter(|_| version == FORMAT_VERSION) {
            Some(_) => "is damaged or cut short: its checksum is wrong",
            None => "is foreign or damaged: it is not from a Tickline server or client",
        }));
    } else if version != FORMAT_VERSION {
        let rule = "has format version {}, but this library reads version {}";
        return Err(malformed(rule).with(version).with(FORMAT_VERSION));
    }
    let kind = kind.ok_or_else(|| {
        let rule = "is of kind {}, which goes the other way; this end reads kinds {} and {}";
        malformed(rule).with(found).with(kinds[0] as u8).with(kinds[1] as u8)
    })?;
    let mut reader = Reader::new(body);
    reader.bytes(1)?;
    Ok((kind, u32::from_le_bytes(reader.array()?), reader))
}

impl Answer {
    pub fn write(self, writer: &mut Writer<'_>) -> Result<()> {
        match self {
            Self::Welcome { connection, client } => {
                writer.bytes(&[0])?;
                writer.bytes(&connection.to_le_bytes())?;
                writer.varint(client)
            }
            Self::Full => writer.bytes(&[1]),
            Self::Mismatch => writer.bytes(&[2]),
            Self::Unknown => writer.bytes(&[3]),
        }
    }

    pub fn read(reader: &mut Reader<'_>) -> Result<Self> {
        match reader.array()? {
            [0] => {
                let connection = u32::from_le_bytes(reader.array()?);
                Ok(Self::Welcome { connection, client: reader.varint()? })
            }
            [1] => Ok(Self::Full),
            [2] => Ok(Self::Mismatch),
            [3] => Ok(Self::Unknown),
            [other] => Err(malformed("has the unknown answer {}").with(other)),
        }
    }
}

/// What commands and states both may carry.
#[derive(Clone, Copy, Default)]
pub(super) struct Sections<'a> {
    /// An input packet or a ping one way, and an acknowledgement or a pong the other.
    pub timing: Option<&'a [u8]>,
    pub channel_ack: Option<ChannelAck>,
    pub chunk: Option<Chunk<'a>>,
}

impl<'a> Sections<'a> {
    /// The most that they take beside the chunk's bytes.
    pub fn overhead(&self) -> usize {
        self.timing.map_or(0, |timing| timing.len() + 2) + 6 + 8
    }

    fn flags(&self) -> u8 {
        u8::from(self.timing.is_some()) * HAS_TIMING
            + u8::from(self.channel_ack.is_some()) * HAS_CHANNEL_ACK
            + u8::from(self.chunk.is_some()) * HAS_CHUNK
    }

    fn write(&self, writer: &mut Writer<'_>) -> Result<()> {
        if let Some(timing) = self.timing {
            writer.varint(timing.len() as u64)?;
            writer.bytes(timing)?;
        }
        self.channel_ack.map_or(Ok(()), |ack| ack.write(writer))?;
        self.chunk.map_or(Ok(()), |chunk| chunk.write(writer))
    }

    fn read(flags: u8, reader: &mut Reader<'a>) -> Result<Self> {
        let has = |flag| flags & flag != 0;
        Ok(Self {
            timing: has(HAS_TIMING).then(|| reader.counted_bytes()).transpose()?,
            channel_ack: has(HAS_CHANNEL_ACK).then(|| ChannelAck::read(reader)).transpose()?,
            chunk: has(HAS_CHUNK).then(|| Chunk::read(reader)).transpose()?,
        })
    }
}

fn read_flags(reader: &mut Reader<'_>, highest: u8) -> Result<u8> {
    let [flags] = reader.array()?;
    if flags >= 2 * highest {
        return Err(malformed("has the unknown flags {}").with(flags));
    }
    Ok(flags)
}

/// All of a state datagram that comes before its updates.
#[derive(Clone, Copy)]
pub(super) struct StateHeader<'a> {
    pub sequence: u16,
    /// This datagram's place among the `parts` of its snapshot.
    pub part: u8,
    pub parts: u8,
    pub model: u8,
    /// The number of the model that follows from this datagram.
    pub trains: Option<u8>,
    pub snapshot: i64,
    /// Every spawn and event up to this snapshot has been written to the channel.
    pub is_caught_up: bool,
    pub sections: Sections<'a>,
}

impl<'a> StateHeader<'a> {
    /// Where `parts` lies, which is known only once all of them are written.
    pub const PARTS_AT: usize = 1 + 4 + 1 + 2 + 1;

    pub fn write(&self, writer: &mut Writer<'_>) -> Result<()> {
        let own =
            u8::from(self.trains.is_some()) * TRAINS + u8::from(self.is_caught_up) * CAUGHT_UP;
        writer.bytes(&[own | self.sections.flags()])?;
        writer.bytes(&self.sequence.to_le_bytes())?;
        writer.bytes(&[self.part, self.parts, self.model])?;
        writer.bytes(self.trains.as_slice())?;
        writer.signed(self.snapshot)?;
        self.sections.write(writer)
    }

    pub fn read(reader: &mut Reader<'a>) -> Result<Self> {
        let flags = read_flags(reader, CAUGHT_UP)?;
        let sequence = u16::from_le_bytes(reader.array()?);
        let [part, parts, model] = reader.array()?;
        if part >= parts {
            return Err(malformed("is part {} of {}").with(part).with(parts));
        }
        let trains = (flags & TRAINS != 0).then(|| reader.array()).transpose()?.map(|[id]| id);
        let (snapshot, is_caught_up) = (reader.tick(0)?, flags & CAUGHT_UP != 0);
        let sections = Sections::read(flags, reader)?;
        Ok(Self { sequence, part, parts, model, trains, snapshot, is_caught_up, sections })
    }
}

/// The state datagrams that a client has taken in.
#[derive(Clone, Copy)]
pub(super) struct Acks<'a> {
    pub newest: u16,
    /// Bit `n`, from the low end of the first byte, is for the datagram `n` before the newest.
    pub bits: &'a [u8],
}

/// All of a client's datagram that comes before the states of the entities that it owns.
#[derive(Clone, Copy, Default)]
pub(super) struct CommandHeader<'a> {
    pub leaves: bool,
    pub acks: Option<Acks<'a>>,
    pub sections: Sections<'a>,
    /// The time of the states that follow, on the client's own clock.
    pub upload: Option<f64>,
}

impl<'a> CommandHeader<'a> {
    pub fn write(&self, writer: &mut Writer<'_>) -> Result<()> {
        let own = u8::from(self.acks.is_some()) * HAS_ACKS
            + u8::from(self.upload.is_some()) * HAS_UPLOAD
            + u8::from(self.leaves) * LEAVES;
        writer.bytes(&[own | self.sections.flags()])?;
        if let Some(Acks { newest, bits }) = self.acks {
            writer.bytes(&newest.to_le_bytes())?;
            writer.varint(bits.len() as u64)?;
            writer.bytes(bits)?;
        }
        self.sections.write(writer)?;
        self.upload.map_or(Ok(()), |stamp| writer.time(stamp))
    }

    pub fn read(reader: &mut Reader<'a>) -> Result<Self> {
        let flags = read_flags(reader, LEAVES)?;
        let mut read_acks = || {
            let newest = u16::from_le_bytes(reader.array()?);
            let len = reader.varint_up_to(MAX_ACK_BYTES as u64)?;
            Ok::<_, Error>(Acks { newest, bits: reader.bytes(len as usize)? })
        };
        Ok(Self {
            leaves: flags & LEAVES != 0,
            acks: (flags & HAS_ACKS != 0).then(&mut read_acks).transpose()?,
            sections: Sections::read(flags, reader)?,
            upload: (flags & HAS_UPLOAD != 0).then(|| reader.time()).transpose()?,
        })
    }
}
