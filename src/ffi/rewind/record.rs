//! Taking down each tick's entities and hitboxes.

use bytemuck::{Pod, Zeroable};

use super::handle::{REWINDS, tl_rewind};
use crate::ffi::boundary::{SizedStruct, call, items, read_sized, read_sized_array};
use crate::ffi::status::TL_OK;
use crate::rewind::{Body, DrawnAs, Hitbox, Pose, Shape};
use crate::{Error, Result};

/// In `tl_hitbox.shape`: a ball of `radius`.
pub const TL_SHAPE_SPHERE: u32 = 0;
/// In `tl_hitbox.shape`: all within `radius` of the segment from `-extent` to `extent`.
pub const TL_SHAPE_CAPSULE: u32 = 1;
/// In `tl_hitbox.shape`: a box from `-extent` to `extent`.
pub const TL_SHAPE_BOX: u32 = 2;

/// In `tl_rewind_body.flags`: the pose is relative to `parent`.
pub const TL_BODY_HAS_PARENT: u32 = 1;
/// In `tl_rewind_body.flags`: clients pose its hitboxes by an animation of their own, rather than by
/// blending two snapshots. They are then taken between the nearest ticks.
pub const TL_BODY_ANIMATED: u32 = 2;

/// In `tl_rewind_body`: blended evenly, and held when snapshots stop.
pub const TL_DRAWN_LINEAR: u32 = 0;
/// In `tl_rewind_body`: blended evenly, and carried on from the last two snapshots when they stop.
pub const TL_DRAWN_EXTRAPOLATED: u32 = 1;
/// In `tl_rewind_body`: blended evenly, and carried on by the velocity when snapshots stop.
pub const TL_DRAWN_BY_VELOCITY: u32 = 2;
/// In `tl_rewind_body`: blended along a Hermite curve through the velocity, and carried on by it.
pub const TL_DRAWN_HERMITE: u32 = 3;

/// For `tl_rewind_mark_sent`: every client.
pub const TL_REWIND_ALL_VIEWERS: u32 = 0xFFFFFFFF;

/// One part of an entity that can be hit, placed relative to the entity's root.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
pub struct tl_hitbox {
    /// Set to `sizeof(tl_hitbox)`. In an array, the first one's counts for all.
    pub size: u32,
    /// A `TL_SHAPE_` constant.
    pub shape: u32,
    /// A query finds the hitbox if they share a bit. Zero turns it off, but not all of a body's may be.
    pub layers: u32,
    /// Of a sphere or a capsule, and then above zero.
    pub radius: f32,
    /// Where its centre is.
    pub center: [f32; 3],
    /// Before rotation: a box's half sizes, or from a capsule's centre to the centre of one end.
    pub extent: [f32; 3],
    /// A quaternion: x, y, z, w. It is normalized, and all zeros mean no rotation.
    pub rotation: [f32; 4],
}

impl SizedStruct for tl_hitbox {}

impl Default for tl_hitbox {
    fn default() -> Self {
        Hitbox::new(Shape::Sphere { radius: 0.0 }, [0.0; 3]).into()
    }
}

impl From<Hitbox> for tl_hitbox {
    fn from(Hitbox { shape, center, rotation, layers }: Hitbox) -> Self {
        let (shape, radius, extent) = match shape {
            Shape::Sphere { radius } => (TL_SHAPE_SPHERE, radius, [0.0; 3]),
            Shape::Capsule { half_axis, radius } => (TL_SHAPE_CAPSULE, radius, half_axis),
            Shape::Box { half_extents } => (TL_SHAPE_BOX, 0.0, half_extents),
        };
        Self { size: size_of::<Self>() as u32, shape, layers, radius, center, extent, rotation }
    }
}

pub(crate) fn to_hitbox(given: tl_hitbox) -> Result<Hitbox> {
    let tl_hitbox { layers, radius, center, extent, rotation, .. } = given;
    let shape = match given.shape {
        TL_SHAPE_SPHERE if extent != [0.0; 3] => {
            return Err(Error::argument("hitbox shape", "is a sphere, but it has an extent"));
        }
        TL_SHAPE_SPHERE => Shape::Sphere { radius },
        TL_SHAPE_CAPSULE => Shape::Capsule { half_axis: extent, radius },
        TL_SHAPE_BOX => Shape::Box { half_extents: extent },
        other => {
            return Err(Error::argument("hitbox shape", "{} is no TL_SHAPE_ constant").with(other));
        }
    };
    Ok(Hitbox { shape, center, rotation, layers })
}

/// An entity at one tick, as its snapshot tells clients. Every field but `size` may be zero.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
pub struct tl_rewind_body {
    /// Set to `sizeof(tl_rewind_body)`.
    pub size: u32,
    /// `TL_BODY_` bits.
    pub flags: u32,
    /// The game's own id for it.
    pub entity: u64,
    /// With `TL_BODY_HAS_PARENT`, what it rides on: an entity recorded earlier in the same tick.
    /// Parents may stand 8 deep.
    pub parent: u64,
    /// Of its root, in the game's own units.
    pub position: [f64; 3],
    /// A quaternion: x, y, z, w. It is normalized, and all zeros mean no rotation.
    pub rotation: [f64; 4],
    /// Seconds by which clients draw this entity behind their render time.
    pub delay: f64,
    /// Records whose counts differ are never blended.
    pub teleports: u32,
    /// A `TL_DRAWN_` constant, to match the position's field in the clients' layout.
    pub position_drawn: u32,
    /// A `TL_DRAWN_` constant, to match the rotation's field.
    pub rotation_drawn: u32,
    /// Zero.
    pub reserved: u32,
    /// Units a second, if `position_drawn` needs it.
    pub velocity: [f64; 3],
    /// Radians a second about the parent's axes, if `rotation_drawn` needs it.
    pub angular_velocity: [f64; 3],
}

impl SizedStruct for tl_rewind_body {
    fn reserved(&self) -> u32 {
        self.reserved
    }
}

fn to_drawn(subject: &'static str, kind: u32, velocity: [f64; 3]) -> Result<DrawnAs> {
    match kind {
        TL_DRAWN_LINEAR => Ok(DrawnAs::Linear),
        TL_DRAWN_EXTRAPOLATED => Ok(DrawnAs::Extrapolated),
        TL_DRAWN_BY_VELOCITY => Ok(DrawnAs::ByVelocity(velocity)),
        TL_DRAWN_HERMITE => Ok(DrawnAs::Hermite(velocity)),
        other => Err(Error::argument(subject, "{} is no TL_DRAWN_ constant").with(other)),
    }
}

pub(crate) fn known_flags(subject: &'static str, flags: u32, known: u32) -> Result<u32> {
    match flags & !known {
        0 => Ok(flags),
        unknown => Err(Error::argument(subject, "the bits {} mean nothing").with(unknown)),
    }
}

/// Starts the records of `tick`, which must be later than the last. An entity that is not recorded
/// in it has ceased to exist. A tick over a second back, as from a new clock, starts afresh.
#[unsafe(no_mangle)]
pub extern "C" fn tl_rewind_begin_tick(rewind: tl_rewind, tick: i64) -> i32 {
    call(|| {
        REWINDS.locked(rewind.id)?.begin_tick(tick)?;
        Ok(TL_OK)
    })
}

/// Records an entity as it is at the end of the tick that was last begun. Hitboxes are blended with
/// those at the same place in its other records; a platform may have none.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tl_rewind_record(
    rewind: tl_rewind,
    body: *const tl_rewind_body,
    hitboxes: *const tl_hitbox,
    count: u32,
    stride: u32,
) -> i32 {
    call(|| {
        let given = unsafe { read_sized("body", body) }?;
        let hitboxes = unsafe { read_sized_array("hitboxes", hitboxes, count, stride) }?;
        let flags = known_flags("body flags", given.flags, TL_BODY_HAS_PARENT | TL_BODY_ANIMATED)?;
        let has_parent = flags & TL_BODY_HAS_PARENT != 0;
        if !has_parent && given.parent != 0 {
            return Err(
                Error::argument("body parent", "is set, but TL_BODY_HAS_PARENT is not").into()
            );
        }
        let body = Body {
            entity: given.entity,
            pose: Pose { position: given.position, rotation: given.rotation },
            parent: has_parent.then_some(given.parent),
            teleports: given.teleports,
            delay: given.delay,
            animated: flags & TL_BODY_ANIMATED != 0,
            position_drawn: to_drawn("position_drawn", given.position_drawn, given.velocity)?,
            rotation_drawn: to_drawn(
                "rotation_drawn",
                given.rotation_drawn,
                given.angular_velocity,
            )?,
        };
        REWINDS.locked(rewind.id)?.record_each(&body, hitboxes.map(to_hitbox))?;
        Ok(TL_OK)
    })
}

/// For entities that are not in every snapshot: says that this tick's records of them went to
/// `viewer`, a client's number below `max_viewers` or `TL_REWIND_ALL_VIEWERS`. From its first mark
/// on, an entity is blended only between the ticks marked for the viewer.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tl_rewind_mark_sent(
    rewind: tl_rewind,
    viewer: u32,
    entities: *const u64,
    count: u32,
) -> i32 {
    call(|| {
        let entities = unsafe { items("entities", entities, count) }?;
        let viewer = Some(viewer).filter(|viewer| *viewer != TL_REWIND_ALL_VIEWERS);
        REWINDS.locked(rewind.id)?.mark_sent(viewer, entities)?;
        Ok(TL_OK)
    })
}
