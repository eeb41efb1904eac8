//! The interpolator's parts. Its methods are in the files named for what they do.

use super::cursors::Cursors;
use super::entity::{Entity, Playback};
use super::events::Events;
use super::rings::Rings;
use super::slot_hints::SlotHints;
use super::{InterpolatorConfig, InterpolatorStats, State};
use crate::error::within_limit;
use crate::id_map::IdMap;
use crate::layout::{Layout, prefetch_address};
use crate::{Error, ErrorKind, Result, memory};

/// The snapshots and timed events of many entities.
///
/// Add or spawn each entity, and push its snapshots as they arrive. Once a frame, call
/// [`Self::advance`], poll the events, and sample.
#[derive(Debug)]
pub struct Interpolator {
    pub(super) layout: Layout,
    pub(super) config: InterpolatorConfig,
    pub(super) slots: IdMap,
    pub(super) push_hints: SlotHints,
    pub(super) sample_hints: SlotHints,
    pub(super) rings: Rings,
    pub(super) cursors: Cursors,
    pub(super) entities: Box<[Entity]>,
    /// The offset that is fading from each entity, or the payload of one that is held.
    pub(super) errors: Box<[u8]>,
    /// Room for two payloads.
    pub(super) scratch: Box<[u8]>,
    pub(super) playbacks: Box<[Playback]>,
    pub(super) events: Events,
    pub(super) frame_number: u32,
    pub(super) last_generation: u32,
    pub(super) has_deferred: bool,
    /// Whether an entity's delay has changed since its events were queued.
    pub(super) has_untimed_events: bool,
    pub(super) counts: InterpolatorStats,
}

impl Interpolator {
    /// Allocates all the memory that it will use, and takes a copy of the layout.
    pub fn new(config: &InterpolatorConfig, layout: &Layout) -> Result<Self> {
        let (count, size) = (config.max_entities, layout.payload_size());
        config.check(size)?;
        Ok(Self {
            layout: layout.try_clone()?,
            config: *config,
            slots: IdMap::new(count)?,
            push_hints: SlotHints::new(count)?,
            sample_hints: SlotHints::new(count)?,
            rings: Rings::new(count, config.depth, size)?,
            cursors: Cursors::new(count)?,
            entities: memory::filled(count, Entity::new(0))?,
            errors: memory::filled(count * size, 0)?,
            scratch: memory::filled(2 * size, 0)?,
            playbacks: memory::filled(config.clock_count, Playback::UNSTARTED)?,
            events: Events::new(config.max_events, config.max_event_size, config.clock_count)?,
            frame_number: 0,
            last_generation: 0,
            has_deferred: false,
            has_untimed_events: false,
            counts: InterpolatorStats::default(),
        })
    }

    /// Forgets every entity, event, frame and count.
    pub fn clear(&mut self) {
        for slot in 0..std::mem::take(&mut self.cursors.used) {
            self.rings.vacate(slot, 0);
            self.cursors.vacate(slot);
        }
        self.slots.clear();
        self.playbacks.fill(Playback::UNSTARTED);
        self.events.clear();
        self.counts = InterpolatorStats::default();
    }

    /// The layout of its payloads.
    pub fn layout(&self) -> &Layout {
        &self.layout
    }

    /// Every entity's id, in the order in which batches are fastest.
    pub fn ids(&self) -> impl Iterator<Item = u64> + '_ {
        self.slots.iter().map(|(_, id)| id)
    }

    /// What it holds and has counted.
    pub fn stats(&self) -> InterpolatorStats {
        InterpolatorStats { entities: self.slots.len(), events: self.events.len(), ..self.counts }
    }

    pub(super) fn known_slot(&self, id: u64) -> Result<usize> {
        let unknown = || Error::new(ErrorKind::NotFound, "entity", "none has the id {}").with(id);
        self.slots.get(id).ok_or_else(unknown)
    }

    /// The time at which an entity is drawn in this frame.
    #[inline]
    pub(super) fn playback_time(&self, slot: usize) -> f64 {
        self.render_time(slot) - self.cursors.delays[slot]
    }

    #[inline]
    pub(super) fn render_time(&self, slot: usize) -> f64 {
        self.playbacks[self.rings.clock(slot)].render_time
    }

    /// Whether a frame has begun since the entity had something to show.
    pub(super) fn has_been_drawn(&self, slot: usize) -> bool {
        let entity = &self.entities[slot];
        let is_shown =
            self.cursors.states[slot] != State::Absent && self.render_time(slot).is_finite();
        entity.is_held || is_shown && entity.first_frame != self.frame_number
    }

    /// Asks for what only the general paths read, which is seldom in the cache.
    #[inline]
    pub(super) fn prefetch_entity(&self, slot: usize) {
        let entity = self.entities.as_ptr().wrapping_add(slot).cast::<u8>();
        for offset in [0, size_of::<Entity>() / 2, size_of::<Entity>() - 1] {
            prefetch_address(entity.wrapping_add(offset));
        }
    }

    #[inline]
    pub(super) fn error(&self, slot: usize) -> &[u8] {
        &self.errors[slot * self.layout.payload_size()..][..self.layout.payload_size()]
    }

    pub(super) fn error_mut(&mut self, slot: usize) -> &mut [u8] {
        &mut self.errors[slot * self.layout.payload_size()..][..self.layout.payload_size()]
    }

    pub(super) fn check_clock(&self, clock: usize) -> Result<()> {
        if clock < self.playbacks.len() {
            return Ok(());
        }
        let rule = "is {}, but clock_count is {}";
        Err(Error::argument("clock_index", rule).with(clock).with(self.playbacks.len()))
    }

    /// Refuses a buffer of `len` bytes that cannot hold `count` payloads, `stride` bytes apart.
    pub(super) fn check_payloads(&self, len: usize, stride: usize, count: usize) -> Result<()> {
        let size = self.layout.payload_size();
        within_limit("count", count, 0, u32::MAX as usize)?;
        let Some(gaps) = count.checked_sub(1) else { return Ok(()) };
        let needed = gaps.saturating_mul(stride).saturating_add(size);
        let (subject, given, needed) =
            if stride < size { ("stride", stride, size) } else { ("payloads", len, needed) };
        if given >= needed {
            return Ok(());
        }
        let rule = "is {} bytes long, but needs {}";
        Err(Error::new(ErrorKind::Buffer, subject, rule).with(given).with(needed))
    }
}

/// Refuses an optional array, absent when empty, unless it has an item for each id.
pub(super) fn check_per_entity(subject: &'static str, len: usize, count: usize) -> Result<()> {
    if len == 0 || len == count {
        return Ok(());
    }
    let rule = "has {} items, but there are {} ids";
    Err(Error::new(ErrorKind::Buffer, subject, rule).with(len).with(count))
}
