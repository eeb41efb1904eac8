//! The ring of recorded ticks.

use std::collections::VecDeque;

use super::broad_phase::BoundingSphere;
use super::config::RewindConfig;
use super::hitbox::CheckedHitbox;
use super::record::{EntityRecord, Track};
use crate::error::within_limit;
use crate::{Result, TickRate, memory};

const MAX_BYTES: usize = 1 << 30;

/// A record, and the tick that it is on.
#[derive(Clone, Copy)]
pub(super) struct Entry<'a> {
    pub index: usize,
    pub tick_record: &'a TickRecord,
    pub record: &'a EntityRecord,
}

/// One tick's records, by slot.
pub(super) struct TickRecord {
    pub tick: i64,
    pub time: f64,
    pub records: Vec<Option<EntityRecord>>,
    pub spheres: Vec<BoundingSphere>,
    pub hitboxes: Vec<CheckedHitbox>,
    /// A bit for each viewer that a slot was sent to. It reaches only to the last slot marked.
    sent_to: Vec<u64>,
    words_per_slot: usize,
}

impl TickRecord {
    pub fn put(&mut self, slot: usize, record: EntityRecord) {
        let len = self.records.len().max(slot + 1);
        self.records.resize(len, None);
        self.spheres.resize(len, BoundingSphere::default());
        (self.records[slot], self.spheres[slot]) = (Some(record), BoundingSphere::of(&record));
    }

    /// Notes that `slot` went to one viewer, or with `None` to all.
    pub fn mark_sent(&mut self, slot: usize, viewer: Option<u32>) {
        let words = slot * self.words_per_slot..(slot + 1) * self.words_per_slot;
        self.sent_to.resize(self.sent_to.len().max(words.end), 0);
        match viewer {
            Some(viewer) => self.sent_to[words][viewer as usize / 64] |= 1 << (viewer % 64),
            None => self.sent_to[words].fill(u64::MAX),
        }
    }

    pub fn was_sent(&self, slot: usize, viewer: u32) -> bool {
        let word = self.sent_to.get(slot * self.words_per_slot + viewer as usize / 64);
        word.is_some_and(|word| word >> (viewer % 64) & 1 != 0)
    }

    #[inline]
    pub fn at(&self, slot: usize) -> Option<&EntityRecord> {
        self.records.get(slot)?.as_ref()
    }

    #[inline]
    pub fn find(&self, track: Track) -> Option<&EntityRecord> {
        self.at(track.slot).filter(|record| record.life == track.life)
    }

    #[inline]
    pub fn tracks(&self) -> impl Iterator<Item = (Track, &EntityRecord)> {
        (0..).zip(&self.records).filter_map(|(slot, record)| {
            record.as_ref().map(|record| (Track { slot, life: record.life }, record))
        })
    }

    #[inline]
    pub fn hitboxes_of(&self, record: &EntityRecord) -> &[CheckedHitbox] {
        &self.hitboxes[record.first_hitbox as usize..][..record.hitbox_count as usize]
    }
}

pub(super) struct History {
    pub rate: TickRate,
    /// Oldest first.
    pub ticks: VecDeque<TickRecord>,
    spare: Vec<TickRecord>,
    pub bytes: usize,
}

impl History {
    pub fn new(config: &RewindConfig, rate: TickRate) -> Result<Self> {
        // The history's ticks, and one on either side.
        let len = (config.history * rate.hertz()).ceil() as usize + 2;
        let words_per_slot = config.max_viewers.div_ceil(u64::BITS) as usize;
        let slot_bytes = size_of::<Option<EntityRecord>>()
            + size_of::<BoundingSphere>()
            + words_per_slot * size_of::<u64>();
        let bytes = len.saturating_mul(
            config.max_entities * slot_bytes + config.max_hitboxes * size_of::<CheckedHitbox>(),
        );
        within_limit("history of max_entities and max_hitboxes, in bytes", bytes, 0, MAX_BYTES)?;
        let blank = |_| {
            let records = memory::with_capacity(config.max_entities)?;
            let hitboxes = memory::with_capacity(config.max_hitboxes)?;
            let spheres = memory::with_capacity(config.max_entities)?;
            let sent_to = memory::with_capacity(config.max_entities * words_per_slot)?;
            Ok(TickRecord {
                tick: 0,
                time: 0.0,
                records,
                spheres,
                hitboxes,
                sent_to,
                words_per_slot,
            })
        };
        let spare = memory::built(len, blank)?.into_vec();
        Ok(Self { ticks: memory::with_capacity(spare.len())?.into(), spare, rate, bytes })
    }

    /// Adds an empty tick, at the cost of the oldest once all are in use.
    pub fn push(&mut self, tick: i64) {
        if let Some(mut tick_record) = self.spare.pop().or_else(|| self.ticks.pop_front()) {
            tick_record.records.clear();
            tick_record.spheres.clear();
            tick_record.hitboxes.clear();
            tick_record.sent_to.clear();
            self.ticks.push_back(TickRecord { tick, time: self.rate.time_of(tick), ..tick_record });
        }
    }

    pub fn clear(&mut self) {
        self.spare.extend(self.ticks.drain(..));
    }

    #[inline]
    pub fn entry(&self, index: usize, track: Track) -> Option<Entry<'_>> {
        let tick_record = &self.ticks[index];
        tick_record.find(track).map(|record| Entry { index, tick_record, record })
    }

    /// The last tick at or before `time`, or else the oldest.
    pub fn index_at(&self, time: f64) -> usize {
        self.ticks.partition_point(|tick_record| tick_record.time <= time).saturating_sub(1)
    }
}
