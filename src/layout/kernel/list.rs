//! Unrelated blends, gathered so that the kernels can take several at once.

use std::ops::Range;

use super::jobs::{Buffers, Job, Jobs};
use super::lanes::{Lanes, MAX_LANES};

const CAPACITY: usize = BlendList::CAPACITY;

/// A blend for each of a row of outputs.
#[repr(C, align(64))]
pub(crate) struct BlendList {
    /// Where the two payloads start in the source.
    pub offsets: [[u32; 2]; CAPACITY],
    /// From 0 up to 1.
    pub fractions: [f64; CAPACITY],
    /// The seconds between the two payloads, which only curves need.
    pub spans: [f64; CAPACITY],
    narrow_fractions: [f32; CAPACITY],
    /// Where each blend starts in the output.
    outs: [usize; CAPACITY],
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
        }
    }

    #[inline(always)]
    fn copy(&mut self, source: usize, target: usize) {
        (self.offsets[target], self.outs[target]) = (self.offsets[source], self.outs[source]);
        (self.fractions[target], self.spans[target]) = (self.fractions[source], self.spans[source]);
        self.narrow_fractions[target] = self.narrow_fractions[source];
    }

    /// Makes jobs of a set of the blends, which is not empty, and leaves the list out of order.
    #[inline(always)]
    pub(super) fn take<'a>(&'a mut self, buffers: Buffers<'a>, wanted: u64) -> Listed<'a> {
        let last = wanted.ilog2();
        // Sums, since a vector's wide products are slow.
        let mut outs: [usize; 8] = std::array::from_fn(|index| buffers.out_offset(index));
        for group in self.outs.as_chunks_mut().0 {
            (*group, outs) = (outs, outs.map(|out| out.wrapping_add(buffers.out_offset(8))));
            super::keep_rolled();
        }
        // Those that are not wanted were listed once too, and give these loops a fixed length.
        let last_offset = self.offsets.as_flattened().iter().fold(0, |last, &each| each.max(last));
        for (narrow, &fraction) in self.narrow_fractions.iter_mut().zip(&self.fractions) {
            *narrow = fraction as f32;
        }
        // The last ones fill the gaps, and the first is repeated until the lanes are full.
        let (mut len, mut gaps) = (last as usize + 1, !wanted & ((1 << last) - 1));
        while let Some(gap) = gaps.checked_ilog2() {
            (len, gaps) = (len - 1, gaps ^ 1 << gap);
            self.copy(len % CAPACITY, gap as usize);
        }
        (len..MAX_LANES).for_each(|index| self.copy(0, index));
        let is_in_bounds = buffers.holds(last_offset, last as u8);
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
    fn shifted(self, at: usize) -> Self {
        Self { buffers: self.buffers.shifted(at), ..self }
    }

    #[inline(always)]
    fn fractions<V: Lanes>(&self, first: usize) -> V {
        V::from_slice(&self.list.narrow_fractions[first..])
    }
}
