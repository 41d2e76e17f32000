//! Maps made ready for many `flood` or `thaw` queries.

mod basins;
#[cfg(test)]
mod tests;
mod tree;

use std::fmt;

use super::flood::{Flood, ends_on, flood_at};
use super::thaw::{Thaw, days_as_heights, melt_days_around, swim};
use crate::engine::Engine;
use crate::error::Result;
use crate::grid::{Cell, Field, Grid, Height, Heights};
use tree::BasinTree;

/// A height map that answers many [`flood`](crate::flood) queries, from any number of threads.
///
/// The answers, paths included, are exactly those of the plain functions.
///
/// ```
/// use thawbeam::{Heights, PreparedFlood};
///
/// let ridge = PreparedFlood::new(Heights::new(2, 3, vec![1, 9, 2, 3, 5, 4])?)?;
/// assert_eq!(ridge.level((0, 0), (0, 2))?, Some(5));
/// assert_eq!(ridge.level((0, 2), (1, 2))?, Some(4));
/// # Ok::<(), thawbeam::Error>(())
/// ```
#[derive(Clone)]
pub struct PreparedFlood<T: Height> {
    heights: Heights<'static, T>,
    tree: BasinTree<T>,
}

impl<T: Height> PreparedFlood<T> {
    /// Prepares in about linear time. Beside the heights it keeps 4 bytes a cell on smooth ground,
    /// and 8 to 12 on noise. For borrowed heights, call [`Heights::into_owned`] first.
    ///
    /// # Errors
    ///
    /// Memory runs out.
    pub fn new(mut heights: Heights<'static, T>) -> Result<Self> {
        if heights.table().as_slice().is_none() {
            heights = heights.into_owned()?;
        }
        let tree = BasinTree::new(Engine::current()?, &heights)?;
        Ok(Self { heights, tree })
    }

    /// The heights.
    pub fn heights(&self) -> &Heights<'static, T> {
        &self.heights
    }

    /// The same as [`flood_level`](crate::flood_level) on this map, in O(log cells).
    #[inline]
    pub fn level(&self, start: impl Into<Cell>, goal: impl Into<Cell>) -> Result<Option<T>> {
        let ends = ends_on(self.heights.layout(), start.into(), goal.into())?;
        let level = self.tree.level(ends, ends.map(|end| self.heights.get(end)));
        Ok(level.map(|level| T::from_rank(level.rank())))
    }

    /// The same as [`flood`](crate::flood) on this map. The path costs what it searches.
    pub fn flood(&self, start: impl Into<Cell>, goal: impl Into<Cell>) -> Result<Option<Flood<T>>> {
        let ends = [start.into(), goal.into()];
        let level = self.level(ends[0], ends[1])?;
        level
            .map(|level| flood_at(&self.heights, ends, level))
            .transpose()
    }
}

impl<T: Height> fmt::Debug for PreparedFlood<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("PreparedFlood")
            .field("heights", &self.heights)
            .finish_non_exhaustive()
    }
}

/// A lake that answers many [`thaw`](crate::thaw) queries, from any number of threads.
///
/// The answers, paths included, are exactly those of the plain functions.
///
/// ```
/// use thawbeam::{Grid, PreparedThaw};
///
/// let lake = PreparedThaw::new(Grid::from_text(".X.XXX.", "X")?)?;
/// assert_eq!(lake.day((0, 0), (0, 2))?, Some(1));
/// assert_eq!(lake.day((0, 0), (0, 6))?, Some(2));
/// # Ok::<(), thawbeam::Error>(())
/// ```
#[derive(Clone)]
pub struct PreparedThaw {
    ice: Grid,
    land: Option<Grid>,
    days: Field,
    tree: BasinTree<u32>,
}

impl PreparedThaw {
    /// Prepares in about linear time, and keeps 8 to 12 bytes a cell on ordinary lakes.
    pub fn new(ice: Grid) -> Result<Self> {
        let days = super::melt_days(&ice)?;
        Self::from_days(ice, None, days)
    }

    /// Prepares a lake with shores or islands. A cell that is true in `land` is neither ice nor
    /// water: it never melts, melts nothing beside it, and never passes. Fails if the sizes differ.
    ///
    /// ```
    /// use thawbeam::{Grid, PreparedThaw};
    ///
    /// let map = ".#.\n\
    ///            XXX";
    /// let lake = PreparedThaw::with_land(Grid::from_text(map, "X")?, Grid::from_text(map, "#")?)?;
    /// assert_eq!(lake.day((0, 0), (0, 2))?, Some(2));
    /// assert_eq!(lake.day((0, 0), (0, 1))?, None);
    /// # Ok::<(), thawbeam::Error>(())
    /// ```
    pub fn with_land(ice: Grid, land: Grid) -> Result<Self> {
        let days = melt_days_around(&ice, &land)?;
        Self::from_days(ice, Some(land), days)
    }

    fn from_days(ice: Grid, land: Option<Grid>, days: Field) -> Result<Self> {
        let tree = BasinTree::new(Engine::current()?, &days_as_heights(&days)?)?;
        Ok(Self {
            ice,
            land,
            days,
            tree,
        })
    }

    /// The ice on day 0.
    pub fn ice(&self) -> &Grid {
        &self.ice
    }

    /// The land, if there is any.
    pub fn land(&self) -> Option<&Grid> {
        self.land.as_ref()
    }

    /// The same as [`meeting_day`](crate::meeting_day) on this lake, in O(log cells).
    #[inline]
    pub fn day(&self, start: impl Into<Cell>, goal: impl Into<Cell>) -> Result<Option<u64>> {
        let ends = ends_on(self.ice.layout(), start.into(), goal.into())?;
        let day = self.tree.level(ends, ends.map(|end| self.days.get(end)));
        Ok(day.map(u64::from))
    }

    /// The same as [`thaw`](crate::thaw) on this lake. The path costs what it searches.
    pub fn thaw(&self, start: impl Into<Cell>, goal: impl Into<Cell>) -> Result<Option<Thaw>> {
        let ends = [start.into(), goal.into()];
        let day = self.day(ends[0], ends[1])?;
        day.map(|day| swim(&self.days, ends, day)).transpose()
    }
}

impl fmt::Debug for PreparedThaw {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("PreparedThaw")
            .field("ice", &self.ice)
            .field("land", &self.land)
            .finish_non_exhaustive()
    }
}
