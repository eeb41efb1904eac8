//! Entities coming and going.

use bytemuck::{Pod, Zeroable};

use super::interpolator::{INTERPOLATORS, tl_interpolator};
use crate::ffi::boundary::{Out, SizedOut, SizedStruct, call, init, items_mut, read_config};
use crate::ffi::status::TL_OK;
use crate::snapshot::EntityConfig;
use crate::{Error, ErrorKind};

/// The settings of one entity of an interpolator.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
pub struct tl_entity_config {
    /// Set by `tl_entity_config_init`.
    pub size: u32,
    /// The clock that stamps its snapshots. Default 0.
    pub clock_index: u32,
    /// Seconds, up to 3,600, by which it trails its clock's render time. Default 0.
    pub delay: f64,
    /// Its own seconds between sends, up to 10. The default, zero, means the interpolator's.
    pub send_interval: f64,
}

impl SizedStruct for tl_entity_config {}

impl Default for tl_entity_config {
    fn default() -> Self {
        Self { size: size_of::<Self>() as u32, ..Self::zeroed() }
    }
}

impl From<tl_entity_config> for EntityConfig {
    fn from(tl_entity_config { clock_index, delay, send_interval, .. }: tl_entity_config) -> Self {
        Self { clock: clock_index as usize, delay, send_interval }
    }
}

/// Fills in the defaults. Pass `sizeof(tl_entity_config)`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tl_entity_config_init(config: *mut tl_entity_config, size: u32) -> i32 {
    call(|| unsafe { init("config", config, size) })
}

/// Adds an entity at once, under any id not in use. It is shown from its first snapshot on.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tl_interpolator_add(
    interpolator: tl_interpolator,
    entity: u64,
    config: *const tl_entity_config,
) -> i32 {
    call(|| {
        let config = unsafe { read_config("config", config) }?.into();
        INTERPOLATORS.locked(interpolator.id)?.add(entity, &config)?;
        Ok(TL_OK)
    })
}

/// Removes an entity at once, with no event.
#[unsafe(no_mangle)]
pub extern "C" fn tl_interpolator_remove(interpolator: tl_interpolator, entity: u64) -> i32 {
    call(|| {
        INTERPOLATORS.locked(interpolator.id)?.remove(entity)?;
        Ok(TL_OK)
    })
}

/// Adds an entity that appears, with a `TL_EVENT_SPAWN`, when playback reaches `time`. An id may be
/// spawned again once it has been despawned. If playback has not reached that despawn, the new life
/// takes the old one's settings, not `config`, and replaces any life that was waiting, whose spawn and
/// despawn then give no events. Gives `TL_OK`, `TL_PUSH_DUPLICATE` or `TL_PUSH_TOO_OLD`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tl_interpolator_spawn(
    interpolator: tl_interpolator,
    entity: u64,
    time: f64,
    config: *const tl_entity_config,
) -> i32 {
    call(|| {
        let config = unsafe { read_config("config", config) }?.into();
        Ok(i32::from(INTERPOLATORS.locked(interpolator.id)?.spawn(entity, time, &config)?))
    })
}

/// Removes an entity, with a `TL_EVENT_DESPAWN`, when playback reaches `time`. Gives `TL_OK`,
/// `TL_PUSH_DUPLICATE`, `TL_PUSH_TOO_OLD` or `TL_PUSH_UNKNOWN_ENTITY`.
#[unsafe(no_mangle)]
pub extern "C" fn tl_interpolator_despawn(
    interpolator: tl_interpolator,
    entity: u64,
    time: f64,
) -> i32 {
    call(|| Ok(i32::from(INTERPOLATORS.locked(interpolator.id)?.despawn(entity, time)?)))
}

/// Changes an entity's own delay. The entity plays at 75% or 125% until it has the new one. One
/// that has not been drawn yet has it at once.
#[unsafe(no_mangle)]
pub extern "C" fn tl_interpolator_set_delay(
    interpolator: tl_interpolator,
    entity: u64,
    delay: f64,
) -> i32 {
    call(|| {
        INTERPOLATORS.locked(interpolator.id)?.set_delay(entity, delay)?;
        Ok(TL_OK)
    })
}

/// Changes an entity's own seconds between sends. Zero means the interpolator's.
#[unsafe(no_mangle)]
pub extern "C" fn tl_interpolator_set_send_interval(
    interpolator: tl_interpolator,
    entity: u64,
    send_interval: f64,
) -> i32 {
    call(|| {
        INTERPOLATORS.locked(interpolator.id)?.set_send_interval(entity, send_interval)?;
        Ok(TL_OK)
    })
}

/// Moves an entity to another sender's clock. It holds what it shows, as `TL_SAMPLE_WAITING`, until
/// playback reaches that sender's snapshots, and any difference then fades. Push none of the old
/// sender's after this. An entity that has a despawn to come is refused.
#[unsafe(no_mangle)]
pub extern "C" fn tl_interpolator_set_clock(
    interpolator: tl_interpolator,
    entity: u64,
    clock_index: u32,
) -> i32 {
    call(|| {
        INTERPOLATORS.locked(interpolator.id)?.set_clock(entity, clock_index as usize)?;
        Ok(TL_OK)
    })
}

/// An entity's settings: the delay that it has or is gliding to, and the send interval in force.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tl_interpolator_get_entity_config(
    interpolator: tl_interpolator,
    entity: u64,
    config: *mut tl_entity_config,
) -> i32 {
    call(|| {
        let out = unsafe { SizedOut::required("config", config) }?;
        let EntityConfig { clock, delay, send_interval } =
            INTERPOLATORS.shared(interpolator.id)?.entity_config(entity)?;
        out.set(tl_entity_config { size: 0, clock_index: clock as u32, delay, send_interval });
        Ok(TL_OK)
    })
}

/// Lists every entity's id, in the order in which batches are fastest. With a `capacity` of zero it
/// only counts them; any other that is too small is an error.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tl_interpolator_get_entities(
    interpolator: tl_interpolator,
    entities: *mut u64,
    capacity: u32,
    count: *mut u32,
) -> i32 {
    call(|| {
        let entities = unsafe { items_mut("entities", entities, capacity) }?;
        let count = unsafe { Out::required("count", count) }?;
        let interpolator = INTERPOLATORS.shared(interpolator.id)?;
        let held = interpolator.stats().entities;
        if capacity > 0 && held > entities.len() {
            let rule = "has room for {}, but there are {}";
            return Err(Error::new(ErrorKind::Buffer, "entities", rule)
                .with(capacity)
                .with(held)
                .into());
        }
        entities.iter_mut().zip(interpolator.ids()).for_each(|(entity, id)| *entity = id);
        count.set(held as u32);
        Ok(TL_OK)
    })
}
