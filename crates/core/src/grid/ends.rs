//! The sets of cells at which a search may start or stop.

use std::fmt;
use std::str::FromStr;

use super::{Cell, Direction, Grid, Layout};
use crate::error::{Error, Result};

/// A named part of a map's outline.
///
/// ```
/// assert_eq!("top".parse::<thawbeam::Border>()?, thawbeam::Border::Top);
/// # Ok::<(), thawbeam::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Border {
    /// The first row.
    Top,
    /// The last row.
    Bottom,
    /// The first column.
    Left,
    /// The last column.
    Right,
    /// All four sides, and every neighbour of a no-data cell.
    Edge,
}

impl Border {
    const NAMES: [(Self, &str); 5] = [
        (Self::Top, "top"),
        (Self::Bottom, "bottom"),
        (Self::Left, "left"),
        (Self::Right, "right"),
        (Self::Edge, "edge"),
    ];

    /// Its cells on the sides of a map that has some.
    fn cells(self, Layout { rows, cols, .. }: Layout) -> impl Iterator<Item = Cell> {
        let sides = [
            (Self::Top, Cell::new(0, 0), Direction::Right, cols),
            (Self::Bottom, Cell::new(rows - 1, 0), Direction::Right, cols),
            (Self::Left, Cell::new(0, 0), Direction::Down, rows),
            (Self::Right, Cell::new(0, cols - 1), Direction::Down, rows),
        ];
        let named = sides
            .into_iter()
            .filter(move |side| self == side.0 || self == Self::Edge);
        named.flat_map(|(_, first, way, len)| (0..len).map(move |steps| way.walk(first, steps)))
    }
}

impl fmt::Display for Border {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(Self::NAMES[*self as usize].1)
    }
}

impl FromStr for Border {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        let named = Self::NAMES
            .into_iter()
            .find(|each| each.1.eq_ignore_ascii_case(name));
        named.map(|(border, _)| border).ok_or_else(|| {
            Error::Invalid(format!(
                "{name:?} is not a border: use top, bottom, left, right or edge"
            ))
        })
    }
}

/// The cells at which a route may start, or those at which it may stop.
///
/// It is made from a cell, a list of cells, a [`Grid`] that is true at them, or a [`Border`].
///
/// ```
/// use thawbeam::{Border, Cell, Ends};
///
/// let harbours = Ends::from_iter([(3, 4), (7, 0)]).or(Border::Top);
/// assert_eq!(harbours.single(), None);
/// assert_eq!(Ends::from((3, 4)).single(), Some(Cell::new(3, 4)));
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Ends(Form);

/// A lone cell takes no allocation, since a prepared map answers a pair in nanoseconds.
#[derive(Clone, Debug, PartialEq, Eq)]
enum Form {
    One(Cell),
    Many(Box<Parts>),
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
struct Parts {
    cells: Vec<Cell>,
    masks: Vec<Grid>,
    borders: Vec<Border>,
}

impl Ends {
    /// These cells, and those of `more`.
    #[must_use]
    pub fn or(self, more: impl Into<Self>) -> Self {
        let (mut parts, more) = (self.into_parts(), more.into().into_parts());
        parts.cells.extend(more.cells);
        parts.masks.extend(more.masks);
        parts.borders.extend(more.borders);
        Self::of(parts)
    }

    /// The cell, if it was made of just one.
    #[inline]
    pub fn single(&self) -> Option<Cell> {
        match self.0 {
            Form::One(cell) => Some(cell),
            Form::Many(_) => None,
        }
    }

    /// The cells that were given one by one.
    pub(crate) fn listed(&self) -> &[Cell] {
        self.parts().0
    }

    /// Whether there is no mask and no border.
    pub(crate) fn is_listed(&self) -> bool {
        matches!(self.parts(), (_, [], []))
    }

    /// Whether the cells beside no-data are among them.
    pub(crate) fn has_edge(&self) -> bool {
        self.parts().2.contains(&Border::Edge)
    }

    fn parts(&self) -> (&[Cell], &[Grid], &[Border]) {
        match &self.0 {
            Form::One(cell) => (std::slice::from_ref(cell), &[], &[]),
            Form::Many(parts) => (&parts.cells, &parts.masks, &parts.borders),
        }
    }

    fn of(parts: Parts) -> Self {
        Self(
            match (&parts.cells[..], &parts.masks[..], &parts.borders[..]) {
                (&[cell], [], []) => Form::One(cell),
                _ => Form::Many(Box::new(parts)),
            },
        )
    }

    fn into_parts(self) -> Parts {
        match self.0 {
            Form::One(cell) => Parts {
                cells: vec![cell],
                ..Parts::default()
            },
            Form::Many(parts) => *parts,
        }
    }
}

/// No cells.
impl Default for Ends {
    fn default() -> Self {
        Self::of(Parts::default())
    }
}

/// The grid that is true at `ends`, on a map whose no-data cells are true in `nodata`.
///
/// Fails if a cell is off the map, or a mask differs from it in size.
pub fn mark_ends(
    ends: &Ends,
    layout: Layout,
    nodata: Option<&Grid>,
    diagonals: bool,
) -> Result<Grid> {
    let (cells, masks, borders) = ends.parts();
    // Built inverted, since fresh memory is all true.
    let mut others = Grid::all_true(layout.rows, layout.cols)?;
    for &cell in cells {
        others.set(cell, false)?;
    }
    for mask in masks {
        others.require_same_size(mask)?;
        others.remove(mask)?;
    }
    for border in borders.iter().filter(|_| layout.cells() > 0) {
        border
            .cells(layout)
            .try_for_each(|cell| others.set(cell, false))?;
    }
    if let Some(nodata) = nodata.filter(|_| ends.has_edge()) {
        for (index, origin) in layout.tiles() {
            for void in
                super::tile::cells(origin, !nodata.clear_tiles()[index] & layout.on_map(origin))
            {
                for way in Direction::neighbours(diagonals) {
                    let beside = way.walk(void, 1);
                    if nodata.get(beside) == Some(false) {
                        others.set(beside, false)?;
                    }
                }
            }
        }
    }
    Ok(others.into_inverted())
}

impl<C: Into<Cell>> FromIterator<C> for Ends {
    fn from_iter<I: IntoIterator<Item = C>>(cells: I) -> Self {
        Self::of(Parts {
            cells: cells.into_iter().map(Into::into).collect(),
            ..Parts::default()
        })
    }
}

impl<C: Into<Cell>> From<C> for Ends {
    #[inline]
    fn from(cell: C) -> Self {
        Self(Form::One(cell.into()))
    }
}

impl From<&Self> for Ends {
    fn from(ends: &Self) -> Self {
        ends.clone()
    }
}

impl From<Grid> for Ends {
    fn from(mask: Grid) -> Self {
        Self::of(Parts {
            masks: vec![mask],
            ..Parts::default()
        })
    }
}

impl From<Border> for Ends {
    fn from(border: Border) -> Self {
        Self::of(Parts {
            borders: vec![border],
            ..Parts::default()
        })
    }
}
