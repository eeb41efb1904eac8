//! With no fading on screen, the server works out what a player drew, whatever the entity did.

use bytemuck::bytes_of_mut;
use tickline::TickRate;
use tickline::link::Conditions;
use tickline::replication::*;

use crate::rig::*;
use crate::trace::*;

const CRATES: u64 = 40;

/// Each crate in turn runs on a curve, rests, teleports and vanishes, on a period of its own.
fn state_of(id: u64, time: f64) -> Option<Body> {
    let laps = time / (2.0 + 0.13 * id as f64) + 0.37 * id as f64;
    let (lap, phase) = (laps as u32, laps.fract());
    let x = 3.0 * (9.0 * phase.min(0.6)).sin() + f64::from(lap % 3) * 20.0;
    (!lap.is_multiple_of(4) || phase > 0.3).then_some(Body { teleports: lap, ..Body::at(x) })
}

#[derive(Debug, Default)]
struct Count {
    judged: usize,
    wrong: usize,
}

/// The player fires in every third frame, and says where it saw one of the crates.
fn play(tick_rate: u32, send_rate: f64, frame_rate: f64, budget: f64, link: Conditions) -> Count {
    let mut config = SchemaConfig::default();
    (config.tick_rate, config.send_rate) = (TickRate::new(tick_rate, 1).unwrap(), send_rate);
    let mut settings = ServerConfig::default();
    settings.budget = budget;
    let mut rig = Rig::new(&schema_with(&config, |_, kind| kind.fade_time = 0.0), &settings);
    rig.frame_time = frame_rate.recip();
    rig.join(1, link);
    let (mut count, mut frames) = (Count::default(), 0_u64);
    let tick = |server: &mut Server, tick: Tick| {
        for id in 0..CRATES {
            match state_of(id, tick.time) {
                Some(body) => place(server, id, body),
                None => drop(server.despawn(id)),
            }
        }
        let (mut input, mut body) = (Input::default(), Body::default());
        if server.input(1, bytes_of_mut(&mut input)).is_ok() && input.buttons == FIRE {
            let [id, seen, _] = input.aim;
            let picture = server.picture(1, None).unwrap();
            // One that has been despawned can be hit, but no longer named.
            if let Ok(is_drawn) = picture.state(id as u64, bytes_of_mut(&mut body)) {
                count.judged += 1;
                count.wrong += usize::from(!is_drawn || (body.position[0] - seen).abs() > 1e-3);
            }
        }
    };
    rig.run(30.0, tick, |player| {
        frames += 1;
        let id = frames % CRATES;
        let seen = player.seen(id).filter(|_| frames.is_multiple_of(3) && player.frame.settled);
        player.input.buttons = u32::from(seen.is_some());
        seen.inspect(|seen| player.input.aim = [id as f32, seen.body.position[0], 0.0]);
    });
    count
}

#[test]
fn crates_that_run_rest_teleport_and_vanish_are_judged_where_they_were_drawn() {
    for (tick_rate, send_rate, frame_rate) in
        [(60, 30.0_f64, 60.0), (30, 10.0, 72.0), (128, 64.0, 90.0)]
    {
        // An overtaken snapshot may come after the picture, yet be acknowledged before the shot.
        for (budget, link, percent) in
            [(1e6, STEADY, 0), (1e6, ROUGH, 1), (100.0, STEADY, 1), (100.0, ROUGH, 4)]
        {
            let count = play(tick_rate, send_rate, frame_rate, budget * send_rate.max(30.0), link);
            let is_fair = count.judged > 400 && count.wrong * 100 <= count.judged * percent;
            assert!(is_fair, "{count:?} at {tick_rate} Hz, budget {budget}, over {link:?}");
        }
    }
}
