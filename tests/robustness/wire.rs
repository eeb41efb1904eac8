//! The readers of packets and replicated motion, on seeded edits of genuine ones.

use std::collections::BTreeMap;

use crate::drivers::wire::{READERS, read_edited};
use crate::sequences::{noise, seeds};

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
