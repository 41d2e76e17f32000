//! Best routes by turns, by length, or by a sum of the two.
//!
//! `docs/routing-algorithms.md` says how the parts fit together and why they are right.

mod astar;
mod board;
mod descent;
mod options;
mod plan;
mod price;
mod queue;
mod terrain;
#[cfg(test)]
mod tests;

use std::fmt;
use std::sync::{Mutex, MutexGuard, PoisonError};

pub use options::{Objective, Route, RouteOptions};

use crate::engine::Engine;
use crate::error::Result;
use crate::grid::{Cell, Grid};
use plan::Planner;
use terrain::Terrain;

/// A best route from `start` to `goal`, or `None` if there is none.
///
/// The traveller steps forward onto a cell that is false in `walls`, or makes a quarter turn on the
/// spot. If `turn_at` is given it may turn only where that is true, and this holds at the ends too.
/// The ends may be equal.
///
/// Takes time in proportion to the cells searched, and about 2.5 bytes for each. To ask many
/// questions of one map, use a [`Router`]; for the number of turns alone, `fewest_turns` is faster.
///
/// # Errors
///
/// An end is off the map or on a wall, `turn_at` differs in size, the map is past
/// [`Router::MAX_CELLS`] or [`Router::MAX_SIDE`], the cost overflows a `u64`, or memory runs out.
///
/// ```
/// use thawbeam::{Cell, Grid, RouteOptions, route};
///
/// let walls = Grid::from_text(
///     ".#..\n\
///      .#..\n\
///      ....",
///     "#",
/// )?;
/// let found = route(&walls, (0, 0), (0, 3), None, RouteOptions::new())?.unwrap();
/// assert_eq!((found.turns, found.length), (2, 7));
/// assert!(found.path.corners().eq([(0, 0), (2, 0), (2, 3), (0, 3)].map(Cell::from)));
/// # Ok::<(), thawbeam::Error>(())
/// ```
pub fn route(
    walls: &Grid,
    start: impl Into<Cell>,
    goal: impl Into<Cell>,
    turn_at: Option<&Grid>,
    options: RouteOptions,
) -> Result<Option<Route>> {
    let terrain = Terrain::new(walls, turn_at)?;
    Planner::new(terrain)?.route(
        Engine::current()?,
        terrain,
        [start.into(), goal.into()],
        options,
    )
}

/// A map that answers many [`route`] queries, from any number of threads.
///
/// It keeps working memory from one query to the next, one set for each query that runs at the same
/// time, so that a short route costs the same on a map of any size. The routes are exactly those of
/// [`route`].
///
/// ```
/// use thawbeam::{Grid, Objective, RouteOptions, Router};
///
/// let pillars = Grid::from_fn(1000, 1000, |row, col| row % 2 == 1 && col % 2 == 1)?;
/// let router = Router::new(pillars, None)?;
/// let options = RouteOptions::new().objective(Objective::TurnCost(5));
/// std::thread::scope(|scope| {
///     for row in [100, 500] {
///         let router = &router;
///         scope.spawn(move || {
///             let found = router.route((row, 1), (row + 2, 1), options).unwrap();
///             assert_eq!(found.unwrap().cost, Some(4 + 2 * 5));
///         });
///     }
/// });
/// # Ok::<(), thawbeam::Error>(())
/// ```
pub struct Router {
    walls: Grid,
    turn_at: Option<Grid>,
    idle: Mutex<Vec<Planner>>,
}

impl Router {
    /// The most cells in a map for a route: 32,768 x 32,768.
    pub const MAX_CELLS: u64 = 1 << 30;
    /// The most rows, and the most columns, in a map for a route.
    pub const MAX_SIDE: usize = 1 << 25;

    /// Takes a map, in constant time. Fails if `turn_at` differs in size or the map is too large.
    pub fn new(walls: Grid, turn_at: Option<Grid>) -> Result<Self> {
        Terrain::new(&walls, turn_at.as_ref())?;
        Ok(Self {
            walls,
            turn_at,
            idle: Mutex::default(),
        })
    }

    /// The walls.
    pub fn walls(&self) -> &Grid {
        &self.walls
    }

    /// Where turning is allowed, if not everywhere.
    pub fn turn_at(&self) -> Option<&Grid> {
        self.turn_at.as_ref()
    }

    /// The same as [`route`] on this map.
    pub fn route(
        &self,
        start: impl Into<Cell>,
        goal: impl Into<Cell>,
        options: RouteOptions,
    ) -> Result<Option<Route>> {
        let terrain = Terrain {
            walls: &self.walls,
            turn_at: self.turn_at(),
        };
        let idle = self.idle().pop();
        let mut planner = idle.map_or_else(|| Planner::new(terrain), Ok)?;
        let found = planner.route(
            Engine::current()?,
            terrain,
            [start.into(), goal.into()],
            options,
        );
        self.idle().push(planner);
        found
    }

    fn idle(&self) -> MutexGuard<'_, Vec<Planner>> {
        self.idle.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl fmt::Debug for Router {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Router")
            .field("walls", &self.walls)
            .field("turn_at", &self.turn_at)
            .finish_non_exhaustive()
    }
}
