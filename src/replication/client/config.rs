//! A client's own settings.

use crate::Result;
use crate::clock::ClockConfig;
use crate::error::{in_range, within_limit};
use crate::predict::PredictorConfig;

const MAX_PREDICTED: usize = 4096;

/// The settings of a [`Client`](super::Client).
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct ClientConfig {
    /// After this many seconds of silence it connects afresh. Default 15.
    pub timeout: f64,
    /// The most entities of each kind that it predicts at once, up to 4,096. Default 64.
    pub max_predicted: usize,
    /// Tells its first connection from any other. The default, zero, picks one on each run.
    pub token: u32,
    /// Its clock's policies, input delay, log and ticks in a frame. The rates are the schema's.
    pub clock: ClockConfig,
    /// Its predictors' history and half-life. All draw in the mode of the input authority.
    pub predictor: PredictorConfig,
}

impl Default for ClientConfig {
    fn default() -> Self {
        Self {
            timeout: crate::replication::DEFAULT_TIMEOUT,
            max_predicted: 64,
            token: 0,
            clock: ClockConfig::default(),
            predictor: PredictorConfig::default(),
        }
    }
}

impl ClientConfig {
    pub(super) fn check(&self) -> Result<()> {
        in_range("timeout", self.timeout, 0.1, f64::INFINITY)?;
        within_limit("max_predicted", self.max_predicted, 1, MAX_PREDICTED).map(drop)
    }
}
