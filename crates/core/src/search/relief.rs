//! A height map seen through its ranks, so that the searches are compiled once for all types.

use crate::engine::Engine;
use crate::error::Result;
use crate::grid::{Cell, Grid, Height, Heights, Layout, Rank};

/// Columns of a band that are read together, so that each row is a few whole vectors.
pub(crate) const BLOCK_COLS: usize = 64;

/// The ranks of levels, both included, over which some cells' flooding stays as it is.
#[derive(Clone, Copy)]
pub(crate) struct Steady {
    pub from: u64,
    pub to: u64,
}

/// Heights as ranks, which rise the way that the water does. Levels are ranks too.
pub(crate) trait Relief: Sync {
    fn layout(&self) -> Layout;

    /// The highest level there can be.
    fn top(&self) -> u64;

    fn rank_at(&self, cell: Cell) -> Option<u64>;

    /// The flooded cells of the block whose top left cell is `corner`, a byte for each column.
    fn flooded(&self, engine: Engine, corner: Cell, level: u64) -> ([u8; BLOCK_COLS], Steady);

    /// The grid that is false where the part of the map from the tile corner `corner` is flooded.
    fn dry_land(&self, corner: Cell, rows: usize, cols: usize, level: u64) -> Result<Grid>;

    /// Writes a row's ranks, as `u32`s if [`Self::top`] is one and else as `u64`s. A cell without a
    /// height gets all ones there, and 0 in `present` where others get 1.
    fn read_row(&self, engine: Engine, row: usize, ranks: &mut [u8], present: &mut [u8]);
}

/// Heights the right way up, or upside down for the highest level.
#[derive(Clone, Copy)]
pub(crate) struct Oriented<'a, T: Height> {
    pub heights: &'a Heights<'a, T>,
    pub upside_down: bool,
}

impl<T: Height> Oriented<'_, T> {
    /// The height that has this rank. Zero is never negative.
    #[inline]
    pub fn height(self, rank: u64) -> T {
        T::from_rank(match self.upside_down {
            true => T::HIGHEST.rank() - rank,
            false => rank,
        })
    }

    /// Turns a value as the map is turned.
    #[inline(always)]
    pub fn turn(self) -> impl Fn(T) -> T + Copy + Sync + use<T> {
        let upside_down = self.upside_down;
        #[inline(always)]
        move |value| value.mirrored_if(upside_down)
    }

    /// Tells, without a branch, whether an unmasked value is a height that `level` floods.
    #[inline(always)]
    fn floods(self, level: u64) -> impl Fn(T) -> bool + Copy + Sync + use<T> {
        let (level, turn, nodata) = (
            T::from_rank(level),
            self.turn(),
            self.heights.nodata_value(),
        );
        let (complete, nodata) = (nodata.is_none(), nodata.unwrap_or(level));
        #[inline(always)]
        move |value| (turn(value) <= level) & (complete | (value != nodata))
    }

    /// No-data and masked values may narrow the steady range, which is safe.
    #[inline(always)]
    fn flood_block(self, corner: Cell, rank: u64) -> ([u8; BLOCK_COLS], Steady) {
        let (heights, level) = (self.heights, T::from_rank(rank));
        let (floods, turn) = (self.floods(rank), self.turn());
        let width = BLOCK_COLS.min(heights.cols() - corner.col);
        let mut columns = [0; BLOCK_COLS];
        let (mut under, mut over) = ([T::LOWEST; BLOCK_COLS], [T::HIGHEST; BLOCK_COLS]);
        let (mut spare, mut padded) = ([T::LOWEST; BLOCK_COLS], [turn(T::LOWEST); BLOCK_COLS]);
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
                columns[lane] |= if floods(values[lane]) { bit } else { 0 };
                let value = turn(values[lane]);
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
}

impl<T: Height> Relief for Oriented<'_, T> {
    fn layout(&self) -> Layout {
        self.heights.layout()
    }

    fn top(&self) -> u64 {
        T::HIGHEST.rank()
    }

    #[inline]
    fn rank_at(&self, cell: Cell) -> Option<u64> {
        self.heights.get(cell).map(self.turn()).map(T::rank)
    }

    fn flooded(&self, engine: Engine, corner: Cell, level: u64) -> ([u8; BLOCK_COLS], Steady) {
        engine.vectorize(
            #[inline(always)]
            || self.flood_block(corner, level),
        )
    }

    fn dry_land(&self, corner: Cell, rows: usize, cols: usize, level: u64) -> Result<Grid> {
        let part = self.heights.table().part(corner, rows, cols)?;
        let mut dry = part.to_grid(self.floods(level))?;
        if let Some(mask) = self.heights.masked() {
            add_mask(&mut dry, mask, corner);
        }
        Ok(dry)
    }

    fn read_row(&self, engine: Engine, row: usize, ranks: &mut [u8], present: &mut [u8]) {
        const CHUNK: usize = 256;
        let ranks: &mut [T::Rank] = bytemuck::cast_slice_mut(ranks);
        match self.heights.masked() {
            Some(mask) => unpack_row(mask, row, present),
            None => present.fill(1),
        }
        let (has_height, turn) = (self.floods(self.top()), self.turn());
        let mut spare = [T::LOWEST; CHUNK];
        engine.vectorize(
            #[inline(always)]
            || {
                let chunks = ranks.chunks_mut(CHUNK).zip(present.chunks_mut(CHUNK));
                for (nth, (ranks, present)) in chunks.enumerate() {
                    let cols = nth * CHUNK..nth * CHUNK + ranks.len();
                    let values = self.heights.table().row(row, cols, &mut spare);
                    for ((rank, present), &value) in ranks.iter_mut().zip(present).zip(values) {
                        *present &= u8::from(has_height(value));
                        let own = turn(value).narrow_rank();
                        *rank = if *present != 0 { own } else { Rank::MAX };
                    }
                }
            },
        );
    }
}

/// Writes 1 for each false cell of the row, and 0 for each true one.
fn unpack_row(grid: &Grid, row: usize, clear: &mut [u8]) {
    for (clear, column) in clear.iter_mut().zip(grid.band_columns(row)) {
        *clear = column >> (row % 8) & 1;
    }
}

/// Makes `part` true wherever `mask` is, from its tile corner `corner` on.
fn add_mask(part: &mut Grid, mask: &Grid, corner: Cell) {
    let (first, _) = mask.layout().locate(corner);
    let mask_bands = mask.clear_tiles()[first..].chunks(mask.layout().stride);
    let stride = part.layout().stride;
    for (band, mask_band) in part.bands_mut().chunks_exact_mut(stride).zip(mask_bands) {
        for (clear, unmasked) in band.iter_mut().zip(mask_band) {
            *clear &= unmasked;
        }
    }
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
