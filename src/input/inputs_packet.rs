//! The packet from client to server. `docs/packets.md` gives its bytes.

use super::config::MAX_INPUT_SIZE;
use super::fields::{Fields, Signature};
use super::history::NO_TICK;
use super::view_code::{self, ViewCoder};
use crate::clock::View;
use crate::wire::{Header, PacketKind, Reader, Writer, malformed};
use crate::{Result, TickRate};

/// The bytes that one mask byte covers.
const GROUP: usize = 8;
/// The longest that a client can say it held an acknowledgement, in microseconds: four bytes' worth.
pub(super) const MAX_HELD: u32 = (1 << 28) - 2;

/// One tick's input, in its packed form.
#[derive(Clone, Copy)]
pub(super) struct Entry<'a> {
    pub tick: i64,
    pub view: View,
    pub input: &'a [u8],
}

/// The newest acknowledgement that the client has, and the microseconds since it came.
#[derive(Clone, Copy)]
pub(super) struct Reply {
    pub ack: u16,
    pub held: u32,
}

/// All that comes before the inputs.
#[derive(Clone, Copy)]
pub(super) struct Preamble {
    pub header: Header,
    pub signature: Signature,
    pub sequence: u16,
    pub reply: Option<Reply>,
}

/// The most that a packet of one input can take.
pub(super) fn size_for_one(Signature { input_size, precisions, .. }: Signature) -> usize {
    const PREAMBLE: usize = Header::MAX_SIZE + 3 + 2 + 4 + 2;
    const COUNT: usize = 1;
    let groups = input_size.div_ceil(GROUP);
    let preamble = PREAMBLE + precisions.map_or(0, |_| size_of::<u32>());
    preamble + COUNT + view_code::MAX_SIZE + groups.div_ceil(GROUP) + groups + input_size
}

fn kind(is_quantized: bool) -> PacketKind {
    if is_quantized { PacketKind::QuantizedInputs } else { PacketKind::Inputs }
}

/// Writes as many `entries`, newest first, as fit. Gives the length and how many there are.
pub(super) fn write<'a>(
    packet: &mut [u8],
    preamble: Preamble,
    rate: TickRate,
    entries: impl Iterator<Item = Entry<'a>>,
) -> Result<(usize, u8)> {
    let mut writer = Writer::new(packet);
    preamble.header.write(kind(preamble.signature.precisions.is_some()), &mut writer)?;
    writer.varint(preamble.signature.input_size as u64)?;
    writer.bytes(&[preamble.signature.digest])?;
    if let Some(precisions) = preamble.signature.precisions {
        writer.bytes(&precisions.to_le_bytes())?;
    }
    writer.bytes(&preamble.sequence.to_le_bytes())?;
    writer.varint(preamble.reply.map_or(0, |reply| u64::from(reply.held) + 1))?;
    if let Some(reply) = preamble.reply {
        writer.bytes(&reply.ack.to_le_bytes())?;
    }
    let count_at = writer.written();
    writer.bytes(&[0])?;

    let (mut len, mut count) = (writer.written(), 0);
    let mut coder = ViewCoder::new(rate);
    let mut last = &[0; MAX_INPUT_SIZE][..preamble.signature.input_size];
    for Entry { tick, view, input } in entries.take(u8::MAX.into()) {
        let fits = coder.write(&mut writer, tick, view, input != last).is_ok()
            && (input == last || write_changes(&mut writer, last, input).is_ok());
        if !fits {
            break;
        }
        (len, count, last) = (writer.written(), count + 1, input);
    }
    packet[count_at] = count;
    Ok((len, count))
}

/// Each block of 64 bytes has a mask of its changed groups, and each of those one of its changed bytes.
fn write_changes(writer: &mut Writer<'_>, old: &[u8], new: &[u8]) -> Result<()> {
    for (old, new) in old.chunks(GROUP * GROUP).zip(new.chunks(GROUP * GROUP)) {
        let groups = old.chunks(GROUP).zip(new.chunks(GROUP));
        writer.bytes(&[mask_of_changes(groups.clone())])?;
        for (old, new) in groups.filter(|(old, new)| old != new) {
            writer.bytes(&[mask_of_changes(old.iter().zip(new))])?;
            for (_, &byte) in old.iter().zip(new).filter(|(old, new)| old != new) {
                writer.bytes(&[byte])?;
            }
        }
    }
    Ok(())
}

fn mask_of_changes<T: PartialEq>(pairs: impl Iterator<Item = (T, T)>) -> u8 {
    pairs.enumerate().fold(0, |mask, (bit, (old, new))| mask | u8::from(old != new) << bit)
}

fn read_changes(reader: &mut Reader<'_>, input: &mut [u8]) -> Result<()> {
    for block in input.chunks_mut(GROUP * GROUP) {
        for group in read_masked(reader, block.chunks_mut(GROUP))? {
            for byte in read_masked(reader, group.iter_mut())? {
                [*byte] = reader.array()?;
            }
        }
    }
    Ok(())
}

/// Reads a mask, and keeps the items that it marks.
fn read_masked<I: ExactSizeIterator>(
    reader: &mut Reader<'_>,
    items: I,
) -> Result<impl Iterator<Item = I::Item> + use<I>> {
    let [mask] = reader.array()?;
    if u16::from(mask) >> items.len() != 0 {
        return Err(malformed("changes a byte past the end of an input"));
    }
    Ok(items.enumerate().filter(move |(bit, _)| mask >> bit & 1 != 0).map(|(_, item)| item))
}

impl Preamble {
    pub fn read(reader: &mut Reader<'_>) -> Result<Self> {
        let is_quantized = PacketKind::QuantizedInputs.is_next(reader);
        let header = Header::read(kind(is_quantized), reader)?;
        let input_size = reader.varint_up_to(MAX_INPUT_SIZE as u64)? as usize;
        let [digest] = reader.array()?;
        let precisions =
            is_quantized.then(|| reader.array().map(u32::from_le_bytes)).transpose()?;
        let sequence = u16::from_le_bytes(reader.array()?);
        let reply = match reader.varint_up_to(u64::from(MAX_HELD) + 1)? as u32 {
            0 => None,
            held => Some(Reply { ack: u16::from_le_bytes(reader.array()?), held: held - 1 }),
        };
        Ok(Self {
            header,
            signature: Signature { input_size, digest, precisions },
            sequence,
            reply,
        })
    }
}

/// Visits the inputs after the preamble, newest first, and checks the packet to its end.
pub(super) fn read_entries(
    mut reader: Reader<'_>,
    rate: TickRate,
    fields: &Fields,
    mut visit: impl FnMut(Entry<'_>),
) -> Result<()> {
    let input = &mut [0; MAX_INPUT_SIZE][..fields.input_size()];
    let mut coder = ViewCoder::new(rate);
    let mut newer = -NO_TICK;
    let [count] = reader.array()?;
    for _ in 0..count {
        let (tick, view, is_changed) = coder.read(&mut reader)?;
        if tick >= newer {
            return Err(malformed("has tick {} after the older tick {}").with(tick).with(newer));
        }
        if is_changed {
            read_changes(&mut reader, input)?;
            if let Some(offset) = fields.non_finite_delta(input) {
                let rule = "has a delta that is not finite, at byte {} of the input of tick {}";
                return Err(malformed(rule).with(offset).with(tick));
            }
        }
        visit(Entry { tick, view, input });
        newer = tick;
    }
    reader.finish()
}
