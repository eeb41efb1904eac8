//! A mover that serves stops: a lift, a door or a tram.

use super::blend::{Blend, Heard};
use super::history::{Change, Order, Sample};
use super::lift_events::{LiftEvent, TripEvent};
use super::mover::Mover;
use super::stops::{Stops, Target};
use super::timeline::Timeline;
use super::trip::{Repeat, Trip};
use super::valid_duration;
use crate::clock::Frame;
use crate::time::{brief, valid_time};
use crate::{Error, Result};

/// How a [`Lift`] chooses its next stop.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Service {
    /// The nearest call in its direction, turning when there is none.
    #[default]
    OnCall,
    /// Every stop in rising order, then the first again.
    Loop,
    /// Every stop up to the last, then every stop back.
    Shuttle,
}

impl Service {
    pub(crate) const ALL: &[Self] = &[Self::OnCall, Self::Loop, Self::Shuttle];
}

/// The settings of a [`Lift`].
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct LiftConfig {
    /// Default: on call.
    pub service: Service,
    /// The stop at which it begins. Default 0.
    pub start_stop: usize,
    /// Where it goes when on call with no calls, as a door that shuts by itself. Default: nowhere.
    pub home_stop: Option<usize>,
    /// The seconds for which it waits at a stop. Default 2.
    pub dwell: f64,
    /// The length of a closed track, round which the value rises for ever. Default 0: a line.
    pub lap_length: f64,
    /// The seconds over which late news is blended in, up to 10. Default 0.25.
    pub blend_time: f64,
}

impl Default for LiftConfig {
    fn default() -> Self {
        Self {
            service: Service::OnCall,
            start_stop: 0,
            home_stop: None,
            dwell: 2.0,
            lap_length: 0.0,
            blend_time: 0.25,
        }
    }
}

/// A [`Lift`] at the time being drawn.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct LiftStatus {
    /// The motion to draw.
    pub sample: Sample,
    /// The stop at which it stands; `None` under way or between stops.
    pub stop: Option<usize>,
    /// The stop of its latest order, even before that starts.
    pub target: Option<usize>,
    /// On the server, a bit for each stop whose call is waiting.
    pub calls: u64,
    /// Whether the clock was reset or replaced since the last advance. The server replicates again.
    pub was_reset: bool,
}

/// A mover with stops. Every machine makes the same one and advances it in each frame. The server
/// serves it and replicates [`Self::state`], which clients receive.
pub struct Lift {
    config: LiftConfig,
    trip: Trip,
    stops: Stops,
    mover: Mover,
    blend: Blend,
    timeline: Timeline,
    /// The last state that arrived, taken or not. The server has none.
    received: Option<Mover>,
    /// The time being drawn.
    time: Option<f64>,
    /// The last event given out, or the one before this machine joined.
    reported: Option<TripEvent>,
    calls: u64,
    is_held: bool,
    is_rising: bool,
    /// When the dwell last began anew. `None` until it is first served.
    waiting_since: Option<f64>,
}

impl Lift {
    /// `stops` are 1 to 64 rising values: heights, distances along a path, or 0 and 1 for a door.
    pub fn new(config: &LiftConfig, trip: &Trip, stops: &[f64]) -> Result<Self> {
        let stops = Stops::new(stops, config.lap_length)?;
        config.home_stop.map(|stop| stops.valid("home_stop", stop)).transpose()?;
        valid_duration("dwell", config.dwell)?;
        brief("blend_time", config.blend_time)?;
        Ok(Self {
            config: *config,
            trip: one_way(trip)?,
            mover: Mover::new(stops.value_of(stops.valid("start_stop", config.start_stop)?))?,
            stops,
            blend: Blend::default(),
            timeline: Timeline::default(),
            received: None,
            time: None,
            reported: None,
            calls: 0,
            is_held: false,
            is_rising: true,
            waiting_since: None,
        })
    }

    /// What to replicate, and to sample for the true motion at any time.
    pub fn state(&self) -> &Mover {
        &self.mover
    }

    /// Changes how later trips travel.
    pub fn set_trip(&mut self, trip: &Trip) -> Result<()> {
        self.trip = one_way(trip)?;
        Ok(())
    }

    /// How later trips travel.
    pub fn trip(&self) -> &Trip {
        &self.trip
    }

    /// Asks for a stop in its turn. A call for the stop at which it stands begins the dwell anew.
    pub fn call(&mut self, stop: usize) -> Result<()> {
        self.calls |= 1 << self.stops.valid("stop", stop)?;
        Ok(())
    }

    /// While it is held, [`Self::serve`] schedules no departure. One already scheduled still goes.
    pub fn set_held(&mut self, is_held: bool) {
        self.is_held = is_held;
    }

    /// Whether it is held.
    pub fn is_held(&self) -> bool {
        self.is_held
    }

    /// On the server, in each frame: schedules the next trip for `start` once the dwell is over by
    /// then. `now` is the present server time.
    pub fn serve(&mut self, now: f64, start: f64) -> Result<Change> {
        let (now, start) = (valid_time("now", now)?, valid_time("start", start)?);
        let (here, arrival) = (self.mover.0.latest().to, self.mover.0.latest().end());
        let own_call = self.stops.at(here).map_or(0, |stop| self.calls & 1 << stop);
        let waiting_since = match self.waiting_since {
            _ if own_call != 0 => now,
            Some(since) => since,
            None if self.config.service == Service::OnCall => f64::NEG_INFINITY,
            None => now,
        };
        let is_due = !self.is_held && start >= waiting_since.max(arrival) + self.config.dwell;
        let change = match self.next_target(here).filter(|_| is_due) {
            Some(target) => self.depart(now, start, target)?,
            None => Change::Unchanged,
        };
        (self.calls, self.waiting_since) = (self.calls & !own_call, Some(waiting_since));
        Ok(change)
    }

    /// On the server: from `start` on, goes straight to `stop`, even under way or held.
    pub fn send(&mut self, now: f64, start: f64, stop: usize) -> Result<Change> {
        let stop = self.stops.valid("stop", stop)?;
        let value = self.stops.reached_from(self.mover.sample(start)?.value, stop);
        self.depart(now, start, (stop, value))
    }

    /// On the server: from `start` on, stays wherever it then is. Hold it to keep it there.
    pub fn stop(&mut self, now: f64, start: f64) -> Result<Change> {
        self.order(now, |mover| mover.stop(now, start))
    }

    /// On a client: takes the server's state, whenever it comes.
    pub fn receive(&mut self, incoming: &Mover) -> Result<Heard> {
        let (time, blend_time) = (self.time.unwrap_or(0.0), self.config.blend_time);
        let is_first = !self.blend.has_heard || incoming.0.is_older_than(&self.mover.0);
        let heard = self.mover.receive(&mut self.blend, incoming, time, blend_time)?;
        if is_first && heard != Heard::Outdated {
            self.reported = self.time.and_then(|time| TripEvent::latest(incoming, time));
        }
        self.received = Some(*incoming);
        Ok(heard)
    }

    /// Begins a frame, in which it is drawn at server time `time`. It gives `None` until the frame
    /// has started and, on a client, a state has come.
    pub fn advance(&mut self, frame: &Frame, time: f64) -> Result<Option<LiftStatus>> {
        valid_time("time", time)?;
        if !frame.started {
            return Ok(None);
        }
        let before = self.timeline.server_time;
        let was_reset = self.mover.follow(
            &mut self.blend,
            &mut self.timeline,
            frame,
            self.received.as_ref(),
        )?;
        let is_known = self.received.is_some() || self.waiting_since.is_some();
        if was_reset {
            self.waiting_since = self.waiting_since.map(|it| it + frame.server_time - before);
            (self.time, self.reported) = (None, None);
        }
        if self.time.is_none() {
            self.blend = Blend { start: time, has_heard: self.blend.has_heard, ..Blend::default() };
        }
        // Events must not come twice if the game changes whose time it draws at.
        self.time = Some(self.time.map_or(time, |last| last.max(time)));
        if !is_known {
            return Ok(None);
        }
        self.join(time, self.mover);
        let exact = self.mover.sample(time)?;
        let is_resting = time >= self.mover.0.at(time).end();
        Ok(Some(LiftStatus {
            sample: self.mover.sample_blended(&self.blend, time)?,
            stop: self.stops.at(exact.value).filter(|_| is_resting),
            target: self.stops.at(exact.target),
            calls: self.calls,
            was_reset,
        }))
    }

    /// The next departure or arrival up to the time being drawn. Each comes once and in order, and
    /// none from before this machine joined.
    pub fn poll_event(&mut self) -> Option<LiftEvent> {
        let next = self.reported?.next(&self.mover, self.time?)?;
        self.reported = Some(next);
        Some(next.event(&self.stops))
    }

    fn next_target(&self, here: f64) -> Option<Target> {
        let sweep = |wanted| {
            let onwards = self.stops.nearest(here, wanted, self.is_rising);
            onwards.or_else(|| self.stops.nearest(here, wanted, !self.is_rising))
        };
        match self.config.service {
            Service::OnCall => sweep(self.calls).or_else(|| sweep(1 << self.config.home_stop?)),
            Service::Loop => self.stops.nearest(here, u64::MAX, true).or_else(|| sweep(1)),
            Service::Shuttle => sweep(u64::MAX),
        }
    }

    fn depart(&mut self, now: f64, start: f64, (stop, value): Target) -> Result<Change> {
        let trip = self.trip;
        let change = self.order(now, |mover| mover.send(&trip, now, start, value))?;
        self.is_rising = value >= self.mover.0.latest().from;
        self.calls &= !(1 << stop);
        Ok(change)
    }

    fn order(
        &mut self,
        now: f64,
        give: impl FnOnce(&mut Mover) -> Result<Change>,
    ) -> Result<Change> {
        let before = self.mover;
        let change = give(&mut self.mover)?;
        self.waiting_since.get_or_insert(f64::NEG_INFINITY);
        self.join(now, before);
        Ok(change)
    }

    /// Takes all that `state` did up to `time` as past, unless events are already being reported.
    fn join(&mut self, time: f64, state: Mover) {
        self.reported = self.reported.or_else(|| TripEvent::latest(&state, time));
    }
}

fn one_way(trip: &Trip) -> Result<Trip> {
    trip.validate()?;
    match trip.repeat {
        Repeat::Once => Ok(*trip),
        _ => Err(Error::argument("repeat", "must be once: a lift repeats by its service")),
    }
}
