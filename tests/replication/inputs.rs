//! Inputs on their way to the server, and the prediction that runs on them.

use std::collections::BTreeMap;

use bytemuck::{bytes_of, bytes_of_mut};
use tickline::TickRate;
use tickline::clock::{InputDelay, Span};
use tickline::input::InputSource;
use tickline::link::Conditions;
use tickline::replication::*;

use crate::rig::*;
use crate::trace::*;

/// Player 1's input of each tick, at both ends.
#[derive(Default)]
struct Log {
    taken: BTreeMap<i64, (Input, InputSource)>,
    predicted: BTreeMap<i64, Input>,
    /// Whether the player's input is different in every frame.
    fidgets: bool,
}

impl Script for Log {
    fn tick(&mut self, server: &mut Server, tick: Tick) {
        let mut input = Input::default();
        let source = server.input(1, bytes_of_mut(&mut input)).unwrap().source;
        assert!(self.taken.insert(tick.number, (input, source)).is_none());
    }

    fn predict(&mut self, _: &mut Player, tick: Tick, input: Input) {
        let earlier = self.predicted.insert(tick.number, input);
        assert!(earlier.is_none_or(|earlier| tick.is_replay && earlier == input));
    }

    fn draw(&mut self, player: &mut Player) {
        player.input.walk += if self.fidgets { 0.001 } else { 0.0 };
    }
}

impl Log {
    fn presses(&self) -> [Vec<i64>; 2] {
        let predicted = self.predicted.iter().filter(|(_, input)| input.buttons == FIRE);
        let taken = self.taken.iter().filter(|(_, (input, _))| input.buttons == FIRE);
        [predicted.map(|(tick, _)| *tick).collect(), taken.map(|(tick, _)| *tick).collect()]
    }

    /// The ticks that both ends have played.
    fn shared(&self) -> impl Iterator<Item = (i64, Input, (Input, InputSource))> {
        self.predicted.iter().filter_map(|(tick, own)| Some((*tick, *own, *self.taken.get(tick)?)))
    }
}

fn with_avatar(schema: &Schema) -> Rig {
    let mut rig = Rig::watching(schema, ClientConfig::default());
    rig.server.add(AVATAR, 1, Some(1), Body::at(0.0));
    rig.wait(1.0);
    rig
}

/// Holds the trigger for one frame.
fn press(rig: &mut Rig, log: &mut Log) {
    rig.player(1).input.buttons = FIRE;
    rig.play(0.0, log);
    rig.player(1).input.buttons = 0;
}

#[test]
fn an_input_that_comes_twice_is_used_once_and_a_missing_one_is_a_flagged_repeat() {
    let (mut rig, mut log) = (with_avatar(&schema()), Log { fidgets: true, ..Log::default() });
    for (link, seconds) in [(STEADY.with_duplication(1.0), 1.0), (OUTAGE, 0.1), (STEADY, 1.0)] {
        rig.player(1).up.set_conditions(link).unwrap();
        rig.play(seconds, &mut log);
    }
    let mut repeats = 0;
    for (tick, own, (input, source)) in log.shared() {
        let is_repeat = source == InputSource::Repeated;
        assert_eq!(input, if is_repeat { log.taken[&(tick - 1)].0 } else { own }, "{source:?}");
        repeats += usize::from(is_repeat);
    }
    assert!((3..=8).contains(&repeats), "{repeats}");
}

#[test]
fn a_changing_input_delay_gives_each_tick_one_input_and_rewrites_none() {
    let (mut rig, mut log) = (with_avatar(&schema()), Log { fidgets: true, ..Log::default() });
    let before = rig.player(1).rollbacks;
    for ticks in [2.0, 4.0, 1.0] {
        rig.player(1).client.set_input_delay(InputDelay::new(Span::Ticks(ticks), None)).unwrap();
        rig.play(2.0, &mut log);
        let frame = rig.player(1).frame;
        assert!((frame.input_time - frame.predicted_time - ticks / 60.0).abs() < 1e-6);
    }
    let ticks: Vec<_> = log.shared().map(|(tick, ..)| tick).collect();
    assert!(ticks.len() > 340 && ticks.windows(2).all(|pair| pair[1] == pair[0] + 1));
    assert!(log.shared().all(|(_, own, taken)| taken == (own, InputSource::Player)));
    assert_eq!(rig.player(1).rollbacks, before);
}

#[test]
fn a_short_press_is_one_press_between_ticks_in_a_long_frame_and_before_repeats() {
    let mut config = SchemaConfig::default();
    config.tick_rate = TickRate::new(20, 1).unwrap();
    for (frame_time, link) in [(0.007, STEADY), (0.16, STEADY), (0.007, OUTAGE)] {
        let (mut rig, mut log) = (with_avatar(&schema_with(&config, |_, _| {})), Log::default());
        rig.frame_time = frame_time;
        rig.wait(5.0);
        press(&mut rig, &mut log);
        while log.presses()[0].is_empty() {
            rig.play(0.0, &mut log);
        }
        rig.player(1).up.set_conditions(link).unwrap();
        rig.play(1.0, &mut log);
        let [predicted, taken] = log.presses();
        assert!(predicted.len() == 1 && taken == predicted, "{predicted:?} {taken:?}");
    }
}

#[test]
fn a_press_that_misses_its_tick_is_delivered_once_with_the_next_input_in_time() {
    let (mut rig, mut log) = (with_avatar(&schema()), Log::default());
    rig.player(1).up.set_conditions(OUTAGE).unwrap();
    press(&mut rig, &mut log);
    rig.play(0.15, &mut log);
    rig.player(1).up.set_conditions(STEADY).unwrap();
    rig.play(1.0, &mut log);
    let [predicted, taken] = log.presses();
    let mut later = log.taken.range(predicted[0]..);
    let (next, (_, source)) = later.find(|(_, it)| it.1 != InputSource::Repeated).unwrap();
    assert!(*next > predicted[0] && taken == [*next] && *source == InputSource::Carried);
}

#[test]
fn prediction_starts_afresh_on_a_younger_server() {
    let mut config = ServerConfig::default();
    config.start_time = 3600.0;
    let mut rig = Rig::new(&schema(), &config);
    rig.join(1, Conditions::steady(0.075)).input.walk = 2.0;
    for start in [500.0, 0.0] {
        rig.server.add(AVATAR, 1, Some(1), Body::at(start));
        rig.wait(3.0);
        let before = rig.player(1).rollbacks;
        rig.wait(1.0);
        let lead = rig.player(1).drawn(1).unwrap().x() - rig.server.body(1).x();
        assert!((0.1..0.4).contains(&lead) && rig.server.body(1).x() > start + 6.0, "{lead}");
        assert_eq!(rig.player(1).rollbacks, before);
        rig.restart();
    }
}

/// Entity 2 teleports every tenth tick. The client foresees half of those.
struct Blinking(Vec<f64>);

impl Script for Blinking {
    fn tick(&mut self, server: &mut Server, tick: Tick) {
        let body = server.body(2);
        server
            .put(2, Body { teleports: body.teleports + u32::from(tick.number % 10 == 0), ..body });
    }

    fn predict(&mut self, player: &mut Player, tick: Tick, _: Input) {
        let mut body = Body::default();
        player.client.state(2, bytes_of_mut(&mut body)).unwrap();
        body.teleports += u32::from(tick.number % 20 == 0);
        player.client.set_state(2, bytes_of(&body)).unwrap();
    }

    fn draw(&mut self, player: &mut Player) {
        self.0.push(player.drawn(1).unwrap().x());
    }
}

#[test]
fn a_key_of_one_predicted_entity_does_not_freeze_another() {
    let mut rig = with_avatar(&schema());
    rig.server.add(AVATAR, 2, Some(1), Body::at(0.0));
    rig.player(1).input.walk = 5.0;
    rig.wait(1.0);
    let mut script = Blinking(Vec::new());
    rig.play(2.0, &mut script);
    assert!(rig.player(1).drawn(2).unwrap().teleports >= 11 && rig.player(1).rollbacks >= 6);
    for pair in script.0.windows(2) {
        assert!(((pair[1] - pair[0]) * 144.0 - 5.0).abs() < 0.25, "{pair:?}");
    }
}

#[test]
fn a_correction_in_a_frame_with_no_tick_is_told_by_the_next_tick() {
    // Input delay takes the whole round trip, so a correction seldom leaves a tick to replay.
    let mut config = ClientConfig::default();
    config.clock.input_delay = InputDelay::new(Span::Seconds(0.1), None);
    let mut rig = Rig::watching(&schema(), config);
    rig.server.add(AVATAR, 1, Some(1), Body::at(0.0));
    for shove in 1..=20 {
        rig.wait(0.41);
        let player = rig.player(1);
        // The first state is a rollback too, but no correction.
        assert_eq!([player.rollbacks.into(), player.client.stats().corrections + 1], [shove; 2]);
        rig.server.put(1, Body::at(shove as f64));
    }
}
