//! Hitboxes that move with an entity's animation, kept for every tick.

use std::collections::VecDeque;

use super::world::World;
use super::{Server, ServerConfig};
use crate::clock::Clock;
use crate::error::within_limit;
use crate::replication::Schema;
use crate::replication::table::Table;
use crate::rewind::hitbox::CheckedHitbox;
use crate::rewind::{Body, Hitbox, Pose, Rewind, RewindConfig};
use crate::{Error, Result, memory};

pub(super) struct AnimatedHitboxes {
    /// For each kind, those that the game last gave each entity.
    present: Box<[Table<Option<Hitbox>>]>,
    /// Its ids are slots. `None` if no kind has any.
    pub history: Option<Rewind>,
    pub stamps: Stamps,
}

/// For each record, the time of its hitboxes and that of its tick. They differ in a game that takes
/// no ticks, whose frames fall between them.
pub(super) struct Stamps(VecDeque<[f64; 2]>);

impl Stamps {
    fn push(&mut self, time: f64, tick_time: f64) {
        if self.0.len() == self.0.capacity() {
            self.0.pop_front();
        }
        self.0.push_back([time, tick_time]);
    }

    /// The time at which the history has the hitboxes of `time`.
    pub fn history_time(&self, time: f64) -> f64 {
        let next = self.0.partition_point(|&[recorded, _]| recorded <= time);
        match (self.0.get(next.wrapping_sub(1)), self.0.get(next)) {
            (Some(from), Some(to)) => {
                from[1] + (to[1] - from[1]) * (time - from[0]) / (to[0] - from[0])
            }
            _ => time,
        }
    }
}

impl AnimatedHitboxes {
    pub fn new(schema: &Schema, config: &ServerConfig, clock: &Clock) -> Result<Self> {
        let kinds =
            || schema.kinds.iter().map(|kind| kind.config).filter(|kind| kind.max_hitboxes > 0);
        let history = RewindConfig {
            max_entities: kinds().map(|kind| 2 * kind.max_entities).sum(),
            max_hitboxes: kinds().map(|kind| kind.max_entities * kind.max_hitboxes).sum(),
            max_viewers: 1,
            ..config.rewind(schema)
        };
        let table = |kind: usize| {
            Table::new(&schema.kinds[kind].slots, schema.kinds[kind].config.max_hitboxes)
        };
        let records = (history.history * schema.config.tick_rate.hertz()) as usize + 2;
        Ok(Self {
            stamps: Stamps(memory::with_capacity(records)?.into()),
            history: kinds().next().map(|_| Rewind::new(&history, clock)).transpose()?,
            present: memory::built(schema.kinds.len(), table)?,
        })
    }

    pub fn clear(&mut self, kind: usize, slot: usize) {
        self.present[kind][slot].fill(None);
    }

    /// Keeps the present hitboxes, which are those of `time`, under `tick`.
    pub fn record(&mut self, world: &World, tick: i64, time: f64) {
        let Some(history) = self.history.as_mut() else { return };
        if history.begin_tick(tick).is_err() {
            return;
        }
        self.stamps.push(time, world.schema.config.tick_rate.time_of(tick));
        for slot in world.used_slots().filter(|&slot| world.entities[slot].is_alive) {
            let hitboxes = &self.present[world.entities[slot].kind][slot];
            let count = hitboxes.partition_point(Option::is_some);
            if count > 0 {
                let each = hitboxes[..count].iter().map(|hitbox| hitbox.ok_or_else(no_layers));
                // They were checked when they were set, and the history was sized for them.
                let _ = history.record_each(&Body::new(slot as u64, Pose::default()), each);
            }
        }
    }
}

fn no_layers() -> Error {
    Error::argument("hitboxes", "none is on any layer, so none could be hit")
}

impl Server {
    /// Gives an entity these hitboxes from this tick on, relative to its position and rotation, in
    /// place of its kind's. Keep their order from tick to tick, since shots blend them.
    pub fn set_hitboxes(&mut self, id: u64, hitboxes: &[Hitbox]) -> Result<()> {
        self.set_each_hitbox(id, hitboxes.iter().copied().map(Ok))
    }

    pub(crate) fn set_each_hitbox(
        &mut self,
        id: u64,
        hitboxes: impl ExactSizeIterator<Item = Result<Hitbox>> + Clone,
    ) -> Result<()> {
        let slot = self.world.slot_of(id)?;
        let kind = self.world.kind_of(slot).0;
        kind.expect_pose("to have hitboxes")?;
        within_limit(
            "hitboxes, of the kind's max_hitboxes",
            hitboxes.len(),
            0,
            kind.config.max_hitboxes,
        )?;
        let layers = hitboxes.clone().try_fold(0, |layers, hitbox| {
            CheckedHitbox::new(hitbox?).map(|checked| layers | checked.hitbox.layers)
        })?;
        if layers == 0 && hitboxes.len() > 0 {
            return Err(no_layers());
        }
        let present = &mut self.animated.present[self.world.entities[slot].kind][slot];
        present.fill(None);
        present.iter_mut().zip(hitboxes).for_each(|(place, hitbox)| *place = hitbox.ok());
        Ok(())
    }
}
