#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| tickline_fuzz::wire::read_edited(bytes, |_, _| ()));
