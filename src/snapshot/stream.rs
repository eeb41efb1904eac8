//! One entity with a clock of its own.

use super::rings::{RESTING, Rings, Snapshot};
use super::{Bracket, EntityConfig, Interpolator, InterpolatorConfig, InterpolatorStats};
use super::{Pushed, State, StreamConfig};
use crate::clock::{Clock, ClockConfig, DelayPolicy, Feed, Frame};
use crate::error::in_range;
use crate::layout::Layout;
use crate::{MAX_TIME, Result};

const ID: u64 = 0;
const SLOT: usize = 0;

/// Stands in for the entity's cursor while that is plainly between two snapshots. The original is
/// spread over arrays, and with many streams each of those would cost a cache miss.
#[derive(Clone, Copy, Debug)]
struct Cursor {
    start: f64,
    end: f64,
    /// Wide, or the two are written apart and read as one, which stalls the read.
    offsets: [usize; 2],
    next_cell: u32,
}

impl Cursor {
    const NONE: Self = Self { start: 0.0, end: f64::NEG_INFINITY, offsets: [0; 2], next_cell: 0 };

    #[inline(always)]
    fn fraction(&self, time: f64) -> f64 {
        (time - self.start) / (self.end - self.start)
    }

    /// Moves on by one snapshot as a sweep would, and says whether that has reached `time`.
    #[inline(always)]
    fn step_to(&mut self, time: f64, rings: &mut Rings) -> bool {
        let (to, ring) = (self.next_cell as usize, &mut rings.rings[SLOT]);
        if self.end.is_infinite() || ring.ahead < 2 || rings.marks.get(to) != Some(&0) {
            return false;
        }
        ring.ahead -= 1;
        (self.start, self.end) = (self.end, rings.time_in(to));
        self.offsets = [self.offsets[1], rings.grid.offset(to)];
        self.next_cell = rings.grid.after(to) as u32;
        time < self.end
    }
}

/// The snapshots of one sender, played back at a delay that follows the network. Push each as it
/// arrives, and sample once a frame.
#[derive(Debug)]
pub struct Stream {
    clock: Clock,
    interpolator: Interpolator,
    cursor: Cursor,
}

impl Stream {
    /// Allocates all the memory that it will use, and takes a copy of the layout.
    pub fn new(config: &StreamConfig, layout: &Layout) -> Result<Self> {
        let StreamConfig { depth, max_extrapolation, fade_time, send_interval, policy } = *config;
        let snapshot_rate = 1.0 / in_range("send_interval", send_interval, 0.001, 10.0)?;
        let config = InterpolatorConfig {
            max_entities: 1,
            max_events: 0,
            depth,
            max_extrapolation,
            fade_time,
            send_interval,
            // The clock judges each stamp as it arrives.
            max_lead: 2.0 * MAX_TIME,
            ..InterpolatorConfig::default()
        };
        let mut interpolator = Interpolator::new(&config, layout)?;
        interpolator.add(ID, &EntityConfig::default())?;
        let config = ClockConfig {
            tick_rate: None,
            snapshot_rate,
            render_policy: policy,
            ..ClockConfig::default()
        };
        Ok(Self { clock: Clock::one_way(&config)?, interpolator, cursor: Cursor::NONE })
    }

    /// Takes a snapshot that the sender stamped `time`, and that came at local time `arrival`.
    /// `resting` announces that silence may follow.
    #[inline]
    pub fn push(
        &mut self,
        arrival: f64,
        time: f64,
        resting: bool,
        payload: &[u8],
    ) -> Result<Pushed> {
        self.interpolator.check_snapshot(time, payload)?;
        match self.clock.feed_snapshot(arrival, time, resting)? {
            Feed::Accepted => {}
            Feed::Rejected => return Ok(self.interpolator.counts.count(Pushed::Rejected)),
            Feed::Reset => {
                self.interpolator.restore_cursor(&mut self.cursor);
                self.interpolator.reset_clock(0)?;
            }
        }
        let marks = if resting { RESTING } else { 0 };
        if self.interpolator.append(SLOT, Snapshot { time, marks, payload }) {
            return Ok(Pushed::Stored);
        }
        self.interpolator.restore_cursor(&mut self.cursor);
        Ok(self.interpolator.push_with_care(ID, time, marks, payload))
    }

    /// Moves playback on to local time `now`, which must not go back, and writes what to draw.
    /// Before the first snapshot, `payload` is left as it was.
    #[inline]
    pub fn sample(&mut self, now: f64, payload: &mut [u8]) -> Result<State> {
        self.interpolator.layout.check_size("payload", payload.len())?;
        let (frame, interpolator) = (self.clock.advance_in_place(now)?, &mut self.interpolator);
        let time = frame.view.render_time;
        if time < self.cursor.end || self.cursor.step_to(time, &mut interpolator.rings) {
            interpolator.move_playback(frame);
        } else {
            interpolator.restore_cursor(&mut self.cursor);
            self.cursor = interpolator.advance_alone(frame)?;
            if time >= self.cursor.end {
                // The ring reaches further back than the clock's stamps.
                if frame.view.from_time > time {
                    let Bracket { state, from_time, to_time, .. } = interpolator.bracket(ID).0;
                    if state != State::Absent {
                        (frame.view.from_time, frame.view.to_time) = (from_time, to_time);
                    }
                }
                return interpolator.sample(ID, payload);
            }
        }
        let Cursor { start, end, offsets, .. } = self.cursor;
        (frame.view.from_time, frame.view.to_time) = (start, end);
        let fraction = self.cursor.fraction(time);
        interpolator
            .blender(payload, 0)
            .blend_one(offsets.map(|at| at as u32), fraction, || end - start);
        Ok(State::Interpolating)
    }

    /// As [`Interpolator::bracket`], for the last sample.
    pub fn bracket(&self) -> (Bracket, Option<[&[u8]; 2]>) {
        self.interpolator.bracket(ID)
    }

    /// Changes how far playback trails the snapshots. It eases to the new delay.
    pub fn set_policy(&mut self, policy: DelayPolicy) -> Result<()> {
        self.clock.set_render_policy(policy)
    }

    /// Forgets the snapshots, the counts and all that the clock has measured.
    pub fn clear(&mut self) {
        self.clock.clear();
        self.interpolator.restore_cursor(&mut self.cursor);
        self.interpolator.forget_timeline(0);
        self.interpolator.counts = InterpolatorStats::default();
    }

    /// The stream's clock, for its last frame and what it has measured.
    pub fn clock(&self) -> &Clock {
        &self.clock
    }

    /// The layout of its payloads.
    pub fn layout(&self) -> &Layout {
        self.interpolator.layout()
    }

    /// What it has counted.
    pub fn stats(&self) -> InterpolatorStats {
        self.interpolator.stats()
    }
}

/// A frame for one entity with no delay and no events, whose clock's resets are reported.
impl Interpolator {
    #[inline(always)]
    fn move_playback(&mut self, frame: &Frame) {
        let playback = &mut self.playbacks[0];
        playback.render_time = frame.view.render_time;
        playback.lag = (frame.server_time - frame.view.render_time).max(0.0);
        self.frame_number = self.frame_number.wrapping_add(1);
    }

    /// Takes back the cursor that the stream has been moving, if any.
    #[inline(never)]
    fn restore_cursor(&mut self, cursor: &mut Cursor) {
        let (cursor, cursors) = (std::mem::replace(cursor, Cursor::NONE), &mut self.cursors);
        if cursor.end.is_finite() {
            (cursors.starts[SLOT], cursors.ends[SLOT]) = (cursor.start, cursor.end);
            cursors.offsets[SLOT] = cursor.offsets.map(|at| at as u32);
            cursors.next_cells[SLOT] = cursor.next_cell;
            cursors.fractions[SLOT] = cursor.fraction(self.playbacks[0].render_time);
        }
    }

    #[inline(never)]
    fn advance_alone(&mut self, frame: &Frame) -> Result<Cursor> {
        if self.playbacks[0].mark.is_none() || self.has_deferred {
            self.advance(std::slice::from_ref(frame))?;
            return Ok(Cursor::NONE);
        }
        self.move_playback(frame);
        self.sweep();
        let cursors = &self.cursors;
        let (start, end) = (cursors.starts[SLOT], cursors.ends[SLOT]);
        let (offsets, next_cell) =
            (cursors.offsets[SLOT].map(|at| at as usize), cursors.next_cells[SLOT]);
        let is_plain = cursors.flags[SLOT] == 0;
        Ok(if is_plain { Cursor { start, end, offsets, next_cell } } else { Cursor::NONE })
    }
}
