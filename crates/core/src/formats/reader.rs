//! The settings, and which reader takes which file.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use super::binary::{npy, pixels, png, pnm};
use super::detect::{self, Format, Opened};
use super::numbers::{self, digits, esri, table};
use super::ros::{self, OpenImage};
use super::symbols::{movingai, plain};
use super::tiff::Tiff;
use super::{HeightMap, Labels, Map, Number, Text, fault};
use crate::error::{Error, Result};
use crate::grid::{Grid, Layout};
use crate::hint::{Hinted, Setting, Spell, Spelling, in_rust};
use crate::text::visible;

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
    /// The symbols whose cells are kept, each with its price if it has one.
    pub(super) marks: Vec<(char, Option<f64>)>,
    pub(super) turn_at: Option<String>,
    pub(super) threshold: Option<u8>,
    pub(super) invert: bool,
    pub(super) labels: Option<Labels>,
    pub(super) digits: bool,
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

    /// In a text map, these symbols too are open, and may occur any number of times.
    /// [`Map::marked`] gives their cells.
    pub fn marks(mut self, symbols: &str) -> Self {
        for symbol in visible(symbols) {
            if !self.marks.iter().any(|mark| mark.0 == symbol) {
                self.marks.push((symbol, None));
            }
        }
        self
    }

    /// In a text map, this symbol is open, and has this price in [`Map::costs`].
    pub fn cost(mut self, symbol: char, price: f64) -> Self {
        self.marks.retain(|mark| mark.0 != symbol);
        self.marks.push((symbol, Some(price)));
        self
    }

    /// The symbols of [`Self::ends`], [`Self::marks`] and [`Self::cost`].
    pub(super) fn sought(&self) -> impl Iterator<Item = char> {
        visible(&self.ends).chain(self.marks.iter().map(|mark| mark.0))
    }

    /// Whether some setting makes this symbol a cell.
    pub(super) fn names(&self, symbol: char) -> bool {
        let mut lists = [&self.walls, &self.turn_at].into_iter().flatten();
        lists.any(|symbols| symbols.contains(symbol))
            || self.sought().any(|sought| sought == symbol)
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

    /// In text, makes each digit a number of its own, as Advent of Code writes heights.
    ///
    /// ```
    /// use thawbeam::formats::{AnyHeights, Reader};
    ///
    /// let map = Reader::new().digits(true).read_heights("191\n929\n".as_bytes())?;
    /// let AnyHeights::I32(heights) = map.heights else { unreachable!() };
    /// assert_eq!(heights.get((1, 1)), Some(2));
    /// # Ok::<(), thawbeam::Error>(())
    /// ```
    pub fn digits(mut self, digits: bool) -> Self {
        self.digits = digits;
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
    pub fn read(&self, source: impl Read) -> Result<Map> {
        self.read_with(source, no_folder)
    }

    /// [`Self::read`] of a file, beside which a ROS map's image is looked for.
    pub fn read_file(&self, path: impl AsRef<Path>) -> Result<Map> {
        let path = path.as_ref();
        self.read_with(File::open(path)?, |name| {
            File::open(path.with_file_name("").join(name))
        })
    }

    /// [`Self::read`], where `open_image` is given the name of a ROS map's image.
    ///
    /// ```
    /// let yaml = "image: a.pgm\nresolution: 0.5\norigin: [10, 20, 0]\n\
    ///             negate: 0\noccupied_thresh: 0.65\nfree_thresh: 0.196";
    /// let image = |_: &str| Ok("P2 3 1 255 254 205 0".as_bytes());
    /// let map = thawbeam::formats::Reader::new().read_with(yaml.as_bytes(), image)?;
    /// assert_eq!(map.blocked, thawbeam::Grid::from_text(".##", "#")?);
    /// assert_eq!(map.georeference.unwrap().centre((0, 0)), [10.25, 20.25]);
    /// # Ok::<(), thawbeam::Error>(())
    /// ```
    pub fn read_with<R: Read>(
        &self,
        mut source: impl Read,
        mut open_image: impl FnMut(&str) -> io::Result<R>,
    ) -> Result<Map> {
        self.read_blocked(&mut source, &mut |name| Ok(Box::new(open_image(name)?)))
    }

    /// Reads a map of heights. `source` needs no buffer.
    pub fn read_heights(&self, source: impl Read) -> Result<HeightMap> {
        self.read_heights_with(source, no_folder)
    }

    /// [`Self::read_heights`] of a file.
    pub fn read_heights_file(&self, path: impl AsRef<Path>) -> Result<HeightMap> {
        let path = path.as_ref();
        self.read_heights_with(File::open(path)?, |name| {
            File::open(path.with_file_name("").join(name))
        })
    }

    /// [`Self::read_heights`], with a ROS map's image opened as in [`Self::read_with`].
    pub fn read_heights_with<R: Read>(
        &self,
        mut source: impl Read,
        mut open_image: impl FnMut(&str) -> io::Result<R>,
    ) -> Result<HeightMap> {
        let mut map = self.read_levels(&mut source, &mut |name| Ok(Box::new(open_image(name)?)))?;
        map.storage.nodata = map.storage.nodata.or(self.nodata.map(Number::Double));
        Ok(map)
    }

    fn read_blocked(&self, source: &mut dyn Read, open_image: OpenImage) -> Result<Map> {
        let (format, opened) = detect::open(source, self, false)?;
        self.check_settings(format, false)?;
        let mut map = match (format, opened) {
            (Format::Pnm, Opened::Text(text)) => pixels::read(pnm::open_text(text, self)?, self)?,
            (_, Opened::Text(mut text)) => {
                let mut map = self.walls_in_text(format, &mut text, open_image)?;
                text.finish(&mut map.warnings)?;
                map
            }
            (Format::SymbolList, Opened::List(list)) => list.read_symbols(self)?,
            (Format::Digits, Opened::List(list)) => {
                numbers::read(self, |take| list.each_row_of_digits(take))?
            }
            (_, Opened::List(list)) => numbers::read(self, |take| list.each_row(false, take))?,
            (Format::Npy, Opened::Binary(bytes)) => npy::read(bytes, self)?,
            (Format::Png, Opened::Binary(bytes)) => pixels::read(png::open(bytes, self)?, self)?,
            (Format::Tiff, Opened::Binary(bytes)) => Tiff::open(bytes, self)?.read(self)?,
            (_, Opened::Binary(bytes)) => pixels::read(pnm::open_binary(bytes, self)?, self)?,
        };
        // Symbols and TIFF are inverted as they are read, since some of their cells must stay.
        if self.invert && !format.has_symbols() && format != Format::Tiff {
            map.blocked = map.blocked.into_inverted();
        }
        Ok(map)
    }

    fn walls_in_text(&self, format: Format, text: &mut Text, open_image: OpenImage) -> Result<Map> {
        match format {
            Format::Plain => plain::read(text, self),
            Format::MovingAi => movingai::read(text, self),
            Format::Table => numbers::read(self, |take| table::each_row(text, self, false, take)),
            Format::Digits => numbers::read(self, |take| digits::each_row(text, take)),
            Format::Ros => ros::Description::read(text)?.walls(open_image, self),
            _ => {
                let message = format!("this is {format}, which holds heights, not walls: use ");
                Err(fault(Hinted::from(message) + Setting::HEIGHTS))
            }
        }
    }

    fn read_levels(&self, source: &mut dyn Read, open_image: OpenImage) -> Result<HeightMap> {
        let (format, opened) = detect::open(source, self, true)?;
        self.check_settings(format, true)?;
        match (format, opened) {
            (Format::Pnm, Opened::Text(text)) => {
                pixels::read_heights(pnm::open_text(text, self)?, self)
            }
            (_, Opened::Text(mut text)) => {
                let mut map = self.heights_in_text(format, &mut text, open_image)?;
                text.finish(&mut map.warnings)?;
                Ok(map)
            }
            (Format::SymbolList, _) => Err(no_heights(format)),
            (Format::Digits, Opened::List(list)) => {
                numbers::read_heights(self, |take| list.each_row_of_digits(take))
            }
            (_, Opened::List(list)) => {
                numbers::read_heights(self, |take| list.each_row(true, take))
            }
            (Format::Npy, Opened::Binary(bytes)) => npy::read_heights(bytes, self),
            (Format::Png, Opened::Binary(bytes)) => {
                pixels::read_heights(png::open(bytes, self)?, self)
            }
            (Format::Tiff, Opened::Binary(bytes)) => Tiff::open(bytes, self)?.read_heights(self),
            (_, Opened::Binary(bytes)) => {
                pixels::read_heights(pnm::open_binary(bytes, self)?, self)
            }
        }
    }

    fn heights_in_text(
        &self,
        format: Format,
        text: &mut Text,
        open_image: OpenImage,
    ) -> Result<HeightMap> {
        match format {
            Format::Table => {
                numbers::read_heights(self, |take| table::each_row(text, self, true, take))
            }
            Format::Digits => numbers::read_heights(self, |take| digits::each_row(text, take)),
            Format::Esri => esri::read_heights(text, self),
            Format::Ros => ros::Description::read(text)?.heights(open_image, self),
            _ => Err(no_heights(format)),
        }
    }

    fn check_settings(&self, format: Format, heights: bool) -> Result<()> {
        let symbols = !heights && format.has_symbols();
        let shades = !heights && matches!(format, Format::Png | Format::Pnm | Format::Tiff);
        let is_for = |name, files| Hinted::from(Setting::named(name)) + " is for " + files;
        let rule = match () {
            () if self.walls.is_some() && !symbols => is_for("walls", "text maps"),
            () if self.turn_at.is_some() && !symbols => is_for("turn_at", "text maps"),
            () if self.marks.iter().any(|mark| mark.1.is_some()) && !symbols => {
                is_for("cost", "text maps")
            }
            () if self.sought().next().is_some() && !symbols => {
                "give the ends as ROW,COL: symbols are for text maps".into()
            }
            () if self.threshold.is_some() && !shades => is_for("threshold", "pictures of walls"),
            () if self.labels.is_some() && format != Format::Table => {
                is_for("labels", "number tables")
            }
            () if self.digits && format != Format::Digits => is_for("digits", "rows of digits"),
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

fn no_heights(format: Format) -> Error {
    let message = format!(
        "this is {format}, which has no heights: they come from a table or list of numbers, .npy, .asc, TIFF, PNG, PGM, or rows of digits with "
    );
    fault(Hinted::from(message) + Setting::on("digits"))
}

fn no_folder(_: &str) -> io::Result<io::Empty> {
    let advice = "it cannot be found from a stream: give the .yaml file by its name";
    Err(io::Error::new(io::ErrorKind::NotFound, advice))
}
