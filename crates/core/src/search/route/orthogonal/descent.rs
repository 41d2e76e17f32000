//! Which turns can lie on a route with the fewest turns.
//!
//! The bitwise sweep from the target gives each straight run a level: the fewest turns from there to
//! the target. A route has the fewest turns exactly if it starts on the source's lowest level and
//! goes one level down at every turn. Headings are met as in [`levels`](crate::search::route::levels).

use super::end::{Axis, End};
use crate::engine::Engine;
use crate::error::Result;
use crate::grid::Buffer;
use crate::search::route::obstacles::Obstacles;
use crate::search::turns::{HORIZONTAL, Lit, Planes, Sweep, VERTICAL};

/// The levels of a tile's cells on one axis, in two planes. Runs that meet at a turning cell are at
/// most one level apart, so the level modulo 3 is enough: 01, 10 or 11, and 00 for a dark cell.
type Levels = [u64; 2];

pub(super) struct Descent {
    tiles: Buffer<[Levels; 2]>,
}

impl Descent {
    /// The levels that a route from `source` can need, or `None` if there is no route.
    pub fn new(
        engine: Engine,
        obstacles: Obstacles,
        source: End,
        target: End,
    ) -> Result<Option<Self>> {
        const CODES: [Levels; 3] = [[u64::MAX, 0], [0, u64::MAX], [u64::MAX, u64::MAX]];
        let closed = obstacles.closed()?;
        let planes = Planes::new(&closed, obstacles.turn_at)?;
        let (layout, lit) = (planes.layout, Lit::new(planes.layout)?);
        let mut sweep = Sweep::new(engine, planes, &lit, target.cell, None)?.alone();
        if let Some(facing) = target.facing {
            let across = [HORIZONTAL, VERTICAL][Axis::of(facing) as usize];
            sweep = sweep.starting_across(across, target.ahead(obstacles, facing))?;
        }
        let mut tiles = Buffer::<[Levels; 2]>::zeroed(layout.len())?;
        let (levels, (home, bit), mut last) = (&mut *tiles, layout.locate(source.cell), None);
        while !sweep.is_over() && last.is_none_or(|last| sweep.levels() <= last) {
            let level = sweep.levels();
            let [low, high] = CODES[(level % 3) as usize];
            sweep.forget_past_seeds();
            sweep.advance(
                #[inline(always)]
                |axis, tile, cells| {
                    let bits = &mut levels[tile][axis];
                    *bits = [bits[0] | cells & low, bits[1] | cells & high];
                },
            )?;
            if (lit.get(HORIZONTAL, home) | lit.get(VERTICAL, home)) & bit != 0 {
                last.get_or_insert(level + u64::from(source.facing.is_some()));
            }
        }
        Ok(last.map(|_| Self { tiles }))
    }

    fn levels(&self, tile: usize) -> [Levels; 2] {
        Axis::BOTH.map(|axis| match axis {
            Axis::Vertical => self.tiles[tile][VERTICAL],
            Axis::Horizontal => self.tiles[tile][HORIZONTAL],
        })
    }

    /// For each axis, whether the cell has a level. The sweep stops at the source's lowest.
    pub fn lit_axes(&self, (tile, bit): (usize, u64)) -> [bool; 2] {
        self.levels(tile).map(|[low, high]| (low | high) & bit != 0)
    }

    /// For each axis, the cells where a turn off it goes one level down. That means nothing where
    /// turning is not allowed.
    pub fn turns(&self, tile: usize) -> [u64; 2] {
        let by_remainder = |[low, high]: Levels| [low & !high, high & !low, low & high];
        let down =
            |from: [u64; 3], to: [u64; 3]| from[0] & to[2] | from[1] & to[0] | from[2] & to[1];
        let [vertical, horizontal] = self.levels(tile).map(by_remainder);
        [down(vertical, horizontal), down(horizontal, vertical)]
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::grid::{Cell, Grid, tile};

    #[test]
    fn only_the_turns_that_lead_down_are_allowed() {
        let stairs = Grid::from_text("..##\n#..#\n##..\n###.", "#").unwrap();
        let (source, target) = (Cell::new(3, 3), Cell::new(0, 0));
        let obstacles = Obstacles::new(&stairs, None);
        let end = |cell| End::new(obstacles, cell, None);
        let descent = Descent::new(
            Engine::current().unwrap(),
            obstacles,
            end(source),
            end(target),
        );
        let (descent, place) = (descent.unwrap().unwrap(), stairs.layout().locate(source));
        assert_eq!(descent.lit_axes(place), [true, false]);
        let listed = |cells| tile::cells(target, cells).map(Into::into).collect();
        let [off_columns, off_rows]: [Vec<(usize, usize)>; 2] = descent.turns(place.0).map(listed);
        assert_eq!(off_columns, [(0, 1), (1, 2), (2, 3)]);
        assert_eq!(off_rows, [(1, 1), (2, 2)]);
    }
}
