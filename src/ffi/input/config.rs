//! What both input buffers are created from.

use bytemuck::{Pod, Zeroable};

use crate::error::within_limit;
use crate::ffi::boundary::{Checked, SizedStruct, call, init, read_config, read_sized_array};
use crate::input::{DeltaKind, FloatKind, InputConfig, InputField, MAX_INPUT_FIELDS};
use crate::{Error, Result, memory};

/// The largest input, in bytes.
pub const TL_INPUT_MAX_SIZE: u32 = 1024;

/// Buttons that count while they are down. A bit is set in a tick if any frame had it set, and
/// stays set in a repeated input.
pub const TL_INPUT_FIELD_HELD: u32 = 1;
/// One-shot buttons. A bit is set in one tick for each time that it goes from clear to set.
pub const TL_INPUT_FIELD_PRESS: u32 = 2;
/// Bytes that belong with the view, such as the direction of a shot. They are those of the frame of
/// the press, and travel with a late press.
pub const TL_INPUT_FIELD_AIM: u32 = 3;
/// `float`s that add up over the frames of a tick, such as mouse movement.
pub const TL_INPUT_FIELD_DELTA_F32: u32 = 4;
/// `double`s that add up.
pub const TL_INPUT_FIELD_DELTA_F64: u32 = 5;
/// `int8_t`s that add up, as far as the type allows.
pub const TL_INPUT_FIELD_DELTA_I8: u32 = 6;
/// `int16_t`s that add up, as far as the type allows.
pub const TL_INPUT_FIELD_DELTA_I16: u32 = 7;
/// `int32_t`s that add up, as far as the type allows.
pub const TL_INPUT_FIELD_DELTA_I32: u32 = 8;
/// `float`s that are rounded to `1 / mask` as the input is committed, and then cost fewer bytes.
/// They may also be listed as aim or as deltas. Each stays within 2^30 steps of zero.
pub const TL_INPUT_FIELD_QUANTIZED_F32: u32 = 9;
/// `double`s that are rounded to `1 / mask`. Each stays within 2^53 steps of zero.
pub const TL_INPUT_FIELD_QUANTIZED_F64: u32 = 10;

/// A part of an input that needs more than its last value. When buttons go down in different frames
/// of one tick, one frame gives the input its view and aim: a press outranks a held button, and then
/// the field that is listed first wins.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
pub struct tl_input_field {
    /// Set to `sizeof(tl_input_field)`.
    pub size: u32,
    /// A `TL_INPUT_FIELD_` kind. No default.
    pub kind: u32,
    /// Where the field starts, in bytes. Default 0.
    pub offset: u32,
    /// How many numbers, or bytes of aim. Ignored for buttons. Default 1.
    pub count: u32,
    /// For buttons: their bits in the little-endian integer at `offset`. For quantized floats: the
    /// steps in one unit, so 100 for a precision of 0.01. Default 0.
    pub mask: u64,
}

impl SizedStruct for tl_input_field {}

impl Default for tl_input_field {
    fn default() -> Self {
        Self { size: size_of::<Self>() as u32, kind: 0, offset: 0, count: 1, mask: 0 }
    }
}

impl tl_input_field {
    fn to_core(self, index: usize) -> Result<InputField> {
        let (offset, count, mask) = (self.offset as usize, self.count as usize, self.mask);
        let delta = |kind| InputField::Delta { offset, kind, count };
        let precision = 1.0 / mask as f64;
        let quantized = |kind| InputField::Quantized { offset, kind, count, precision };
        Ok(match self.kind {
            TL_INPUT_FIELD_QUANTIZED_F32 => quantized(FloatKind::F32),
            TL_INPUT_FIELD_QUANTIZED_F64 => quantized(FloatKind::F64),
            TL_INPUT_FIELD_HELD => InputField::Held { offset, mask },
            TL_INPUT_FIELD_PRESS => InputField::Press { offset, mask },
            TL_INPUT_FIELD_AIM => InputField::Aim { offset, size: count },
            TL_INPUT_FIELD_DELTA_F32 => delta(DeltaKind::F32),
            TL_INPUT_FIELD_DELTA_F64 => delta(DeltaKind::F64),
            TL_INPUT_FIELD_DELTA_I8 => delta(DeltaKind::I8),
            TL_INPUT_FIELD_DELTA_I16 => delta(DeltaKind::I16),
            TL_INPUT_FIELD_DELTA_I32 => delta(DeltaKind::I32),
            kind => {
                let unknown = Error::argument("fields[{}]", "has the unknown kind {}");
                return Err(unknown.with(index).with(kind));
            }
        })
    }
}

/// Settings for an input client or an input server. Give both ends the same.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
pub struct tl_input_config {
    /// Set to `sizeof(tl_input_config)`.
    pub size: u32,
    /// Ticks of input kept, from 4 to 16,384. The server uses half for each of `max_lead` and
    /// `max_carry`. Default 256.
    pub history: u32,
    /// For how many ticks a missing input is repeated before it turns neutral. Default 15.
    pub max_repeats: u32,
    /// Zero.
    pub reserved: u32,
    /// How many seconds before its tick an input may arrive, from 0.001 to 60. Default 2.
    pub max_lead: f64,
    /// For how many seconds after its tick the presses and deltas of a late input are still
    /// delivered, from 0 to 60. Default 1.
    pub max_carry: f64,
}

impl SizedStruct for tl_input_config {
    fn reserved(&self) -> u32 {
        self.reserved
    }
}

impl Default for tl_input_config {
    fn default() -> Self {
        let InputConfig { history, max_repeats, max_lead, max_carry } = InputConfig::default();
        let (size, history) = (size_of::<Self>() as u32, history as u32);
        Self { size, history, max_repeats, reserved: 0, max_lead, max_carry }
    }
}

/// Fills a field with the defaults; `size` is `sizeof(tl_input_field)`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tl_input_field_init(field: *mut tl_input_field, size: u32) -> i32 {
    call(|| unsafe { init("field", field, size) })
}

/// Fills a config with the defaults; `size` is `sizeof(tl_input_config)`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tl_input_config_init(config: *mut tl_input_config, size: u32) -> i32 {
    call(|| unsafe { init("config", config, size) })
}

/// The arguments of either `create`, as the core takes them.
pub(crate) unsafe fn read_description(
    config: *const tl_input_config,
    fields: *const tl_input_field,
    field_count: u32,
    field_stride: u32,
) -> Checked<(InputConfig, Vec<InputField>)> {
    let tl_input_config { history, max_repeats, max_lead, max_carry, .. } =
        unsafe { read_config("config", config) }?;
    let count = within_limit("field_count", field_count as usize, 0, MAX_INPUT_FIELDS)?;
    let given = unsafe { read_sized_array("fields", fields, field_count, field_stride) }?;
    let mut list = memory::with_capacity(count)?;
    for (index, field) in given.enumerate() {
        list.push(field.to_core(index)?);
    }
    Ok((InputConfig { history: history as usize, max_repeats, max_lead, max_carry }, list))
}
