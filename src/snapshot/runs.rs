//! Finds the chunks of a batch whose entities lie in neighbouring slots.

use crate::id_map::IdMap;

/// After a chunk that is no run, this many are taken to be none either.
const SKIPPED: u32 = 3;

/// Goes by the chunk before, which spares most of the hashing.
#[derive(Default)]
pub(super) struct RunFinder {
    /// The slot after the last chunk's, if that was a run.
    next_slot: Option<usize>,
    to_skip: u32,
}

impl RunFinder {
    /// The first of the ids' slots, if they are found to lie side by side. Some may be free slots
    /// that the ids once had.
    #[inline]
    pub fn find(&mut self, map: &IdMap, ids: &[u64]) -> Option<usize> {
        if let Some(left) = self.to_skip.checked_sub(1) {
            self.to_skip = left;
            return None;
        }
        let first = self.next_slot.filter(|&slot| map.is_run(slot, ids));
        let first = first.or_else(|| map.get(*ids.first()?).filter(|&slot| map.is_run(slot, ids)));
        if first.is_none() && self.next_slot.is_none() {
            self.to_skip = SKIPPED;
        }
        self.next_slot = first.map(|slot| slot + ids.len());
        first
    }
}
