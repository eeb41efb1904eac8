//! What an update says before its lanes.

use super::baselines::{Baselines, MAX_AGE};
use super::symbols::{List, Source};
use crate::Result;
use crate::wire::malformed;

/// The most slots that a header can count past.
pub(crate) const MAX_SLOTS: usize = 1 << 21;
/// The most updates in one datagram.
pub(crate) const MAX_UPDATES: usize = 2048;

// The bits of an update's first symbol.
const SKIPS: u32 = 1;
const NEW_BASELINES: u32 = 2;
const RESTING: u32 = 4;
const EXACT: u32 = 8;
const RARE: u32 = 16;
const END: u32 = 32;
// The bits of the symbol that follows `RARE`.
const RAW: u32 = 1;
const CHANGES_DELAY: u32 = 2;

// The contexts. The first symbol has two: after a plain update, and after any other.
const FLAGS: usize = 0;
const SKIPPED: usize = 2;
const AGES: usize = 3;
const RARE_FLAGS: usize = 6;
const DELAY: usize = 7;

/// A glide of an entity's own delay, in snapshots.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct DelayChange {
    pub from: u32,
    pub to: u32,
    /// How many snapshots ago it began.
    pub age: u32,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Update {
    pub slot: usize,
    pub baselines: Baselines,
    /// It is as it was in the snapshot before.
    pub is_resting: bool,
    /// It ignores precisions, for a client that predicts the entity.
    pub is_exact: bool,
    /// Its lanes are sent as they are, since coded they would not fit in a datagram.
    pub is_raw: bool,
    pub delay: Option<DelayChange>,
}

/// What the last header leaves for the next to be coded against.
#[derive(Clone, Copy, Default)]
pub(super) struct Context {
    next_slot: usize,
    pub baselines: Baselines,
    pub had_flags: bool,
}

impl Context {
    /// The most that [`Self::write_plain`] lists.
    pub const PLAIN_SYMBOLS: usize = 3;

    /// For an update with the last one's baselines, and no flags but for the slots that it skips.
    #[inline(always)]
    pub fn write_plain(&mut self, list: &mut List<'_>, slot: usize) {
        if slot == self.next_slot {
            list.symbol(FLAGS + usize::from(self.had_flags), 0);
            (self.next_slot, self.had_flags) = (slot + 1, false);
        } else {
            self.write(list, &Update { slot, baselines: self.baselines, ..Update::default() });
        }
    }

    #[inline(always)]
    pub fn write(&mut self, list: &mut List<'_>, update: &Update) {
        let skipped = update.slot - self.next_slot;
        let rare =
            u32::from(update.is_raw) * RAW + u32::from(update.delay.is_some()) * CHANGES_DELAY;
        let flags = u32::from(skipped > 0) * SKIPS
            + u32::from(update.baselines != self.baselines) * NEW_BASELINES
            + u32::from(update.is_resting) * RESTING
            + u32::from(update.is_exact) * EXACT
            + u32::from(rare != 0) * RARE;
        list.symbol(FLAGS + usize::from(self.had_flags), flags);
        (self.next_slot, self.had_flags) = (update.slot + 1, flags != 0);
        if flags & SKIPS != 0 {
            list.count(SKIPPED, skipped as u32 - 1);
        }
        if flags & NEW_BASELINES != 0 {
            self.baselines = update.baselines;
            let [newest, near, far] = update.baselines.0;
            list.count(AGES, newest);
            if newest > 0 {
                list.count(AGES + 1, near.saturating_sub(newest));
            }
            if near > 0 {
                list.count(AGES + 2, far - near);
            }
        }
        if flags & RARE != 0 {
            list.count(RARE_FLAGS, rare);
        }
        if let Some(DelayChange { from, to, age }) = update.delay {
            for count in [from, to, age] {
                list.count(DELAY, count);
            }
        }
    }

    pub fn write_end(&self, list: &mut List<'_>) {
        list.symbol(FLAGS + usize::from(self.had_flags), END);
    }

    #[inline(always)]
    pub fn read(&mut self, source: &mut Source<'_>) -> Result<Option<Update>> {
        let flags = source.symbol(FLAGS + usize::from(self.had_flags));
        if flags >= END {
            return Ok(None);
        }
        let skipped = if flags & SKIPS != 0 { source.count(SKIPPED) as usize + 1 } else { 0 };
        if flags & NEW_BASELINES != 0 {
            self.baselines = read_baselines(source)?;
        }
        let rare = if flags & RARE != 0 { source.count(RARE_FLAGS) } else { 0 };
        let delay = (rare & CHANGES_DELAY != 0).then(|| {
            let [from, to, age] = [(); 3].map(|()| source.count(DELAY));
            DelayChange { from, to, age }
        });
        let slot = self.next_slot + skipped;
        (self.next_slot, self.had_flags) = (slot + 1, flags != 0);
        Ok(Some(Update {
            slot,
            baselines: self.baselines,
            is_resting: flags & RESTING != 0,
            is_exact: flags & EXACT != 0,
            is_raw: rare & RAW != 0,
            delay,
        }))
    }
}

fn read_baselines(source: &mut Source<'_>) -> Result<Baselines> {
    let newest = source.count(AGES);
    let step = if newest > 0 { source.count(AGES + 1) } else { 0 };
    let near = if step > 0 { newest + step } else { 0 };
    let far = if near > 0 { near + source.count(AGES + 2) } else { 0 };
    if newest.max(far) > MAX_AGE {
        return Err(malformed("names a baseline {} snapshots old").with(newest.max(far)));
    }
    Ok(Baselines([newest, near, far]))
}
