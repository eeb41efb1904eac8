//! Floats that are rounded as they are committed.

use bytemuck::bytes_of;
use proptest::prelude::*;
use tickline::ErrorKind;
use tickline::input::*;

use crate::bench::*;
use crate::support::seeded;

fn floats(offset: usize, count: usize, precision: f64) -> InputField {
    InputField::Quantized { offset, kind: FloatKind::F32, count, precision }
}

/// The aim and the turn have the precision.
fn rounding_to(precision: f64) -> Bench {
    let fields = [&FIELDS[..], &[floats(4, 2, precision)]].concat();
    Bench::with(&InputConfig::default(), SIZE, &fields)
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn both_ends_simulate_the_same_rounded_value(aim in -1e3f32..1e3, precision in 1e-4..2.0) {
        let (mut bench, pad) = (rounding_to(precision), Pad { aim, ..Pad::default() });
        bench.offer(1, 0, view_of(0.0), pad);
        let peeked = read(|input| bench.client.peek(input)).0;
        let taken = bench.play(1, pad).0;
        prop_assert_eq!((taken, taken), (bench.stored(1).0, peeked));
        prop_assert_eq!(taken.aim, ((f64::from(aim) / precision).round() * precision) as f32);
    }
}

#[test]
fn movement_slower_than_the_precision_still_adds_up() {
    let mut bench = rounding_to(0.25);
    let turns = (1..=100).map(|tick| bench.play(tick, Pad { turn: 0.03, ..Pad::default() }).0.turn);
    assert_eq!(turns.sum::<f32>(), 3.0);
}

#[test]
fn a_precision_saves_bytes_and_has_a_packet_kind_of_its_own() {
    let [exact, rounded] = [Bench::new(), rounding_to(0.01)].map(|mut bench| {
        for tick in 1..=10 {
            let (aim, turn) = (1.0 + 0.0317 * tick as f32, (tick as f32).sin());
            bench.commit(tick, Pad { aim, turn, ..Pad::default() });
        }
        bench.pack()
    });
    assert!(rounded.len() + 35 < exact.len(), "{} against {}", rounded.len(), exact.len());
    assert_eq!((exact[0], rounded[0]), (0x11, 0x1F));
}

#[test]
fn another_precision_is_a_mismatch() {
    let packet = rounding_to(0.01).pack();
    for mut other in [rounding_to(0.02), Bench::new()] {
        assert_eq!(other.receive(&packet).unwrap_err().kind(), ErrorKind::Mismatch);
    }
}

#[test]
fn a_float_that_cannot_be_rounded_is_refused_by_its_place() {
    for aim in [f32::NAN, 1e8] {
        let pad = Pad { aim, ..Pad::default() };
        let offered = rounding_to(0.01).client.offer(&frame(1, 1, view_of(0.0)), bytes_of(&pad));
        assert!(offered.unwrap_err().to_string().contains("at byte 4"));
    }
}

#[test]
fn a_precision_needs_whole_floats_of_its_own() {
    let twice = vec![floats(4, 1, 0.1), floats(4, 2, 0.1)];
    for more in [vec![floats(0, 1, 0.1)], vec![floats(6, 1, 0.1)], vec![floats(4, 1, 0.0)], twice] {
        let fields = [&FIELDS[..], &more].concat();
        assert!(InputClient::new(&InputConfig::default(), SIZE, &fields).is_err(), "{more:?}");
    }
}
