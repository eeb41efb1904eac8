//! Pause and slow motion, as a function of a network time that never pauses.

use bytemuck::{Pod, Zeroable};

use super::INSTANT;
use super::blend::{Blend, Heard};
use super::history::{Change, History, Order};
use super::timeline::Timeline;
use crate::Result;
use crate::clock::Frame;
use crate::error::in_range;
use crate::time::valid_time;

const MAX_SPEED: f64 = 1e6;

/// The replicated game speed, with its last four changes. By default game time is server time.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct GameTime(History<SpeedChange, 4>);

impl GameTime {
    /// The length of [`Self::to_bytes`], in every version.
    pub const SIZE: usize = 104;

    /// A game clock that reads `game_time` at server time `time`, and runs at `speed`.
    pub fn new(time: f64, game_time: f64, speed: f64) -> Result<Self> {
        let change = SpeedChange { start: valid_time("time", time)?, game_time, speed };
        change.validate()?;
        Ok(Self(History::holding(change)))
    }

    /// Checks and reads a replicated state.
    #[inline]
    pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
        History::from_bytes("game", bytes).map(Self)
    }

    /// The state to replicate; the same bytes as C's `tl_game_time`.
    pub fn to_bytes(&self) -> [u8; Self::SIZE] {
        self.0.to_bytes()
    }

    /// From `start` on, runs at `speed` game seconds per second; 0 pauses. Changes that would have
    /// begun at or after `start` are cancelled. `now` is the present server time.
    pub fn set_speed(&mut self, now: f64, start: f64, speed: f64) -> Result<Change> {
        self.0.change(now, start, |changes, start| {
            let (game_time, old_speed) = changes.at(start).at(start);
            Ok((speed != old_speed).then_some(SpeedChange { start, game_time, speed }))
        })
    }

    /// The true game time and speed at server time `time`.
    #[inline]
    pub fn sample(&self, time: f64) -> Result<(f64, f64)> {
        Ok(self.0.at(valid_time("time", time)?).at(time))
    }

    /// The game time and speed to draw with. It never runs backwards: a client that overran a
    /// pause holds still, then runs at half speed until the true time has caught up.
    #[inline]
    pub fn sample_blended(&self, blend: &Blend, time: f64) -> Result<(f64, f64)> {
        let (game_time, speed) = self.sample(time)?;
        if blend.offset > 0.0 && blend.duration >= INSTANT && !blend.is_from_another_timeline(time)
        {
            let at_half_speed = blend.shown + 0.5 * (game_time - (blend.shown - blend.offset));
            let is_ahead = at_half_speed > game_time;
            return Ok(if is_ahead { (at_half_speed, 0.5 * speed) } else { (game_time, speed) });
        }
        Ok(blend.progress(time).map_or((game_time, speed), |x| {
            (game_time + blend.offset * (1.0 - x), speed - blend.offset / blend.duration)
        }))
    }

    /// The first server time at which the game clock reads `game_time`, as far as is known: `None`
    /// if a pause stands in the way.
    pub fn time_of(&self, game_time: f64) -> Result<Option<f64>> {
        valid_game_time(game_time)?;
        let changes = self.0.orders();
        let change =
            changes.iter().rfind(|change| change.game_time < game_time).unwrap_or(&changes[0]);
        let wait = game_time - change.game_time;
        let time = change.start + if wait == 0.0 { 0.0 } else { wait / change.speed };
        Ok(valid_time("time", time).ok())
    }

    /// Outlasts a reset or a new clock, as [`Mover::follow`](super::Mover::follow) does.
    pub fn follow(
        &mut self,
        blend: &mut Blend,
        timeline: &mut Timeline,
        frame: &Frame,
        received: Option<&Self>,
    ) -> Result<bool> {
        timeline.follow(frame, &mut self.0, blend, received.map(|state| &state.0))
    }

    /// Takes a state from the server, as [`Mover::receive`](super::Mover::receive) does.
    pub fn receive(
        &mut self,
        blend: &mut Blend,
        incoming: &Self,
        time: f64,
        blend_time: f64,
    ) -> Result<Heard> {
        let shown = self.sample_blended(blend, time)?;
        blend.receive((&mut self.0, &incoming.0), (time, blend_time), shown, SpeedChange::at)
    }
}

#[inline]
fn valid_game_time(game_time: f64) -> Result<f64> {
    super::valid_value("game_time", game_time)
}

/// A change of speed as it is replicated. This layout is fixed for good.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
struct SpeedChange {
    start: f64,
    game_time: f64,
    speed: f64,
}

impl SpeedChange {
    #[inline]
    fn at(&self, time: f64) -> (f64, f64) {
        (self.game_time + self.speed * (time - self.start), self.speed)
    }
}

impl Order for SpeedChange {
    const FIRST: Self = Self { start: 0.0, game_time: 0.0, speed: 1.0 };

    #[inline]
    fn start(&self) -> f64 {
        self.start
    }

    fn starting_at(self, start: f64) -> Self {
        Self { start, ..self }
    }

    /// Even a pause is needed until the next change, which would extend backwards in its place.
    fn end(&self) -> f64 {
        f64::INFINITY
    }

    #[inline]
    fn validate(&self) -> Result<()> {
        valid_time("the change's start", self.start)?;
        valid_game_time(self.game_time)?;
        in_range("speed", self.speed, 0.0, MAX_SPEED).map(drop)
    }
}
