//! A walk along rows, columns and diagonals.

use std::fmt;

use super::{Cell, Direction, try_push};
use crate::error::Result;

/// A walk along rows, columns and diagonals. It takes four bytes for each straight leg, whatever its length.
///
/// ```
/// use thawbeam::{Cell, puzzle::Map};
///
/// let path = "C**\n..C".parse::<Map>()?.solve()?.unwrap().path;
/// assert!(path.corners().eq([Cell::new(0, 0), Cell::new(1, 0), Cell::new(1, 2)]));
/// assert_eq!((path.length(), path.cells().count()), (3, 4));
/// # Ok::<(), thawbeam::Error>(())
/// ```
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Path {
    start: Cell,
    legs: Vec<Leg>,
}

/// A direction in three bits, below the steps, which are fewer than [`Grid::MAX_SIDE`](super::Grid::MAX_SIDE).
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Leg(u32);

impl Leg {
    fn new(direction: Direction, steps: usize) -> Self {
        Self((steps as u32) << 3 | direction as u32)
    }

    fn direction(self) -> Direction {
        Direction::ALL[self.0 as usize % 8]
    }

    fn steps(self) -> usize {
        self.0 as usize >> 3
    }

    fn end(self, start: Cell) -> Cell {
        self.direction().walk(start, self.steps())
    }
}

impl Path {
    /// The walk through `points`: one or more, each in line with the last. Only bends are kept.
    #[doc(hidden)]
    pub fn through(points: impl IntoIterator<Item = Cell>) -> Result<Self> {
        let mut points = points.into_iter();
        let start = points.next().unwrap_or_default();
        let (mut last, mut legs) = (start, Vec::<Leg>::new());
        for point in points {
            let direction = Direction::between(last, point);
            let steps = last
                .row
                .abs_diff(point.row)
                .max(last.col.abs_diff(point.col));
            match legs.last_mut() {
                _ if steps == 0 => {}
                Some(leg) if leg.direction() == direction => {
                    *leg = Leg::new(direction, leg.steps() + steps)
                }
                _ => try_push(&mut legs, Leg::new(direction, steps))?,
            }
            last = point;
        }
        Ok(Self { start, legs })
    }

    /// The same walk from its other end.
    pub(crate) fn reversed(mut self) -> Self {
        self.start = self.goal();
        self.legs.reverse();
        for leg in &mut self.legs {
            *leg = Leg::new(leg.direction().opposite(), leg.steps());
        }
        self
    }

    /// The first cell.
    pub fn start(&self) -> Cell {
        self.start
    }

    /// The last cell. Takes time in proportion to the corners.
    pub fn goal(&self) -> Cell {
        self.legs.iter().fold(self.start, |cell, leg| leg.end(cell))
    }

    /// The start, each bend, and the goal. A walk that goes nowhere has one corner.
    pub fn corners(&self) -> impl ExactSizeIterator<Item = Cell> + Clone + '_ {
        Corners {
            next: Some(self.start),
            legs: self.legs.iter(),
        }
    }

    /// The direction of each leg.
    pub(crate) fn directions(&self) -> impl ExactSizeIterator<Item = Direction> + Clone + '_ {
        self.legs.iter().map(|leg| leg.direction())
    }

    /// The number of steps. Takes time in proportion to the corners.
    pub fn length(&self) -> u64 {
        self.legs.iter().map(|leg| leg.steps() as u64).sum()
    }

    /// The length, where a diagonal step is √2 long. Takes time in proportion to the corners.
    pub fn distance(&self) -> f64 {
        let slanted = self.legs.iter().filter(|leg| leg.direction().is_diagonal());
        let diagonal: u64 = slanted.map(|leg| leg.steps() as u64).sum();
        (self.length() - diagonal) as f64 + diagonal as f64 * std::f64::consts::SQRT_2
    }

    /// Every cell in order, both ends included.
    pub fn cells(&self) -> impl Iterator<Item = Cell> + Clone + '_ {
        let legs = self.corners().zip(&self.legs).flat_map(|(corner, leg)| {
            (1..=leg.steps()).map(move |steps| Leg::new(leg.direction(), steps).end(corner))
        });
        [self.start].into_iter().chain(legs)
    }
}

/// Lists the corners.
impl fmt::Debug for Path {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let corners = self.corners().map(<(usize, usize)>::from);
        f.debug_list().entries(corners).finish()
    }
}

#[derive(Clone)]
struct Corners<'a> {
    next: Option<Cell>,
    legs: std::slice::Iter<'a, Leg>,
}

impl Iterator for Corners<'_> {
    type Item = Cell;

    fn next(&mut self) -> Option<Cell> {
        let corner = self.next?;
        self.next = self.legs.next().map(|leg| leg.end(corner));
        Some(corner)
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        let left = self.legs.len() + usize::from(self.next.is_some());
        (left, Some(left))
    }
}

impl ExactSizeIterator for Corners<'_> {}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::grid::Grid;

    #[test]
    fn only_bends_and_reversals_are_kept() {
        let points = [(0, 1), (0, 1), (0, 2), (1, 2), (2, 2), (1, 2), (1, 0)].map(Cell::from);
        let path = Path::through(points).unwrap();
        assert_eq!(
            format!("{path:?}"),
            "[(0, 1), (0, 2), (2, 2), (1, 2), (1, 0)]"
        );
        let cells = [(0, 1), (0, 2), (1, 2), (2, 2), (1, 2), (1, 1), (1, 0)];
        assert!(path.cells().eq(cells.map(Cell::from)));
        assert_eq!((path.length(), path.corners().len()), (6, 5));
    }

    #[test]
    fn a_leg_may_span_the_longest_side() {
        let ends = [Cell::new(Grid::MAX_SIDE - 1, 0), Cell::new(0, 0)];
        assert!(Path::through(ends).unwrap().corners().eq(ends));
    }
}
