//! How sampling one interpolator scales over two threads.

use std::time::Instant;

use crate::library::{Interpolator, sample_many};
use crate::payloads::Pose;
use crate::race::Game;
use crate::script::Scene;

const CALLS: usize = 8000;
/// The fastest stretch of this many calls counts: a busy machine frees both cores only briefly.
const STRETCH: usize = 80;
const TRIES: usize = 3;

/// The nanoseconds that a sample takes with one thread, and with two that share the entities.
pub fn one_and_two(scene: Scene) -> [f64; 2] {
    let mut game = Game::<Pose, Interpolator<true>>::warmed_up(scene);
    let (handle, mut states) = (game.contender.handle, vec![0; scene.count]);
    let mut fastest = [f64::INFINITY; 2];
    for threads in [1, 2].repeat(TRIES) {
        let share = scene.count / threads;
        let outputs = game.drawn.chunks_mut(share).zip(states.chunks_mut(share));
        let mut ends: Vec<Instant> = std::thread::scope(|scope| {
            let jobs =
                game.script.drawn.ids.chunks(share).zip(outputs).map(|(ids, (out, states))| {
                    let call = move |_| {
                        sample_many(handle, ids, out, states);
                        Instant::now()
                    };
                    scope.spawn(|| (0..CALLS).map(call).collect::<Vec<_>>())
                });
            jobs.collect::<Vec<_>>().into_iter().flat_map(|job| job.join().unwrap()).collect()
        });
        ends.sort_unstable();
        let time = ends.windows(STRETCH + 1).map(|ends| ends[STRETCH] - ends[0]).min().unwrap();
        let each = time.as_nanos() as f64 / (STRETCH * share) as f64;
        fastest[threads - 1] = each.min(fastest[threads - 1]);
    }
    fastest
}
