//! Writes to one client's channel the spawns, despawns and events that concern it.

use std::collections::VecDeque;

use super::interest::{Interests, Presence};
use super::journal::{Audience, Change, Entry};
use super::world::World;
use crate::replication::channel::Sender;
use crate::replication::message::{Notice, Ownership, write_lanes};
use crate::replication::{Mode, Schema};
use crate::wire::Writer;
use crate::{Result, memory};

const CHECKPOINTS: usize = 32;

/// How far the journal and the snapshots had come when the channel ended at `offset`.
#[derive(Clone, Copy)]
struct Checkpoint {
    offset: u64,
    cursor: u64,
    snapshot: i64,
}

pub(super) struct Notices {
    pub channel: Sender,
    /// The next entry of the journal.
    pub cursor: u64,
    /// The client has played the entries before this, and all that was written up to that snapshot.
    pub confirmed: u64,
    pub confirmed_snapshot: i64,
    checkpoints: VecDeque<Checkpoint>,
    message: Box<[u8]>,
}

/// One round of writing.
pub(super) struct Round<'a> {
    pub world: &'a World,
    pub client: u64,
    pub snapshot: i64,
    pub interests: &'a mut Interests,
    /// No more is written once this many bytes wait to be sent.
    pub room: usize,
}

impl Round<'_> {
    fn shows(&self, slot: usize) -> bool {
        self.interests[slot].is_visible
            || self.world.entities[slot].ownership.owner == Some(self.client)
    }

    fn knows(&self, slot: usize) -> bool {
        self.interests[slot].presence == Presence::Known
    }

    /// Whether a joiner hears of it before the rest.
    fn is_urgent(&self, slot: usize) -> bool {
        self.interests.details[slot].priority > 1.0
            || self.world.entities[slot].ownership.owner == Some(self.client)
            || self.world.kind_of(slot).0.config.mode.is_timestamped()
    }
}

impl Notices {
    pub fn new(schema: &Schema) -> Result<Self> {
        Ok(Self {
            channel: Sender::new(schema.config.channel_size)?,
            cursor: 0,
            confirmed: 0,
            confirmed_snapshot: i64::MIN,
            checkpoints: memory::with_capacity(CHECKPOINTS)?.into(),
            message: memory::filled(schema.max_message_size(), 0)?,
        })
    }

    /// A new client hears of what came before `cursor` by a scan.
    pub fn begin(&mut self, cursor: u64) {
        self.channel.clear();
        self.checkpoints.clear();
        (self.cursor, self.confirmed, self.confirmed_snapshot) = (cursor, cursor, i64::MIN);
    }

    /// Spawns what the client may see but does not know, and the reverse. Says whether it finished.
    pub fn scan(&mut self, round: &mut Round<'_>) -> bool {
        [true, false].into_iter().all(|is_urgent| {
            round.world.used_slots().all(|slot| {
                round.knows(slot) == round.shows(slot)
                    || round.is_urgent(slot) != is_urgent
                    || self.catch_up(round, slot)
            })
        })
    }

    /// Spawns or despawns one entity, unless the journal will. Says whether that is dealt with.
    fn catch_up(&mut self, round: &mut Round<'_>, slot: usize) -> bool {
        let (world, snapshot) = (round.world, round.snapshot);
        let (entity, tick) = (&world.entities[slot], snapshot * world.schema.ticks_per_send);
        if round.knows(slot) {
            return round.shows(slot) || self.despawn(round, slot, tick);
        } else if !entity.is_alive || entity.spawn_entry >= self.cursor || !round.shows(slot) {
            return true;
        }
        // It joined in the middle of the tick that spawned this.
        let is_published = entity.spawn_entry < world.journal.published;
        let lanes = &world.kind_of(slot).1.rounded.at(snapshot)[slot];
        is_published && self.spawn(round, slot, (tick, entity.ownership), lanes)
    }

    /// Follows the journal. Says whether it reached the end.
    pub fn follow(&mut self, round: &mut Round<'_>) -> bool {
        let journal = &round.world.journal;
        while self.cursor < journal.published
            && let Some((entry, data)) = journal.entries.get(self.cursor)
        {
            if !self.tell(round, entry, data) {
                return false;
            }
            self.cursor += 1;
        }
        true
    }

    /// Notes what has been written, so that the client's progress can be traced back to it.
    pub fn end_round(&mut self, snapshot: i64) {
        let checkpoint =
            Checkpoint { offset: self.channel.written(), cursor: self.cursor, snapshot };
        let is_full = self.checkpoints.len() == CHECKPOINTS;
        self.checkpoints.pop_back_if(|last| is_full || last.offset == checkpoint.offset);
        self.checkpoints.push_back(checkpoint);
        self.confirm();
    }

    pub fn confirm(&mut self) {
        let consumed = self.channel.consumed();
        while let Some(reached) = self.checkpoints.pop_front_if(|first| first.offset <= consumed) {
            (self.confirmed, self.confirmed_snapshot) = (reached.cursor, reached.snapshot);
        }
    }

    /// Says whether the entry is dealt with.
    fn tell<'a>(
        &mut self,
        round: &mut Round<'_>,
        Entry { tick, change }: Entry,
        mut data: impl Iterator<Item = &'a u8>,
    ) -> bool {
        let (world, me) = (round.world, Some(round.client));
        match change {
            Change::Spawn { slot, ownership } => {
                let first = &world.kind_of(slot).1.first[slot];
                !round.shows(slot) || self.spawn(round, slot, (tick, ownership), first)
            }
            Change::Despawn { slot } => !round.knows(slot) || self.despawn(round, slot, tick),
            Change::Owner { slot, ownership, is_override } => {
                let (is_mine, (kind, store)) = (ownership.owner == me, world.kind_of(slot));
                let goes_on = is_mine && kind.config.mode == Mode::Owned;
                let lanes = if goes_on { &store.rounded.at(round.snapshot)[slot] } else { &[][..] };
                let notice = Notice::Owner { slot, ownership };
                if goes_on {
                    round.interests[slot].forget_baselines();
                }
                !round.knows(slot)
                    || (is_override && !is_mine)
                    || self.write(round, tick, notice, |writer| write_lanes(writer, lanes))
            }
            Change::Event { kind, audience, slot } => {
                let is_for_me = match audience {
                    Audience::Only(client) => Some(client) == me,
                    Audience::AllBut(client) => client != me,
                };
                if is_for_me && slot.is_some_and(|slot| !self.catch_up(round, slot)) {
                    return false;
                }
                let notice =
                    Notice::Event { kind, entity: slot.map(|slot| world.entities[slot].id) };
                let body =
                    |writer: &mut Writer<'_>| data.try_for_each(|&byte| writer.bytes(&[byte]));
                !is_for_me
                    || slot.is_some_and(|slot| !round.knows(slot))
                    || self.write(round, tick, notice, body)
            }
        }
    }

    fn spawn(
        &mut self,
        round: &mut Round<'_>,
        slot: usize,
        (tick, ownership): (i64, Ownership),
        lanes: &[i32],
    ) -> bool {
        let (world, since) = (round.world, round.world.schema.snapshot_from(tick));
        let is_resting = world.changed[slot] < since;
        let notice = Notice::Spawn { slot, id: world.entities[slot].id, ownership, is_resting };
        let is_written = self.write(round, tick, notice, |writer| write_lanes(writer, lanes));
        if is_written {
            round.interests.begin(slot, since, is_resting);
        }
        is_written
    }

    fn despawn(&mut self, round: &mut Round<'_>, slot: usize, tick: i64) -> bool {
        let is_written = self.write(round, tick, Notice::Despawn { slot }, |_| Ok(()));
        if is_written {
            round.interests.end(slot, round.world.schema.snapshot_from(tick));
        }
        is_written
    }

    fn write(
        &mut self,
        round: &Round<'_>,
        tick: i64,
        notice: Notice,
        body: impl FnOnce(&mut Writer<'_>) -> Result<()>,
    ) -> bool {
        let mut writer = Writer::new(&mut self.message);
        let is_whole = self.channel.unsent() < round.room
            && notice.write(tick, &mut writer).and_then(|()| body(&mut writer)).is_ok();
        let len = writer.written();
        is_whole && self.channel.push(&self.message[..len])
    }
}
