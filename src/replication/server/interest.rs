//! What the server knows of one client's copy of one entity.

use crate::replication::codec::DelayChange;
use crate::replication::schema::MAX_ENTITY_DELAY;
use crate::replication::{KindConfig, Schema};
use crate::snapshot::DelayGlide;
use crate::unwrap_tick32;

/// Seconds between the starts of two glides, so that the two which are kept serve every shot.
const GLIDE_SPACING: f64 = 0.4;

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

/// The entity's own delay, in snapshots: the last two glides, each starting where the last ended.
#[derive(Clone, Copy, Default)]
pub(super) struct Delay {
    steps: [u8; 3],
    starts: [Stamp; 2],
    /// The client has not acknowledged the last one.
    pub is_pending: bool,
}

#[derive(Clone, Copy, Default)]
pub(super) struct Interest {
    /// Bit `n` is for the snapshot `n` before the connection's last. Acknowledged rest counts as
    /// acknowledged states.
    pub sent: u64,
    pub acknowledged: u64,
    /// The updates that the budget left out.
    pub skipped: u32,
    pub priority: f32,
    pub accumulated: f32,
    /// The first snapshot of the client's copy, and the first after it.
    pub since: Stamp,
    pub until: Stamp,
    pub delay: Delay,
    pub presence: Presence,
    pub rest: Rest,
    pub is_visible: bool,
    pub is_exact: bool,
}

impl Interest {
    /// For a new entity or a new client.
    pub fn renew(&mut self, config: &KindConfig) {
        *self = Self {
            priority: config.priority,
            is_visible: !config.starts_hidden,
            ..Self::default()
        };
    }

    pub fn begin(&mut self, snapshot: i64, is_resting: bool) {
        let rest = if is_resting { Rest::Spawned } else { Rest::Unknown };
        let (since, presence) = (Stamp::of(snapshot), Presence::Known);
        let Self { priority, is_visible, .. } = *self;
        *self = Self { priority, is_visible, since, presence, rest, ..Self::default() };
    }

    pub fn end(&mut self, snapshot: i64) {
        (self.presence, self.until) = (Presence::Gone, Stamp::of(snapshot));
    }

    #[inline(always)]
    pub fn acknowledge(&mut self, snapshots: u64) {
        self.acknowledged |= self.sent & snapshots;
    }

    #[inline(always)]
    pub fn age(&mut self, snapshots: u32) {
        self.sent = self.sent.unbounded_shl(snapshots);
        self.acknowledged = self.acknowledged.unbounded_shl(snapshots);
        self.skipped = self.skipped.unbounded_shl(snapshots);
    }

    pub fn forget_baselines(&mut self) {
        (self.sent, self.acknowledged, self.rest) = (0, 0, Rest::Unknown);
    }

    /// Whether a state from after `snapshot` is acknowledged, when the last one sent is `now`.
    #[inline(always)]
    pub fn has_acknowledged_after(&self, snapshot: i64, now: i64) -> bool {
        self.acknowledged != 0 && i64::from(self.acknowledged.trailing_zeros()) < now - snapshot
    }

    /// Chooses the delay that covers the gaps between its updates, and gives the glide that the
    /// client has yet to hear of. On a lossy link it covers two gaps.
    #[inline(always)]
    pub fn plan_delay(&mut self, schema: &Schema, now: i64, is_lossy: bool) -> Option<DelayChange> {
        if self.skipped == 0 && self.delay.steps == [0; 3] {
            return None;
        }
        self.replan_delay(schema, now, is_lossy)
    }

    #[inline(never)]
    fn replan_delay(&mut self, schema: &Schema, now: i64, is_lossy: bool) -> Option<DelayChange> {
        let runs = std::iter::successors(Some(self.skipped), |run| Some(run & run << 1));
        let longest_gap = runs.take_while(|&run| run != 0).count() << u32::from(is_lossy);
        let wanted = longest_gap.min((MAX_ENTITY_DELAY * schema.config.send_rate) as usize) as u8;
        let start = self.delay.starts[1].near(now);
        self.delay.is_pending &= !self.has_acknowledged_after(start - 1, now);

        let (delay, time) = (&mut self.delay, schema.time_of(now));
        let [_, from, to] = delay.steps;
        let last = delay.glides(schema, now)[1];
        let is_over = from == to || time >= last.end().max(last.start + GLIDE_SPACING);
        if is_over && wanted != to {
            let starts = [delay.starts[1], Stamp::of(now)];
            *delay = Delay { steps: [from, to, wanted], starts, is_pending: true };
        } else if to == 0 && !delay.is_pending && time > last.end() + 2.0 * MAX_ENTITY_DELAY {
            *delay = Delay::default();
        }
        let [_, from, to] = delay.steps.map(u32::from);
        let age = (now - delay.starts[1].near(now)).min(u16::MAX.into()) as u32;
        delay.is_pending.then_some(DelayChange { from, to, age })
    }
}

impl Delay {
    /// In seconds, as the client's interpolator has it.
    pub fn at(&self, schema: &Schema, now: i64, render_time: f64) -> f64 {
        let [earlier, last] = self.glides(schema, now);
        if render_time >= last.start { last } else { earlier }.at(render_time)
    }

    fn glides(&self, schema: &Schema, now: i64) -> [DelayGlide; 2] {
        let seconds = self.steps.map(|steps| schema.time_of(steps.into()));
        [0, 1].map(|nth| {
            let start = schema.time_of(self.starts[nth].near(now));
            DelayGlide { from: seconds[nth], to: seconds[nth + 1], start }
        })
    }
}
