//! The client's entities: those that it draws, predicts or owns.

use std::ffi::c_void;

use super::client::{change_client, tl_client, with_client};
use super::results::*;
use crate::ffi::boundary::{Out, SizedOut, bytes, bytes_mut, call, items_mut, read, strided_mut};
use crate::ffi::motion::{tl_motion_sample, tl_pose};
use crate::ffi::status::TL_OK;
use crate::replication::Control;

/// Writes the ids and the states, in the world, of all of a kind that is to be drawn. The states lie
/// `stride` bytes apart. A `capacity` of the kind's `max_entities` is enough, and `max_predicted`
/// more for one that this client spawns.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tl_client_sample(
    client: tl_client,
    kind: u32,
    entities: *mut u64,
    states: *mut c_void,
    capacity: u32,
    stride: u32,
    count: *mut u32,
) -> i32 {
    change_client(client, |client| unsafe {
        let (count, size) =
            (Out::required("count", count)?, client.schema().state_size(kind as usize)?);
        let entities = items_mut("entities", entities, capacity)?;
        let states = strided_mut("states", states, capacity, stride, size)?;
        count.set(client.sample(kind as usize, entities, states, stride as usize)? as u32);
        Ok(())
    })
}

/// Writes one entity's state to draw: `TL_OK` or `TL_ENTITY_ABSENT`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tl_client_sample_entity(
    client: tl_client,
    entity: u64,
    state: *mut c_void,
    state_size: u32,
) -> i32 {
    call(|| {
        let state = unsafe { bytes_mut("state", state, state_size) }?;
        with_client(client, |client| Ok(presence_status(client.sample_entity(entity, state)?)))
    })
}

/// Writes what the server's states give for an entity at a server time within about the last second,
/// relative to its parent if it has one: `TL_OK` or `TL_ENTITY_ABSENT`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tl_client_sample_at(
    client: tl_client,
    entity: u64,
    time: f64,
    state: *mut c_void,
    state_size: u32,
) -> i32 {
    call(|| {
        let state = unsafe { bytes_mut("state", state, state_size) }?;
        with_client(client, |client| Ok(presence_status(client.sample_at(entity, time, state)?)))
    })
}

/// Writes the state to go on simulating from: `TL_OK` if this client predicts or owns the entity.
/// `TL_ENTITY_REMOTE` comes with the drawn state, and `TL_ENTITY_ABSENT` with none.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tl_client_get_state(
    client: tl_client,
    entity: u64,
    state: *mut c_void,
    state_size: u32,
) -> i32 {
    call(|| {
        let state = unsafe { bytes_mut("state", state, state_size) }?;
        Ok(match with_client(client, |client| Ok(client.state(entity, state)?))? {
            None => TL_ENTITY_ABSENT,
            Some(Control::Remote) => TL_ENTITY_REMOTE,
            Some(Control::Predicted | Control::Owned) => TL_OK,
        })
    })
}

/// Sets the state, in the world, of an entity that this client owns, or within a tick of one that it
/// predicts.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tl_client_set_state(
    client: tl_client,
    entity: u64,
    state: *const c_void,
    state_size: u32,
) -> i32 {
    change_client(client, |client| {
        Ok(client.set_state(entity, unsafe { bytes("state", state, state_size) }?)?)
    })
}

/// Lists the entities of a kind that are to be simulated in the tick under way. With no `capacity`,
/// it only counts them.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tl_client_get_predicted(
    client: tl_client,
    kind: u32,
    entities: *mut u64,
    capacity: u32,
    count: *mut u32,
) -> i32 {
    call(|| {
        with_client(client, |client| unsafe {
            give_ids(client.predicted(kind as usize)?, entities, capacity, count)
        })
    })
}

/// Lists a kind's entities. With no `capacity`, it only counts them.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tl_client_get_entities(
    client: tl_client,
    kind: u32,
    entities: *mut u64,
    capacity: u32,
    count: *mut u32,
) -> i32 {
    call(|| {
        with_client(client, |client| unsafe {
            give_ids(client.entities(kind as usize)?, entities, capacity, count)
        })
    })
}

/// What is known of an entity: `TL_OK` or `TL_ENTITY_ABSENT`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tl_client_get_entity(
    client: tl_client,
    entity: u64,
    info: *mut tl_entity_info,
) -> i32 {
    call(|| {
        let info = unsafe { SizedOut::required("info", info) }?;
        let found = with_client(client, |client| Ok(client.entity(entity)))?;
        Ok(presence_status(found.map(|found| info.set(found.into())).is_some()))
    })
}

/// Within a tick, spawns an entity of a predicted kind ahead of the server, under the id that the
/// server is going to give it. The server's spawn adopts it, or else it is despawned. A replay may
/// spawn it again.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tl_client_spawn(
    client: tl_client,
    kind: u32,
    entity: u64,
    state: *const c_void,
    state_size: u32,
) -> i32 {
    change_client(client, |client| {
        Ok(client.spawn(kind as usize, entity, unsafe { bytes("state", state, state_size) }?)?)
    })
}

/// As `tl_predictor_record_point`, for a predicted entity in the tick under way.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tl_client_record_point(
    client: tl_client,
    entity: u64,
    fraction: f64,
    state: *const c_void,
    state_size: u32,
) -> i32 {
    change_client(client, |client| {
        Ok(client.record_point(entity, fraction, unsafe { bytes("state", state, state_size) }?)?)
    })
}

/// As `tl_server_set_parent`, for an entity of `TL_MODE_OWNED` that this client owns.
#[unsafe(no_mangle)]
pub extern "C" fn tl_client_set_parent(client: tl_client, entity: u64, parent: u64) -> i32 {
    change_client(client, |client| Ok(client.set_parent(entity, optional_id(parent))?))
}

/// Where a mover or a train is, or what a game time reads: `TL_OK` or `TL_ENTITY_ABSENT`. Within a
/// tick it is the true motion of that tick, and otherwise the one to draw.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tl_client_sample_motion(
    client: tl_client,
    entity: u64,
    sample: *mut tl_motion_sample,
) -> i32 {
    call(|| {
        let sample = unsafe { SizedOut::required("sample", sample) }?;
        let found = with_client(client, |client| Ok(client.sample_motion(entity)?))?;
        Ok(presence_status(found.map(|found| sample.set(found.into())).is_some()))
    })
}

/// Says where a mover or a train is drawn in this frame, before its children are sampled.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tl_client_set_pose(
    client: tl_client,
    entity: u64,
    pose: *const tl_pose,
) -> i32 {
    change_client(client, |client| {
        Ok(client.set_pose(entity, &unsafe { read("pose", pose) }?.into())?)
    })
}

/// Where any entity that has a position is drawn in the world: `TL_OK` or `TL_ENTITY_ABSENT`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tl_client_get_pose(
    client: tl_client,
    entity: u64,
    pose: *mut tl_pose,
) -> i32 {
    call(|| {
        let pose = unsafe { Out::required("pose", pose) }?;
        let found = with_client(client, |client| Ok(client.pose(entity)?))?;
        Ok(presence_status(found.map(|found| pose.set(found.into())).is_some()))
    })
}
