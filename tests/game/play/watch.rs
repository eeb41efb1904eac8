//! Watches a local player: traces each correction to its cause, and looks for pops.

use std::collections::VecDeque;

use tickline::predict::RenderMode;

use super::world::{Player, RESPONSE, TOP_SPEED};
use super::{Report, Settings};

/// A frame may hide a correction no worse than one that halves in these seconds does.
const HALF_LIFE: f64 = 0.1;
const ROUNDING: f64 = 1e-5;

/// Why a client could not have known a tick's result. The later one is named first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Cause {
    FlaggedInput,
    Shove,
}

/// Those that the server has noted since the tick of a player's last correction.
pub struct Causes(VecDeque<(i64, Cause)>);

impl Causes {
    pub fn new() -> Self {
        Self(VecDeque::with_capacity(256))
    }

    pub fn note(&mut self, tick: i64, cause: Cause) {
        self.0.push_back((tick, cause));
    }

    /// The cause of a correction of `tick`.
    pub fn take(&mut self, tick: i64) -> Option<Cause> {
        let count = self.0.partition_point(|(noted, _)| *noted <= tick);
        self.0.drain(..count).map(|(_, cause)| cause).max()
    }
}

struct Shown {
    player: Player,
    local_time: f64,
    drawn_time: f64,
}

pub struct Watch {
    tick_length: f64,
    /// The most error that can still be on screen, reckoned from the corrections.
    error: f64,
    new_error: f64,
    /// The modes that draw ahead of the last tick have to guess the input, and swerve when wrong.
    allowance: f64,
    shown: Option<Shown>,
}

impl Watch {
    pub fn new(settings: &Settings) -> Self {
        let tick_length = f64::from(settings.tick_rate).recip();
        // The most that a full reversal changes one tick's travel.
        let reversal = 2.0 * TOP_SPEED * RESPONSE * tick_length * tick_length;
        let swerve =
            if settings.render_mode == RenderMode::Interpolate { 0.0 } else { 2.0 * reversal };
        Self { tick_length, error: 0.0, new_error: 0.0, allowance: swerve + ROUNDING, shown: None }
    }

    /// A correction left the player `distance` from where it had been.
    pub fn rolled_back(&mut self, cause: Option<Cause>, distance: f64, report: &mut Report) {
        // The first state corrects nothing.
        if self.shown.is_none() {
            return;
        }
        *match cause {
            Some(Cause::Shove) => &mut report.corrections_after_shoves,
            Some(Cause::FlaggedInput) => &mut report.corrections_after_flagged_inputs,
            None => &mut report.unexplained_corrections,
        } += 1;
        report.largest_correction = report.largest_correction.max(distance);
        // The picture is up to a tick from where `distance` was measured.
        self.new_error = distance + 2.0 * TOP_SPEED * self.tick_length;
    }

    /// A correction must not move the player at all in the frame that makes it.
    pub fn shown(&mut self, player: Player, local_time: f64, drawn_time: f64, report: &mut Report) {
        if let Some(last) = self.shown.replace(Shown { player, local_time, drawn_time }) {
            let travel = TOP_SPEED * (drawn_time - last.drawn_time);
            let excess = player.distance_to(&last.player) - travel;
            let fade = self.error * (1.0 - ((last.local_time - local_time) / HALF_LIFE).exp2());
            report.largest_excess = report.largest_excess.max(excess);
            report.pops.add(excess > fade + self.allowance);
            self.error -= fade;
        }
        self.error += std::mem::take(&mut self.new_error);
    }
}
