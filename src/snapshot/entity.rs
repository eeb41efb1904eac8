//! What is known of an entity and of a clock, beyond the snapshots.

use super::delay::Delay;
use crate::clock::{Frame, TimelineMark};
use crate::layout::smoothstep;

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
    /// The stamp of a resting snapshot that stands at the newest life's spawn, or minus infinity.
    pub early_rest: f64,
    /// Deferred snapshots that have made room for later ones since the last frame.
    pub displaced: u32,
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
    pub const fn new(generation: u32) -> Self {
        Self {
            delay: Delay::steady(0.0),
            send_interval: 0.0,
            life: Life::ENDLESS,
            next_life: Life::NONE,
            early_rest: -NEVER,
            displaced: 0,
            generation,
            first_frame: 0,
            is_present: true,
            is_held: false,
            has_events: false,
        }
    }

    /// The entity with its settings, and nothing that depends on a clock.
    pub fn without_times(&self) -> Self {
        let (delay, send_interval) = (Delay::steady(self.delay.target()), self.send_interval);
        Self { delay, send_interval, displaced: self.displaced, ..Self::new(self.generation) }
    }

    /// Whether its pushes and its cursor must take the general paths.
    #[inline]
    pub fn needs_care(&self, newest_time: f64) -> bool {
        let is_newest_early = self.early_rest > -NEVER && newest_time <= self.newest_life().spawn;
        self.is_held || newest_time > self.last_stamp() || is_newest_early
    }

    #[inline]
    pub fn newest_life(&self) -> Life {
        if self.next_life.spawn.is_finite() { self.next_life } else { self.life }
    }

    /// The latest stamp that belongs to the present life.
    #[inline]
    pub fn last_stamp(&self) -> f64 {
        let (despawn, next_spawn) = (self.life.despawn, self.next_life.spawn);
        if despawn < next_spawn { despawn } else { next_spawn.next_down() }
    }
}

/// How far an entity's error has faded.
#[derive(Clone, Copy, Debug)]
pub(super) struct Fade {
    /// The entity's own playback time at which it began.
    pub start: f64,
    /// The share of the error that is left in this frame.
    pub left: f64,
}

impl Fade {
    pub const NONE: Self = Self { start: -NEVER, left: 0.0 };

    /// The fade at the entity's own `time`, unless it is over.
    #[inline]
    pub fn at(self, time: f64, fade_time: f64) -> Option<Self> {
        let left = 1.0 - (time - self.start).max(0.0) / fade_time;
        // Easing in and out keeps the velocity continuous at both ends of the fade.
        (self.start.is_finite() && left > 0.0).then(|| Self { left: smoothstep(left).0, ..self })
    }
}

/// Where one clock stood at its last frame.
#[derive(Clone, Copy, Debug)]
pub(super) struct Playback {
    pub render_time: f64,
    /// The latest stamp that a snapshot can have.
    pub horizon: f64,
    /// How far the render time trails the server's.
    pub lag: f64,
    /// `None` until the clock has started.
    pub mark: Option<TimelineMark>,
    /// Set during a reset, until its entities have been emptied.
    pub needs_wiping: bool,
}

impl Playback {
    /// It has reached no snapshot, and doubts none.
    pub const UNSTARTED: Self =
        Self { render_time: -NEVER, horizon: NEVER, lag: 0.0, mark: None, needs_wiping: false };

    /// Whether `frame` is of another clock or generation than the last.
    #[inline]
    pub fn is_ended_by(&self, frame: &Frame) -> bool {
        self.mark.is_some_and(|mark| !frame.started || !frame.mark().continues(mark))
    }

    #[inline]
    pub fn at(frame: &Frame, max_lead: f64) -> Self {
        if !frame.started {
            return Self::UNSTARTED;
        }
        let render_time = frame.view.render_time;
        let lag = (frame.server_time - render_time).max(0.0);
        let horizon = render_time.max(frame.server_time) + max_lead;
        Self { render_time, horizon, lag, mark: Some(frame.mark()), needs_wiping: false }
    }
}
