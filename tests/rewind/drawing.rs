//! A real clock and interpolator behind a bad link: the server rewinds to the very pose drawn.

use std::mem::offset_of;

use bytemuck::{Pod, Zeroable, bytes_of, bytes_of_mut};
use glam::{DQuat, DVec3};
use tickline::clock::{Clock, ClockConfig};
use tickline::layout::{Field, FieldKind, Layout};
use tickline::link::{Conditions, Link};
use tickline::rewind::{Body, Claim, DrawnAs, Pose};
use tickline::snapshot::{EntityConfig, Interpolator, InterpolatorConfig, State};

use crate::stage::*;

#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
struct Payload {
    position: [f64; 3],
    rotation: [f64; 4],
    velocity: [f64; 3],
    spin: [f64; 3],
    teleports: u64,
}

/// Circles at 9 m/s, tumbling, and teleports every 97 ticks.
fn truth(tick: i64) -> Payload {
    let (time, teleports) = (tick as f64 / 60.0, tick as u64 / 97);
    let ((sin, cos), spin) = ((time * 3.0).sin_cos(), DVec3::new(1.0, 4.0, -2.0));
    Payload {
        position: [3.0 * cos + 50.0 * teleports as f64, 3.0 * sin, 0.0],
        rotation: DQuat::from_scaled_axis(spin * time).into(),
        velocity: [-9.0 * sin, 9.0 * cos, 0.0],
        spin: spin.into(),
        teleports,
    }
}

#[derive(Clone, Copy)]
struct Setup {
    drawn: fn([f64; 3]) -> DrawnAs,
    /// The target is in one snapshot of this many.
    every: i64,
    delay: f64,
    loss: f64,
}

const SHARED_STREAM: Setup = Setup { drawn: |_| DrawnAs::Linear, every: 1, delay: 0.0, loss: 0.1 };

impl Setup {
    fn client(self) -> Interpolator {
        let field = |plain: Field, velocity| match (self.drawn)([0.0; 3]) {
            DrawnAs::Extrapolated => plain.with_extrapolation(),
            DrawnAs::ByVelocity(_) => plain.with_velocity(velocity),
            DrawnAs::Hermite(_) => plain.with_velocity(velocity).with_hermite(),
            _ => plain,
        };
        let rotation = Field::new(offset_of!(Payload, rotation), FieldKind::QuatF64, 1);
        let fields = [
            field(Field::new(0, FieldKind::F64, 3), offset_of!(Payload, velocity)),
            field(rotation, offset_of!(Payload, spin)),
            Field::new(offset_of!(Payload, teleports), FieldKind::Bytes, 8).as_key(),
        ];
        let layout = Layout::new(size_of::<Payload>(), &fields).unwrap();
        let mut client = Interpolator::new(&InterpolatorConfig::default(), &layout).unwrap();
        let mut entity = EntityConfig::default();
        entity.delay = self.delay;
        client.add(TARGET, &entity).unwrap();
        client
    }

    fn body(self, tick: i64) -> Body {
        let Payload { position, rotation, velocity, spin, teleports } = truth(tick);
        let mut body = Body::new(TARGET, Pose { position, rotation });
        (body.position_drawn, body.rotation_drawn) = ((self.drawn)(velocity), (self.drawn)(spin));
        (body.teleports, body.delay) = (teleports as u32, self.delay);
        body
    }

    /// Two minutes of 20 Hz snapshots. Each frame's view is claimed 100 ms after it was drawn.
    fn play(self) -> Tally {
        let conditions = Conditions::steady(0.075).with_jitter(0.01).with_loss(self.loss, 1.0);
        let mut link = Link::seeded(5, conditions).unwrap();
        let mut clock = Clock::new(&ClockConfig::default()).unwrap();
        let (mut client, mut rewind) = (self.client(), empty());
        let (mut shots, mut tally) = (Vec::new(), Tally::default());
        let carries_target = |tick: i64| tick % (3 * self.every) == 0;
        for tick in 0..7200 {
            play(&mut rewind, tick..=tick, |tick| vec![self.body(tick)]);
            if self.every > 1 && carries_target(tick) {
                rewind.mark_sent(None, &[TARGET]).unwrap();
            }
            let (now, mut packet) = (tick as f64 / 60.0, tick.to_le_bytes());
            if tick % 3 == 0 {
                link.send(now, &packet).unwrap();
            }
            while let Some(delivery) = link.receive(now, &mut packet).unwrap() {
                let sent = i64::from_le_bytes(packet);
                clock.feed_snapshot(delivery.arrived, delivery.sent, false).unwrap();
                if carries_target(sent) {
                    client.push(TARGET, delivery.sent, false, bytes_of(&truth(sent))).unwrap();
                }
            }
            let (frame, mut drawn) = (clock.advance(now).unwrap(), Payload::zeroed());
            client.advance(&[frame]).unwrap();
            client.sample(TARGET, bytes_of_mut(&mut drawn)).unwrap();
            shots.push((frame.view, drawn, client.bracket(TARGET).0));
            if tick < 120 {
                continue;
            }
            let (view, drawn, bracket) = shots[tick as usize - 6];

            let scene = rewind.scene(&Claim::new(tick, view, ROUND_TRIP)).unwrap();
            let pose = scene.pose(TARGET).unwrap();
            let turn =
                DQuat::from_array(pose.rotation) * DQuat::from_array(drawn.rotation).conjugate();
            let error =
                DVec3::from(pose.position).distance(drawn.position.into()) + turn.xyz().length();
            if scene.grant().clamp.is_some() {
                tally.clamped += 1;
            } else if bracket.is_fading {
                tally.fading += 1;
            } else if error > 1e-6 {
                tally.wrong += 1;
            } else if bracket.state == State::Interpolating {
                tally.blended += 1;
            } else {
                tally.starved += 1;
            }
        }
        tally
    }
}

/// Frames, by how the rewound pose compares with the drawn one.
#[derive(Debug, Default)]
struct Tally {
    blended: u32,
    starved: u32,
    /// The client was still fading out an error, which no view can tell of.
    fading: u32,
    clamped: u32,
    wrong: u32,
}

#[test]
fn the_shared_stream_is_exact_however_it_is_drawn() {
    let ways =
        [|_| DrawnAs::Linear, |_| DrawnAs::Extrapolated, DrawnAs::ByVelocity, DrawnAs::Hermite];
    for drawn in ways {
        let tally = Setup { drawn, ..SHARED_STREAM }.play();
        assert!(tally.wrong == 0 && tally.blended > 6000 && tally.starved > 20, "{tally:?}");
        assert!(tally.clamped < 30, "{tally:?}");
    }
}

#[test]
fn an_entity_sent_seldom_with_its_own_delay_is_exact_while_no_send_is_lost() {
    let tally = Setup { every: 4, delay: 0.2, loss: 0.0, ..SHARED_STREAM }.play();
    assert!(tally.wrong == 0 && tally.blended > 7000, "{tally:?}");
}
