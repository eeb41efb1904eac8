//! A packet that makes no sense gives an error and changes nothing.

use proptest::prelude::*;
use tickline::clock::{Clock, ClockConfig, Feed};
use tickline::input::*;
use tickline::{ErrorKind, TickRate};

use crate::bench::*;
use crate::support::seeded;

/// A game under way, with a packet in flight each way.
fn under_way() -> (Bench, [Vec<u8>; 2]) {
    let mut bench = Bench::new();
    for tick in 0..12 {
        bench.now = RATE.time_of(tick);
        let pad = Pad { turn: tick as f32, aim: 0.1, ..buttons(tick as u8 % 8) };
        match tick {
            ..6 => drop(bench.play(tick, pad)),
            _ => bench.commit(tick, pad),
        }
        if tick == 2 {
            bench.acknowledge();
        }
    }
    let in_flight = [bench.pack(), bench.pack_ack()];
    (bench, in_flight)
}

/// Whether it was accepted.
fn deliver(bench: &mut Bench, way: usize, packet: &[u8]) -> tickline::Result<bool> {
    Ok(match way {
        0 => bench.receive(packet)? == Receipt::Accepted,
        _ => bench.receive_ack(packet)? == Feed::Accepted,
    })
}

/// All that either end says and does from here on.
fn future_of(mut bench: Bench) -> String {
    let stats = (bench.client.stats(), bench.server.stats());
    let packets = (bench.pack(), bench.pack_ack());
    let taken: Vec<_> = (6..14).map(|tick| bench.take(tick)).collect();
    // No two clocks have the same id.
    let id = format!("clock_id: {}", bench.client_clock.frame().clock_id);
    format!("{stats:?} {packets:?} {taken:?} {:?}", bench.client_clock).replace(&id, "")
}

/// Whether the packet was refused. If so, it must have left no trace.
fn is_refused(way: usize, packet: &[u8]) -> bool {
    let (mut bench, _) = under_way();
    let error = deliver(&mut bench, way, packet).err();
    let future = future_of(bench);
    if let Some(error) = error {
        assert!(matches!(error.kind(), ErrorKind::Packet | ErrorKind::Mismatch), "{error}");
        assert_eq!(future, future_of(under_way().0));
    }
    error.is_some()
}

#[test]
fn a_whole_packet_does_change_things() {
    for (way, packet) in under_way().1.iter().enumerate() {
        let (mut bench, _) = under_way();
        assert_eq!(deliver(&mut bench, way, packet), Ok(true));
        assert_ne!(future_of(bench), future_of(under_way().0));
    }
}

#[test]
fn a_packet_that_is_cut_short_too_long_or_for_the_other_end_is_refused() {
    for (way, packet) in under_way().1.iter().enumerate() {
        assert!((0..packet.len()).all(|len| is_refused(way, &packet[..len])));
        assert!(is_refused(way, &[packet.as_slice(), &[0]].concat()));
        assert!(is_refused(1 - way, packet));
    }
}

#[test]
fn each_kind_of_nonsense_is_named() {
    const START: &[u8] = &[0x11, 7, 0, 0, 0, 60, 1, 12, 63, 0, 0, 0];
    const HUGE: &[u8] = &[0xFE, 0xFF, 0xFF, 0xFF, 0xFF, 0xFF, 0xFF, 0xFF, 0xFF, 1];
    let cases: [(&[&[u8]], &str); 9] = [
        (&[&[0x21], &START[1..], &[0]], "format version 2"),
        (&[&START[..5], &[0, 0], &START[7..], &[0]], "no tick rate"),
        (&[START, &[1, 0x50], HUGE], "impossible tick"),
        (&[START, &[1, 0x12], HUGE], "impossible time"),
        (&[START, &[1, 0x30], HUGE], "impossible time"),
        (&[START, &[1, 0x13], &f64::NAN.to_le_bytes()], "impossible time NaN"),
        (&[START, &[2, 0x50, 10, 0x50, 2]], "tick 6 after the older tick 5"),
        (&[START, &[1, 0x90, 0x02, 0x10, 1]], "past the end of an input"),
        (&[START, &[1, 0x90, 0x02, 0x0C, 0xC0, 0x7F]], "not finite, at byte 8"),
    ];
    for (parts, words) in cases {
        let message = Bench::new().receive(&parts.concat()).unwrap_err().to_string();
        assert!(message.contains(words), "{message}");
    }
}

#[test]
fn another_tick_rate_or_input_size_is_an_error_that_names_both() {
    let mut bench = Bench::new();
    let mut config = ClockConfig::default();
    config.tick_rate = Some(TickRate::new(30, 1).unwrap());
    bench.client_clock = Clock::new(&config).unwrap();
    let packets =
        [bench.pack(), bench.pack_ack(), Bench::with(&InputConfig::default(), 5, &[]).pack()];
    for (n, both) in [["60 Hz", "30 Hz"], ["60 Hz", "30 Hz"], ["12", "5"]].iter().enumerate() {
        let error = deliver(&mut bench, n % 2, &packets[n]).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::Mismatch);
        assert!(both.iter().all(|words| error.to_string().contains(words)), "{error}");
    }
}

proptest! {
    #![proptest_config(seeded(2000))]

    #[test]
    fn a_mutated_packet_is_taken_or_leaves_no_trace(
        way in 0..2_usize,
        changes in prop::collection::vec(any::<(prop::sample::Index, u8)>(), 1..4),
    ) {
        let mut packet = under_way().1[way].clone();
        for (at, byte) in changes {
            *at.get_mut(&mut packet) = byte;
        }
        is_refused(way, &packet);
    }

    #[test]
    fn random_bytes_are_refused(way in 0..2_usize, noise in prop::collection::vec(any::<u8>(), 0..99)) {
        prop_assert!(is_refused(way, &noise));
    }

    #[test]
    fn random_bytes_after_a_good_start_are_taken_or_leave_no_trace(
        way in 0..2_usize,
        kept in 7..24_usize,
        noise in prop::collection::vec(prop_oneof![any::<u8>(), 0..4_u8, Just(0xFF)], 0..40),
    ) {
        is_refused(way, &[&under_way().1[way][..kept], &noise].concat());
    }
}
