//! Which cells are under water at a level, worked out only where the fill asks.

use crate::engine::Engine;
use crate::error::Result;
use crate::grid::{Buffer, Cell, Height, Heights, Layout};

/// Tiles side by side that are read together, so that each row is a few whole vectors.
const BLOCK_TILES: usize = 8;
const BLOCK_COLS: usize = 8 * BLOCK_TILES;

/// The ranks of levels, both included, over which some cells' flooding stays as it is.
#[derive(Clone, Copy)]
pub struct Steady {
    pub from: u64,
    pub to: u64,
}

impl Steady {
    const ALWAYS: Self = Self {
        from: 0,
        to: u64::MAX,
    };
}

/// The water at one level after another. A block is read again only if its flooding may have changed.
pub struct Gauge<'a> {
    engine: Engine,
    relief: &'a dyn Relief,
    layout: Layout,
    level: u64,
    /// Counts the levels so far, of which bisection needs at most 66.
    turn: u8,
    /// For the blocks asked about at this level.
    steady: Steady,
    water: Buffer<u64>,
    /// The last turn for which each tile's water is known to be right, or 0 if it was never read.
    turns: Buffer<u8>,
    /// Each block's steady range.
    ranges: Buffer<[u64; 2]>,
}

impl<'a> Gauge<'a> {
    pub fn new(engine: Engine, relief: &'a dyn Relief) -> Result<Self> {
        let layout = relief.layout();
        Ok(Self {
            engine,
            relief,
            layout,
            level: 0,
            turn: 0,
            steady: Steady::ALWAYS,
            water: Buffer::zeroed(layout.len())?,
            turns: Buffer::zeroed(layout.len())?,
            ranges: Buffer::zeroed(layout.bands() * layout.cols.div_ceil(BLOCK_COLS))?,
        })
    }

    pub fn set_level(&mut self, rank: u64) {
        (self.level, self.steady) = (rank, Steady::ALWAYS);
        self.turn += 1;
    }

    /// The levels at which all the water given since [`Self::set_level`] would be the same.
    pub fn steady(&self) -> Steady {
        self.steady
    }

    /// The flooded cells of any tile of the layout.
    #[inline(always)]
    pub fn water(&mut self, index: usize) -> u64 {
        if self.turns[index] != self.turn {
            self.refresh(index);
        }
        self.water[index]
    }

    #[inline(never)]
    fn refresh(&mut self, index: usize) {
        let Layout { stride, cols, .. } = self.layout;
        let (band, across) = ((index / stride).wrapping_sub(1), index % stride);
        if band >= self.layout.bands() || across == stride - 1 {
            self.turns[index] = self.turn;
            return;
        }
        let (block, first) = (across / BLOCK_TILES, index - across % BLOCK_TILES);
        let tiles = first..first + BLOCK_TILES.min(stride - 1 - block * BLOCK_TILES);
        let [from, to] = &mut self.ranges[band * cols.div_ceil(BLOCK_COLS) + block];
        if self.turns[index] == 0 || !(*from..=*to).contains(&self.level) {
            let corner = Cell::new(band * 8, block * BLOCK_COLS);
            let (columns, steady) = self.relief.flooded(self.engine, corner, self.level);
            let flooded: [u64; BLOCK_TILES] = bytemuck::cast(columns);
            self.water[tiles.clone()].copy_from_slice(&flooded[..tiles.len()]);
            (*from, *to) = (steady.from, steady.to);
        }
        self.turns[tiles].fill(self.turn);
        self.steady.from = self.steady.from.max(*from);
        self.steady.to = self.steady.to.min(*to);
    }
}

/// A height map seen through its ranks, so that the search is compiled once for all types.
pub trait Relief: Sync {
    fn layout(&self) -> Layout;

    /// The rank of the highest level there can be.
    fn top(&self) -> u64;

    fn rank_at(&self, cell: Cell) -> Option<u64>;

    /// The flooded cells of the block whose top left cell is `corner`, a byte for each column.
    fn flooded(&self, engine: Engine, corner: Cell, level: u64) -> ([u8; BLOCK_COLS], Steady);
}

impl<T: Height> Relief for Heights<'_, T> {
    fn layout(&self) -> Layout {
        self.layout()
    }

    fn top(&self) -> u64 {
        T::HIGHEST.rank()
    }

    fn rank_at(&self, cell: Cell) -> Option<u64> {
        self.get(cell).map(T::rank)
    }

    fn flooded(&self, engine: Engine, corner: Cell, level: u64) -> ([u8; BLOCK_COLS], Steady) {
        engine.vectorize(
            #[inline(always)]
            || flood_block(self, corner, level),
        )
    }
}

/// No-data and masked values may narrow the steady range, which is safe.
#[inline(always)]
fn flood_block<T: Height>(
    heights: &Heights<T>,
    corner: Cell,
    rank: u64,
) -> ([u8; BLOCK_COLS], Steady) {
    let level = T::from_rank(rank);
    let passes = heights.passes_at(level);
    let width = BLOCK_COLS.min(heights.cols() - corner.col);
    let mut columns = [0; BLOCK_COLS];
    let (mut under, mut over) = ([T::LOWEST; BLOCK_COLS], [T::HIGHEST; BLOCK_COLS]);
    let (mut spare, mut padded) = ([T::LOWEST; BLOCK_COLS], [T::LOWEST; BLOCK_COLS]);
    for row in corner.row..heights.rows().min(corner.row + 8) {
        let values = heights
            .table()
            .row(row, corner.col..corner.col + width, &mut spare);
        let values = values.first_chunk::<BLOCK_COLS>().unwrap_or_else(|| {
            padded[..width].copy_from_slice(values);
            &padded
        });
        let bit = 1 << (row % 8);
        for lane in 0..BLOCK_COLS {
            let value = values[lane];
            columns[lane] |= if passes(value) { bit } else { 0 };
            let wet = if value <= level { value } else { T::LOWEST };
            let dry = if value > level { value } else { T::HIGHEST };
            under[lane] = if wet > under[lane] { wet } else { under[lane] };
            over[lane] = if dry < over[lane] { dry } else { over[lane] };
        }
    }
    columns[width..].fill(0);
    if let Some(mask) = heights.masked() {
        let unmasked = &mask.band_columns(corner.row)[corner.col..];
        for (column, unmasked) in columns.iter_mut().zip(unmasked) {
            *column &= unmasked;
        }
    }
    let from = fold(under, |a, b| if a > b { a } else { b }).rank();
    let next = fold(over, |a, b| if a < b { a } else { b }).rank();
    let to = next.saturating_sub(1).max(rank);
    (columns, Steady { from, to })
}

/// Folds by halves, which vectorises where a running maximum of floats does not.
#[inline(always)]
fn fold<T: Copy>(mut lanes: [T; BLOCK_COLS], pick: impl Fn(T, T) -> T) -> T {
    for half in [32, 16, 8, 4, 2, 1] {
        for lane in 0..half {
            lanes[lane] = pick(lanes[lane], lanes[lane + half]);
        }
    }
    lanes[0]
}
