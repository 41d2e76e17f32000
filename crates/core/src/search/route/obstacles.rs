//! Where a route may go, and where it may turn.

use std::borrow::Cow;

use super::clearance::Clearances;
use crate::error::Result;
use crate::grid::tile::{BOTTOM, TOP};
use crate::grid::{Buffer, Cell, Direction, Grid, Layout};

/// The walls with their margin, and the cells that allow a turn.
#[derive(Clone, Copy)]
pub(super) struct Obstacles<'a> {
    pub walls: &'a Grid,
    pub turn_at: Option<&'a Grid>,
    /// A cell is open only if its squared distance from the walls is at least this.
    pub margin: Option<(&'a Clearances, u32)>,
}

impl<'a> Obstacles<'a> {
    pub fn new(walls: &'a Grid, turn_at: Option<&'a Grid>) -> Self {
        Self {
            walls,
            turn_at,
            margin: None,
        }
    }

    #[inline]
    pub fn layout(self) -> Layout {
        self.walls.layout()
    }

    #[inline]
    pub fn is_open(self, cell: Cell) -> bool {
        self.walls.get(cell) == Some(false)
            && self
                .margin
                .is_none_or(|(all, least)| all.square(cell) >= least)
    }

    /// [`Self::is_open`] for a whole tile. Any index is allowed.
    #[inline]
    pub fn open_cells(self, tile: usize) -> u64 {
        let open = self.walls.clear_tiles().get(tile).copied().unwrap_or(0);
        match self.margin {
            Some((all, least)) if open != 0 => open & all.far_cells(tile, least),
            _ => open,
        }
    }

    /// The walls and their margin as one grid. With a margin, this takes a pass over the map.
    pub fn closed(self) -> Result<Cow<'a, Grid>> {
        if self.margin.is_none() {
            return Ok(Cow::Borrowed(self.walls));
        }
        let mut open = Buffer::zeroed(self.layout().len())?;
        for (tile, cells) in open.iter_mut().enumerate() {
            *cells = self.open_cells(tile);
        }
        Ok(Cow::Owned(Grid::from_clear_tiles(self.layout(), open)))
    }

    #[inline]
    pub fn allows_turn(self, cell: Cell) -> bool {
        self.turn_at.is_none_or(|turn_at| turn_at[cell])
    }

    /// [`Self::allows_turn`] for a whole tile. Walls may be among the bits.
    #[inline]
    pub fn turning_cells(self, tile: usize) -> u64 {
        self.turn_at.map_or(u64::MAX, |at| !at.clear_tiles()[tile])
    }

    /// For each of [`Direction::ALL`], the cells of a real tile from which that step is allowed.
    #[inline]
    pub fn steps(self, tile: usize, diagonals: bool, cut_corners: bool) -> [u64; 8] {
        let stride = self.layout().stride;
        // The cells of a tile, and those whose left or right neighbour is open.
        let band = |tile: usize| {
            let [left, here, right] =
                [tile.wrapping_sub(1), tile, tile + 1].map(|tile| self.open_cells(tile));
            [here << 8 | left >> 56, here, here >> 8 | right << 56]
        };
        let [above, level, below] = [tile - stride, tile, tile + stride].map(band);
        let up = [0, 1, 2].map(|at| level[at] << 1 & !TOP | above[at] >> 7 & TOP);
        let down = [0, 1, 2].map(|at| level[at] >> 1 & !BOTTOM | below[at] << 7 & BOTTOM);
        Direction::ALL.map(|way| {
            let (rows, cols) = way.offset();
            let (ahead, side) = ([up, level, down][(rows + 1) as usize], (cols + 1) as usize);
            match way.is_diagonal() {
                true if !diagonals => 0,
                true if !cut_corners => level[1] & ahead[side] & ahead[1] & level[side],
                _ => level[1] & ahead[side],
            }
        })
    }
}
