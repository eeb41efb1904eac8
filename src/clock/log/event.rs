//! The lines of the log, and how they are written.

use std::fmt::{self, Display, Formatter};

use crate::TickRate;
use crate::clock::{ClockConfig, DelayPolicy, Echo, InputDelay, Role, Span, Strategy};

/// One line of the event log. `Display` writes it without a line end; `str::parse` reads it.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum LogEvent {
    /// `set NAME VALUE...`
    Set(Setting),
    /// `snapshot LOCAL SERVER [resting]`
    Snapshot {
        /// The local time of arrival.
        arrival: f64,
        /// The snapshot's stamp.
        server_time: f64,
        /// Whether it announced a rest.
        resting: bool,
    },
    /// `part LOCAL SERVER INDEX COUNT [resting]`, since version 2 of the log
    SnapshotPart {
        /// The local time of arrival.
        arrival: f64,
        /// The snapshot's stamp.
        server_time: f64,
        /// Whether it announced a rest.
        resting: bool,
        /// Which datagram of the stamp this is, from zero.
        index: u32,
        /// How many datagrams carry the stamp.
        count: u32,
    },
    /// `echo LOCAL LEFT ARRIVED SENT`
    Echo {
        /// The local time of arrival.
        arrival: f64,
        /// The input packet's times.
        echo: Echo,
    },
    /// `pong LOCAL LEFT ARRIVED SENT`
    Pong {
        /// The local time of arrival.
        arrival: f64,
        /// The ping's times.
        echo: Echo,
    },
    /// `session LOCAL ID`. Packets that only confirm the session are not recorded.
    Session {
        /// The local time of arrival.
        arrival: f64,
        /// The session that the packet named.
        session: u32,
    },
    /// `frame LOCAL`
    Frame {
        /// The local time at the start of the frame.
        now: f64,
    },
    /// `clear`
    Clear,
    /// `lost COUNT`: the log was full. From here a replay may differ from the live clock.
    Lost {
        /// How many events are missing.
        events: u64,
    },
}

/// What a `set` line sets. A span is a number of seconds, or ends in `ms` or `ticks`.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Setting {
    /// `role client|authority`
    Role(Role),
    /// `tick_rate 60`, `tick_rate 60000/1001` or `tick_rate none`
    TickRate(Option<TickRate>),
    /// `snapshot_rate HERTZ`
    SnapshotRate(f64),
    /// `max_ticks_per_frame COUNT`
    MaxTicksPerFrame(u32),
    /// `start_time SECONDS`
    StartTime(f64),
    /// `render_policy STRATEGY [added SPAN] [min SPAN] [max SPAN]`, where the strategy is
    /// `automatic SMOOTHNESS`, `percentile PERCENT REDUNDANCY`, `moving_average GROW SHRINK` or
    /// `fixed`
    RenderPolicy(DelayPolicy),
    /// `input_policy`, then as for `render_policy`
    InputPolicy(DelayPolicy),
    /// `input_delay SPAN [max_resim_ticks COUNT]`
    InputDelay(InputDelay),
}

impl Setting {
    pub(in crate::clock) fn all_of(config: &ClockConfig) -> [Self; 8] {
        [
            Self::Role(config.role),
            Self::TickRate(config.tick_rate),
            Self::SnapshotRate(config.snapshot_rate),
            Self::MaxTicksPerFrame(config.max_ticks_per_frame),
            Self::StartTime(config.start_time),
            Self::RenderPolicy(config.render_policy),
            Self::InputPolicy(config.input_policy),
            Self::InputDelay(config.input_delay),
        ]
    }

    /// Writes this setting into `config`.
    pub fn apply_to(self, config: &mut ClockConfig) {
        match self {
            Self::Role(role) => config.role = role,
            Self::TickRate(rate) => config.tick_rate = rate,
            Self::SnapshotRate(rate) => config.snapshot_rate = rate,
            Self::MaxTicksPerFrame(count) => config.max_ticks_per_frame = count,
            Self::StartTime(time) => config.start_time = time,
            Self::RenderPolicy(policy) => config.render_policy = policy,
            Self::InputPolicy(policy) => config.input_policy = policy,
            Self::InputDelay(delay) => config.input_delay = delay,
        }
    }
}

impl Display for LogEvent {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let mut exchange = |name: &str, arrival: f64, Echo { left, arrived, sent }: Echo| {
            write!(f, "{name} {arrival} {left} {arrived} {sent}")
        };
        match *self {
            Self::Echo { arrival, echo } => exchange("echo", arrival, echo),
            Self::Pong { arrival, echo } => exchange("pong", arrival, echo),
            Self::Set(setting) => write!(f, "set {setting}"),
            Self::Snapshot { arrival, server_time, resting } => {
                write!(
                    f,
                    "snapshot {arrival} {server_time}{}",
                    if resting { " resting" } else { "" }
                )
            }
            Self::SnapshotPart { arrival, server_time, resting, index, count } => {
                let rest = if resting { " resting" } else { "" };
                write!(f, "part {arrival} {server_time} {index} {count}{rest}")
            }
            Self::Session { arrival, session } => write!(f, "session {arrival} {session}"),
            Self::Frame { now } => write!(f, "frame {now}"),
            Self::Clear => f.write_str("clear"),
            Self::Lost { events } => write!(f, "lost {events}"),
        }
    }
}

impl Display for Setting {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Role(Role::Client) => f.write_str("role client"),
            Self::Role(Role::Authority) => f.write_str("role authority"),
            Self::TickRate(rate) => match rate.map(TickRate::fraction) {
                None => f.write_str("tick_rate none"),
                Some((ticks, 1)) => write!(f, "tick_rate {ticks}"),
                Some((ticks, seconds)) => write!(f, "tick_rate {ticks}/{seconds}"),
            },
            Self::SnapshotRate(rate) => write!(f, "snapshot_rate {rate}"),
            Self::MaxTicksPerFrame(count) => write!(f, "max_ticks_per_frame {count}"),
            Self::StartTime(time) => write!(f, "start_time {time}"),
            Self::RenderPolicy(policy) => write!(f, "render_policy {policy}"),
            Self::InputPolicy(policy) => write!(f, "input_policy {policy}"),
            Self::InputDelay(InputDelay { minimum, max_resim_ticks }) => {
                write!(f, "input_delay {minimum}")?;
                max_resim_ticks.map_or(Ok(()), |ticks| write!(f, " max_resim_ticks {ticks}"))
            }
        }
    }
}

impl Display for DelayPolicy {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match self.strategy {
            Strategy::Automatic { smoothness } => write!(f, "automatic {smoothness}"),
            Strategy::Percentile { max_late_percent, redundancy } => {
                write!(f, "percentile {max_late_percent} {redundancy}")
            }
            Strategy::MovingAverage { grow_time, shrink_time } => {
                write!(f, "moving_average {grow_time} {shrink_time}")
            }
            Strategy::Fixed => f.write_str("fixed"),
        }?;
        [("added", self.added_delay), ("min", self.min_delay), ("max", self.max_delay)]
            .into_iter()
            .filter(|(_, span)| *span != Span::ZERO)
            .try_for_each(|(name, span)| write!(f, " {name} {span}"))
    }
}

impl Display for Span {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match self {
            Self::Seconds(seconds) => write!(f, "{seconds}"),
            Self::Millis(millis) => write!(f, "{millis}ms"),
            Self::Ticks(ticks) => write!(f, "{ticks}ticks"),
        }
    }
}
