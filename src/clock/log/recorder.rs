//! Holds the log's text until the game reads it.

use std::fmt::{self, Write};

use super::LogEvent;
use crate::{Error, ErrorKind, Result, memory};

/// The result of reading the log.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct LogRead {
    /// How many bytes were written; zero once the log is empty.
    pub len: usize,
    /// Whether events were dropped since the last read. A `lost` line marks the place.
    pub overflowed: bool,
}

#[derive(Debug)]
pub(in crate::clock) struct Recorder {
    ring: Box<[u8]>,
    start: usize,
    len: usize,
    /// Events dropped that no `lost` line counts yet.
    lost: u64,
    overflowed: bool,
}

impl Recorder {
    pub fn new(capacity: usize) -> Result<Self> {
        Ok(Self {
            ring: memory::filled(capacity, 0)?,
            start: 0,
            len: 0,
            lost: 0,
            overflowed: false,
        })
    }

    #[inline(always)]
    pub fn record(&mut self, event: impl FnOnce() -> LogEvent) {
        // After one loss nothing more goes in until a read makes room, so that gaps are few.
        if !self.ring.is_empty() && (self.lost > 0 || !self.append(&event())) {
            (self.lost, self.overflowed) = (self.lost + 1, true);
        }
    }

    /// Adds the whole line or none of it.
    fn append(&mut self, event: &LogEvent) -> bool {
        let before = self.len;
        let fits = writeln!(self, "{event}").is_ok();
        if !fits {
            self.len = before;
        }
        fits
    }

    pub fn read(&mut self, text: &mut [u8]) -> Result<LogRead> {
        if self.ring.is_empty() {
            let rule = "keeps no log; create it with a log_capacity";
            return Err(Error::new(ErrorKind::State, "clock", rule));
        }
        let len = text.len().min(self.len);
        let (wrapped, first) = self.ring.split_at(self.start);
        for (to, from) in text[..len].iter_mut().zip(first.iter().chain(wrapped)) {
            *to = *from;
        }
        (self.start, self.len) = ((self.start + len) % self.ring.len(), self.len - len);
        if self.lost > 0 && self.append(&LogEvent::Lost { events: self.lost }) {
            self.lost = 0;
        }
        Ok(LogRead { len, overflowed: std::mem::take(&mut self.overflowed) })
    }
}

impl Write for Recorder {
    fn write_str(&mut self, piece: &str) -> fmt::Result {
        if piece.len() > self.ring.len() - self.len {
            return Err(fmt::Error);
        }
        let (wrapped, first) = self.ring.split_at_mut((self.start + self.len) % self.ring.len());
        for (to, from) in first.iter_mut().chain(wrapped).zip(piece.bytes()) {
            *to = from;
        }
        self.len += piece.len();
        Ok(())
    }
}
