//! The eight ways to step.

use std::fmt;
use std::str::FromStr;

use super::{Cell, Heading};
use crate::error::Error;

/// One of the eight ways to face: a [`Heading`], or a diagonal between two.
///
/// ```
/// use thawbeam::{Direction, Heading};
///
/// assert_eq!("up-left".parse::<Direction>()?, Direction::UpLeft);
/// assert_eq!(Direction::from(Heading::Down).offset(), (1, 0));
/// # Ok::<(), thawbeam::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Direction {
    /// Towards row 0.
    Up,
    /// Away from row 0.
    Down,
    /// Towards column 0.
    Left,
    /// Away from column 0.
    Right,
    /// Up and left at once.
    UpLeft,
    /// Down and right at once.
    DownRight,
    /// Up and right at once.
    UpRight,
    /// Down and left at once.
    DownLeft,
}

impl Direction {
    /// All eight: the four headings and then the diagonals, each beside its opposite.
    pub const ALL: [Self; 8] = [
        Self::Up,
        Self::Down,
        Self::Left,
        Self::Right,
        Self::UpLeft,
        Self::DownRight,
        Self::UpRight,
        Self::DownLeft,
    ];

    /// What a step adds to the row and to the column.
    #[inline]
    pub const fn offset(self) -> (isize, isize) {
        const ROWS: [isize; 8] = [-1, 1, 0, 0, -1, 1, -1, 1];
        const COLS: [isize; 8] = [0, 0, -1, 1, -1, 1, 1, -1];
        (ROWS[self as usize], COLS[self as usize])
    }

    /// Whether a step changes both the row and the column.
    #[inline]
    pub const fn is_diagonal(self) -> bool {
        self as usize >= 4
    }

    /// The way back.
    #[inline]
    pub(crate) const fn opposite(self) -> Self {
        Self::ALL[self as usize ^ 1]
    }

    /// The number, from 0 to 3, that this way shares with its opposite.
    #[inline]
    pub(crate) const fn axis(self) -> usize {
        self as usize / 2
    }

    /// The ways to a cell's neighbours.
    pub(crate) fn neighbours(diagonals: bool) -> &'static [Self] {
        &Self::ALL[..if diagonals { 8 } else { 4 }]
    }

    /// The way from `from` to another cell in its row, its column or one of its diagonals.
    #[inline]
    pub(crate) fn between(from: Cell, to: Cell) -> Self {
        use Direction::*;
        const WAYS: [Direction; 9] = [
            UpLeft, Up, UpRight, Left, Right, Right, DownLeft, Down, DownRight,
        ];
        WAYS[(4 + 3 * to.row.cmp(&from.row) as isize + to.col.cmp(&from.col) as isize) as usize]
    }

    /// The cell `steps` this way. Past the top or the left it wraps round, to one that no map has.
    #[inline]
    pub(crate) fn walk(self, from: Cell, steps: usize) -> Cell {
        let (down, right) = self.offset();
        Cell::new(
            from.row.wrapping_add_signed(down * steps as isize),
            from.col.wrapping_add_signed(right * steps as isize),
        )
    }

    fn name(self) -> &'static str {
        [
            "up",
            "down",
            "left",
            "right",
            "up-left",
            "down-right",
            "up-right",
            "down-left",
        ][self as usize]
    }
}

impl From<Heading> for Direction {
    fn from(heading: Heading) -> Self {
        Self::ALL[heading as usize]
    }
}

impl fmt::Display for Direction {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Direction {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        let named = |direction: &Self| direction.name().eq_ignore_ascii_case(name);
        Self::ALL.into_iter().find(named).ok_or_else(|| {
            let names = Self::ALL.map(Self::name).join(", ");
            Error::Invalid(format!("{name:?} is not a heading: use one of {names}"))
        })
    }
}
