//! Writes updates, in the order of their slots, until a datagram is full.

use super::baselines::Baselines;
use super::header::{Context, MAX_UPDATES, Update};
use super::lanes::Lanes;
use super::model::{Model, Trainer};
use super::prediction::Extrapolation;
use super::quantizer::BlockCoding;
use super::range_coder::Encoder;
use super::symbols::{List, Symbols};
use super::vector::{BLOCK, Isa, with_widest};
use crate::replication::table::Table;

/// The most updates between two checks of the room.
const BATCH: usize = 32;

/// Entities of one kind that have the same baselines.
pub(in crate::replication) struct Run<'a> {
    lanes: Lanes<'a>,
    lines: [Extrapolation; 2],
    present: &'a Table<i32>,
    lane_count: usize,
}

impl<'a> Run<'a> {
    pub fn new(baselines: Baselines, lanes: Lanes<'a>, present: &'a Table<i32>) -> Self {
        Self { lanes, lines: Extrapolation::of(baselines), present, lane_count: lanes.count() }
    }

    /// The first one's header is listed already, and the others are plain.
    fn list_lanes(
        &self,
        list: List<'_>,
        context: &mut Context,
        (model, is_resting): (&Model, bool),
        batch: &mut [Listed],
    ) {
        let (lines, before) = (&self.lines[usize::from(is_resting)], *context);
        let blocks = self.lanes.blocks;
        *context = match *blocks {
            // The usual single block is compiled apart, so that its tables are found only once.
            [only] => with_widest!(isa => {
                self.list_blocks(isa, &[only], list, before, (model, lines), batch)
            }),
            _ => {
                with_widest!(isa => self.list_blocks(isa, blocks, list, before, (model, lines), batch))
            }
        };
    }

    #[inline(always)]
    fn list_blocks(
        &self,
        isa: impl Isa,
        blocks: &[BlockCoding],
        mut list: List<'_>,
        mut context: Context,
        prediction: (&Model, &Extrapolation),
        batch: &mut [Listed],
    ) -> Context {
        let present = self.present.items();
        let lanes = Lanes { blocks, ..self.lanes }.cut_to(present.len());
        for (nth, listed) in batch.iter_mut().enumerate() {
            let slot = listed.slot as usize;
            if nth > 0 {
                context.write_plain(&mut list, slot);
            }
            lanes.write(isa, &mut list, prediction, present, self.present.start(slot));
            (listed.end, listed.had_flags) = (list.len as u32, context.had_flags);
        }
        context
    }
}

/// What is kept of a listed update until it is known to fit.
#[derive(Clone, Copy, Default)]
struct Listed {
    slot: u32,
    /// Where its symbols end.
    end: u32,
    had_flags: bool,
    is_predicted: bool,
}

/// Updates are listed in batches and then coded, since two short loops beat one long one.
pub(in crate::replication) struct UpdateWriter<'a> {
    encoder: Encoder<'a>,
    model: &'a Model,
    trainer: Option<&'a mut Trainer>,
    symbols: &'a mut Symbols,
    context: Context,
    /// Whether the last update that was coded had flags.
    had_flags: bool,
    batch: [Listed; BATCH],
    listed: usize,
    count: usize,
    is_full: bool,
}

impl<'a> UpdateWriter<'a> {
    /// More than a raw update's header, the end and the coder's last words can take.
    pub const OVERHEAD: usize = 40;

    pub fn new(
        bytes: &'a mut [u8],
        model: &'a Model,
        trainer: Option<&'a mut Trainer>,
        symbols: &'a mut Symbols,
    ) -> Self {
        Self {
            encoder: Encoder::new(bytes),
            model,
            trainer,
            symbols,
            context: Context::default(),
            had_flags: false,
            batch: Default::default(),
            listed: 0,
            count: 0,
            is_full: false,
        }
    }

    pub fn is_full(&self) -> bool {
        self.is_full
    }

    /// Lets a first update that did not fit be tried in another form.
    pub fn start_again(&mut self) {
        (self.context, self.is_full) = (Context::default(), false);
    }

    /// How many updates the batch holds, if it has room for another.
    pub fn next_in_batch(&self, run: &Run<'_>) -> Option<usize> {
        let has_room = self.symbols.room(self.listed_symbols()) >= run.lane_count + Symbols::HEADER;
        (has_room && self.listed < self.batch_size()).then_some(self.listed)
    }

    fn batch_size(&self) -> usize {
        BATCH.min(MAX_UPDATES - self.count)
    }

    fn listed_symbols(&self) -> usize {
        self.batch[..self.listed].last().map_or(0, |last| last.end as usize)
    }

    /// Adds an update to the batch, and then what it has room for of the `plain` ones: the slots of
    /// those that follow it and have nothing to say but their lanes.
    #[inline(always)]
    pub fn list(&mut self, run: &Run<'_>, update: &Update, plain: impl Iterator<Item = usize>) {
        let (first, size, len) = (self.listed, self.batch_size(), self.listed_symbols());
        let mut list = self.symbols.list(len);
        self.context.write(&mut list, update);
        let (is_predicted, mut end) = (!update.is_raw && !update.is_resting, first + 1);
        let listed = |slot| Listed { slot: slot as u32, is_predicted, ..Listed::default() };
        self.batch[first] = listed(update.slot);
        if is_predicted {
            let room = list.room().saturating_sub(run.lane_count + Symbols::HEADER);
            let most = room / (run.lane_count + Context::PLAIN_SYMBOLS);
            for (place, slot) in self.batch[end..size.min(end + most)].iter_mut().zip(plain) {
                (*place, end) = (listed(slot), end + 1);
            }
        }
        self.listed = end;

        let (batch, context) = (&mut self.batch[first..end], &mut self.context);
        if update.is_raw {
            run.present[update.slot].iter().for_each(|&value| list.bits(value as u32, 32));
            (batch[0].end, batch[0].had_flags) = (list.len as u32, context.had_flags);
        } else {
            run.list_lanes(list, context, (self.model, update.is_resting), batch);
        }
    }

    /// Codes the batch, and gives how many of its updates the datagram had room for.
    pub fn code_batch(&mut self, run: &Run<'_>) -> usize {
        let (symbols, mark) = (self.listed_symbols(), self.encoder.mark());
        let listed = std::mem::take(&mut self.listed);
        self.symbols.encode(0..symbols, self.model, &mut self.encoder);
        let mut count = listed;
        if !self.encoder.has_room() {
            self.encoder.go_back(mark);
            count = self.encode_what_fits(listed);
        }
        self.count += count;
        self.is_full = count < listed || self.count == MAX_UPDATES;
        let fitted = &self.batch[..count];
        let Some(last) = fitted.last() else { return 0 };
        self.had_flags = last.had_flags;
        if let Some(trainer) = &mut self.trainer {
            self.symbols.train(last.end as usize, trainer);
            with_widest!(isa => for listed in fitted.iter().filter(|listed| listed.is_predicted) {
                let first = run.present.start(listed.slot as usize);
                let values = run.present.items()[first..].as_chunks::<BLOCK>().0;
                run.lanes.try_mixes(isa, trainer, &run.lines[0], first, values);
            });
        }
        count
    }

    fn encode_what_fits(&mut self, listed: usize) -> usize {
        let mut start = 0;
        for (nth, &Listed { end, .. }) in self.batch[..listed].iter().enumerate() {
            let mark = self.encoder.mark();
            self.symbols.encode(start..end as usize, self.model, &mut self.encoder);
            if !self.encoder.has_room() {
                self.encoder.go_back(mark);
                return nth;
            }
            start = end as usize;
        }
        listed
    }

    /// The length in bytes. With no update, there is nothing.
    pub fn finish(mut self) -> usize {
        if self.count == 0 {
            return 0;
        }
        self.context.had_flags = self.had_flags;
        self.context.write_end(&mut self.symbols.list(0));
        self.symbols.encode(0..1, self.model, &mut self.encoder);
        self.trainer.into_iter().for_each(|trainer| self.symbols.train(1, trainer));
        self.encoder.finish()
    }
}
