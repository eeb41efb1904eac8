//! How sampling one interpolator scales over two threads.

use std::time::{Duration, Instant};

use crate::library::{Interpolator, sample_many};
use crate::payloads::Pose;
use crate::race::Game;
use crate::script::Scene;

/// Enough to hide the start of a thread, and few enough for both cores to be free now and then.
const SAMPLES: usize = 1_000_000;
const TRIES: usize = 300;

/// The nanoseconds that a sample takes with one thread, and with two that share the entities.
pub fn one_and_two(scene: Scene) -> [f64; 2] {
    let mut game = Game::<Pose, Interpolator<true>>::warmed_up(scene);
    let (handle, repeats) = (game.contender.handle, SAMPLES / scene.count);
    let (mut states, mut fastest) = (vec![0; scene.count], [Duration::MAX; 2]);
    for threads in [1, 2].repeat(TRIES) {
        let share = scene.count.div_ceil(threads);
        let outputs = game.drawn.chunks_mut(share).zip(states.chunks_mut(share));
        let start = Instant::now();
        std::thread::scope(|scope| {
            for (ids, (out, states)) in game.script.drawn.ids.chunks(share).zip(outputs) {
                scope.spawn(move || {
                    (0..repeats).for_each(|_| sample_many(handle, ids, out, states))
                });
            }
        });
        fastest[threads - 1] = start.elapsed().min(fastest[threads - 1]);
    }
    fastest.map(|time| time.as_nanos() as f64 / (repeats * scene.count) as f64)
}
