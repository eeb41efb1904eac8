//! Records what a player draws of one entity, frame by frame.

use tickline::layout::{Field, Layout};
use tickline::link::Conditions;
use tickline::replication::*;
use tickline::snapshot::State;

use crate::rig::*;

/// The seconds between snapshots.
pub const SEND: f64 = 1.0 / 30.0;
pub const OUTAGE: Conditions = STEADY.with_loss(1.0, 1.0);
/// The most that rounding moves a position.
pub const ROUNDING: f64 = 0.0051;

#[derive(Clone, Copy, Debug)]
pub struct Seen {
    /// The server time that `body` belongs to.
    pub time: f64,
    pub state: State,
    pub body: Body,
}

impl Player {
    pub fn seen(&mut self, id: u64) -> Option<Seen> {
        let EntityInfo { time, playback: state, .. } = self.client.entity(id)?;
        Some(Seen { time, state, body: self.drawn(id)? })
    }
}

impl Rig {
    /// Player 1, at 144 frames a second, has settled by server time 3.
    pub fn watching(schema: &Schema, config: ClientConfig) -> Self {
        let mut rig = Self::new(schema, &ServerConfig::default());
        rig.frame_time = 1.0 / 144.0;
        rig.join_with(1, STEADY, config);
        rig.until(3.0, |_, _| {}, |_| {});
        rig
    }

    /// Plays until the server's time has reached `end`.
    pub fn until(
        &mut self,
        end: f64,
        mut tick: impl FnMut(&mut Server, Tick),
        mut draw: impl FnMut(&mut Player),
    ) {
        while self.server.clock().frame().server_time < end {
            self.run(0.0, &mut tick, &mut draw);
        }
    }

    /// Moves crate 7 along `path`, with player 1's downlink in each condition until its time.
    pub fn trace(&mut self, path: impl Fn(f64) -> Body, link: &[(Conditions, f64)]) -> Vec<Seen> {
        let mut frames = Vec::new();
        for &(conditions, end) in link {
            self.player(1).down.set_conditions(conditions).unwrap();
            let tick = |server: &mut Server, tick: Tick| place(server, 7, path(tick.time));
            self.until(end, tick, |player| frames.extend(player.seen(7)));
        }
        frames
    }
}

/// Moves a crate, or spawns it.
pub fn place(server: &mut Server, id: u64, body: Body) {
    match server.entity(id) {
        Ok(_) => server.put(id, body),
        Err(_) => server.add(CRATE, id, None, body),
    }
}

/// A game whose crates have these fields.
pub fn schema_of(fields: &[Field]) -> Schema {
    let mut schema = Schema::new(&SchemaConfig::default()).unwrap();
    let layout = Layout::new(size_of::<Body>(), fields).unwrap();
    schema.set_input(&Default::default(), size_of::<Input>(), &[]).unwrap();
    for mode in [Mode::Interpolated, Mode::Predicted] {
        schema.add_kind(&layout, &KindConfig::new(mode)).unwrap();
    }
    schema
}

/// `before` until `time`, and `after` from then on.
pub fn switching(time: f64, before: Body, after: Body) -> impl Fn(f64) -> Body {
    move |now| if now < time - 1e-6 { before } else { after }
}

/// A 60 ms round trip that holds every packet for the first `length` seconds of each `period`.
pub fn stalling(now: f64, period: f64, length: f64) -> Conditions {
    Conditions::steady(0.03 + (length - now.rem_euclid(period)).max(0.0))
}

#[track_caller]
pub fn assert_on(frames: &[Seen], truth: impl Fn(f64) -> f64) {
    assert!(frames.len() > 20, "{} frames", frames.len());
    for seen in frames {
        assert!((seen.body.x() - truth(seen.time)).abs() < ROUNDING, "{seen:?}");
    }
}

pub fn positions(frames: &[Seen]) -> Vec<f64> {
    frames.iter().map(|seen| seen.body.x()).collect()
}
