//! The predictor: what was predicted, what the server said, and which ticks to simulate.

use super::history::History;
use super::parts::Parts;
use super::pending::PendingStates;
use super::reconciler::Reconciler;
use super::report::ticks_after;
use super::{Drawn, PredictorConfig, PredictorStats, RenderMode, Role, Steps, Verdict};
use crate::clock::{Frame, TimelineMark};
use crate::error::{finite, in_range};
use crate::layout::Layout;
use crate::time::{valid_tick, valid_time};
use crate::{Error, ErrorKind, Result, TickRate};

/// Wider than the rounding of any time, and well under the shortest tick.
const TIME_TOLERANCE: f64 = 1e-4;

/// What is kept of the last started frame.
#[derive(Clone, Copy)]
struct Now {
    local_time: f64,
    mark: TimelineMark,
    /// The last tick that is due, and how far the next one has come.
    tick: i64,
    fraction: f64,
}

impl Now {
    /// Fails unless the frame's ticks and its predicted time are the same moment at `rate`.
    fn expect_rate(&self, frame: &Frame, rate: TickRate) -> Result<()> {
        // After a start or a skip, an input delay leaves the time short of the last tick.
        let is_waiting = frame.ticks.count == 0 && self.fraction == 0.0;
        if !frame.started || is_waiting {
            return Ok(());
        }
        let time = finite("frame.predicted_time", frame.predicted_time)?;
        let ticks = self.tick as f64 + self.fraction;
        if (ticks * rate.interval() - time).abs() <= TIME_TOLERANCE {
            return Ok(());
        }
        let rule = "the predictor runs at {} Hz, but the frame's clock at {} Hz";
        let their_hertz = (ticks / time * 1000.0).round() / 1000.0;
        Err(Error::new(ErrorKind::Mismatch, "tick_rate", rule).with(rate.hertz()).with(their_hertz))
    }
}

/// The predicted states of one entity, or of several in one payload.
pub struct Predictor {
    pub(super) layout: Layout,
    config: PredictorConfig,
    history: History,
    pub(super) display: Parts,
    reconciler: Reconciler,
    pending: PendingStates,
    now: Option<Now>,
    stats: PredictorStats,
}

impl Predictor {
    /// A predictor of states of `layout`, whose tolerances and snap distances it follows.
    pub fn new(config: &PredictorConfig, layout: &Layout) -> Result<Self> {
        config.check()?;
        let state_size = layout.payload_size();
        Ok(Self {
            layout: layout.try_clone()?,
            config: *config,
            history: History::new(config.history_ticks, state_size)?,
            display: Parts::new(config, layout)?,
            reconciler: Reconciler::new(state_size)?,
            pending: PendingStates::new(state_size)?,
            now: None,
            stats: PredictorStats::default(),
        })
    }

    /// Begins a new part of the state at byte `offset`. Each part is drawn by itself, so a key or a
    /// snap in one neither holds nor snaps the others; all still roll back together. It allocates
    /// and forgets every state, so call it while setting up.
    pub fn split_at(&mut self, offset: usize) -> Result<()> {
        in_range("offset", offset, 0, self.layout.payload_size())?;
        self.display = self.display.split_at(&self.config, &self.layout, offset)?;
        self.forget_states();
        Ok(())
    }

    /// Forgets every state and the statistics. The role and the modes stay.
    pub fn clear(&mut self) {
        self.forget_states();
        self.stats = PredictorStats::default();
    }

    /// Changes the role, and so the mode, from the next update on. The difference fades.
    pub fn set_role(&mut self, role: Role) {
        self.config.role = role;
    }

    /// Changes the mode of a role from the next update on. The difference fades.
    pub fn set_mode(&mut self, role: Role, mode: RenderMode) {
        *self.config.mode_of(role) = mode;
    }

    /// The totals so far.
    pub fn stats(&self) -> PredictorStats {
        PredictorStats { visible_error: self.display.visible_error(), ..self.stats }
    }

    /// Compares the server's `state` after `tick` with the prediction. Call it as states arrive.
    pub fn reconcile(&mut self, tick: i64, state: &[u8]) -> Result<Verdict> {
        self.check(tick, state)?;
        let verdict =
            self.reconciler.compare(&self.layout, &self.history, tick, state, &mut self.stats);
        if verdict == Verdict::Ahead {
            self.pending.put(tick, state);
        }
        Ok(verdict)
    }

    /// Begins a frame: fades the visible error and gives the ticks to simulate and record. `state`
    /// is the game's own, and is overwritten only to roll it back.
    ///
    /// It gives `None` until the frame has started and there is a state to go on from, whether
    /// authoritative or recorded. A frame of a reset or new clock forgets every state. One from a clock
    /// of another tick rate is an [`ErrorKind::Mismatch`].
    pub fn update(&mut self, frame: &Frame, state: &mut [u8]) -> Result<Option<Steps>> {
        self.layout.check_size("state", state.len())?;
        let now = Now {
            local_time: valid_time("frame.local_time", frame.local_time)?,
            mark: frame.mark(),
            tick: valid_tick("frame.first_tick", frame.ticks.first)? - 1
                + i64::from(frame.ticks.count),
            fraction: in_range("frame.tick_fraction", frame.tick_fraction, 0.0, 1.0)?,
        };
        now.expect_rate(frame, self.config.tick_rate)?;
        if self.now.is_some_and(|last| !now.mark.continues(last.mark)) {
            self.forget_states();
        }
        if !frame.started {
            return Ok(None);
        }
        self.follow_mode();
        let elapsed = self.now.replace(now).map_or(0.0, |last| now.local_time - last.local_time);
        self.fade(elapsed);

        let is_first = self.history.newest().is_none() && self.start(now.tick);
        self.pass_skipped_ticks(frame);
        self.reconcile_pending();
        let rolled_back = self.roll_back() || is_first;
        let Some(newest) = self.history.newest() else { return Ok(None) };
        if rolled_back {
            self.display.copy_newest(state);
        }
        if newest >= now.tick {
            let fraction = if newest == now.tick { now.fraction } else { 0.0 };
            self.display.draw(newest, fraction);
        }
        let ticks = ticks_after(newest, now.tick);
        let resimulated = ticks_after(newest, frame.ticks.first - 1).count;
        Ok(Some(Steps { ticks, resimulated, rolled_back }))
    }

    /// Records the state after simulating `tick`. Recording a tick again forgets the later ones,
    /// and the difference fades. Ticks that were left out keep the state before them.
    pub fn record(&mut self, tick: i64, state: &[u8]) -> Result<()> {
        self.check(tick, state)?;
        if self.history.oldest().is_some_and(|oldest| tick < oldest) {
            return Err(self.history.lacks(tick));
        }
        if let Some(newest) = self.history.newest().filter(|newest| tick <= *newest) {
            // A game that re-simulates as soon as it is told to has done the rollback itself.
            if self.reconciler.correction.tick == Some(tick - 1) {
                self.roll_back();
            }
            self.display.begin_correction(newest);
        }
        self.hold_until(tick - 1);
        self.display.advance(tick, self.history.get(tick - 1).unwrap_or(state), state);
        self.history.put(tick, state);
        self.end_correction(tick);
        if let Some(now) = self.now.filter(|now| now.tick == tick) {
            self.display.draw(tick, now.fraction);
        }
        Ok(())
    }

    /// Records a point inside `tick`, such as a bounce, for the drawn path to go through. Call it
    /// while simulating that tick, and again when re-simulating it. `fraction` runs from 0 at the
    /// tick before to 1 at `tick`, and must not fall from one point to the next.
    pub fn record_point(&mut self, tick: i64, fraction: f64, state: &[u8]) -> Result<()> {
        self.check(tick, state)?;
        self.display.add_point(tick, in_range("fraction", fraction, 0.0, 1.0)?, state)
    }

    /// Copies the recorded state of `tick`. With it, entities that agreed can be rolled back along
    /// with one that did not.
    pub fn state_at(&self, tick: i64, state: &mut [u8]) -> Result<()> {
        self.layout.check_size("state", state.len())?;
        state.copy_from_slice(self.history.get(tick).ok_or_else(|| self.history.lacks(tick))?);
        Ok(())
    }

    /// Writes the state to draw, once this frame's ticks are recorded; until then, the last
    /// frame's. In [`RenderMode::Predict`] it is extrapolated, for a partial step to improve on.
    /// With nothing to draw yet, it gives `None` and leaves `state` alone.
    pub fn sample(&self, state: &mut [u8]) -> Result<Option<Drawn>> {
        self.layout.check_size("state", state.len())?;
        Ok(self.display.sample(state))
    }

    fn check(&self, tick: i64, state: &[u8]) -> Result<()> {
        valid_tick("tick", tick)?;
        self.layout.check_size("state", state.len())?;
        self.layout.check_range("state", state)
    }

    fn forget_states(&mut self) {
        self.history.clear();
        self.display.clear();
        self.pending.clear();
        self.reconciler.clear();
        self.now = None;
    }

    fn fade(&mut self, elapsed: f64) {
        let half_life = self.config.half_life;
        let left = if half_life > 0.0 { libm::exp2(-elapsed.max(0.0) / half_life) } else { 0.0 };
        self.display.fade(left);
    }

    fn follow_mode(&mut self) {
        let mode = *self.config.mode_of(self.config.role);
        if mode == self.display.mode() {
            return;
        }
        let Some(newest) = self.history.newest() else { return self.display.set_mode(mode) };
        self.display.begin_correction(newest);
        self.display.set_mode(mode);
        self.end_correction(newest);
    }

    /// Begins an empty history with the newest authoritative state that is due, if there is one.
    fn start(&mut self, due: i64) -> bool {
        let Some((tick, state)) = self.pending.take_up_to(due) else { return false };
        self.history.put(tick, state);
        self.display.stand_still(state);
        self.reconciler.newest_tick = Some(tick);
        true
    }

    /// Leaves out the ticks that the clock skipped, and any backlog too long for the history.
    fn pass_skipped_ticks(&mut self, frame: &Frame) {
        let backlog = self.history.newest().map_or(0, |newest| frame.ticks.first - 1 - newest);
        if frame.skipped_ticks > 0 || backlog >= self.history.capacity() {
            self.hold_until(frame.ticks.first - 1);
        }
    }

    fn hold_until(&mut self, tick: i64) {
        if self.history.newest().is_some_and(|newest| newest < tick) {
            self.history.hold_until(tick);
            if let Some(state) = self.history.get(tick) {
                self.display.stand_still(state);
            }
            self.end_correction(tick);
        }
    }

    fn reconcile_pending(&mut self) {
        let due = self.history.newest().and_then(|newest| self.pending.take_up_to(newest));
        if let Some((tick, state)) = due {
            self.reconciler.compare(&self.layout, &self.history, tick, state, &mut self.stats);
        }
    }

    /// Makes the waiting correction the newest state, if there is one within the history.
    fn roll_back(&mut self) -> bool {
        let Some(newest) = self.history.newest() else { return false };
        let waiting = self.reconciler.correction.take_up_to(newest);
        let Some(tick) = waiting.filter(|tick| self.history.get(*tick).is_some()) else {
            return false;
        };
        self.display.begin_correction(newest);
        let state = &self.reconciler.correction.state;
        if tick < newest {
            self.display.stand_still(state);
        } else {
            self.stats.snaps += u64::from(self.display.end_at(state));
        }
        self.history.put(tick, state);
        self.end_correction(tick);
        self.stats.rollbacks += 1;
        self.stats.resimulated_ticks += newest.abs_diff(tick);
        true
    }

    fn end_correction(&mut self, newest: i64) {
        let snapped = self.display.end_correction(newest, self.config.half_life > 0.0);
        self.stats.snaps += u64::from(snapped);
    }
}
