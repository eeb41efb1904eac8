//! The server's entities.

use std::ffi::c_void;

use super::results::{give_ids, optional_id, tl_entity_info};
use super::server::{SERVERS, change_server, describe_server, tl_server};
use crate::ffi::boundary::{Out, bytes, bytes_mut, call, items, read, read_config, strided};
use crate::ffi::motion::{change_status, tl_motion_sample, tl_pose, tl_trip_config};
use crate::ffi::status::TL_OK;

/// Adds an entity under the game's own id. Its first state is the one that it has when this tick
/// ends. `owner` is `TL_NO_ID`, or a client, who need not have joined yet.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tl_server_spawn(
    server: tl_server,
    kind: u32,
    entity: u64,
    owner: u64,
    state: *const c_void,
    state_size: u32,
) -> i32 {
    call(|| {
        let state = unsafe { bytes("state", state, state_size) }?;
        SERVERS.locked(server.id)?.spawn(kind as usize, entity, optional_id(owner), state)?;
        Ok(TL_OK)
    })
}

/// Removes an entity. Its children stay where they are in the world.
#[unsafe(no_mangle)]
pub extern "C" fn tl_server_despawn(server: tl_server, entity: u64) -> i32 {
    change_server(server, |server| server.despawn(entity))
}

/// Sets an entity's state, in the world. For one of `TL_MODE_OWNED` that has an owner, a state other
/// than the present one overrides the owner's.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tl_server_set_state(
    server: tl_server,
    entity: u64,
    state: *const c_void,
    state_size: u32,
) -> i32 {
    call(|| {
        let state = unsafe { bytes("state", state, state_size) }?;
        SERVERS.locked(server.id)?.set_state(entity, state)?;
        Ok(TL_OK)
    })
}

/// As `tl_server_set_state` for `count` entities of one kind, whose states lie `stride` bytes apart.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tl_server_set_states(
    server: tl_server,
    kind: u32,
    entities: *const u64,
    states: *const c_void,
    count: u32,
    stride: u32,
) -> i32 {
    call(|| {
        let (mut server, kind) = (SERVERS.locked(server.id)?, kind as usize);
        let entities = unsafe { items("entities", entities, count) }?;
        let states =
            unsafe { strided("states", states, count, stride, server.schema().state_size(kind)?) }?;
        server.set_states(kind, entities, states, stride as usize)?;
        Ok(TL_OK)
    })
}

/// Writes an entity's state, in the world. For one that its owner moves, it is that of this tick.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tl_server_get_state(
    server: tl_server,
    entity: u64,
    state: *mut c_void,
    state_size: u32,
) -> i32 {
    call(|| {
        let state = unsafe { bytes_mut("state", state, state_size) }?;
        SERVERS.shared(server.id)?.state(entity, state)?;
        Ok(TL_OK)
    })
}

/// An entity's kind, owner and parent.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tl_server_get_entity(
    server: tl_server,
    entity: u64,
    info: *mut tl_entity_info,
) -> i32 {
    unsafe { describe_server(server, "info", info, |server| Ok(server.entity(entity)?.into())) }
}

/// Lists a kind's living entities. With no `capacity`, it only counts them.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tl_server_get_entities(
    server: tl_server,
    kind: u32,
    entities: *mut u64,
    capacity: u32,
    count: *mut u32,
) -> i32 {
    call(|| unsafe {
        give_ids(SERVERS.shared(server.id)?.entities(kind as usize)?, entities, capacity, count)
    })
}

/// Gives an entity to a client, or with `TL_NO_ID` takes it back.
#[unsafe(no_mangle)]
pub extern "C" fn tl_server_set_owner(server: tl_server, entity: u64, owner: u64) -> i32 {
    change_server(server, |server| server.set_owner(entity, optional_id(owner)))
}

/// From now on an entity travels relative to `parent`, and follows it unless its state is set.
/// `TL_NO_ID` ends that. States stay in the world at both ends.
#[unsafe(no_mangle)]
pub extern "C" fn tl_server_set_parent(server: tl_server, entity: u64, parent: u64) -> i32 {
    change_server(server, |server| server.set_parent(entity, optional_id(parent)))
}

/// Sends an entity of `TL_MODE_MOVER` to `target`, starting when every client will have heard. The
/// outcomes are those of `tl_mover_send`, and a null `trip` means the defaults.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tl_server_send_mover(
    server: tl_server,
    entity: u64,
    trip: *const tl_trip_config,
    target: f64,
) -> i32 {
    call(|| {
        let trip = unsafe { read_config("trip", trip) }?.to_trip()?;
        Ok(change_status(SERVERS.locked(server.id)?.send_mover(entity, &trip, target)?))
    })
}

/// The earliest `start` for any other order given now, such that every client hears of it in time.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tl_server_schedule_start(server: tl_server, start: *mut f64) -> i32 {
    call(|| {
        unsafe { Out::required("start", start) }?.set(SERVERS.shared(server.id)?.schedule_start()?);
        Ok(TL_OK)
    })
}

/// Where a mover or a train is in this tick. A game time gives its reading as the value.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tl_server_sample_motion(
    server: tl_server,
    entity: u64,
    sample: *mut tl_motion_sample,
) -> i32 {
    unsafe {
        describe_server(server, "sample", sample, |server| Ok(server.sample_motion(entity)?.into()))
    }
}

/// Says where a mover or a train stands in this tick, for its children and its hitboxes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tl_server_set_pose(
    server: tl_server,
    entity: u64,
    pose: *const tl_pose,
) -> i32 {
    call(|| {
        let pose = unsafe { read("pose", pose) }?.into();
        SERVERS.locked(server.id)?.set_pose(entity, &pose)?;
        Ok(TL_OK)
    })
}

/// Where any entity that has a position stands in the world.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tl_server_get_pose(
    server: tl_server,
    entity: u64,
    pose: *mut tl_pose,
) -> i32 {
    call(|| {
        unsafe { Out::required("pose", pose) }?
            .set(SERVERS.shared(server.id)?.pose(entity)?.into());
        Ok(TL_OK)
    })
}
