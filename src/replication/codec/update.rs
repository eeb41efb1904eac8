//! One entity's update: a header, then each lane's miss from its prediction.

use super::model::{Distribution, GroupModel, Model, SURPRISES, Trainer, residual_context};
use super::prediction::{Baselines, Extrapolation, MAX_AGE, Trend};
use super::quantizer::Group;
use super::range_coder::{Decoder, Encoder, PROBABILITY_BITS};
use crate::Result;
use crate::wire::malformed;

/// The most slots that a header can count past.
pub(crate) const MAX_SLOTS: usize = 1 << 21;
/// The most updates in one datagram.
pub(crate) const MAX_UPDATES: usize = 2048;

// The bits of an update's first symbol.
const SKIPS: usize = 1;
const NEW_BASELINES: usize = 2;
const RESTING: usize = 4;
const EXACT: usize = 8;
const RARE: usize = 16;
const END: usize = 32;
// The bits of the symbol that follows `RARE`.
const RAW: u32 = 1;
const CHANGES_DELAY: u32 = 2;

// The header's contexts. The first symbol has two: after a plain update, and after any other.
const FLAGS: usize = 0;
const SKIPPED: usize = 2;
const AGES: usize = 3;
const RARE_FLAGS: usize = 6;
const DELAY: usize = 7;

/// Counts below this are symbols of their own.
const SMALL_COUNTS: u32 = 20;
/// Residuals nearer to zero than this are symbols of their own.
const SMALL_RESIDUALS: u32 = 4;

/// A glide of an entity's own delay, in snapshots.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct DelayChange {
    pub from: u32,
    pub to: u32,
    /// How many snapshots ago it began.
    pub age: u32,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Update {
    pub slot: usize,
    pub baselines: Baselines,
    /// It is as it was in the snapshot before.
    pub is_resting: bool,
    /// It ignores precisions, for a client that predicts the entity.
    pub is_exact: bool,
    /// Its lanes are sent as they are, since coded they would not fit in a datagram.
    pub is_raw: bool,
    pub delay: Option<DelayChange>,
}

/// The lanes of an update's baselines.
#[derive(Clone, Copy)]
pub(crate) struct Lanes<'a> {
    pub groups: &'a [Group],
    pub baselines: [&'a [i32]; 3],
}

/// What the last update leaves for the next to be coded against.
#[derive(Clone, Copy)]
struct Context {
    next_slot: usize,
    flags_context: usize,
    baselines: Baselines,
    moving: Extrapolation,
}

impl Context {
    fn new() -> Self {
        let baselines = Baselines::default();
        let moving = Extrapolation::new(baselines, false);
        Self { next_slot: 0, flags_context: FLAGS, baselines, moving }
    }

    #[inline(always)]
    fn follow(&mut self, update: &Update, flags: usize) {
        if update.baselines != self.baselines {
            self.baselines = update.baselines;
            self.moving = Extrapolation::new(update.baselines, false);
        }
        self.next_slot = update.slot + 1;
        self.flags_context = FLAGS + usize::from(flags != 0);
    }

    #[inline(always)]
    fn extrapolation(&self, update: &Update) -> Extrapolation {
        if update.is_resting { Extrapolation::new(self.baselines, true) } else { self.moving }
    }
}

/// Where symbols go: into a datagram, or into the counts of a training.
trait Sink {
    fn header(&mut self, model: &Model, context: usize, symbol: usize);
    fn residual(&mut self, model: &GroupModel, group: usize, context: usize, symbol: usize);
    /// Up to 16 bits.
    fn bits(&mut self, value: u32, count: u32);
    fn change(&mut self, group: usize, trend: Trend, change: i32);

    #[inline(always)]
    fn long_bits(&mut self, value: u32, count: u32) {
        if count > 16 {
            self.bits(value >> 16, count - 16);
        }
        self.bits(value & 0xFFFF, count.min(16));
    }

    fn count(&mut self, model: &Model, context: usize, count: u32) {
        if count < SMALL_COUNTS {
            return self.header(model, context, count as usize);
        }
        let top = count.ilog2();
        self.header(model, context, (SMALL_COUNTS + top - SMALL_COUNTS.ilog2()) as usize);
        self.long_bits(count - (1 << top), top);
    }
}

impl Encoder<'_> {
    #[inline(always)]
    fn symbol(&mut self, distribution: &Distribution, symbol: usize) {
        let (start, size) = distribution.interval(symbol);
        self.encode(start, size, PROBABILITY_BITS);
    }
}

impl Sink for Encoder<'_> {
    #[inline(always)]
    fn header(&mut self, model: &Model, context: usize, symbol: usize) {
        self.symbol(&model.header[context], symbol);
    }

    #[inline(always)]
    fn residual(&mut self, model: &GroupModel, _: usize, context: usize, symbol: usize) {
        self.symbol(&model.residuals[context], symbol);
    }

    #[inline(always)]
    fn bits(&mut self, value: u32, count: u32) {
        self.encode(value, 1, count);
    }

    #[inline(always)]
    fn change(&mut self, _: usize, _: Trend, _: i32) {}
}

impl Sink for Trainer {
    fn header(&mut self, _: &Model, context: usize, symbol: usize) {
        self.count_header(context, symbol);
    }

    fn residual(&mut self, _: &GroupModel, group: usize, context: usize, symbol: usize) {
        self.count_residual(group, context, symbol);
    }

    fn bits(&mut self, _: u32, _: u32) {}

    fn change(&mut self, group: usize, trend: Trend, change: i32) {
        self.try_mixes(group, trend, change);
    }
}

/// How wrong the entity's last lanes were: a collision shows in all of them.
#[derive(Clone, Copy, Default)]
struct Surprise(u32);

impl Surprise {
    #[inline(always)]
    fn level(self) -> usize {
        const BY_BIT_LENGTH: [u8; 8] = [0, 0, 1, 2, 2, 3, 3, 3];
        usize::from(BY_BIT_LENGTH[(2 * self.0.min(127) + 1).ilog2() as usize]) % SURPRISES
    }

    #[inline(always)]
    fn add(&mut self, residual: i32) {
        self.0 = (self.0 / 2).max(residual.unsigned_abs());
    }
}

#[inline(always)]
fn write_update(
    sink: &mut impl Sink,
    model: &Model,
    context: &mut Context,
    update: &Update,
    (lanes, values): (Lanes<'_>, &[i32]),
) {
    let skipped = update.slot - context.next_slot;
    let rare = u32::from(update.is_raw) * RAW + u32::from(update.delay.is_some()) * CHANGES_DELAY;
    let flags = usize::from(skipped > 0) * SKIPS
        + usize::from(update.baselines != context.baselines) * NEW_BASELINES
        + usize::from(update.is_resting) * RESTING
        + usize::from(update.is_exact) * EXACT
        + usize::from(rare != 0) * RARE;
    sink.header(model, context.flags_context, flags);
    if flags & SKIPS != 0 {
        sink.count(model, SKIPPED, skipped as u32 - 1);
    }
    if flags & NEW_BASELINES != 0 {
        let [newest, near, far] = update.baselines.0;
        sink.count(model, AGES, newest);
        if newest > 0 {
            sink.count(model, AGES + 1, near.saturating_sub(newest));
        }
        if near > 0 {
            sink.count(model, AGES + 2, far - near);
        }
    }
    if flags & RARE != 0 {
        sink.count(model, RARE_FLAGS, rare);
    }
    if let Some(DelayChange { from, to, age }) = update.delay {
        [from, to, age].into_iter().for_each(|count| sink.count(model, DELAY, count));
    }
    context.follow(update, flags);
    if update.is_raw {
        return values.iter().for_each(|&value| sink.long_bits(value as u32, 32));
    }

    let (extrapolation, mut surprise) = (context.extrapolation(update), Surprise::default());
    for Group { lanes: range, index } in lanes.groups {
        let (group, values) = (&model.groups[*index], &values[range.clone()]);
        let [newest, near, far] = lanes.baselines.map(|baseline| &baseline[range.clone()]);
        for (((&value, &newest), &near), &far) in values.iter().zip(newest).zip(near).zip(far) {
            let (trend, change) =
                (extrapolation.trend([newest, near, far]), value.wrapping_sub(newest));
            let expected = trend.expected(group.mixes[trend.class]);
            let residual = expected.residual(change);
            let context =
                residual_context(trend.class, expected.is_between_steps(), surprise.level());
            let size = residual.unsigned_abs();
            if size < SMALL_RESIDUALS {
                let symbol = 2 * size - u32::from(residual > 0);
                sink.residual(group, *index, context, symbol as usize);
            } else {
                // The sign takes the place of the top bit, which the symbol implies.
                let top = size.ilog2();
                sink.residual(group, *index, context, top as usize + 5);
                sink.long_bits(size - (u32::from(residual > 0) << top), top + 1);
            }
            sink.change(*index, trend, change);
            surprise.add(residual);
        }
    }
}

/// Writes updates, in the order of their slots, until a datagram is full.
pub(crate) struct UpdateWriter<'a> {
    encoder: Encoder<'a>,
    model: &'a Model,
    trainer: Option<&'a mut Trainer>,
    context: Context,
    count: usize,
}

impl<'a> UpdateWriter<'a> {
    /// More than a raw update's header, the end and the coder's last words can take.
    pub const OVERHEAD: usize = 40;

    pub fn new(bytes: &'a mut [u8], model: &'a Model, trainer: Option<&'a mut Trainer>) -> Self {
        Self { encoder: Encoder::new(bytes), model, trainer, context: Context::new(), count: 0 }
    }

    pub fn is_empty(&self) -> bool {
        self.count == 0
    }

    /// Whether it fitted. If not, nothing has changed.
    #[inline(always)]
    pub fn write(&mut self, update: &Update, lanes: Lanes<'_>, values: &[i32]) -> bool {
        let (state, mut before) = (self.encoder.state, self.context);
        write_update(&mut self.encoder, self.model, &mut self.context, update, (lanes, values));
        if !self.encoder.has_room() || self.count == MAX_UPDATES {
            (self.encoder.state, self.context) = (state, before);
            return false;
        }
        if let Some(trainer) = &mut self.trainer {
            train(trainer, self.model, &mut before, update, (lanes, values));
        }
        self.count += 1;
        true
    }

    /// The length in bytes. With no update, there is nothing.
    pub fn finish(mut self) -> usize {
        if self.is_empty() {
            return 0;
        }
        self.encoder.header(self.model, self.context.flags_context, END);
        if let Some(trainer) = self.trainer {
            trainer.count_header(self.context.flags_context, END);
        }
        self.encoder.finish()
    }
}

#[inline(never)]
fn train(
    trainer: &mut Trainer,
    model: &Model,
    context: &mut Context,
    update: &Update,
    lanes: (Lanes<'_>, &[i32]),
) {
    write_update(trainer, model, context, update, lanes);
}

/// Reads a datagram's updates: each header, then its lanes.
pub(crate) struct UpdateReader<'a> {
    decoder: Decoder<'a>,
    model: &'a Model,
    trainer: Option<&'a mut Trainer>,
    context: Context,
    /// As it was before the last header.
    before: Context,
    is_empty: bool,
}

impl<'a> UpdateReader<'a> {
    pub fn new(bytes: &'a [u8], model: &'a Model, trainer: Option<&'a mut Trainer>) -> Self {
        let (decoder, context) = (Decoder::new(bytes), Context::new());
        Self { decoder, model, trainer, context, before: context, is_empty: bytes.is_empty() }
    }

    #[inline]
    pub fn next_update(&mut self) -> Result<Option<Update>> {
        if self.is_empty {
            return Ok(None);
        }
        let flags = self.symbol(&self.model.header[self.context.flags_context]);
        if flags >= END {
            if let Some(trainer) = &mut self.trainer {
                trainer.count_header(self.context.flags_context, END);
            }
            return Ok(None);
        }
        let mut update = Update {
            slot: self.context.next_slot,
            baselines: self.context.baselines,
            is_resting: flags & RESTING != 0,
            is_exact: flags & EXACT != 0,
            ..Update::default()
        };
        if flags & SKIPS != 0 {
            update.slot += self.count(SKIPPED) as usize + 1;
        }
        if flags & NEW_BASELINES != 0 {
            update.baselines = self.baselines()?;
        }
        let rare = if flags & RARE != 0 { self.count(RARE_FLAGS) } else { 0 };
        update.is_raw = rare & RAW != 0;
        if rare & CHANGES_DELAY != 0 {
            let [from, to, age] = [(); 3].map(|()| self.count(DELAY));
            update.delay = Some(DelayChange { from, to, age });
        }
        self.before = self.context;
        self.context.follow(&update, flags);
        Ok(Some(update))
    }

    #[inline]
    pub fn read_lanes(&mut self, update: &Update, lanes: Lanes<'_>, values: &mut [i32]) {
        if update.is_raw {
            values.fill_with(|| self.long_bits(32) as i32);
        } else {
            self.read_residuals(self.context.extrapolation(update), lanes, values);
        }
        if let Some(trainer) = &mut self.trainer {
            train(trainer, self.model, &mut self.before, update, (lanes, values));
        }
    }

    #[inline(always)]
    fn read_residuals(
        &mut self,
        extrapolation: Extrapolation,
        lanes: Lanes<'_>,
        values: &mut [i32],
    ) {
        let mut surprise = Surprise::default();
        for Group { lanes: range, index } in lanes.groups {
            let group = &self.model.groups[*index];
            for lane in range.clone() {
                let baselines = lanes.baselines.map(|baseline| baseline[lane]);
                let trend = extrapolation.trend(baselines);
                let expected = trend.expected(group.mixes[trend.class]);
                let context =
                    residual_context(trend.class, expected.is_between_steps(), surprise.level());
                let symbol = self.symbol(&group.residuals[context]) as u32;
                let (size, is_positive) = if symbol < 2 * SMALL_RESIDUALS - 1 {
                    (symbol.div_ceil(2), symbol % 2 == 1)
                } else {
                    let (top, bits) = (1 << (symbol - 5), self.long_bits(symbol - 4));
                    (bits | top, bits & top == 0)
                };
                let residual = if is_positive { size } else { size.wrapping_neg() } as i32;
                values[lane] = baselines[0].wrapping_add(expected.change(residual));
                surprise.add(residual);
            }
        }
    }

    fn baselines(&mut self) -> Result<Baselines> {
        let newest = self.count(AGES);
        let step = if newest > 0 { self.count(AGES + 1) } else { 0 };
        let near = if step > 0 { newest + step } else { 0 };
        let far = if near > 0 { near + self.count(AGES + 2) } else { 0 };
        if newest.max(far) > MAX_AGE {
            return Err(malformed("names a baseline {} snapshots old").with(newest.max(far)));
        }
        Ok(Baselines([newest, near, far]))
    }

    #[inline(always)]
    fn symbol(&mut self, distribution: &Distribution) -> usize {
        let symbol = distribution.symbol_at(self.decoder.peek(PROBABILITY_BITS));
        let (start, size) = distribution.interval(symbol);
        self.decoder.consume(start, size);
        symbol
    }

    fn count(&mut self, context: usize) -> u32 {
        let symbol = self.symbol(&self.model.header[context]) as u32;
        if symbol < SMALL_COUNTS {
            return symbol;
        }
        let top = symbol - SMALL_COUNTS + SMALL_COUNTS.ilog2();
        1 << top | self.long_bits(top)
    }

    #[inline]
    fn long_bits(&mut self, count: u32) -> u32 {
        let mut bits = |count| {
            let value = self.decoder.peek(count);
            self.decoder.consume(value, 1);
            value
        };
        let high = if count > 16 { bits(count - 16) << 16 } else { 0 };
        high | bits(count.min(16))
    }
}
