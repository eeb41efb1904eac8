//! The description of one field of a payload.

use std::f64::consts::TAU;
use std::ops::Range;

use super::number::Number;

/// How a field is stored, and so how it is blended. Numbers are in the machine's byte order.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum FieldKind {
    /// Bytes that step from one snapshot to the next, as undescribed bytes do.
    Bytes,
    /// An `f32` scalar or vector.
    F32,
    /// An `f64` scalar or vector.
    F64,
    /// A unit quaternion of four `f32`: x, y, z, w.
    QuatF32,
    /// A unit quaternion of four `f64`: x, y, z, w.
    QuatF64,
    /// An `f32` angle in degrees, which turns the short way round.
    DegreesF32,
    /// An `f64` angle in degrees.
    DegreesF64,
    /// An `f32` angle in radians.
    RadiansF32,
    /// An `f64` angle in radians.
    RadiansF64,
    /// An `i8`. Integers are blended, then rounded to the nearest.
    I8,
    /// A `u8`.
    U8,
    /// An `i16`.
    I16,
    /// A `u16`.
    U16,
    /// An `i32`.
    I32,
    /// A `u32`.
    U32,
    /// An 8-bit integer of either sign that wraps, such as a quantized angle.
    Wrapping8,
    /// A 16-bit integer that wraps.
    Wrapping16,
    /// A 32-bit integer that wraps.
    Wrapping32,
    /// An `f32` share of a loop, such as an animation's: 0.96 to 0.03 passes through 1.
    PhaseF32,
    /// An `f64` share of a loop.
    PhaseF64,
}

impl FieldKind {
    #[inline]
    pub(crate) fn number(self) -> Number {
        match self {
            Self::F32 | Self::QuatF32 | Self::DegreesF32 | Self::RadiansF32 | Self::PhaseF32 => {
                Number::F32
            }
            Self::F64 | Self::QuatF64 | Self::DegreesF64 | Self::RadiansF64 | Self::PhaseF64 => {
                Number::F64
            }
            Self::I8 => Number::I8,
            Self::U8 | Self::Wrapping8 | Self::Bytes => Number::U8,
            Self::I16 => Number::I16,
            Self::U16 | Self::Wrapping16 => Number::U16,
            Self::I32 => Number::I32,
            Self::U32 | Self::Wrapping32 => Number::U32,
        }
    }

    /// The length of a whole turn, for the kinds that wrap.
    #[inline]
    pub(super) fn period(self) -> Option<f64> {
        match self {
            Self::DegreesF32 | Self::DegreesF64 => Some(360.0),
            Self::RadiansF32 | Self::RadiansF64 => Some(TAU),
            Self::PhaseF32 | Self::PhaseF64 => Some(1.0),
            Self::Wrapping8 => Some(256.0),
            Self::Wrapping16 => Some(65_536.0),
            Self::Wrapping32 => Some(4_294_967_296.0),
            _ => None,
        }
    }

    #[inline]
    pub(crate) fn is_rotation(self) -> bool {
        matches!(self, Self::QuatF32 | Self::QuatF64)
    }

    #[inline]
    pub(super) fn velocity_number(self) -> Number {
        if self.number() == Number::F64 { Number::F64 } else { Number::F32 }
    }

    #[inline]
    pub(crate) fn item_size(self) -> usize {
        self.number().size() * if self.is_rotation() { 4 } else { 1 }
    }

    #[inline]
    pub(super) fn velocity_size(self) -> usize {
        self.velocity_number().size() * if self.is_rotation() { 3 } else { 1 }
    }
}

/// One field of a payload.
///
/// Its distances are Euclidean, in the field's own unit; angles are measured the short way round,
/// and quaternions by the radians between them.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Field {
    /// Bytes from the start of the payload. It need not be aligned.
    pub offset: usize,
    /// How each item is stored.
    pub kind: FieldKind,
    /// Items in a row: 3 for a position, 1 for a quaternion.
    pub count: usize,
    /// The offset of the field's velocity, in units a second: one number an item, or for a
    /// quaternion a vector of radians a second about the parent's axes. It is `f64` for the `f64`
    /// kinds and `f32` for the rest. A field with a velocity is extrapolated by it.
    pub velocity: Option<usize>,
    /// Whether to follow a Hermite curve through the velocities rather than a straight line.
    pub hermite: bool,
    /// Whether, having no velocity, it is extrapolated from the last two snapshots.
    pub extrapolate: bool,
    /// Whether it is a discontinuity key: nothing in the payload is blended across a change in it.
    pub key: bool,
    /// Nothing in the payload is blended when this field moves further. Zero means never.
    pub snap_distance: f64,
    /// How far a prediction may be from the truth and still agree. Infinity leaves the field out.
    pub tolerance: f64,
    /// The step to which a server rounds it on the wire: a number arrives within half of it, and a
    /// quaternion within four times it in radians. Zero is exact.
    pub precision: f64,
}

impl Field {
    /// A field that is blended in a straight line, held when snapshots stop, and compared exactly.
    pub const fn new(offset: usize, kind: FieldKind, count: usize) -> Self {
        Self {
            offset,
            kind,
            count,
            velocity: None,
            hermite: false,
            extrapolate: false,
            key: false,
            snap_distance: 0.0,
            tolerance: 0.0,
            precision: 0.0,
        }
    }

    /// Sets [`Self::velocity`].
    #[must_use]
    pub const fn with_velocity(self, offset: usize) -> Self {
        Self { velocity: Some(offset), ..self }
    }

    /// Sets [`Self::hermite`].
    #[must_use]
    pub const fn with_hermite(self) -> Self {
        Self { hermite: true, ..self }
    }

    /// Sets [`extrapolate`](field@Self::extrapolate).
    #[must_use]
    pub const fn with_extrapolation(self) -> Self {
        Self { extrapolate: true, ..self }
    }

    /// Sets [`Self::key`].
    #[must_use]
    pub const fn as_key(self) -> Self {
        Self { key: true, ..self }
    }

    /// Sets [`Self::snap_distance`].
    #[must_use]
    pub const fn with_snap_distance(self, snap_distance: f64) -> Self {
        Self { snap_distance, ..self }
    }

    /// Sets [`Self::tolerance`].
    #[must_use]
    pub const fn with_tolerance(self, tolerance: f64) -> Self {
        Self { tolerance, ..self }
    }

    /// Sets [`Self::precision`].
    #[must_use]
    pub const fn with_precision(self, precision: f64) -> Self {
        Self { precision, ..self }
    }

    #[inline]
    pub(crate) fn is_blended(&self) -> bool {
        self.kind != FieldKind::Bytes && !self.key
    }

    #[inline]
    pub(crate) fn bytes(&self) -> Range<usize> {
        span(self.offset, self.count, self.kind.item_size())
    }

    pub(super) fn velocity_bytes(&self) -> Option<Range<usize>> {
        Some(span(self.velocity?, self.count, self.kind.velocity_size()))
    }

    /// The runs of floats in the field and in its velocity.
    pub(super) fn floats(&self) -> impl Iterator<Item = (Number, Range<usize>)> {
        let own = Some((self.kind.number(), self.bytes())).filter(|(number, _)| number.is_float());
        own.into_iter().chain(self.velocity_bytes().map(|run| (self.kind.velocity_number(), run)))
    }

    /// The offset of each item, and of its velocity.
    #[inline]
    pub(crate) fn items(&self) -> impl Iterator<Item = (usize, Option<usize>)> {
        let (size, velocity_size) = (self.kind.item_size(), self.kind.velocity_size());
        (0..self.count)
            .map(move |i| (self.offset + i * size, self.velocity.map(|at| at + i * velocity_size)))
    }
}

#[inline]
fn span(offset: usize, count: usize, item_size: usize) -> Range<usize> {
    offset..offset.saturating_add(count.saturating_mul(item_size))
}
