//! The ring of recorded ticks.

use std::collections::VecDeque;

use glam::{DQuat, DVec3};

use super::body::{DrawnAs, Hitbox, MAX_COORDINATE, Shape, valid_point, valid_rotation};
use super::config::RewindConfig;
use super::sieve::Outline;
use crate::error::in_range;
use crate::{Error, Result, TickRate, memory};

/// How many clients can have send schedules of their own.
pub const MAX_VIEWERS: u32 = 256;

#[derive(Clone, Copy, Default)]
pub(super) struct Viewers([u64; MAX_VIEWERS as usize / 64]);

impl Viewers {
    pub const ALL: Self = Self([u64::MAX; _]);

    pub fn add(&mut self, viewer: u32) {
        self.0[viewer as usize / 64] |= 1 << (viewer % 64);
    }

    pub fn has(&self, viewer: u32) -> bool {
        self.0[viewer as usize / 64] >> (viewer % 64) & 1 != 0
    }
}

/// A checked hitbox, with a rotation of length 1.
#[derive(Clone, Copy)]
pub(super) struct StoredHitbox {
    pub hitbox: Hitbox,
    /// No part of it is further from its centre.
    pub reach: f32,
}

impl StoredHitbox {
    #[inline]
    pub fn new(hitbox: Hitbox) -> Result<Self> {
        let size = |name, size: f32| in_range(name, size.into(), 0.0, MAX_COORDINATE);
        let length =
            |vector| valid_point("hitbox extent", vector).map(|v| v.length_squared().sqrt());
        let reach = match hitbox.shape {
            Shape::Sphere { radius } => size("hitbox radius", radius)?,
            Shape::Capsule { half_axis, radius } => {
                length(half_axis.map(f64::from))? + size("hitbox radius", radius)?
            }
            Shape::Box { half_extents } => {
                half_extents.iter().try_for_each(|half| size("hitbox extent", *half).map(drop))?;
                length(half_extents.map(f64::from))?
            }
        };
        let is_empty = match hitbox.shape {
            Shape::Capsule { radius, .. } => radius == 0.0,
            _ => reach == 0.0,
        };
        if is_empty {
            return Err(Error::argument(
                "hitbox radius or extent",
                "is zero, so it could never be hit",
            ));
        }
        valid_point("hitbox center", hitbox.center.map(f64::from))?;
        let rotation = valid_rotation("hitbox rotation", hitbox.rotation.map(f64::from))?;
        let hitbox = Hitbox { rotation: rotation.as_quat().to_array(), ..hitbox };
        Ok(Self { hitbox, reach: (reach * BOUND_SLACK) as f32 })
    }

    pub fn center(&self) -> DVec3 {
        DVec3::from_array(self.hitbox.center.map(f64::from))
    }
}

/// Bounds are widened by this, so that rounding never culls what the exact test would hit.
pub(super) const BOUND_SLACK: f64 = 1.0001;

/// One entity at one tick.
#[derive(Clone, Copy, Default)]
pub(super) struct Record {
    pub position: DVec3,
    /// No hitbox reaches further from the root.
    pub reach: f64,
    /// Tells apart the entities that have used a slot, and the lives of one id.
    pub life: u64,
    /// Stays the same for as long as each record flows into the next.
    pub course: u64,
    pub parent: Option<Track>,
    pub teleports: u32,
    /// Of all its hitboxes together.
    pub layers: u32,
    pub entity: u64,
    pub delay: f64,
    /// Whether the game says when it is sent; if not, it is in every snapshot.
    pub has_own_sends: bool,
    pub depth: u8,
    pub first_hitbox: u32,
    pub hitbox_count: u32,
    pub position_drawn: DrawnAs,
    pub rotation_drawn: DrawnAs,
    pub rotation: DQuat,
    pub sent_to: Viewers,
}

impl Record {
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

/// One tick's records, by slot.
pub(super) struct Page {
    pub tick: i64,
    pub time: f64,
    pub records: Vec<Option<Record>>,
    pub outlines: Vec<Outline>,
    pub hitboxes: Vec<StoredHitbox>,
}

impl Page {
    pub fn put(&mut self, slot: usize, record: Record) {
        let len = self.records.len().max(slot + 1);
        self.records.resize(len, None);
        self.outlines.resize(len, Outline::default());
        (self.records[slot], self.outlines[slot]) = (Some(record), Outline::of(&record));
    }

    #[inline]
    pub fn at(&self, slot: usize) -> Option<&Record> {
        self.records.get(slot)?.as_ref()
    }

    #[inline]
    pub fn find(&self, track: Track) -> Option<&Record> {
        self.at(track.slot).filter(|record| record.life == track.life)
    }

    #[inline]
    pub fn tracks(&self) -> impl Iterator<Item = (Track, &Record)> {
        (0..).zip(&self.records).filter_map(|(slot, record)| {
            record.as_ref().map(|record| (Track { slot, life: record.life }, record))
        })
    }

    #[inline]
    pub fn hitboxes_of(&self, record: &Record) -> &[StoredHitbox] {
        &self.hitboxes[record.first_hitbox as usize..][..record.hitbox_count as usize]
    }
}

pub(super) struct History {
    pub rate: TickRate,
    /// Oldest first.
    pub pages: VecDeque<Page>,
    spare: Vec<Page>,
}

impl History {
    pub fn new(config: &RewindConfig, rate: TickRate) -> Result<Self> {
        let blank = |_| {
            let records = memory::with_capacity(config.max_entities)?;
            let hitboxes = memory::with_capacity(config.max_hitboxes)?;
            let outlines = memory::with_capacity(config.max_entities)?;
            Ok(Page { tick: 0, time: 0.0, records, outlines, hitboxes })
        };
        let spare = memory::built(config.ticks(rate), blank)?.into_vec();
        Ok(Self { pages: memory::with_capacity(spare.len())?.into(), spare, rate })
    }

    /// Adds an empty page, at the cost of the oldest once all are in use.
    pub fn turn(&mut self, tick: i64) {
        if let Some(mut page) = self.spare.pop().or_else(|| self.pages.pop_front()) {
            page.records.clear();
            page.outlines.clear();
            page.hitboxes.clear();
            self.pages.push_back(Page { tick, time: self.rate.time_of(tick), ..page });
        }
    }

    pub fn clear(&mut self) {
        self.spare.extend(self.pages.drain(..));
    }

    /// The last page at or before `time`, or else the oldest.
    pub fn page_at(&self, time: f64) -> usize {
        self.pages.partition_point(|page| page.time <= time).saturating_sub(1)
    }
}
