//! What a game would write for itself: a ring for each entity, found by array index, with a binary
//! search and `glam`. It checks no numbers, takes no lock, and lets a late snapshot pop.

use crate::payloads::Payload;
use crate::script::{Player, Scene, Script};

const DEPTH: usize = 32;

#[derive(Clone)]
struct Ring<P> {
    oldest: usize,
    len: usize,
    delay: f64,
    times: [f64; DEPTH],
    payloads: [P; DEPTH],
}

impl<P: Payload> Ring<P> {
    fn index(&self, position: usize) -> usize {
        (self.oldest + position) % DEPTH
    }

    fn push(&mut self, time: f64, payload: &P) {
        if self.len > 0 && time <= self.times[self.index(self.len - 1)] {
            return;
        }
        let index = self.index(self.len);
        (self.times[index], self.payloads[index]) = (time, *payload);
        if self.len == DEPTH { self.oldest = self.index(1) } else { self.len += 1 }
    }

    fn sample(&self, time: f64) -> P {
        let (mut low, mut high) = (0, self.len);
        while low < high {
            let middle = (low + high) / 2;
            if self.times[self.index(middle)] <= time { low = middle + 1 } else { high = middle }
        }
        if low == 0 || low == self.len {
            return self.payloads[self.index(low.saturating_sub(1))];
        }
        let (from, to) = (self.index(low - 1), self.index(low));
        let span = self.times[to] - self.times[from];
        self.payloads[from].blend(&self.payloads[to], (time - self.times[from]) / span, span)
    }
}

pub struct Rings<P>(Vec<Ring<P>>);

impl<P: Payload> Player<P> for Rings<P> {
    fn new(scene: Scene) -> Self {
        let (times, payloads) = ([0.0; DEPTH], [P::zeroed(); DEPTH]);
        let ring =
            |index| Ring { oldest: 0, len: 0, delay: scene.delay_of(index), times, payloads };
        Self((0..scene.capacity()).map(ring).collect())
    }

    fn receive(&mut self, script: &Script<P>) {
        for replacement in &script.replacements {
            self.0[replacement.index].len = 0;
        }
        for packet in &script.packets {
            let indices = &script.sent.indices[packet.clone()];
            for (&index, payload) in indices.iter().zip(&script.payloads[packet.clone()]) {
                self.0[index].push(script.now, payload);
            }
        }
    }

    fn draw(&mut self, script: &Script<P>, out: &mut [P]) {
        for (&index, out) in script.drawn.indices.iter().zip(out) {
            *out = self.0[index].sample(script.render_time - self.0[index].delay);
        }
    }
}
