//! Each entity's snapshots in order of time, stored row by row across the entities.
//!
//! A cell is one position of one entity's ring. Entities that are sent together fill neighbouring
//! cells, so a frame reads memory in straight lines. A snapshot's age counts back from the newest.
//! Deferred snapshots lie beyond the newest, in an order of their own, and have negative ages.

use std::ops::Range;

use bytemuck::{Pod, Zeroable};

use super::copy::copy_payload;
use crate::layout::prefetch;
use crate::{Result, memory};

/// In a cell's marks: the sender announced that silence may follow.
pub(super) const RESTING: u8 = 1;
/// In a cell's marks: nothing is blended between the snapshot before and this one.
pub(super) const CUT: u8 = 2;

const TIME_SIZE: usize = size_of::<f64>();
/// Larger payloads use their cache lines well wherever they lie.
const MAX_CACHED_SIZE: usize = 64;
/// Fewer or shallower rings are close enough together as they are.
const MIN_CACHED_SLOTS: usize = 64;
const MIN_CACHED_DEPTH: usize = 16;
/// How far to either side a new ring looks for one to line up with.
const NEIGHBOURS: usize = 8;
/// A search looks at this many snapshots in turn before it bisects the rest.
const NEWEST_FEW: isize = 6;

/// All that an ordinary push needs to know of an entity. A free slot's ring is empty.
#[repr(C)]
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
pub(super) struct Ring {
    /// The newest snapshot's, or infinity to keep pushes off the fast paths.
    pub newest_time: f64,
    /// The first cell of the newest snapshot's row.
    pub head: u32,
    pub len: u8,
    /// How many snapshots playback has yet to reach, or zero to keep off the fast paths.
    pub ahead: u8,
    pub clock: u16,
}

impl Ring {
    #[inline]
    pub fn len(self) -> isize {
        self.len.into()
    }

    #[inline]
    pub fn clock(self) -> usize {
        self.clock.into()
    }
}

#[derive(Clone, Copy)]
pub(super) struct Snapshot<'a> {
    pub time: f64,
    pub marks: u8,
    pub payload: &'a [u8],
}

/// The shape of the cells. It has one row more than the depth, so that deferring one snapshot
/// displaces none.
#[derive(Clone, Copy, Debug)]
pub(super) struct Grid {
    pub slots: usize,
    pub cells: usize,
    pub depth: u8,
    /// Narrow, so that the compiler knows that sums of it cannot overflow.
    payload_size: u32,
}

impl Grid {
    /// The first cell of the row that is `age` before the one that starts at `head`.
    #[inline(always)]
    pub fn row(self, head: u32, age: isize) -> usize {
        let row = (head as usize).wrapping_sub((age as usize).wrapping_mul(self.slots));
        // Of the two, the one within the grid is the smaller.
        let wrapped =
            if age < 0 { row.wrapping_sub(self.cells) } else { row.wrapping_add(self.cells) };
        row.min(wrapped)
    }

    /// The same slot's cell in the next row.
    #[inline(always)]
    pub fn after(self, cell: usize) -> usize {
        (cell + self.slots).min((cell + self.slots).wrapping_sub(self.cells))
    }

    #[inline(always)]
    pub fn payload_size(self) -> usize {
        self.payload_size as usize
    }

    #[inline(always)]
    pub fn cell_size(self) -> usize {
        self.payload_size() + TIME_SIZE
    }

    /// Where a cell, and so its payload, starts. The limit on memory keeps it within 32 bits.
    #[inline(always)]
    pub fn offset(self, cell: usize) -> usize {
        cell.wrapping_mul(self.cell_size())
    }

    /// Asks for a cell's bytes, so that many cache misses can overlap. Any cell is harmless.
    #[inline(always)]
    pub fn prefetch(self, bytes: &[u8], cell: usize) {
        prefetch(bytes, self.offset(cell));
        prefetch(bytes, self.offset(cell).wrapping_add(self.cell_size() - 1));
    }

    /// The ring with one more snapshot, which playback has not reached. A full one loses its oldest.
    #[inline(always)]
    pub fn appended(self, ring: Ring, newest_time: f64) -> Ring {
        let head = self.after(ring.head as usize) as u32;
        let len = ring.len + u8::from(ring.len < self.depth);
        Ring { newest_time, head, len, ahead: ring.ahead + 1, clock: ring.clock }
    }

    /// Whether a snapshot at `time` simply goes on the end, and changes nothing that is drawn.
    #[inline(always)]
    pub fn can_append(self, ring: Ring, time: f64) -> bool {
        ring.ahead.wrapping_sub(1) < self.depth - 2 && ring.newest_time < time
    }
}

#[derive(Debug)]
pub(super) struct Rings {
    pub grid: Grid,
    pub rings: Box<[Ring]>,
    /// How many deferred snapshots each has.
    pub deferred: Box<[u8]>,
    pub marks: Box<[u8]>,
    /// Each cell's payload and then its time, which so share a cache miss. Entities that are out of
    /// step are scattered over the rows, so there may follow a cache of two payloads for each slot:
    /// copies of those that it is drawn between.
    pub bytes: Box<[u8]>,
}

impl Rings {
    pub fn new(slots: usize, depth: usize, payload_size: usize) -> Result<Self> {
        let cells = slots * (depth + 1);
        let grid = Grid { slots, cells, depth: depth as u8, payload_size: payload_size as u32 };
        let cache_size = 2 * slots * payload_size;
        let has_cache = payload_size <= MAX_CACHED_SIZE
            && slots >= MIN_CACHED_SLOTS
            && depth >= MIN_CACHED_DEPTH
            && cache_size <= u32::MAX as usize - grid.offset(cells);
        Ok(Self {
            grid,
            rings: memory::filled(slots, Ring::zeroed())?,
            deferred: memory::filled(slots, 0)?,
            marks: memory::filled(cells, 0)?,
            bytes: memory::filled(grid.offset(cells) + if has_cache { cache_size } else { 0 }, 0)?,
        })
    }

    /// Empties a slot for an entity of the given clock.
    pub fn vacate(&mut self, slot: usize, clock: usize) {
        self.rings[slot] = Ring { clock: clock as u16, ..Ring::zeroed() };
        self.deferred[slot] = 0;
    }

    #[inline]
    pub fn len(&self, slot: usize) -> isize {
        self.rings[slot].len()
    }

    #[inline]
    pub fn clock(&self, slot: usize) -> usize {
        self.rings[slot].clock()
    }

    #[inline]
    pub fn deferred_ages(&self, slot: usize) -> Range<isize> {
        -isize::from(self.deferred[slot])..0
    }

    /// Whether every cell holds a snapshot, deferred or not.
    pub fn is_crowded(&self, slot: usize) -> bool {
        self.len(slot) + isize::from(self.deferred[slot]) > self.grid.depth.into()
    }

    #[inline]
    pub fn cell(&self, slot: usize, age: isize) -> usize {
        self.grid.row(self.rings[slot].head, age) + slot
    }

    #[inline]
    pub fn time(&self, slot: usize, age: isize) -> f64 {
        self.time_in(self.cell(slot, age))
    }

    #[inline(always)]
    pub fn time_in(&self, cell: usize) -> f64 {
        let at = self.grid.offset(cell) as u32 as usize + self.grid.payload_size();
        bytemuck::pod_read_unaligned(&self.bytes[at..at + TIME_SIZE])
    }

    /// The bytes of `len` neighbouring cells from `first` on.
    #[inline(always)]
    pub fn cells(&self, first: usize, len: usize) -> impl Iterator<Item = &[u8]> {
        self.bytes[self.grid.offset(first)..self.grid.offset(first + len)]
            .chunks_exact(self.grid.cell_size())
    }

    #[inline]
    pub fn payload(&self, cell: usize) -> &[u8] {
        self.payload_at(self.grid.offset(cell))
    }

    #[inline]
    pub fn payload_at(&self, offset: usize) -> &[u8] {
        &self.bytes[offset..][..self.grid.payload_size()]
    }

    #[inline]
    pub fn snapshot(&self, cell: usize) -> Snapshot<'_> {
        Snapshot { time: self.time_in(cell), marks: self.marks[cell], payload: self.payload(cell) }
    }

    /// How many of the entity's snapshots are later than `time`.
    #[inline(always)]
    pub fn count_after(&self, slot: usize, time: f64) -> isize {
        let ring = self.rings[slot];
        // Playback is nearly always among the newest few.
        let (mut cell, few) = (ring.head as usize + slot, ring.len().min(NEWEST_FEW));
        for age in 0..few {
            if self.time_in(cell) <= time {
                return age;
            }
            cell = self.grid.row(cell as u32, 1);
        }
        if few == ring.len() { few } else { self.count_many_after(slot, time) }
    }

    #[inline(never)]
    fn count_many_after(&self, slot: usize, time: f64) -> isize {
        let is_after = |age| self.time(slot, age) > time;
        let (mut low, mut high) = (NEWEST_FEW, self.len(slot));
        while low < high {
            let middle = low.midpoint(high);
            (low, high) = if is_after(middle) { (middle + 1, high) } else { (low, middle) };
        }
        low
    }

    /// Drops the snapshots that are earlier than `time`.
    pub fn drop_before(&mut self, slot: usize, time: f64) {
        self.rings[slot].len = self.count_after(slot, time.next_down()) as u8;
    }

    /// Drops the snapshots that are later than `time`, and counts them. None may be deferred.
    pub fn drop_after(&mut self, slot: usize, time: f64) -> u64 {
        let dropped = self.count_after(slot, time);
        let ring = &mut self.rings[slot];
        (ring.head, ring.len) =
            (self.grid.row(ring.head, dropped) as u32, ring.len - dropped as u8);
        dropped as u64
    }

    /// Puts a snapshot in at `age`. There must be room for it.
    pub fn insert(&mut self, slot: usize, age: isize, snapshot: Snapshot) {
        let ring = &mut self.rings[slot];
        (ring.head, ring.len) = (self.grid.row(ring.head, -1) as u32, ring.len + 1);
        self.put(slot, age, snapshot);
    }

    /// Puts a snapshot among the deferred ones. There must be room for it.
    pub fn defer(&mut self, slot: usize, snapshot: Snapshot) {
        let earlier = self.deferred_ages(slot).filter(|&age| self.time(slot, age) <= snapshot.time);
        let age = -1 - earlier.count() as isize;
        self.deferred[slot] += 1;
        self.put(slot, age, snapshot);
    }

    /// Makes way for a snapshot by moving all the newer cells on by one.
    fn put(&mut self, slot: usize, age: isize, snapshot: Snapshot) {
        for newer in self.deferred_ages(slot).start..age {
            self.copy(slot, newer + 1, newer);
        }
        self.write(self.cell(slot, age), snapshot);
    }

    /// Drops one snapshot, deferred or not.
    pub fn remove(&mut self, slot: usize, age: isize) {
        if age < 0 {
            self.deferred[slot] -= 1;
            for newer in (self.deferred_ages(slot).start..=age).rev() {
                self.copy(slot, newer - 1, newer);
            }
            return;
        }
        // Its neighbours are no more to be blended with each other than with it.
        if (1..self.len(slot) - 1).contains(&age) {
            self.marks[self.cell(slot, age - 1)] |= self.marks[self.cell(slot, age)] & CUT;
        }
        self.rings[slot].len -= 1;
        for older in age..self.len(slot) {
            self.copy(slot, older + 1, older);
        }
    }

    fn copy(&mut self, slot: usize, source_age: isize, target_age: isize) {
        let (source, target) = (self.cell(slot, source_age), self.cell(slot, target_age));
        self.marks[target] = self.marks[source];
        let (source, target) = (self.grid.offset(source), self.grid.offset(target));
        self.bytes.copy_within(source..source + self.grid.cell_size(), target);
    }

    /// Lets an empty ring start in the row where a neighbour has, or will have, the same time.
    #[inline]
    pub fn fall_in_line(&mut self, slot: usize, time: f64) {
        if self.len(slot) > 0 || self.deferred[slot] > 0 {
            return;
        }
        let (before, after) = self.rings.split_at(slot);
        let mut neighbours =
            before.iter().rev().take(NEIGHBOURS).chain(after.iter().take(NEIGHBOURS));
        // One that is empty or despawning has fallen behind, and would lead each newcomer astray.
        if let Some(leader) = neighbours.find(|ring| ring.len > 0 && ring.newest_time.is_finite()) {
            let has_it = leader.newest_time >= time;
            self.rings[slot].head = self.grid.row(leader.head, has_it.into()) as u32;
        }
    }

    #[inline(always)]
    pub fn write(&mut self, cell: usize, snapshot: Snapshot) {
        self.marks[cell] = snapshot.marks;
        let offset = self.grid.offset(cell);
        fill_cell(
            &mut self.bytes[offset..][..self.grid.cell_size()],
            snapshot.time,
            snapshot.payload,
        );
    }
}

/// The time of the cell that `bytes` end with.
#[inline(always)]
pub(super) fn time_of(bytes: &[u8]) -> f64 {
    bytemuck::pod_read_unaligned(&bytes[bytes.len() - TIME_SIZE..])
}

#[inline(always)]
pub(super) fn fill_cell(cell: &mut [u8], time: f64, payload: &[u8]) {
    let (target, stamp) = cell.split_at_mut(cell.len() - TIME_SIZE);
    copy_payload(target, payload);
    stamp.copy_from_slice(&time.to_ne_bytes());
}

/// Writes each ring whole. Inlined, it would write their fields one by one.
#[inline(never)]
pub(super) fn fill_rings(rings: &mut [Ring], ring: &Ring) {
    bytemuck::cast_slice_mut::<_, [u8; 16]>(rings).fill(*bytemuck::cast_ref(ring));
}

/// Whether all of the rings are the same, so that their cells lie side by side.
#[inline]
pub(super) fn are_alike(rings: &[Ring]) -> bool {
    let bytes: &[u8] = bytemuck::cast_slice(rings);
    bytes[size_of::<Ring>()..] == bytes[..bytes.len() - size_of::<Ring>()]
}
