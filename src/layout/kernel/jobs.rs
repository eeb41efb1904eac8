//! Which payloads to blend, and where to. Every address is checked here, before a kernel runs.

use std::marker::PhantomData;
use std::ops::Range;

use super::lanes::{Lanes, MAX_LANES};

/// The addresses of three whole payloads. `out` overlaps neither of the others.
#[derive(Clone, Copy)]
pub(super) struct Job {
    pub from: *const u8,
    pub to: *const u8,
    pub out: *mut u8,
    pub fraction: f64,
    pub narrow_fraction: f32,
    pub span: f64,
}

/// A source of payloads, and an output of payloads `stride` bytes apart.
#[derive(Clone, Copy)]
pub(super) struct Buffers<'a> {
    source: *const u8,
    out: *mut u8,
    payload_size: usize,
    stride: usize,
    source_len: usize,
    out_len: usize,
    borrow: PhantomData<&'a mut [u8]>,
}

impl<'a> Buffers<'a> {
    #[inline(always)]
    pub fn new(source: &'a [u8], payload_size: usize, out: &'a mut [u8], stride: usize) -> Self {
        let (source_len, out_len) = (source.len(), out.len());
        let (source, out) = (source.as_ptr(), out.as_mut_ptr());
        Self { source, out, payload_size, stride, source_len, out_len, borrow: PhantomData }
    }

    /// Whether there are whole payloads up to this offset of the source, and this index of the output.
    #[inline(always)]
    pub fn holds(&self, offset: u32, out: u8) -> bool {
        let last_out = usize::from(out).saturating_mul(self.stride);
        u64::from(offset) + self.payload_size as u64 <= self.source_len as u64
            && last_out.saturating_add(self.payload_size) <= self.out_len
    }

    #[inline(always)]
    pub fn out_offset(&self, index: usize) -> usize {
        index.wrapping_mul(self.stride)
    }

    #[inline(always)]
    pub fn shifted(self, at: usize) -> Self {
        Self { source: self.source.wrapping_add(at), out: self.out.wrapping_add(at), ..self }
    }

    #[inline(always)]
    pub fn job(&self, [from, to]: [u32; 2], out: usize, fraction: f64, span: f64) -> Job {
        Job {
            from: self.source.wrapping_add(from as usize),
            to: self.source.wrapping_add(to as usize),
            out: self.out.wrapping_add(out),
            fraction,
            narrow_fraction: fraction as f32,
            span,
        }
    }
}

/// Either one job, whatever index is asked for, or enough of them to fill the widest vector.
pub(super) trait Jobs: Copy {
    const IS_SINGLE: bool = false;

    /// Whether every job lies within the buffers; no kernel may run otherwise.
    fn is_in_bounds(&self) -> bool;

    fn indices(&self) -> Range<usize>;

    fn job(&self, index: usize) -> Job;

    /// The same jobs with every address `at` bytes on, which spares adding it to each. Only the rest
    /// of each payload is then in bounds.
    fn shifted(self, at: usize) -> Self;

    /// The job at `first + step`, for a `step` that is a constant.
    #[inline(always)]
    fn job_after(&self, first: usize, step: usize) -> Job {
        self.job(first + step)
    }

    /// The fractions of the jobs from `first` on, one a lane.
    #[inline(always)]
    fn fractions<V: Lanes>(&self, first: usize) -> V {
        V::splat(self.job(first).narrow_fraction)
    }
}

#[derive(Clone, Copy)]
pub(super) struct Single<'a> {
    pub buffers: Buffers<'a>,
    pub offsets: [u32; 2],
    pub fraction: f64,
    pub span: f64,
}

impl Jobs for Single<'_> {
    const IS_SINGLE: bool = true;

    #[inline(always)]
    fn is_in_bounds(&self) -> bool {
        self.buffers.holds(self.offsets[0].max(self.offsets[1]), 0)
    }

    #[inline(always)]
    fn indices(&self) -> Range<usize> {
        0..1
    }

    #[inline(always)]
    fn job(&self, _: usize) -> Job {
        self.buffers.job(self.offsets, 0, self.fraction, self.span)
    }

    #[inline(always)]
    fn shifted(self, at: usize) -> Self {
        Self { buffers: self.buffers.shifted(at), ..self }
    }
}

/// Blends with one fraction, whose payloads lie `source_stride` bytes apart.
#[derive(Clone, Copy)]
pub(super) struct Run<'a> {
    pub first: Single<'a>,
    pub source_stride: usize,
    pub len: u8,
}

impl Jobs for Run<'_> {
    #[inline(always)]
    fn is_in_bounds(&self) -> bool {
        let Single { buffers, offsets: [from, to], .. } = self.first;
        let last = self.len.saturating_sub(1);
        let last_offset = usize::from(last)
            .saturating_mul(self.source_stride)
            .saturating_add(from.max(to) as usize);
        usize::from(self.len) >= MAX_LANES
            && last_offset.try_into().is_ok_and(|offset| buffers.holds(offset, last))
    }

    #[inline(always)]
    fn indices(&self) -> Range<usize> {
        0..self.len.into()
    }

    #[inline(always)]
    fn job(&self, index: usize) -> Job {
        self.moved(self.first.job(0), index)
    }

    #[inline(always)]
    fn job_after(&self, first: usize, step: usize) -> Job {
        self.moved(self.job(first), step)
    }

    #[inline(always)]
    fn shifted(self, at: usize) -> Self {
        Self { first: self.first.shifted(at), ..self }
    }
}

impl Run<'_> {
    #[inline(always)]
    fn moved(&self, job: Job, places: usize) -> Job {
        Job {
            from: job.from.wrapping_add(places * self.source_stride),
            to: job.to.wrapping_add(places * self.source_stride),
            out: job.out.wrapping_add(places * self.first.buffers.stride),
            ..job
        }
    }
}
