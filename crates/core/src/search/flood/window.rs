//! Looking at no more of the map than a path needs.

use super::shortest::shortest_path;
use crate::error::{Error, Result};
use crate::grid::{Cell, Grid, Height, Heights, Layout, Path};

/// A part of a map that starts at a tile's corner.
#[derive(Clone, Copy)]
struct Window {
    corner: Cell,
    rows: usize,
    cols: usize,
}

impl Window {
    /// The box around the ends, at least `margin` larger on each side. `None` if that is much of the map.
    fn around(layout: Layout, [a, b]: [Cell; 2], margin: usize) -> Option<Self> {
        let span = |a: usize, b: usize, limit: usize| {
            let first = a.min(b).saturating_sub(margin) / 8 * 8;
            (first, limit.min(a.max(b) + margin + 1) - first)
        };
        let (top, rows) = span(a.row, b.row, layout.rows);
        let (left, cols) = span(a.col, b.col, layout.cols);
        let corner = Cell::new(top, left);
        (rows * cols <= layout.cells() / 4).then_some(Self { corner, rows, cols })
    }

    /// The grid that is false where this part of `heights` is under water.
    fn dry_land<T: Height>(self, heights: &Heights<T>, level: T) -> Result<Grid> {
        let part = heights.table().part(self.corner, self.rows, self.cols)?;
        let mut dry = part.to_grid(heights.passes_at(level))?;
        if let Some(mask) = heights.masked() {
            let (first, _) = mask.layout().locate(self.corner);
            let mask_bands = mask.clear_tiles()[first..].chunks(mask.layout().stride);
            let stride = dry.layout().stride;
            for (band, mask_band) in dry.bands_mut().chunks_exact_mut(stride).zip(mask_bands) {
                for (wet, unmasked) in band.iter_mut().zip(mask_band) {
                    *wet &= unmasked;
                }
            }
        }
        Ok(dry)
    }
}

/// A shortest path between ends that `level` joins.
///
/// A path with k detours strays at most k cells outside the box around the ends. So within that
/// many, the search of a window is step for step the search of the whole map.
pub fn path_at<T: Height>(heights: &Heights<T>, ends: [Cell; 2], level: T) -> Result<Path> {
    let mut margin = if cfg!(test) { 1 } else { 16 };
    while let Some(window) = Window::around(heights.layout(), ends, margin) {
        let dry = window.dry_land(heights, level)?;
        if let Some(path) = shortest_path(&dry, window.corner, ends, margin)? {
            return Ok(path);
        }
        margin *= 4;
    }
    let (corner, rows, cols) = (Cell::default(), heights.rows(), heights.cols());
    path_across(
        &Window { corner, rows, cols }.dry_land(heights, level)?,
        ends,
    )
}

/// A shortest path between ends that the false cells of `dry` are known to join.
pub fn path_across(dry: &Grid, ends: [Cell; 2]) -> Result<Path> {
    shortest_path(dry, Cell::default(), ends, usize::MAX)?.ok_or_else(changed_meanwhile)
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
            let window =
                Window::around(Layout::new(200, 100).unwrap(), [a.into(), b.into()], margin);
            window.map(|window| (window.corner.into(), window.rows, window.cols))
        };
        assert_eq!(around((50, 31), (45, 40), 4), Some(((40, 24), 15, 21)));
        assert_eq!(around((198, 1), (199, 2), 4), Some(((192, 0), 8, 7)));
        assert_eq!(around((0, 0), (98, 48), 1), Some(((0, 0), 100, 50)));
        assert_eq!(around((0, 0), (98, 49), 1), None);
    }
}
