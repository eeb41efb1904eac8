//! All that a server does for one snapshot, beside a plain loop that quantizes and bit-packs every
//! pose for each client. `CLIENTS ENTITIES` times one size.

#[allow(dead_code, reason = "the bandwidth benchmark uses the rest")]
mod scenes;
#[allow(dead_code, reason = "the bandwidth benchmark uses the rest")]
mod session;

use std::hint::black_box;
use std::time::Instant;

use scenes::{Asteroids, Pose, Scene};
use session::{Checked, POSITION_PRECISION, ROTATION_PRECISION, Session};

const SNAPSHOTS: usize = 120;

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

fn median(mut values: Vec<f64>) -> f64 {
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}

fn measure(clients: usize, entities: usize) -> Checked<()> {
    let (mut session, mut scene) = (Session::new(entities, clients)?, Asteroids::new(entities));
    for client in 0..clients {
        session.join(0.02 + 0.13 * client as f64 / clients as f64, 0.01)?;
    }
    let (mut poses, mut bytes, mut ours, mut plain) =
        (Vec::new(), Vec::new(), Vec::new(), Vec::new());
    while ours.len() < SNAPSHOTS {
        let is_ready = session.viewers.iter().all(|viewer| viewer.entities() == Ok(entities))
            && session.time() > 1.0;
        let before = session.server_time;
        for _ in 0..2 {
            scene.step(&mut poses);
            session.step(&poses)?;
        }
        let start = Instant::now();
        (0..clients).for_each(|_| pack_plainly(black_box(&poses), black_box(&mut bytes)));
        if is_ready {
            plain.push(start.elapsed().as_secs_f64());
            ours.push((session.server_time - before).as_secs_f64());
        }
    }
    // The median leaves out the sends that train the coder, and the sum leaves in all noise.
    let in_all = ours.iter().sum::<f64>() / plain.iter().sum::<f64>();
    let [ours, plain] = [ours, plain].map(median);
    let each = ours * 1e9 / (clients * entities) as f64;
    println!(
        "{clients:7} {entities:8} {:9.2} {each:13.1} {:12.2} {in_all:7.2}",
        ours * 1e3,
        ours / plain
    );
    Ok(())
}

fn main() -> Checked<()> {
    println!("clients entities ms a send ns for a pair times plain  in all");
    let numbers: Vec<usize> = std::env::args().filter_map(|word| word.parse().ok()).collect();
    match numbers[..] {
        [clients, entities] => measure(clients, entities),
        _ => [(64, 1000), (640, 1000), (64, 10_000)]
            .into_iter()
            .try_for_each(|(clients, entities)| measure(clients, entities)),
    }
}
