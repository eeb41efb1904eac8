//! The bytes of the packets, as `docs/packets.md` gives them.

use proptest::prelude::*;
use tickline::clock::View;
use tickline::input::*;

use crate::bench::*;
use crate::support::seeded;

#[rustfmt::skip]
const INPUTS: &[u8] = &[
    0x11, 7, 0, 0, 0, 60, 1,    // version 1, inputs; session 7; 60/1 Hz
    12, 63, 0, 0,               // 12-byte inputs; their fields' digest; packet 0
    0xD1, 0x0F, 0, 0,           // held acknowledgement 0 for 2,000 microseconds
    2,                          // two inputs
    0xCA, 22, 16, 10,           // tick 11; snapshots 8 and 5 ticks earlier
    0x90, 0xA1, 0x0F,           // drawn 125,000 microseconds before the tick
    0x01, 0x02, 3,              // byte 1 is 3
    0x82, 20, 0,                // tick 10; from 10 ticks earlier to the last input's `from`; same age
    0x01, 0x01, 2,              // byte 0 is 2
];

#[rustfmt::skip]
const ACK: &[u8] = &[
    0x12, 7, 0, 0, 0, 60, 1,            // version 1, acknowledgement; session 7; 60/1 Hz
    1, 0,                               // acknowledgement 1
    0, 0, 0, 0, 0, 0, 0xC0, 0x3F,       // sent at 0.125 s
    0x81, 22,                           // one echo; the newest tick is 11
    0, 0xA8, 0xC3, 0x01,                // packet 0 arrived 25,000 microseconds before that
];

#[test]
fn the_packets_of_the_manual_are_written_byte_for_byte() {
    let mut bench = Bench::new();
    let first_ack = bench.pack_ack();
    bench.now = -0.002;
    bench.receive_ack(&first_ack).unwrap();
    bench.commit(10, Pad { weapon: 3, ..buttons(FIRE) });
    bench.commit(11, weapon(3));
    bench.now = 0.0;
    assert_eq!(bench.pack(), INPUTS);

    bench.now = 0.1;
    bench.receive(INPUTS).unwrap();
    bench.now = 0.125;
    assert_eq!(bench.pack_ack(), ACK);
}

#[test]
fn a_packet_is_decoded_alone() {
    let mut bench = Bench::new();
    bench.receive(INPUTS).unwrap();
    let ((first, info), (second, _)) = (bench.take(10), bench.take(11));
    assert_eq!((first, second), (Pad { weapon: 3, ..buttons(FIRE) }, weapon(3)));
    assert_same_view(info.view, view_of(2.5));
}

#[test]
fn the_longest_acknowledgement_fits_its_stated_size() {
    let mut bench = Bench::new();
    for n in 0..100_u16 {
        let mut packet = INPUTS.to_vec();
        packet[9..11].copy_from_slice(&n.wrapping_mul(30_001).to_le_bytes());
        bench.receive(&packet).unwrap();
    }
    bench.now = 59.0;
    let len = bench.pack_ack().len();
    assert!((230..=tickline::ffi::TL_INPUT_MAX_ACK_SIZE as usize).contains(&len), "{len}");
}

/// A stamp on a tick or off one, and a render time on, beside, between or outside the stamps.
fn views() -> impl Strategy<Value = (f64, f64, f64, usize)> {
    let stamp = || prop_oneof![(-9..9).prop_map(f64::from), -9.0..9.0];
    (stamp(), stamp(), -1.0..2.0, 0..6_usize)
}

proptest! {
    #![proptest_config(seeded(256))]

    #[test]
    fn any_inputs_and_views_survive_the_wire(
        (size, inputs) in prop_oneof![1..20_usize, 60..70_usize, Just(MAX_INPUT_SIZE)].prop_flat_map(|size| {
            let changes = prop::collection::vec((0..size, any::<u8>()), 0..12);
            (Just(size), prop::collection::vec((1..4_i64, changes, views()), 1..8))
        }),
        start in prop_oneof![-100..100_i64, Just(60 * 86_400 * 365), Just(60 * 4_000_000_000)],
    ) {
        let mut bench = Bench::with(&InputConfig::default(), size, &[]);
        let (mut tick, mut input, mut sent) = (start, vec![0; size], Vec::new());
        for (step, changes, (a, b, fraction, place)) in inputs {
            tick += step;
            changes.into_iter().for_each(|(at, byte)| input[at] = byte);
            let [from_time, to_time] = [a.min(b), a.max(b)].map(|t| (start as f64 + t) / 60.0);
            let special = [from_time, to_time, from_time.next_up(), to_time.next_down()];
            let blended = from_time + fraction * (to_time - from_time);
            let view = View { render_time: *special.get(place).unwrap_or(&blended), from_time, to_time };
            bench.client.offer(&frame(tick, 1, view), &input).unwrap();
            sent.push((tick, view, input.clone()));
        }
        let mut packet = vec![0; 1400];
        let len = bench.client.pack(&bench.client_clock, 0.0, &mut packet).unwrap();
        bench.now = RATE.time_of(start);
        bench.receive(&packet[..len]).unwrap();
        for (tick, view, expected) in sent {
            let got = bench.server.take(&bench.server_clock, tick, &mut input).unwrap().view;
            prop_assert_eq!(&input, &expected);
            assert_same_view(got, view);
            let is_between = |view: View| (view.from_time..view.to_time).contains(&view.render_time);
            prop_assert!(is_between(got) || !is_between(view));
        }
    }

    #[test]
    fn the_least_room_holds_the_worst_input(size in 1..=MAX_INPUT_SIZE) {
        let mut bench = Bench::with(&InputConfig::default(), size, &[]);
        let view = View { render_time: -4e9, from_time: 0.001, to_time: 0.002 };
        bench.client.offer(&frame(60 * 4_000_000_000, 1, view), &vec![0xFF; size]).unwrap();
        let mut packet = vec![0; bench.client.min_packet_size()];
        bench.client.pack(&bench.client_clock, 0.0, &mut packet).unwrap();
        prop_assert_eq!(bench.client.stats().trimmed_packets, 0);
        prop_assert!(packet.len() <= 64 + 2 * size);
    }
}
