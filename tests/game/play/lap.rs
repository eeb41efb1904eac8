//! What one stretch of a long game measures, to set beside the others.

use std::fmt;

use tickline::clock::Frame;

use super::report::Share;

/// Over the settled frames of every client. Times are seconds, against the server's true time.
#[derive(Clone, Copy, Default)]
pub struct Lap {
    pub frames: u64,
    pub jumps: u64,
    pub clock_error_sum: f64,
    pub worst_clock_error: f64,
    pub delay_sum: f64,
    pub lead_sum: f64,
    pub shots: Share,
    /// At the end of the lap.
    pub heap_bytes: isize,
}

impl Lap {
    pub fn note_frame(&mut self, true_time: f64, frame: &Frame) {
        if !frame.settled {
            return;
        }
        let clock_error = frame.server_time - true_time;
        self.frames += 1;
        self.jumps += u64::from(frame.jumped);
        self.clock_error_sum += clock_error;
        self.worst_clock_error = self.worst_clock_error.max(clock_error.abs());
        self.delay_sum += true_time - frame.view.render_time;
        self.lead_sum += frame.input_time - true_time;
    }

    /// The mean clock error, delay and lead.
    pub fn means(&self) -> [f64; 3] {
        [self.clock_error_sum, self.delay_sum, self.lead_sum].map(|sum| sum / self.frames as f64)
    }
}

impl fmt::Display for Lap {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [error, delay, lead] = self.means().map(|seconds| seconds * 1000.0);
        let worst = self.worst_clock_error * 1000.0;
        write!(f, "clock error {error:+.3} ms, at worst {worst:.2}; delay {delay:.2} ms; ")?;
        write!(f, "lead {lead:.2} ms; {} jumps; shots {}; ", self.jumps, self.shots)?;
        write!(f, "heap {} bytes", self.heap_bytes)
    }
}
