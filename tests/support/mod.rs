//! Shared by the test programs: a counting allocator, seeded property tests, and the last error.

#![allow(dead_code, unsafe_code, reason = "each test program uses a part of this")]

mod allocator;

use std::ffi::CStr;

use proptest::test_runner::{Config, RngSeed};

#[allow(unused_imports, reason = "some test programs count nothing")]
pub use allocator::*;

/// For `#![proptest_config(seeded(256))]`: the same cases on every run.
pub fn seeded(cases: u32) -> Config {
    Config {
        cases,
        rng_seed: RngSeed::Fixed(0x71C4),
        failure_persistence: None,
        ..Config::default()
    }
}

pub fn last_error() -> String {
    // SAFETY: the pointer is never null and its text ends in a zero.
    unsafe { CStr::from_ptr(tickline::ffi::tl_last_error()) }.to_str().unwrap().to_owned()
}
