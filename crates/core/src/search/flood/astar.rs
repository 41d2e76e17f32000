//! A path of the fewest steps between two sets of cells, with or without diagonals: A*, a tile a step.
//!
//! The heuristic is the number of steps to the box around the targets. Round f takes every cell
//! whose steps and heuristic add up to f. A step changes the heuristic by at most 1, so it leads into
//! this round or one of the next two, and three stacks serve as the queue. Neighbours' steps differ
//! by at most 1 too, so a round's number modulo 3 is enough to find the way back.

use std::cmp::Reverse;

use crate::error::Result;
use crate::grid::tile::{BOTTOM, TOP};
use crate::grid::{Buffer, Cell, Direction, Grid, Layout, Path, try_push, try_reserve};
use crate::search::seeds::{Bounds, Seeds};

/// A shortest path over the false cells of `walls`, if one has at most `max_steps`. The top left cell
/// of `walls` is `corner` of the map that the ends and the path lie on.
///
/// Takes linear time, and under a byte a cell.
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

struct Search<'a, const DIAGONALS: bool> {
    layout: Layout,
    open: &'a [u64],
    heuristic: Heuristic<DIAGONALS>,
    targets: Buffer<u64>,
    reached: Buffer<ByRound<u64>>,
    /// The cells at which this round and the next two enter each tile.
    seeds: Buffer<ByRound<u64>>,
    /// The tiles that have seeds.
    stacks: ByRound<Vec<u32>>,
}

impl<'a, const DIAGONALS: bool> Search<'a, DIAGONALS> {
    fn new(walls: &'a Grid, ends: &Seeds) -> Result<Self> {
        let layout = walls.layout();
        let mut targets = Buffer::seldom_filled(layout.len())?;
        for &(index, cells) in ends.tiles() {
            targets[index] = cells;
        }
        Ok(Self {
            layout,
            open: walls.clear_tiles(),
            heuristic: Heuristic(ends.bounds()),
            targets,
            reached: Buffer::zeroed(layout.len())?,
            seeds: Buffer::zeroed(layout.len())?,
            stacks: Default::default(),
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
        let on_map = |cell: Cell| Cell::new(cell.row + corner.row, cell.col + corner.col);
        Path::through(self.way_back(target, steps).map(on_map)).map(Some)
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
        let mut round = 0;
        loop {
            if entering.is_empty() && self.stacks.iter().all(Vec::is_empty) {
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
                self.sow(round % 3, *index, due & self.unreached(*index))?;
                *cells ^= due;
            }
            entering.retain(|&(_, cells)| cells != 0);
            while let Some(index) = self.stacks[round % 3].pop() {
                if let Some(target) = self.visit(round % 3, index as usize)? {
                    return Ok(Some((target, round)));
                }
            }
            round += 1;
        }
    }

    #[inline(always)]
    fn unreached(&self, index: usize) -> u64 {
        let [first, second, third] = self.reached[index];
        self.open[index] & !(first | second | third)
    }

    #[inline(always)]
    fn sow(&mut self, round: usize, index: usize, cells: u64) -> Result<()> {
        if cells != 0 {
            let seeds = &mut self.seeds[index][round];
            if *seeds == 0 {
                try_push(&mut self.stacks[round], index as u32)?;
            }
            *seeds |= cells;
        }
        Ok(())
    }

    /// Spreads a tile's seeds towards the targets, and sows whatever lies one step further, unless
    /// it gets to a target.
    #[inline(always)]
    fn visit(&mut self, round: usize, index: usize) -> Result<Option<Cell>> {
        let free = self.unreached(index);
        let mut new = std::mem::take(&mut self.seeds[index][round]) & free;
        if new == 0 {
            return Ok(None);
        }
        let origin = self.layout.origin(index);
        let [nearer, no_further] = self.heuristic.steps_in_tile(origin);
        loop {
            let grown = new | nearer.take::<DIAGONALS>(new)[1][1] & free;
            if grown == new {
                break;
            }
            new = grown;
        }
        self.reached[index][round] |= new;
        if let Some(target) = crate::grid::tile::cells(origin, new & self.targets[index]).next() {
            return Ok(Some(target));
        }

        let [same, next, any] =
            [nearer, no_further, Steps::ALL].map(|by| by.take::<DIAGONALS>(new));
        let later = [[1, 2], [2, 0], [0, 1]][round];
        let [downs, rights] = self.heuristic.most_promising_last(origin);
        for down in downs {
            for right in rights {
                // Only the corner of the first tile leads out of the plane.
                let beside = (index + down * self.layout.stride + right)
                    .wrapping_sub(self.layout.stride + 1);
                if any[down][right] == 0 || beside >= self.open.len() {
                    continue;
                }
                let cells = any[down][right] & self.unreached(beside);
                if cells != 0 {
                    let (same, next) = (same[down][right], next[down][right]);
                    self.sow(round, beside, cells & same)?;
                    self.sow(later[0], beside, cells & next & !same)?;
                    self.sow(later[1], beside, cells & !next)?;
                }
            }
        }
        Ok(None)
    }

    /// Each cell from `target` back to a source that is `steps` away. It takes a diagonal only where
    /// no straight step will do, and keeps its direction where it can.
    fn way_back(&self, target: Cell, steps: usize) -> impl Iterator<Item = Cell> {
        let (mut ahead, mut steps) = (Direction::Up, steps);
        std::iter::successors(Some(target), move |&cell| {
            steps = steps.checked_sub(1)?;
            let leads_back = |way: &Direction| {
                let before = way.walk(cell, 1);
                self.layout.contains(before) && {
                    let (index, bit) = self.layout.locate(before);
                    self.reached[index][(steps + self.heuristic.at(before)) % 3] & bit != 0
                }
            };
            ahead = Direction::neighbours(DIAGONALS)
                .chunks(4)
                .find_map(|ways| {
                    let kept =
                        Some(ahead).filter(|ahead| ways.contains(ahead) && leads_back(ahead));
                    kept.or_else(|| ways.iter().copied().find(leads_back))
                })?;
            Some(ahead.walk(cell, 1))
        })
    }
}

/// Some of the steps from a tile's cells: those whose vertical and horizontal parts both are allowed.
#[derive(Clone, Copy)]
struct Steps {
    /// The cells that may go up, stay in their row, and go down.
    vertical: [u64; 3],
    /// Those that may go left, stay in their column, and go right.
    horizontal: [u64; 3],
}

impl Steps {
    const ALL: Self = Self {
        vertical: [u64::MAX; 3],
        horizontal: [u64::MAX; 3],
    };

    /// Where `cells` get to, in the 3 x 3 tiles around theirs, by row and column.
    #[inline(always)]
    fn take<const DIAGONALS: bool>(self, cells: u64) -> [[u64; 3]; 3] {
        let sideways = |nth: usize| {
            let cells = cells & self.vertical[nth];
            let [left, stay, right] = self.horizontal.map(|allowed| cells & allowed);
            match DIAGONALS || nth == 1 {
                true => [left << 56, left >> 8 | stay | right << 8, right >> 56],
                false => [0, stay, 0],
            }
        };
        let (up, level, down) = (sideways(0), sideways(1), sideways(2));
        [
            up.map(|up| (up & TOP) << 7),
            [0, 1, 2].map(|at| (up[at] & !TOP) >> 1 | level[at] | (down[at] & !BOTTOM) << 1),
            down.map(|down| (down & BOTTOM) >> 7),
        ]
    }
}

/// The steps to a box on an open map: the sum of the gaps in rows and in columns, or with diagonals
/// the greater of them.
#[derive(Clone, Copy)]
struct Heuristic<const DIAGONALS: bool>(Bounds);

impl<const DIAGONALS: bool> Heuristic<DIAGONALS> {
    #[inline(always)]
    fn combine(rows: isize, cols: isize) -> usize {
        (if DIAGONALS {
            rows.max(cols)
        } else {
            rows + cols
        }) as usize
    }

    /// The box's rows and columns, counted from `origin`.
    #[inline(always)]
    fn spans(self, origin: Cell) -> [Span; 2] {
        let Bounds { min, max } = self.0;
        let span = |first: usize, last: usize, origin: usize| Span {
            first: first as isize - origin as isize,
            last: last as isize - origin as isize,
        };
        [
            span(min.row, max.row, origin.row),
            span(min.col, max.col, origin.col),
        ]
    }

    #[inline(always)]
    fn at(self, cell: Cell) -> usize {
        let [rows, cols] = self.spans(cell);
        Self::combine(rows.gap(0), cols.gap(0))
    }

    fn least_in_tile(self, origin: Cell) -> usize {
        let [rows, cols] = self.spans(origin);
        Self::combine(rows.least_gap(), cols.least_gap())
    }

    /// The cells of a tile whose heuristic is at most `steps`.
    fn at_most(self, origin: Cell, steps: usize) -> u64 {
        // No gap is greater, and this keeps the sums below in range.
        let steps = steps.min(2 * Grid::MAX_SIDE) as isize;
        self.cells_within(origin, |cols| match DIAGONALS {
            true if cols > steps => -1,
            true => steps,
            false => steps - cols,
        })
    }

    /// The cells of a tile whose gap in rows is at most `limit(gap in columns)`.
    #[inline(always)]
    fn cells_within(self, origin: Cell, limit: impl Fn(isize) -> isize) -> u64 {
        let [rows, cols] = self.spans(origin);
        let column = |col| match limit(cols.gap(col)) {
            ..0 => 0,
            gap => lines_before(rows.last + gap + 1, 1) & !lines_before(rows.first - gap, 1),
        };
        (0..8).fold(0, |cells, col| cells | column(col) << (8 * col))
    }

    /// The steps from a tile's cells that lower the heuristic, and those that do not raise it.
    #[inline(always)]
    fn steps_in_tile(self, origin: Cell) -> [Steps; 2] {
        let [rows, cols] = self.spans(origin);
        let vertical = rows.steps(|count| lines_before(count, 1) * TOP);
        let horizontal = cols.steps(|count| lines_before(count, 8));
        // For each axis: where its gap is at least 2 less than the other's, and where at least 1.
        let [rows_slack, cols_slack] = if DIAGONALS {
            let lead =
                rows.least_gap() - cols.greatest_gap()..=rows.greatest_gap() - cols.least_gap();
            let rows_lead_at_most = |most: isize| match () {
                () if *lead.end() <= most => u64::MAX,
                () if *lead.start() > most => 0,
                () => self.cells_within(origin, |cols| cols + most),
            };
            [
                [rows_lead_at_most(-2), rows_lead_at_most(-1)],
                [!rows_lead_at_most(1), !rows_lead_at_most(0)],
            ]
        } else {
            [[0; 2]; 2]
        };
        // A step lowers the greater gap if both end up under it, and raises it if either ends up over.
        let classify = |[back, forth]: [GapChange; 2], [two, one]: [u64; 2]| {
            let lower = |by: GapChange| by.shrinks | !by.grows & one | two;
            let stay = if DIAGONALS { one } else { u64::MAX };
            [
                [lower(back), stay, lower(forth)],
                [!back.grows | one, u64::MAX, !forth.grows | one],
            ]
        };
        let (vertical, horizontal) = (
            classify(vertical, rows_slack),
            classify(horizontal, cols_slack),
        );
        [0, 1].map(|nth| Steps {
            vertical: vertical[nth],
            horizontal: horizontal[nth],
        })
    }

    /// The rows and the columns of the 3 x 3 tiles around one, with that towards the box last.
    #[inline(always)]
    fn most_promising_last(self, origin: Cell) -> [[usize; 3]; 2] {
        self.spans(origin).map(|span| match span {
            Span { last: ..0, .. } => [2, 1, 0],
            Span { first: 8.., .. } => [0, 1, 2],
            _ => [0, 2, 1],
        })
    }
}

/// The box's rows or columns, counted from a tile's first.
#[derive(Clone, Copy)]
struct Span {
    first: isize,
    last: isize,
}

/// The cells from which a step makes a gap smaller, and those from which it makes it greater.
#[derive(Clone, Copy)]
struct GapChange {
    shrinks: u64,
    grows: u64,
}

impl Span {
    #[inline(always)]
    fn gap(self, at: isize) -> isize {
        (self.first - at).max(at - self.last).max(0)
    }

    /// Over the tile's eight lines.
    #[inline(always)]
    fn least_gap(self) -> isize {
        (self.first - 7).max(-self.last).max(0)
    }

    #[inline(always)]
    fn greatest_gap(self) -> isize {
        self.first.max(7 - self.last).max(0)
    }

    /// What a step back and a step forth do, where `before(n)` is the tile's first n lines.
    #[inline(always)]
    fn steps(self, before: impl Fn(isize) -> u64) -> [GapChange; 2] {
        let change = |shrinks, grows| GapChange { shrinks, grows };
        [
            change(!before(self.last + 1), before(self.first + 1)),
            change(before(self.first), !before(self.last)),
        ]
    }
}

/// Ones in the first `count` of eight lines of `width` bits. Any count is allowed.
#[inline(always)]
fn lines_before(count: isize, width: u32) -> u64 {
    !u64::MAX.unbounded_shl(count.clamp(0, 8) as u32 * width)
}
