//! The client: its connection, its copies of the server's entities, and what it predicts or owns.

mod config;
mod drawing;
mod host;
mod inbox;
mod link;
mod owned;
mod playback;
mod prediction;
mod receive;
mod replicas;
mod send;
mod states;

pub use config::ClientConfig;
pub use link::ConnectionState;
pub use replicas::Control;

use self::inbox::Inbox;
use self::link::Link;
use self::owned::Uploads;
use self::prediction::Prediction;
use self::replicas::Replicas;
use super::channel::{Receiver, Sender};
use super::events::Events;
use super::message::Request;
use super::{Event, Reason, Schema};
use crate::clock::{Clock, ClockConfig, DelayPolicy, Frame, InputDelay, LogRead, Role, View};
use crate::input::{InputClient, InputClientStats};
use crate::snapshot::InterpolatorStats;
use crate::wire::Writer;
use crate::{Error, ErrorKind, Result, memory};

/// What a [`Client`] has counted since it was created.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct ClientStats {
    /// The entities that it holds now.
    pub entities: usize,
    /// Datagrams sent.
    pub packets_sent: u64,
    /// Their total length.
    pub bytes_sent: u64,
    /// Well-formed datagrams received.
    pub packets_received: u64,
    /// Their total length.
    pub bytes_received: u64,
    /// Those of them that were repeats, too late, or for another connection.
    pub packets_ignored: u64,
    /// Connections begun.
    pub connections: u64,
    /// Frames in which the server corrected a prediction.
    pub corrections: u64,
    /// Exact states of entities that stayed interpolated, since `max_predicted` were in use.
    pub unpredicted: u64,
    /// Spawns and despawns that made way for newer ones, because the game has never polled.
    pub discarded_events: u64,
    /// Of its inputs in this connection; zeros if the schema has none.
    pub inputs: InputClientStats,
}

/// A whole game's client. It connects, and connects again, by itself.
///
/// In each frame: [`receive`](Self::receive) every datagram, [`advance`](Self::advance),
/// [`poll_event`](Self::poll_event), simulate each [`next_tick`](Self::next_tick),
/// [`sample`](Self::sample) each kind, and send every [`poll_packet`](Self::poll_packet).
pub struct Client {
    schema: Schema,
    config: ClientConfig,
    clock: Clock,
    frame: Frame,
    /// The picture that was last drawn.
    view: View,
    inputs: Option<InputClient>,
    link: Link,
    inbox: Inbox,
    notices: Receiver,
    requests: Sender,
    replicas: Replicas,
    prediction: Prediction,
    uploads: Uploads,
    events: Events,
    /// Room for the states that one call needs, and for the lanes of one.
    scratch: Box<[u8]>,
    lanes: Box<[i32]>,
    /// Room for one message to the server.
    message: Box<[u8]>,
    counts: ClientStats,
}

impl Client {
    /// Allocates all the memory that it will use, and takes a copy of the schema.
    pub fn new(schema: &Schema, config: &ClientConfig) -> Result<Self> {
        config.check()?;
        let clock = Clock::new(&ClockConfig {
            role: Role::Client,
            tick_rate: Some(schema.config.tick_rate),
            snapshot_rate: schema.config.send_rate,
            ..config.clock
        })?;
        let inputs =
            schema.input.as_ref().map(|it| InputClient::new(&it.config, it.size, &it.fields));
        Ok(Self {
            schema: schema.try_clone()?,
            config: *config,
            clock,
            frame: Frame::default(),
            view: View::default(),
            inputs: inputs.transpose()?,
            link: Link::new(config.token),
            inbox: Inbox::new(schema)?,
            notices: Receiver::new(schema.config.channel_size, schema.max_message_size())?,
            requests: Sender::new(schema.config.channel_size)?,
            replicas: Replicas::new(schema)?,
            prediction: Prediction::new(schema, config)?,
            uploads: Uploads::default(),
            events: Events::new(schema, 2 + schema.kinds.len() * config.max_predicted)?,
            scratch: memory::filled(drawing::SCRATCH_STATES * schema.max_state_size(), 0)?,
            lanes: memory::filled(schema.max_lanes(), 0)?,
            message: memory::filled(schema.max_message_size(), 0)?,
            counts: ClientStats::default(),
        })
    }

    /// Begins a frame at local time `now`, with the player's input of this frame: empty if the
    /// schema has none. It is taken to be aimed at the picture that was last drawn.
    pub fn advance(&mut self, now: f64, input: &[u8]) -> Result<Frame> {
        self.schema.check_input_size(input.len())?;
        self.inputs.as_ref().map_or(Ok(()), |inputs| inputs.check_input(input))?;
        let mut frame = self.clock.advance(now)?;
        self.end_tick();
        self.settle_owned();
        if self.link.has_timed_out(now, self.config.timeout) {
            self.start_over(Reason::TimedOut);
            frame = self.clock.advance(now)?;
        }
        let is_first = frame.started && !self.frame.started;
        frame.jumped |= is_first && self.counts.connections > 1;
        if let Some(inputs) = &mut self.inputs {
            let mut view = if is_first { frame.view } else { self.view };
            if is_first || !inputs.has_press(input) {
                // The time of movers takes eight bytes, and only a shot needs it.
                view.from_time = view.to_time;
            }
            inputs.offer_with_view(&frame, view, input)?;
        }
        self.frame = frame;
        self.replicas.advance(&frame)?;
        if frame.started && self.play_notices().is_err() {
            self.start_over(Reason::Protocol);
            return self.advance(now, input);
        }
        self.excuse_unseen_starvation();
        self.cancel_unconfirmed();
        self.counts.corrections += u64::from(self.prediction.begin_frame(&frame)?);
        self.plan_sending();
        self.note_view();
        Ok(frame)
    }

    /// The next spawn, despawn or event that playback has reached, and its data.
    pub fn poll_event(&mut self) -> Option<(Event, &[u8])> {
        self.events.poll()
    }

    pub(crate) fn peek_event(&self) -> Option<(Event, usize)> {
        self.events.peek()
    }

    /// Sends the server an event, which it gets once, in order, when it reaches this moment of the
    /// client's inputs or of the entities that the client owns.
    pub fn send_event(&mut self, kind: usize, entity: Option<u64>, data: &[u8]) -> Result<()> {
        self.schema.check_event(kind, data.len())?;
        if self.connection() != ConnectionState::Connected {
            return Err(Error::new(ErrorKind::State, "client", "is not connected"));
        }
        let is_on_own_clock = self.uploads.owned > 0;
        let time = match (is_on_own_clock, self.inputs.is_some()) {
            (true, _) => self.upload_time(),
            (false, true) => self.prediction.time().unwrap_or(self.frame.predicted_time),
            (false, false) => self.frame.view.render_time,
        };
        let mut writer = Writer::new(&mut self.message);
        Request::Event { kind, entity, is_on_own_clock }.write(time, &mut writer)?;
        writer.bytes(data)?;
        let len = writer.written();
        if !self.requests.push(&self.message[..len]) {
            let rule = "the queue is full; the server must take some of it before more is sent";
            return Err(Error::new(ErrorKind::Limit, "events", rule));
        }
        Ok(())
    }

    /// Its copy of the schema.
    pub fn schema(&self) -> &Schema {
        &self.schema
    }

    /// The settings that it was made with.
    pub fn config(&self) -> &ClientConfig {
        &self.config
    }

    /// The last frame.
    pub fn frame(&self) -> Frame {
        self.frame
    }

    /// The picture that was last drawn, for [`Server::picture`](super::Server::picture): its render
    /// time, as `to_time` the newest snapshot that had come, and as `from_time` the time of its
    /// movers and trains, or `to_time` again if the schema has none.
    pub fn view(&self) -> View {
        self.view
    }

    /// Its clock, for the settings and the statistics.
    pub fn clock(&self) -> &Clock {
        &self.clock
    }

    /// As [`Clock::set_render_policy`].
    pub fn set_render_policy(&mut self, policy: DelayPolicy) -> Result<()> {
        self.clock.set_render_policy(policy)
    }

    /// As [`Clock::set_input_policy`].
    pub fn set_input_policy(&mut self, policy: DelayPolicy) -> Result<()> {
        self.clock.set_input_policy(policy)
    }

    /// As [`Clock::set_input_delay`].
    pub fn set_input_delay(&mut self, delay: InputDelay) -> Result<()> {
        self.clock.set_input_delay(delay)
    }

    /// As [`Clock::read_log`].
    pub fn read_log(&mut self, text: &mut [u8]) -> Result<LogRead> {
        self.clock.read_log(text)
    }

    /// What it has counted.
    pub fn stats(&self) -> ClientStats {
        ClientStats {
            entities: self.replicas.ids.len() + self.prediction.unconfirmed().count(),
            discarded_events: self.events.discarded,
            inputs: self.inputs.as_ref().map(InputClient::stats).unwrap_or_default(),
            ..self.counts
        }
    }

    /// What a kind's interpolator has counted in this connection.
    pub fn interpolator_stats(&self, kind: usize) -> Result<InterpolatorStats> {
        self.schema.kind(kind)?;
        Ok(self.replicas.kinds[kind].interpolator.as_ref().map(|it| it.stats()).unwrap_or_default())
    }

    fn note_view(&mut self) {
        let render_time = self.frame.view.render_time;
        let newest = self.inbox.newest_snapshot().map_or(render_time, |it| self.schema.time_of(it));
        let from_time = match self.schema.kinds.iter().any(|it| it.config.mode.is_timestamped()) {
            true => Self::motion_time(&self.schema, &self.config, &self.frame),
            false => newest,
        };
        self.view = View { render_time, from_time, to_time: newest };
    }
}
