//! The server's clients, and what each is sent.

use std::ffi::c_void;

use bytemuck::{Pod, Zeroable};

use super::results::{give_ids, optional_id};
use super::server::{SERVERS, change_server, describe_server, tl_server};
use crate::error::in_range;
use crate::ffi::boundary::{Out, SizedStruct, bytes, call, items};
use crate::ffi::input::tl_input_server_stats;
use crate::ffi::status::TL_OK;
use crate::replication::{ConnectionStats, Server};

/// What a server has measured and counted of one client.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
pub struct tl_connection_stats {
    /// Set to `sizeof(tl_connection_stats)`.
    pub size: u32,
    /// Zero.
    pub reserved: u32,
    /// The smoothed round trip, in seconds.
    pub round_trip: f64,
    /// The share of recent state datagrams that were lost, from 0 to 1.
    pub loss: f64,
    /// The bytes a second that it may be sent.
    pub budget: f64,
    /// Datagrams sent.
    pub packets_sent: u64,
    /// Their total length.
    pub bytes_sent: u64,
    /// Updates of entities sent.
    pub updates_sent: u64,
    /// Updates that the budget put off.
    pub updates_skipped: u64,
    /// Datagrams taken in.
    pub packets_received: u64,
    /// States from it that were not its to send, or came before it had heard of an override.
    pub refused_states: u64,
}

impl SizedStruct for tl_connection_stats {}

impl From<ConnectionStats> for tl_connection_stats {
    fn from(stats: ConnectionStats) -> Self {
        Self {
            size: 0,
            reserved: 0,
            round_trip: stats.round_trip,
            loss: stats.loss,
            budget: stats.budget,
            packets_sent: stats.packets_sent,
            bytes_sent: stats.bytes_sent,
            updates_sent: stats.updates_sent,
            updates_skipped: stats.updates_skipped,
            packets_received: stats.packets_received,
            refused_states: stats.refused_states,
        }
    }
}

/// Lists the clients that are connected. With no `capacity`, it only counts them.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tl_server_get_clients(
    server: tl_server,
    clients: *mut u64,
    capacity: u32,
    count: *mut u32,
) -> i32 {
    call(|| unsafe { give_ids(SERVERS.shared(server.id)?.clients(), clients, capacity, count) })
}

/// Ends a client's connection, as when the transport has lost it. If it goes on sending, it joins
/// again.
#[unsafe(no_mangle)]
pub extern "C" fn tl_server_remove_client(server: tl_server, client: u64) -> i32 {
    change_server(server, |server| server.remove_client(client))
}

/// Sends one client an event, which it gets once, in order, when its playback reaches this tick.
/// One about an `entity`, which may be `TL_NO_ID`, goes only if the client sees that. A full queue
/// is `TL_ERROR_LIMIT`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tl_server_send_event(
    server: tl_server,
    client: u64,
    kind: u32,
    entity: u64,
    data: *const c_void,
    data_size: u32,
) -> i32 {
    call(|| {
        let data = unsafe { bytes("data", data, data_size) }?;
        SERVERS.locked(server.id)?.send_event(client, kind as usize, optional_id(entity), data)?;
        Ok(TL_OK)
    })
}

/// As `tl_server_send_event`, to every client but `except`, which may be `TL_NO_ID`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tl_server_broadcast_event(
    server: tl_server,
    except: u64,
    kind: u32,
    entity: u64,
    data: *const c_void,
    data_size: u32,
) -> i32 {
    call(|| {
        let (data, entity) = (unsafe { bytes("data", data, data_size) }?, optional_id(entity));
        SERVERS.locked(server.id)?.broadcast_event(
            optional_id(except),
            kind as usize,
            entity,
            data,
        )?;
        Ok(TL_OK)
    })
}

/// Shows (1) or hides (0) entities for one client, which sees them spawn or despawn. Nothing of a
/// hidden entity is sent. An owner always sees its own.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tl_server_set_visible(
    server: tl_server,
    client: u64,
    entities: *const u64,
    count: u32,
    visible: u32,
) -> i32 {
    call(|| {
        let entities = unsafe { items("entities", entities, count) }?;
        SERVERS.locked(server.id)?.set_visible(
            client,
            entities,
            in_range("visible", visible, 0, 1)? == 1,
        )?;
        Ok(TL_OK)
    })
}

/// Whether an entity is shown to a client, as 1 or 0.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tl_server_get_visible(
    server: tl_server,
    client: u64,
    entity: u64,
    visible: *mut u32,
) -> i32 {
    call(|| {
        let visible = unsafe { Out::required("visible", visible) }?;
        visible.set(SERVERS.shared(server.id)?.is_visible(client, entity)?.into());
        Ok(TL_OK)
    })
}

/// Says how much entities matter to one client. When the budget is short, one with twice the
/// priority is sent about twice as often.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tl_server_set_priority(
    server: tl_server,
    client: u64,
    entities: *const u64,
    count: u32,
    priority: f32,
) -> i32 {
    call(|| {
        let entities = unsafe { items("entities", entities, count) }?;
        SERVERS.locked(server.id)?.set_priority(client, entities, priority)?;
        Ok(TL_OK)
    })
}

/// How much an entity matters to a client.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tl_server_get_priority(
    server: tl_server,
    client: u64,
    entity: u64,
    priority: *mut f32,
) -> i32 {
    call(|| {
        let priority = unsafe { Out::required("priority", priority) }?;
        priority.set(SERVERS.shared(server.id)?.priority(client, entity)?);
        Ok(TL_OK)
    })
}

/// Changes one client's bytes a second, until it leaves or reconnects. A host's has no effect.
#[unsafe(no_mangle)]
pub extern "C" fn tl_server_set_budget(server: tl_server, client: u64, budget: f64) -> i32 {
    change_server(server, |server| server.set_budget(client, budget))
}

/// One client's bytes a second.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tl_server_get_budget(
    server: tl_server,
    client: u64,
    budget: *mut f64,
) -> i32 {
    call(|| {
        let budget = unsafe { Out::required("budget", budget) }?;
        budget.set(SERVERS.shared(server.id)?.budget(client)?);
        Ok(TL_OK)
    })
}

/// What has been measured and counted of a client.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tl_server_get_connection_stats(
    server: tl_server,
    client: u64,
    stats: *mut tl_connection_stats,
) -> i32 {
    let describe = |server: &Server| Ok(server.connection_stats(client)?.into());
    unsafe { describe_server(server, "stats", stats, describe) }
}

/// What has become of a client's inputs.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tl_server_get_input_stats(
    server: tl_server,
    client: u64,
    stats: *mut tl_input_server_stats,
) -> i32 {
    let describe = |server: &Server| Ok(server.connection_stats(client)?.inputs.into());
    unsafe { describe_server(server, "stats", stats, describe) }
}
