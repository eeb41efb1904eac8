//! What the client's inputs needed, from the server's echoes.
//!
//! An input waits for the next frame, then for the next packet that gets through, then travels.

use super::Echo;
use super::delay::{Cadence, Debounced, DelayEstimator, OUTAGE, Rule};
use super::frame_times::{LongFrames, STALL};
use super::steering::Step;
use super::timebase::Timebase;

const FRAMES: usize = 128;
/// The wait for a frame up to this long is learnt with the link's jitter. The rest of a longer one
/// is allowed for apart, so that it is forgotten as soon as frames are short again.
const SHORT_FRAME: f64 = 0.02;
/// How much longer than the recurring ones a frame may be, and still count in full.
const FRAME_SLACK: f64 = 0.003;
/// The loss rate is averaged over this many packets, and never taken to be below `LEAST_LOSS`.
const LOSS_PACKETS: f64 = 600.0;
const LEAST_LOSS: f64 = 0.0015;

#[derive(Clone, Copy, Debug)]
struct PastFrame {
    /// In local time.
    start: f64,
    /// How far the input timeline had run, counting no frame as longer than it was.
    progress: f64,
}

#[derive(Clone, Debug)]
pub(super) struct Uplink {
    pub estimator: DelayEstimator,
    tick: f64,
    /// A ring, with the newest frame at `head`.
    frames: [PastFrame; FRAMES],
    head: usize,
    /// When the first frame began. Packets before it carried no inputs, and were few.
    first_frame: f64,
    /// When the newest echoed packet left, and the progress of the frame that sent it.
    newest_left: f64,
    newest_progress: Option<f64>,
    /// Whether echoes since then may have been lost on their way back.
    is_gap_excused: bool,
    long_frames: LongFrames,
    loss: f64,
    interval: f64,
}

impl Uplink {
    pub fn new(tick: f64) -> Self {
        Self {
            estimator: DelayEstimator::new(0.0),
            tick,
            frames: [PastFrame { start: f64::INFINITY, progress: 0.0 }; FRAMES],
            head: 0,
            first_frame: f64::INFINITY,
            newest_left: f64::NEG_INFINITY,
            newest_progress: None,
            is_gap_excused: false,
            long_frames: LongFrames::default(),
            loss: LEAST_LOSS,
            interval: tick,
        }
    }

    /// The offset that `rule` asks for, once an echo has been believed.
    pub fn target(&mut self, rule: &Rule, step: Step) -> Option<f64> {
        let cadence = Cadence { packet: self.interval, frame: step.usual.min(SHORT_FRAME) };
        self.estimator.target(rule, step.now, cadence, 0.0)
    }

    /// Follows the length of the frames, and returns how much lead that has made needless.
    pub fn allow_for_frame(&mut self, elapsed: f64) -> f64 {
        let wait = (self.long_frames.observe(elapsed) - SHORT_FRAME).max(0.0);
        let saved = std::mem::replace(&mut self.estimator.wait, wait) - wait;
        if saved > SHORT_FRAME / 2.0 { saved } else { 0.0 }
    }

    /// The next gap between echoes is not the uplink's doing.
    pub fn excuse_gap(&mut self) {
        self.is_gap_excused = true;
    }

    pub fn observe_frame(&mut self, start: f64, progress: f64) {
        let progress = self.frames[self.head].progress + progress;
        self.first_frame = self.first_frame.min(start);
        self.head = (self.head + 1) % FRAMES;
        self.frames[self.head] = PastFrame { start, progress };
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
        let last_progress =
            std::mem::replace(&mut self.newest_progress, frames.map(|f| f.0.progress));
        let is_excused = std::mem::take(&mut self.is_gap_excused)
            || gap > OUTAGE
            || self.newest_left < self.first_frame;
        self.newest_left = echo.left;
        if verdict == Debounced::HeldBack {
            return self.estimator.transit.pause();
        }
        self.estimator.transit.observe(arrival, echo.arrived - timebase.time(echo.left), 0.0);

        let (start, frame) = frames
            .map(|(sender, before)| (sender.start, timebase.duration(sender.start - before.start)))
            .filter(|&(start, _)| echo.left - start < STALL)
            .unwrap_or((echo.left, usual_frame));
        let low = echo.arrived - timebase.time(start);
        let counted = frame.min(self.estimator.wait + SHORT_FRAME + FRAME_SLACK);
        let (high, covered) = (low + counted, frame.max(self.tick));
        self.observe_inputs(rule, arrival, (low, high), counted.max(self.tick));
        if is_excused {
            return;
        }
        self.interval += (gap.min(2.0 * self.interval) - self.interval) / 32.0;
        let between =
            frames.zip(last_progress).map_or(gap - frame, |(f, last)| f.1.progress - last);
        let lost = self.chance_of_loss(gap, between, frame);
        self.loss += (lost - self.loss) / LOSS_PACKETS;
        if lost > 0.0 {
            let missed = ((gap - covered) / self.tick).round().max(1.0) * self.tick;
            self.observe_inputs(
                rule,
                arrival,
                (low + counted.max(self.tick), high + missed),
                lost * missed,
            );
        }
    }

    fn observe_inputs(&mut self, rule: &Rule, at: f64, (low, high): (f64, f64), seconds: f64) {
        self.estimator.observe_time(low, high, seconds);
        self.estimator.observe_packets(rule, at, (low, high), seconds / self.tick);
    }

    /// Frames that ran `between` two echoed packets either had no tick to send, or lost it. At a
    /// frame rate near the tick rate both are common, and only the odds can be known.
    fn chance_of_loss(&self, gap: f64, between: f64, frame: f64) -> f64 {
        if between <= 1e-6 || gap + 1.2 * frame < 2.0 * self.tick {
            return 0.0;
        }
        let tickless =
            ((1.005 * self.tick - between) / frame.clamp(1e-6, self.tick)).clamp(0.0, 1.0);
        let loss = self.loss + LEAST_LOSS;
        loss / (loss + tickless)
    }
}
