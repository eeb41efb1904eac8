//! The server: its frame, from receiving to sending.

use std::ffi::c_void;

use bytemuck::{Pod, Zeroable};

use super::results::*;
use super::schema::{SCHEMAS, tl_schema};
use crate::Result;
use crate::ffi::boundary::{
    Out, SizedOut, SizedStruct, Table, Tag, bytes, bytes_mut, call, init, read_config,
};
use crate::ffi::clock::tl_clock_stats;
use crate::ffi::frame::tl_frame;
use crate::ffi::input::{source_status, tl_input_info};
use crate::ffi::status::TL_OK;
use crate::replication::{Server, ServerConfig};

/// A whole game's server.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct tl_server {
    /// Zero is null.
    pub id: u64,
}

/// cbindgen:ignore
pub(super) static SERVERS: Table<Server> = Table::new(Tag::Server, "server");

/// The whole body of an export that changes a server and has no result.
pub(super) fn change_server(
    server: tl_server,
    change: impl FnOnce(&mut Server) -> Result<()>,
) -> i32 {
    call(|| Ok(change(&mut *SERVERS.locked(server.id)?).and(Ok(TL_OK))?))
}

/// The whole body of an export that fills a struct.
pub(super) unsafe fn describe_server<T: SizedStruct>(
    server: tl_server,
    name: &'static str,
    out: *mut T,
    describe: impl FnOnce(&Server) -> Result<T>,
) -> i32 {
    call(|| {
        unsafe { SizedOut::required(name, out) }?.set(describe(&*SERVERS.shared(server.id)?)?);
        Ok(TL_OK)
    })
}

/// The settings of a server. Durations are seconds.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
pub struct tl_server_config {
    /// Set by `tl_server_config_init`.
    pub size: u32,
    /// Up to 4,096. Default 16.
    pub max_clients: u32,
    /// The bytes a second that each client may be sent: at least 100 for each snapshot, or infinity.
    /// Default 128,000.
    pub budget: f64,
    /// A client that is not heard for this long has left. Default 15.
    pub timeout: f64,
    /// As in `tl_rewind_config`. An entity's own delay comes on top.
    pub max_rewind: f64,
    /// As in `tl_rewind_config`. Below 20 snapshots a second, it grows with their interval.
    pub link_margin: f64,
    /// As in `tl_clock_config`.
    pub start_time: f64,
    /// As in `tl_clock_config`.
    pub max_ticks_per_frame: u32,
    /// As in `tl_clock_config`.
    pub session: u32,
}

impl SizedStruct for tl_server_config {}

impl Default for tl_server_config {
    fn default() -> Self {
        ServerConfig::default().into()
    }
}

impl From<ServerConfig> for tl_server_config {
    fn from(config: ServerConfig) -> Self {
        Self {
            size: size_of::<Self>() as u32,
            max_clients: config.max_clients as u32,
            budget: config.budget,
            timeout: config.timeout,
            max_rewind: config.max_rewind,
            link_margin: config.link_margin,
            start_time: config.start_time,
            max_ticks_per_frame: config.max_ticks_per_frame,
            session: config.session,
        }
    }
}

impl From<tl_server_config> for ServerConfig {
    fn from(config: tl_server_config) -> Self {
        Self {
            max_clients: config.max_clients as usize,
            budget: config.budget,
            timeout: config.timeout,
            max_rewind: config.max_rewind,
            link_margin: config.link_margin,
            start_time: config.start_time,
            max_ticks_per_frame: config.max_ticks_per_frame,
            session: config.session,
        }
    }
}

/// Fills in the defaults. Pass `sizeof(tl_server_config)`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tl_server_config_init(config: *mut tl_server_config, size: u32) -> i32 {
    call(|| unsafe { init("config", config, size) })
}

/// Allocates all the memory that the server will use. A null `config` means the defaults.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tl_server_create(
    schema: tl_schema,
    config: *const tl_server_config,
    server: *mut tl_server,
) -> i32 {
    call(|| {
        let server = unsafe { Out::required("server", server) }?;
        let config = unsafe { read_config("config", config) }?.into();
        let created = Server::new(&*SCHEMAS.shared(schema.id)?, &config)?;
        server.set(tl_server { id: SERVERS.insert(created)? });
        Ok(TL_OK)
    })
}

/// A null handle is ignored.
#[unsafe(no_mangle)]
pub extern "C" fn tl_server_destroy(server: tl_server) -> i32 {
    call(|| SERVERS.remove(server.id).and(Ok(TL_OK)))
}

/// Takes in a datagram that came at local time `arrival`: `TL_OK` or `TL_PACKET_IGNORED`. `client`
/// is the game's own number for the sender, such as its transport's connection id. A new one joins
/// by itself. One with another schema is `TL_ERROR_MISMATCH`, and is told so.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tl_server_receive(
    server: tl_server,
    client: u64,
    arrival: f64,
    packet: *const c_void,
    length: u32,
) -> i32 {
    call(|| {
        let packet = unsafe { bytes("packet", packet, length) }?;
        Ok(received_status(SERVERS.locked(server.id)?.receive(client, arrival, packet)?))
    })
}

/// Begins a frame at local time `now`. `frame` may be null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tl_server_advance(
    server: tl_server,
    now: f64,
    frame: *mut tl_frame,
) -> i32 {
    call(|| {
        let frame = unsafe { SizedOut::optional("frame", frame) }?;
        frame.set(SERVERS.locked(server.id)?.advance(now)?.into());
        Ok(TL_OK)
    })
}

/// Takes the next join, departure or event from a client, or answers `TL_NO_MORE`. An event whose
/// data needs more than `capacity` bytes is an error, and stays.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tl_server_poll_event(
    server: tl_server,
    event: *mut tl_net_event,
    data: *mut c_void,
    capacity: u32,
) -> i32 {
    call(|| {
        let out = unsafe { EventOut::new(event, data, capacity) }?;
        let mut server = SERVERS.locked(server.id)?;
        out.check_room(server.peek_event())?;
        Ok(out.give(server.poll_event()))
    })
}

/// Ends the tick before, and begins the next that is due, or answers `TL_NO_MORE`. `tick` may be
/// null. A game with no input need not call it: its states are then those of each frame.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tl_server_next_tick(server: tl_server, tick: *mut tl_tick) -> i32 {
    call(|| {
        let tick = unsafe { SizedOut::optional("tick", tick) }?;
        Ok(give_tick(tick, SERVERS.locked(server.id)?.next_tick()))
    })
}

/// Writes a client's input for the tick under way: `TL_OK`, or one of `TL_INPUT_CARRIED`,
/// `TL_INPUT_REPEATED` and `TL_INPUT_NEUTRAL`, with which it is as usable. `info` may be null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tl_server_get_input(
    server: tl_server,
    client: u64,
    input: *mut c_void,
    input_size: u32,
    info: *mut tl_input_info,
) -> i32 {
    call(|| {
        let (input, info) =
            unsafe { (bytes_mut("input", input, input_size)?, SizedOut::optional("info", info)?) };
        let found = SERVERS.shared(server.id)?.input(client, input)?;
        info.set(found.into());
        Ok(source_status(found.source))
    })
}

/// Writes the next datagram, which leaves at local time `now`, and says whom it is for, or answers
/// `TL_NO_MORE`. `capacity` is at least the schema's `max_packet_size`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tl_server_poll_packet(
    server: tl_server,
    now: f64,
    client: *mut u64,
    packet: *mut c_void,
    capacity: u32,
    length: *mut u32,
) -> i32 {
    call(|| {
        let (client, length) =
            unsafe { (Out::required("client", client)?, Out::required("length", length)?) };
        let packet = unsafe { bytes_mut("packet", packet, capacity) }?;
        let polled = SERVERS.locked(server.id)?.poll_packet(now, packet)?;
        client.set(polled.map_or(TL_NO_ID, |(client, _)| client));
        Ok(give_length(length, polled.map(|(_, len)| len)))
    })
}

/// Ends the tick or the frame under way. Only `tl_server_poll_packet_for` needs this.
#[unsafe(no_mangle)]
pub extern "C" fn tl_server_publish(server: tl_server) -> i32 {
    call(|| {
        SERVERS.locked(server.id)?.publish();
        Ok(TL_OK)
    })
}

/// As `tl_server_poll_packet` for one client, after `tl_server_publish`. Threads may call it side by
/// side for different clients. Call it for those still joining too.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tl_server_poll_packet_for(
    server: tl_server,
    client: u64,
    now: f64,
    packet: *mut c_void,
    capacity: u32,
    length: *mut u32,
) -> i32 {
    call(|| {
        let (packet, length) =
            unsafe { (bytes_mut("packet", packet, capacity)?, Out::required("length", length)?) };
        Ok(give_length(length, SERVERS.shared(server.id)?.poll_packet_for(client, now, packet)?))
    })
}

/// The server time of the tick under way, or else of the frame.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tl_server_get_time(server: tl_server, time: *mut f64) -> i32 {
    call(|| {
        unsafe { Out::required("time", time) }?.set(SERVERS.shared(server.id)?.time());
        Ok(TL_OK)
    })
}

/// The last frame again.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tl_server_get_frame(server: tl_server, frame: *mut tl_frame) -> i32 {
    unsafe { describe_server(server, "frame", frame, |server| Ok(server.clock().frame().into())) }
}

/// The settings that it was made with.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tl_server_get_config(
    server: tl_server,
    config: *mut tl_server_config,
) -> i32 {
    unsafe { describe_server(server, "config", config, |server| Ok((*server.config()).into())) }
}

/// What its clock has counted, such as skipped ticks.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tl_server_get_clock_stats(
    server: tl_server,
    stats: *mut tl_clock_stats,
) -> i32 {
    unsafe { describe_server(server, "stats", stats, |server| Ok(server.clock().stats().into())) }
}
