//! The `ping` of Windows. It numbers nothing, so among the replies any other sentence is a loss.

use super::fields::round_trip;
use super::{Parser, Run, checked};

#[derive(Default)]
pub struct Output {
    run: Run,
    has_reply: bool,
    /// True from a heading or a reply to the next line of totals.
    is_probing: bool,
    /// Sentences since the totals. They are losses if the replies go on, as after Ctrl+Break.
    sentences_after_totals: usize,
}

pub fn is_its_line(line: &str) -> bool {
    reply(line).is_some() || (line.starts_with("Pinging ") && line.ends_with("data:"))
}

fn has_ttl(line: &str) -> bool {
    line.contains("TTL=") || line.contains("ttl=")
}

/// Three counts, or three times.
fn is_totals(line: &str) -> bool {
    line.matches('=').count() >= 3 && !has_ttl(line)
}

fn reply(line: &str) -> Option<f64> {
    // A reply over IPv6 has no TTL, but an address with colons.
    let has_sender = has_ttl(line) || line.matches(':').count() >= 3;
    round_trip(line).filter(|_| has_sender && !is_totals(line))
}

/// Leaves out prompts and `Control-C`. The full stop of another script may have lost its code page.
fn is_sentence(line: &str) -> bool {
    (line.ends_with('.') || !line.is_ascii()) && !line.contains('>')
}

impl Parser for Output {
    fn add(&mut self, line: &str) -> Result<(), String> {
        let line = line.trim_end();
        if let Some(milliseconds) = reply(line) {
            let lost = std::mem::take(&mut self.sentences_after_totals);
            self.run.round_trips.extend(std::iter::repeat_n(None, lost));
            self.run.round_trips.push(Some(checked(milliseconds)?));
            (self.has_reply, self.is_probing) = (true, true);
        } else if is_totals(line) {
            self.is_probing = false;
        } else if line.ends_with([':', '：']) {
            // What came before the heading of the first reply was a title or a failed attempt.
            if !self.has_reply {
                self.run.round_trips.clear();
            }
            (self.is_probing, self.sentences_after_totals) = (true, 0);
        } else if self.is_probing && is_sentence(line) {
            self.run.round_trips.push(None);
        } else if self.has_reply && is_sentence(line) {
            self.sentences_after_totals += 1;
        }
        Ok(())
    }

    fn probes(&self) -> usize {
        self.run.round_trips.len() + self.sentences_after_totals
    }

    fn finish(self: Box<Self>) -> Vec<Run> {
        vec![self.run]
    }
}
