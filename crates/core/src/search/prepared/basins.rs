//! Splitting a height map into basins, each of which drains to one pit.

use crate::engine::Engine;
use crate::error::Result;
use crate::grid::{Buffer, Height, Heights};

/// In place of a basin's number: none. Real ones count from 1.
pub const NOWHERE: u32 = 0;

/// Two neighbouring cells in different basins, and the greater of their heights.
#[derive(Clone, Copy)]
pub struct Pass<T> {
    pub height: T,
    pub basins: [u32; 2],
}

// Where a cell's water runs to.
const VOID: u8 = 0;
const PIT: u8 = 1;
const UP: u8 = 2;
const DOWN: u8 = 3;
const LEFT: u8 = 4;
const RIGHT: u8 = 5;

/// Cells that are handled together: few enough to stay in the cache.
const BATCH: usize = 2048;

/// Each cell's basin, and the number of basins. `values` are those of `heights`, in reading order.
///
/// Any two cells of a basin are joined by way of its pit, without climbing above the higher of them.
pub fn label<T: Height>(
    engine: Engine,
    heights: &Heights<T>,
    values: &[T],
) -> Result<(Buffer<u32>, u32)> {
    let cols = heights.cols();
    let mut drains = Buffer::zeroed(values.len())?;
    if !values.is_empty() {
        engine.vectorize(
            #[inline(always)]
            || find_drains(heights, values, &mut drains),
        );
    }
    follow_drains(&drains, cols)
}

fn follow_drains(drains: &[u8], cols: usize) -> Result<(Buffer<u32>, u32)> {
    let steps = [0, 0, cols.wrapping_neg(), cols, usize::MAX, 1, 0, 0];
    let below = |cell: usize| cell.wrapping_add(steps[usize::from(drains[cell] % 8)]);
    number_trees(drains.len(), |cell| drains[cell] != VOID, below)
}

/// Points each cell at a lower neighbour. Of two equal cells the earlier counts as the lower, so
/// water never runs in a circle.
#[inline(always)]
fn find_drains<T: Height>(heights: &Heights<T>, values: &[T], drains: &mut [u8]) {
    let cols = heights.cols();
    let has_height = heights.passes_at(T::HIGHEST);
    for (drain, &value) in drains.iter_mut().zip(values) {
        *drain = if has_height(value) { PIT } else { VOID };
    }
    if let Some(mask) = heights.masked() {
        for (row, drains) in drains.chunks_exact_mut(cols).enumerate() {
            for (drain, unmasked) in drains.iter_mut().zip(mask.band_columns(row)) {
                *drain *= unmasked >> (row % 8) & 1;
            }
        }
    }
    // Later choices win, and pointing backwards is best: those cells are numbered first.
    let mut before = [VOID; BATCH];
    for start in (0..values.len()).step_by(cols) {
        let end = start + cols;
        let ways = [
            (RIGHT, start..end - 1, start + 1),
            (DOWN, start..end.min(values.len() - cols), end),
            (LEFT, start + 1..end, start),
            (UP, start.max(cols)..end, start.saturating_sub(cols)),
        ];
        for (way, cells, first_beside) in ways {
            let ties_drain = way == LEFT || way == UP;
            for from in cells.clone().step_by(BATCH) {
                let len = BATCH.min(cells.end - from);
                let beside = first_beside + (from - cells.start);
                before[..len].copy_from_slice(&drains[beside..][..len]);
                let own = drains[from..][..len].iter_mut().zip(&values[from..]);
                for ((drain, &own), (&state, &other)) in
                    own.zip(before.iter().zip(&values[beside..]))
                {
                    let lower = (other < own) | ties_drain & (other == own);
                    let runs = lower & (state != VOID) & (*drain != VOID);
                    *drain = if runs { way } else { *drain };
                }
            }
        }
    }
}

/// Numbers the trees of a forest from 1, and gives each node its tree's number and the count.
/// A root is its own `parent`. Nodes that are not `in_forest` get [`NOWHERE`].
pub fn number_trees(
    nodes: usize,
    in_forest: impl Fn(usize) -> bool,
    parent: impl Fn(usize) -> usize,
) -> Result<(Buffer<u32>, u32)> {
    let mut buffer = Buffer::<u32>::zeroed(nodes)?;
    let (numbers, mut trees) = (&mut *buffer, 0);
    for node in (0..nodes).filter(|&node| in_forest(node)) {
        let mut known = parent(node);
        while numbers[known] == NOWHERE {
            let next = parent(known);
            if next == known {
                trees += 1;
                numbers[known] = trees;
            }
            known = next;
        }
        let (number, mut at) = (numbers[known], node);
        while at != known {
            numbers[at] = number;
            at = parent(at);
        }
    }
    Ok((buffer, trees))
}

/// Gives `visit` every pass of a labelled map, in batches, and always in the same order.
pub fn for_each_pass<T: Height>(
    values: &[T],
    basins: &[u32],
    cols: usize,
    mut visit: impl FnMut(&mut [Pass<T>]) -> Result<()>,
) -> Result<()> {
    let mut batch = [Pass {
        height: T::LOWEST,
        basins: [NOWHERE; 2],
    }; BATCH];
    for start in (0..values.len()).step_by(cols.max(1)) {
        let end = start + cols;
        for (step, cells) in [
            (1, start..end - 1),
            (cols, start..end.min(values.len() - cols)),
        ] {
            for from in cells.clone().step_by(BATCH) {
                let to = cells.end.min(from + BATCH);
                let near = basins[from..to].iter().zip(&values[from..]);
                let far = basins[from + step..].iter().zip(&values[from + step..]);
                // On rough ground a branch would be a coin toss: write each, and keep some.
                let mut kept = 0;
                for ((&a, &a_height), (&b, &b_height)) in near.zip(far) {
                    batch[kept] = Pass {
                        height: higher(a_height, b_height),
                        basins: [a, b],
                    };
                    kept += usize::from((a != b) & (a != NOWHERE) & (b != NOWHERE));
                }
                visit(&mut batch[..kept])?;
            }
        }
    }
    Ok(())
}

#[inline(always)]
pub fn higher<T: Height>(a: T, b: T) -> T {
    if a < b { b } else { a }
}
