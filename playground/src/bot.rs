//! A player that goes round the level, knowing only what its client draws.

use crate::level::{AVATAR_RADIUS, BOUNDS, CRATE, DECK, Point, distance};
use crate::report::Scene;
use crate::rules::Beam;
use crate::schema::{FIRE, Input, JUMP, PLAYERS};

/// Every so many shots are for the other player, if it is in sight.
const SHOTS_PER_SHOVE: usize = 4;

pub struct Bot {
    id: u64,
    is_outbound: bool,
    next_shot: f64,
    shots: usize,
    input: Input,
}

impl Bot {
    pub fn new(id: u64) -> Self {
        Self { id, is_outbound: false, next_shot: 0.0, shots: 0, input: Input::default() }
    }

    pub fn play(&mut self, now: f64, scene: &Scene) -> Input {
        let Some(avatar) = scene.figure(self.id) else { return Input::default() };
        let [x, y] = avatar.position;
        let walk = self.steer(x, y - AVATAR_RADIUS, scene);
        let is_at_crate =
            CRATE.grown(1.3).spans(x) && y < CRATE.top && (CRATE.left - x) * walk > 0.0;
        // A press counts once, so the button is let go in every other frame.
        let jumps = is_at_crate && self.input.buttons & JUMP == 0;
        self.input = Input { walk, buttons: if jumps { JUMP } else { 0 }, ..self.input };
        if now >= self.next_shot
            && let Some(aim) = self.choose_target(avatar.position, scene)
        {
            (self.input.aim, self.input.buttons) = (aim, self.input.buttons | FIRE);
            self.next_shot = now + if self.id == PLAYERS[0] { 1.1 } else { 1.7 };
            self.shots += 1;
        }
        self.input
    }

    /// Up by the lift, out along the deck, down the ledges and back through the door.
    fn steer(&mut self, x: f32, feet: f32, scene: &Scene) -> f32 {
        if feet > DECK.top - 0.05 {
            self.is_outbound = true;
        } else if feet < 0.05 || x > BOUNDS.right - 1.0 {
            self.is_outbound = false;
        }
        let lift = scene.movers.lift();
        let can_board = (feet - lift.top).abs() < 0.5;
        let goal = match self.is_outbound {
            true => BOUNDS.right,
            false if can_board => lift.left + 0.9 * self.id as f32 - 0.1,
            false => lift.right + 0.2 + 0.6 * self.id as f32,
        };
        // It slows as it nears, or without prediction it would never stop overshooting.
        (((goal - x) * 2.0).round() / 4.0).clamp(-1.0, 1.0)
    }

    fn choose_target(&self, from: Point, scene: &Scene) -> Option<Point> {
        let wants_shove = (self.shots + 1).is_multiple_of(SHOTS_PER_SHOVE);
        let rivals = scene.avatars.iter().filter(|it| wants_shove && it.id != self.id);
        let drones = scene.drones.iter().cycle().skip(self.shots % 3).take(scene.drones.len());
        rivals.chain(drones).map(|target| target.position).find(|&aim| {
            (1.5..Beam::new(from, aim, scene.movers).length).contains(&distance(from, aim))
        })
    }
}
