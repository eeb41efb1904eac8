//! What is kept of one entity at one tick.

use glam::{DQuat, DVec3};

use super::body::DrawnAs;

/// One entity at one tick.
#[derive(Clone, Copy, Default)]
pub(super) struct EntityRecord {
    pub position: DVec3,
    /// No hitbox reaches further from the root.
    pub reach: f64,
    /// Tells apart the entities that have used a slot, and the lives of one id.
    pub life: u64,
    /// Stays the same for as long as each record flows into the next.
    pub segment: u64,
    pub parent: Option<Track>,
    pub teleports: u32,
    /// Of all its hitboxes together.
    pub layers: u32,
    pub entity: u64,
    pub delay: f64,
    /// Whether the game says when it is sent; if not, it is in every snapshot.
    pub has_own_sends: bool,
    pub is_animated: bool,
    pub depth: u8,
    pub first_hitbox: u32,
    pub hitbox_count: u32,
    pub position_drawn: DrawnAs,
    pub rotation_drawn: DrawnAs,
    pub rotation: DQuat,
}

impl EntityRecord {
    /// Whether a client blends between the two.
    #[inline]
    pub fn flows_into(&self, next: &Self) -> bool {
        self.teleports == next.teleports && self.parent == next.parent
    }
}

/// One life of one entity.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Track {
    pub slot: usize,
    pub life: u64,
}
