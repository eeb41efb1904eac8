//! Takes each step of a plan for all the jobs, so that choosing its loop is paid for once.
//!
//! Every `unsafe fn` here needs jobs that are in bounds, and a step of their layout's plan.

use bytemuck::Pod;

use super::float::{Float, array};
use super::jobs::{Job, Jobs};
use super::lanes::Lanes;
use super::plan::{Action, Step};
use super::slerp::{slerp_f32, slerp_f64, slerp_one};
use crate::layout::math::{hermite_rotation, hermite_weights, in_range_of, shortest};
use crate::layout::{FieldKind, Layout};

/// Covers a step's items with blocks of the widest of the widths that fits, the last overlapping.
macro_rules! in_blocks {
    ($kernel:ident::<$item:ty>($jobs:ident, $step:ident), $($width:literal)+) => {
        match $step.count {
            $($width.. => each_block::<$width>(
                $jobs,
                $step.count,
                #[inline(always)]
                |job, item| $kernel::<$item, $width>(job, $step, item * size_of::<$item>()),
            ),)+
            0 => {}
        }
    };
}

#[inline(always)]
fn each_block<const WIDTH: usize>(jobs: impl Jobs, count: usize, block: impl Fn(Job, usize)) {
    let last = count - WIDTH;
    if last == 0 {
        for index in jobs.indices() {
            block(jobs.job(index), 0);
        }
        return;
    }
    for index in jobs.indices() {
        let job = jobs.job(index);
        let mut item = 0;
        while item < last {
            block(job, item);
            item += WIDTH;
            // Runs are short: unrolling this loop would cost more than it saves.
            super::keep_rolled();
        }
        block(job, last);
    }
}

/// Runs one kernel on each item in turn.
#[inline(always)]
fn each_item(jobs: impl Jobs, step: Step, size: usize, kernel: impl Fn(Job, usize)) {
    for item in 0..step.count {
        for index in jobs.indices() {
            kernel(jobs.job(index), step.at + item * size);
            super::keep_rolled();
        }
    }
}

#[inline(always)]
pub(super) fn blend<V: Lanes, J: Jobs>(layout: &Layout, jobs: J) {
    assert!(jobs.is_in_bounds());
    if let Some(pose) = layout.plan.pose.filter(|_| !J::IS_SINGLE) {
        // SAFETY: the jobs were just checked, and the pose is their layout's.
        unsafe { slerp_f32::<V>(jobs, pose.rotation, Some(pose.line)) }
        return;
    }
    for step in &layout.plan.steps {
        // SAFETY: the jobs were just checked, and the step is their layout's.
        unsafe {
            match step.action {
                // The compiler would prepare for every kind of step, which one job cannot repay.
                Action::Line if J::IS_SINGLE => lines(jobs, *step),
                Action::Slerp if J::IS_SINGLE => slerps::<V, J>(jobs, *step),
                _ if J::IS_SINGLE => take_apart::<V, J>(&jobs, step, layout.payload_size),
                _ => take::<V, J>(jobs, *step, layout.payload_size),
            }
        }
    }
}

#[inline(never)]
unsafe fn take_apart<V: Lanes, J: Jobs>(jobs: &J, step: &Step, payload_size: usize) {
    // SAFETY: the caller's contract is the same.
    unsafe { take::<V, J>(*jobs, *step, payload_size) }
}

#[inline(always)]
unsafe fn take<V: Lanes, J: Jobs>(jobs: J, step: Step, payload_size: usize) {
    // SAFETY: the caller's contract is the same.
    unsafe {
        match (step.action, step.is_wide) {
            (Action::Copy, _) => in_blocks!(copy::<u8>(jobs, step), 32 16 8 4 1),
            (Action::Line, _) => lines(jobs, step),
            (Action::Curve, false) => in_blocks!(curve::<f32>(jobs, step), 4 2 1),
            (Action::Curve, true) => in_blocks!(curve::<f64>(jobs, step), 4 2 1),
            (Action::Slerp, _) => slerps::<V, J>(jobs, step),
            (Action::CurvedRotation, false) => curved_rotations::<f32>(jobs, step),
            (Action::CurvedRotation, true) => curved_rotations::<f64>(jobs, step),
            (Action::Angle, false) => angles::<f32>(jobs, step),
            (Action::Angle, true) => angles::<f64>(jobs, step),
            (Action::Integer, _) => any_integers(jobs, step),
            (Action::Reference, _) => by_field(jobs, step, payload_size),
        }
    }
}

#[inline(always)]
unsafe fn lines(jobs: impl Jobs, step: Step) {
    // SAFETY: the caller's contract is the same.
    unsafe {
        match step.is_wide {
            false => in_blocks!(line::<f32>(jobs, step), 8 4 2 1),
            true => in_blocks!(line::<f64>(jobs, step), 4 2 1),
        }
    }
}

#[inline(always)]
unsafe fn slerps<V: Lanes, J: Jobs>(jobs: J, step: Step) {
    for item in 0..step.count {
        // SAFETY: the item lies within the step.
        unsafe {
            match (step.is_wide, J::IS_SINGLE) {
                (false, false) => slerp_f32::<V>(jobs, step.at + item * 16, None),
                (true, false) => slerp_f64::<V>(jobs, step.at + item * 32),
                (false, true) => slerp_one::<f32>(jobs.job(0), step.at + item * 16),
                (true, true) => slerp_one::<f64>(jobs.job(0), step.at + item * 32),
            }
        }
    }
}

#[inline(always)]
unsafe fn copy<T: Pod, const N: usize>(job: Job, step: Step, skip: usize) {
    // SAFETY: the block lies within the step.
    unsafe { job.put(step.at + skip, job.ends::<[T; N]>(step.at + skip).0) }
}

#[inline(always)]
unsafe fn line<T: Float, const N: usize>(job: Job, step: Step, skip: usize) {
    let (at, fraction) = (step.at + skip, T::fraction(job));
    // SAFETY: the block lies within the step.
    unsafe {
        let (from, to) = job.ends::<[T; N]>(at);
        job.put::<[T; N]>(at, array(|i| from[i] + (to[i] - from[i]) * fraction));
    }
}

#[inline(always)]
unsafe fn curve<T: Float, const N: usize>(job: Job, step: Step, skip: usize) {
    let [change, leaving, arriving] = hermite_weights(job.fraction, job.span).map(T::from_f64);
    // SAFETY: the block lies within the step, and its velocities within the step's.
    unsafe {
        let (from, to) = job.ends::<[T; N]>(step.at + skip);
        let (start, end) = job.ends::<[T; N]>(step.velocity + skip);
        let moved = |i: usize| (to[i] - from[i]) * change + start[i] * leaving + end[i] * arriving;
        job.put::<[T; N]>(step.at + skip, array(|i| from[i] + moved(i)));
    }
}

#[inline(never)]
unsafe fn curved_rotations<T: Float>(jobs: impl Jobs, step: Step) {
    each_item(jobs, step, size_of::<[T; 4]>(), |job, at| {
        // SAFETY: the item lies within the step, and its three velocities within the step's.
        unsafe {
            let ends: [[T; 4]; 2] = job.ends(at).into();
            let spins: [[T; 3]; 2] = job.ends(step.velocity + (at - step.at) / 4 * 3).into();
            let (ends, spins) = (ends.map(|q| q.map(T::into)), spins.map(|v| v.map(T::into)));
            let rotation = hermite_rotation(ends, spins, hermite_weights(job.fraction, job.span));
            job.put(at, rotation.map(T::from_f64));
        }
    });
}

#[inline(never)]
unsafe fn angles<T: Float>(jobs: impl Jobs, step: Step) {
    let period = step.kind.period().unwrap_or_default();
    let half = T::from_f64(period / 2.0);
    each_item(
        jobs,
        step,
        size_of::<T>(),
        #[inline(always)]
        |job, at| {
            // SAFETY: the item lies within the step.
            let (from, to) = unsafe { job.ends::<T>(at) };
            let angle = if (to - from).abs() < half {
                from + (to - from) * T::fraction(job)
            } else {
                T::from_f64(across_seam(from.into(), to.into(), job.fraction, period))
            };
            // SAFETY: as above.
            unsafe { job.put(at, angle) }
        },
    );
}

#[cold]
fn across_seam(from: f64, to: f64, fraction: f64, period: f64) -> f64 {
    in_range_of(from + shortest(to - from, Some(period)) * fraction, from, to, period)
}

#[inline(never)]
unsafe fn any_integers(jobs: impl Jobs, step: Step) {
    // Adding this leaves the nearest whole number in the low bits.
    const ROUNDER: f64 = (3u64 << 51) as f64;
    // The sum rounds halves to even; nudged, they go up, as in the reference.
    const NUDGE: f64 = 1.0 / (1u64 << 20) as f64;
    macro_rules! blend {
        ($type:ty, |$from:ident, $to:ident| $change:expr) => {
            each_item(
                jobs,
                step,
                size_of::<$type>(),
                #[inline(always)]
                // SAFETY: the item lies within the step.
                |job, at| unsafe {
                    let ($from, $to) = job.ends::<$type>(at);
                    let moved = (($change) as f64 * job.fraction + NUDGE + ROUNDER).to_bits();
                    job.put(at, $from.wrapping_add(moved as $type));
                },
            )
        };
        (plain $type:ty) => {
            blend!($type, |from, to| i64::from(to) - i64::from(from))
        };
        (wrapping $type:ty) => {
            blend!($type, |from, to| to.wrapping_sub(from))
        };
    }
    match step.kind {
        FieldKind::I8 => blend!(plain i8),
        FieldKind::U8 => blend!(plain u8),
        FieldKind::I16 => blend!(plain i16),
        FieldKind::U16 => blend!(plain u16),
        FieldKind::I32 => blend!(plain i32),
        FieldKind::U32 => blend!(plain u32),
        FieldKind::Wrapping8 => blend!(wrapping i8),
        FieldKind::Wrapping16 => blend!(wrapping i16),
        FieldKind::Wrapping32 => blend!(wrapping i32),
        _ => unreachable!("only integers are planned as integers"),
    }
}

#[inline(never)]
unsafe fn by_field(jobs: impl Jobs, step: Step, size: usize) {
    for job in jobs.indices().map(|index| jobs.job(index)) {
        // SAFETY: the jobs are in bounds for payloads of this size.
        let (from, to, out) = unsafe { job.payloads(size) };
        step.as_curved_field().blend(from, to, job.fraction, job.span, out);
    }
}
