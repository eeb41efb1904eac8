//! How much of what a client says it saw is believed.

use super::config::RewindConfig;
use super::history::History;
use crate::clock::View;
use crate::error::{in_range, within_limit};
use crate::input::InputInfo;
use crate::time::{valid_tick, valid_time};
use crate::{Error, ErrorKind, MAX_TIME, Result, TickRate};

/// How many entities one claim can take at the shooter's predicted time.
pub const MAX_PREDICTED: usize = 64;

/// Packets round a view's times by no more than this.
const WIRE_ROUNDING: f64 = 2e-6;
/// Wider than any rounding, and well under the shortest tick.
const STAMP_TOLERANCE: f64 = 1e-4;

/// Who is looking, and at what.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Claim<'a> {
    /// The tick of the input that carries the shot.
    pub tick: i64,
    /// What the client says it saw. `None` is the world at `tick`, with no rewind.
    pub view: Option<View>,
    /// The client's round trip in seconds, as the server measured it; zero for the host.
    pub round_trip: f64,
    /// The server time at which the input arrived. The time for which it then waited for `tick`,
    /// as under an input delay, does not count against the client.
    pub arrived: f64,
    /// The client's number in [`Rewind::mark_sent`](super::Rewind::mark_sent).
    pub viewer: u32,
    /// Entities that the client predicts, such as platforms. They are taken at `predicted_time`,
    /// while what rides on them is still rewound.
    pub predicted: &'a [u64],
    /// The server time at which `predicted` entities are taken, within the same bounds as the
    /// render time. The default, [`MAX_TIME`], means `tick`, which suits a shooter who rides
    /// them. For any other, pass the [`Drawn::time`](crate::predict::Drawn::time) of the shot.
    pub predicted_time: f64,
}

impl Claim<'_> {
    /// A claim by viewer 0, who predicts nothing.
    pub fn new(tick: i64, view: View, round_trip: f64) -> Self {
        Self { view: Some(view), round_trip, ..Self::present(tick) }
    }

    /// The world at `tick`, as a bot sees it.
    pub fn present(tick: i64) -> Self {
        Self {
            tick,
            view: None,
            round_trip: 0.0,
            arrived: MAX_TIME,
            viewer: 0,
            predicted: &[],
            predicted_time: MAX_TIME,
        }
    }

    fn validate(&self, config: &RewindConfig) -> Result<()> {
        valid_tick("tick", self.tick)?;
        in_range("round_trip", self.round_trip, 0.0, MAX_TIME)?;
        valid_time("arrived", self.arrived)?;
        valid_time("predicted_time", self.predicted_time)?;
        in_range("viewer", self.viewer, 0, config.max_viewers - 1)?;
        within_limit("predicted", self.predicted.len(), 0, MAX_PREDICTED)?;
        if let Some(view) = self.view {
            valid_time("render_time", view.render_time)?;
            valid_time("from_time", view.from_time)?;
            valid_time("to_time", view.to_time)?;
        }
        Ok(())
    }
}

/// Why a claim was not granted as it was made.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Clamp {
    /// It lies after the input's tick, or after the newest record.
    Future,
    /// It reaches back further than `max_rewind`.
    Maximum,
    /// It reaches back further than the round trip and `link_margin`.
    Link,
    /// It lies before the oldest record.
    History,
    /// The time stands, but the snapshots it names do not, so the nearest ticks are blended.
    Snapshots,
}

/// The verdict on a claim.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Grant {
    /// The render time that was claimed.
    pub requested_time: f64,
    /// The render time that is used, and the two records that are blended.
    pub view: View,
    /// Why `view` is not the one claimed.
    pub clamp: Option<Clamp>,
}

impl Grant {
    /// Whether the client had no snapshot to blend towards.
    pub fn is_starved(&self) -> bool {
        self.view.render_time > self.view.to_time
    }
}

/// Which ticks a client had snapshots of, as far as its view shows.
#[derive(Clone, Copy)]
pub(super) struct Received {
    /// It had these two, and none between them.
    pub from: usize,
    pub to: usize,
    /// It had none after this.
    pub last: usize,
}

impl Received {
    /// The last tick received, up to `tick`.
    #[inline]
    pub fn up_to(self, index: usize) -> usize {
        let index = index.min(self.last);
        if self.from < index && index < self.to { self.from } else { index }
    }

    /// The first tick received after `tick`.
    #[inline]
    pub fn after(self, index: usize) -> Option<usize> {
        let next = if (self.from..self.to).contains(&index) { self.to } else { index + 1 };
        (next <= self.last).then_some(next)
    }
}

pub(super) struct CheckedClaim {
    pub grant: Grant,
    pub received: Received,
    /// The tick of the claim's own tick.
    pub present: usize,
    /// When predicted entities are taken: no later than the time of `present`.
    pub predicted_time: f64,
}

/// The earliest time that the view of an input may name when the server's present is `now`, and the
/// limit that sets it. Both limits count from the present, so holding an input back buys nothing.
pub(crate) fn earliest_time(
    config: &RewindConfig,
    rate: TickRate,
    now: f64,
    input: &InputInfo,
) -> (f64, Clamp) {
    let waited = (rate.time_of(input.view_tick) - input.arrived).max(0.0);
    let by_link = now - waited - input.round_trip.unwrap_or(0.0) - config.link_margin;
    later((now - config.max_rewind, Clamp::Maximum), (by_link, Clamp::Link))
}

fn later(a: (f64, Clamp), b: (f64, Clamp)) -> (f64, Clamp) {
    if b.0 > a.0 { b } else { a }
}

pub(super) fn check_claim(
    claim: &Claim,
    config: &RewindConfig,
    history: &History,
) -> Result<CheckedClaim> {
    claim.validate(config)?;
    let (Some(oldest), Some(newest)) = (history.ticks.front(), history.ticks.back()) else {
        return Err(Error::new(ErrorKind::NotFound, "rewind", "no tick has been recorded"));
    };
    let tick_time = history.rate.time_of(claim.tick);
    // With no view, the tick is the server's own choice.
    let now = if claim.view.is_some() { tick_time.max(newest.time) } else { tick_time };
    // With no arrival, nothing says that the input was late rather than judged late.
    let link_from = if claim.arrived < MAX_TIME { now } else { tick_time };
    let input = InputInfo {
        view_tick: claim.tick,
        arrived: claim.arrived,
        round_trip: Some(claim.round_trip),
        ..InputInfo::default()
    };
    let allowed = earliest_time(config, history.rate, link_from, &input);
    let allowed = later((now - config.max_rewind, Clamp::Maximum), allowed);
    let (earliest, tightest) = later(allowed, (oldest.time, Clamp::History));
    // A press that came very late is moved past its own tick, to the first record that is allowed.
    let first_allowed = history.ticks.partition_point(|recorded| recorded.time < earliest);
    let present = history.index_at(tick_time).max(first_allowed).min(history.ticks.len() - 1);
    let latest = history.ticks[present].time;

    let requested_time = claim.view.map_or(now, |view| view.render_time);
    let mut render_time = requested_time.max(earliest).min(latest);
    let mut clamp = ((render_time - requested_time).abs() > STAMP_TOLERANCE)
        .then_some(if requested_time > latest { Clamp::Future } else { tightest });

    let mut stamps = None;
    // Three equal times name a moment, and no snapshots.
    let names_snapshots = |view: &View| [view.from_time, view.to_time] != [view.render_time; 2];
    if let (Some(view), None) = (claim.view.filter(names_snapshots), clamp) {
        let allowed = Allowed { history, earliest, present, gap: config.max_snapshot_gap };
        stamps = allowed.snapshots(view);
        clamp = stamps.is_none().then_some(Clamp::Snapshots);
    }
    let time_of = |index: usize| history.ticks[index].time;
    let received = stamps.unwrap_or_else(|| {
        let from = history.index_at(render_time);
        Received { from, to: (from + 1).min(present), last: present }
    });
    let (from_time, to_time) = (time_of(received.from), time_of(received.to));
    if render_time < to_time + STAMP_TOLERANCE {
        // A view that sits on a snapshot must not be rounded to just before a teleport.
        let is_on_snapshot = to_time - render_time <= WIRE_ROUNDING;
        render_time = if is_on_snapshot { to_time } else { render_time.max(from_time) };
    }
    let view = View { render_time, from_time, to_time };
    let predicted_time = claim.predicted_time.max(earliest).min(latest);
    Ok(CheckedClaim {
        grant: Grant { requested_time, view, clamp },
        received,
        present,
        predicted_time,
    })
}

/// The records that a view may name. Each is one that the claim could have asked for by itself.
struct Allowed<'a> {
    history: &'a History,
    earliest: f64,
    present: usize,
    gap: f64,
}

impl Allowed<'_> {
    fn snapshots(&self, view: View) -> Option<Received> {
        let to = self.index_stamped(view.to_time)?;
        let from = self.index_stamped(view.from_time).filter(|from| {
            *from <= to && view.to_time - view.from_time <= self.gap + STAMP_TOLERANCE
        })?;
        let is_starved = view.render_time > view.to_time + STAMP_TOLERANCE;
        let last = if is_starved { to } else { self.present };
        (view.render_time >= view.from_time - STAMP_TOLERANCE).then_some(Received {
            from,
            to,
            last,
        })
    }

    fn index_stamped(&self, stamp: f64) -> Option<usize> {
        let index = self.history.index_at(stamp + STAMP_TOLERANCE);
        let is_match = (self.history.ticks[index].time - stamp).abs() <= STAMP_TOLERANCE;
        (is_match && stamp >= self.earliest - STAMP_TOLERANCE && index <= self.present)
            .then_some(index)
    }
}
