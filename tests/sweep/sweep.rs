//! Random games, by seed. A failure names its seed, and this prints that game:
//! `SEED=n cargo test --test sweep one_game -- --ignored --nocapture`.

use std::collections::BTreeMap;
use std::sync::Mutex;
use std::thread;

use crate::handles::Handles;
use crate::invariants::play;
use crate::netcode::Netcode;
use crate::parts::Parts;
use crate::record::Moment;
use crate::scenario::Scenario;
use crate::world::World;

/// Games with even seeds are built on the parts, and the others on the handles.
fn play_seed(seed: u64) -> (Scenario, Option<f64>) {
    let play = if seed.is_multiple_of(2) { play::<Parts> } else { play::<Handles> };
    let scenario = Scenario::random(seed);
    let result = std::panic::catch_unwind(|| play(scenario)).unwrap_or(Err("panic".into()));
    (scenario, result.inspect_err(|complaint| println!("{complaint} |{scenario}")).ok())
}

fn sweep(seeds: impl Iterator<Item = u64> + Send) {
    let (next, games) = (Mutex::new(seeds), Mutex::new(Vec::new()));
    let next_seed = || next.lock().unwrap().next();
    thread::scope(|scope| {
        for _ in 0..thread::available_parallelism().map_or(1, usize::from) {
            scope.spawn(|| {
                while let Some(game) = next_seed().map(play_seed) {
                    games.lock().unwrap().push(game);
                }
            });
        }
    });
    let (mut recoveries, mut failures) = (BTreeMap::<_, Vec<f64>>::new(), 0);
    for (scenario, seconds) in games.into_inner().unwrap() {
        let whose = if scenario.trouble.is_the_links() { "the link's" } else { "a machine's" };
        recoveries.entry(whose).or_default().extend(seconds);
        failures += u32::from(seconds.is_none());
    }
    for (whose, mut seconds) in recoveries {
        seconds.sort_by(f64::total_cmp);
        let at = |share: f64| seconds[((seconds.len() - 1) as f64 * share) as usize];
        let (games, times) = (seconds.len(), [0.5, 0.9, 0.99].map(at));
        println!("{games} recovered from {whose} trouble: 50, 90 and 99% in {times:?} s");
    }
    assert_eq!(failures, 0);
}

#[test]
fn a_slice_of_games_keeps_every_invariant() {
    sweep(0..150);
}

#[test]
fn rare_games_keep_every_invariant() {
    let kinds: [&[u64]; _] = [
        // Jitter, with a few more frames than ticks.
        &[2041, 4571, 9421],
        // Slow frames, while the server's time runs slow.
        &[4264, 4768, 4912, 5201],
        // Hitches on a coarse timer.
        &[3156, 3754, 4892, 5371],
        // A coarse timer whose steps have moved against the sends.
        &[3619, 5705, 6227, 6706],
        // A server that freezes at the join.
        &[7946, 8778],
        // Shots on a coarse timer, and after the loss of parts of stamps.
        &[1457, 2869, 3157, 3333, 4487, 5591, 1742, 5334],
        // Heavy loss before the entities have spawned.
        &[1539, 6907, 7845, 8587],
        // A stream with a run of resends.
        &[3945, 4400, 4476, 7804],
    ];
    sweep(kinds.concat().into_iter());
}

#[test]
#[ignore = "takes minutes"]
fn ten_thousand_games_keep_every_invariant() {
    sweep(0..10_000);
}

#[test]
#[ignore = "prints a game, for a failure to be looked into"]
fn one_game() {
    let scenario = Scenario::random(std::env::var("SEED").map_or(0, |seed| seed.parse().unwrap()));
    println!("{scenario}");
    match scenario.seed.is_multiple_of(2) {
        true => print_game::<Parts>(scenario),
        false => print_game::<Handles>(scenario),
    }
}

fn print_game<N: Netcode>(scenario: Scenario) {
    let mut worlds = [scenario, scenario.twin()].map(World::<N>::new);
    println!("  time | delay  lead error  late starved drift % | the same for its twin");
    for end in (1..(scenario.end + 10.0) as u32 * 2).map(|halves| f64::from(halves) / 2.0) {
        print!("{end:6.1}");
        for world in &mut worlds {
            world.run_until(end);
            let (record, span) = (&world.record, end - 0.5..end);
            let [delay, lead, error] = [Moment::delay, Moment::lead, Moment::error]
                .map(|figure| 1e3 * record.frames.mean(span.clone(), figure));
            let starved = record.frames.share(span.clone(), |moment| moment.picture.starved != 0);
            let (late, drift) = (record.late(span), 100.0 * world.netcode.stats().drift);
            print!(" | {delay:5.0} {lead:5.0} {error:5.0} {late:5.2} {starved:7.2} {drift:7.2}");
        }
        println!();
    }
    println!("{:?}", play::<N>(scenario));
}
