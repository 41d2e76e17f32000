//! Maps made ready for many `flood` or `thaw` queries.

#[cfg(test)]
mod tests;

use std::fmt;

use super::basins::BasinTree;
use super::flood::{Flood, FloodQuery};
use super::relief::{Oriented, Relief};
use super::seeds::ends_on;
use super::thaw::{Thaw, ThawQuery};
use crate::engine::Engine;
use crate::error::Result;
use crate::grid::{Ends, Field, Grid, Height, Heights};

/// A height map that answers many [`flood`](crate::flood) queries, from any number of threads.
///
/// The answers, paths included, are exactly those of the plain functions. For diagonals or the
/// highest level, make it with [`FloodQuery::prepare`].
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
    diagonals: bool,
    highest: bool,
    tree: BasinTree,
}

impl<T: Height> FloodQuery<'_, T> {
    /// A [`PreparedFlood`] with these options. The heights are copied, unless the query owns them.
    ///
    /// ```
    /// use thawbeam::{FloodQuery, Heights};
    ///
    /// let heights = Heights::new(2, 2, vec![1, 9, 9, 2])?;
    /// let prepared = FloodQuery::from(heights).diagonals(true).prepare()?;
    /// assert_eq!(prepared.level((0, 0), (1, 1))?, Some(2));
    /// # Ok::<(), thawbeam::Error>(())
    /// ```
    pub fn prepare(self) -> Result<PreparedFlood<T>> {
        let (diagonals, highest) = (self.has_diagonals(), self.is_highest());
        PreparedFlood::with_options(self.into_heights()?, diagonals, highest)
    }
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
        Self::with_options(heights, false, false)
    }

    fn with_options(heights: Heights<'static, T>, diagonals: bool, highest: bool) -> Result<Self> {
        let relief = Oriented {
            heights: &heights,
            upside_down: highest,
        };
        let tree = BasinTree::new(Engine::current()?, &relief, diagonals)?.with_shortcuts()?;
        Ok(Self {
            heights,
            diagonals,
            highest,
            tree,
        })
    }

    /// A query on this map with its options, which answers as quickly until one is changed.
    pub fn query(&self) -> FloodQuery<'_, T> {
        let query = FloodQuery::new(&self.heights).diagonals(self.diagonals);
        query.highest(self.highest).with_tree(&self.tree)
    }

    /// The heights.
    pub fn heights(&self) -> &Heights<'static, T> {
        &self.heights
    }

    /// The same as [`FloodQuery::level`] on this map, in O(log cells) for each cell of the ends.
    #[inline]
    pub fn level(&self, start: impl Into<Ends>, goal: impl Into<Ends>) -> Result<Option<T>> {
        let (from, to) = (start.into(), goal.into());
        let (Some(start), Some(goal)) = (from.single(), to.single()) else {
            return self.query().level(from, to);
        };
        let relief = Oriented {
            heights: &self.heights,
            upside_down: self.highest,
        };
        let ends = ends_on(self.heights.layout(), start, goal)?;
        let level = self
            .tree
            .level(ends, [relief.rank_at(start), relief.rank_at(goal)]);
        Ok(level.map(|level| relief.height(level)))
    }

    /// The same as [`FloodQuery::flood`] on this map. The path costs what it searches.
    pub fn flood(&self, start: impl Into<Ends>, goal: impl Into<Ends>) -> Result<Option<Flood<T>>> {
        self.query().flood(start, goal)
    }

    /// The same as [`FloodQuery::levels`] on this map, in one pass over it.
    pub fn levels(&self, from: impl Into<Ends>) -> Result<Heights<'static, T>> {
        self.query().levels(from)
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
/// The answers, paths included, are exactly those of the plain functions. For diagonals, make it
/// with [`ThawQuery::prepare`].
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
    diagonals: bool,
    tree: BasinTree,
}

impl ThawQuery<'_> {
    /// A [`PreparedThaw`] with these options, and a copy of the lake.
    ///
    /// ```
    /// use thawbeam::{Grid, ThawQuery};
    ///
    /// let ice = Grid::from_text(".X\nX.", "X")?;
    /// let prepared = ThawQuery::new(&ice).diagonals(true).prepare()?;
    /// assert_eq!(prepared.day((0, 0), (1, 1))?, Some(0));
    /// # Ok::<(), thawbeam::Error>(())
    /// ```
    pub fn prepare(self) -> Result<PreparedThaw> {
        let land = self.land_cells().map(Grid::try_clone).transpose()?;
        PreparedThaw::with_options(self.ice().try_clone()?, land, self.has_diagonals())
    }
}

impl PreparedThaw {
    /// Prepares in about linear time, and keeps 8 to 12 bytes a cell on ordinary lakes.
    pub fn new(ice: Grid) -> Result<Self> {
        Self::with_options(ice, None, false)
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
        Self::with_options(ice, Some(land), false)
    }

    fn with_options(ice: Grid, land: Option<Grid>, diagonals: bool) -> Result<Self> {
        let query = ThawQuery::new(&ice).land(land.as_ref());
        let days = query.diagonals(diagonals).melt_days()?;
        let relief = Oriented {
            heights: &days.as_heights()?,
            upside_down: false,
        };
        let tree = BasinTree::new(Engine::current()?, &relief, diagonals)?.with_shortcuts()?;
        Ok(Self {
            ice,
            land,
            days,
            diagonals,
            tree,
        })
    }

    /// A query on this lake with its options, which answers as quickly until one is changed.
    pub fn query(&self) -> ThawQuery<'_> {
        let query = ThawQuery::new(&self.ice).land(self.land.as_ref());
        query
            .diagonals(self.diagonals)
            .with_tree(&self.days, &self.tree)
    }

    /// The ice on day 0.
    pub fn ice(&self) -> &Grid {
        &self.ice
    }

    /// The land, if there is any.
    pub fn land(&self) -> Option<&Grid> {
        self.land.as_ref()
    }

    /// The same as [`ThawQuery::day`] on this lake, in O(log cells) for each cell of the ends.
    #[inline]
    pub fn day(&self, start: impl Into<Ends>, goal: impl Into<Ends>) -> Result<Option<u64>> {
        let (from, to) = (start.into(), goal.into());
        let (Some(start), Some(goal)) = (from.single(), to.single()) else {
            return self.query().day(from, to);
        };
        let ends = ends_on(self.ice.layout(), start, goal)?;
        let day = |end| self.days.get(end).map(u64::from);
        Ok(self.tree.level(ends, [day(start), day(goal)]))
    }

    /// The same as [`ThawQuery::thaw`] on this lake. The path costs what it searches.
    pub fn thaw(&self, start: impl Into<Ends>, goal: impl Into<Ends>) -> Result<Option<Thaw>> {
        self.query().thaw(start, goal)
    }

    /// The same as [`ThawQuery::days`] on this lake, in one pass over it.
    pub fn days(&self, from: impl Into<Ends>) -> Result<Field> {
        self.query().days(from)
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
