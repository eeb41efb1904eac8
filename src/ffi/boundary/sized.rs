//! Structs that carry their size, so that programs built against any version keep working.

use std::ptr::{self, NonNull};

use bytemuck::{Pod, bytes_of, bytes_of_mut, pod_read_unaligned};

use super::pointer::{non_null, strided};
use super::refusal::{Checked, Refused, refuse};
use crate::ffi::status::TL_OK;
use crate::{Error, ErrorKind};

const SIZE_FIELD: usize = size_of::<u32>();
/// Far above any real struct: a larger `size` was never set.
const MAX_SIZE: usize = 1024;

/// A `#[repr(C)]` struct whose first field is `size: u32`. `Pod` rules out implicit padding, and
/// `Default` supplies the fields that a shorter struct lacks.
pub(crate) trait SizedStruct: Pod + Default {
    /// An input's `reserved` field. A later version can use it only if this one insists on zero.
    fn reserved(&self) -> u32 {
        0
    }
}

#[inline]
fn checked_size(name: &'static str, size: u32) -> Checked<usize> {
    let size = size as usize;
    if (SIZE_FIELD..=MAX_SIZE).contains(&size) && size.is_multiple_of(SIZE_FIELD) {
        return Ok(size);
    }
    Err(impossible_size(name, size))
}

#[cold]
#[inline(never)]
fn impossible_size(name: &'static str, size: usize) -> Refused {
    let rule = "its size is given as {}; call its _init function, or set it to sizeof the struct";
    Error::new(ErrorKind::Buffer, name, rule).with(size).into()
}

#[inline]
unsafe fn stated_size<T>(name: &'static str, start: NonNull<T>) -> Checked<usize> {
    // SAFETY: the caller vouches for the struct, which begins with its size.
    checked_size(name, unsafe { start.cast::<u32>().read_unaligned() })
}

#[inline]
fn over_defaults<T: SizedStruct>(given: &[u8]) -> T {
    // The usual size needs no call to `memcpy`.
    if let Some(whole) = given.get(..size_of::<T>()) {
        return pod_read_unaligned(whole);
    }
    let mut value = T::default();
    bytes_of_mut(&mut value)[..given.len()].copy_from_slice(given);
    value
}

/// Copies a struct that must be there.
#[inline]
pub(crate) unsafe fn read_sized<T: SizedStruct>(
    name: &'static str,
    pointer: *const T,
) -> Checked<T> {
    let start = non_null(name, pointer)?;
    // SAFETY: the caller vouches for as many bytes as the struct states.
    let given =
        unsafe { NonNull::slice_from_raw_parts(start.cast(), stated_size(name, start)?).as_ref() };
    let value: T = over_defaults(given);
    if value.reserved() != 0 {
        return Err(refuse(ErrorKind::Argument, name, "its reserved field must be zero"));
    }
    Ok(value)
}

/// Copies a config; null means the defaults.
pub(crate) unsafe fn read_config<T: SizedStruct>(
    name: &'static str,
    pointer: *const T,
) -> Checked<T> {
    if pointer.is_null() {
        return Ok(T::default());
    }
    // SAFETY: the caller's contract is that of `read_sized`.
    unsafe { read_sized(name, pointer) }
}

/// Copies each struct of an array. All are as long as the first one states.
pub(crate) unsafe fn read_sized_array<'a, T: SizedStruct>(
    name: &'static str,
    pointer: *const T,
    count: u32,
    stride: u32,
) -> Checked<impl ExactSizeIterator<Item = T> + Clone + 'a> {
    // SAFETY: the caller vouches for `count` structs, `stride` bytes apart.
    let (size, array) = unsafe {
        let size = if count == 0 { 0 } else { stated_size(name, non_null(name, pointer)?)? };
        (size, strided(name, pointer, count, stride, size)?)
    };
    Ok((0..count as usize).map(move |i| over_defaults(&array[i * stride as usize..][..size])))
}

/// The whole body of a `_init` export: the defaults, with zeros in fields of a later version.
pub(crate) unsafe fn init<T: SizedStruct>(
    name: &'static str,
    pointer: *mut T,
    size: u32,
) -> Checked<i32> {
    let (start, len) = (non_null(name, pointer)?, checked_size(name, size)?);
    // SAFETY: the caller vouches for `size` bytes, which is at least the size field.
    unsafe {
        start.cast::<u8>().write_bytes(0, len);
        start.cast::<u32>().write_unaligned(size);
    }
    SizedOut(Some((start, len))).set(T::default());
    Ok(TL_OK)
}

/// A place for a result that may be shorter or longer than this version's.
pub(crate) struct SizedOut<T>(Option<(NonNull<T>, usize)>);

impl<T: SizedStruct> SizedOut<T> {
    #[inline]
    pub unsafe fn required(name: &'static str, pointer: *mut T) -> Checked<Self> {
        let start = non_null(name, pointer)?;
        // SAFETY: the caller vouches for the struct.
        Ok(Self(Some((start, unsafe { stated_size(name, start) }?))))
    }

    #[inline]
    pub unsafe fn optional(name: &'static str, pointer: *mut T) -> Checked<Self> {
        if pointer.is_null() {
            return Ok(Self(None));
        }
        // SAFETY: the caller's contract is that of `required`.
        unsafe { Self::required(name, pointer) }
    }

    /// Writes the fields that both versions have. The caller's `size` stays as it is.
    #[inline]
    pub fn set(self, value: T) {
        let Some((start, len)) = self.0 else { return };
        let write = |len: usize| {
            let fields = &bytes_of(&value)[SIZE_FIELD..len];
            // SAFETY: whoever made `self` vouched for at least `len` bytes.
            unsafe {
                let target = start.cast::<u8>().add(SIZE_FIELD).as_ptr();
                ptr::copy_nonoverlapping(fields.as_ptr(), target, fields.len());
            }
        };
        // With a known length, the fields are written straight from where they were made.
        if len >= size_of::<T>() { write(size_of::<T>()) } else { write(len) }
    }
}
