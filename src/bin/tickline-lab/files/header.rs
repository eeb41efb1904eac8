//! Finds a table's header, and its two columns.

use super::column::{Column, Unit};
use super::{Fault, Options, cells, quoted};

const SEPARATORS: [u8; 5] = *b",;\t| ";
const MAX_LISTED_CHARS: usize = 400;

/// Where a row's send time comes from.
#[derive(Clone, Copy)]
pub enum SendTime<'a> {
    Column(usize, Column<'a>),
    Interval(f64),
}

pub struct Header<'a> {
    pub separator: u8,
    pub width: usize,
    pub send: SendTime<'a>,
    pub delay: (usize, Column<'a>),
}

fn wanted(options: &Options) -> [Column<'_>; 2] {
    let send = options.send_column.as_deref().unwrap_or("send_s");
    let delay = options.delay_column.as_deref().unwrap_or("delay_ms");
    [
        Column::new(send, options.send_unit, Unit::SECONDS),
        Column::new(delay, options.delay_unit, Unit::MILLISECONDS),
    ]
}

/// Those worth trying on a line. A comma stands for a header of one column too.
fn separators(line: &str) -> impl DoubleEndedIterator<Item = u8> {
    SEPARATORS.into_iter().filter(|&one| one == b',' || line.contains(char::from(one)))
}

fn names(line: &str, separator: u8) -> Vec<String> {
    // NumPy and gnuplot put the header in a comment.
    cells::of_line(line.strip_prefix("# ").unwrap_or(line), separator)
}

impl<'a> Header<'a> {
    /// `None` if the line is no header; an error if it is one that cannot be used.
    pub fn find(line: &str, options: &'a Options) -> Option<Result<Self, String>> {
        let [send, delay] = wanted(options);
        let mut incomplete = None;
        for separator in separators(line) {
            let names = names(line, separator);
            let places = |column: Column| -> Vec<usize> {
                (0..names.len()).filter(|&place| column.is_named(&names[place])).collect()
            };
            let header =
                |send, place| Self { separator, width: names.len(), send, delay: (place, delay) };
            // Split at spaces, a title that mentions a column would pass for a header.
            let may_be_title = separator == b' ';
            let missing = match (&places(send)[..], &places(delay)[..], options.interval) {
                (sends, &[place], Some(interval)) if !may_be_title || !sends.is_empty() => {
                    return Some(Ok(header(SendTime::Interval(interval), place)));
                }
                (&[first], &[second], None) if first != second => {
                    return Some(Ok(header(SendTime::Column(first, send), second)));
                }
                _ if may_be_title => continue,
                ([], [], _) => continue,
                ([], _, None) => send.name,
                (_, [], _) => delay.name,
                _ => return Some(Err("two columns have the same name; keep one of each".into())),
            };
            incomplete = Some(Err(lacks(line, missing, &names)));
        }
        incomplete
    }
}

/// Lists the columns of a header that has neither of those wanted: names, above a row with numbers.
pub fn with_other_columns(lines: &[(u64, String)], options: &Options) -> Option<Fault> {
    let is_number = |cell: &String| cell.replace(',', ".").parse::<f64>().is_ok();
    let [send, delay] = wanted(options).map(|column| column.name);
    let missing =
        if options.interval.is_some() { delay.into() } else { format!("{send} or {delay}") };
    lines.windows(2).find_map(|pair| {
        let (number, line) = &pair[0];
        let splits = separators(line).filter_map(|separator| {
            let (names, row) = (names(line, separator), cells::of_line(&pair[1].1, separator));
            let fits = names.len() == row.len() && row.iter().any(is_number);
            (fits && !names.iter().any(is_number)).then_some(names)
        });
        let names = splits.rev().max_by_key(Vec::len)?;
        Some(Fault::at(*number, lacks(line, &missing, &names)))
    })
}

fn lacks(line: &str, missing: &str, names: &[String]) -> String {
    let mut listed = String::new();
    for name in names.iter().filter(|name| !name.is_empty()) {
        if listed.len() > MAX_LISTED_CHARS {
            listed += " ...";
            break;
        }
        listed += &format!(" {}", quoted(name));
    }
    format!(
        "the header {} has no column {missing}. Its columns are{listed}: choose with \
         --delay-column NAME, and --send-column NAME or --interval SECONDS",
        quoted(line)
    )
}
