//! Assertions that name the game in which they failed.

use std::ops::Range;

use crate::netcode::Netcode;
use crate::record::Moment;
use crate::scenario::Scenario;
use crate::world::World;

#[track_caller]
pub fn assert_under(figure: f64, limit: f64, what: &str, scenario: &Scenario) {
    assert!(figure < limit, "{what} is {figure:.4}, not under {limit:.4}, in {scenario}");
}

/// Delay, lead and the server's time are within 20 ms of an untroubled twin's.
#[track_caller]
pub fn assert_normal<N: Netcode>(game: &World<N>, span: Range<f64>) {
    let twin = World::<N>::played(game.scenario.twin(), span.end);
    let figures =
        [("delay", Moment::delay as fn(&_) -> _), ("lead", Moment::lead), ("error", Moment::error)];
    let applies = |what| what != "lead" || game.scenario.sends_inputs;
    for (what, figure) in figures.into_iter().filter(|(what, _)| applies(*what)) {
        let [ours, usual] = [game, &twin].map(|it| it.record.frames.mean(span.clone(), figure));
        assert_under((ours - usual).abs(), 0.02, what, &game.scenario);
    }
}
