//! The general question about a route, and its answer.

use super::{Objective, RouteOptions};
use crate::grid::{Direction, Path};

/// How far a route stays from the walls, measured in cells between their centres.
///
/// A cell that is too close counts as a wall, also for a diagonal step past it. The map's border
/// is no wall.
///
/// ```
/// use thawbeam::{Clearance, Grid, RouteQuery, Router};
///
/// let pillar = Grid::from_fn(7, 9, |row, col| (row, col) == (3, 4))?;
/// let router = Router::new(pillar, None)?;
/// let plan = |clearance| router.plan((3, 0), (3, 8), &RouteQuery::new().clearance(clearance));
/// assert_eq!(plan(Clearance::Over(1.0))?.unwrap().length, 12);
/// assert_eq!(plan(Clearance::Max)?.unwrap().clearance, Some(3.0));
/// # Ok::<(), thawbeam::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Clearance {
    /// More than this far, which must be less than 65,535.
    Over(f64),
    /// As far as any route can. Among those routes the objective decides.
    Max,
}

/// What a route minimises, and the rules that it keeps. [`Router::plan`](super::Router::plan)
/// answers it.
///
/// Any options may be mixed, except where one says otherwise; such a mix is an error that names
/// them. The setters that take a value also take `None`, which unsets it.
///
/// ```
/// use thawbeam::{Direction, Grid, RouteQuery, Router};
///
/// let router = Router::new(Grid::new(9, 9)?, None)?;
/// let track = RouteQuery::new()
///     .diagonals(true)
///     .min_straight(2)
///     .start_heading(Direction::Right)
///     .end_heading(Direction::Down);
/// let plan = router.plan((0, 0), (8, 8), &track.turn_cost(0.5))?.unwrap();
/// assert_eq!(format!("{:?}", plan.path), "[(0, 0), (0, 2), (6, 8), (8, 8)]");
/// # Ok::<(), thawbeam::Error>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[must_use]
pub struct RouteQuery(RouteSettings);

/// The options of a [`RouteQuery`], as they were set.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct RouteSettings {
    pub minimize: Option<Objective>,
    pub turn_cost: Option<f64>,
    pub ignore_turns: bool,
    pub diagonals: bool,
    pub cut_corners: bool,
    pub clearance: Option<Clearance>,
    pub min_straight: Option<usize>,
    pub max_straight: Option<usize>,
    pub start_heading: Option<Direction>,
    pub end_heading: Option<Direction>,
}

/// Reads a query's options back.
pub fn route_settings(query: &RouteQuery) -> RouteSettings {
    query.0
}

impl RouteQuery {
    /// The query of [`route`](super::route) with its default options.
    pub fn new() -> Self {
        Self::default()
    }

    /// Sets what to minimise: by default turns, but length on a map with costs.
    ///
    /// Length means [`Plan::distance`] here, or on a map with costs the cost of the steps.
    pub fn minimize(mut self, objective: impl Into<Option<Objective>>) -> Self {
        self.0.minimize = objective.into();
        self
    }

    /// Minimises length + `cost` x turns, as [`Objective::TurnCost`] does, but `cost` may be a
    /// fraction. It excludes [`minimize`](Self::minimize).
    pub fn turn_cost(mut self, cost: impl Into<Option<f64>>) -> Self {
        self.0.turn_cost = cost.into();
        self
    }

    /// Takes any route of the least length, which is much faster. It excludes the objectives that
    /// price turns. The rules on turning still hold, and the turns made are still counted.
    pub fn ignore_turns(mut self, ignore: bool) -> Self {
        self.0.ignore_turns = ignore;
        self
    }

    /// Allows diagonal steps, √2 long, where both cells beside the step are open.
    /// Any bend is one turn, and a reversal is two.
    pub fn diagonals(mut self, allow: bool) -> Self {
        self.0.diagonals = allow;
        self
    }

    /// Allows a diagonal step whatever lies beside it. It needs [`diagonals`](Self::diagonals).
    pub fn cut_corners(mut self, allow: bool) -> Self {
        self.0.cut_corners = allow;
        self
    }

    /// Keeps the route away from the walls.
    pub fn clearance(mut self, clearance: impl Into<Option<Clearance>>) -> Self {
        self.0.clearance = clearance.into();
        self
    }

    /// Sets the fewest steps in a leg, the first and the last too.
    ///
    /// With either limit on legs there is no turning on the spot and no reversal, so a heading is
    /// a port: the route leaves along one and arrives along the other. It may cross itself. Equal
    /// ends need no leg, unless two different headings force a loop.
    pub fn min_straight(mut self, steps: impl Into<Option<usize>>) -> Self {
        self.0.min_straight = steps.into();
        self
    }

    /// Sets the most steps in a leg. See [`min_straight`](Self::min_straight).
    pub fn max_straight(mut self, steps: impl Into<Option<usize>>) -> Self {
        self.0.max_straight = steps.into();
        self
    }

    /// Fixes the way the traveller faces before its first move.
    pub fn start_heading(mut self, heading: impl Into<Option<Direction>>) -> Self {
        self.0.start_heading = heading.into();
        self
    }

    /// Fixes the way the traveller faces after its last move.
    pub fn end_heading(mut self, heading: impl Into<Option<Direction>>) -> Self {
        self.0.end_heading = heading.into();
        self
    }
}

impl From<RouteOptions> for RouteQuery {
    fn from(options: RouteOptions) -> Self {
        Self::new()
            .minimize(options.objective)
            .start_heading(options.start_heading.map(Direction::from))
            .end_heading(options.end_heading.map(Direction::from))
    }
}

/// A best route under a [`RouteQuery`].
///
/// Which of several equally good routes is returned depends only on the map and the query, but may
/// change between releases.
///
/// ```
/// use thawbeam::{Grid, RouteQuery, Router};
///
/// let router = Router::new(Grid::new(4, 6)?, None)?;
/// let plan = router.plan((0, 0), (3, 5), &RouteQuery::new().diagonals(true))?.unwrap();
/// assert_eq!((plan.turns, plan.length), (1, 5));
/// assert_eq!(plan.distance, 2.0 + 3.0 * 2f64.sqrt());
/// # Ok::<(), thawbeam::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Plan {
    /// Turns. Those made at the ends to meet a heading count, and a reversal counts twice.
    pub turns: u64,
    /// Steps from cell to cell.
    pub length: u64,
    /// The length, where a diagonal step is √2 long.
    pub distance: f64,
    /// The cost of the steps (their distance, on a map without costs) plus that of the turns.
    /// `None` if there are neither costs nor a turn cost.
    pub cost: Option<f64>,
    /// The same as an exact integer, if the turn cost is whole and there are no diagonals or costs.
    pub whole_cost: Option<u64>,
    /// If the query has a clearance, the least distance from a wall to a cell that the route needs
    /// open: its own, and those beside a diagonal step that may not cut corners. It is infinite
    /// on a map with no wall, and otherwise at most 65,535.
    pub clearance: Option<f64>,
    /// The way from the start to the goal. Of sets of ends, these are the two that it joins.
    pub path: Path,
}
