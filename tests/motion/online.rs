//! Whole games over the bad link: 150 ms and more there and back, with jitter and bursts of loss.

use std::collections::BTreeMap;

use glam::DVec3;
use tickline::clock::{Clock, ClockConfig};
use tickline::input::InputInfo;
use tickline::link::{Conditions, Preset};
use tickline::motion::{Curve, Path, Pose, Rider, ScheduleConfig, Train, Trip};
use tickline::rewind::{self, Body, Claim, Filter, Hitbox, Ray, Rewind, RewindConfig, Shape};
use tickline::snapshot::InterpolatorConfig;

use crate::path::ring;
use crate::session::*;

const BAD_LINK: Conditions = Preset::Bad.conditions();
const TRAIN: u64 = 1;

/// The player stands in a 2 m/s lift, which is sent to another floor every three seconds.
#[derive(Default)]
struct LiftRide {
    schedule: Option<ScheduleConfig>,
    trips: u32,
    server_heights: BTreeMap<i64, f64>,
    client_heights: BTreeMap<i64, f64>,
    last_drawn: f64,
    largest_step: f64,
}

impl Script for LiftRide {
    /// In world space, so that any disagreement about the lift is a misprediction.
    fn simulate(world: &mut World, tick: i64) {
        world.player.position[1] = world.lift.sample(RATE.time_of(tick)).unwrap().value;
    }

    fn after_server_tick(&mut self, server: &mut Server, tick: i64, _: Pad, info: InputInfo) {
        self.server_heights.insert(tick, server.world.player.position[1]);
        if tick % 180 == 179 {
            let (now, round_trip) = (RATE.time_of(tick), info.round_trip.unwrap());
            let start = self.schedule.map_or(now, |ahead| ahead.start(now, &[round_trip]).unwrap());
            // Some trips are too long to finish, so the next one is a change of mind.
            let floor = [4.0, 12.0, 0.0, 8.0][self.trips as usize % 4];
            server.world.lift.send(&Trip::at_speed(Curve::Linear, 2.0), now, start, floor).unwrap();
            self.trips += 1;
        }
    }

    fn after_client_frame(&mut self, client: &mut Client) {
        let lift = &client.world.lift;
        for tick in client.frame.ticks {
            self.client_heights.insert(tick, lift.sample(RATE.time_of(tick)).unwrap().value);
        }
        let drawn = lift.sample_blended(&client.lift_blend, client.drawn_time).unwrap().value;
        self.largest_step = self.largest_step.max((drawn - self.last_drawn).abs());
        self.last_drawn = drawn;
    }
}

fn ride_lift(schedule: Option<ScheduleConfig>, link: Conditions) -> (LiftRide, u64, u32) {
    let mut ride = LiftRide { schedule, ..LiftRide::default() };
    let client = play(&mut ride, link, 1, 302).unwrap();
    let (corrections, late) = (client.predictor.stats().rollbacks, client.late_news);
    let step = ride.largest_step;
    println!(
        "{} trips: {late} heard late, {corrections} corrections, {step:.3} m a frame",
        ride.trips
    );
    (ride, corrections, late)
}

#[test]
fn both_ends_have_a_lift_at_the_same_height_at_each_tick() {
    let (ride, ..) = ride_lift(Some(ScheduleConfig::default()), Conditions::steady(0.075));
    let shared = ride.server_heights.iter().filter_map(|(tick, height)| {
        ride.client_heights.get(tick).map(|predicted| assert_eq!(predicted, height, "tick {tick}"))
    });
    assert!(shared.count() > 17_000);
}

#[test]
fn a_scheduled_trip_causes_a_predicted_rider_no_correction() {
    let mut schedule = ScheduleConfig::default();
    (schedule.losses, schedule.max_lead) = (8, 1.0);
    let (ride, corrections, late) = ride_lift(Some(schedule), BAD_LINK);
    assert_eq!((ride.trips, corrections, late), (100, 0, 0));
}

#[test]
fn the_default_schedule_is_heard_in_time_but_for_long_bursts_of_loss() {
    let (_, corrections, _) = ride_lift(Some(ScheduleConfig::default()), BAD_LINK);
    assert!(corrections <= 10);
}

#[test]
fn an_unscheduled_trip_is_corrected_but_drawn_without_a_pop() {
    let (ride, corrections, late) = ride_lift(None, BAD_LINK);
    assert!(corrections >= 90 && late >= 90);
    // Shown at once, the news would move the lift by half a metre or more.
    assert!(ride.largest_step < 0.07);
}

/// The game runs at speeds 2, 0 and 1 in turn, with no warning.
#[derive(Default)]
struct BulletTime {
    shown: Option<f64>,
    steps: Vec<f64>,
    longest_buffer: f64,
}

impl Script for BulletTime {
    fn after_server_tick(&mut self, server: &mut Server, tick: i64, _: Pad, _: InputInfo) {
        let turn = tick / 180;
        let (now, speed) = (RATE.time_of(tick), [1.0, 2.0, 0.0][turn as usize % 3]);
        server.world.game.set_speed(now, now, speed).unwrap();
        assert!(server.inputs.stats().ticks_ahead < 20);
    }

    fn after_client_frame(&mut self, client: &mut Client) {
        let game = &client.world.game;
        let (shown, _) = game.sample_blended(&client.game_blend, client.drawn_time).unwrap();
        self.steps.extend(self.shown.replace(shown).map(|before| shown - before));
        self.longest_buffer = self.longest_buffer.max(client.clock.stats().render_buffer);
    }
}

#[test]
fn game_time_is_continuous_and_buffers_stay_bounded_as_speed_goes_2_0_1() {
    for seed in 0..4 {
        let mut script = BulletTime::default();
        let client = play(&mut script, BAD_LINK, seed, 92).unwrap();
        assert_eq!(client.late_news, 30);
        let largest = script.steps.iter().copied().fold(0.0, f64::max);
        println!(
            "game time steps by at most {largest:.4} s; buffer {:.3} s",
            script.longest_buffer
        );
        assert!(script.steps.iter().all(|step| (-1e-12..4.0 * FRAME_TIME).contains(step)));
        assert!(script.longest_buffer < 0.35);
        // Ten cycles of 3, 6 and 0 game seconds have taken 90 seconds.
        crate::assert_near(script.shown.unwrap(), client.drawn_time, 1e-9);
    }
}

/// A train that circles at 20 m/s.
struct Railway(Path);

impl Railway {
    fn start(world: &mut World) {
        world.train = Train::new(0.0, 0.0, 20.0).unwrap();
    }

    fn car(&self, world: &World, time: f64) -> Pose {
        let train = world.train.sample(time).unwrap();
        self.0.car(train.value, train.velocity, 12.0).unwrap()
    }
}

/// The other player waits by the track, steps on as the door passes, and steps off again.
struct Boarding {
    railway: Railway,
    rider: Rider,
    last: Option<[DVec3; 2]>,
    /// In one frame: with `Rider`, and with a plain change of space.
    largest_steps: [f64; 2],
    frames_aboard: u32,
}

impl Boarding {
    const ON: f64 = 8.0;
    const OFF: f64 = 14.0;
    const DOOR: [f64; 3] = [1.5, 0.0, 2.0];
}

impl Script for Boarding {
    fn after_server_tick(&mut self, server: &mut Server, tick: i64, _: Pad, _: InputInfo) {
        let (world, now) = (&mut server.world, RATE.time_of(tick));
        Railway::start(world);
        let car = self.railway.car(world, now.clamp(Self::ON, Self::OFF));
        (world.other.platform, world.other.position) = if (Self::ON..Self::OFF).contains(&now) {
            (TRAIN, Self::DOOR)
        } else {
            (0, car.point_to_world(Self::DOOR).unwrap())
        };
    }

    fn after_client_frame(&mut self, client: &mut Client) {
        let (other, time) = (client.world.other, client.drawn_time);
        let car = self.railway.car(&client.world, time);
        let platform = if other.platform == TRAIN { car } else { Pose::default() };
        let drawn = self.rider.draw(time, other.platform, &platform, &other.pose(), 0.5).unwrap();
        let places =
            [drawn, platform.to_world(&other.pose()).unwrap()].map(|at| at.position.into());
        for (index, before) in self.last.replace(places).into_iter().flatten().enumerate() {
            self.largest_steps[index] =
                self.largest_steps[index].max(before.distance(places[index]));
        }
        if (Self::ON + 1.0..Self::OFF - 0.5).contains(&client.frame.view.render_time) {
            crate::pose::assert_close(
                car.point_to_local(drawn.position).unwrap(),
                Self::DOOR,
                1e-9,
            );
            self.frames_aboard += 1;
        }
    }
}

#[test]
fn a_remote_player_boards_a_fast_train_with_no_pop_and_stays_on_it() {
    for seed in 0..8 {
        let mut script = Boarding {
            railway: Railway(ring(300.0)),
            rider: Rider::default(),
            last: None,
            largest_steps: [0.0; 2],
            frames_aboard: 0,
        };
        play(&mut script, BAD_LINK, seed, 16).unwrap();
        let [blended, plain] = script.largest_steps;
        println!("largest step in a frame: {blended:.2} m, against {plain:.2} m unblended");
        assert!(blended < 2.5 * 20.0 * FRAME_TIME && plain > 4.0);
        assert!(script.frames_aboard > 600);
    }
}

/// Both players ride the train. The other paces across it, and the player fires at what it sees.
struct Duel {
    railway: Railway,
    rewind: Rewind,
    fade_time: f64,
    frames: u32,
    shots: u32,
    /// With the train at the shooter's tick, and with it rewound like any other entity.
    hits: [u32; 2],
}

impl Duel {
    const MUZZLE: [f64; 3] = [0.0, 0.0, -8.0];
}

impl Script for Duel {
    fn configure(&self, config: &mut InterpolatorConfig) {
        config.fade_time = self.fade_time;
    }

    fn after_server_tick(&mut self, server: &mut Server, tick: i64, pad: Pad, info: InputInfo) {
        let (world, now) = (&mut server.world, RATE.time_of(tick));
        Railway::start(world);
        (world.other.platform, world.other.position) =
            (TRAIN, [4.0 + 2.0 * (2.0 * now).sin(), 0.0, 6.0]);

        let car = self.railway.car(world, now);
        let train =
            Body::new(TRAIN, rewind::Pose { position: car.position, rotation: car.rotation });
        let mut target = Body::new(OTHER_PLAYER, rewind::Pose::at(world.other.position));
        target.parent = Some(TRAIN);
        let head = Hitbox::new(Shape::Sphere { radius: 0.15 }, [0.0; 3]);
        self.rewind.begin_tick(tick).unwrap();
        self.rewind.record(&train, &[]).unwrap();
        self.rewind.record(&target, &[head]).unwrap();
        if pad.fire == 0 {
            return;
        }
        let [muzzle, aim] = [Self::MUZZLE, pad.aim].map(|at| car.point_to_world(at).unwrap());
        let ray = Ray::new(muzzle, (DVec3::from(aim) - DVec3::from(muzzle)).into());
        let mut claim = Claim::new(tick, info.view, info.round_trip.unwrap());
        for (hits, predicted) in self.hits.iter_mut().zip([&[TRAIN][..], &[]]) {
            claim.predicted = predicted;
            let hit = self.rewind.scene(&claim).unwrap().raycast(&ray, &Filter::default()).unwrap();
            *hits += u32::from(hit.is_some());
        }
    }

    fn after_client_frame(&mut self, client: &mut Client) {
        self.frames += 1;
        let fires = self.frames.is_multiple_of(72) && self.shots < 100;
        self.shots += u32::from(fires);
        let car = self.railway.car(&client.world, client.drawn_time);
        let seen = car.point_to_world(client.world.other.position).unwrap();
        client.pad = Pad { fire: fires.into(), aim: car.point_to_local(seen).unwrap() };
    }
}

fn hits_of_100_shots(fade_time: f64) -> [u32; 2] {
    let (railway, rewind) = (
        Railway(ring(300.0)),
        Rewind::new(&RewindConfig::default(), &Clock::new(&ClockConfig::authority()).unwrap())
            .unwrap(),
    );
    let mut duel = Duel { railway, rewind, fade_time, frames: 0, shots: 0, hits: [0; 2] };
    play(&mut duel, BAD_LINK, 1, 60).unwrap();
    assert_eq!(duel.shots, 100);
    println!("fading over {fade_time} s: {:?} hits", duel.hits);
    duel.hits
}

#[test]
fn one_riders_shot_hits_another() {
    assert_eq!(hits_of_100_shots(0.0), [100, 0]);
    // The server cannot know of an error that the client is still fading after a burst of loss.
    assert!(hits_of_100_shots(InterpolatorConfig::default().fade_time)[0] >= 95);
}
