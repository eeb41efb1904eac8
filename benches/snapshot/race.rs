//! Times two contenders so that a busy machine favours neither.
//!
//! They take turns of half a second of play. The same game is played several times, and each frame
//! counts with its fastest time, so that a frame with much to do is not mistaken for a disturbance.

use std::hint::black_box;
use std::time::{Duration, Instant};

use crate::payloads::Payload;
use crate::script::{Player, Scene, Script};

/// Enough to fill the rings.
const WARM_UP_FRAMES: usize = 240;
const TIMED_FRAMES: usize = 360;
const TURN_FRAMES: usize = 30;
const PLAYS: usize = 9;

pub struct Game<P, C> {
    pub script: Script<P>,
    pub contender: C,
    pub drawn: Vec<P>,
}

impl<P: Payload, C: Player<P>> Game<P, C> {
    pub fn warmed_up(scene: Scene) -> Self {
        let drawn = vec![P::zeroed(); scene.count];
        let mut game = Self { script: Script::new(scene), contender: C::new(scene), drawn };
        for _ in 0..WARM_UP_FRAMES {
            game.play_frame();
        }
        game
    }

    pub fn play_frame(&mut self) -> Duration {
        self.script.next_frame();
        self.contender.prepare(&self.script);
        let start = Instant::now();
        self.contender.receive(black_box(&self.script));
        self.contender.draw(black_box(&self.script), black_box(&mut self.drawn));
        start.elapsed()
    }

    fn take_turn(&mut self, fastest: &mut [Duration]) {
        fastest.iter_mut().for_each(|fastest| *fastest = self.play_frame().min(*fastest));
    }
}

/// The nanoseconds that each takes for an entity in a frame.
pub fn race<P: Payload, A: Player<P>, B: Player<P>>(scene: Scene) -> [f64; 2] {
    let mut fastest = [[Duration::MAX; TIMED_FRAMES]; 2];
    for _ in 0..PLAYS {
        let (mut a, mut b) = (Game::<P, A>::warmed_up(scene), Game::<P, B>::warmed_up(scene));
        for start in (0..TIMED_FRAMES).step_by(TURN_FRAMES) {
            a.take_turn(&mut fastest[0][start..][..TURN_FRAMES]);
            b.take_turn(&mut fastest[1][start..][..TURN_FRAMES]);
        }
    }
    let entity_frames = (TIMED_FRAMES * scene.count) as f64;
    fastest.map(|times| times.iter().sum::<Duration>().as_nanos() as f64 / entity_frames)
}

/// The share of poses that both draw alike. The rest are fading, or not yet shown.
pub fn agreement<P: Payload, A: Player<P>, B: Player<P>>(scene: Scene) -> f64 {
    let (mut a, mut b) = (Game::<P, A>::warmed_up(scene), Game::<P, B>::warmed_up(scene));
    let mut alike = 0;
    for _ in 0..TIMED_FRAMES {
        a.play_frame();
        b.play_frame();
        alike += a.drawn.iter().zip(&b.drawn).filter(|(a, b)| a.pose().is_near(&b.pose())).count();
    }
    alike as f64 / (TIMED_FRAMES * scene.count) as f64
}
