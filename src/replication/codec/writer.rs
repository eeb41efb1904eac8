//! Writes updates, in the order of their slots, until a datagram is full.

use super::baselines::Baselines;
use super::header::{Context, MAX_UPDATES, Update};
use super::lanes::Lanes;
use super::model::{Model, Trainer};
use super::prediction::Extrapolation;
use super::range_coder::Encoder;
use super::symbols::Symbols;
use super::vector::{BLOCK, Isa, with_widest};
use crate::replication::table::Table;

/// The most updates between two checks of the room.
const BATCH: usize = 32;

/// Entities of one kind that have the same baselines.
pub(in crate::replication) struct Run<'a> {
    lanes: Lanes<'a>,
    lines: [Extrapolation; 2],
    present: &'a Table<i32>,
    /// The most symbols that one update lists.
    symbols: usize,
}

impl<'a> Run<'a> {
    pub fn new(baselines: Baselines, lanes: Lanes<'a>, present: &'a Table<i32>) -> Self {
        let symbols = lanes.count() + Symbols::HEADER;
        Self { lanes, lines: Extrapolation::of(baselines), present, symbols }
    }
}

/// What is kept of a listed update until it is known to fit.
#[derive(Clone, Copy, Default)]
struct Listed {
    /// Where its symbols end, and where its lanes begin.
    end: u32,
    first: u32,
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
        let has_room = self.symbols.room(self.listed_symbols()) >= run.symbols;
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
        let len = self.listed_symbols();
        let mut list = self.symbols.list(len);
        self.context.write(&mut list, update);
        if update.is_raw {
            let present = &run.present[update.slot];
            present.iter().for_each(|&value| list.bits(value as u32, 32));
            let (end, had_flags) = (list.len as u32, self.context.had_flags);
            self.batch[self.listed] = Listed { end, had_flags, ..Listed::default() };
            self.listed += 1;
        } else {
            let len = list.len;
            let plain = plain.take(if update.is_resting { 0 } else { BATCH });
            with_widest!(isa => self.list_lanes(isa, run, (update, len), plain));
        }
    }

    #[inline(always)]
    fn list_lanes(
        &mut self,
        isa: impl Isa,
        run: &Run<'_>,
        (update, len): (&Update, usize),
        mut plain: impl Iterator<Item = usize>,
    ) {
        let (present, size) = (run.present.items(), self.batch_size());
        let (lanes, lines) = (run.lanes.cut_to(present.len()), &run.lines[usize::from(update.is_resting)]);
        let (mut list, mut context) = (self.symbols.list(len), self.context);
        let (batch, mut count, mut slot) = (&mut self.batch[..size], self.listed, update.slot);
        let (model, symbols, is_predicted) = (self.model, run.symbols, !update.is_resting);
        loop {
            let first = run.present.start(slot);
            lanes.write(isa, &mut list, (model, lines), present, first);
            let (end, had_flags) = (list.len as u32, context.had_flags);
            batch[count] = Listed { end, first: first as u32, had_flags, is_predicted };
            count += 1;
            if count >= batch.len() || list.room() < symbols {
                break;
            }
            let Some(next) = plain.next() else { break };
            slot = next;
            context.write_plain(&mut list, slot);
        }
        (self.context, self.listed) = (context, count);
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
                let first = listed.first as usize;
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
