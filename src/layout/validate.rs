//! The rules that a list of fields must keep. Errors name the field by its index.

use std::ops::Range;

use super::{Field, FieldKind};
use crate::{Error, Result};

fn overlap(a: &Range<usize>, b: &Range<usize>) -> bool {
    a.start < b.end && b.start < a.end
}

fn fault(index: usize, rule: &'static str) -> Error {
    Error::argument("fields[{}]", rule).with(index)
}

pub(super) fn check_fields(payload_size: usize, fields: &[Field]) -> Result<()> {
    for (index, field) in fields.iter().enumerate() {
        check_options(index, field)?;
        for (bytes, rule) in [
            (Some(field.bytes()), "ends at byte {}, but the payload has {}"),
            (field.velocity_bytes(), "its velocity ends at byte {}, but the payload has {}"),
        ] {
            if let Some(bytes) = bytes.filter(|bytes| bytes.end > payload_size) {
                return Err(fault(index, rule).with(bytes.end).with(payload_size));
            }
        }
        let bytes = field.bytes();
        if let Some(other) = fields[..index].iter().position(|f| overlap(&f.bytes(), &bytes)) {
            return Err(fault(index, "overlaps fields[{}]").with(other));
        }
    }
    (0..fields.len()).try_for_each(|index| check_velocity(index, fields))
}

fn check_options(index: usize, field: &Field) -> Result<()> {
    let moves = field.velocity.is_some() || field.extrapolate || field.snap_distance > 0.0;
    let rule = if field.count == 0 {
        "count must be at least 1"
    } else if !(field.snap_distance >= 0.0 && field.snap_distance.is_finite()) {
        "snap_distance must be finite, and zero or more"
    } else if field.tolerance < 0.0 || field.tolerance.is_nan() {
        "tolerance must be zero or more"
    } else if field.precision != 0.0 && !(1e-8..=1e9).contains(&field.precision) {
        "precision must be zero, or from 1e-8 to 1e9"
    } else if field.precision != 0.0 && !field.is_blended() {
        "keys and stepped bytes take no precision"
    } else if field.hermite && field.velocity.is_none() {
        "a Hermite curve needs a velocity"
    } else if moves && !field.is_blended() {
        "keys and stepped bytes take no velocity, extrapolation or snap distance"
    } else {
        return Ok(());
    };
    Err(fault(index, rule))
}

/// A velocity lies in bytes that are stepped, or described as the floats that it is.
fn check_velocity(index: usize, fields: &[Field]) -> Result<()> {
    let Some(bytes) = fields[index].velocity_bytes() else { return Ok(()) };
    let number = fields[index].kind.velocity_number();
    for (other, field) in fields.iter().enumerate() {
        let is_same_floats = field.kind.number() == number
            && !field.kind.is_rotation()
            && field.offset.abs_diff(bytes.start).is_multiple_of(number.size());
        let suits = other != index && (is_same_floats || field.kind == FieldKind::Bytes);
        if overlap(&field.bytes(), &bytes) && !suits {
            let rule =
                "its velocity overlaps fields[{}], which is not another field of {}-bit floats";
            return Err(fault(index, rule).with(other).with(number.size() * 8));
        }
    }
    Ok(())
}
