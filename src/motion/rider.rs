//! Draws a remote player who steps on or off a platform.

use super::INSTANT;
use super::pose::{Body, Pose, vector};
use crate::Result;
use crate::layout::rotation::{rotation_by, turn_between};
use crate::layout::smoothstep;
use crate::time::{brief, valid_time};

/// A rider last drawn longer ago than this, in seconds, is placed afresh.
const LONGEST_FRAME: f64 = 0.5;

/// Hides the jump when a remote player changes platform. Players are drawn in the past and
/// platforms in the future, so on a fast train the two spaces lie metres apart. Keep one for each
/// remote player; start from the default, and again after a teleport.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Rider {
    pub(crate) drawn: Pose,
    pub(crate) drawn_time: f64,
    pub(crate) platform_id: u64,
    pub(crate) change_time: f64,
    /// What was left to fade at `change_time`, in the platform's space.
    pub(crate) offset: [f64; 3],
    pub(crate) turn: [f64; 3],
    pub(crate) has_drawn: bool,
}

impl Rider {
    /// The world pose to draw in this frame, for a player at `local` on `platform`. On the ground,
    /// pass the default pose and an id of its own. When `platform_id` changes, the player carries
    /// on from where it was drawn, and reaches its true place after `blend_time` seconds.
    pub fn draw(
        &mut self,
        time: f64,
        platform_id: u64,
        platform: &Pose,
        local: &Pose,
        blend_time: f64,
    ) -> Result<Pose> {
        let platform = Body::checked("platform", platform)?;
        let mut local = Body::checked("local", local)?;
        let blend_time = brief("blend_time", blend_time)?;
        let frame_time = valid_time("time", time)? - valid_time("rider", self.drawn_time)?;
        let mut next = Self { drawn_time: time, platform_id, has_drawn: true, ..*self };
        if !self.has_drawn || !(0.0..=LONGEST_FRAME).contains(&frame_time) {
            (next.offset, next.turn, next.change_time) = ([0.0; 3], [0.0; 3], time);
        } else if platform_id != self.platform_id {
            let mut expected = Body::checked("rider", &self.drawn)?;
            expected.position += expected.velocity * frame_time;
            expected.rotation = rotation_by(expected.spin * frame_time) * expected.rotation;
            let expected = platform.to_local(expected);
            next.offset = (expected.position - local.position).to_array();
            next.turn = turn_between(local.rotation, expected.rotation).to_array();
            next.change_time = time;
        }
        let (offset, turn) = (vector("rider", next.offset)?, vector("rider", next.turn)?);
        let elapsed = time - valid_time("rider", next.change_time)?;
        if blend_time >= INSTANT && (0.0..blend_time).contains(&elapsed) {
            let (faded, slope) = smoothstep(elapsed / blend_time);
            local.position += offset * (1.0 - faded);
            local.rotation = rotation_by(turn * (1.0 - faded)) * local.rotation;
            local.velocity -= offset * (slope / blend_time);
            local.spin -= turn * (slope / blend_time);
        }
        next.drawn = platform.to_world(local).into();
        *self = next;
        Ok(next.drawn)
    }
}
