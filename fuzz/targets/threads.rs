//! The races of the tests, as a program for the thread sanitizer.

#[path = "../../tests/robustness/handles.rs"]
mod handles;
#[path = "../../tests/robustness/packing.rs"]
mod packing;
#[path = "../../tests/robustness/race.rs"]
mod race;

fn main() {
    let rounds = std::env::args().nth(1).and_then(|text| text.parse().ok());
    let rounds: usize = rounds.expect("usage: threads ROUNDS");
    let (samples, misses) = race::race(rounds);
    println!("{rounds} rounds: {samples} samples, and {misses} calls on a handle just destroyed");
    assert!(samples > 0 && misses > 0, "the threads never met");
    assert_eq!(packing::pack_side_by_side(rounds.max(60) as u32), 4, "a client fell out of step");
}
