//! Slerp for several quaternions at once, by a power series in place of `acos` and `sin`.

use glam::{Vec4, Vec4Swizzles};

use super::float::{Float, array};
use super::jobs::{Job, Jobs};
use super::lanes::Lanes;
use super::plan::Pose;

/// The cosine between two quaternions 42 degrees of turn apart. Up to there a short series will do.
const SMALL_TURN: f32 = 0.933;

/// sin(tθ) / sin θ as a series in `x` = cos θ - 1.
#[inline(always)]
fn sine_ratio<V: Lanes, const PAIRS: usize>(t: V, x: V) -> V {
    let (one, square) = (V::splat(1.0), t * t);
    // The ratio of each term to the one before, which the function's differential equation gives.
    macro_rules! ratio {
        ($term:expr) => {{
            let i = $term as f32;
            (square - V::splat(i * i)) * (x * V::splat(1.0 / (i * (2.0 * i + 1.0))))
        }};
    }
    // Terms are summed in pairs, which wait less on each other than Horner's rule would.
    let mut term = t * ratio!(1);
    let (mut sum, mut pair) = (t + term, 1);
    while pair < PAIRS {
        let (even, odd) = (term * ratio!(2 * pair), ratio!(2 * pair + 1));
        (sum, term, pair) = (sum + even * (one + odd), even * odd, pair + 1);
    }
    sum
}

/// The weight of an end for each of `shares`: one less the fraction, and the fraction. A lane's
/// result never depends on the other lanes.
#[inline(always)]
fn weights<V: Lanes, const N: usize>(dot: V, shares: [V; N]) -> [V; N] {
    let (one, small, cosine) = (V::splat(1.0), V::splat(SMALL_TURN), dot.abs_up_to_one());
    let mut weights = shares;
    for weight in &mut weights {
        *weight = sine_ratio::<V, 2>(*weight, cosine - one);
    }
    if cosine.any_below(small) {
        // The series converges fast for half the angle, and sin θ = 2 sin(θ/2) cos(θ/2).
        let half = V::splat(0.5);
        let half_cosine = ((one + cosine) * half).sqrt();
        let (x, scale) = (half_cosine - one, half / half_cosine);
        for (weight, &share) in weights.iter_mut().zip(&shares) {
            *weight =
                cosine.select_below(small, sine_ratio::<V, 3>(share + share, x) * scale, *weight);
        }
    }
    weights
}

/// The weights of the two ends, for a job in each lane.
#[inline(always)]
fn lane_weights<V: Lanes>(dot: V, fraction: V) -> (V, V) {
    let [from, to] = weights(dot, [V::splat(1.0) - fraction, fraction]);
    (from, to.copysign(dot))
}

/// Out of line, or its series is prepared ahead of every loop, needed or not.
#[cold]
#[inline(never)]
fn large_turn_weights(dot: Vec4, shares: Vec4) -> Vec4 {
    weights(dot, [shares])[0]
}

/// One job alone, whose two weights share a vector. It must be in bounds, with four floats at `at`.
#[inline(always)]
pub(super) unsafe fn slerp_one<T: Float>(job: Job, at: usize) {
    // SAFETY: the caller vouches for the job and the offset.
    let (from, to) = unsafe { job.ends::<[T; 4]>(at) };
    let products = Vec4::from(array(|i| (from[i] * to[i]).narrow()));
    let pairs = products + products.yxwz();
    let (dot, t) = (pairs + pairs.zwxy(), job.narrow_fraction);
    let (cosine, shares) = (dot.abs_up_to_one(), Vec4::new(1.0 - t, t, 0.0, 0.0));
    let both = match cosine.x < SMALL_TURN {
        true => large_turn_weights(dot, shares),
        false => sine_ratio::<_, 2>(shares, cosine - Vec4::ONE),
    };
    // The sign goes on the quaternion, which need not wait for the series.
    let (weights, sign) = ([both.x, both.y].map(T::from), T::from(1f32.copysign(dot.x)));
    // SAFETY: as above.
    unsafe { job.put::<[T; 4]>(at, array(|i| from[i] * weights[0] + to[i] * sign * weights[1])) }
}

/// One job alone, which must be in bounds for the pose's layout.
#[inline(always)]
pub(super) unsafe fn pose_one(job: Job, pose: Pose) {
    // SAFETY: the caller vouches for the job, and the plan for the offsets.
    unsafe {
        let (from, to) = quads_at::<Vec4>(|_| job, pose.line);
        job.put(pose.line, (from + (to - from) * job.narrow_fraction).to_array());
        slerp_one::<f32>(job, pose.rotation);
    }
}

/// The two ends of a job for each quad. They must be in bounds, with four `f32` at `at`.
#[inline(always)]
unsafe fn quads_at<V: Lanes>(job: impl Fn(usize) -> Job, at: usize) -> (V, V) {
    // SAFETY: the caller vouches for the jobs and the offset.
    let ends = |quad| unsafe { job(quad).ends::<[f32; 4]>(at) };
    (V::from_quads(|quad| ends(quad).0), V::from_quads(|quad| ends(quad).1))
}

/// Calls `group` with the first index of each group of jobs. The last may overlap the one before.
#[inline(always)]
fn each_group<V: Lanes>(jobs: impl Jobs, group: impl Fn(usize)) {
    let last = jobs.indices().end.saturating_sub(V::QUADS * 4);
    let mut first = 0;
    loop {
        group(first);
        if first >= last {
            return;
        }
        first = last.min(first + V::QUADS * 4);
    }
}

macro_rules! rows {
    (|$row:ident| $value:expr) => {
        [
            {
                let $row = 0;
                $value
            },
            {
                let $row = 1;
                $value
            },
            {
                let $row = 2;
                $value
            },
            {
                let $row = 3;
                $value
            },
        ]
    };
}

/// The jobs must be in bounds, with four `f32` at `at`, and four more at any `line`, which are
/// blended in a straight line first.
#[inline(always)]
pub(super) unsafe fn slerp_f32<V: Lanes>(jobs: impl Jobs, at: usize, line: Option<usize>) {
    let (lines, jobs) = (line.map(|at| jobs.shifted(at)), jobs.shifted(at));
    each_group::<V>(
        jobs,
        #[inline(always)]
        // SAFETY: the caller vouches for the jobs and the offset.
        |first| unsafe {
            let fractions: V = jobs.fractions(first);
            let spread = fractions.spread();
            let pairs = rows!(|row| {
                // Read before anything is written, or the addresses are worked out twice.
                let rotations = quads_at::<V>(|quad| jobs.job_after(first, quad * 4 + row), 0);
                if let Some(lines) = lines {
                    let job = |quad: usize| lines.job_after(first, quad * 4 + row);
                    let (from, to) = quads_at::<V>(job, 0);
                    let out = from + (to - from) * spread[row];
                    (0..V::QUADS).for_each(|quad| job(quad).put(0, out.quad(quad)));
                }
                rotations
            });
            let (from, to) = (rows!(|row| pairs[row].0), rows!(|row| pairs[row].1));
            let dot = V::sum_quads(rows!(|row| from[row] * to[row]));
            let (from_weight, to_weight) = lane_weights(dot, fractions);
            let (from_weight, to_weight) = (from_weight.spread(), to_weight.spread());
            let out = rows!(|row| from[row] * from_weight[row] + to[row] * to_weight[row]);
            for quad in 0..V::QUADS {
                rows!(|row| jobs.job_after(first, quad * 4 + row).put(0, out[row].quad(quad)));
            }
        },
    );
}

/// The jobs must be in bounds, with four `f64` at `at`. The weights are found in `f32`.
#[inline(always)]
pub(super) unsafe fn slerp_f64<V: Lanes>(jobs: impl Jobs, at: usize) {
    each_group::<V>(
        jobs,
        #[inline(always)]
        // SAFETY: the caller vouches for the jobs and the offset.
        |first| unsafe {
            let products = rows!(|row| V::from_quads(
                #[inline(always)]
                |quad| {
                    let (from, to) = jobs.job_after(first, quad * 4 + row).ends::<[f64; 4]>(at);
                    array(|i| (from[i] * to[i]) as f32)
                }
            ));
            let (from_weight, to_weight) =
                lane_weights(V::sum_quads(products), jobs.fractions(first));
            for quad in 0..V::QUADS {
                let (from_weight, to_weight) = (from_weight.quad(quad), to_weight.quad(quad));
                for row in 0..4 {
                    let job = jobs.job_after(first, quad * 4 + row);
                    let (from, to) = job.ends::<[f64; 4]>(at);
                    let weights = (f64::from(from_weight[row]), f64::from(to_weight[row]));
                    job.put::<[f64; 4]>(at, array(|i| from[i] * weights.0 + to[i] * weights.1));
                }
            }
        },
    );
}
