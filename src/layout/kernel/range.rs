//! Checks payloads for NaN, and for numbers too large to blend.
//!
//! Without its sign, a float's top 32 bits sort as its size does, with NaN above them all. So one
//! integer test serves both widths, at the price of doubting a `f64` just short of the limit.

use std::ops::Range;

use bytemuck::pod_read_unaligned;

use super::float::array;
use crate::layout::number::Number;
use crate::layout::{Field, MAX_F32, MAX_F64};
use crate::{Result, memory};

const WORD: usize = 4;
const LANES: usize = 4;
/// Words at a time, where payloads lie back to back and hold nothing but floats of one width.
const DENSE_LANES: usize = 32;

/// Floats in a row that must be in range.
#[derive(Clone, Debug)]
pub(super) struct Floats {
    pub number: Number,
    pub bytes: Range<usize>,
}

pub(super) fn floats_of(fields: &[Field]) -> Result<Vec<Floats>> {
    let mut runs = memory::with_capacity(fields.len() * 2)?;
    runs.extend(
        fields.iter().flat_map(Field::floats).map(|(number, bytes)| Floats { number, bytes }),
    );
    runs.sort_unstable_by_key(|run| run.bytes.start);
    runs.dedup_by(|next, run| {
        let joins = next.number == run.number
            && next.bytes.start <= run.bytes.end
            && (next.bytes.start - run.bytes.start).is_multiple_of(run.number.size());
        if joins {
            run.bytes.end = run.bytes.end.max(next.bytes.end);
        }
        joins
    });
    Ok(runs)
}

/// Neighbouring words of a payload, and the most that each may be.
#[derive(Clone, Copy, Debug)]
struct Block {
    at: usize,
    limits: [i32; LANES],
}

#[derive(Debug)]
pub(super) struct RangeCheck {
    /// Each lies within the payload: all its lanes if `is_wide`, and otherwise its first.
    blocks: Vec<Block>,
    is_wide: bool,
    payload_size: usize,
    /// The limits of each pair of words, if the whole payload is floats of one width.
    dense_limits: Option<[i32; 2]>,
}

/// The limits of each pair of words in a run of floats.
fn limits_of(number: Number) -> [i32; 2] {
    let top = (MAX_F64.to_bits() >> 32) as i32 - 1;
    match number {
        Number::F64 if cfg!(target_endian = "little") => [i32::MAX, top],
        Number::F64 => [top, i32::MAX],
        _ => [MAX_F32.to_bits() as i32; 2],
    }
}

impl RangeCheck {
    /// The runs lie within the payload.
    pub fn new(payload_size: usize, runs: &[Floats]) -> Result<Self> {
        let is_wide = runs.iter().all(|run| run.bytes.start % WORD + LANES * WORD <= payload_size);
        let width = if is_wide { LANES * WORD } else { WORD };
        let most = runs.iter().map(|run| run.bytes.len().div_ceil(width)).sum();
        let mut blocks: Vec<Block> = memory::with_capacity(most)?;
        for run in runs {
            let limits = limits_of(run.number);
            for (index, word) in run.bytes.clone().step_by(WORD).enumerate() {
                let has_word = |block: &mut Block| {
                    (block.at..block.at + width).contains(&word) && block.at % WORD == word % WORD
                };
                let mut block = blocks.pop_if(has_word).unwrap_or_else(|| {
                    // At the end of the payload, a block starts some words earlier.
                    let overhang = (word + width).saturating_sub(payload_size);
                    Block { at: word - overhang.next_multiple_of(WORD), limits: [i32::MAX; LANES] }
                });
                let limit = &mut block.limits[(word - block.at) / WORD];
                *limit = limits[index % 2].min(*limit);
                blocks.push(block);
            }
        }
        let whole = runs.iter().find(|run| runs.len() == 1 && run.bytes == (0..payload_size));
        let dense_limits = whole.map(|run| limits_of(run.number));
        Ok(Self { blocks, is_wide, payload_size, dense_limits })
    }

    /// Whether `count` payloads, `stride` bytes apart, are surely in range.
    #[inline(always)]
    pub fn passes(&self, payloads: &[u8], stride: usize, count: usize) -> bool {
        let Some(gaps) = count.checked_sub(1) else { return true };
        let payloads = &payloads[..gaps.saturating_mul(stride).saturating_add(self.payload_size)];
        if let Some(limits) = self.dense_limits.filter(|_| stride == self.payload_size)
            && let Some(last) = payloads.last_chunk::<{ DENSE_LANES * WORD }>()
        {
            let (mut faults, limits) = (Faults::<DENSE_LANES>::NONE, array(|i| limits[i % 2]));
            for words in payloads.as_chunks::<{ DENSE_LANES * WORD }>().0 {
                faults.note(pod_read_unaligned(words), limits);
            }
            faults.note(pod_read_unaligned(last), limits);
            return faults.is_clear();
        }
        // SAFETY: the payloads were just sliced, and the lanes are those that the blocks have.
        unsafe {
            match self.is_wide {
                true => self.blocks_pass::<LANES>(payloads.as_ptr(), stride, count),
                false => self.blocks_pass::<1>(payloads.as_ptr(), stride, count),
            }
        }
    }

    /// There must be `count` whole payloads, within which `N` lanes of each block lie.
    #[inline(always)]
    unsafe fn blocks_pass<const N: usize>(
        &self,
        first: *const u8,
        stride: usize,
        count: usize,
    ) -> bool {
        let mut faults = Faults::<N>::NONE;
        for Block { at, limits } in &self.blocks {
            for index in 0..count {
                // SAFETY: the caller vouches for the block.
                let words =
                    unsafe { first.add(index * stride + at).cast::<[i32; N]>().read_unaligned() };
                faults.note(words, array(|i| limits[i]));
            }
        }
        faults.is_clear()
    }
}

/// A lane is negative once a word in it has passed its limit.
struct Faults<const N: usize>([i32; N]);

impl<const N: usize> Faults<N> {
    const NONE: Self = Self([0; N]);

    #[inline(always)]
    fn note(&mut self, words: [i32; N], limits: [i32; N]) {
        self.0 = array(|i| self.0[i] | (limits[i] - (words[i] & i32::MAX)));
        super::keep_rolled();
    }

    #[inline(always)]
    fn is_clear(&self) -> bool {
        self.0.iter().fold(0, |all, fault| all | fault) >= 0
    }
}
