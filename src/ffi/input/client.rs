//! The client's input buffer.

use std::ffi::c_void;

use bytemuck::{Pod, Zeroable};

use super::config::{read_description, tl_input_config, tl_input_field};
use super::outcome::source_status;
use crate::ffi::boundary::{
    Out, SizedOut, SizedStruct, Table, Tag, bytes, bytes_mut, call, read, read_sized,
};
use crate::ffi::clock::{CLOCKS, feed_status, tl_clock};
use crate::ffi::frame::{tl_frame, tl_view};
use crate::ffi::status::TL_OK;
use crate::input::{InputClient, InputClientStats};

pub(crate) static INPUT_CLIENTS: Table<InputClient> = Table::new(Tag::InputClient, "client");

/// Folds the player's frames into one input a tick, keeps those, and packs them for the server.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct tl_input_client {
    /// Zero is null.
    pub id: u64,
}

/// What an input client has done since it was created or cleared.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
pub struct tl_input_client_stats {
    /// Set to `sizeof(tl_input_client_stats)`.
    pub size: u32,
    /// Stored inputs that the server has not acknowledged.
    pub unacknowledged: u32,
    /// Inputs committed to a tick.
    pub committed: u64,
    /// Packets packed.
    pub packets: u64,
    /// Their total length.
    pub bytes: u64,
    /// Packets that had no room for every unacknowledged input.
    pub trimmed_packets: u64,
    /// Acknowledgements accepted.
    pub acks: u64,
    /// Packets whose echo has been fed to the clock.
    pub echoes: u64,
}

impl SizedStruct for tl_input_client_stats {}

impl From<InputClientStats> for tl_input_client_stats {
    fn from(stats: InputClientStats) -> Self {
        Self {
            size: size_of::<Self>() as u32,
            unacknowledged: stats.unacknowledged,
            committed: stats.committed,
            packets: stats.packets,
            bytes: stats.bytes,
            trimmed_packets: stats.trimmed_packets,
            acks: stats.acks,
            echoes: stats.echoes,
        }
    }
}

/// Creates a client for inputs of `input_size` bytes. Bits outside the fields, of which there may be
/// 0 to 256, keep their last value. A null `config` means the defaults.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tl_input_client_create(
    config: *const tl_input_config,
    input_size: u32,
    fields: *const tl_input_field,
    field_count: u32,
    field_stride: u32,
    client: *mut tl_input_client,
) -> i32 {
    call(|| {
        let client = unsafe { Out::required("client", client) }?;
        let (config, fields) =
            unsafe { read_description(config, fields, field_count, field_stride) }?;
        let id = INPUT_CLIENTS.insert(InputClient::new(&config, input_size as usize, &fields)?)?;
        client.set(tl_input_client { id });
        Ok(TL_OK)
    })
}

/// Destroys a client. A null handle is ignored.
#[unsafe(no_mangle)]
pub extern "C" fn tl_input_client_destroy(client: tl_input_client) -> i32 {
    call(|| INPUT_CLIENTS.remove(client.id).map(|()| TL_OK))
}

/// Forgets everything, counters included. A reset or a new clock needs no call.
#[unsafe(no_mangle)]
pub extern "C" fn tl_input_client_clear(client: tl_input_client) -> i32 {
    call(|| {
        INPUT_CLIENTS.locked(client.id)?.clear();
        Ok(TL_OK)
    })
}

/// Adds this frame's input, then commits one to each of the frame's input ticks. The first of them
/// gets the presses and deltas. Call it once every frame, before simulating.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tl_input_client_offer(
    client: tl_input_client,
    frame: *const tl_frame,
    input: *const c_void,
    input_size: u32,
) -> i32 {
    call(|| {
        let frame = unsafe { read_sized("frame", frame) }?.into();
        let input = unsafe { bytes("input", input, input_size) }?;
        INPUT_CLIENTS.locked(client.id)?.offer(&frame, input)?;
        Ok(TL_OK)
    })
}

/// As `tl_input_client_offer`, for an input that was aimed at another picture than this frame's. A
/// game that reads its controls before it samples passes the view of the frame before.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tl_input_client_offer_with_view(
    client: tl_input_client,
    frame: *const tl_frame,
    view: *const tl_view,
    input: *const c_void,
    input_size: u32,
) -> i32 {
    call(|| {
        let frame = unsafe { read_sized("frame", frame) }?.into();
        let view = unsafe { read("view", view) }?.into();
        let input = unsafe { bytes("input", input, input_size) }?;
        INPUT_CLIENTS.locked(client.id)?.offer_with_view(&frame, view, input)?;
        Ok(TL_OK)
    })
}

/// Writes the input so far, which the next tick would get now. `view` may be null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tl_input_client_peek(
    client: tl_input_client,
    input: *mut c_void,
    input_size: u32,
    view: *mut tl_view,
) -> i32 {
    call(|| {
        let (input, view) =
            unsafe { (bytes_mut("input", input, input_size)?, Out::optional(view)) };
        view.set(INPUT_CLIENTS.shared(client.id)?.peek(input)?.into());
        Ok(TL_OK)
    })
}

/// Writes the input of `tick`, to simulate or re-simulate it. A tick that was skipped gets the
/// stand-in that the server will use, with `TL_INPUT_REPEATED` or `TL_INPUT_NEUTRAL`; one after the
/// newest or before the history gives `TL_ERROR_NOT_FOUND`. Before the first input is committed,
/// any tick gives zeros and `TL_INPUT_NEUTRAL`. `view` may be null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tl_input_client_get(
    client: tl_input_client,
    tick: i64,
    input: *mut c_void,
    input_size: u32,
    view: *mut tl_view,
) -> i32 {
    call(|| {
        let (input, view) =
            unsafe { (bytes_mut("input", input, input_size)?, Out::optional(view)) };
        let info = INPUT_CLIENTS.shared(client.id)?.get(tick, input)?;
        view.set(info.view.into());
        Ok(source_status(info.source))
    })
}

/// Writes a packet that leaves at local time `now`. It holds as many of the unacknowledged inputs as
/// fit in `capacity` bytes, the newest first; `64 + 2 * input_size` is always enough for one. A
/// packet with no inputs still measures the link, so send them from the start.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tl_input_client_pack(
    client: tl_input_client,
    clock: tl_clock,
    now: f64,
    packet: *mut c_void,
    capacity: u32,
    length: *mut u32,
) -> i32 {
    call(|| {
        let packet = unsafe { bytes_mut("packet", packet, capacity) }?;
        let length = unsafe { Out::required("length", length) }?;
        let (mut client, clock) = (INPUT_CLIENTS.locked(client.id)?, CLOCKS.shared(clock.id)?);
        length.set(client.pack(&clock, now, packet)? as u32);
        Ok(TL_OK)
    })
}

/// Takes in an acknowledgement that came at local time `arrival`, and feeds `clock` with it. Gives
/// `TL_OK`, `TL_CLOCK_REJECTED` or `TL_CLOCK_RESET`, like any feed. Only the first call that sees a
/// restart reports it, and that is usually this one.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tl_input_client_receive(
    client: tl_input_client,
    clock: tl_clock,
    arrival: f64,
    packet: *const c_void,
    length: u32,
) -> i32 {
    call(|| {
        let packet = unsafe { bytes("packet", packet, length) }?;
        let (mut client, mut clock) = (INPUT_CLIENTS.locked(client.id)?, CLOCKS.locked(clock.id)?);
        Ok(feed_status(client.receive(&mut clock, arrival, packet)?))
    })
}

/// Writes the client's counters.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tl_input_client_get_stats(
    client: tl_input_client,
    stats: *mut tl_input_client_stats,
) -> i32 {
    call(|| {
        let stats = unsafe { SizedOut::required("stats", stats) }?;
        stats.set(INPUT_CLIENTS.shared(client.id)?.stats().into());
        Ok(TL_OK)
    })
}
