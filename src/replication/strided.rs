//! The check of a buffer of states.

use crate::{Error, ErrorKind, Result};

/// Refuses a buffer of `len` bytes that cannot hold `count` states, `stride` bytes apart.
pub(super) fn check_states(len: usize, stride: usize, size: usize, count: usize) -> Result<()> {
    let Some(gaps) = count.checked_sub(1) else { return Ok(()) };
    let needed = gaps.saturating_mul(stride).saturating_add(size);
    let (subject, given, needed) =
        if stride < size { ("stride", stride, size) } else { ("states", len, needed) };
    if given >= needed {
        return Ok(());
    }
    Err(Error::new(ErrorKind::Buffer, subject, "is {} bytes long, but needs {}")
        .with(given)
        .with(needed))
}
