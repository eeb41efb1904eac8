//! Timed events.

use std::ffi::c_void;

use bytemuck::{Pod, Zeroable};

use super::interpolator::{INTERPOLATORS, tl_interpolator};
use crate::error::in_range;
use crate::ffi::boundary::{SizedOut, SizedStruct, bytes, bytes_mut, call, read_sized};
use crate::ffi::status::TL_OK;
use crate::snapshot::{Event, EventKind};
use crate::{Error, ErrorKind};

/// No event has been released since the last was polled.
pub const TL_NO_EVENT: i32 = 27;

/// The game's own event, timed by `clock_index`. If that is left at 0, and the stamp suits only the
/// clock of a nonzero `entity`, it is timed by that.
pub const TL_EVENT_GAME: u32 = 0;
/// The game's own event, timed by the clock and the delay of `entity`; by `clock_index` if that
/// entity is unknown.
pub const TL_EVENT_ENTITY: u32 = 1;
/// `entity` has appeared.
pub const TL_EVENT_SPAWN: u32 = 2;
/// `entity` has gone.
pub const TL_EVENT_DESPAWN: u32 = 3;

/// Something that happens at a moment of playback. Zero is the default of every field.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
pub struct tl_event {
    /// Set to `sizeof(tl_event)`.
    pub size: u32,
    /// A `TL_EVENT_` kind.
    pub kind: u32,
    /// Its stamp.
    pub time: f64,
    /// The sender's number for it. Unless it is zero, a repeat with the same stamp is dropped.
    pub id: u64,
    /// The entity that it concerns.
    pub entity: u64,
    /// The clock that stamped it.
    pub clock_index: u32,
    /// In a polled event, the bytes of its data. It is not read.
    pub data_size: u32,
}

impl SizedStruct for tl_event {}

impl Default for tl_event {
    fn default() -> Self {
        Self { size: size_of::<Self>() as u32, ..Self::zeroed() }
    }
}

/// Queues a `TL_EVENT_GAME` or `TL_EVENT_ENTITY`, to be released when playback reaches its time, or
/// in the next frame if it is late. Gives `TL_OK` or `TL_PUSH_DUPLICATE`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tl_interpolator_push_event(
    interpolator: tl_interpolator,
    timed_event: *const tl_event,
    data: *const c_void,
    data_size: u32,
) -> i32 {
    call(|| {
        let tl_event { kind, time, id, entity, clock_index, .. } =
            unsafe { read_sized("timed_event", timed_event) }?;
        let data = unsafe { bytes("data", data, data_size) }?;
        let kind = match in_range("kind", kind, TL_EVENT_GAME, TL_EVENT_ENTITY)? {
            TL_EVENT_GAME => EventKind::Game,
            _ => EventKind::Entity,
        };
        let event = Event { kind, time, id, entity, clock: clock_index as usize };
        Ok(i32::from(INTERPOLATORS.locked(interpolator.id)?.push_event(&event, data)?))
    })
}

/// Takes the next released event and its data. Each comes once, in order of playback on its clock.
/// Gives `TL_OK` or `TL_NO_EVENT`. An event whose data does not fit is an error, and stays.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tl_interpolator_poll_event(
    interpolator: tl_interpolator,
    timed_event: *mut tl_event,
    data: *mut c_void,
    data_capacity: u32,
) -> i32 {
    call(|| {
        let result = unsafe { SizedOut::required("timed_event", timed_event) }?;
        let buffer = unsafe { bytes_mut("data", data, data_capacity) }?;
        let mut interpolator = INTERPOLATORS.locked(interpolator.id)?;
        if let Some(size) = interpolator.next_event_size().filter(|&size| size > buffer.len()) {
            let rule = "has room for {} bytes, but the event has {}";
            return Err(Error::new(ErrorKind::Buffer, "data", rule)
                .with(data_capacity)
                .with(size)
                .into());
        }
        let Some((event, data)) = interpolator.poll_event() else { return Ok(TL_NO_EVENT) };
        if !data.is_empty() {
            buffer[..data.len()].copy_from_slice(data);
        }
        let kind = match event.kind {
            EventKind::Game => TL_EVENT_GAME,
            EventKind::Entity => TL_EVENT_ENTITY,
            EventKind::Spawn => TL_EVENT_SPAWN,
            EventKind::Despawn => TL_EVENT_DESPAWN,
        };
        let Event { time, id, entity, .. } = event;
        let (clock_index, data_size) = (event.clock as u32, data.len() as u32);
        result.set(tl_event {
            kind,
            time,
            id,
            entity,
            clock_index,
            data_size,
            ..tl_event::default()
        });
        Ok(TL_OK)
    })
}
