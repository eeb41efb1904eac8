//! The server's inputs, from their arrival until everything in them has been delivered.

use super::config::InputConfig;
use super::fields::Fields;
use super::history::{History, InputInfo, InputSource, NO_TICK, stand_in};
use super::inputs_packet::Entry;
use crate::clock::View;
use crate::{Error, ErrorKind, Result, TickRate};

/// What became of an input that arrived, from the most telling to the least.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum StoreOutcome {
    InTime,
    Late,
    TooEarly,
    Duplicate,
}

#[derive(Clone, Copy, Default)]
struct Metadata {
    view: View,
    arrived: f64,
}

impl Metadata {
    fn info(self, tick: i64, source: InputSource) -> InputInfo {
        let Self { view, arrived } = self;
        InputInfo { source, view, view_tick: tick, arrived, ..InputInfo::default() }
    }
}

/// A stored input loses its presses and deltas as they are delivered, so none can come twice.
pub(super) struct Queue {
    config: InputConfig,
    history: History<Metadata>,
    /// The last input that came in time for its tick.
    last: Box<[u8]>,
    last_tick: i64,
    last_view: View,
    /// The tick that was last taken.
    taken: i64,
    /// No earlier tick has anything left to deliver.
    owed_from: i64,
}

impl Queue {
    pub fn new(config: InputConfig, fields: &Fields) -> Result<Self> {
        Ok(Self {
            config,
            history: History::new(config.history, fields.input_size())?,
            last: fields.blank()?,
            last_tick: NO_TICK,
            last_view: View::default(),
            taken: NO_TICK,
            owed_from: -NO_TICK,
        })
    }

    pub fn clear(&mut self) {
        self.history.clear();
        self.last.fill(0);
        (self.last_tick, self.taken, self.owed_from) = (NO_TICK, NO_TICK, -NO_TICK);
    }

    pub fn last_taken(&self) -> i64 {
        self.taken
    }

    /// `seconds` in ticks, but no more than the half of the ring that lies on one side of now.
    fn reach(&self, rate: TickRate, seconds: f64) -> i64 {
        ((seconds * rate.hertz()).ceil() as i64).min((self.history.len() - 1) / 2)
    }

    pub fn store(
        &mut self,
        fields: &Fields,
        rate: TickRate,
        arrived: f64,
        entry: Entry<'_>,
    ) -> StoreOutcome {
        let Entry { tick, view, input } = entry;
        if tick > rate.tick_at(arrived) + self.reach(rate, self.config.max_lead) {
            return StoreOutcome::TooEarly;
        }
        if !self.history.is_new(tick) {
            return StoreOutcome::Duplicate;
        }
        let stored = self.history.insert(tick, Metadata { view, arrived });
        stored.copy_from_slice(input);
        fields.unpack(stored);
        if tick > self.taken {
            return StoreOutcome::InTime;
        }
        self.owed_from = self.owed_from.min(tick);
        StoreOutcome::Late
    }

    pub fn take(
        &mut self,
        fields: &Fields,
        rate: TickRate,
        tick: i64,
        input: &mut [u8],
    ) -> Result<InputInfo> {
        if tick <= self.taken {
            let rule = "must rise with each call, but is {} after {}";
            return Err(Error::new(ErrorKind::State, "tick", rule).with(tick).with(self.taken));
        }
        // Ticks that the server skipped were missed too, but not those before its first.
        let first_untaken = if self.taken == NO_TICK { tick } else { self.taken + 1 };
        self.owed_from = self.owed_from.min(first_untaken);
        self.taken = tick;

        let Some((own, stored)) = self.history.get(tick) else {
            return Ok(self.substitute(fields, rate, tick, input));
        };
        input.copy_from_slice(stored);
        let oldest = tick - self.reach(rate, self.config.max_carry);
        let mut info = self.deliver_owed(fields, self.owed_from.max(oldest), tick, own, input);
        if let Some((_, stored)) = self.history.get(tick) {
            self.last.copy_from_slice(stored);
        }
        (self.last_tick, self.last_view) = (tick, own.view);
        if info.view_tick != tick {
            info.source = InputSource::Carried;
        }
        Ok(info)
    }

    /// Adds to `input`, that of `tick`, what the inputs from `first` on have not yet delivered.
    /// Presses go out in order, one input's a tick, so that each keeps its own view and aim.
    fn deliver_owed(
        &mut self,
        fields: &Fields,
        first: i64,
        tick: i64,
        own: Metadata,
        input: &mut [u8],
    ) -> InputInfo {
        let mut info = own.info(tick, InputSource::Player);
        let (mut has_press, mut has_tap) = (false, false);
        self.owed_from = tick + 1;
        for owing in first..=tick {
            let Some((metadata, owed)) = self.history.get_mut(owing) else { continue };
            let is_late = owing < tick;
            if is_late && fields.any(owed, |roles| roles.delta) {
                fields.add_deltas(input, owed);
                info.source = InputSource::Carried;
            }
            fields.clear(owed, |roles| roles.delta);

            let taps =
                is_late && owing > self.last_tick && add_taps(fields, input, owed, &self.last);
            let presses = fields.any(owed, |roles| roles.press);
            if presses && has_press {
                self.owed_from = self.owed_from.min(owing);
            } else if presses || taps && !has_press && !has_tap {
                fields.copy(input, owed, |roles| roles.aim | if presses { roles.press } else { 0 });
                fields.clear(owed, |roles| roles.press);
                info = metadata.info(owing, info.source);
                has_press = presses;
            }
            if taps {
                (has_tap, info.source) = (true, InputSource::Carried);
            }
        }
        info
    }

    fn substitute(
        &self,
        fields: &Fields,
        rate: TickRate,
        tick: i64,
        input: &mut [u8],
    ) -> InputInfo {
        input.copy_from_slice(&self.last);
        let source = stand_in(fields, input, tick - self.last_tick, self.config.max_repeats);
        // The player's picture has moved on with the ticks, between snapshots that we cannot know.
        let behind = match self.last_tick {
            NO_TICK => 0.0,
            last_tick => rate.time_of(last_tick) - self.last_view.render_time,
        };
        let time = rate.time_of(tick) - behind;
        let view = View { render_time: time, from_time: time, to_time: time };
        Metadata { view, arrived: rate.time_of(tick) }.info(tick, source)
    }
}

/// Sets the held buttons that were down in `late` alone, and tells whether there were any.
fn add_taps(fields: &Fields, input: &mut [u8], late: &[u8], before: &[u8]) -> bool {
    let mut any = false;
    for (i, roles) in fields.roles().iter().enumerate() {
        let taps = late[i] & roles.held & !before[i] & !input[i];
        input[i] |= taps;
        any |= taps != 0;
    }
    any
}
