//! What every query begins with: whose view it is, and how much of it is granted.

use bytemuck::{Pod, Zeroable};

use super::handle::{REWINDS, tl_rewind};
use super::record::known_flags;
use crate::error::within_limit;
use crate::ffi::boundary::{Checked, SizedOut, SizedStruct, call, init, read, read_sized};
use crate::ffi::frame::tl_view;
use crate::ffi::status::TL_OK;
use crate::rewind::{Claim, Clamp, Filter, Grant, Scene};
use crate::{Error, MAX_TIME, Result};

/// The claim was not granted as it was made; `tl_rewind_grant.clamp` says why.
pub const TL_REWIND_CLAMPED: i32 = 80;
/// The ray met nothing, and the hit was not written.
pub const TL_REWIND_MISS: i32 = 81;
/// There were more results than the array holds.
pub const TL_REWIND_TRUNCATED: i32 = 82;

/// In `tl_rewind_grant.clamp`: the view was granted as claimed.
pub const TL_CLAMP_NONE: u32 = 0;
/// In `tl_rewind_grant.clamp`: it lies after the input's tick, or after the newest record.
pub const TL_CLAMP_FUTURE: u32 = 1;
/// In `tl_rewind_grant.clamp`: it reaches back further than `max_rewind`.
pub const TL_CLAMP_MAXIMUM: u32 = 2;
/// In `tl_rewind_grant.clamp`: it reaches back further than the round trip and `link_margin`.
pub const TL_CLAMP_LINK: u32 = 3;
/// In `tl_rewind_grant.clamp`: it lies before the oldest record.
pub const TL_CLAMP_HISTORY: u32 = 4;
/// In `tl_rewind_grant.clamp`: the time stands, but the snapshots it names do not, so the nearest
/// ticks are blended.
pub const TL_CLAMP_SNAPSHOTS: u32 = 5;

/// In `tl_rewind_query.flags`: find only the nearest hitbox of each entity.
pub const TL_QUERY_ONE_PER_ENTITY: u32 = 1;

const UNSET_TICK: i64 = i64::MIN;

/// Who is looking, and what they may hit. Every query also takes the view that came with the input;
/// a null view means the world at `tick`, with no rewind.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
pub struct tl_rewind_query {
    /// Set by `tl_rewind_query_init`.
    pub size: u32,
    /// `TL_QUERY_` bits. Default none.
    pub flags: u32,
    /// The tick of the input that carries the shot. It has no default, and must be set.
    pub tick: i64,
    /// The client's round trip in seconds, as the server measured it. Default 0, as for the host.
    /// A negative one has not been measured yet, and counts as 0.
    pub round_trip: f64,
    /// The server time at which the input arrived. The time for which it then waited for `tick`,
    /// as under an input delay, does not count against the client. Default 2^32.
    pub arrived: f64,
    /// The client's number in `tl_rewind_mark_sent`. Default 0.
    pub viewer: u32,
    /// Only hitboxes that share a bit with this are found. Not zero. Default all bits.
    pub layers: u32,
    /// How many of `ignored` are set. Default 0.
    pub ignored_count: u32,
    /// How many of `predicted` are set. Default 0.
    pub predicted_count: u32,
    /// Entities that rays and spheres pass through: the shooter, say, and their vehicle.
    pub ignored: [u64; 8],
    /// Entities that the client predicts, such as platforms. They are taken at `predicted_time`,
    /// while what rides on them is still rewound.
    pub predicted: [u64; 16],
    /// The server time at which `predicted` entities are taken, within the same bounds as the
    /// render time. The default, 2^32, means `tick`, which suits a shooter who rides them. For
    /// any other, pass the `tl_drawn.time` of the shot, sent in an aim field of the input.
    pub predicted_time: f64,
    /// Above zero, a ray sweeps a sphere. A hit's distance is then that of the centre, and its
    /// point where the two touch.
    pub ray_radius: f64,
}

impl SizedStruct for tl_rewind_query {}

impl Default for tl_rewind_query {
    fn default() -> Self {
        Self {
            size: size_of::<Self>() as u32,
            tick: UNSET_TICK,
            arrived: MAX_TIME,
            predicted_time: MAX_TIME,
            layers: Filter::default().layers,
            ..Self::zeroed()
        }
    }
}

/// The verdict on a claim, in seconds of server time.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
pub struct tl_rewind_grant {
    /// Set to `sizeof(tl_rewind_grant)`.
    pub size: u32,
    /// A `TL_CLAMP_` constant.
    pub clamp: u32,
    /// The render time that was claimed.
    pub requested_time: f64,
    /// The render time that queries use.
    pub granted_time: f64,
    /// The record blended from.
    pub from_time: f64,
    /// The record blended towards. The client was starved if `granted_time` is later.
    pub to_time: f64,
}

impl SizedStruct for tl_rewind_grant {}

pub(crate) fn listed<'a>(
    subject: &'static str,
    entities: &'a [u64],
    count: u32,
) -> Result<&'a [u64]> {
    Ok(&entities[..within_limit(subject, count as usize, 0, entities.len())?])
}

/// Runs `body` on the scene of a query, under the shared lock.
pub(super) unsafe fn with_scene<R>(
    rewind: tl_rewind,
    query: *const tl_rewind_query,
    view: *const tl_view,
    body: impl FnOnce(&Scene, &Filter) -> Result<R>,
) -> Checked<R> {
    let query = unsafe { read_sized("query", query) }?;
    if query.tick == UNSET_TICK {
        return Err(Error::argument("query tick", "has not been set").into());
    }
    let claim = Claim {
        tick: query.tick,
        view: if view.is_null() { None } else { Some(unsafe { read("view", view) }?.into()) },
        round_trip: if query.round_trip < 0.0 { 0.0 } else { query.round_trip },
        arrived: query.arrived,
        viewer: query.viewer,
        predicted: listed("predicted_count", &query.predicted, query.predicted_count)?,
        predicted_time: query.predicted_time,
    };
    let filter = Filter {
        layers: query.layers,
        ignored: listed("ignored_count", &query.ignored, query.ignored_count)?,
        one_per_entity: known_flags("query flags", query.flags, TL_QUERY_ONE_PER_ENTITY)? != 0,
        ray_radius: query.ray_radius,
    };
    Ok(body(&REWINDS.shared(rewind.id)?.scene(&claim)?, &filter)?)
}

/// Fills in the defaults. Pass `sizeof(tl_rewind_query)`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tl_rewind_query_init(query: *mut tl_rewind_query, size: u32) -> i32 {
    call(|| unsafe { init("query", query, size) })
}

/// Says how much of a view is granted: `TL_OK` or `TL_REWIND_CLAMPED`. Every query makes the same
/// check by itself. `grant` may be null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tl_rewind_check_claim(
    rewind: tl_rewind,
    query: *const tl_rewind_query,
    view: *const tl_view,
    grant: *mut tl_rewind_grant,
) -> i32 {
    call(|| {
        let grant = unsafe { SizedOut::optional("grant", grant) }?;
        let verdict = unsafe { with_scene(rewind, query, view, |scene, _| Ok(scene.grant())) }?;
        Ok(give_grant(grant, verdict))
    })
}

pub(crate) fn give_grant(grant: SizedOut<tl_rewind_grant>, verdict: Grant) -> i32 {
    grant.set(tl_rewind_grant {
        size: 0,
        clamp: match verdict.clamp {
            None => TL_CLAMP_NONE,
            Some(Clamp::Future) => TL_CLAMP_FUTURE,
            Some(Clamp::Maximum) => TL_CLAMP_MAXIMUM,
            Some(Clamp::Link) => TL_CLAMP_LINK,
            Some(Clamp::History) => TL_CLAMP_HISTORY,
            Some(Clamp::Snapshots) => TL_CLAMP_SNAPSHOTS,
        },
        requested_time: verdict.requested_time,
        granted_time: verdict.view.render_time,
        from_time: verdict.view.from_time,
        to_time: verdict.view.to_time,
    });
    if verdict.clamp.is_some() { TL_REWIND_CLAMPED } else { TL_OK }
}
