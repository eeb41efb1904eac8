//! All that a server does for one snapshot, beside a plain loop that quantizes and bit-packs every
//! pose for each client. `CLIENTS ENTITIES` times one size.
//!
//! Clients run on other machines, so a game is played once with them, and the server is then timed
//! alone on their datagrams. Each send counts with its fastest of several replays.

#[allow(dead_code, reason = "the bandwidth benchmark uses the rest")]
mod scenes;
#[allow(dead_code, reason = "the bandwidth benchmark uses the rest")]
mod session;

use std::hint::black_box;
use std::time::{Duration, Instant};

use scenes::{Asteroids, Pose, Scene};
use session::{Checked, POSITION_PRECISION, ROTATION_PRECISION, Session, TICKS_PER_SEND, Upload};

/// Enough for the coder to be trained at its usual rate.
const SNAPSHOTS: usize = 128;
const REPLAYS: usize = 5;

struct BitWriter<'a> {
    bytes: &'a mut Vec<u8>,
    pending: u64,
    count: u32,
}

impl BitWriter<'_> {
    fn put(&mut self, value: u32, bits: u32) {
        self.pending |= u64::from(value & ((1 << bits) - 1)) << self.count;
        self.count += bits;
        if self.count >= 32 {
            self.bytes.extend((self.pending as u32).to_le_bytes());
            (self.pending, self.count) = (self.pending >> 32, self.count - 32);
        }
    }
}

/// An id, a position within 1,310 m, and a quaternion's three smallest parts.
fn pack_plainly(poses: &[Pose], bytes: &mut Vec<u8>) {
    bytes.clear();
    let mut writer = BitWriter { bytes, pending: 0, count: 0 };
    let steps = |value: f32, least: f32, precision: f64| {
        ((value - least) * (1.0 / precision) as f32 + 0.5) as u32
    };
    for (id, Pose { position, rotation }) in (0..).zip(poses) {
        writer.put(id, 14);
        position.iter().for_each(|&axis| writer.put(steps(axis, -1310.0, POSITION_PRECISION), 18));
        let largest = (0..4).max_by_key(|&part| rotation[part].abs().to_bits()).unwrap_or(0);
        writer.put(largest as u32, 2);
        for part in 1..4 {
            let value = rotation[(largest + part) % 4] * rotation[largest].signum();
            writer.put(steps(value, -0.75, ROTATION_PRECISION), 11);
        }
    }
    writer.put(0, 31);
}

/// What the server was given in each tick, and the bytes that it wrote in all.
struct Recording {
    ticks: Vec<(Vec<Upload>, Vec<Pose>)>,
    bytes: u64,
}

/// It ends [`SNAPSHOTS`] after every client has every entity.
fn record(clients: usize, entities: usize) -> Checked<Recording> {
    let (mut session, mut scene) = (Session::new(entities, clients)?, Asteroids::new(entities));
    for client in 0..clients {
        session.join(0.02 + 0.13 * client as f64 / clients as f64, 0.01)?;
    }
    let (mut poses, mut ticks, mut ready) = (Vec::new(), Vec::new(), 0);
    while ready < SNAPSHOTS {
        let is_ready = session.viewers.iter().all(|viewer| viewer.entities() == Ok(entities));
        ready += usize::from(is_ready && session.time() > 1.0);
        for _ in 0..TICKS_PER_SEND {
            scene.step(&mut poses);
            session.step(&poses)?;
            ticks.push((session.uploads.clone(), poses.clone()));
        }
    }
    Ok(Recording { ticks, bytes: session.bytes })
}

fn measure(clients: usize, entities: usize) -> Checked<()> {
    let (recording, mut bytes) = (record(clients, entities)?, Vec::new());
    let mut fastest = vec![[Duration::MAX; 2]; recording.ticks.len() / TICKS_PER_SEND];
    for _ in 0..REPLAYS {
        let mut session = Session::new(entities, clients)?;
        for (send, [ours, plain]) in recording.ticks.chunks(TICKS_PER_SEND).zip(&mut fastest) {
            let start = Instant::now();
            send.iter().try_for_each(|(uploads, poses)| session.serve(uploads, poses))?;
            let served = Instant::now();
            (0..clients).for_each(|_| pack_plainly(black_box(&send[0].1), black_box(&mut bytes)));
            (*ours, *plain) = ((served - start).min(*ours), served.elapsed().min(*plain));
        }
        assert_eq!(session.bytes, recording.bytes, "a replay must do the same work");
    }
    let timed = &fastest[fastest.len() - SNAPSHOTS..];
    let [ours, plain] = [0, 1].map(|nth| {
        timed.iter().map(|times| times[nth].as_secs_f64()).sum::<f64>() / SNAPSHOTS as f64
    });
    let each = ours * 1e9 / (clients * entities) as f64;
    println!("{clients:7} {entities:8} {:9.2} {each:13.1} {:12.2}", ours * 1e3, ours / plain);
    Ok(())
}

fn main() -> Checked<()> {
    println!("clients entities ms a send ns for a pair times plain");
    let numbers: Vec<usize> = std::env::args().filter_map(|word| word.parse().ok()).collect();
    match numbers[..] {
        [clients, entities] => measure(clients, entities),
        _ => [(64, 1000), (640, 1000), (64, 10_000)]
            .into_iter()
            .try_for_each(|(clients, entities)| measure(clients, entities)),
    }
}
