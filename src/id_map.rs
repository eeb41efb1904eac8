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

    /// Writes the slot of each of up to 64 ids, or one past all slots for an unknown id. If they lie
    /// side by side, it gives the first; some may then be free slots that the ids once had.
    #[inline]
    pub fn find_all(&self, ids: &[u64], slots: &mut [u32]) -> Option<usize> {
        let run = self.get(*ids.first()?).filter(|&first| {
            // The last one alone rules out most that are no run.
            let known = self.ids.get(first..first + ids.len());
            known.is_some_and(|known| known.last() == ids.last() && known == ids)
        });
        if let Some(first) = run {
            (first as u32..).zip(slots).for_each(|(next, slot)| *slot = next);
            return run;
        }
        // Whether an id is in its first bucket cannot be predicted, so nothing branches on it here.
        let mut displaced = 0u64;
        for (&id, slot) in ids.iter().zip(slots.iter_mut()).rev() {
            *slot = self.buckets[self.home(id)];
            displaced = displaced << 1 | u64::from(self.ids.get(*slot as usize) != Some(&id));
        }
        while displaced != 0 {
            let index = displaced.trailing_zeros() as usize;
            slots[index] = self.get(ids[index]).map_or(EMPTY, |slot| slot as u32);
            displaced &= displaced - 1;
        }
        None
    }

    #[inline]
    pub fn is_used(&self, slot: usize) -> bool {
        self.is_used[slot]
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
