//! What the server knows of one client's copy of one entity.

use std::ops::{Index, IndexMut};

use super::delay::Delay;
use crate::replication::KindConfig;
use crate::{Result, memory, unwrap_tick32};

const HAS_DELAY: u32 = 1 << 31;

/// The bit of a snapshot, when the last one that was sent is `packed`. Zero if it is too old.
pub(super) fn bit_of(snapshot: i64, packed: i64) -> u64 {
    1_u64.unbounded_shl((packed - snapshot).min(64) as u32)
}

/// A snapshot's number, cut to 32 bits.
#[derive(Clone, Copy, Default)]
pub(super) struct Stamp(u32);

impl Stamp {
    pub fn of(snapshot: i64) -> Self {
        Self(snapshot as u32)
    }

    #[inline]
    pub fn near(self, snapshot: i64) -> i64 {
        unwrap_tick32(self.0, snapshot)
    }
}

/// Whether the client has been told that the entity exists.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) enum Presence {
    #[default]
    Never,
    Known,
    Gone,
}

/// Why an entity that has not changed needs no update.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) enum Rest {
    /// It does need one.
    #[default]
    Unknown,
    /// Its spawn says that it rests, and is on its way.
    Spawned,
    Acknowledged,
}

/// What every snapshot needs. It is kept small, since all of them pass through the cache each time.
#[derive(Clone, Copy, Default)]
pub(super) struct Interest {
    /// Bit `n` is for the snapshot `n` before the connection's last. Acknowledged rest counts as
    /// acknowledged states.
    pub sent: u64,
    pub acknowledged: u64,
    /// The updates that the budget left out. The top bit stays while its delay needs planning.
    skipped: u32,
    pub presence: Presence,
    pub rest: Rest,
    pub is_visible: bool,
    pub is_exact: bool,
}

/// What only spawns, shots and a short budget need.
#[derive(Clone, Copy, Default)]
pub(super) struct Details {
    pub priority: f32,
    pub accumulated: f32,
    /// The first snapshot of the client's copy, and the first after it.
    pub since: Stamp,
    pub until: Stamp,
    pub delay: Delay,
}

/// One client's, by slot.
pub(super) struct Interests {
    pub all: Box<[Interest]>,
    pub details: Box<[Details]>,
}

impl Interests {
    pub const BYTES_PER_SLOT: usize = size_of::<Interest>() + size_of::<Details>();

    pub fn new(slots: usize) -> Result<Self> {
        let all = memory::filled(slots, Interest::default())?;
        Ok(Self { all, details: memory::filled(slots, Details::default())? })
    }

    /// For a new entity or a new client.
    pub fn renew(&mut self, slot: usize, config: &KindConfig) {
        self[slot] = Interest { is_visible: !config.starts_hidden, ..Interest::default() };
        self.details[slot] = Details { priority: config.priority, ..Details::default() };
    }

    pub fn begin(&mut self, slot: usize, snapshot: i64, is_resting: bool) {
        let rest = if is_resting { Rest::Spawned } else { Rest::Unknown };
        let (is_visible, priority) = (self[slot].is_visible, self.details[slot].priority);
        self[slot] =
            Interest { is_visible, presence: Presence::Known, rest, ..Interest::default() };
        self.details[slot] = Details { priority, since: Stamp::of(snapshot), ..Details::default() };
    }

    pub fn end(&mut self, slot: usize, snapshot: i64) {
        (self[slot].presence, self.details[slot].until) = (Presence::Gone, Stamp::of(snapshot));
    }
}

impl Index<usize> for Interests {
    type Output = Interest;

    #[inline]
    fn index(&self, slot: usize) -> &Interest {
        &self.all[slot]
    }
}

impl IndexMut<usize> for Interests {
    #[inline]
    fn index_mut(&mut self, slot: usize) -> &mut Interest {
        &mut self.all[slot]
    }
}

impl Interest {
    #[inline(always)]
    pub fn acknowledge(&mut self, snapshots: u64) {
        self.acknowledged |= self.sent & snapshots;
    }

    /// `factor` is [`bit_of`] the last snapshot as of the new one: multiplying by it shifts the bits.
    #[inline(always)]
    pub fn age(&mut self, factor: u64) {
        self.sent = self.sent.wrapping_mul(factor);
        self.acknowledged = self.acknowledged.wrapping_mul(factor);
        self.skipped =
            self.skipped & HAS_DELAY | self.skipped.wrapping_mul(factor as u32) & !HAS_DELAY;
    }

    pub fn gaps(&self) -> u32 {
        self.skipped & !HAS_DELAY
    }

    pub fn set_has_delay(&mut self, has_delay: bool) {
        self.skipped = self.gaps() | if has_delay { HAS_DELAY } else { 0 };
    }

    #[inline(always)]
    pub fn needs_delay(&self) -> bool {
        self.skipped != 0
    }

    /// Takes back the update that was listed for this snapshot.
    pub fn skip(&mut self) {
        (self.sent, self.skipped) = (self.sent & !1, self.skipped | 1);
    }

    pub fn forget_baselines(&mut self) {
        (self.sent, self.acknowledged, self.rest) = (0, 0, Rest::Unknown);
    }

    /// Whether a state from after `snapshot` is acknowledged, when the last one sent is `now`.
    #[inline(always)]
    pub fn has_acknowledged_after(&self, snapshot: i64, now: i64) -> bool {
        self.acknowledged != 0 && i64::from(self.acknowledged.trailing_zeros()) < now - snapshot
    }
}
