//! The stream of snapshots: their stamps, their pace, and what playback needed of them.

use super::View;
use super::delay::{DelayEstimator, Rule};

const STAMPS: usize = 128;
const GAPS: usize = 9;
/// A gap this many intervals long has a snapshot missing; so changed an interval is a new rate.
const ANOTHER_PACE: f64 = 1.6;
/// A slower rate is believed once this many snapshots are missing, in three or more equal gaps.
const MISSING_FOR_NEW_RATE: f64 = 5.9;
/// A rise by less than this share of the time that snapshots lie unread does not count as a slower path.
const UNREAD_SHARE: f64 = 0.7;
const LONGEST_FRAME: f64 = 0.1;

#[derive(Clone, Debug)]
pub(super) struct Downlink {
    pub estimator: DelayEstimator,
    /// The newest stamps in rising order, at the end of the array.
    stamps: [f64; STAMPS],
    resting: bool,
    gaps: Option<[f64; GAPS]>,
    /// When the newest snapshot was stamped as arriving, until the next frame.
    fresh_arrival: Option<f64>,
}

impl Downlink {
    pub fn new(interval: f64) -> Self {
        let mut estimator = DelayEstimator::EMPTY;
        estimator.wait = interval;
        let stamps = [f64::NEG_INFINITY; STAMPS];
        Self { estimator, stamps, resting: false, gaps: None, fresh_arrival: None }
    }

    pub fn newest(&self) -> f64 {
        self.stamps[STAMPS - 1]
    }

    /// The time between snapshots.
    pub fn interval(&self) -> f64 {
        self.estimator.wait
    }

    /// The time past which playback starves: the newest stamp, unless no more are due.
    pub fn limit(&self) -> f64 {
        if self.resting || self.newest().is_infinite() { f64::INFINITY } else { self.newest() }
    }

    /// Returns whether snapshots are missing just before this one.
    pub fn observe(&mut self, rule: &Rule, arrival: f64, stamp: f64, resting: bool) -> bool {
        let (previous, was_flowing) = (self.newest(), self.limit().is_finite());
        self.insert(stamp);
        if stamp <= previous {
            self.resting |= resting && stamp == previous;
            return false;
        }
        self.resting = resting;
        self.fresh_arrival = Some(arrival);
        self.estimator.transit.observe(
            arrival,
            arrival - stamp,
            UNREAD_SHARE * self.estimator.unread,
            false,
        );
        if !was_flowing {
            // After a rest, motion begins one interval before the snapshot that shows it.
            if previous.is_finite() && stamp - previous > ANOTHER_PACE * self.interval() {
                self.insert(stamp - self.interval());
            }
            return false;
        }
        self.observe_gap(stamp - previous);
        let need = arrival - previous;
        self.estimator.observe_packets(rule, arrival, (need, need), 1.0);
        stamp - previous > ANOTHER_PACE * self.interval()
    }

    /// Notes a resting snapshot that was sent long after its stamp, and so says nothing of the path.
    pub fn observe_repeat(&mut self, stamp: f64) {
        self.resting |= stamp >= self.newest();
        self.insert(stamp);
    }

    fn observe_gap(&mut self, gap: f64) {
        // The first gap may be an outage, so it counts only as far as a slow sender could explain.
        let first = gap.min(self.interval().max(1.0));
        let gaps = self.gaps.get_or_insert([first; GAPS]);
        gaps.rotate_right(1);
        gaps[0] = gap;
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

    pub fn observe_frame(&mut self, now: f64, elapsed: f64) {
        // Stamped only at frame starts, arrivals wander by a frame though the path is steady.
        if let Some(arrival) = self.fresh_arrival.take() {
            let is_frame_stamp = now - arrival < elapsed / 16.0;
            let unread = if is_frame_stamp { elapsed.min(LONGEST_FRAME) } else { 0.0 };
            self.estimator.unread += (unread - self.estimator.unread) / 8.0;
        }
        // Before the first gap the interval is a guess, against which needs mean little.
        if self.limit().is_finite() && self.gaps.is_some() {
            let need = now - self.newest();
            self.estimator.observe_time(need, need, elapsed.min(LONGEST_FRAME));
        }
    }

    fn insert(&mut self, stamp: f64) {
        let place = self.stamps.partition_point(|&held| held < stamp);
        if place > 0 && self.stamps.get(place) != Some(&stamp) {
            self.stamps.copy_within(1..place, 0);
            self.stamps[place - 1] = stamp;
        }
    }

    pub fn view(&self, render_time: f64) -> View {
        if self.resting && render_time > self.newest() {
            return View { render_time, from_time: render_time, to_time: render_time };
        }
        let after = self.stamps.partition_point(|&held| held <= render_time).clamp(1, STAMPS - 1);
        let or = |stamp: f64, other: f64| if stamp.is_finite() { stamp } else { other };
        let to_time = or(self.stamps[after], render_time);
        View { render_time, from_time: or(self.stamps[after - 1], to_time), to_time }
    }
}
