//! What servers and clients both answer: outcomes, ticks, events and facts about entities.

use std::ffi::c_void;

use bytemuck::{Pod, Zeroable};

use crate::ffi::boundary::{Checked, Out, SizedOut, SizedStruct, bytes_mut, items_mut};
use crate::ffi::status::TL_OK;
use crate::replication::{EntityInfo, Event, EventType, Received, Tick};
use crate::{Error, ErrorKind};

/// No tick, event or packet is left for now.
pub const TL_NO_MORE: i32 = 140;
/// The datagram is a repeat, is too late to be of use, or belongs to another connection.
pub const TL_PACKET_IGNORED: i32 = 141;
/// The entity is not there, and nothing was written.
pub const TL_ENTITY_ABSENT: i32 = 142;
/// The state was written, but this client neither predicts nor owns the entity.
pub const TL_ENTITY_REMOTE: i32 = 143;

/// In place of an entity or a client: none. The game's own ids may be any other number.
pub const TL_NO_ID: u64 = 0xFFFFFFFFFFFFFFFF;

/// In `tl_tick.flags`: it has been simulated before, so play no sounds or effects.
pub const TL_TICK_REPLAY: u32 = 1;
/// In `tl_tick.flags`: it is the first after a correction, so a physics engine must load every
/// predicted state.
pub const TL_TICK_ROLLBACK: u32 = 2;
/// In `tl_tick.flags`: it is the part of the next tick that has passed, simulated only to be drawn.
pub const TL_TICK_PARTIAL: u32 = 4;

/// One step for the game to simulate.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
pub struct tl_tick {
    /// Set to `sizeof(tl_tick)`.
    pub size: u32,
    /// `TL_TICK_` bits. A server's ticks have none.
    pub flags: u32,
    /// Its number.
    pub number: i64,
    /// The server time at its end.
    pub time: f64,
    /// The seconds to simulate.
    pub duration: f64,
}

impl SizedStruct for tl_tick {}

/// One of the game's own events.
pub const TL_NET_EVENT_GAME: u32 = 0;
/// A connection has begun.
pub const TL_NET_EVENT_JOINED: u32 = 1;
/// A connection has ended, after the despawns that this caused.
pub const TL_NET_EVENT_LEFT: u32 = 2;
/// An entity has appeared. The data is its first state, relative to its parent if it has one.
pub const TL_NET_EVENT_SPAWNED: u32 = 3;
/// An entity has gone.
pub const TL_NET_EVENT_DESPAWNED: u32 = 4;
/// The server has confirmed an entity that this client spawned ahead of it.
pub const TL_NET_EVENT_ADOPTED: u32 = 5;
/// An entity has another owner, or none.
pub const TL_NET_EVENT_OWNER_CHANGED: u32 = 6;
/// The server has replaced the state of an entity that this client owns. Get it, and go on from
/// there.
pub const TL_NET_EVENT_OVERRIDDEN: u32 = 7;

/// The game asked for it.
pub const TL_REASON_ASKED: u32 = 0;
/// Nothing was heard for `timeout`.
pub const TL_REASON_TIMED_OUT: u32 = 1;
/// The client said goodbye.
pub const TL_REASON_GOODBYE: u32 = 2;
/// The connection is being made afresh: one end has restarted, or the server has forgotten it.
pub const TL_REASON_RESTARTED: u32 = 3;
/// The client fell so far behind that it held up spawns or events.
pub const TL_REASON_OVERFLOW: u32 = 4;
/// The other end sent a message that makes no sense.
pub const TL_REASON_PROTOCOL: u32 = 5;
/// The server did not confirm a predicted spawn.
pub const TL_REASON_CANCELLED: u32 = 6;

/// Something that has happened.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
pub struct tl_net_event {
    /// Set to `sizeof(tl_net_event)`.
    pub size: u32,
    /// A `TL_NET_EVENT_`.
    pub what: u32,
    /// The kind of the game's event, or else of the entity.
    pub kind: u32,
    /// For a departure or a despawn, a `TL_REASON_`.
    pub reason: u32,
    /// The entity that it concerns, or `TL_NO_ID`.
    pub entity: u64,
    /// The client that joined, left or sent it, or else the entity's owner, or `TL_NO_ID`.
    pub client: u64,
    /// The server time at which it happened.
    pub time: f64,
    /// The bytes of data that were written.
    pub data_size: u32,
    /// Zero.
    pub reserved: u32,
}

impl SizedStruct for tl_net_event {}

/// The server's states move it.
pub const TL_CONTROL_REMOTE: u32 = 0;
/// This client predicts it, tick by tick.
pub const TL_CONTROL_PREDICTED: u32 = 1;
/// This client owns it, and sets its state.
pub const TL_CONTROL_OWNED: u32 = 2;

/// What one end knows of an entity.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
pub struct tl_entity_info {
    /// Set to `sizeof(tl_entity_info)`.
    pub size: u32,
    /// Its kind.
    pub kind: u32,
    /// The client that owns it, or `TL_NO_ID`.
    pub owner: u64,
    /// What it travels relative to, or `TL_NO_ID`.
    pub parent: u64,
    /// On a client, the server time that its drawn state belongs to.
    pub time: f64,
    /// On a client, a `TL_CONTROL_`.
    pub control: u32,
    /// On a client, the `TL_SAMPLE_` outcome of its playback, if it is interpolated.
    pub playback: i32,
    /// On a client, 1 while its playback fades out an error. A shot at it may then be judged
    /// otherwise than it was seen.
    pub is_fading: u32,
    /// Zero.
    pub reserved: u32,
}

impl SizedStruct for tl_entity_info {}

impl From<EntityInfo> for tl_entity_info {
    fn from(info: EntityInfo) -> Self {
        let EntityInfo { kind, owner, parent, control, playback, is_fading, time } = info;
        let (owner, parent) = (owner.unwrap_or(TL_NO_ID), parent.unwrap_or(TL_NO_ID));
        let (kind, control) = (kind as u32, control as u32);
        let (playback, is_fading) = (playback.into(), is_fading.into());
        Self { size: 0, kind, owner, parent, time, control, playback, is_fading, reserved: 0 }
    }
}

pub(super) fn optional_id(id: u64) -> Option<u64> {
    Some(id).filter(|&id| id != TL_NO_ID)
}

pub(super) fn received_status(received: Received) -> i32 {
    match received {
        Received::Accepted => TL_OK,
        Received::Ignored => TL_PACKET_IGNORED,
    }
}

pub(super) fn presence_status(is_there: bool) -> i32 {
    if is_there { TL_OK } else { TL_ENTITY_ABSENT }
}

pub(super) fn give_tick(out: SizedOut<tl_tick>, tick: Option<Tick>) -> i32 {
    let Some(Tick { number, time, duration, is_replay, is_rollback, is_partial }) = tick else {
        return TL_NO_MORE;
    };
    let flags = u32::from(is_replay) * TL_TICK_REPLAY
        + u32::from(is_rollback) * TL_TICK_ROLLBACK
        + u32::from(is_partial) * TL_TICK_PARTIAL;
    out.set(tl_tick { size: 0, flags, number, time, duration });
    TL_OK
}

pub(super) fn give_length(out: Out<u32>, len: Option<usize>) -> i32 {
    out.set(len.unwrap_or(0) as u32);
    len.map_or(TL_NO_MORE, |_| TL_OK)
}

/// Lists ids. With no array at all, it only counts them.
pub(super) unsafe fn give_ids(
    found: impl Iterator<Item = u64> + Clone,
    ids: *mut u64,
    capacity: u32,
    count: *mut u32,
) -> Checked<i32> {
    let (count, ids) =
        unsafe { (Out::required("count", count)?, items_mut("ids", ids, capacity)?) };
    let len = found.clone().count();
    if capacity > 0 && len > ids.len() {
        let error = Error::new(ErrorKind::Buffer, "capacity", "is {}, but there are {}");
        return Err(error.with(capacity).with(len).into());
    }
    ids.iter_mut().zip(found).for_each(|(place, id)| *place = id);
    count.set(len as u32);
    Ok(TL_OK)
}

/// The caller's places for an event and its data.
pub(super) struct EventOut<'a> {
    event: SizedOut<tl_net_event>,
    data: &'a mut [u8],
}

impl EventOut<'_> {
    pub unsafe fn new(event: *mut tl_net_event, data: *mut c_void, capacity: u32) -> Checked<Self> {
        let (event, data) =
            unsafe { (SizedOut::required("event", event)?, bytes_mut("data", data, capacity)?) };
        Ok(Self { event, data })
    }

    /// The data of the game's own events is never cut, since it cannot be had again.
    pub fn check_room(&self, next: Option<(Event, usize)>) -> Checked<()> {
        match next {
            Some((event, len)) if event.what == EventType::Game && len > self.data.len() => {
                let rule = "has room for {} bytes, but the next event has {}";
                Err(Error::new(ErrorKind::Buffer, "data", rule)
                    .with(self.data.len())
                    .with(len)
                    .into())
            }
            _ => Ok(()),
        }
    }

    pub fn give(self, polled: Option<(Event, &[u8])>) -> i32 {
        let Some((Event { what, reason, kind, entity, client, time }, data)) = polled else {
            return TL_NO_MORE;
        };
        let data = if data.len() <= self.data.len() { data } else { &[] };
        self.data[..data.len()].copy_from_slice(data);
        self.event.set(tl_net_event {
            what: what as u32,
            kind: kind as u32,
            reason: reason as u32,
            entity: entity.unwrap_or(TL_NO_ID),
            client: client.unwrap_or(TL_NO_ID),
            time,
            data_size: data.len() as u32,
            ..tl_net_event::default()
        });
        TL_OK
    }
}
