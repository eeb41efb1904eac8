//! The modes whose state begins with a mover, a train or a game time.

use super::Mode;
use crate::layout::Layout;
use crate::motion::{Blend, GameTime, Heard, Mover, Pose, Sample, Train};
use crate::{Error, ErrorKind, Result};

/// The seconds over which an order that was heard late is blended in.
const BLEND_TIME: f64 = 0.25;

impl Mode {
    /// The bytes of the mover, train or game time that begins the state, if one does.
    pub fn motion_size(self) -> Option<usize> {
        match self {
            Self::Mover => Some(Mover::SIZE),
            Self::Train => Some(Train::SIZE),
            Self::GameTime => Some(GameTime::SIZE),
            Self::Interpolated | Self::Predicted | Self::Owned => None,
        }
    }

    #[inline]
    pub(super) fn is_timestamped(self) -> bool {
        self.motion_size().is_some()
    }
}

#[derive(Clone, Copy)]
enum Motion {
    Mover(Mover),
    Train(Train),
    GameTime(GameTime),
}

impl Motion {
    fn read(mode: Mode, state: &[u8]) -> Result<Self> {
        let bytes = &state[..mode.motion_size().unwrap_or(0)];
        match mode {
            Mode::Mover => Mover::from_bytes(bytes).map(Self::Mover),
            Mode::Train => Train::from_bytes(bytes).map(Self::Train),
            Mode::GameTime => GameTime::from_bytes(bytes).map(Self::GameTime),
            _ => Err(Error::new(ErrorKind::State, "entity", "is not a mover, train or game time")),
        }
    }
}

pub(super) fn check_layout(mode: Mode, layout: &Layout) -> Result<()> {
    let size = mode.motion_size().unwrap_or(0);
    if layout.payload_size() < size || layout.fields().iter().any(|field| field.offset < size) {
        let rule = "in this mode it must begin with the {} bytes of the motion, as no field";
        return Err(Error::argument("layout", rule).with(size));
    }
    Ok(())
}

#[inline]
pub(super) fn check_state(mode: Mode, state: &[u8]) -> Result<()> {
    if mode.is_timestamped() { Motion::read(mode, state).map(drop) } else { Ok(()) }
}

/// A game time gives its reading as the value, and its speed as the velocity.
pub(super) fn sample(mode: Mode, state: &[u8], blend: &Blend, time: f64) -> Result<Sample> {
    match Motion::read(mode, state)? {
        Motion::Mover(mover) => mover.sample_blended(blend, time),
        Motion::Train(train) => train.sample_blended(blend, time),
        Motion::GameTime(game) => {
            let (value, velocity) = game.sample_blended(blend, time)?;
            Ok(Sample { value, velocity, ..Sample::default() })
        }
    }
}

/// Replaces `held` with a newer state, so that what is drawn at `time` stays the same.
pub(super) fn receive(
    mode: Mode,
    (held, blend): (&mut [u8], &mut Blend),
    incoming: &[u8],
    time: f64,
) -> Result<()> {
    let heard = match (Motion::read(mode, held)?, Motion::read(mode, incoming)?) {
        (Motion::Mover(mut old), Motion::Mover(new)) => old.receive(blend, &new, time, BLEND_TIME),
        (Motion::Train(mut old), Motion::Train(new)) => old.receive(blend, &new, time, BLEND_TIME),
        (Motion::GameTime(mut old), Motion::GameTime(new)) => {
            old.receive(blend, &new, time, BLEND_TIME)
        }
        _ => Ok(Heard::Outdated),
    };
    // A lower revision in a newer snapshot is a motion that the game has made afresh.
    if heard? == Heard::Outdated {
        *blend = Blend { has_heard: true, ..Blend::default() };
    }
    held.copy_from_slice(incoming);
    Ok(())
}

/// `held` is empty for an entity whose own state says where it is.
pub(super) fn set_pose(held: &mut [Pose], pose: &Pose) -> Result<()> {
    let rule = "is not a mover or a train, so its state says where it is";
    let held = held.first_mut().ok_or_else(|| Error::new(ErrorKind::State, "entity", rule))?;
    // This checks it, and normalizes its rotation.
    *held = Pose::default().to_world(pose)?;
    Ok(())
}
