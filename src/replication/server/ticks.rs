//! Frames and ticks, and the inputs that go with them.

use super::{Server, live};
use crate::clock::Frame;
use crate::input::InputInfo;
use crate::motion::ScheduleConfig;
use crate::replication::{Reason, Schema, Tick};
use crate::{Error, ErrorKind, Result};

/// How far the game has come with the ticks that are due.
pub(super) struct Progress {
    due: std::ops::Range<i64>,
    /// The tick that the game is simulating.
    current: Option<i64>,
    /// Whether the game takes ticks. If not, each frame is a step, and snapshots fall between them.
    takes_ticks: bool,
    /// The server times of a frame whose states are yet to be published, and of the one before.
    open_frame: Option<[f64; 2]>,
}

impl Progress {
    pub fn new(schema: &Schema) -> Self {
        Self { due: 0..0, current: None, takes_ticks: schema.input.is_some(), open_frame: None }
    }

    pub fn is_published(&self) -> bool {
        self.current.is_none() && (self.takes_ticks || self.open_frame.is_none())
    }
}

impl Server {
    /// Begins a frame at local time `now`.
    pub fn advance(&mut self, now: f64) -> Result<Frame> {
        let before = self.clock.frame();
        let frame = self.clock.advance(now)?;
        self.publish();
        let (ticks, progress) = (frame.ticks.into_iter(), &mut self.progress);
        // Ticks that the game has left stay due, as far as one frame may have them.
        let oldest = ticks.end - i64::from(self.world.config.max_ticks_per_frame);
        let first = if progress.due.is_empty() { ticks.start } else { progress.due.start };
        progress.due = first.max(oldest).min(ticks.start)..ticks.end;
        let previous = if before.started { before.server_time } else { frame.server_time };
        progress.open_frame = Some([previous, frame.server_time]);

        for place in 0..self.connections.len() {
            let connection = self.connections[place].get_mut();
            connection.is_ready = connection.is_live;
            if connection.is_live && now - connection.last_heard > self.world.config.timeout {
                self.disconnect(place, Reason::TimedOut);
            }
        }
        if !self.progress.takes_ticks {
            self.play_owners(now);
        }
        self.release_requests();
        Ok(frame)
    }

    /// Ends the tick before, and begins the next one that is due. A game with no input need not
    /// call it: its states are then those of each frame.
    pub fn next_tick(&mut self) -> Option<Tick> {
        self.progress.takes_ticks = true;
        self.publish();
        let (rate, frame) = (self.world.schema.config.tick_rate, self.clock.frame());
        let Some(tick) = self.progress.due.next() else {
            // A host that draws the server's own states needs them in every frame.
            self.play_owners(frame.local_time);
            return None;
        };
        self.progress.current = Some(tick);
        for connection in live(&mut self.connections) {
            connection.take_input(&self.clock, tick);
        }
        self.play_owners(frame.local_time - (frame.server_time - rate.time_of(tick)).max(0.0));
        self.release_requests();
        Some(Tick::new(tick, rate))
    }

    /// Ends the tick or the frame that is under way, so that its states can be packed. Every call
    /// but [`Self::poll_packet_for`] does so by itself.
    pub fn publish(&mut self) {
        let progress = &mut self.progress;
        if let Some(tick) = progress.current.take() {
            self.end_tick(tick);
        } else if let Some(times) = progress.open_frame.take().filter(|_| !progress.takes_ticks) {
            let end = progress.due.end;
            let ticks = std::mem::replace(&mut progress.due, end..end);
            self.end_frame(ticks, times);
        }
    }

    pub(crate) fn is_published(&self) -> bool {
        self.progress.is_published()
    }

    /// The server time of the tick under way, or else of the frame.
    pub fn time(&self) -> f64 {
        let rate = self.world.schema.config.tick_rate;
        self.progress.current.map_or(self.clock.frame().server_time, |tick| rate.time_of(tick))
    }

    /// A client's input for the tick under way, or else for the last one.
    pub fn input(&self, client: u64, input: &mut [u8]) -> Result<InputInfo> {
        if self.world.schema.input.is_none() {
            return Err(Error::new(ErrorKind::State, "schema", "describes no input"));
        }
        self.world.schema.check_input_size(input.len())?;
        let connection = self.connections[self.place_of(client)?].lock();
        input.copy_from_slice(&connection.input);
        Ok(connection.input_info)
    }

    /// The earliest start for an order given now that every client hears of in time.
    pub fn schedule_start(&self) -> Result<f64> {
        let send_interval = self.world.schema.send_interval();
        let round_trips =
            self.clients.iter().map(|(at, _)| self.connections[at].lock().round_trip());
        let slowest = round_trips.reduce(f64::max);
        ScheduleConfig { send_interval, ..Default::default() }
            .start(self.time(), slowest.as_slice())
    }
}
