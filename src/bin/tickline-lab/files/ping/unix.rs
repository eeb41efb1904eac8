//! The `ping` of Linux, macOS, the BSDs and BusyBox. A sequence number with no reply is a loss.

use super::super::{median, rounded};
use super::fields::{first_number, leading_number, round_trip};
use super::{Parser, Run, checked};

/// A reply may trail the newest by this many probes. Any other number lies ahead, modulo 65,536.
const MAX_OVERTAKEN: u16 = 4096;
/// A first number this far from the newest is not a late or wrapped one.
const RESTART_DISTANCE: u16 = 16;
/// So many probes may be lost while a route wakes up. More missing after the opening line have been
/// cut from the file, unless the closing line counts them as lost.
const MAX_WAKING_LOSSES: usize = 4;

#[derive(Default)]
pub struct Output {
    finished: Vec<Run>,
    finished_probes: usize,
    run: Run,
    /// The sequence number of the run's first probe.
    first: Option<u16>,
    /// The number that the opening line says the probes begin with.
    announced: Option<u16>,
    follows_heading: bool,
}

pub fn is_its_line(line: &str) -> bool {
    (line.starts_with("PING ") && line.contains(" bytes"))
        || sequence(line)
            .is_some_and(|(_, rest)| line.contains("icmp_") || round_trip(rest).is_some())
}

/// The sequence number, and the rest of the line.
fn sequence(line: &str) -> Option<(u16, &str)> {
    let rest = ["seq=", "icmp_req=", "icmp_seq "].iter().find_map(|key| line.split_once(key))?.1;
    let (number, rest) = leading_number(rest)?;
    // The time-outs of macOS count on past the 16 bits of its replies.
    Some((number as u64 as u16, rest))
}

/// Seconds, from the `[1800000000.031000]` of `-D` or the `17:05:09.031000` of `--apple-time`.
fn stamp(line: &str) -> Option<f64> {
    let word = line.split_whitespace().next()?.trim_matches(['[', ']']);
    let mut parts =
        word.split(':').map(|part| leading_number(part).filter(|(_, rest)| rest.is_empty()));
    let seconds = parts.try_fold(0.0, |sum, part| Some(sum * 60.0 + part?.0))?;
    let decimals = word.rsplit_once(['.', ','])?.1;
    (decimals.len() >= 3).then_some(seconds)
}

impl Output {
    /// Where a sequence number belongs in the run, which grows to hold it.
    fn place(&mut self, number: u16) -> Option<usize> {
        let (first, len) = (*self.first.get_or_insert(number), self.run.round_trips.len());
        let next = first.wrapping_add(len as u16);
        let behind = next.wrapping_sub(number);
        if (1..=MAX_OVERTAKEN).contains(&behind) {
            return len.checked_sub(behind.into());
        }
        let place = len + usize::from(number.wrapping_sub(next));
        self.run.round_trips.resize(place + 1, None);
        Some(place)
    }

    /// Whether a line begins another run, though no line announced it.
    fn is_restart(&self, number: u16, is_reply: bool) -> bool {
        let Some(first) = self.first else { return false };
        let next = first.wrapping_add(self.run.round_trips.len() as u16);
        let distance = next.wrapping_sub(number).min(number.wrapping_sub(next));
        let is_far = distance > RESTART_DISTANCE;
        let earlier = self.run.round_trips.get(usize::from(number.wrapping_sub(first)));
        let is_short = usize::from(first) + self.run.round_trips.len() <= usize::from(u16::MAX / 2);
        match earlier {
            _ if number > 1 => false,
            Some(Some(_)) => is_far || (is_reply && is_short),
            Some(None) => false,
            None => is_far,
        }
    }

    fn add_probe(&mut self, line: &str, number: u16, rest: &str) -> Result<(), String> {
        // In any language, a duplicate has a remark in brackets.
        let (milliseconds, is_duplicate) = (round_trip(rest), rest.contains('('));
        if self.run.round_trips.is_empty() {
            // The first replies may come out of order, so those just before this one get a place.
            let is_near =
                |first: &u16| usize::from(number.wrapping_sub(*first)) <= MAX_WAKING_LOSSES;
            self.first = self.announced.filter(is_near);
            self.announced.take_if(|first| *first > number);
        } else if !is_duplicate && self.is_restart(number, milliseconds.is_some()) {
            self.end_run();
        }
        let (Some(place), Some(milliseconds)) = (self.place(number), milliseconds) else {
            return Ok(());
        };
        // Of duplicates, the first counts.
        if self.run.round_trips[place].is_some() {
            return Ok(());
        }
        self.run.round_trips[place] = Some(checked(milliseconds)?);
        self.run.stamps.extend(stamp(line).map(|arrived| (place, arrived - milliseconds / 1e3)));
        Ok(())
    }

    /// Takes `300 packets transmitted, 297 received, 1% packet loss, time 59800ms`. Only Linux gives
    /// the time, from the first probe to the last, and it numbers them from one.
    fn add_totals(&mut self, line: &str, after_percent: &str) {
        let Some(sent) = first_number(line).filter(|&sent| sent >= 1.0) else { return };
        let milliseconds = first_number(after_percent);
        let last = (sent as u64 - u64::from(milliseconds.is_none())) as u16;
        let counts = line.split(|c: char| !c.is_ascii_digit()).filter_map(|n| n.parse().ok());
        if let [sent, received, ..] = counts.collect::<Vec<usize>>()[..] {
            self.settle_ends(last, sent.saturating_sub(received));
        }
        let interval = milliseconds.map(|time| time / 1e3 / (sent - 1.0));
        self.run.interval = interval.and_then(|seconds| plausible(seconds, "the closing line"));
    }

    /// Probes missing from either end were lost only if the closing line's count has room for them.
    fn settle_ends(&mut self, last: u16, lost: usize) {
        let Some(first) = self.first.or(self.announced) else { return };
        let unanswered = self.run.round_trips.iter().filter(|time| time.is_none()).count();
        let next = first.wrapping_add(self.run.round_trips.len() as u16);
        let after = usize::from(last.wrapping_add(1).wrapping_sub(next));
        let mut spare = lost.saturating_sub(unanswered);
        if after <= spare {
            self.run.round_trips.extend(std::iter::repeat_n(None, after));
            spare -= after;
        } else {
            self.run.is_excerpt = true;
        }
        self.run.unlisted = unanswered.saturating_sub(lost);
        let Some(announced) = self.announced else { return };
        let before = usize::from(first.wrapping_sub(announced));
        let leading = self.run.round_trips.iter().take_while(|time| time.is_none()).count();
        if before > 0 && before <= spare {
            self.replace_start(0, before);
        } else if before == 0 && (1..=self.run.unlisted).contains(&leading) {
            self.replace_start(leading, 0);
            self.run.unlisted -= leading;
        }
    }

    /// Puts `added` losses in place of the run's first `removed`.
    fn replace_start(&mut self, removed: usize, added: usize) {
        self.run.round_trips.splice(..removed, std::iter::repeat_n(None, added));
        self.run.stamps.iter_mut().for_each(|(place, _)| *place = *place + added - removed);
        self.first = self.first.map(|n| n.wrapping_add(removed as u16).wrapping_sub(added as u16));
    }

    fn end_run(&mut self) {
        let mut run = std::mem::take(&mut self.run);
        let intervals = run
            .stamps
            .windows(2)
            .map(|pair| (pair[1].1 - pair[0].1) / (pair[1].0 as f64 - pair[0].0 as f64));
        run.interval = plausible(median(intervals), "the stamps").or(run.interval);
        run.is_excerpt |= self.first.zip(self.announced).is_some_and(|(first, told)| first != told);
        self.finished_probes += run.round_trips.len();
        self.finished.extend(Some(run).filter(|run| !run.round_trips.is_empty()));
        (self.first, self.announced) = (None, None);
    }
}

fn plausible(interval: f64, source: &'static str) -> Option<(f64, &'static str)> {
    (1e-6..1e6).contains(&interval).then_some((rounded(interval), source))
}

impl Parser for Output {
    fn add(&mut self, line: &str) -> Result<(), String> {
        let follows_heading = std::mem::replace(&mut self.follows_heading, line.ends_with("---"));
        if let Some((number, rest)) = sequence(line) {
            self.add_probe(line, number, rest)?;
        } else if line.contains("PING ") || line.contains("PING6(") {
            self.end_run();
            let counts_from_zero = line.contains("): ") || line.contains("PING6(");
            self.announced = Some(u16::from(!counts_from_zero));
        } else if let Some((before, after)) = line.split_once('%')
            && !self.follows_heading
            && (follows_heading || before.contains("transmitted"))
        {
            // A shell may have put the date in front.
            let start = before.find(" packets transmitted").and_then(|at| before[..at].rfind(' '));
            self.add_totals(&before[start.unwrap_or(0)..], after);
            self.end_run();
        }
        Ok(())
    }

    fn probes(&self) -> usize {
        self.finished_probes + self.run.round_trips.len()
    }

    fn finish(mut self: Box<Self>) -> Vec<Run> {
        self.end_run();
        self.finished
    }
}
