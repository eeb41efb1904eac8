//! Creating an interpolator, and moving it on a frame.

use bytemuck::{Pod, Zeroable};

use crate::clock::Frame;
use crate::ffi::boundary::{
    Out, SizedOut, SizedStruct, Table, Tag, call, init, read_config, read_sized_array,
};
use crate::ffi::frame::tl_frame;
use crate::ffi::layout::{LAYOUTS, tl_layout};
use crate::ffi::status::TL_OK;
use crate::snapshot::{Interpolator, InterpolatorConfig, InterpolatorStats};

/// The snapshots and timed events of many entities. Add or spawn each entity, and push its
/// snapshots as they arrive. Once a frame, advance, poll the events, and sample.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct tl_interpolator {
    pub id: u64,
}

/// The settings of an interpolator. Its snapshots and events may take up to 4 GiB together.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
pub struct tl_interpolator_config {
    /// Set by `tl_interpolator_config_init`.
    pub size: u32,
    /// The most entities at once, up to 4,194,304. Default 1,024.
    pub max_entities: u32,
    /// Snapshots kept for each entity, from 4 to 255. If the delay spans more, they are thinned
    /// out. Default 32.
    pub depth: u32,
    /// How many clocks the entities may follow, up to 4,096. Default 1.
    pub clock_count: u32,
    /// The most events, spawns and despawns not yet polled, up to 4,194,304. Default 1,024.
    pub max_events: u32,
    /// The most bytes of data in an event, up to 65,536. Default 64.
    pub max_event_size: u32,
    /// Seconds, up to 10, past its newest snapshot at which an entity is stale. Default 0.1.
    pub max_extrapolation: f64,
    /// Seconds, up to 10, over which a late snapshot's error fades. Zero snaps. Default 0.1.
    pub fade_time: f64,
    /// Seconds between sends, up to 10. A resting entity starts to move this long before its
    /// next snapshot. Default 0.05.
    pub send_interval: f64,
    /// Seconds ahead of its clock's server time that a snapshot may be stamped. Default 1.
    pub max_lead: f64,
}

impl SizedStruct for tl_interpolator_config {}

impl Default for tl_interpolator_config {
    fn default() -> Self {
        let config = InterpolatorConfig::default();
        Self {
            size: size_of::<Self>() as u32,
            max_entities: config.max_entities as u32,
            depth: config.depth as u32,
            clock_count: config.clock_count as u32,
            max_events: config.max_events as u32,
            max_event_size: config.max_event_size as u32,
            max_extrapolation: config.max_extrapolation,
            fade_time: config.fade_time,
            send_interval: config.send_interval,
            max_lead: config.max_lead,
        }
    }
}

impl From<tl_interpolator_config> for InterpolatorConfig {
    fn from(config: tl_interpolator_config) -> Self {
        Self {
            max_entities: config.max_entities as usize,
            depth: config.depth as usize,
            clock_count: config.clock_count as usize,
            max_events: config.max_events as usize,
            max_event_size: config.max_event_size as usize,
            max_extrapolation: config.max_extrapolation,
            fade_time: config.fade_time,
            send_interval: config.send_interval,
            max_lead: config.max_lead,
            ..Self::default()
        }
    }
}

/// What an interpolator or a stream holds, and has counted since it was created or cleared.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
pub struct tl_interpolator_stats {
    /// Set to `sizeof(tl_interpolator_stats)`.
    pub size: u32,
    /// Entities, those waiting to spawn included.
    pub entities: u32,
    /// Events, spawns and despawns that have not been polled.
    pub events: u32,
    /// Zero.
    pub reserved: u32,
    /// Snapshots kept, the reordered ones included.
    pub stored: u64,
    /// Snapshots kept that came after a newer one.
    pub reordered: u64,
    /// Snapshots dropped as duplicates.
    pub duplicates: u64,
    /// Snapshots dropped as too old to be shown.
    pub too_old: u64,
    /// Snapshots dropped for an impossible stamp.
    pub rejected: u64,
    /// Snapshots dropped for an unknown id.
    pub unknown: u64,
    /// Snapshots dropped from batches as invalid.
    pub invalid: u64,
    /// Errors that late snapshots left to fade.
    pub fades: u64,
    /// Times that a clock's entities lost their snapshots to a reset.
    pub resets: u64,
}

impl SizedStruct for tl_interpolator_stats {}

impl Default for tl_interpolator_stats {
    fn default() -> Self {
        InterpolatorStats::default().into()
    }
}

impl From<InterpolatorStats> for tl_interpolator_stats {
    fn from(stats: InterpolatorStats) -> Self {
        Self {
            size: size_of::<Self>() as u32,
            entities: stats.entities as u32,
            events: stats.events as u32,
            reserved: 0,
            stored: stats.stored,
            reordered: stats.reordered,
            duplicates: stats.duplicates,
            too_old: stats.too_old,
            rejected: stats.rejected,
            unknown: stats.unknown,
            invalid: stats.invalid,
            fades: stats.fades,
            resets: stats.resets,
        }
    }
}

/// cbindgen:ignore
pub(super) static INTERPOLATORS: Table<Interpolator> =
    Table::new(Tag::Interpolator, "interpolator");

/// Fills in the defaults. Pass `sizeof(tl_interpolator_config)`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tl_interpolator_config_init(
    config: *mut tl_interpolator_config,
    size: u32,
) -> i32 {
    call(|| unsafe { init("config", config, size) })
}

/// Allocates all the memory that the interpolator will use, and takes a copy of the layout.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tl_interpolator_create(
    config: *const tl_interpolator_config,
    layout: tl_layout,
    interpolator: *mut tl_interpolator,
) -> i32 {
    call(|| {
        let result = unsafe { Out::required("interpolator", interpolator) }?;
        let config = unsafe { read_config("config", config) }?.into();
        let interpolator = Interpolator::new(&config, &*LAYOUTS.shared(layout.id)?)?;
        result.set(tl_interpolator { id: INTERPOLATORS.insert(interpolator)? });
        Ok(TL_OK)
    })
}

/// A null handle is ignored.
#[unsafe(no_mangle)]
pub extern "C" fn tl_interpolator_destroy(interpolator: tl_interpolator) -> i32 {
    call(|| INTERPOLATORS.remove(interpolator.id).and(Ok(TL_OK)))
}

/// Forgets every entity, event, frame and count.
#[unsafe(no_mangle)]
pub extern "C" fn tl_interpolator_clear(interpolator: tl_interpolator) -> i32 {
    call(|| {
        INTERPOLATORS.locked(interpolator.id)?.clear();
        Ok(TL_OK)
    })
}

/// Begins a frame. `frames[i]` is the frame of clock `i`; clocks left out stay where they were.
/// Events that fall due are released. A new clock or generation acts as
/// `tl_interpolator_reset_clock`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tl_interpolator_advance(
    interpolator: tl_interpolator,
    frames: *const tl_frame,
    frame_count: u32,
    frame_stride: u32,
) -> i32 {
    call(|| {
        let frames = unsafe { read_sized_array("frames", frames, frame_count, frame_stride) }?;
        INTERPOLATORS.locked(interpolator.id)?.advance_by(frames.map(Frame::from))?;
        Ok(TL_OK)
    })
}

/// Forgets a clock's times: its entities stay but lose their snapshots, and its waiting events are
/// released. Call it on `TL_CLOCK_RESET`, before pushing that packet, to lose none of the packet.
#[unsafe(no_mangle)]
pub extern "C" fn tl_interpolator_reset_clock(
    interpolator: tl_interpolator,
    clock_index: u32,
) -> i32 {
    call(|| {
        INTERPOLATORS.locked(interpolator.id)?.reset_clock(clock_index as usize)?;
        Ok(TL_OK)
    })
}

/// What the interpolator holds and has counted.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tl_interpolator_get_stats(
    interpolator: tl_interpolator,
    stats: *mut tl_interpolator_stats,
) -> i32 {
    call(|| {
        let stats = unsafe { SizedOut::required("stats", stats) }?;
        stats.set(INTERPOLATORS.shared(interpolator.id)?.stats().into());
        Ok(TL_OK)
    })
}
