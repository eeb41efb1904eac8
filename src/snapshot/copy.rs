//! Copying payloads, most of which are too short to repay a call to `memcpy`.

/// Copies between slices of one length.
#[inline(always)]
pub(crate) fn copy_payload(target: &mut [u8], source: &[u8]) {
    let len = source.len();
    if (16..=32).contains(&len) && target.len() == len {
        copy_ends::<16>(target, source);
    } else if (32..=64).contains(&len) && target.len() == len {
        copy_ends::<32>(target, source);
    } else {
        target.copy_from_slice(source);
    }
}

/// Copies the first and the last `N` bytes, which may overlap.
#[inline(always)]
fn copy_ends<const N: usize>(target: &mut [u8], source: &[u8]) {
    let last = source.len() - N;
    target[..N].copy_from_slice(&source[..N]);
    target[last..].copy_from_slice(&source[last..]);
}
