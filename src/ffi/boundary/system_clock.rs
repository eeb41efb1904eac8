//! The only place that reads a clock.

/// Seconds on a monotonic clock that keeps counting while the machine is suspended.
#[cfg(all(unix, not(target_os = "emscripten")))]
pub fn now() -> f64 {
    // Linux stops its monotonic clock during suspension; Apple's systems do not.
    #[cfg(any(target_os = "linux", target_os = "android"))]
    const CLOCK: libc::clockid_t = libc::CLOCK_BOOTTIME;
    #[cfg(not(any(target_os = "linux", target_os = "android")))]
    const CLOCK: libc::clockid_t = libc::CLOCK_MONOTONIC;

    // SAFETY: zeros are a valid `timespec`, and the call writes nothing else.
    let time = unsafe {
        let mut time: libc::timespec = std::mem::zeroed();
        libc::clock_gettime(CLOCK, &raw mut time);
        time
    };
    time.tv_sec as f64 + time.tv_nsec as f64 * 1e-9
}

/// Seconds on the page's monotonic clock.
#[cfg(target_os = "emscripten")]
pub fn now() -> f64 {
    // Not `clock_gettime`: the size of its `timespec` differs between versions of Emscripten.
    unsafe extern "C" {
        safe fn emscripten_get_now() -> f64;
    }
    emscripten_get_now() / 1e3
}

/// Seconds on a monotonic clock that keeps counting while the machine is suspended.
#[cfg(not(unix))]
pub fn now() -> f64 {
    // On Windows this is the performance counter, which runs on through sleep.
    static EPOCH: once_cell::sync::Lazy<std::time::Instant> =
        once_cell::sync::Lazy::new(std::time::Instant::now);
    EPOCH.elapsed().as_secs_f64()
}
