//! Fills one datagram with the updates that are due.

use super::interest::{Interest, Interests};
use super::priorities::Due;
use super::world::World;
use crate::replication::codec::{Baselines, Lanes, Run, Update, UpdateWriter};

pub(super) struct Updates<'a> {
    pub world: &'a World,
    pub snapshot: i64,
    pub is_lossy: bool,
    /// If so, a first update that does not fit never will, unless it goes raw.
    pub has_whole_datagram: bool,
}

#[derive(Default)]
pub(super) struct Written {
    pub updates: usize,
    pub lanes: usize,
    pub bytes: usize,
}

impl Updates<'_> {
    pub fn write(
        &self,
        mut writer: UpdateWriter<'_>,
        due: &[Due],
        interests: &mut Interests,
    ) -> Written {
        let (mut written, mut is_raw) = (Written::default(), false);
        while let Some(first) = due.get(written.updates).filter(|_| !writer.is_full()) {
            let rest = &due[written.updates..];
            let count = self.write_run(&mut writer, rest, interests, is_raw);
            written.updates += count;
            written.lanes += count * self.world.kind_of(first.slot as usize).0.rounded.lanes();
            is_raw = written.updates == 0 && self.has_whole_datagram && !is_raw;
            if is_raw {
                writer.start_again();
            }
        }
        Written { bytes: writer.finish(), ..written }
    }

    /// Writes those that are of the first one's kind and have its baselines, as neighbours mostly
    /// do, and gives how many.
    fn write_run(
        &self,
        writer: &mut UpdateWriter<'_>,
        due: &[Due],
        interests: &mut Interests,
        is_raw: bool,
    ) -> usize {
        let Self { world, snapshot, is_lossy, .. } = *self;
        let (kind, store) = world.kind_of(due[0].slot as usize);
        let Interest { acknowledged, is_exact, .. } = interests[due[0].slot as usize];
        let window = u64::MAX >> (u64::BITS as usize - world.baseline_window);
        let (baselines, history) =
            (Baselines::choose(acknowledged & window), store.history(is_exact));
        let (present, blocks) = (history.at(snapshot), kind.quantizer(is_exact).blocks());
        let tables = baselines.find(present.items(), |age| history.at(snapshot - age).items());
        let run = Run::new(baselines, Lanes { blocks, baselines: tables }, present);
        // Only the bits up to the oldest baseline have had a say in the choice.
        let deciding = if baselines.0[2] > 3 * baselines.0[0] + 5 {
            u64::MAX >> (63 - baselines.0[2])
        } else {
            u64::MAX
        };
        let (details, changed) = (&mut interests.details, &world.changed[..store.used.end]);
        let interests = &mut interests.all[..store.used.end];
        let is_in_run = move |interest: &Interest| {
            (interest.acknowledged ^ acknowledged) & deciding == 0 && interest.is_exact == is_exact
        };
        let (due, mut written) = (if is_raw { &due[..1] } else { due }, 0);
        loop {
            while let Some(nth) = writer.next_in_batch(&run)
                && let Some((next, rest)) = due[written + nth..].split_first()
                && let slot = next.slot as usize
                && let Some(interest) = interests.get_mut(slot).filter(|it| is_in_run(it))
            {
                let is_resting = !is_exact && changed[slot] < snapshot;
                let delay = match interest.needs_delay() {
                    true => details[slot].delay.plan(interest, &world.schema, snapshot, is_lossy),
                    false => None,
                };
                let interests = &*interests;
                let rest = if is_exact { &[] } else { rest };
                let plain = rest.iter().map(|due| due.slot as usize).take_while(move |&slot| {
                    interests.get(slot).is_some_and(|it| {
                        is_in_run(it) && !it.needs_delay() && changed[slot] >= snapshot
                    })
                });
                let update = Update { slot, baselines, is_resting, is_exact, is_raw, delay };
                writer.list(&run, &update, plain);
            }
            let count = writer.code_batch(&run);
            written += count;
            if count == 0 || writer.is_full() {
                return written;
            }
        }
    }
}
