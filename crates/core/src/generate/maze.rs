//! Perfect mazes, dug depth first, which makes their one route long.

use super::painter::{Ground, Painter, Plot};
use crate::error::Result;
use crate::grid::{Buffer, Cell, Heading};

/// The headings in the order of their codes, which start at 1. Opposites are neighbours.
const HEADINGS: [Heading; 4] = [Heading::Up, Heading::Down, Heading::Left, Heading::Right];
const UNDUG: u64 = 0;
const UP: u64 = 1;
const DOWN: u64 = 2;
const LEFT: u64 = 3;
const RIGHT: u64 = 4;
const ROOT: u64 = 5;

/// The way back to the start from each junction, in four bits. It serves as the stack, too.
struct Tree {
    rows: usize,
    cols: usize,
    codes: Buffer<u64>,
}

impl Tree {
    fn dig(rows: usize, cols: usize, plot: Plot) -> Result<Self> {
        let codes = Buffer::zeroed((rows * cols).div_ceil(16))?;
        let mut tree = Self { rows, cols, codes };
        let mut dice = plot.dice(0, 0);
        let mut at = Cell::new(0, 0);
        tree.set(at, ROOT);
        loop {
            let (mut choices, mut count) = ([0; 4], 0);
            for (index, heading) in HEADINGS.into_iter().enumerate() {
                choices[count] = index;
                count += usize::from(tree.get(at.step(heading)) == Some(UNDUG));
            }
            if count > 0 {
                let index = choices[dice.below(count)];
                at = at.step(HEADINGS[index]);
                tree.set(at, (index ^ 1) as u64 + 1);
            } else if let Some(code @ UP..=RIGHT) = tree.get(at) {
                at = at.step(HEADINGS[code as usize - 1]);
            } else {
                return Ok(tree);
            }
        }
    }

    fn get(&self, cell: Cell) -> Option<u64> {
        (cell.row < self.rows && cell.col < self.cols).then(|| {
            let index = cell.row * self.cols + cell.col;
            (self.codes[index / 16] >> (index % 16 * 4)) & 15
        })
    }

    fn set(&mut self, cell: Cell, code: u64) {
        let index = cell.row * self.cols + cell.col;
        self.codes[index / 16] |= code << (index % 16 * 4);
    }

    /// Whether a cell of the maze is free. Junctions are the cells with an even row and column.
    fn is_free(&self, row: usize, col: usize) -> bool {
        let junction = Cell::new(row / 2, col / 2);
        let joins = |heading, there, back| {
            (self.get(junction) == Some(there)) | (self.get(junction.step(heading)) == Some(back))
        };
        match (row % 2, col % 2) {
            (0, 0) => true,
            (0, _) => joins(Heading::Right, RIGHT, LEFT),
            (_, 0) => joins(Heading::Down, DOWN, UP),
            _ => false,
        }
    }
}

/// A maze whose corridors and walls are `width` cells wide.
pub(super) fn maze(plot: Plot, width: usize) -> Result<Painter> {
    let junctions = |side: usize| side.div_ceil(2 * width);
    let tree = Tree::dig(junctions(plot.rows), junctions(plot.cols), plot)?;
    let goal = Cell::new((tree.rows - 1) * 2 * width, (tree.cols - 1) * 2 * width);
    let paint_row = move |row: usize, cells: &mut [Ground]| {
        for (col, cells) in cells.chunks_mut(width).enumerate() {
            cells.fill(match tree.is_free(row / width, col) {
                true => Ground::Site,
                false => Ground::Solid,
            });
        }
    };
    Ok(Painter::by_row([Cell::new(0, 0), goal], paint_row))
}

/// A wide maze of water, frozen round its far end.
pub(super) fn canals(plot: Plot) -> Result<Painter> {
    let width = (plot.shorter_side() / 8).clamp(1, 20);
    Ok(maze(plot, width)?.with_plug(1, width * 2 / 3 + 1))
}
