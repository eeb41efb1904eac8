//! What goes over the reliable channel, and the states that owners send.

use super::codec::MAX_SLOTS;
use crate::wire::{Reader, Writer, malformed};
use crate::{Error, Result};

/// No entity or client may have this id, which the C API uses for none.
pub(super) const NO_ID: u64 = u64::MAX;

pub(crate) fn valid_id(subject: &'static str, id: u64) -> Result<u64> {
    match id {
        NO_ID => {
            Err(Error::argument(subject, "may be any number but the largest, which means none"))
        }
        _ => Ok(id),
    }
}

fn write_id(writer: &mut Writer<'_>, id: Option<u64>) -> Result<()> {
    writer.varint(id.unwrap_or(NO_ID).wrapping_add(1))
}

fn read_id(reader: &mut Reader<'_>) -> Result<Option<u64>> {
    Ok(reader.varint()?.checked_sub(1))
}

fn read_index(reader: &mut Reader<'_>) -> Result<usize> {
    Ok(reader.varint_up_to(MAX_SLOTS as u64)? as usize)
}

pub(super) fn write_lanes(writer: &mut Writer<'_>, lanes: &[i32]) -> Result<()> {
    lanes.iter().try_for_each(|&lane| writer.signed(lane.into()))
}

pub(super) fn read_lanes(reader: &mut Reader<'_>, lanes: &mut [i32]) -> Result<()> {
    lanes.iter_mut().try_for_each(|lane| reader.signed().map(|value| *lane = value as i32))
}

/// Who may send an entity's states. The epoch rises with every change of owner and every override.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Ownership {
    pub owner: Option<u64>,
    pub epoch: u8,
}

impl Ownership {
    fn write(self, writer: &mut Writer<'_>) -> Result<()> {
        write_id(writer, self.owner)?;
        writer.bytes(&[self.epoch])
    }

    fn read(reader: &mut Reader<'_>) -> Result<Self> {
        Ok(Self { owner: read_id(reader)?, epoch: reader.array::<1>()?[0] })
    }
}

/// The head of a message from the server, which begins with the tick at which it is played.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Notice {
    /// The lanes of its first state follow.
    Spawn {
        slot: usize,
        id: u64,
        ownership: Ownership,
        is_resting: bool,
    },
    Despawn {
        slot: usize,
    },
    /// For a client that is to send the entity's states, the lanes to go on from follow.
    Owner {
        slot: usize,
        ownership: Ownership,
    },
    /// Its data follows.
    Event {
        kind: usize,
        entity: Option<u64>,
    },
}

impl Notice {
    pub fn write(self, tick: i64, writer: &mut Writer<'_>) -> Result<()> {
        let (tag, index) = match self {
            Self::Spawn { slot, is_resting, .. } => (u8::from(is_resting), slot),
            Self::Despawn { slot } => (2, slot),
            Self::Owner { slot, .. } => (3, slot),
            Self::Event { kind, .. } => (4, kind),
        };
        writer.signed(tick)?;
        writer.bytes(&[tag])?;
        writer.varint(index as u64)?;
        match self {
            Self::Spawn { id, ownership, .. } => writer.varint(id).and(ownership.write(writer)),
            Self::Despawn { .. } => Ok(()),
            Self::Owner { ownership, .. } => ownership.write(writer),
            Self::Event { entity, .. } => write_id(writer, entity),
        }
    }

    pub fn read(reader: &mut Reader<'_>) -> Result<(i64, Self)> {
        let (tick, [tag], index) = (reader.tick(0)?, reader.array()?, read_index(reader)?);
        let notice = match tag {
            0 | 1 => {
                let (id, ownership) = (reader.varint_up_to(NO_ID - 1)?, Ownership::read(reader)?);
                Self::Spawn { slot: index, id, ownership, is_resting: tag == 1 }
            }
            2 => Self::Despawn { slot: index },
            3 => Self::Owner { slot: index, ownership: Ownership::read(reader)? },
            4 => Self::Event { kind: index, entity: read_id(reader)? },
            _ => return Err(malformed("has a message of the unknown type {}").with(tag)),
        };
        Ok((tick, notice))
    }
}

/// The head of a message from a client, which begins with a time.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Request {
    /// Its data follows. Its time is on the client's own clock, or else on the server's.
    Event { kind: usize, entity: Option<u64>, is_on_own_clock: bool },
    /// An [`Upload`] follows, which must not be lost since no other will come after it.
    Rest,
}

impl Request {
    pub fn write(self, time: f64, writer: &mut Writer<'_>) -> Result<()> {
        writer.time(time)?;
        let Self::Event { kind, entity, is_on_own_clock } = self else { return writer.bytes(&[2]) };
        writer.bytes(&[is_on_own_clock.into()])?;
        writer.varint(kind as u64)?;
        write_id(writer, entity)
    }

    pub fn read(reader: &mut Reader<'_>) -> Result<(f64, Self)> {
        let time = reader.time()?;
        match reader.array()? {
            [tag @ (0 | 1)] => {
                let (kind, entity) = (read_index(reader)?, read_id(reader)?);
                Ok((time, Self::Event { kind, entity, is_on_own_clock: tag == 1 }))
            }
            [2] => Ok((time, Self::Rest)),
            [tag] => Err(malformed("has a message of the unknown type {}").with(tag)),
        }
    }
}

/// The head of a state from its owner. The lanes follow.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Upload {
    pub slot: usize,
    pub epoch: u8,
    pub is_resting: bool,
}

impl Upload {
    pub fn write(self, writer: &mut Writer<'_>) -> Result<()> {
        writer.varint((self.slot as u64) << 1 | u64::from(self.is_resting))?;
        writer.bytes(&[self.epoch])
    }

    pub fn read(reader: &mut Reader<'_>) -> Result<Self> {
        let (first, [epoch]) = (reader.varint_up_to(2 * MAX_SLOTS as u64)?, reader.array()?);
        Ok(Self { slot: first as usize >> 1, epoch, is_resting: first & 1 != 0 })
    }
}
