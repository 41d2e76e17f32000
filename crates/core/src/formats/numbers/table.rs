//! Tables of numbers, as programs and spreadsheets write them.

use super::field::Separator;
use super::labels::{Count, Margins};
use super::row::{Parser, Row};
use super::sniff;
use super::store::Store;
use crate::engine::Engine;
use crate::error::{InputError, Result, Warning};
use crate::formats::grades::Grades;
use crate::formats::text::is_blank;
use crate::formats::{HeightMap, Map, Reader, Text, fault};
use crate::grid::GridBuilder;
use crate::hint::{Hinted, Setting};
use crate::text::{Line, counted};

pub fn read(text: Text, reader: &Reader) -> Result<Map> {
    let engine = Engine::current()?;
    let mut grid = GridBuilder::new(0, None)?;
    let mut grades = Grades::default();
    let table = each_row(text, reader, false, &mut |row| {
        grades.note(row.values.iter().map(|value| value.abs().to_bits()));
        if grid.rows() == 0 {
            grid = GridBuilder::new(row.values.len(), None)?;
        }
        let mut writer = grid.push_row()?;
        engine.vectorize(
            #[inline(always)]
            || writer.pack(&row.values, |value| value == 0.0),
        );
        Ok(())
    })?;
    Ok(Map {
        grades,
        ..Map::unmarked(grid.finish()?, table.warnings)
    })
}

pub fn read_heights(text: Text, reader: &Reader) -> Result<HeightMap> {
    let (mut store, nodata) = (Store::default(), reader.nodata.unwrap_or(f64::NAN));
    let mut may_have_holes = false;
    let mut table = each_row(text, reader, true, &mut |row| {
        may_have_holes |= reader.nodata.is_none() && row.values.contains(&-9999.0);
        store.push(row, |value| value == nodata)
    })?;
    if may_have_holes {
        let message = Hinted::from("-9999 is read as a height: if it marks missing cells, pass ")
            + Setting::number("nodata", -9999);
        table.warnings.push(Warning::new(None, message));
    }
    let heights = store.finish(table.rows, table.cols)?;
    Ok(HeightMap::new(heights, table.warnings))
}

#[derive(Default)]
struct Outline {
    rows: usize,
    cols: usize,
    warnings: Vec<Warning>,
}

fn each_row(
    mut text: Text,
    reader: &Reader,
    heights: bool,
    take: &mut dyn FnMut(&Row) -> Result<()>,
) -> Result<Outline> {
    let separator = sniff::separator(&text);
    let mut margins = Margins::find(&text, separator, reader.labels);
    let mut parser = Parser::new(separator, separator == Separator::Semicolon, heights)?;
    let (mut table, mut first_line, mut column) = (Outline::default(), 0, Count::NEW);
    // The blank lines since the last row.
    let mut gap = 0..0;
    while let Some(mut line) = text.next()? {
        if separator == Separator::Tab && !heights {
            line.bytes = line.bytes.trim_ascii_end();
        }
        if line.number <= margins.above || sniff::is_comment(line.bytes) {
            continue;
        }
        if is_blank(line.bytes) && !(separator == Separator::Tab && line.bytes.contains(&b'\t')) {
            gap = if gap.is_empty() {
                line.number
            } else {
                gap.start
            }..line.number + 1;
            continue;
        }
        if table.rows > 0 && !gap.is_empty() {
            table.cross_gap(gap.start)?;
        }
        gap = 0..0;
        let start = match margins.index {
            true => separator.field(line.bytes, 0).1,
            false => Some(0),
        };
        let start = start.ok_or_else(|| line.error(0, "this row has an index, but no cells"))?;
        let row = parser.parse(line, start)?;
        if table.rows == 0 {
            (table.cols, first_line) = (row.values.len(), line.number);
            margins.doubt_row(line.number, &row.values, heights)?;
        }
        if row.values.len() != table.cols {
            let place = place_of(line, separator, start, table.cols);
            return Err(line.error(place, table.ragged(row.values.len(), first_line)));
        }
        table.rows += 1;
        reader.check_size(table.rows as u64, table.cols as u64)?;
        column = column.then(row.values[0]);
        take(row)?;
    }
    if table.rows == 0 {
        return Err(fault("there is no map: the input has no row of numbers"));
    }
    if table.cols > 1 {
        margins.doubt_column(first_line, column, heights)?;
    }
    table.warnings.splice(..0, margins.warnings);
    Ok(table)
}

impl Outline {
    /// Deals with the blank line `number`, which lies between two rows.
    fn cross_gap(&mut self, number: u64) -> Result<()> {
        if self.cols == 1 {
            let message = "this blank line may be an empty field: delete it, or write a value";
            return Err(InputError::at(number, 1, message).into());
        }
        if self.warnings.is_empty() {
            let message = "skipped blank lines between rows, and read it all as one table";
            self.warnings.push(Warning::new(number, message));
        }
        Ok(())
    }

    fn ragged(&self, found: usize, first_line: u64) -> Hinted {
        let found = counted(found as u64, "field");
        let mut message = Hinted::from(format!(
            "this row has {found}, but line {first_line} has {}",
            self.cols
        ));
        if self.rows == 1 {
            message = message
                + "; if that line is no row, skip it with "
                + Setting::word("labels", "header");
        }
        message
    }
}

/// The offset of the field `nth` after the one at `start`, or else of the line's end.
fn place_of(line: Line, separator: Separator, start: usize, nth: usize) -> usize {
    let next = |at: usize, _| separator.field(line.bytes, at).1;
    (0..nth).try_fold(start, next).unwrap_or(line.bytes.len())
}
