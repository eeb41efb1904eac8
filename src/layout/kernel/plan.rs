//! A layout compiled into the steps that the kernels take.

use std::ops::Range;

use super::range::{Floats, RangeCheck, floats_of};
use crate::layout::number::Number;
use crate::layout::{Field, FieldKind, gaps_between};
use crate::{Result, memory};

/// Stepped bytes this close together are copied as one run, and what lies between is blended after.
const COPY_REACH: usize = 32;

/// What a step does. Steps are taken in this order, so one may spill into the bytes of a later one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Action {
    Copy,
    Curve,
    Line,
    Slerp,
    CurvedRotation,
    Angle,
    Integer,
    /// A Hermite curve through angles or integers, which is left to the scalar reference.
    Reference,
}

/// One action on `count` items in a row, all within the payload, as are their velocities.
#[derive(Clone, Copy, Debug)]
pub(super) struct Step {
    pub action: Action,
    pub kind: FieldKind,
    /// Whether its numbers are `f64`.
    pub is_wide: bool,
    pub at: usize,
    pub count: usize,
    pub velocity: usize,
}

/// The offsets of four `f32` that move in a straight line, and of a quaternion of `f32`.
#[derive(Clone, Copy, Debug)]
pub(super) struct Pose {
    pub line: usize,
    pub rotation: usize,
}

impl Pose {
    fn of(steps: &[Step]) -> Option<Self> {
        let shape = |step: &Step| (step.action, step.is_wide, step.count);
        let [line, rotation] = steps else { return None };
        let is_pose =
            [line, rotation].map(shape) == [(Action::Line, false, 4), (Action::Slerp, false, 1)];
        is_pose.then_some(Self { line: line.at, rotation: rotation.at })
    }
}

#[derive(Debug)]
pub(in crate::layout) struct Plan {
    pub(super) steps: Vec<Step>,
    /// The commonest plan of all, whose steps are taken in one pass.
    pub(super) pose: Option<Pose>,
    pub(super) range_check: RangeCheck,
}

impl Plan {
    /// The fields have been checked to lie within the payload.
    pub fn new(payload_size: usize, fields: &[Field]) -> Result<Self> {
        let floats = floats_of(fields)?;
        let blended = fields.iter().filter(|field| field.is_blended());
        let stepped = gaps_between(blended.clone(), payload_size)?;
        let mut steps = memory::with_capacity(stepped.len() + fields.len())?;
        steps.extend(stepped.into_iter().map(Step::copying).chain(blended.map(Step::blending)));
        steps.sort_unstable_by_key(|step| (step.action, step.at));
        steps.dedup_by(|next, step| step.absorb(next));
        steps.iter_mut().for_each(|step| step.widen(fields, &floats));
        Ok(Self {
            pose: Pose::of(&steps),
            steps,
            range_check: RangeCheck::new(payload_size, &floats)?,
        })
    }
}

fn action_of(field: &Field) -> Action {
    let (kind, curved) = (field.kind, field.hermite);
    match kind {
        FieldKind::F32 | FieldKind::F64 if curved => Action::Curve,
        FieldKind::F32 | FieldKind::F64 => Action::Line,
        _ if kind.is_rotation() && curved => Action::CurvedRotation,
        _ if kind.is_rotation() => Action::Slerp,
        _ if curved => Action::Reference,
        _ if kind.number().is_float() => Action::Angle,
        _ => Action::Integer,
    }
}

impl Step {
    fn copying(bytes: Range<usize>) -> Self {
        let (at, count) = (bytes.start, bytes.len());
        Self {
            action: Action::Copy,
            kind: FieldKind::Bytes,
            is_wide: false,
            at,
            count,
            velocity: 0,
        }
    }

    fn blending(field: &Field) -> Self {
        let Field { kind, offset: at, count, .. } = *field;
        let (is_wide, velocity) = (kind.number() == Number::F64, field.velocity.unwrap_or(0));
        Self { action: action_of(field), kind, is_wide, at, count, velocity }
    }

    pub fn as_curved_field(&self) -> Field {
        Field::new(self.at, self.kind, self.count).with_velocity(self.velocity).with_hermite()
    }

    fn end(&self) -> usize {
        self.at + self.count * self.kind.item_size()
    }

    fn velocity_end(&self) -> usize {
        self.velocity + self.count * self.kind.velocity_size()
    }

    /// Takes over the work of the next step, if the two make one run.
    fn absorb(&mut self, next: &Self) -> bool {
        let joins = (self.action, self.kind) == (next.action, next.kind)
            && match self.action {
                Action::Copy => next.at - self.end() <= COPY_REACH,
                Action::Curve | Action::CurvedRotation | Action::Reference => {
                    next.at == self.end() && next.velocity == self.velocity_end()
                }
                _ => next.at == self.end(),
            };
        if joins {
            self.count = (next.end() - self.at) / self.kind.item_size();
        }
        joins
    }

    /// Three floats cost twice as much as four, so take in a neighbour that a later step rewrites.
    /// It must be a float: other bytes may look like subnormal numbers, which are slow.
    fn widen(&mut self, fields: &[Field], floats: &[Floats]) {
        if !matches!(self.action, Action::Line | Action::Curve) || self.count % 4 != 3 {
            return;
        }
        let (number, action) = (self.kind.number(), self.action);
        let mut rewritten = fields.iter().filter(|field| {
            field.is_blended() && field.kind.number() == number && action_of(field) > action
        });
        let is_float =
            |at: usize| floats.iter().any(|run| run.number == number && run.bytes.contains(&at));
        let last_byte = self.velocity_end() + number.size() - 1;
        if rewritten.clone().any(|field| field.offset == self.end())
            && (action == Action::Line || is_float(self.velocity_end()) && is_float(last_byte))
        {
            self.count += 1;
        } else if action == Action::Line && rewritten.any(|field| field.bytes().end == self.at) {
            self.at -= number.size();
            self.count += 1;
        }
    }
}
