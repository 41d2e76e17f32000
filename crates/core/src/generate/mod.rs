//! Seeded families of maps, at any size.
//!
//! A shape paints one row at a time, so a map can be printed without ever being held.

mod corridors;
mod maze;
mod painter;
mod scatter;
mod shapes;
#[cfg(test)]
mod tests;

use std::fmt;
use std::io::Write;

use painter::{Ground, Painter, Plot};
pub use shapes::Shape;

use crate::error::{Error, Result};
use crate::grid::{Cell, Grid, GridBuilder, Layout};
use crate::puzzle::{Map, Puzzle};

/// The share of a mirrors map's free cells that may hold a mirror.
const SITE_SHARE: f64 = 0.6;

/// All that decides a generated map.
///
/// ```
/// use thawbeam_core::generate::Recipe;
/// use thawbeam::puzzle::Puzzle;
///
/// let map = Recipe::new(Puzzle::Swans, "solid", 1500, 1500)?.seed(7).map()?;
/// assert_eq!(map.answer()?, Some(1499));
/// # Ok::<(), thawbeam::Error>(())
/// ```
#[derive(Clone, Copy)]
pub struct Recipe {
    puzzle: Puzzle,
    shape: &'static Shape,
    plot: Plot,
}

impl Recipe {
    /// A map of the shape named `shape`, with the seed 1.
    pub fn new(puzzle: Puzzle, shape: &str, rows: usize, cols: usize) -> Result<Self> {
        let shape = Shape::named(puzzle, shape)?;
        Layout::check_size(rows as u64, cols as u64, Grid::MAX_CELLS)?;
        if rows * cols < 2 {
            return Err(Error::Invalid(format!(
                "a map of {rows} x {cols} cells has no room for two ends"
            )));
        }
        Ok(Self {
            puzzle,
            shape,
            plot: Plot {
                rows,
                cols,
                seed: 1,
            },
        })
    }

    /// The same with another seed. Regular shapes ignore it.
    #[must_use]
    pub fn seed(mut self, seed: u64) -> Self {
        self.plot.seed = seed;
        self
    }

    /// The map's family.
    pub fn shape(&self) -> &'static Shape {
        self.shape
    }

    /// The map, at a bit a cell.
    pub fn map(&self) -> Result<Map> {
        let layer = || GridBuilder::new(self.plot.cols, Some(self.plot.rows));
        let mut blocked = layer()?;
        let mut sites = (self.puzzle == Puzzle::Mirrors).then(layer).transpose()?;
        let ends = self.paint(|row| {
            blocked.push_row()?.pack(row, |cell| cell != Ground::Solid);
            if let Some(sites) = &mut sites {
                sites.push_row()?.pack(row, |cell| cell != Ground::Site);
            }
            Ok(())
        })?;
        let sites = sites.map(GridBuilder::finish).transpose()?;
        Map::new(self.puzzle, blocked.finish()?, sites, ends)
    }

    /// Writes the map in the contest's format, a row at a time.
    pub fn write(&self, mut out: impl Write) -> Result<()> {
        let Plot { rows, cols, .. } = self.plot;
        let symbols = self.puzzle.symbols();
        let (open, solid, end) = (symbols.open, symbols.blocked, symbols.end);
        let site = symbols.site.unwrap_or(open);
        writeln!(out, "{}", self.puzzle.header(rows, cols))?;
        let mut line = vec![b'\n'; cols + 1];
        self.paint(|row| {
            for (symbol, &cell) in line.iter_mut().zip(row) {
                // Unlike a table or a `match`, a chain of selections vectorises.
                *symbol = if cell == Ground::Solid { solid } else { open };
                *symbol = if cell == Ground::Site { site } else { *symbol };
                *symbol = if cell == Ground::End { end } else { *symbol };
            }
            Ok(out.write_all(&line)?)
        })?;
        Ok(())
    }

    /// Hands over each row from the top, and gives the ends in reading order.
    fn paint(&self, mut on_row: impl FnMut(&[Ground]) -> Result<()>) -> Result<[Cell; 2]> {
        let Painter {
            mut ends,
            mut paint_row,
        } = self.shape.painter(self.plot)?;
        let mut rng = fastrand::Rng::with_seed(self.plot.noise(0, usize::MAX));
        let mut cells = vec![Ground::Open; self.plot.cols];
        for row in 0..self.plot.rows {
            paint_row(row, &mut cells);
            if self.puzzle == Puzzle::Mirrors {
                scatter::sprinkle(&mut rng, &mut cells, SITE_SHARE, Ground::Open, Ground::Site);
            }
            for end in ends.iter().filter(|end| end.row == row) {
                cells[end.col] = Ground::End;
            }
            on_row(&cells)?;
        }
        ends.sort();
        Ok(ends)
    }
}

/// The command that prints the map.
impl fmt::Display for Recipe {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Plot { rows, cols, seed } = self.plot;
        let (puzzle, shape) = (self.puzzle.name(), self.shape.name);
        write!(
            f,
            "thawbeam gen {puzzle} --shape {shape} --rows {rows} --cols {cols} --seed {seed}"
        )
    }
}
