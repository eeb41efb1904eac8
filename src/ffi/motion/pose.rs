//! Moving frames, and the riders in them.

use bytemuck::{Pod, Zeroable};

use crate::ffi::boundary::{Checked, Out, call, read};
use crate::ffi::status::TL_OK;
use crate::motion::{Pose, Rider};

/// A position and a rotation, with the velocities of both. Zeroed, it rests unrotated at the
/// origin. It never grows. A call's resulting pose may be one of its arguments.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, Pod, Zeroable)]
pub struct tl_pose {
    /// In the game's own units.
    pub position: [f64; 3],
    /// A quaternion as x, y, z, w. It is normalized on use, and all zeros mean no rotation.
    pub rotation: [f64; 4],
    /// In units per second.
    pub velocity: [f64; 3],
    /// The axis, scaled by radians per second, in the same space as `position`.
    pub angular_velocity: [f64; 3],
}

impl From<Pose> for tl_pose {
    fn from(Pose { position, rotation, velocity, angular_velocity }: Pose) -> Self {
        Self { position, rotation, velocity, angular_velocity }
    }
}

impl From<tl_pose> for Pose {
    fn from(tl_pose { position, rotation, velocity, angular_velocity }: tl_pose) -> Self {
        Self { position, rotation, velocity, angular_velocity }
    }
}

/// How one remote player was last drawn, for `tl_rider_draw`. Zero it at first and after a
/// teleport. It is not replicated, and never grows.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, Pod, Zeroable)]
pub struct tl_rider {
    /// The platform that it was last drawn on.
    pub platform_id: u64,
    /// 1 once it has been drawn.
    pub has_drawn: u64,
    /// When it was last drawn.
    pub drawn_time: f64,
    /// When it last changed platform.
    pub change_time: f64,
    /// The `tl_pose` last drawn.
    pub drawn: [f64; 13],
    /// The distance left to fade at `change_time`, in the platform's space.
    pub offset: [f64; 3],
    /// The turn left to fade at `change_time`, as an axis scaled by radians.
    pub turn: [f64; 3],
}

impl From<Rider> for tl_rider {
    fn from(rider: Rider) -> Self {
        let Rider { drawn, drawn_time, platform_id, change_time, offset, turn, has_drawn } = rider;
        let (drawn, has_drawn) = (bytemuck::cast(tl_pose::from(drawn)), has_drawn.into());
        Self { platform_id, has_drawn, drawn_time, change_time, drawn, offset, turn }
    }
}

impl From<tl_rider> for Rider {
    fn from(rider: tl_rider) -> Self {
        let tl_rider { platform_id, drawn_time, change_time, offset, turn, .. } = rider;
        let drawn = bytemuck::cast::<_, tl_pose>(rider.drawn).into();
        let has_drawn = rider.has_drawn != 0;
        Self { drawn, drawn_time, platform_id, change_time, offset, turn, has_drawn }
    }
}

unsafe fn load(name: &'static str, pose: *const tl_pose) -> Checked<Pose> {
    Ok(unsafe { read(name, pose) }?.into())
}

pub(super) unsafe fn store_pose(name: &'static str, out: *mut tl_pose, pose: Pose) -> Checked<i32> {
    unsafe { Out::required(name, out) }?.set(pose.into());
    Ok(TL_OK)
}

/// The pose `alpha` of the way from `from` to `to`, turning the shorter way. `rate` is the change
/// of `alpha` per second, and gives the velocities: pass a sample's `value` and `velocity`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tl_pose_between(
    from: *const tl_pose,
    to: *const tl_pose,
    alpha: f64,
    rate: f64,
    pose: *mut tl_pose,
) -> i32 {
    call(|| unsafe {
        store_pose(
            "pose",
            pose,
            Pose::between(&load("from", from)?, &load("to", to)?, alpha, rate)?,
        )
    })
}

/// `pose` turned by `angle` radians about its own `axis` (x, y, z), at `rate` radians per second:
/// a hinge or a turntable, which may turn any number of times.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tl_pose_turn(
    pose: *const tl_pose,
    axis: *const f64,
    angle: f64,
    rate: f64,
    turned: *mut tl_pose,
) -> i32 {
    call(|| unsafe {
        let axis = read("axis", axis.cast())?;
        store_pose("turned", turned, load("pose", pose)?.turned(axis, angle, rate)?)
    })
}

/// The world pose of something at `local` on `platform`. Its velocity includes the platform's at
/// that point, which is what a rider keeps when it jumps off.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tl_pose_to_world(
    platform: *const tl_pose,
    local: *const tl_pose,
    world: *mut tl_pose,
) -> i32 {
    call(|| unsafe {
        store_pose("world", world, load("platform", platform)?.to_world(&load("local", local)?)?)
    })
}

/// The inverse of `tl_pose_to_world`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tl_pose_to_local(
    platform: *const tl_pose,
    world: *const tl_pose,
    local: *mut tl_pose,
) -> i32 {
    call(|| unsafe {
        store_pose("local", local, load("platform", platform)?.to_local(&load("world", world)?)?)
    })
}

/// The world position of a point on `platform`. Both are x, y, z.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tl_pose_point_to_world(
    platform: *const tl_pose,
    local: *const f64,
    world: *mut f64,
) -> i32 {
    call(|| unsafe {
        let point = load("platform", platform)?.point_to_world(read("local", local.cast())?)?;
        Out::required("world", world.cast())?.set(point);
        Ok(TL_OK)
    })
}

/// The inverse of `tl_pose_point_to_world`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tl_pose_point_to_local(
    platform: *const tl_pose,
    world: *const f64,
    local: *mut f64,
) -> i32 {
    call(|| unsafe {
        let point = load("platform", platform)?.point_to_local(read("world", world.cast())?)?;
        Out::required("local", local.cast())?.set(point);
        Ok(TL_OK)
    })
}

/// Where a rider at `world` ends up when its platform moves from `before` to `after`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tl_pose_carry(
    before: *const tl_pose,
    after: *const tl_pose,
    world: *const tl_pose,
    carried: *mut tl_pose,
) -> i32 {
    call(|| unsafe {
        let (before, after) = (load("before", before)?, load("after", after)?);
        store_pose("carried", carried, Pose::carry(&before, &after, &load("world", world)?)?)
    })
}

/// The world pose at which to draw a remote player in this frame. It stands at `local` on
/// `platform`, which is null on the ground. When `platform_id` changes, the player carries on from
/// where it was drawn, and reaches its true place after `blend_time` seconds; try 0.5.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tl_rider_draw(
    rider: *mut tl_rider,
    time: f64,
    platform_id: u64,
    platform: *const tl_pose,
    local: *const tl_pose,
    blend_time: f64,
    world: *mut tl_pose,
) -> i32 {
    call(|| unsafe {
        let mut state = Rider::from(read("rider", rider)?);
        let platform =
            if platform.is_null() { Pose::default() } else { load("platform", platform)? };
        let drawn = state.draw(time, platform_id, &platform, &load("local", local)?, blend_time)?;
        store_pose("world", world, drawn)?;
        Out::required("rider", rider)?.set(state.into());
        Ok(TL_OK)
    })
}
