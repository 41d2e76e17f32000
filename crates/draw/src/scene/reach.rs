//! When each end can first get to each cell.

use std::collections::BTreeMap;

use thawbeam_core::grid::try_push;
use thawbeam_core::{Cell, Field, Grid, Result};

pub struct Reach {
    /// The first step at which an end can get to each cell.
    pub steps: Field,
    /// The cells that the goal gets to first. Until the ends meet, no cell is reached by both.
    pub from_goal: Grid,
}

/// Spreads from both ends over cells that open at the steps in `opens`. Cells are visited in the
/// order of their steps, so the first neighbour to find a cell is the best.
pub fn spread(walls: &Grid, opens: &Field, ends: [Cell; 2]) -> Result<Reach> {
    let mut search = Search {
        walls,
        opens,
        reach: Reach {
            steps: Field::empty(walls.layout())?,
            from_goal: Grid::new(walls.rows(), walls.cols())?,
        },
        step: 0,
        now: Vec::new(),
        later: BTreeMap::new(),
    };
    search.find(ends[0], false)?;
    search.find(ends[1], true)?;
    let mut wave = Vec::new();
    loop {
        std::mem::swap(&mut wave, &mut search.now);
        if wave.is_empty() {
            match search.later.pop_first() {
                Some(next) => (search.step, wave) = next,
                None => return Ok(search.reach),
            }
        }
        for cell @ Cell { row, col } in wave.drain(..) {
            let from_goal = search.reach.from_goal[cell];
            let (above, left) = (row.wrapping_sub(1), col.wrapping_sub(1));
            for neighbour in [(above, col), (row, left), (row, col + 1), (row + 1, col)] {
                search.find(neighbour.into(), from_goal)?;
            }
        }
    }
}

struct Search<'a> {
    walls: &'a Grid,
    opens: &'a Field,
    reach: Reach,
    step: u32,
    /// Cells found but not spread from: those of this step, and of the later ones.
    now: Vec<Cell>,
    later: BTreeMap<u32, Vec<Cell>>,
}

impl Search<'_> {
    /// Notes `cell`, unless it is off the map, known already, or never open.
    #[inline]
    fn find(&mut self, cell: Cell, from_goal: bool) -> Result<()> {
        let Some(opens) = self.opens.get(cell) else {
            return Ok(());
        };
        let index = cell.row * self.walls.cols() + cell.col;
        let step = &mut self.reach.steps.values_mut()[index];
        if *step != Field::NONE || self.walls[cell] {
            return Ok(());
        }
        *step = opens.max(self.step);
        if from_goal {
            self.reach.from_goal.set(cell, true)?;
        }
        if opens <= self.step {
            try_push(&mut self.now, cell)
        } else {
            try_push(self.later.entry(opens).or_default(), cell)
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use thawbeam_core::{meeting_day, melt_days};

    #[test]
    fn a_cell_is_reached_on_the_day_it_would_meet_the_nearer_end() {
        let mut random = fastrand::Rng::with_seed(3);
        for _ in 0..60 {
            let (rows, cols) = (random.usize(1..12), random.usize(1..12));
            let ice = Grid::from_fn(rows, cols, |_, _| random.u8(..8) > 0).unwrap();
            let ends = [(); 2].map(|()| Cell::new(random.usize(..rows), random.usize(..cols)));
            let no_land = Grid::new(rows, cols).unwrap();
            let reach = spread(&no_land, &melt_days(&ice).unwrap(), ends).unwrap();
            for cell in (0..rows * cols).map(|at| Cell::new(at / cols, at % cols)) {
                let [start, goal] = ends.map(|end| meeting_day(&ice, end, cell).unwrap());
                assert_eq!(reach.steps.get(cell).map(u64::from), start.min(goal));
                if start != goal {
                    assert_eq!(reach.from_goal[cell], goal < start, "{ice:?} {cell}");
                }
            }
        }
    }
}
