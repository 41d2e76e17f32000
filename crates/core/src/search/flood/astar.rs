//! A path of the fewest steps between two sets of cells, with or without diagonals: A*, a tile a step.
//!
//! The heuristic is the number of steps to the box around the targets. Round f takes every cell
//! whose steps and heuristic add up to f. A step changes the heuristic by at most 1, so it leads into
//! this round or one of the next two, and three stacks serve as the queue. Neighbours' steps differ
//! by at most 1 too, so a round's number modulo 3 is enough to find the way back.

use std::cmp::Reverse;

use bytemuck::Zeroable;

use super::heuristic::{Heuristic, Steps};
use crate::engine::Engine;
use crate::error::Result;
use crate::grid::{Buffer, Cell, Direction, Grid, Heading, Layout, Path, tile};
use crate::grid::{try_push, try_reserve};
use crate::search::seeds::Seeds;

/// A shortest path over the false cells of `walls`, if one has at most `max_steps`. The top left cell
/// of `walls` is `corner` of the map that the ends and the path lie on.
///
/// Takes linear time, and about a byte a cell.
pub fn shortest_path(
    walls: &Grid,
    corner: Cell,
    [from, to]: &[Seeds; 2],
    diagonals: bool,
    max_steps: usize,
) -> Result<Option<Path>> {
    // The smaller box is the better guide. Searching backwards makes the way back run forwards.
    let size = |seeds: &Seeds| seeds.bounds().min.distance(seeds.bounds().max);
    let backwards = size(from) <= size(to);
    let [sources, targets] = if backwards { [to, from] } else { [from, to] };
    let sources = sources.in_window(walls.layout(), corner)?;
    let targets = targets.in_window(walls.layout(), corner)?;
    let found = match diagonals {
        true => Search::<true>::new(walls, &targets)?.path_back(&sources, corner, max_steps)?,
        false => Search::<false>::new(walls, &targets)?.path_back(&sources, corner, max_steps)?,
    };
    match found {
        Some(path) if !backwards => {
            let mut corners = Vec::new();
            try_reserve(&mut corners, path.corners().len())?;
            corners.extend(path.corners());
            Path::through(corners.into_iter().rev()).map(Some)
        }
        found => Ok(found),
    }
}

/// Something for each round's number modulo 3.
type ByRound<T> = [T; 3];

/// A tile as it comes off a stack.
#[derive(Clone, Copy)]
struct Visit {
    round: usize,
    index: usize,
    seeds: u64,
    /// See [`Heuristic::most_promising_last`].
    order: [[u8; 3]; 2],
}

struct Search<'a, const DIAGONALS: bool> {
    walls: &'a Grid,
    layout: Layout,
    heuristic: Heuristic<DIAGONALS>,
    tiles: Buffer<Tile>,
    /// The tiles that the rounds enter, each at most once, and how many they are.
    stacks: ByRound<Buffer<u32>>,
    lens: ByRound<usize>,
}

/// All that is known of a tile, in one cache line.
#[derive(Clone, Copy)]
struct Tile {
    /// The cells at which this round and the next two enter it.
    seeds: ByRound<u64>,
    reached: ByRound<u64>,
    /// All of `reached`.
    closed: u64,
    targets: u64,
}

// SAFETY: all zeros is a valid value of each field.
unsafe impl Zeroable for Tile {}

impl<'a, const DIAGONALS: bool> Search<'a, DIAGONALS> {
    fn new(walls: &'a Grid, targets: &Seeds) -> Result<Self> {
        let layout = walls.layout();
        let mut tiles = Buffer::<Tile>::zeroed(layout.len())?;
        for &(index, cells) in targets.tiles() {
            tiles[index].targets = cells;
        }
        let stack = || Buffer::seldom_filled(layout.len());
        Ok(Self {
            walls,
            layout,
            heuristic: Heuristic(targets.bounds()),
            tiles,
            stacks: [stack()?, stack()?, stack()?],
            lens: [0; 3],
        })
    }

    /// From the nearest target to its source.
    fn path_back(
        mut self,
        sources: &Seeds,
        corner: Cell,
        max_steps: usize,
    ) -> Result<Option<Path>> {
        let Some((target, steps)) = self.run(sources, max_steps)? else {
            return Ok(None);
        };
        let mut path = Path::through(self.way_back(target, steps))?;
        // Of the sources that are equally near, one that is straight ahead is the one to show.
        let ahead = Direction::neighbours(false)
            .iter()
            .map(|way| way.walk(target, steps));
        for source in ahead
            .filter(|&cell| sources.contains(cell))
            .chain([path.goal()])
        {
            if let Some(direct) = direct_way(self.walls, target, source, DIAGONALS)? {
                path = direct;
                break;
            }
        }
        if corner == Cell::default() {
            return Ok(Some(path));
        }
        let on_map = |cell: Cell| Cell::new(cell.row + corner.row, cell.col + corner.col);
        Path::through(path.corners().map(on_map)).map(Some)
    }

    /// The nearest target, and the steps to it.
    fn run(&mut self, sources: &Seeds, max_steps: usize) -> Result<Option<(Cell, usize)>> {
        // A source enters in the round of its heuristic. Its tile waits until that may have come.
        let (mut waiting, mut entering) = (Vec::new(), Vec::new());
        try_reserve(&mut waiting, sources.tiles().len())?;
        waiting.extend(sources.tiles().iter().map(|&(index, cells)| {
            let first_round = self.heuristic.least_in_tile(self.layout.origin(index));
            (Reverse(first_round), index, cells)
        }));
        waiting.sort_unstable();
        let (engine, mut round) = (Engine::current()?, 0);
        loop {
            if entering.is_empty() && self.lens == [0; 3] {
                let Some(&(Reverse(next), ..)) = waiting.last() else {
                    return Ok(None);
                };
                round = next;
            }
            if round > max_steps {
                return Ok(None);
            }
            while let Some((_, index, cells)) = waiting.pop_if(|next| next.0.0 <= round) {
                try_push(&mut entering, (index, cells))?;
            }
            for (index, cells) in &mut entering {
                let due = *cells & self.heuristic.at_most(self.layout.origin(*index), round);
                self.sow(round % 3, *index, due & self.unreached(*index));
                *cells ^= due;
            }
            entering.retain(|&(_, cells)| cells != 0);
            let found = engine.vectorize(
                #[inline(always)]
                || self.finish_round(round % 3),
            );
            if let Some(target) = found {
                return Ok(Some((target, round)));
            }
            round += 1;
        }
    }

    /// Stops at the first target that it reaches.
    #[inline(always)]
    fn finish_round(&mut self, round: usize) -> Option<Cell> {
        loop {
            self.lens[round] = self.lens[round].checked_sub(1)?;
            let index = self.stacks[round][self.lens[round]] as usize;
            let seeds = std::mem::take(&mut self.tiles[index].seeds[round]) & self.unreached(index);
            if seeds == 0 {
                continue;
            }
            let origin = self.layout.origin(index);
            let visit = Visit {
                round,
                index,
                seeds,
                order: self.heuristic.most_promising_last(origin),
            };
            // Most tiles lie squarely on one side of the box. With its steps as constants, each of
            // these four arms compiles to a few shifts.
            match self.heuristic.sole_way(origin) {
                Some(Heading::Up) => self.spread(visit, Steps::heading(Heading::Up)),
                Some(Heading::Down) => self.spread(visit, Steps::heading(Heading::Down)),
                Some(Heading::Left) => self.spread(visit, Steps::heading(Heading::Left)),
                Some(Heading::Right) => self.spread(visit, Steps::heading(Heading::Right)),
                None => {
                    self.spread(visit, self.heuristic.steps_in_tile(origin));
                    let found = self.tiles[index].closed & self.tiles[index].targets;
                    if let Some(target) = tile::cells(origin, found).next() {
                        return Some(target);
                    }
                }
            }
        }
    }

    #[inline(always)]
    fn unreached(&self, index: usize) -> u64 {
        self.walls.clear_tiles()[index] & !self.tiles[index].closed
    }

    /// Whether there are cells is a coin toss, so this has no branch.
    #[inline(always)]
    fn sow(&mut self, round: usize, index: usize, cells: u64) {
        let seeds = &mut self.tiles[index].seeds[round];
        self.stacks[round][self.lens[round]] = index as u32;
        self.lens[round] += usize::from((*seeds == 0) & (cells != 0));
        *seeds |= cells;
    }

    /// Spreads a tile's seeds towards the targets, and sows whatever lies one step further.
    #[inline(always)]
    fn spread(&mut self, visit: Visit, [nearer, no_further]: [Steps; 2]) {
        const HERE: usize = 4;
        let Visit {
            round,
            index,
            order: [downs, rights],
            ..
        } = visit;
        let (free, mut new) = (self.unreached(index), visit.seeds);
        loop {
            let grown = new | nearer.take::<DIAGONALS>(new)[HERE] & free;
            if grown == new {
                break;
            }
            new = grown;
        }
        self.tiles[index].reached[round] |= new;
        self.tiles[index].closed |= new;

        let same = nearer.take::<DIAGONALS>(new);
        let next = no_further.take::<DIAGONALS>(new);
        let any = Steps::ALL.take::<DIAGONALS>(new);
        let [second, third] = [[1, 2], [2, 0], [0, 1]][round];
        let cells = any[HERE] & free & !new;
        self.sow(second, index, cells & next[HERE]);
        self.sow(third, index, cells & !next[HERE]);

        // Each order is its own inverse, so it turns a tile into its place and back.
        let mut places = 0u32;
        for nth in [0, 1, 2, 3, 5, 6, 7, 8] {
            places |= u32::from(any[nth] != 0) << (3 * downs[nth / 3] + rights[nth % 3]);
        }
        let stride = self.layout.stride;
        while places != 0 {
            let place = places.trailing_zeros() as usize;
            places &= places - 1;
            let (down, right) = (
                usize::from(downs[place / 3]),
                usize::from(rights[place % 3]),
            );
            // Only the corner of the first tile leads out of the plane, and the tile after that is blank.
            let beside = (index + down * stride + right).saturating_sub(stride + 1);
            let nth = 3 * down + right;
            let cells = any[nth] & self.unreached(beside);
            self.sow(round, beside, cells & same[nth]);
            self.sow(second, beside, cells & next[nth] & !same[nth]);
            self.sow(third, beside, cells & !next[nth]);
        }
    }

    /// Each cell from `target` back to a source that is `steps` away. It takes a diagonal only where
    /// no straight step will do, and keeps its direction where it can.
    fn way_back(&self, target: Cell, steps: usize) -> impl Iterator<Item = Cell> {
        let (mut ahead, mut steps) = (Direction::Up, steps);
        std::iter::successors(Some(target), move |&cell| {
            steps = steps.checked_sub(1)?;
            let leads_back = |way: Direction| {
                let before = way.walk(cell, 1);
                self.layout.contains(before) && {
                    let (index, bit) = self.layout.locate(before);
                    let round = (steps + self.heuristic.at(before)) % 3;
                    self.tiles[index].reached[round] & bit != 0
                }
            };
            if ahead.is_diagonal() || !leads_back(ahead) {
                let (straight, slanted) = Direction::neighbours(DIAGONALS).split_at(4);
                let kept = [ahead];
                let mut ways = straight.iter().chain(&kept).chain(slanted);
                ahead = *ways.find(|&&way| leads_back(way))?;
            }
            Some(ahead.walk(cell, 1))
        })
    }
}

/// The way that goes straight and then diagonally, or else along a column and then a row, if it is
/// open. No way between two cells is shorter, and the search's own may wobble where this does not.
fn direct_way(walls: &Grid, from: Cell, to: Cell, diagonals: bool) -> Result<Option<Path>> {
    let slant = from.row.abs_diff(to.row).min(from.col.abs_diff(to.col));
    let bend = match diagonals {
        true => Direction::between(to, from).walk(to, slant),
        false => Cell::new(to.row, from.col),
    };
    let path = Path::through([from, bend, to])?;
    let is_open = path.cells().all(|cell| !walls[cell]);
    Ok(is_open.then_some(path))
}
