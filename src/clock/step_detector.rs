//! Tells a wrong timestamp from a server whose time has really changed.
//!
//! One packet proves nothing. A run of packets that agree with each other, with no ordinary packet
//! among them, does.

/// How much faster than the fastest packet so far, beyond its whole round trip, one may seem.
const EARLY: f64 = 0.15;
/// Stands in for the round trip until an echo has come.
const UNKNOWN_ROUND_TRIP: f64 = 0.1;
/// How far behind the newest stamp a reordered packet may be.
const REORDERED: f64 = 1.0;
/// A server whose time slips by more than this is treated as restarted, rather than waited for.
const LATE: f64 = 2.0;
/// How closely the packets of a run must agree.
const AGREEMENT: f64 = 0.25;
const RUN_PACKETS: u32 = 3;
/// How long a run must last: if no slow network could explain it, if one could, and if one could
/// and echoes, which would tell, are usual but absent.
const SURE_RUN: f64 = 0.1;
const LIKELY_RUN: f64 = 1.5;
const DOUBTFUL_RUN: f64 = 5.0;
/// No network holds a packet for this long.
pub(super) const LONGEST_DELAY: f64 = 60.0;

/// What a packet can say about why it looks old.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum SampleSource {
    /// A snapshot cannot tell a slow path from a clock that went back.
    Snapshot,
    /// An echo whose times fit the estimate: it was merely slow.
    ConsistentEcho,
    /// An echo whose times no path could explain.
    InconsistentEcho,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Verdict {
    Plausible,
    Implausible,
    /// The server's time is well ahead of the estimate, as after a suspension that went uncounted.
    SteppedForward,
    /// The server's time has gone back.
    Restarted,
}

/// What a packet is judged against.
#[derive(Clone, Copy)]
pub(super) struct Expected {
    /// `arrival - stamp` of the fastest packets.
    pub transit: f64,
    pub round_trip: Option<f64>,
    /// The newest stamp on the packet's own stream.
    pub newest: f64,
}

#[derive(Clone, Copy, Debug)]
struct Run {
    began: f64,
    transit: f64,
    newest: f64,
    packets: u32,
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct StepDetector {
    run: Option<Run>,
}

impl StepDetector {
    #[inline(always)]
    pub fn judge(
        &mut self,
        arrival: f64,
        stamp: f64,
        source: SampleSource,
        expected: Expected,
    ) -> Verdict {
        let lateness = arrival - stamp - expected.transit;
        let is_early = lateness < -EARLY - expected.round_trip.unwrap_or(UNKNOWN_ROUND_TRIP);
        let is_old = stamp < expected.newest - REORDERED;
        let dissents = source == SampleSource::InconsistentEcho;
        if !is_early && !is_old {
            if stamp <= expected.newest && !(dissents && lateness > LATE) {
                let is_stray = dissents && stamp < expected.newest;
                return if is_stray { Verdict::Implausible } else { Verdict::Plausible };
            }
            if lateness <= LATE {
                self.run = None;
                return Verdict::Plausible;
            }
        }
        // With nothing on its stream to follow on from, a late packet could be any stray.
        let is_merely_late = !is_early && !is_old && !dissents && expected.newest.is_finite();
        let alone = if is_merely_late { Verdict::Plausible } else { Verdict::Implausible };
        if source == SampleSource::ConsistentEcho && !is_early {
            self.run = None;
            return if is_old { Verdict::Implausible } else { Verdict::Plausible };
        }
        let confirmed = if is_early { Verdict::SteppedForward } else { Verdict::Restarted };
        let seconds = match expected.round_trip {
            _ if is_early || dissents || (is_old && lateness > LONGEST_DELAY) => SURE_RUN,
            None => LIKELY_RUN,
            Some(_) => DOUBTFUL_RUN,
        };
        let transit = arrival - stamp;
        let mut run = self
            .run
            .filter(|run| (run.transit - transit).abs() <= AGREEMENT)
            .unwrap_or(Run { began: arrival, transit, newest: f64::NEG_INFINITY, packets: 0 });
        if stamp > run.newest {
            (run.newest, run.packets) = (stamp, run.packets.saturating_add(1));
        }
        let is_proof = run.packets >= RUN_PACKETS && arrival - run.began >= seconds;
        self.run = (!is_proof).then_some(run);
        if is_proof { confirmed } else { alone }
    }
}
