//! Time and ticks.
//!
//! No other call reads a clock: pass in `tl_now`, or any steady time of your own. A tick rate is a
//! fraction, so that 60 or 60000/1001 a second stays exact.

use super::boundary::{Out, call, now};
use super::status::TL_OK;
use crate::time::{valid_tick, valid_time};
use crate::{TickRate, unwrap_tick16, unwrap_tick32};

/// Seconds on a monotonic clock that keeps counting while the machine is suspended.
#[unsafe(no_mangle)]
pub extern "C" fn tl_now() -> f64 {
    now()
}

/// The server time at which `tick` falls due, at `tick_rate / tick_rate_divisor` ticks a second.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tl_tick_to_time(
    tick_rate: u32,
    tick_rate_divisor: u32,
    tick: i64,
    time: *mut f64,
) -> i32 {
    call(|| {
        let time = unsafe { Out::required("time", time) }?;
        let rate = TickRate::new(tick_rate, tick_rate_divisor)?;
        time.set(rate.time_of(valid_tick("tick", tick)?));
        Ok(TL_OK)
    })
}

/// The last tick due at server time `time`; the exact inverse of `tl_tick_to_time`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tl_tick_from_time(
    tick_rate: u32,
    tick_rate_divisor: u32,
    time: f64,
    tick: *mut i64,
) -> i32 {
    call(|| {
        let tick = unsafe { Out::required("tick", tick) }?;
        let rate = TickRate::new(tick_rate, tick_rate_divisor)?;
        tick.set(rate.tick_at(valid_time("time", time)?));
        Ok(TL_OK)
    })
}

/// The tick nearest to `reference` whose low 16 bits are `wire`.
#[unsafe(no_mangle)]
pub extern "C" fn tl_tick_unwrap16(wire: u16, reference: i64) -> i64 {
    unwrap_tick16(wire, reference)
}

/// The tick nearest to `reference` whose low 32 bits are `wire`.
#[unsafe(no_mangle)]
pub extern "C" fn tl_tick_unwrap32(wire: u32, reference: i64) -> i64 {
    unwrap_tick32(wire, reference)
}
