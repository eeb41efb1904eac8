//! Rays and spheres.

use std::mem::offset_of;

use bytemuck::{Pod, Zeroable};

use super::handle::tl_rewind;
use super::query::{TL_REWIND_MISS, tl_rewind_query, with_scene};
use super::results::Results;
use crate::ffi::boundary::{Checked, SizedOut, SizedStruct, call, read_sized};
use crate::ffi::frame::tl_view;
use crate::ffi::status::TL_OK;
use crate::rewind::{Hit, HitList, Ray, Sphere};

/// A shot.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
pub struct tl_ray {
    /// Set to `sizeof(tl_ray)`.
    pub size: u32,
    /// Zero.
    pub reserved: u32,
    /// Where it starts, in the world.
    pub origin: [f64; 3],
    /// Where it points; any length but zero.
    pub direction: [f64; 3],
    /// How far it goes: above zero, and perhaps infinite.
    pub max_distance: f64,
}

impl SizedStruct for tl_ray {
    fn reserved(&self) -> u32 {
        self.reserved
    }
}

impl Default for tl_ray {
    fn default() -> Self {
        Self { size: size_of::<Self>() as u32, max_distance: f64::INFINITY, ..Self::zeroed() }
    }
}

pub(crate) unsafe fn read_ray(ray: *const tl_ray) -> Checked<Ray> {
    let tl_ray { origin, direction, max_distance, .. } = unsafe { read_sized("ray", ray) }?;
    Ok(Ray { origin, direction, max_distance })
}

/// A blast or a swing.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
pub struct tl_sphere {
    /// Set to `sizeof(tl_sphere)`.
    pub size: u32,
    /// Zero.
    pub reserved: u32,
    /// Where it is, in the world.
    pub center: [f64; 3],
    /// How far it reaches.
    pub radius: f64,
}

impl SizedStruct for tl_sphere {
    fn reserved(&self) -> u32 {
        self.reserved
    }
}

pub(crate) unsafe fn read_sphere(sphere: *const tl_sphere) -> Checked<Sphere> {
    let tl_sphere { center, radius, .. } = unsafe { read_sized("sphere", sphere) }?;
    Ok(Sphere::new(center, radius))
}

/// A hitbox that a query found.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
pub struct tl_rewind_hit {
    /// Set to `sizeof(tl_rewind_hit)`. In an array, the first one's counts for all.
    pub size: u32,
    /// The hitbox's place in the list that was recorded.
    pub hitbox: u32,
    /// Whose it is.
    pub entity: u64,
    /// From the ray's origin or the sphere's centre to `point`; zero if that is inside the hitbox.
    pub distance: f64,
    /// Where the ray enters, or the nearest point to the sphere's centre, in the rewound world.
    pub point: [f64; 3],
    /// Out of the surface. From inside, it is against the ray, or zero for a sphere.
    pub normal: [f64; 3],
    /// The hitbox's layers.
    pub layers: u32,
    /// Zero.
    pub reserved: u32,
}

impl SizedStruct for tl_rewind_hit {}

impl From<Hit> for tl_rewind_hit {
    fn from(Hit { entity, hitbox, layers, distance, point, normal }: Hit) -> Self {
        Self { size: 0, hitbox, entity, distance, point, normal, layers, reserved: 0 }
    }
}

impl HitList for Results<'_, tl_rewind_hit> {
    fn capacity(&self) -> usize {
        self.room()
    }

    fn get(&self, index: usize) -> Hit {
        let tl_rewind_hit { entity, hitbox, layers, distance, point, normal, .. } =
            self.load(index);
        Hit { entity, hitbox, layers, distance, point, normal }
    }

    fn set(&mut self, index: usize, hit: Hit) {
        self.store(index, hit.into());
    }
}

/// Hits are sorted in place, so each must be long enough for its distance.
pub(crate) unsafe fn hit_list<'a>(
    hits: *mut tl_rewind_hit,
    capacity: u32,
    stride: u32,
    count: *mut u32,
) -> Checked<Results<'a, tl_rewind_hit>> {
    unsafe { Results::new("hits", hits, capacity, stride, count) }?
        .at_least("hits", offset_of!(tl_rewind_hit, point))
}

/// Finds the first hitbox along a ray: `TL_OK` for a hit, or `TL_REWIND_MISS`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tl_rewind_raycast(
    rewind: tl_rewind,
    query: *const tl_rewind_query,
    view: *const tl_view,
    ray: *const tl_ray,
    hit: *mut tl_rewind_hit,
) -> i32 {
    call(|| unsafe {
        let (ray, hit) = (read_ray(ray)?, SizedOut::required("hit", hit)?);
        let found = with_scene(rewind, query, view, |scene, filter| scene.raycast(&ray, filter))?;
        let Some(found) = found else { return Ok(TL_REWIND_MISS) };
        hit.set(found.into());
        Ok(TL_OK)
    })
}

/// Finds every hitbox along a ray, nearest first. If they do not all fit, the nearest are kept and
/// the status is `TL_REWIND_TRUNCATED`. `count` is how many were written or, if `capacity` is zero,
/// how many there are.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tl_rewind_raycast_all(
    rewind: tl_rewind,
    query: *const tl_rewind_query,
    view: *const tl_view,
    ray: *const tl_ray,
    hits: *mut tl_rewind_hit,
    capacity: u32,
    stride: u32,
    count: *mut u32,
) -> i32 {
    call(|| unsafe {
        let (ray, mut hits) = (read_ray(ray)?, hit_list(hits, capacity, stride, count)?);
        with_scene(rewind, query, view, |scene, filter| scene.raycast_into(&ray, filter, &mut hits))
            .map(|found| hits.finish(found))
    })
}

/// Finds every hitbox that touches a sphere, nearest to its centre first. The results are as those
/// of `tl_rewind_raycast_all`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tl_rewind_overlap_sphere(
    rewind: tl_rewind,
    query: *const tl_rewind_query,
    view: *const tl_view,
    sphere: *const tl_sphere,
    hits: *mut tl_rewind_hit,
    capacity: u32,
    stride: u32,
    count: *mut u32,
) -> i32 {
    call(|| unsafe {
        let (sphere, mut hits) = (read_sphere(sphere)?, hit_list(hits, capacity, stride, count)?);
        with_scene(rewind, query, view, |scene, filter| {
            scene.overlap_into(&sphere, filter, &mut hits)
        })
        .map(|found| hits.finish(found))
    })
}
