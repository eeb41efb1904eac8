//! The server's input buffer, one for each client.

use std::ffi::c_void;

use bytemuck::{Pod, Zeroable};

use super::client::{INPUT_CLIENTS, tl_input_client};
use super::config::{read_description, tl_input_config, tl_input_field};
use super::outcome::{UNMEASURED, receipt_status, source_status, tl_input_info};

use crate::ffi::boundary::{Out, SizedOut, SizedStruct, Table, Tag, bytes, bytes_mut, call};
use crate::ffi::clock::{CLOCKS, tl_clock};
use crate::ffi::frame::tl_view;
use crate::ffi::status::TL_OK;
use crate::input::{InputServer, InputServerStats};

static INPUT_SERVERS: Table<InputServer> = Table::new(Tag::InputServer, "server");

/// The most that an acknowledgement takes, in bytes.
pub const TL_INPUT_MAX_ACK_SIZE: u32 = 256;

/// Receives one client's inputs and hands out one a tick. Its calls take the server's clock, and it
/// forgets its inputs when that is reset.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct tl_input_server {
    /// Zero is null.
    pub id: u64,
}

/// What an input server has seen since it was created or cleared.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
pub struct tl_input_server_stats {
    /// Set to `sizeof(tl_input_server_stats)`.
    pub size: u32,
    /// Zero.
    pub reserved: u32,
    /// Well-formed packets.
    pub packets: u64,
    /// Inputs that came before their tick was taken.
    pub in_time: u64,
    /// Inputs that came after it.
    pub late: u64,
    /// Further copies of inputs, as most packets carry.
    pub duplicates: u64,
    /// Copies of inputs that were refused for being too far in the future.
    pub too_early: u64,
    /// Ticks taken.
    pub ticks: u64,
    /// Ticks that got a repeated input.
    pub repeated: u64,
    /// Ticks that got a neutral input.
    pub neutral: u64,
    /// Ticks whose input was changed by a late one.
    pub carried: u64,
    /// How many ticks the newest input is ahead of the last tick taken; negative if behind.
    pub ticks_ahead: i64,
    /// The median round trip in seconds, on the server's own clock; -1 until it is measured.
    pub round_trip: f64,
    /// The mean deviation of the round trip, in seconds.
    pub jitter: f64,
}

impl SizedStruct for tl_input_server_stats {}

impl From<InputServerStats> for tl_input_server_stats {
    fn from(stats: InputServerStats) -> Self {
        Self {
            size: size_of::<Self>() as u32,
            reserved: 0,
            packets: stats.packets,
            in_time: stats.in_time,
            late: stats.late,
            duplicates: stats.duplicates,
            too_early: stats.too_early,
            ticks: stats.ticks,
            repeated: stats.repeated,
            neutral: stats.neutral,
            carried: stats.carried,
            ticks_ahead: stats.ticks_ahead,
            round_trip: stats.round_trip.unwrap_or(UNMEASURED),
            jitter: stats.jitter,
        }
    }
}

/// Creates a server for one client, from the same arguments as `tl_input_client_create`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tl_input_server_create(
    config: *const tl_input_config,
    input_size: u32,
    fields: *const tl_input_field,
    field_count: u32,
    field_stride: u32,
    server: *mut tl_input_server,
) -> i32 {
    call(|| {
        let server = unsafe { Out::required("server", server) }?;
        let (config, fields) =
            unsafe { read_description(config, fields, field_count, field_stride) }?;
        let id = INPUT_SERVERS.insert(InputServer::new(&config, input_size as usize, &fields)?)?;
        server.set(tl_input_server { id });
        Ok(TL_OK)
    })
}

/// Destroys a server. A null handle is ignored.
#[unsafe(no_mangle)]
pub extern "C" fn tl_input_server_destroy(server: tl_input_server) -> i32 {
    call(|| INPUT_SERVERS.remove(server.id).map(|()| TL_OK))
}

/// Forgets everything, ready for another client.
#[unsafe(no_mangle)]
pub extern "C" fn tl_input_server_clear(server: tl_input_server) -> i32 {
    call(|| {
        INPUT_SERVERS.locked(server.id)?.clear();
        Ok(TL_OK)
    })
}

/// Takes in a client's packet that came at local time `arrival`. Gives `TL_OK`, or
/// `TL_INPUT_DUPLICATE`, `TL_INPUT_LATE`, `TL_INPUT_TOO_EARLY` or `TL_INPUT_OTHER_SESSION`, none of
/// which needs handling.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tl_input_server_receive(
    server: tl_input_server,
    clock: tl_clock,
    arrival: f64,
    packet: *const c_void,
    length: u32,
) -> i32 {
    call(|| {
        let packet = unsafe { bytes("packet", packet, length) }?;
        let (mut server, clock) = (INPUT_SERVERS.locked(server.id)?, CLOCKS.shared(clock.id)?);
        Ok(receipt_status(server.receive(&clock, arrival, packet)?))
    })
}

/// Takes the new inputs of the host's own player, who needs no packets, at local time `now`.
#[unsafe(no_mangle)]
pub extern "C" fn tl_input_server_receive_local(
    server: tl_input_server,
    clock: tl_clock,
    now: f64,
    client: tl_input_client,
) -> i32 {
    call(|| {
        let mut server = INPUT_SERVERS.locked(server.id)?;
        let (mut client, clock) = (INPUT_CLIENTS.locked(client.id)?, CLOCKS.shared(clock.id)?);
        Ok(receipt_status(server.receive_local(&clock, now, &mut client)?))
    })
}

/// Writes the input to simulate `tick` with. Ticks must rise from call to call, and may skip. Gives
/// `TL_OK`, `TL_INPUT_CARRIED`, `TL_INPUT_REPEATED` or `TL_INPUT_NEUTRAL`. `view` and `info`, which
/// lag compensation needs, may be null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tl_input_server_take(
    server: tl_input_server,
    clock: tl_clock,
    tick: i64,
    input: *mut c_void,
    input_size: u32,
    view: *mut tl_view,
    info: *mut tl_input_info,
) -> i32 {
    call(|| {
        let input = unsafe { bytes_mut("input", input, input_size) }?;
        let (view, info) = unsafe { (Out::optional(view), SizedOut::optional("info", info)?) };
        let (mut server, clock) = (INPUT_SERVERS.locked(server.id)?, CLOCKS.shared(clock.id)?);
        let taken = server.take(&clock, tick, input)?;
        view.set(taken.view.into());
        info.set(taken.into());
        Ok(source_status(taken.source))
    })
}

/// Writes an acknowledgement that leaves at local time `now`. It needs a `capacity` of 40 bytes; with
/// less than `TL_INPUT_MAX_ACK_SIZE`, the newest echoes win.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tl_input_server_pack(
    server: tl_input_server,
    clock: tl_clock,
    now: f64,
    packet: *mut c_void,
    capacity: u32,
    length: *mut u32,
) -> i32 {
    call(|| {
        let length = unsafe { Out::required("length", length) }?;
        let packet = unsafe { bytes_mut("packet", packet, capacity) }?;
        let (mut server, clock) = (INPUT_SERVERS.locked(server.id)?, CLOCKS.shared(clock.id)?);
        length.set(server.pack(&clock, now, packet)? as u32);
        Ok(TL_OK)
    })
}

/// Writes the server's counters and measurements.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tl_input_server_get_stats(
    server: tl_input_server,
    stats: *mut tl_input_server_stats,
) -> i32 {
    call(|| {
        let stats = unsafe { SizedOut::required("stats", stats) }?;
        stats.set(INPUT_SERVERS.shared(server.id)?.stats().into());
        Ok(TL_OK)
    })
}
