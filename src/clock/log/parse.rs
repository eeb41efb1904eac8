//! Reads one line of the log.

use std::str::{FromStr, SplitWhitespace};

use super::{LogEvent, Setting};
use crate::clock::{DelayPolicy, Echo, InputDelay, Role, Span, Strategy};
use crate::time::valid_time;
use crate::{Error, Result, TickRate};

impl FromStr for LogEvent {
    type Err = Error;

    /// Reads one line, which must not be blank. Words are parted by any white space.
    fn from_str(line: &str) -> Result<Self> {
        let mut words = Words(line.split_whitespace());
        let event = match words.next("event")? {
            "set" => Self::Set(words.setting()?),
            "snapshot" => Self::Snapshot {
                arrival: words.time("LOCAL")?,
                server_time: words.time("SERVER")?,
                resting: words.take("resting"),
            },
            "part" => Self::SnapshotPart {
                arrival: words.time("LOCAL")?,
                server_time: words.time("SERVER")?,
                index: words.count("INDEX")?,
                count: words.count("COUNT")?,
                resting: words.take("resting"),
            },
            "echo" => Self::Echo { arrival: words.time("LOCAL")?, echo: words.echo()? },
            "pong" => Self::Pong { arrival: words.time("LOCAL")?, echo: words.echo()? },
            "session" => {
                Self::Session { arrival: words.time("LOCAL")?, session: words.count("ID")? }
            }
            "frame" => Self::Frame { now: words.time("LOCAL")? },
            "clear" => Self::Clear,
            "lost" => Self::Lost { events: words.count("COUNT")? },
            _ => {
                let rule = "must be set, snapshot, echo, pong, session, frame, clear, lost or part";
                return Err(Error::argument("event", rule));
            }
        };
        match words.0.count() {
            0 => Ok(event),
            extra => {
                Err(Error::argument("line", "has {} more words than its event takes").with(extra))
            }
        }
    }
}

struct Words<'a>(SplitWhitespace<'a>);

impl<'a> Words<'a> {
    fn next(&mut self, subject: &'static str) -> Result<&'a str> {
        self.0.next().ok_or_else(|| Error::argument(subject, "is missing"))
    }

    /// Takes the next word only if it is `word`.
    fn take(&mut self, word: &str) -> bool {
        let is_next = self.0.clone().next() == Some(word);
        is_next && self.0.next().is_some()
    }

    fn number(&mut self, subject: &'static str) -> Result<f64> {
        parsed(subject, self.next(subject)?, "must be a number")
    }

    fn count<T: FromStr>(&mut self, subject: &'static str) -> Result<T> {
        parsed(subject, self.next(subject)?, "must be a whole number, not negative or huge")
    }

    fn time(&mut self, subject: &'static str) -> Result<f64> {
        valid_time(subject, self.number(subject)?)
    }

    fn echo(&mut self) -> Result<Echo> {
        Ok(Echo {
            left: self.time("LEFT")?,
            arrived: self.time("ARRIVED")?,
            sent: self.time("SENT")?,
        })
    }

    fn span(&mut self, subject: &'static str) -> Result<Span> {
        let word = self.next(subject)?;
        let amount = |text| parsed(subject, text, "must be seconds, or a number with ms or ticks");
        match (word.strip_suffix("ms"), word.strip_suffix("ticks")) {
            (Some(text), _) => amount(text).map(Span::Millis),
            (_, Some(text)) => amount(text).map(Span::Ticks),
            _ => amount(word).map(Span::Seconds),
        }
    }

    fn setting(&mut self) -> Result<Setting> {
        Ok(match self.next("setting")? {
            "role" => Setting::Role(match self.next("role")? {
                "client" => Role::Client,
                "authority" => Role::Authority,
                _ => return Err(Error::argument("role", "must be client or authority")),
            }),
            "tick_rate" => Setting::TickRate(self.tick_rate()?),
            "snapshot_rate" => Setting::SnapshotRate(self.number("snapshot_rate")?),
            "max_ticks_per_frame" => Setting::MaxTicksPerFrame(self.count("max_ticks_per_frame")?),
            "start_time" => Setting::StartTime(self.time("start_time")?),
            "render_policy" => Setting::RenderPolicy(self.policy()?),
            "input_policy" => Setting::InputPolicy(self.policy()?),
            "input_delay" => {
                let (minimum, name) = (self.span("input_delay")?, "max_resim_ticks");
                let cap = self.take(name).then(|| self.count(name)).transpose()?;
                Setting::InputDelay(InputDelay::new(minimum, cap))
            }
            _ => {
                let rule = "must be role, tick_rate, snapshot_rate, max_ticks_per_frame, \
                            start_time, render_policy, input_policy or input_delay";
                return Err(Error::argument("setting", rule));
            }
        })
    }

    fn tick_rate(&mut self) -> Result<Option<TickRate>> {
        if self.take("none") {
            return Ok(None);
        }
        let word = self.next("tick_rate")?;
        let (ticks, seconds) = word.split_once('/').unwrap_or((word, "1"));
        let rule = "must be a whole number, a fraction such as 60000/1001, or none";
        TickRate::new(parsed("tick_rate", ticks, rule)?, parsed("tick_rate", seconds, rule)?)
            .map(Some)
    }

    fn policy(&mut self) -> Result<DelayPolicy> {
        let mut policy = DelayPolicy::new(match self.next("strategy")? {
            "automatic" => Strategy::Automatic { smoothness: self.number("smoothness")? },
            "percentile" => Strategy::Percentile {
                max_late_percent: self.number("max_late_percent")?,
                redundancy: self.count("redundancy")?,
            },
            "moving_average" => Strategy::MovingAverage {
                grow_time: self.number("grow_time")?,
                shrink_time: self.number("shrink_time")?,
            },
            "fixed" => Strategy::Fixed,
            _ => {
                let rule = "must be automatic, percentile, moving_average or fixed";
                return Err(Error::argument("strategy", rule));
            }
        });
        let DelayPolicy { added_delay, min_delay, max_delay, .. } = &mut policy;
        for (name, span) in [("added", added_delay), ("min", min_delay), ("max", max_delay)] {
            if self.take(name) {
                *span = self.span(name)?;
            }
        }
        Ok(policy)
    }
}

fn parsed<T: FromStr>(subject: &'static str, word: &str, rule: &'static str) -> Result<T> {
    word.parse().map_err(|_| Error::argument(subject, rule))
}
