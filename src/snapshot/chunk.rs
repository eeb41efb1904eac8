//! Batches are taken 64 entities at a time, so that any set of them is one word.

use std::ops::Range;

pub(super) const CHUNK: usize = crate::layout::BlendList::CAPACITY;

/// The set of each one of a chunk. Masking these vectorizes where shifting does not.
pub(super) const SINGLETONS: [u64; CHUNK] = {
    let (mut sets, mut index) = ([0; CHUNK], 0);
    while index < CHUNK {
        sets[index] = 1 << index;
        index += 1;
    }
    sets
};

#[inline]
pub(super) fn chunks(count: usize) -> impl Iterator<Item = Range<usize>> {
    (0..count.div_ceil(CHUNK)).map(move |chunk| chunk * CHUNK..count.min((chunk + 1) * CHUNK))
}

/// The set of the first `len`, which is not zero.
#[inline(always)]
pub(super) fn all_of(len: usize) -> u64 {
    u64::MAX >> (CHUNK - len)
}

/// Puts a slot in its chunk's set, or takes it out.
#[inline]
pub(super) fn set_member(sets: &mut [u64], slot: usize, is_member: bool) {
    let (set, bit) = (&mut sets[slot / CHUNK], slot % CHUNK);
    *set = *set & !(1 << bit) | u64::from(is_member) << bit;
}

/// The set of the bytes that have `flag`, which is one bit.
#[inline(always)]
pub(super) fn having(bytes: &[u8; CHUNK], flag: u8) -> u64 {
    const LOW_BITS: u64 = 0x0101_0101_0101_0101;
    /// Multiplying by this lines up the low bit of each byte in the top byte.
    const GATHER: u64 = 0x0102_0408_1020_4080;
    let words = bytemuck::cast::<_, [u64; CHUNK / 8]>(*bytes).map(u64::from_le);
    if words.iter().fold(0, |any, word| any | word) >> flag.trailing_zeros() & LOW_BITS == 0 {
        return 0;
    }
    words.iter().rev().fold(0, |set, word| {
        let bits = word >> flag.trailing_zeros() & LOW_BITS;
        set << 8 | bits.wrapping_mul(GATHER) >> 56
    })
}

/// The members of a set, from the lowest up.
#[inline(always)]
pub(super) fn members(mut set: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = std::num::NonZero::new(set)?.trailing_zeros();
        set &= set - 1;
        Some(lowest as usize)
    })
}
