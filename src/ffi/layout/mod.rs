//! Layouts.
//!
//! A payload is a struct of your own. Its layout says which bytes are positions, rotations or
//! counters, and so how they are blended and compared. Interpolation and prediction start from one.

use std::ffi::c_void;

use bytemuck::{Pod, Zeroable};

use super::boundary::{
    Out, SizedStruct, Table, Tag, bytes, bytes_mut, call, init, read_sized_array,
};
use super::status::TL_OK;
use crate::error::within_limit;
use crate::layout::{Field, FieldKind, Layout, MAX_FIELDS, MAX_PAYLOAD_SIZE};
use crate::{Error, Result, memory};

/// Bytes that step from one snapshot to the next, as undescribed bytes do.
pub const TL_FIELD_BYTES: u32 = 0;
/// A `float` scalar or vector.
pub const TL_FIELD_F32: u32 = 1;
/// A `double` scalar or vector.
pub const TL_FIELD_F64: u32 = 2;
/// A unit quaternion of four `float`: x, y, z, w. It turns by the shortest path.
pub const TL_FIELD_QUAT_F32: u32 = 3;
/// A unit quaternion of four `double`.
pub const TL_FIELD_QUAT_F64: u32 = 4;
/// A `float` angle in degrees. Angles turn the short way round.
pub const TL_FIELD_DEGREES_F32: u32 = 5;
/// A `double` angle in degrees.
pub const TL_FIELD_DEGREES_F64: u32 = 6;
/// A `float` angle in radians.
pub const TL_FIELD_RADIANS_F32: u32 = 7;
/// A `double` angle in radians.
pub const TL_FIELD_RADIANS_F64: u32 = 8;
/// An `int8_t`. Integers are blended, then rounded to the nearest.
pub const TL_FIELD_I8: u32 = 9;
/// A `uint8_t`.
pub const TL_FIELD_U8: u32 = 10;
/// An `int16_t`.
pub const TL_FIELD_I16: u32 = 11;
/// A `uint16_t`.
pub const TL_FIELD_U16: u32 = 12;
/// An `int32_t`.
pub const TL_FIELD_I32: u32 = 13;
/// A `uint32_t`.
pub const TL_FIELD_U32: u32 = 14;
/// An 8-bit integer of either sign that wraps, such as a quantized angle.
pub const TL_FIELD_WRAPPING8: u32 = 15;
/// A 16-bit integer that wraps.
pub const TL_FIELD_WRAPPING16: u32 = 16;
/// A 32-bit integer that wraps.
pub const TL_FIELD_WRAPPING32: u32 = 17;
/// A `float` share of a loop, such as an animation's: 0.96 to 0.03 passes through 1.
pub const TL_FIELD_PHASE_F32: u32 = 18;
/// A `double` share of a loop.
pub const TL_FIELD_PHASE_F64: u32 = 19;

/// In `tl_field.flags`: `velocity_offset` names the field's velocity, which extrapolates it.
pub const TL_FIELD_FLAG_VELOCITY: u32 = 1;
/// In `tl_field.flags`: follow a Hermite curve. It needs `TL_FIELD_FLAG_VELOCITY`.
pub const TL_FIELD_FLAG_HERMITE: u32 = 2;
/// In `tl_field.flags`: having no velocity, extrapolate from the last two snapshots.
pub const TL_FIELD_FLAG_EXTRAPOLATE: u32 = 4;
/// In `tl_field.flags`: a discontinuity key, such as a teleport counter or a parent's id. Nothing
/// in the payload is blended across a change in it.
pub const TL_FIELD_FLAG_KEY: u32 = 8;

/// The description of a payload. Whatever is created from it takes a copy.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct tl_layout {
    pub id: u64,
}

/// One field of a payload. Zero is the default of everything after `count`. Distances are
/// Euclidean, in the field's own unit; between quaternions they are radians.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
pub struct tl_field {
    /// Set to `sizeof(tl_field)`.
    pub size: u32,
    /// Bytes from the start of the payload. It need not be aligned.
    pub offset: u32,
    /// A `TL_FIELD_` kind.
    pub kind: u32,
    /// Items in a row, at least 1: 3 for a position, 1 for a quaternion.
    pub count: u32,
    /// `TL_FIELD_FLAG_` bits.
    pub flags: u32,
    /// With `TL_FIELD_FLAG_VELOCITY`, the offset of the velocity in units a second: one number an
    /// item, or for a quaternion a vector of radians a second about the parent's axes. It is
    /// `double` for the `double` kinds and `float` for the rest.
    pub velocity_offset: u32,
    /// Nothing in the payload is blended when this field moves further. Zero means never.
    pub snap_distance: f64,
    /// How far a prediction may be from the truth and still agree. Infinity leaves the field out.
    pub tolerance: f64,
    /// The step to which a `tl_server` rounds it on the wire: a number arrives within half of it,
    /// and a quaternion within four times it in radians. Zero is exact.
    pub precision: f64,
}

impl SizedStruct for tl_field {}

impl Default for tl_field {
    fn default() -> Self {
        Self { size: size_of::<Self>() as u32, count: 1, ..Self::zeroed() }
    }
}

/// cbindgen:ignore
pub(crate) static LAYOUTS: Table<Layout> = Table::new(Tag::Layout, "layout");

fn kind_of(kind: u32) -> Option<FieldKind> {
    Some(match kind {
        TL_FIELD_BYTES => FieldKind::Bytes,
        TL_FIELD_F32 => FieldKind::F32,
        TL_FIELD_F64 => FieldKind::F64,
        TL_FIELD_QUAT_F32 => FieldKind::QuatF32,
        TL_FIELD_QUAT_F64 => FieldKind::QuatF64,
        TL_FIELD_DEGREES_F32 => FieldKind::DegreesF32,
        TL_FIELD_DEGREES_F64 => FieldKind::DegreesF64,
        TL_FIELD_RADIANS_F32 => FieldKind::RadiansF32,
        TL_FIELD_RADIANS_F64 => FieldKind::RadiansF64,
        TL_FIELD_I8 => FieldKind::I8,
        TL_FIELD_U8 => FieldKind::U8,
        TL_FIELD_I16 => FieldKind::I16,
        TL_FIELD_U16 => FieldKind::U16,
        TL_FIELD_I32 => FieldKind::I32,
        TL_FIELD_U32 => FieldKind::U32,
        TL_FIELD_WRAPPING8 => FieldKind::Wrapping8,
        TL_FIELD_WRAPPING16 => FieldKind::Wrapping16,
        TL_FIELD_WRAPPING32 => FieldKind::Wrapping32,
        TL_FIELD_PHASE_F32 => FieldKind::PhaseF32,
        TL_FIELD_PHASE_F64 => FieldKind::PhaseF64,
        _ => return None,
    })
}

fn field_of(index: usize, field: tl_field) -> Result<Field> {
    let fault = |rule, value: u32| Error::argument("fields[{}]", rule).with(index).with(value);
    let has = |flag| field.flags & flag != 0;
    let kind = kind_of(field.kind).ok_or_else(|| fault("{} is not a kind", field.kind))?;
    if field.flags >= TL_FIELD_FLAG_KEY << 1 {
        return Err(fault("flags {} has an unknown bit", field.flags));
    }
    if field.velocity_offset != 0 && !has(TL_FIELD_FLAG_VELOCITY) {
        let rule = "velocity_offset is {}, but TL_FIELD_FLAG_VELOCITY is not set";
        return Err(fault(rule, field.velocity_offset));
    }
    Ok(Field {
        velocity: has(TL_FIELD_FLAG_VELOCITY).then_some(field.velocity_offset as usize),
        hermite: has(TL_FIELD_FLAG_HERMITE),
        extrapolate: has(TL_FIELD_FLAG_EXTRAPOLATE),
        key: has(TL_FIELD_FLAG_KEY),
        snap_distance: field.snap_distance,
        tolerance: field.tolerance,
        precision: field.precision,
        ..Field::new(field.offset as usize, kind, field.count as usize)
    })
}

/// Fills in a field of one stepped byte at offset 0. `size` is `sizeof(tl_field)`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tl_field_init(field: *mut tl_field, size: u32) -> i32 {
    call(|| unsafe { init("field", field, size) })
}

/// Describes payloads of `payload_size` bytes, at most 65,536, by up to 1,024 fields in any order,
/// `field_stride` bytes apart. A field that overlaps another or the end is refused by its index.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tl_layout_create(
    payload_size: u32,
    fields: *const tl_field,
    field_count: u32,
    field_stride: u32,
    layout: *mut tl_layout,
) -> i32 {
    call(|| {
        let layout = unsafe { Out::required("layout", layout) }?;
        within_limit("payload_size", payload_size as usize, 1, MAX_PAYLOAD_SIZE)?;
        within_limit("field_count", field_count as usize, 0, MAX_FIELDS)?;
        let given = unsafe { read_sized_array("fields", fields, field_count, field_stride) }?;
        let mut fields = memory::with_capacity(given.len())?;
        for (index, field) in given.enumerate() {
            fields.push(field_of(index, field)?);
        }
        layout.set(tl_layout { id: LAYOUTS.insert(Layout::new(payload_size as usize, &fields)?)? });
        Ok(TL_OK)
    })
}

/// Destroys a layout. Whatever was created from it lives on. A null handle is ignored.
#[unsafe(no_mangle)]
pub extern "C" fn tl_layout_destroy(layout: tl_layout) -> i32 {
    call(|| LAYOUTS.remove(layout.id).map(|()| TL_OK))
}

/// The size in bytes of the layout's payloads.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tl_layout_get_payload_size(
    layout: tl_layout,
    payload_size: *mut u32,
) -> i32 {
    call(|| {
        let payload_size = unsafe { Out::required("payload_size", payload_size) }?;
        payload_size.set(LAYOUTS.shared(layout.id)?.payload_size() as u32);
        Ok(TL_OK)
    })
}

/// Writes the payload a `fraction` of the way, from 0 to 1, between two that are `span` seconds
/// apart, as for a tick that falls between two frames. Across a teleport it writes the later one.
/// All three have `payload_size` bytes, and `payload` overlaps neither of the others.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tl_layout_blend(
    layout: tl_layout,
    from_payload: *const c_void,
    to_payload: *const c_void,
    fraction: f64,
    span: f64,
    payload: *mut c_void,
    payload_size: u32,
) -> i32 {
    call(|| {
        let overlaps =
            |other: &*const c_void| other.addr().abs_diff(payload.addr()) < payload_size as usize;
        if !payload.is_null() && [from_payload, to_payload].iter().any(overlaps) {
            return Err(
                Error::argument("payload", "overlaps one of the two that are blended").into()
            );
        }
        let from = unsafe { bytes("from_payload", from_payload, payload_size) }?;
        let to = unsafe { bytes("to_payload", to_payload, payload_size) }?;
        let out = unsafe { bytes_mut("payload", payload, payload_size) }?;
        LAYOUTS.shared(layout.id)?.between(from, to, fraction, span, out)?;
        Ok(TL_OK)
    })
}
