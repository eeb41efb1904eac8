//! What the bytes of an input mean, and the arithmetic on them.

use std::ops::Range;

use super::config::{MAX_INPUT_FIELDS, MAX_INPUT_SIZE};
use super::field::{DeltaKind, InputField};
use super::quantize::{self, FloatKind, Quantizer};
use crate::error::within_limit;
use crate::{Error, ErrorKind, Result, memory};

/// Which bits of one byte play which part. The others keep their last value.
#[derive(Clone, Copy, Default)]
pub(super) struct Roles {
    pub held: u8,
    pub press: u8,
    pub aim: u8,
    pub delta: u8,
}

/// The lower the rank of a button, the stronger its claim to the view.
pub(super) type Rank = (bool, usize);

/// What the two ends compare of their inputs.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Signature {
    pub input_size: usize,
    /// Of the roles of every bit.
    pub digest: u8,
    /// Of the quantized floats, if there are any.
    pub precisions: Option<u32>,
}

/// A checked list of fields. Its methods take inputs of exactly its size.
pub(super) struct Fields {
    list: Vec<InputField>,
    roles: Box<[Roles]>,
    quantizers: Vec<Quantizer>,
    signature: Signature,
}

impl Fields {
    pub fn new(input_size: usize, fields: &[InputField]) -> Result<Self> {
        within_limit("input_size", input_size, 1, MAX_INPUT_SIZE)?;
        within_limit("field_count", fields.len(), 0, MAX_INPUT_FIELDS)?;
        let mut roles = memory::filled(input_size, Roles::default())?;
        for (index, &field) in fields.iter().enumerate() {
            let refused = |rule| Error::argument("fields[{}]", rule).with(index);
            let (offset, size) = field.extent();
            if size == 0 {
                return Err(refused("is empty: its mask or count is zero"));
            }
            let end = offset.saturating_add(size);
            let bytes = roles.get_mut(offset..end).ok_or_else(|| {
                refused("ends at byte {}, but the input has {}").with(end).with(input_size)
            })?;
            for (nth, byte) in bytes.iter_mut().enumerate() {
                if (byte.held | byte.press | byte.aim | byte.delta) & field.bits(nth) != 0 {
                    return Err(refused("overlaps an earlier field in byte {}").with(offset + nth));
                }
                *match field {
                    InputField::Held { .. } => &mut byte.held,
                    InputField::Press { .. } => &mut byte.press,
                    InputField::Aim { .. } => &mut byte.aim,
                    InputField::Delta { .. } => &mut byte.delta,
                    InputField::Quantized { .. } => break,
                } |= field.bits(nth);
            }
        }
        let mut list = memory::with_capacity(fields.len())?;
        list.extend_from_slice(fields);
        let masks = roles.iter().flat_map(|byte| [byte.held, byte.press, byte.aim, byte.delta]);
        let digest = masks.fold(0, |digest, mask| (digest * 31 + u32::from(mask)) % 251) as u8;
        let signature = Signature { input_size, digest, precisions: None };
        let mut checked = Self { list, roles, quantizers: Vec::new(), signature };
        checked.quantizers = checked.list_quantizers()?;
        checked.signature.precisions = quantize::digest(&checked.quantizers);
        Ok(checked)
    }

    /// In the order of their offsets.
    fn list_quantizers(&self) -> Result<Vec<Quantizer>> {
        let mut all: Vec<Quantizer> = Vec::new();
        for (index, &field) in self.list.iter().enumerate() {
            let InputField::Quantized { offset, kind, count, precision } = field else { continue };
            let refused = |rule| Error::argument("fields[{}]", rule).with(index);
            if !(1e-12..=1e9).contains(&precision) {
                return Err(refused("needs a precision from 1e-12 to 1e9, not {}").with(precision));
            }
            let as_delta = if kind == FloatKind::F32 { DeltaKind::F32 } else { DeltaKind::F64 };
            for offset in (offset..).step_by(kind.size()).take(count) {
                let at = offset..offset + kind.size();
                let is_delta = self.deltas().any(|delta| delta == (as_delta, at.clone()));
                let roles = &self.roles[at.clone()];
                let is_whole = roles.iter().all(|byte| {
                    byte.held | byte.press | byte.delta == 0 && byte.aim == roles[0].aim
                });
                let is_taken =
                    all.iter().any(|it| it.offset < at.end && offset < it.offset + it.kind.size());
                if is_taken || !(is_delta || is_whole) {
                    let rule = "has a float at byte {} that another field uses in another way";
                    return Err(refused(rule).with(offset));
                }
                all.push(Quantizer { offset, kind, precision, is_delta });
            }
        }
        all.sort_by_key(|quantizer| quantizer.offset);
        Ok(all)
    }

    /// Whether any bit of a press is set.
    pub fn has_press(&self, input: &[u8]) -> bool {
        self.roles.iter().zip(input).any(|(roles, byte)| roles.press & byte != 0)
    }

    /// Turns an input into the form in which the client stores and sends it.
    pub fn pack(&self, input: &mut [u8]) {
        self.quantizers.iter().for_each(|quantizer| quantizer.pack(input));
    }

    pub fn unpack(&self, input: &mut [u8]) {
        self.quantizers.iter().for_each(|quantizer| quantizer.unpack(input));
    }

    /// Starts the deltas of `next` at what packing drops from those of `input`.
    pub fn carry_remainders(&self, input: &[u8], next: &mut [u8]) {
        let deltas = self.quantizers.iter().filter(|quantizer| quantizer.is_delta);
        deltas.for_each(|quantizer| quantizer.carry_remainder(input, next));
    }

    pub fn expect_packable(&self, input: &[u8]) -> Result<()> {
        self.quantizers.iter().try_for_each(|quantizer| quantizer.check(input))
    }

    pub fn input_size(&self) -> usize {
        self.roles.len()
    }

    pub fn signature(&self) -> Signature {
        self.signature
    }

    pub fn roles(&self) -> &[Roles] {
        &self.roles
    }

    pub fn blank(&self) -> Result<Box<[u8]>> {
        memory::filled(self.input_size(), 0)
    }

    pub fn expect_size(&self, given: usize) -> Result<()> {
        if given == self.input_size() {
            return Ok(());
        }
        let rule = "is {} bytes, but the input size is {}";
        Err(Error::new(ErrorKind::Buffer, "input", rule).with(given).with(self.input_size()))
    }

    /// Fails unless the other end describes its inputs as we do.
    pub fn expect_same(&self, theirs: Signature) -> Result<()> {
        if theirs.input_size != self.input_size() {
            let rule = "this end's inputs are {} bytes, but the other end's are {}";
            let error = Error::new(ErrorKind::Mismatch, "input_size", rule);
            return Err(error.with(self.input_size()).with(theirs.input_size));
        }
        if theirs != self.signature {
            let rule = "the two ends were created with different ones";
            return Err(Error::new(ErrorKind::Mismatch, "fields", rule));
        }
        Ok(())
    }

    fn deltas(&self) -> impl Iterator<Item = (DeltaKind, Range<usize>)> {
        let runs = self.list.iter().filter_map(|field| match *field {
            InputField::Delta { offset, kind, count } => Some((offset, kind, count)),
            _ => None,
        });
        runs.flat_map(|(offset, kind, count)| {
            (0..count)
                .map(move |i| (kind, offset + i * kind.size()..offset + (i + 1) * kind.size()))
        })
    }

    /// The offset of the first delta that is NaN or infinite.
    pub fn non_finite_delta(&self, input: &[u8]) -> Option<usize> {
        // Any count of steps is a number, and `expect_packable` checks the floats that they come from.
        let is_quantized = |offset| self.quantizers.iter().any(|it| it.offset == offset);
        let found = self.deltas().find(|(kind, at)| {
            !kind.read(&input[at.clone()]).is_finite() && !is_quantized(at.start)
        });
        found.map(|(_, at)| at.start)
    }

    pub fn expect_finite_deltas(&self, input: &[u8]) -> Result<()> {
        let refused =
            |offset| Error::argument("input", "the delta at byte {} is not finite").with(offset);
        self.non_finite_delta(input).map(refused).map_or(Ok(()), Err)
    }

    pub fn add_deltas(&self, total: &mut [u8], more: &[u8]) {
        for (kind, at) in self.deltas() {
            let sum = kind.read(&total[at.clone()]) + kind.read(&more[at.clone()]);
            kind.write_saturating(sum, &mut total[at]);
        }
    }

    /// Whether any of the bits that `part` picks is set.
    pub fn any(&self, input: &[u8], part: impl Fn(Roles) -> u8) -> bool {
        input.iter().zip(&self.roles).any(|(byte, &roles)| byte & part(roles) != 0)
    }

    /// Clears the bits that `part` picks.
    pub fn clear(&self, input: &mut [u8], part: impl Fn(Roles) -> u8) {
        for (byte, &roles) in input.iter_mut().zip(&self.roles) {
            *byte &= !part(roles);
        }
    }

    /// Copies the bits that `part` picks.
    pub fn copy(&self, target: &mut [u8], source: &[u8], part: impl Fn(Roles) -> u8) {
        for ((byte, new), &roles) in target.iter_mut().zip(source).zip(&self.roles) {
            *byte = *byte & !part(roles) | new & part(roles);
        }
    }

    /// The best rank among the buttons that are down in `now` and were not `before`.
    pub fn rank_of_new_button(&self, before: &[u8], now: &[u8]) -> Option<Rank> {
        let rank = |(index, &field): (usize, &InputField)| {
            let is_held = match field {
                InputField::Held { .. } => true,
                InputField::Press { .. } => false,
                _ => return None,
            };
            let (offset, size) = field.extent();
            let went_down =
                |nth: usize| now[offset + nth] & !before[offset + nth] & field.bits(nth) != 0;
            (0..size).any(went_down).then_some((is_held, index))
        };
        self.list.iter().enumerate().filter_map(rank).min()
    }
}
