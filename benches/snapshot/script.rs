//! What a client at 60 frames a second is told and must draw, when the server sends 20 times.

use std::collections::VecDeque;
use std::ops::Range;

use crate::payloads::{Payload, Random, SEND_INTERVAL};

const FRAMES_PER_SEND: usize = 3;
const DELAY: f64 = 0.105;
/// Entities share this many random walks, each played forwards and backwards.
const WALKS: usize = 1000;
const WALK_STEPS: usize = 16;
const PACKET_SIZE: usize = 40;
pub const LOSS: f32 = 0.05;

/// How 1% of the entities are replaced in every frame.
#[derive(Clone, Copy, PartialEq)]
pub enum Churn {
    None,
    /// When playback reaches the despawn and the spawn.
    Timed,
    Immediate,
}

#[derive(Clone, Copy)]
pub struct Scene {
    pub count: usize,
    /// Whether half are sent at half rate, and all in a random order, in packets that may be lost.
    pub is_rough: bool,
    /// Whether they are drawn in a random order, rather than that of adding.
    pub is_shuffled: bool,
    /// The own delay of those that are sent at half rate.
    pub slow_delay: f64,
    pub churn: Churn,
}

impl Scene {
    /// Room for the entities that playback has yet to despawn.
    pub fn capacity(&self) -> usize {
        self.count + if self.churn == Churn::Timed { self.count / 10 } else { 0 }
    }

    pub fn delay_of(&self, index: usize) -> f64 {
        if self.is_slow(index) { self.slow_delay } else { 0.0 }
    }

    pub fn is_slow(&self, index: usize) -> bool {
        self.is_rough && id_of(index) >> 40 & 1 == 1
    }
}

pub fn id_of(serial: usize) -> u64 {
    (serial as u64 + 1).wrapping_mul(0xD6E8_FEB8_6659_FD93).rotate_left(29)
}

/// Entities by the library's ids, and by the array indices that a game's own rings would have.
#[derive(Clone, Default)]
pub struct Roster {
    pub ids: Vec<u64>,
    pub indices: Vec<usize>,
}

impl Roster {
    fn of(indices: Vec<usize>) -> Self {
        Self { ids: indices.iter().copied().map(id_of).collect(), indices }
    }
}

#[derive(Clone, Copy)]
pub struct Replacement {
    pub old_id: u64,
    pub id: u64,
    pub index: usize,
    place: usize,
    time: f64,
}

/// One frame after another.
pub struct Script<P> {
    pub now: f64,
    pub render_time: f64,
    pub replacements: Vec<Replacement>,
    /// The entities that this frame's snapshots are of. All are stamped `now`.
    pub sent: Roster,
    pub payloads: Vec<P>,
    /// The parts of `sent` that arrive.
    pub packets: Vec<Range<usize>>,
    pub drawn: Roster,
    pub frame: usize,
    scene: Scene,
    random: Random,
    steps: Vec<Vec<P>>,
    alive: Roster,
    unreached: VecDeque<Replacement>,
    free_indices: Vec<usize>,
    next_serial: usize,
}

impl<P: Payload> Script<P> {
    pub fn new(scene: Scene) -> Self {
        let mut random = Random(7);
        let mut step = vec![P::zeroed(); WALKS];
        let steps = (0..WALK_STEPS).map(|_| {
            step.iter_mut().for_each(|payload| *payload = payload.step(&mut random, 30.0));
            step.clone()
        });
        let steps = steps.collect();
        let mut indices: Vec<_> = (0..scene.count).collect();
        if scene.is_shuffled {
            random.shuffle(&mut indices);
        }
        let alive = Roster::of(indices);
        Self {
            now: 0.0,
            render_time: 0.0,
            replacements: vec![],
            sent: Roster::default(),
            payloads: vec![],
            packets: vec![],
            drawn: alive.clone(),
            scene,
            frame: 0,
            random,
            steps,
            alive,
            unreached: VecDeque::new(),
            free_indices: (scene.count..scene.capacity()).collect(),
            next_serial: scene.count,
        }
    }

    pub fn next_frame(&mut self) {
        self.frame += 1;
        self.now = self.frame as f64 * SEND_INTERVAL / FRAMES_PER_SEND as f64;
        self.render_time = self.now - DELAY;
        self.replacements.clear();
        if self.scene.churn != Churn::None {
            self.replace_some();
        }
        self.packets.clear();
        if self.frame.is_multiple_of(FRAMES_PER_SEND) {
            self.send(self.frame / FRAMES_PER_SEND);
        }
    }

    /// Where every walk stands at the last send.
    pub fn true_states(&self) -> &[P] {
        &self.steps[step_of(self.frame / FRAMES_PER_SEND)]
    }

    fn replace_some(&mut self) {
        let is_timed = self.scene.churn == Churn::Timed;
        for _ in 0..self.scene.count / 100 {
            let (place, id) = (self.random.below(self.scene.count), id_of(self.next_serial));
            let old_id = std::mem::replace(&mut self.alive.ids[place], id);
            if is_timed {
                self.alive.indices[place] = self.free_indices.pop().unwrap();
            }
            self.next_serial += 1;
            let (index, time) = (self.alive.indices[place], self.now);
            self.replacements.push(Replacement { old_id, id, index, place, time });
        }
        self.unreached.extend(&self.replacements);
        let reached = if is_timed { self.render_time } else { self.now };
        while let Some(next) = self.unreached.pop_front_if(|next| next.time <= reached) {
            self.drawn.ids[next.place] = next.id;
            let old_index = std::mem::replace(&mut self.drawn.indices[next.place], next.index);
            self.free_indices.extend(is_timed.then_some(old_index));
        }
    }

    fn send(&mut self, number: usize) {
        let Self { scene, sent, random, .. } = self;
        if scene.is_rough {
            let is_due = |&index: &usize| !scene.is_slow(index) || index % 2 == number % 2;
            sent.indices.clear();
            sent.indices.extend((0..scene.count).filter(is_due));
            random.shuffle(&mut sent.indices);
            sent.ids.clear();
            sent.ids.extend(sent.indices.iter().copied().map(id_of));
            let len = sent.ids.len();
            let packets = (0..len).step_by(PACKET_SIZE).map(|at| at..len.min(at + PACKET_SIZE));
            self.packets.extend(packets.filter(|_| random.unit() >= LOSS));
        } else {
            sent.ids.clone_from(&self.alive.ids);
            sent.indices.clone_from(&self.alive.indices);
            self.packets.push(0..scene.count);
        }
        let step = &self.steps[step_of(number)];
        self.payloads.clear();
        self.payloads.extend(sent.indices.iter().map(|index| step[index % WALKS]));
    }
}

fn step_of(send: usize) -> usize {
    let turn = send % (2 * WALK_STEPS - 2);
    turn.min(2 * WALK_STEPS - 2 - turn)
}

/// A contender. Its frame is `receive` and then `draw`.
pub trait Player<P> {
    fn new(scene: Scene) -> Self;
    /// Work before the frame, which is not timed.
    fn prepare(&mut self, _: &Script<P>) {}
    fn receive(&mut self, script: &Script<P>);
    fn draw(&mut self, script: &Script<P>, out: &mut [P]);
}

/// A contender whose receiving is not timed.
pub struct Drawing<C>(C);

impl<P, C: Player<P>> Player<P> for Drawing<C> {
    fn new(scene: Scene) -> Self {
        Self(C::new(scene))
    }

    fn prepare(&mut self, script: &Script<P>) {
        self.0.prepare(script);
        self.0.receive(script);
    }

    fn receive(&mut self, _: &Script<P>) {}

    fn draw(&mut self, script: &Script<P>, out: &mut [P]) {
        self.0.draw(script, out);
    }
}
