//! What the bytes of a payload mean, and so how to blend, extrapolate and compare them.
//!
//! Within the crate, every payload passed to a [`Layout`] has been checked to be of its size.

mod blend;
mod compare;
mod field;
mod kernel;
mod math;
mod number;
mod offset;
pub(crate) mod rotation;
mod rules;
mod validate;

use std::ops::Range;

pub use field::{Field, FieldKind};
pub use kernel::Simd;
pub(crate) use kernel::{
    BlendList, Blender, MIN_RUN, prefetch, prefetch_address, prefetch_for_later,
};
pub(crate) use math::{lerp, slerp, smoothstep};
pub(crate) use number::Number;
pub(crate) use rules::{blended_change, blended_rotation, extrapolation};

use crate::error::within_limit;
use crate::{Error, ErrorKind, Result, memory};

/// The most bytes that a payload may have.
pub const MAX_PAYLOAD_SIZE: usize = 65_536;
/// The most fields that a layout may have.
pub const MAX_FIELDS: usize = 1024;
/// The furthest from zero that an `f32` of a field may be. Beyond it, a blend could overflow.
pub const MAX_F32: f32 = 1e18;
/// The furthest from zero that an `f64` of a field may be.
pub const MAX_F64: f64 = 1e150;

/// The size of a payload and its fields. Bytes that no field describes are stepped.
#[derive(Debug)]
pub struct Layout {
    payload_size: usize,
    fields: Box<[Field]>,
    /// The bytes that no field describes.
    gaps: Vec<Range<usize>>,
    /// The keys, and the fields with a snap distance.
    guards: Vec<Field>,
    extrapolates: bool,
    has_curves: bool,
    plan: kernel::Plan,
}

impl Layout {
    /// Checks the fields, which may come in any order. An error names the index of the one at fault.
    pub fn new(payload_size: usize, fields: &[Field]) -> Result<Self> {
        within_limit("payload_size", payload_size, 1, MAX_PAYLOAD_SIZE)?;
        within_limit("field_count", fields.len(), 0, MAX_FIELDS)?;
        validate::check_fields(payload_size, fields)?;
        let is_guard = |field: &&Field| field.key || field.snap_distance > 0.0;
        let mut guards = memory::with_capacity(fields.iter().filter(is_guard).count())?;
        guards.extend(fields.iter().filter(is_guard));
        Ok(Self {
            guards,
            extrapolates: fields.iter().any(|field| field.velocity.is_some() || field.extrapolate),
            has_curves: fields.iter().any(|field| field.hermite),
            plan: kernel::Plan::new(payload_size, fields)?,
            payload_size,
            fields: memory::built(fields.len(), |index| Ok(fields[index]))?,
            gaps: gaps_between(fields.iter(), payload_size)?,
        })
    }

    /// A copy, or an error if there is no memory for one.
    pub fn try_clone(&self) -> Result<Self> {
        Self::new(self.payload_size, &self.fields)
    }

    /// The size of a payload in bytes.
    #[inline]
    pub fn payload_size(&self) -> usize {
        self.payload_size
    }

    /// The fields, in the order in which they were given.
    pub fn fields(&self) -> &[Field] {
        &self.fields
    }

    /// Refuses a payload of `len` bytes unless that is the layout's size.
    #[inline]
    pub(crate) fn check_size(&self, subject: &'static str, len: usize) -> Result<()> {
        if len == self.payload_size {
            return Ok(());
        }
        let rule = "has {} bytes, but a payload of this layout has {}";
        Err(Error::new(ErrorKind::Buffer, subject, rule).with(len).with(self.payload_size))
    }

    /// The runs of bytes that are never blended.
    pub(crate) fn stepped_bytes(&self) -> impl Iterator<Item = Range<usize>> {
        let fields = self.fields.iter().filter(|field| !field.is_blended());
        fields.map(Field::bytes).chain(self.gaps.iter().cloned())
    }

    /// Whether any field moves on when snapshots stop.
    #[inline]
    pub(crate) fn extrapolates(&self) -> bool {
        self.extrapolates
    }

    /// Whether a blend depends on the seconds between its payloads.
    #[inline]
    pub(crate) fn has_curves(&self) -> bool {
        self.has_curves
    }

    fn blended_fields(&self) -> impl Iterator<Item = &Field> {
        self.fields.iter().filter(|field| field.is_blended())
    }
}

/// The runs of a payload's bytes that none of `fields` covers, in order.
fn gaps_between<'a>(
    fields: impl Iterator<Item = &'a Field> + Clone,
    payload_size: usize,
) -> Result<Vec<Range<usize>>> {
    let mut runs = memory::with_capacity(fields.clone().count() + 1)?;
    runs.extend(fields.map(Field::bytes));
    runs.push(payload_size..payload_size);
    runs.sort_unstable_by_key(|run| run.start);
    let mut covered = 0;
    runs.retain_mut(|run| {
        (*run, covered) = (covered..run.start, run.end);
        run.start < run.end
    });
    Ok(runs)
}
