//! The playground's game, played in virtual time.

use tickline::link::Preset;
use tickline_playground::level::{AVATAR_RADIUS, DECK, Point, WALL, distance};
use tickline_playground::report::{Report, Scene};
use tickline_playground::{Input, JUMP, PLAYERS, Playground, Settings};

const FRAME: f64 = 1.0 / 60.0;
const IDLE: Option<Input> = walking(0.0);
const BOT: Option<Input> = None;

const fn walking(walk: f32) -> Option<Input> {
    Some(Input { walk, buttons: 0, aim: [0.0; 2] })
}

struct Game {
    playground: Playground,
    settings: Settings,
    now: f64,
}

impl Game {
    /// Both have joined, and the visitor stands where it spawned.
    fn on(preset: Preset, change: impl FnOnce(&mut Settings)) -> Self {
        let mut settings = Settings::of(preset);
        change(&mut settings);
        let playground = Playground::new(settings.clone()).unwrap();
        let mut game = Self { playground, settings, now: 0.0 };
        game.play(3.0, IDLE);
        game
    }

    fn play(&mut self, seconds: f64, input: Option<Input>) -> Vec<Report> {
        let frame = |_| {
            self.now += FRAME;
            self.playground.frame(self.now, input).unwrap()
        };
        (0..(seconds / FRAME).round() as usize).map(frame).collect()
    }

    fn change(&mut self, change: impl FnOnce(&mut Settings)) {
        change(&mut self.settings);
        self.playground.configure(self.settings.clone()).unwrap();
    }

    /// Both clients draw everything, moving, and near to where it is.
    #[track_caller]
    fn assert_playing(&mut self) {
        let reports = self.play(1.0, BOT);
        for report in &reports {
            for client in &report.clients {
                let Scene { avatars, drones, fireflies, .. } = &client.scene;
                assert_eq!((avatars.len(), drones.len(), fireflies.len()), (2, 3, 100));
                assert!(client.delay < 0.6 && client.lead.abs() < 0.6, "{client:?}");
                for figure in avatars.iter().chain(drones) {
                    let truth = report.server.scene.figure(figure.id).unwrap();
                    assert!(
                        distance(figure.position, truth.position) < 4.5,
                        "{figure:?} {truth:?}"
                    );
                }
            }
        }
        assert!(frozen_share(&reports) < 0.2);
    }
}

fn visitor(scene: &Scene) -> Point {
    scene.figure(PLAYERS[0]).unwrap().position
}

/// The share of frames in which the visitor's drones stood still.
fn frozen_share(reports: &[Report]) -> f64 {
    let drones =
        |it: &Report| it.clients[0].scene.drones.iter().map(|it| it.position).collect::<Vec<_>>();
    let frozen = reports.windows(2).filter(|pair| drones(&pair[0]) == drones(&pair[1]));
    frozen.count() as f64 / reports.len() as f64
}

#[test]
fn on_every_preset_the_bot_rides_the_lift_and_passes_the_door() {
    for &preset in Preset::ALL {
        let mut game = Game::on(preset, |_| {});
        let reports = game.play(30.0, BOT);
        let path: Vec<_> = reports.iter().map(|it| visitor(&it.server.scene)).collect();
        let on_deck = path.iter().position(|&[x, y]| DECK.spans(x) && y > DECK.top).unwrap();
        let is_in_doorway = |&[x, y]: &Point| WALL.spans(x) && y < WALL.bottom;
        assert!(path[on_deck..].iter().any(is_in_doorway), "{preset:?}");
        game.assert_playing();
    }
}

#[test]
fn only_a_shove_causes_a_correction() {
    let mut game = Game::on(Preset::Perfect, |it| it.delay = 0.075);
    let (reports, mut last_shove, mut corrections) = (game.play(60.0, BOT), 0.0, 0);
    for pair in reports.windows(2) {
        let shots = &pair[1].server.scene.shots;
        if let Some(shove) = shots.iter().rfind(|it| u64::from(it.shot.hit) == PLAYERS[0]) {
            last_shove = shove.time;
        }
        if pair[1].clients[0].corrections > pair[0].clients[0].corrections {
            assert!(pair[1].time - last_shove < 0.3, "at {}", pair[1].time);
            corrections += 1;
        }
    }
    assert!(corrections > 0);
}

#[test]
fn every_machine_draws_a_rider_on_the_lift() {
    let mut game = Game::on(Preset::Mobile, |_| {});
    while game.play(FRAME, BOT)[0].server.scene.movers.lift < 1.0 {}
    let has_boarded = |it: &Report| {
        let [x, y] = visitor(&it.server.scene);
        x < DECK.left && y > 2.0
    };
    while !has_boarded(&game.play(FRAME, BOT)[0]) {}
    for report in game.play(0.8, IDLE) {
        for scene in [&report.server.scene, &report.clients[0].scene, &report.clients[1].scene] {
            let gap = visitor(scene)[1] - AVATAR_RADIUS - scene.movers.lift;
            assert!(gap.abs() < 0.07, "{gap} at {}", report.time);
        }
    }
}

#[test]
fn without_prediction_a_jump_waits_for_the_round_trip() {
    let mut game = Game::on(Preset::Perfect, |it| it.delay = 0.1);
    let mut wait_for_jump = |is_predicted| {
        game.change(|it| it.prediction = is_predicted);
        game.play(1.5, IDLE);
        let reports = game.play(0.6, Some(Input { buttons: JUMP, ..Input::default() }));
        let is_up = |it: &Report| visitor(&it.clients[0].scene)[1] > AVATAR_RADIUS + 0.05;
        reports.iter().position(is_up).unwrap() as f64 * FRAME
    };
    let waits = [true, false, true].map(&mut wait_for_jump);
    assert!(waits[0] < 0.05 && waits[1] > 0.2 && waits[2] < 0.05, "{waits:?}");
}

#[test]
fn without_interpolation_drones_move_only_when_a_datagram_comes() {
    let mut game = Game::on(Preset::Cable, |_| {});
    assert_eq!(frozen_share(&game.play(3.0, IDLE)), 0.0);
    game.change(|it| it.interpolation = false);
    let share = frozen_share(&game.play(3.0, IDLE));
    assert!((0.6..0.75).contains(&share), "{share}");
}

#[test]
fn without_lag_compensation_well_aimed_shots_miss() {
    let hits = |is_on| {
        let mut game = Game::on(Preset::Bad, |it| it.lag_compensation = is_on);
        let last = game.play(15.0, BOT).pop().unwrap();
        assert_eq!(last.server.hits.len(), 10);
        last.server.hits.iter().filter(|&&is_hit| is_hit).count()
    };
    let (with, without) = (hits(true), hits(false));
    assert!(with == 10 && without <= 7, "{with} and {without}");
}

#[test]
fn the_rewound_hitbox_is_where_the_shooter_drew_it() {
    let reports = Game::on(Preset::Cable, |it| it.delay = 0.075).play(40.0, BOT);
    let new_shot = |scene: &Scene, time: f64, is_judged: bool| {
        let mut new = scene.shots.iter().filter(|it| (it.time, it.is_judged) == (time, is_judged));
        new.find(|it| u64::from(it.shot.shooter) == PLAYERS[0]).map(|it| it.shot)
    };
    let mut checked = 0;
    for frames in reports.windows(30) {
        if new_shot(&frames[2].clients[0].scene, frames[2].time, false).is_none() {
            continue;
        }
        let shot = frames.iter().find_map(|it| new_shot(&it.server.scene, it.time, true)).unwrap();
        // The tracer shows in the press's tick, which may come a frame after the press.
        let errors = frames[..2].iter().map(|it| {
            distance(it.clients[0].scene.figure(shot.target.into()).unwrap().position, shot.hitbox)
        });
        // A lift that carries the shooter is taken at the shot's tick, up to two after it was drawn.
        let is_in_shaft = PLAYERS.contains(&shot.target.into()) && shot.hitbox[0] < DECK.left + 0.5;
        let error = errors.fold(f32::MAX, f32::min);
        assert!(error < if is_in_shaft { 0.13 } else { 0.02 }, "{error} for {shot:?}");
        assert!(shot.rewind > 0.15);
        checked += 1;
    }
    assert!(checked > 30);
}

#[test]
fn the_budget_bounds_the_bytes_and_the_game_goes_on() {
    let mut game = Game::on(Preset::Cable, |_| {});
    let rate = |game: &mut Game| {
        game.play(5.0, BOT).iter().map(|it| it.traffic.bytes_down).sum::<usize>() / 5
    };
    let free = rate(&mut game);
    game.change(|it| it.budget = 2000.0);
    let bounded = rate(&mut game);
    assert!(free > 2500 && bounded < 2200, "{free} and {bounded}");
    game.assert_playing();
}

#[test]
fn play_goes_on_after_every_mishap() {
    let mishaps: [fn(&mut Game); 5] = [
        |game| game.playground.stall(),
        |game| game.playground.restart_server().unwrap(),
        |game| game.playground.rejoin(),
        // A hidden tab runs no frames, for less and for more than the time-out.
        |game| game.now += 5.0,
        |game| game.now += 3600.0,
    ];
    for is_predicted in [true, false] {
        let mut game = Game::on(Preset::Mobile, |it| it.prediction = is_predicted);
        for (index, mishap) in mishaps.into_iter().enumerate() {
            println!("mishap {index}");
            mishap(&mut game);
            game.play(3.0, BOT);
            game.assert_playing();
        }
    }
}

#[test]
fn no_order_of_buttons_and_sliders_breaks_it() {
    for seed in 1..=6u64 {
        let mut state = seed;
        let mut random = || {
            state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
            (state >> 11) as f64 / (1u64 << 53) as f64
        };
        let mut game = Game::on(Preset::Bad, |_| {});
        for _ in 0..80 {
            match (random() * 10.0) as u32 {
                0 => game.playground.stall(),
                1 => game.playground.restart_server().unwrap(),
                2 => game.playground.rejoin(),
                3 => game.now += 20.0 * random().powi(3),
                4 => game.change(|it| it.prediction ^= true),
                5 => game.change(|it| it.interpolation ^= true),
                6 => game.change(|it| it.budget = 2000.0 + 6000.0 * random()),
                7 => game.change(|it| (it.delay, it.jitter) = (0.25 * random(), 0.06 * random())),
                8 => game.change(|it| it.loss = 0.3 * random()),
                _ => drop(game.play(0.3, walking(1.0))),
            }
            game.play(2.0 * random().powi(2), BOT);
        }
        println!("seed {seed}");
        game.change(|it| *it = Settings::of(Preset::Cable));
        game.play(10.0, BOT);
        game.assert_playing();
    }
}
