//! Allocation that reports failure, where `Vec` and `Box` would abort the host process.

use crate::{Error, ErrorKind, Result};

/// An empty vector that takes `capacity` items without allocating again.
pub(crate) fn with_capacity<T>(capacity: usize) -> Result<Vec<T>> {
    let mut items = Vec::new();
    items.try_reserve_exact(capacity).map_err(|_| {
        Error::new(ErrorKind::Memory, "memory", "the system refused {} bytes")
            .with(capacity.saturating_mul(size_of::<T>()))
    })?;
    Ok(items)
}

pub(crate) fn filled<T: Clone>(len: usize, value: T) -> Result<Box<[T]>> {
    built(len, |_| Ok(value.clone()))
}

pub(crate) fn built<T>(len: usize, mut item: impl FnMut(usize) -> Result<T>) -> Result<Box<[T]>> {
    let mut items = with_capacity(len)?;
    for index in 0..len {
        items.push(item(index)?);
    }
    Ok(items.into_boxed_slice())
}

/// A box of one item, as an array, since only a vector's allocation can fail gracefully.
pub(crate) fn boxed<T>(item: T) -> Result<Box<[T; 1]>> {
    let mut items = with_capacity(1)?;
    items.push(item);
    Ok(items.try_into().unwrap_or_else(|_| unreachable!("it has one item")))
}
