//! Where in a state its position and rotation lie.

use crate::layout::{Field, FieldKind, Layout};
use crate::motion::Pose;
use crate::{Error, Result};

/// Which field of a layout plays a part.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum FieldChoice {
    /// The one nearest the start of the state that suits, if any does.
    #[default]
    First,
    /// The one at this offset.
    At(usize),
    /// None.
    None,
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct PoseFields {
    pub position: Option<Field>,
    pub rotation: Option<Field>,
}

impl PoseFields {
    pub fn find(layout: &Layout, position: FieldChoice, rotation: FieldChoice) -> Result<Self> {
        let fields = layout.fields();
        let choose = |choice, subject, rule, suits: &dyn Fn(&Field) -> bool| {
            let mut suitable = fields.iter().copied().filter(|field| !field.key && suits(field));
            match choice {
                FieldChoice::First => Ok(suitable.min_by_key(|field| field.offset)),
                FieldChoice::None => Ok(None),
                FieldChoice::At(offset) => match suitable.find(|field| field.offset == offset) {
                    None => Err(Error::argument(subject, rule).with(offset)),
                    found => Ok(found),
                },
            }
        };
        let is_position = |field: &Field| {
            matches!((field.kind, field.count), (FieldKind::F32 | FieldKind::F64, 2 | 3))
                && fields.iter().all(|other| other.velocity != Some(field.offset))
        };
        let is_rotation = |field: &Field| field.kind.is_rotation() && field.count == 1;
        let rules =
            ["no field of two or three floats is at byte {}", "no quaternion is at byte {}"];
        Ok(Self {
            position: choose(position, "position", rules[0], &is_position)?,
            rotation: choose(rotation, "rotation", rules[1], &is_rotation)?,
        })
    }

    pub fn expect_position(&self, purpose: &'static str) -> Result<()> {
        let rule = "a kind needs a position: a field of two or three floats";
        self.position.map(drop).ok_or_else(|| Error::argument(purpose, rule))
    }

    pub fn read(&self, state: &[u8]) -> Pose {
        let mut pose = Pose::default();
        let read = |field: Field, offset: usize, values: &mut [f64]| {
            let number = field.kind.number();
            let offsets = (offset..).step_by(number.size());
            values.iter_mut().zip(offsets).for_each(|(value, at)| *value = number.read(state, at));
        };
        self.each_vector(&mut pose, read);
        pose
    }

    pub fn write(&self, mut pose: Pose, state: &mut [u8]) {
        self.each_vector(&mut pose, |field, offset, values| {
            let number = field.kind.number();
            let offsets = (offset..).step_by(number.size());
            values.iter().zip(offsets).for_each(|(&value, at)| number.write(state, at, value));
        });
    }

    /// Takes a state from its parent's space into the world. One too far out stays as it is.
    pub fn move_to_world(&self, parent: &Pose, state: &mut [u8]) {
        if let Ok(pose) = parent.to_world(&self.read(state)) {
            self.write(pose, state);
        }
    }

    /// The inverse of [`Self::move_to_world`].
    pub fn move_to_local(&self, parent: &Pose, state: &mut [u8]) {
        if let Ok(pose) = parent.to_local(&self.read(state)) {
            self.write(pose, state);
        }
    }

    fn each_vector(&self, pose: &mut Pose, mut visit: impl FnMut(Field, usize, &mut [f64])) {
        if let Some(field) = self.position {
            visit(field, field.offset, &mut pose.position[..field.count]);
            if let Some(offset) = field.velocity {
                visit(field, offset, &mut pose.velocity[..field.count]);
            }
        }
        if let Some(field) = self.rotation {
            visit(field, field.offset, &mut pose.rotation);
            if let Some(offset) = field.velocity {
                visit(field, offset, &mut pose.angular_velocity);
            }
        }
    }
}
