//! Comparing authoritative states with the history.

use super::history::History;
use super::pending::Slot;
use super::report::ticks_after;
use super::{Correction, PredictorStats, Verdict};
use crate::Result;
use crate::layout::Layout;

pub(super) struct Reconciler {
    /// The newest tick for which an authoritative state was taken.
    pub newest_tick: Option<i64>,
    /// The state to roll back to. It waits for the update, so that several cost one rollback.
    pub correction: Slot,
}

impl Reconciler {
    pub fn new(state_size: usize) -> Result<Self> {
        Ok(Self { newest_tick: None, correction: Slot::new(state_size)? })
    }

    pub fn clear(&mut self) {
        (self.newest_tick, self.correction.tick) = (None, None);
    }

    pub fn compare(
        &mut self,
        layout: &Layout,
        history: &History,
        tick: i64,
        state: &[u8],
        stats: &mut PredictorStats,
    ) -> Verdict {
        let Some(newest) = history.newest().filter(|newest| tick <= *newest) else {
            stats.ahead += 1;
            return Verdict::Ahead;
        };
        if self.newest_tick.is_some_and(|compared| tick <= compared) {
            stats.out_of_order += 1;
            return Verdict::OutOfOrder;
        }
        let Some(predicted) = history.get(tick) else {
            stats.too_old += 1;
            return Verdict::TooOld;
        };
        self.newest_tick = Some(tick);
        let Some(found) = layout.first_difference(predicted, state) else {
            // An earlier mistake that left no trace on this tick needs no mending.
            self.correction.tick = None;
            stats.agreed += 1;
            return Verdict::Agreed;
        };
        self.correction.put(tick, state);
        stats.mispredicted += 1;
        Verdict::RollBack(Correction {
            ticks: ticks_after(tick, newest),
            field: found.field,
            offset: found.offset,
            distance: found.distance,
        })
    }
}
