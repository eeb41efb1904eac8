//! Taking in many snapshots at once. Neighbours in the same state are stored as one run.

use std::ops::Range;

use super::chunk::{CHUNK, chunks, members};
use super::interpolator::check_per_entity;
use super::rings::RESTING;
use super::runs::RunFinder;
use super::{BatchReport, Interpolator, Pushed};
use crate::error::in_range;
use crate::layout::MIN_RUN;
use crate::time::valid_time;
use crate::{MAX_TIME, Result};

/// One snapshot for each of several entities.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Batch<'a> {
    /// The stamp of them all, unless there are `times`.
    pub time: f64,
    /// The entities.
    pub ids: &'a [u64],
    /// A payload for each.
    pub payloads: &'a [u8],
    /// Bytes from the start of one payload to the next.
    pub stride: usize,
    /// A stamp for each, or none.
    pub times: &'a [f64],
    /// Zero or [`Self::RESTING`] for each, or none.
    pub flags: &'a [u32],
}

impl<'a> Batch<'a> {
    /// In `flags`: the entity stays so until its next snapshot.
    pub const RESTING: u32 = RESTING as u32;

    /// Snapshots with one stamp, none of them resting.
    pub fn new(time: f64, ids: &'a [u64], payloads: &'a [u8], stride: usize) -> Self {
        Self { time, ids, payloads, stride, times: &[], flags: &[] }
    }

    #[inline(always)]
    pub(super) fn time_of(&self, index: usize) -> f64 {
        self.times.get(index).copied().unwrap_or(self.time)
    }

    /// Visits `len` payloads from `first` on, where `len` is not zero, and counts them from 0.
    #[inline(always)]
    pub(super) fn each_payload(
        &self,
        first: usize,
        len: usize,
        size: usize,
        mut visit: impl FnMut(usize, &[u8]),
    ) {
        // The last need not have a whole stride, and the others so need no check.
        let (others, last) = self.payloads[first * self.stride..].split_at((len - 1) * self.stride);
        for (index, payload) in (0..len - 1).zip(others.chunks_exact(self.stride)) {
            visit(index, &payload[..size]);
        }
        visit(len - 1, &last[..size]);
    }

    #[inline(always)]
    pub(super) fn flags_of(&self, index: usize) -> u32 {
        self.flags.get(index).copied().unwrap_or(0)
    }
}

fn note<T: From<Pushed>>(outcomes: &mut [T], index: usize, outcome: Pushed) {
    if let Some(each) = outcomes.get_mut(index) {
        *each = outcome.into();
    }
}

impl Interpolator {
    /// Takes many snapshots. An invalid one is dropped without spoiling the rest. `outcomes` is
    /// empty, or gets one for each.
    pub fn push_many(&mut self, batch: &Batch, outcomes: &mut [Pushed]) -> Result<BatchReport> {
        self.push_many_as(batch, outcomes)
    }

    pub(crate) fn push_many_as<T: From<Pushed> + Copy>(
        &mut self,
        batch: &Batch,
        outcomes: &mut [T],
    ) -> Result<BatchReport> {
        let count = batch.ids.len();
        valid_time("time", batch.time)?;
        self.check_payloads(batch.payloads.len(), batch.stride, count)?;
        check_per_entity("times", batch.times.len(), count)?;
        check_per_entity("flags", batch.flags.len(), count)?;
        check_per_entity("outcomes", outcomes.len(), count)?;
        // The usual outcome is written for all at once, and the others over it.
        outcomes.fill(Pushed::Stored.into());
        let (stored, mut first_error, mut slots) = (self.counts.stored, None, [0; CHUNK]);
        let mut runs = RunFinder::default();
        for items in chunks(count) {
            if self.are_valid(batch, items.clone()) {
                let run = runs.find(&self.slots, &batch.ids[items.clone()]);
                self.push_valid(batch, items, run, &mut slots, outcomes);
                continue;
            }
            for index in items {
                if let Err(error) = self.check_item(batch, index) {
                    first_error.get_or_insert(error);
                    note(outcomes, index, self.counts.count(Pushed::Invalid));
                } else {
                    note(outcomes, index, self.push_item(batch, index));
                }
            }
        }
        Ok(BatchReport { kept: (self.counts.stored - stored) as usize, first_error })
    }

    fn are_valid(&self, batch: &Batch, items: Range<usize>) -> bool {
        let times = batch.times.get(items.clone()).unwrap_or_default();
        let flags = batch.flags.get(items.clone()).unwrap_or_default();
        let payloads = &batch.payloads[items.start * batch.stride..];
        times.iter().fold(true, |all, time| all & (time.abs() <= MAX_TIME))
            && flags.iter().fold(0, |all, flags| all | flags) <= Batch::RESTING
            && self.layout.all_in_range(self.config.simd, payloads, batch.stride, items.len())
    }

    fn check_item(&self, batch: &Batch, index: usize) -> Result<()> {
        in_range("flags", batch.flags_of(index), 0, Batch::RESTING)?;
        self.check_snapshot(batch.time_of(index), self.payload_in(batch, index))
    }

    #[inline(always)]
    fn payload_in<'a>(&self, batch: &Batch<'a>, index: usize) -> &'a [u8] {
        &batch.payloads[index * batch.stride..][..self.layout.payload_size()]
    }

    fn push_item(&mut self, batch: &Batch, index: usize) -> Pushed {
        let (time, marks) = (batch.time_of(index), batch.flags_of(index) as u8);
        self.push_with_care(batch.ids[index], time, marks, self.payload_in(batch, index))
    }

    fn push_valid<T: From<Pushed>>(
        &mut self,
        batch: &Batch,
        mut items: Range<usize>,
        run: Option<usize>,
        slots: &mut [u32; CHUNK],
        outcomes: &mut [T],
    ) {
        if let Some(slot) = run {
            items = self.push_neighbours(batch, items, slot, outcomes);
        }
        if items.is_empty() {
            return;
        }
        self.push_hints.find_each(&self.slots, &batch.ids[items.clone()], slots, true, |_, _| {});
        let (slots, first) = (&slots[..items.len()], items.start);
        let is_simple = !self.layout.has_guards()
            && batch.times.is_empty()
            && batch.flags.is_empty()
            && matches!(&*self.playbacks, [only] if batch.time <= only.horizon);
        let left = match is_simple {
            true => self.append_each::<false>(batch, first, slots),
            false => self.append_each::<true>(batch, first, slots),
        };
        members(left).for_each(|i| self.prefetch_entity(slots[i] as usize));
        for index in members(left).map(|i| first + i) {
            note(outcomes, index, self.push_item(batch, index));
        }
    }

    /// Pushes items that lie in the slots from `slot` on, and gives those that are left once runs
    /// prove short.
    fn push_neighbours<T: From<Pushed>>(
        &mut self,
        batch: &Batch,
        mut items: Range<usize>,
        slot: usize,
        outcomes: &mut [T],
    ) -> Range<usize> {
        let (first, mut runs) = (items.start, 0);
        while !items.is_empty() && runs * MIN_RUN <= items.start - first + 2 * MIN_RUN {
            let (len, empty) = self.append_run(batch, items.clone(), slot + items.start - first);
            for index in members(empty | u64::from(len == 0)).map(|i| items.start + i) {
                note(outcomes, index, self.push_item(batch, index));
            }
            (items.start, runs) = (items.start + len.max(1), runs + 1);
        }
        items
    }
}
