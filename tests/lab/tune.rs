//! What `tune` measures and recommends.

use tickline::clock::{DelayPolicy, Span};
use tickline::link::{Conditions, Preset};

use crate::game::Game;
use crate::program::{Folder, table};

const STEADY: Conditions = Conditions::steady(0.03);

#[derive(Debug)]
struct Figures {
    delay: f64,
    trouble: f64,
    cost: f64,
}

fn numbers(line: &str) -> Vec<f64> {
    line.split([' ', '%']).filter_map(|word| word.parse().ok()).collect()
}

fn section<'a>(output: &'a str, packets: &str) -> &'a str {
    output.split("\n\n").find(|section| section.starts_with(packets)).expect(output)
}

fn figures(output: &str, packets: &str, policy: &str) -> Figures {
    let row = numbers(section(output, packets).lines().find(|l| l.contains(policy)).expect(output));
    Figures { delay: row[0], trouble: row[1], cost: row[2] }
}

fn percent_missing(output: &str, packets: &str) -> f64 {
    numbers(section(output, packets))[1]
}

fn tune(log: String) -> String {
    Folder::new().with("game.log", log).run("tune game.log")
}

#[test]
fn a_steady_network_needs_about_one_snapshot_interval() {
    let folder = Folder::new().with("steady.csv", table(|_| "40"));
    for (rate, interval) in [(20, 50.0), (10, 100.0)] {
        let output = folder.run(&format!("tune steady.csv --snapshot-rate {rate}"));
        let Figures { delay, trouble, .. } = figures(&output, "Snapshots", "fixed");
        assert!((delay - interval).abs() < 4.0 && trouble < 0.3, "{output}");
        assert!(figures(&output, "Inputs", "fixed").delay < 21.0, "{output}");
    }
}

#[test]
fn an_empty_delay_is_a_loss_that_the_buffer_must_bridge() {
    let lossy = table(|number| if number % 4 == 1 { "" } else { "40" });
    let output = Folder::new().with("lossy.csv", lossy).run("tune lossy.csv");
    assert_eq!(percent_missing(&output, "Snapshots"), 25.0);
    assert!((figures(&output, "Snapshots", "fixed").delay - 100.0).abs() < 6.0, "{output}");
}

#[test]
fn a_pause_in_a_recording_is_left_out_with_a_warning() {
    let with_pause = |seconds: f64| {
        let sent = |n: u32| f64::from(n) / 20.0 + if n > 100 { seconds } else { 0.0 };
        let rows: String = (0..=200).map(|n| format!("{},{}\n", sent(n), n * n % 37)).collect();
        Folder::new().with("t.csv", format!("send_s,delay_ms\n{rows}")).finish("tune t.csv")
    };
    let (_, output, errors) = with_pause(600.0);
    let warning = "A gap of 600 s with no rows, after 5 s, is left out.\n";
    assert_eq!(errors, format!("warning: t.csv: {warning}"));
    assert_eq!(output.replace(&format!("Note: {warning}"), ""), with_pause(0.0).1);
    assert!(with_pause(3.0).1.starts_with("13 s"));
}

#[test]
fn the_starved_frames_of_a_log_are_those_that_the_game_had() {
    let mut game = Game::new(STEADY.with_jitter(0.01).with_loss(0.05, 1.0), STEADY);
    game.clock.set_render_policy(DelayPolicy::fixed(Span::Millis(60.0))).unwrap();
    let before = game.play(2).clock.stats().starved_frames;
    let starved = (game.play(20).clock.stats().starved_frames - before) as f64 / 20.0;

    let output = tune(game.log());
    let recorded = figures(&output, "Snapshots", "as recorded");
    assert!(starved > 3.0 && (recorded.trouble - starved).abs() < 0.2, "{starved}: {output}");
    assert!((recorded.delay - 60.0).abs() < 3.0, "{output}");
    assert!(figures(&output, "Snapshots", "*").cost < recorded.cost, "{output}");
}

#[test]
fn each_direction_of_a_log_is_blamed_only_for_its_own_losses() {
    let lossy = STEADY.with_loss(0.1, 1.0);
    for (down, up, lossy_side, clean_side) in
        [(lossy, STEADY, "Snapshots", "Inputs"), (STEADY, lossy, "Inputs", "Snapshots")]
    {
        let mut game = Game::new(down, up);
        let output = tune(game.play(20).log());
        let link = if lossy_side == "Inputs" { game.up.stats() } else { game.down.stats() };
        let lost = 100.0 * link.lost as f64 / link.sent as f64;
        assert!((percent_missing(&output, lossy_side) - lost).abs() < 0.5, "{lost}: {output}");
        assert_eq!(percent_missing(&output, clean_side), 0.0, "{output}");
    }
}

#[test]
fn restarts_rests_and_wild_stamps_are_not_blamed_on_the_network() {
    let mut game = Game::new(STEADY, STEADY);
    game.play(5).clock.feed_snapshot(5.0, 1e6, false).unwrap();
    game.play(3).rests = true;
    game.play(3).rests = false;
    game.play(3).server_offset = -14.0;
    let output = tune(game.play(8).log());
    let Figures { delay, trouble, .. } = figures(&output, "Snapshots", "default");
    assert!((45.0..70.0).contains(&delay) && trouble < 3.0, "{output}");
    assert_eq!(percent_missing(&output, "Snapshots"), 0.0, "{output}");
}

#[test]
fn a_spectators_log_gets_advice_for_playback_alone() {
    let output = tune(Game::new(STEADY, STEADY.with_loss(1.0, 1.0)).play(6).log());
    assert!(output.contains("Snapshots:") && !output.contains("Inputs:"), "{output}");
    assert!(output.contains("Too few ticks or echoes"), "{output}");
}

#[test]
fn more_smoothness_buys_fewer_starved_frames_with_more_delay() {
    let folder = Folder::new();
    let [lean, smooth] = ["0.1", "10"].map(|smoothness| {
        let output = folder.run(&format!("tune --link bad --seconds 30 --smoothness {smoothness}"));
        figures(&output, "Snapshots", "*")
    });
    assert!(smooth.delay > lean.delay && smooth.trouble < lean.trouble, "{lean:?} {smooth:?}");
}

#[test]
fn the_advice_and_the_tables_use_the_headers_names() {
    let folder = Folder::new();
    let output = folder.run("tune --link bad --seconds 10 --smoothness 5");
    assert!(output.contains("tl_clock_set_render_policy(clock, &render_policy);"), "{output}");
    let words = |text| str::split(text, |c: char| !c.is_alphanumeric() && c != '_');
    let declared: Vec<_> = words(include_str!("../../include/tickline.h")).collect();
    for name in words(&output).filter(|word| word.contains('_')) {
        assert!(
            declared.contains(&name) || ["render_policy", "input_policy"].contains(&name),
            "{name}"
        );
    }
}

#[test]
fn every_built_in_link_works_and_repeats_by_seed() {
    let folder = Folder::new();
    let run = |name, seed| folder.run(&format!("tune --link {name} --seconds 5 --seed {seed}"));
    for preset in Preset::ALL {
        assert!(figures(&run(preset.name(), 1), "Inputs", "*").cost.is_finite());
    }
    assert_eq!(run("bad", 1), run("BAD", 1));
    assert_ne!(run("bad", 1), run("bad", 2));
}

#[test]
fn what_cannot_be_tuned_is_refused_with_the_reason() {
    let folder = Folder::new()
        .with("short.csv", "send_s,delay_ms\n0,20\n1,20\n")
        .with("long.csv", "send_s,delay_ms\n0,20\n1e300,20\n")
        .with("server.log", "set role authority\nframe 1\n")
        .with("brief.log", "snapshot 1 5\nframe 1\n");
    for (arguments, words) in [
        ("short.csv", "must last from 4 to"),
        ("long.csv", "runs from 0.0 to 1e300 s"),
        ("server.log", "line 1: a server's clock"),
        ("brief.log", "nothing to score"),
        ("brief.log --tick-rate 30", "has its own rates"),
        ("brief.log --interval 1", "none of a table's options"),
        ("short.csv --delay-unit hours", "must be s, ms, us or ns"),
        ("--link pigeon", "satellite"),
        ("--link lan --seconds 1e9", "must last from"),
        ("--link lan --seconds nan", "must last from"),
        ("--link lan --frame-rate nan", "from 5 to 1000"),
        ("--link lan short.csv", "cannot be used with"),
    ] {
        folder.assert_refuses(&format!("tune {arguments}"), words);
    }
    assert!(!folder.0.join("tickline-tune.html").exists());
}
