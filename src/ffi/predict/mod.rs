//! Prediction.
//!
//! The client simulates its own entity ahead of the server, and records each tick's state. When the
//! server's state arrives, `tl_predictor_reconcile` compares the two, and `tl_predictor_update`
//! says which ticks to simulate again. Sampling gives what to draw, with corrections smoothed.

// The header lists declarations in this order.
mod config;

mod report;

mod predictor;

pub use {config::*, predictor::*, report::*};
