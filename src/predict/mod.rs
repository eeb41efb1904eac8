//! Client-side prediction: the history of predicted states, their reconciliation with the server's,
//! and what to draw between fixed ticks.
//!
//! The game owns the simulation step. Each frame it calls [`Predictor::update`], simulates and
//! [records](Predictor::record) the ticks that come back, and draws [`Predictor::sample`].

mod config;
mod display;
mod history;
mod partial;
mod parts;
mod pending;
mod predictor;
mod reconciler;
mod report;
mod tick_path;

pub use config::{PredictorConfig, RenderMode, Role};
pub use partial::MIN_PARTIAL_STEP;
pub use predictor::Predictor;
pub use report::{Correction, Drawn, PredictorStats, Steps, Verdict};
