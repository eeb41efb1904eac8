//! Pushing snapshots.

use std::ffi::c_void;

use super::interpolator::{INTERPOLATORS, tl_interpolator};
use crate::Result;
use crate::error::in_range;
use crate::ffi::boundary::{bytes, call, items, items_mut, status_of, strided};
use crate::ffi::status::{TL_ERROR_ARGUMENT, TL_OK};
use crate::snapshot::{Batch, Pushed};

/// The snapshot came after a newer one, but can still be shown, and is kept.
pub const TL_PUSH_REORDERED: i32 = 20;
/// Dropped: it had come before.
pub const TL_PUSH_DUPLICATE: i32 = 21;
/// Dropped: playback has passed it, or it is from before the entity's spawn and does not rest.
pub const TL_PUSH_TOO_OLD: i32 = 22;
/// Dropped: no entity has that id.
pub const TL_PUSH_UNKNOWN_ENTITY: i32 = 23;
/// Its stamp is far from the clock's last frame, so the next frame decides whether it is kept.
pub const TL_PUSH_DEFERRED: i32 = 24;
/// Dropped: a stream's clock found its stamp impossible.
pub const TL_PUSH_REJECTED: i32 = 25;
/// Some snapshots of the batch were dropped or deferred. The rest are kept.
pub const TL_PUSH_PARTIAL: i32 = 26;

/// In a snapshot's flags: the entity stays so until its next snapshot, and silence is no loss.
pub const TL_SNAPSHOT_RESTING: u32 = 1;

impl From<Pushed> for i32 {
    #[inline]
    fn from(outcome: Pushed) -> Self {
        match outcome {
            Pushed::Stored => TL_OK,
            Pushed::Reordered => TL_PUSH_REORDERED,
            Pushed::Duplicate => TL_PUSH_DUPLICATE,
            Pushed::TooOld => TL_PUSH_TOO_OLD,
            Pushed::UnknownEntity => TL_PUSH_UNKNOWN_ENTITY,
            Pushed::Deferred => TL_PUSH_DEFERRED,
            Pushed::Rejected => TL_PUSH_REJECTED,
            Pushed::Invalid => TL_ERROR_ARGUMENT,
        }
    }
}

#[inline]
pub(super) fn is_resting(flags: u32) -> Result<bool> {
    Ok(in_range("flags", flags, 0, TL_SNAPSHOT_RESTING)? != 0)
}

/// The length of an array that may be left out.
#[inline]
pub(super) fn unless_null<T>(array: *const T, count: u32) -> u32 {
    if array.is_null() { 0 } else { count }
}

/// Takes one snapshot, stamped `time` by the entity's clock. `flags` is 0 or `TL_SNAPSHOT_RESTING`.
/// Gives `TL_OK` or a `TL_PUSH_` outcome. A field that is not finite is an error, as is a `float`
/// beyond 1e18 or a `double` beyond 1e150.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tl_interpolator_push(
    interpolator: tl_interpolator,
    entity: u64,
    time: f64,
    flags: u32,
    payload: *const c_void,
    payload_size: u32,
) -> i32 {
    call(|| {
        let (resting, payload) =
            (is_resting(flags)?, unsafe { bytes("payload", payload, payload_size) }?);
        Ok(i32::from(INTERPOLATORS.locked(interpolator.id)?.push(entity, time, resting, payload)?))
    })
}

/// Takes a snapshot for each of `count` entities, from `payloads` that are `stride` bytes apart.
/// Three arrays of `count` items may be null: `times` gives each a stamp in place of `time`,
/// `flags` marks those that rest, and `statuses` gets what a single push would give. A bad snapshot
/// does not spoil the rest; `tl_last_error` describes the first. Gives `TL_OK` or `TL_PUSH_PARTIAL`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tl_interpolator_push_many(
    interpolator: tl_interpolator,
    entities: *const u64,
    count: u32,
    time: f64,
    times: *const f64,
    flags: *const u32,
    payloads: *const c_void,
    payload_size: u32,
    stride: u32,
    statuses: *mut i32,
) -> i32 {
    call(|| {
        let batch = Batch {
            time,
            ids: unsafe { items("entities", entities, count) }?,
            times: unsafe { items("times", times, unless_null(times, count)) }?,
            flags: unsafe { items("flags", flags, unless_null(flags, count)) }?,
            payloads: unsafe {
                strided("payloads", payloads, count, stride, payload_size as usize)
            }?,
            stride: stride as usize,
        };
        let statuses = unsafe { items_mut("statuses", statuses, unless_null(statuses, count)) }?;
        let mut interpolator = INTERPOLATORS.locked(interpolator.id)?;
        interpolator.layout().check_size("payload", payload_size as usize)?;
        let report = interpolator.push_many_as(&batch, statuses)?;
        if let Some(error) = report.first_error {
            status_of(&error);
        }
        Ok(if report.kept == batch.ids.len() { TL_OK } else { TL_PUSH_PARTIAL })
    })
}
