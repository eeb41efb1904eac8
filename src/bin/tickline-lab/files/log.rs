//! The event log, one line at a time.

use std::io::Read;

use tickline::clock::LogEvent;

use super::{Fault, Header, Lines, Options, Recording, quoted};

pub const MAX_EVENTS: usize = 3_000_000;

/// An event and the line that it stood on.
#[derive(Clone, Copy, Debug)]
pub struct Entry {
    pub line: u64,
    pub event: LogEvent,
}

/// Yields each event as soon as its line is complete, so a log may be of any length.
pub struct LogReader<R> {
    lines: Lines<R>,
    last_frame: f64,
    /// At the end: the warning for a last line that was left out.
    pub cut: Option<Fault>,
}

impl<R: Read> LogReader<R> {
    pub fn new(source: R) -> Result<Self, Fault> {
        Lines::new(source).map(Self::over)
    }

    fn over(lines: Lines<R>) -> Self {
        Self { lines, last_frame: f64::NEG_INFINITY, cut: None }
    }

    pub fn next_entry(&mut self) -> Result<Option<Entry>, Fault> {
        while self.lines.advance()? {
            let found = entry(&self.lines);
            let frame = match found {
                Ok(Some(Entry { event: LogEvent::Frame { now }, .. })) => Some(now),
                _ => None,
            };
            // A number that was cut short still parses, but a frame's then goes back in time or
            // loses only its last decimals.
            let is_usable = self.lines.has_end()
                || matches!(found, Ok(None))
                || self.lines.text().contains('#')
                || frame.is_some_and(|now| now >= self.last_frame);
            if !is_usable {
                let text = quoted(self.lines.text());
                let cause = format!("{text} has no line end and may be cut short; it is left out");
                self.cut = Some(self.lines.fault(cause));
                break;
            }
            self.last_frame = frame.unwrap_or(self.last_frame);
            if let Some(entry) = found? {
                return Ok(Some(entry));
            }
        }
        Ok(None)
    }
}

/// The event on the present line; `None` for a comment.
pub(super) fn entry(lines: &Lines<impl Read>) -> Result<Option<Entry>, Fault> {
    let text = lines.text().split('#').next().unwrap_or_default().trim();
    if text.is_empty() {
        return Ok(None);
    }
    let event = text.parse().or_else(|_| text.to_ascii_lowercase().parse()).map_err(|error| {
        if matches!(Header::find(text, &Options::default()), Some(Ok(_))) {
            return lines.fault("a delay table where an event log should be; `tune` reads tables");
        }
        let has_decimal_comma = text.as_bytes().windows(3).any(|bytes| {
            bytes[0].is_ascii_digit() && bytes[1] == b',' && bytes[2].is_ascii_digit()
        });
        let hint = if has_decimal_comma { "; write decimal points, not commas" } else { "" };
        lines.fault(format!("{error}, in {}{hint}", quoted(text)))
    })?;
    Ok(Some(Entry { line: lines.number(), event }))
}

pub(super) fn read_rest(first: Entry, lines: Lines<impl Read>) -> Result<Recording, Fault> {
    let (mut entries, mut reader) = (vec![first], LogReader::over(lines));
    while let Some(entry) = reader.next_entry()? {
        if entries.len() == MAX_EVENTS {
            return Err(Fault::at(entry.line, format!("past the limit of {MAX_EVENTS} events")));
        }
        entries.push(entry);
    }
    Ok(Recording::Log { entries, cut: reader.cut })
}
