//! A table's column of times, and its unit.

use std::str::FromStr;

use super::number::DecimalMarks;
use super::quoted;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Unit {
    symbol: &'static str,
    pub per_second: f64,
}

impl Unit {
    pub const SECONDS: Self = Self { symbol: "s", per_second: 1.0 };
    pub const MILLISECONDS: Self = Self { symbol: "ms", per_second: 1e3 };
}

impl FromStr for Unit {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        match text.to_lowercase().as_str() {
            "s" | "sec" | "secs" | "seconds" => Ok(Self::SECONDS),
            "ms" | "msec" | "millis" | "milliseconds" => Ok(Self::MILLISECONDS),
            "us" | "µs" | "μs" | "usec" | "micros" | "microseconds" => {
                Ok(Self { symbol: "us", per_second: 1e6 })
            }
            "ns" | "nsec" | "nanos" | "nanoseconds" => Ok(Self { symbol: "ns", per_second: 1e9 }),
            _ => Err("must be s, ms, us or ns"),
        }
    }
}

#[derive(Clone, Copy)]
pub struct Column<'a> {
    pub name: &'a str,
    pub unit: Unit,
}

impl<'a> Column<'a> {
    /// Unless it is `stated`, the unit is the one that ends the name, or else the `usual` one.
    pub fn new(name: &'a str, stated: Option<Unit>, usual: Unit) -> Self {
        let last_word = name.split(|c: char| !c.is_alphanumeric()).rfind(|word| !word.is_empty());
        Self { name, unit: stated.or_else(|| last_word?.parse().ok()).unwrap_or(usual) }
    }

    /// Matches `Send (s)` as well as `send_s`.
    pub fn is_named(&self, cell: &str) -> bool {
        let letters =
            |text| str::chars(text).filter(|c| c.is_alphanumeric()).map(|c| c.to_ascii_lowercase());
        letters(cell).eq(letters(self.name))
    }

    pub fn is_unit(&self, cell: &str) -> bool {
        cell.trim_matches(['(', ')', '[', ']']).eq_ignore_ascii_case(self.unit.symbol)
    }

    pub fn seconds(&self, cell: &str, line: u64, marks: &mut DecimalMarks) -> Result<f64, String> {
        let digits = cell.strip_suffix(self.unit.symbol).unwrap_or(cell).trim_end();
        marks.number(digits, line).map(|number| number / self.unit.per_second).ok_or_else(|| {
            let shown = if cell.is_empty() { "empty".into() } else { quoted(cell) };
            format!("{} is {shown}, but must be a plain number, such as 12.5", self.name)
        })
    }
}
