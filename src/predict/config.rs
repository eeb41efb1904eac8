//! A predictor's settings.

use crate::error::within_limit;
use crate::time::brief;
use crate::{Result, TickRate};

const MAX_HISTORY_TICKS: usize = 4096;
const MAX_POINTS_PER_TICK: usize = 64;

/// How a state is drawn between fixed ticks.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum RenderMode {
    /// Between the last two ticks, through any points recorded inside the last. One tick late.
    #[default]
    Interpolate,
    /// Onwards from the last two ticks. On time, but it overshoots a bounce.
    Extrapolate,
    /// By a partial step that the game takes from the last tick. On time and exact.
    Predict,
}

/// What this machine is to the entity. Each role has its own [`RenderMode`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Role {
    /// The local player steers it, on a client or on the host.
    #[default]
    InputAuthority,
    /// This machine decides its state, but nobody here steers it.
    StateAuthority,
    /// Neither: it is simulated here only as a guess.
    Proxy,
}

/// Settings for [`Predictor::new`](super::Predictor::new).
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct PredictorConfig {
    /// The clock's tick rate. Default 60 Hz.
    pub tick_rate: TickRate,
    /// How many ticks are remembered, from 2 to 4,096. It must span a round trip. Default 128.
    pub history_ticks: usize,
    /// How many points one tick may have inside it, up to 64. Default 4.
    pub max_points_per_tick: usize,
    /// Seconds in which the visible error halves, up to 10. Zero hides nothing. Default 0.1.
    pub half_life: f64,
    /// The role to begin with. Default [`Role::InputAuthority`].
    pub role: Role,
    /// The mode while the role is [`Role::InputAuthority`]. All three default to interpolation.
    pub input_authority_mode: RenderMode,
    /// The mode while the role is [`Role::StateAuthority`].
    pub state_authority_mode: RenderMode,
    /// The mode while the role is [`Role::Proxy`].
    pub proxy_mode: RenderMode,
}

impl Default for PredictorConfig {
    fn default() -> Self {
        Self {
            tick_rate: TickRate::DEFAULT,
            history_ticks: 128,
            max_points_per_tick: 4,
            half_life: 0.1,
            role: Role::default(),
            input_authority_mode: RenderMode::default(),
            state_authority_mode: RenderMode::default(),
            proxy_mode: RenderMode::default(),
        }
    }
}

impl PredictorConfig {
    pub(super) fn check(&self) -> Result<()> {
        within_limit("history_ticks", self.history_ticks, 2, MAX_HISTORY_TICKS)?;
        within_limit("max_points_per_tick", self.max_points_per_tick, 0, MAX_POINTS_PER_TICK)?;
        brief("half_life", self.half_life)?;
        Ok(())
    }

    pub(super) fn mode_of(&mut self, role: Role) -> &mut RenderMode {
        match role {
            Role::InputAuthority => &mut self.input_authority_mode,
            Role::StateAuthority => &mut self.state_authority_mode,
            Role::Proxy => &mut self.proxy_mode,
        }
    }
}
