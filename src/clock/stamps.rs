//! The newest snapshot stamps, and which of their parts have come.

use super::View;
use crate::{Result, memory};

/// One of the datagrams that carry a stamp.
#[derive(Clone, Copy, Debug)]
pub(super) struct Part {
    pub index: u32,
    pub count: u32,
}

impl Part {
    const LAST_BIT: u32 = u32::BITS - 1;

    /// Of more parts than there are bits, the first ones and the last stand for all.
    pub fn bit(self) -> u32 {
        let is_tracked = self.index < Self::LAST_BIT || self.index == self.count - 1;
        u32::from(is_tracked) << self.index.min(Self::LAST_BIT)
    }

    /// The bits of the stamp's other parts.
    pub fn others(self) -> u32 {
        (u32::MAX >> u32::BITS.saturating_sub(self.count)) & !self.bit()
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Stamp {
    pub time: f64,
    /// A bit for each part that has not come.
    pub missing: u32,
    /// The transit of the first part to come, less that of the stream's first packet.
    pub transit: f32,
}

impl Stamp {
    const NONE: Self = Self::whole(f64::NEG_INFINITY);

    /// One that awaits no part, and whose transit is unknown.
    pub const fn whole(time: f64) -> Self {
        Self { time, missing: 0, transit: f32::INFINITY }
    }
}

/// A ring in order of time. An *age* counts back from the newest.
#[derive(Debug)]
pub(super) struct Stamps {
    ring: Box<[Stamp]>,
    head: usize,
}

impl Stamps {
    pub fn new(capacity: usize) -> Result<Self> {
        Ok(Self { ring: memory::filled(capacity.next_power_of_two(), Stamp::NONE)?, head: 0 })
    }

    pub fn clear(&mut self) {
        self.ring.fill(Stamp::NONE);
    }

    #[inline]
    fn index(&self, age: usize) -> usize {
        self.head.wrapping_sub(age) & (self.ring.len() - 1)
    }

    #[inline]
    fn aged(&self, age: usize) -> Stamp {
        self.ring[self.index(age)]
    }

    /// The age of the newest stamp that is no later than `time`; the ring's length if none is.
    #[inline]
    fn age_at(&self, time: f64) -> usize {
        (0..self.ring.len()).find(|&age| self.aged(age).time <= time).unwrap_or(self.ring.len())
    }

    /// The stamp of this very time, and the time of the one before it.
    pub fn find(&mut self, time: f64) -> Option<(&mut Stamp, f64)> {
        let age = Some(self.age_at(time)).filter(|age| age + 1 < self.ring.len())?;
        let (index, before) = (self.index(age), self.aged(age + 1).time);
        Some((&mut self.ring[index], before)).filter(|(stamp, _)| stamp.time == time)
    }

    /// Does nothing if its time is held already, or is older than all that are.
    #[inline(always)]
    pub fn insert(&mut self, stamp: Stamp) {
        if stamp.time <= self.aged(0).time {
            return self.insert_older(stamp);
        }
        self.head = self.head.wrapping_add(1);
        self.ring[self.index(0)] = stamp;
    }

    fn insert_older(&mut self, stamp: Stamp) {
        let place = self.age_at(stamp.time);
        if place == self.ring.len() || self.aged(place).time == stamp.time {
            return;
        }
        self.head = self.head.wrapping_add(1);
        for age in 0..place {
            self.ring[self.index(age)] = self.aged(age + 1);
        }
        self.ring[self.index(place)] = stamp;
    }

    /// The newest time that every part has reached. One that is over `reach` behind is given up.
    #[inline]
    pub fn complete(&self, reach: f64) -> f64 {
        let newest = self.aged(0);
        if newest.missing == 0 {
            return newest.time;
        }
        let (mut time, mut missing) = (newest.time, newest.missing);
        for older in (1..self.ring.len()).map(|age| self.aged(age)) {
            if missing == 0 || newest.time - older.time > reach {
                break;
            }
            if missing & !older.missing != 0 {
                (time, missing) = (older.time, missing & older.missing);
            }
        }
        time
    }

    #[inline(always)]
    pub fn view(&self, render_time: f64) -> View {
        let (mut from, mut to_time) = (1, self.aged(0).time);
        while self.aged(from).time > render_time && from + 1 < self.ring.len() {
            (from, to_time) = (from + 1, self.aged(from).time);
        }
        let or = |time: f64, other: f64| if time > f64::NEG_INFINITY { time } else { other };
        let to_time = or(to_time, render_time);
        View { render_time, from_time: or(self.aged(from).time, to_time), to_time }
    }
}
