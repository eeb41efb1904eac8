//! What the bytes of an input mean, and the arithmetic on them.

use std::ops::Range;

use super::config::{MAX_INPUT_FIELDS, MAX_INPUT_SIZE};
use crate::error::within_limit;
use crate::{Error, ErrorKind, Result, memory};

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
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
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
}

impl InputField {
    /// Where the field starts, and how many bytes it reaches over.
    fn extent(self) -> (usize, usize) {
        match self {
            Self::Held { offset, mask } | Self::Press { offset, mask } => {
                (offset, (u64::BITS - mask.leading_zeros()).div_ceil(8) as usize)
            }
            Self::Aim { offset, size } => (offset, size),
            Self::Delta { offset, kind, count } => (offset, count.saturating_mul(kind.size())),
        }
    }

    /// The bits that it owns in its `nth` byte.
    fn bits(self, nth: usize) -> u8 {
        match self {
            Self::Held { mask, .. } | Self::Press { mask, .. } => mask.to_le_bytes()[nth],
            Self::Aim { .. } | Self::Delta { .. } => u8::MAX,
        }
    }
}

impl DeltaKind {
    fn size(self) -> usize {
        match self {
            Self::I8 => 1,
            Self::I16 => 2,
            Self::F32 | Self::I32 => 4,
            Self::F64 => 8,
        }
    }

    fn read(self, bytes: &[u8]) -> f64 {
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

    fn write_saturating(self, value: f64, bytes: &mut [u8]) {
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
#[derive(Clone, Copy)]
pub(super) struct Signature {
    pub input_size: usize,
    /// Of the roles of every bit.
    pub digest: u8,
}

/// A checked list of fields. Its methods take inputs of exactly its size.
pub(super) struct Fields {
    list: Vec<InputField>,
    roles: Box<[Roles]>,
    digest: u8,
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
                } |= field.bits(nth);
            }
        }
        let mut list = memory::with_capacity(fields.len())?;
        list.extend_from_slice(fields);
        let masks = roles.iter().flat_map(|byte| [byte.held, byte.press, byte.aim, byte.delta]);
        let digest = masks.fold(0, |digest, mask| (digest * 31 + u32::from(mask)) % 251) as u8;
        Ok(Self { list, roles, digest })
    }

    pub fn input_size(&self) -> usize {
        self.roles.len()
    }

    pub fn signature(&self) -> Signature {
        Signature { input_size: self.input_size(), digest: self.digest }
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
        if theirs.digest != self.digest {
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
        let found = self.deltas().find(|(kind, at)| !kind.read(&input[at.clone()]).is_finite());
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
