//! The delay of its own that an entity gets when a client is sent it seldom.

use super::interest::{Interest, Stamp};
use crate::replication::Schema;
use crate::replication::codec::DelayChange;
use crate::replication::schema::MAX_ENTITY_DELAY;
use crate::snapshot::DelayGlide;

/// Seconds between the starts of two glides, so that the two which are kept serve every shot.
const GLIDE_SPACING: f64 = 0.4;

/// The entity's own delay, in snapshots: the last two glides, each starting where the last ended.
#[derive(Clone, Copy, Default)]
pub(super) struct Delay {
    steps: [u8; 3],
    starts: [Stamp; 2],
    /// The client has not acknowledged the last one.
    pub is_pending: bool,
}

impl Delay {
    /// Chooses the delay that covers the gaps between its updates, and gives the glide that the
    /// client has yet to hear of. On a lossy link it covers two gaps.
    #[inline(never)]
    pub fn plan(
        &mut self,
        interest: &mut Interest,
        schema: &Schema,
        now: i64,
        is_lossy: bool,
    ) -> Option<DelayChange> {
        let runs = std::iter::successors(Some(interest.gaps()), |run| Some(run & run << 1));
        let longest_gap = runs.take_while(|&run| run != 0).count() << u32::from(is_lossy);
        let wanted = longest_gap.min((MAX_ENTITY_DELAY * schema.config.send_rate) as usize) as u8;
        self.is_pending &= !interest.has_acknowledged_after(self.starts[1].near(now) - 1, now);

        let ([_, from, to], time) = (self.steps, schema.time_of(now));
        let last = self.glides(schema, now)[1];
        let is_over = from == to || time >= last.end().max(last.start + GLIDE_SPACING);
        if is_over && wanted != to {
            let starts = [self.starts[1], Stamp::of(now)];
            *self = Self { steps: [from, to, wanted], starts, is_pending: true };
        } else if to == 0 && !self.is_pending && time > last.end() + 2.0 * MAX_ENTITY_DELAY {
            *self = Self::default();
        }
        interest.set_has_delay(self.steps != [0; 3]);
        let [_, from, to] = self.steps.map(u32::from);
        let age = (now - self.starts[1].near(now)).min(u16::MAX.into()) as u32;
        self.is_pending.then_some(DelayChange { from, to, age })
    }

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
