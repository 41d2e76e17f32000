//! ESRI ASCII grids (`.asc`): a header of keys and values, and then the heights from the top left.

use super::field::{Separator, Value};
use super::row::Parser;
use super::store::Store;
use crate::error::{InputError, Result, Warning};
use crate::formats::nodata::NoData;
use crate::formats::text::{is_blank, words};
use crate::formats::{HeightMap, Number, Reader, Text};
use crate::grid::Georeference;
use crate::text::{Line, counted, quoted};

/// The last matters only to a binary grid.
const KEYS: [&str; 11] = [
    "ncols",
    "nrows",
    "nodata_value",
    "xllcorner",
    "yllcorner",
    "xllcenter",
    "yllcenter",
    "cellsize",
    "dx",
    "dy",
    "byteorder",
];

/// What the format prescribes for a header that names no value.
const USUAL_NODATA: f64 = -9999.0;

fn key_of(line: &[u8]) -> Option<usize> {
    let (_, word) = words(line).next()?;
    KEYS.iter()
        .position(|key| word.eq_ignore_ascii_case(key.as_bytes()))
}

pub fn begins(line: &[u8]) -> bool {
    let value = words(line)
        .nth(1)
        .and_then(|(_, word)| Value::of_either_mark(word));
    key_of(line).is_some() && value.is_some()
}

struct Header {
    rows: usize,
    cols: usize,
    nodata: Option<f64>,
    /// `Err` says why the header places the grid nowhere, though it tries to.
    georeference: Result<Option<Georeference>, String>,
    last_line: u64,
}

impl Header {
    fn of(text: &Text, reader: &Reader) -> Result<Self> {
        let (mut values, mut last_line) = ([None; 3], 0);
        let mut placing = [None; 7];
        for (line, key) in text
            .opening()
            .map_while(|line| Some((line, key_of(line.bytes)?)))
        {
            last_line = line.number;
            if let Some(slot) = values.get_mut(key)
                && slot.replace(value_of(line, key < 2)?).is_some()
            {
                return Err(line.error(0, "the header gives this twice"));
            }
            if let Some(slot) = placing.get_mut(key.wrapping_sub(values.len())) {
                // The heights are still of use if their place is garbled.
                let value = value_of(line, false).ok().filter(|_| slot.is_none());
                *slot = Some(value.unwrap_or(f64::NAN));
            }
        }
        let [Some(cols), Some(rows), nodata] = values else {
            let message = "the header must give both 'ncols' and 'nrows'";
            return Err(InputError::at(last_line + 1, 1, message).into());
        };
        let (rows, cols) = reader.check_size(rows as u64, cols as u64)?;
        Ok(Self {
            rows,
            cols,
            nodata,
            georeference: georeference(placing, rows),
            last_line,
        })
    }
}

/// The place of a grid whose header has these values from `xllcorner` to `dy`.
fn georeference(values: [Option<f64>; 7], rows: usize) -> Result<Option<Georeference>, String> {
    if values == [None; 7] {
        return Ok(None);
    }
    let [left, bottom, centre_x, centre_y, side, width, height] = values;
    let place = || {
        let (width, height) = (side.or(width)?, side.or(height)?);
        let left = left.xor(centre_x.map(|x| x - width / 2.0))?;
        let top = bottom.xor(centre_y.map(|y| y - height / 2.0))? + rows as f64 * height;
        let place = Georeference::new([left, width, 0.0, top, 0.0, -height]).ok();
        place.filter(|_| width > 0.0 && height > 0.0)
    };
    place().map(Some).ok_or_else(|| {
        "skipped the grid's place, which takes one number each for x and y of the lower left \
         corner or centre, and a positive cellsize"
            .into()
    })
}

fn value_of(line: Line, whole: bool) -> Result<f64> {
    let [_, (at, word)] = words(line.bytes).take(3).collect::<Vec<_>>()[..] else {
        return Err(line.error(0, "a header line is a key and one value"));
    };
    let value = Value::of_either_mark(word).map(Value::to_f64);
    let kind = if whole { "a whole number" } else { "a number" };
    value
        .filter(|&value| !whole || value >= 0.0 && value.fract() == 0.0)
        .ok_or_else(|| line.error(at, format!("{} is not {kind}", quoted(word))))
}

pub fn read_heights(text: &mut Text, reader: &Reader) -> Result<HeightMap> {
    let Header {
        rows,
        cols,
        nodata,
        georeference,
        last_line,
    } = Header::of(text, reader)?;
    let own = nodata.unwrap_or(USUAL_NODATA);
    let mut parser = Parser::new(Separator::Blank, true, true)?;
    let (mut store, mut warnings) = (Store::new(NoData::new(Some(own), reader))?, Vec::new());
    // Rows may be wrapped anywhere, so a line of another length is a fault only if the total is.
    let (mut odd_line, mut all_as_long_as_columns) = (None, rows != cols && rows.min(cols) > 1);
    while let Some(line) = text.next()? {
        if line.number <= last_line || is_blank(line.bytes) {
            continue;
        }
        let row = parser.parse(line, 0)?;
        let count = row.values.len();
        all_as_long_as_columns &= count == rows;
        if count != cols && odd_line.is_none() {
            let message = format!(
                "this line has {}, but ncols is {cols}",
                counted(count as u64, "value")
            );
            odd_line = Some(line.error(0, message));
        }
        if store.len() + count > rows * cols {
            let excess = || line.error(0, format!("a row too many: nrows is {rows}"));
            return Err(odd_line.unwrap_or_else(excess));
        }
        if nodata.is_none() && warnings.is_empty() && row.values.contains(&USUAL_NODATA) {
            let message = "read -9999 as no-data, the default where a header has no NODATA_value";
            warnings.push(Warning::new(line.number, message));
        }
        store.push(row)?;
    }
    if store.len() < rows * cols {
        let message = format!(
            "the grid ends after {} of its {rows} x {cols} values",
            store.len()
        );
        return Err(odd_line.unwrap_or_else(|| InputError::at(text.end(), 1, message).into()));
    }
    if all_as_long_as_columns {
        let message = format!(
            "every line has {rows} values, but ncols is {cols}: are ncols and nrows swapped?"
        );
        return Err(InputError::at(last_line + 1, 1, message).into());
    }
    let mut map = store.finish((rows, cols))?;
    map.warnings.splice(..0, warnings);
    map.storage.nodata = Some(Number::Double(own));
    match georeference {
        Ok(place) => map.georeference = place,
        Err(why) => map.warnings.push(Warning::new(None, why)),
    }
    Ok(map)
}
