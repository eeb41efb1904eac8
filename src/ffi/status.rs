//! Statuses and errors.
//!
//! Any call may return these errors. Outcomes are unique across the library, and each stands in the
//! section of the calls that give it.

// Outcomes take ranges by area: clock 10, snapshots 20, inputs 40, prediction 60, rewind 80,
// motion 100, link 120, server and client 140.

use std::ffi::c_char;

use super::boundary::last_error;

/// The version of the ABI that this header describes. It rises whenever something is added.
pub const TL_ABI_VERSION: u32 = 2;

/// The call did what was asked.
pub const TL_OK: i32 = 0;
/// A required pointer was null.
pub const TL_ERROR_NULL: i32 = -1;
/// A handle was null, destroyed or of another type.
pub const TL_ERROR_HANDLE: i32 = -2;
/// A value was not finite, out of range or at odds with another.
pub const TL_ERROR_ARGUMENT: i32 = -3;
/// A buffer or stride was too short, or a struct's `size` was not set.
pub const TL_ERROR_BUFFER: i32 = -4;
/// A request went past a stated limit or a configured capacity.
pub const TL_ERROR_LIMIT: i32 = -5;
/// The system had no memory to give.
pub const TL_ERROR_MEMORY: i32 = -6;
/// A packet was truncated or made no sense.
pub const TL_ERROR_PACKET: i32 = -7;
/// The other end uses another tick rate, input size or schema.
pub const TL_ERROR_MISMATCH: i32 = -8;
/// No such entity, tick or record is held.
pub const TL_ERROR_NOT_FOUND: i32 = -9;
/// The call does not suit the object's role or present state.
pub const TL_ERROR_STATE: i32 = -10;
/// A bug in Tickline. The object may be half changed: destroy it.
pub const TL_ERROR_INTERNAL: i32 = -11;

/// The loaded library's ABI version. It serves any program built with this `TL_ABI_VERSION` or less.
#[unsafe(no_mangle)]
pub extern "C" fn tl_abi_version() -> u32 {
    TL_ABI_VERSION
}

/// This thread's last error as UTF-8: the argument and the rule it broke. Never null. The thread's
/// next error overwrites it.
#[unsafe(no_mangle)]
pub extern "C" fn tl_last_error() -> *const c_char {
    last_error()
}
