//! Creating a history, and asking what it holds.

use bytemuck::{Pod, Zeroable};

use crate::ffi::boundary::{Out, SizedOut, SizedStruct, Table, Tag, call, init, read_config};
use crate::ffi::clock::{CLOCKS, tl_clock};
use crate::ffi::status::TL_OK;
use crate::rewind::{Rewind, RewindConfig};

pub(super) static REWINDS: Table<Rewind> = Table::new(Tag::Rewind, "rewind");

/// The server's history of hitboxes, in which shots are judged as the shooter saw them.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct tl_rewind {
    pub id: u64,
}

/// Durations are seconds, up to 10 unless stated. The whole history may take up to 1 GiB.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
pub struct tl_rewind_config {
    /// Set by `tl_rewind_config_init`.
    pub size: u32,

    /// Entities at once, up to 65,536. One keeps its place for a tick after its last record.
    /// Default 128.
    pub max_entities: u32,
    /// Hitboxes in one tick, of all entities together, up to 1,048,576. Default 2,048.
    pub max_hitboxes: u32,
    /// Zero.
    pub reserved: u32,
    /// How much is kept: `max_rewind` and the longest entity delay or send interval, up to 60.
    /// Default 1.
    pub history: f64,
    /// The furthest any claim may reach back from the newest tick, up to `history`. Default 0.75.
    pub max_rewind: f64,
    /// How far past its round trip a claim may reach: room for the jitter buffer and a few lost
    /// packets. Default 0.35.
    pub link_margin: f64,
    /// The furthest apart that a view's two snapshots may be. Default 0.25.
    pub max_snapshot_gap: f64,
    /// How long starved clients extrapolate: the interpolator's own limit. Default 0.1.
    pub max_extrapolation: f64,
    /// How many clients can have send schedules of their own, up to 4,096. Default 256.
    pub max_viewers: u32,
    /// Zero.
    pub reserved2: u32,
}

impl SizedStruct for tl_rewind_config {
    fn reserved(&self) -> u32 {
        self.reserved | self.reserved2
    }
}

impl Default for tl_rewind_config {
    fn default() -> Self {
        let config = RewindConfig::default();

        Self {
            size: size_of::<Self>() as u32,

            max_entities: config.max_entities as u32,
            max_hitboxes: config.max_hitboxes as u32,
            reserved: 0,
            history: config.history,
            max_rewind: config.max_rewind,
            link_margin: config.link_margin,
            max_snapshot_gap: config.max_snapshot_gap,
            max_extrapolation: config.max_extrapolation,
            max_viewers: config.max_viewers,
            reserved2: 0,
        }
    }
}

/// What a history holds.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
pub struct tl_rewind_stats {
    /// Set to `sizeof(tl_rewind_stats)`.
    pub size: u32,
    /// How many ticks.
    pub ticks: u32,
    /// The first of them; zero if there are none.
    pub oldest_tick: i64,
    /// The last of them; zero if there are none.
    pub newest_tick: i64,
    /// Entities in the newest tick.
    pub entities: u32,
    /// Hitboxes in the newest tick.
    pub hitboxes: u32,
    /// The memory set aside for records and hitboxes.
    pub bytes: u64,
}

impl SizedStruct for tl_rewind_stats {}

/// Fills in the defaults. Pass `sizeof(tl_rewind_config)`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tl_rewind_config_init(config: *mut tl_rewind_config, size: u32) -> i32 {
    call(|| unsafe { init("config", config, size) })
}

/// Allocates all that the history will ever need. It takes its tick rate from the server's `clock`,
/// and does not use the clock again.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tl_rewind_create(
    config: *const tl_rewind_config,
    clock: tl_clock,
    rewind: *mut tl_rewind,
) -> i32 {
    call(|| {
        let rewind = unsafe { Out::required("rewind", rewind) }?;
        let given = unsafe { read_config("config", config) }?;
        let config = RewindConfig {
            max_entities: given.max_entities as usize,
            max_hitboxes: given.max_hitboxes as usize,
            history: given.history,
            max_rewind: given.max_rewind,
            link_margin: given.link_margin,
            max_snapshot_gap: given.max_snapshot_gap,
            max_extrapolation: given.max_extrapolation,
            max_viewers: given.max_viewers,
        };
        let created = Rewind::new(&config, &*CLOCKS.shared(clock.id)?)?;
        rewind.set(tl_rewind { id: REWINDS.insert(created)? });
        Ok(TL_OK)
    })
}

/// Frees the history. A null handle is ignored.
#[unsafe(no_mangle)]
pub extern "C" fn tl_rewind_destroy(rewind: tl_rewind) -> i32 {
    call(|| REWINDS.remove(rewind.id).map(|()| TL_OK))
}

/// Forgets every tick, as for a new session.
#[unsafe(no_mangle)]
pub extern "C" fn tl_rewind_clear(rewind: tl_rewind) -> i32 {
    call(|| {
        REWINDS.locked(rewind.id)?.clear();
        Ok(TL_OK)
    })
}

/// What the history holds now.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tl_rewind_get_stats(
    rewind: tl_rewind,
    stats: *mut tl_rewind_stats,
) -> i32 {
    call(|| {
        let stats = unsafe { SizedOut::required("stats", stats) }?;
        let held = REWINDS.shared(rewind.id)?.stats();
        stats.set(tl_rewind_stats {
            size: 0,
            ticks: held.ticks,
            oldest_tick: held.oldest_tick,
            newest_tick: held.newest_tick,
            entities: held.entities,
            hitboxes: held.hitboxes,
            bytes: held.bytes,
        });
        Ok(TL_OK)
    })
}
