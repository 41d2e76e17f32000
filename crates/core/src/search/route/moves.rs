//! The steps allowed from each cell, unpacked from the map only where a search goes.

use std::ops::Range;

use super::problem::{Problem, Stop, Watch};
use crate::engine::prefetch;
use crate::error::Result;
use crate::grid::tile::TOP;
use crate::grid::{Buffer, Direction, Layout, try_push};

/// A byte for each cell in reading order, with a bit for each of [`Direction::ALL`].
pub(super) struct Moves {
    layout: Layout,
    /// 0 until the cell's tile is unpacked.
    bytes: Buffer<u8>,
    unpacked: Vec<u32>,
    offsets: [u32; 8],
}

impl Moves {
    pub fn new(layout: Layout) -> Result<Self> {
        let offset = |(rows, cols)| (rows * layout.cols as isize + cols) as u32;
        Ok(Self {
            layout,
            bytes: Buffer::zeroed(layout.cells())?,
            unpacked: Vec::new(),
            offsets: Direction::ALL.map(|way| offset(way.offset())),
        })
    }

    /// The cell one step that way, where the step is allowed.
    #[inline(always)]
    pub fn next(&self, cell: u32, way: Direction) -> u32 {
        cell.wrapping_add(self.offsets[way as usize])
    }

    #[inline(always)]
    pub fn at(&mut self, cell: u32, problem: &Problem, watch: &mut Watch) -> Result<u8, Stop> {
        match self.bytes[cell as usize] {
            0 => self.unpack(cell, problem, watch),
            ways => Ok(ways),
        }
    }

    #[inline(always)]
    pub fn prefetch(&self, cell: usize) {
        prefetch(&self.bytes, cell);
    }

    #[cold]
    fn unpack(&mut self, cell: u32, problem: &Problem, watch: &mut Watch) -> Result<u8, Stop> {
        watch()?;
        let Layout { rows, cols, .. } = self.layout;
        let (tile, _) = self.layout.locate(problem.cell(cell));
        try_push(&mut self.unpacked, tile as u32)?;
        let (origin, steps) = (self.layout.origin(tile), problem.steps(tile));
        for row in 0..8.min(rows - origin.row) {
            let ways = row_of_moves(&steps, row);
            let bytes = &mut self.bytes[(origin.row + row) * cols + origin.col..];
            match cols - origin.col {
                8.. => bytes[..8].copy_from_slice(&ways),
                width => bytes[..width].copy_from_slice(&ways[..width]),
            }
        }
        Ok(self.bytes[cell as usize])
    }

    /// Forgets the last search, in time for what it unpacked. `clear` hears of stretches of cells
    /// that cover each cell which that search asked about, and its neighbours.
    pub fn clear(&mut self, mut clear: impl FnMut(Range<usize>)) {
        let Layout { rows, cols, .. } = self.layout;
        // One pass in order is several times as fast, for each cell, as going tile by tile.
        if self.unpacked.len() > self.layout.len() / 4 {
            self.unpacked.clear();
            self.bytes.fill(0);
            return clear(0..rows * cols);
        }
        for tile in self.unpacked.drain(..) {
            let origin = self.layout.origin(tile as usize);
            let (left, right) = (origin.col.saturating_sub(1), cols.min(origin.col + 9));
            for row in origin.row.saturating_sub(1)..rows.min(origin.row + 9) {
                let cells = row * cols + left..row * cols + right;
                self.bytes[cells.clone()].fill(0);
                clear(cells);
            }
        }
    }
}

/// The bytes of one row of a tile, from the cells that allow each step.
#[inline(always)]
pub(super) fn row_of_moves(steps: &[u64; 8], row: usize) -> [u8; 8] {
    let bits = |way: usize| (steps[way] >> row & TOP) << way;
    (0..8).fold(0, |bytes, way| bytes | bits(way)).to_le_bytes()
}

/// The directions whose bits are set.
#[inline(always)]
pub(super) fn each_way(mut ways: u8) -> impl Iterator<Item = Direction> {
    std::iter::from_fn(move || {
        let way = *Direction::ALL.get(ways.trailing_zeros() as usize)?;
        ways &= ways - 1;
        Some(way)
    })
}
