//! A schema in a few bytes, from which the other end can name what differs from its own.

use crc32fast::Hasher;

use super::Schema;
use super::kind::Kind;
use crate::layout::Field;
use crate::wire::{Reader, Writer};
use crate::{Error, ErrorKind, Result};

/// One thing that both ends must agree on.
struct Fact {
    value: u32,
    /// The bytes that it takes, so that the largest schema fits in the smallest datagram.
    size: usize,
    subject: &'static str,
    /// The number of the kind that `subject` names.
    kind: Option<usize>,
    rule: &'static str,
}

const NUMBER: &str = "is {} at this end, but {} at the other";

fn facts(schema: &Schema) -> impl Iterator<Item = Fact> {
    let fact = |subject, value: usize, size, rule| {
        let value = (value as u64 & ((1_u64 << (8 * size)) - 1)) as u32;
        Fact { value, size, subject, kind: None, rule }
    };
    let (config, (ticks, seconds)) = (schema.config, schema.config.tick_rate.fraction());
    let input_digest = schema.input.as_ref().map_or(0, |input| input.digest as usize);
    let general = [
        fact("schema: tick_rate", ticks as usize, 4, NUMBER),
        fact("schema: tick_rate_divisor", seconds as usize, 4, NUMBER),
        fact(
            "schema: send_rate",
            schema.ticks_per_send as usize,
            2,
            "is every {} ticks at this end, but every {} at the other",
        ),
        fact("schema: max_packet_size", config.max_packet_size, 2, NUMBER),
        fact("schema: channel_size", config.channel_size, 3, NUMBER),
        fact("schema: the input's size", schema.input_size(), 2, NUMBER),
        fact("schema: the input's fields", input_digest, 4, "differ between the ends"),
        fact("schema: the number of kinds of entity", schema.kinds.len(), 1, NUMBER),
        fact("schema: the number of kinds of event", schema.events.len(), 1, NUMBER),
    ];
    let kinds = schema.kinds.iter().enumerate().flat_map(move |(index, kind)| {
        let differs = "differ between the ends";
        [
            fact("schema: the state's size of kind {}", kind.size(), 2, NUMBER),
            fact(
                "schema: the mode, flags or max_entities of kind {}",
                settings(kind) as usize,
                1,
                differs,
            ),
            fact("schema: the fields or precisions of kind {}", fields(kind) as usize, 2, differs),
        ]
        .map(|fact| Fact { kind: Some(index), ..fact })
    });
    let events = schema.events.iter().enumerate().map(move |(index, &size)| Fact {
        kind: Some(index),
        ..fact("schema: max_size of event {}", size, 2, NUMBER)
    });
    // The short digests only name a difference. This one makes sure that none slips through.
    let whole =
        digest(schema.kinds.iter().flat_map(|kind| [settings(kind), fields(kind)].map(u64::from)));
    let last = fact("schema: the kinds of entity", whole as usize, 4, "differ between the ends");
    general.into_iter().chain(kinds).chain(events).chain([last])
}

fn digest(numbers: impl IntoIterator<Item = u64>) -> u32 {
    let mut hasher = Hasher::new();
    numbers.into_iter().for_each(|number| hasher.update(&number.to_le_bytes()));
    hasher.finalize()
}

fn settings(kind: &Kind) -> u32 {
    let (config, pose) = (kind.config, kind.pose);
    let offset = |field: Option<Field>| field.map_or(u64::MAX, |field| field.offset as u64);
    let (position, rotation) = (offset(pose.position), offset(pose.rotation));
    let flags = [config.takes_parent, config.is_predicted_by_all].map(u64::from);
    digest([config.mode as u64, config.max_entities as u64, position, rotation, flags[0], flags[1]])
}

/// A precision counts as the `f32` nearest to it, since some languages write it as one.
fn fields(kind: &Kind) -> u32 {
    digest(kind.layout.fields().iter().flat_map(|field| {
        let precision = (field.precision as f32).to_bits().into();
        [field.offset as u64, field.kind as u64, field.count as u64, field.key.into(), precision]
    }))
}

pub(super) fn write(schema: &Schema, writer: &mut Writer<'_>) -> Result<()> {
    facts(schema).try_for_each(|fact| writer.bytes(&fact.value.to_le_bytes()[..fact.size]))
}

/// Fails with [`ErrorKind::Mismatch`] at the first difference.
pub(super) fn compare(schema: &Schema, mut reader: Reader<'_>) -> Result<()> {
    for Fact { value, size, subject, kind, rule } in facts(schema) {
        let mut theirs = [0; 4];
        theirs[..size].copy_from_slice(reader.bytes(size)?);
        let theirs = u32::from_le_bytes(theirs);
        if theirs != value {
            let error = Error::new(ErrorKind::Mismatch, subject, rule);
            return Err(kind.map_or(error, |kind| error.with(kind)).with(value).with(theirs));
        }
    }
    reader.finish()
}
