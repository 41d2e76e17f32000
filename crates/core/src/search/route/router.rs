//! A map that answers many queries.

use std::fmt;
use std::sync::{Mutex, TryLockError};

use once_cell::race::OnceBox;

use super::clearance::{Clearances, distance_of, least_square_over};
use super::costs::Costs;
use super::obstacles::Obstacles;
use super::planner::{Planner, measure};
use super::problem::{EndSet, Problem};
use super::rules::Rules;
use super::{Clearance, Plan, Route, RouteOptions, RouteQuery, route_settings};
use crate::engine::Engine;
use crate::error::{Error, Result};
use crate::grid::{Cell, Ends, Grid, Height, Heights, Layout};
use crate::grid::{mark_ends, tile, try_push, try_reserve};
use crate::hint::{Hinted, Setting};

/// The most queries at one time whose working memory is kept.
const PLANNERS: usize = 128;

/// A map that answers many queries, from any number of threads.
///
/// It keeps working memory from one query to the next, one set for each query that runs at the same
/// time, so that a short route costs the same on a map of any size. No query waits for another.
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
    costs: Option<Costs>,
    // Neither of these is ever waited for: in a forked process, the thread that held it is gone.
    clearances: OnceBox<Clearances>,
    planners: Box<[Mutex<Option<Box<Planner>>>]>,
}

impl Router {
    /// The most cells in a map for a route: 32,768 x 32,768.
    pub const MAX_CELLS: u64 = 1 << 30;
    /// The most rows, and the most columns, in a map for a route.
    pub const MAX_SIDE: usize = 1 << 25;

    /// Takes a map, in constant time. Fails if `turn_at` differs in size or the map is too large.
    pub fn new(walls: Grid, turn_at: Option<Grid>) -> Result<Self> {
        check_map(&walls, turn_at.as_ref())?;
        Ok(Self {
            walls,
            turn_at,
            costs: None,
            clearances: OnceBox::new(),
            planners: (0..PLANNERS).map(|_| Mutex::default()).collect(),
        })
    }

    /// Gives each cell a cost, copied into eight bytes a cell. A step then costs its length times
    /// the mean of its two cells. Zero is allowed. A cell with no data or an infinite cost becomes
    /// a wall, also to corners and clearances.
    ///
    /// # Errors
    ///
    /// `costs` differs in size, a cost is negative or above 1e290, or memory runs out.
    ///
    /// ```
    /// use thawbeam::{Grid, Heights, RouteQuery, Router};
    ///
    /// let marsh = Heights::new(2, 3, &[1, 9, 1, 1, 2, 1])?;
    /// let router = Router::new(Grid::new(2, 3)?, None)?.with_costs(&marsh)?;
    /// let plan = router.plan((0, 0), (0, 2), &RouteQuery::new())?.unwrap();
    /// assert_eq!((plan.cost, plan.length), (Some(5.0), 4));
    /// # Ok::<(), thawbeam::Error>(())
    /// ```
    pub fn with_costs<T: Height>(self, costs: &Heights<'_, T>) -> Result<Self> {
        self.priced(Costs::new(costs)?)
    }

    fn priced(self, costs: Costs) -> Result<Self> {
        self.walls.require_same_size(&costs.blocked)?;
        let mut open = self.walls.into_inverted();
        open.remove(&costs.blocked)?;
        Ok(Self {
            costs: Some(costs),
            ..Self::new(open.into_inverted(), self.turn_at)?
        })
    }

    /// The walls, with the cells that their cost blocks.
    pub fn walls(&self) -> &Grid {
        &self.walls
    }

    /// Where turning is allowed, if not everywhere.
    pub fn turn_at(&self) -> Option<&Grid> {
        self.turn_at.as_ref()
    }

    /// Whether the cells have costs.
    pub fn has_costs(&self) -> bool {
        self.costs.is_some()
    }

    /// The cost of an open cell, if the cells have costs.
    pub fn cost(&self, cell: impl Into<Cell>) -> Option<f64> {
        let (cell, costs) = (cell.into(), self.costs.as_ref()?);
        (!self.walls.get(cell)?).then(|| costs.at(cell))
    }

    /// The same as [`route`](super::route) on this map.
    ///
    /// It fails on a map with costs, which a [`Route`] cannot report: use [`Router::plan`].
    pub fn route(
        &self,
        start: impl Into<Cell>,
        goal: impl Into<Cell>,
        options: RouteOptions,
    ) -> Result<Option<Route>> {
        if self.has_costs() {
            return Err(Error::Invalid(
                "a router with costs answers `plan`, not `route`".into(),
            ));
        }
        let (ends, obstacles) = ([start.into(), goal.into()], self.obstacles(None)?);
        self.with_planner(|planner| planner.route(obstacles, ends, options))
    }

    /// A best route from any of `from` to any of `to`, by one search, or `None` if there is none.
    ///
    /// Cells of a mask or a border that are walls, or too close to one, are left out.
    ///
    /// It takes time for the cells that it searches. The first query with a clearance also measures
    /// the whole map, and keeps four bytes a cell. No search takes more than 48 bytes a cell or
    /// 4.8 GB, whichever is more.
    ///
    /// # Errors
    ///
    /// The query's options do not fit together; a cell named as an end is off the map, on a wall
    /// or too close to one; a whole cost overflows a `u64`; or memory runs out or passes that limit.
    ///
    /// ```
    /// use thawbeam::{Border, Cell, Grid, RouteQuery, Router};
    ///
    /// let router = Router::new(Grid::from_text("..#.\n#...\n####", "#")?, None)?;
    /// let query = RouteQuery::new().ignore_turns(true);
    /// let plan = router.plan((0, 0), Border::Right, &query)?.unwrap();
    /// assert_eq!((plan.length, plan.path.goal()), (4, Cell::new(1, 3)));
    /// # Ok::<(), thawbeam::Error>(())
    /// ```
    pub fn plan(
        &self,
        from: impl Into<Ends>,
        to: impl Into<Ends>,
        query: &RouteQuery,
    ) -> Result<Option<Plan>> {
        self.plan_with(Engine::current()?, [&from.into(), &to.into()], query)
    }

    pub(super) fn plan_with(
        &self,
        engine: Engine,
        [from, to]: [&Ends; 2],
        query: &RouteQuery,
    ) -> Result<Option<Plan>> {
        let rules = Rules::new(query, self.costs.as_ref())?;
        let (starts, goals) = (route_ends(self, query, from)?, route_ends(self, query, to)?);
        if starts.is_empty() || goals.is_empty() {
            return Ok(None);
        }
        let clearance = route_settings(query).clearance;
        let problem = self.problem(rules, clearance, &starts, &goals)?;
        let path = self.with_planner(|planner| match clearance {
            Some(Clearance::Max) => planner.widest_path(engine, &problem, self.clearances()?),
            _ => planner.path(engine, &problem),
        })?;
        let clearances = clearance.map(|_| self.clearances()).transpose()?;
        path.map(|path| measure(&problem, clearances, path))
            .transpose()
    }

    /// Every cell's best value from any of `from`, by one search: the turns if they come first,
    /// the total under a turn cost, and otherwise the distance or the cost. A cell with no route
    /// holds infinity, which is the no-data value.
    ///
    /// Steps cost the same both ways, so going downhill from any cell leads to the nearest start.
    ///
    /// # Errors
    ///
    /// As [`Router::plan`]. [`Clearance::Max`] belongs to one route, and is refused.
    ///
    /// ```
    /// use thawbeam::{Grid, RouteQuery, Router};
    ///
    /// let router = Router::new(Grid::from_text(".#.\n...", "#")?, None)?;
    /// let steps = router.costs_from((0, 0), &RouteQuery::new().ignore_turns(true))?;
    /// assert_eq!([0, 1, 2].map(|col| steps.get((0, col))), [Some(0.0), None, Some(4.0)]);
    /// # Ok::<(), thawbeam::Error>(())
    /// ```
    pub fn costs_from(
        &self,
        from: impl Into<Ends>,
        query: &RouteQuery,
    ) -> Result<Heights<'static, f64>> {
        let rules = Rules::new(query, self.costs.as_ref())?;
        let clearance = route_settings(query).clearance;
        if clearance == Some(Clearance::Max) {
            let setting = Hinted::from(Setting::word("clearance", "max"));
            return Err((setting + " needs a goal: for every cell, give a distance").into());
        }
        let starts = route_ends(self, query, &from.into())?;
        let problem = self.problem(rules, clearance, &starts, &[])?;
        let values = self.with_planner(|planner| planner.values(&problem))?;
        Ok(Heights::new(self.walls.rows(), self.walls.cols(), values)?.nodata(f64::INFINITY))
    }

    fn problem<'a>(
        &'a self,
        rules: Rules,
        clearance: Option<Clearance>,
        starts: &'a [Cell],
        goals: &'a [Cell],
    ) -> Result<Problem<'a>> {
        Ok(Problem {
            obstacles: self.obstacles(clearance)?,
            costs: self.costs.as_ref(),
            rules,
            starts: EndSet::new(starts),
            goals: EndSet::new(goals),
        })
    }

    fn obstacles(&self, clearance: Option<Clearance>) -> Result<Obstacles<'_>> {
        let mut obstacles = Obstacles::new(&self.walls, self.turn_at());
        if let Some(Clearance::Over(radius)) = clearance {
            let least = least_square_over(radius)?;
            obstacles.margin = Some((self.clearances()?, least));
        }
        Ok(obstacles)
    }

    fn clearances(&self) -> Result<&Clearances> {
        (self.clearances).get_or_try_init(|| Clearances::new(&self.walls).map(Box::new))
    }

    fn with_planner<T>(&self, work: impl FnOnce(&mut Planner) -> T) -> T {
        // Every search begins by clearing up after the last, even one that panicked.
        let idle = self.planners.iter().find_map(|slot| match slot.try_lock() {
            Ok(planner) => Some(planner),
            Err(TryLockError::Poisoned(planner)) => Some(planner.into_inner()),
            Err(TryLockError::WouldBlock) => None,
        });
        match idle {
            Some(mut planner) => work(planner.get_or_insert_default()),
            None => work(&mut Planner::default()),
        }
    }
}

/// Refuses layers of different sizes, and a map past the limits.
pub(super) fn check_map(walls: &Grid, turn_at: Option<&Grid>) -> Result<()> {
    turn_at.map_or(Ok(()), |layer| walls.require_same_size(layer))?;
    let (rows, cols) = (walls.rows(), walls.cols());
    Layout::check_size(rows as u64, cols as u64, Router::MAX_CELLS)?;
    if rows.max(cols) > Router::MAX_SIDE {
        return Err(Error::Invalid(format!(
            "a map of {rows} x {cols} cells is too long for a route: \
             the limit is {} cells on a side",
            Router::MAX_SIDE
        )));
    }
    Ok(())
}

/// The cells of `ends` at which a route may start or stop, in reading order.
pub fn route_ends(router: &Router, query: &RouteQuery, ends: &Ends) -> Result<Vec<Cell>> {
    let settings = route_settings(query);
    let obstacles = router.obstacles(settings.clearance)?;
    for &cell in ends.listed() {
        router.walls.require_open(cell)?;
        if let (Some(Clearance::Over(required)), false) =
            (settings.clearance, obstacles.is_open(cell))
        {
            return Err(Error::TooClose {
                cell,
                clearance: distance_of(router.clearances()?.square(cell)),
                required,
            });
        }
    }
    let mut cells = Vec::new();
    if ends.is_listed() {
        try_reserve(&mut cells, ends.listed().len())?;
        cells.extend(ends.listed());
    } else {
        let (layout, nodata) = (
            obstacles.layout(),
            router.costs.as_ref().map(|all| &all.blocked),
        );
        let marks = mark_ends(ends, layout, nodata, settings.diagonals)?;
        for (index, origin) in layout.tiles() {
            let marked = !marks.clear_tiles()[index] & obstacles.open_cells(index);
            tile::cells(origin, marked).try_for_each(|cell| try_push(&mut cells, cell))?;
        }
    }
    cells.sort_unstable();
    cells.dedup();
    Ok(cells)
}

/// The open cells that the query's clearance closes, if it has one. That of [`Clearance::Max`] is
/// known only from its `plan`.
pub fn route_margin(
    router: &Router,
    query: &RouteQuery,
    plan: Option<&Plan>,
) -> Result<Option<Grid>> {
    let radius = match (
        route_settings(query).clearance,
        plan.and_then(|plan| plan.clearance),
    ) {
        (Some(Clearance::Over(radius)), _) => radius,
        (Some(Clearance::Max), Some(kept)) if kept.is_finite() => kept.next_down(),
        _ => return Ok(None),
    };
    let obstacles = router.obstacles(Some(Clearance::Over(radius)))?;
    let mut margin = obstacles.closed()?.into_owned();
    margin.remove(&router.walls)?;
    Ok(Some(margin))
}

impl fmt::Debug for Router {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Router")
            .field("walls", &self.walls)
            .field("turn_at", &self.turn_at)
            .finish_non_exhaustive()
    }
}
