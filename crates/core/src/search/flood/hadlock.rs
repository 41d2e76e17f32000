//! A shortest path between two cells by Hadlock's method, a tile a step, without diagonals.
//!
//! A detour is a step away from the target. A path's length is the distance between its ends plus
//! twice its detours, so round k takes every cell that k detours reach. Neighbours' rounds differ by
//! at most one, so a round's parity is enough to find the way back.

use crate::error::Result;
use crate::grid::tile::{self, BOTTOM, LEFT, RIGHT, TOP};
use crate::grid::{Buffer, Cell, Grid, Heading, Layout, Path, try_reserve};

/// A shortest path over the false cells of `walls`, if one has at most `max_detours`. Both ends are
/// open. The top left cell of `walls` is `corner` of the map that the ends and the path lie on.
///
/// Takes linear time, and about half a byte a cell.
pub fn shortest_path(
    walls: &Grid,
    corner: Cell,
    ends: [Cell; 2],
    max_detours: usize,
) -> Result<Option<Path>> {
    let [start, goal] = ends.map(|end| Cell::new(end.row - corner.row, end.col - corner.col));
    // Searching backwards makes the way back run forwards.
    let mut search = Search::new(walls, start)?;
    let Some(detours) = search.run(goal, max_detours)? else {
        return Ok(None);
    };
    let cells = search.way_back(detours % 2, goal);
    let on_map = |cell: Cell| Cell::new(cell.row + corner.row, cell.col + corner.col);
    Path::through(cells.map(on_map)).map(Some)
}

/// Something for the even rounds, and for the odd.
type ByParity<T> = [T; 2];

struct Search<'a> {
    layout: Layout,
    open: &'a [u64],
    target: Cell,
    reached: Buffer<ByParity<u64>>,
    /// The cells at which this round and the next enter each tile.
    seeds: Buffer<ByParity<u64>>,
    /// The tiles that have seeds.
    stacks: ByParity<Vec<u32>>,
}

impl<'a> Search<'a> {
    fn new(walls: &'a Grid, target: Cell) -> Result<Self> {
        let layout = walls.layout();
        Ok(Self {
            layout,
            open: walls.clear_tiles(),
            target,
            reached: Buffer::zeroed(layout.len())?,
            seeds: Buffer::zeroed(layout.len())?,
            stacks: Default::default(),
        })
    }

    /// The fewest detours from `source` to the target.
    fn run(&mut self, source: Cell, max_detours: usize) -> Result<Option<usize>> {
        let (target_index, target_bit) = self.layout.locate(self.target);
        let (index, bit) = self.layout.locate(source);
        self.sow(0, index, bit)?;
        for detours in 0..=max_detours {
            let parity = detours % 2;
            if self.stacks[parity].is_empty() {
                break;
            }
            while let Some(index) = self.stacks[parity].pop() {
                self.visit(parity, index as usize)?;
                if self.reached[target_index][parity] & target_bit != 0 {
                    return Ok(Some(detours));
                }
            }
        }
        Ok(None)
    }

    #[inline(always)]
    fn unreached(&self, index: usize) -> u64 {
        let [even, odd] = self.reached[index];
        self.open[index] & !(even | odd)
    }

    #[inline(always)]
    fn sow(&mut self, parity: usize, index: usize, cells: u64) -> Result<()> {
        let cells = cells & self.unreached(index);
        if cells != 0 {
            let seeds = &mut self.seeds[index][parity];
            if *seeds == 0 {
                try_reserve(&mut self.stacks[parity], 1)?;
                self.stacks[parity].push(index as u32);
            }
            *seeds |= cells;
        }
        Ok(())
    }

    /// Spreads a tile's seeds towards the target, and sows whatever lies one step further.
    #[inline(always)]
    fn visit(&mut self, parity: usize, index: usize) -> Result<()> {
        let free = self.unreached(index);
        let mut new = std::mem::take(&mut self.seeds[index][parity]) & free;
        if new == 0 {
            return Ok(());
        }
        let toward @ [up, down, left, right] = self.toward_target(index);
        loop {
            let grown = new | step_in_tile(toward.map(|cells| cells & new)) & free;
            if grown == new {
                break;
            }
            new = grown;
        }
        self.reached[index][parity] |= new;

        let round = |nearer: u64| parity ^ usize::from(nearer == 0);
        let stride = self.layout.stride;
        self.sow(parity ^ 1, index, step_in_tile([new; 4]))?;
        self.sow(round(up & TOP), index - stride, (new & TOP) << 7)?;
        self.sow(round(down & BOTTOM), index + stride, (new & BOTTOM) >> 7)?;
        self.sow(round(left & LEFT), index - 1, (new & LEFT) << 56)?;
        self.sow(round(right & RIGHT), index + 1, (new & RIGHT) >> 56)
    }

    /// The cells of a tile from which a step up, down, left and right leads towards the target.
    #[inline(always)]
    fn toward_target(&self, index: usize) -> [u64; 4] {
        let (origin, Cell { row, col }) = (self.layout.origin(index), self.target);
        let above = |row: usize| tile::top_rows(row.saturating_sub(origin.row).min(8));
        let before = |col: usize| match col.saturating_sub(origin.col) {
            0 => 0,
            count => tile::left_cols(count.min(8)),
        };
        [!above(row + 1), above(row), !before(col + 1), before(col)]
    }

    /// Each cell from the target, reached in a round of this `parity`, to `source`. It keeps straight
    /// on wherever that is as short as turning.
    fn way_back(&self, mut parity: usize, source: Cell) -> impl Iterator<Item = Cell> {
        // In open water the search runs across first, so the way back starts up or down.
        let mut ahead = Heading::Up;
        std::iter::successors(Some(self.target), move |&cell| {
            if cell == source {
                return None;
            }
            let straight = ahead;
            let mut leads_back = |heading| {
                let before = cell.step(heading);
                if !self.layout.contains(before) {
                    return None;
                }
                let was_detour = before.distance(self.target) < cell.distance(self.target);
                let earlier = parity ^ usize::from(was_detour);
                let (index, bit) = self.layout.locate(before);
                (self.reached[index][earlier] & bit != 0).then(|| {
                    (ahead, parity) = (heading, earlier);
                    before
                })
            };
            leads_back(straight).or_else(|| Heading::ALL.into_iter().find_map(leads_back))
        })
    }
}

/// Where four sets of cells get to in their own tile, by a step up, down, left and right.
#[inline(always)]
fn step_in_tile([up, down, left, right]: [u64; 4]) -> u64 {
    (up & !TOP) >> 1 | (down & !BOTTOM) << 1 | left >> 8 | right << 8
}
