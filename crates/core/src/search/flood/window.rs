//! Looking at no more of the map than a path needs.

use super::{astar, hadlock};
use crate::error::{Error, Result};
use crate::grid::{Cell, Grid, Layout, Path};
use crate::search::relief::Relief;
use crate::search::seeds::{Bounds, Seeds};

/// A part of a map that starts at a tile's corner.
#[derive(Clone, Copy)]
struct Window {
    corner: Cell,
    rows: usize,
    cols: usize,
}

impl Window {
    /// At least `margin` larger than `bounds` on each side. `None` if that is much of the map.
    fn around(layout: Layout, Bounds { min, max }: Bounds, margin: usize) -> Option<Self> {
        let span = |min: usize, max: usize, limit: usize| {
            let first = min.saturating_sub(margin) / 8 * 8;
            (first, limit.min(max.saturating_add(margin + 1)) - first)
        };
        let (top, rows) = span(min.row, max.row, layout.rows);
        let (left, cols) = span(min.col, max.col, layout.cols);
        let corner = Cell::new(top, left);
        (rows * cols <= layout.cells() / 4).then_some(Self { corner, rows, cols })
    }
}

/// A shortest path between ends that `level` joins.
///
/// A path with k detours, or with 2k steps, strays at most k cells outside the box around the ends.
/// So within that many, the search of a window is step for step the search of the whole map.
pub fn path_at(
    relief: &dyn Relief,
    ends: &[Seeds; 2],
    diagonals: bool,
    level: u64,
) -> Result<Path> {
    let (layout, bounds) = (relief.layout(), ends[0].bounds().union(ends[1].bounds()));
    let mut margin = if cfg!(test) { 1 } else { 16 };
    if plain_pair(ends, diagonals).is_none() {
        margin += bounds.min.distance(bounds.max) / 2;
    }
    while let Some(Window { corner, rows, cols }) = Window::around(layout, bounds, margin) {
        let dry = relief.dry_land(corner, rows, cols, level)?;
        if let Some(path) = shortest_path(&dry, corner, ends, diagonals, margin)? {
            return Ok(path);
        }
        margin *= 4;
    }
    let dry = relief.dry_land(Cell::default(), layout.rows, layout.cols, level)?;
    path_across(&dry, ends, diagonals)
}

/// A shortest path between ends that the false cells of `dry` are known to join.
pub fn path_across(dry: &Grid, ends: &[Seeds; 2], diagonals: bool) -> Result<Path> {
    shortest_path(dry, Cell::default(), ends, diagonals, usize::MAX)?.ok_or_else(changed_meanwhile)
}

/// A shortest path in the window `dry`, if it is too short to have strayed beyond `margin`.
fn shortest_path(
    dry: &Grid,
    corner: Cell,
    ends: &[Seeds; 2],
    diagonals: bool,
    margin: usize,
) -> Result<Option<Path>> {
    match plain_pair(ends, diagonals) {
        Some(pair) => hadlock::shortest_path(dry, corner, pair, margin),
        None => astar::shortest_path(dry, corner, ends, diagonals, margin.saturating_mul(2)),
    }
}

/// The two cells, if the question is one for Hadlock's method.
fn plain_pair([from, to]: &[Seeds; 2], diagonals: bool) -> Option<[Cell; 2]> {
    Some([from.single()?, to.single()?]).filter(|_| !diagonals)
}

/// Only memory that is shared with another language can do this.
pub fn changed_meanwhile() -> Error {
    Error::Invalid("the map was changed during the search".into())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_window_holds_the_margin_and_at_most_a_quarter_of_the_map() {
        let around = |a: (usize, usize), b: (usize, usize), margin| {
            let (min, max) = (a.into(), b.into());
            let window =
                Window::around(Layout::new(200, 100).unwrap(), Bounds { min, max }, margin);
            window.map(|window| (window.corner.into(), window.rows, window.cols))
        };
        assert_eq!(around((45, 31), (50, 40), 4), Some(((40, 24), 15, 21)));
        assert_eq!(around((198, 1), (199, 2), 4), Some(((192, 0), 8, 7)));
        assert_eq!(around((0, 0), (98, 48), 1), Some(((0, 0), 100, 50)));
        assert_eq!(around((0, 0), (98, 49), 1), None);
    }
}
