//! What the kernels need of `f32` and `f64` alike, and their access to memory.

use std::ops::{Add, Mul, Sub};
use std::slice;

use bytemuck::Pod;

use super::jobs::Job;

pub(super) trait Float:
    Pod
    + Add<Output = Self>
    + Sub<Output = Self>
    + Mul<Output = Self>
    + PartialOrd
    + From<f32>
    + Into<f64>
{
    fn from_f64(value: f64) -> Self;
    fn fraction(job: Job) -> Self;
    fn abs(self) -> Self;

    #[inline(always)]
    fn narrow(self) -> f32 {
        self.into() as f32
    }
}

impl Float for f32 {
    #[inline(always)]
    fn from_f64(value: f64) -> Self {
        value as Self
    }

    #[inline(always)]
    fn fraction(job: Job) -> Self {
        job.narrow_fraction
    }

    #[inline(always)]
    fn abs(self) -> Self {
        self.abs()
    }
}

impl Float for f64 {
    #[inline(always)]
    fn from_f64(value: f64) -> Self {
        value
    }

    #[inline(always)]
    fn fraction(job: Job) -> Self {
        job.fraction
    }

    #[inline(always)]
    fn abs(self) -> Self {
        self.abs()
    }
}

/// As `std::array::from_fn`, but sure to be inlined, and so compiled for the caller's instructions.
#[inline(always)]
pub(super) fn array<T: Pod, const N: usize>(item: impl Fn(usize) -> T) -> [T; N] {
    let mut items = [T::zeroed(); N];
    let mut index = 0;
    while index < N {
        items[index] = item(index);
        index += 1;
    }
    items
}

impl Job {
    /// The two sources and the output, which the job must have been checked to hold.
    pub unsafe fn payloads<'a>(self, size: usize) -> (&'a [u8], &'a [u8], &'a mut [u8]) {
        // SAFETY: a job's payloads are whole, and its output overlaps neither source.
        unsafe {
            let source = |start| slice::from_raw_parts(start, size);
            (source(self.from), source(self.to), slice::from_raw_parts_mut(self.out, size))
        }
    }

    /// The values at one offset of the two source payloads, within which they must lie.
    #[inline(always)]
    pub unsafe fn ends<T: Pod>(self, at: usize) -> (T, T) {
        // SAFETY: a job's payloads are whole, and the caller stays within them.
        unsafe {
            (
                self.from.add(at).cast::<T>().read_unaligned(),
                self.to.add(at).cast::<T>().read_unaligned(),
            )
        }
    }

    /// Writes a value, which must lie within the payload.
    #[inline(always)]
    pub unsafe fn put<T: Pod>(self, at: usize, value: T) {
        // SAFETY: as in `ends`.
        unsafe { self.out.add(at).cast::<T>().write_unaligned(value) }
    }
}
