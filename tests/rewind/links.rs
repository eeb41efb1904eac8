//! What players are granted over whole links, with real clocks and input packets.

use std::collections::VecDeque;

use tickline::TickRate;
use tickline::clock::{Clock, ClockConfig, View};
use tickline::input::*;
use tickline::rewind::{Claim, Filter, Hitbox, Ray, Rewind, Shape};

use crate::stage::{TARGET, body_at, empty};

const RATE: TickRate = TickRate::DEFAULT;
const SPEED: f64 = 5.0;
const FIELDS: [InputField; 2] =
    [InputField::Press { offset: 0, mask: 1 }, InputField::Aim { offset: 1, size: 8 }];

/// When a packet that leaves at a time arrives; infinity if it is lost.
type Path<'a> = &'a dyn Fn(f64) -> f64;

fn steady(time: f64) -> f64 {
    time + 0.03
}

/// Nothing moves for `length` seconds from `phase` on, in every `period`.
fn stalling(period: f64, phase: f64, length: f64) -> impl Fn(f64) -> f64 {
    move |time| steady(time + (length - (time - phase).rem_euclid(period)).max(0.0))
}

/// The same, but the packets of that time are lost.
fn dropping(period: f64, phase: f64, length: f64) -> impl Fn(f64) -> f64 {
    move |time| {
        if (time - phase).rem_euclid(period) < length { f64::INFINITY } else { steady(time) }
    }
}

struct Shot {
    time: f64,
    is_clamped: bool,
    /// Whether it met the 8 cm sphere that it was aimed at.
    is_hit: bool,
    /// How far back from the present it was judged, and how far a made-up view would have been.
    rewind: f64,
    most: f64,
}

fn judge(rewind: &Rewind, now: f64, input: [u8; 9], info: InputInfo) -> Shot {
    let mut claim = Claim::new(info.view_tick, info.view, info.round_trip.unwrap_or(0.0));
    claim.arrived = info.arrived;
    let scene = rewind.scene(&claim).unwrap();
    let x = f64::from_le_bytes(input[1..].try_into().unwrap());
    let hit = scene.raycast(&Ray::new([x, 0.0, -9.0], [0.0, 0.0, 1.0]), &Filter::default());
    claim.view = Some(View::default());
    Shot {
        time: now,
        is_clamped: scene.grant().clamp.is_some(),
        is_hit: hit.unwrap().is_some(),
        rewind: now - scene.grant().view.render_time,
        most: now - rewind.scene(&claim).unwrap().grant().view.render_time,
    }
}

/// The player fires on every seventh frame at the picture of the frame before. Gives the shots from
/// the tenth second on.
fn play(seconds: u32, up: Path, down: Path) -> Vec<Shot> {
    play_at(3, 1, seconds, up, down)
}

/// With this many ticks between snapshots, and between the client's frames.
fn play_at(per_send: i64, per_frame: u32, seconds: u32, up: Path, down: Path) -> Vec<Shot> {
    let mut clock = Clock::new(&ClockConfig::default()).unwrap();
    let mut server_clock = Clock::new(&ClockConfig::authority()).unwrap();
    let mut client = InputClient::new(&InputConfig::default(), 9, &FIELDS).unwrap();
    let mut server = InputServer::new(&InputConfig::default(), 9, &FIELDS).unwrap();
    let mut ups = VecDeque::<(f64, Vec<u8>)>::new();
    let mut downs = VecDeque::<(f64, i64, Vec<u8>)>::new();
    let (mut rewind, mut shots, mut drawn) = (empty(), Vec::new(), View::default());
    let (mut input, mut packet) = ([0; 9], [0; 1200]);
    for step in 0..seconds * 60 {
        let now = f64::from(step) / 60.0;
        while let Some((arrival, bytes)) = ups.pop_front_if(|next| next.0 <= now) {
            server.receive(&server_clock, arrival, &bytes).unwrap();
        }
        for tick in server_clock.advance(now).unwrap().ticks {
            let time = RATE.time_of(tick);
            let info = server.take(&server_clock, tick, &mut input).unwrap();
            let ball = Hitbox::new(Shape::Sphere { radius: 0.08 }, [0.0; 3]);
            rewind.begin_tick(tick).unwrap();
            rewind.record(&body_at(TARGET, SPEED * time), &[ball]).unwrap();
            if input[0] == 1 && time >= 10.0 {
                shots.push(judge(&rewind, time, input, info));
            }
            if tick % per_send == 0 {
                let len = server.pack(&server_clock, now, &mut packet).unwrap();
                downs
                    .extend(down(now).is_finite().then(|| (down(now), tick, packet[..len].into())));
            }
        }

        if step % per_frame != 0 {
            continue;
        }
        let now = now + 0.007;
        while let Some((arrival, tick, bytes)) = downs.pop_front_if(|next| next.0 <= now) {
            client.receive(&mut clock, arrival, &bytes).unwrap();
            clock.feed_snapshot(arrival, RATE.time_of(tick), false).unwrap();
        }
        let frame = clock.advance(now).unwrap();
        input[0] = u8::from(step % 7 == 0);
        input[1..].copy_from_slice(&(SPEED * drawn.render_time.min(drawn.to_time)).to_le_bytes());
        client.offer_with_view(&frame, drawn, &input).unwrap();
        drawn = frame.view;
        let len = client.pack(&clock, now, &mut packet).unwrap();
        ups.extend(up(now).is_finite().then(|| (up(now), packet[..len].into())));
    }
    shots
}

#[test]
fn a_shot_at_the_last_picture_hits_and_a_steady_link_earns_only_the_margin() {
    let shots = play(20, &steady, &steady);
    assert!(shots.len() > 80 && shots.iter().all(|shot| shot.is_hit && !shot.is_clamped));
    // The wait for the tick comes on top of the round trip and the margin.
    assert!(shots.iter().all(|shot| shot.most < 0.06 + 0.35 + 0.04));
}

#[test]
fn honest_shots_stand_while_both_directions_stall() {
    for (period, length, phase) in
        [(1.0, 0.2, 0.0), (1.0, 0.2, 0.2), (1.0, 0.2, 0.5), (3.0, 0.25, 1.0)]
    {
        let shots = play(60, &stalling(period, phase, length), &stalling(period, 0.0, length));
        let missed = shots.iter().filter(|shot| !shot.is_hit).count();
        assert!(missed * 100 < shots.len(), "{missed} of {} at phase {phase}", shots.len());
    }
}

#[test]
fn honest_shots_stand_while_both_directions_lose_runs_of_packets() {
    for phase in [0.0, 0.37] {
        let shots = play(60, &dropping(1.0, phase, 0.2), &dropping(1.0, 0.0, 0.2));
        let missed = shots.iter().filter(|shot| !shot.is_hit).count();
        assert!(missed * 100 < shots.len(), "{missed} of {} at phase {phase}", shots.len());
    }
}

#[test]
fn honest_shots_stand_through_stalls_at_other_send_and_frame_rates() {
    let stalls = stalling(1.0, 0.0, 0.2);
    for (per_send, per_frame) in [(1, 1), (6, 1), (3, 3), (6, 6)] {
        let shots = play_at(per_send, per_frame, 40, &stalls, &stalls);
        assert!(shots.len() > 40 && shots.iter().all(|shot| shot.is_hit), "{per_send} {per_frame}");
    }
}

#[test]
fn the_delay_of_a_stalling_downlink_is_granted_until_the_clock_has_shed_it() {
    let stalls = stalling(1.0, 0.0, 0.4);
    let shots = play(110, &steady, &|time| if time < 40.0 { stalls(time) } else { steady(time) });
    assert!(shots.iter().any(|shot| shot.rewind > 0.45));
    assert_eq!(shots.iter().find(|shot| shot.is_clamped).map(|shot| shot.time), None);
    assert!(shots.last().unwrap().most < 0.45);
}

#[test]
fn presses_that_are_held_back_reach_no_further_than_the_link_allows() {
    for held in [0.4, 0.6, 0.9] {
        let hold = |time: f64| if (12.0..12.0 + held).contains(&time) { 12.0 + held } else { time };
        let shots = play(14, &|time| hold(time) + 0.0085, &|time| time + 0.0085);
        let late: Vec<_> = shots.iter().filter(|shot| shot.is_clamped).collect();
        assert!(!late.is_empty() && late.iter().all(|shot| shot.rewind < 0.017 + 0.35 + 0.001));
        assert!(shots.iter().all(|shot| shot.rewind < 0.42 || shot.time > 12.1 + held));
    }
}

#[test]
fn holding_back_again_and_again_earns_nothing() {
    let shots = play(30, &stalling(4.0, 0.0, 0.9), &steady);
    let granted = shots.iter().filter(|shot| shot.is_clamped).map(|shot| shot.rewind);
    let least = granted.fold(f64::INFINITY, f64::min);
    assert!(least < 0.06 + 0.35 + 0.001 && shots.iter().all(|shot| shot.most < 0.7501), "{least}");
}
