//! The server's end of one client's inputs.

use super::ack::{self, Ack, Arrival};
use super::client::InputClient;
use super::config::InputConfig;
use super::echoes::{Arrivals, Departures};
use super::field::InputField;
use super::fields::Fields;
use super::history::{InputInfo, InputSource, NO_TICK};
use super::inputs_packet::{Entry, Preamble, Reply, read_entries};
use super::queue::{Queue, StoreOutcome};
use super::round_trip::RoundTrip;
use super::stalls::Stalls;
use super::timeline::{Receipt, Timeline, expect_room, server_now};
use crate::clock::Clock;
use crate::time::{valid_tick, valid_time};
use crate::wire::{MICROSECONDS, Reader};
use crate::{Result, memory};

/// Four seconds of acknowledgements at 60 Hz; a longer round trip goes unmeasured.
const ACKS_REMEMBERED: usize = 256;
/// A client whose clock moves in steps may overstate how long it held a packet by this much.
const COARSEST_TIMER: f64 = 0.1;
/// How many packets may overtake one.
const MAX_REORDERING: i16 = 1024;

/// What an [`InputServer`] has seen since it was created or cleared.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct InputServerStats {
    /// Well-formed packets.
    pub packets: u64,
    /// Inputs that came before their tick was taken.
    pub in_time: u64,
    /// Inputs that came after it.
    pub late: u64,
    /// Further copies of inputs, as most packets carry.
    pub duplicates: u64,
    /// Copies of inputs that were refused for being too far in the future.
    pub too_early: u64,
    /// Ticks taken.
    pub ticks: u64,
    /// Ticks that got a repeated input.
    pub repeated: u64,
    /// Ticks that got a neutral input.
    pub neutral: u64,
    /// Ticks whose input was changed by a late one.
    pub carried: u64,
    /// How many ticks the newest input is ahead of the last tick taken; negative if behind.
    pub ticks_ahead: i64,
    /// The median round trip in seconds, on the server's own clock; `None` until it is measured.
    pub round_trip: Option<f64>,
    /// The mean deviation of the round trip, in seconds.
    pub jitter: f64,
}

/// Receives one client's inputs and hands out one a tick.
///
/// Its calls take the server's clock, and it forgets its inputs when that is reset.
pub struct InputServer {
    fields: Fields,
    queue: Queue,
    timeline: Option<Timeline>,
    newest_tick: Option<i64>,
    arrivals: Arrivals,
    acks: Departures,
    round_trip: RoundTrip,
    stalls: Stalls,
    /// The number of the newest packet, and when it came.
    newest_packet: Option<(u16, f64)>,
    /// The round trip that was granted at each of the latest ticks; zero for none.
    granted: Box<[f32]>,
    stats: InputServerStats,
}

impl InputServer {
    /// A server for inputs of `input_size` bytes. Bits outside `fields` keep their last value.
    pub fn new(config: &InputConfig, input_size: usize, fields: &[InputField]) -> Result<Self> {
        config.validate()?;
        let fields = Fields::new(input_size, fields)?;
        Ok(Self {
            queue: Queue::new(*config, &fields)?,
            fields,
            timeline: None,
            newest_tick: None,
            arrivals: Arrivals::default(),
            acks: Departures::new(ACKS_REMEMBERED)?,
            round_trip: RoundTrip::default(),
            stalls: Stalls::default(),
            newest_packet: None,
            granted: memory::filled(config.history / 2, 0.0)?,
            stats: InputServerStats::default(),
        })
    }

    /// The size of an input in bytes.
    pub fn input_size(&self) -> usize {
        self.fields.input_size()
    }

    /// Takes in a client's packet that came at local time `arrival`.
    pub fn receive(&mut self, clock: &Clock, arrival: f64, packet: &[u8]) -> Result<Receipt> {
        let timeline = Timeline::of_authority(clock)?;
        valid_time("arrival", arrival)?;
        let (preamble, reader) = self.open(timeline, packet)?;
        let Some(arrived) = clock.server_time_at(arrival) else { return Ok(Receipt::TooEarly) };

        self.follow(timeline);
        self.stats.packets += 1;
        // Whatever becomes of the inputs, the echo is what lets the client put itself right.
        self.arrivals.record(Arrival { sequence: preamble.sequence, time: arrived });
        if ![0, timeline.session].contains(&preamble.header.session) {
            return Ok(Receipt::OtherSession);
        }
        let is_in_order = self.note_order(preamble.sequence, arrival);
        if let Some(reply) = preamble.reply {
            self.measure(arrival, reply, is_in_order);
        }
        let mut tally = Tally::new(&mut self.stats, &mut self.newest_tick);
        read_entries(reader, timeline.rate, &self.fields, |entry| {
            tally.count(entry, self.queue.store(&self.fields, timeline.rate, arrived, entry));
        })?;
        Ok(tally.receipt())
    }

    /// Fails for a packet that [`Self::receive`] would refuse.
    pub(crate) fn check_packet(&self, clock: &Clock, packet: &[u8]) -> Result<()> {
        self.open(Timeline::of_authority(clock)?, packet).map(drop)
    }

    /// Checks a whole packet, and gives its preamble and its entries.
    fn open<'a>(&self, timeline: Timeline, packet: &'a [u8]) -> Result<(Preamble, Reader<'a>)> {
        let mut reader = Reader::new(packet);
        let preamble = Preamble::read(&mut reader)?;
        timeline.expect_same_rate(preamble.header)?;
        self.fields.expect_same(preamble.signature)?;
        read_entries(reader.clone(), timeline.rate, &self.fields, |_| ())?;
        Ok((preamble, reader))
    }

    /// Takes the new inputs of the host's own player, who needs no packets, at local time `now`.
    pub fn receive_local(
        &mut self,
        clock: &Clock,
        now: f64,
        client: &mut InputClient,
    ) -> Result<Receipt> {
        let timeline = Timeline::of_authority(clock)?;
        let arrived = server_now(clock, now)?;
        self.fields.expect_same(client.signature())?;
        let is_finite = |entry: Entry<'_>| self.fields.expect_finite_deltas(entry.input);
        client.unacknowledged(timeline).try_for_each(is_finite)?;

        self.follow(timeline);
        self.round_trip.add(0.0);
        let mut tally = Tally::new(&mut self.stats, &mut self.newest_tick);
        for entry in client.unacknowledged(timeline) {
            tally.count(entry, self.queue.store(&self.fields, timeline.rate, arrived, entry));
        }
        let receipt = tally.receipt();
        client.acknowledge(self.newest_tick);
        Ok(receipt)
    }

    /// Writes the input to simulate `tick` with. Ticks must rise from call to call, and may skip.
    pub fn take(&mut self, clock: &Clock, tick: i64, input: &mut [u8]) -> Result<InputInfo> {
        let timeline = Timeline::of_authority(clock)?;
        valid_tick("tick", tick)?;
        self.fields.expect_size(input.len())?;
        self.follow(timeline);
        let info = self.queue.take(&self.fields, timeline.rate, tick, input)?;
        self.stats.ticks += 1;
        match info.source {
            InputSource::Player => {}
            InputSource::Carried => self.stats.carried += 1,
            InputSource::Repeated => self.stats.repeated += 1,
            InputSource::Neutral => self.stats.neutral += 1,
        }
        let present = self.allowed_round_trip();
        let len = self.granted.len() as i64;
        self.granted[tick.rem_euclid(len) as usize] = present.unwrap_or(0.0) as f32;
        // A late press is granted what its own tick was, or holding it back would earn it more.
        let then = self.granted[info.view_tick.rem_euclid(len) as usize];
        let round_trip =
            if info.view_tick < tick && then > 0.0 { Some(then.into()) } else { present };
        Ok(InputInfo { round_trip, jitter: self.round_trip.jitter, ..info })
    }

    /// The round trip with its allowance for stalls, for a view that comes now.
    pub(crate) fn allowed_round_trip(&self) -> Option<f64> {
        self.round_trip.median.map(|median| median + self.stalls.allowance())
    }

    /// Writes an acknowledgement that leaves at local time `now`, and gives its length. It needs 40
    /// bytes and uses at most 256; with less room, the newest echoes win.
    pub fn pack(&mut self, clock: &Clock, now: f64, packet: &mut [u8]) -> Result<usize> {
        let timeline = Timeline::of_authority(clock)?;
        let sent = server_now(clock, now)?;
        expect_room(packet, ack::SIZE_FOR_ONE)?;
        self.follow(timeline);
        let (header, sequence) = (timeline.header(), self.acks.record(now));
        Ack { header, sequence, sent, newest_tick: self.newest_tick }
            .write(packet, self.arrivals.due(sent))
    }

    /// Its counters and measurements.
    pub fn stats(&self) -> InputServerStats {
        let ticks_ahead = match (self.newest_tick, self.queue.last_taken()) {
            (None, _) | (_, NO_TICK) => 0,
            (Some(newest), taken) => newest - taken,
        };
        let RoundTrip { median: round_trip, jitter, .. } = self.round_trip;
        InputServerStats { ticks_ahead, round_trip, jitter, ..self.stats }
    }

    /// Forgets everything, ready for another client.
    pub fn clear(&mut self) {
        self.forget_timeline();
        (self.round_trip, self.stalls) = Default::default();
        self.stats = InputServerStats::default();
    }

    /// Tells whether the packet is the newest so far.
    fn note_order(&mut self, sequence: u16, arrival: f64) -> bool {
        let (last, came) = self.newest_packet.unwrap_or((sequence.wrapping_sub(1), arrival));
        let step = sequence.wrapping_sub(last) as i16;
        // A restarted client numbers its packets anew.
        if (-MAX_REORDERING..=0).contains(&step) {
            return false;
        }
        if step > 0 {
            self.stalls.add_gap(arrival, arrival - came, step.unsigned_abs() - 1);
        }
        self.newest_packet = Some((sequence, arrival));
        true
    }

    fn measure(&mut self, arrival: f64, Reply { ack, held }: Reply, is_in_order: bool) {
        let Some(left) = self.acks.time_of(ack) else { return };
        let held = f64::from(held) / MICROSECONDS;
        let sample = arrival - left - held;
        if let Some(median) =
            self.round_trip.median.filter(|_| is_in_order && sample >= -COARSEST_TIMER)
        {
            let held = held.min(arrival - left);
            let next = self.acks.time_of(ack.wrapping_add(1));
            self.stalls.add(arrival, next.map_or(0.0, |next| left + held - next), sample - median);
        }
        if self.acks.take(ack).is_some() {
            self.round_trip.add(sample);
        }
    }

    fn follow(&mut self, timeline: Timeline) {
        if self.timeline.replace(timeline).is_some_and(|old| old != timeline) {
            self.forget_timeline();
        }
    }

    fn forget_timeline(&mut self) {
        self.queue.clear();
        self.newest_tick = None;
        self.arrivals = Arrivals::default();
        self.acks.clear();
        self.granted.fill(0.0);
        self.newest_packet = None;
    }
}

/// Counts what became of the inputs of one packet.
struct Tally<'a> {
    stats: &'a mut InputServerStats,
    newest_tick: &'a mut Option<i64>,
    best: Option<StoreOutcome>,
}

impl<'a> Tally<'a> {
    fn new(stats: &'a mut InputServerStats, newest_tick: &'a mut Option<i64>) -> Self {
        Self { stats, newest_tick, best: None }
    }

    fn count(&mut self, entry: Entry<'_>, outcome: StoreOutcome) {
        *match outcome {
            StoreOutcome::InTime => &mut self.stats.in_time,
            StoreOutcome::Late => &mut self.stats.late,
            StoreOutcome::TooEarly => &mut self.stats.too_early,
            StoreOutcome::Duplicate => &mut self.stats.duplicates,
        } += 1;
        if outcome != StoreOutcome::TooEarly {
            *self.newest_tick = (*self.newest_tick).max(Some(entry.tick));
        }
        self.best = Some(self.best.map_or(outcome, |best| best.min(outcome)));
    }

    fn receipt(self) -> Receipt {
        match self.best {
            None | Some(StoreOutcome::InTime) => Receipt::Accepted,
            Some(StoreOutcome::Late) => Receipt::Late,
            Some(StoreOutcome::TooEarly) => Receipt::TooEarly,
            Some(StoreOutcome::Duplicate) => Receipt::Duplicate,
        }
    }
}
