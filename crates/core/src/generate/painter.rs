//! What every shape starts from, and what it gives.

use crate::grid::Cell;

/// What stands on a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Ground {
    /// Free. In a mirrors map, chance decides whether it may hold a mirror.
    Open,
    /// A wall, or ice.
    Solid,
    /// Free, and a beam may turn here in every puzzle.
    Site,
    End,
}

/// The size and seed of a map to be made.
#[derive(Clone, Copy, Debug)]
pub(super) struct Plot {
    pub rows: usize,
    pub cols: usize,
    pub seed: u64,
}

impl Plot {
    pub fn shorter_side(self) -> usize {
        self.rows.min(self.cols)
    }

    /// The top left and bottom right cells.
    pub fn corners(self) -> [Cell; 2] {
        [Cell::new(0, 0), Cell::new(self.rows - 1, self.cols - 1)]
    }

    /// The column in which the line between [`Self::corners`] enters `row`.
    pub fn diagonal(self, row: usize) -> usize {
        ((row as u64 * self.cols as u64 / self.rows as u64) as usize).min(self.cols - 1)
    }

    /// Random bits that depend on the seed and the place alone: SplitMix64's finaliser.
    pub fn noise(self, row: usize, col: usize) -> u64 {
        let mix = |bits: u64| {
            let bits = (bits ^ (bits >> 30)).wrapping_mul(0xBF58_476D_1CE4_E5B9);
            let bits = (bits ^ (bits >> 27)).wrapping_mul(0x94D0_49BB_1331_11EB);
            bits ^ (bits >> 31)
        };
        let place = (row as u64) << 32 | u64::from(col as u32);
        mix(mix(self.seed.wrapping_add(0x9E37_79B9_7F4A_7C15)) ^ place)
    }

    /// A generator that depends on the seed and the place alone.
    pub fn dice(self, row: usize, col: usize) -> Dice {
        Dice(fastrand::Rng::with_seed(self.noise(row, col)))
    }
}

/// Random numbers that are the same whatever the width of `usize`.
pub(super) struct Dice(fastrand::Rng);

impl Dice {
    pub fn below(&mut self, bound: usize) -> usize {
        self.0.u32(..bound as u32) as usize
    }
}

type RowPainter = Box<dyn FnMut(usize, &mut [Ground])>;

/// A map that has yet to be painted.
pub(super) struct Painter {
    pub ends: [Cell; 2],
    /// Fills every cell of a row. It is called for each row in turn, from the top.
    pub paint_row: RowPainter,
}

impl Painter {
    pub fn by_row(ends: [Cell; 2], paint_row: impl FnMut(usize, &mut [Ground]) + 'static) -> Self {
        Self {
            ends,
            paint_row: Box::new(paint_row),
        }
    }

    /// Walls where `is_solid(row, col)`, and room to turn everywhere else.
    pub fn by_cell(ends: [Cell; 2], is_solid: impl Fn(usize, usize) -> bool + 'static) -> Self {
        Self::by_row(ends, move |row, cells| {
            for (col, cell) in cells.iter_mut().enumerate() {
                *cell = match is_solid(row, col) {
                    true => Ground::Solid,
                    false => Ground::Site,
                };
            }
        })
    }

    pub fn uniform(plot: Plot, ground: Ground) -> Self {
        Self::by_row(plot.corners(), move |_, cells| cells.fill(ground))
    }

    /// The same, with `touch_up` applied to each row.
    pub fn then(mut self, mut touch_up: impl FnMut(usize, &mut [Ground]) + 'static) -> Self {
        Self::by_row(self.ends, move |row, cells| {
            (self.paint_row)(row, cells);
            touch_up(row, cells);
        })
    }

    /// Adds a ragged trail between the corners, so that there is a route whatever else was painted.
    /// It turns in nearly every row, so a beam takes it only where there is nothing better.
    pub fn with_trail(self, plot: Plot) -> Self {
        let entry = move |row: usize| match row {
            0 => 0,
            _ if row == plot.rows => plot.cols - 1,
            _ => {
                let sway = plot.dice(row, usize::MAX - 1).below(3);
                (plot.diagonal(row) + sway).clamp(1, plot.cols) - 1
            }
        };
        self.then(move |row, cells| {
            let (from, to) = (entry(row), entry(row + 1));
            cells[from.min(to)..=from.max(to)].fill(Ground::Open);
            (cells[from], cells[to]) = (Ground::Site, Ground::Site);
        })
    }

    /// Makes every cell within `radius` steps of the end numbered `end` solid.
    pub fn with_plug(self, end: usize, radius: usize) -> Self {
        let centre = self.ends[end];
        self.then(move |row, cells| {
            if let Some(reach) = radius.checked_sub(row.abs_diff(centre.row)) {
                let from = centre.col.saturating_sub(reach);
                fill_span(cells, from, centre.col + reach + 1, Ground::Solid);
            }
        })
    }
}

/// Fills the part of `from..to` that is in the row.
pub(super) fn fill_span(cells: &mut [Ground], from: usize, to: usize, ground: Ground) {
    let to = to.min(cells.len());
    cells[from.min(to)..to].fill(ground);
}
