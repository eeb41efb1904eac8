//! Decodes state datagrams, and keeps the states that later ones are coded against.
//!
//! A datagram is staged whole before any of it is kept, so one that is refused changes nothing.

use std::ops::Range;

use crate::replication::Schema;
use crate::replication::codec::{
    Block, Isa, Lanes, MAX_UPDATES, Model, Trainer, Update, UpdateReader, with_widest,
};
use crate::replication::kind::Kind;
use crate::replication::packet::{Acks, MAX_ACK_BYTES, StateHeader};
use crate::replication::table::{Table, ring_index};
use crate::wire::malformed;
use crate::{Result, memory, unwrap_tick16};

/// How many datagrams back a repeat is known for one.
const SEQUENCES: usize = 8192;
/// The one in use, the one before for datagrams that come late, and the next.
const MODELS: usize = 3;

/// Later than any. The least of several `Option`s compiles to code that Valgrind complains of.
const NO_SEQUENCE: i64 = i64::MAX;

/// Which snapshot a row of lanes is of.
#[derive(Clone, Copy)]
pub(super) struct Mark {
    pub snapshot: i64,
    pub is_resting: bool,
}

impl Default for Mark {
    fn default() -> Self {
        Self { snapshot: i64::MIN / 2, is_resting: false }
    }
}

struct Row {
    lanes: Table<i32>,
    marks: Table<Mark>,
}

impl Row {
    fn new(slots: &Range<usize>, lanes: usize) -> Result<Self> {
        Ok(Self { lanes: Table::new(slots, lanes)?, marks: Table::new(slots, 1)? })
    }

    #[inline]
    fn mark(&self, slot: usize) -> Mark {
        self.marks[slot][0]
    }

    /// An older state never replaces a newer one.
    #[inline]
    fn put(&mut self, slot: usize, mark: Mark, lanes: &[i32]) {
        if mark.snapshot >= self.mark(slot).snapshot {
            self.marks[slot][0] = mark;
            self.lanes[slot].copy_from_slice(lanes);
        }
    }
}

/// The recent states of one kind.
struct Baselines {
    /// A ring of rounded states, then one of exact states.
    rings: [Box<[Row]>; 2],
    /// Each entity's last rest, which stands for every snapshot until it moves again.
    rests: Row,
    /// The last snapshot that each slot was in.
    newest: Table<Mark>,
}

impl Baselines {
    fn new(kind: &Kind, window: usize) -> Result<Self> {
        let ring = |lanes: Option<usize>| {
            let len = lanes.map_or(0, |_| window);
            Table::<i32>::check_size(len, &kind.slots, lanes.unwrap_or(0) + 4)?;
            memory::built(len, |_| Row::new(&kind.slots, lanes.unwrap_or(0)))
        };
        Ok(Self {
            rings: [
                ring(Some(kind.rounded.lanes()))?,
                ring(kind.exact.as_ref().map(|it| it.lanes()))?,
            ],
            rests: Row::new(&kind.slots, kind.rounded.lanes())?,
            newest: Table::new(&kind.slots, 1)?,
        })
    }

    #[inline]
    fn row(&self, is_exact: bool, snapshot: i64) -> &Row {
        let ring = &self.rings[usize::from(is_exact)];
        &ring[ring_index(snapshot, ring.len())]
    }

    /// The table that has a baseline.
    #[inline(always)]
    fn find(&self, update: &Update, snapshot: i64) -> Option<&[i32]> {
        let (row, slot) = (self.row(update.is_exact, snapshot), update.slot);
        if row.mark(slot).snapshot == snapshot {
            return Some(row.lanes.items());
        }
        let rest = self.rests.mark(slot);
        // An overtaken datagram may name a state whose place a newer one has taken.
        let is_replaced = row.mark(slot).snapshot > snapshot;
        (!update.is_exact && !is_replaced && rest.is_resting && rest.snapshot <= snapshot)
            .then(|| self.rests.lanes.items())
    }

    /// Keeps a state. If it ends a rest, gives the last snapshot of that.
    #[inline]
    fn keep(&mut self, update: &Update, snapshot: i64, lanes: &[i32]) -> Option<i64> {
        let (slot, age) = (update.slot, i64::from(update.baselines.0[0]));
        let rest_end = Some(snapshot - age)
            .filter(|&end| age > 0 && self.row(update.is_exact, end).mark(slot).snapshot < end);
        let ring = &mut self.rings[usize::from(update.is_exact)];
        if let Some(end) = rest_end {
            // The next rest will replace this one while these may still be baselines.
            for implied in (self.rests.mark(slot).snapshot..=end).rev().take(ring.len()) {
                let mark = Mark { snapshot: implied, is_resting: implied < end };
                ring[ring_index(implied, ring.len())].put(slot, mark, &self.rests.lanes[slot]);
            }
        }
        let mark = Mark { snapshot, is_resting: update.is_resting };
        ring[ring_index(snapshot, ring.len())].put(slot, mark, lanes);
        if update.is_resting && !update.is_exact {
            self.rests.put(slot, mark, lanes);
        }
        let newest = &mut self.newest[slot][0].snapshot;
        *newest = snapshot.max(*newest);
        rest_end
    }
}

struct NumberedModel {
    number: Option<u8>,
    /// The sequence of the last datagram that made or used it.
    last_use: i64,
    model: Model,
}

/// A decoded update, and where its lanes begin.
#[derive(Clone, Copy)]
pub(super) struct Staged {
    pub update: Update,
    pub kind: usize,
    first_block: usize,
}

pub(super) struct Inbox {
    kinds: Box<[Baselines]>,
    models: [NumberedModel; MODELS],
    trainer: Trainer,
    last_training: i64,
    /// The newest datagram's sequence and snapshot.
    newest: Option<(i64, i64)>,
    received: Box<[bool]>,
    /// The oldest sequence taken in since each of the last acknowledgements was written.
    unacknowledged: [i64; 4],
    window: i64,
    pub staged: Vec<Staged>,
    staged_blocks: Box<[Block]>,
}

impl Inbox {
    pub fn new(schema: &Schema) -> Result<Self> {
        let (window, size) = (schema.baseline_window(), schema.model_size);
        let model =
            |number| Model::new(size).map(|model| NumberedModel { number, last_use: -1, model });
        let updates = MAX_UPDATES.min(schema.slots());
        Ok(Self {
            kinds: memory::built(schema.kinds.len(), |kind| {
                Baselines::new(&schema.kinds[kind], window)
            })?,
            models: [model(Some(0))?, model(None)?, model(None)?],
            trainer: Trainer::new(size)?,
            last_training: -1,
            newest: None,
            received: memory::filled(SEQUENCES, false)?,
            unacknowledged: [NO_SEQUENCE; _],
            window: window as i64,
            staged: memory::with_capacity(updates)?,
            staged_blocks: memory::filled(updates * schema.max_blocks(), Block::default())?,
        })
    }

    pub fn clear(&mut self) {
        for kind in &mut self.kinds {
            let rows = kind.rings.iter_mut().flatten().chain([&mut kind.rests]);
            rows.map(|row| &mut row.marks).chain([&mut kind.newest]).for_each(Table::clear);
        }
        self.models.iter_mut().for_each(|each| (each.number, each.last_use) = (None, -1));
        self.models[0].number = Some(0);
        self.models[0].model.reset();
        (self.last_training, self.newest, self.unacknowledged) = (-1, None, [NO_SEQUENCE; _]);
        self.received.fill(false);
    }

    pub fn newest_snapshot(&self) -> Option<i64> {
        self.newest.map(|(_, snapshot)| snapshot)
    }

    /// Decodes a datagram's updates. Gives its sequence, or `None` if it is a repeat or is coded
    /// against what is no longer held.
    pub fn stage(
        &mut self,
        schema: &Schema,
        header: &StateHeader<'_>,
        bytes: &[u8],
    ) -> Result<Option<i64>> {
        with_widest!(isa => self.decode(isa, schema, header, bytes))
    }

    #[inline(always)]
    fn decode(
        &mut self,
        isa: impl Isa,
        schema: &Schema,
        header: &StateHeader<'_>,
        bytes: &[u8],
    ) -> Result<Option<i64>> {
        let model = self.models.iter().find(|each| each.number == Some(header.model));
        let Some((sequence, model)) = self.sequence_of(header).zip(model) else { return Ok(None) };
        let mut trainer = header.trains.map(|_| &mut self.trainer);
        trainer.iter_mut().for_each(|trainer| trainer.clear());
        let mut reader = UpdateReader::new(bytes, &model.model, trainer);
        self.staged.clear();
        let (mut index, mut first_block) = (0, 0);
        while let Some(update) = reader.next_update()? {
            index += schema.kinds[index..]
                .iter()
                .take_while(|kind| kind.slots.end <= update.slot)
                .count();
            let kind =
                schema.kinds.get(index).filter(|kind| !update.is_exact || kind.exact.is_some());
            let kind = kind.filter(|_| self.staged.len() < MAX_UPDATES).ok_or_else(|| {
                malformed("has an impossible update for slot {}").with(update.slot)
            })?;
            let (mut is_held, any) = (true, &self.kinds[index].row(update.is_exact, 0).lanes);
            let baselines = update.baselines.find(
                any.items(),
                #[inline(always)]
                |age| {
                    let found = self.kinds[index].find(&update, header.snapshot - age);
                    is_held &= found.is_some();
                    found.unwrap_or_default()
                },
            );
            if !is_held {
                return Ok(None);
            }
            let blocks = kind.quantizer(update.is_exact).blocks();
            reader.read_lanes(
                isa,
                &update,
                Lanes { blocks, baselines },
                any.start(update.slot),
                &mut self.staged_blocks[first_block..],
            );
            self.staged.push(Staged { update, kind: index, first_block });
            first_block += blocks.len();
        }
        Ok(Some(sequence))
    }

    fn sequence_of(&self, header: &StateHeader<'_>) -> Option<i64> {
        let Some((newest, snapshot)) = self.newest else { return Some(header.sequence.into()) };
        let sequence = match header.snapshot > snapshot {
            true => newest + 1 + i64::from(header.sequence.wrapping_sub((newest + 1) as u16)),
            false => unwrap_tick16(header.sequence, newest),
        };
        let is_recent =
            header.snapshot > snapshot - self.window && sequence > newest - SEQUENCES as i64;
        let is_new = sequence > newest || !self.received[ring_index(sequence, SEQUENCES)];
        (is_recent && is_new).then_some(sequence)
    }

    /// Notes that the staged datagram is taken in, and learns from it.
    pub fn accept(&mut self, header: &StateHeader<'_>, sequence: i64) {
        let (newest, snapshot) = self.newest.unwrap_or((sequence, header.snapshot));
        for missed in (newest + 1..sequence).take(SEQUENCES) {
            self.received[ring_index(missed, SEQUENCES)] = false;
        }
        self.received[ring_index(sequence, SEQUENCES)] = true;
        self.newest = Some((newest.max(sequence), snapshot.max(header.snapshot)));
        self.unacknowledged[0] = self.unacknowledged[0].min(sequence);

        // The one that was used comes first, and the one that has waited longest last.
        self.models
            .sort_unstable_by_key(|each| (each.number != Some(header.model), -each.last_use));
        let [used, other, spare] = &mut self.models;
        used.last_use = used.last_use.max(sequence);
        if header.trains.is_some() && header.trains != used.number && sequence > self.last_training
        {
            self.trainer.derive(&used.model, &mut spare.model);
            (spare.number, spare.last_use, self.last_training) =
                (header.trains, sequence, sequence);
            other.number.take_if(|number| Some(*number) == header.trains);
        }
    }

    /// Keeps a staged update as a baseline. If it ends a rest, gives the last snapshot of that.
    #[inline]
    pub fn keep(&mut self, staged: &Staged, snapshot: i64, lanes: usize) -> Option<i64> {
        let lanes = &self.staged_blocks[staged.first_block..].as_flattened()[..lanes];
        self.kinds[staged.kind].keep(&staged.update, snapshot, lanes)
    }

    /// Keeps the state of a spawn that rests.
    pub fn keep_rest(&mut self, kind: usize, slot: usize, snapshot: i64, lanes: &[i32]) {
        self.kinds[kind].rests.put(slot, Mark { snapshot, is_resting: true }, lanes);
    }

    /// The snapshots from `since` on in which a slot may have a state.
    pub fn held_since(&self, kind: usize, slot: usize, since: i64) -> Range<i64> {
        let end = self.kinds[kind].newest[slot][0].snapshot + 1;
        since.max(end - self.window)..end
    }

    /// A kept state, and whether it rests.
    #[inline]
    pub fn state(
        &self,
        kind: usize,
        slot: usize,
        snapshot: i64,
        is_exact: bool,
    ) -> Option<(&[i32], bool)> {
        let kind =
            Some(&self.kinds[kind]).filter(|kind| !kind.rings[usize::from(is_exact)].is_empty())?;
        let row = kind.row(is_exact, snapshot);
        (row.mark(slot).snapshot == snapshot).then(|| (&row.lanes[slot], row.mark(slot).is_resting))
    }

    pub fn has_news(&self) -> bool {
        self.unacknowledged[0] != NO_SEQUENCE
    }

    /// Each datagram is acknowledged several times, since acknowledgements get lost too.
    pub fn write_acks<'a>(&mut self, bits: &'a mut [u8; MAX_ACK_BYTES]) -> Option<Acks<'a>> {
        let (newest, _) = self.newest?;
        let oldest = self.unacknowledged.into_iter().fold(newest, i64::min);
        if self.has_news() {
            self.unacknowledged.rotate_right(1);
            self.unacknowledged[0] = NO_SEQUENCE;
        }
        let bits = &mut bits[..((newest - oldest) as usize / 8 + 3).min(MAX_ACK_BYTES)];
        for (nth, byte) in (0..).zip(&mut *bits) {
            let has = |bit: i64| self.received[ring_index(newest - 8 * nth - bit, SEQUENCES)];
            *byte = (0..8).map(|bit| u8::from(has(bit)) << bit).sum();
        }
        Some(Acks { newest: newest as u16, bits })
    }
}
