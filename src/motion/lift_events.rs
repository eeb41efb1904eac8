//! Departures and arrivals, read from a mover's trips so that they need no packets of their own.

use super::history::Order;
use super::mover::Mover;
use super::stops::Stops;

/// What a [`Lift`](super::Lift) did.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum LiftEventKind {
    /// It set off for `target`, or turned towards it while under way.
    Departed,
    /// It came to rest.
    Arrived,
}

/// A departure or an arrival.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct LiftEvent {
    /// Which of the two it is.
    pub kind: LiftEventKind,
    /// The server time at which it happened.
    pub time: f64,
    /// Where it happened; `None` between stops.
    pub stop: Option<usize>,
    /// Where the trip leads; for an arrival, the same as `stop`.
    pub target: Option<usize>,
}

/// The start or the end of a trip.
#[derive(Clone, Copy)]
pub(super) struct TripEvent {
    trip_start: f64,
    is_end: bool,
    time: f64,
    from: f64,
    to: f64,
}

impl TripEvent {
    /// Those of `mover` up to `time`, in order. The first is the rest before its oldest trip.
    fn passed(mover: &Mover, time: f64) -> impl Iterator<Item = Self> {
        let legs = mover.0.orders();
        let (before, origin) = (f64::NEG_INFINITY, legs[0].from);
        let rest =
            Self { trip_start: before, is_end: true, time: before, from: origin, to: origin };
        let trips = legs.iter().enumerate().flat_map(|(index, leg)| {
            let (from, to) = (leg.from, leg.to);
            let start = Self { trip_start: leg.start, is_end: false, time: leg.start, from, to };
            let is_cut_short = legs.get(index + 1).is_some_and(|next| next.start < leg.end());
            let end = Self { is_end: true, time: leg.end(), ..start };
            [(from != to).then_some(start), (!is_cut_short).then_some(end)]
        });
        [rest].into_iter().chain(trips.flatten().filter(move |it| it.time <= time))
    }

    pub fn latest(mover: &Mover, time: f64) -> Option<Self> {
        Self::passed(mover, time).last()
    }

    /// The next one to report after this, up to `time`.
    pub fn next(self, mover: &Mover, time: f64) -> Option<Self> {
        let is_news = |it: &Self| (it.is_end, it.to) != (self.is_end, self.to);
        let is_later = |it: &Self| (it.trip_start, it.is_end) > (self.trip_start, self.is_end);
        // Failing that, late news may have called off the trip that was reported last.
        let instead = || Self::latest(mover, time).map(|it| Self { time, ..it }).filter(is_news);
        Self::passed(mover, time).filter(is_later).find(is_news).or_else(instead)
    }

    pub fn event(self, stops: &Stops) -> LiftEvent {
        let (kind, place) = match self.is_end {
            true => (LiftEventKind::Arrived, self.to),
            false => (LiftEventKind::Departed, self.from),
        };
        LiftEvent { kind, time: self.time, stop: stops.at(place), target: stops.at(self.to) }
    }
}
