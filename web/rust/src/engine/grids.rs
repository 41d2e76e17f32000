//! Tables and cells, to and from their form in JavaScript.

use crate::{Buffer, array};
use bytemuck::Pod;
use serde::Deserialize;
use serde_json::{Value, json};
use thawbeam_core::hint::Spell;
use thawbeam_core::{Border, Cell, Ends, Error, Field, Grid, Height, Heights, Path, Result};

use super::faults::as_option;

/// A byte a cell for a mask, or a float with NaN for no-data.
#[derive(Deserialize)]
pub struct Table {
    rows: usize,
    cols: usize,
    data: Buffer,
}

impl Table {
    pub fn grid(&self) -> Result<Grid> {
        Grid::from_slice(self.rows, self.cols, self.data.as_slice::<u8>())
    }

    /// Whether its floats have 32 bits, and not 64.
    pub fn is_narrow(&self) -> bool {
        self.data.as_slice::<f32>().len() == self.rows * self.cols
    }

    pub fn heights<T: Height>(&self) -> Result<Heights<'_, T>> {
        Heights::new(self.rows, self.cols, self.data.as_slice())
    }
}

pub fn optional_grid(table: &Option<Table>) -> Result<Option<Grid>> {
    table.as_ref().map(Table::grid).transpose()
}

#[derive(Deserialize)]
pub struct EndSet {
    cells: Buffer,
    borders: Vec<String>,
    mask: Option<Table>,
}

impl EndSet {
    pub fn ends(&self) -> Result<Ends> {
        let mut ends = Ends::from_iter(self.cells.as_slice().iter().map(cell));
        for border in &self.borders {
            ends = ends.or(border.parse::<Border>()?);
        }
        Ok(optional_grid(&self.mask)?.into_iter().fold(ends, Ends::or))
    }
}

fn cell(&[row, col]: &[u32; 2]) -> Cell {
    Cell::new(row as usize, col as usize)
}

/// The answer for each pair. An error says which pair it is about.
pub fn each_pair<T>(buffer: &Buffer, answer: impl Fn(Cell, Cell) -> Result<T>) -> Result<Vec<T>> {
    let pairs = buffer.as_slice::<[[u32; 2]; 2]>().iter().enumerate();
    let answer = |(nth, [start, goal]): (usize, &[[u32; 2]; 2])| {
        answer(cell(start), cell(goal))
            .map_err(|error| Error::Invalid(format!("pair {nth}: {}", error.spelled(as_option))))
    };
    pairs.map(answer).collect()
}

pub fn pair(cell: Cell) -> Value {
    json!([cell.row, cell.col])
}

pub fn corners(path: &Path) -> Value {
    let numbers = path.corners().flat_map(|at| [at.row as u32, at.col as u32]);
    array(numbers.collect())
}

pub fn table<T: Pod>(rows: usize, cols: usize, value: impl Fn(Cell) -> T) -> Result<Value> {
    let mut data = Vec::new();
    thawbeam_core::grid::try_reserve(&mut data, rows * cols)?;
    for row in 0..rows {
        data.extend((0..cols).map(|col| value(Cell::new(row, col))));
    }
    Ok(json!({ "rows": rows, "cols": cols, "data": array(data) }))
}

pub fn mask(grid: &Grid) -> Result<Value> {
    table(grid.rows(), grid.cols(), |cell| u8::from(grid[cell]))
}

pub fn floats<T: Height>(heights: &Heights<T>) -> Result<Value> {
    let value = |cell| heights.get(cell).map_or(f64::NAN, T::to_f64);
    table(heights.rows(), heights.cols(), value)
}

pub fn counts(field: &Field) -> Result<Value> {
    let value = |cell| field.get(cell).map_or(f64::NAN, f64::from);
    table(field.rows(), field.cols(), value)
}
