//! The client: its connection and its frame.

use std::ffi::c_void;

use super::client_settings::tl_client_config;
use super::results::*;
use super::schema::{SCHEMAS, tl_schema};
use super::server::{SERVERS, tl_server};
use crate::Result;
use crate::ffi::boundary::{
    Checked, Out, SizedOut, SizedStruct, Table, Tag, bytes, bytes_mut, call, read_config,
};
use crate::ffi::frame::{tl_frame, tl_view};
use crate::ffi::status::TL_OK;
use crate::replication::Client;

/// It is asking to join.
pub const TL_CONNECTION_CONNECTING: u32 = 0;
/// It has joined.
pub const TL_CONNECTION_CONNECTED: u32 = 1;
/// The server has no room. It goes on asking.
pub const TL_CONNECTION_SERVER_FULL: u32 = 2;
/// The server has another schema. It goes on asking.
pub const TL_CONNECTION_MISMATCHED: u32 = 3;
/// The game has disconnected it.
pub const TL_CONNECTION_DISCONNECTED: u32 = 4;

/// A whole game's client. It connects, and connects again, by itself.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct tl_client {
    /// Zero is null.
    pub id: u64,
}

struct Held {
    client: Client,
    /// For the host's own player: the server, and its number for this client.
    host: Option<(tl_server, u64)>,
}

/// cbindgen:ignore
static CLIENTS: Table<Held> = Table::new(Tag::Client, "client");

pub(super) fn with_client<R>(
    client: tl_client,
    body: impl FnOnce(&mut Client) -> Checked<R>,
) -> Checked<R> {
    body(&mut CLIENTS.locked(client.id)?.client)
}

/// The whole body of an export that changes a client and has no result.
pub(super) fn change_client(
    client: tl_client,
    change: impl FnOnce(&mut Client) -> Checked<()>,
) -> i32 {
    call(|| with_client(client, change).and(Ok(TL_OK)))
}

/// The whole body of an export that fills a struct.
pub(super) unsafe fn describe_client<T: SizedStruct>(
    client: tl_client,
    name: &'static str,
    out: *mut T,
    describe: impl FnOnce(&Client) -> Result<T>,
) -> i32 {
    call(|| {
        unsafe { SizedOut::required(name, out) }?
            .set(describe(&CLIENTS.shared(client.id)?.client)?);
        Ok(TL_OK)
    })
}

/// Allocates all the memory that the client will use. A null `config` means the defaults.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tl_client_create(
    schema: tl_schema,
    config: *const tl_client_config,
    client: *mut tl_client,
) -> i32 {
    call(|| {
        let out = unsafe { Out::required("client", client) }?;
        let config = unsafe { read_config("config", config) }?.to_core()?;
        let client = Client::new(&*SCHEMAS.shared(schema.id)?, &config)?;
        out.set(tl_client { id: CLIENTS.insert(Held { client, host: None })? });
        Ok(TL_OK)
    })
}

/// Creates the host's own player, which `server` knows as `id`. It takes the same calls as any
/// client, but has no packets and no budget. Advance it after the server's ticks.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tl_client_create_host(
    server: tl_server,
    id: u64,
    config: *const tl_client_config,
    client: *mut tl_client,
) -> i32 {
    call(|| {
        let out = unsafe { Out::required("client", client) }?;
        let config = unsafe { read_config("config", config) }?.to_core()?;
        let host = Some((server, crate::replication::valid_id("id", id)?));
        let client = {
            let server = SERVERS.shared(server.id)?;
            server.check_side(id, true)?;
            Client::new(server.schema(), &config)?
        };
        out.set(tl_client { id: CLIENTS.insert(Held { client, host })? });
        Ok(TL_OK)
    })
}

/// A null handle is ignored.
#[unsafe(no_mangle)]
pub extern "C" fn tl_client_destroy(client: tl_client) -> i32 {
    call(|| CLIENTS.remove(client.id).and(Ok(TL_OK)))
}

/// Takes in a datagram that came at local time `arrival`: `TL_OK` or `TL_PACKET_IGNORED`. A server
/// with another schema is a `TL_ERROR_MISMATCH` that names what differs.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tl_client_receive(
    client: tl_client,
    arrival: f64,
    packet: *const c_void,
    length: u32,
) -> i32 {
    call(|| {
        let packet = unsafe { bytes("packet", packet, length) }?;
        with_client(client, |client| Ok(received_status(client.receive(arrival, packet)?)))
    })
}

/// Begins a frame at local time `now`, with the player's input: null and 0 if the schema has none.
/// The input is taken to be aimed at the picture that was last drawn. `frame` may be null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tl_client_advance(
    client: tl_client,
    now: f64,
    input: *const c_void,
    input_size: u32,
    frame: *mut tl_frame,
) -> i32 {
    call(|| {
        let (input, frame) =
            unsafe { (bytes("input", input, input_size)?, SizedOut::optional("frame", frame)?) };
        let Held { client, host } = &mut *CLIENTS.locked(client.id)?;
        frame.set(tl_frame::from(match *host {
            Some((server, id)) => {
                client.advance_as_host(&mut *SERVERS.locked(server.id)?, id, now, input)?
            }
            None => client.advance(now, input)?,
        }));
        Ok(TL_OK)
    })
}

/// Takes the next spawn, despawn or event that playback has reached, or answers `TL_NO_MORE`. A
/// spawn's state is written only if it fits in `capacity` bytes. One of the game's events that does
/// not fit is an error, and stays.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tl_client_poll_event(
    client: tl_client,
    event: *mut tl_net_event,
    data: *mut c_void,
    capacity: u32,
) -> i32 {
    call(|| {
        let out = unsafe { EventOut::new(event, data, capacity) }?;
        with_client(client, |client| {
            out.check_room(client.peek_event())?;
            Ok(out.give(client.poll_event()))
        })
    })
}

/// Ends the tick before, begins the next one to predict and writes its input, or answers
/// `TL_NO_MORE`. After a correction the ticks go back in time, with every predicted entity's state.
/// `tick` may be null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tl_client_next_tick(
    client: tl_client,
    tick: *mut tl_tick,
    input: *mut c_void,
    input_size: u32,
) -> i32 {
    call(|| {
        let (tick, input) =
            unsafe { (SizedOut::optional("tick", tick)?, bytes_mut("input", input, input_size)?) };
        with_client(client, |client| Ok(give_tick(tick, client.next_tick(input)?)))
    })
}

/// Writes the next datagram, which leaves at local time `now`, or answers `TL_NO_MORE`. `capacity`
/// is at least the schema's `max_packet_size`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tl_client_poll_packet(
    client: tl_client,
    now: f64,
    packet: *mut c_void,
    capacity: u32,
    length: *mut u32,
) -> i32 {
    call(|| {
        let (packet, length) =
            unsafe { (bytes_mut("packet", packet, capacity)?, Out::required("length", length)?) };
        let Held { client, host } = &mut *CLIENTS.locked(client.id)?;
        Ok(give_length(
            length,
            if host.is_some() { None } else { client.poll_packet(now, packet)? },
        ))
    })
}

/// Sends the server an event, which it gets once, in order, when it reaches this moment of the
/// client's inputs or owned entities. `entity` may be `TL_NO_ID`. A full queue is `TL_ERROR_LIMIT`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tl_client_send_event(
    client: tl_client,
    kind: u32,
    entity: u64,
    data: *const c_void,
    data_size: u32,
) -> i32 {
    change_client(client, |client| {
        let data = unsafe { bytes("data", data, data_size) }?;
        Ok(client.send_event(kind as usize, optional_id(entity), data)?)
    })
}

/// How it stands with the server, as a `TL_CONNECTION_`, and the server's number for it, which is
/// `TL_NO_ID` until it has joined. Either may be null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tl_client_get_connection(
    client: tl_client,
    connection: *mut u32,
    id: *mut u64,
) -> i32 {
    change_client(client, |client| {
        unsafe { Out::optional(connection) }.set(client.connection() as u32);
        unsafe { Out::optional(id) }.set(client.id().unwrap_or(TL_NO_ID));
        Ok(())
    })
}

/// Joins afresh, after `tl_client_disconnect` or to go to another server at once. Without this call,
/// a change of server takes a round trip longer.
#[unsafe(no_mangle)]
pub extern "C" fn tl_client_connect(client: tl_client) -> i32 {
    change_client(client, |client| {
        client.connect();
        Ok(())
    })
}

/// Despawns everything, and says goodbye in its next datagrams.
#[unsafe(no_mangle)]
pub extern "C" fn tl_client_disconnect(client: tl_client) -> i32 {
    change_client(client, |client| {
        client.disconnect();
        Ok(())
    })
}

/// The last frame again.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tl_client_get_frame(client: tl_client, frame: *mut tl_frame) -> i32 {
    unsafe { describe_client(client, "frame", frame, |client| Ok(client.frame().into())) }
}

/// The picture that was last drawn, to send with a shot that does not travel as an input. Its
/// `to_time` is the newest snapshot that had come, and its `from_time` the time of movers.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tl_client_get_view(client: tl_client, view: *mut tl_view) -> i32 {
    change_client(client, |client| {
        unsafe { Out::required("view", view) }?.set(client.view().into());
        Ok(())
    })
}
