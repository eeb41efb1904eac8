//! A player at the controls, who never holds the stick still and aims at edges.

use std::f64::consts::TAU;

use glam::{DQuat, DVec3};

use super::machine::Dice;
use super::report::{Look, Report, Seen};
use super::world::{Aim, Ball, HITBOXES, Input, Player};

/// Shots pass this close to the edge of a hitbox, inside or out.
const EDGE: f64 = 0.01;
/// Mean seconds.
const BETWEEN_REVERSALS: f64 = 0.5;
/// Seconds into the game; until then the server has no past to rewind to.
const FIRST_SHOT: f64 = 0.1;
const EYE: DVec3 = DVec3::new(0.0, 1.6, 0.0);

/// Another player, as this one sees it.
pub struct Other {
    pub id: usize,
    pub player: Player,
    pub look: Look,
}

#[derive(Default)]
pub struct Hands {
    id: usize,
    between_shots: f64,
    heading: f64,
    turn_rate: f64,
    last_time: f64,
    next_shot: f64,
    aim: Aim,
}

impl Hands {
    pub fn new(id: usize, between_shots: f64) -> Self {
        Self { id, between_shots, next_shot: FIRST_SHOT, ..Self::default() }
    }

    /// This frame's input, without a shot.
    pub fn steer(&mut self, time: f64, dice: &mut Dice) -> Input {
        let seconds = time - std::mem::replace(&mut self.last_time, time);
        if dice.happens(BETWEEN_REVERSALS, seconds) {
            self.heading = (self.heading + TAU / 2.0 + dice.between(-0.5, 0.5)) % TAU;
            self.turn_rate = dice.between(-TAU, TAU);
        }
        let push = dice.between(0.7, 0.999);
        let stick = [self.heading.cos(), self.heading.sin()].map(|part| (part * push) as f32);
        Input { aim: self.aim, stick, turn: (self.turn_rate * seconds) as f32, fire: 0 }
    }

    pub fn is_ready(&self) -> bool {
        self.last_time >= self.next_shot
    }

    /// Fires at someone on the screen, and notes what the screen says of the shot.
    pub fn shoot(
        &mut self,
        me: &Player,
        others: &[Other],
        dice: &mut Dice,
        input: &mut Input,
        report: &mut Report,
    ) {
        let Some(target) = others.get(dice.below(others.len())) else { return };
        let hitbox = dice.below(HITBOXES.len());
        let ball = target.player.hitbox(hitbox);
        let Some(aim) = graze(DVec3::from(me.position) + EYE, &ball, dice) else { return };

        // With anything else in the line of fire, the verdict would not hang on this edge.
        let balls =
            others.iter().flat_map(|other| (0..HITBOXES.len()).map(|i| other.player.hitbox(i)));
        if balls.filter(|ball| ball.clearance(&aim) <= EDGE).count() != 1 {
            return;
        }
        assert!(ball.clearance(&aim).abs() <= EDGE);
        let verdict = (ball.clearance(&aim) < 0.0).then_some((target.id, hitbox));
        let shot = report.note_shot(Seen { shooter: self.id, verdict, look: target.look });
        self.aim = Aim { shot, ..aim };
        (input.aim, input.fire) = (self.aim, 1);
        self.next_shot = self.last_time + self.between_shots * dice.between(2.0, 4.0) / 3.0;
    }
}

/// A shot from `origin` at a random point near the outline of `ball`, unless that is point-blank.
fn graze(origin: DVec3, ball: &Ball, dice: &mut Dice) -> Option<Aim> {
    let (forward, distance) = (ball.center - origin).normalize_and_length();
    let sine = (ball.radius + dice.between(-EDGE, EDGE) * 0.999) / distance;
    let side =
        DQuat::from_axis_angle(forward, dice.between(0.0, TAU)) * forward.any_orthonormal_vector();
    let direction = forward * (1.0 - sine * sine).sqrt() + side * sine;
    (distance > 1.0).then(|| Aim { origin: origin.into(), direction: direction.into(), shot: 0 })
}
