//! Plays a client and a server over a table of delays or a built-in link.

use tickline::TickRate;
use tickline::clock::{Echo, LogEvent, Setting};
use tickline::link::{Link, Preset};

use super::session::{Moment, Offer, Session, Traffic, WARM_UP, first_arrivals};
use crate::files::{Fault, MAX_EVENTS, Row, median};

const MIN_SECONDS: f64 = 2.0 * WARM_UP;
/// Frames are up to this share longer or shorter than their mean.
const FRAME_WOBBLE: f64 = 0.05;

/// The simulated game's rates, each for one second.
#[derive(Clone, Copy)]
pub struct Rates {
    pub ticks: u32,
    pub snapshots: f64,
    pub frames: f64,
}

impl Rates {
    fn check_length(self, seconds: f64) -> Result<(), String> {
        let events_per_second = f64::from(self.ticks) + self.snapshots + self.frames;
        let longest = (MAX_EVENTS as f64 / events_per_second).floor();
        if (MIN_SECONDS..=longest).contains(&seconds) {
            return Ok(());
        }
        Err(format!("at these rates a session must last from {MIN_SECONDS} to {longest} s"))
    }
}

/// One direction of a path. A packet takes the delay of the last row sent before it.
struct Path<'a> {
    rows: &'a [Row],
    seconds: f64,
    shift: f64,
    fastest: f64,
}

impl<'a> Path<'a> {
    fn new(rows: &'a [Row], seconds: f64, shift: f64) -> Self {
        let fastest = rows.iter().filter_map(|row| row.delay).fold(f64::INFINITY, f64::min);
        Self { rows, seconds, shift, fastest }
    }

    /// Infinite for a lost packet.
    fn arrival(&self, sent: f64) -> f64 {
        // The slack keeps rounding from choosing the row before, as it would after a late epoch.
        let time = self.rows[0].sent + (sent + self.shift) % self.seconds + 1e-6;
        let row = self.rows[self.rows.partition_point(|row| row.sent <= time).saturating_sub(1)];
        sent + row.delay.unwrap_or(f64::INFINITY)
    }

    /// The packets that get through as `(arrived, sent)`, in order of arrival.
    fn carry(&self, sends: impl Iterator<Item = f64>) -> (Vec<(f64, f64)>, Traffic) {
        let (mut packets, mut traffic) = (Vec::new(), Traffic::new(self.seconds));
        for sent in sends {
            let arrived = Some(self.arrival(sent)).filter(|time| time.is_finite());
            traffic.add(sent, arrived.map(|arrived| arrived - sent - self.fastest));
            packets.extend(arrived.map(|arrived| (arrived, sent)));
        }
        packets.sort_by(|a, b| a.0.total_cmp(&b.0));
        (packets, traffic)
    }
}

/// The table serves for both directions: the uplink starts halfway through it.
pub fn over_table(rows: &[Row], rates: Rates) -> Result<Session, Fault> {
    let (first, last) = (rows[0].sent, rows[rows.len() - 1].sent);
    let seconds = last - first;
    rates.check_length(seconds).map_err(|rule| {
        Fault::of_file(format!("the recording runs from {first:?} to {last:?} s, but {rule}"))
    })?;
    let paths = [0.0, seconds / 2.0].map(|shift| Path::new(rows, seconds, shift));
    let mut session = play(&paths, rates).map_err(Fault::of_file)?;
    let spacing = median(rows.windows(2).map(|pair| pair[1].sent - pair[0].sent));
    if spacing > 2.5 / rates.snapshots {
        session.cautions.push(format!(
            "Rows are {:.0} ms apart, so each delay and loss is applied to several snapshots.",
            spacing * 1e3
        ));
    }
    Ok(session)
}

pub fn over_link(preset: Preset, seed: u64, seconds: f64, rates: Rates) -> Result<Session, Fault> {
    rates.check_length(seconds).map_err(|rule| Fault::of_file(format!("--seconds: {rule}")))?;
    let measure = |seed, rate| probe(preset, seed, seconds, rate).map_err(Fault::of_file);
    let down = measure(seed, rates.snapshots)?;
    let up = measure(!seed, rates.frames.min(rates.ticks.into()))?;
    play(&[&down, &up].map(|rows| Path::new(rows, seconds, 0.0)), rates).map_err(Fault::of_file)
}

fn schedule(seconds: f64, rate: f64) -> impl Iterator<Item = f64> {
    (0..(seconds * rate).ceil() as u32).map(move |number| f64::from(number) / rate)
}

/// Measures a link by sending it `rate` packets a second.
fn probe(preset: Preset, seed: u64, seconds: f64, rate: f64) -> tickline::Result<Vec<Row>> {
    let mut link = Link::seeded(seed, preset.conditions())?;
    let measure = |sent| {
        link.send(sent, &[])?;
        let mut delay = None;
        while let Some(packet) = link.receive(tickline::MAX_TIME, &mut [])? {
            delay.get_or_insert(packet.arrived - sent);
        }
        Ok(Row { sent, delay })
    };
    schedule(seconds, rate).map(measure).collect()
}

fn frame_times(seconds: f64, rate: f64) -> Vec<f64> {
    // A hash of the frame's number stands in for chance, so that frames drift against the ticks.
    let wobble = |number: u64| {
        let hash = number.wrapping_mul(number).wrapping_mul(0x9E37_79B9_7F4A_7C15);
        FRAME_WOBBLE * (hash as i64 as f64 / i64::MAX as f64)
    };
    let times = (0..).scan(0.0, |now, number| {
        *now += (1.0 + wobble(number)) / rate;
        Some(*now)
    });
    times.take_while(|&now| now < seconds).collect()
}

/// Both ends share one clock, which the client does not know. It stamps packets at the start of the
/// frame that reads them, sends in each frame with a tick, and is echoed in the next snapshot.
fn play([down, up]: &[Path; 2], rates: Rates) -> tickline::Result<Session> {
    let (seconds, interval) = (down.seconds, 1.0 / rates.snapshots);
    let tick_rate = TickRate::new(rates.ticks, 1)?;
    let frames = frame_times(seconds, rates.frames);
    let ticking = frames.windows(2).filter(|f| tick_rate.tick_at(f[0]) != tick_rate.tick_at(f[1]));
    let (inputs, up_traffic) = up.carry(ticking.map(|pair| pair[1]));
    let (snapshots, down_traffic) = down.carry(schedule(seconds, rates.snapshots));
    let mut input_arrivals: Vec<_> = frames.iter().map(|&now| up.arrival(now)).collect();
    first_arrivals(&mut input_arrivals);

    let settings = [Setting::TickRate(Some(tick_rate)), Setting::SnapshotRate(rates.snapshots)];
    let mut events = Vec::from(settings.map(LogEvent::Set));
    let mut moments = Vec::with_capacity(frames.len());
    let (mut snapshots, mut newest) = (snapshots.into_iter().peekable(), f64::NEG_INFINITY);
    let mut scored_from = f64::INFINITY;
    for (now, input_arrival) in frames.into_iter().zip(input_arrivals) {
        while let Some((_, sent)) = snapshots.next_if(|&(arrived, _)| arrived <= now) {
            (newest, scored_from) = (newest.max(sent), scored_from.min(now + WARM_UP));
            events.push(LogEvent::Snapshot { arrival: now, server_time: sent, resting: false });
            let before = |time| inputs.partition_point(|&(arrived, _)| arrived <= time);
            let echoes = inputs[before(sent - interval)..before(sent)].iter();
            events.extend(echoes.map(|&(arrived, left)| LogEvent::Echo {
                arrival: now,
                echo: Echo { left, arrived, sent },
            }));
        }
        events.push(LogEvent::Frame { now });
        let offers = [
            Offer::new(now - down.fastest, newest, interval),
            Offer::new(now + up.fastest, input_arrival, 0.0),
        ];
        moments
            .push(Moment { at: now, offers: if now < scored_from { [None; 2] } else { offers } });
    }
    let traffic = [down_traffic, up_traffic];
    Ok(Session { events, moments, seconds, traffic, cautions: Vec::new() })
}
