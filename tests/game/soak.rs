//! A long game of 64 clients neither drifts nor grows.

use tickline::link::Conditions;

use crate::play::{Lap, Settings, play_in_laps};

/// Plays `count` laps, and holds each against the second: the first has the joining in it.
fn soak(count: usize, lap_seconds: f64, tolerance: f64) {
    let settings = Settings {
        clients: 64,
        neighbours: 4,
        seconds: count as f64 * lap_seconds,
        tick_rate: 15,
        send_rate: 7.5,
        between_shots: 10.0,
        frame_rates: (15.0, 20.0),
        link: Conditions::steady(0.02).with_jitter(0.01).with_loss(0.05, 1.0),
        ..Settings::default()
    };
    let mut laps: Vec<Lap> = Vec::with_capacity(count);
    let report = play_in_laps(&settings, lap_seconds, |lap| {
        laps.push(lap);
        // Captured output would count as growth.
        if std::env::args().any(|argument| argument == "--nocapture") {
            println!("lap {:2}: {lap}", laps.len());
        }
        if let Some(early) = laps.get(1) {
            for (mean, early_mean) in lap.means().into_iter().zip(early.means()) {
                assert!((mean - early_mean).abs() < tolerance, "{lap}\nafter\n{early}");
            }
            assert!(lap.worst_clock_error < 0.01, "{lap}");
            assert_eq!(lap.heap_bytes, early.heap_bytes);
        }
    });
    println!("{report}");

    assert_eq!(laps.len(), count);
    assert_eq!(report.unexplained_corrections, 0);
    assert!(report.interpolated_shots.percent() > 99.0);
}

#[test]
fn three_minutes_bring_no_drift_and_no_growth() {
    // The buffers are still learning, and a lap is too short to average much.
    soak(3, 60.0, 0.015);
}

#[test]
#[ignore = "takes minutes: scripts/test soak"]
fn a_day_brings_no_drift_and_no_growth() {
    let hours = std::env::var("TICKLINE_SOAK_HOURS").map_or(24, |hours| hours.parse().unwrap());
    soak(hours, 3600.0, 0.001);
}
