//! The predictor, in virtual time.

#[path = "../support/mod.rs"]
mod support;

mod jump_pad;
mod modes;
mod parts;
mod rates;
mod reconcile;
mod resources;
mod rig;
mod smoothing;
mod timeline;
