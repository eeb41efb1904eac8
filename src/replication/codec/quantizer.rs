//! A state as a row of 32-bit integers, called lanes.

use std::ops::Range;

use glam::{DQuat, DVec2, DVec3};

use super::model::ModelSize;
use super::prediction::CLASSES;
use super::vector::{BLOCK, Block};
use crate::layout::{Field, Layout, Number};
use crate::{Error, Result, memory};

/// A rotation vector is cut into steps of this many precisions. Its error, at most 0.87 of a step,
/// is then that of rounding a quaternion's three smallest parts.
const ROTATION_STEP: f64 = 4.0;
/// Fields past this many share the last one's statistics.
const MAX_GROUPS: usize = 8;
/// Blocks past this many share the last one's mixes.
const MAX_MIXED_BLOCKS: usize = 4;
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

/// Where in a model the statistics of a block's lanes are.
#[derive(Clone, Copy, Debug)]
pub(crate) struct BlockCoding {
    pub(super) lanes: usize,
    /// The first context of each lane, which the lanes of one field share.
    pub(super) contexts: Block,
    pub(super) mixes: usize,
}

#[derive(Debug)]
pub(crate) struct Quantizer {
    /// Each with its offset in the state.
    items: Vec<(usize, Coding)>,
    blocks: Box<[BlockCoding]>,
    lanes: usize,
}

impl Quantizer {
    /// It adds its statistics to `model`. `is_exact` ignores the fields' precisions.
    pub fn new(layout: &Layout, is_exact: bool, model: &mut ModelSize) -> Result<Self> {
        let items = memory::with_capacity(layout.payload_size())?;
        let mut this = Self { items, blocks: Box::default(), lanes: 0 };
        let mut field_ends = memory::with_capacity(layout.fields().len())?;
        for field in layout.fields().iter().filter(|field| field.is_blended()) {
            this.add_field(field, if is_exact { 0.0 } else { field.precision });
            field_ends.push(this.lanes);
        }
        layout.stepped_bytes().for_each(|bytes| this.add_bytes(bytes));

        let group =
            |lane: usize| field_ends.partition_point(|&end| end <= lane).min(MAX_GROUPS - 1);
        let context = |lane| (model.contexts + group(lane) * CLASSES) as i32;
        this.blocks = memory::built(this.lanes.div_ceil(BLOCK), |nth| {
            Ok(BlockCoding {
                lanes: BLOCK.min(this.lanes - nth * BLOCK),
                contexts: std::array::from_fn(|lane| context(nth * BLOCK + lane)),
                mixes: model.mixes + nth.min(MAX_MIXED_BLOCKS - 1),
            })
        })?;
        model.contexts += (group(this.lanes - 1) + 1) * CLASSES;
        model.mixes += this.blocks.len().min(MAX_MIXED_BLOCKS);
        Ok(this)
    }

    pub fn lanes(&self) -> usize {
        self.lanes
    }

    pub fn blocks(&self) -> &[BlockCoding] {
        &self.blocks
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
                    let turn =
                        DVec3::from_array([take(), take(), take()].map(f64::from)) * scale.recip();
                    if with_rotations {
                        number.write_array(state, at, rotation_by(turn).to_array());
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

/// The inverse of [`rotation_vector`]. Up to a little past half a turn, series in the angle's square
/// are within 1e-11 and need no root, sine or division.
#[inline]
fn rotation_by(turn: DVec3) -> DQuat {
    let square = turn.length_squared() / 4.0;
    if square > 2.6 {
        return DQuat::from_scaled_axis(turn);
    }
    const TERMS: [DVec2; 9] = {
        let (mut terms, mut nth) = ([DVec2::ONE; 9], 1);
        while nth < terms.len() {
            let (n, last) = (2.0 * nth as f64, terms[nth - 1]);
            terms[nth] = DVec2::new(-last.x / (n * (n - 1.0)), -last.y / (n * (n + 1.0)));
            nth += 1;
        }
        terms
    };
    let pair = |nth: usize| TERMS[nth] + TERMS[nth + 1] * square;
    let (fourth, eighth) = (square * square, square * square * (square * square));
    let high = pair(4) + pair(6) * fourth + TERMS[8] * eighth;
    let DVec2 { x: cosine, y: sinc } = pair(0) + pair(2) * fourth + high * eighth;
    DQuat::from_vec4((turn * (sinc / 2.0)).extend(cosine))
}
