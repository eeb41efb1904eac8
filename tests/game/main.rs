//! Whole games on a server and its clients. To see their figures: `cargo test --test game -- --nocapture`.

#[path = "../support/mod.rs"]
mod support;

mod play;
mod soak;

use play::{Report, Settings, play};
use tickline::predict::RenderMode;

fn reported(title: &str, settings: &Settings) -> Report {
    let report = play(settings);
    println!("\n== {title}\n{report}");
    report
}

fn assert_reconciled(report: &Report) {
    assert!(report.corrections_after_shoves > 0 && report.corrections_after_flagged_inputs > 0);
    assert_eq!(report.unexplained_corrections, 0);
    assert_eq!(report.pops.part, 0);
}

fn assert_fair(report: &Report) {
    assert!(report.interpolated_shots.whole >= 10_000 && report.host_shots.whole >= 1000);
    assert!(report.interpolated_shots.percent() >= 99.9);
    assert!(report.host_shots.percent() >= 99.9);
}

#[test]
fn corrections_have_a_cause_and_never_pop_and_shots_are_judged_as_seen() {
    let report = reported("a host and eight clients", &Settings::default());
    assert!((report.round_trip() - 0.15).abs() < 0.005);
    assert!((report.lost_packets.percent() - 5.0).abs() < 0.25);
    assert!(report.changed_inputs.percent() > 99.9);
    assert_reconciled(&report);
    assert_fair(&report);
    assert!(report.all_shots.percent() > 98.0);
    assert!(report.unrewound_hits.percent() < 50.0);
}

#[test]
fn with_no_fading_on_screen_shots_at_extrapolated_targets_are_judged_as_seen_too() {
    let report = reported("fade_time 0", &Settings { fade_time: 0.0, ..Settings::default() });
    assert_fair(&report);
    assert!(report.starved_shots.whole > 0 && report.all_shots.percent() >= 99.9);
}

#[test]
fn with_a_short_budget_most_shots_are_judged_as_seen() {
    let settings = Settings { budget: 2600.0, seconds: 100.0, ..Settings::default() };
    let report = reported("a short budget", &settings);
    assert_reconciled(&report);
    assert!(report.interpolated_shots.percent() > 99.5 && report.all_shots.percent() > 98.5);
}

#[test]
fn corrections_do_not_pop_in_the_other_render_modes() {
    for render_mode in [RenderMode::Extrapolate, RenderMode::Predict] {
        assert_reconciled(&play(&Settings { render_mode, seconds: 20.0, ..Settings::default() }));
    }
}

#[test]
fn without_smoothing_shoves_do_pop() {
    let report = play(&Settings { half_life: 0.0, seconds: 20.0, ..Settings::default() });
    assert!(report.shoves > 10 && report.pops.part > report.shoves / 2, "{report}");
}

#[test]
fn sixty_four_clients_with_drifting_clocks_play_as_well() {
    let frame_rates = (30.0, 75.0);
    let settings =
        Settings { clients: 64, seconds: 8.0, drift: 500e-6, frame_rates, ..Settings::default() };
    let report = reported("64 clients", &settings);
    assert_reconciled(&report);
    assert!(report.interpolated_shots.whole > 1000 && report.interpolated_shots.percent() > 99.5);
}
