//! Blends and checks many payloads at once with vector instructions, behind safe calls.

#![allow(unsafe_code, reason = "the kernels check their bounds once a batch, not once a number")]

#[cfg(target_arch = "x86_64")]
mod avx2;
mod float;
mod jobs;
mod lanes;
mod list;
mod plan;
mod prefetch;
mod range;
mod slerp;
mod steps;

use glam::Vec4;
use jobs::{Buffers, Jobs, Run, Single};
pub(crate) use list::BlendList;
pub(super) use plan::Plan;
pub(crate) use prefetch::{prefetch, prefetch_address, prefetch_for_later};
#[cfg(target_arch = "x86_64")]
use pulp::x86::V3;

use super::Layout;

/// The fewest payloads in a run: enough to fill the widest vector.
pub(crate) const MIN_RUN: usize = lanes::MAX_LANES;

/// The code that blends payloads.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Simd {
    /// The widest that the processor has: AVX2 if it is there, and otherwise [`Self::Baseline`].
    #[default]
    Widest,
    /// SSE2 on x86-64, and NEON on arm64. It gives the same bits as [`Self::Widest`].
    Baseline,
    /// The slow scalar reference, in `f64`, that the others are tested against.
    Reference,
}

impl Simd {
    /// Runs `body`, compiled for these instructions as far as it is inlined.
    #[inline(always)]
    pub(crate) fn vectorize<R>(self, body: impl FnOnce() -> R) -> R {
        #[cfg(target_arch = "x86_64")]
        if let Some(avx2) = self.avx2() {
            return avx2.vectorize(body);
        }
        body()
    }

    #[cfg(target_arch = "x86_64")]
    #[inline(always)]
    fn avx2(self) -> Option<V3> {
        V3::try_new().filter(|_| self == Self::Widest)
    }
}

/// Stops the compiler from unrolling or vectorizing the loop that it stands in. It emits nothing.
#[inline(always)]
fn keep_rolled() {
    #[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
    // SAFETY: there are no instructions.
    unsafe {
        std::arch::asm!("", options(nomem, nostack, preserves_flags));
    }
}

/// A layout, the instructions to use, and the buffers that its blends refer to.
pub(crate) struct Blender<'a> {
    pub layout: &'a Layout,
    pub simd: Simd,
    /// Payloads at any offsets.
    pub source: &'a [u8],
    /// Payloads `stride` bytes apart.
    pub out: &'a mut [u8],
    pub stride: usize,
}

impl Blender<'_> {
    /// Blends the payloads at two offsets of the source into the first output. They are `span`
    /// seconds apart.
    #[inline(always)]
    pub fn blend_one(&mut self, offsets: [u32; 2], fraction: f64, span: impl FnOnce() -> f64) {
        let (layout, simd, buffers) = (self.layout, self.simd, self.buffers());
        match layout.plan.pose {
            Some(pose) if simd != Simd::Reference => {
                let jobs = Single { buffers, offsets, fraction, span: 0.0 };
                assert!(jobs.is_in_bounds());
                // SAFETY: the job was just checked, and the pose is its layout's.
                unsafe { slerp::pose_one(jobs.job(0), pose) }
            }
            // A copy, so that only this path needs the blender in memory.
            _ => Blender { out: self.out, ..*self }.blend_by_steps(offsets, fraction, span()),
        }
    }

    #[inline(never)]
    fn blend_by_steps(&mut self, offsets: [u32; 2], fraction: f64, span: f64) {
        let (layout, simd) = (self.layout, self.simd);
        let jobs = Single { buffers: self.buffers(), offsets, fraction, span };
        if simd == Simd::Reference {
            return by_reference(layout, jobs);
        }
        steps::blend::<Vec4, _>(layout, jobs);
    }

    /// As [`Self::blend_one`], for `len` pairs that lie `source_stride` bytes apart from `offsets` on.
    #[inline(never)]
    pub fn blend_run(
        &mut self,
        offsets: [u32; 2],
        source_stride: usize,
        len: u8,
        fraction: f64,
        span: f64,
    ) {
        let (layout, simd, buffers) = (self.layout, self.simd, self.buffers());
        dispatch(
            layout,
            simd,
            Run { first: Single { buffers, offsets, fraction, span }, source_stride, len },
        );
    }

    /// Does a set of the list's blends, and leaves it out of order.
    #[inline(never)]
    pub fn blend_list(&mut self, list: &mut BlendList, wanted: u64) {
        let (layout, simd, buffers) = (self.layout, self.simd, self.buffers());
        if wanted != 0 {
            let jobs = simd.vectorize(
                #[inline(always)]
                || list.take(buffers, wanted),
            );
            dispatch(layout, simd, jobs);
        }
    }

    #[inline(always)]
    fn buffers(&mut self) -> Buffers<'_> {
        Buffers::new(self.source, self.layout.payload_size, self.out, self.stride)
    }
}

fn dispatch(layout: &Layout, simd: Simd, jobs: impl Jobs) {
    if simd == Simd::Reference {
        return by_reference(layout, jobs);
    }
    #[cfg(target_arch = "x86_64")]
    if simd.avx2().is_some() {
        // SAFETY: AVX2 was just detected.
        return unsafe { with_avx2(layout, jobs) };
    }
    steps::blend::<Vec4, _>(layout, jobs);
}

#[cfg(target_arch = "x86_64")]
#[target_feature(enable = "avx2")]
fn with_avx2(layout: &Layout, jobs: impl Jobs) {
    steps::blend::<avx2::Avx2, _>(layout, jobs);
}

#[cold]
fn by_reference(layout: &Layout, jobs: impl Jobs) {
    assert!(jobs.is_in_bounds());
    for job in jobs.indices().map(|index| jobs.job(index)) {
        // SAFETY: the jobs were just checked against this layout's size.
        let (from, to, out) = unsafe { job.payloads(layout.payload_size) };
        layout.blend(from, to, job.fraction, job.span, out);
    }
}

impl Layout {
    /// Whether one payload is sure to pass [`Self::check_range`].
    #[inline(always)]
    pub(super) fn is_in_range(&self, payload: &[u8]) -> bool {
        self.plan.range_check.passes(payload, 0, 1)
    }

    /// Whether `count` payloads, `stride` bytes apart, are all sure to pass [`Self::check_range`].
    pub(crate) fn all_in_range(
        &self,
        simd: Simd,
        payloads: &[u8],
        stride: usize,
        count: usize,
    ) -> bool {
        simd.vectorize(
            #[inline(always)]
            || self.plan.range_check.passes(payloads, stride, count),
        )
    }
}
