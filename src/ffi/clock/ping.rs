//! The ping and its reply.

use std::ffi::c_void;

use super::{CLOCKS, feed_status, tl_clock};
use crate::clock::MAX_PING_SIZE;
use crate::ffi::boundary::{Out, bytes, bytes_mut, call};
use crate::ffi::status::TL_OK;

/// The most bytes that a ping or a pong takes.
pub const TL_MAX_PING_SIZE: u32 = 39;
const _: () = assert!(TL_MAX_PING_SIZE as usize == MAX_PING_SIZE);

/// Writes a ping that leaves at local time `now`, for games that want the time but send no inputs.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tl_clock_write_ping(
    clock: tl_clock,
    now: f64,
    ping: *mut c_void,
    capacity: u32,
    length: *mut u32,
) -> i32 {
    call(|| {
        let length = unsafe { Out::required("length", length) }?;
        let ping = unsafe { bytes_mut("ping", ping, capacity) }?;
        length.set(CLOCKS.shared(clock.id)?.write_ping(now, ping)? as u32);
        Ok(TL_OK)
    })
}

/// On an authority: writes the reply to a ping that came at local time `arrival`, to be sent at
/// `now`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tl_clock_write_pong(
    clock: tl_clock,
    arrival: f64,
    now: f64,
    ping: *const c_void,
    ping_length: u32,
    pong: *mut c_void,
    capacity: u32,
    length: *mut u32,
) -> i32 {
    call(|| {
        let length = unsafe { Out::required("length", length) }?;
        let ping = unsafe { bytes("ping", ping, ping_length) }?;
        let pong = unsafe { bytes_mut("pong", pong, capacity) }?;
        length.set(CLOCKS.shared(clock.id)?.write_pong(arrival, now, ping, pong)? as u32);
        Ok(TL_OK)
    })
}

/// Reads the reply to a ping. Gives `TL_OK`, `TL_CLOCK_REJECTED` or `TL_CLOCK_RESET`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tl_clock_feed_pong(
    clock: tl_clock,
    arrival: f64,
    pong: *const c_void,
    length: u32,
) -> i32 {
    call(|| {
        let pong = unsafe { bytes("pong", pong, length) }?;
        Ok(feed_status(CLOCKS.locked(clock.id)?.feed_pong(arrival, pong)?))
    })
}
