//! The rules as the manual states them, and a plain Dijkstra over (cell, heading, leg): the twin of
//! the fast searches, in the tests and in the fuzzer.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashSet};
use std::f64::consts::SQRT_2;

use super::{RouteSettings, cells};
use crate::{Cell, Clearance, Direction, Grid, Objective, Plan};

pub fn ways(diagonals: bool) -> &'static [Direction] {
    &Direction::ALL[..if diagonals { 8 } else { 4 }]
}

fn beside(cell: Cell, way: Direction) -> Cell {
    let (rows, cols) = way.offset();
    Cell::new(
        cell.row.wrapping_add_signed(rows),
        cell.col.wrapping_add_signed(cols),
    )
}

fn is_reversal(from: Direction, to: Direction) -> bool {
    from.offset() == (-to.offset().0, -to.offset().1)
}

/// The straight and the diagonal steps' summed mean costs, and the turns.
#[derive(Clone, Copy, Debug, Default)]
pub struct Score([f64; 2], pub u64);

impl Score {
    pub fn length(self) -> f64 {
        self.0[0] + SQRT_2 * self.0[1]
    }
}

#[derive(Debug)]
pub struct Map {
    pub walls: Grid,
    pub turn_at: Option<Grid>,
    /// Infinite ones block.
    pub costs: Option<Vec<f64>>,
}

impl Map {
    fn cost(&self, cell: Cell) -> f64 {
        let index = cell.row * self.walls.cols() + cell.col;
        self.costs.as_ref().map_or(1.0, |costs| costs[index])
    }

    pub fn is_wall(&self, cell: Cell) -> bool {
        self.walls[cell] || self.cost(cell).is_infinite()
    }

    /// Each cell's distance from the nearest wall.
    pub fn clearances(&self) -> Vec<f64> {
        let walls: Vec<_> = cells(&self.walls)
            .filter(|&cell| self.is_wall(cell))
            .collect();
        let square =
            |a: Cell, b: &Cell| a.row.abs_diff(b.row).pow(2) + a.col.abs_diff(b.col).pow(2);
        let nearest = |cell| walls.iter().map(|wall| square(cell, wall)).min();
        let distance = |cell| nearest(cell).map_or(f64::INFINITY, |square| (square as f64).sqrt());
        cells(&self.walls).map(distance).collect()
    }
}

#[derive(Debug)]
pub struct Plain<'a> {
    map: &'a Map,
    set: RouteSettings,
    pub closed: Grid,
}

impl<'a> Plain<'a> {
    /// `clearances` is needed only with a clearance. [`Clearance::Max`] closes nothing.
    pub fn new(map: &'a Map, set: RouteSettings, clearances: &[f64]) -> Self {
        let (rows, cols) = (map.walls.rows(), map.walls.cols());
        let closed = Grid::from_fn(rows, cols, |row, col| match set.clearance {
            Some(Clearance::Over(radius)) => clearances[row * cols + col] <= radius,
            _ => map.is_wall(Cell::new(row, col)),
        });
        let closed = closed.unwrap();
        Self { map, set, closed }
    }

    pub fn turn_cost(&self) -> Option<f64> {
        match self.set.minimize {
            Some(Objective::TurnCost(each)) => Some(each as f64),
            _ => self.set.turn_cost,
        }
    }

    /// What the objective compares first, and what breaks ties.
    pub fn rank(&self, score: Score) -> [f64; 2] {
        let (length, turns) = (score.length(), score.1 as f64);
        match (self.turn_cost(), self.set.minimize) {
            _ if self.set.ignore_turns => [length, 0.0],
            (Some(each), _) => [score.0[0] + each * turns + SQRT_2 * score.0[1], turns],
            (_, Some(Objective::Turns)) => [turns, length],
            (_, None) if self.map.costs.is_none() => [turns, length],
            _ => [length, turns],
        }
    }

    fn has_limits(&self) -> bool {
        self.set.min_straight.or(self.set.max_straight).is_some()
    }

    fn may_turn(&self, cell: Cell) -> bool {
        self.map.turn_at.as_ref().is_none_or(|at| at[cell])
    }

    /// The cells that a step needs open.
    fn needs(&self, from: Cell, to: Cell) -> [Cell; 3] {
        match self.set.cut_corners {
            true => [to; 3],
            false => [to, Cell::new(from.row, to.col), Cell::new(to.row, from.col)],
        }
    }

    fn step(&self, from: Cell, way: Direction, mut score: Score) -> Option<(Cell, Score)> {
        let to = beside(from, way);
        let is_open = |&cell: &Cell| self.closed.get(cell) == Some(false);
        if !self.needs(from, to).iter().all(is_open) || (way.is_diagonal() && !self.set.diagonals) {
            return None;
        }
        score.0[usize::from(way.is_diagonal())] += (self.map.cost(from) + self.map.cost(to)) / 2.0;
        Some((to, score))
    }

    /// Calls `reached` with the cell and the score of each route that may stop, best first, until
    /// it says that this is enough.
    pub fn search(&self, starts: &[Cell], mut reached: impl FnMut(Cell, Score) -> bool) {
        let (set, ways) = (self.set, ways(self.set.diagonals));
        let (least, most) = (set.min_straight.unwrap_or(1).max(1), set.max_straight);
        let (mut heap, mut entries, mut done) = (BinaryHeap::new(), Vec::new(), HashSet::new());
        let mut found = Vec::new();
        for &start in starts.iter().filter(|&&start| !self.closed[start]) {
            let fitting = ways
                .iter()
                .filter(|&&way| set.start_heading.is_none_or(|to| to == way));
            found.extend(fitting.map(|&way| ((start, way, 0), Score::default())));
        }
        loop {
            for (state, score) in found.drain(..) {
                heap.push(Reverse((self.rank(score).map(f64::to_bits), entries.len())));
                entries.push((state, score));
            }
            let Some(Reverse((_, nth))) = heap.pop() else {
                return;
            };
            let (state @ (cell, way, leg), score) = entries[nth];
            if !done.insert(state) {
                continue;
            }
            let may_stop = leg == 0 || leg >= least;
            if may_stop && set.end_heading.is_none_or(|to| to == way) && reached(cell, score) {
                return;
            }
            if let Some((next, score)) = self.step(cell, way, score)
                && most.is_none_or(|most| leg < most)
            {
                let leg = (leg + 1).min(most.unwrap_or(least));
                found.push(((next, way, leg), score));
            }
            let bends = ways
                .iter()
                .filter(|&&to| to != way && !is_reversal(way, to));
            for &to in bends.filter(|_| self.may_turn(cell)) {
                let turned = Score(score.0, score.1 + 1);
                if !self.has_limits() {
                    found.push(((cell, to, leg), turned));
                } else if leg >= least {
                    let step = self.step(cell, to, turned);
                    found.extend(step.map(|(next, score)| ((next, to, 1), score)));
                }
            }
        }
    }

    pub fn best(&self, starts: &[Cell], goals: &[Cell]) -> Option<Score> {
        let mut best = None;
        self.search(starts, |cell, score| {
            best = goals.contains(&cell).then_some(score);
            best.is_some()
        });
        best
    }

    /// Walks a route by the rules. Gives its score, and the cells that it needs open.
    pub fn walk(&self, plan: &Plan) -> Result<(Score, Vec<Cell>), String> {
        let cells: Vec<_> = plan.path.cells().collect();
        let (mut score, mut needed) = (Score::default(), vec![cells[0]]);
        let (mut facing, mut leg) = (self.set.start_heading, 0);
        let limits =
            self.set.min_straight.unwrap_or(1)..=self.set.max_straight.unwrap_or(usize::MAX);
        for (nth, &cell) in cells.iter().enumerate() {
            let next = cells.get(nth + 1);
            let way = (Direction::ALL.into_iter()).find(|&way| next == Some(&beside(cell, way)));
            let turns = match (facing, way.or(self.set.end_heading)) {
                (Some(from), Some(to)) if is_reversal(from, to) => 2,
                (Some(from), Some(to)) => u64::from(from != to),
                _ => 0,
            };
            let on_the_spot = turns == 2 || leg == 0 || next.is_none();
            if turns > 0 && (!self.may_turn(cell) || (on_the_spot && self.has_limits())) {
                return Err(format!("it turns at {cell}"));
            }
            if leg > 0 && way != facing && !limits.contains(&std::mem::take(&mut leg)) {
                return Err(format!("a leg ends at {cell}"));
            }
            score.1 += turns;
            if let Some(&next) = next {
                let step = way.and_then(|way| self.step(cell, way, score));
                score = step.ok_or(format!("it steps to {next}"))?.1;
                needed.extend(self.needs(cell, next));
                (facing, leg) = (way, leg + 1);
            }
        }
        Ok((score, needed))
    }
}
