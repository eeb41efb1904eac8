//! Writes updates, in the order of their slots, until a datagram is full.

use super::baselines::Baselines;
use super::header::{Context, MAX_UPDATES, Update};
use super::lanes::Lanes;
use super::model::{Model, Trainer};
use super::prediction::Extrapolation;
use super::range_coder::Encoder;
use super::symbols::Symbols;
use super::vector::{BLOCK, Isa};

/// The most updates between two checks of the room.
const BATCH: usize = 32;
/// The symbols by which coding trails listing, so that it never waits for a prediction.
const LAG: usize = 16;

/// Entities of one kind that have the same baselines.
pub(crate) struct Run<'a> {
    lanes: Lanes<'a>,
    lines: [Extrapolation; 2],
    /// The table of the lanes to send.
    present: &'a [i32],
}

impl<'a> Run<'a> {
    #[inline(always)]
    pub fn new(baselines: Baselines, mut lanes: Lanes<'a>, present: &'a [i32]) -> Self {
        // One length for all, so that one check of bounds serves them.
        let ([newest, near, far], len) = (lanes.baselines, present.len());
        lanes.baselines = [&newest[..len], &near[..len], &far[..len]];
        Self { lanes, lines: Extrapolation::of(baselines), present }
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

pub(crate) struct UpdateWriter<'a> {
    encoder: Encoder<'a>,
    model: &'a Model,
    trainer: Option<&'a mut Trainer>,
    symbols: &'a mut Symbols,
    context: Context,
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
        let (encoder, context) = (Encoder::new(bytes), Context::default());
        Self { encoder, model, trainer, symbols, context, count: 0, is_full: false }
    }

    pub fn is_full(&self) -> bool {
        self.is_full
    }

    /// Lets a first update that did not fit be tried in another form.
    pub fn start_again(&mut self) {
        (self.context, self.is_full) = (Context::default(), false);
    }

    /// Writes some of a run, and gives how many. `next` gives the nth update, if there is one, and
    /// where its lanes begin in the run's tables.
    #[inline(always)]
    pub fn write(
        &mut self,
        isa: impl Isa,
        run: &Run<'_>,
        mut next: impl FnMut(usize) -> Option<(Update, usize)>,
    ) -> usize {
        let (mut list, mut context, mut listed) =
            (self.symbols.list(), self.context, [Listed::default(); BATCH]);
        let (most, mut count) = (BATCH.min(MAX_UPDATES - self.count), 0);
        let needed = run.lanes.count() + Symbols::HEADER;
        let (mark, mut coded) = (self.encoder.mark(), 0);
        while count < most
            && list.room() >= needed
            && let Some((update, first)) = next(count)
        {
            context.write(&mut list, &update);
            if update.is_raw {
                for &value in &run.present[first..][..run.lanes.count()] {
                    list.bits(value as u32, 32);
                }
            } else {
                let lines = &run.lines[usize::from(update.is_resting)];
                run.lanes.write(isa, &mut list, (self.model, lines), run.present, first);
            }
            let (had_flags, is_predicted) =
                (context.had_flags, !update.is_raw && !update.is_resting);
            listed[count] =
                Listed { end: list.len as u32, first: first as u32, had_flags, is_predicted };
            count += 1;
            let ready = list.len.saturating_sub(LAG);
            list.encode(coded..ready, self.model, &mut self.encoder);
            coded = ready;
        }
        list.encode(coded..list.len, self.model, &mut self.encoder);

        let mut fitted = &listed[..count];
        if !self.encoder.has_room() {
            self.encoder.go_back(mark);
            fitted = self.encode_what_fits(fitted);
        }
        self.count += fitted.len();
        self.is_full = fitted.len() < count || self.count == MAX_UPDATES;
        let Some(last) = fitted.last() else { return 0 };
        self.context = context;
        self.context.had_flags = last.had_flags;
        if let Some(trainer) = &mut self.trainer {
            self.symbols.list().train(last.end as usize, trainer);
            for &Listed { first, is_predicted, .. } in fitted {
                if is_predicted {
                    let values = run.present[first as usize..].as_chunks::<BLOCK>().0;
                    run.lanes.try_mixes(isa, trainer, &run.lines[0], first as usize, values);
                }
            }
        }
        fitted.len()
    }

    #[inline(never)]
    fn encode_what_fits<'b>(&mut self, listed: &'b [Listed]) -> &'b [Listed] {
        let (mut done, mut start, mut step) = (0, 0, listed.len());
        while step > 0 {
            let (mark, end) = (self.encoder.mark(), listed[done + step - 1].end as usize);
            self.symbols.list().encode(start..end, self.model, &mut self.encoder);
            if self.encoder.has_room() {
                (done, start) = (done + step, end);
                step = step.min(listed.len() - done);
            } else {
                self.encoder.go_back(mark);
                step /= 2;
            }
        }
        &listed[..done]
    }

    /// The length in bytes. With no update, there is nothing.
    pub fn finish(mut self) -> usize {
        if self.count == 0 {
            return 0;
        }
        self.context.write_end(&mut self.symbols.list());
        self.symbols.list().encode(0..1, self.model, &mut self.encoder);
        self.trainer.into_iter().for_each(|trainer| self.symbols.list().train(1, trainer));
        self.encoder.finish()
    }
}
