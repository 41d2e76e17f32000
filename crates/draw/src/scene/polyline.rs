//! The route, in a byte a leg, since a beam may turn at nearly every cell of the map.

use super::displacement::{self, Displacement};
use crate::memory;
use thawbeam_core::grid::try_push;
use thawbeam_core::{Cell, Direction, Grid, Path, Result};

/// The most steps in one byte, above the three bits of the direction.
const LONGEST_HOP: usize = 31;

pub(crate) struct Polyline {
    start: Cell,
    /// A leg is a run of hops in one direction.
    hops: Vec<u8>,
    pub corner_count: usize,
    pub length: u64,
    /// In the order of their legs.
    pub displacements: Vec<Displacement>,
}

impl Polyline {
    /// Fails if `path` leaves the map of `walls`.
    pub fn new(path: &Path, walls: &Grid) -> Result<Self> {
        let (corner_count, length) = (path.corners().len(), path.length());
        let mut hops = memory::with_capacity(corner_count + length as usize / LONGEST_HOP)?;
        let mut displacements = Vec::new();
        let mut recent = [path.start(); 4];
        for (index, corner) in path.corners().enumerate() {
            walls.layout().require(corner)?;
            recent = [recent[1], recent[2], recent[3], corner];
            let (direction, mut steps) = leg(recent[2], corner);
            while steps > 0 {
                let hop = steps.min(LONGEST_HOP);
                hops.push((hop as u8) << 3 | direction as u8);
                steps -= hop;
            }
            // The first and the last leg stay with their ends.
            if index >= 3
                && let Some(by) = displacement::of_middle_leg(walls, recent)
            {
                let leg = index - 2;
                try_push(&mut displacements, Displacement { leg, by })?;
            }
        }
        Ok(Self {
            start: path.start(),
            hops,
            corner_count,
            length,
            displacements,
        })
    }

    /// The start, each bend and the goal, with legs moved up to `most` cells off the walls that they hug.
    pub fn corners(&self, most: usize) -> impl Iterator<Item = Cell> + '_ {
        let legs = self.hops.chunk_by(|a, b| a % 8 == b % 8);
        let bends = legs.scan(self.start, |cell, hops| {
            let steps: isize = hops.iter().map(|&hop| isize::from(hop >> 3)).sum();
            let (down, right) = Direction::ALL[usize::from(hops[0] % 8)].offset();
            *cell = moved(*cell, [down * steps, right * steps]);
            Some(*cell)
        });
        let most = most as isize;
        let mut pending = &self.displacements[..];
        let corners = std::iter::once(self.start).chain(bends).enumerate();
        corners.map(move |(index, corner)| {
            if pending.first().is_some_and(|first| first.leg + 1 < index) {
                pending = &pending[1..];
            }
            let beside = pending.iter().take_while(|it| it.leg <= index);
            beside.fold(corner, |corner, it| {
                moved(
                    corner,
                    it.by.map(|cells| (cells as isize).clamp(-most, most)),
                )
            })
        })
    }
}

fn moved(cell: Cell, [down, right]: [isize; 2]) -> Cell {
    let row = cell.row.saturating_add_signed(down);
    Cell::new(row, cell.col.saturating_add_signed(right))
}

/// The direction and the steps from a cell to another in line with it.
fn leg(from: Cell, to: Cell) -> (Direction, usize) {
    let [down, right] = [to.row.cmp(&from.row), to.col.cmp(&from.col)].map(|order| order as isize);
    let mut directions = Direction::ALL.into_iter();
    let direction = directions.find(|way| way.offset() == (down, right));
    let steps = (from.row.abs_diff(to.row)).max(from.col.abs_diff(to.col));
    (direction.unwrap_or(Direction::Up), steps)
}

/// Whether the mirror at the middle one of three corners looks like `/`.
pub(crate) fn is_rising(corners: &[Cell]) -> bool {
    // `\` exchanges right with down, and left with up.
    (corners[0] < corners[1]) != (corners[1] < corners[2])
}
