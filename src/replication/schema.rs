//! What both ends must agree on: the rates, the input, and the kinds of entity and of event.

use super::codec::{BLOCK, MAX_AGE, MAX_SLOTS, ModelSize, UpdateWriter};
use super::kind::{Kind, KindConfig, MAX_ENTITIES, Mode};
use super::packet::{COMMAND_OVERHEAD, STATE_OVERHEAD};
use crate::error::{in_range, within_limit};
use crate::input::{InputClient, InputConfig, InputField};
use crate::layout::Layout;
use crate::rewind::Hitbox;
use crate::snapshot::{Interpolator, InterpolatorConfig};
use crate::{Error, ErrorKind, MAX_TIME, Result, TickRate, memory};

/// The most kinds of entity in a schema, and the most kinds of event.
pub const MAX_KINDS: usize = 64;
/// The least that `max_packet_size` may be. A schema at every limit still fits in it.
pub const MIN_PACKET_SIZE: usize = 508;
pub(super) const MAX_PACKET_SIZE: usize = 16_384;
const MIN_CHANNEL_SIZE: usize = 4096;
const MAX_CHANNEL_SIZE: usize = 1 << 20;
/// The most bytes in one event.
pub const MAX_EVENT_SIZE: usize = 60_000;
/// More than a message takes beside its data or its lanes.
const MESSAGE_OVERHEAD: usize = 64;
/// The most bytes that a lane takes as a varint.
const VARINT_LANE: usize = 5;
/// The longest delay of its own that the budget may give an entity, in seconds.
pub(super) const MAX_ENTITY_DELAY: f64 = 1.0;

const _: () = assert!(2 * MAX_ENTITIES <= MAX_SLOTS);

/// The settings of a [`Schema`].
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct SchemaConfig {
    /// Default 60 Hz.
    pub tick_rate: TickRate,
    /// Snapshots a second, from 1 up to the tick rate. They go a whole number of ticks apart, so
    /// it is rounded. Default 30.
    pub send_rate: f64,
    /// The longest datagram, from 508 to 16,384 bytes. Default 1,200.
    pub max_packet_size: usize,
    /// The bytes of spawns and events that may be on their way in each direction, from 4 KB to
    /// 1 MB. Default 16 KB.
    pub channel_size: usize,
}

impl Default for SchemaConfig {
    fn default() -> Self {
        let tick_rate = TickRate::DEFAULT;
        Self { tick_rate, send_rate: 30.0, max_packet_size: 1200, channel_size: 16_384 }
    }
}

pub(super) struct InputSchema {
    pub config: InputConfig,
    pub size: usize,
    pub fields: Box<[InputField]>,
    pub digest: u32,
}

/// The description of a game. Build the same one on every machine; kinds are numbered from 0 in
/// the order in which they are added.
pub struct Schema {
    pub(super) config: SchemaConfig,
    pub(super) ticks_per_send: i64,
    pub(super) input: Option<InputSchema>,
    pub(super) kinds: Vec<Kind>,
    /// The most bytes of each kind of event.
    pub(super) events: Vec<usize>,
    pub(super) model_size: ModelSize,
}

impl Schema {
    /// A schema with no input and no kinds.
    pub fn new(config: &SchemaConfig) -> Result<Self> {
        let hertz = config.tick_rate.hertz();
        let send_rate = in_range("send_rate", config.send_rate, 1.0, 1000.0)?;
        within_limit("max_packet_size", config.max_packet_size, MIN_PACKET_SIZE, MAX_PACKET_SIZE)?;
        within_limit("channel_size", config.channel_size, MIN_CHANNEL_SIZE, MAX_CHANNEL_SIZE)?;
        let ticks_per_send = (hertz / send_rate).round().max(1.0);
        Ok(Self {
            config: SchemaConfig { send_rate: hertz / ticks_per_send, ..*config },
            ticks_per_send: ticks_per_send as i64,
            input: None,
            model_size: ModelSize::default(),
            kinds: memory::with_capacity(MAX_KINDS)?,
            events: memory::with_capacity(MAX_KINDS)?,
        })
    }

    /// Its settings, with the send rate as it was rounded.
    pub fn config(&self) -> &SchemaConfig {
        &self.config
    }

    /// Describes the input that each player sends for each tick.
    pub fn set_input(
        &mut self,
        config: &InputConfig,
        size: usize,
        fields: &[InputField],
    ) -> Result<()> {
        let client = InputClient::new(config, size, fields)?;
        self.expect_fit("input", client.min_packet_size() + COMMAND_OVERHEAD)?;
        let fields = memory::built(fields.len(), |index| Ok(fields[index]))?;
        self.input = Some(InputSchema { config: *config, size, fields, digest: client.digest() });
        Ok(())
    }

    /// Adds a kind of entity, and gives its number.
    pub fn add_kind(&mut self, layout: &Layout, config: &KindConfig) -> Result<usize> {
        within_limit("kinds of entity", self.kinds.len() + 1, 1, MAX_KINDS)?;
        let mut model_size = self.model_size;
        let kind = Kind::new(layout, config, self.slots(), &mut model_size)?;
        within_limit("max_entities of all kinds", kind.slots.end / 2, 1, MAX_ENTITIES)?;
        let lanes = kind.quantizers().map(|quantizer| quantizer.lanes()).max().unwrap_or(0);
        self.expect_fit("state", 4 * lanes + STATE_OVERHEAD + UpdateWriter::OVERHEAD)?;
        let as_message = VARINT_LANE * kind.rounded.lanes() + MESSAGE_OVERHEAD;
        if config.mode == Mode::Owned {
            self.expect_fit("an owner's state", as_message)?;
        }
        self.expect_channel_fit("state", as_message)?;
        self.kinds.push(kind);
        self.model_size = model_size;
        Ok(self.kinds.len() - 1)
    }

    /// Gives every entity of a kind these hitboxes, relative to its position and rotation. Only the
    /// server needs them.
    pub fn set_hitboxes(&mut self, kind: usize, hitboxes: &[Hitbox]) -> Result<()> {
        self.kind(kind)?;
        self.kinds[kind].set_hitboxes(hitboxes)
    }

    /// Adds a kind of event with up to `max_size` bytes of data, and gives its number.
    pub fn add_event(&mut self, max_size: usize) -> Result<usize> {
        within_limit("kinds of event", self.events.len() + 1, 1, MAX_KINDS)?;
        within_limit("max_size", max_size, 0, MAX_EVENT_SIZE)?;
        self.expect_channel_fit("event", max_size + MESSAGE_OVERHEAD)?;
        self.events.push(max_size);
        Ok(self.events.len() - 1)
    }

    /// The bytes of an input; zero if there is none.
    pub fn input_size(&self) -> usize {
        self.input.as_ref().map_or(0, |input| input.size)
    }

    /// The bytes of a kind's state.
    pub fn state_size(&self, kind: usize) -> Result<usize> {
        self.kind(kind).map(Kind::size)
    }

    /// A kind's settings.
    pub fn kind_config(&self, kind: usize) -> Result<&KindConfig> {
        self.kind(kind).map(|kind| &kind.config)
    }

    pub(super) fn try_clone(&self) -> Result<Self> {
        let mut copy = Self::new(&self.config)?;
        if let Some(input) = &self.input {
            copy.set_input(&input.config, input.size, &input.fields)?;
        }
        for kind in &self.kinds {
            let index = copy.add_kind(&kind.layout, &kind.config)?;
            copy.kinds[index].hitboxes =
                memory::built(kind.hitboxes.len(), |hitbox| Ok(kind.hitboxes[hitbox]))?;
        }
        copy.events.extend_from_slice(&self.events);
        Ok(copy)
    }

    pub(super) fn kind(&self, kind: usize) -> Result<&Kind> {
        self.kinds.get(kind).ok_or_else(|| {
            let rule = "is {}, but the schema has {} kinds of entity";
            Error::argument("kind", rule).with(kind).with(self.kinds.len())
        })
    }

    /// The number of the kind that a slot belongs to.
    #[inline]
    pub(super) fn kind_at(&self, slot: usize) -> Option<usize> {
        Some(self.kinds.partition_point(|kind| kind.slots.end <= slot))
            .filter(|&kind| kind < self.kinds.len())
    }

    pub(super) fn check_event(&self, kind: usize, len: usize) -> Result<()> {
        let max_size = *self.events.get(kind).ok_or_else(|| {
            let rule = "is {}, but the schema has {} kinds of event";
            Error::argument("kind", rule).with(kind).with(self.events.len())
        })?;
        within_limit("the event's size", len, 0, max_size).map(drop)
    }

    pub(super) fn check_input_size(&self, len: usize) -> Result<()> {
        if len == self.input_size() {
            return Ok(());
        }
        let rule = "has {} bytes, but the schema's has {}";
        Err(Error::new(ErrorKind::Buffer, "input", rule).with(len).with(self.input_size()))
    }

    /// Asks for the worst case, so that a buffer that works once always works.
    pub(super) fn check_packet_room(&self, len: usize) -> Result<()> {
        let size = self.config.max_packet_size;
        if len >= size {
            return Ok(());
        }
        let rule = "has room for {} bytes, but max_packet_size is {}";
        Err(Error::new(ErrorKind::Buffer, "packet", rule).with(len).with(size))
    }

    pub(super) fn slots(&self) -> usize {
        self.kinds.last().map_or(0, |kind| kind.slots.end)
    }

    pub(super) fn max_lanes(&self) -> usize {
        self.kinds.iter().flat_map(Kind::quantizers).map(|each| each.lanes()).max().unwrap_or(0)
    }

    pub(super) fn max_blocks(&self) -> usize {
        self.max_lanes().div_ceil(BLOCK)
    }

    /// The largest state, with its parent.
    pub(super) fn max_state_size(&self) -> usize {
        self.kinds.iter().map(|kind| kind.wire.payload_size()).max().unwrap_or(0)
    }

    /// The largest state or event.
    pub(super) fn max_data_size(&self) -> usize {
        self.events.iter().copied().fold(self.max_state_size(), usize::max)
    }

    pub(super) fn max_message_size(&self) -> usize {
        self.max_data_size().max(VARINT_LANE * self.max_lanes()) + MESSAGE_OVERHEAD
    }

    pub(super) fn has_owned_kinds(&self) -> bool {
        self.kinds.iter().any(|kind| kind.config.mode == Mode::Owned)
    }

    pub(super) fn send_interval(&self) -> f64 {
        self.time_of(1)
    }

    #[inline]
    pub(super) fn time_of(&self, snapshot: i64) -> f64 {
        self.config.tick_rate.time_of(snapshot * self.ticks_per_send)
    }

    /// The last snapshot at or before `time`.
    pub(super) fn snapshot_at(&self, time: f64) -> i64 {
        self.config.tick_rate.tick_at(time).div_euclid(self.ticks_per_send)
    }

    /// The first snapshot at or after `tick`.
    pub(super) fn snapshot_from(&self, tick: i64) -> i64 {
        (tick + self.ticks_per_send - 1).div_euclid(self.ticks_per_send)
    }

    /// How many snapshots a client keeps as baselines: a power of two that spans about 2 s.
    pub(super) fn baseline_window(&self) -> usize {
        ((2.0 * self.config.send_rate) as usize).next_power_of_two().clamp(16, MAX_AGE as usize + 1)
    }

    /// An interpolator for a kind, whose ids are slots.
    pub(super) fn interpolator(&self, kind: &Kind, clock_count: usize) -> Result<Interpolator> {
        let config = InterpolatorConfig {
            max_entities: kind.config.max_entities,
            depth: (((MAX_ENTITY_DELAY + 0.5) * self.config.send_rate) as usize).clamp(32, 255),
            clock_count,
            max_events: 0,
            max_extrapolation: kind.config.max_extrapolation,
            fade_time: kind.config.fade_time,
            send_interval: self.send_interval(),
            // The clock has judged every stamp already.
            max_lead: 2.0 * MAX_TIME,
            ..InterpolatorConfig::default()
        };
        Interpolator::new(&config, &kind.wire)
    }

    fn expect_fit(&self, subject: &'static str, size: usize) -> Result<()> {
        let rule = "needs a datagram of {} bytes, but max_packet_size is {}";
        expect_within(subject, rule, size, self.config.max_packet_size)
    }

    fn expect_channel_fit(&self, subject: &'static str, size: usize) -> Result<()> {
        let rule = "needs a channel_size of {} bytes, but it is {}";
        expect_within(subject, rule, size, self.config.channel_size)
    }
}

fn expect_within(
    subject: &'static str,
    rule: &'static str,
    size: usize,
    limit: usize,
) -> Result<()> {
    match size <= limit {
        true => Ok(()),
        false => Err(Error::new(ErrorKind::Limit, subject, rule).with(size).with(limit)),
    }
}
