//! What every packet shares: the header, and little-endian reading and writing.

use crate::time::{MAX_TIME, valid_tick};
use crate::{Error, ErrorKind, Result, TickRate};

const FORMAT_VERSION: u8 = 1;
/// How many make a second. Durations travel as whole microseconds.
pub(crate) const MICROSECONDS: f64 = 1e6;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum PacketKind {
    Inputs = 1,
    Ack = 2,
    Ping = 3,
    Pong = 4,
    /// Inputs, some of whose floats have a precision.
    QuantizedInputs = 15,
}

/// One byte of version (high half) and kind (low half), the session, then the rate as two varints.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Header {
    /// The server's session; zero from a client that has not heard it yet.
    pub session: u32,
    /// Written as 0/0 by a clock that has no ticks.
    pub tick_rate: Option<TickRate>,
}

impl PacketKind {
    /// Whether the packet that `reader` is about to read says that it is of this kind.
    pub fn is_next(self, reader: &Reader<'_>) -> bool {
        reader.clone().array().is_ok_and(|[first]| first & 0xF == self as u8)
    }
}

impl Header {
    pub const MAX_SIZE: usize = 1 + 4 + 5 + 5;

    pub fn write(self, kind: PacketKind, writer: &mut Writer<'_>) -> Result<()> {
        let (ticks, seconds) = self.tick_rate.map_or((0, 0), TickRate::fraction);
        writer.bytes(&[FORMAT_VERSION << 4 | kind as u8])?;
        writer.bytes(&self.session.to_le_bytes())?;
        writer.varint(ticks.into())?;
        writer.varint(seconds.into())
    }

    pub fn read(kind: PacketKind, reader: &mut Reader<'_>) -> Result<Self> {
        let [first] = reader.array()?;
        let (version, found) = (first >> 4, first & 0xF);
        if version != FORMAT_VERSION {
            let rule = "has format version {}, but this library reads version {}";
            return Err(malformed(rule).with(version).with(FORMAT_VERSION));
        }
        if found != kind as u8 {
            let rule =
                "is of kind {}, but this call reads kind {} (1 inputs, 2 ack, 3 ping, 4 pong)";
            return Err(malformed(rule).with(found).with(kind as u8));
        }
        let session = u32::from_le_bytes(reader.array()?);
        let tick_rate = match (reader.varint()?, reader.varint()?) {
            (0, 0) => None,
            (ticks, seconds) => Some(rate_from_wire(ticks, seconds).ok_or_else(|| {
                malformed("names the impossible tick rate {}/{}").with(ticks).with(seconds)
            })?),
        };
        Ok(Self { session, tick_rate })
    }
}

fn rate_from_wire(ticks: u64, seconds: u64) -> Option<TickRate> {
    TickRate::new(ticks.try_into().ok()?, seconds.try_into().ok()?).ok()
}

pub(crate) fn malformed(rule: &'static str) -> Error {
    Error::new(ErrorKind::Packet, "packet", rule)
}

/// Passes a time from a packet through unless it is NaN or past [`MAX_TIME`].
pub(crate) fn possible_time(time: f64) -> Result<f64> {
    if time.abs() <= MAX_TIME {
        return Ok(time);
    }
    Err(malformed("has the impossible time {}").with(time))
}

#[derive(Clone)]
pub(crate) struct Reader<'a> {
    packet: &'a [u8],
    position: usize,
}

impl<'a> Reader<'a> {
    pub fn new(packet: &'a [u8]) -> Self {
        Self { packet, position: 0 }
    }

    pub fn bytes(&mut self, len: usize) -> Result<&'a [u8]> {
        let bytes = self.packet[self.position..]
            .get(..len)
            .ok_or_else(|| malformed("is cut short at {} bytes").with(self.packet.len()))?;
        self.position += len;
        Ok(bytes)
    }

    /// Bytes that follow their number.
    pub fn counted_bytes(&mut self) -> Result<&'a [u8]> {
        let len = self.varint_up_to(self.packet.len() as u64)?;
        self.bytes(len as usize)
    }

    pub fn rest(self) -> &'a [u8] {
        &self.packet[self.position..]
    }

    pub fn is_empty(&self) -> bool {
        self.position == self.packet.len()
    }

    pub fn array<const N: usize>(&mut self) -> Result<[u8; N]> {
        let mut array = [0; N];
        array.copy_from_slice(self.bytes(N)?);
        Ok(array)
    }

    /// An unsigned LEB128 number.
    pub fn varint(&mut self) -> Result<u64> {
        let mut value = 0;
        for shift in (0..64).step_by(7) {
            let [byte] = self.array()?;
            if shift == 63 && byte > 1 {
                break;
            }
            value |= u64::from(byte & 0x7F) << shift;
            if byte < 0x80 {
                return Ok(value);
            }
        }
        Err(malformed("has a number of over 64 bits before byte {}").with(self.position))
    }

    pub fn varint_up_to(&mut self, limit: u64) -> Result<u64> {
        let value = self.varint()?;
        if value <= limit {
            return Ok(value);
        }
        let rule = "has the number {} before byte {}, where the limit is {}";
        Err(malformed(rule).with(value).with(self.position).with(limit))
    }

    /// A varint that counts 0, -1, 1, -2 and so on.
    pub fn signed(&mut self) -> Result<i64> {
        let zigzag = self.varint()?;
        Ok((zigzag >> 1) as i64 ^ -((zigzag & 1) as i64))
    }

    /// A valid tick, as a signed step from `origin`.
    pub fn tick(&mut self, origin: i64) -> Result<i64> {
        let tick = origin.saturating_add(self.signed()?);
        valid_tick("tick", tick).map_err(|_| malformed("has the impossible tick {}").with(tick))
    }

    /// An `f64` that is a valid time.
    pub fn time(&mut self) -> Result<f64> {
        possible_time(f64::from_le_bytes(self.array()?))
    }

    /// Fails if bytes are left over.
    pub fn finish(self) -> Result<()> {
        match self.packet.len() - self.position {
            0 => Ok(()),
            extra => Err(malformed("has {} bytes past its end").with(extra)),
        }
    }
}

pub(crate) struct Writer<'a> {
    buffer: &'a mut [u8],
    len: usize,
}

impl<'a> Writer<'a> {
    pub fn new(buffer: &'a mut [u8]) -> Self {
        Self { buffer, len: 0 }
    }

    pub fn written(&self) -> usize {
        self.len
    }

    pub fn bytes(&mut self, bytes: &[u8]) -> Result<()> {
        let (capacity, end) = (self.buffer.len(), self.len + bytes.len());
        let space = self.buffer.get_mut(self.len..end).ok_or_else(|| {
            Error::new(ErrorKind::Buffer, "packet", "does not fit in {} bytes").with(capacity)
        })?;
        space.copy_from_slice(bytes);
        self.len = end;
        Ok(())
    }

    pub fn varint(&mut self, mut value: u64) -> Result<()> {
        while value >= 0x80 {
            self.bytes(&[value as u8 | 0x80])?;
            value >>= 7;
        }
        self.bytes(&[value as u8])
    }

    pub fn signed(&mut self, value: i64) -> Result<()> {
        self.varint((value << 1 ^ value >> 63) as u64)
    }

    pub fn time(&mut self, time: f64) -> Result<()> {
        self.bytes(&time.to_le_bytes())
    }
}
