//! What is known of an entity and of a clock, beyond the snapshots.

use super::delay::Delay;
use crate::clock::Frame;

const NEVER: f64 = f64::INFINITY;

/// The time from a spawn to its despawn.
#[derive(Clone, Copy, Debug)]
pub(super) struct Life {
    pub spawn: f64,
    pub despawn: f64,
}

impl Life {
    pub const ENDLESS: Self = Self { spawn: -NEVER, despawn: NEVER };
    pub const NONE: Self = Self { spawn: NEVER, despawn: NEVER };
}

/// The part of an entity that the fast paths never read.
#[derive(Clone, Copy, Debug)]
pub(super) struct Entity {
    pub delay: Delay,
    pub send_interval: f64,
    pub life: Life,
    /// The newest spawn that reuses the id before playback has reached the despawn.
    pub next_life: Life,
    /// The entity's own playback time at which its error began to fade.
    pub fade_start: f64,
    /// Tells the spawns and despawns of earlier entities with its id from this one's.
    pub generation: u32,
    /// The frame in which its first snapshot came: until that has passed, it has not been drawn.
    pub first_frame: u32,
    pub is_present: bool,
    /// Whether it shows what it did on its last clock, until it reaches a snapshot of this one.
    pub is_held: bool,
    /// Whether an event was ever queued that keeps step with its delay.
    pub has_events: bool,
}

impl Entity {
    pub const NO_FADE: f64 = -NEVER;

    pub const fn new(generation: u32) -> Self {
        Self {
            delay: Delay::steady(0.0),
            send_interval: 0.0,
            life: Life::ENDLESS,
            next_life: Life::NONE,
            fade_start: Self::NO_FADE,
            generation,
            first_frame: 0,
            is_present: true,
            is_held: false,
            has_events: false,
        }
    }

    pub fn is_special(&self, render_time: f64) -> bool {
        self.delay.target() != 0.0
            || self.delay.is_gliding(render_time)
            || self.is_held
            || !self.is_present
            || self.life.despawn.is_finite()
            || self.fade_start.is_finite()
    }

    /// The latest stamp that belongs to the present life.
    pub fn last_stamp(&self) -> f64 {
        self.life.despawn.min(self.next_life.spawn.next_down())
    }
}

/// Where one clock stood at its last frame.
#[derive(Clone, Copy, Debug)]
pub(super) struct Playback {
    pub render_time: f64,
    /// The latest stamp that a snapshot can have.
    pub horizon: f64,
    /// `None` until the clock has started.
    pub generation: Option<u32>,
    /// Set during a reset, until its entities have been emptied.
    pub needs_wiping: bool,
}

impl Playback {
    /// It has reached no snapshot, and doubts none.
    pub const UNSTARTED: Self =
        Self { render_time: -NEVER, horizon: NEVER, generation: None, needs_wiping: false };

    pub fn at(frame: &Frame, max_lead: f64) -> Self {
        if !frame.started {
            return Self::UNSTARTED;
        }
        let render_time = frame.view.render_time;
        let horizon = render_time.max(frame.server_time) + max_lead;
        Self { render_time, horizon, generation: Some(frame.generation), needs_wiping: false }
    }
}
