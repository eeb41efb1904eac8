//! Each entity's snapshots in order of time, stored row by row across the entities.
//!
//! A cell is one position of one entity's ring. Entities that are sent together fill neighbouring
//! cells, so a frame reads memory in straight lines. A snapshot's age counts back from the newest.

use bytemuck::{Pod, Zeroable};

use crate::layout::Blend;
use crate::{Result, memory};

/// In a cell's marks: the sender announced that silence may follow.
pub(super) const RESTING: u8 = 1;
/// In a cell's marks: nothing is blended between the snapshot before and this one.
pub(super) const CUT: u8 = 2;

const SPECIAL: u16 = 1 << 15;
const CACHE_LINE: usize = 64;
/// Far enough into `row_starts` that no byte of age, nor two more, can leave it.
const ROW_ZERO: usize = 257;

/// All that the fast paths need to know of an entity. A free slot's ring is empty.
#[repr(C, align(4))]
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
pub(super) struct Ring {
    head: u8,
    len: u8,
    /// The index of the clock, and the `SPECIAL` bit.
    clock: u16,
}

impl Ring {
    #[inline]
    pub fn len(self) -> usize {
        self.len.into()
    }

    #[inline]
    pub fn clock(self) -> usize {
        (self.clock & !SPECIAL).into()
    }

    /// Whether the entity has a delay, a fade, or a spawn or despawn to come.
    #[inline]
    pub fn is_special(self) -> bool {
        self.clock & SPECIAL != 0
    }

    /// The index of the clock, or for a special entity one past every clock's.
    #[inline]
    pub fn plain_clock(self) -> usize {
        self.clock.into()
    }

    pub fn set_special(&mut self, is_special: bool) {
        self.clock = self.clock & !SPECIAL | if is_special { SPECIAL } else { 0 };
    }

    /// Keeps at most the newest `len` snapshots.
    pub fn truncate(&mut self, len: usize) {
        self.len = self.len().min(len) as u8;
    }
}

#[derive(Clone, Copy)]
pub(super) struct Snapshot<'a> {
    pub time: f64,
    pub marks: u8,
    pub payload: &'a [u8],
}

#[derive(Debug)]
pub(super) struct Rings {
    pub rings: Box<[Ring]>,
    pub times: Box<[f64]>,
    pub marks: Box<[u8]>,
    pub payloads: Box<[u8]>,
    /// Where cell 0 starts in `payloads`: on a cache line.
    origin: usize,
    /// The first cell of each row, at `ROW_ZERO` plus the row's number, wrapped either way.
    row_starts: [u32; 2 * ROW_ZERO],
    payload_size: usize,
    depth: usize,
}

impl Rings {
    /// After the rings' own rows comes a spare one, whose times are NaN where it is vacant.
    pub fn new(slots: usize, depth: usize, payload_size: usize) -> Result<Self> {
        let cells = slots * (depth + 1);
        let payloads = memory::filled(cells * payload_size + CACHE_LINE, 0)?;
        Ok(Self {
            rings: memory::filled(slots, Ring::zeroed())?,
            times: memory::filled(cells, f64::NAN)?,
            marks: memory::filled(cells, 0)?,
            origin: payloads.as_ptr().addr().wrapping_neg() % CACHE_LINE,
            row_starts: std::array::from_fn(|i| {
                ((i + depth * ROW_ZERO - ROW_ZERO) % depth * slots) as u32
            }),
            payloads,
            payload_size,
            depth,
        })
    }

    /// Empties a slot for an entity of the given clock.
    pub fn vacate(&mut self, slot: usize, clock: usize) {
        self.rings[slot] = Ring { head: 0, len: 0, clock: clock as u16 };
        self.times[self.spare_cell(slot)] = f64::NAN;
    }

    #[inline]
    pub fn spare_cell(&self, slot: usize) -> usize {
        self.depth * self.rings.len() + slot
    }

    /// `age` is less than the depth.
    #[inline(always)]
    pub fn cell_in(&self, ring: Ring, slot: usize, age: usize) -> usize {
        self.row_starts[ROW_ZERO + usize::from(ring.head) - usize::from(age as u8)] as usize + slot
    }

    #[inline]
    pub fn cell(&self, slot: usize, age: usize) -> usize {
        self.cell_in(self.rings[slot], slot, age)
    }

    #[inline]
    pub fn time(&self, slot: usize, age: usize) -> f64 {
        self.times[self.cell(slot, age)]
    }

    #[inline]
    pub fn offset(&self, cell: usize) -> usize {
        self.origin + cell * self.payload_size
    }

    /// Every cell's payload, back to back.
    #[inline]
    pub fn cells(&self) -> &[u8] {
        &self.payloads[self.origin..]
    }

    #[inline]
    pub fn payload(&self, cell: usize) -> &[u8] {
        &self.payloads[self.offset(cell)..][..self.payload_size]
    }

    #[inline]
    pub fn snapshot(&self, cell: usize) -> Snapshot<'_> {
        Snapshot { time: self.times[cell], marks: self.marks[cell], payload: self.payload(cell) }
    }

    /// How many of the entity's snapshots are later than `time`.
    pub fn count_after(&self, slot: usize, time: f64) -> usize {
        let ring = self.rings[slot];
        let is_after = |age| self.times[self.cell_in(ring, slot, age)] > time;
        // Playback is nearly always among the newest few, so the range grows from there.
        let (mut low, mut high) = (0, 0);
        while high < ring.len() && is_after(high) {
            (low, high) = (high + 1, ring.len().min(2 * high + 1));
        }
        while low < high {
            let middle = low.midpoint(high);
            (low, high) = if is_after(middle) { (middle + 1, high) } else { (low, middle) };
        }
        low
    }

    /// The blend at `time`, if it lies between two snapshots with no rest or cut between them. They
    /// are looked for first among three, from age `window` back; if they are elsewhere, the window
    /// moves there.
    #[inline(always)]
    pub fn blend_at(&self, slot: usize, time: f64, window: &mut u8) -> Option<Blend> {
        let (ring, times) = (self.rings[slot], &*self.times);

        if usize::from(*window) + 2 < ring.len() {
            let row = ROW_ZERO + usize::from(ring.head) - usize::from(*window);
            let cell = |back: usize| self.row_starts[row - back] as usize + slot;
            // With staggered sends, this is a coin toss: index by it rather than branch.
            let step = usize::from(time < times[cell(1)]);
            let (from, to) = (cell(step + 1), cell(step));
            if times[from] <= time && time < times[to] {
                return self.blend_between(from, to, time);
            }
        }
        let age = self.count_after(slot, time);
        if age == 0 || age == ring.len() {
            return None;
        }
        *window = usize::from(*window).clamp(age.saturating_sub(2), age - 1) as u8;
        self.blend_between(self.cell_in(ring, slot, age), self.cell_in(ring, slot, age - 1), time)
    }

    #[inline(always)]
    fn blend_between(&self, from: usize, to: usize, time: f64) -> Option<Blend> {
        let (times, marks) = (&*self.times, &self.marks[..self.times.len()]);
        let (start, span) = (times[from], times[to] - times[from]);
        let is_plain = (marks[from] & RESTING) | (marks[to] & CUT) == 0;
        is_plain.then(|| Blend { from, to, out: 0, fraction: (time - start) / span, span })
    }

    /// Drops the snapshots that are earlier than `time`.
    pub fn drop_before(&mut self, slot: usize, time: f64) {
        let kept = self.count_after(slot, time.next_down());
        self.rings[slot].truncate(kept);
    }

    /// Drops the snapshots that are later than `time`, and says how many they were.
    pub fn drop_after(&mut self, slot: usize, time: f64) -> usize {
        let dropped = self.count_after(slot, time);
        let ring = &mut self.rings[slot];
        ring.head = ((usize::from(ring.head) + self.depth - dropped) % self.depth) as u8;
        ring.len -= dropped as u8;
        dropped
    }

    /// The ring with one more snapshot; a full one loses its oldest.
    #[inline]
    pub fn grown(&self, ring: Ring) -> Ring {
        let head = if usize::from(ring.head) + 1 == self.depth { 0 } else { ring.head + 1 };
        Ring { head, len: ring.len + u8::from(ring.len() < self.depth), ..ring }
    }

    /// Puts a snapshot in at `age`, which is less than the depth and at most the ring's length.
    pub fn insert(&mut self, slot: usize, age: usize, snapshot: Snapshot) {
        self.rings[slot] = self.grown(self.rings[slot]);
        if self.rings[slot].len == 1 {
            self.fall_in_line(slot, snapshot.time);
        }
        for newer in 0..age {
            let (source, target) = (self.cell(slot, newer + 1), self.cell(slot, newer));
            (self.times[target], self.marks[target]) = (self.times[source], self.marks[source]);
            let (source, target) = (self.offset(source), self.offset(target));
            self.payloads.copy_within(source..source + self.payload_size, target);
        }
        self.write(self.cell(slot, age), snapshot);
    }

    /// Starts a new ring in the row where its neighbour has, or will have, the same time.
    fn fall_in_line(&mut self, slot: usize, time: f64) {
        let Some(neighbour) = slot.checked_sub(1) else { return };
        let ring = self.rings[neighbour];
        let is_behind = ring.len > 0 && self.time(neighbour, 0) < time;
        self.rings[slot].head = if is_behind { self.grown(ring) } else { ring }.head;
    }

    #[inline(always)]
    pub fn write(&mut self, cell: usize, snapshot: Snapshot) {
        (self.times[cell], self.marks[cell]) = (snapshot.time, snapshot.marks);
        let offset = self.offset(cell);
        copy_payload(&mut self.payloads[offset..][..self.payload_size], snapshot.payload);
    }
}

/// Copies between slices of one length, sparing short ones the call to `memcpy`.
#[inline(always)]
pub(super) fn copy_payload(target: &mut [u8], source: &[u8]) {
    let len = source.len();
    if (16..=32).contains(&len) && target.len() == len {
        target[..16].copy_from_slice(&source[..16]);
        target[len - 16..].copy_from_slice(&source[len - 16..]);
    } else {
        target.copy_from_slice(source);
    }
}
