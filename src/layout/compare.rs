//! How far apart two payloads are.

use super::number::Number;
use super::{Field, FieldKind, Layout, MAX_F32, MAX_F64};
use crate::{Error, Result};

/// Where two payloads first disagree.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Difference {
    /// The index of the field, or `None` for bytes that no field describes.
    pub field: Option<usize>,
    /// The offset of the field, or of the undescribed byte.
    pub offset: usize,
    /// In the field's own unit; 1 for bytes and keys.
    pub distance: f64,
}

#[inline]
fn squared_distance<const N: usize>(a: &[u8], b: &[u8], read: impl Fn([u8; N]) -> f64) -> f64 {
    let changes = a.as_chunks().0.iter().zip(b.as_chunks().0).map(|(&a, &b)| read(b) - read(a));
    changes.map(|change| change * change).sum()
}

impl Field {
    /// The length of the vector of numbers, or the largest of the turns, that the closures give.
    pub(super) fn length(
        &self,
        number: impl Fn(usize) -> f64,
        turn: impl Fn(usize) -> [f64; 3],
    ) -> f64 {
        let offsets = self.items().map(|(at, _)| at);
        let squared = if self.kind.is_rotation() {
            offsets.map(|at| turn(at).iter().map(|part| part * part).sum()).fold(0.0, f64::max)
        } else {
            offsets.map(number).map(|part| part * part).sum()
        };
        squared.sqrt()
    }

    /// Whether a key changed or a snap distance was passed, with short cuts for the usual ones.
    #[inline]
    fn breaks(&self, a: &[u8], b: &[u8]) -> bool {
        let (a_bytes, b_bytes) = (&a[self.bytes()], &b[self.bytes()]);
        if self.key {
            return match (a_bytes.as_array::<4>(), b_bytes.as_array::<4>()) {
                (Some(a), Some(b)) => a != b,
                _ => a_bytes.iter().ne(b_bytes),
            };
        }
        let squared = match self.kind {
            FieldKind::F32 => squared_distance(a_bytes, b_bytes, |x| f32::from_ne_bytes(x).into()),
            FieldKind::F64 => squared_distance(a_bytes, b_bytes, f64::from_ne_bytes),
            _ => return self.distance(a, b) > self.snap_distance,
        };
        squared > self.snap_distance * self.snap_distance
    }

    fn distance(&self, a: &[u8], b: &[u8]) -> f64 {
        if !self.is_blended() {
            return f64::from(a[self.bytes()] != b[self.bytes()]);
        }
        self.length(|at| self.kind.change(a, b, at), |at| self.kind.turn(a, b, at))
    }
}

impl Layout {
    /// Refuses a payload, naming the field, if a number or a velocity in it is NaN or too large.
    #[inline(always)]
    pub(crate) fn check_range(&self, subject: &'static str, payload: &[u8]) -> Result<()> {
        if self.is_in_range(payload) { Ok(()) } else { self.find_out_of_range(subject, payload) }
    }

    #[cold]
    fn find_out_of_range(&self, subject: &'static str, payload: &[u8]) -> Result<()> {
        for (index, field) in self.fields.iter().enumerate() {
            for (number, bytes) in field.floats() {
                let most = if number == Number::F64 { MAX_F64 } else { MAX_F32.into() };
                let mut values =
                    bytes.step_by(number.size()).map(|at| (at, number.read(payload, at)));
                if let Some((at, value)) = values.find(|(_, value)| !(-most..=most).contains(value))
                {
                    let rule = if value.is_finite() {
                        "field {} has {} at byte {}; the limit is 1e18 for a float, 1e150 for a double"
                    } else {
                        "field {} must be finite, but has {} at byte {}"
                    };
                    return Err(Error::argument(subject, rule).with(index).with(value).with(at));
                }
            }
        }
        Ok(())
    }

    /// Whether a key changed, or a field moved past its snap distance.
    #[inline]
    pub(crate) fn is_discontinuous(&self, a: &[u8], b: &[u8]) -> bool {
        self.guards.iter().any(|field| field.breaks(a, b))
    }

    /// Whether any two payloads can be discontinuous.
    #[inline]
    pub(crate) fn has_guards(&self) -> bool {
        !self.guards.is_empty()
    }

    /// The first field that is out by more than its tolerance, or else the first undescribed byte
    /// that differs.
    pub(crate) fn first_difference(&self, a: &[u8], b: &[u8]) -> Option<Difference> {
        let in_field = self.fields.iter().enumerate().find_map(|(index, field)| {
            let distance = field.distance(a, b);
            let difference = Difference { field: Some(index), offset: field.offset, distance };
            (distance > field.tolerance).then_some(difference)
        });
        in_field.or_else(|| {
            let offset = self.gaps.iter().cloned().flatten().find(|&at| a[at] != b[at])?;
            Some(Difference { field: None, offset, distance: 1.0 })
        })
    }
}
