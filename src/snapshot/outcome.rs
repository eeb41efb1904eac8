//! What pushes and samples answer.

use crate::Error;

/// What became of a snapshot, an event, a spawn or a despawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Pushed {
    /// It is kept.
    Stored,
    /// It came after a newer one, but can still be shown, and is kept.
    Reordered,
    /// Dropped: it had come before.
    Duplicate,
    /// Dropped: playback has passed it, or it is from before the entity's spawn and does not rest.
    TooOld,
    /// Dropped: no entity has that id.
    UnknownEntity,
    /// Its stamp is far from the clock's last frame, so the next frame decides whether it is kept.
    Deferred,
    /// Dropped: a stream's clock found its stamp impossible.
    Rejected,
    /// Dropped from a batch: it had a number that is NaN or too large, or a bad time or flag.
    Invalid,
}

/// What a sample shows.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum State {
    /// Between two snapshots, or exactly on one.
    Interpolating,
    /// Past the newest snapshot. Only the fields that ask for it move on.
    Extrapolating,
    /// Past the limit of extrapolation, and holding still there.
    Stale,
    /// On a snapshot that was flagged as resting.
    Resting,
    /// Playback has not reached the oldest snapshot, which is shown meanwhile.
    Waiting,
    /// There is nothing to show: the entity is unknown, has not spawned, or has no snapshot.
    #[default]
    Absent,
}

/// Where playback stands among an entity's snapshots.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Bracket {
    /// What a sample shows.
    pub state: State,
    /// The time of the snapshot blended from; after a rest, the time at which motion begins.
    pub from_time: f64,
    /// The time of the snapshot blended towards. With none, it is `from_time`.
    pub to_time: f64,
    /// From 0 up to 1. It is 0 across a discontinuity.
    pub fraction: f64,
    /// How far playback is past the newest snapshot, if it is.
    pub seconds_past: f64,
    /// Whether a key changes or a snap distance is passed between the two snapshots.
    pub is_discontinuous: bool,
    /// Whether a sample includes an error that is fading.
    pub is_fading: bool,
}

/// How a batch of snapshots fared.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct BatchReport {
    /// How many were [`Pushed::Stored`] or [`Pushed::Reordered`].
    pub kept: usize,
    /// Why the first [`Pushed::Invalid`] snapshot was refused.
    pub first_error: Option<Error>,
}

/// What an interpolator holds, and has counted since it was created or cleared.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct InterpolatorStats {
    /// Entities, those waiting to spawn included.
    pub entities: usize,
    /// Events, spawns and despawns that have not been polled.
    pub events: usize,
    /// Snapshots kept, the reordered ones included.
    pub stored: u64,
    /// Snapshots kept that came after a newer one.
    pub reordered: u64,
    /// Snapshots dropped as duplicates.
    pub duplicates: u64,
    /// Snapshots dropped as too old to be shown.
    pub too_old: u64,
    /// Snapshots dropped for an impossible stamp.
    pub rejected: u64,
    /// Snapshots dropped for an unknown id.
    pub unknown: u64,
    /// Snapshots dropped from batches as invalid.
    pub invalid: u64,
    /// Errors that late snapshots left to fade.
    pub fades: u64,
    /// Times that a clock's entities lost their snapshots to a reset.
    pub resets: u64,
}

impl InterpolatorStats {
    pub(super) fn count(&mut self, outcome: Pushed) -> Pushed {
        match outcome {
            Pushed::Stored => self.stored += 1,
            Pushed::Reordered => {
                (self.stored, self.reordered) = (self.stored + 1, self.reordered + 1)
            }
            Pushed::Duplicate => self.duplicates += 1,
            Pushed::TooOld => self.too_old += 1,
            Pushed::UnknownEntity => self.unknown += 1,
            Pushed::Rejected => self.rejected += 1,
            Pushed::Invalid => self.invalid += 1,
            // It is counted when its fate is known.
            Pushed::Deferred => {}
        }
        outcome
    }
}
