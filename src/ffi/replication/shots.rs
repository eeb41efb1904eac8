//! Shots, judged against the picture that the player aimed at.

use std::ffi::c_void;

use bytemuck::{Pod, Zeroable};

use super::results::presence_status;
use super::server::{SERVERS, tl_server};
use crate::Result;
use crate::ffi::boundary::{
    Checked, SizedOut, SizedStruct, bytes_mut, call, init, read, read_config, read_sized_array,
};
use crate::ffi::frame::tl_view;
use crate::ffi::rewind::*;
use crate::ffi::status::TL_OK;
use crate::replication::Picture;
use crate::rewind::Filter;

/// In `tl_shot_filter.flags`: find only the nearest hitbox of each entity.
pub const TL_SHOT_ONE_PER_ENTITY: u32 = 1;
/// In `tl_shot_filter.flags`: find the client's own entities too.
pub const TL_SHOT_HITS_OWN: u32 = 2;

/// What a shot may hit. A null one means the defaults.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
pub struct tl_shot_filter {
    /// Set by `tl_shot_filter_init`.
    pub size: u32,
    /// `TL_SHOT_` bits. Default none.
    pub flags: u32,
    /// Only hitboxes that share a bit with this are found. Not zero. Default all bits.
    pub layers: u32,
    /// How many of `ignored` are set. Default 0.
    pub ignored_count: u32,
    /// Further entities that it passes through.
    pub ignored: [u64; 8],
    /// Above zero, a ray sweeps a sphere, as in `tl_rewind_query`. Default 0.
    pub ray_radius: f64,
}

impl SizedStruct for tl_shot_filter {}

impl Default for tl_shot_filter {
    fn default() -> Self {
        Self { size: size_of::<Self>() as u32, layers: Filter::default().layers, ..Self::zeroed() }
    }
}

unsafe fn with_picture<R>(
    (server, client): (tl_server, u64),
    filter: *const tl_shot_filter,
    view: *const tl_view,
    body: impl FnOnce(&Picture<'_>, &Filter<'_>) -> Result<R>,
) -> Checked<R> {
    let given = unsafe { read_config("filter", filter) }?;
    let flags =
        known_flags("filter flags", given.flags, TL_SHOT_ONE_PER_ENTITY | TL_SHOT_HITS_OWN)?;
    let filter = Filter {
        layers: given.layers,
        ignored: listed("ignored_count", &given.ignored, given.ignored_count)?,
        one_per_entity: flags & TL_SHOT_ONE_PER_ENTITY != 0,
        ray_radius: given.ray_radius,
    };
    let view = if view.is_null() { None } else { Some(unsafe { read("view", view) }?.into()) };
    let mut server = SERVERS.locked(server.id)?;
    let picture = server.picture(client, view)?;
    let picture = if flags & TL_SHOT_HITS_OWN != 0 { picture.with_own_entities() } else { picture };
    Ok(body(&picture, &filter)?)
}

/// Fills in the defaults. Pass `sizeof(tl_shot_filter)`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tl_shot_filter_init(filter: *mut tl_shot_filter, size: u32) -> i32 {
    call(|| unsafe { init("filter", filter, size) })
}

/// Gives an entity these hitboxes from this tick on, relative to its position and rotation, in place
/// of its kind's. Keep their order from tick to tick, since shots blend them.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tl_server_set_hitboxes(
    server: tl_server,
    entity: u64,
    hitboxes: *const tl_hitbox,
    count: u32,
    stride: u32,
) -> i32 {
    call(|| {
        let hitboxes = unsafe { read_sized_array("hitboxes", hitboxes, count, stride) }?;
        SERVERS.locked(server.id)?.set_each_hitbox(entity, hitboxes.map(to_hitbox))?;
        Ok(TL_OK)
    })
}

/// Finds the first hitbox along a ray, as a client saw the world: `TL_OK` or `TL_REWIND_MISS`. A null
/// `view` means that of its input for this tick. A game whose shots come another way passes the
/// `tl_client_get_view` that was sent with the shot.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tl_server_raycast(
    server: tl_server,
    client: u64,
    filter: *const tl_shot_filter,
    view: *const tl_view,
    ray: *const tl_ray,
    hit: *mut tl_rewind_hit,
) -> i32 {
    call(|| unsafe {
        let (ray, hit) = (read_ray(ray)?, SizedOut::required("hit", hit)?);
        let found = with_picture((server, client), filter, view, |picture, filter| {
            picture.raycast(&ray, filter)
        })?;
        let Some(found) = found else { return Ok(TL_REWIND_MISS) };
        hit.set(found.into());
        Ok(TL_OK)
    })
}

/// Finds every hitbox along a ray. The results are as those of `tl_rewind_raycast_all`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tl_server_raycast_all(
    server: tl_server,
    client: u64,
    filter: *const tl_shot_filter,
    view: *const tl_view,
    ray: *const tl_ray,
    hits: *mut tl_rewind_hit,
    capacity: u32,
    stride: u32,
    count: *mut u32,
) -> i32 {
    call(|| unsafe {
        let (ray, mut hits) = (read_ray(ray)?, hit_list(hits, capacity, stride, count)?);
        with_picture((server, client), filter, view, |picture, filter| {
            picture.raycast_into(&ray, filter, &mut hits)
        })
        .map(|found| hits.finish(found))
    })
}

/// Finds every hitbox that touches a sphere, nearest to its centre first.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tl_server_overlap_sphere(
    server: tl_server,
    client: u64,
    filter: *const tl_shot_filter,
    view: *const tl_view,
    sphere: *const tl_sphere,
    hits: *mut tl_rewind_hit,
    capacity: u32,
    stride: u32,
    count: *mut u32,
) -> i32 {
    call(|| unsafe {
        let (sphere, mut hits) = (read_sphere(sphere)?, hit_list(hits, capacity, stride, count)?);
        with_picture((server, client), filter, view, |picture, filter| {
            picture.overlap_into(&sphere, filter, &mut hits)
        })
        .map(|found| hits.finish(found))
    })
}

/// Writes an entity's state as a client drew it, for hit tests of the game's own: `TL_OK` or
/// `TL_ENTITY_ABSENT`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tl_server_get_drawn_state(
    server: tl_server,
    client: u64,
    view: *const tl_view,
    entity: u64,
    state: *mut c_void,
    state_size: u32,
) -> i32 {
    call(|| unsafe {
        let state = bytes_mut("state", state, state_size)?;
        with_picture((server, client), std::ptr::null(), view, |picture, _| {
            picture.state(entity, state)
        })
        .map(presence_status)
    })
}

/// Says how much of a view is granted: `TL_OK` or `TL_REWIND_CLAMPED`. Every shot makes the same
/// check by itself. `grant` may be null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tl_server_check_claim(
    server: tl_server,
    client: u64,
    view: *const tl_view,
    grant: *mut tl_rewind_grant,
) -> i32 {
    call(|| unsafe {
        let grant = SizedOut::optional("grant", grant)?;
        with_picture((server, client), std::ptr::null(), view, |picture, _| Ok(picture.grant()))
            .map(|verdict| give_grant(grant, verdict))
    })
}
