//! A state as a row of 32-bit integers, called lanes.

use std::ops::Range;

use glam::{DQuat, DVec3};

use crate::layout::{Field, Layout, Number};
use crate::{Error, Result, memory};

/// A rotation vector is cut into steps of this many precisions. Its error, at most 0.87 of a step,
/// is then that of rounding a quaternion's three smallest parts.
const ROTATION_STEP: f64 = 4.0;
/// Fields past this many share the last one's statistics.
const MAX_GROUPS: usize = 8;
const LANE: usize = size_of::<i32>();

#[derive(Clone, Copy, Debug)]
enum Coding {
    /// Up to four bytes, as they are.
    Bytes(usize),
    /// A number, times this and rounded.
    Scaled(Number, f64),
    /// A quaternion's axis times its radians, times this and rounded: three lanes.
    Rotation(Number, f64),
}

/// Lanes that are coded with the same statistics.
#[derive(Clone, Debug)]
pub(crate) struct Group {
    pub lanes: Range<usize>,
    /// Its place among the groups of the whole schema.
    pub index: usize,
}

#[derive(Debug)]
pub(crate) struct Quantizer {
    /// Each with its offset in the state.
    items: Vec<(usize, Coding)>,
    groups: Vec<Group>,
    lanes: usize,
}

impl Quantizer {
    /// Its groups are numbered from `first_group`. `is_exact` ignores the fields' precisions.
    pub fn new(layout: &Layout, is_exact: bool, first_group: usize) -> Result<Self> {
        let items = memory::with_capacity(layout.payload_size())?;
        let mut this = Self { items, groups: memory::with_capacity(MAX_GROUPS)?, lanes: 0 };
        for field in layout.fields().iter().filter(|field| field.is_blended()) {
            this.add_field(field, if is_exact { 0.0 } else { field.precision });
            this.end_group(first_group);
        }
        layout.stepped_bytes().for_each(|bytes| this.add_bytes(bytes));
        this.end_group(first_group);
        Ok(this)
    }

    pub fn lanes(&self) -> usize {
        self.lanes
    }

    pub fn groups(&self) -> &[Group] {
        &self.groups
    }

    /// Refuses a state with a number that is too many precisions from zero for a lane.
    #[inline]
    pub fn check(&self, state: &[u8]) -> Result<()> {
        for &(at, coding) in &self.items {
            if let Coding::Scaled(number, scale) = coding
                && (number.read(state, at) * scale).abs() > i32::MAX.into()
            {
                let rule = "has {} at byte {}, but its precision reaches only {}";
                let error = Error::argument("state", rule).with(number.read(state, at)).with(at);
                return Err(error.with(f64::from(i32::MAX) / scale));
            }
        }
        Ok(())
    }

    #[inline]
    pub fn quantize(&self, state: &[u8], lanes: &mut [i32]) {
        let mut next = 0;
        let mut put = |value| {
            lanes[next] = value;
            next += 1;
        };
        for &(at, coding) in &self.items {
            match coding {
                Coding::Bytes(len) => {
                    let mut bytes = [0; LANE];
                    bytes[..len].copy_from_slice(&state[at..at + len]);
                    put(i32::from_le_bytes(bytes));
                }
                Coding::Scaled(number, scale) => put(nearest(number.read(state, at) * scale)),
                Coding::Rotation(number, scale) => {
                    let turn = rotation_vector(DQuat::from_array(number.read_array(state, at)));
                    (turn * scale).to_array().map(nearest).into_iter().for_each(&mut put);
                }
            }
        }
    }

    #[inline]
    pub fn restore(&self, lanes: &[i32], state: &mut [u8]) {
        self.restore_items(lanes, state, true);
    }

    /// Leaves rounded rotations as they are, since they cost the most.
    pub fn restore_but_rotations(&self, lanes: &[i32], state: &mut [u8]) {
        self.restore_items(lanes, state, false);
    }

    #[inline(always)]
    fn restore_items(&self, lanes: &[i32], state: &mut [u8], with_rotations: bool) {
        let mut next = 0;
        let mut take = || {
            next += 1;
            lanes[next - 1]
        };
        for &(at, coding) in &self.items {
            match coding {
                Coding::Bytes(len) => {
                    state[at..at + len].copy_from_slice(&take().to_le_bytes()[..len]);
                }
                // Dividing gives round values back exactly, where multiplying by 0.01 would not.
                Coding::Scaled(number, scale) => number.write(state, at, f64::from(take()) / scale),
                Coding::Rotation(number, scale) => {
                    let turn = DVec3::from_array([take(), take(), take()].map(f64::from)) / scale;
                    if with_rotations {
                        number.write_array(state, at, DQuat::from_scaled_axis(turn).to_array());
                    }
                }
            }
        }
    }

    fn add_field(&mut self, field: &Field, precision: f64) {
        let number = field.kind.number();
        for (at, _) in field.items() {
            let is_rounded = precision > if number.is_float() { 0.0 } else { 1.0 };
            if is_rounded && field.kind.is_rotation() {
                self.add(at, Coding::Rotation(number, 1.0 / (ROTATION_STEP * precision)));
            } else if is_rounded {
                self.add(at, Coding::Scaled(number, 1.0 / precision));
            } else if matches!(number, Number::I8 | Number::I16) {
                self.add(at, Coding::Scaled(number, 1.0));
            } else {
                self.add_bytes(at..at + field.kind.item_size());
            }
        }
    }

    fn add_bytes(&mut self, bytes: Range<usize>) {
        for at in bytes.clone().step_by(LANE) {
            self.add(at, Coding::Bytes(LANE.min(bytes.end - at)));
        }
    }

    fn add(&mut self, at: usize, coding: Coding) {
        self.items.push((at, coding));
        self.lanes += if matches!(coding, Coding::Rotation(..)) { 3 } else { 1 };
    }

    fn end_group(&mut self, first_group: usize) {
        let (start, count) =
            (self.groups.last().map_or(0, |last| last.lanes.end), self.groups.len());
        if count == MAX_GROUPS {
            self.groups[count - 1].lanes.end = self.lanes;
        } else if start < self.lanes {
            self.groups.push(Group { lanes: start..self.lanes, index: first_group + count });
        }
    }
}

#[inline]
fn nearest(value: f64) -> i32 {
    (value + 0.5_f64.copysign(value)) as i32
}

/// The shorter way round. The quaternion need not have length 1, and all zeros mean no rotation.
#[inline]
fn rotation_vector(rotation: DQuat) -> DVec3 {
    let sine = libm::sqrt(rotation.xyz().length_squared());
    if sine < 1e-100 {
        return DVec3::ZERO;
    }
    rotation.xyz() * (2.0 * libm::atan2(sine, rotation.w.abs()) / sine).copysign(rotation.w)
}
