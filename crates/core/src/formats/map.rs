//! What a file is read into.

use super::grades::Grades;
use super::symbols::marks::{self, Mark};
use super::{Sample, Storage};
use crate::error::{Result, Warning};
use crate::grid::{Cell, Ends, Georeference, Grid, Heights};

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
    /// Where the map lies, if its file says.
    pub georeference: Option<Georeference>,
    /// True where a GeoTIFF has no data, if it has such cells. They are blocked, and are a thaw's land.
    pub nodata: Option<Grid>,
    pub(super) marks: Vec<Mark>,
    pub(super) grades: Grades,
}

impl Map {
    /// The cells of a symbol of [`Reader::marks`](super::Reader::marks). Fails if it has none.
    ///
    /// ```
    /// use thawbeam::{Cell, formats::Reader};
    ///
    /// let map = Reader::new().marks("SE").read("E.S.E".as_bytes())?;
    /// assert_eq!(map.marked('S')?.single(), Some(Cell::new(0, 2)));
    /// assert_eq!(map.marked('E')?.single(), None);
    /// # Ok::<(), thawbeam::Error>(())
    /// ```
    pub fn marked(&self, symbol: char) -> Result<Ends> {
        let mark = self.marks.iter().find(|mark| mark.symbol == symbol);
        mark.ok_or_else(|| marks::nowhere(symbol))?.ends()
    }

    /// Each cell's price by [`Reader::cost`](super::Reader::cost), if that was used. A symbol that
    /// was given none costs 1.
    ///
    /// ```
    /// let map = thawbeam::formats::Reader::new().cost('~', 5.0).read(".~#".as_bytes())?;
    /// let costs = map.costs()?.unwrap();
    /// assert_eq!((costs.get((0, 0)), costs.get((0, 1))), (Some(1.0), Some(5.0)));
    /// # Ok::<(), thawbeam::Error>(())
    /// ```
    pub fn costs(&self) -> Result<Option<Heights<'static, f64>>> {
        marks::costs(&self.marks)
    }

    pub(super) fn unmarked(blocked: Grid, warnings: Vec<Warning>) -> Self {
        Self {
            blocked,
            turn_at: None,
            ends: Vec::new(),
            warnings,
            georeference: None,
            nodata: None,
            marks: Vec::new(),
            grades: Grades::default(),
        }
    }
}

/// How many of the map's cells are open.
pub fn open_cells(map: &Map) -> u64 {
    let tiles = map.blocked.clear_tiles().iter();
    tiles.map(|tile| u64::from(tile.count_ones())).sum()
}

/// A map of heights, from [`Reader::read_heights`](super::Reader::read_heights).
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct HeightMap {
    /// The heights, with the missing ones marked.
    pub heights: AnyHeights,
    /// What was skipped, or may not mean what its author thought.
    pub warnings: Vec<Warning>,
    /// Where the map lies, if its file says.
    pub georeference: Option<Georeference>,
    pub(super) storage: Storage,
}

impl HeightMap {
    pub(super) fn new(heights: AnyHeights, warnings: Vec<Warning>) -> Self {
        fn storage<T: Sample>(_: &Heights<T>) -> Storage {
            Storage::plain::<T>()
        }
        Self {
            storage: crate::with_heights!(@arms &heights, heights => storage(heights),),
            heights,
            warnings,
            georeference: None,
        }
    }
}

/// Heights in a type that holds every value of their file exactly.
///
/// Pictures give `U8` or `U16`. Text gives `I32`, `I64` or `U64` if it holds only whole numbers
/// without a decimal mark, and otherwise `F64`. An `.npy` or TIFF file keeps its type, except that `bool`,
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
