//! How water gets from one tile to the next.

use crate::grid::tile::{self, BOTTOM, LEFT, RIGHT, TOP};

/// A way out of a tile, over one of its sides or corners.
#[derive(Clone, Copy)]
pub struct Exit {
    /// From this tile's index to the next one's.
    pub step: isize,
    /// The cells of this tile that touch the next.
    pub edge: u64,
    /// How far to rotate their bits to the left, to get the cells that they touch.
    pub rotation: u32,
}

impl Exit {
    /// To the tile that is `down` bands and `right` tiles away, each from -1 to 1.
    #[inline(always)]
    pub fn new(down: isize, right: isize, stride: usize) -> Self {
        let rows = [TOP, u64::MAX, BOTTOM][(down + 1) as usize];
        let cols = [LEFT, u64::MAX, RIGHT][(right + 1) as usize];
        Self {
            step: down * stride as isize + right,
            edge: rows & cols,
            // The far side of a tile is seven rows, or seven columns of eight bits, back.
            rotation: (-7 * down - 56 * right).rem_euclid(64) as u32,
        }
    }
}

/// Rows or columns of water with dry banks, along which a front goes without spreading.
#[derive(Clone, Copy)]
pub struct Corridor {
    pub step: isize,
    pub lanes: u64,
    /// The lanes and their banks in a tile.
    width: u64,
    /// A bank may lie in the tile to either side: the step to that one, and its cells.
    far_banks: [(isize, u64); 2],
}

impl Corridor {
    /// The corridor that `cells` would be in, if they entered a tile by this step.
    #[inline(always)]
    pub fn new(step: isize, cells: u64, stride: usize) -> Self {
        let (lanes, sides) = match step.abs() {
            1 => (tile::fill_rows(cells, u64::MAX), [(-1, 0), (1, 0)]),
            _ => (tile::fill_cols(cells, u64::MAX), [(0, -1), (0, 1)]),
        };
        let far_bank = |(down, right)| {
            let exit = Exit::new(down, right, stride);
            (exit.step, (lanes & exit.edge).rotate_left(exit.rotation))
        };
        Self {
            step,
            lanes,
            width: widen(lanes),
            far_banks: sides.map(far_bank),
        }
    }

    #[inline(always)]
    pub fn runs_through(&self, index: usize, water: &mut impl FnMut(usize) -> u64) -> bool {
        water(index) & self.width == self.lanes
            && (self.far_banks.iter()).all(|&(step, bank)| {
                bank == 0 || water(index.wrapping_add_signed(step)) & bank == 0
            })
    }
}

/// These cells and their eight neighbours, within the tile.
#[inline(always)]
pub fn widen(cells: u64) -> u64 {
    let tall = cells | (cells & !TOP) >> 1 | (cells & !BOTTOM) << 1;
    tall | tall << 8 | tall >> 8
}
