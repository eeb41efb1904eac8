//! The bytes a second that one client is sent.
//!
//! With no arguments it plays its own scenes. With `FILE COUNT` it plays recorded motion: for each
//! 30 Hz snapshot and each of COUNT entities, a position and an xyzw quaternion as little-endian
//! `float32`. It then prints `ROUND_TRIP_MS BYTES_PER_SECOND WORST_POSITION_ERROR` for 0 and 100 ms.

mod scenes;
#[allow(dead_code, reason = "the server's benchmark uses the rest")]
mod session;

use std::process::ExitCode;

use glam::Vec3;
use scenes::{Asteroids, Pose, Resting, Runners, Scene, TICK_RATE};
use session::{Checked, POSE_SIZE, SEND_RATE, Session, TICKS_PER_SEND};

const SCENE_SECONDS: usize = 30;

/// The poses of each snapshot.
type Recording = Vec<Vec<Pose>>;

struct Figures {
    bytes_per_second: f64,
    worst_error: f32,
}

fn record(mut scene: impl Scene) -> Recording {
    let snapshot = |_| {
        let mut poses = Vec::new();
        (0..TICKS_PER_SEND).for_each(|_| scene.step(&mut poses));
        poses
    };
    (0..SCENE_SECONDS * SEND_RATE).map(snapshot).collect()
}

fn read(path: &str, count: &str) -> Checked<Recording> {
    let count = count
        .parse::<u32>()
        .ok()
        .filter(|&count| count > 0)
        .ok_or(format!("COUNT is '{count}', which is no number of entities"))?;
    let bytes = std::fs::read(path).map_err(|error| format!("{path}: {error}"))?;
    let (len, snapshot) = (bytes.len() as u64, u64::from(count) * u64::from(POSE_SIZE));
    if len % snapshot != 0 {
        return Err(format!(
            "{path} has {len} bytes, but each snapshot of {count} entities takes {snapshot}"
        ));
    } else if len / snapshot <= SEND_RATE as u64 {
        return Err(format!(
            "{path} has {} snapshots, but the first {SEND_RATE} are not counted",
            len / snapshot
        ));
    }
    let numbers: Vec<f32> =
        bytes.as_chunks().0.iter().map(|&number| f32::from_le_bytes(number)).collect();
    Ok(bytemuck::cast_slice(&numbers).chunks(count as usize).map(<[Pose]>::to_vec).collect())
}

/// Counts the bytes after the first `skipped` seconds. The error is that of every snapshot, taken
/// when playback reaches it.
fn play(recording: &Recording, round_trip: f64, loss: f64, skipped: usize) -> Checked<Figures> {
    let mut session = Session::new(recording[0].len(), 1)?;
    session.join(round_trip, loss)?;
    // The client joins an empty world, and the recording begins on a snapshot.
    (0..TICK_RATE as usize).try_for_each(|_| session.step(&[]))?;
    let time_of = |snapshot: usize| 1.0 + snapshot as f64 / SEND_RATE as f64;
    let (mut uncounted, mut counted, mut checked, mut worst_error) = (0, 0, 0, 0.0_f32);
    for snapshot in 0.. {
        let poses = &recording[snapshot.min(recording.len() - 1)];
        (0..TICKS_PER_SEND)
            .try_for_each(|_| session.step(poses))
            .map_err(|error| format!("snapshot {snapshot}: {error}"))?;
        let viewer = &session.viewers[0];
        if snapshot < skipped * SEND_RATE {
            uncounted = viewer.bytes;
        } else if snapshot < recording.len() {
            counted = viewer.bytes - uncounted;
        }
        while checked < recording.len() && time_of(checked) <= viewer.frame.render_time {
            for (id, truth) in (0..).zip(&recording[checked]) {
                let decoded = viewer.pose_at(id, time_of(checked))?;
                let errors =
                    decoded.map(|pose| Vec3::from(pose.position).distance(truth.position.into()));
                worst_error = errors.into_iter().fold(worst_error, f32::max);
            }
            checked += 1;
        }
        if checked == recording.len() {
            break;
        }
    }
    let (held, all) = (session.viewers[0].entities()?, recording[0].len());
    if held < all {
        return Err(format!("the recording ended when {held} of its {all} entities had spawned"));
    }
    let seconds = recording.len() as f64 / SEND_RATE as f64 - skipped as f64;
    Ok(Figures { bytes_per_second: counted as f64 / seconds, worst_error })
}

fn play_scenes() -> Checked<()> {
    println!("scene      round trip  bytes/s  worst error  with 5% loss");
    for (name, recording) in
        [("asteroids", record(Asteroids::new(250))), ("runners", record(Runners::new(100)))]
    {
        for round_trip in [0.0, 0.1] {
            let Figures { bytes_per_second, worst_error } = play(&recording, round_trip, 0.0, 1)?;
            let lossy = play(&recording, round_trip, 0.05, 1)?.bytes_per_second / bytes_per_second;
            let milliseconds = round_trip * 1000.0;
            println!(
                "{name:10} {milliseconds:7} ms {bytes_per_second:8.0} {worst_error:12.5} {lossy:7.2} times"
            );
        }
    }
    for count in [1, 10_000] {
        // Spawns are not part of what rest costs.
        let figures = play(&record(Resting(count)), 0.1, 0.0, 10)?;
        println!("{count} at rest: {:.0} bytes/s", figures.bytes_per_second);
    }
    Ok(())
}

fn play_file(path: &str, count: &str) -> Checked<()> {
    let recording = read(path, count)?;
    for milliseconds in [0, 100] {
        let Figures { bytes_per_second, worst_error } =
            play(&recording, f64::from(milliseconds) / 1000.0, 0.0, 1)?;
        println!("{milliseconds} {bytes_per_second:.0} {worst_error:.6}");
    }
    Ok(())
}

fn main() -> ExitCode {
    let arguments: Vec<String> =
        std::env::args().skip(1).filter(|word| word != "--bench").collect();
    let outcome = match &arguments[..] {
        [] => play_scenes(),
        [path, count] => play_file(path, count),
        _ => Err("usage: cargo bench --bench bandwidth [-- FILE COUNT]".into()),
    };
    outcome
        .inspect_err(|error| eprintln!("error: {error}"))
        .map_or(ExitCode::FAILURE, |()| ExitCode::SUCCESS)
}
