//! Rows of one length, for the slots of one kind.

use std::ops::{Index, IndexMut, Range};

use super::codec::BLOCK;
use crate::{Error, ErrorKind, Result, memory};

/// The most that one table may take.
const MAX_BYTES: u64 = u32::MAX as u64;

pub(super) struct Table<T> {
    items: Box<[T]>,
    width: usize,
    first_slot: usize,
}

impl<T: Copy + Default> Table<T> {
    pub fn new(slots: &Range<usize>, width: usize) -> Result<Self> {
        // The last row needs the rest of its last block.
        let items = memory::filled(slots.len() * width + BLOCK, T::default())?;
        Ok(Self { items, width, first_slot: slots.start })
    }

    /// One for each of `count` snapshots.
    pub fn many(count: usize, slots: &Range<usize>, width: usize) -> Result<Box<[Self]>> {
        Self::check_size(count, slots, width)?;
        memory::built(count, |_| Self::new(slots, width))
    }

    pub fn check_size(count: usize, slots: &Range<usize>, width: usize) -> Result<()> {
        let bytes = (count * size_of::<T>()) as u64 * slots.len() as u64 * width as u64;
        if bytes > MAX_BYTES {
            let rule = "a kind's history needs {} bytes, which is past the limit of 4 GiB";
            return Err(Error::new(ErrorKind::Limit, "max_entities", rule).with(bytes));
        }
        Ok(())
    }

    pub fn clear(&mut self) {
        self.items.fill(T::default());
    }

    /// Copies the rows before slot `end`.
    pub fn copy_from(&mut self, other: &Self, end: usize) {
        let len = (end - self.first_slot) * self.width;
        self.items[..len].copy_from_slice(&other.items[..len]);
    }
}

impl<T> Table<T> {
    /// Every row, and the rest of a block after the last.
    #[inline(always)]
    pub fn items(&self) -> &[T] {
        &self.items
    }

    /// Where a row begins among the items.
    #[inline(always)]
    pub fn start(&self, slot: usize) -> usize {
        (slot - self.first_slot) * self.width
    }
}

impl<T> Index<usize> for Table<T> {
    type Output = [T];

    #[inline(always)]
    fn index(&self, slot: usize) -> &[T] {
        &self.items[self.start(slot)..][..self.width]
    }
}

impl<T> IndexMut<usize> for Table<T> {
    #[inline(always)]
    fn index_mut(&mut self, slot: usize) -> &mut [T] {
        &mut self.items[(slot - self.first_slot) * self.width..][..self.width]
    }
}

/// The place of a snapshot in a ring whose length is a power of two.
#[inline(always)]
pub(super) fn ring_index(snapshot: i64, len: usize) -> usize {
    snapshot as usize & (len - 1)
}
