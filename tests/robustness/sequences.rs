//! The fuzz drivers on seeded bytes.

use std::collections::BTreeMap;
use std::ops::RangeBounds;
use std::panic::{AssertUnwindSafe, catch_unwind};

use tickline::ffi::{TL_OK, TL_SAMPLE_EXTRAPOLATING, TL_SAMPLE_INTERPOLATING};

use crate::drivers::abi::ABI;
use crate::drivers::{Focus, play};

/// SplitMix64.
pub fn noise(seed: u64, length: usize) -> Vec<u8> {
    let word = |index: u64| {
        let mut bits = (seed << 32 | index).wrapping_add(1).wrapping_mul(0x9E37_79B9_7F4A_7C15);
        bits = (bits ^ bits >> 30).wrapping_mul(0xBF58_476D_1CE4_E5B9);
        bits = (bits ^ bits >> 27).wrapping_mul(0x94D0_49BB_1331_11EB);
        (bits ^ bits >> 31).to_le_bytes()
    };
    (0..).flat_map(word).take(length).collect()
}

/// The seeds to play: `TICKLINE_SEEDS=1000..50000` searches further.
pub fn seeds(usual: u64) -> std::ops::Range<u64> {
    let Ok(text) = std::env::var("TICKLINE_SEEDS") else { return 0..usual };
    let range = text.split_once("..").and_then(|(a, b)| Some(a.parse().ok()?..b.parse().ok()?));
    range.expect("TICKLINE_SEEDS should look like 0..1000")
}

/// How often each export gave each status.
struct Tally(BTreeMap<(&'static str, i32), u64>);

impl Tally {
    fn count(&self, export: &str, statuses: impl RangeBounds<i32>) -> u64 {
        let is_wanted = |(name, status): &(&str, i32)| *name == export && statuses.contains(status);
        self.0.iter().filter(|(key, _)| is_wanted(key)).map(|(_, count)| count).sum()
    }
}

fn play_seeds(focus: Focus, count: u64) -> Tally {
    let _among_others = crate::among_others();
    let mut tally = BTreeMap::new();
    let mut note = |name, status| *tally.entry((name, status)).or_default() += 1;
    let fails = |seed: &u64| {
        let play = AssertUnwindSafe(|| play(&noise(*seed, 16_384), focus, &mut note));
        catch_unwind(play).inspect_err(|_| eprintln!("that was seed {seed}")).is_err()
    };
    let failures: Vec<_> = seeds(count).filter(fails).collect();
    assert!(failures.is_empty(), "these seeds failed: {failures:?}");
    Tally(tally)
}

#[test]
fn any_sequence_of_calls_keeps_the_promises_and_every_export_succeeds_in_some() {
    let tally = play_seeds(Focus::Calls, 600);
    let names = ABI.functions.iter().map(|function| &function.name);
    let failures: Vec<_> = names.filter(|name| tally.count(name, TL_OK..) == 0).collect();
    assert!(failures.is_empty(), "these never succeeded: {failures:?}");
    // These say that something was found, which takes a client that has joined and been sent it.
    let finders = "tl_client_sample_entity tl_client_get_state tl_client_next_tick \
                   tl_client_sample_motion tl_server_get_drawn_state tl_server_raycast";
    for finder in finders.split(' ') {
        assert!(tally.count(finder, TL_OK..=TL_OK) > 0, "{finder} never found anything");
    }
}

#[test]
fn damaged_packets_are_refused_or_harmless() {
    let tally = play_seeds(Focus::Packets, 150);
    let readers = "tl_input_server_receive tl_input_client_receive tl_clock_write_pong \
                   tl_clock_feed_pong tl_mover_receive tl_train_receive tl_game_time_receive \
                   tl_server_receive tl_client_receive";
    for reader in readers.split(' ') {
        assert!(tally.count(reader, ..TL_OK).min(tally.count(reader, TL_OK..)) > 100, "{reader}");
    }
}

#[test]
fn any_payloads_blend_to_finite_ones() {
    let tally = play_seeds(Focus::Layouts, 150);
    for sampler in ["tl_interpolator_sample", "tl_stream_sample"] {
        for state in [TL_SAMPLE_INTERPOLATING, TL_SAMPLE_EXTRAPOLATING] {
            assert!(tally.count(sampler, state..=state) > 20, "{sampler} seldom gave {state}");
        }
    }
}
