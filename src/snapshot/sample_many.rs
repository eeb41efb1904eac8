//! What to draw for many entities: their cursors are listed, and the list is blended at once.

use super::chunk::{CHUNK, chunks, having, members};
use super::cursors::{FADING, UNBLENDED};
use super::interpolator::check_per_entity;
use super::{Interpolator, State};
use crate::Result;
use crate::layout::BlendList;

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
        states.fill(State::Interpolating.into());
        let (size, mut list, mut slots) =
            (self.layout.payload_size(), BlendList::new(), [0; CHUNK]);
        for items in chunks(ids.len()) {
            let (first, out) = (items.start, &mut payloads[items.start * stride..]);
            let flags = self.list_cursors(&ids[items.clone()], &mut slots, &mut list);
            let is_plain = flags == [0; CHUNK];
            for index in members(if is_plain { 0 } else { having(&flags, UNBLENDED) }) {
                list.swap_remove(index);
                let (slot, out) = (slots[index] as usize, &mut out[index * stride..][..size]);
                let state = match self.cursors.states.get(slot) {
                    Some(State::Absent) => self.sample_moved(ids[first + index], out),
                    Some(_) => self.draw_unblended(slot, out),
                    None => State::Absent,
                };
                if let Some(each) = states.get_mut(first + index) {
                    *each = state.into();
                }
            }
            self.blender(out, stride).blend_list(&mut list);
            for index in members(if is_plain { 0 } else { having(&flags, FADING) }) {
                self.add_error(slots[index] as usize, &mut out[index * stride..][..size]);
            }
        }
        Ok(())
    }

    /// A free slot keeps its last id, and that id may since have been given another.
    #[inline(never)]
    fn sample_moved(&self, id: u64, out: &mut [u8]) -> State {
        self.slots.get(id).map_or(State::Absent, |slot| self.sample_slot(slot, out))
    }

    /// Lists a blend for each of a chunk of ids, and gives their cursors' flags.
    #[inline(never)]
    fn list_cursors(
        &self,
        ids: &[u64],
        slots: &mut [u32; CHUNK],
        list: &mut BlendList,
    ) -> [u8; CHUNK] {
        let (cursors, len, mut flags) = (&self.cursors, ids.len().min(CHUNK), [0; CHUNK]);
        list.reset(len);
        if let Some(first) = self.slots.find_all(ids, &mut slots[..len]) {
            list.offsets[..len].copy_from_slice(&cursors.offsets[first..][..len]);
            list.fractions[..len].copy_from_slice(&cursors.fractions[first..][..len]);
            flags[..len].copy_from_slice(&cursors.flags[first..][..len]);
        } else {
            let (offsets, count) = (&*cursors.offsets, cursors.offsets.len());
            let (fractions, all_flags) = (&cursors.fractions[..count], &cursors.flags[..count]);
            for i in 0..len {
                match slots[i] as usize {
                    slot if slot < count => {
                        (list.offsets[i], list.fractions[i]) = (offsets[slot], fractions[slot]);
                        flags[i] = all_flags[slot];
                    }
                    _ => flags[i] = UNBLENDED,
                }
            }
        }
        if self.layout.has_curves() {
            let (starts, ends) = (&*cursors.starts, &cursors.ends[..cursors.starts.len()]);
            for (span, &slot) in list.spans.iter_mut().zip(&slots[..len]) {
                *span = starts.get(slot as usize).map_or(0.0, |start| ends[slot as usize] - start);
            }
        }
        flags
    }
}
