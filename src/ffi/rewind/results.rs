//! The caller's array of results, whose structs may be shorter or longer than this version's.

use std::marker::PhantomData;

use bytemuck::{bytes_of, bytes_of_mut};

use super::query::TL_REWIND_TRUNCATED;
use crate::ffi::boundary::{Checked, Out, SizedOut, SizedStruct, read, strided_mut};
use crate::ffi::status::TL_OK;
use crate::{Error, ErrorKind};

pub(crate) struct Results<'a, T> {
    array: &'a mut [u8],
    capacity: u32,
    stride: usize,
    /// As the first struct states it.
    size: u32,
    count: Out<u32>,
    items: PhantomData<T>,
}

impl<T: SizedStruct> Results<'_, T> {
    pub unsafe fn new(
        name: &'static str,
        pointer: *mut T,
        capacity: u32,
        stride: u32,
        count: *mut u32,
    ) -> Checked<Self> {
        let count = unsafe { Out::required("count", count) }?;
        let mut size = 0;
        if capacity > 0 {
            unsafe { SizedOut::required(name, pointer) }?;
            size = unsafe { read(name, pointer.cast::<u32>()) }?;
        }
        let array = unsafe { strided_mut(name, pointer, capacity, stride, size as usize) }?;
        Ok(Self { array, capacity, stride: stride as usize, size, count, items: PhantomData })
    }

    /// Fails unless each struct has its first `len` bytes.
    pub fn at_least(self, name: &'static str, len: usize) -> Checked<Self> {
        if self.capacity == 0 || self.size as usize >= len {
            return Ok(self);
        }
        let rule = "its size is given as {}, but must be at least {}";
        Err(Error::new(ErrorKind::Buffer, name, rule).with(self.size).with(len).into())
    }

    pub fn room(&self) -> usize {
        self.capacity as usize
    }

    pub fn load(&self, index: usize) -> T {
        let (mut item, len) = (T::default(), self.known_len());
        bytes_of_mut(&mut item)[..len].copy_from_slice(&self.array[index * self.stride..][..len]);
        item
    }

    pub fn store(&mut self, index: usize, item: T) {
        let len = self.known_len();
        let place = &mut self.array[index * self.stride..][..len];
        place.copy_from_slice(&bytes_of(&item)[..len]);
        place[..size_of::<u32>()].copy_from_slice(&self.size.to_ne_bytes());
    }

    /// Stores as many as fit, and finishes.
    pub fn fill(mut self, items: impl Iterator<Item = T>) -> i32 {
        let mut found = 0;
        for item in items {
            if found < self.room() {
                self.store(found, item);
            }
            found += 1;
        }
        self.finish(found)
    }

    /// The count is of those written, so that looping over it is always safe. With no array at all,
    /// it is of those found.
    pub fn finish(self, found: usize) -> i32 {
        let room = self.room();
        self.count.set(if room == 0 { found } else { found.min(room) } as u32);
        if found > room { TL_REWIND_TRUNCATED } else { TL_OK }
    }

    fn known_len(&self) -> usize {
        size_of::<T>().min(self.size as usize)
    }
}
