#![no_main]

#[path = "../../tests/support/allocator.rs"]
mod allocator;

use tickline_fuzz::datagrams::play_edited;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    play_edited(bytes, |body| allocator::allocations_in(body), |_, _| ());
});
