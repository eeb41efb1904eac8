//! Lag compensation: a history of hitboxes, and queries against what a player saw.
//!
//! Each tick the server calls [`Rewind::begin_tick`] and [`Rewind::record`]s every entity. To judge
//! a shot it turns the input's [`Claim`] into a [`Scene`], and casts rays into that.

mod blend;
mod body;
mod broad_phase;
pub(crate) mod claim;
mod config;
mod geometry;
mod history;
pub(crate) mod hitbox;
pub(crate) mod probe;
mod ranking;
mod record;
mod recorder;
mod rewound_view;
mod scene;
pub(crate) mod search;
mod transform;

pub use body::{Body, DrawnAs, Hitbox, MAX_PARENT_DEPTH, Pose, Shape};
pub use claim::{Claim, Clamp, Grant, MAX_PREDICTED};
pub use config::{MAX_VIEWERS, RewindConfig};
pub use probe::{Filter, Hit, Ray, Sphere};
pub(crate) use ranking::HitList;
pub use recorder::{Rewind, RewindStats};
pub use scene::Scene;
