//! Hints that ask for cache lines ahead of their use. Any address or index is harmless.

/// Asks for an item that will soon be used.
#[inline(always)]
pub(crate) fn prefetch<T>(items: &[T], index: usize) {
    prefetch_address(items.as_ptr().wrapping_add(index).cast());
}

/// As [`prefetch`], for any address.
#[inline(always)]
pub(crate) fn prefetch_address(address: *const u8) {
    prefetch_to_level::<1>(address);
}

/// Asks for a byte that a later frame will use, without crowding the first-level cache.
#[inline(always)]
pub(crate) fn prefetch_for_later(bytes: &[u8], index: usize) {
    prefetch_to_level::<2>(bytes.as_ptr().wrapping_add(index));
}

#[inline(always)]
fn prefetch_to_level<const LEVEL: u8>(_address: *const u8) {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: a prefetch never faults, and changes nothing that a program can see.
    unsafe {
        use std::arch::x86_64::{_MM_HINT_T0, _MM_HINT_T1, _mm_prefetch};
        match LEVEL {
            1 => _mm_prefetch::<_MM_HINT_T0>(_address.cast()),
            _ => _mm_prefetch::<_MM_HINT_T1>(_address.cast()),
        }
    }
    #[cfg(target_arch = "aarch64")]
    // SAFETY: as above.
    unsafe {
        use std::arch::asm;
        match LEVEL {
            1 => {
                asm!("prfm pldl1keep, [{}]", in(reg) _address, options(readonly, nostack, preserves_flags))
            }
            _ => {
                asm!("prfm pldl2keep, [{}]", in(reg) _address, options(readonly, nostack, preserves_flags))
            }
        }
    }
}
