//! The settings, and which reader takes which file.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use super::binary::{npy, pixels, png, pnm};
use super::detect::{self, Format, Opened};
use super::numbers::{esri, table};
use super::symbols::{movingai, plain};
use super::{HeightMap, Labels, Map, fault};
use crate::error::{Error, Result};
use crate::grid::{Grid, Layout};
use crate::hint::{Hinted, Setting, Spell, Spelling, in_rust};

/// Reads a map in any of the [formats](super).
///
/// A setting that cannot apply to the file, such as a threshold for text, is an error.
///
/// ```
/// use thawbeam::formats::{AnyHeights, Reader};
///
/// let map = Reader::new().walls("o").read("~o~\n~~~\n".as_bytes())?;
/// assert!(map.blocked[(0, 1)]);
///
/// let survey = Reader::new().read_heights("1,5;;2\n-3;4;7\n".as_bytes())?;
/// let AnyHeights::F64(heights) = survey.heights else { unreachable!() };
/// assert_eq!((heights.get((0, 0)), heights.get((0, 1))), (Some(1.5), None));
/// # Ok::<(), thawbeam::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Reader {
    pub(super) walls: Option<String>,
    pub(super) ends: String,
    pub(super) turn_at: Option<String>,
    pub(super) threshold: Option<u8>,
    pub(super) invert: bool,
    pub(super) labels: Option<Labels>,
    pub(super) nodata: Option<f64>,
    max_cells: Option<u64>,
    spelling: Option<Spelling>,
}

impl Reader {
    /// The brightness, of 255, under which a pixel blocks. A robot map's unknown grey is 205.
    pub const DEFAULT_THRESHOLD: u8 = 210;

    /// The default settings.
    pub fn new() -> Self {
        Self::default()
    }

    /// In a text map, these symbols block and every other is open.
    pub fn walls(mut self, symbols: &str) -> Self {
        self.walls = Some(symbols.into());
        self
    }

    /// In a text map, each of these symbols must occur once. Their cells are open, and are given in
    /// [`Map::ends`].
    pub fn ends(mut self, symbols: &str) -> Self {
        self.ends = symbols.into();
        self
    }

    /// In a text map, these symbols are open, and their cells are given in [`Map::turn_at`].
    pub fn turn_at(mut self, symbols: &str) -> Self {
        self.turn_at = Some(symbols.into());
        self
    }

    /// In a picture, a brightness under this, of 255, blocks.
    pub fn threshold(mut self, threshold: u8) -> Self {
        self.threshold = Some(threshold);
        self
    }

    /// Swaps open and blocked. The symbols of [`Self::ends`] and [`Self::turn_at`] stay open.
    pub fn invert(mut self, invert: bool) -> Self {
        self.invert = invert;
        self
    }

    /// In a number table, says which row and column hold labels, so that nothing is inferred.
    pub fn labels(mut self, labels: Labels) -> Self {
        self.labels = Some(labels);
        self
    }

    /// In heights, this value is missing, as well as those that the file itself marks.
    pub fn nodata(mut self, value: f64) -> Self {
        self.nodata = Some(value);
        self
    }

    /// Lowers the limit of [`Grid::MAX_CELLS`]. A file that claims more is not decoded.
    pub fn max_cells(mut self, cells: u64) -> Self {
        self.max_cells = Some(cells);
        self
    }

    /// How the caller writes a setting. [`Error::Invalid`] has no room for a hint, so the reader
    /// must spell those itself.
    #[doc(hidden)]
    pub fn spelling(mut self, spelling: Spelling) -> Self {
        self.spelling = Some(spelling);
        self
    }

    /// Reads a map of open and blocked cells. `source` needs no buffer.
    pub fn read(&self, mut source: impl Read) -> Result<Map> {
        self.read_blocked(&mut source)
    }

    /// [`Self::read`] of a file.
    pub fn read_file(&self, path: impl AsRef<Path>) -> Result<Map> {
        self.read(File::open(path)?)
    }

    /// Reads a map of heights. `source` needs no buffer.
    pub fn read_heights(&self, mut source: impl Read) -> Result<HeightMap> {
        self.read_levels(&mut source)
    }

    /// [`Self::read_heights`] of a file.
    pub fn read_heights_file(&self, path: impl AsRef<Path>) -> Result<HeightMap> {
        self.read_heights(File::open(path)?)
    }

    fn read_blocked(&self, source: &mut dyn Read) -> Result<Map> {
        let (format, opened) = detect::open(source, self, false)?;
        self.check_settings(format, false)?;
        let mut map = match (format, opened) {
            (Format::Plain, Opened::Text(text)) => return plain::read(text, self),
            (Format::MovingAi, Opened::Text(text)) => return movingai::read(text, self),
            (Format::Table, Opened::Text(text)) => table::read(text, self)?,
            (Format::Npy, Opened::Binary(bytes)) => npy::read(bytes, self)?,
            (Format::Png, Opened::Binary(bytes)) => pixels::read(png::open(bytes, self)?, self)?,
            (Format::Pnm, Opened::Binary(bytes)) => {
                pixels::read(pnm::open_binary(bytes, self)?, self)?
            }
            (Format::Pnm, Opened::Text(text)) => pixels::read(pnm::open_text(text, self)?, self)?,
            _ => {
                let message = format!("this is {format}, which holds heights, not walls: use ");
                return Err(fault(Hinted::from(message) + Setting::HEIGHTS));
            }
        };
        if self.invert {
            map.blocked = map.blocked.inverted()?;
        }
        Ok(map)
    }

    fn read_levels(&self, source: &mut dyn Read) -> Result<HeightMap> {
        let (format, opened) = detect::open(source, self, true)?;
        self.check_settings(format, true)?;
        match (format, opened) {
            (Format::Table, Opened::Text(text)) => table::read_heights(text, self),
            (Format::Esri, Opened::Text(text)) => esri::read_heights(text, self),
            (Format::Npy, Opened::Binary(bytes)) => npy::read_heights(bytes, self),
            (Format::Png, Opened::Binary(bytes)) => {
                pixels::read_heights(png::open(bytes, self)?, self)
            }
            (Format::Pnm, Opened::Binary(bytes)) => {
                pixels::read_heights(pnm::open_binary(bytes, self)?, self)
            }
            (Format::Pnm, Opened::Text(text)) => {
                pixels::read_heights(pnm::open_text(text, self)?, self)
            }
            _ => Err(fault(format!(
                "this is {format}, which has no heights: \
                 they come from a number table, .npy, .asc, PNG or PGM"
            ))),
        }
    }

    fn check_settings(&self, format: Format, heights: bool) -> Result<()> {
        let symbols = !heights && matches!(format, Format::Plain | Format::MovingAi);
        let shades = !heights && matches!(format, Format::Png | Format::Pnm);
        let is_for = |name, files| Hinted::from(Setting::named(name)) + " is for " + files;
        let rule = match () {
            () if self.walls.is_some() && !symbols => is_for("walls", "text maps"),
            () if self.turn_at.is_some() && !symbols => is_for("turn_at", "text maps"),
            () if !self.ends.is_empty() && !symbols => {
                "give the ends as ROW,COL: symbols are for text maps".into()
            }
            () if self.threshold.is_some() && !shades => is_for("threshold", "pictures of walls"),
            () if self.labels.is_some() && format != Format::Table => {
                is_for("labels", "number tables")
            }
            () if self.invert && heights => is_for("invert", "maps of walls"),
            () if self.nodata.is_some() && !heights => {
                is_for("nodata", "heights, with ") + Setting::HEIGHTS
            }
            () => return Ok(()),
        };
        let error = Error::from(rule + format!(", and this is read as {format}"));
        Err(error.spelled(self.spelling.unwrap_or(in_rust)))
    }

    /// Refuses a size that is past the limit, or has no cells.
    pub(super) fn check_size(&self, rows: u64, cols: u64) -> Result<(usize, usize)> {
        let limit = self.max_cells.unwrap_or(u64::MAX).min(Grid::MAX_CELLS);
        Layout::check_size(rows, cols, limit.min(usize::MAX as u64))?;
        if rows == 0 || cols == 0 {
            return Err(fault(format!("a map of {rows} x {cols} has no cells")));
        }
        Ok((rows as usize, cols as usize))
    }
}
