//! What comes out of a link, and when.

use proptest::prelude::*;
use tickline::ErrorKind;
use tickline::link::{Conditions, Link, LinkConfig, Preset, Sent};

use crate::support::seeded;
use crate::{link, play};

const BAD: Conditions = Preset::Bad.conditions().with_stalls(0.5, 0.1);

#[test]
fn a_packet_comes_at_its_arrival_time_and_no_sooner() {
    let mut link = link(Conditions::steady(0.25));
    let mut buffer = [0xEE; 4];
    link.send(1.0, b"abc").unwrap();
    assert_eq!(link.next_arrival(), Some(1.25));
    assert_eq!(link.receive(1.249, &mut buffer), Ok(None));
    let packet = link.receive(9.0, &mut buffer).unwrap().unwrap();
    assert_eq!((packet.len, packet.sent, packet.arrived, &buffer), (3, 1.0, 1.25, b"abc\xEE"));
    assert_eq!(link.next_arrival(), None);
}

#[test]
fn a_short_buffer_is_an_error_and_the_packet_stays() {
    let mut link = link(Conditions::default());
    link.send(0.0, b"abc").unwrap();
    assert_eq!(link.receive(0.0, &mut [0; 2]).unwrap_err().kind(), ErrorKind::Buffer);
    assert_eq!(link.receive(0.0, &mut [0; 3]).unwrap().unwrap().len, 3);
}

#[test]
fn a_full_link_drops_the_newest_and_says_so() {
    let mut config = LinkConfig::default();
    config.max_packets = 2;
    let mut link = Link::new(&config, Conditions::steady(1.0)).unwrap();
    let fates = [b"a", b"b", b"c"].map(|packet| link.send(0.0, packet).unwrap());
    assert_eq!(fates, [Sent::InFlight, Sent::InFlight, Sent::Overflowed]);
    assert_eq!((link.stats().overflowed, link.stats().lost), (1, 0));
}

#[test]
fn a_refused_packet_leaves_the_rest_of_the_run_as_it_was() {
    let mut troubled = link(BAD);
    assert_eq!(troubled.send(0.0, &[0; 1501]).unwrap_err().kind(), ErrorKind::Limit);
    assert_eq!(troubled.send(f64::NAN, b"x").unwrap_err().kind(), ErrorKind::Argument);
    assert_eq!(play(&mut troubled, 0.0, 0.02, 500), play(&mut link(BAD), 0.0, 0.02, 500));
}

#[test]
fn a_cleared_link_repeats_itself_and_another_seed_does_not() {
    let mut link = link(BAD);
    let first = play(&mut link, 0.0, 0.02, 500);
    link.send(100.0, b"left").unwrap();
    link.clear();
    assert_eq!(play(&mut link, 0.0, 0.02, 500), first);
    assert_ne!(play(&mut Link::seeded(2, BAD).unwrap(), 0.0, 0.02, 500), first);
}

/// Users keep seeds in their tests, so the sequence is part of the interface.
#[test]
fn a_seed_gives_the_same_bits_on_every_platform() {
    let digest = play(&mut link(BAD), 0.0, 0.02, 2000).iter().fold(0u64, |digest, arrival| {
        digest.wrapping_mul(31) ^ arrival.delay.to_bits() ^ u64::from(arrival.number)
    });
    assert_eq!(digest, 17_257_529_986_095_175_309);
}

proptest! {
    #![proptest_config(seeded(128))]

    #[test]
    fn every_packet_is_intact_in_time_order_and_accounted_for(
        seed: u64,
        max_packets in 1..40usize,
        steps in prop::collection::vec((0.0..0.02, 0..64usize), 1..300),
    ) {
        let mut config = LinkConfig::default();
        (config.seed, config.max_packets) = (seed, max_packets);
        let mut link = Link::new(&config, BAD.with_duplication(0.2)).unwrap();
        let (mut now, mut latest, mut bytes, mut buffer) = (0.0, 0.0, 0, [0; 64]);
        for (wait, len) in steps {
            now += wait;
            link.send(now, &vec![len as u8; len]).unwrap();
            while let Some(packet) = link.receive(now, &mut buffer).unwrap() {
                prop_assert!(buffer[..packet.len].iter().all(|&b| usize::from(b) == packet.len));
                prop_assert!((latest..=now).contains(&packet.arrived));
                latest = packet.arrived;
                bytes += packet.len as u64;
            }
        }
        let stats = link.stats();
        prop_assert_eq!(stats.bytes_delivered, bytes);
        prop_assert_eq!(
            stats.sent + stats.duplicated,
            stats.delivered + stats.lost + stats.overflowed + stats.in_flight as u64
        );
    }
}
