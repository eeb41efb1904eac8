//! A link's conditions, and the presets for them.

use std::ffi::c_char;

use bytemuck::{Pod, Zeroable};

use crate::error::in_range;
use crate::ffi::boundary::{SizedOut, SizedStruct, call, init};
use crate::ffi::status::TL_OK;
use crate::link::{Conditions, Preset};

/// No delay and no loss.
pub const TL_LINK_PRESET_PERFECT: u32 = 0;
/// A wired local network.
pub const TL_LINK_PRESET_LAN: u32 = 1;
/// Wired broadband to a nearby server.
pub const TL_LINK_PRESET_CABLE: u32 = 2;
/// Broadband behind a busy wireless network, which stalls now and then.
pub const TL_LINK_PRESET_WIFI: u32 = 3;
/// A cellular network.
pub const TL_LINK_PRESET_MOBILE: u32 = 4;
/// A low-orbit satellite service, which loses packets in bursts.
pub const TL_LINK_PRESET_SATELLITE: u32 = 5;
/// Everything at once: the link to test on.
pub const TL_LINK_PRESET_BAD: u32 = 6;

/// What a link does to packets. Durations are up to 60 s. The defaults are a perfect link.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
pub struct tl_link_conditions {
    /// Set by `tl_link_conditions_init`.
    pub size: u32,
    /// Zero.
    pub reserved: u32,
    /// The least seconds that a packet takes, one way. Default 0.
    pub delay: f64,
    /// The mean seconds of a random extra delay: mostly small, and never over 8 times this. It
    /// keeps packets in order. Default 0.
    pub jitter: f64,
    /// The share of packets lost, from 0 to 1, however they are bunched. Default 0.
    pub loss: f64,
    /// The mean number of packets lost in a row, up to 10,000. Default 1: losses are independent.
    pub loss_burst: f64,
    /// The share of surviving packets that arrive twice, from 0 to 1. Default 0.
    pub duplication: f64,
    /// The share of surviving packets held back for others to overtake, from 0 to 1. Default 0.
    pub reordering: f64,
    /// The seconds for which such a packet is held back. Default 0.06.
    pub reorder_delay: f64,
    /// Stalls for each second of free flow, up to 100. A stall holds packets, then frees them all.
    /// Default 0.
    pub stall_rate: f64,
    /// The seconds that a stall lasts. Default 0.1.
    pub stall_duration: f64,
}

impl SizedStruct for tl_link_conditions {
    fn reserved(&self) -> u32 {
        self.reserved
    }
}

impl Default for tl_link_conditions {
    fn default() -> Self {
        Conditions::default().into()
    }
}

impl From<Conditions> for tl_link_conditions {
    fn from(conditions: Conditions) -> Self {
        Self {
            size: size_of::<Self>() as u32,
            reserved: 0,
            delay: conditions.delay,
            jitter: conditions.jitter,
            loss: conditions.loss,
            loss_burst: conditions.loss_burst,
            duplication: conditions.duplication,
            reordering: conditions.reordering,
            reorder_delay: conditions.reorder_delay,
            stall_rate: conditions.stall_rate,
            stall_duration: conditions.stall_duration,
        }
    }
}

impl From<tl_link_conditions> for Conditions {
    fn from(given: tl_link_conditions) -> Self {
        Self::steady(given.delay)
            .with_jitter(given.jitter)
            .with_loss(given.loss, given.loss_burst)
            .with_duplication(given.duplication)
            .with_reordering(given.reordering, given.reorder_delay)
            .with_stalls(given.stall_rate, given.stall_duration)
    }
}

/// Fills in the defaults. Pass `sizeof(tl_link_conditions)`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tl_link_conditions_init(
    conditions: *mut tl_link_conditions,
    size: u32,
) -> i32 {
    call(|| unsafe { init("conditions", conditions, size) })
}

/// Fills `conditions`, whose `size` is set, from a `TL_LINK_PRESET_` constant.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tl_link_preset_conditions(
    preset: u32,
    conditions: *mut tl_link_conditions,
) -> i32 {
    call(|| {
        let index = in_range("preset", preset as usize, 0, Preset::ALL.len() - 1)?;
        let conditions = unsafe { SizedOut::required("conditions", conditions) }?;
        conditions.set(Preset::ALL[index].conditions().into());
        Ok(TL_OK)
    })
}

/// A preset's name, such as "wifi", which is never freed. Null past the last preset, so a menu can
/// count up from 0.
#[unsafe(no_mangle)]
pub extern "C" fn tl_link_preset_name(preset: u32) -> *const c_char {
    Preset::ALL.get(preset as usize).map_or(std::ptr::null(), |preset| preset.c_name().as_ptr())
}
