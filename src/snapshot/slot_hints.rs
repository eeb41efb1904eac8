//! The slots that an array of ids had the last time, since a game passes much the same array in
//! every frame. Checking a hint is cheaper than hashing, and a wrong one costs only time.

use std::sync::atomic::AtomicU32;
use std::sync::atomic::Ordering::Relaxed;

use super::chunk::{CHUNK, members};
use crate::id_map::IdMap;
use crate::{Result, memory};

/// Indexed by the address of the id, so that threads that each take a part of one array keep apart.
#[derive(Debug)]
pub(super) struct SlotHints(Box<[AtomicU32]>);

impl SlotHints {
    pub fn new(slots: usize) -> Result<Self> {
        let len = if slots < CHUNK { 0 } else { slots + CHUNK };
        Ok(Self(memory::built(len, |_| Ok(AtomicU32::new(0)))?))
    }

    /// As [`IdMap::find_each`], but some may be free slots that the ids once had. It calls `visit`
    /// with each index and slot. Hints for another array are replaced only if `may_replace`.
    #[inline(always)]
    pub fn find_each(
        &self,
        map: &IdMap,
        ids: &[u64],
        slots: &mut [u32; CHUNK],
        may_replace: bool,
        mut visit: impl FnMut(usize, usize),
    ) {
        let (known, hints) = (map.last_ids(), self.of(ids));
        let holds = |slot: u32, id: u64| known.get(slot as usize) == Some(&id);
        if let (Some(hints), Some(ids)) = (hints, ids.as_array::<CHUNK>())
            && [0, CHUNK / 2, CHUNK - 1].iter().any(|&i| holds(hints[i].load(Relaxed), ids[i]))
        {
            // Wrong hints are put right afterwards, to keep calls out of this loop.
            let mut wrong = 0;
            // Four to a turn, since the compiler does not unroll it.
            for first in (0..CHUNK).step_by(4) {
                for i in [first, first + 1, first + 2, first + 3] {
                    let slot = hints[i].load(Relaxed);
                    if holds(slot, ids[i]) {
                        slots[i] = slot;
                        visit(i, slot as usize);
                    } else {
                        wrong |= 1 << i;
                    }
                }
            }
            for i in members(wrong) {
                slots[i] = map.get(ids[i]).map_or(u32::MAX, |slot| slot as u32);
                hints[i].store(slots[i], Relaxed);
                visit(i, slots[i] as usize);
            }
            return;
        }
        let slots = &mut slots[..ids.len()];
        map.find_each(ids, slots);
        slots.iter().enumerate().for_each(|(i, &slot)| visit(i, slot as usize));
        if let Some(hints) = hints.filter(|_| may_replace) {
            hints.iter().zip(slots).for_each(|(hint, slot)| hint.store(*slot, Relaxed));
        }
    }

    /// Only whole chunks have hints: a short batch is seldom passed again.
    #[inline]
    fn of(&self, ids: &[u64]) -> Option<&[AtomicU32; CHUNK]> {
        let position = ids.as_array::<CHUNK>()?.as_ptr().addr() / size_of::<u64>();
        self.0[position.checked_rem(self.0.len().checked_sub(CHUNK)?)?..].first_chunk()
    }
}
