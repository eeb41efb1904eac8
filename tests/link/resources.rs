//! Memory is bounded and taken at creation.

use tickline::ErrorKind;
use tickline::link::{Conditions, Link, LinkConfig, Preset};

use crate::link;
use crate::support::{allocations_in, with_memory_for};

#[test]
fn nothing_allocates_after_creation() {
    let mut link = link(Preset::Bad.conditions());
    let allocations = allocations_in(|| {
        for step in 0..20_000 {
            // Fast enough to fill the link.
            let now = f64::from(step) * 5e-5;
            link.send(now, &[7; 100]).unwrap();
            link.receive(now, &mut [0; 100]).unwrap();
        }
        assert!(link.stats().overflowed > 0);
        link.set_conditions(Preset::Wifi.conditions()).unwrap();
        link.clear();
    });
    assert_eq!(allocations, 0);
}

#[test]
fn creation_survives_memory_running_out() {
    let create = || Link::seeded(0, Conditions::default()).map(drop).map_err(|error| error.kind());
    let needed = allocations_in(|| create().unwrap());
    assert!(needed > 0);
    for allowed in 0..needed {
        assert_eq!(with_memory_for(allowed, create), Err(ErrorKind::Memory));
    }
}

#[test]
fn a_capacity_past_the_limit_is_refused_before_allocating() {
    for sizes in [(usize::MAX, 1), (1, usize::MAX), (1 << 20, 1025)] {
        let mut config = LinkConfig::default();
        (config.max_packets, config.max_packet_size) = sizes;
        let refusal = with_memory_for(0, || Link::new(&config, Conditions::default()).err());
        assert_eq!(refusal.map(|error| error.kind()), Some(ErrorKind::Limit));
    }
}
