//! Stands for any other Rust plugin of a game. Each brings its own copy of the standard library.

use std::panic;

/// Returns 1 if a panic was caught.
#[unsafe(no_mangle)]
pub extern "C" fn other_survives_a_panic() -> i32 {
    panic::set_hook(Box::new(|_| {}));
    panic::catch_unwind(|| panic!("on purpose")).is_err().into()
}
