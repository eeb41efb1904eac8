//! Works out from a recorded log what the network offered each frame. A log does not hold the true
//! time, so everything is measured from the fastest packets.

use tickline::TickRate;
use tickline::clock::{ClockConfig, Echo, LogEvent, Replayer, Role, Setting};

use super::floor::Floor;
use super::session::{Direction, Moment, Offer, Session, Traffic, WARM_UP, first_arrivals};
use crate::files::{Entry, Fault, median};

/// A longer frame, such as a suspension, takes only this much room on the plots.
const LONGEST_FRAME: f64 = 10.0;
/// How many gaps between snapshots it takes to tell their present rate.
const RATE_WINDOW: usize = 32;
/// A gap of this many intervals has a packet missing.
const GAP: f64 = 1.5;

#[derive(Clone, Copy)]
struct Snapshot {
    at: f64,
    arrival: f64,
    stamp: f64,
    resting: bool,
}

struct Frame {
    at: f64,
    local: f64,
    /// `None` before the first snapshot and during a rest.
    newest: Option<f64>,
    has_input: bool,
}

/// What happened between two resets of the clock.
#[derive(Default)]
struct Stretch {
    tick_rate: Option<TickRate>,
    first_packet: Option<f64>,
    newest: Option<Snapshot>,
    snapshots: Vec<Snapshot>,
    echoes: Vec<(f64, Echo)>,
    frames: Vec<Frame>,
}

pub fn survey(entries: Vec<Entry>) -> Result<Session, Fault> {
    let (stretches, seconds) = stretches(&entries)?;
    let mut traffic = [(); 2].map(|()| Traffic::new(seconds));
    let moments = stretches.into_iter().flat_map(|s| s.moments(&mut traffic)).collect();
    let gap = entries.iter().find(|entry| matches!(entry.event, LogEvent::Lost { .. }));
    let cautions = Vec::from_iter(gap.map(|Entry { line, .. }| {
        format!("The log overflowed at line {line}; its gaps look like stalls. Raise log_capacity.")
    }));
    let events = entries.into_iter().map(|entry| entry.event).collect();
    Ok(Session { events, moments, seconds, traffic, cautions })
}

/// Plays the log as it was recorded, and keeps the packets that the clock accepted.
fn stretches(entries: &[Entry]) -> Result<(Vec<Stretch>, f64), Fault> {
    let mut replayer = Replayer::new(&ClockConfig::default()).map_err(Fault::of_file)?;
    let (mut finished, mut stretch, mut at) = (Vec::new(), Stretch::default(), 0.0);
    for &Entry { line, event } in entries {
        let (generation, rejected) = (replayer.clock().generation(), rejections(&replayer));
        let frame = replayer.apply(&event).map_err(|error| Fault::at(line, error))?;
        let clock = replayer.clock();
        let is_new_clock = matches!(event, LogEvent::Set(_)) && !clock.frame().started;
        if clock.generation() != generation || is_new_clock {
            finished.extend(Some(std::mem::take(&mut stretch)).filter(|s| !s.frames.is_empty()));
        }
        stretch.tick_rate = clock.tick_rate();
        if let Some(frame) = frame {
            let (local, has_input) = (frame.local_time, frame.input_ticks.count > 0);
            at += stretch.frames.last().map_or(0.0, |last| (local - last.local).min(LONGEST_FRAME));
            let newest = stretch.newest.filter(|newest| !newest.resting).map(|newest| newest.stamp);
            stretch.frames.push(Frame { at, local, newest, has_input });
            if frame.started {
                stretch.first_packet.get_or_insert(at);
            }
        }
        match event {
            LogEvent::Set(Setting::Role(Role::Authority)) => {
                return Err(Fault::at(line, "a server's clock has no buffers; record a client's"));
            }
            _ if rejections(&replayer) > rejected => {}
            LogEvent::Snapshot { arrival, server_time: stamp, resting }
            | LogEvent::SnapshotPart { arrival, server_time: stamp, resting, .. } => {
                let snapshot = Snapshot { at, arrival, stamp, resting };
                stretch.snapshots.push(snapshot);
                if stretch.newest.is_none_or(|held| (stamp, resting) > (held.stamp, held.resting)) {
                    stretch.newest = Some(snapshot);
                }
            }
            LogEvent::Echo { echo, .. } => stretch.echoes.push((at, echo)),
            _ => {}
        }
    }
    finished.push(stretch);
    Ok((finished, at))
}

fn rejections(replayer: &Replayer) -> u64 {
    replayer.clock().stats().rejected
}

impl Stretch {
    fn moments(mut self, traffic: &mut [Traffic; 2]) -> Vec<Moment> {
        let mut moments: Vec<_> =
            self.frames.iter().map(|frame| Moment { at: frame.at, offers: [None; 2] }).collect();
        let gaps = self.offer_snapshots(&mut moments, &mut traffic[Direction::Down as usize]);
        if let Some(rate) = self.tick_rate {
            let traffic = &mut traffic[Direction::Up as usize];
            self.offer_inputs(rate.interval(), &gaps, &mut moments, traffic);
        }
        let scored_from = self.first_packet.map_or(f64::INFINITY, |at| at + WARM_UP);
        for moment in moments.iter_mut().take_while(|moment| moment.at < scored_from) {
            moment.offers = [None; 2];
        }
        moments
    }

    /// Returns the stamps of the snapshots that follow missing ones, in order.
    fn offer_snapshots(&mut self, moments: &mut [Moment], traffic: &mut Traffic) -> Vec<f64> {
        let floor = Floor::new(self.snapshots.iter().map(|s| (s.at, s.arrival - s.stamp)));
        self.snapshots.sort_by(|a, b| a.stamp.total_cmp(&b.stamp));
        self.snapshots.dedup_by(|copy, first| {
            first.resting |= copy.resting && copy.stamp == first.stamp;
            copy.stamp == first.stamp
        });
        for Snapshot { at, arrival, stamp, .. } in &self.snapshots {
            traffic.add(*at, Some(arrival - stamp - floor.near(*at)));
        }
        let steps: Vec<_> = self.snapshots.windows(2).filter(|pair| !pair[0].resting).collect();
        let length = |pair: &&[Snapshot]| pair[1].stamp - pair[0].stamp;
        let mut gaps = Vec::new();
        for window in steps.chunks(RATE_WINDOW) {
            let interval = median(window.iter().map(length));
            for pair in window.iter().filter(|pair| length(pair) > GAP * interval) {
                gaps.push(pair[1].stamp);
                // No more than one a millisecond, however the stamps leap.
                let span = pair[1].at - pair[0].at;
                let steps = (length(pair) / interval).min(span.abs() * 1e3).round().max(2.0);
                for step in 1..steps as u32 {
                    traffic.add(pair[0].at + span * f64::from(step) / steps, None);
                }
            }
        }
        let interval = median(steps.iter().map(length));
        for (frame, moment) in self.frames.iter().zip(moments) {
            let fastest = frame.local - floor.near(frame.at);
            moment.offers[Direction::Down as usize] =
                frame.newest.and_then(|newest| Offer::new(fastest, newest, interval));
        }
        gaps
    }

    fn offer_inputs(&mut self, tick: f64, gaps: &[f64], moments: &mut [Moment], up: &mut Traffic) {
        let floor =
            Floor::new(self.echoes.iter().map(|(at, echo)| (*at, echo.arrived - echo.left)));
        self.echoes.sort_by(|a, b| a.1.left.total_cmp(&b.1.left));
        self.echoes.dedup_by_key(|(_, echo)| echo.left);
        let gaps_before =
            |echo: Echo| gaps.partition_point(|&stamp| stamp < echo.sent + tick / 2.0);
        let (mut arrivals, mut transit, mut taken) = (Vec::new(), f64::NAN, 0);
        for (index, frame) in self.frames.iter().enumerate() {
            let end = self.frames.get(index + 1).map_or(frame.local, |next| next.local);
            let count = self.echoes[taken..].partition_point(|(_, echo)| echo.left < end);
            let sent = &self.echoes[taken..taken + count];
            for (at, echo) in sent {
                up.add(frame.at, Some(echo.arrived - echo.left - floor.near(*at)));
            }
            taken += count;
            let neighbours = taken.checked_sub(1).and_then(|last| self.echoes.get(last..=taken));
            // A frame that sent nothing takes the fate of the last one that did.
            transit = match (sent.last(), neighbours) {
                (Some((_, echo)), _) => echo.arrived - frame.local,
                (None, Some(&[(_, last), (_, next)])) => {
                    if !frame.has_input || next.left - last.left <= GAP * tick {
                        transit
                    } else if gaps_before(last) != gaps_before(next) {
                        // Its echo may have been lost with a snapshot.
                        f64::NAN
                    } else {
                        up.add(frame.at, None);
                        f64::INFINITY
                    }
                }
                _ => f64::NAN,
            };
            arrivals.push(frame.local + transit);
        }
        first_arrivals(&mut arrivals);
        for ((frame, moment), arrival) in self.frames.iter().zip(moments).zip(arrivals) {
            let fastest = frame.local + floor.near(frame.at);
            moment.offers[Direction::Up as usize] = Offer::new(fastest, arrival, 0.0);
        }
    }
}
