//! The last few orders given to a moving thing: all that is replicated.

use bytemuck::{Pod, bytes_of, pod_read_unaligned};

use crate::error::in_range;
use crate::time::valid_time;
use crate::{Error, ErrorKind, MAX_TIME, Result};

/// The revision and the count.
const HEADER: usize = 2 * size_of::<u32>();
/// Two ways of working out one time differ by no more than this.
const ROUNDING: f64 = 2e-6;
/// How far before the newest order's start the past stays true, in seconds.
pub(super) const MEMORY: f64 = 1.0;

/// What became of an order.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Change {
    /// It takes effect at its start. Replicate the state.
    Scheduled,
    /// It was being carried out already, and the state is the same.
    Unchanged,
    /// Orders came so fast that this one starts later, to keep the recent past. Replicate the state.
    Postponed,
    /// The train must brake harder than asked, to stop in time. Replicate the state.
    HardStop,
}

/// Where a [`Mover`](super::Mover) or a [`Train`](super::Train) is at one time.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Sample {
    /// A mover's value, or a train's distance.
    pub value: f64,
    /// The change of `value` per second.
    pub velocity: f64,
    /// Where the latest order leads, even before it starts. For a train that was told to
    /// accelerate, where it reaches its speed.
    pub target: f64,
    /// When the latest order first reaches `target`. A mover with no order yet gives -2^32.
    pub arrival_time: f64,
    /// The whole cycles of a repeating trip so far.
    pub rounds: u64,
    /// Whether it has come to rest with no order left.
    pub finished: bool,
    /// Whether a [`Blend`](super::Blend) still moves it off its true path.
    pub blending: bool,
}

/// One order, complete in itself. It rules from its start to the start of the next.
pub(super) trait Order: Pod + PartialEq {
    /// What a zeroed state means.
    const FIRST: Self;

    /// The least time from one order's start to the next one's.
    const SPACING: f64 = 0.0;

    fn start(&self) -> f64;

    fn starting_at(self, start: f64) -> Self;

    /// When it comes to rest; infinite if it never does.
    fn end(&self) -> f64;

    fn validate(&self) -> Result<()>;
}

/// From 1 to `N` orders, oldest first. The oldest also answers for all earlier times.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct History<T, const N: usize> {
    revision: u32,
    count: usize,
    /// Zero past `count`, so that equal states have equal bytes.
    orders: [T; N],
}

impl<T: Order, const N: usize> Default for History<T, N> {
    fn default() -> Self {
        Self::holding(T::FIRST)
    }
}

impl<T: Order, const N: usize> History<T, N> {
    pub const SIZE: usize = HEADER + size_of::<[T; N]>();

    pub fn holding(first: T) -> Self {
        let mut orders = [T::zeroed(); N];
        orders[0] = first;
        Self { revision: 0, count: 1, orders }
    }

    #[inline]
    pub fn from_bytes(subject: &'static str, bytes: &[u8]) -> Result<Self> {
        if bytes.len() != Self::SIZE {
            let error = Error::new(ErrorKind::Buffer, subject, "takes {} bytes, but {} were given");
            return Err(error.with(Self::SIZE).with(bytes.len()));
        }
        let [revision, count]: [u32; 2] = pod_read_unaligned(&bytes[..HEADER]);
        if in_range("the state's count", count as usize, 0, N)? == 0 {
            return Ok(Self { revision, ..Self::default() });
        }
        let mut history =
            Self { revision, count: count as usize, orders: pod_read_unaligned(&bytes[HEADER..]) };
        history.orders[history.count..].fill(T::zeroed());
        history.orders().iter().try_for_each(T::validate)?;
        history.expect_sorted(subject)
    }

    pub fn to_bytes<const SIZE: usize>(self) -> [u8; SIZE] {
        const { assert!(SIZE == Self::SIZE && cfg!(target_endian = "little")) };
        let mut bytes = [0; SIZE];
        bytes[..HEADER].copy_from_slice(bytes_of(&[self.revision, self.count as u32]));
        bytes[HEADER..].copy_from_slice(bytes_of(&self.orders));
        bytes
    }

    #[inline]
    pub fn orders(&self) -> &[T] {
        &self.orders[..self.count]
    }

    #[inline]
    pub fn latest(&self) -> &T {
        &self.orders[self.count - 1]
    }

    #[inline]
    pub fn at(&self, time: f64) -> &T {
        self.orders().iter().rfind(|order| order.start() <= time).unwrap_or(&self.orders[0])
    }

    pub fn is_older_than(&self, other: &Self) -> bool {
        (self.revision.wrapping_sub(other.revision) as i32) < 0
    }

    /// Replaces every order from `start` on. `plan` is given the orders that stay and the true
    /// start, and answers `None` if the latest of them already does what is wanted.
    pub fn change(
        &mut self,
        now: f64,
        start: f64,
        plan: impl FnOnce(&Self, f64) -> Result<Option<T>>,
    ) -> Result<Change> {
        let (now, asked) = (valid_time("now", now)?, valid_time("start", start)?);
        if asked < now - ROUNDING {
            let rule = "is {}, which is before now, {}; both are server times";
            return Err(Error::argument("start", rule).with(asked).with(now));
        }
        let mut next = *self;
        while next.count > 1 && next.latest().start() >= asked - ROUNDING.min(T::SPACING) {
            next.count -= 1;
            next.orders[next.count] = T::zeroed();
        }
        // The last place is a spare. Its order waits until the oldest is no longer needed, so a
        // later order can always either replace it or push the oldest out.
        let start = match (next.count + 1).checked_sub(N) {
            Some(oldest) => asked.max(next.needed_until(oldest) + MEMORY),
            None => asked,
        };
        let earliest = next.latest().start() + T::SPACING;
        let start = if next.count > 1 && start < earliest - ROUNDING { earliest } else { start };
        let order = plan(&next, start)?;
        if let Some(order) = order {
            order.validate()?;
            next.push(order, now)?;
        }
        if next == *self {
            return Ok(Change::Unchanged);
        }
        *self = Self { revision: self.revision.wrapping_add(1), ..next };
        Ok(if order.is_some() && start > asked { Change::Postponed } else { Change::Scheduled })
    }

    /// The same motion, `seconds` later, as a new revision.
    pub fn shifted(&self, seconds: f64) -> Result<Self> {
        let mut next = Self { revision: self.revision.wrapping_add(1), ..*self };
        for order in next.orders[..self.count].iter_mut().filter(|it| it.start() != -MAX_TIME) {
            *order = order.starting_at(valid_time("an order's start", order.start() + seconds)?);
        }
        next.expect_sorted("the state")
    }

    fn expect_sorted(self, subject: &'static str) -> Result<Self> {
        if !self.orders()[1..].is_sorted_by(|a, b| a.start() < b.start()) {
            return Err(Error::argument(subject, "its orders are not in order of time"));
        }
        Ok(self)
    }

    fn needed_until(&self, index: usize) -> f64 {
        self.orders[index].end().min(self.orders[index + 1].start())
    }

    fn push(&mut self, order: T, now: f64) -> Result<()> {
        if self.count == N {
            if self.needed_until(0) > now {
                let rule = "the state holds {} orders, and the oldest is needed until {}";
                let error = Error::new(ErrorKind::Limit, "start", rule);
                return Err(error.with(N).with(self.needed_until(0)));
            }
            self.orders.copy_within(1.., 0);
            self.count -= 1;
        }
        self.orders[self.count] = order;
        self.count += 1;
        Ok(())
    }
}
