//! An update's lanes, each as its miss from its prediction.

use super::model::{Model, Trainer};
use super::prediction::{Extrapolation, Trend};
use super::quantizer::BlockCoding;
use super::symbols::{List, Source};
use super::vector::{BLOCK, Block, Isa, Vector};

/// How a kind's lanes are coded, and the tables of its three baselines. An entity's lanes begin at
/// the same place in each, and every table goes on to the end of a block.
#[derive(Clone, Copy)]
pub(crate) struct Lanes<'a> {
    pub blocks: &'a [BlockCoding],
    pub baselines: [&'a [i32]; 3],
}

#[inline(always)]
fn load<I: Isa>(isa: I, table: &[i32], first: usize) -> I::Vector {
    isa.load(table[first..first + BLOCK].first_chunk().unwrap_or(&[0; BLOCK]))
}

impl Lanes<'_> {
    /// Gives the tables one length, so that one check of bounds serves them all.
    #[inline(always)]
    pub(super) fn cut_to(self, len: usize) -> Self {
        let [newest, near, far] = self.baselines;
        Self { baselines: [&newest[..len], &near[..len], &far[..len]], ..self }
    }

    #[inline(always)]
    fn baselines_at<I: Isa>(&self, isa: I, first: usize) -> [I::Vector; 3] {
        let [newest, near, far] = self.baselines;
        [load(isa, newest, first), load(isa, near, first), load(isa, far, first)]
    }

    #[inline(always)]
    pub(super) fn write<I: Isa>(
        &self,
        isa: I,
        list: &mut List<'_>,
        (model, lines): (&Model, &Extrapolation),
        table: &[i32],
        mut first: usize,
    ) {
        for coding in self.blocks {
            let prediction =
                lines.predict(isa, self.baselines_at(isa, first), &model.mixes[coding.mixes]);
            let residuals = prediction.residuals(load(isa, table, first));
            let contexts = coding.contexts_of(isa, prediction.class);
            list.residuals(isa, contexts, residuals, coding.lanes);
            first += BLOCK;
        }
    }

    #[inline(always)]
    pub(super) fn read<I: Isa>(
        &self,
        isa: I,
        source: &mut Source<'_>,
        lines: &Extrapolation,
        mut first: usize,
        values: &mut [Block],
    ) {
        for (coding, values) in self.blocks.iter().zip(values) {
            let prediction = lines.predict(
                isa,
                self.baselines_at(isa, first),
                &source.model.mixes[coding.mixes],
            );
            let contexts = coding.contexts_of(isa, prediction.class).block();
            let mut residuals = [0; BLOCK];
            for lane in 0..coding.lanes.min(BLOCK) {
                residuals[lane] = source.residual(contexts[lane] as usize);
            }
            *values = prediction.values(isa.load(&residuals)).block();
            first += BLOCK;
        }
    }

    /// Notes what each mix would have cost for these values.
    #[inline(always)]
    pub(super) fn try_mixes<I: Isa>(
        &self,
        isa: I,
        trainer: &mut Trainer,
        lines: &Extrapolation,
        mut first: usize,
        values: &[Block],
    ) {
        for (coding, values) in self.blocks.iter().zip(values) {
            let baselines = self.baselines_at(isa, first);
            let (Trend { short, long, level, .. }, change) =
                (lines.trend(isa, baselines), isa.load(values) - baselines[0]);
            let (short, long, level, change) =
                (short.block(), long.block(), level.block(), change.block());
            for lane in 0..coding.lanes.min(BLOCK) {
                let costs = &mut trainer.costs[coding.mixes][lane][level[lane] as usize];
                lines.add_costs(isa, [short[lane], long[lane], change[lane]], costs);
            }
            first += BLOCK;
        }
    }

    /// How many there are.
    pub(super) fn count(&self) -> usize {
        self.blocks.iter().map(|block| block.lanes).sum()
    }
}

impl BlockCoding {
    /// The first context of each lane's class.
    #[inline(always)]
    fn contexts_of<I: Isa>(&self, isa: I, class: I::Vector) -> I::Vector {
        isa.load(&self.contexts) + class
    }
}
