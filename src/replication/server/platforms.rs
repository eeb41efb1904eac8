//! Where the game has lately said that its movers and trains stand.
//!
//! A client draws them a tick or two before its input's tick, which on a lift is enough to miss a head.

use super::world::World;
use crate::motion::Pose;
use crate::replication::Schema;
use crate::replication::table::{Table, ring_index};
use crate::{Result, memory};

/// The steps that are kept: an input delay and a slow frame fit in them.
const DEPTH: usize = 32;

/// A position and a rotation.
type Placement = ([f64; 3], [f64; 4]);

pub(super) struct PlatformHistory {
    /// For each kind, a ring for each slot. Other modes have empty ones.
    poses: Box<[Table<Placement>]>,
    times: [f64; DEPTH],
    steps: i64,
}

impl PlatformHistory {
    pub fn new(schema: &Schema) -> Result<Self> {
        let table = |index: usize| {
            let kind = &schema.kinds[index];
            Table::new(&kind.slots, if kind.config.mode.is_timestamped() { DEPTH } else { 0 })
        };
        Ok(Self { poses: memory::built(schema.kinds.len(), table)?, times: [0.0; _], steps: 0 })
    }

    /// Keeps the present poses, which are those of `time`.
    pub fn record(&mut self, world: &World, time: f64) {
        let at = ring_index(self.steps, DEPTH);
        (self.times[at], self.steps) = (time, self.steps + 1);
        for (kind, poses) in self.poses.iter_mut().enumerate() {
            if world.schema.kinds[kind].config.mode.is_timestamped() {
                for slot in world.stores[kind].used.clone() {
                    let Pose { position, rotation, .. } = world.pose(slot);
                    poses[slot][at] = (position, rotation);
                }
            }
        }
    }

    /// Where one stood at `time`, or as near to that as is known. Its present pose is that of `now`.
    pub fn pose_at(&self, world: &World, slot: usize, time: f64, now: f64) -> Pose {
        let (entity, present) = (&world.entities[slot], world.pose(slot));
        let born = world.schema.config.tick_rate.time_of(entity.spawn_tick);
        let mut later = (now, present);
        for at in (0..self.steps).rev().take(DEPTH).map(|step| ring_index(step, DEPTH)) {
            if later.0 <= time || self.times[at] < born {
                break;
            }
            let (position, rotation) = self.poses[entity.kind][slot][at];
            let earlier = (self.times[at], Pose { position, rotation, ..present });
            if earlier.0 <= time {
                let fraction = (time - earlier.0) / (later.0 - earlier.0);
                let Pose { position, rotation, .. } =
                    Pose::between(&earlier.1, &later.1, fraction, 0.0).unwrap_or(present);
                return Pose { position, rotation, ..present };
            }
            later = earlier;
        }
        later.1
    }
}
