//! Checked views of the caller's memory.
//!
//! Check every output before touching an object, so that an error changes nothing.

use std::ffi::c_void;
use std::ptr::NonNull;

use bytemuck::Pod;

use super::refusal::{Checked, Refused, refuse};
use crate::{Error, ErrorKind};

#[inline]
pub(super) fn non_null<T>(name: &'static str, pointer: *const T) -> Checked<NonNull<T>> {
    NonNull::new(pointer.cast_mut())
        .ok_or_else(|| refuse(ErrorKind::Null, name, "must not be null"))
}

/// A place for one fixed-size result.
pub(crate) struct Out<T>(Option<NonNull<T>>);

impl<T: Copy> Out<T> {
    #[inline]
    pub unsafe fn required(name: &'static str, pointer: *mut T) -> Checked<Self> {
        Ok(Self(Some(non_null(name, pointer)?)))
    }

    #[inline]
    pub unsafe fn optional(pointer: *mut T) -> Self {
        Self(NonNull::new(pointer))
    }

    #[inline]
    pub fn set(self, value: T) {
        if let Some(pointer) = self.0 {
            // SAFETY: whoever made `self` vouched for the pointer.
            unsafe { pointer.write_unaligned(value) }
        }
    }
}

/// Copies one fixed-size argument.
#[inline]
pub(crate) unsafe fn read<T: Pod>(name: &'static str, pointer: *const T) -> Checked<T> {
    // SAFETY: the caller vouches for a pointer that is not null, and any bits make a `T`.
    Ok(unsafe { non_null(name, pointer)?.read_unaligned() })
}

#[inline]
fn span<T>(name: &'static str, pointer: *const T, count: u64) -> Checked<NonNull<[T]>> {
    if count == 0 {
        return Ok(NonNull::slice_from_raw_parts(NonNull::dangling(), 0));
    }
    let start = non_null(name, pointer)?;
    if !start.is_aligned() {
        return Err(misaligned(name, align_of::<T>()));
    }
    if count.saturating_mul(size_of::<T>() as u64) > isize::MAX as u64 {
        return Err(refuse(ErrorKind::Limit, name, "is larger than the address space"));
    }
    Ok(NonNull::slice_from_raw_parts(start, count as usize))
}

#[cold]
#[inline(never)]
fn misaligned(name: &'static str, alignment: usize) -> Refused {
    Error::argument(name, "must be aligned to {} bytes").with(alignment).into()
}

/// A dense array, which may be null when it is empty.
#[inline]
pub(crate) unsafe fn items<'a, T: Pod>(
    name: &'static str,
    pointer: *const T,
    count: u32,
) -> Checked<&'a [T]> {
    // SAFETY: `span` checked alignment and length; the caller vouches for the rest.
    Ok(unsafe { span(name, pointer, count.into())?.as_ref() })
}

#[inline]
pub(crate) unsafe fn items_mut<'a, T: Pod>(
    name: &'static str,
    pointer: *mut T,
    count: u32,
) -> Checked<&'a mut [T]> {
    // SAFETY: as in `items`.
    Ok(unsafe { span(name, pointer, count.into())?.as_mut() })
}

/// A payload or packet.
#[inline]
pub(crate) unsafe fn bytes<'a>(
    name: &'static str,
    pointer: *const c_void,
    len: u32,
) -> Checked<&'a [u8]> {
    // SAFETY: the caller's contract is that of `items`.
    unsafe { items(name, pointer.cast(), len) }
}

#[inline]
pub(crate) unsafe fn bytes_mut<'a>(
    name: &'static str,
    pointer: *mut c_void,
    len: u32,
) -> Checked<&'a mut [u8]> {
    // SAFETY: the caller's contract is that of `items_mut`.
    unsafe { items_mut(name, pointer.cast(), len) }
}

#[inline]
fn strided_span(
    name: &'static str,
    pointer: *const u8,
    count: u32,
    stride: u32,
    item_size: usize,
) -> Checked<NonNull<[u8]>> {
    let Some(gaps) = count.checked_sub(1) else {
        return span(name, pointer, 0);
    };
    if (stride as usize) < item_size {
        return Err(short_stride(name, stride, item_size));
    }
    span(name, pointer, u64::from(gaps) * u64::from(stride) + item_size as u64)
}

#[cold]
#[inline(never)]
fn short_stride(name: &'static str, stride: u32, item_size: usize) -> Refused {
    let rule = "the stride is {} bytes, but an item takes {}";
    Error::new(ErrorKind::Buffer, name, rule).with(stride).with(item_size).into()
}

/// `count` items, `stride` bytes apart. The slice ends with the last item, not with its stride.
#[inline]
pub(crate) unsafe fn strided<'a, T>(
    name: &'static str,
    pointer: *const T,
    count: u32,
    stride: u32,
    item_size: usize,
) -> Checked<&'a [u8]> {
    // SAFETY: the length is checked; the caller vouches for the rest.
    Ok(unsafe { strided_span(name, pointer.cast(), count, stride, item_size)?.as_ref() })
}

/// As [`strided`]. The bytes between items are the caller's: never write them.
#[inline]
pub(crate) unsafe fn strided_mut<'a, T>(
    name: &'static str,
    pointer: *mut T,
    count: u32,
    stride: u32,
    item_size: usize,
) -> Checked<&'a mut [u8]> {
    // SAFETY: as in `strided`.
    Ok(unsafe { strided_span(name, pointer.cast(), count, stride, item_size)?.as_mut() })
}
