//! Kinds of entity.

use bytemuck::{Pod, Zeroable};

use super::schema::{SCHEMAS, tl_schema};
use crate::error::within_limit;
use crate::ffi::boundary::{Out, SizedOut, SizedStruct, call, init, read_config, read_sized_array};
use crate::ffi::layout::{LAYOUTS, tl_layout};
use crate::ffi::rewind::{known_flags, tl_hitbox, to_hitbox};
use crate::ffi::status::TL_OK;
use crate::motion::variant;
use crate::replication::{FieldChoice, KindConfig, MAX_HITBOXES, Mode};
use crate::{Result, memory};

/// The server simulates it, and clients draw it in the past.
pub const TL_MODE_INTERPOLATED: u32 = 0;
/// The server simulates it, and so does its owner, ahead of time. Other clients interpolate it.
pub const TL_MODE_PREDICTED: u32 = 1;
/// Its owner simulates it, and the server relays it. With no owner, the server does.
pub const TL_MODE_OWNED: u32 = 2;
/// Its state begins with a `tl_mover`, from which every machine works out its motion.
pub const TL_MODE_MOVER: u32 = 3;
/// Its state begins with a `tl_train`.
pub const TL_MODE_TRAIN: u32 = 4;
/// Its state begins with a `tl_game_time`.
pub const TL_MODE_GAME_TIME: u32 = 5;

/// In `tl_kind_config.flags`: only its owner sees it, until the server shows it to others.
pub const TL_KIND_STARTS_HIDDEN: u32 = 1;
/// In `tl_kind_config.flags`: it can be given a parent.
pub const TL_KIND_TAKES_PARENT: u32 = 2;
/// In `tl_kind_config.flags`: when its owner leaves it stays, and is not despawned.
pub const TL_KIND_OUTLIVES_OWNER: u32 = 4;
/// In `tl_kind_config.flags`: every client predicts it, as they might a ball.
pub const TL_KIND_PREDICTED_BY_ALL: u32 = 8;

/// In place of an offset: the field nearest the start of the state that suits, if any does.
pub const TL_OFFSET_FIRST: u32 = 0xFFFFFFFF;
/// In place of an offset: no field.
pub const TL_OFFSET_NONE: u32 = 0xFFFFFFFE;

/// The settings of a kind of entity.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
pub struct tl_kind_config {
    /// Set by `tl_kind_config_init`.
    pub size: u32,
    /// A `TL_MODE_`. Default `TL_MODE_INTERPOLATED`.
    pub mode: u32,
    /// `TL_KIND_` bits. Default none.
    pub flags: u32,
    /// The most that are alive at once. Default 256.
    pub max_entities: u32,
    /// The field of two or three floats that places it, for parents and shots. Default
    /// `TL_OFFSET_FIRST`.
    pub position_offset: u32,
    /// The quaternion that turns it. Default `TL_OFFSET_FIRST`.
    pub rotation_offset: u32,
    /// The most hitboxes that `tl_server_set_hitboxes` may give one, up to 256. Default 0.
    pub max_hitboxes: u32,
    /// How much it matters when the budget is short, above zero. Default 1.
    pub priority: f32,
    /// As in `tl_interpolator_config`.
    pub max_extrapolation: f64,
    /// As in `tl_interpolator_config`.
    pub fade_time: f64,
}

impl SizedStruct for tl_kind_config {}

impl Default for tl_kind_config {
    fn default() -> Self {
        Self::describing(&KindConfig::default())
    }
}

impl tl_kind_config {
    fn describing(config: &KindConfig) -> Self {
        let offset = |choice| match choice {
            FieldChoice::First => TL_OFFSET_FIRST,
            FieldChoice::None => TL_OFFSET_NONE,
            FieldChoice::At(offset) => offset as u32,
        };
        Self {
            size: size_of::<Self>() as u32,
            mode: config.mode as u32,
            flags: u32::from(config.starts_hidden) * TL_KIND_STARTS_HIDDEN
                + u32::from(config.takes_parent) * TL_KIND_TAKES_PARENT
                + u32::from(config.outlives_owner) * TL_KIND_OUTLIVES_OWNER
                + u32::from(config.is_predicted_by_all) * TL_KIND_PREDICTED_BY_ALL,
            max_entities: config.max_entities as u32,
            position_offset: offset(config.position),
            rotation_offset: offset(config.rotation),
            max_hitboxes: config.max_hitboxes as u32,
            priority: config.priority,
            max_extrapolation: config.max_extrapolation,
            fade_time: config.fade_time,
        }
    }

    fn to_core(self) -> Result<KindConfig> {
        let flags = known_flags("flags", self.flags, 2 * TL_KIND_PREDICTED_BY_ALL - 1)?;
        let choice = |offset| match offset {
            TL_OFFSET_FIRST => FieldChoice::First,
            TL_OFFSET_NONE => FieldChoice::None,
            _ => FieldChoice::At(offset as usize),
        };
        Ok(KindConfig {
            mode: variant("mode", Mode::ALL, self.mode)?,
            max_entities: self.max_entities as usize,
            position: choice(self.position_offset),
            rotation: choice(self.rotation_offset),
            priority: self.priority,
            max_hitboxes: self.max_hitboxes as usize,
            max_extrapolation: self.max_extrapolation,
            fade_time: self.fade_time,
            starts_hidden: flags & TL_KIND_STARTS_HIDDEN != 0,
            takes_parent: flags & TL_KIND_TAKES_PARENT != 0,
            outlives_owner: flags & TL_KIND_OUTLIVES_OWNER != 0,
            is_predicted_by_all: flags & TL_KIND_PREDICTED_BY_ALL != 0,
        })
    }
}

/// Fills in the defaults. Pass `sizeof(tl_kind_config)`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tl_kind_config_init(config: *mut tl_kind_config, size: u32) -> i32 {
    call(|| unsafe { init("config", config, size) })
}

/// Adds a kind of entity whose state has this layout. There may be 64, numbered from 0 in the order
/// in which they are added. A null `config` means the defaults, and `kind` may be null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tl_schema_add_kind(
    schema: tl_schema,
    layout: tl_layout,
    config: *const tl_kind_config,
    kind: *mut u32,
) -> i32 {
    call(|| {
        let config = unsafe { read_config("config", config) }?.to_core()?;
        let layout = LAYOUTS.shared(layout.id)?;
        let added = SCHEMAS.locked(schema.id)?.add_kind(&layout, &config)?;
        unsafe { Out::optional(kind) }.set(added as u32);
        Ok(TL_OK)
    })
}

/// A kind's settings, and the bytes of its state. Either may be null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tl_schema_get_kind(
    schema: tl_schema,
    kind: u32,
    config: *mut tl_kind_config,
    state_size: *mut u32,
) -> i32 {
    call(|| {
        let config = unsafe { SizedOut::optional("config", config) }?;
        let schema = SCHEMAS.shared(schema.id)?;
        config.set(tl_kind_config::describing(schema.kind_config(kind as usize)?));
        unsafe { Out::optional(state_size) }.set(schema.state_size(kind as usize)? as u32);
        Ok(TL_OK)
    })
}

/// Gives every entity of a kind up to 256 hitboxes, `stride` bytes apart, relative to its position
/// and rotation. Only the server needs them.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tl_schema_set_hitboxes(
    schema: tl_schema,
    kind: u32,
    hitboxes: *const tl_hitbox,
    count: u32,
    stride: u32,
) -> i32 {
    call(|| {
        let mut list =
            memory::with_capacity(within_limit("count", count as usize, 0, MAX_HITBOXES)?)?;
        for hitbox in unsafe { read_sized_array("hitboxes", hitboxes, count, stride) }? {
            list.push(to_hitbox(hitbox)?);
        }
        SCHEMAS.locked(schema.id)?.set_hitboxes(kind as usize, &list)?;
        Ok(TL_OK)
    })
}
