//! The readers of packets and replicated motion, on seeded edits of genuine ones.

use std::collections::BTreeMap;
use std::panic::{AssertUnwindSafe, catch_unwind};

use crate::drivers::datagrams::play_edited;
use crate::drivers::wire::{READERS, read_edited};
use crate::sequences::{noise, seeds};
use crate::support::allocations_in;

#[test]
fn edited_packets_are_refused_without_a_trace_or_harmless() {
    let mut tally = BTreeMap::new();
    for seed in seeds(4000) {
        read_edited(&noise(seed, 400), |reader, is_taken| {
            *tally.entry((reader, is_taken)).or_insert(0) += 1;
        });
    }
    for (reader, _) in READERS {
        assert!(tally[&(reader, true)].min(tally[&(reader, false)]) > 1000, "{tally:?}");
    }
}

#[test]
fn edited_datagrams_with_true_checksums_are_refused_without_a_trace_or_harm_nobody_else() {
    let mut tally = BTreeMap::new();
    let mut note = |end, is_taken| *tally.entry((end, is_taken)).or_insert(0) += 1;
    let fails = |seed: &u64| {
        let play = || play_edited(&noise(*seed, 1000), |body| allocations_in(body), &mut note);
        let outcome = catch_unwind(AssertUnwindSafe(play));
        outcome.inspect_err(|_| eprintln!("that was seed {seed}")).is_err()
    };
    let failures: Vec<_> = seeds(400).filter(fails).collect();
    println!("{tally:?}");
    assert!(failures.is_empty(), "these seeds failed: {failures:?}");
    assert!(tally.len() == 4 && tally.values().all(|&count| count > 500), "{tally:?}");
}
