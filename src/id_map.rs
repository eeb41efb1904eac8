//! The caller's 64-bit ids, mapped to dense slots.

use crate::{Result, memory};

const EMPTY: u64 = u64::MAX;

/// Gives each id a slot below a fixed capacity, which it keeps until it is removed. Any id is
/// valid. It takes under 64 bytes a slot, and allocates only at creation.
#[derive(Debug)]
pub(crate) struct IdMap {
    /// Slots by the hash of their id, probed linearly, and never more than a third full. No two ids
    /// have one hash, and its top bits are the home bucket's index. A bucket has the other bits,
    /// then a bit that is set away from home, then the slot. So one read settles most searches.
    buckets: Box<[u64]>,
    index_bits: u32,
    ids: Box<[u64]>,
    is_used: Box<[bool]>,
    /// A stack, with the lowest slot on top at first.
    free: Vec<u32>,
}

impl IdMap {
    /// The caller has checked `capacity` against a limit of its own, below 2^28.
    pub fn new(capacity: usize) -> Result<Self> {
        let buckets = (capacity * 3).next_power_of_two().max(2);
        let mut map = Self {
            buckets: memory::filled(buckets, EMPTY)?,
            index_bits: buckets.ilog2(),
            ids: memory::filled(capacity, 0)?,
            is_used: memory::filled(capacity, false)?,
            free: memory::with_capacity(capacity)?,
        };
        map.clear();
        Ok(map)
    }

    pub fn clear(&mut self) {
        self.buckets.fill(EMPTY);
        self.is_used.fill(false);
        self.free.clear();
        self.free.extend((0..self.ids.len() as u32).rev());
    }

    pub fn len(&self) -> usize {
        self.ids.len() - self.free.len()
    }

    #[inline]
    pub fn get(&self, id: u64) -> Option<usize> {
        match self.at_home(id) {
            slot if slot < self.ids.len() as u64 => Some(slot as usize),
            _ => self.find(id).ok().map(|bucket| self.slot_in(bucket)),
        }
    }

    /// The slot of `id`, which is given one if it has none. `None` means that the map is full.
    pub fn insert(&mut self, id: u64) -> Option<usize> {
        let bucket = match self.find(id) {
            Ok(bucket) => return Some(self.slot_in(bucket)),
            Err(vacant) => vacant,
        };
        let slot = self.free.pop()?;
        self.ids[slot as usize] = id;
        self.put(bucket, slot as usize);
        self.is_used[slot as usize] = true;
        Some(slot as usize)
    }

    /// Frees the slot of `id`, and returns it.
    pub fn remove(&mut self, id: u64) -> Option<usize> {
        let mut hole = self.find(id).ok()?;
        let slot = self.slot_in(hole);
        let mask = self.buckets.len() - 1;
        // Later entries move up into the hole, so that churn leaves no tombstones to slow a search.
        let mut next = (hole + 1) & mask;
        while self.buckets[next] != EMPTY {
            let home = self.hash(self.ids[self.slot_in(next)]).0;
            if next.wrapping_sub(home) & mask >= next.wrapping_sub(hole) & mask {
                self.put(hole, self.slot_in(next));
                hole = next;
            }
            next = (next + 1) & mask;
        }
        self.buckets[hole] = EMPTY;
        self.is_used[slot] = false;
        self.free.push(slot as u32);
        Some(slot)
    }

    /// Whether the slots from `first` on have these ids, or had them last.
    #[inline]
    pub fn is_run(&self, first: usize, ids: &[u64]) -> bool {
        // The last one alone rules out most that are no run.
        let known = self.ids.get(first..first + ids.len());
        known.is_some_and(|known| known.last() == ids.last() && known == ids)
    }

    /// Writes the slot of each of up to 64 ids, or a number past all slots for an unknown id.
    #[inline(always)]
    pub fn find_each(&self, ids: &[u64], slots: &mut [u32]) {
        // Whether an id is at home cannot be predicted, so nothing branches on it here.
        let mut missed = 0u64;
        for (&id, slot) in ids.iter().zip(slots.iter_mut()).rev() {
            let found = self.at_home(id);
            (*slot, missed) =
                (found as u32, missed * 2 + u64::from(found >= self.ids.len() as u64));
        }
        while missed != 0 {
            let index = missed.trailing_zeros() as usize;
            let (Ok(bucket) | Err(bucket)) = self.find(ids[index]);
            (slots[index], missed) = (self.slot_in(bucket) as u32, missed & (missed - 1));
        }
    }

    /// The id that each slot has, or last had.
    #[inline]
    pub fn last_ids(&self) -> &[u64] {
        &self.ids
    }

    #[inline]
    pub fn is_used(&self, slot: usize) -> bool {
        self.is_used[slot]
    }

    /// Each slot in use and its id, in the order of the slots.
    pub fn iter(&self) -> impl Iterator<Item = (usize, u64)> + Clone + '_ {
        self.ids.iter().copied().enumerate().filter(|&(slot, _)| self.is_used[slot])
    }

    /// The home bucket, and the rest of the hash. Fibonacci hashing spreads counters evenly.
    #[inline(always)]
    fn hash(&self, id: u64) -> (usize, u64) {
        let rotated = id.wrapping_mul(0x9E37_79B9_7F4A_7C15).rotate_left(self.index_bits);
        let home = rotated as usize & (self.buckets.len() - 1);
        (home, rotated ^ home as u64)
    }

    /// The slot of an id that is in its home bucket, or else a number past all slots.
    #[inline(always)]
    fn at_home(&self, id: u64) -> u64 {
        let (home, rest) = self.hash(id);
        self.buckets[home] ^ rest
    }

    /// For an empty bucket, it is past all slots.
    #[inline(always)]
    fn slot_in(&self, bucket: usize) -> usize {
        self.buckets[bucket] as usize & (self.buckets.len() / 2 - 1)
    }

    fn put(&mut self, bucket: usize, slot: usize) {
        let (home, rest) = self.hash(self.ids[slot]);
        let away = if bucket == home { 0 } else { self.buckets.len() / 2 };
        self.buckets[bucket] = rest | (away | slot) as u64;
    }

    /// The bucket that holds `id`, or else the one that would.
    #[inline]
    fn find(&self, id: u64) -> std::result::Result<usize, usize> {
        let (mut bucket, rest) = self.hash(id);
        // Comparing the hashes first spares a read of the other ids.
        let may_match = |entry: u64| (entry ^ rest) < self.buckets.len() as u64;
        loop {
            match self.buckets[bucket] {
                EMPTY => return Err(bucket),
                entry if may_match(entry) && self.ids[self.slot_in(bucket)] == id => {
                    return Ok(bucket);
                }
                _ => bucket = (bucket + 1) & (self.buckets.len() - 1),
            }
        }
    }
}
