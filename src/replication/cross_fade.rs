//! Hides the step when an entity passes from one simulation to another.

use std::ops::Range;

use super::table::Table;
use crate::layout::Layout;
use crate::layout::smoothstep;
use crate::{Result, memory};

/// In seconds.
const DURATION: f64 = 0.2;

pub(super) struct CrossFades {
    /// What each entity showed when its fade began, and when that was.
    shown: Table<u8>,
    starts: Table<Option<f64>>,
    live: Box<[u8]>,
}

impl CrossFades {
    pub fn new(slots: &Range<usize>, layout: &Layout) -> Result<Self> {
        let size = layout.payload_size();
        let (shown, starts) = (Table::new(slots, size)?, Table::new(slots, 1)?);
        Ok(Self { shown, starts, live: memory::filled(size, 0)? })
    }

    pub fn begin(&mut self, slot: usize, shown: &[u8], now: f64) {
        self.shown[slot].copy_from_slice(shown);
        self.starts[slot][0] = Some(now);
    }

    pub fn cancel(&mut self, slot: usize) {
        self.starts[slot][0] = None;
    }

    #[inline]
    pub fn is_fading(&self, slot: usize) -> bool {
        self.starts[slot][0].is_some()
    }

    /// Pulls `state` back towards what was shown. Stepped bytes are not held back, and a teleport
    /// ends the fade.
    pub fn apply(&mut self, layout: &Layout, slot: usize, now: f64, state: &mut [u8]) {
        let (shown, start) = (&self.shown[slot], &mut self.starts[slot][0]);
        start.take_if(|start| now - *start >= DURATION || layout.is_discontinuous(shown, state));
        if let Some(start) = *start {
            let left = 1.0 - smoothstep((now - start).max(0.0) / DURATION).0;
            self.live.copy_from_slice(state);
            layout.blend(&self.live, shown, left.min(1.0_f64.next_down()), 0.0, state);
        }
    }
}
