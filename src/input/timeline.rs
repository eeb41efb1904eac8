//! What both ends need of the clock, and what the server answers to a packet.

use crate::clock::{Clock, Role};
use crate::time::valid_time;
use crate::wire::{Header, malformed};
use crate::{Error, ErrorKind, Result, TickRate};

/// What became of a well-formed packet. None of these needs handling.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Receipt {
    /// It was taken in.
    Accepted,
    /// All its inputs had come before.
    Duplicate,
    /// All its new inputs had missed their ticks.
    Late,
    /// All its new inputs were too far in the future, or the server has had no frame yet.
    TooEarly,
    /// It belongs to another run of the server.
    OtherSession,
}

/// The ticks of one timeline mean nothing on another.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Timeline {
    pub session: u32,
    pub clock_id: u64,
    pub generation: u32,
    pub rate: TickRate,
}

impl Timeline {
    pub fn of(clock: &Clock) -> Result<Self> {
        let rate =
            clock.tick_rate().ok_or_else(|| wrong_clock("inputs need one with a tick rate"))?;
        let (clock_id, generation) = (clock.frame().clock_id, clock.generation());
        Ok(Self { session: clock.session(), clock_id, generation, rate })
    }

    pub fn of_authority(clock: &Clock) -> Result<Self> {
        if clock.config().role != Role::Authority {
            return Err(wrong_clock("an input server needs the server's clock, not a client's"));
        }
        Self::of(clock)
    }

    pub fn of_client(clock: &Clock) -> Result<Self> {
        if clock.config().role == Role::Authority {
            return Err(wrong_clock(
                "is the server's; a host passes its inputs on without packets",
            ));
        }
        Self::of(clock)
    }

    pub fn header(self) -> Header {
        Header { session: self.session, tick_rate: Some(self.rate) }
    }

    pub fn expect_same_rate(self, theirs: Header) -> Result<()> {
        self.rate.expect_same(theirs.tick_rate.ok_or_else(|| malformed("names no tick rate"))?)
    }
}

/// The server time at local time `now`, for calls that come after a frame has begun.
pub(super) fn server_now(clock: &Clock, now: f64) -> Result<f64> {
    let time = clock.server_time_at(valid_time("now", now)?);
    valid_time(
        "server time",
        time.ok_or_else(|| wrong_clock("has had no frame; advance it first"))?,
    )
}

fn wrong_clock(rule: &'static str) -> Error {
    Error::new(ErrorKind::State, "clock", rule)
}

/// Asks for the worst case, so that a buffer that works once always works.
pub(super) fn expect_room(packet: &[u8], needed: usize) -> Result<()> {
    if packet.len() >= needed {
        return Ok(());
    }
    let rule = "has room for {} bytes, but may need {}";
    Err(Error::new(ErrorKind::Buffer, "packet", rule).with(packet.len()).with(needed))
}
