//! An allocator that counts, and can be made to run out.

#![allow(dead_code, unsafe_code, reason = "each program uses a part of this")]

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;

thread_local! {
    static ALLOCATIONS: Cell<u64> = const { Cell::new(0) };
    static BYTES_HELD: Cell<isize> = const { Cell::new(0) };
    static ALLOCATIONS_LEFT: Cell<u64> = const { Cell::new(u64::MAX) };
}

struct Counting;

// SAFETY: it only counts, or refuses, and leaves the rest to the system's allocator.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        let Some(left) = ALLOCATIONS_LEFT.get().checked_sub(1) else {
            return std::ptr::null_mut();
        };
        ALLOCATIONS_LEFT.set(left);
        ALLOCATIONS.set(ALLOCATIONS.get() + 1);
        BYTES_HELD.set(BYTES_HELD.get().wrapping_add_unsigned(layout.size()));
        // SAFETY: the caller's contract is the same.
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        BYTES_HELD.set(BYTES_HELD.get().wrapping_sub_unsigned(layout.size()));
        // SAFETY: the caller's contract is the same.
        unsafe { System.dealloc(pointer, layout) }
    }
}

#[global_allocator]
static ALLOCATOR: Counting = Counting;

/// How often this thread allocates while `body` runs.
pub fn allocations_in(body: impl FnOnce()) -> u64 {
    let before = ALLOCATIONS.get();
    body();
    ALLOCATIONS.get() - before
}

/// The heap bytes that this thread has allocated, less those that it has freed.
pub fn bytes_held() -> isize {
    BYTES_HELD.get()
}

/// What `body` returns, and how many more heap bytes this thread holds afterwards.
pub fn bytes_kept_by<T>(body: impl FnOnce() -> T) -> (T, isize) {
    let before = BYTES_HELD.get();
    let value = body();
    (value, BYTES_HELD.get() - before)
}

/// Runs `body` on a system whose memory runs out after `allowed` allocations.
pub fn with_memory_for<T>(allowed: u64, body: impl FnOnce() -> T) -> T {
    ALLOCATIONS_LEFT.set(allowed);
    let value = body();
    ALLOCATIONS_LEFT.set(u64::MAX);
    value
}
