//! Where chosen symbols stand: ends that may occur many times, and symbols with a price.

use crate::error::{Error, Result};
use crate::formats::fault;
use crate::grid::{Cell, Ends, Grid, GridBuilder, Heights, try_push};
use crate::text::describe;

/// The cells of one symbol.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(in crate::formats) struct Mark {
    pub symbol: char,
    /// The bits of its price, if it has one.
    pub price: Option<u64>,
    cells: Grid,
    /// Its first two cells, which tell none from one and from many.
    first: Vec<Cell>,
}

impl Mark {
    pub fn is_found(&self) -> bool {
        !self.first.is_empty()
    }

    pub fn ends(&self) -> Result<Ends> {
        match self.first[..] {
            [] => Err(nowhere(self.symbol)),
            [cell] => Ok(cell.into()),
            _ => Ok(self.cells.inverted()?.into_inverted().into()),
        }
    }
}

pub(in crate::formats) fn nowhere(end: char) -> Error {
    fault(format!("the end {} is nowhere on the map", describe(end)))
}

/// The price of each cell, which is 1 where its symbol has none. `None` if no symbol has one.
pub(in crate::formats) fn costs(marks: &[Mark]) -> Result<Option<Heights<'static, f64>>> {
    let priced = || {
        marks
            .iter()
            .filter_map(|mark| Some((&mark.cells, mark.price?)))
    };
    let Some((rows, cols)) = priced()
        .next()
        .map(|(cells, _)| (cells.rows(), cells.cols()))
    else {
        return Ok(None);
    };
    let mut costs = Vec::new();
    crate::grid::try_reserve(&mut costs, rows * cols)?;
    for row in 0..rows {
        costs.resize((row + 1) * cols, 1.0);
        for (cells, price) in priced() {
            for (cost, others) in costs[row * cols..].iter_mut().zip(cells.band_columns(row)) {
                if others >> (row % 8) & 1 == 0 {
                    *cost = f64::from_bits(price);
                }
            }
        }
    }
    Heights::new(rows, cols, costs).map(Some)
}

/// A [`Mark`] being read.
pub(super) struct MarkBuilder {
    pub symbol: char,
    price: Option<f64>,
    /// False at the symbol, since a new row is all true.
    others: GridBuilder,
    first: Vec<Cell>,
    /// Its columns in the line last scanned.
    columns: Vec<usize>,
}

impl MarkBuilder {
    pub fn new(symbol: char, price: Option<f64>) -> Result<Self> {
        Ok(Self {
            symbol,
            price,
            others: GridBuilder::new(0, None)?,
            first: Vec::new(),
            columns: Vec::new(),
        })
    }

    pub fn start(&mut self, cols: usize, expected_rows: Option<usize>) -> Result<()> {
        self.others = GridBuilder::new(cols, expected_rows)?;
        Ok(())
    }

    pub fn start_line(&mut self) {
        self.columns.clear();
    }

    pub fn note(&mut self, col: usize) -> Result<()> {
        try_push(&mut self.columns, col)
    }

    pub fn add_row(&mut self) -> Result<()> {
        let (row, cols) = (self.others.rows(), self.others.cols());
        let mut others = self.others.push_row()?;
        for col in self.columns.drain(..).filter(|&col| col < cols) {
            others.clear(col);
            if self.first.len() < 2 {
                self.first.push(Cell::new(row, col));
            }
        }
        Ok(())
    }

    /// The mark in the first `cols` columns, to which `crop` cuts a layer.
    pub fn finish(
        mut self,
        cols: usize,
        crop: impl Fn(GridBuilder) -> Result<Grid>,
    ) -> Result<Mark> {
        self.first.retain(|cell| cell.col < cols);
        Ok(Mark {
            symbol: self.symbol,
            price: self.price.map(f64::to_bits),
            cells: crop(self.others)?.into_inverted(),
            first: self.first,
        })
    }
}
