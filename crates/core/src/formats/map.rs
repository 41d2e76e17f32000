//! What a file is read into.

use crate::error::Warning;
use crate::grid::{Cell, Grid, Heights};

/// A map of open and blocked cells, from [`Reader::read`](super::Reader::read).
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Map {
    /// True for a wall, or for ice.
    pub blocked: Grid,
    /// True where a symbol of [`Reader::turn_at`](super::Reader::turn_at) stands, if any were named.
    pub turn_at: Option<Grid>,
    /// The cell of each symbol of [`Reader::ends`](super::Reader::ends), in the same order.
    pub ends: Vec<Cell>,
    /// What was skipped, or may not mean what its author thought.
    pub warnings: Vec<Warning>,
}

impl Map {
    pub(super) fn unmarked(blocked: Grid, warnings: Vec<Warning>) -> Self {
        Self {
            blocked,
            turn_at: None,
            ends: Vec::new(),
            warnings,
        }
    }
}

/// A map of heights, from [`Reader::read_heights`](super::Reader::read_heights).
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct HeightMap {
    /// The heights, with the missing ones marked.
    pub heights: AnyHeights,
    /// What was skipped, or may not mean what its author thought.
    pub warnings: Vec<Warning>,
}

/// Heights in a type that holds every value of their file exactly.
///
/// Pictures give `U8` or `U16`. Text gives `I32`, `I64` or `U64` if it holds only whole numbers
/// without a decimal mark, and otherwise `F64`. An `.npy` file keeps its type, except that `bool`,
/// `int8`, `uint32` and `float16` widen to `U8`, `I16`, `I64` and `F32`.
#[derive(Clone, Debug)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum AnyHeights {
    U8(Heights<'static, u8>),
    U16(Heights<'static, u16>),
    U64(Heights<'static, u64>),
    I16(Heights<'static, i16>),
    I32(Heights<'static, i32>),
    I64(Heights<'static, i64>),
    F32(Heights<'static, f32>),
    F64(Heights<'static, f64>),
}
