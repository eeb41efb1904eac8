//! Layouts of snapshots and inputs, and payloads to fit them.

use bytemuck::bytes_of;
use tickline::ffi::*;

use super::abi::Number;
use super::dice::Dice;

#[derive(Default)]
pub struct Shape {
    pub size: usize,
    /// Each `tl_field` or `tl_input_field`.
    pub fields: Vec<Vec<u8>>,
    /// Where the floats are.
    floats: Vec<(usize, Number)>,
    /// Whether a field was changed afterwards, so that the floats may lie elsewhere.
    pub is_damaged: bool,
    /// The `TL_MODE_` that it suits.
    pub mode: u32,
}

impl Shape {
    /// The state of a kind of entity. Those of different modes have different sizes.
    pub fn of_kind(dice: &mut Dice, mode: u32) -> Self {
        let mut shape = Self { mode, ..Self::default() };
        shape.size = match mode {
            TL_MODE_MOVER => size_of::<tl_mover>(),
            TL_MODE_TRAIN => size_of::<tl_train>(),
            TL_MODE_GAME_TIME => size_of::<tl_game_time>(),
            _ => {
                let (offset, precision) =
                    (shape.append(3, 4, Some(Number::F32)), dice.pick(&[0.01, 0.0]));
                let position = tl_field {
                    offset,
                    kind: TL_FIELD_F32,
                    count: 3,
                    precision,
                    ..Default::default()
                };
                shape.fields.push(bytes_of(&position).into());
                shape = shape.with_fields(dice, 3);
                shape.size.next_multiple_of(4) + 1 + mode as usize
            }
        };
        shape
    }

    pub fn of_snapshot(dice: &mut Dice) -> Self {
        Self::default().with_fields(dice, 6)
    }

    /// With fewer than `limit` more fields.
    fn with_fields(self, dice: &mut Dice, limit: usize) -> Self {
        let mut shape = self;
        for _ in 0..dice.below(limit) {
            let kinds = dice.pick(&[5, 9, TL_FIELD_PHASE_F64 as usize + 1]);
            let kind = dice.below(kinds) as u32;
            let (item_size, float) = match kind {
                TL_FIELD_F32 | TL_FIELD_QUAT_F32 | TL_FIELD_DEGREES_F32 | TL_FIELD_RADIANS_F32
                | TL_FIELD_PHASE_F32 => (4, Some(Number::F32)),
                TL_FIELD_F64 | TL_FIELD_QUAT_F64 | TL_FIELD_DEGREES_F64 | TL_FIELD_RADIANS_F64
                | TL_FIELD_PHASE_F64 => (8, Some(Number::F64)),
                TL_FIELD_I16 | TL_FIELD_U16 | TL_FIELD_WRAPPING16 => (2, None),
                TL_FIELD_I32 | TL_FIELD_U32 | TL_FIELD_WRAPPING32 => (4, None),
                _ => (1, None),
            };
            let is_quaternion = matches!(kind, TL_FIELD_QUAT_F32 | TL_FIELD_QUAT_F64);
            let count =
                if is_quaternion { dice.pick(&[1, 1, 2]) } else { dice.pick(&[3, 1, 2, 9]) };
            let (items, speeds) =
                if is_quaternion { (4 * count, 3 * count) } else { (count, count) };
            let flags = match kind {
                TL_FIELD_BYTES => dice.pick(&[0, TL_FIELD_FLAG_KEY]),
                _ => dice.pick(&[0, 0, 1, 3, TL_FIELD_FLAG_EXTRAPOLATE]),
            };
            shape.size += dice.pick(&[0, 0, 0, 1, 4]);
            let mut field = tl_field {
                offset: shape.append(items, item_size, float),
                kind,
                count: count as u32,
                flags,
                snap_distance: if kind == 0 { 0.0 } else { dice.pick(&[0.0, 0.0, 0.0, 5.0]) },
                tolerance: if kind == 0 { 0.0 } else { dice.pick(&[0.0, 0.1, f64::INFINITY]) },
                precision: if kind == 0 { 0.0 } else { dice.pick(&[0.0, 0.001, 3.0, 1e-8]) },
                ..Default::default()
            };
            if flags & TL_FIELD_FLAG_VELOCITY != 0 {
                let speed = float.unwrap_or(Number::F32);
                field.velocity_offset = shape.append(speeds, speed.size(), Some(speed));
            }
            shape.fields.push(bytes_of(&field).into());
        }
        shape.size = (shape.size + dice.pick(&[0, 0, 3, 40])).max(1);
        shape
    }

    pub fn of_input(dice: &mut Dice) -> Self {
        let mut shape = Self::default();
        for _ in 0..dice.below(6) {
            let (kind, count) = (1 + dice.below(8) as u32, 1 + dice.below(3));
            let offset = match kind {
                TL_INPUT_FIELD_HELD | TL_INPUT_FIELD_PRESS => shape.append(1, 1, None),
                TL_INPUT_FIELD_DELTA_F32 => shape.append(count, 4, Some(Number::F32)),
                TL_INPUT_FIELD_DELTA_F64 => shape.append(count, 8, Some(Number::F64)),
                TL_INPUT_FIELD_DELTA_I16 => shape.append(count, 2, None),
                TL_INPUT_FIELD_DELTA_I32 => shape.append(count, 4, None),
                _ => shape.append(count, 1, None),
            };
            let is_button = kind <= TL_INPUT_FIELD_PRESS;
            let mask = if is_button { u64::from(dice.byte() | 1) } else { 0 };
            let field =
                tl_input_field { kind, offset, count: count as u32, mask, ..Default::default() };
            shape.fields.push(bytes_of(&field).into());
        }
        shape.size = (shape.size + dice.pick(&[0, 0, 3, 70])).max(1);
        shape
    }

    fn append(&mut self, count: usize, size: usize, float: Option<Number>) -> u32 {
        let offset = self.size;
        self.size += count * size;
        let places = (offset..self.size).step_by(size);
        self.floats.extend(places.filter_map(|at| Some((at, float?))));
        offset as u32
    }

    /// Tame, all at one extreme, wild in one place, or any bytes at all.
    pub fn payload(&self, dice: &mut Dice, is_wild: bool) -> Vec<u8> {
        // Zeros are a mover, a train or a game time at rest.
        let seed = if self.mode >= TL_MODE_MOVER { 0 } else { dice.byte() };
        let mut payload: Vec<_> =
            (0..self.size).map(|at| (seed & 0xC3).rotate_left(at as u32)).collect();
        let scale = if is_wild && dice.one_in(2) { dice.wild_float() } else { 1.0 };
        for (index, &(at, number)) in self.floats.iter().enumerate() {
            let value = [0.5, -1.0, 0.0, 1.0, 0.25, -0.75, 0.9][(index + usize::from(seed)) % 7];
            number.write(number.word(value * scale), &mut payload[at..]);
        }
        if is_wild && scale == 1.0 {
            match self.floats.get(dice.below(self.floats.len() + 2)) {
                Some(&(at, number)) => {
                    number.write(number.word(dice.wild_float()), &mut payload[at..]);
                }
                None => payload.fill_with(|| dice.byte()),
            }
        }
        payload
    }

    pub fn is_finite(&self, payload: &[u8]) -> bool {
        let is_finite = |&(at, number): &(usize, Number)| {
            number.is_finite(payload.get(at..).unwrap_or_default())
        };
        self.is_damaged || self.floats.iter().all(is_finite)
    }
}
