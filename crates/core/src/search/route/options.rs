//! What a caller asks of a route, and what comes back.

use crate::grid::{Heading, Path};

/// What makes one route better than another.
///
/// ```
/// use thawbeam::{Grid, Objective, RouteOptions, route};
///
/// let walls = Grid::from_text(
///     "...#...\n\
///      .#...#.\n\
///      .#####.\n\
///      .......",
///     "#",
/// )?;
/// let best = |objective| {
///     let options = RouteOptions::new().objective(objective);
///     route(&walls, (0, 0), (0, 6), None, options).map(|found| found.map(|r| (r.turns, r.length)))
/// };
/// assert_eq!(best(Objective::Turns)?, Some((2, 12)));
/// assert_eq!(best(Objective::Length)?, Some((4, 8)));
/// assert_eq!(best(Objective::TurnCost(1))?, Some((4, 8)));
/// assert_eq!(best(Objective::TurnCost(2))?, Some((2, 12))); // both cost 16
/// # Ok::<(), thawbeam::Error>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Objective {
    /// The fewest turns, and among those routes the shortest.
    #[default]
    Turns,
    /// The shortest route, and among those the one with the fewest turns.
    Length,
    /// The least `length + cost * turns`, and among those routes the one with the fewest turns.
    ///
    /// Any cost is allowed, and its size has no effect on memory. If the best route's total does
    /// not fit in a `u64`, the search returns an error.
    TurnCost(u64),
}

/// The objective of a route and the way the traveller faces at its ends.
///
/// By default: [`Objective::Turns`], facing any way at either end.
///
/// ```
/// use thawbeam::{Grid, Heading, RouteOptions, route};
///
/// let walls = Grid::new(1, 5)?;
/// let options = RouteOptions::new().start_heading(Heading::Left).end_heading(Heading::Up);
/// let found = route(&walls, (0, 0), (0, 4), None, options)?.unwrap();
/// assert_eq!((found.turns, found.length), (3, 4)); // turn about, walk, face up
/// # Ok::<(), thawbeam::Error>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[must_use]
pub struct RouteOptions {
    pub(super) objective: Objective,
    pub(super) start_heading: Option<Heading>,
    pub(super) end_heading: Option<Heading>,
}

impl RouteOptions {
    /// The default options.
    pub fn new() -> Self {
        Self::default()
    }

    /// Sets what to minimise.
    pub fn objective(self, objective: Objective) -> Self {
        Self { objective, ..self }
    }

    /// Fixes the way the traveller faces before its first move; `None` leaves it free.
    pub fn start_heading(self, heading: impl Into<Option<Heading>>) -> Self {
        Self {
            start_heading: heading.into(),
            ..self
        }
    }

    /// Fixes the way the traveller faces after its last move; `None` leaves it free.
    pub fn end_heading(self, heading: impl Into<Option<Heading>>) -> Self {
        Self {
            end_heading: heading.into(),
            ..self
        }
    }
}

/// A best route between two cells.
///
/// Which of several equally good routes is returned depends only on the map and the query, never on
/// the CPU or on threads, but may change between releases.
///
/// ```
/// use thawbeam::{Cell, Grid, Objective, RouteOptions, route};
///
/// let walls = Grid::from_text("..#\n#..\n##.", "#")?;
/// let options = RouteOptions::new().objective(Objective::TurnCost(10));
/// let found = route(&walls, (0, 0), (2, 2), None, options)?.unwrap();
/// assert_eq!((found.turns, found.length, found.cost), (3, 4, Some(34)));
/// assert_eq!(found.path.corners().nth(1), Some(Cell::new(0, 1)));
/// # Ok::<(), thawbeam::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Route {
    /// Quarter turns. Those made at the ends to meet a heading count, and a reversal counts twice,
    /// so this can exceed the number of bends in `path`.
    pub turns: u64,
    /// Steps from cell to cell.
    pub length: u64,
    /// `length + cost * turns` under [`Objective::TurnCost`], and `None` under the others.
    pub cost: Option<u64>,
    /// The way from the start to the goal.
    pub path: Path,
}
