//! The link handle.

use std::ffi::c_void;

use bytemuck::{Pod, Zeroable};

use super::tl_link_conditions;
use crate::ffi::boundary::{
    Out, SizedOut, SizedStruct, Table, Tag, bytes, bytes_mut, call, init, read_config, read_sized,
};
use crate::ffi::status::TL_OK;
use crate::link::{Link, LinkConfig, LinkStats, Sent};

static LINKS: Table<Link> = Table::new(Tag::Link, "link");

/// No packet has arrived yet, or none is in flight.
pub const TL_LINK_EMPTY: i32 = 120;
/// The link's conditions lost the packet.
pub const TL_LINK_LOST: i32 = 121;
/// The packet was dropped because `max_packets` were in flight.
pub const TL_LINK_OVERFLOWED: i32 = 122;

/// One direction of a simulated network path. Both ends pass times of the same clock.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct tl_link {
    pub id: u64,
}

/// What is fixed for the life of a link.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
pub struct tl_link_config {
    /// Set by `tl_link_config_init`.
    pub size: u32,
    /// How many packets can be in flight, up to 2^20. Default 1,024.
    pub max_packets: u32,
    /// The largest packet in bytes, up to 2^24, and 2^30 for all together. Default 1,500.
    pub max_packet_size: u32,
    /// Zero.
    pub reserved: u32,
    /// The same seed and calls give the same results on every platform. Give each direction its
    /// own. Default 0.
    pub seed: u64,
}

/// Totals since the link was created or cleared.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
pub struct tl_link_stats {
    /// Set to `sizeof(tl_link_stats)`.
    pub size: u32,
    /// Packets not yet received.
    pub in_flight: u32,
    /// Packets sent, whatever became of them.
    pub sent: u64,
    /// Packets received, second copies included.
    pub delivered: u64,
    /// Packets that the conditions lost.
    pub lost: u64,
    /// Packets dropped for lack of room.
    pub overflowed: u64,
    /// Second copies made.
    pub duplicated: u64,
    /// Packets held back for others to overtake.
    pub reordered: u64,
    /// Bytes sent, whatever became of them.
    pub bytes_sent: u64,
    /// Bytes received.
    pub bytes_delivered: u64,
    /// The mean seconds from sending to arrival, of the packets received.
    pub mean_delay: f64,
    /// The longest such time, in seconds.
    pub longest_delay: f64,
}

impl SizedStruct for tl_link_config {
    fn reserved(&self) -> u32 {
        self.reserved
    }
}
impl SizedStruct for tl_link_stats {}

impl Default for tl_link_config {
    fn default() -> Self {
        let config = LinkConfig::default();
        Self {
            size: size_of::<Self>() as u32,
            max_packets: config.max_packets as u32,
            max_packet_size: config.max_packet_size as u32,
            reserved: 0,
            seed: config.seed,
        }
    }
}

impl From<tl_link_config> for LinkConfig {
    fn from(config: tl_link_config) -> Self {
        Self {
            seed: config.seed,
            max_packets: config.max_packets as usize,
            max_packet_size: config.max_packet_size as usize,
        }
    }
}

impl Default for tl_link_stats {
    fn default() -> Self {
        LinkStats::default().into()
    }
}

impl From<LinkStats> for tl_link_stats {
    fn from(stats: LinkStats) -> Self {
        Self {
            size: size_of::<Self>() as u32,
            in_flight: stats.in_flight as u32,
            sent: stats.sent,
            delivered: stats.delivered,
            lost: stats.lost,
            overflowed: stats.overflowed,
            duplicated: stats.duplicated,
            reordered: stats.reordered,
            bytes_sent: stats.bytes_sent,
            bytes_delivered: stats.bytes_delivered,
            mean_delay: stats.mean_delay,
            longest_delay: stats.longest_delay,
        }
    }
}

/// Fills in the defaults. Pass `sizeof(tl_link_config)`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tl_link_config_init(config: *mut tl_link_config, size: u32) -> i32 {
    call(|| unsafe { init("config", config, size) })
}

/// Creates a link. A null `config` or `conditions` means the defaults.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tl_link_create(
    config: *const tl_link_config,
    conditions: *const tl_link_conditions,
    link: *mut tl_link,
) -> i32 {
    call(|| {
        let config = unsafe { read_config("config", config) }?;
        let conditions = unsafe { read_config("conditions", conditions) }?;
        let link = unsafe { Out::required("link", link) }?;
        link.set(tl_link { id: LINKS.insert(Link::new(&config.into(), conditions.into())?)? });
        Ok(TL_OK)
    })
}

/// Destroys a link and the packets in flight. A null handle is ignored.
#[unsafe(no_mangle)]
pub extern "C" fn tl_link_destroy(link: tl_link) -> i32 {
    call(|| LINKS.remove(link.id).map(|()| TL_OK))
}

/// Drops the packets in flight, zeroes the statistics and starts again from the seed. The
/// conditions stay.
#[unsafe(no_mangle)]
pub extern "C" fn tl_link_clear(link: tl_link) -> i32 {
    call(|| {
        LINKS.locked(link.id)?.clear();
        Ok(TL_OK)
    })
}

/// Changes the conditions. Packets in flight keep their arrival times, and later ones queue behind
/// them.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tl_link_set_conditions(
    link: tl_link,
    conditions: *const tl_link_conditions,
) -> i32 {
    call(|| {
        let conditions = unsafe { read_sized("conditions", conditions) }?;
        LINKS.locked(link.id)?.set_conditions(conditions.into())?;
        Ok(TL_OK)
    })
}

/// Gives the conditions that the next packet will meet.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tl_link_get_conditions(
    link: tl_link,
    conditions: *mut tl_link_conditions,
) -> i32 {
    call(|| {
        let conditions = unsafe { SizedOut::required("conditions", conditions) }?;
        conditions.set(LINKS.shared(link.id)?.conditions().into());
        Ok(TL_OK)
    })
}

/// Copies a packet into the link at time `now`. Outcomes: `TL_OK`, `TL_LINK_LOST`,
/// `TL_LINK_OVERFLOWED`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tl_link_send(
    link: tl_link,
    now: f64,
    packet: *const c_void,
    packet_size: u32,
) -> i32 {
    call(|| {
        let packet = unsafe { bytes("packet", packet, packet_size) }?;
        Ok(match LINKS.locked(link.id)?.send(now, packet)? {
            Sent::InFlight => TL_OK,
            Sent::Lost => TL_LINK_LOST,
            Sent::Overflowed => TL_LINK_OVERFLOWED,
        })
    })
}

/// Copies out the earliest packet that has arrived by `now`, with its size and its exact
/// `arrival_time`, which may be null. Call it while it returns `TL_OK`; `TL_LINK_EMPTY` gives a size
/// of 0. If the buffer is too short, that is an error and the packet stays.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tl_link_receive(
    link: tl_link,
    now: f64,
    buffer: *mut c_void,
    buffer_size: u32,
    packet_size: *mut u32,
    arrival_time: *mut f64,
) -> i32 {
    call(|| {
        let buffer = unsafe { bytes_mut("buffer", buffer, buffer_size) }?;
        let packet_size = unsafe { Out::required("packet_size", packet_size) }?;
        let Some(delivery) = LINKS.locked(link.id)?.receive(now, buffer)? else {
            packet_size.set(0);
            return Ok(TL_LINK_EMPTY);
        };
        packet_size.set(delivery.len as u32);
        unsafe { Out::optional(arrival_time) }.set(delivery.arrived);
        Ok(TL_OK)
    })
}

/// Gives the time at which the earliest packet in flight arrives. Outcomes: `TL_OK`,
/// `TL_LINK_EMPTY`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tl_link_next_arrival(link: tl_link, arrival_time: *mut f64) -> i32 {
    call(|| {
        let arrival_time = unsafe { Out::required("arrival_time", arrival_time) }?;
        let Some(time) = LINKS.shared(link.id)?.next_arrival() else {
            return Ok(TL_LINK_EMPTY);
        };
        arrival_time.set(time);
        Ok(TL_OK)
    })
}

/// Gives the totals since the link was created or cleared.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tl_link_get_stats(link: tl_link, stats: *mut tl_link_stats) -> i32 {
    call(|| {
        let stats = unsafe { SizedOut::required("stats", stats) }?;
        stats.set(LINKS.shared(link.id)?.stats().into());
        Ok(TL_OK)
    })
}
