//! An entity that came to rest before its spawn, as one does that a player walks up to.
//!
//! Its resting snapshot is stamped earlier than its life, and is moved up to the spawn. A late packet
//! of an earlier entity with the same id looks no different, so the life's own first snapshot, if it
//! is stamped soon after the spawn, takes its place.

use super::push::Placed;
use super::rings::{RESTING, Snapshot};
use super::{Interpolator, Pushed};

/// How soon, in send intervals. It allows for the loss of the first few.
const OPENING_SENDS: f64 = 4.0;

impl Interpolator {
    pub(super) fn rests_before_spawn(&self, slot: usize, snapshot: Snapshot) -> bool {
        snapshot.marks & RESTING != 0 && snapshot.time < self.entities[slot].newest_life().spawn
    }

    /// The last word on where a snapshot goes, given the place that its stamp has.
    #[inline]
    pub(super) fn admit(&mut self, slot: usize, placed: Placed, snapshot: &mut Snapshot) -> Placed {
        let entity = &self.entities[slot];
        let spawn = entity.newest_life().spawn;
        let opening_end = spawn + OPENING_SENDS * entity.send_interval;
        if self.rests_before_spawn(slot, *snapshot) {
            if placed.is_ok() && snapshot.time <= entity.life.despawn {
                return placed;
            } else if snapshot.time <= entity.early_rest {
                return Err(if snapshot.time == entity.early_rest {
                    Pushed::Duplicate
                } else {
                    Pushed::TooOld
                });
            }
            self.drop_early_rest(slot);
            let count_after = |time| self.rings.count_after(slot, time);
            if count_after(spawn.next_down()) > count_after(opening_end) {
                return placed.and(Err(Pushed::TooOld));
            }
            let age = self.place_of(slot, spawn, RESTING)?;
            self.entities[slot].early_rest = std::mem::replace(&mut snapshot.time, spawn);
            return Ok(age);
        } else if entity.early_rest.is_finite() && (spawn..=opening_end).contains(&snapshot.time) {
            self.drop_early_rest(slot);
            return self.place_of(slot, snapshot.time, snapshot.marks);
        }
        placed
    }

    fn drop_early_rest(&mut self, slot: usize) {
        let entity = &mut self.entities[slot];
        let had_one = std::mem::replace(&mut entity.early_rest, f64::NEG_INFINITY).is_finite();
        let spawn = entity.newest_life().spawn;
        let age = self.rings.count_after(slot, spawn);
        if had_one && age < self.rings.len(slot) && self.rings.time(slot, age) == spawn {
            self.rings.remove(slot, age);
            // It may be another entity's pose, so nothing fades from it.
            self.seek(slot);
        }
    }
}
