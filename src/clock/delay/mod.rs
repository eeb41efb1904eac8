//! From measured needs to a target offset, for either direction.
//!
//! A *need* is the offset between the two clocks that one moment or one packet called for. In both
//! directions a larger offset is safer and feels slower.

mod debounce;
mod estimator;
mod forecast;
mod histogram;
mod policy;
mod transit;

pub(super) use debounce::{Debounce, Debounced, Floor};
pub(super) use estimator::{Cadence, DelayEstimator};
pub(super) use policy::Rule;
pub use policy::{DelayPolicy, Strategy};
pub(super) use transit::{SETTLING, TransitFilter, WindowedMin};

/// No buffer bridges a longer silence, so it says nothing about the right delay.
pub(super) const OUTAGE: f64 = 0.5;
