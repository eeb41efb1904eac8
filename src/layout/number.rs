//! Reads and writes the numbers of a payload, all as `f64`, which holds each of them exactly.

use bytemuck::{Pod, bytes_of, pod_read_unaligned};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Number {
    F32,
    F64,
    I8,
    U8,
    I16,
    U16,
    I32,
    U32,
}

#[inline]
fn get<T: Pod>(payload: &[u8], at: usize) -> T {
    pod_read_unaligned(&payload[at..at + size_of::<T>()])
}

#[inline]
fn put<T: Pod>(payload: &mut [u8], at: usize, value: T) {
    payload[at..at + size_of::<T>()].copy_from_slice(bytes_of(&value));
}

/// The nearest whole number; halves go up.
#[inline]
pub(super) fn rounded(value: f64) -> f64 {
    libm::floor(value + 0.5)
}

impl Number {
    #[inline]
    pub fn size(self) -> usize {
        match self {
            Self::I8 | Self::U8 => 1,
            Self::I16 | Self::U16 => 2,
            Self::F32 | Self::I32 | Self::U32 => 4,
            Self::F64 => 8,
        }
    }

    #[inline]
    pub fn is_float(self) -> bool {
        matches!(self, Self::F32 | Self::F64)
    }

    /// The type of the same size that can hold a difference.
    pub fn signed(self) -> Self {
        match self {
            Self::U8 => Self::I8,
            Self::U16 => Self::I16,
            Self::U32 => Self::I32,
            signed => signed,
        }
    }

    #[inline]
    pub fn read(self, payload: &[u8], at: usize) -> f64 {
        match self {
            Self::F32 => get::<f32>(payload, at).into(),
            Self::F64 => get(payload, at),
            Self::I8 => get::<i8>(payload, at).into(),
            Self::U8 => get::<u8>(payload, at).into(),
            Self::I16 => get::<i16>(payload, at).into(),
            Self::U16 => get::<u16>(payload, at).into(),
            Self::I32 => get::<i32>(payload, at).into(),
            Self::U32 => get::<u32>(payload, at).into(),
        }
    }

    /// Writes the nearest value that the type has.
    #[inline]
    pub fn write(self, payload: &mut [u8], at: usize, value: f64) {
        match self {
            Self::F32 => put(payload, at, (value as f32).clamp(f32::MIN, f32::MAX)),
            Self::F64 => put(payload, at, value.clamp(f64::MIN, f64::MAX)),
            Self::I8 => put(payload, at, rounded(value) as i8),
            Self::U8 => put(payload, at, rounded(value) as u8),
            Self::I16 => put(payload, at, rounded(value) as i16),
            Self::U16 => put(payload, at, rounded(value) as u16),
            Self::I32 => put(payload, at, rounded(value) as i32),
            Self::U32 => put(payload, at, rounded(value) as u32),
        }
    }

    #[inline]
    pub fn read_array<const N: usize>(self, payload: &[u8], at: usize) -> [f64; N] {
        std::array::from_fn(|i| self.read(payload, at + i * self.size()))
    }

    #[inline]
    pub fn write_array(self, payload: &mut [u8], at: usize, values: [f64; 4]) {
        for (i, value) in values.into_iter().enumerate() {
            self.write(payload, at + i * self.size(), value);
        }
    }
}
