//! Memory, and arguments of any value.

use proptest::prelude::*;
use tickline::clock::{Clock, ClockConfig, DelayPolicy, Echo, InputDelay, Span, Strategy};
use tickline::{ErrorKind, MAX_TIME};

use crate::game::*;
use crate::support::{allocations_in, bytes_kept_by, seeded, with_memory_for};

#[test]
fn nothing_allocates_after_creation() {
    let mut config = ClockConfig::default();
    config.log_capacity = 4096;
    let mut game = Game::with(&config, JITTERY.with_loss(0.05, 2.0));
    let allocations = allocations_in(|| {
        for frame in 0..3000 {
            game.next_frame();
            game.clock.read_log(&mut [0; 64]).unwrap();
            game.clock.write_ping(0.0, &mut [0; 64]).unwrap();
            match frame {
                1000 => game.server_epoch = 0.0,
                1500 => game.clock.set_input_policy(DelayPolicy::fixed(Span::ZERO)).unwrap(),
                2000 => game.clock.clear(),
                _ => {}
            }
        }
    });
    assert_eq!((allocations, game.resets), (0, 1));
}

#[test]
fn a_clock_takes_under_twelve_kilobytes() {
    let (_clock, heap) = bytes_kept_by(|| Clock::new(&ClockConfig::default()).unwrap());
    let bytes = heap.unsigned_abs() + size_of::<Clock>();
    assert!(bytes < 12 * 1024, "{bytes}");
}

#[test]
fn creation_reports_a_lack_of_memory_and_a_log_past_the_limit() {
    let mut config = ClockConfig::default();
    config.log_capacity = 4096;
    let kind_with = |allowed, config: ClockConfig| {
        with_memory_for(allowed, || Clock::new(&config).err().map(|error| error.kind()))
    };
    assert!((0..3).all(|allowed| kind_with(allowed, config) == Some(ErrorKind::Memory)));
    assert_eq!(kind_with(3, config), None);
    config.log_capacity = usize::MAX;
    assert_eq!(kind_with(0, config), Some(ErrorKind::Limit));
}

fn any_step() -> impl proptest::strategy::Strategy<Value = f64> {
    prop_oneof![
        30 => -0.02..0.1,
        8 => Just(0.0),
        4 => -5.0..5.0,
        1 => prop::sample::select(&[f64::NAN, 1e-300, 1e300, MAX_TIME / 2.0, -MAX_TIME / 2.0][..]),
    ]
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn any_calls_leave_every_time_finite_and_rising(
        calls in prop::collection::vec((0..12_u8, any_step(), any_step(), any_step()), 300),
        strategy in prop::sample::select(vec![
            Strategy::AUTOMATIC,
            Strategy::Percentile { max_late_percent: 0.0, redundancy: 64 },
            Strategy::MovingAverage { grow_time: 0.0, shrink_time: 0.0 },
            Strategy::Fixed,
        ]),
    ) {
        let mut config = ClockConfig::default();
        (config.render_policy.strategy, config.input_policy.strategy) = (strategy, strategy);
        config.input_delay = InputDelay::new(Span::ZERO, Some(0));
        let (mut clock, mut now) = (Clock::new(&config).unwrap(), 0.0);
        for (call, a, b, c) in calls {
            let before = clock.frame();
            let echo = Echo { left: now - a, arrived: now - b, sent: now - c };
            match call {
                0..4 => _ = clock.feed_snapshot(now + a, now - b, call == 0),
                4..8 => _ = clock.feed_echo(now, echo),
                _ => if let Ok(frame) = clock.advance(now + a) {
                    now = frame.local_time;
                    for (time, last) in times(&frame).into_iter().zip(times(&before)) {
                        prop_assert!(time.is_finite() && (time >= last || !before.started));
                    }
                    prop_assert!(frame.ticks.count <= 16 && frame.input_ticks.count <= 16);
                    let stats = format!("{:?}", clock.stats());
                    prop_assert!(!stats.contains("NaN") && !stats.contains("inf"), "{stats}");
                },
            }
        }
    }
}
