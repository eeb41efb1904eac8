//! Unrelated blends, gathered so that the kernels can take several at once.

use std::ops::Range;

use super::jobs::{Buffers, Job, Jobs};
use super::lanes::{Lanes, MAX_LANES};

const CAPACITY: usize = BlendList::CAPACITY;

/// A blend for each of a row of outputs. Fill in the arrays, then take out those that are not wanted.
#[repr(C, align(64))]
pub(crate) struct BlendList {
    /// Where the two payloads start in the source.
    pub offsets: [[u32; 2]; CAPACITY],
    /// From 0 up to 1.
    pub fractions: [f64; CAPACITY],
    /// The seconds between the two payloads, which only curves need.
    pub spans: [f64; CAPACITY],
    narrow_fractions: [f32; CAPACITY],
    outs: [u8; CAPACITY],
    len: usize,
}

impl BlendList {
    pub const CAPACITY: usize = 64;

    pub fn new() -> Self {
        Self {
            offsets: [[0; 2]; CAPACITY],
            fractions: [0.0; CAPACITY],
            spans: [0.0; CAPACITY],
            narrow_fractions: [0.0; CAPACITY],
            outs: [0; CAPACITY],
            len: 0,
        }
    }

    /// Makes it a blend for each of the first `len` outputs.
    #[inline]
    pub fn reset(&mut self, len: usize) {
        let last = len.saturating_sub(1) as u8;
        (self.len, self.outs) = (len, std::array::from_fn(|index| (index as u8).min(last)));
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    /// Takes out a set of the blends, and fills the gaps with the last ones.
    #[inline]
    pub fn remove(&mut self, mut set: u64) {
        if set.count_ones() as usize == self.len {
            (self.len, set) = (0, 0);
        }
        while let Some(index) = set.checked_ilog2() {
            (self.len, set) = (self.len - 1, set ^ 1 << index);
            self.copy(self.len % CAPACITY, index as usize);
        }
    }

    #[inline(always)]
    fn copy(&mut self, source: usize, target: usize) {
        (self.offsets[target], self.outs[target]) = (self.offsets[source], self.outs[source]);
        (self.fractions[target], self.spans[target]) = (self.fractions[source], self.spans[source]);
    }

    /// Empties the list into jobs, repeating the first until there are enough to fill the lanes.
    #[inline(always)]
    pub(super) fn take<'a>(&'a mut self, buffers: Buffers<'a>) -> Listed<'a> {
        let len = std::mem::take(&mut self.len).min(CAPACITY);
        (len..MAX_LANES).for_each(|index| self.copy(0, index));
        // Those beyond the length were listed once too, and give these loops a fixed length.
        let last_offset = self.offsets.as_flattened().iter().fold(0, |last, &each| each.max(last));
        let last_out = self.outs.iter().fold(0, |last, &each| each.max(last));
        for (narrow, &fraction) in self.narrow_fractions.iter_mut().zip(&self.fractions) {
            *narrow = fraction as f32;
        }
        let is_in_bounds = buffers.holds(last_offset, last_out);
        Listed { buffers, list: self, len: len.max(MAX_LANES), is_in_bounds }
    }
}

#[derive(Clone, Copy)]
pub(super) struct Listed<'a> {
    buffers: Buffers<'a>,
    list: &'a BlendList,
    len: usize,
    is_in_bounds: bool,
}

impl Jobs for Listed<'_> {
    #[inline(always)]
    fn is_in_bounds(&self) -> bool {
        self.is_in_bounds
    }

    #[inline(always)]
    fn indices(&self) -> Range<usize> {
        0..self.len.min(CAPACITY)
    }

    #[inline(always)]
    fn job(&self, i: usize) -> Job {
        let BlendList { offsets, fractions, spans, narrow_fractions, outs, .. } = self.list;
        let job = self.buffers.job(offsets[i], outs[i], fractions[i], spans[i]);
        Job { narrow_fraction: narrow_fractions[i], ..job }
    }

    #[inline(always)]
    fn fractions<V: Lanes>(&self, first: usize) -> V {
        V::from_slice(&self.list.narrow_fractions[first..])
    }
}
