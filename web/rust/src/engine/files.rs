//! Map files, read from their bytes.

use std::io;

use crate::Buffer;
use serde::Deserialize;
use serde_json::{Value, json};
use thawbeam_core::formats::{Labels, Map, Number, Reader, Sample, heights_as_walls};
use thawbeam_core::grid::mark_ends;
use thawbeam_core::hint::{Hinted, Setting};
use thawbeam_core::{Cell, Error, Heights, Result, with_heights};

use super::faults::{as_option, messages};
use super::{grids, places};

/// As in `grids.ts`.
const MOST_CELLS: u64 = 1 << 30;

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct File {
    bytes: Buffer,
    /// The picture that a ROS map names.
    image: Option<Buffer>,
    heights: bool,
    walls: Option<String>,
    marks: Option<String>,
    /// The symbols of each end.
    ends: Vec<Option<String>>,
    prices: Vec<(char, f64)>,
    threshold: Option<u8>,
    invert: bool,
    labels: Option<LabelsName>,
    nodata: Option<String>,
    digits: bool,
    max_cells: Option<u64>,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "camelCase")]
enum LabelsName {
    None,
    Header,
    Index,
    Both,
}

impl File {
    pub fn load(&self) -> Result<Value> {
        let (reader, bytes) = (self.reader(), self.bytes.as_slice::<u8>());
        let image = |_: &str| {
            let advice = || io::Error::other("give it with the description, as `image`");
            self.image
                .as_ref()
                .map(Buffer::as_slice::<u8>)
                .ok_or_else(advice)
        };
        if self.heights {
            let map = reader.read_heights_with(bytes, image)?;
            return Ok(json!({
                "map": with_heights!(&map.heights, heights => exactly(heights)?),
                "ends": [],
                "place": map.georeference.as_ref().map(places::describe),
                "warnings": messages(&map.warnings),
            }));
        }
        let mut map = reader.read_with(bytes, image)?;
        map.warnings.extend(heights_as_walls(&map));
        let ends = self.ends.iter().map(|symbols| cells_of(&map, symbols));
        Ok(json!({
            "map": grids::mask(&map.blocked)?,
            "marks": map.turn_at.as_ref().map(grids::mask).transpose()?,
            "land": map.nodata.as_ref().map(grids::mask).transpose()?,
            "costs": map.costs()?.as_ref().map(grids::floats).transpose()?,
            "ends": ends.collect::<Result<Value>>()?,
            "place": map.georeference.as_ref().map(places::describe),
            "warnings": messages(&map.warnings),
        }))
    }

    fn reader(&self) -> Reader {
        // The reader's `turn_at` is `marks` here, as in Python.
        let spelling = |setting: &Setting| as_option(setting).replace("turnAt", "marks");
        let mut reader = Reader::new().spelling(spelling);
        reader = reader.max_cells(self.max_cells.unwrap_or(MOST_CELLS));
        reader = reader.invert(self.invert).digits(self.digits);
        reader = self.walls.iter().fold(reader, |it, walls| it.walls(walls));
        reader = self.marks.iter().fold(reader, |it, at| it.turn_at(at));
        reader = self
            .ends
            .iter()
            .flatten()
            .fold(reader, |it, end| it.marks(end));
        reader = self
            .prices
            .iter()
            .fold(reader, |it, cost| it.cost(cost.0, cost.1));
        reader = self.threshold.into_iter().fold(reader, Reader::threshold);
        let nodata = self.nodata.iter().flat_map(|text| text.parse());
        reader = nodata.fold(reader, Reader::nodata);
        let labels = self.labels.map(|labels| match labels {
            LabelsName::None => Labels::None,
            LabelsName::Header => Labels::Header,
            LabelsName::Index => Labels::Index,
            LabelsName::Both => Labels::Both,
        });
        labels.into_iter().fold(reader, Reader::labels)
    }
}

/// Every cell that has one of the symbols.
fn cells_of(map: &Map, symbols: &Option<String>) -> Result<Value> {
    let mut found = Vec::new();
    for symbol in symbols.iter().flat_map(|symbols| symbols.chars()) {
        let marked = mark_ends(&map.marked(symbol)?, map.blocked.layout(), None, false)?;
        let cells = every_cell(marked.rows(), marked.cols());
        found.extend(cells.filter(|&cell| marked[cell]).map(grids::pair));
    }
    Ok(found.into())
}

fn every_cell(rows: usize, cols: usize) -> impl Iterator<Item = Cell> {
    (0..rows).flat_map(move |row| (0..cols).map(move |col| Cell::new(row, col)))
}

/// The heights as the narrower float that holds their type, unless one of them would be rounded.
fn exactly<T: Sample>(heights: &Heights<T>) -> Result<Value> {
    let (rows, cols) = (heights.rows(), heights.cols());
    if T::TYPE.size <= 2 || (T::TYPE.kind, T::TYPE.size) == (b'f', 4) {
        let narrow = |cell| heights.get(cell).map_or(f64::NAN, T::to_f64) as f32;
        return grids::table(rows, cols, narrow);
    }
    let is_rounded = |&cell: &Cell| match heights.get(cell).map(T::number) {
        Some(Number::Signed(height)) => height as f64 as i128 != height.into(),
        Some(Number::Unsigned(height)) => height as f64 as u128 != height.into(),
        _ => false,
    };
    match every_cell(rows, cols).find(is_rounded) {
        None => grids::floats(heights),
        Some(cell) => {
            let fault =
                format!("the height at {cell} is too great for a 64-bit float to hold exactly");
            Err(Error::from(
                Hinted::from(fault) + "; if it marks no-data, set " + Setting::named("nodata"),
            ))
        }
    }
}
