//! The four ways to face.

use std::fmt;
use std::str::FromStr;

use super::Cell;
use crate::error::Error;

impl Cell {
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
