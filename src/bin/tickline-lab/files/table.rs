//! The rows of a delay table, as scripts and spreadsheets write them.

use std::io::Read;

use csv::StringRecord;

use super::header::{Header, SendTime};
use super::number::DecimalMarks;
use super::{Fault, Lines, MAX_DELAY_MS, MAX_ROWS, Row, cells, quoted, rounded};

const WORDS_FOR_LOST: [&str; 10] =
    ["", "lost", "timeout", "nan", "inf", "na", "n/a", "#n/a", "null", "none"];

/// Reads the rows below the header, and sorts them by time.
pub fn read(header: &Header, lines: &mut Lines<impl Read>) -> Result<Vec<Row>, Fault> {
    let mut table = Table { header, rows: Vec::new(), marks: DecimalMarks::default() };
    cells::for_each_row(lines, header.separator, |line, record| {
        table.add(line, record).map_err(|cause| Fault::at(line, cause))
    })?;
    let Table { mut rows, marks, .. } = table;
    marks.check()?;
    if rows.is_empty() {
        return Err(Fault::of_file("the table has a header but no rows"));
    }
    if rows.iter().all(|row| row.delay.is_none()) {
        let name = header.delay.1.name;
        return Err(Fault::of_file(format!(
            "{name} has no values, so every packet counts as lost"
        )));
    }
    rows.sort_by(|a, b| a.sent.total_cmp(&b.sent));
    Ok(rows)
}

struct Table<'a> {
    header: &'a Header<'a>,
    rows: Vec<Row>,
    marks: DecimalMarks,
}

impl Table<'_> {
    fn add(&mut self, line: u64, record: &StringRecord) -> Result<(), String> {
        let cells: Vec<_> = cells::trimmed(record).collect();
        let cell = |place: usize| cells.get(place).copied().unwrap_or_default();
        let (delay, delay_column) = (cell(self.header.delay.0), self.header.delay.1);
        let (first, is_units) = match self.header.send {
            SendTime::Column(place, column) => (cell(place), column.is_unit(cell(place))),
            SendTime::Interval(_) => (delay, true),
        };
        let is_rule = first.len() > 1
            && cells.iter().all(|cell| cell.chars().all(|c| matches!(c, '|' | '-' | ':' | ' ')));
        let Some(last) = cells.iter().rposition(|cell| !cell.is_empty()) else { return Ok(()) };
        if is_rule || (is_units && delay_column.is_unit(delay)) {
            return Ok(());
        }
        self.check_width(last + 1, delay)?;
        if self.rows.len() == MAX_ROWS {
            return Err(format!("past the limit of {MAX_ROWS} rows"));
        }
        let sent = match self.header.send {
            SendTime::Column(_, column) => {
                column.seconds(first, line, &mut self.marks).map_err(|cause| {
                    let is_time_of_day = first.contains(':');
                    cause
                        + if is_time_of_day {
                            "; or space the rows evenly with --interval"
                        } else {
                            ""
                        }
                })?
            }
            SendTime::Interval(interval) => rounded(self.rows.len() as f64 * interval),
        };
        let delay = self.delay(line, delay)?;
        self.rows.push(Row { sent, delay });
        Ok(())
    }

    fn check_width(&self, width: usize, delay: &str) -> Result<(), String> {
        let full = self.header.width;
        if width > full {
            return Err(format!(
                "{width} cells under a header of {full}; if these are decimal commas, separate the \
                 cells with semicolons"
            ));
        }
        if self.header.separator == b' ' && width < full && (width, delay) != (full - 1, "") {
            return Err("a cell is missing, and spaces do not show which; write nan in it".into());
        }
        Ok(())
    }

    fn delay(&mut self, line: u64, cell: &str) -> Result<Option<f64>, String> {
        if WORDS_FOR_LOST.iter().any(|word| word.eq_ignore_ascii_case(cell)) {
            return Ok(None);
        }
        let column = self.header.delay.1;
        let (seconds, longest) = (column.seconds(cell, line, &mut self.marks)?, MAX_DELAY_MS / 1e3);
        if !(0.0..=longest).contains(&seconds) {
            return Err(format!(
                "{} is {}, but must be from 0 to {}, or empty for a lost packet",
                column.name,
                quoted(cell),
                longest * column.unit.per_second
            ));
        }
        Ok(Some(seconds))
    }
}
