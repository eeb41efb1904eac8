//! The server's time: midway between the fastest packets of the two directions, with drift fitted.

const BUCKETS: usize = 64;
const BUCKET_SECONDS: f64 = 2.999;
/// Where packets are sparse, one older than this counts only for want of a newer one.
const OLDEST: f64 = 240.0;
/// Quartz clocks disagree by less than this.
pub(super) const QUARTZ_DRIFT: f64 = 500e-6;
/// A greater drift is soon found as skew.
const MAX_DRIFT: f64 = 2e-3;
/// The weight that evidence of drift keeps from one bucket to the next.
const DRIFT_MEMORY: f64 = 0.995;
/// Two buckets further apart than this many of their usual steps are taken for different routes.
const OUTLIER_STEPS: f64 = 4.0;
const LEAST_NOISE: f64 = 1e-4;
/// Stamps taken at frame starts can make a round trip seem this far below zero.
const STAMP_ERROR: f64 = 0.02;
/// A smaller slip cannot be told from chance.
const LEAST_SLIP: f64 = 0.015;

/// A packet's receive time less its send time, each on its own end's clock.
#[derive(Clone, Copy, Debug)]
struct Transit {
    at: f64,
    seconds: f64,
}

const NONE: Transit = Transit { at: 0.0, seconds: f64::INFINITY };

#[derive(Clone, Copy, Debug)]
pub(super) enum Direction {
    Down,
    Up,
}

impl Direction {
    /// A fast local clock lengthens transits down and shortens them up.
    pub fn slope(self, drift: f64) -> f64 {
        match self {
            Self::Down => drift,
            Self::Up => -drift,
        }
    }
}

#[derive(Clone, Debug)]
pub(super) struct OffsetEstimator {
    /// The fastest packet of each way in each stretch of time; a ring.
    buckets: [[Transit; 2]; BUCKETS],
    current: usize,
    opened: f64,
    drift: f64,
    /// The weighted sums of a least-squares fit of the drift: of rise times span, and of squared span.
    evidence: (f64, f64),
    fastest: [Transit; 2],
}

impl OffsetEstimator {
    pub fn new(now: f64) -> Self {
        let buckets = [[NONE; 2]; BUCKETS];
        Self {
            buckets,
            current: 0,
            opened: now,
            drift: 0.0,
            evidence: (0.0, 0.0),
            fastest: [NONE; 2],
        }
    }

    pub fn drift(&self) -> f64 {
        self.drift
    }

    /// The transit that the fastest packets would have at local time `now`; infinite if unknown.
    pub fn transit(&self, way: Direction, now: f64) -> f64 {
        carried(self.fastest[way as usize], way.slope(self.drift), now)
    }

    pub fn round_trip(&self) -> Option<f64> {
        let sum =
            self.transit(Direction::Down, self.opened) + self.transit(Direction::Up, self.opened);
        sum.is_finite().then_some(sum)
    }

    /// Server time less local time. With no echo, the downlink's travel time counts as zero.
    pub fn offset(&self, now: f64) -> f64 {
        self.round_trip().unwrap_or(0.0) / 2.0 - self.transit(Direction::Down, now)
    }

    pub fn observe(&mut self, way: Direction, at: f64, seconds: f64) {
        if at - self.opened >= BUCKET_SECONDS {
            self.forget_before_slip(at);
            self.fit_drift();
            self.fastest = [Direction::Down, Direction::Up].map(|way| self.fastest_held(way, at));
            (self.current, self.opened) = ((self.current + 1) % BUCKETS, at);
            self.buckets[self.current] = [NONE; 2];
        }
        let slope = way.slope(self.drift);
        for best in [&mut self.buckets[self.current][way as usize], &mut self.fastest[way as usize]]
        {
            if seconds < carried(*best, slope, at) {
                *best = Transit { at, seconds };
            }
        }
    }

    /// By how much an exchange contradicts the earlier ones: no round trip is shorter than zero.
    /// Anything above zero means that one of the two clocks has slipped.
    pub fn contradiction(&self, at: f64, down: f64, up: f64) -> f64 {
        let crossed =
            (down + self.transit(Direction::Up, at)).min(up + self.transit(Direction::Down, at));
        (down + up).min(0.0) - STAMP_ERROR - crossed
    }

    /// Each bucket's fastest packet, newest first.
    fn held(&self, way: Direction) -> impl Iterator<Item = Transit> + Clone {
        let (newer, older) = self.buckets.split_at(self.current + 1);
        let buckets = newer.iter().rev().chain(older.iter().rev());
        buckets.map(move |bucket| bucket[way as usize]).filter(|held| held.seconds.is_finite())
    }

    fn fastest_held(&self, way: Direction, now: f64) -> Transit {
        let (mut held, slope) = (self.held(way), way.slope(self.drift));
        let newest = held.next().unwrap_or(self.fastest[way as usize]);
        held.take_while(|old| now - old.at < OLDEST).fold(newest, |best, old| {
            if old.seconds < carried(best, slope, old.at) { old } else { best }
        })
    }

    /// If one way has become faster by just as much as the other has become slower, a clock has
    /// slipped, and older packets only mislead.
    fn forget_before_slip(&mut self, now: f64) {
        let changes = [Direction::Down, Direction::Up].map(|way| {
            let mut transits = self.held(way).map(|held| carried(held, way.slope(self.drift), now));
            let newest = transits.next().unwrap_or(f64::NAN);
            // The slip may have come in the middle of the bucket before.
            newest - transits.skip(1).fold(f64::INFINITY, f64::min)
        });
        let gain = -changes[0].min(changes[1]);
        if gain > LEAST_SLIP && (changes[0] + changes[1]).abs() < gain / 8.0 {
            let newest = self.buckets[self.current];
            self.buckets = [[NONE; 2]; BUCKETS];
            self.buckets[self.current] = newest;
        }
    }

    /// Weighs the slopes from the newest bucket to each older one. A quiet way counts for more than
    /// a noisy one, and a change of route or queue for next to nothing.
    fn fit_drift(&mut self) {
        let (mut rises, mut spans) = self.evidence;
        for way in [Direction::Down, Direction::Up] {
            let (newest, slope) = (self.buckets[self.current][way as usize], way.slope(self.drift));
            let (mut steps, mut count) = ([0.0; BUCKETS], 0);
            for (newer, older) in self.held(way).zip(self.held(way).skip(1)) {
                steps[count] = (newer.seconds - carried(older, slope, newer.at)).abs();
                count += 1;
            }
            if count == 0 || newest.seconds.is_infinite() {
                continue;
            }
            let usual_step = *steps[..count].select_nth_unstable_by(count / 2, f64::total_cmp).1;
            let noise = LEAST_NOISE + OUTLIER_STEPS * usual_step;
            for older in self.held(way).skip(1) {
                let misfit = (newest.seconds - carried(older, slope, newest.at)) / noise;
                let spread = noise * (1.0 + misfit * misfit);
                let (weight, span) = (1.0 / (spread * spread * count as f64), newest.at - older.at);
                rises += weight * span * way.slope(newest.seconds - older.seconds);
                spans += weight * span * span;
            }
        }
        self.evidence = (rises * DRIFT_MEMORY, spans * DRIFT_MEMORY);
        let doubt = 1.0 / (QUARTZ_DRIFT * QUARTZ_DRIFT);
        self.drift = (rises / (spans + doubt)).clamp(-MAX_DRIFT, MAX_DRIFT);
    }
}

fn carried(transit: Transit, slope: f64, to: f64) -> f64 {
    transit.seconds + slope * (to - transit.at)
}
