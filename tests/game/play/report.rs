//! What a game measures.

use std::collections::HashMap;
use std::fmt;

use super::world::Verdict;
use super::{HOST, Lap};
use crate::support::{bytes_held, bytes_kept_by};

/// How many of some number of things.
#[derive(Clone, Copy, Default)]
pub struct Share {
    pub part: u64,
    pub whole: u64,
}

impl Share {
    pub fn add(&mut self, counts: bool) {
        self.add_many(counts.into(), 1);
    }

    pub fn add_many(&mut self, part: u64, whole: u64) {
        (self.part, self.whole) = (self.part + part, self.whole + whole);
    }

    pub fn percent(self) -> f64 {
        100.0 * self.part as f64 / self.whole.max(1) as f64
    }
}

impl fmt::Display for Share {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:.2}% ({} of {})", self.percent(), self.part, self.whole)
    }
}

/// How a remote player was being drawn.
#[derive(Clone, Copy, PartialEq)]
pub enum Look {
    /// Between two snapshots, and nothing more.
    Interpolated,
    /// Between two snapshots, plus the fading error of an earlier extrapolation.
    Fading,
    /// Past the newest snapshot.
    Starved,
}

/// A shot as its shooter saw it.
#[derive(Clone, Copy)]
pub struct Seen {
    pub shooter: usize,
    pub verdict: Verdict,
    pub look: Look,
}

#[derive(Default)]
pub struct Report {
    /// Shots judged as they were seen, by how the target was drawn. One that never reached the
    /// server counts as misjudged.
    pub interpolated_shots: Share,
    pub fading_shots: Share,
    pub starved_shots: Share,
    pub all_shots: Share,
    pub host_shots: Share,
    /// The same shots, judged in the server's present.
    pub unrewound_shots: Share,
    /// Those of them that the shooter saw hit.
    pub unrewound_hits: Share,
    pub clamped_claims: u64,
    pub undelivered_shots: u64,

    pub shoves: u64,
    /// Of the clients' ticks from their first input on.
    pub flagged_inputs: Share,
    /// Of the inputs that arrived in time, those that differ from the tick before.
    pub changed_inputs: Share,
    /// Corrections by cause. A shove is named before a flagged input.
    pub corrections_after_shoves: u64,
    pub corrections_after_flagged_inputs: u64,
    pub unexplained_corrections: u64,
    /// Metres.
    pub largest_correction: f64,
    /// The furthest that a frame moved a local player beyond its top speed, in metres.
    pub largest_excess: f64,
    /// Frames in which that was more than the fading of earlier corrections accounts for.
    pub pops: Share,

    pub lost_packets: Share,
    /// The sum over all packets that were not lost, in seconds.
    pub travel_time: f64,

    pub lap: Lap,

    in_flight: HashMap<u64, Seen>,
    shots_fired: u64,
}

impl Report {
    /// Gives the number that the shot is to carry.
    pub fn note_shot(&mut self, seen: Seen) -> u64 {
        self.shots_fired += 1;
        self.in_flight.insert(self.shots_fired, seen);
        self.shots_fired
    }

    pub fn note_verdicts(&mut self, shot: u64, rewound: Verdict, unrewound: Verdict) {
        let seen = self.in_flight.remove(&shot).expect("a shot was judged twice, or never fired");
        self.score(seen, rewound == seen.verdict, unrewound == seen.verdict);
    }

    pub fn end_lap(&mut self) -> Lap {
        // The shots in flight are the test's own, and those that were lost stay to the end.
        let shots = bytes_kept_by(|| self.in_flight.clone()).1;
        Lap { heap_bytes: bytes_held() - shots, ..std::mem::take(&mut self.lap) }
    }

    pub fn finish(&mut self) {
        for seen in std::mem::take(&mut self.in_flight).into_values() {
            self.undelivered_shots += 1;
            self.score(seen, false, false);
        }
    }

    pub fn round_trip(&self) -> f64 {
        2.0 * self.travel_time / (self.lost_packets.whole - self.lost_packets.part) as f64
    }

    fn score(&mut self, seen: Seen, is_right: bool, is_right_unrewound: bool) {
        match seen.look {
            Look::Interpolated => self.interpolated_shots.add(is_right),
            Look::Fading => self.fading_shots.add(is_right),
            Look::Starved => self.starved_shots.add(is_right),
        }
        self.all_shots.add(is_right);
        self.lap.shots.add(is_right);
        if seen.shooter == HOST {
            self.host_shots.add(is_right);
        }
        self.unrewound_shots.add(is_right_unrewound);
        if seen.verdict.is_some() {
            self.unrewound_hits.add(is_right_unrewound);
        }
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let round_trip = self.round_trip() * 1000.0;
        writeln!(f, "link: {round_trip:.0} ms round trip; packets lost {}", self.lost_packets)?;
        writeln!(f, "inputs: changed {}; flagged {}", self.changed_inputs, self.flagged_inputs)?;
        writeln!(
            f,
            "corrections: {} after the {} shoves, {} after flagged inputs, {} unexplained",
            self.corrections_after_shoves,
            self.shoves,
            self.corrections_after_flagged_inputs,
            self.unexplained_corrections
        )?;
        writeln!(
            f,
            "  largest {:.2} m; at most {:.3} m in a frame beyond top speed; pops {}",
            self.largest_correction, self.largest_excess, self.pops
        )?;
        writeln!(f, "shots within 1 cm of an edge, judged as seen:")?;
        for (name, share) in [
            ("interpolated target", self.interpolated_shots),
            ("fading target", self.fading_shots),
            ("extrapolated target", self.starved_shots),
            ("all", self.all_shots),
            ("the host's", self.host_shots),
            ("all, rewind off", self.unrewound_shots),
            ("seen to hit, rewind off", self.unrewound_hits),
        ] {
            writeln!(f, "  {name:24}{share}")?;
        }
        write!(f, "  {} clamped, {} never delivered", self.clamped_claims, self.undelivered_shots)
    }
}
