//! Authoritative states that cannot be used yet.

use crate::{Result, memory};

/// Room for one state and its tick.
pub(super) struct Slot {
    pub tick: Option<i64>,
    pub state: Box<[u8]>,
}

impl Slot {
    pub fn new(state_size: usize) -> Result<Self> {
        Ok(Self { tick: None, state: memory::filled(state_size, 0)? })
    }

    pub fn put(&mut self, tick: i64, state: &[u8]) {
        self.tick = Some(tick);
        self.state.copy_from_slice(state);
    }

    /// Empties the slot if its tick is `limit` or earlier. The state can still be read.
    pub fn take_up_to(&mut self, limit: i64) -> Option<i64> {
        self.tick.take_if(|tick| *tick <= limit)
    }
}

/// States ahead of the prediction. The nearest is kept so that one always falls due, however many
/// follow it; the last to arrive, because it is the one that counts after a stall.
pub(super) struct PendingStates {
    nearest: Slot,
    latest: Slot,
}

impl PendingStates {
    pub fn new(state_size: usize) -> Result<Self> {
        Ok(Self { nearest: Slot::new(state_size)?, latest: Slot::new(state_size)? })
    }

    pub fn clear(&mut self) {
        (self.nearest.tick, self.latest.tick) = (None, None);
    }

    pub fn put(&mut self, tick: i64, state: &[u8]) {
        // Through `latest`, so that a state displaced from `nearest` is not lost.
        self.sort();
        self.latest.put(tick, state);
        self.sort();
    }

    /// Takes the newest state of a tick up to `limit`, and drops any other such.
    pub fn take_up_to(&mut self, limit: i64) -> Option<(i64, &[u8])> {
        let due = [&mut self.nearest, &mut self.latest]
            .map(|slot| slot.take_up_to(limit).map(|tick| (tick, &*slot.state)));
        due.into_iter().flatten().max_by_key(|(tick, _)| *tick)
    }

    fn sort(&mut self) {
        let order = |slot: &Slot| slot.tick.unwrap_or(i64::MAX);
        if order(&self.latest) < order(&self.nearest) {
            std::mem::swap(&mut self.nearest, &mut self.latest);
        }
    }
}
