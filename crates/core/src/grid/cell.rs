//! Places and directions.

use std::fmt;
use std::str::FromStr;

use crate::error::Error;

/// A place on a map, from 0 and from the top left. Cells sort in reading order.
///
/// ```
/// use thawbeam::Cell;
///
/// assert_eq!(Cell::from((2, 5)), Cell { row: 2, col: 5 });
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Cell {
    /// The row, counted downwards.
    pub row: usize,
    /// The column, counted rightwards.
    pub col: usize,
}

impl Cell {
    /// The cell in that row and column.
    pub const fn new(row: usize, col: usize) -> Self {
        Self { row, col }
    }

    /// The steps to `other` on an open map.
    #[doc(hidden)]
    pub fn distance(self, other: Self) -> usize {
        self.row.abs_diff(other.row) + self.col.abs_diff(other.col)
    }

    /// The neighbour that way. Past the top or the left it wraps round, to a cell that no map has.
    #[doc(hidden)]
    pub fn step(self, heading: Heading) -> Self {
        let Self { row, col } = self;
        match heading {
            Heading::Up => Self::new(row.wrapping_sub(1), col),
            Heading::Down => Self::new(row.wrapping_add(1), col),
            Heading::Left => Self::new(row, col.wrapping_sub(1)),
            Heading::Right => Self::new(row, col.wrapping_add(1)),
        }
    }

    /// The way to `other`, which is another cell in the same row or column.
    #[doc(hidden)]
    pub fn heading_to(self, other: Self) -> Heading {
        match (other.row == self.row, other < self) {
            (false, true) => Heading::Up,
            (false, false) => Heading::Down,
            (true, true) => Heading::Left,
            (true, false) => Heading::Right,
        }
    }
}

impl From<(usize, usize)> for Cell {
    fn from((row, col): (usize, usize)) -> Self {
        Self { row, col }
    }
}

impl From<Cell> for (usize, usize) {
    fn from(cell: Cell) -> Self {
        (cell.row, cell.col)
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "({}, {})", self.row, self.col)
    }
}

/// One of the four ways to face.
///
/// ```
/// use thawbeam::Heading;
///
/// assert_eq!("left".parse::<Heading>()?, Heading::Left);
/// # Ok::<(), thawbeam::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Heading {
    /// Towards row 0.
    Up,
    /// Away from row 0.
    Down,
    /// Towards column 0.
    Left,
    /// Away from column 0.
    Right,
}

impl Heading {
    /// All four.
    pub const ALL: [Self; 4] = [Self::Up, Self::Down, Self::Left, Self::Right];

    fn name(self) -> &'static str {
        match self {
            Self::Up => "up",
            Self::Down => "down",
            Self::Left => "left",
            Self::Right => "right",
        }
    }
}

impl fmt::Display for Heading {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Heading {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        let named = |heading: &Self| heading.name().eq_ignore_ascii_case(name);
        Self::ALL.into_iter().find(named).ok_or_else(|| {
            Error::Invalid(format!(
                "{name:?} is not a heading: use up, down, left or right"
            ))
        })
    }
}
