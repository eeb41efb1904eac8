//! Copying payloads, most of which are too short to repay a call to `memcpy`.

const WORD: usize = size_of::<u128>();

/// Copies between slices of one length.
#[inline(always)]
pub(crate) fn copy_payload(target: &mut [u8], source: &[u8]) {
    let len = source.len();
    if (WORD..=2 * WORD).contains(&len) && target.len() == len {
        copy_words(target, source, [0, len - WORD]);
    } else if (2 * WORD..=4 * WORD).contains(&len) && target.len() == len {
        copy_words(target, source, [0, WORD, len - 2 * WORD, len - WORD]);
    } else {
        target.copy_from_slice(source);
    }
}

/// The words may overlap. Copied as slices, the last would be merged into the call to `memcpy`.
#[inline(always)]
fn copy_words<const N: usize>(target: &mut [u8], source: &[u8], starts: [usize; N]) {
    for at in starts {
        let word: u128 = bytemuck::pod_read_unaligned(&source[at..at + WORD]);
        target[at..at + WORD].copy_from_slice(&word.to_ne_bytes());
    }
}
