//! The stream of snapshots: their stamps, their pace, and what playback needed of them.

use super::View;
use super::delay::{DelayEstimator, OUTAGE, Rule};
use super::ordered::{max, min};
use super::stamps::{Part, Stamp, Stamps};
use super::steering::Step;
use crate::Result;

const GAPS: usize = 9;
/// A gap this many intervals long has a snapshot missing; so changed an interval is a new rate.
const ANOTHER_PACE: f64 = 1.6;
/// A slower rate is believed once this many snapshots are missing, in three or more equal gaps.
const MISSING_FOR_NEW_RATE: f64 = 5.9;
/// A rise by less than this share of the time that snapshots lie unread does not count as a slower path.
const UNREAD_SHARE: f64 = 0.7;
const LONGEST_FRAME: f64 = 0.1;
/// Unnumbered repeats are parts of a split stamp if this share of stamps has them. Fewer are the
/// network's duplicates.
const SPLIT_SHARE: f64 = 0.28;
const SPLIT_STAMPS: f64 = 32.0;

#[derive(Clone, Copy, Debug)]
pub(super) struct Snapshot {
    pub stamp: f64,
    pub resting: bool,
    /// Absent if the game does not number its datagrams.
    pub part: Option<Part>,
}

/// What a snapshot brought to light.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Finding {
    Nothing,
    /// Snapshots are missing just before it.
    Gap,
    /// Until now, some entities had nothing newer than this time.
    LatePart(f64),
}

/// How the later parts of stamps have been coming.
#[derive(Clone, Copy, Debug, Default)]
struct Splitting {
    /// The share of stamps with an unnumbered repeat, and the last one's stamp and arrival.
    share: f64,
    last: Option<(f64, f64)>,
    /// How long the last part of a stamp usually follows the first.
    lag: f64,
}

#[derive(Debug)]
pub(super) struct Downlink {
    pub estimator: DelayEstimator,
    stamps: Stamps,
    newest: f64,
    /// The newest time that every part has reached.
    complete: f64,
    resting: bool,
    limit: f64,
    gaps: Option<[f64; GAPS]>,
    /// When the newest snapshot was stamped as arriving, until the next frame.
    fresh_arrival: Option<f64>,
    timer_step: f64,
    first_transit: Option<f64>,
    splitting: Splitting,
}

impl Downlink {
    pub fn new(interval: f64, stamps: usize) -> Result<Self> {
        Ok(Self {
            estimator: DelayEstimator::new(interval),
            stamps: Stamps::new(stamps)?,
            newest: f64::NEG_INFINITY,
            complete: f64::NEG_INFINITY,
            resting: false,
            limit: f64::INFINITY,
            gaps: None,
            fresh_arrival: None,
            timer_step: 0.0,
            first_transit: None,
            splitting: Splitting::default(),
        })
    }

    pub fn clear(&mut self, interval: f64) {
        self.estimator = DelayEstimator::new(interval);
        self.stamps.clear();
        (self.newest, self.complete, self.resting) = (f64::NEG_INFINITY, f64::NEG_INFINITY, false);
        (self.gaps, self.fresh_arrival, self.first_transit) = (None, None, None);
        (self.splitting, self.limit) = (Splitting::default(), f64::INFINITY);
    }

    pub fn newest(&self) -> f64 {
        self.newest
    }

    /// The newest time that every part has reached, if some have gone further.
    pub fn waiting_since(&self) -> Option<f64> {
        (self.limit < self.newest).then_some(self.limit)
    }

    /// The time between snapshots.
    pub fn interval(&self) -> f64 {
        self.estimator.wait
    }

    /// The time past which playback starves, unless no more snapshots are due.
    #[inline]
    pub fn limit(&self) -> f64 {
        self.limit
    }

    #[inline]
    fn is_flowing(&self) -> bool {
        self.limit < f64::INFINITY
    }

    #[inline]
    fn update_limit(&mut self) {
        let is_flowing = !self.resting && self.complete > f64::NEG_INFINITY;
        self.limit = if is_flowing { self.complete } else { f64::INFINITY };
    }

    /// The part of the margin that a punctual stamp leaves unused.
    #[inline]
    pub fn slack(&self) -> f64 {
        (self.estimator.margin() - self.splitting.lag).max(0.0)
    }

    /// Whether stamps have later parts that nothing announces.
    #[inline]
    pub fn has_unnumbered_parts(&self) -> bool {
        self.splitting.share > SPLIT_SHARE
    }

    #[inline(always)]
    pub fn observe(&mut self, rule: &Rule, arrival: f64, snapshot: Snapshot) -> Finding {
        let (limit, transit) = (self.limit(), arrival - snapshot.stamp);
        let stamp = Stamp {
            time: snapshot.stamp,
            missing: snapshot.part.map_or(0, Part::others),
            transit: (transit - *self.first_transit.get_or_insert(transit)) as f32,
        };
        let finding = match stamp.time > self.newest {
            true => self.observe_newest(arrival, stamp, snapshot.resting),
            false => self.observe_older(rule, arrival, stamp, snapshot),
        };
        self.complete = self.stamps.complete(OUTAGE + self.interval());
        self.update_limit();
        if self.complete > limit {
            self.estimator.observe_packets(rule, arrival, (arrival - limit, arrival - limit), 1.0);
        }
        finding
    }

    #[inline(always)]
    fn observe_newest(&mut self, arrival: f64, stamp: Stamp, resting: bool) -> Finding {
        let (gap, was_flowing) = (stamp.time - self.newest, self.is_flowing());
        self.stamps.insert(stamp);
        (self.newest, self.resting, self.fresh_arrival) = (stamp.time, resting, Some(arrival));
        if was_flowing {
            self.estimator.transit.settle_after_silence(arrival, OUTAGE + self.interval());
        }
        // The level goes by the newest snapshot of a frame, which waited for less than an interval.
        let unread = min(max(self.estimator.unread, self.timer_step), self.interval());
        let vagueness = UNREAD_SHARE * unread;
        self.estimator.transit.observe(arrival, arrival - stamp.time, vagueness);
        self.splitting.fade();
        if was_flowing {
            self.observe_gap(gap);
        }
        let has_gap = gap > ANOTHER_PACE * self.interval();
        if has_gap && !was_flowing && gap.is_finite() {
            // After a rest, motion begins one interval before the snapshot that shows it.
            self.stamps.insert(Stamp::whole(stamp.time - self.interval()));
        }
        if has_gap && was_flowing { Finding::Gap } else { Finding::Nothing }
    }

    /// Notes a stamp that was overtaken, or a later part of one.
    fn observe_older(
        &mut self,
        rule: &Rule,
        arrival: f64,
        stamp: Stamp,
        snapshot: Snapshot,
    ) -> Finding {
        self.resting |= snapshot.resting && stamp.time == self.newest;
        let Some((held, before)) = self.stamps.find(stamp.time) else {
            self.stamps.insert(stamp);
            return Finding::Nothing;
        };
        let lag = f64::from(stamp.transit - held.transit);
        let is_awaited = snapshot.part.is_some_and(|part| held.missing & part.bit() != 0);
        held.missing &= !snapshot.part.map_or(0, Part::bit);
        if snapshot.resting || !(0.0..OUTAGE).contains(&lag) || before.is_infinite() {
            return Finding::Nothing;
        }
        if is_awaited {
            self.splitting.observe_lag(lag);
        }
        if snapshot.part.is_some() {
            return Finding::Nothing;
        }
        let last = self.splitting.last.replace((stamp.time, arrival));
        let waited =
            last.filter(|last| last.0 == stamp.time).map(|last| (arrival - last.1).min(lag));
        if waited.is_none() {
            self.splitting.share += 1.0 / SPLIT_STAMPS;
        }
        let waited = waited.unwrap_or(lag);
        if !self.has_unnumbered_parts() || waited <= 0.0 {
            return Finding::Nothing;
        }
        // Nothing said that this part was due, so its wait is entered after the event.
        let need = arrival - before;
        self.splitting.observe_lag(lag);
        self.estimator.observe_wait(need - waited, need - self.estimator.unread, waited);
        self.estimator.observe_packets(rule, arrival, (need, need), 1.0);
        Finding::LatePart(before)
    }

    /// Notes a resting snapshot that was sent long after its stamp, and so says nothing of the path.
    pub fn observe_repeat(&mut self, stamp: f64) {
        self.resting |= stamp >= self.newest;
        self.newest = self.newest.max(stamp);
        self.stamps.insert(Stamp::whole(stamp));
        self.update_limit();
    }

    #[inline]
    fn observe_gap(&mut self, gap: f64) {
        // The first gap may be an outage, so it counts only as far as a slow sender could explain.
        let interval = self.interval();
        let gaps = self.gaps.get_or_insert_with(|| [gap.min(interval.max(1.0)); GAPS]);
        *gaps = std::array::from_fn(|age| if age == 0 { gap } else { gaps[age - 1] });
        if (gap - interval).abs() > 1e-6 {
            self.follow_rate(gap);
        }
    }

    #[inline(never)]
    fn follow_rate(&mut self, gap: f64) {
        let Some(gaps) = &mut self.gaps else { return };
        let equal = gaps.iter().take_while(|&&other| (other - gap).abs() < 0.15 * gap).count();
        if equal >= 3 && equal as f64 * (gap / self.estimator.wait - 1.0) >= MISSING_FOR_NEW_RATE {
            // What looked like heavy loss was no such thing.
            *gaps = [gap; GAPS];
            self.estimator.forget();
        }
        // Loss only lengthens gaps, so a short one is the best guide.
        let usual = *gaps.clone().select_nth_unstable_by(GAPS / 4, f64::total_cmp).1;
        let interval = &mut self.estimator.wait;
        let is_new_rate = usual.max(*interval) > ANOTHER_PACE * usual.min(*interval);
        *interval += (usual - *interval) * if is_new_rate { 1.0 } else { 0.1 };
    }

    #[inline(always)]
    pub fn observe_frame(&mut self, Step { now, elapsed, timer_step, .. }: Step) {
        self.timer_step = timer_step;
        // Stamped only at frame starts, arrivals wander by a frame though the path is steady.
        if let Some(arrival) = self.fresh_arrival.take_if(|_| elapsed > 0.0) {
            let is_frame_stamp = now - arrival < elapsed / 16.0;
            let unread = if is_frame_stamp { elapsed.min(LONGEST_FRAME) } else { 1e-12 };
            self.estimator.unread += (unread - self.estimator.unread) / 8.0;
        }
        // Before the first gap the interval is a guess, against which needs mean little.
        if self.is_flowing() && self.gaps.is_some() {
            let need = now - self.limit;
            self.estimator.watch_for_stall(now, need);
            self.estimator.observe_time(need, need, elapsed.min(LONGEST_FRAME));
        }
    }

    #[inline(always)]
    pub fn view(&self, render_time: f64) -> View {
        if self.resting && render_time > self.newest {
            return View { render_time, from_time: render_time, to_time: render_time };
        }
        self.stamps.view(render_time)
    }
}

impl Splitting {
    #[inline]
    fn fade(&mut self) {
        // Denormal numbers are slow.
        if self.share + self.lag > 1e-9 {
            self.share -= (self.share - 1e-12) / SPLIT_STAMPS;
            self.lag -= (self.lag - 1e-12) / SPLIT_STAMPS;
        }
    }

    fn observe_lag(&mut self, lag: f64) {
        self.lag += (lag - self.lag).max(0.0) / 4.0;
    }
}
