//! Where a route may go, and where it may turn.

use std::borrow::Cow;

use super::clearance::Clearances;
use crate::error::Result;
use crate::grid::tile::{BOTTOM, TOP};
use crate::grid::{Buffer, Cell, Grid, Layout};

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

    /// For each of [`Direction::ALL`](crate::Direction::ALL), the cells of a real tile from which that step is allowed.
    #[inline]
    pub fn steps(self, tile: usize, diagonals: bool, cut_corners: bool) -> [u64; 8] {
        let stride = self.layout().stride;
        // The cells whose left neighbour is open, the open ones, and those whose right one is.
        let band = |tile: usize| {
            let here = self.open_cells(tile);
            let (left, right) = (
                self.open_cells(tile.wrapping_sub(1)),
                self.open_cells(tile + 1),
            );
            [here << 8 | left >> 56, here, here >> 8 | right << 56]
        };
        let (above, level, below) = (band(tile - stride), band(tile), band(tile + stride));
        let up = |at: usize| level[at] << 1 & !TOP | above[at] >> 7 & TOP;
        let down = |at: usize| level[at] >> 1 & !BOTTOM | below[at] << 7 & BOTTOM;
        let [left, here, right] = level;
        let slanted = |ahead: u64, beside: u64| match (diagonals, cut_corners) {
            (false, _) => 0,
            (true, false) => here & ahead & beside,
            (true, true) => here & ahead,
        };
        [
            here & up(1),
            here & down(1),
            here & left,
            here & right,
            slanted(up(0), up(1) & left),
            slanted(down(2), down(1) & right),
            slanted(up(2), up(1) & right),
            slanted(down(0), down(1) & left),
        ]
    }
}
