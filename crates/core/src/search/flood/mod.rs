//! The lowest level at which water joins two cells of a height map.
//!
//! `docs/flood-algorithms.md` says how it works and why it is right.

mod bisect;
mod gauge;
mod shortest;
#[cfg(test)]
pub(super) mod tests;
mod window;

pub(super) use window::{path_across, path_at};

use crate::engine::Engine;
use crate::error::Result;
use crate::grid::{Cell, Height, Heights, Layout, Path};

/// The lowest pass between two cells, and a way over it.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Flood<T> {
    /// The lowest level at which cells no higher than it join the ends. Zero is never negative.
    pub level: T,
    /// The first cell of the path whose height is the level.
    pub pass: Cell,
    /// A shortest path over cells no higher than the level.
    pub path: Path,
}

/// The lowest level at which cells no higher than it join `start` and `goal`, both included.
///
/// `None` if an end has no height, or if cells without one part them. The ends may be equal.
/// It bisects with a bitwise fill: at worst O(cells) for each bit of `T`, and under a byte a cell.
/// Only heights that the water comes near are read. For many pairs, use a [`PreparedFlood`](crate::PreparedFlood).
///
/// # Errors
///
/// An end is off the map, or memory runs out.
///
/// ```
/// use thawbeam::{Heights, flood_level};
///
/// let heights = Heights::new(2, 3, &[-1.0, f32::NAN, 0.5, 2.0, 7.25, 3.0])?;
/// assert_eq!(flood_level(&heights, (0, 0), (0, 2))?, Some(7.25));
/// assert_eq!(flood_level(&heights, (0, 0), (0, 1))?, None);
/// # Ok::<(), thawbeam::Error>(())
/// ```
pub fn flood_level<T: Height>(
    heights: &Heights<T>,
    start: impl Into<Cell>,
    goal: impl Into<Cell>,
) -> Result<Option<T>> {
    let ends = ends_on(heights.layout(), start.into(), goal.into())?;
    Ok(bisect::lowest_rank(Engine::current()?, heights, ends)?.map(T::from_rank))
}

/// The [`flood_level`], with the pass and a shortest path at that level.
///
/// # Errors
///
/// An end is off the map, or memory runs out.
///
/// ```
/// use thawbeam::{Cell, Heights, flood};
///
/// let heights = Heights::new(2, 3, &[1, 9, 2, 3, 5, 4])?;
/// let found = flood(&heights, (0, 0), (0, 2))?.unwrap();
/// assert_eq!((found.level, found.pass, found.path.length()), (5, Cell::new(1, 1), 4));
/// # Ok::<(), thawbeam::Error>(())
/// ```
pub fn flood<T: Height>(
    heights: &Heights<T>,
    start: impl Into<Cell>,
    goal: impl Into<Cell>,
) -> Result<Option<Flood<T>>> {
    let ends = [start.into(), goal.into()];
    let level = flood_level(heights, ends[0], ends[1])?;
    level
        .map(|level| flood_at(heights, ends, level))
        .transpose()
}

/// The evidence for `level`, which is the lowest that joins the ends.
pub(super) fn flood_at<T: Height>(
    heights: &Heights<T>,
    ends: [Cell; 2],
    level: T,
) -> Result<Flood<T>> {
    let path = path_at(heights, ends, level)?;
    let pass = path.cells().find(|&cell| heights.get(cell) == Some(level));
    let pass = pass.ok_or_else(window::changed_meanwhile)?;
    Ok(Flood { level, pass, path })
}

/// The two ends, if both are on the map.
#[inline]
pub(super) fn ends_on(layout: Layout, start: Cell, goal: Cell) -> Result<[Cell; 2]> {
    layout.require(start)?;
    layout.require(goal)?;
    Ok([start, goal])
}
