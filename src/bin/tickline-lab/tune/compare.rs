//! Tries a range of settings of each policy, and chooses one for each direction.

use tickline::clock::{DelayPolicy, Span, Strategy};

use super::session::{Direction, Session};
use super::trial::{self, Score};
use crate::console::progress;

/// The milliseconds that one percent of trouble is worth at a smoothness of 1, as in the clock.
const PRICE: f64 = 20.0;
/// A smaller gain over the automatic policy may be luck.
const WORTHWHILE_GAIN: f64 = 0.05;
/// The shares of the best constant buffer to try as fixed ones.
const FIXED_SHARES: [f64; 5] = [0.25, 0.5, 0.75, 1.0, 1.25];
/// Then each of these shares is added to the best fixed buffer so far.
const FIXED_STEPS: [f64; 6] = [-0.125, 0.125, -0.06, 0.06, -0.03, 0.03];

#[derive(Clone, Copy, PartialEq)]
pub enum Family {
    Automatic,
    Percentile,
    MovingAverage,
    Fixed,
    Recorded,
}

pub struct Candidate {
    /// `None` for whatever the log set.
    pub policy: Option<DelayPolicy>,
    pub score: Score,
    pub cost: f64,
}

impl Candidate {
    pub fn family(&self) -> Family {
        match self.policy.map(|policy| policy.strategy) {
            None => Family::Recorded,
            Some(Strategy::Percentile { .. }) => Family::Percentile,
            Some(Strategy::MovingAverage { .. }) => Family::MovingAverage,
            Some(Strategy::Fixed) => Family::Fixed,
            Some(_) => Family::Automatic,
        }
    }

    pub fn is_default(&self) -> bool {
        self.policy == Some(DelayPolicy::default())
    }
}

/// Every candidate for one direction. The first is the automatic policy at the asked smoothness.
pub struct Comparison {
    pub direction: Direction,
    pub candidates: Vec<Candidate>,
}

impl Comparison {
    pub fn baseline(&self) -> &Candidate {
        &self.candidates[0]
    }

    fn cheapest(&self, is_eligible: impl Fn(Family) -> bool) -> Option<&Candidate> {
        let eligible = self.candidates.iter().filter(|candidate| is_eligible(candidate.family()));
        eligible.min_by(|a, b| a.cost.total_cmp(&b.cost))
    }

    /// In milliseconds.
    fn best_fixed(&self) -> f64 {
        let best = self.cheapest(|family| family == Family::Fixed).and_then(|best| best.policy);
        match best.map(|policy| policy.added_delay) {
            Some(Span::Millis(millis)) => millis,
            _ => 0.0,
        }
    }

    /// Never a fixed buffer, which is chosen with hindsight and suits only this recording.
    pub fn recommended(&self) -> &Candidate {
        self.cheapest(|family| !matches!(family, Family::Fixed | Family::Recorded))
            .filter(|best| best.cost < self.baseline().cost * (1.0 - WORTHWHILE_GAIN))
            .unwrap_or(self.baseline())
    }

    pub fn is_recommended(&self, candidate: &Candidate) -> bool {
        std::ptr::eq(candidate, self.recommended())
    }

    /// The default, the recommended one, and the best of each other family.
    pub fn shortlist(&self) -> Vec<&Candidate> {
        let is_listed = |candidate: &&Candidate| match candidate.family() {
            Family::Automatic => candidate.is_default() || self.is_recommended(candidate),
            own => self.cheapest(|f| f == own).is_some_and(|best| std::ptr::eq(best, *candidate)),
        };
        self.candidates.iter().filter(is_listed).collect()
    }
}

pub fn price(smoothness: f64) -> f64 {
    PRICE * smoothness
}

/// A direction in which nothing could be scored is left out.
pub fn compare(session: &Session, smoothness: f64) -> tickline::Result<Vec<Comparison>> {
    let (adaptive, price) = (adaptive_policies(smoothness), price(smoothness));
    let mut set_policies = session.events.iter().filter_map(trial::policy_in);
    let has_own = set_policies.any(|policy| policy != DelayPolicy::default());
    let trials = adaptive.len() + FIXED_SHARES.len() + FIXED_STEPS.len() + usize::from(has_own);
    let progress = progress("comparing policies", trials as u64);
    let play = |comparisons: &mut [Comparison; 2], policies: Option<[DelayPolicy; 2]>| {
        for (comparison, score) in comparisons.iter_mut().zip(trial::run(session, policies)?) {
            let policy = policies.map(|pair| pair[comparison.direction as usize]);
            if score.trouble.count() > 0 && comparison.candidates.iter().all(|c| c.policy != policy)
            {
                comparison.candidates.push(Candidate { policy, cost: score.cost(price), score });
            }
        }
        progress.inc(1);
        Ok(())
    };

    let mut comparisons = [Direction::Down, Direction::Up]
        .map(|direction| Comparison { direction, candidates: Vec::new() });
    for policy in adaptive {
        play(&mut comparisons, Some([policy; 2]))?;
    }
    let constants = comparisons.each_ref().map(|comparison| {
        comparison.candidates.first().map_or(0.0, |first| first.score.best_constant(price))
    });
    let fixed = |millis: f64| DelayPolicy::fixed(Span::Millis(millis.max(0.0).round()));
    for share in FIXED_SHARES {
        play(&mut comparisons, Some(constants.map(|constant| fixed(constant * share))))?;
    }
    for step in FIXED_STEPS {
        let nudged =
            |c: &Comparison| fixed(c.best_fixed() + step * constants[c.direction as usize]);
        let policies = comparisons.each_ref().map(nudged);
        play(&mut comparisons, Some(policies))?;
    }
    if has_own {
        play(&mut comparisons, None)?;
    }
    Ok(comparisons.into_iter().filter(|comparison| !comparison.candidates.is_empty()).collect())
}

fn adaptive_policies(asked: f64) -> Vec<DelayPolicy> {
    let automatic = [asked, 1.0, asked / 4.0, asked / 2.0, asked * 2.0, asked * 4.0]
        .map(|smoothness| Strategy::Automatic { smoothness: smoothness.clamp(0.01, 100.0) });
    let percentile = (0..=2).flat_map(|redundancy| {
        [10.0, 3.0, 1.0, 0.3, 0.1]
            .map(|max_late_percent| Strategy::Percentile { max_late_percent, redundancy })
    });
    let times = [(0.05, 1.0), (0.05, 5.0), (0.05, 30.0), (0.5, 5.0), (0.5, 30.0)];
    let moving_average = times.into_iter().flat_map(|(grow_time, shrink_time)| {
        [0.0, 15.0].map(|added| {
            let mut policy = DelayPolicy::new(Strategy::MovingAverage { grow_time, shrink_time });
            policy.added_delay = Span::Millis(added);
            policy
        })
    });
    automatic.into_iter().chain(percentile).map(DelayPolicy::new).chain(moving_average).collect()
}
