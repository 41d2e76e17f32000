//! A number for each cell.

use std::fmt;

use super::{Buffer, Cell, Layout};
use crate::error::Result;

/// A number for each cell that has one, in four bytes a cell: the turns that light it, or the day it melts.
///
/// ```
/// use thawbeam::{Grid, melt_days};
///
/// let days = melt_days(&Grid::from_text(".XX", "X")?)?;
/// assert_eq!((days.get((0, 1)), days.max()), (Some(1), Some(2)));
/// # Ok::<(), thawbeam::Error>(())
/// ```
#[derive(Clone)]
pub struct Field {
    rows: usize,
    cols: usize,
    /// One more than the value, so that fresh memory means "none".
    successors: Buffer<u32>,
}

impl Field {
    /// A field in which no cell has a value.
    #[doc(hidden)]
    pub fn empty(layout: Layout) -> Result<Self> {
        Ok(Self {
            rows: layout.rows,
            cols: layout.cols,
            successors: Buffer::zeroed(layout.cells())?,
        })
    }

    /// Each cell's value plus one, or 0 for none, in reading order.
    pub(crate) fn successors(&self) -> &[u32] {
        &self.successors
    }

    #[doc(hidden)]
    pub fn successors_mut(&mut self) -> &mut [u32] {
        &mut self.successors
    }

    /// The number of rows.
    pub fn rows(&self) -> usize {
        self.rows
    }

    /// The number of columns.
    pub fn cols(&self) -> usize {
        self.cols
    }

    /// The cell's value: `None` if it is never reached, or off the map.
    #[inline]
    pub fn get(&self, cell: impl Into<Cell>) -> Option<u32> {
        let Cell { row, col } = cell.into();
        if row >= self.rows || col >= self.cols {
            return None;
        }
        self.successors[row * self.cols + col].checked_sub(1)
    }

    /// The greatest value, found in one pass.
    pub fn max(&self) -> Option<u32> {
        self.successors.iter().copied().max()?.checked_sub(1)
    }
}

impl fmt::Debug for Field {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Field of {} x {}", self.rows, self.cols)?;
        for row in 0..self.rows.min(20) {
            writeln!(f)?;
            for col in 0..self.cols.min(20) {
                match self.get((row, col)) {
                    Some(value) => write!(f, "{value:4}")?,
                    None => f.write_str("   -")?,
                }
            }
        }
        Ok(())
    }
}
