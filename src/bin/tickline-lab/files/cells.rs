//! Splits lines into the cells of a table.

use std::io::{self, Cursor, Read};

use csv::{ReaderBuilder, StringRecord, Terminator};

use super::{Fault, Lines};

const MAX_LINES_IN_ROW: usize = 50;

fn reader<R: Read>(source: R, separator: u8) -> csv::Reader<R> {
    ReaderBuilder::new()
        .delimiter(separator)
        .terminator(Terminator::Any(b'\n'))
        .has_headers(false)
        .flexible(true)
        .from_reader(source)
}

/// Drops the spaces that only line columns up: repeated separators, or those before a quote.
fn unpadded(line: &str, separator: u8) -> String {
    if separator == b' ' {
        line.split(' ').filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" ")
    } else {
        line.split('"').map(|part| part.trim_end_matches(' ')).collect::<Vec<_>>().join("\"")
    }
}

pub fn trimmed(record: &StringRecord) -> impl Iterator<Item = &str> {
    record.iter().map(|cell| cell.trim().trim_matches('"').trim())
}

pub fn of_line(line: &str, separator: u8) -> Vec<String> {
    let line = unpadded(line, separator);
    let record = reader(line.as_bytes(), separator).into_records().flatten().next();
    trimmed(&record.unwrap_or_default()).map(str::to_owned).collect()
}

/// Calls `take` with the number of each remaining row's first line, and its cells.
pub fn for_each_row(
    lines: &mut Lines<impl Read>,
    separator: u8,
    mut take: impl FnMut(u64, &StringRecord) -> Result<(), Fault>,
) -> Result<(), Fault> {
    let body = Body { lines, separator, unread: Cursor::default(), row: Vec::new() };
    let (mut rows, mut record) = (reader(body, separator), StringRecord::new());
    while rows.read_record(&mut record).map_err(Fault::of_file)? {
        take(rows.get_ref().row[0], &record)?;
        rows.get_mut().row.clear();
    }
    Ok(())
}

/// A table without its comments. It gives one line at a time, so it knows where each row began.
struct Body<'a, R> {
    lines: &'a mut Lines<R>,
    separator: u8,
    unread: Cursor<String>,
    /// The numbers of the present row's lines.
    row: Vec<u64>,
}

impl<R: Read> Body<'_, R> {
    fn next_line(&mut self) -> Result<String, Fault> {
        while self.row.len() < MAX_LINES_IN_ROW && self.lines.advance()? {
            let text = self.lines.text();
            // A bare `#` may begin a spreadsheet's error value, which must not pass for a comment.
            if !(self.row.is_empty() && (text == "#" || text.starts_with("# "))) {
                self.row.push(self.lines.number());
                return Ok(unpadded(text, self.separator) + "\n");
            }
        }
        match self.row.first() {
            Some(&line) => Err(Fault::at(line, "a quoted cell opens here and does not close")),
            None => Ok(String::new()),
        }
    }
}

impl<R: Read> Read for Body<'_, R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.unread.position() == self.unread.get_ref().len() as u64 {
            self.unread = Cursor::new(self.next_line().map_err(io::Error::other)?);
        }
        self.unread.read(buffer)
    }
}
