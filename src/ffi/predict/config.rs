//! A predictor's settings.

use bytemuck::{Pod, Zeroable};

use crate::ffi::boundary::{SizedStruct, call, init};
use crate::predict::{PredictorConfig, RenderMode, Role};
use crate::{Error, Result, TickRate};

/// Draw between the last two ticks, through any points recorded inside the last. One tick late.
pub const TL_RENDER_INTERPOLATE: u32 = 0;
/// Draw onwards from the last two ticks. On time, but it overshoots a bounce.
pub const TL_RENDER_EXTRAPOLATE: u32 = 1;
/// Draw a partial step that the game takes from the last tick. On time and exact.
pub const TL_RENDER_PREDICT: u32 = 2;

/// The local player steers the entity, on a client or on the host.
pub const TL_PREDICTOR_ROLE_INPUT_AUTHORITY: u32 = 0;
/// This machine decides the entity's state, but nobody here steers it.
pub const TL_PREDICTOR_ROLE_STATE_AUTHORITY: u32 = 1;
/// Neither: the entity is simulated here only as a guess.
pub const TL_PREDICTOR_ROLE_PROXY: u32 = 2;

/// Settings for `tl_predictor_create`. Tolerances and snap distances are in the layout's fields.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
pub struct tl_predictor_config {
    /// Set by `tl_predictor_config_init`.
    pub size: u32,
    /// The clock's ticks in every `tick_rate_divisor` seconds. Default 60.
    pub tick_rate: u32,
    /// Default 1.
    pub tick_rate_divisor: u32,
    /// How many ticks are remembered, from 2 to 4,096. It must span a round trip. Default 128.
    pub history_ticks: u32,
    /// Seconds in which the visible error halves, up to 10. Zero hides nothing. Default 0.1.
    pub half_life: f64,
    /// How many points one tick may have inside it, up to 64. Default 4.
    pub max_points_per_tick: u32,
    /// The role to begin with. Default `TL_PREDICTOR_ROLE_INPUT_AUTHORITY`.
    pub role: u32,
    /// The `TL_RENDER_` mode of the input authority. All three default to `TL_RENDER_INTERPOLATE`.
    pub input_authority_mode: u32,
    /// The mode of the state authority.
    pub state_authority_mode: u32,
    /// The mode of a proxy.
    pub proxy_mode: u32,
    /// Zero.
    pub reserved: u32,
}

impl SizedStruct for tl_predictor_config {
    fn reserved(&self) -> u32 {
        self.reserved
    }
}

impl Default for tl_predictor_config {
    fn default() -> Self {
        let config = PredictorConfig::default();
        let (tick_rate, tick_rate_divisor) = config.tick_rate.fraction();
        Self {
            size: size_of::<Self>() as u32,
            tick_rate,
            tick_rate_divisor,
            history_ticks: config.history_ticks as u32,
            half_life: config.half_life,
            max_points_per_tick: config.max_points_per_tick as u32,
            role: TL_PREDICTOR_ROLE_INPUT_AUTHORITY,
            input_authority_mode: code_of(config.input_authority_mode),
            state_authority_mode: code_of(config.state_authority_mode),
            proxy_mode: code_of(config.proxy_mode),
            reserved: 0,
        }
    }
}

pub(super) fn config_of(config: tl_predictor_config) -> Result<PredictorConfig> {
    Ok(PredictorConfig {
        tick_rate: TickRate::new(config.tick_rate, config.tick_rate_divisor)?,
        history_ticks: config.history_ticks as usize,
        max_points_per_tick: config.max_points_per_tick as usize,
        half_life: config.half_life,
        role: role_of(config.role)?,
        input_authority_mode: mode_of("input_authority_mode", config.input_authority_mode)?,
        state_authority_mode: mode_of("state_authority_mode", config.state_authority_mode)?,
        proxy_mode: mode_of("proxy_mode", config.proxy_mode)?,
    })
}

pub(super) fn role_of(role: u32) -> Result<Role> {
    match role {
        TL_PREDICTOR_ROLE_INPUT_AUTHORITY => Ok(Role::InputAuthority),
        TL_PREDICTOR_ROLE_STATE_AUTHORITY => Ok(Role::StateAuthority),
        TL_PREDICTOR_ROLE_PROXY => Ok(Role::Proxy),
        _ => Err(Error::argument("role", "{} is not a TL_PREDICTOR_ROLE_ constant").with(role)),
    }
}

pub(crate) fn mode_of(name: &'static str, mode: u32) -> Result<RenderMode> {
    match mode {
        TL_RENDER_INTERPOLATE => Ok(RenderMode::Interpolate),
        TL_RENDER_EXTRAPOLATE => Ok(RenderMode::Extrapolate),
        TL_RENDER_PREDICT => Ok(RenderMode::Predict),
        _ => Err(Error::argument(name, "{} is not a TL_RENDER_ constant").with(mode)),
    }
}

pub(crate) fn code_of(mode: RenderMode) -> u32 {
    match mode {
        RenderMode::Interpolate => TL_RENDER_INTERPOLATE,
        RenderMode::Extrapolate => TL_RENDER_EXTRAPOLATE,
        RenderMode::Predict => TL_RENDER_PREDICT,
    }
}

/// Fills in the defaults. `size` is `sizeof(tl_predictor_config)`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tl_predictor_config_init(
    config: *mut tl_predictor_config,
    size: u32,
) -> i32 {
    call(|| unsafe { init("config", config, size) })
}
