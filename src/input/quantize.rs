//! Floats of an input that are stored and sent as whole numbers of steps.

use crate::{Error, Result};

/// The little-endian number type of an [`InputField::Quantized`](super::InputField::Quantized).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum FloatKind {
    /// `f32`, within 2^30 steps of zero.
    F32,
    /// `f64`, within 2^53 steps of zero.
    F64,
}

impl FloatKind {
    pub(super) fn size(self) -> usize {
        if self == Self::F32 { 4 } else { 8 }
    }
}

/// One float of an input. Its packed form is its count of steps, zigzag-coded in the same bytes, so
/// that a small change touches only the low ones.
#[derive(Clone, Copy)]
pub(super) struct Quantizer {
    pub offset: usize,
    pub kind: FloatKind,
    pub precision: f64,
    pub is_delta: bool,
}

impl Quantizer {
    pub fn check(self, input: &[u8]) -> Result<()> {
        let (value, limit) = (self.float(input), self.max_steps() * self.precision);
        if value.abs() <= limit {
            return Ok(());
        }
        let rule = "the number at byte {} is {}, but its precision allows up to {}";
        Err(Error::argument("input", rule).with(self.offset).with(value).with(limit))
    }

    pub fn pack(self, input: &mut [u8]) {
        let steps = self.steps(input) as i64;
        self.set_bits(input, (steps << 1 ^ steps >> 63) as u64);
    }

    pub fn unpack(self, input: &mut [u8]) {
        let zigzag = self.bits(input);
        let steps = (zigzag >> 1) as i64 ^ -((zigzag & 1) as i64);
        self.set_float(input, steps as f64 * self.precision);
    }

    /// Writes to `next` what packing drops of `input`, so that slow movement still adds up.
    pub fn carry_remainder(self, input: &[u8], next: &mut [u8]) {
        let remainder = self.float(input) - self.steps(input) * self.precision;
        self.set_float(next, remainder.clamp(-self.precision, self.precision));
    }

    /// Ties go to even, or a remainder of half a step would swing to and fro for ever.
    fn steps(self, input: &[u8]) -> f64 {
        let steps = (self.float(input) / self.precision).round_ties_even();
        steps.clamp(-self.max_steps(), self.max_steps())
    }

    fn max_steps(self) -> f64 {
        (if self.kind == FloatKind::F32 { 1_u64 << 30 } else { 1 << 53 }) as f64
    }

    fn float(self, input: &[u8]) -> f64 {
        match self.kind {
            FloatKind::F32 => f32::from_bits(self.bits(input) as u32).into(),
            FloatKind::F64 => f64::from_bits(self.bits(input)),
        }
    }

    fn set_float(self, input: &mut [u8], value: f64) {
        match self.kind {
            FloatKind::F32 => self.set_bits(input, (value as f32).to_bits().into()),
            FloatKind::F64 => self.set_bits(input, value.to_bits()),
        }
    }

    fn bits(self, input: &[u8]) -> u64 {
        let (mut bytes, size) = ([0; 8], self.kind.size());
        bytes[..size].copy_from_slice(&input[self.offset..][..size]);
        u64::from_le_bytes(bytes)
    }

    fn set_bits(self, input: &mut [u8], bits: u64) {
        let size = self.kind.size();
        input[self.offset..][..size].copy_from_slice(&bits.to_le_bytes()[..size]);
    }
}

/// FNV-1a over each float's offset, size and precision; `None` if there are none.
pub(super) fn digest(quantizers: &[Quantizer]) -> Option<u32> {
    let words = quantizers
        .iter()
        .flat_map(|it| [it.offset as u64, it.kind.size() as u64, it.precision.to_bits()]);
    let step = |hash: u32, byte| (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193);
    (!quantizers.is_empty()).then(|| words.flat_map(u64::to_le_bytes).fold(0x811C_9DC5, step))
}
