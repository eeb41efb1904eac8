//! Sampling.
//!
//! These calls change nothing, so any number of threads may make them at once.

use std::ffi::c_void;

use bytemuck::{Pod, Zeroable};

use super::interpolator::{INTERPOLATORS, tl_interpolator};
use super::push::unless_null;
use crate::ffi::boundary::{
    Checked, SizedOut, SizedStruct, bytes_mut, call, items, items_mut, strided_mut,
};
use crate::ffi::status::TL_OK;
use crate::layout::Layout;
use crate::snapshot::{Bracket, State};

/// The sample is between two snapshots, or exactly on one.
pub const TL_SAMPLE_INTERPOLATING: i32 = 30;
/// The sample is past the newest snapshot. Only the fields that ask for it move on.
pub const TL_SAMPLE_EXTRAPOLATING: i32 = 31;
/// The sample is past the limit of extrapolation, and holding still there.
pub const TL_SAMPLE_STALE: i32 = 32;
/// The sample is a snapshot that was flagged as resting.
pub const TL_SAMPLE_RESTING: i32 = 33;
/// Playback has not reached the oldest snapshot, which is the sample meanwhile.
pub const TL_SAMPLE_WAITING: i32 = 34;
/// The entity is unknown, has not spawned, or has no snapshot. Its payload is left as it was.
pub const TL_SAMPLE_ABSENT: i32 = 35;

/// In `tl_bracket.flags`: a key changes or a snap distance is passed between the two snapshots.
pub const TL_BRACKET_DISCONTINUOUS: u32 = 1;
/// In `tl_bracket.flags`: a sample includes an error that is fading.
pub const TL_BRACKET_FADING: u32 = 2;

/// Where playback stands among an entity's snapshots.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
pub struct tl_bracket {
    /// Set to `sizeof(tl_bracket)`.
    pub size: u32,
    /// `TL_BRACKET_` bits.
    pub flags: u32,
    /// The time of the snapshot blended from; after a rest, the time at which motion begins.
    pub from_time: f64,
    /// The time of the snapshot blended towards. With none, it is `from_time`.
    pub to_time: f64,
    /// From 0 up to 1. It is 0 across a discontinuity.
    pub fraction: f64,
    /// How far playback is past the newest snapshot, if it is.
    pub seconds_past: f64,
}

impl SizedStruct for tl_bracket {}

impl Default for tl_bracket {
    fn default() -> Self {
        Self { size: size_of::<Self>() as u32, ..Self::zeroed() }
    }
}

impl From<State> for i32 {
    #[inline]
    fn from(state: State) -> Self {
        match state {
            State::Interpolating => TL_SAMPLE_INTERPOLATING,
            State::Extrapolating => TL_SAMPLE_EXTRAPOLATING,
            State::Stale => TL_SAMPLE_STALE,
            State::Resting => TL_SAMPLE_RESTING,
            State::Waiting => TL_SAMPLE_WAITING,
            State::Absent => TL_SAMPLE_ABSENT,
        }
    }
}

/// The outputs of a `_get_bracket` export.
pub(super) struct BracketOut<'a> {
    bracket: SizedOut<tl_bracket>,
    payloads: [Option<&'a mut [u8]>; 2],
}

impl BracketOut<'_> {
    pub unsafe fn new(
        bracket: *mut tl_bracket,
        payloads: [*mut c_void; 2],
        size: u32,
    ) -> Checked<Self> {
        let optional = |payload: *mut c_void| {
            (!payload.is_null()).then(|| unsafe { bytes_mut("payload", payload, size) }).transpose()
        };
        let bracket = unsafe { SizedOut::required("bracket", bracket) }?;
        Ok(Self { bracket, payloads: [optional(payloads[0])?, optional(payloads[1])?] })
    }

    pub fn set(self, layout: &Layout, found: (Bracket, Option<[&[u8]; 2]>)) -> Checked<i32> {
        let (Bracket { state, from_time, to_time, fraction, seconds_past, .. }, snapshots) = found;
        self.payloads
            .iter()
            .flatten()
            .try_for_each(|out| layout.check_size("payload", out.len()))?;
        for (out, snapshot) in self.payloads.into_iter().zip(snapshots.into_iter().flatten()) {
            out.into_iter().for_each(|out| out.copy_from_slice(snapshot));
        }
        let flags = (u32::from(found.0.is_discontinuous) * TL_BRACKET_DISCONTINUOUS)
            | (u32::from(found.0.is_fading) * TL_BRACKET_FADING);
        let unset = tl_bracket::default();
        self.bracket.set(tl_bracket { flags, from_time, to_time, fraction, seconds_past, ..unset });
        Ok(state.into())
    }
}

/// Writes what to draw in this frame, and gives a `TL_SAMPLE_` outcome. Samples change nothing, so
/// many threads may take them at once.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tl_interpolator_sample(
    interpolator: tl_interpolator,
    entity: u64,
    payload: *mut c_void,
    payload_size: u32,
) -> i32 {
    call(|| {
        let payload = unsafe { bytes_mut("payload", payload, payload_size) }?;
        Ok(i32::from(INTERPOLATORS.shared(interpolator.id)?.sample(entity, payload)?))
    })
}

/// Samples `count` entities into `payloads` that are `stride` bytes apart; the bytes between them
/// are not touched. `states` may be null, or gets the `TL_SAMPLE_` outcome of each. Gives `TL_OK`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tl_interpolator_sample_many(
    interpolator: tl_interpolator,
    entities: *const u64,
    count: u32,
    payloads: *mut c_void,
    payload_size: u32,
    stride: u32,
    states: *mut i32,
) -> i32 {
    call(|| {
        let (ids, size) = (unsafe { items("entities", entities, count) }?, payload_size as usize);
        let payloads = unsafe { strided_mut("payloads", payloads, count, stride, size) }?;
        let states = unsafe { items_mut("states", states, unless_null(states, count)) }?;
        let interpolator = INTERPOLATORS.shared(interpolator.id)?;
        interpolator.layout().check_size("payload", size)?;
        interpolator.sample_many_as(ids, payloads, stride as usize, states)?;
        Ok(TL_OK)
    })
}

/// As `tl_interpolator_sample`, at any `time` of the entity's clock, and with no fading error.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tl_interpolator_sample_at(
    interpolator: tl_interpolator,
    entity: u64,
    time: f64,
    payload: *mut c_void,
    payload_size: u32,
) -> i32 {
    call(|| {
        let payload = unsafe { bytes_mut("payload", payload, payload_size) }?;
        Ok(i32::from(INTERPOLATORS.shared(interpolator.id)?.sample_at(entity, time, payload)?))
    })
}

/// Where playback stands, and the two snapshots, unblended, for a game that blends them itself.
/// Either payload may be null. Gives a `TL_SAMPLE_` outcome.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tl_interpolator_get_bracket(
    interpolator: tl_interpolator,
    entity: u64,
    bracket: *mut tl_bracket,
    from_payload: *mut c_void,
    to_payload: *mut c_void,
    payload_size: u32,
) -> i32 {
    call(|| {
        let result = unsafe { BracketOut::new(bracket, [from_payload, to_payload], payload_size) }?;
        let interpolator = INTERPOLATORS.shared(interpolator.id)?;
        result.set(interpolator.layout(), interpolator.bracket(entity))
    })
}
