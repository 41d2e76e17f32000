//! Are two cells joined by water? A flood fill from both, a tile a step, for a rising water level.
//!
//! Callers gallop or bisect on the level. A probe that fails leaves its reach for the next to go on
//! from, so all failed probes together fill the map at most once. One that succeeds is undone, and
//! is usually short, since each side heads for the other.

use crate::error::Result;
use crate::grid::tile::{self, BOTTOM, LEFT, RIGHT, TOP};
use crate::grid::{Buffer, Cell, Layout, try_reserve};

/// Marks on a tile: it is on the stack, or on the shore.
const STACKED: u8 = 1;
const ASHORE: u8 = 2;

/// Tiles that one side visits before the other has its turn.
const TURN: usize = 32;

/// The two ends of one question, and what is known to be joined to each.
pub(crate) struct Fill {
    sides: [Side; 2],
    /// Whether to save memory: fill from the start alone, and afresh at each probe.
    lean: bool,
    /// Whether the last probe joined the ends, if there was one.
    joined: Option<bool>,
}

impl Fill {
    /// Both ends are on the map.
    pub fn new(layout: Layout, start: Cell, goal: Cell) -> Result<Self> {
        Ok(Self {
            sides: [
                Side::new(layout, start, goal)?,
                Side::new(layout, goal, start)?,
            ],
            lean: layout.is_huge(),
            joined: None,
        })
    }

    #[cfg(test)]
    pub fn lean(self) -> Self {
        Self { lean: true, ..self }
    }

    /// Whether the ends are wet and joined, where `water(index)` gives each tile of the layout, 0 for
    /// the blank ones. It is asked often for the same tile. The water must hold all the water of
    /// every earlier probe that failed.
    #[inline(always)]
    pub fn probe(&mut self, mut water: impl FnMut(usize) -> u64) -> Result<bool> {
        let (lean, joined) = (self.lean, self.joined.replace(false));
        for side in &mut self.sides {
            match joined {
                None => {}
                Some(_) if lean => *side = Side::new(side.layout, side.home, side.target)?,
                Some(true) => side.undo(),
                Some(false) => side.keep()?,
            }
        }
        for side in &self.sides {
            let (index, bit) = side.layout.locate(side.home);
            if water(index) & bit == 0 {
                return Ok(false);
            }
        }
        for side in &mut self.sides {
            let (index, bit) = side.layout.locate(side.home);
            side.lists.make_room(1)?;
            side.lists.add(
                &mut side.reach[index],
                &mut side.marks[index],
                index,
                bit,
                !lean,
            );
        }
        let [mut moving, mut resting] = self.sides.each_mut();
        loop {
            if let Some(joined) = moving.visit_some(&resting.reach, &mut water, !lean)? {
                self.joined = Some(joined);
                return Ok(joined);
            }
            if !lean {
                std::mem::swap(&mut moving, &mut resting);
            }
        }
    }
}

/// The fill from one end.
struct Side {
    layout: Layout,
    home: Cell,
    target: Cell,
    reach: Buffer<u64>,
    marks: Buffer<u8>,
    lists: Lists,
    /// The stack as this probe began, with each tile's reach. Other tiles were then full or empty.
    saved: Vec<(u32, u64)>,
}

#[derive(Default)]
struct Lists {
    /// Tiles whose reach may not have spread yet.
    stack: Vec<u32>,
    /// Tiles that are not full or that border on something dry, and may spread at a higher level.
    shore: Vec<u32>,
    /// Tiles that were empty as this probe began.
    entered: Vec<u32>,
}

impl Lists {
    #[inline(always)]
    fn make_room(&mut self, visits: usize) -> Result<()> {
        try_reserve(&mut self.stack, 4 * visits)?;
        try_reserve(&mut self.entered, 4 * visits)?;
        try_reserve(&mut self.shore, visits)
    }

    /// Adds wet cells to a tile's reach, to spread later.
    #[inline(always)]
    fn add(&mut self, reach: &mut u64, marks: &mut u8, index: usize, cells: u64, remember: bool) {
        if remember && *reach == 0 {
            self.entered.push(index as u32);
        }
        *reach |= cells;
        if *marks & STACKED == 0 {
            *marks |= STACKED;
            self.stack.push(index as u32);
        }
    }
}

/// A way out of a tile: the step to the next one, the edge, and the rotation onto the opposite edge.
#[derive(Clone, Copy)]
struct Exit(isize, u64, u32);

impl Side {
    fn new(layout: Layout, home: Cell, target: Cell) -> Result<Self> {
        Ok(Self {
            layout,
            home,
            target,
            reach: Buffer::zeroed(layout.len())?,
            marks: Buffer::zeroed(layout.len())?,
            lists: Lists::default(),
            saved: Vec::new(),
        })
    }

    /// Makes the last probe's reach the state to go on from.
    fn keep(&mut self) -> Result<()> {
        let (
            marks,
            reach,
            Lists {
                stack,
                shore,
                entered,
            },
        ) = (&mut *self.marks, &*self.reach, &mut self.lists);
        entered.clear();
        try_reserve(stack, shore.len())?;
        for index in shore.drain(..) {
            if std::mem::replace(&mut marks[index as usize], STACKED) & STACKED == 0 {
                stack.push(index);
            }
        }
        self.saved.clear();
        try_reserve(&mut self.saved, stack.len())?;
        self.saved
            .extend(stack.iter().map(|&index| (index, reach[index as usize])));
        Ok(())
    }

    /// Goes back to the state before the last probe.
    fn undo(&mut self) {
        let (
            marks,
            reach,
            Lists {
                stack,
                shore,
                entered,
            },
        ) = (&mut *self.marks, &mut *self.reach, &mut self.lists);
        for index in entered.drain(..) {
            (reach[index as usize], marks[index as usize]) = (0, 0);
        }
        shore.clear();
        stack.clear();
        for &(index, saved) in &self.saved {
            (reach[index as usize], marks[index as usize]) = (saved, STACKED);
            stack.push(index);
        }
    }

    /// Takes a turn. Gives true on meeting the `other` side's reach, and false if there is nowhere to go.
    #[inline(always)]
    fn visit_some(
        &mut self,
        other: &[u64],
        water: &mut impl FnMut(usize) -> u64,
        remember: bool,
    ) -> Result<Option<bool>> {
        self.lists.make_room(TURN)?;
        let exits = self.most_promising_last();
        let (reach, lists) = (&mut *self.reach, &mut self.lists);
        let marks = &mut self.marks[..reach.len()];
        for _ in 0..TURN {
            let Some(index) = lists.stack.pop() else {
                return Ok(Some(false));
            };
            let index = index as usize;
            marks[index] &= !STACKED;
            let here = spread_in_tile(reach[index], water(index));
            if here & other[index] != 0 {
                return Ok(Some(true));
            }
            reach[index] = here;
            let mut dry = !here;
            for Exit(step, edge, rotation) in exits {
                let next = index.wrapping_add_signed(step);
                let unreached = (here & edge).rotate_left(rotation) & !reach[next];
                if unreached != 0 {
                    let wet = unreached & water(next);
                    dry |= unreached ^ wet;
                    if wet != 0 {
                        lists.add(&mut reach[next], &mut marks[next], next, wet, remember);
                    }
                }
            }
            if remember && dry != 0 && marks[index] & ASHORE == 0 {
                marks[index] |= ASHORE;
                lists.shore.push(index as u32);
            }
        }
        Ok(None)
    }

    /// Orders the exits so that the top of the stack leads along the wider gap to the target.
    #[inline(always)]
    fn most_promising_last(&self) -> [Exit; 4] {
        let top = self.lists.stack.last();
        let here = top.map_or(self.home, |&index| self.layout.origin(index as usize));
        let (target, stride) = (self.target, self.layout.stride as isize);
        let mut across = [Exit(-1, LEFT, 56), Exit(1, RIGHT, 8)];
        let mut along = [Exit(-stride, TOP, 7), Exit(stride, BOTTOM, 57)];
        if target.col < here.col {
            across.reverse();
        }
        if target.row < here.row {
            along.reverse();
        }
        let [wider, other] =
            match target.col.abs_diff(here.col + 4) > target.row.abs_diff(here.row + 4) {
                true => [across, along],
                false => [along, across],
            };
        [wider[0], other[0], other[1], wider[1]]
    }
}

/// The cells of `water` that are joined to `seeds` within the tile.
#[inline(always)]
fn spread_in_tile(mut seeds: u64, water: u64) -> u64 {
    if water == u64::MAX {
        return water;
    }
    loop {
        let across = tile::fill_rows(seeds, water);
        seeds = tile::fill_cols(across, water);
        if (seeds << 8 | seeds >> 8) & water & !seeds == 0 {
            return seeds;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::grid::Grid;

    /// Whether the probe joins the ends, and how often it asks for a tile.
    fn probe(fill: &mut Fill, ice: &Grid) -> (bool, usize) {
        let mut asked = 0;
        let joined = fill.probe(|index| {
            asked += 1;
            ice.clear_tiles()[index]
        });
        (joined.unwrap(), asked)
    }

    fn fill(ice: &Grid, start: (usize, usize), goal: (usize, usize)) -> Fill {
        Fill::new(ice.layout(), start.into(), goal.into()).unwrap()
    }

    #[test]
    fn a_pond_of_whole_tiles_spreads_when_the_water_rises() {
        let ponds = Grid::from_fn(8, 40, |_, col| (8..32).contains(&col)).unwrap();
        let mut fill = fill(&ponds, (3, 3), (3, 35));
        assert!(!probe(&mut fill, &ponds).0);
        assert!(probe(&mut fill, &Grid::new(8, 40).unwrap()).0);
    }

    #[test]
    fn the_sides_head_for_each_other() {
        let lake = Grid::new(4000, 4000).unwrap();
        for goal in [(1000, 1500), (1500, 3000), (3000, 2500), (2500, 1000)] {
            let (joined, asked) = probe(&mut fill(&lake, (2000, 2000), goal), &lake);
            assert!(
                joined && asked < 3000,
                "{asked} of 250,000 tiles to {goal:?}"
            );
        }
    }

    #[test]
    fn a_failed_probe_costs_the_smaller_water_and_the_next_its_shore() {
        let walled = |at| Grid::from_fn(800, 800, |row, col| row.max(col) == at).unwrap();
        let pond = walled(20);
        let (joined, asked) = probe(&mut fill(&pond, (700, 700), (0, 0)), &pond);
        assert!(!joined && asked < 300, "{asked}");

        let halves = walled(500);
        let mut fill = fill(&halves, (700, 700), (0, 0));
        let (first, second) = (probe(&mut fill, &halves), probe(&mut fill, &halves));
        assert!(
            !first.0 && !second.0 && second.1 * 10 < first.1,
            "{first:?} {second:?}"
        );
    }
}
