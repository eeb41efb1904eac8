//! What is drawn of remote entities when snapshots rest, stop, jump or come out of order.

use std::mem::offset_of;

use bytemuck::bytes_of;
use tickline::TickRate;
use tickline::clock::{DelayPolicy, Span};
use tickline::layout::{Field, FieldKind};
use tickline::link::Conditions;
use tickline::replication::*;
use tickline::snapshot::State;

use crate::rig::*;
use crate::trace::*;

fn watching() -> Rig {
    Rig::watching(&schema(), ClientConfig::default())
}

/// A player whose jitter buffer outlasts a few lost or overtaken packets.
fn buffered() -> Rig {
    let mut config = ClientConfig::default();
    config.clock.render_policy = DelayPolicy::fixed(Span::Seconds(0.2));
    Rig::watching(&schema(), config)
}

/// The position is extrapolated, and `tag` is a health that is not.
fn extrapolating() -> Rig {
    let position = Body::fields()[0].with_extrapolation();
    let health = Field::new(offset_of!(Body, tag), FieldKind::U32, 1);
    Rig::watching(&schema_of(&[position, health]), ClientConfig::default())
}

fn running(speed: f64) -> impl Fn(f64) -> Body {
    move |time| Body::at(speed * time)
}

#[test]
fn a_snapshot_that_is_overtaken_before_playback_is_shown_in_its_place() {
    let height = |time: f64| ((time - 5.0).abs() / SEND).min(1.0);
    let overtaken = STEADY.with_reordering(1.0, 0.08);
    let link = [(STEADY, 4.99), (overtaken, 5.01), (STEADY, 6.0)];
    assert_on(&buffered().trace(|time| Body::at(height(time)), &link), height);
}

#[test]
fn an_entity_that_has_rested_sets_off_one_send_before_its_next_snapshot() {
    let frames = watching().trace(switching(13.0, Body::at(0.0), Body::at(1.0)), &[(STEADY, 14.0)]);
    assert_on(&frames, |time| ((time - 13.0) / SEND + 1.0).clamp(0.0, 1.0));
}

#[test]
fn an_entity_that_stops_rests_exactly_there_and_is_not_stale() {
    for link in [STEADY, ROUGH] {
        let path = |time: f64| Body::at(time.min(5.0));
        let frames = extrapolating().trace(path, &[(link, 6.0), (OUTAGE, 9.0)]);
        let late: Vec<_> = frames.iter().filter(|seen| seen.time > 5.6).collect();
        assert!(late.len() > 20);
        assert!(late.iter().all(|seen| (seen.body.x(), seen.state) == (5.0, State::Resting)));
    }
}

#[test]
fn an_entity_with_one_snapshot_shows_that_and_never_zeros() {
    let mut rig = watching();
    rig.until(4.99, |_, _| {}, |_| {});
    let frames = rig.trace(running(2.0), &[(STEADY, 5.01), (OUTAGE, 6.0)]);
    assert_on(&frames, |_| 10.0);
}

#[test]
fn silence_carries_a_runner_on_to_the_limit_and_leaves_its_health_alone() {
    let path = |time| Body { tag: if time < 4.99 { 100 } else { 20 }, ..Body::at(10.0 * time) };
    let frames = extrapolating().trace(path, &[(STEADY, 5.01), (OUTAGE, 6.0)]);
    let starved: Vec<_> = frames.iter().filter(|seen| seen.time > 5.0).collect();
    assert!(starved.iter().all(|seen| seen.body.x() < 51.02 && seen.body.tag == 20));
    for seen in &starved[starved.len() - 50..] {
        assert!(seen.state == State::Stale && (seen.body.x() - 51.0).abs() < 0.02, "{seen:?}");
    }
}

#[test]
fn the_error_of_an_extrapolation_fades_when_snapshots_resume() {
    // It turns back unseen, so the picture is metres off by the end of the outage.
    let truth = |time: f64| 10.0 * (5.0 - (time - 5.0).abs());
    let link = [(STEADY, 5.01), (OUTAGE, 5.25), (STEADY, 7.0)];
    let frames = extrapolating().trace(|time| Body::at(truth(time)), &link);
    assert!(frames.iter().any(|seen| (seen.body.x() - truth(seen.time)).abs() > 3.0));
    assert!(largest_step(&positions(&frames)) < 0.5, "{}", largest_step(&positions(&frames)));
    assert_on(&frames[frames.len() - 100..], truth);
}

#[test]
fn a_teleport_whose_first_packet_is_lost_shows_no_place_in_between() {
    for (mut rig, speed) in [(watching(), 0.0), (watching(), 0.1), (buffered(), 0.1)] {
        let path = |time: f64| match time < 4.99 {
            true => Body::at(speed * time),
            false => Body { teleports: 1, ..Body::at(100.0 + speed * time) },
        };
        let places = positions(&rig.trace(path, &[(STEADY, 4.99), (OUTAGE, 5.01), (STEADY, 6.0)]));
        assert!(
            places.iter().all(|x| !(1.0..100.0).contains(x)) && places[places.len() - 1] >= 100.0
        );
    }
}

#[test]
fn a_change_of_parent_never_blends_a_world_position_with_a_local_one() {
    for link in [STEADY, ROUGH] {
        let mut rig = watching();
        rig.server.add(CRATE, 1, None, Body::at(100.0));
        let mut frames = Vec::new();
        for (parent, end) in [(None, 5.0), (Some(1), 7.0), (None, 9.0)] {
            place(&mut rig.server, 7, Body::at(101.0));
            rig.server.set_parent(7, parent).unwrap();
            frames.extend(rig.trace(|_| Body::at(101.0), &[(link, end)]));
            assert_eq!(rig.player(1).client.entity(7).unwrap().parent, parent);
        }
        assert_on(&frames, |_| 101.0);
    }
}

#[test]
fn an_angle_turns_through_zero_and_a_negated_quaternion_does_not_turn() {
    let angle = Field::new(0, FieldKind::DegreesF32, 1).with_precision(0.01);
    let mut rig = Rig::watching(&schema_of(&[angle, Body::fields()[1]]), ClientConfig::default());
    let turned = |degrees, sign: f32| Body { rotation: [0.5 * sign; 4], ..Body::at(degrees) };
    let frames = rig.trace(switching(5.0, turned(359.0, 1.0), turned(1.0, -1.0)), &[(STEADY, 6.0)]);
    let from_zero = |seen: &Seen| ((seen.body.x() + 180.0).rem_euclid(360.0) - 180.0).abs();
    assert!(frames.iter().all(|seen| from_zero(seen) < 1.01));
    assert!(frames.iter().any(|seen| from_zero(seen) < 0.5));
    assert!(frames.iter().all(|seen| seen.body.rotation.iter().sum::<f32>().abs() > 1.9999));
}

/// Crate 7 runs at 5 m/s. Crate 8 does too and matters more, and a crowd competes for the budget.
struct Crowded {
    rig: Rig,
    frames: [Vec<Seen>; 2],
}

impl Crowded {
    fn new() -> Self {
        let mut it = Self { rig: watching(), frames: [Vec::new(), Vec::new()] };
        it.play(f64::INFINITY, 4.0);
        it.rig.server.set_priority(1, &[8], 1000.0).unwrap();
        it.frames.iter_mut().for_each(Vec::clear);
        it
    }

    fn play(&mut self, budget: f64, end: f64) {
        self.rig.server.set_budget(1, budget).unwrap();
        let tick = |server: &mut Server, tick: Tick| {
            [7, 8].into_iter().for_each(|id| place(server, id, Body::at(5.0 * tick.time)));
            for id in 10..250 {
                let noise = |axis| ((tick.number * 7919 + id * 31 + axis) as f32).sin() * 50.0;
                place(server, id as u64, Body { position: [0, 1, 2].map(noise), ..Body::at(0.0) });
            }
        };
        let Self { rig, frames } = self;
        rig.until(end, tick, |player| {
            frames.iter_mut().zip([7, 8]).for_each(|(frames, id)| frames.extend(player.seen(id)));
        });
    }

    /// How much further back crate 7 is drawn than crate 8.
    fn delay(&self) -> f64 {
        let [seldom, often] = self.frames.each_ref().map(|frames| frames[frames.len() - 1].time);
        often - seldom
    }
}

/// Leaves about two updates a second for each of the crowd.
const SHORT_BUDGET: f64 = 6000.0;

#[test]
fn an_entity_that_is_sent_seldom_gets_its_own_delay_and_the_rest_pay_nothing() {
    let mut game = Crowded::new();
    game.play(SHORT_BUDGET, 12.0);
    assert!(game.delay() > 0.3, "{}", game.delay());
    let [seldom, often] = &game.frames;
    assert_on(&seldom[seldom.len() - 400..], |time| 5.0 * time);
    assert_on(often, |time| 5.0 * time);
    assert!(game.rig.server.time() - often[often.len() - 1].time < 0.1);
}

#[test]
fn an_entitys_delay_glides_up_and_down_and_it_never_goes_back() {
    let mut game = Crowded::new();
    game.play(SHORT_BUDGET, 10.0);
    assert!(game.delay() > 0.3, "{}", game.delay());
    let settled = game.frames[0].len();
    game.play(f64::INFINITY, 18.0);
    assert_eq!(game.delay(), 0.0);
    let places = positions(&game.frames[0]);
    assert!(places.is_sorted());
    // No delay can foresee the first long gap, so that one is faded.
    assert!(largest_step(&places) < 0.3 && largest_step(&places[settled..]) < 1.5 * 5.0 / 144.0);
}

#[test]
fn a_hitch_loses_no_snapshot_of_an_entity_with_a_delay() {
    for hitch in [0.4, 1.5, 3.0] {
        let mut game = Crowded::new();
        game.play(SHORT_BUDGET, 9.0);
        game.rig.player(1).is_suspended = true;
        game.play(SHORT_BUDGET, 9.0 + hitch);
        game.rig.player(1).is_suspended = false;
        game.frames.iter_mut().for_each(Vec::clear);
        game.play(SHORT_BUDGET, 11.0 + hitch);
        let [seldom, often] = &game.frames;
        assert_on(often, |time| 5.0 * time);
        // Updates cost more while none is acknowledged, so a gap may outgrow the delay a little.
        assert!(seldom.iter().all(|seen| (seen.body.x() - 5.0 * seen.time).abs() < 0.6));
        let client = &game.rig.player(1).client;
        let (stats, snapshots) = (client.stats(), client.interpolator_stats(CRATE).unwrap());
        assert_eq!((stats.packets_ignored, snapshots.too_old, snapshots.rejected), (0, 0, 0));
    }
}

#[test]
fn an_event_a_spawn_and_a_despawn_each_come_once_when_playback_reaches_them() {
    let mut rig = buffered();
    rig.server.add(CRATE, 1, None, Body::at(1.0));
    rig.player(1).set_link(STEADY.with_duplication(0.5));
    rig.until(4.0, |_, _| {}, |player| player.events.clear());
    let tick = |server: &mut Server, tick: Tick| {
        if tick.number == 300 {
            server.broadcast_event(None, CHAT, None, b"now").unwrap();
            server.add(CRATE, 2, None, Body::at(2.0));
            server.despawn(1).unwrap();
        }
    };
    rig.until(6.0, tick, |player| {
        let has_come = player.frame.view.render_time >= 5.0;
        assert_eq!(player.events.len(), if has_come { 3 } else { 0 });
        assert_eq!([1, 2].map(|id| player.drawn(id).is_some()), [!has_come, has_come]);
    });
    assert!(rig.player(1).events.iter().all(|(event, _)| event.time == 5.0));
}

#[test]
fn a_late_packet_of_an_old_entity_never_blends_with_the_new_one_in_its_slot() {
    let schema = schema_with(&SchemaConfig::default(), |_, kind| kind.max_entities = 1);
    let mut rig = Rig::watching(&schema, ClientConfig::default());
    rig.player(1).down.set_conditions(STEADY.with_reordering(0.3, 0.7)).unwrap();
    // Each life lasts half a second, 100 m from the last.
    let tick = |server: &mut Server, tick: Tick| {
        if tick.number % 30 == 0 && server.entity(7).is_ok() {
            server.despawn(7).unwrap();
        }
        let life = tick.number / 30;
        place(server, 7, Body { tag: life as u32, ..Body::at(100.0 * life as f64 + tick.time) });
    };
    let mut lives = Vec::new();
    rig.until(20.0, tick, |player| {
        if let Some(body) = player.drawn(7) {
            let since_spawn = body.x() - 100.5 * f64::from(body.tag);
            assert!((-0.01..0.51).contains(&since_spawn), "{body:?}");
            lives.push(body.tag);
        }
    });
    lives.dedup();
    assert!(lives.len() > 30 && lives.is_sorted());
}

#[test]
fn a_crate_that_has_long_rested_appears_at_rest_when_it_is_shown() {
    let schema = schema_with(&SchemaConfig::default(), |_, kind| kind.starts_hidden = true);
    let mut rig = Rig::watching(&schema, ClientConfig::default());
    rig.frame_time = 1.0 / 30.0;
    let path = |time: f64| Body::at(time.min(40.0));
    assert!(rig.trace(path, &[(STEADY, 105.0)]).is_empty());
    rig.server.set_visible(1, &[7], true).unwrap();
    let frames = rig.trace(path, &[(STEADY, 107.0)]);
    assert_on(&frames, |_| 40.0);
    assert!(frames.iter().all(|seen| seen.state == State::Resting));
}

#[test]
fn an_entity_passes_to_an_owner_on_another_link_with_no_step_for_a_third() {
    let mut rig = watching();
    rig.join(2, Conditions::steady(0.01));
    rig.join(3, Conditions::steady(0.09));
    rig.server.add(PUPPET, 7, Some(2), Body::at(0.0));
    rig.wait(3.0);
    let mut places = Vec::new();
    for owner in [2, 3, 2] {
        rig.server.set_owner(7, Some(owner)).unwrap();
        rig.run(
            2.0,
            |_, _| {},
            |player| {
                let Some(body) = player.drawn(7) else { return };
                if player.id == 1 {
                    places.push(body.x());
                } else if player.client.entity(7).unwrap().control == Control::Owned {
                    player
                        .client
                        .set_state(7, bytes_of(&Body::at(body.x() + 5.0 / 144.0)))
                        .unwrap();
                }
            },
        );
    }
    assert!(places[places.len() - 1] > 25.0);
    assert!(largest_step(&places) < 2.5 * 5.0 / 144.0, "{}", largest_step(&places));
}

#[test]
fn an_owners_event_about_its_entity_waits_on_the_owners_clock_and_fires() {
    let mut rig = watching();
    rig.server.add(PUPPET, 7, Some(1), Body::at(0.0));
    rig.wait(1.0);
    rig.player(1).client.send_event(CHAT, Some(7), b"wave").unwrap();
    rig.wait(0.3);
    let senders: Vec<_> =
        rig.heard(EventType::Game).iter().map(|event| (event.client, event.entity)).collect();
    assert_eq!(senders, [(Some(1), Some(7))]);
}

#[test]
fn a_stream_that_stalls_at_128_snapshots_a_second_keeps_what_playback_needs() {
    let mut config = SchemaConfig::default();
    (config.tick_rate, config.send_rate) = (TickRate::new(128, 1).unwrap(), 128.0);
    let mut rig = Rig::watching(&schema_with(&config, |_, _| {}), ClientConfig::default());
    // One packet in fifty is sent again after 200 ms, and holds up the rest.
    let resent = Conditions::steady(0.23);
    let link = (400..4000)
        .map(|nth| (if nth % 50 == 0 { resent } else { STEADY }, f64::from(nth) / 128.0));
    let frames = rig.trace(running(5.0), &link.collect::<Vec<_>>());
    let settled = &frames[frames.len() / 4..];
    let smooth = settled.iter().filter(|seen| seen.state == State::Interpolating).count();
    assert!(smooth * 100 > settled.len() * 99, "{smooth} of {}", settled.len());
}
