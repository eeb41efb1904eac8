//! Shots, judged against the picture that they were aimed at.

use std::f64::consts::TAU;

use bytemuck::bytes_of_mut;
use tickline::clock::View;
use tickline::link::Conditions;
use tickline::replication::*;
use tickline::rewind::{Clamp, Filter, Hitbox, Ray, Shape};

use crate::rig::*;
use crate::trace::*;

const BALL: f32 = 0.08;

#[derive(Debug)]
struct Shot {
    /// How far the target was judged from where the player saw it.
    error: f64,
    is_as_seen: bool,
    clamp: Option<Clamp>,
    /// How far back from the server's present it was judged.
    rewind: f64,
}

/// Player 1 fires in every seventh frame, within 1 cm of the edge of the ball on crate 7.
struct Range {
    path: fn(f64) -> f64,
    /// Where the ball is on the crate, by an animation that both ends know.
    swing: Option<fn(f64) -> f64>,
    link: Box<dyn Fn(f64) -> Conditions>,
    frames: u32,
    shots: Vec<Shot>,
}

impl Script for Range {
    fn tick(&mut self, server: &mut Server, tick: Tick) {
        place(server, 7, Body::at((self.path)(tick.time)));
        if let Some(swing) = self.swing {
            server.set_hitboxes(7, &[ball(swing(tick.time))]).unwrap();
        }
        let (mut input, mut judged) = (Input::default(), Body::default());
        if server.input(1, bytes_of_mut(&mut input)).is_err() || input.buttons != FIRE {
            return;
        }
        let ([aim, seen, off], picture) =
            (input.aim.map(f64::from), server.picture(1, None).unwrap());
        let hit = picture.raycast(&Ray::new([aim, 0.0, -9.0], [0.0, 0.0, 1.0]), &Filter::default());
        picture.state(7, bytes_of_mut(&mut judged)).unwrap();
        self.shots.push(Shot {
            error: (judged.x() - seen).abs(),
            is_as_seen: hit.unwrap().is_some() == (off.abs() < BALL.into()),
            clamp: picture.grant().clamp,
            rewind: tick.time - picture.grant().view.render_time,
        });
    }

    fn draw(&mut self, player: &mut Player) {
        player.set_link((self.link)(player.frame.local_time));
        self.frames += 1;
        let Some(Seen { time, body, .. }) = player.seen(7) else { return };
        let off = [-0.09, -0.07, 0.07, 0.09][self.frames as usize % 4];
        let aim = body.x() + self.swing.map_or(0.0, |swing| swing(time)) + off;
        player.input.aim = [aim as f32, body.position[0], off as f32];
        player.input.buttons = u32::from(self.frames.is_multiple_of(7));
    }
}

fn ball(x: f64) -> Hitbox {
    Hitbox::new(Shape::Sphere { radius: BALL }, [x as f32, 0.0, 0.0])
}

impl Range {
    /// The crate runs at 5 m/s.
    fn over(link: impl Fn(f64) -> Conditions + 'static) -> Self {
        let link = Box::new(link);
        Self { path: |time| 5.0 * time, swing: None, link, frames: 0, shots: Vec::new() }
    }

    /// A game that has had ten seconds to learn the link.
    fn open(&mut self, send_rate: f64) -> Rig {
        let mut config = SchemaConfig::default();
        config.send_rate = send_rate;
        let mut schema =
            schema_with(&config, |kind, it| it.max_hitboxes = usize::from(kind == CRATE));
        schema.set_hitboxes(CRATE, &[ball(0.0)]).unwrap();
        let mut rig = Rig::new(&schema, &ServerConfig::default());
        rig.join(1, STEADY);
        rig.play(10.0, self);
        self.shots.clear();
        rig
    }

    fn play(mut self, send_rate: f64, seconds: f64) -> Vec<Shot> {
        self.open(send_rate).play(seconds, &mut self);
        assert!(self.shots.len() as f64 > 8.0 * seconds);
        self.shots
    }
}

#[track_caller]
fn assert_share(shots: &[Shot], percent: usize, is_right: impl Fn(&Shot) -> bool) {
    let wrong: Vec<_> = shots.iter().filter(|shot| !is_right(shot)).collect();
    let (count, all) = (wrong.len(), shots.len());
    assert!(count * 100 <= all * (100 - percent), "{count} of {all}, such as {:?}", wrong[0]);
}

#[test]
fn the_server_rewinds_to_the_very_pose_that_was_last_drawn_at_any_send_rate() {
    for send_rate in [60.0, 20.0, 5.0, 2.0] {
        let range = Range { path: |time| 3.0 * (4.0 * time).sin(), ..Range::over(|_| STEADY) };
        let is_exact = |shot: &Shot| shot.error < 1e-4 && shot.is_as_seen && shot.clamp.is_none();
        assert_share(&range.play(send_rate, 12.0), 100, is_exact);
    }
}

#[test]
fn honest_shots_stand_while_both_directions_stall_or_lose_runs_of_packets() {
    for send_rate in [30.0, 20.0, 10.0] {
        let stalls = Range::over(|now| stalling(now, 1.0, 0.2));
        assert_share(&stalls.play(send_rate, 40.0), 99, |shot| shot.error < 0.1);
        let losses = Range::over(|now| if now.fract() < 0.2 { OUTAGE } else { STEADY });
        assert_share(&losses.play(send_rate, 40.0), 99, |shot| shot.error < 0.1);
    }
}

#[test]
fn a_foot_that_swings_between_snapshots_is_judged_on_its_curve() {
    for (link, send_rate) in
        [(STEADY, 20.0), (Conditions::steady(0.075).with_loss(0.05, 1.0), 30.0)]
    {
        let swing: fn(f64) -> f64 = |time| 0.5 * (2.0 * TAU * time).sin();
        let range = Range { swing: Some(swing), ..Range::over(move |_| link) };
        assert_share(&range.play(send_rate, 40.0), 99, |shot| shot.is_as_seen);
    }
}

#[test]
fn a_press_that_is_held_back_reaches_no_further_than_the_link_allows() {
    const NEAR: Conditions = Conditions::steady(0.0085);
    for held in [0.5, 0.9] {
        let mut range = Range::over(|_| NEAR);
        let mut rig = range.open(30.0);
        let end = rig.now + held;
        while rig.now < end {
            rig.play(0.0, &mut HoldingBack(&mut range, end));
        }
        rig.play(0.2, &mut range);
        assert!(range.shots.iter().any(|shot| shot.clamp == Some(Clamp::Link)));
        // The wait for the tick comes on top of the round trip and the margin.
        assert_share(&range.shots, 100, |shot| shot.rewind < 0.017 + 0.35 + 0.04);
    }
}

/// Nothing that the player sends leaves before this local time.
struct HoldingBack<'a>(&'a mut Range, f64);

impl Script for HoldingBack<'_> {
    fn tick(&mut self, server: &mut Server, tick: Tick) {
        self.0.tick(server, tick);
    }

    fn draw(&mut self, player: &mut Player) {
        self.0.draw(player);
        let wait = (self.1 - player.frame.local_time).max(0.0);
        player.up.set_conditions(Conditions::steady(wait + 0.0085)).unwrap();
    }
}

#[test]
fn a_view_from_long_ago_or_from_the_future_is_clamped_and_says_so() {
    let mut rig = Range::over(|_| STEADY).open(30.0);
    let now = rig.server.time();
    for (ago, clamp, granted) in [(5.0, Clamp::Link, 0.41), (-5.0, Clamp::Future, 0.0)] {
        let time = now - ago;
        let view = View { render_time: time, from_time: time, to_time: time };
        let (picture, mut body) = (rig.server.picture(1, Some(view)).unwrap(), Body::default());
        let grant = picture.grant();
        assert_eq!((grant.clamp, grant.requested_time), (Some(clamp), time));
        assert!((now - grant.view.render_time - granted).abs() < 0.001, "{grant:?}");
        picture.state(7, bytes_of_mut(&mut body)).unwrap();
        // Nothing is judged against a snapshot that the player has yet to acknowledge.
        let lag = grant.view.render_time - body.x() / 5.0;
        assert!(lag > -0.002 && lag < if ago > 0.0 { 0.002 } else { 0.06 + 3.0 * SEND }, "{lag}");
    }
}

#[test]
fn shots_are_judged_as_seen_again_on_a_younger_server() {
    let mut range = Range { swing: Some(|time| 0.3 * time.sin()), ..Range::over(|_| STEADY) };
    let mut rig = range.open(30.0);
    rig.restart();
    rig.play(3.0, &mut range);
    assert!(range.shots.len() > 20);
    assert_share(&range.shots[2..], 100, |shot| shot.is_as_seen);
}
