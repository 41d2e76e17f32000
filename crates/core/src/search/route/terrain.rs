//! The map as a traveller meets it, and the moves it can make at the two ends of a route.

use super::Router;
use super::price::Price;
use crate::error::{Error, Result};
use crate::grid::{Cell, Grid, Heading, Layout};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Axis {
    Vertical,
    Horizontal,
}

impl Axis {
    pub const BOTH: [Self; 2] = [Self::Vertical, Self::Horizontal];

    pub fn of(heading: Heading) -> Self {
        match heading {
            Heading::Up | Heading::Down => Self::Vertical,
            Heading::Left | Heading::Right => Self::Horizontal,
        }
    }
}

pub(super) fn opposite(heading: Heading) -> Heading {
    match heading {
        Heading::Up => Heading::Down,
        Heading::Down => Heading::Up,
        Heading::Left => Heading::Right,
        Heading::Right => Heading::Left,
    }
}

/// Walls, and where turning is allowed.
#[derive(Clone, Copy)]
pub(super) struct Terrain<'a> {
    pub walls: &'a Grid,
    pub turn_at: Option<&'a Grid>,
}

impl<'a> Terrain<'a> {
    pub fn new(walls: &'a Grid, turn_at: Option<&'a Grid>) -> Result<Self> {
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
        Ok(Self { walls, turn_at })
    }

    pub fn is_open(self, cell: Cell) -> bool {
        self.walls.get(cell) == Some(false)
    }

    pub fn allows_turn(self, cell: Cell) -> bool {
        self.turn_at.is_none_or(|turn_at| turn_at[cell])
    }

    /// [`Terrain::allows_turn`] for a whole tile. Walls may be among the bits.
    pub fn turning_cells(self, tile: usize) -> u64 {
        self.turn_at.map_or(u64::MAX, |at| !at.clear_tiles()[tile])
    }
}

/// One end of a route, seen by a traveller who sets out from it. The goal is such an end too, since
/// a route walked backwards is a route.
#[derive(Clone, Copy)]
pub(super) struct End {
    pub cell: Cell,
    pub facing: Option<Heading>,
    /// The nearest cell ahead, this one included, at which the traveller can turn about.
    pivot: Option<Cell>,
    /// For each heading, how many steps are known to be free.
    clear_steps: [usize; 4],
}

/// How to leave an end in a straight line.
#[derive(Clone, Copy)]
pub(super) struct Departure {
    /// The cell to visit first: the end's own, or the pivot of one that faces the wrong way.
    pub via: Cell,
    /// What that visit costs.
    pub price: Price,
}

impl End {
    pub fn new(terrain: Terrain, cell: Cell, facing: Option<Heading>) -> Self {
        let pivot = facing.and_then(|heading| {
            std::iter::successors(Some(cell), |cell| Some(cell.step(heading)))
                .take_while(|&cell| terrain.is_open(cell))
                .find(|&cell| terrain.allows_turn(cell))
        });
        Self {
            cell,
            facing,
            pivot,
            clear_steps: [0; 4],
        }
    }

    /// Whether a route's first straight leg, which may have no length, can lie along `axis`.
    pub fn starts_along(&self, axis: Axis) -> bool {
        self.facing.is_none_or(|facing| Axis::of(facing) == axis)
    }

    /// The departure of a traveller who has no need to turn about.
    pub fn at_once(&self) -> Departure {
        Departure {
            via: self.cell,
            price: Price::FREE,
        }
    }

    /// The cheapest way to be here, facing `heading`, without leaving this row or column.
    pub fn departure(&self, heading: Heading, turn: Price) -> Option<Departure> {
        if self.facing.is_none_or(|facing| facing == heading) {
            return Some(self.at_once());
        }
        let via = self
            .pivot
            .filter(|_| self.starts_along(Axis::of(heading)))?;
        let price = Price::of_steps(2 * self.cell.distance(via)) + turn + turn;
        Some(Departure { via, price })
    }

    /// Whether no wall stands between here and `other`, which lies in the same row or column.
    /// Each open cell is looked at once, however often this is asked.
    pub fn sees(&mut self, terrain: Terrain, other: Cell) -> bool {
        let heading = self.cell.heading_to(other);
        let known = &mut self.clear_steps[heading as usize];
        while *known < self.cell.distance(other) {
            let Cell { row, col } = self.cell;
            let last = match heading {
                Heading::Up => (row - *known, col),
                Heading::Down => (row + *known, col),
                Heading::Left => (row, col - *known),
                Heading::Right => (row, col + *known),
            };
            if !terrain.is_open(Cell::from(last).step(heading)) {
                return false;
            }
            *known += 1;
        }
        true
    }
}
