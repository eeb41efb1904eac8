//! Finds a server whose time runs fast or slow by more than quartz explains.
//!
//! Skew tilts the transits of the two directions by equal and opposite slopes, which queues seldom
//! do. Lines are fitted at several time scales: a large skew shows within a second, and a small one
//! in a minute or two, each by the time that it has added up to 30 to 50 ms.

use super::offset::{Direction, QUARTZ_DRIFT};

const SCALES: usize = 5;
const POINTS: usize = 8;
/// The time between points at the finest scale. Each next scale's is `SCALE_STEP` times as long.
const FINEST_PERIOD: f64 = 0.1399;
const SCALE_STEP: f64 = 2.9;
/// A steeper line is a queue.
const MAX_SKEW: f64 = 0.14;
/// What a line must add up to, beyond the coarseness of the stamps, to count as a change.
const LEAST_RISE: f64 = 0.012;
const LEAST_RISE_ALONE: f64 = 0.03;
/// How many standard errors a slope must lie from the present one. A single step makes up to 4.4.
const CLEAR: f64 = 6.0;
const SUPPORTING: f64 = 3.0;
const CLEAR_ALONE: f64 = 10.0;
/// Stamps taken at frame starts can tilt a line by this much over its length, with no scatter.
const STAMP_TILT: f64 = 0.01;
/// A line with a longer hole, as a share of its length, could be a step.
const LARGEST_HOLE: f32 = 0.35;

/// A local time, and a packet's receive time less its send time.
type Sample = (f64, f64);

/// The fastest packet of each of the last few periods.
#[derive(Clone, Copy, Debug)]
struct Window {
    /// Oldest first and relative to `newest`; NaN until there are enough.
    points: [[f32; 2]; POINTS],
    newest: Sample,
    opened: f64,
    fastest: Sample,
}

impl Window {
    const EMPTY: Self = Self {
        points: [[f32::NAN; 2]; POINTS],
        newest: (0.0, 0.0),
        opened: f64::NEG_INFINITY,
        fastest: (0.0, f64::INFINITY),
    };

    /// Gives the fastest packet of the period that this one ends, if it does.
    #[inline(always)]
    fn add(&mut self, (at, transit): Sample, slope: f64, period: f64) -> Option<Sample> {
        if at - self.opened < period {
            if transit < self.fastest.1 + slope * (at - self.fastest.0) {
                self.fastest = (at, transit);
            }
            return None;
        }
        self.close((at, transit))
    }

    fn close(&mut self, (at, transit): Sample) -> Option<Sample> {
        self.opened = at;
        let closed = std::mem::replace(&mut self.fastest, (at, transit));
        if closed.1.is_infinite() {
            return None;
        }
        let (dx, dy) = ((closed.0 - self.newest.0) as f32, (closed.1 - self.newest.1) as f32);
        self.points = std::array::from_fn(|index| {
            self.points.get(index + 1).map_or([0.0; 2], |[x, y]| [x - dx, y - dy])
        });
        self.newest = closed;
        Some(closed)
    }

    /// How far the newest point lies from a line of `slope` through the oldest.
    fn rise(&self, slope: f64) -> f64 {
        let [x, y] = self.points[0].map(f64::from);
        (y - slope * x).abs()
    }

    /// Least squares.
    fn fit(&self, direction: Direction) -> Option<Fit> {
        let span = -self.points[0][0];
        let is_even = self.points.windows(2).all(|p| p[1][0] - p[0][0] < LARGEST_HOLE * span);
        let points = self.points.map(|point| point.map(f64::from));
        let mean = [0, 1].map(|axis| points.iter().map(|p| p[axis]).sum::<f64>() / POINTS as f64);
        let moment = |a: usize, b: usize| -> f64 {
            points.iter().map(|p| (p[a] - mean[a]) * (p[b] - mean[b])).sum()
        };
        let (xx, xy, yy) = (moment(0, 0), moment(0, 1), moment(1, 1));
        let scatter = ((yy - xy * xy / xx) / (POINTS - 2) as f64).max(1e-8);
        let (skew, error) = (-direction.slope(xy / xx), (scatter / xx).sqrt());
        (is_even && span > 0.0 && skew.abs() < MAX_SKEW).then_some(Fit {
            skew,
            error,
            span: span.into(),
        })
    }
}

#[derive(Clone, Copy)]
struct Fit {
    skew: f64,
    /// The standard error.
    error: f64,
    span: f64,
}

impl Fit {
    fn merged(self, other: Self) -> Self {
        let share = self.error.powi(2) / (self.error.powi(2) + other.error.powi(2));
        Self {
            skew: self.skew + share * (other.skew - self.skew),
            error: self.error * (1.0 - share).sqrt(),
            span: self.span.min(other.span),
        }
    }
}

/// One direction's transits in unscaled time, at every scale.
#[derive(Clone, Debug)]
pub(super) struct TransitHistory {
    direction: Direction,
    windows: [Window; SCALES],
}

impl TransitHistory {
    pub fn new(direction: Direction) -> Self {
        Self { direction, windows: [Window::EMPTY; SCALES] }
    }

    /// Returns how many scales gained a point.
    #[inline(always)]
    pub fn observe(&mut self, mut sample: Sample, skew: f64) -> usize {
        let (slope, mut period) = (self.direction.slope(-skew), FINEST_PERIOD);
        for (scale, window) in self.windows.iter_mut().enumerate() {
            let Some(closed) = window.add(sample, slope, period) else { return scale };
            (sample, period) = (closed, period * SCALE_STEP);
        }
        SCALES
    }

    /// The newer half of the points at one scale.
    pub fn recent(&self, scale: usize) -> impl Iterator<Item = Sample> {
        let Window { points, newest: (at, transit), .. } = self.windows[scale];
        let points = points.into_iter().skip(POINTS / 2).filter(|[x, _]| !x.is_nan());
        points.map(move |[x, y]| (at + f64::from(x), transit + f64::from(y)))
    }

    fn forget_coarser(&mut self, scale: usize) {
        self.windows[scale + 1..].fill(Window::EMPTY);
    }
}

/// A new skew, and the scale at which it was seen.
#[derive(Clone, Copy)]
pub(super) struct SkewChange {
    pub skew: f64,
    pub scale: usize,
}

#[derive(Clone, Debug)]
pub(super) struct SkewEstimator {
    pub down: TransitHistory,
    /// How far out the present skew may be. Zero while there is none.
    doubt: f64,
}

impl SkewEstimator {
    pub fn new() -> Self {
        Self { down: TransitHistory::new(Direction::Down), doubt: 0.0 }
    }

    /// Whether a review of the finest `scales` could find anything.
    #[inline]
    pub fn is_in_question(&self, scales: usize, skew: f64) -> bool {
        let has_risen = |window: &Window| window.rise(-skew) > LEAST_RISE;
        scales > 0 && (self.doubt > 0.0 || self.down.windows[..scales].iter().any(has_risen))
    }

    /// Judges the finest `scales` against the present `skew`. `up` is absent unless echoes are
    /// coming, and stamps may be `coarseness` out.
    pub fn review(
        &mut self,
        scales: usize,
        skew: f64,
        up: Option<&mut TransitHistory>,
        coarseness: f64,
    ) -> Option<SkewChange> {
        let least_rise = coarseness + if up.is_some() { LEAST_RISE } else { LEAST_RISE_ALONE };
        let (scale, fit, is_change) = (0..scales).find_map(|scale| {
            let (fit, is_change) = self.weigh(scale, skew, up.as_deref(), least_rise)?;
            Some((scale, fit, is_change))
        })?;
        if is_change {
            // The coarser scales would go on showing the old skew.
            self.down.forget_coarser(scale);
            up.into_iter().for_each(|up| up.forget_coarser(scale));
        }
        let is_none = fit.skew.abs() < doubt_of(fit).max(QUARTZ_DRIFT);
        self.doubt = if is_none { 0.0 } else { doubt_of(fit) };
        let found = if is_none { 0.0 } else { fit.skew };
        (found != skew).then_some(SkewChange { skew: found, scale })
    }

    /// A line worth taking up, and whether it shows a change rather than a better measurement.
    fn weigh(
        &self,
        scale: usize,
        skew: f64,
        up: Option<&TransitHistory>,
        least_rise: f64,
    ) -> Option<(Fit, bool)> {
        let window = &self.down.windows[scale];
        let has_risen = window.rise(-skew) > least_rise;
        if !has_risen && self.doubt == 0.0 {
            return None;
        }
        let down = window.fit(Direction::Down)?;
        let score = |fit: Fit| (fit.skew - skew).abs() / fit.error;
        let (fit, is_clear) = match up {
            // Alone, the downlink gets a longer look before a growing queue is taken for skew.
            None => (down, score(down) > CLEAR_ALONE && (scale > 0 || skew != 0.0)),
            Some(up) => {
                let up = up.windows[scale].fit(Direction::Up)?;
                let both = down.merged(up);
                let agree = (down.skew - up.skew).abs() < 0.5 * (both.skew - skew).abs();
                let (weaker, stronger) = (score(down).min(score(up)), score(down).max(score(up)));
                (both, agree && weaker > SUPPORTING && stronger > CLEAR)
            }
        };
        let is_change = has_risen && is_clear;
        let is_better =
            doubt_of(fit) < 0.6 * self.doubt && (fit.skew - skew).abs() < 2.0 * self.doubt;
        (is_change || is_better).then_some((fit, is_change))
    }
}

fn doubt_of(fit: Fit) -> f64 {
    3.0 * fit.error + STAMP_TILT / fit.span
}
