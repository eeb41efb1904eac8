//! An update's lanes, each as its miss from its prediction.

use super::model::{Model, SURPRISES, Trainer};
use super::prediction::{BLOCK, Block, Extrapolation, Prediction, map, zip};
use super::quantizer::BlockCoding;
use super::symbols::{List, Source};

/// How a kind's lanes are coded, and the tables of its three baselines. An entity's lanes begin at
/// the same place in each, and every table goes on to the end of a block.
#[derive(Clone, Copy)]
pub(crate) struct Lanes<'a> {
    pub blocks: &'a [BlockCoding],
    pub baselines: [&'a [i32]; 3],
}

/// How large a miss is, from 0 to 3. A collision shows in all of an entity's lanes, so this is part
/// of the context of the block's next lane, and fades by one with each further lane.
#[inline(always)]
fn surprise_of(residual: i32) -> i32 {
    let size = residual.unsigned_abs();
    ((size >> 1).min(1) + (size >> 2).min(1) + (size >> 4).min(1)) as i32
}

#[inline(always)]
fn surprises_before(residuals: Block) -> Block {
    let [a, b, c, d, e, f, g, _] = map(residuals, surprise_of);
    let faded = zip([0, 0, a, b, c, d, e, f], [0, 0, 0, a, b, c, d, e], |two, three| {
        two.max(three - 1) - 1
    });
    zip([0, a, b, c, d, e, f, g], faded, i32::max)
}

#[inline(always)]
fn block(table: &[i32], first: usize) -> &Block {
    table[first..first + BLOCK].first_chunk().unwrap_or(&[0; BLOCK])
}

impl Lanes<'_> {
    #[inline(always)]
    fn baselines_at(&self, first: usize) -> [&Block; 3] {
        let [newest, near, far] = self.baselines;
        [block(newest, first), block(near, first), block(far, first)]
    }

    /// A block's prediction, and the first of each lane's contexts.
    #[inline(always)]
    fn predict(
        &self,
        model: &Model,
        lines: &Extrapolation,
        coding: &BlockCoding,
        first: usize,
    ) -> (Prediction, Block) {
        let baselines = self.baselines_at(first);
        let prediction =
            lines.predict(baselines[0], &lines.trend(baselines), &model.mixes[coding.mixes]);
        let contexts =
            zip(coding.contexts, prediction.class, |first, class| first + class * SURPRISES as i32);
        (prediction, contexts)
    }

    #[inline(always)]
    pub(super) fn write(
        &self,
        list: &mut List<'_>,
        model: &Model,
        lines: &Extrapolation,
        table: &[i32],
        mut first: usize,
    ) {
        for coding in self.blocks {
            let (prediction, contexts) = self.predict(model, lines, coding, first);
            let residuals = prediction.residuals(block(table, first));
            list.residuals(
                zip(contexts, surprises_before(residuals), i32::wrapping_add),
                residuals,
                coding.lanes,
            );
            first += BLOCK;
        }
    }

    #[inline(always)]
    pub(super) fn read(
        &self,
        source: &mut Source<'_>,
        lines: &Extrapolation,
        mut first: usize,
        values: &mut [Block],
    ) {
        for (coding, values) in self.blocks.iter().zip(values) {
            let (prediction, contexts) = self.predict(source.model, lines, coding, first);
            let (mut residuals, mut surprise) = ([0; BLOCK], 0);
            for lane in 0..coding.lanes.min(BLOCK) {
                residuals[lane] = source.residual((contexts[lane] + surprise) as usize);
                surprise = surprise_of(residuals[lane]).max(surprise - 1);
            }
            *values = prediction.values(residuals);
            first += BLOCK;
        }
    }

    /// Notes what each mix would have cost for these values.
    #[inline(always)]
    pub(super) fn try_mixes(
        &self,
        trainer: &mut Trainer,
        lines: &Extrapolation,
        mut first: usize,
        values: &[Block],
    ) {
        for (coding, values) in self.blocks.iter().zip(values) {
            let baselines = self.baselines_at(first);
            let (trend, changes) =
                (lines.trend(baselines), zip(*values, *baselines[0], i32::wrapping_sub));
            for lane in 0..coding.lanes.min(BLOCK) {
                let costs = &mut trainer.costs[coding.mixes][lane][trend.level[lane] as usize];
                lines.add_costs(&trend, lane, changes[lane], costs);
            }
            first += BLOCK;
        }
    }

    /// How many there are.
    pub(super) fn count(&self) -> usize {
        self.blocks.iter().map(|block| block.lanes).sum()
    }
}
