//! How the game describes the parts of an input.

use super::quantize::FloatKind;

/// The little-endian number type of an [`InputField::Delta`]. Sums stop at the type's limits.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum DeltaKind {
    /// `f32`
    F32,
    /// `f64`
    F64,
    /// `i8`
    I8,
    /// `i16`
    I16,
    /// `i32`
    I32,
}

/// A part of an input that needs more than its last value.
///
/// When buttons go down in different frames of one tick, one frame gives the input its view and
/// aim: a `Press` outranks a `Held`, and then the field that is listed first wins.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum InputField {
    /// Buttons that count while they are down. A bit is set in a tick if any frame had it set, and
    /// stays set in a repeated input.
    Held {
        /// Where the bits start, in bytes.
        offset: usize,
        /// Their places in the little-endian integer at `offset`.
        mask: u64,
    },
    /// One-shot buttons. A bit is set in one tick for each time that it goes from clear to set.
    Press {
        /// Where the bits start, in bytes.
        offset: usize,
        /// Their places in the little-endian integer at `offset`.
        mask: u64,
    },
    /// Bytes that belong with the view, such as the direction of a shot. They are those of the
    /// frame of the press, and travel with a late press.
    Aim {
        /// Where they start.
        offset: usize,
        /// How many bytes there are.
        size: usize,
    },
    /// Numbers that add up over the frames of a tick, such as mouse movement.
    Delta {
        /// Where they start, in bytes.
        offset: usize,
        /// Their type.
        kind: DeltaKind,
        /// How many there are.
        count: usize,
    },
    /// Floats that are rounded to a precision as the input is committed, and then cost fewer bytes.
    /// They may also be listed as aim or as deltas; what rounding takes from a delta goes to the
    /// next tick.
    Quantized {
        /// Where they start, in bytes.
        offset: usize,
        /// Their type.
        kind: FloatKind,
        /// How many there are.
        count: usize,
        /// The step between two values, from 1e-12 to 1e9.
        precision: f64,
    },
}

// A precision that is NaN is refused wherever a field is used.
impl Eq for InputField {}

impl InputField {
    /// Where the field starts, and how many bytes it reaches over.
    pub(super) fn extent(self) -> (usize, usize) {
        match self {
            Self::Held { offset, mask } | Self::Press { offset, mask } => {
                (offset, (u64::BITS - mask.leading_zeros()).div_ceil(8) as usize)
            }
            Self::Aim { offset, size } => (offset, size),
            Self::Delta { offset, kind, count } => (offset, count.saturating_mul(kind.size())),
            Self::Quantized { offset, kind, count, .. } => {
                (offset, count.saturating_mul(kind.size()))
            }
        }
    }

    /// The bits that it owns in its `nth` byte.
    pub(super) fn bits(self, nth: usize) -> u8 {
        match self {
            Self::Held { mask, .. } | Self::Press { mask, .. } => mask.to_le_bytes()[nth],
            Self::Aim { .. } | Self::Delta { .. } => u8::MAX,
            Self::Quantized { .. } => 0,
        }
    }
}

impl DeltaKind {
    pub(super) fn size(self) -> usize {
        match self {
            Self::I8 => 1,
            Self::I16 => 2,
            Self::F32 | Self::I32 => 4,
            Self::F64 => 8,
        }
    }

    pub(super) fn read(self, bytes: &[u8]) -> f64 {
        fn array<const N: usize>(bytes: &[u8]) -> [u8; N] {
            std::array::from_fn(|i| bytes[i])
        }
        match self {
            Self::F32 => f32::from_le_bytes(array(bytes)).into(),
            Self::F64 => f64::from_le_bytes(array(bytes)),
            Self::I8 => i8::from_le_bytes(array(bytes)).into(),
            Self::I16 => i16::from_le_bytes(array(bytes)).into(),
            Self::I32 => i32::from_le_bytes(array(bytes)).into(),
        }
    }

    pub(super) fn write_saturating(self, value: f64, bytes: &mut [u8]) {
        match self {
            Self::F32 => {
                bytes.copy_from_slice(&(value as f32).clamp(f32::MIN, f32::MAX).to_le_bytes());
            }
            Self::F64 => bytes.copy_from_slice(&value.clamp(f64::MIN, f64::MAX).to_le_bytes()),
            Self::I8 => bytes.copy_from_slice(&(value as i8).to_le_bytes()),
            Self::I16 => bytes.copy_from_slice(&(value as i16).to_le_bytes()),
            Self::I32 => bytes.copy_from_slice(&(value as i32).to_le_bytes()),
        }
    }
}
