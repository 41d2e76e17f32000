//! How far each cell is from the nearest wall: an exact Euclidean distance transform.
//!
//! The first pass finds the nearest wall in each cell's own column. That gives each column a
//! parabola of squared distances along a row, and the second pass takes their lower envelope
//! (Meijster, Roerdink and Hesselink, 2000).

use crate::error::Result;
use crate::grid::{Buffer, Cell, Grid, Layout, Path};
use crate::hint::{Hinted, Setting};

/// Greater distances count as this one, so that a square fits in four bytes.
const FARTHEST: u32 = 65_535;
/// The square on a map with no wall.
const ENDLESS: u32 = u32::MAX;

/// The squared distance of each cell, by tile and bit.
pub(super) struct Clearances {
    layout: Layout,
    squares: Buffer<[u32; 64]>,
}

impl Clearances {
    pub fn new(walls: &Grid) -> Result<Self> {
        let layout = walls.layout();
        let mut squares = Buffer::<[u32; 64]>::zeroed(layout.len())?;
        let columns: &mut [[u32; 8]] = bytemuck::cast_slice_mut(&mut squares);
        let band = |row: usize| (row / 8 + 1) * layout.stride * 8;
        let mut steps = Buffer::<u32>::zeroed(layout.cols)?;

        steps.fill(ENDLESS);
        for row in 0..layout.rows {
            let cells = columns[band(row)..].iter_mut().zip(walls.band_columns(row));
            for ((column, open), steps) in cells.zip(&mut *steps) {
                *steps = steps.saturating_add(1) * u32::from(open >> (row % 8) & 1);
                column[row % 8] = *steps;
            }
        }

        steps.fill(ENDLESS);
        let mut envelope = Buffer::zeroed(layout.cols)?;
        for row in (0..layout.rows).rev() {
            let columns = &mut columns[band(row)..][..layout.cols];
            for (column, steps) in columns.iter().zip(&mut *steps) {
                *steps = steps.saturating_add(1).min(column[row % 8]);
            }
            let mut parabolas = lower_envelope(&steps, &mut envelope);
            for (col, column) in columns.iter_mut().enumerate() {
                while parabolas.get(1).is_some_and(|next| next[2] <= col as i64) {
                    parabolas = &parabolas[1..];
                }
                column[row % 8] = parabolas.first().map_or(ENDLESS, |&[apex, height, _]| {
                    ((col as i64 - apex).pow(2) + height).min(i64::from(FARTHEST).pow(2)) as u32
                });
            }
        }
        Ok(Self { layout, squares })
    }

    /// The squared distance of a cell that is on the map.
    pub fn square(&self, cell: Cell) -> u32 {
        let (index, bit) = self.layout.locate(cell);
        self.squares[index][bit.trailing_zeros() as usize]
    }

    /// The cells of a tile whose square is at least `least`.
    #[inline]
    pub fn far_cells(&self, index: usize, least: u32) -> u64 {
        let flags = self.squares[index].map(|square| u8::from(square >= least));
        // The product gathers the low bits of eight bytes in its top byte.
        let gather = |bytes| u64::from_le_bytes(bytes).wrapping_mul(0x0102_0408_1020_4080) >> 56;
        let (columns, _) = flags.as_chunks::<8>();
        u64::from_le_bytes(std::array::from_fn(|col| gather(columns[col]) as u8))
    }

    /// The least square among the cells that `path` needs open.
    pub fn least_along(&self, path: &Path, cut_corners: bool) -> u32 {
        let steps = path.cells().zip(path.cells().skip(1));
        let beside = steps
            .filter(|_| !cut_corners)
            .flat_map(|(from, to)| [Cell::new(from.row, to.col), Cell::new(to.row, from.col)]);
        let squares = path.cells().chain(beside).map(|cell| self.square(cell));
        squares.fold(ENDLESS, u32::min)
    }
}

/// The parabolas that are lowest somewhere in a row, from left to right: each one's apex column,
/// its height there, and the first column at which it is lowest.
fn lower_envelope<'a>(steps: &[u32], room: &'a mut [[i64; 3]]) -> &'a [[i64; 3]] {
    let mut count = 0;
    for (col, &steps) in (0_i64..).zip(steps).filter(|(_, steps)| **steps != ENDLESS) {
        let (height, mut first) = (i64::from(steps).pow(2), 0);
        while count > 0 {
            let [apex, other, from] = room[count - 1];
            let (excess, slope) = (col * col + height - apex * apex - other, 2 * (col - apex));
            if excess >= slope * from {
                first = excess / slope + 1;
                break;
            }
            count -= 1;
        }
        if first < room.len() as i64 {
            room[count] = [col, height, first];
            count += 1;
        }
    }
    &room[..count]
}

/// The distance that a square stands for.
pub(super) fn distance_of(square: u32) -> f64 {
    match square {
        ENDLESS => f64::INFINITY,
        _ => f64::from(square).sqrt(),
    }
}

/// The least square whose distance is more than `radius`.
pub(super) fn least_square_over(radius: f64) -> Result<u32> {
    if !(0.0..f64::from(FARTHEST)).contains(&radius) {
        let range = format!(" must be at least 0 and less than {FARTHEST} cells, not {radius:?}");
        return Err((Hinted::from(Setting::named("clearance")) + range).into());
    }
    let mut square = (radius * radius) as u32;
    while distance_of(square) <= radius {
        square += 1;
    }
    Ok(square)
}
