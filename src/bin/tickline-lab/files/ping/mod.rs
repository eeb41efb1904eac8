//! The output of `ping`. Its words change with the system's language, so lines are told by their
//! numbers and punctuation.

mod fields;
mod unix;
mod windows;

use std::io::Read;

use super::{Fault, Gap, Lines, MAX_DELAY_MS, MAX_ROWS, Recording, Row, rounded};

/// What `ping` waits between probes unless it is told otherwise.
const USUAL_INTERVAL: f64 = 1.0;
const SECONDS_A_DAY: f64 = 86_400.0;

/// The probes of one `ping` command.
#[derive(Default)]
struct Run {
    /// In milliseconds; `None` for a probe that got no reply.
    round_trips: Vec<Option<f64>>,
    /// Seconds between probes, and what shows it.
    interval: Option<(f64, &'static str)>,
    /// Replies that the closing line counts, but that have been cut from the file.
    unlisted: usize,
    /// The place and send time of each stamped reply, in the order of the file.
    stamps: Vec<(usize, f64)>,
    /// Whether the opening or closing line tells of probes beyond those that were taken.
    is_excerpt: bool,
}

/// Reads one family's output, a line at a time.
trait Parser {
    fn add(&mut self, line: &str) -> Result<(), String>;
    fn probes(&self) -> usize;
    fn finish(self: Box<Self>) -> Vec<Run>;
}

#[derive(Clone, Copy)]
pub enum Dialect {
    /// Linux, macOS, the BSDs and BusyBox number their probes.
    Unix,
    /// Windows writes one line for each probe.
    Windows,
}

/// `None` unless these first lines of a file are from `ping`.
pub fn dialect(lines: &[(u64, String)]) -> Option<Dialect> {
    let any = |test: fn(&str) -> bool| lines.iter().any(|(_, line)| test(line));
    if any(unix::is_its_line) {
        Some(Dialect::Unix)
    } else {
        any(windows::is_its_line).then_some(Dialect::Windows)
    }
}

pub fn read(
    dialect: Dialect,
    first_lines: &[(u64, String)],
    rest: &mut Lines<impl Read>,
    interval: Option<f64>,
) -> Result<Recording, Fault> {
    let mut parser: Box<dyn Parser> = match dialect {
        Dialect::Unix => Box::<unix::Output>::default(),
        Dialect::Windows => Box::<windows::Output>::default(),
    };
    let mut add = |number, line: &str| {
        parser.add(&without_colours(line)).map_err(|cause| Fault::at(number, cause))?;
        if parser.probes() > MAX_ROWS {
            return Err(Fault::at(number, format!("past the limit of {MAX_ROWS} pings")));
        }
        Ok(())
    };
    first_lines.iter().try_for_each(|(number, line)| add(*number, line))?;
    while rest.advance()? {
        add(rest.number(), rest.text())?;
    }
    join(&parser.finish(), interval)
}

/// A terminal's log holds codes such as `ESC[31m`, whose digits would pass for ping's.
fn without_colours(line: &str) -> String {
    let mut pieces = line.split("\u{1b}[");
    let start = pieces.next().unwrap_or_default().to_owned();
    pieces.fold(start, |text, piece| {
        text + piece.split_once(|c: char| c.is_ascii_alphabetic()).map_or("", |(_, rest)| rest)
    })
}

fn checked(round_trip: f64) -> Result<f64, String> {
    if round_trip > MAX_DELAY_MS {
        return Err(format!("the round trip is past the limit of {MAX_DELAY_MS} ms"));
    }
    Ok(round_trip)
}

/// Puts the runs end to end. One that does not show its interval takes that of another.
fn join(runs: &[Run], stated: Option<f64>) -> Result<Recording, Fault> {
    let stated = stated.map(|seconds| (seconds, "--interval"));
    let known = stated.or_else(|| runs.iter().find_map(|run| run.interval));
    let (mut rows, mut start) = (Vec::new(), 0.0);
    for run in runs {
        let interval = stated.or(run.interval).or(known).map_or(USUAL_INTERVAL, |found| found.0);
        rows.extend(run.round_trips.iter().enumerate().map(|(number, round_trip)| Row {
            sent: rounded(start + number as f64 * interval),
            delay: round_trip.map(|milliseconds| milliseconds / 1e3),
        }));
        start += run.round_trips.len() as f64 * interval;
    }
    let (count, lost) = (rows.len(), rows.iter().filter(|row| row.delay.is_none()).count());
    if lost == count {
        return Err(Fault::of_file("this output of ping holds no reply with a time"));
    }
    let joined = if runs.len() > 1 { format!(" in {} runs", runs.len()) } else { String::new() };
    let spacing = match known {
        Some((seconds, source)) => format!("They are {:.1} ms apart, by {source}.", seconds * 1e3),
        None => "The file does not show their interval, so one second is assumed; \
                 --interval SECONDS gives another."
            .into(),
    };
    let mut note = format!("{count} pings{joined}, {lost} lost. {spacing}");
    let unlisted: usize = runs.iter().map(|run| run.unlisted).sum();
    if unlisted > 0 {
        note += &format!(
            " By the closing line, {unlisted} of the lost were answered: the file lacks lines."
        );
    }
    if runs.iter().any(|run| run.is_excerpt) {
        note +=
            " It is an excerpt, so probes before its first line or after its last do not count.";
    }
    Ok(Recording::Ping { gaps: gaps(runs, &rows), rows, note })
}

/// Where the stamps show a pause, as when the machine slept, or between two runs.
fn gaps(runs: &[Run], rows: &[Row]) -> Vec<Gap> {
    let (mut gaps, mut first_row, mut last) = (Vec::new(), 0, None);
    for run in runs {
        let interval = run.interval.map_or(USUAL_INTERVAL, |found| found.0);
        for &(place, sent) in &run.stamps {
            let row = first_row + place;
            let Some((last_row, last_sent)) = last.replace((row, sent)) else { continue };
            // A time of day starts again at midnight.
            let step = sent - last_sent;
            let step = if step < -SECONDS_A_DAY / 2.0 { step + SECONDS_A_DAY } else { step };
            let unanswered = row.saturating_sub(last_row + 1) as f64 * interval;
            // Ping keeps its pace only roughly through a long outage.
            if step > 1.25 * unanswered {
                gaps.extend(Gap::new(rows[last_row].sent, step - unanswered, interval));
            }
        }
        first_row += run.round_trips.len();
    }
    gaps
}
