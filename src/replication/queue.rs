//! A bounded queue of numbered items, each with some bytes.

use std::collections::VecDeque;
use std::ops::Range;

use crate::{Result, memory};

pub(super) struct Queue<T> {
    /// Each with where its bytes lie among all that were ever pushed.
    items: VecDeque<(T, Range<u64>)>,
    bytes: VecDeque<u8>,
    max_items: usize,
    max_bytes: usize,
    first: u64,
    first_byte: u64,
}

impl<T: Copy> Queue<T> {
    pub fn new(max_items: usize, max_bytes: usize) -> Result<Self> {
        let (items, bytes) = (memory::with_capacity(max_items)?, memory::with_capacity(max_bytes)?);
        let (items, bytes) = (items.into(), bytes.into());
        Ok(Self { items, bytes, max_items, max_bytes, first: 0, first_byte: 0 })
    }

    /// The numbers of the items held.
    pub fn held(&self) -> Range<u64> {
        self.first..self.first + self.items.len() as u64
    }

    pub fn has_room(&self, items: usize, bytes: usize) -> bool {
        self.items.len() + items <= self.max_items && self.bytes.len() + bytes <= self.max_bytes
    }

    /// The caller has made sure of the room. Gives the item's number.
    pub fn push(&mut self, item: T, bytes: &[u8]) -> u64 {
        let start = self.first_byte + self.bytes.len() as u64;
        self.bytes.extend(bytes);
        self.items.push_back((item, start..start + bytes.len() as u64));
        self.held().end - 1
    }

    pub fn get(&self, number: u64) -> Option<(T, impl ExactSizeIterator<Item = &u8>)> {
        let (item, bytes) = self.items.get(number.checked_sub(self.first)? as usize)?;
        let [start, end] = [bytes.start, bytes.end].map(|at| (at - self.first_byte) as usize);
        Some((*item, self.bytes.range(start..end)))
    }

    pub fn items_from(&mut self, number: u64) -> impl Iterator<Item = &mut T> {
        self.items.range_mut(number.saturating_sub(self.first) as usize..).map(|(item, _)| item)
    }

    pub fn drop_before(&mut self, number: u64) {
        while self.first < number
            && let Some((_, bytes)) = self.items.pop_front()
        {
            self.bytes.drain(..(bytes.end - bytes.start) as usize);
            (self.first, self.first_byte) = (self.first + 1, bytes.end);
        }
    }
}
