//! Maps handles to objects, so that a stale or made-up handle is an error and never a crash.
//!
//! A handle is 8 bits of type, 32 of generation and 24 of index. Slots are never freed or moved, so
//! a look-up takes no lock but the object's own.

use once_cell::sync::OnceCell;
use parking_lot::{
    MappedRwLockReadGuard, MappedRwLockWriteGuard, Mutex, RwLock, RwLockReadGuard, RwLockWriteGuard,
};

use super::refusal::{Checked, Refused, refuse};
use crate::{Error, ErrorKind, Result, memory};

const INDEX_BITS: u32 = 24;
const TAG_SHIFT: u32 = 56;
/// Chunk `n` holds `2^n` slots, so small programs pay for few.
const CHUNKS: usize = 20;
const MAX_OBJECTS: u32 = (1 << CHUNKS) - 1;
/// Slots count from 1, which leaves 0 to end the free list.
const NO_SLOT: u32 = 0;

/// The type of a handle. A call that holds two objects at once locks them in this order.
#[derive(Clone, Copy)]
pub(crate) enum Tag {
    Lift = 0x90,
    Link = 0xA1,
    Path,
    Rewind,
    Predictor,
    InputServer,
    InputClient,
    Stream,
    Interpolator,
    Layout,
    Clock,
    Client,
    Server,
    Schema,
}

struct Entry<T> {
    generation: u32,
    next_free: u32,
    /// Boxed, so that vacant slots stay small.
    object: Option<Box<[T; 1]>>,
}

struct Spare {
    first_free: u32,
    used: u32,
}

/// Each lock has a cache line to itself, so that threads with objects of their own never contend.
#[repr(align(64))]
struct Slot<T>(RwLock<Entry<T>>);

pub(crate) struct Table<T> {
    tag: Tag,
    name: &'static str,
    chunks: [OnceCell<Box<[Slot<T>]>>; CHUNKS],
    spare: Mutex<Spare>,
}

impl<T> Table<T> {
    /// `name` is what the exports call the handle argument.
    pub const fn new(tag: Tag, name: &'static str) -> Self {
        let spare = Mutex::new(Spare { first_free: NO_SLOT, used: 0 });
        Self { tag, name, chunks: [const { OnceCell::new() }; CHUNKS], spare }
    }

    pub fn insert(&self, object: T) -> Checked<u64> {
        let object = memory::boxed(object)?;
        let mut spare = self.spare.lock();
        let is_new = spare.first_free == NO_SLOT;
        let index = if is_new { spare.used + 1 } else { spare.first_free };
        let mut entry = self.slot_or_grow(index)?.write();
        if is_new {
            spare.used = index;
        } else {
            spare.first_free = entry.next_free;
        }
        entry.object = Some(object);
        Ok((self.tag as u64) << TAG_SHIFT
            | u64::from(entry.generation) << INDEX_BITS
            | u64::from(index))
    }

    /// Waits for calls that are using the object, then drops it. A null handle is ignored.
    pub fn remove(&self, handle: u64) -> Checked<()> {
        if handle == 0 {
            return Ok(());
        }
        let slot = self.slot(handle)?;
        let mut entry = slot.write();
        let is_live = entry.generation == generation_of(handle);
        let object = entry.object.take_if(|_| is_live).ok_or_else(|| self.destroyed())?;
        entry.generation = entry.generation.wrapping_add(1);
        // Once its generations run out, a slot is retired rather than let an old handle match.
        let is_reusable = entry.generation != 0;
        drop((entry, object));
        if is_reusable {
            let mut spare = self.spare.lock();
            slot.write().next_free = spare.first_free;
            spare.first_free = index_of(handle);
        }
        Ok(())
    }

    /// Shares the object with other readers. Never hold two objects of one table.
    #[inline]
    pub fn shared(&self, handle: u64) -> Checked<MappedRwLockReadGuard<'_, T>> {
        let entry = self.slot(handle)?.read();
        let is_live = entry.generation == generation_of(handle);
        RwLockReadGuard::try_map(entry, |entry| {
            entry.object.as_deref().filter(|_| is_live).map(|[object]| object)
        })
        .map_err(|_| self.destroyed())
    }

    #[inline]
    pub fn locked(&self, handle: u64) -> Checked<MappedRwLockWriteGuard<'_, T>> {
        let entry = self.slot(handle)?.write();
        let is_live = entry.generation == generation_of(handle);
        RwLockWriteGuard::try_map(entry, |entry| {
            entry.object.as_deref_mut().filter(|_| is_live).map(|[object]| object)
        })
        .map_err(|_| self.destroyed())
    }

    #[inline]
    fn slot(&self, handle: u64) -> Checked<&RwLock<Entry<T>>> {
        let find = || {
            let index = index_of(handle);
            let chunk = index.checked_ilog2().filter(|_| handle >> TAG_SHIFT == self.tag as u64)?;
            self.chunks.get(chunk as usize)?.get()?.get((index - (1 << chunk)) as usize)
        };
        find().map(|slot| &slot.0).ok_or_else(|| self.unknown(handle))
    }

    fn slot_or_grow(&self, index: u32) -> Result<&RwLock<Entry<T>>> {
        if index > MAX_OBJECTS {
            let rule = "at most {} can exist at once";
            return Err(Error::new(ErrorKind::Limit, self.name, rule).with(MAX_OBJECTS));
        }
        let chunk = index.ilog2();
        let vacant =
            |_| Ok(Slot(RwLock::new(Entry { generation: 0, next_free: NO_SLOT, object: None })));
        let slots =
            self.chunks[chunk as usize].get_or_try_init(|| memory::built(1 << chunk, vacant))?;
        Ok(&slots[(index - (1 << chunk)) as usize].0)
    }

    #[cold]
    #[inline(never)]
    fn unknown(&self, handle: u64) -> Refused {
        let rule = if handle == 0 { "the handle is null" } else { "not a handle of this type" };
        refuse(ErrorKind::Handle, self.name, rule)
    }

    #[cold]
    #[inline(never)]
    fn destroyed(&self) -> Refused {
        refuse(ErrorKind::Handle, self.name, "the handle was destroyed, or never created")
    }
}

fn index_of(handle: u64) -> u32 {
    handle as u32 & ((1 << INDEX_BITS) - 1)
}

fn generation_of(handle: u64) -> u32 {
    (handle >> INDEX_BITS) as u32
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::ffi::status::{TL_ERROR_HANDLE, TL_ERROR_LIMIT};

    fn value(table: &Table<u32>, handle: u64) -> Option<u32> {
        table.shared(handle).ok().map(|value| *value)
    }

    #[test]
    fn a_reused_slot_does_not_answer_to_its_old_handle() {
        let table = Table::new(Tag::Link, "link");
        let old = table.insert(1).unwrap();
        table.remove(old).unwrap();
        let new = table.insert(2).unwrap();
        assert_eq!(index_of(old), index_of(new));
        assert_eq!(table.remove(old), Err(Refused(TL_ERROR_HANDLE)));
        assert_eq!((value(&table, old), value(&table, new)), (None, Some(2)));
    }

    #[test]
    fn a_slot_is_retired_when_its_generations_run_out() {
        let table = Table::new(Tag::Link, "link");
        let first = table.insert(1).unwrap();
        table.slot(first).unwrap().write().generation = u32::MAX;
        table.remove(first | u64::from(u32::MAX) << INDEX_BITS).unwrap();
        table.insert(2).unwrap();
        assert_eq!(value(&table, first), None);
    }

    #[test]
    fn one_object_past_the_limit_is_refused() {
        let table = Table::new(Tag::Link, "link");
        let handles: Vec<_> = (0..MAX_OBJECTS).map(|n| table.insert(n).unwrap()).collect();
        assert_eq!(table.insert(0), Err(Refused(TL_ERROR_LIMIT)));
        assert!((0..).zip(handles).all(|(n, handle)| value(&table, handle) == Some(n)));
    }

    proptest! {
        #![proptest_config(ProptestConfig {
            rng_seed: proptest::test_runner::RngSeed::Fixed(1),
            failure_persistence: None,
            ..ProptestConfig::default()
        })]

        #[test]
        fn a_handle_with_a_flipped_bit_finds_nothing(bit in 0..64u32) {
            let table = Table::new(Tag::Link, "link");
            let handle = table.insert(7).unwrap();
            prop_assert_eq!(value(&table, handle ^ (1u64 << bit)), None);
        }
    }
}
