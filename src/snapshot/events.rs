//! Timed events: a queue for each clock, in one pool.

use std::collections::VecDeque;

use crate::id_map::IdMap;
use crate::{Error, ErrorKind, Result, memory};

const NONE: u32 = u32::MAX;

/// What an [`Event`] is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum EventKind {
    /// The game's own, timed by `clock`. If that is left at 0, and the stamp suits only the clock of
    /// a nonzero `entity`, it is timed by that.
    #[default]
    Game,
    /// The game's own, timed by the clock and the delay of `entity`, or by `clock` if it is unknown.
    Entity,
    /// `entity` has appeared.
    Spawn,
    /// `entity` has gone.
    Despawn,
}

/// Something that happens at a moment of playback.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Event {
    /// What it is.
    pub kind: EventKind,
    /// Its stamp.
    pub time: f64,
    /// The sender's number for it. Unless it is zero, a repeat with the same stamp is dropped.
    pub id: u64,
    /// The entity that it concerns.
    pub entity: u64,
    /// The index of the clock that stamped it.
    pub clock: usize,
}

impl Event {
    /// One of the game's own, on the first clock.
    pub fn at(time: f64) -> Self {
        Self { time, ..Self::default() }
    }

    /// One of the game's own that keeps step with an entity.
    pub fn of_entity(entity: u64, time: f64) -> Self {
        Self { kind: EventKind::Entity, entity, ..Self::at(time) }
    }
}

#[derive(Clone, Copy, Debug, Default)]
struct Node {
    event: Event,
    /// The render time that releases it, then its place among those due together.
    order: (f64, u64),
    /// For a spawn or despawn, the entity's generation.
    generation: u32,
    data_size: u32,
    left: u32,
    right: u32,
}

#[derive(Clone, Copy, Debug)]
struct Queue {
    /// A skew heap, which needs no memory of its own.
    root: u32,
    /// The ends of a list, linked by `left`, of events that came in order and so need no heap.
    first: u32,
    last: u32,
    resets: u64,
}

#[derive(Debug)]
pub(super) struct Events {
    nodes: Box<[Node]>,
    data: Box<[u8]>,
    max_size: usize,
    queues: Box<[Queue]>,
    free: Vec<u32>,
    released: VecDeque<u32>,
    pushed: u64,
    /// Digests of the latest numbered events, as a set and in order of arrival.
    seen: IdMap,
    seen_order: VecDeque<u64>,
}

impl Events {
    pub fn new(capacity: usize, max_size: usize, clocks: usize) -> Result<Self> {
        let mut events = Self {
            nodes: memory::filled(capacity, Node::default())?,
            data: memory::filled(capacity * max_size, 0)?,
            max_size,
            queues: memory::filled(
                clocks,
                Queue { root: NONE, first: NONE, last: NONE, resets: 0 },
            )?,
            free: memory::with_capacity(capacity)?,
            released: memory::with_capacity(capacity)?.into(),
            pushed: 0,
            seen: IdMap::new(capacity)?,
            seen_order: memory::with_capacity(capacity)?.into(),
        };
        events.clear();
        Ok(events)
    }

    pub fn clear(&mut self) {
        self.queues.iter_mut().for_each(|queue| (queue.root, queue.first) = (NONE, NONE));
        self.free.clear();
        self.free.extend(0..self.nodes.len() as u32);
        self.released.clear();
        self.seen.clear();
        self.seen_order.clear();
    }

    pub fn len(&self) -> usize {
        self.nodes.len() - self.free.len()
    }

    pub fn check_room(&self, data_size: usize) -> Result<()> {
        if data_size > self.max_size {
            let rule = "has {} bytes, but max_event_size is {}";
            return Err(Error::new(ErrorKind::Limit, "data", rule)
                .with(data_size)
                .with(self.max_size));
        }
        if self.free.is_empty() {
            let rule = "all {} are waiting; check their stamps, poll every frame, or raise it";
            return Err(Error::new(ErrorKind::Limit, "max_events", rule).with(self.nodes.len()));
        }
        Ok(())
    }

    fn digest(&self, event: &Event) -> Option<u64> {
        let parts = [event.time.to_bits(), event.clock as u64, self.queues[event.clock].resets];
        let stir = |digest: u64, part: u64| {
            let product = digest.wrapping_mul(0x9E37_79B9_7F4A_7C15);
            (product ^ (product >> 29)).wrapping_mul(0xBF58_476D_1CE4_E5B9) ^ part
        };
        (event.id != 0).then(|| parts.into_iter().fold(event.id, stir))
    }

    pub fn has_seen(&self, event: &Event) -> bool {
        self.digest(event).is_some_and(|digest| self.seen.get(digest).is_some())
    }

    /// Lets a clock's sender use its numbers again.
    pub fn forget_seen(&mut self, clock: usize) {
        self.queues[clock].resets += 1;
    }

    /// The caller has checked that there is room.
    pub fn push(&mut self, event: Event, due: f64, generation: u32, data: &[u8]) {
        let Some(index) = self.free.pop() else { return };
        if let Some(digest) = self.digest(&event) {
            if self.seen_order.len() == self.nodes.len()
                && let Some(oldest) = self.seen_order.pop_front()
            {
                self.seen.remove(oldest);
            }
            self.seen.insert(digest);
            self.seen_order.push_back(digest);
        }
        self.pushed += 1;
        let (order, data_size) = ((due, self.pushed), data.len() as u32);
        self.nodes[index as usize] =
            Node { event, order, generation, data_size, left: NONE, right: NONE };
        if !data.is_empty() {
            self.data[index as usize * self.max_size..][..data.len()].copy_from_slice(data);
        }
        let queue = &mut self.queues[event.clock];
        if queue.first == NONE {
            (queue.first, queue.last) = (index, index);
        } else if self.nodes[queue.last as usize].order.0 <= due {
            self.nodes[std::mem::replace(&mut queue.last, index) as usize].left = index;
        } else {
            let root = queue.root;
            self.queues[event.clock].root = self.merge(root, index);
        }
    }

    #[inline]
    fn next(&self, clock: usize) -> u32 {
        let Queue { root, first, .. } = self.queues[clock];
        if self.comes_first(first, root) { first } else { root }
    }

    #[inline]
    fn comes_first(&self, a: u32, b: u32) -> bool {
        let order = |index: u32| self.nodes.get(index as usize).map(|node| node.order);
        b == NONE || a != NONE && order(a) < order(b)
    }

    /// The clock's next event and its generation, if it is due. Follow with [`Self::release`].
    #[inline]
    pub fn due(&self, clock: usize, time: f64) -> Option<(Event, u32)> {
        let node = self.nodes.get(self.next(clock) as usize)?;
        (node.order.0 <= time).then_some((node.event, node.generation))
    }

    /// The entities of the clock's events that are due, but for any that came out of order.
    #[inline]
    pub fn due_entities(&self, clock: usize, time: f64) -> impl Iterator<Item = u64> {
        let due =
            move |index: u32| self.nodes.get(index as usize).filter(|node| node.order.0 <= time);
        std::iter::successors(due(self.queues[clock].first), move |last| due(last.left))
            .map(|node| node.event.entity)
    }

    /// Takes the clock's next event from its queue, to be polled or else forgotten.
    pub fn release(&mut self, clock: usize, is_wanted: bool) {
        let index = self.next(clock);
        let Node { left, right, .. } = self.nodes[index as usize];
        if index == self.queues[clock].first {
            self.queues[clock].first = left;
        } else {
            self.queues[clock].root = self.merge(left, right);
        }
        if is_wanted { self.released.push_back(index) } else { self.free.push(index) }
    }

    /// Gives each waiting event the render time that `due` answers, if any. One that is due at once
    /// stays so.
    pub fn retime(&mut self, mut due: impl FnMut(&Event) -> Option<f64>) {
        for clock in 0..self.queues.len() {
            // The list is a heap as well.
            let first = std::mem::replace(&mut self.queues[clock].first, NONE);
            let (mut old, mut new) = (self.merge(self.queues[clock].root, first), NONE);
            while let Some(node) = self.nodes.get_mut(old as usize) {
                let (index, left, right) = (old, node.left, node.right);
                (node.left, node.right) = (NONE, NONE);
                if node.order.0.is_finite() {
                    node.order.0 = due(&node.event).unwrap_or(node.order.0);
                }
                (old, new) = (self.merge(left, right), self.merge(new, index));
            }
            self.queues[clock].root = new;
        }
    }

    /// The size of the data of the event that [`Self::poll`] would give.
    pub fn next_size(&self) -> Option<usize> {
        Some(self.nodes[*self.released.front()? as usize].data_size as usize)
    }

    pub fn poll(&mut self) -> Option<(Event, &[u8])> {
        let index = self.released.pop_front()?;
        self.free.push(index);
        let Node { event, data_size, .. } = self.nodes[index as usize];
        Some((event, &self.data[index as usize * self.max_size..][..data_size as usize]))
    }

    fn merge(&mut self, mut a: u32, mut b: u32) -> u32 {
        let (mut root, mut parent) = (NONE, NONE);
        loop {
            if self.comes_first(b, a) {
                (a, b) = (b, a);
            }
            *self.nodes.get_mut(parent as usize).map_or(&mut root, |node| &mut node.left) = a;
            if b == NONE {
                return root;
            }
            let node = &mut self.nodes[a as usize];
            (parent, a) = (a, std::mem::replace(&mut node.right, node.left));
        }
    }
}
