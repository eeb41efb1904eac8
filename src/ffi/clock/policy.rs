//! Delay policies and input delay, which may change while the clock runs.

use bytemuck::{Pod, Zeroable};

use super::{CLOCKS, tl_clock};
use crate::clock::{Clock, ClockConfig, DelayPolicy, InputDelay, Span, Strategy};
use crate::error::in_range;
use crate::ffi::boundary::{SizedOut, SizedStruct, call, init, read_config};
use crate::ffi::status::TL_OK;
use crate::{Error, Result};

/// The buffer with the least sum of delay and stutter.
pub const TL_POLICY_AUTOMATIC: u32 = 0;
/// The buffer that lets a given share of packets come late.
pub const TL_POLICY_PERCENTILE: u32 = 1;
/// A moving average of what packets needed, which grows fast and shrinks slowly.
pub const TL_POLICY_MOVING_AVERAGE: u32 = 2;
/// Exactly `added_delay`, within the bounds.
pub const TL_POLICY_FIXED: u32 = 3;

/// Delays are in seconds.
pub const TL_UNIT_SECONDS: u32 = 0;
/// Delays are in milliseconds.
pub const TL_UNIT_MILLISECONDS: u32 = 1;
/// Delays are in ticks.
pub const TL_UNIT_TICKS: u32 = 2;

/// The length of one direction's buffer, measured from the fastest recent packets.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
pub struct tl_delay_policy {
    /// Set by `tl_delay_policy_init`.
    pub size: u32,
    /// A `TL_POLICY_`. Default `TL_POLICY_AUTOMATIC`.
    pub kind: u32,
    /// The `TL_UNIT_` of the three delays, each up to 60 s. Default `TL_UNIT_SECONDS`.
    pub unit: u32,
    /// Percentile: how many packets in a row may be lost, up to 64. Default 0.
    pub redundancy: u32,
    /// Added to what the policy chooses. Default 0.
    pub added_delay: f64,
    /// The shortest buffer. Default 0.
    pub min_delay: f64,
    /// The longest buffer. Default 0: no bound.
    pub max_delay: f64,
    /// Automatic: from 0.01 to 100. At the default, 1, one percent of starved frames or late inputs
    /// is worth 20 ms of delay.
    pub smoothness: f64,
    /// Percentile: the share of snapshots or inputs that may be late, from 0 to 50. Default 1.
    pub max_late_percent: f64,
    /// Moving average: seconds to follow a rise, up to 600. Default 0.05.
    pub grow_time: f64,
    /// Moving average: seconds to follow a fall, up to 600. Default 5.
    pub shrink_time: f64,
}

impl SizedStruct for tl_delay_policy {}

impl Default for tl_delay_policy {
    fn default() -> Self {
        Self {
            size: size_of::<Self>() as u32,
            smoothness: 1.0,
            max_late_percent: 1.0,
            grow_time: Strategy::GROW_TIME,
            shrink_time: Strategy::SHRINK_TIME,
            ..Self::zeroed()
        }
    }
}

impl TryFrom<tl_delay_policy> for DelayPolicy {
    type Error = Error;

    fn try_from(policy: tl_delay_policy) -> Result<Self> {
        let tl_delay_policy { smoothness, max_late_percent, redundancy, .. } = policy;
        let tl_delay_policy { grow_time, shrink_time, .. } = policy;
        let span = span_in(policy.unit)?;
        Ok(Self {
            strategy: match in_range("kind", policy.kind, 0, TL_POLICY_FIXED)? {
                TL_POLICY_AUTOMATIC => Strategy::Automatic { smoothness },
                TL_POLICY_PERCENTILE => Strategy::Percentile { max_late_percent, redundancy },
                TL_POLICY_MOVING_AVERAGE => Strategy::MovingAverage { grow_time, shrink_time },
                _ => Strategy::Fixed,
            },
            added_delay: span(policy.added_delay),
            min_delay: span(policy.min_delay),
            max_delay: span(policy.max_delay),
        })
    }
}

impl tl_delay_policy {
    /// The three delays must share a unit, as those set through C do.
    pub(crate) fn describing(policy: DelayPolicy) -> Self {
        let (unit, added_delay) = unit_and_amount(policy.added_delay);
        let [min_delay, max_delay] =
            [policy.min_delay, policy.max_delay].map(|span| unit_and_amount(span).1);
        let delays = Self { unit, added_delay, min_delay, max_delay, ..Self::default() };
        match policy.strategy {
            Strategy::Automatic { smoothness } => Self { smoothness, ..delays },
            Strategy::Percentile { max_late_percent, redundancy } => {
                Self { kind: TL_POLICY_PERCENTILE, max_late_percent, redundancy, ..delays }
            }
            Strategy::MovingAverage { grow_time, shrink_time } => {
                Self { kind: TL_POLICY_MOVING_AVERAGE, grow_time, shrink_time, ..delays }
            }
            Strategy::Fixed => Self { kind: TL_POLICY_FIXED, ..delays },
        }
    }
}

fn unit_and_amount(span: Span) -> (u32, f64) {
    match span {
        Span::Seconds(amount) => (TL_UNIT_SECONDS, amount),
        Span::Millis(amount) => (TL_UNIT_MILLISECONDS, amount),
        Span::Ticks(amount) => (TL_UNIT_TICKS, amount),
    }
}

fn span_in(unit: u32) -> Result<fn(f64) -> Span> {
    Ok(match in_range("unit", unit, 0, TL_UNIT_TICKS)? {
        TL_UNIT_SECONDS => Span::Seconds,
        TL_UNIT_MILLISECONDS => Span::Millis,
        _ => Span::Ticks,
    })
}

/// Lets some of the network's lag through, so that fewer ticks are predicted.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
pub struct tl_input_delay {
    /// Set by `tl_input_delay_init`.
    pub size: u32,
    /// The `TL_UNIT_` of `minimum`. Default `TL_UNIT_SECONDS`.
    pub unit: u32,
    /// The least delay, up to 1 s, rounded up to whole ticks. Default 0.
    pub minimum: f64,
    /// 1 adds as much delay, up to 1 s in all, as keeps within `max_resim_ticks`. Default 0.
    pub limit_resims: u32,
    /// The most ticks to re-simulate after a misprediction. Default 8.
    pub max_resim_ticks: u32,
}

impl SizedStruct for tl_input_delay {}

impl Default for tl_input_delay {
    fn default() -> Self {
        Self { size: size_of::<Self>() as u32, max_resim_ticks: 8, ..Self::zeroed() }
    }
}

impl tl_input_delay {
    pub(crate) fn describing(given: InputDelay) -> Self {
        let (unit, minimum) = unit_and_amount(given.minimum);
        let delay = Self { unit, minimum, ..Self::default() };
        let limited = |max_resim_ticks| Self { limit_resims: 1, max_resim_ticks, ..delay };
        given.max_resim_ticks.map_or(delay, limited)
    }

    pub(crate) fn to_core(self) -> Result<InputDelay> {
        let is_limited = in_range("limit_resims", self.limit_resims, 0, 1)? == 1;
        let minimum = span_in(self.unit)?(self.minimum);
        Ok(InputDelay::new(minimum, is_limited.then_some(self.max_resim_ticks)))
    }
}

/// Fills in the defaults. Pass `sizeof(tl_delay_policy)`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tl_delay_policy_init(policy: *mut tl_delay_policy, size: u32) -> i32 {
    call(|| unsafe { init("policy", policy, size) })
}

/// Fills in the defaults. Pass `sizeof(tl_input_delay)`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tl_input_delay_init(delay: *mut tl_input_delay, size: u32) -> i32 {
    call(|| unsafe { init("delay", delay, size) })
}

/// Chooses how far `render_time` trails the snapshots; null for the default. Playback eases there.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tl_clock_set_render_policy(
    clock: tl_clock,
    policy: *const tl_delay_policy,
) -> i32 {
    unsafe { set_policy(clock, policy, Clock::set_render_policy) }
}

/// Chooses how early inputs are sent; null for the default. The timeline eases there.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tl_clock_set_input_policy(
    clock: tl_clock,
    policy: *const tl_delay_policy,
) -> i32 {
    unsafe { set_policy(clock, policy, Clock::set_input_policy) }
}

unsafe fn set_policy(
    clock: tl_clock,
    policy: *const tl_delay_policy,
    setter: fn(&mut Clock, DelayPolicy) -> Result<()>,
) -> i32 {
    call(|| {
        let policy = unsafe { read_config("policy", policy) }?.try_into()?;
        setter(&mut *CLOCKS.locked(clock.id)?, policy)?;
        Ok(TL_OK)
    })
}

/// Chooses the input delay; null for none. Every tick still gets exactly one input.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tl_clock_set_input_delay(
    clock: tl_clock,
    delay: *const tl_input_delay,
) -> i32 {
    call(|| {
        let delay = unsafe { read_config("delay", delay) }?.to_core()?;
        CLOCKS.locked(clock.id)?.set_input_delay(delay)?;
        Ok(TL_OK)
    })
}

/// The render policy in force. Fields that its kind does not use hold their defaults.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tl_clock_get_render_policy(
    clock: tl_clock,
    policy: *mut tl_delay_policy,
) -> i32 {
    unsafe {
        get_setting(clock, "policy", policy, |c| tl_delay_policy::describing(c.render_policy))
    }
}

/// The input policy in force. Fields that its kind does not use hold their defaults.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tl_clock_get_input_policy(
    clock: tl_clock,
    policy: *mut tl_delay_policy,
) -> i32 {
    unsafe { get_setting(clock, "policy", policy, |c| tl_delay_policy::describing(c.input_policy)) }
}

/// The input delay as it was set. The delay now in effect is among the statistics.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tl_clock_get_input_delay(
    clock: tl_clock,
    delay: *mut tl_input_delay,
) -> i32 {
    unsafe { get_setting(clock, "delay", delay, |c| tl_input_delay::describing(c.input_delay)) }
}

unsafe fn get_setting<T: SizedStruct>(
    clock: tl_clock,
    name: &'static str,
    setting: *mut T,
    describe: fn(&ClockConfig) -> T,
) -> i32 {
    call(|| {
        let setting = unsafe { SizedOut::required(name, setting) }?;
        setting.set(describe(CLOCKS.shared(clock.id)?.config()));
        Ok(TL_OK)
    })
}
