//! Readers for the event log, the delay table and the output of `ping`. They need nothing else of
//! this program.

mod cells;
mod column;
mod header;
mod lines;
mod log;
mod number;
mod ping;
mod table;

use std::fmt;
use std::io::Read;

pub use column::Unit;
use header::Header;
use lines::Lines;
pub use log::{Entry, LogReader, MAX_EVENTS};

const MAX_ROWS: usize = 5_000_000;
const MAX_DELAY_MS: f64 = 600_000.0;
/// How many lines of titles and notes may stand above a table's header.
const MAX_PREAMBLE: usize = 100;
const MAX_QUOTED_CHARS: usize = 60;
/// A longer silence is a pause in the recording, if it is also `GAP_SPACINGS` times the usual one.
const GAP_SECONDS: f64 = 5.0;
const GAP_SPACINGS: f64 = 20.0;

/// Why a file, or a line of it, cannot be used.
#[derive(Debug)]
pub struct Fault {
    line: Option<u64>,
    cause: String,
}

impl Fault {
    pub fn at(line: u64, cause: impl ToString) -> Self {
        Self { line: Some(line), cause: cause.to_string() }
    }

    pub fn of_file(cause: impl ToString) -> Self {
        Self { line: None, cause: cause.to_string() }
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.line {
            Some(line) => write!(f, "line {line}: {}", self.cause),
            None => f.write_str(&self.cause),
        }
    }
}

impl std::error::Error for Fault {}

/// What the user says about a file.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Options {
    pub send_column: Option<String>,
    pub send_unit: Option<Unit>,
    pub delay_column: Option<String>,
    pub delay_unit: Option<Unit>,
    /// Seconds between probes, in place of any times that the file has.
    pub interval: Option<f64>,
}

/// One measured packet, in seconds.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Row {
    pub sent: f64,
    /// `None` when the packet was lost.
    pub delay: Option<f64>,
}

/// A pause in a recording, in seconds.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Gap {
    /// The send time of the last row before it.
    pub after: f64,
    pub length: f64,
}

impl Gap {
    /// `None` unless so long a silence is a pause, among rows that are usually `spacing` apart.
    pub fn new(after: f64, length: f64, spacing: f64) -> Option<Self> {
        (length > GAP_SECONDS.max(GAP_SPACINGS * spacing)).then_some(Self { after, length })
    }
}

/// What a file holds. Rows are in order of time, with at least one packet that arrived.
#[derive(Debug)]
pub enum Recording {
    /// `cut` warns of a last line that was left out.
    Log {
        entries: Vec<Entry>,
        cut: Option<Fault>,
    },
    Table(Vec<Row>),
    /// The delays are round trips. `note` says how the file was understood. The rows' times leave
    /// out the `gaps`.
    Ping {
        rows: Vec<Row>,
        note: String,
        gaps: Vec<Gap>,
    },
}

/// Reads a whole file of any kind, which it tells from the content.
pub fn read(source: impl Read, options: &Options) -> Result<Recording, Fault> {
    let mut lines = Lines::new(source)?;
    let (mut preamble, mut first_stray, mut bad_header) = (Vec::new(), None, None);
    while preamble.len() < MAX_PREAMBLE && lines.advance()? {
        match Header::find(lines.text(), options) {
            Some(Ok(header)) => return table::read(&header, &mut lines).map(Recording::Table),
            Some(Err(cause)) => bad_header = Some(lines.fault(cause)),
            None => {}
        }
        match (log::entry(&lines), first_stray.take()) {
            (Ok(Some(_)), Some((stray, _))) => return Err(stray),
            (Ok(Some(first)), None) => return log::read_rest(first, lines),
            (Err(stray), None) => first_stray = Some((stray, quoted(lines.text()))),
            (_, earlier) => first_stray = earlier,
        }
        preamble.push((lines.number(), lines.text().to_owned()));
    }
    // Only now, since the notes above a table may quote `ping`.
    if let Some(dialect) = ping::dialect(&preamble) {
        return ping::read(dialect, &preamble, &mut lines, options.interval);
    }
    let other_header = || header::with_other_columns(&preamble, options);
    Err(bad_header.or_else(other_header).unwrap_or_else(|| match first_stray {
        Some((stray, text)) => Fault {
            cause: format!(
                "{text} begins neither an event log, nor the output of ping, nor a table with a \
                 header such as send_s,delay_ms"
            ),
            ..stray
        },
        None => Fault::of_file("holds no events and no rows"),
    }))
}

/// Rounds to microseconds, so that a time does not depend on the sums that led to it.
pub fn rounded(seconds: f64) -> f64 {
    (seconds * 1e6).round() / 1e6
}

/// Zero when there are no values.
pub fn median(values: impl Iterator<Item = f64>) -> f64 {
    let mut values: Vec<_> = values.collect();
    values.sort_by(f64::total_cmp);
    values.get(values.len() / 2).copied().unwrap_or_default()
}

/// A file's text, cut short and made safe to print.
fn quoted(text: &str) -> String {
    let shown: String = text.chars().take(MAX_QUOTED_CHARS).collect();
    format!("{shown:?}{}", if shown.len() < text.len() { "..." } else { "" })
}
