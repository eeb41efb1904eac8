//! Which entities one client is sent in a snapshot: those that changed, as far as its budget goes.

use std::ops::Deref;

use super::interest::{Details, Interest, Interests, Presence, Rest, bit_of};
use super::notices::Notices;
use super::world::World;
use crate::replication::Mode;
use crate::{Result, memory};

/// What a lane is taken to cost before any has been sent, in bytes.
const FIRST_LANE_COST: f64 = 1.5;

/// The snapshots over which a spawn's updates thin out, so that its delay can keep up with their gaps.
const RAMP: f32 = 64.0;

/// A token bucket, in bytes. An overdraft is paid back by the snapshots that follow.
pub(super) struct Budget {
    pub per_second: f64,
    pub credit: f64,
    /// What a lane has lately cost.
    pub lane_cost: f64,
}

impl Budget {
    pub fn new(per_second: f64) -> Self {
        Self { per_second, credit: 0.0, lane_cost: FIRST_LANE_COST }
    }

    /// Unused credit is kept for one more snapshot, and never beyond what one can `hold`.
    pub fn refill(&mut self, seconds: f64, interval: f64, hold: f64) {
        let most = (2.0 * self.per_second * interval).min(hold);
        self.credit = (self.credit.max(-self.per_second) + self.per_second * seconds).min(most);
    }

    pub fn observe(&mut self, bytes: usize, lanes: usize) {
        if lanes > 0 {
            self.lane_cost += (bytes as f64 / lanes as f64 - self.lane_cost) / 2.0;
        }
    }
}

/// An entity that needs an update.
#[derive(Clone, Copy, Default)]
pub(super) struct Due {
    pub slot: u32,
    /// Infinite for one that no budget may hold back. The others are ranked only when it is short.
    pub urgency: f32,
}

impl Due {
    /// For one that was kept, but found no room. It keeps its claim.
    pub fn put_off(&self, interests: &mut Interests) {
        interests[self.slot as usize].skip();
        if self.urgency.is_finite() {
            let details = &mut interests.details[self.slot as usize];
            details.accumulated = details.accumulated.max(self.urgency) + details.priority;
        }
    }
}

/// In the order of their slots.
pub(super) struct DueList {
    room: Box<[Due]>,
    len: usize,
}

impl DueList {
    pub fn new(slots: usize) -> Result<Self> {
        Ok(Self { room: memory::filled(slots, Due::default())?, len: 0 })
    }
}

impl Deref for DueList {
    type Target = [Due];

    fn deref(&self) -> &[Due] {
        &self.room[..self.len]
    }
}

/// The snapshot being packed, and the last one that this client was sent.
#[derive(Clone, Copy)]
pub(super) struct Snapshots {
    pub now: i64,
    pub last: i64,
    /// Those that have arrived whole since then, as bits.
    pub acknowledged: u64,
}

/// Ages every interest, lists the entities that need an update as sent, and gives their lanes in all.
#[inline(never)]
pub(super) fn list_due(
    world: &World,
    (client, notices): (u64, &Notices),
    Snapshots { now, last, acknowledged }: Snapshots,
    Interests { all, details }: &mut Interests,
    due: &mut DueList,
) -> usize {
    let aging = bit_of(last, now);
    let (room, mut len, mut lanes) = (&mut *due.room, 0, 0);
    for (kind, store) in world.schema.kinds.iter().zip(&world.stores) {
        let (mode, used, listed) = (kind.config.mode, store.used.clone(), len);
        let has_owners = matches!(mode, Mode::Owned | Mode::Predicted);
        let usual_urgency = if mode.is_timestamped() { f32::INFINITY } else { 0.0 };
        let each = used.clone().zip(&mut all[used.clone()]).zip(&world.changed[used]);
        for ((slot, interest), &changed) in each {
            interest.acknowledge(acknowledged);
            interest.age(aging);
            let is_mine = || world.entities[slot].ownership.owner == Some(client);
            if interest.presence != Presence::Known || !(interest.is_visible || is_mine()) {
                // It may be shown again before its despawn is written.
                interest.rest = Rest::Unknown;
                continue;
            }
            let mut urgency = usual_urgency;
            if has_owners {
                let is_exact = kind.is_predicted_by(is_mine());
                if mode == Mode::Owned && is_mine() {
                    interest.forget_baselines();
                    continue;
                } else if std::mem::replace(&mut interest.is_exact, is_exact) != is_exact {
                    interest.forget_baselines();
                }
                if is_exact {
                    urgency = f32::INFINITY;
                }
            }
            if changed < now
                && !interest.is_exact
                && stays_silent(
                    world,
                    notices,
                    slot,
                    (changed, now, last),
                    (interest, &details[slot]),
                )
            {
                continue;
            }
            (interest.rest, interest.sent) = (Rest::Unknown, interest.sent | 1);
            room[len] = Due { slot: slot as u32, urgency };
            len += 1;
        }
        lanes += (len - listed) * kind.rounded.lanes();
    }
    due.len = len;
    lanes
}

/// Whether the client knows, or is about to, that an unchanged entity rests.
#[inline(always)]
fn stays_silent(
    world: &World,
    notices: &Notices,
    slot: usize,
    (changed, now, last): (i64, i64, i64),
    (interest, details): (&mut Interest, &Details),
) -> bool {
    let since = || details.since.near(now);
    let is_known = match interest.rest {
        Rest::Acknowledged => changed <= last,
        Rest::Spawned if changed < since() => {
            // It is no baseline until the client has played the spawn.
            if notices.confirmed_snapshot < since()
                || notices.confirmed <= world.entities[slot].spawn_entry
            {
                return true;
            }
            true
        }
        _ => interest.has_acknowledged_after(changed, now) && !details.delay.is_pending,
    };
    if is_known {
        interest.rest = Rest::Acknowledged;
        interest.acknowledged |= 1;
    }
    is_known
}

/// Keeps the most urgent entities that `lanes` have room for, and at least one that could wait.
pub(super) fn keep_most_urgent(
    world: &World,
    Snapshots { now, last, .. }: Snapshots,
    mut lanes: f64,
    interests: &mut Interests,
    list: &mut DueList,
) {
    let due = &mut list.room[..list.len];
    for due in due.iter_mut() {
        let details = &mut interests.details[due.slot as usize];
        details.accumulated += details.priority * (now - last).min(u64::BITS.into()) as f32;
        let age = now - details.since.near(now);
        due.urgency += details.accumulated * (RAMP / age.max(4) as f32).max(1.0);
    }
    due.sort_unstable_by(|a, b| b.urgency.total_cmp(&a.urgency).then(a.slot.cmp(&b.slot)));
    let urgent = due.partition_point(|due| due.urgency.is_infinite());
    let fits = |due: &&Due| {
        lanes -= world.kind_of(due.slot as usize).0.rounded.lanes() as f64;
        lanes >= 0.0
    };
    list.len = due.iter().take_while(fits).count().max(urgent + 1).min(due.len());
    let (kept, left_out) = due.split_at_mut(list.len);
    kept.iter().for_each(|due| interests.details[due.slot as usize].accumulated = 0.0);
    left_out.iter().for_each(|due| interests[due.slot as usize].skip());
    kept.sort_unstable_by_key(|due| due.slot);
}
