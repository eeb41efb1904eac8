//! Tells arrivals that were stamped by another time source than the frames.
//!
//! A suspension parts an arrival from the last frame too, but the next frames close that gap.

use std::ops::Range;

use super::ordered::{max, min};
use super::step_detector::{LONGEST_DELAY, Verdict};
use crate::{Error, ErrorKind, Result};

/// No suspension lasts this long.
const YEAR: f64 = 365.0 * 86_400.0;
/// A frame may begin this long before a packet that was read for it.
const AHEAD: f64 = 1.0;
/// A backlog of old packets is read within this long.
const BACKLOG: f64 = 1.0;

pub(super) fn check_departure(now: f64, last_now: Option<f64>) -> Result<()> {
    check_source("now", now, last_now, -LONGEST_DELAY..YEAR)
}

fn check_source(
    subject: &'static str,
    time: f64,
    last_now: Option<f64>,
    usual: Range<f64>,
) -> Result<()> {
    let Some(now) = last_now.filter(|now| !usual.contains(&(time - now))) else {
        return Ok(());
    };
    let rule = "is {}, but the last frame was at {}; take both from the same time source";
    Err(Error::new(ErrorKind::State, subject, rule).with(time).with(now))
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct SourceCheck {
    /// The earliest and latest that were believed since the last frame.
    fresh: Option<(f64, f64)>,
    /// One that lay well after the last frame.
    ahead: Option<f64>,
    /// The frame since which all have been very old.
    old_since: Option<f64>,
    /// Whether there is either of those.
    has_doubts: bool,
    /// Set once the estimates are known to rest on another source: how to start them again.
    remedy: Option<Verdict>,
}

impl SourceCheck {
    pub fn check(&self, arrival: f64, last_now: Option<f64>) -> Result<()> {
        let usual = if self.remedy.is_some() { -LONGEST_DELAY..AHEAD } else { -YEAR..YEAR };
        check_source("arrival", arrival, last_now, usual)
    }

    /// The verdict on a packet that ends a mismatch.
    pub fn take_remedy(&mut self) -> Option<Verdict> {
        self.remedy.take()
    }

    pub fn believe(&mut self, arrival: f64) {
        let (earliest, latest) = self.fresh.unwrap_or((arrival, arrival));
        self.fresh = Some((min(earliest, arrival), max(latest, arrival)));
    }

    /// Whether any of those that came before a first frame at `now` would have been refused after it.
    pub fn contradict_first_frame(&self, now: f64) -> bool {
        self.fresh.is_some_and(|(earliest, latest)| (now - earliest).max(latest - now) > YEAR)
    }

    /// Returns whether this frame proves a mismatch.
    #[inline(always)]
    pub fn observe_frame(&mut self, now: f64) -> bool {
        let is_usual = |(_, latest)| (-LONGEST_DELAY..=AHEAD).contains(&(latest - now));
        let fresh = self.fresh.take();
        (self.has_doubts || !fresh.is_none_or(is_usual))
            && self.weigh_doubts(now, fresh.map(|(_, latest)| latest))
    }

    #[cold]
    fn weigh_doubts(&mut self, now: f64, latest: Option<f64>) -> bool {
        let is_ahead = |arrival: &f64| arrival - now > AHEAD;
        let stays_ahead = self.ahead.as_ref().is_some_and(is_ahead);
        self.ahead = latest.filter(is_ahead);
        if let Some(latest) = latest {
            self.old_since = (now - latest > LONGEST_DELAY).then(|| self.old_since.unwrap_or(now));
        }
        self.has_doubts = self.ahead.is_some() || self.old_since.is_some();
        let stays_old = latest.and(self.old_since).is_some_and(|since| now - since > BACKLOG);
        if stays_ahead || stays_old {
            // Old arrivals put the timelines ahead, and only a reset can take them back.
            let remedy = if stays_old { Verdict::Restarted } else { Verdict::SteppedForward };
            *self = Self { remedy: Some(remedy), ..Self::default() };
        }
        stays_ahead || stays_old
    }
}
