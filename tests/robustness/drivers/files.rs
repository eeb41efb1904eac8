//! The lab's readers, and a replay of what they read.

#[allow(dead_code, unused_imports, reason = "the lab uses more of it")]
#[path = "../../../src/bin/tickline-lab/files/mod.rs"]
mod lab;

use tickline::clock::{ClockConfig, LogEvent, Replayer};
use tickline::ffi::tl_frame;

use super::world::assert_goes_on;

/// Says whether the file was accepted.
pub fn read_and_replay(bytes: &[u8]) -> bool {
    match lab::read(bytes, &lab::Options::default()) {
        Ok(lab::Recording::Log { entries, .. }) => replay(entries.iter().map(|entry| entry.event)),
        Ok(lab::Recording::Table(rows) | lab::Recording::Ping { rows, .. }) => check_rows(&rows),
        Err(fault) => {
            let message = fault.to_string();
            assert!(message.len() < 1000 && !message.contains(char::is_control), "{message:?}");
            return false;
        }
    }
    true
}

fn check_rows(rows: &[lab::Row]) {
    assert!(rows.is_sorted_by_key(|row| row.sent) && rows.iter().all(|row| row.sent.is_finite()));
    assert!(rows.iter().filter_map(|row| row.delay).all(|delay| (0.0..=600.0).contains(&delay)));
    assert!(rows.iter().any(|row| row.delay.is_some()));
}

fn replay(events: impl Iterator<Item = LogEvent>) {
    let mut replayer = Replayer::new(&ClockConfig::default()).unwrap();
    let mut last = tl_frame::default();
    for event in events {
        if matches!(event, LogEvent::Set(_)) {
            last = tl_frame::default();
        }
        if let Ok(Some(frame)) = replayer.apply(&event) {
            let frame = tl_frame::from(frame);
            assert!((frame.server_time + frame.render_time + frame.input_time).is_finite());
            assert_goes_on(&std::mem::replace(&mut last, frame), &frame);
        }
    }
}
