//! Taking in many snapshots at once. Neighbours in the same state are stored as one run.

use std::ops::Range;

use super::interpolator::check_per_entity;
use super::rings::{RESTING, Snapshot, copy_payload};
use super::runs::{Uniform, leading_blocks, mismatches};
use super::{BatchReport, Interpolator, Pushed};
use crate::error::in_range;
use crate::layout::MIN_RUN;
use crate::time::valid_time;
use crate::{MAX_TIME, Result};

/// Payloads are checked this many bytes at a time, so that they are still cached when copied.
const CHUNK_BYTES: usize = 16_384;
/// The most items that are stored one by one before a run is looked for again.
const STRETCH: usize = 128;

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
    fn time_of(&self, index: usize) -> f64 {
        self.times.get(index).copied().unwrap_or(self.time)
    }

    #[inline(always)]
    fn flags_of(&self, index: usize) -> u32 {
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
        let (stored, mut first_error, mut guess) = (self.counts.stored, None, 0);
        let chunk =
            (CHUNK_BYTES / self.layout.payload_size()).next_multiple_of(MIN_RUN).max(MIN_RUN);
        for start in (0..count).step_by(chunk) {
            let items = start..count.min(start + chunk);
            if self.are_valid(batch, items.clone()) {
                guess = self.push_valid(batch, items, guess, outcomes);
                continue;
            }
            for index in items {
                if let Err(error) = self.check_item(batch, index) {
                    first_error.get_or_insert(error);
                    note(outcomes, index, self.counts.count(Pushed::Invalid));
                } else {
                    guess = self.push_valid(batch, index..index + 1, guess, outcomes);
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

    /// Returns the slot that the next entity is likely to have.
    fn push_valid<T: From<Pushed> + Copy>(
        &mut self,
        batch: &Batch,
        items: Range<usize>,
        mut guess: usize,
        outcomes: &mut [T],
    ) -> usize {
        let (mut index, mut stretch) = (items.start, MIN_RUN);
        while index < items.end {
            let slot = self.likely_slot(batch.ids[index], guess);
            if let Some(slot) = slot
                && let len @ 1.. = self.append_run(batch, index..items.end, slot)
            {
                (index, guess, stretch) = (index + len, slot + len, MIN_RUN);
                continue;
            }
            let end = items.end.min(index + stretch);
            guess = self.push_each(batch, index..end, guess, outcomes);
            // The longer that runs have been wanting, the later the next is looked for.
            (index, stretch) = (end, STRETCH.min(stretch * 2));
        }
        guess
    }

    /// Takes up to `STRETCH` items. All are looked up before any is stored, or each look-up would
    /// wait for the stores before it.
    #[inline(never)]
    fn push_each<T: From<Pushed>>(
        &mut self,
        batch: &Batch,
        items: Range<usize>,
        guess: usize,
        outcomes: &mut [T],
    ) -> usize {
        const UNKNOWN: usize = usize::MAX;
        let (ids, mut slots) = (&batch.ids[items.clone()], [UNKNOWN; STRETCH]);
        // A guess that is right only now and then costs more than it saves.
        let is_in_order = self.slots.ids().get(guess + ids.len() - 1) == ids.last();
        for ((slot, &id), guess) in slots.iter_mut().zip(ids).zip(guess..) {
            let found = if is_in_order { self.likely_slot(id, guess) } else { self.slots.get(id) };
            *slot = found.unwrap_or(UNKNOWN);
        }
        for (index, &slot) in items.zip(&slots) {
            let (time, marks) = (batch.time_of(index), batch.flags_of(index) as u8);
            let snapshot = Snapshot { time, marks, payload: self.payload_in(batch, index) };
            if slot == UNKNOWN || !self.append(slot, snapshot) {
                let outcome = self.push_with_care(batch.ids[index], time, marks, snapshot.payload);
                note(outcomes, index, outcome);
            }
        }
        slots[ids.len() - 1].wrapping_add(1)
    }

    /// Appends as many items as lie in the slots from `slot` on and are in the state of the first.
    #[inline(never)]
    fn append_run(&mut self, batch: &Batch, items: Range<usize>, slot: usize) -> usize {
        let (first, time) = (items.start, batch.time_of(items.start));
        let most = items.len().min(self.entities.len() - slot);
        let Some((ring, newest)) = self.plain_append(slot, time) else { return 0 };
        let len = self.config.simd.vectorize(
            #[inline(always)]
            || {
                let (ids, known) = (&batch.ids[first..][..most], &self.slots.ids()[slot..][..most]);
                let rings = Uniform::new(&self.rings.rings, slot, most);
                let newest = Uniform::new(&self.rings.times, newest, most);
                let times =
                    (!batch.times.is_empty()).then(|| Uniform::new(batch.times, first, most));
                leading_blocks(
                    most,
                    #[inline(always)]
                    |at| {
                        mismatches(ids, known, at)
                            | (rings.mismatches(at) | newest.mismatches(at))
                            | times.map_or(0, |times| times.mismatches(at))
                    },
                )
            },
        );
        if len == 0 {
            return 0;
        }
        let (grown, size) = (self.rings.grown(ring), self.layout.payload_size());
        let cell = self.rings.cell_in(grown, slot, 0);
        self.rings.rings[slot..][..len].fill(grown);
        self.rings.times[cell..][..len].fill(time);
        let marks = &mut self.rings.marks[cell..][..len];
        match batch.flags.get(first..first + len) {
            Some(flags) => {
                marks.iter_mut().zip(flags).for_each(|(mark, &flags)| *mark = flags as u8)
            }
            None => marks.fill(0),
        }
        let offset = self.rings.offset(cell);
        let row = &mut self.rings.payloads[offset..][..len * size];
        let payloads = &batch.payloads[first * batch.stride..];
        if batch.stride == size {
            row.copy_from_slice(&payloads[..len * size]);
        } else {
            for (target, source) in row.chunks_exact_mut(size).zip(payloads.chunks(batch.stride)) {
                copy_payload(target, &source[..size]);
            }
        }
        if self.layout.has_guards() {
            for i in 0..len {
                self.rings.marks[cell + i] |=
                    self.cut_between(newest + i, self.rings.payload(cell + i));
            }
        }
        self.counts.stored += len as u64;
        len
    }
}
