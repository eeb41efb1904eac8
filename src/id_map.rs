//! The caller's 64-bit ids, mapped to dense slots.

use crate::{Result, memory};

const EMPTY: u32 = u32::MAX;

/// Gives each id a slot below a fixed capacity, which it keeps until it is removed. Any id is
/// valid. It takes under 40 bytes a slot, and allocates only at creation.
#[derive(Debug)]
pub(crate) struct IdMap {
    /// Slots by the hash of their id, probed linearly, and never more than a third full.
    buckets: Box<[u32]>,
    shift: u32,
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
            shift: u64::BITS - buckets.ilog2(),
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
        self.find(id).ok().map(|bucket| self.buckets[bucket] as usize)
    }

    /// The slot of `id`, which is given one if it has none. `None` means that the map is full.
    pub fn insert(&mut self, id: u64) -> Option<usize> {
        let bucket = match self.find(id) {
            Ok(bucket) => return Some(self.buckets[bucket] as usize),
            Err(vacant) => vacant,
        };
        let slot = self.free.pop()?;
        self.buckets[bucket] = slot;
        self.ids[slot as usize] = id;
        self.is_used[slot as usize] = true;
        Some(slot as usize)
    }

    /// Frees the slot of `id`, and returns it.
    pub fn remove(&mut self, id: u64) -> Option<usize> {
        let mut hole = self.find(id).ok()?;
        let slot = self.buckets[hole];
        let mask = self.buckets.len() - 1;
        // Later entries move up into the hole, so that churn leaves no tombstones to slow a search.
        let mut next = (hole + 1) & mask;
        while self.buckets[next] != EMPTY {
            let home = self.home(self.ids[self.buckets[next] as usize]);
            if next.wrapping_sub(home) & mask >= next.wrapping_sub(hole) & mask {
                self.buckets[hole] = self.buckets[next];
                hole = next;
            }
            next = (next + 1) & mask;
        }
        self.buckets[hole] = EMPTY;
        self.is_used[slot as usize] = false;
        self.free.push(slot);
        Some(slot as usize)
    }

    /// The id in each slot. A free slot keeps the last id that it had.
    #[inline]
    pub fn ids(&self) -> &[u64] {
        &self.ids
    }

    /// Each slot in use and its id, in the order of the slots.
    pub fn iter(&self) -> impl Iterator<Item = (usize, u64)> + Clone + '_ {
        self.ids.iter().copied().enumerate().filter(|&(slot, _)| self.is_used[slot])
    }

    #[inline]
    fn home(&self, id: u64) -> usize {
        // Fibonacci hashing, which spreads counters evenly.
        (id.wrapping_mul(0x9E37_79B9_7F4A_7C15) >> self.shift) as usize
    }

    /// The bucket that holds `id`, or else the one that would.
    #[inline]
    fn find(&self, id: u64) -> std::result::Result<usize, usize> {
        let mut bucket = self.home(id);
        loop {
            match self.ids.get(self.buckets[bucket] as usize) {
                None => return Err(bucket),
                Some(&found) if found == id => return Ok(bucket),
                Some(_) => bucket = (bucket + 1) & (self.buckets.len() - 1),
            }
        }
    }
}
