//! What to draw for many entities: their cursors are listed, and the list is blended at once.

use super::chunk::{CHUNK, all_of, chunks, having, members};
use super::cursors::{FADING, UNBLENDED};
use super::interpolator::check_per_entity;
use super::runs::RunFinder;
use super::{Interpolator, State};
use crate::Result;
use crate::layout::{BlendList, MIN_RUN, prefetch};

/// Threads whose arrays share hints would otherwise write over each other's in every frame.
const FRAMES_PER_REPLACEMENT: u32 = 8;

impl Interpolator {
    /// Samples each of `ids` into `payloads`, `stride` bytes apart, leaving the bytes between them
    /// and the payloads of absent entities as they were. `states` is empty, or gets one for each.
    pub fn sample_many(
        &self,
        ids: &[u64],
        payloads: &mut [u8],
        stride: usize,
        states: &mut [State],
    ) -> Result<()> {
        self.sample_many_as(ids, payloads, stride, states)
    }

    pub(crate) fn sample_many_as<T: From<State> + Copy>(
        &self,
        ids: &[u64],
        payloads: &mut [u8],
        stride: usize,
        states: &mut [T],
    ) -> Result<()> {
        self.check_payloads(payloads.len(), stride, ids.len())?;
        check_per_entity("states", states.len(), ids.len())?;
        // The usual state is written for all at once, and the others over it.
        self.config.simd.vectorize(
            #[inline(always)]
            || states.fill(State::Interpolating.into()),
        );
        let (size, mut list, mut slots) =
            (self.layout.payload_size(), BlendList::new(), [0; CHUNK]);
        let mut runs = RunFinder::default();
        for items in chunks(ids.len()) {
            let (first, out) = (items.start, &mut payloads[items.start * stride..]);
            let run = runs.find(&self.slots, &ids[items.clone()]);
            if run.is_some_and(|slot| self.sample_in_step(slot, items.len(), out, stride)) {
                continue;
            }
            let [unblended, fading] =
                self.list_cursors(&ids[items.clone()], run, &mut slots, &mut list);
            // Errors lie far apart, and can come while the list is blended.
            members(fading).for_each(|index| self.prefetch_error(slots[index] as usize));
            self.blender(out, stride).blend_list(&mut list, all_of(items.len()) & !unblended);
            for index in members(unblended) {
                let (slot, out) = (slots[index] as usize, &mut out[index * stride..][..size]);
                let state = match self.cursors.states.get(slot) {
                    Some(State::Absent) if !self.slots.is_used(slot) => {
                        self.sample_moved(ids[first + index], out)
                    }
                    Some(_) => self.draw_unblended(slot, out),
                    None => State::Absent,
                };
                if let Some(each) = states.get_mut(first + index) {
                    *each = state.into();
                }
            }
            for index in members(fading) {
                self.add_error(slots[index] as usize, &mut out[index * stride..][..size]);
            }
        }
        Ok(())
    }

    /// Samples `len` neighbours from `slot` on with no list, if they are known to be in step.
    #[inline]
    fn sample_in_step(&self, slot: usize, len: usize, out: &mut [u8], stride: usize) -> bool {
        let (cursors, chunk, end) = (&self.cursors, slot / CHUNK, slot + len);
        let is_within_chunk = end <= cursors.used.min((chunk + 1) * CHUNK) && len >= MIN_RUN;
        let is_in_step = is_within_chunk && cursors.in_step[chunk] && cursors.fading[chunk] == 0;
        if is_in_step {
            let (fraction, span) =
                (cursors.fractions[slot], cursors.ends[slot] - cursors.starts[slot]);
            self.blender(out, stride).blend_run(
                cursors.offsets[slot],
                self.rings.grid.cell_size(),
                len as u8,
                fraction,
                span,
            );
        }
        is_in_step
    }

    #[inline(always)]
    fn prefetch_error(&self, slot: usize) {
        prefetch(&self.errors, slot * self.layout.payload_size());
        prefetch(&self.errors, (slot + 1) * self.layout.payload_size() - 1);
        prefetch(&self.cursors.fades, slot);
    }

    /// A free slot keeps its last id, and that id may since have been given another.
    #[inline(never)]
    fn sample_moved(&self, id: u64, out: &mut [u8]) -> State {
        self.slots.get(id).map_or(State::Absent, |slot| self.sample_slot(slot, out))
    }

    /// Lists a blend for each of a chunk of ids, and gives the sets of those that are unblended
    /// and fading. Their slots are written unless both are empty.
    #[inline(never)]
    fn list_cursors(
        &self,
        ids: &[u64],
        run: Option<usize>,
        slots: &mut [u32; CHUNK],
        list: &mut BlendList,
    ) -> [u64; 2] {
        let (cursors, len, mut flags) = (&self.cursors, ids.len().min(CHUNK), [0; CHUNK]);
        if let Some(first) = run {
            list.offsets[..len].copy_from_slice(&cursors.offsets[first..][..len]);
            list.fractions[..len].copy_from_slice(&cursors.fractions[first..][..len]);
            flags[..len].copy_from_slice(&cursors.flags[first..][..len]);
            if flags == [0; CHUNK] && !self.layout.has_curves() {
                return [0; 2];
            }
            *slots = std::array::from_fn(|index| (first + index) as u32);
        } else {
            let may_replace = self.frame_number.is_multiple_of(FRAMES_PER_REPLACEMENT);
            let count = self.slots.last_ids().len();
            let (offsets, fractions) = (&cursors.offsets[..count], &cursors.fractions[..count]);
            let all_flags = &cursors.flags[..count];
            self.sample_hints.find_each(
                &self.slots,
                ids,
                slots,
                may_replace,
                #[inline(always)]
                |i, slot| match slot < count {
                    true => {
                        (list.offsets[i], list.fractions[i]) = (offsets[slot], fractions[slot]);
                        flags[i] = all_flags[slot];
                    }
                    false => flags[i] = UNBLENDED,
                },
            );
        }
        if self.layout.has_curves() {
            let (starts, ends) = (&*cursors.starts, &cursors.ends[..cursors.starts.len()]);
            for (span, &slot) in list.spans.iter_mut().zip(&slots[..len]) {
                *span = starts.get(slot as usize).map_or(0.0, |start| ends[slot as usize] - start);
            }
        }
        [having(&flags, UNBLENDED), having(&flags, FADING)]
    }
}
