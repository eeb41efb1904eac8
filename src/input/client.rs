//! The client's end of its inputs.

use super::ack::{Ack, Arrival, MAX_ECHOES};
use super::config::InputConfig;
use super::echoes::Departures;
use super::field::InputField;
use super::fields::{Fields, Signature};
use super::history::{History, InputInfo, InputSource, NO_TICK, stand_in};
use super::inputs_packet::{self, Entry, Preamble};
use super::latch::Latch;
use super::replies::{HeardAck, Replies};
use super::timeline::{Timeline, expect_room};
use crate::clock::{Clock, Echo, Feed, Frame, View};
use crate::time::{valid_tick, valid_time};
use crate::{Error, ErrorKind, Result};

/// A second of packets at the highest tick rate.
const PACKETS_REMEMBERED: usize = 1024;

/// What an [`InputClient`] has done since it was created or cleared.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct InputClientStats {
    /// Inputs committed to a tick.
    pub committed: u64,
    /// Packets packed.
    pub packets: u64,
    /// Their total length.
    pub bytes: u64,
    /// Packets that had no room for every unacknowledged input.
    pub trimmed_packets: u64,
    /// Acknowledgements accepted.
    pub acks: u64,
    /// Packets whose echo has been fed to the clock.
    pub echoes: u64,
    /// Stored inputs that the server has not acknowledged.
    pub unacknowledged: u32,
}

/// Folds the player's frames into one input a tick, keeps those, and packs them for the server.
pub struct InputClient {
    fields: Fields,
    max_repeats: u32,
    latch: Latch,
    /// In their packed form.
    history: History<View>,
    /// The last frame offered, to whose timeline the stored ticks belong.
    frame: Frame,
    newest_tick: i64,
    acknowledged: i64,
    packets: Departures,
    replies: Replies,
    stats: InputClientStats,
}

impl InputClient {
    /// A client for inputs of `input_size` bytes. Bits outside `fields` keep their last value.
    pub fn new(config: &InputConfig, input_size: usize, fields: &[InputField]) -> Result<Self> {
        config.validate()?;
        let fields = Fields::new(input_size, fields)?;
        Ok(Self {
            max_repeats: config.max_repeats,
            latch: Latch::new(&fields)?,
            history: History::new(config.history, input_size)?,
            fields,
            frame: Frame::default(),
            newest_tick: NO_TICK,
            acknowledged: NO_TICK,
            packets: Departures::new(PACKETS_REMEMBERED)?,
            replies: Replies::default(),
            stats: InputClientStats::default(),
        })
    }

    /// The size of an input in bytes.
    pub fn input_size(&self) -> usize {
        self.fields.input_size()
    }

    /// Adds this frame's input, then commits one to each of `frame.input_ticks`. The first of them
    /// gets the presses and deltas. Call it once every frame, before simulating.
    pub fn offer(&mut self, frame: &Frame, input: &[u8]) -> Result<()> {
        self.offer_with_view(frame, frame.view, input)
    }

    /// As [`Self::offer`], for an input that was aimed at another picture than this frame's. A game
    /// that reads its controls before it samples passes the view of the frame before.
    pub fn offer_with_view(&mut self, frame: &Frame, view: View, input: &[u8]) -> Result<()> {
        self.check_offer(frame, input)?;
        for time in [view.render_time, view.from_time, view.to_time] {
            valid_time("view", time)?;
        }
        if !frame.mark().continues(self.frame.mark()) {
            self.forget_ticks();
        }
        self.frame = *frame;
        self.latch.add(&self.fields, input, view);
        if !frame.started {
            // What was pressed while connecting is not meant for the first tick.
            self.latch.restart(&self.fields);
            return Ok(());
        }
        let ticks = frame.input_ticks.into_iter();
        for tick in ticks.start.max(ticks.end - self.history.len())..ticks.end {
            let packed = self.history.insert(tick, self.latch.view());
            self.latch.commit(&self.fields, packed);
            self.newest_tick = tick;
            self.stats.committed += 1;
        }
        Ok(())
    }

    /// Equal for two clients whose fields are.
    pub(crate) fn digest(&self) -> u32 {
        let signature = self.fields.signature();
        signature.precisions.unwrap_or(0).rotate_left(8) ^ u32::from(signature.digest)
    }

    pub(crate) fn has_press(&self, input: &[u8]) -> bool {
        self.fields.has_press(input)
    }

    pub(crate) fn check_input(&self, input: &[u8]) -> Result<()> {
        self.fields.expect_size(input.len())?;
        self.fields.expect_finite_deltas(input)?;
        self.fields.expect_packable(input)
    }

    fn check_offer(&self, frame: &Frame, input: &[u8]) -> Result<()> {
        self.check_input(input)?;
        valid_time("frame.render_time", frame.view.render_time)?;
        valid_time("frame.view_from_time", frame.view.from_time)?;
        valid_time("frame.view_to_time", frame.view.to_time)?;
        let first = valid_tick("frame.first_input_tick", frame.input_ticks.first)?;
        let Some(more) = frame.input_ticks.count.checked_sub(1) else { return Ok(()) };
        valid_tick("frame's last input tick", first + i64::from(more))?;
        if frame.started && frame.mark().continues(self.frame.mark()) && first <= self.newest_tick {
            let rule = "its input ticks start at {}, but inputs are committed up to {}; \
                        offer each frame once";
            return Err(Error::new(ErrorKind::State, "frame", rule)
                .with(first)
                .with(self.newest_tick));
        }
        Ok(())
    }

    /// Writes the input so far, which the next tick would get now, and gives its view.
    pub fn peek(&self, input: &mut [u8]) -> Result<View> {
        self.fields.expect_size(input.len())?;
        input.copy_from_slice(self.latch.input());
        self.fields.pack(input);
        self.fields.unpack(input);
        Ok(self.latch.view())
    }

    /// Writes the input of `tick`, to simulate or re-simulate it. A tick that was skipped gets the
    /// stand-in that the server will use. Fails for ticks after the newest or before the history.
    pub fn get(&self, tick: i64, input: &mut [u8]) -> Result<InputInfo> {
        self.fields.expect_size(input.len())?;
        let oldest = self.oldest_tick();
        if self.newest_tick != NO_TICK && !(oldest..=self.newest_tick).contains(&tick) {
            let rule = "{} is not among the ticks held, {} to {}; offer before simulating";
            let error = Error::new(ErrorKind::NotFound, "tick", rule).with(tick);
            return Err(error.with(oldest).with(self.newest_tick));
        }
        let Some(entry) = self.entries(oldest, tick.min(self.newest_tick)).next() else {
            input.fill(0);
            return Ok(InputInfo { view_tick: tick, ..InputInfo::default() });
        };
        input.copy_from_slice(entry.input);
        self.fields.unpack(input);
        let source = match tick - entry.tick {
            0 => InputSource::Player,
            missing_for => stand_in(&self.fields, input, missing_for, self.max_repeats),
        };
        Ok(InputInfo { source, view: entry.view, view_tick: entry.tick, ..InputInfo::default() })
    }

    /// The least room that [`Self::pack`] needs.
    pub fn min_packet_size(&self) -> usize {
        inputs_packet::size_for_one(self.signature())
    }

    pub(super) fn signature(&self) -> Signature {
        self.fields.signature()
    }

    /// Writes a packet that leaves at local time `now`, and gives its length. It holds as many of
    /// the unacknowledged inputs as fit in `packet`, the newest first. One with none still measures
    /// the link, so send them from the start.
    pub fn pack(&mut self, clock: &Clock, now: f64, packet: &mut [u8]) -> Result<usize> {
        let timeline = Timeline::of_client(clock)?;
        clock.check_departure(now)?;
        expect_room(packet, self.min_packet_size())?;
        let reply = self.replies.reply(clock, now);
        let (header, sequence) = (timeline.header(), self.packets.record(now));
        let preamble = Preamble { header, signature: self.signature(), sequence, reply };
        let (len, count) =
            inputs_packet::write(packet, preamble, timeline.rate, self.unacknowledged(timeline))?;
        let is_trimmed = self.unacknowledged(timeline).nth(count.into()).is_some();
        self.stats.packets += 1;
        self.stats.bytes += len as u64;
        self.stats.trimmed_packets += u64::from(is_trimmed);
        Ok(len)
    }

    /// Takes in an acknowledgement that came at local time `arrival`, and feeds `clock` with it.
    /// It answers as the clock's own feeds do. Only the first call that sees a restart reports it.
    pub fn receive(&mut self, clock: &mut Clock, arrival: f64, packet: &[u8]) -> Result<Feed> {
        let timeline = Timeline::of_client(clock)?;
        valid_time("arrival", arrival)?;
        let mut room = [Arrival::default(); MAX_ECHOES];
        let (ack, arrivals) = Ack::read(packet, &mut room)?;
        timeline.expect_same_rate(ack.header)?;

        if clock.feed_session(arrival, ack.header.session, ack.header.tick_rate)? == Feed::Rejected
        {
            return Ok(Feed::Rejected);
        }
        for &Arrival { sequence, time: arrived } in arrivals.iter().rev() {
            if let Some(left) = self.packets.take(sequence).filter(|&left| left <= arrival) {
                clock.feed_echo(arrival, Echo { left, arrived, sent: ack.sent })?;
                self.stats.echoes += 1;
            }
        }
        self.replies.hear(HeardAck { sequence: ack.sequence, sent: ack.sent, arrival });
        self.stats.acks += 1;
        if clock.generation() != timeline.generation {
            return Ok(Feed::Reset);
        }
        self.acknowledge(ack.newest_tick);
        Ok(Feed::Accepted)
    }

    /// Its counters.
    pub fn stats(&self) -> InputClientStats {
        let waiting = self.entries(self.acknowledged + 1, self.newest_tick);
        InputClientStats { unacknowledged: waiting.count() as u32, ..self.stats }
    }

    /// Forgets everything, counters included. A reset or a new clock needs no call.
    pub fn clear(&mut self) {
        self.forget_ticks();
        self.latch.clear(&self.fields);
        self.packets.clear();
        self.replies = Replies::default();
        self.stats = InputClientStats::default();
    }

    /// The inputs still to send, newest first; none if the clock was reset after the last offer.
    pub(super) fn unacknowledged(&self, timeline: Timeline) -> impl Iterator<Item = Entry<'_>> {
        let is_current = timeline.generation == self.frame.generation
            && [0, timeline.clock_id].contains(&self.frame.clock_id);
        let sent_up_to = if is_current { self.acknowledged } else { self.newest_tick };
        self.entries(sent_up_to + 1, self.newest_tick)
    }

    pub(super) fn acknowledge(&mut self, tick: Option<i64>) {
        // A tick that we have not reached was sent in an earlier life, and says nothing of ours.
        if let Some(tick) = tick.filter(|&tick| tick <= self.newest_tick) {
            self.acknowledged = self.acknowledged.max(tick);
        }
    }

    fn oldest_tick(&self) -> i64 {
        self.newest_tick - self.history.len() + 1
    }

    /// The stored inputs from `last` down to `first`.
    fn entries(&self, first: i64, last: i64) -> impl Iterator<Item = Entry<'_>> {
        let first = first.max(self.oldest_tick()).max(NO_TICK + 1);
        (first..=last).rev().filter_map(|tick| {
            self.history.get(tick).map(|(view, input)| Entry { tick, view, input })
        })
    }

    fn forget_ticks(&mut self) {
        self.history.clear();
        self.latch.restart(&self.fields);
        (self.newest_tick, self.acknowledged) = (NO_TICK, NO_TICK);
    }
}
