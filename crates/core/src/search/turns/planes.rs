//! Where a beam can go, and where it may turn.

use crate::error::Result;
use crate::grid::tile::{BOTTOM, TOP};
use crate::grid::{Grid, Layout};

// The axes are numbers, since they are const parameters, which an enum cannot be.
pub(crate) const HORIZONTAL: usize = 0;
pub(crate) const VERTICAL: usize = 1;

/// The bit planes that a sweep reads.
#[derive(Clone, Copy)]
pub(crate) struct Planes<'a> {
    pub layout: Layout,
    pub(super) open: &'a [u64],
    no_turn: Option<&'a [u64]>,
}

impl<'a> Planes<'a> {
    pub fn new(walls: &'a Grid, turn_at: Option<&'a Grid>) -> Result<Self> {
        turn_at.map_or(Ok(()), |turn_at| walls.require_same_size(turn_at))?;
        Ok(Self {
            layout: walls.layout(),
            open: walls.clear_tiles(),
            no_turn: turn_at.map(Grid::clear_tiles),
        })
    }

    /// The cells of a real tile where a beam may turn onto `axis` and then go somewhere.
    #[inline(always)]
    pub(super) fn turnings(self, axis: usize, index: usize) -> u64 {
        let (open, stride) = (self.open, self.layout.stride);
        let here = open[index];
        let beside_open = if axis == HORIZONTAL {
            here << 8 | here >> 8 | open[index - 1] >> 56 | open[index + 1] << 56
        } else {
            let above = here << 1 & !TOP | open[index - stride] >> 7 & TOP;
            above | here >> 1 & !BOTTOM | open[index + stride] << 7 & BOTTOM
        };
        beside_open & self.allowed(index)
    }

    /// The cells of a tile that the mask lets a beam turn on.
    #[inline(always)]
    pub(super) fn allowed(self, index: usize) -> u64 {
        !self.no_turn.map_or(0, |no_turn| no_turn[index])
    }
}
