//! Inputs stored by tick, and what stands in for one that is missing.

use super::fields::Fields;
use crate::clock::View;
use crate::{Result, memory};

/// Where the input of a tick came from.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum InputSource {
    /// The player's input for this very tick.
    Player,
    /// The player's input for this tick, changed by the presses or deltas of one that was late.
    Carried,
    /// The input is missing: this is the last one, without its presses and deltas.
    Repeated,
    /// It has been missing for too long, or none has come yet: zeros, but for the last aim.
    #[default]
    Neutral,
}

/// What comes with the bytes of an input.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct InputInfo {
    /// Where the input came from.
    pub source: InputSource,
    /// What the player saw when pressing its button, or else in its last frame.
    pub view: View,
    /// The tick whose input had that view: an earlier one if a late press was carried.
    pub view_tick: i64,
    /// The server time at which that input arrived; for a missing one, the time of the tick. Zero
    /// on the client.
    pub arrived: f64,
    /// The round trip for lag compensation to allow, in seconds: the median, and more on a link that
    /// has lately stalled. `None` until it is measured, and on the client.
    pub round_trip: Option<f64>,
    /// The mean deviation of the round trip, in seconds.
    pub jitter: f64,
}

/// Turns an input into the stand-in for a tick that comes `missing_for` ticks after it.
pub(super) fn stand_in(
    fields: &Fields,
    input: &mut [u8],
    missing_for: i64,
    max_repeats: u32,
) -> InputSource {
    if missing_for <= max_repeats.into() {
        fields.clear(input, |roles| roles.press | roles.delta);
        InputSource::Repeated
    } else {
        fields.clear(input, |roles| !roles.aim);
        InputSource::Neutral
    }
}

/// Before any real tick, yet safe to subtract from one.
pub(super) const NO_TICK: i64 = i64::MIN / 2;

/// A ring of inputs, each with its metadata. A tick replaces the one a whole ring before it.
pub(super) struct History<T> {
    slots: Box<[(i64, T)]>,
    inputs: Box<[u8]>,
    input_size: usize,
}

impl<T: Copy + Default> History<T> {
    pub fn new(len: usize, input_size: usize) -> Result<Self> {
        Ok(Self {
            slots: memory::filled(len, (NO_TICK, T::default()))?,
            inputs: memory::filled(len * input_size, 0)?,
            input_size,
        })
    }

    pub fn len(&self) -> i64 {
        self.slots.len() as i64
    }

    fn index(&self, tick: i64) -> usize {
        tick.rem_euclid(self.len()) as usize
    }

    /// Whether the slot of `tick` holds neither it nor a later one.
    pub fn is_new(&self, tick: i64) -> bool {
        self.slots[self.index(tick)].0 < tick
    }

    /// Gives the room for the input of `tick`, to be filled.
    pub fn insert(&mut self, tick: i64, metadata: T) -> &mut [u8] {
        let index = self.index(tick);
        self.slots[index] = (tick, metadata);
        &mut self.inputs[index * self.input_size..][..self.input_size]
    }

    pub fn get(&self, tick: i64) -> Option<(T, &[u8])> {
        let index = self.index(tick);
        let (stored, metadata) = self.slots[index];
        (stored == tick)
            .then(|| (metadata, &self.inputs[index * self.input_size..][..self.input_size]))
    }

    pub fn get_mut(&mut self, tick: i64) -> Option<(&mut T, &mut [u8])> {
        let index = self.index(tick);
        let (stored, metadata) = &mut self.slots[index];
        let input = &mut self.inputs[index * self.input_size..][..self.input_size];
        (*stored == tick).then_some((metadata, input))
    }

    pub fn clear(&mut self) {
        self.slots.fill((NO_TICK, T::default()));
    }
}
