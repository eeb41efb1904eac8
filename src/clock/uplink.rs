//! What the client's inputs needed, from the server's echoes.
//!
//! An input waits for the next frame, then for the next packet that gets through, then travels.

use super::delay::{Cadence, Debounced, DelayEstimator, OUTAGE, Rule};
use super::frame_times::{LongFrames, STALL};
use super::steering::Step;
use super::timebase::Timebase;
use super::{Echo, Frame};
use crate::TickRate;

const FRAMES: usize = 128;
/// The wait for a frame up to this long is learnt with the link's jitter. The rest of a longer one
/// is allowed for apart, so that it is forgotten as soon as frames are short again.
const SHORT_FRAME: f64 = 0.02;
/// How much longer than the recurring ones a frame may be, and still count in full.
const FRAME_SLACK: f64 = 0.003;
/// The loss rate is averaged over this many packets, and never taken to be below `LEAST_LOSS`.
const LOSS_PACKETS: f64 = 600.0;
const LEAST_LOSS: f64 = 0.0015;
/// A game is known to send on its ticks once it has passed over frames without one this often.
const PASSES: u32 = 6;
/// An echo that waited on the server for longer than this is dated back.
const LONGEST_HOLD: f64 = 0.1;

#[derive(Clone, Copy, Debug)]
struct PastFrame {
    /// In local time.
    start: f64,
    /// How far the input timeline had run, counting no frame as longer than it was.
    progress: f64,
    /// How many frames so far had an input tick, and how many had none.
    ticked: u32,
    tickless: u32,
}

impl PastFrame {
    const NONE: Self = Self { start: f64::INFINITY, progress: 0.0, ticked: 0, tickless: 0 };
}

#[derive(Clone, Debug)]
pub(super) struct Uplink {
    pub estimator: DelayEstimator,
    rate: TickRate,
    newest_tick: i64,
    /// A ring, with the newest frame at `head`.
    frames: [PastFrame; FRAMES],
    head: usize,
    /// When the first frame began. Packets before it carried no inputs, and were few.
    first_frame: f64,
    /// When the newest echoed packet left, and the frame that sent it.
    newest_left: f64,
    newest_sender: Option<PastFrame>,
    /// How many gaps between packets have had frames with no tick, since such a frame last sent.
    passes: u32,
    /// Whether echoes since then may have been lost on their way back.
    is_gap_excused: bool,
    long_frames: LongFrames,
    timer_step: f64,
    /// The part of the estimator's wait that is for the timer.
    timer_wait: f64,
    loss: f64,
    interval: f64,
}

impl Uplink {
    pub fn new(rate: TickRate) -> Self {
        Self {
            estimator: DelayEstimator::new(0.0),
            rate,
            newest_tick: i64::MIN,
            frames: [PastFrame::NONE; FRAMES],
            head: 0,
            first_frame: f64::INFINITY,
            newest_left: f64::NEG_INFINITY,
            newest_sender: None,
            passes: 0,
            is_gap_excused: false,
            long_frames: LongFrames::default(),
            timer_step: 0.0,
            timer_wait: 0.0,
            loss: LEAST_LOSS,
            interval: rate.interval(),
        }
    }

    /// The offset that `rule` asks for, once an echo has been believed.
    pub fn target(&mut self, rule: &Rule, step: Step) -> Option<f64> {
        let cadence = Cadence { packet: self.interval, frame: step.usual.min(SHORT_FRAME) };
        self.estimator.target(rule, step.now, cadence, 0.0)
    }

    /// Follows the length of the frames, and returns how much lead that has made needless.
    pub fn allow_for_frame(&mut self, step: Step) -> f64 {
        let longest = self.long_frames.observe(step.elapsed);
        self.timer_step = step.timer_step;
        self.timer_wait = self.timer_error(longest);
        let wait = (longest - SHORT_FRAME).max(0.0) + self.timer_wait;
        let saved = std::mem::replace(&mut self.estimator.wait, wait) - wait;
        if saved > SHORT_FRAME / 2.0 { saved } else { 0.0 }
    }

    /// How much later than its time says a frame may begin, after one of this length. Short frames
    /// see a coarse clock's every step as it comes, but a long one ends anywhere within a step.
    fn timer_error(&self, frame: f64) -> f64 {
        if frame > 1.5 * self.timer_step { self.timer_step } else { 0.0 }
    }

    /// The length of a tick.
    fn tick(&self) -> f64 {
        self.rate.interval()
    }

    /// The next gap between echoes is not the uplink's doing.
    pub fn excuse_gap(&mut self) {
        self.is_gap_excused = true;
    }

    pub fn observe_frame(&mut self, frame: &Frame, progress: f64) {
        let (last, tick) = (self.frames[self.head], self.rate.tick_at(frame.input_time));
        let has_tick = tick > std::mem::replace(&mut self.newest_tick, tick);
        self.first_frame = self.first_frame.min(frame.local_time);
        self.head = (self.head + 1) % FRAMES;
        self.frames[self.head] = PastFrame {
            start: frame.local_time,
            progress: last.progress + progress,
            ticked: last.ticked.wrapping_add(has_tick.into()),
            tickless: last.tickless.wrapping_add((!has_tick).into()),
        };
    }

    /// The frame that was running at `time`, and the one before it.
    fn frames_at(&self, time: f64) -> Option<(PastFrame, PastFrame)> {
        let back = |age: usize| self.frames[(self.head + FRAMES - age) % FRAMES];
        let age = (0..FRAMES - 1).find(|&age| back(age).start <= time)?;
        Some((back(age), back(age + 1))).filter(|(_, before)| before.start.is_finite())
    }

    /// Notes an echo with local times, that came at scaled time `arrival`.
    pub fn observe(
        &mut self,
        rule: &Rule,
        timebase: &Timebase,
        (arrival, echo): (f64, Echo),
        verdict: Debounced,
        usual_frame: f64,
    ) {
        if let Debounced::Step(transit) = verdict {
            self.estimator.transit.step_to(transit);
        }
        let gap = timebase.duration((echo.left - self.newest_left).min(f64::MAX));
        // An overtaken packet brought no input that the server lacked.
        if gap <= 0.0 {
            return;
        }
        let frames = self.frames_at(echo.left);
        let last_sender = std::mem::replace(&mut self.newest_sender, frames.map(|f| f.0));
        let is_surely_lost =
            frames.zip(last_sender).and_then(|(f, last)| self.watch_sends(last, f));
        let is_excused = std::mem::take(&mut self.is_gap_excused)
            || gap > OUTAGE
            || self.newest_left < self.first_frame;
        self.newest_left = echo.left;
        if verdict == Debounced::HeldBack {
            return self.estimator.transit.pause();
        }
        // The level moves with time, and could not follow a long backlog that came in an instant.
        let due = arrival - (echo.sent - echo.arrived - LONGEST_HOLD).max(0.0);
        self.estimator.transit.observe(due, echo.arrived - timebase.time(echo.left), 0.0);

        let (start, frame) = frames
            .map(|(sender, before)| (sender.start, timebase.duration(sender.start - before.start)))
            .filter(|&(start, _)| echo.left - start < STALL)
            .unwrap_or((echo.left, usual_frame));
        let unforeseen = (self.timer_error(frame) - self.timer_wait).max(0.0);
        let low = echo.arrived - timebase.time(start) - unforeseen;
        let counted = frame.min(self.estimator.wait - self.timer_wait + SHORT_FRAME + FRAME_SLACK);
        let (high, covered) = (low + counted, frame.max(self.tick()));
        self.observe_inputs(rule, arrival, (low, high), counted.max(self.tick()));
        if is_excused {
            return;
        }
        self.interval += (gap.min(2.0 * self.interval) - self.interval) / 32.0;
        let between =
            frames.zip(last_sender).map_or(gap - frame, |(f, last)| f.1.progress - last.progress);
        let lost =
            is_surely_lost.map_or_else(|| self.chance_of_loss(gap, between, frame), f64::from);
        self.loss += (lost - self.loss) / LOSS_PACKETS;
        if lost > 0.0 {
            let missed = ((gap - covered) / self.tick()).round().max(1.0) * self.tick();
            self.observe_inputs(
                rule,
                arrival,
                (low + counted.max(self.tick()), high + missed),
                lost * missed,
            );
        }
    }

    fn observe_inputs(&mut self, rule: &Rule, at: f64, (low, high): (f64, f64), seconds: f64) {
        self.estimator.observe_time(low, high, seconds);
        self.estimator.observe_packets(rule, at, (low, high), seconds / self.tick());
    }

    /// Whether a packet was lost between those of two frames, if the game is known to send in just
    /// the frames that have a tick.
    fn watch_sends(
        &mut self,
        last: PastFrame,
        (sender, before): (PastFrame, PastFrame),
    ) -> Option<bool> {
        if sender.start == last.start {
            return None;
        }
        let has_passed = before.tickless != last.tickless;
        let has_tick = sender.ticked != before.ticked;
        self.passes = if has_tick { PASSES.min(self.passes + u32::from(has_passed)) } else { 0 };
        (self.passes == PASSES).then_some(before.ticked != last.ticked)
    }

    /// Frames that ran `between` two echoed packets either had no tick to send, or lost it. At a
    /// frame rate near the tick rate both are common, and only the odds can be known.
    fn chance_of_loss(&self, gap: f64, between: f64, frame: f64) -> f64 {
        if between <= 1e-6 || gap + 1.2 * frame < 2.0 * self.tick() {
            return 0.0;
        }
        let tickless =
            ((1.005 * self.tick() - between) / frame.clamp(1e-6, self.tick())).clamp(0.0, 1.0);
        let loss = self.loss + LEAST_LOSS;
        loss / (loss + tickless)
    }
}
