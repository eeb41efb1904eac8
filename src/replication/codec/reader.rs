//! Reads a datagram's updates: for each entity a header, then its lanes.

use super::baselines::Baselines;
use super::header::{Context, Update};
use super::lanes::Lanes;
use super::model::{Model, Trainer};
use super::prediction::Extrapolation;
use super::range_coder::Decoder;
use super::symbols::Source;
use super::vector::{Block, Isa};
use crate::Result;

pub(crate) struct UpdateReader<'a> {
    source: Source<'a>,
    context: Context,
    /// For the context's baselines.
    lines: [Extrapolation; 2],
    is_empty: bool,
}

impl<'a> UpdateReader<'a> {
    pub fn new(bytes: &'a [u8], model: &'a Model, trainer: Option<&'a mut Trainer>) -> Self {
        let (source, lines) = (
            Source { decoder: Decoder::new(bytes), model, trainer },
            Extrapolation::of(Baselines::default()),
        );
        Self { source, context: Context::default(), lines, is_empty: bytes.is_empty() }
    }

    #[inline(always)]
    pub fn next_update(&mut self) -> Result<Option<Update>> {
        if self.is_empty {
            return Ok(None);
        }
        let before = self.context.baselines;
        let update = self.context.read(&mut self.source)?;
        if self.context.baselines != before {
            self.lines = Extrapolation::of(self.context.baselines);
        }
        Ok(update)
    }

    /// The update's baselines begin at `first` in their tables.
    #[inline(always)]
    pub fn read_lanes(
        &mut self,
        isa: impl Isa,
        update: &Update,
        lanes: Lanes<'_>,
        first: usize,
        values: &mut [Block],
    ) {
        if update.is_raw {
            return values.as_flattened_mut()[..lanes.count()]
                .fill_with(|| self.source.bits(32) as i32);
        }
        let lines = &self.lines[usize::from(update.is_resting)];
        lanes.read(isa, &mut self.source, lines, first, values);
        if let Some(trainer) = self.source.trainer.as_mut().filter(|_| !update.is_resting) {
            lanes.try_mixes(isa, trainer, lines, first, values);
        }
    }
}
