//! Maps written as numbers in text.

pub(super) mod digits;
mod doubts;
pub(super) mod esri;
mod field;
mod labels;
mod row;
pub(super) mod sniff;
mod store;
pub(super) mod table;
mod thousands;

pub(super) use doubts::Edges;
pub(super) use field::Value;
pub use labels::Labels;
pub(super) use row::Row;

use super::grades::Grades;
use super::nodata::NoData;
use super::{HeightMap, Map, Reader};
use crate::engine::Engine;
use crate::error::{Result, Warning};
use crate::grid::GridBuilder;
use store::Store;

/// Takes each row of a file. They are all as long, and there is at least one.
pub(super) type Take<'a> = &'a mut dyn FnMut(&Row) -> Result<()>;

/// The walls in the rows that `each_row` gives: anything but zero.
pub(super) fn read(
    reader: &Reader,
    each_row: impl FnOnce(Take) -> Result<Vec<Warning>>,
) -> Result<Map> {
    let (engine, mut grid) = (Engine::current()?, GridBuilder::new(0, None)?);
    let mut grades = Grades::default();
    let warnings = each_row(&mut |row| {
        grades.note(row.values.iter().map(|value| value.abs().to_bits()));
        let (_, cols) = reader.check_size(grid.rows() as u64 + 1, row.values.len() as u64)?;
        if grid.rows() == 0 {
            grid = GridBuilder::new(cols, None)?;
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
        ..Map::unmarked(grid.finish()?, warnings)
    })
}

/// The heights in the rows that `each_row` gives.
pub(super) fn read_heights(
    reader: &Reader,
    each_row: impl FnOnce(Take) -> Result<Vec<Warning>>,
) -> Result<HeightMap> {
    let (mut store, mut size) = (Store::new(NoData::new(None, reader))?, (0, 0));
    let warnings = each_row(&mut |row| {
        size = reader.check_size(size.0 as u64 + 1, row.values.len() as u64)?;
        store.push(row)
    })?;
    let mut map = store.finish(size)?;
    map.warnings.splice(..0, warnings);
    Ok(map)
}
