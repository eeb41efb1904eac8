//! The client's settings and statistics, and those of its parts.

use std::ffi::c_char;

use bytemuck::{Pod, Zeroable};

use super::client::{change_client, describe_client, tl_client, with_client};
use crate::Result;
use crate::clock::ClockConfig;
use crate::ffi::boundary::{SizedStruct, call, init, read_config};
use crate::ffi::clock::{give_log, tl_clock_stats, tl_delay_policy, tl_input_delay};
use crate::ffi::input::tl_input_client_stats;
use crate::ffi::predict::{code_of, mode_of, tl_correction, tl_predictor_stats};
use crate::ffi::snapshot::tl_interpolator_stats;
use crate::predict::PredictorConfig;
use crate::replication::{Client, ClientConfig, ClientStats};

/// The settings of a client.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
pub struct tl_client_config {
    /// Set by `tl_client_config_init`.
    pub size: u32,
    /// The most entities of each kind that it predicts at once, up to 4,096. Default 64.
    pub max_predicted: u32,
    /// After this many seconds of silence it connects afresh. Default 15.
    pub timeout: f64,
    /// As in `tl_predictor_config`.
    pub half_life: f64,
    /// As in `tl_predictor_config`.
    pub history_ticks: u32,
    /// As in `tl_predictor_config`.
    pub max_points_per_tick: u32,
    /// The `TL_RENDER_` mode in which predicted entities are drawn. Default `TL_RENDER_INTERPOLATE`.
    pub render_mode: u32,
    /// As in `tl_clock_config`.
    pub max_ticks_per_frame: u32,
    /// As in `tl_clock_config`.
    pub log_capacity: u32,
    /// Tells its first connection from any other. The default, 0, picks one on each run.
    pub token: u32,
}

impl SizedStruct for tl_client_config {}

impl Default for tl_client_config {
    fn default() -> Self {
        Self::describing(&ClientConfig::default())
    }
}

impl tl_client_config {
    fn describing(config: &ClientConfig) -> Self {
        Self {
            size: size_of::<Self>() as u32,
            max_predicted: config.max_predicted as u32,
            timeout: config.timeout,
            half_life: config.predictor.half_life,
            history_ticks: config.predictor.history_ticks as u32,
            max_points_per_tick: config.predictor.max_points_per_tick as u32,
            render_mode: code_of(config.predictor.input_authority_mode),
            max_ticks_per_frame: config.clock.max_ticks_per_frame,
            log_capacity: config.clock.log_capacity as u32,
            token: config.token,
        }
    }

    pub(super) fn to_core(self) -> Result<ClientConfig> {
        Ok(ClientConfig {
            timeout: self.timeout,
            max_predicted: self.max_predicted as usize,
            token: self.token,
            clock: ClockConfig {
                max_ticks_per_frame: self.max_ticks_per_frame,
                log_capacity: self.log_capacity as usize,
                ..ClockConfig::default()
            },
            predictor: PredictorConfig {
                half_life: self.half_life,
                history_ticks: self.history_ticks as usize,
                max_points_per_tick: self.max_points_per_tick as usize,
                input_authority_mode: mode_of("render_mode", self.render_mode)?,
                ..PredictorConfig::default()
            },
        })
    }
}

/// What a client has counted since it was created.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
pub struct tl_client_stats {
    /// Set to `sizeof(tl_client_stats)`.
    pub size: u32,
    /// The entities that it holds now.
    pub entities: u32,
    /// Datagrams sent.
    pub packets_sent: u64,
    /// Their total length.
    pub bytes_sent: u64,
    /// Well-formed datagrams received.
    pub packets_received: u64,
    /// Their total length.
    pub bytes_received: u64,
    /// Those of them that were repeats, too late, or for another connection.
    pub packets_ignored: u64,
    /// Connections begun.
    pub connections: u64,
    /// Frames in which the server corrected a prediction.
    pub corrections: u64,
    /// Exact states of entities that stayed interpolated, since `max_predicted` were in use.
    pub unpredicted: u64,
    /// Spawns and despawns that made way for newer ones, because the game has never polled.
    pub discarded_events: u64,
}

impl SizedStruct for tl_client_stats {}

impl From<ClientStats> for tl_client_stats {
    fn from(stats: ClientStats) -> Self {
        Self {
            size: 0,
            entities: stats.entities as u32,
            packets_sent: stats.packets_sent,
            bytes_sent: stats.bytes_sent,
            packets_received: stats.packets_received,
            bytes_received: stats.bytes_received,
            packets_ignored: stats.packets_ignored,
            connections: stats.connections,
            corrections: stats.corrections,
            unpredicted: stats.unpredicted,
            discarded_events: stats.discarded_events,
        }
    }
}

/// Fills in the defaults. Pass `sizeof(tl_client_config)`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tl_client_config_init(config: *mut tl_client_config, size: u32) -> i32 {
    call(|| unsafe { init("config", config, size) })
}

/// The settings that it was made with.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tl_client_get_config(
    client: tl_client,
    config: *mut tl_client_config,
) -> i32 {
    unsafe {
        describe_client(client, "config", config, |client| {
            Ok(tl_client_config::describing(client.config()))
        })
    }
}

/// As `tl_clock_set_render_policy`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tl_client_set_render_policy(
    client: tl_client,
    policy: *const tl_delay_policy,
) -> i32 {
    change_client(client, |client| {
        Ok(client.set_render_policy(unsafe { read_config("policy", policy) }?.try_into()?)?)
    })
}

/// As `tl_clock_get_render_policy`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tl_client_get_render_policy(
    client: tl_client,
    policy: *mut tl_delay_policy,
) -> i32 {
    let describe =
        |client: &Client| Ok(tl_delay_policy::describing(client.clock().config().render_policy));
    unsafe { describe_client(client, "policy", policy, describe) }
}

/// As `tl_clock_set_input_policy`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tl_client_set_input_policy(
    client: tl_client,
    policy: *const tl_delay_policy,
) -> i32 {
    change_client(client, |client| {
        Ok(client.set_input_policy(unsafe { read_config("policy", policy) }?.try_into()?)?)
    })
}

/// As `tl_clock_get_input_policy`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tl_client_get_input_policy(
    client: tl_client,
    policy: *mut tl_delay_policy,
) -> i32 {
    let describe =
        |client: &Client| Ok(tl_delay_policy::describing(client.clock().config().input_policy));
    unsafe { describe_client(client, "policy", policy, describe) }
}

/// As `tl_clock_set_input_delay`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tl_client_set_input_delay(
    client: tl_client,
    delay: *const tl_input_delay,
) -> i32 {
    change_client(client, |client| {
        Ok(client.set_input_delay(unsafe { read_config("delay", delay) }?.to_core()?)?)
    })
}

/// As `tl_clock_get_input_delay`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tl_client_get_input_delay(
    client: tl_client,
    delay: *mut tl_input_delay,
) -> i32 {
    let describe =
        |client: &Client| Ok(tl_input_delay::describing(client.clock().config().input_delay));
    unsafe { describe_client(client, "delay", delay, describe) }
}

/// As `tl_clock_read_log`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tl_client_read_log(
    client: tl_client,
    text: *mut c_char,
    capacity: u32,
    length: *mut u32,
) -> i32 {
    call(|| unsafe {
        give_log(text, capacity, length, |text| {
            with_client(client, |client| Ok(client.read_log(text)?))
        })
    })
}

/// What it has counted.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tl_client_get_stats(
    client: tl_client,
    stats: *mut tl_client_stats,
) -> i32 {
    unsafe { describe_client(client, "stats", stats, |client| Ok(client.stats().into())) }
}

/// What its clock has measured: the round trip, the delay, starved frames and more.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tl_client_get_clock_stats(
    client: tl_client,
    stats: *mut tl_clock_stats,
) -> i32 {
    unsafe { describe_client(client, "stats", stats, |client| Ok(client.clock().stats().into())) }
}

/// What has become of its inputs in this connection.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tl_client_get_input_stats(
    client: tl_client,
    stats: *mut tl_input_client_stats,
) -> i32 {
    unsafe { describe_client(client, "stats", stats, |client| Ok(client.stats().inputs.into())) }
}

/// What a kind's interpolator has counted in this connection.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tl_client_get_interpolator_stats(
    client: tl_client,
    kind: u32,
    stats: *mut tl_interpolator_stats,
) -> i32 {
    unsafe {
        describe_client(client, "stats", stats, |client| {
            Ok(client.interpolator_stats(kind as usize)?.into())
        })
    }
}

/// What a predicted entity's predictor has counted.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tl_client_get_predictor_stats(
    client: tl_client,
    entity: u64,
    stats: *mut tl_predictor_stats,
) -> i32 {
    unsafe {
        describe_client(client, "stats", stats, |client| Ok(client.predictor_stats(entity)?.into()))
    }
}

/// The last misprediction of a predicted entity, which names the field at fault.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tl_client_get_correction(
    client: tl_client,
    entity: u64,
    correction: *mut tl_correction,
) -> i32 {
    let describe = |client: &Client| Ok(client.correction(entity)?.unwrap_or_default().into());
    unsafe { describe_client(client, "correction", correction, describe) }
}
