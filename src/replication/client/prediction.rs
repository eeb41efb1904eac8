//! The entities that this client simulates ahead of the server, which roll back together.

use std::ops::Range;

use super::{Client, ClientConfig};
use crate::clock::Frame;
use crate::predict::{Correction, Predictor, PredictorConfig, PredictorStats, Role, Verdict};
use crate::replication::message::NO_ID;
use crate::replication::{Event, EventType, Mode, Schema, Tick};
use crate::{Error, ErrorKind, Result, memory};

pub(super) struct Predicted {
    /// `None` while it is free.
    pub id: Option<u64>,
    pub kind: usize,
    /// `None` for a predicted spawn that the server has not confirmed.
    pub slot: Option<usize>,
    /// Its states up to this tick are settled: the server's, or that of its predicted spawn.
    pub floor: i64,
    predictor: Predictor,
    correction: Option<Correction>,
    /// The first tick of this frame whose result is kept. Before it, it only shows its history.
    start: i64,
    state: Box<[u8]>,
    /// Whether `state` is one: an entity may not exist yet in a tick that is replayed.
    has_state: bool,
    /// `state` is the result of this frame's partial step.
    is_partial: bool,
}

impl Predicted {
    pub fn state(&self) -> Option<&[u8]> {
        self.has_state.then_some(&self.state)
    }

    pub fn draw(&self, out: &mut [u8]) -> bool {
        if self.is_partial {
            out.copy_from_slice(&self.state);
        }
        self.is_partial || self.predictor.sample(out).is_ok_and(|drawn| drawn.is_some())
    }

    fn load(&mut self, tick: i64) {
        self.has_state = self.predictor.state_at(tick, &mut self.state).is_ok();
    }
}

pub(super) struct Prediction {
    /// A pool, with a range for each kind.
    pub all: Box<[Predicted]>,
    ranges: Box<[Range<usize>]>,
    /// The places that are in use.
    used: Vec<usize>,
    /// The ticks left in this frame, and the first that has not been simulated before.
    due: Range<i64>,
    first_new: i64,
    /// A correction that no tick has told of yet. Its own frame may have had none.
    is_rollback: bool,
    has_partial_due: bool,
    current: Option<Tick>,
}

impl Prediction {
    pub fn new(schema: &Schema, config: &ClientConfig) -> Result<Self> {
        let mut end = 0;
        let ranges = memory::built(schema.kinds.len(), |kind| {
            let kind = schema.kinds[kind].config;
            let start = end;
            end += if kind.mode == Mode::Predicted { config.max_predicted } else { 0 };
            Ok(start..end)
        })?;
        let settings = PredictorConfig {
            tick_rate: schema.config.tick_rate,
            role: Role::InputAuthority,
            ..config.predictor
        };
        let predicted = |index| {
            let kind = ranges.partition_point(|range| range.end <= index);
            let layout = &schema.kinds[kind].layout;
            let (predictor, state) =
                (Predictor::new(&settings, layout)?, memory::filled(layout.payload_size(), 0)?);
            let (has_state, is_partial) = (false, false);
            Ok(Predicted {
                id: None,
                kind,
                slot: None,
                floor: 0,
                predictor,
                correction: None,
                start: 0,
                state,
                has_state,
                is_partial,
            })
        };
        Ok(Self {
            all: memory::built(end, predicted)?,
            used: memory::with_capacity(end)?,
            ranges,
            due: 0..0,
            first_new: 0,
            is_rollback: false,
            has_partial_due: false,
            current: None,
        })
    }

    /// Ends the frame's ticks. Every entity has been released.
    pub fn clear(&mut self) {
        (self.due, self.has_partial_due, self.current) = (0..0, false, None);
    }

    /// The time of the tick under way.
    pub fn time(&self) -> Option<f64> {
        self.current.map(|tick| tick.time)
    }

    pub fn of_kind(&self, kind: usize) -> impl Iterator<Item = &Predicted> + Clone {
        self.used.iter().map(|&index| &self.all[index]).filter(move |each| each.kind == kind)
    }

    pub fn unconfirmed(&self) -> impl Iterator<Item = usize> + '_ {
        self.used.iter().copied().filter(|&index| self.all[index].slot.is_none())
    }

    pub fn find_unconfirmed(&self, id: u64) -> Option<usize> {
        self.unconfirmed().find(|&index| self.all[index].id == Some(id))
    }

    fn take(&mut self, kind: usize, id: u64, slot: Option<usize>) -> Option<usize> {
        let index = self.ranges[kind].clone().find(|&index| self.all[index].id.is_none())?;
        let each = &mut self.all[index];
        each.predictor.clear();
        each.correction = None;
        (each.id, each.slot, each.floor, each.start) = (Some(id), slot, i64::MIN, i64::MAX);
        (each.has_state, each.is_partial) = (false, false);
        self.used.push(index);
        Some(index)
    }

    pub fn release(&mut self, index: usize) {
        self.all[index].id = None;
        self.used.retain(|&used| used != index);
    }

    /// Finds the tick from which everything must be simulated. Says whether that is a correction.
    pub fn begin_frame(&mut self, frame: &Frame) -> Result<bool> {
        self.due = frame.ticks.into_iter();
        (self.first_new, self.has_partial_due) = (self.due.start, frame.started);
        let mut is_correction = false;
        for &index in &self.used {
            let each = &mut self.all[index];
            let steps = each.predictor.update(frame, &mut each.state)?;
            let has_rolled_back = steps.is_some_and(|steps| steps.rolled_back);
            // An entity's first state is replayed from too, but corrects nothing.
            is_correction |= has_rolled_back && each.has_state;
            (each.start, each.is_partial) =
                (steps.map_or(i64::MAX, |steps| steps.ticks.first), false);
            each.load(each.start - 1);
            self.due.start = self.due.start.min(each.start);
            self.is_rollback |= has_rolled_back;
        }
        for &index in &self.used {
            let each = &mut self.all[index];
            if each.has_state {
                each.start = each.start.min(self.due.start.max(each.floor + 1));
            }
        }
        Ok(is_correction)
    }

    pub fn set_state(&mut self, index: usize, state: &[u8]) -> Result<()> {
        let each = &mut self.all[index];
        if self.current.is_none() || !each.has_state {
            let rule = "is predicted, so its state is set only within a tick in which it has one";
            return Err(Error::new(ErrorKind::State, "entity", rule));
        }
        each.state.copy_from_slice(state);
        Ok(())
    }
}

impl Client {
    /// Ends the tick before, begins the next one to simulate, and writes its input. After a
    /// correction these go back in time, with every predicted entity's state.
    pub fn next_tick(&mut self, input: &mut [u8]) -> Result<Option<Tick>> {
        self.schema.check_input_size(input.len())?;
        self.end_tick();
        let prediction = &mut self.prediction;
        let Some(number) = prediction.due.next() else { return self.begin_partial(input) };
        for &index in &prediction.used {
            if number <= prediction.all[index].start {
                prediction.all[index].load(number - 1);
            }
        }
        if self.inputs.as_ref().is_some_and(|inputs| inputs.get(number, input).is_err()) {
            input.fill(0);
        }
        prediction.current = Some(Tick {
            is_replay: number < prediction.first_new,
            is_rollback: std::mem::take(&mut prediction.is_rollback),
            ..Tick::new(number, self.schema.config.tick_rate)
        });
        Ok(prediction.current)
    }

    fn begin_partial(&mut self, input: &mut [u8]) -> Result<Option<Tick>> {
        let prediction = &mut self.prediction;
        if !std::mem::take(&mut prediction.has_partial_due) {
            return Ok(None);
        }
        let mut seconds = None;
        for &index in &prediction.used {
            let each = &mut prediction.all[index];
            let input = self.inputs.as_ref().map(|inputs| (inputs, &mut *input));
            let step = each.predictor.begin_partial(&mut each.state, input)?;
            (each.is_partial, seconds) = (step.is_some(), seconds.or(step));
        }
        let (tick, rate) = (prediction.due.end, self.schema.config.tick_rate);
        prediction.current = seconds.map(|duration| Tick {
            number: tick,
            time: rate.time_of(tick - 1) + duration,
            duration,
            is_partial: true,
            ..Tick::default()
        });
        Ok(prediction.current)
    }

    /// Records the results of the tick under way. They were checked when they were set.
    pub(super) fn end_tick(&mut self) {
        let Some(tick) = self.prediction.current.take() else { return };
        for &index in &self.prediction.used {
            let each = &mut self.prediction.all[index];
            if each.is_partial {
                let _ = each.predictor.end_partial(&mut each.state);
            } else if each.has_state && !tick.is_partial && tick.number >= each.start {
                let _ = each.predictor.record(tick.number, &each.state);
            } else if !tick.is_partial {
                each.load(tick.number);
            }
        }
    }

    /// The ids of a kind's entities that are to be simulated in the tick under way.
    pub fn predicted(&self, kind: usize) -> Result<impl Iterator<Item = u64> + Clone + '_> {
        self.schema.kind(kind)?;
        Ok(self.prediction.of_kind(kind).filter(|each| each.has_state).filter_map(|each| each.id))
    }

    /// Within a tick, spawns an entity of a predicted kind ahead of the server, under the `id` that
    /// the server is going to give it. The server's spawn adopts it, or else it is despawned. A
    /// replay may spawn it again, and a partial step spawns nothing.
    pub fn spawn(&mut self, kind: usize, id: u64, state: &[u8]) -> Result<()> {
        let described = self.schema.kind(kind)?;
        described.check_state(state)?;
        if described.config.mode != Mode::Predicted || id == NO_ID {
            return Err(Error::argument(
                "spawn",
                "needs a kind whose mode is predicted, and an id",
            ));
        }
        let Some(tick) = self.prediction.current else {
            return Err(Error::new(ErrorKind::State, "client", "spawns only within a tick"));
        };
        if tick.is_partial || self.replicas.find(id).is_some() {
            return Ok(());
        }
        let known = self.prediction.find_unconfirmed(id);
        if known.is_some_and(|index| self.prediction.all[index].kind != kind) {
            return Err(
                Error::new(ErrorKind::State, "entity", "{} was spawned as another kind").with(id)
            );
        }
        let index = known
            .or_else(|| self.events.has_room().then(|| self.prediction.take(kind, id, None))?);
        let index = index.ok_or_else(|| {
            let rule = "all {} are in use, or events have not been polled";
            Error::new(ErrorKind::Limit, "max_predicted", rule).with(self.config.max_predicted)
        })?;
        let each = &mut self.prediction.all[index];
        if known.is_none() || tick.number < each.floor {
            each.predictor.clear();
            each.predictor.update(&self.frame, &mut each.state)?;
        }
        each.state.copy_from_slice(state);
        (each.floor, each.start, each.has_state) = (tick.number, tick.number, true);
        if known.is_none() {
            let (what, entity, client) = (EventType::Spawned, Some(id), self.link.id);
            self.events.push(
                Event { what, kind, entity, client, time: tick.time, ..Event::default() },
                state,
            );
        }
        Ok(())
    }

    /// As [`Predictor::record_point`], within the tick under way.
    pub fn record_point(&mut self, id: u64, fraction: f64, state: &[u8]) -> Result<()> {
        let index = self.expect_predicted(id)?;
        let each = &mut self.prediction.all[index];
        match self.prediction.current {
            Some(tick) if tick.is_partial || tick.number < each.start => Ok(()),
            Some(tick) => each.predictor.record_point(tick.number, fraction, state),
            None => {
                Err(Error::new(ErrorKind::State, "client", "records points only within a tick"))
            }
        }
    }

    /// What a predicted entity's predictor has counted.
    pub fn predictor_stats(&self, id: u64) -> Result<PredictorStats> {
        self.expect_predicted(id).map(|index| self.prediction.all[index].predictor.stats())
    }

    /// The last misprediction of a predicted entity, which names the field at fault.
    pub fn correction(&self, id: u64) -> Result<Option<Correction>> {
        self.expect_predicted(id).map(|index| self.prediction.all[index].correction)
    }

    fn expect_predicted(&self, id: u64) -> Result<usize> {
        let rule = "{} is not predicted by this client";
        self.predicted_index(id)
            .ok_or_else(|| Error::new(ErrorKind::NotFound, "entity", rule).with(id))
    }

    pub(super) fn predicted_index(&self, id: u64) -> Option<usize> {
        match self.replicas.find(id) {
            Some(slot) => self.replicas.all[slot].predicted,
            None => self.prediction.find_unconfirmed(id),
        }
    }

    /// Judges the prediction by the exact state at the start of the scratch, or begins one from it.
    pub(super) fn reconcile(&mut self, slot: usize, tick: i64) {
        let replica = self.replicas.all[slot];
        let kind = &self.schema.kinds[replica.kind];
        let size = kind.size();
        if replica.predicted.is_none()
            && kind.is_predicted_by(replica.ownership.owner == self.link.id)
        {
            let index = self.prediction.take(replica.kind, replica.id, Some(slot));
            match index {
                Some(_) => self.fade_from_drawn(slot),
                None => self.counts.unpredicted += 1,
            }
            self.replicas.all[slot].predicted = index;
        }
        let Some(each) =
            self.replicas.all[slot].predicted.map(|index| &mut self.prediction.all[index])
        else {
            return;
        };
        let verdict = each.predictor.reconcile(tick, &self.scratch[..size]);
        if let Ok(Verdict::RollBack(correction)) = verdict {
            each.correction = Some(correction);
        }
        if !matches!(verdict, Err(_) | Ok(Verdict::OutOfOrder | Verdict::TooOld)) {
            each.floor = each.floor.max(tick);
        }
    }

    pub(super) fn stop_predicting(&mut self, slot: usize) {
        if let Some(index) = self.replicas.all[slot].predicted {
            self.fade_from_drawn(slot);
            self.replicas.all[slot].predicted = None;
            self.prediction.release(index);
        }
    }
}
