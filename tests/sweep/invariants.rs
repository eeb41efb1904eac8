//! What must hold in every game.
//!
//! A game's *twin* has the same machines, link and luck, but no trouble. On a rough link even
//! untroubled clients differ by chance, so a game that is unlike its twin is held against the range
//! of a number of *fresh* clients.

use std::ops::Range;

use tickline::rewind::RewindConfig;

use crate::netcode::Netcode;
use crate::record::{Moment, Record, times};
use crate::scenario::{Scenario, Trouble};
use crate::world::World;

/// Seconds from the end of a trouble until inputs are on time, and until the buffers are back
/// after one that was not the link's.
const RECOVERY: f64 = 5.0;
const LINK_RECOVERY: f64 = 60.0;
const CLOSE: f64 = 0.02;
/// For how long the game is watched after `RECOVERY`.
const WATCH: f64 = 4.0;
const FRESH_CLIENTS: u64 = 256;
/// Buffers are averaged over this many seconds.
const GLANCE: f64 = 0.5;

type Check = Result<(), String>;

fn require(holds: bool, complaint: impl FnOnce() -> String) -> Check {
    if holds { Ok(()) } else { Err(complaint()) }
}

/// Plays a game, and gives the seconds that its buffers took to recover, or what it broke.
pub fn play<N: Netcode>(scenario: Scenario) -> Result<f64, String> {
    let after = scenario.end + RECOVERY..scenario.end + RECOVERY + WATCH;
    let mut game = World::<N>::played(scenario, after.end);
    let mut twin = World::<N>::played(scenario.twin(), after.end);
    inputs_are_on_time(&game, &twin, after.clone())?;
    the_game_moves(&scenario, &game.record, after.clone())?;
    starvation_is_reported(&game.record, after.clone())?;
    honest_shots_stand(&game.record, after.clone())?;
    forged_shots_are_clamped(&game, &twin, after)?;
    let recovery = buffers_recover(&mut game, &mut twin)?;
    no_time_steps_back(&game)?;
    Ok(recovery)
}

/// Half join as the trouble ends, the first of them with the game's own luck. Half have been there
/// from the start, and meet the game's luck from then on, each with a past of its own.
fn fresh_clients<N: Netcode>(game: &World<N>, until: f64) -> impl Iterator<Item = Record> {
    (0..FRESH_CLIENTS).map(move |number| {
        let seed = game.scenario.seed ^ number << 32;
        match number % 2 {
            0 => World::<N>::played(Scenario { seed, ..game.scenario.newcomer() }, until).record,
            _ => World::played_beside(game, seed, until).record,
        }
    })
}

pub fn no_time_steps_back<N: Netcode>(game: &World<N>) -> Check {
    let mut resets = 0;
    for (from, to) in game.record.steps(0.0..f64::INFINITY).filter(|(from, _)| from.started) {
        let is_reset = (from.generation, from.clock_id) != (to.generation, to.clock_id);
        resets += u32::from(is_reset);
        let is_onward = times(from).iter().zip(times(to)).all(|(from, to)| to >= *from);
        require(is_reset || is_onward, || format!("step back: {from:?} to {to:?}"))?;
    }
    let Scenario { trouble, start, end, .. } = game.scenario;
    let allowed = match trouble {
        Trouble::Restart(_) | Trouble::Reconnect(_) => 1..=1,
        Trouble::Suspension { .. } if N::TIMES_OUT && end - start > 13.0 => 0..=1,
        _ => 0..=0,
    };
    require(allowed.contains(&resets), || format!("resets: {resets}"))
}

/// The automatic policy lets some inputs come late on a rough link, most of all on a stream.
fn inputs_are_on_time<N: Netcode>(game: &World<N>, twin: &World<N>, span: Range<f64>) -> Check {
    let (late, usual) = (game.record.late(span.clone()), twin.record.late(span.clone()));
    let is_usual = late <= usual + 0.03
        || fresh_clients(game, span.end).any(|it| late <= it.late(span.clone()) + 0.03);
    let most = if game.scenario.is_stream && game.scenario.loss > 0.0 { 0.4 } else { 0.15 };
    require(is_usual && late < most, || format!("late: {late:.3}, twin {usual:.3}"))
}

/// The player is simulated, and the entities are drawn where playback stands.
fn the_game_moves(scenario: &Scenario, game: &Record, span: Range<f64>) -> Check {
    let ticks: u32 = game.frames.during(span.clone()).map(|m| m.picture.simulated).sum();
    let share = f64::from(ticks) / (WATCH * f64::from(scenario.tick_rate) * (1.0 + scenario.skew));
    require(share > 0.8, || format!("simulated: {share:.2} of the ticks"))?;
    let astray = game.frames.share(span, Moment::is_astray);
    require(astray < 0.01, || format!("astray: in {astray:.3} of the frames"))
}

fn starvation_is_reported(game: &Record, after: Range<f64>) -> Check {
    [0.0..after.end, after].into_iter().try_for_each(|span| {
        let shown = game.frames.share(span.clone(), |moment| moment.picture.starved != 0);
        let reported = game.reported_starvation(span.clone());
        let agree = (shown - reported).abs() < 0.01 + 0.1 * shown;
        require(agree, || {
            format!("starvation: {shown:.3} shown, {reported:.3} reported in {span:.1?}")
        })
    })
}

fn honest_shots_stand(game: &Record, span: Range<f64>) -> Check {
    let max_rewind = RewindConfig::default().max_rewind;
    let mut within_reach = game.ticks.during(span).filter(|tick| tick.honest_age < max_rewind);
    let clamped = within_reach.find(|tick| tick.honest_error > 1e-3);
    clamped.map_or(Ok(()), |tick| Err(format!("clamped: {tick:.3?}")))
}

fn forged_shots_are_clamped<N: Netcode>(
    game: &World<N>,
    twin: &World<N>,
    after: Range<f64>,
) -> Check {
    let RewindConfig { max_rewind, link_margin, .. } = RewindConfig::default();
    let furthest = game.record.ticks.worst(0.0..after.end, |tick| tick.forged_age);
    require(furthest < max_rewind + 1e-6, || format!("granted: {furthest:.3} s"))?;
    // Only a link that stalls earns more than the margin and a send.
    let Scenario { loss, timer_step, tick_rate, ticks_per_send, .. } = twin.scenario;
    let margin = link_margin + f64::from(ticks_per_send) / f64::from(tick_rate);
    let gain = twin.record.ticks.worst(after, |tick| tick.forged_age - tick.honest_age);
    let may_stall = loss > 0.0 || timer_step > 0.02;
    require(may_stall || gain < margin, || format!("granted: {gain:.3} s more than honest"))
}

fn buffers(record: &Record, from: f64) -> [f64; 2] {
    [Moment::delay, Moment::lead].map(|figure| record.frames.mean(from..from + GLANCE, figure))
}

fn buffers_recover<N: Netcode>(game: &mut World<N>, twin: &mut World<N>) -> Result<f64, String> {
    let Scenario { trouble, end, .. } = game.scenario;
    let limit = if trouble.is_the_links() { LINK_RECOVERY } else { RECOVERY };
    let mut close_since = None;
    for seconds in (0..=(limit / GLANCE) as u32).map(|glances| f64::from(glances) * GLANCE) {
        let [ours, usual] = [&mut *game, &mut *twin].map(|world| {
            world.run_until(end + seconds + GLANCE);
            buffers(&world.record, end + seconds)
        });
        let is_close = (0..2).all(|buffer| (ours[buffer] - usual[buffer]).abs() < CLOSE);
        close_since = close_since.or(Some(seconds)).filter(|_| is_close);
        if let Some(since) = close_since.filter(|_| seconds >= RECOVERY) {
            return Ok(since);
        }
    }
    let [ours, usual] = [&game.record, &twin.record].map(|record| buffers(record, end + limit));
    let mut ranges = usual.map(|usual| usual - CLOSE..usual + CLOSE);
    for fresh in fresh_clients(game, end + limit + GLANCE) {
        for (range, seconds) in ranges.iter_mut().zip(buffers(&fresh, end + limit)) {
            *range = range.start.min(seconds - CLOSE)..range.end.max(seconds + CLOSE);
        }
        if ranges.iter().zip(&ours).all(|(range, ours)| range.contains(ours)) {
            return Ok(limit);
        }
    }
    Err(format!("recovery: delay and lead are {ours:.3?}, not in {ranges:.3?}"))
}
