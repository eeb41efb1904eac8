//! Moves on those cursors of a chunk whose next snapshots lie in one row, several at a time.

use bytemuck::{Zeroable, cast, cast_slice_mut};

use super::chunk::{CHUNK, SINGLETONS};
use super::cursors::Cursors;
use super::rings::{Ring, Rings, time_of};

impl Cursors {
    /// Steps the members of `ended`, a set of the whole chunk from slot `first` on, that can go on
    /// to the row of cells from `to` on. Gives the set of those that did.
    #[inline(always)]
    pub fn step_row(&mut self, rings: &mut Rings, first: usize, to: usize, ended: u64) -> u64 {
        let (grid, slots) = (rings.grid, first..first + CHUNK);
        let mut times = [0.0; CHUNK];
        times.iter_mut().zip(rings.cells(to, CHUNK)).for_each(|(time, cell)| *time = time_of(cell));
        let row = Row {
            cell: to as u32,
            next_cell: grid.after(to) as u32,
            cell_size: grid.cell_size() as u32,
            times: &times,
            marks: &rings.marks[to..][..CHUNK],
        };
        let mut steps = [0; CHUNK];
        let next_cells = &mut self.next_cells[slots.clone()];
        let stepped = row.choose(ended, &mut rings.rings[slots.clone()], next_cells, &mut steps);
        row.move_spans(&steps, &mut self.starts[slots.clone()], &mut self.ends[slots.clone()]);
        row.move_offsets(&steps, &mut self.offsets[slots]);
        stepped
    }
}

/// Its loops select with masks and take each array as an argument, so that they vectorize.
#[derive(Clone, Copy)]
struct Row<'a> {
    cell: u32,
    next_cell: u32,
    cell_size: u32,
    times: &'a [f64],
    marks: &'a [u8],
}

impl Row<'_> {
    /// Writes a mask of ones for each that steps, and moves on its ring and its next cell.
    #[inline(always)]
    fn choose(self, ended: u64, rings: &mut [Ring], cells: &mut [u32], steps: &mut [u64]) -> u64 {
        let ahead = |ahead| cast::<_, [u64; 2]>(Ring { ahead, ..Ring::zeroed() })[1];
        let (rings, mut stepped): (&mut [[u64; 2]], _) = (cast_slice_mut(rings), 0);
        for i in 0..CHUNK {
            let can_step = (ended & SINGLETONS[i] != 0)
                & (cells[i] == self.cell + i as u32)
                & (self.marks[i] == 0)
                & (rings[i][1] & ahead(!1) != 0);
            steps[i] = u64::from(can_step).wrapping_neg();
            stepped |= SINGLETONS[i] & steps[i];
            cells[i] =
                cells[i].wrapping_add(self.next_cell.wrapping_sub(self.cell) & steps[i] as u32);
        }
        for i in 0..CHUNK {
            rings[i][1] -= ahead(1) & steps[i];
        }
        stepped
    }

    #[inline(always)]
    fn move_spans(self, steps: &[u64], starts: &mut [f64], ends: &mut [f64]) {
        for i in 0..CHUNK {
            let [start, end, next] =
                [starts[i].to_bits(), ends[i].to_bits(), self.times[i].to_bits()];
            starts[i] = f64::from_bits(select(steps[i], end, start));
            ends[i] = f64::from_bits(select(steps[i], next, end));
        }
    }

    #[inline(always)]
    fn move_offsets(self, steps: &[u64], offsets: &mut [[u32; 2]]) {
        for i in 0..CHUNK {
            let moved = [offsets[i][1], (self.cell + i as u32) * self.cell_size];
            offsets[i] = cast(select(steps[i], cast(moved), cast(offsets[i])));
        }
    }
}

#[inline(always)]
fn select(mask: u64, chosen: u64, otherwise: u64) -> u64 {
    chosen & mask | otherwise & !mask
}
