//! Best routes by turns, by length, or by a sum of the two.
//!
//! `docs/algorithms.md` says how the parts fit together and why they are right.

mod beam;
mod buckets;
mod cheapest;
mod clearance;
mod costs;
mod jump;
mod legs;
mod levels;
mod moves;
mod obstacles;
mod options;
mod orthogonal;
mod planner;
mod pocket;
mod problem;
mod query;
mod router;
mod rules;
#[cfg(test)]
mod tests;

pub use options::{Objective, Route, RouteOptions};
pub use query::{Clearance, Plan, RouteQuery, RouteSettings, route_settings};
pub use router::{Router, route_ends, route_margin};

use crate::error::Result;
use crate::grid::{Cell, Grid};
use obstacles::Obstacles;
use planner::Planner;

/// A best route from `start` to `goal`, or `None` if there is none.
///
/// The traveller steps forward onto a cell that is false in `walls`, or makes a quarter turn on the
/// spot. If `turn_at` is given it may turn only where that is true, and this holds at the ends too.
/// The ends may be equal.
///
/// Takes time in proportion to the cells searched, and about 2.5 bytes for each. To ask many
/// questions of one map, or for diagonals, costs and the rest of a [`RouteQuery`], use a
/// [`Router`]. For the number of turns alone, `fewest_turns` is faster.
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
    router::check_map(walls, turn_at)?;
    let ends = [start.into(), goal.into()];
    Planner::default().route(Obstacles::new(walls, turn_at), ends, options)
}
