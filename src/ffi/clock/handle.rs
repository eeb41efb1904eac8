//! Creating a clock, feeding it and reading its frames.

use std::ffi::c_char;

use bytemuck::{Pod, Zeroable};

use crate::clock::{Clock, ClockConfig, Echo, Feed, LogRead, Role};
use crate::error::in_range;
use crate::ffi::boundary::{
    Checked, Out, SizedOut, SizedStruct, Table, Tag, bytes_mut, call, init, read_config,
};
use crate::ffi::frame::tl_frame;
use crate::ffi::status::TL_OK;
use crate::time::{valid_tick, valid_time};
use crate::{Error, ErrorKind, Result, TickRate};

/// Drop the packet: its time cannot be right, or its session is over.
pub const TL_CLOCK_REJECTED: i32 = 10;
/// The server has restarted. Clear everything that holds times, then use the packet.
pub const TL_CLOCK_RESET: i32 = 11;
/// The clock cannot tell yet; the result is zero.
pub const TL_CLOCK_NOT_READY: i32 = 12;
/// The text is good, but events were dropped since the last read. A `lost` line marks the place.
pub const TL_CLOCK_LOG_OVERFLOW: i32 = 13;

/// A clock that follows a server, or any other sender of timestamps.
pub const TL_CLOCK_ROLE_CLIENT: u32 = 0;
/// The clock of a server or host. Its time runs with the caller's.
pub const TL_CLOCK_ROLE_AUTHORITY: u32 = 1;

/// For `tl_clock_feed_snapshot`: the sender announces that silence may follow.
pub const TL_CLOCK_FEED_RESTING: u32 = 1;

/// Gives each frame its times and ticks. Feed it what arrives, then call `tl_clock_advance`.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Pod, Zeroable)]
pub struct tl_clock {
    pub id: u64,
}

pub(crate) static CLOCKS: Table<Clock> = Table::new(Tag::Clock, "clock");

/// The settings that a clock keeps for life. Policies and input delay have their own calls.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
pub struct tl_clock_config {
    /// Set by `tl_clock_config_init`.
    pub size: u32,
    /// A `TL_CLOCK_ROLE_`. Default `TL_CLOCK_ROLE_CLIENT`.
    pub role: u32,
    /// Ticks in every `tick_rate_divisor` seconds, from 1 to 1,000 Hz. Default 60. Zero makes a
    /// clock with no ticks and no input lead, for a relayed sender or a single stream.
    pub tick_rate: u32,
    /// Default 1. For 59.94 Hz, use 60000 and 1001.
    pub tick_rate_divisor: u32,
    /// Snapshots a second, from 0.1 to 1,000. Only a first guess. Default 20.
    pub snapshot_rate: f64,
    /// An authority's time at its first frame, in seconds. Default 0.
    pub start_time: f64,
    /// Ticks added to `start_time`. Default 0.
    pub start_tick: i64,
    /// The most ticks that one frame may have, up to 65,536; older ones are skipped. Default 16.
    pub max_ticks_per_frame: u32,
    /// An authority's session. The default, 0, picks a new one on each run.
    pub session: u32,
    /// Bytes of event log to hold between reads, from 1 KB to 256 MB. Default 0: no log.
    pub log_capacity: u32,
    /// Zero.
    pub reserved: u32,
}

impl SizedStruct for tl_clock_config {
    fn reserved(&self) -> u32 {
        self.reserved
    }
}

impl Default for tl_clock_config {
    fn default() -> Self {
        let config = ClockConfig::default();
        let (tick_rate, tick_rate_divisor) = TickRate::DEFAULT.fraction();
        Self {
            size: size_of::<Self>() as u32,
            tick_rate,
            tick_rate_divisor,
            snapshot_rate: config.snapshot_rate,
            max_ticks_per_frame: config.max_ticks_per_frame,
            ..Self::zeroed()
        }
    }
}

impl TryFrom<tl_clock_config> for ClockConfig {
    type Error = Error;

    fn try_from(config: tl_clock_config) -> Result<Self> {
        let role = in_range("role", config.role, TL_CLOCK_ROLE_CLIENT, TL_CLOCK_ROLE_AUTHORITY)?;
        let tick_rate = optional_rate(config.tick_rate, config.tick_rate_divisor)?;
        let tick_time = match (valid_tick("start_tick", config.start_tick)?, tick_rate) {
            (0, _) => 0.0,
            (tick, Some(rate)) => rate.time_of(tick),
            (_, None) => return Err(Error::argument("start_tick", "needs a tick_rate")),
        };
        Ok(Self {
            role: if role == TL_CLOCK_ROLE_CLIENT { Role::Client } else { Role::Authority },
            tick_rate,
            snapshot_rate: config.snapshot_rate,
            max_ticks_per_frame: config.max_ticks_per_frame,
            start_time: config.start_time + tick_time,
            session: config.session,
            log_capacity: config.log_capacity as usize,
            ..Self::default()
        })
    }
}

fn optional_rate(ticks: u32, seconds: u32) -> Result<Option<TickRate>> {
    (ticks != 0).then(|| TickRate::new(ticks, seconds)).transpose()
}

pub(crate) fn feed_status(feed: Feed) -> i32 {
    match feed {
        Feed::Accepted => TL_OK,
        Feed::Rejected => TL_CLOCK_REJECTED,
        Feed::Reset => TL_CLOCK_RESET,
    }
}

/// Fills in the defaults. Pass `sizeof(tl_clock_config)`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tl_clock_config_init(config: *mut tl_clock_config, size: u32) -> i32 {
    call(|| unsafe { init("config", config, size) })
}

/// A null `config` makes a client at 60 Hz.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tl_clock_create(
    config: *const tl_clock_config,
    clock: *mut tl_clock,
) -> i32 {
    call(|| {
        let clock = unsafe { Out::required("clock", clock) }?;
        let config = unsafe { read_config("config", config) }?.try_into()?;
        clock.set(tl_clock { id: CLOCKS.insert(Clock::new(&config)?)? });
        Ok(TL_OK)
    })
}

/// A null handle is ignored.
#[unsafe(no_mangle)]
pub extern "C" fn tl_clock_destroy(clock: tl_clock) -> i32 {
    call(|| CLOCKS.remove(clock.id).and(Ok(TL_OK)))
}

/// Forgets all but the settings and the unread log, and raises the generation. An authority starts
/// again from its start time in a new session.
#[unsafe(no_mangle)]
pub extern "C" fn tl_clock_clear(clock: tl_clock) -> i32 {
    call(|| {
        CLOCKS.locked(clock.id)?.clear();
        Ok(TL_OK)
    })
}

/// Begins a frame at local time `now`, which must not be earlier than the last frame's.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tl_clock_advance(clock: tl_clock, now: f64, frame: *mut tl_frame) -> i32 {
    call(|| {
        let frame = unsafe { SizedOut::required("frame", frame) }?;
        frame.set(CLOCKS.locked(clock.id)?.advance(now)?.into());
        Ok(TL_OK)
    })
}

/// The last frame again. After a reset it is one that has not started.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tl_clock_get_frame(clock: tl_clock, frame: *mut tl_frame) -> i32 {
    call(|| {
        let frame = unsafe { SizedOut::required("frame", frame) }?;
        frame.set(CLOCKS.shared(clock.id)?.frame().into());
        Ok(TL_OK)
    })
}

/// Notes a snapshot stamped `server_time` that came at local time `arrival`. The same stamp may be
/// fed again. `flags` is 0 or `TL_CLOCK_FEED_RESTING`. Gives `TL_OK`, `TL_CLOCK_REJECTED` or
/// `TL_CLOCK_RESET`; or `TL_ERROR_STATE` if `arrival` is from another time source than the frames.
#[unsafe(no_mangle)]
pub extern "C" fn tl_clock_feed_snapshot(
    clock: tl_clock,
    arrival: f64,
    server_time: f64,
    flags: u32,
) -> i32 {
    call(|| {
        let resting = in_range("flags", flags, 0, TL_CLOCK_FEED_RESTING)? != 0;
        Ok(feed_status(CLOCKS.locked(clock.id)?.feed_snapshot(arrival, server_time, resting)?))
    })
}

/// As `tl_clock_feed_snapshot`, for datagram `index` of the `count`, up to 65,536, that carry one
/// stamp. Playback then allows for the lateness and loss of each. Repeats of a part are harmless.
#[unsafe(no_mangle)]
pub extern "C" fn tl_clock_feed_snapshot_part(
    clock: tl_clock,
    arrival: f64,
    server_time: f64,
    flags: u32,
    index: u32,
    count: u32,
) -> i32 {
    call(|| {
        let resting = in_range("flags", flags, 0, TL_CLOCK_FEED_RESTING)? != 0;
        let mut clock = CLOCKS.locked(clock.id)?;
        Ok(feed_status(clock.feed_snapshot_part(arrival, server_time, resting, index, count)?))
    })
}

/// For games with their own input packets: one that `left` at a local time `arrived` at a server
/// time, and the server said so at `sent`. Feed every packet's echo, in the order they reached the
/// server: a gap counts as loss. Outcomes are as for a snapshot.
#[unsafe(no_mangle)]
pub extern "C" fn tl_clock_feed_echo(
    clock: tl_clock,
    arrival: f64,
    left: f64,
    arrived: f64,
    sent: f64,
) -> i32 {
    let echo = Echo { left, arrived, sent };
    call(|| Ok(feed_status(CLOCKS.locked(clock.id)?.feed_echo(arrival, echo)?)))
}

/// For games with their own packets: the server's session and tick rate (0 for none), before the
/// packet's times are fed. A new session gives `TL_CLOCK_RESET`, an earlier one
/// `TL_CLOCK_REJECTED`, and another rate `TL_ERROR_MISMATCH`.
#[unsafe(no_mangle)]
pub extern "C" fn tl_clock_feed_session(
    clock: tl_clock,
    arrival: f64,
    session: u32,
    tick_rate: u32,
    tick_rate_divisor: u32,
) -> i32 {
    call(|| {
        let rate = optional_rate(tick_rate, tick_rate_divisor)?;
        Ok(feed_status(CLOCKS.locked(clock.id)?.feed_session(arrival, session, rate)?))
    })
}

/// The server's session. A client's is 0 until it has heard one.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tl_clock_get_session(clock: tl_clock, session: *mut u32) -> i32 {
    call(|| {
        let session = unsafe { Out::required("session", session) }?;
        session.set(CLOCKS.shared(clock.id)?.session());
        Ok(TL_OK)
    })
}

/// The tick rate in lowest terms; 0 and 1 for a clock that has none.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tl_clock_get_tick_rate(
    clock: tl_clock,
    tick_rate: *mut u32,
    tick_rate_divisor: *mut u32,
) -> i32 {
    call(|| {
        let tick_rate = unsafe { Out::required("tick_rate", tick_rate) }?;
        let divisor = unsafe { Out::required("tick_rate_divisor", tick_rate_divisor) }?;
        let rate = CLOCKS.shared(clock.id)?.tick_rate();
        let (ticks, seconds) = rate.map_or((0, 1), TickRate::fraction);
        tick_rate.set(ticks);
        divisor.set(seconds);
        Ok(TL_OK)
    })
}

/// The server's time at `local_time`. Gives `TL_CLOCK_NOT_READY` before a client's first packet or
/// an authority's first frame.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tl_clock_server_time_at(
    clock: tl_clock,
    local_time: f64,
    server_time: *mut f64,
) -> i32 {
    unsafe { convert(clock, local_time, server_time, Clock::server_time_at) }
}

/// The server time at which a packet sent at `local_time` should arrive. Gives `TL_CLOCK_NOT_READY`
/// before a client's first echo or pong.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tl_clock_arrival_time(
    clock: tl_clock,
    local_time: f64,
    server_time: *mut f64,
) -> i32 {
    unsafe { convert(clock, local_time, server_time, Clock::arrival_time) }
}

unsafe fn convert(
    clock: tl_clock,
    local_time: f64,
    server_time: *mut f64,
    conversion: fn(&Clock, f64) -> Option<f64>,
) -> i32 {
    call(|| {
        let server_time = unsafe { Out::required("server_time", server_time) }?;
        let local_time = valid_time("local_time", local_time)?;
        let time = conversion(&*CLOCKS.shared(clock.id)?, local_time);
        server_time.set(time.unwrap_or(0.0));
        Ok(time.map_or(TL_CLOCK_NOT_READY, |_| TL_OK))
    })
}

/// Moves up to `capacity` bytes of the event log into `text`, with no zero at the end. Append them
/// to a file until `length` is 0. Gives `TL_OK` or `TL_CLOCK_LOG_OVERFLOW`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tl_clock_read_log(
    clock: tl_clock,
    text: *mut c_char,
    capacity: u32,
    length: *mut u32,
) -> i32 {
    call(|| unsafe {
        give_log(text, capacity, length, |text| Ok(CLOCKS.locked(clock.id)?.read_log(text)?))
    })
}

pub(crate) unsafe fn give_log(
    text: *mut c_char,
    capacity: u32,
    length: *mut u32,
    read: impl FnOnce(&mut [u8]) -> Checked<LogRead>,
) -> Checked<i32> {
    let length = unsafe { Out::required("length", length) }?;
    let text = unsafe { bytes_mut("text", text.cast(), capacity) }?;
    if text.is_empty() {
        return Err(Error::new(ErrorKind::Buffer, "capacity", "must be at least 1").into());
    }
    let read = read(text)?;
    length.set(read.len as u32);
    Ok(if read.overflowed { TL_CLOCK_LOG_OVERFLOW } else { TL_OK })
}
