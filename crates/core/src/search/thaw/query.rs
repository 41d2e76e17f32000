//! Thaws with options, between sets of ends or to every cell.

use std::fmt;

use super::Thaw;
use super::land::melt_days_around;
use crate::engine::Engine;
use crate::error::Result;
use crate::grid::{Ends, Field, Grid};
use crate::search::basins::BasinTree;
use crate::search::flood::{FloodSearch, path_across, write_levels};
use crate::search::meeting::first_day;
use crate::search::melt::{ice_on_day, melt_days_in_the_open};
use crate::search::relief::Oriented;
use crate::search::seeds::Seeds;

/// A frozen lake and the rules by which it melts.
///
/// Each end is a cell or a set of them: see [`Ends`]. The answer is the best over all pairs, from one
/// search. Sets may overlap. Land is left out of them, and a set with nothing left joins nothing.
///
/// Every question fails if a listed cell is off the map, if the land or a mask differs from the ice
/// in size, or if memory runs out.
///
/// ```
/// use thawbeam::{Border, Cell, Grid, ThawQuery};
///
/// let ice = Grid::from_text(
///     "XXXXX\n\
///      .XXX.\n\
///      XX.XX",
///     "X",
/// )?;
/// let query = ThawQuery::new(&ice).diagonals(true);
/// let found = query.thaw((1, 0), Border::Right)?.unwrap();
/// assert_eq!((found.day, found.path.goal()), (1, Cell::new(1, 4)));
/// # Ok::<(), thawbeam::Error>(())
/// ```
#[derive(Clone, Copy)]
pub struct ThawQuery<'a> {
    ice: &'a Grid,
    land: Option<&'a Grid>,
    diagonals: bool,
    /// The melting days and tree of a prepared lake, while the options are those it was made with.
    prepared: Option<(&'a Field, &'a BasinTree)>,
}

impl<'a> ThawQuery<'a> {
    /// A lake that is ice where `ice` is true, with four neighbours to a cell and no land.
    pub fn new(ice: &'a Grid) -> Self {
        Self {
            ice,
            land: None,
            diagonals: false,
            prepared: None,
        }
    }

    /// Adds shores or islands. A cell that is true in `land` is neither ice nor water: it never
    /// melts, melts nothing beside it, and never passes. It is the lake's no-data, so the cells
    /// beside it belong to [`Border::Edge`](crate::Border::Edge). Questions then take four bytes a cell.
    ///
    /// ```
    /// use thawbeam::{Grid, ThawQuery};
    ///
    /// let map = ".#.\nXXX";
    /// let (ice, land) = (Grid::from_text(map, "X")?, Grid::from_text(map, "#")?);
    /// assert_eq!(ThawQuery::new(&ice).land(&land).day((0, 0), (0, 2))?, Some(2));
    /// # Ok::<(), thawbeam::Error>(())
    /// ```
    #[must_use]
    pub fn land(self, land: impl Into<Option<&'a Grid>>) -> Self {
        Self {
            land: land.into(),
            prepared: None,
            ..self
        }
    }

    /// Whether cells that touch at a corner are neighbours, for melting too. A diagonal step counts
    /// as one step.
    #[must_use]
    pub fn diagonals(mut self, diagonals: bool) -> Self {
        self.prepared = self.prepared.filter(|_| diagonals == self.diagonals);
        Self { diagonals, ..self }
    }

    /// The ice on day 0.
    pub fn ice(&self) -> &'a Grid {
        self.ice
    }

    /// What [`ThawQuery::land`] set.
    pub fn land_cells(&self) -> Option<&'a Grid> {
        self.land
    }

    /// What [`ThawQuery::diagonals`] set.
    pub fn has_diagonals(&self) -> bool {
        self.diagonals
    }

    /// The first day on which water joins the ends, or `None` if it never does. See
    /// [`ThawQuery::land`] for an example.
    pub fn day(&self, from: impl Into<Ends>, to: impl Into<Ends>) -> Result<Option<u64>> {
        self.day_between(&[self.seeds(&from.into())?, self.seeds(&to.into())?])
    }

    /// The [day](ThawQuery::day), with a swim. See the type's example.
    pub fn thaw(&self, from: impl Into<Ends>, to: impl Into<Ends>) -> Result<Option<Thaw>> {
        self.thaw_between(&[self.seeds(&from.into())?, self.seeds(&to.into())?])
    }

    /// The [day](ThawQuery::day) from `from` to every cell, in about linear time.
    ///
    /// ```
    /// use thawbeam::{Grid, ThawQuery};
    ///
    /// let ice = Grid::from_text(".XXX.", "X")?;
    /// assert_eq!(ThawQuery::new(&ice).days((0, 0))?.as_slice(), [0, 1, 2, 2, 2]);
    /// # Ok::<(), thawbeam::Error>(())
    /// ```
    pub fn days(&self, from: impl Into<Ends>) -> Result<Field> {
        self.days_from(&self.seeds(&from.into())?)
    }

    /// The day on which each cell is first water, in linear time. Land has none, and nor has ice that
    /// no water reaches.
    ///
    /// ```
    /// use thawbeam::{Grid, ThawQuery};
    ///
    /// let ice = Grid::from_text(".X\nXX", "X")?;
    /// assert_eq!(ThawQuery::new(&ice).diagonals(true).melt_days()?.as_slice(), [0, 1, 1, 1]);
    /// # Ok::<(), thawbeam::Error>(())
    /// ```
    pub fn melt_days(&self) -> Result<Field> {
        match (self.prepared, self.land) {
            (Some((days, _)), _) => days.try_clone(),
            (None, Some(land)) => melt_days_around(self.ice, land, self.diagonals),
            (None, None) => melt_days_in_the_open(self.ice, self.diagonals),
        }
    }

    /// The days and the tree are those of this lake and these options.
    pub(crate) fn with_tree(self, days: &'a Field, tree: &'a BasinTree) -> Self {
        let prepared = Some((days, tree));
        Self { prepared, ..self }
    }

    fn seeds(&self, ends: &Ends) -> Result<Seeds> {
        if let Some(land) = self.land {
            self.ice.require_same_size(land)?;
        }
        let land = || self.land.map(Grid::try_clone).transpose();
        Seeds::new(ends, self.ice.layout(), self.diagonals, &land)
    }

    /// Whether to melt whole planes at once, which only a lake without land allows.
    fn melts_in_leaps(&self) -> bool {
        self.land.is_none() && self.prepared.is_none()
    }

    fn day_between(&self, ends: &[Seeds; 2]) -> Result<Option<u64>> {
        match self.melts_in_leaps() {
            true => first_day(self.ice, ends, self.diagonals),
            false => self.as_flood(|search, _| search.level(ends)),
        }
    }

    fn thaw_between(&self, ends: &[Seeds; 2]) -> Result<Option<Thaw>> {
        if !self.melts_in_leaps() {
            let found = self.as_flood(|search, _| search.level_and_path(ends))?;
            return Ok(found.map(|(day, path)| Thaw { day, path }));
        }
        let Self { ice, diagonals, .. } = *self;
        let Some(day) = first_day(ice, ends, diagonals)? else {
            return Ok(None);
        };
        let path = match day {
            0 => path_across(ice, ends, diagonals)?,
            _ => path_across(&ice_on_day(ice, diagonals, day as usize)?, ends, diagonals)?,
        };
        Ok(Some(Thaw { day, path }))
    }

    fn days_from(&self, from: &Seeds) -> Result<Field> {
        let mut days = Field::zeroed(self.ice.layout())?;
        self.as_flood(|search, relief| write_levels(search, relief, from, days.values_mut()))?;
        Ok(days)
    }

    /// A thaw is a flood of the map that has each cell's melting day as its height.
    fn as_flood<R>(&self, ask: impl FnOnce(FloodSearch, Oriented<u32>) -> Result<R>) -> Result<R> {
        let (days, tree) = match self.prepared {
            Some((days, tree)) => (days, Some(tree)),
            None => (&self.melt_days()?, None),
        };
        let relief = Oriented {
            heights: &days.as_heights()?,
            upside_down: false,
        };
        let search = FloodSearch {
            engine: Engine::current()?,
            relief: &relief,
            diagonals: self.diagonals,
            tree,
        };
        ask(search, relief)
    }
}

impl fmt::Debug for ThawQuery<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("ThawQuery")
            .field("ice", self.ice)
            .field("land", &self.land)
            .field("diagonals", &self.diagonals)
            .finish_non_exhaustive()
    }
}

/// The grid that is true at those of `ends` that are not land.
pub fn thaw_ends(query: &ThawQuery, ends: &Ends) -> Result<Grid> {
    query.seeds(ends)?.to_grid(query.land)
}
