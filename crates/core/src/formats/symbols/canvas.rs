//! Turning lines of symbols into layers.

use super::legend::{END, Legend, OPEN, TURN, UNKNOWN};
use super::marks::{MarkBuilder, nowhere};
use crate::engine::Engine;
use crate::error::{Result, Warning};
use crate::formats::{Map, Reader};
use crate::grid::{Cell, Grid, GridBuilder, try_push, try_reserve};
use crate::hint::{Hinted, Setting};
use crate::text::{Line, describe, visible};

/// A map being drawn. Each line is first scanned, and then added if its length is right.
pub struct Canvas<'a> {
    reader: &'a Reader,
    engine: Engine,
    pub legend: Legend,
    /// The cells of the line last scanned.
    kinds: Vec<u8>,
    /// The union of the kinds of all lines.
    seen: u8,
    blocked: GridBuilder,
    turn_at: GridBuilder,
    ends: Vec<(char, Option<Cell>)>,
    marks: Vec<MarkBuilder>,
    /// The symbols named as walls that no line has had, each with whether one had it in the other case.
    absent: Vec<(char, bool)>,
}

impl<'a> Canvas<'a> {
    pub fn new(legend: Legend, reader: &'a Reader) -> Result<Self> {
        Ok(Self {
            reader,
            engine: Engine::current()?,
            legend,
            kinds: Vec::new(),
            seen: 0,
            absent: visible(reader.walls.as_deref().unwrap_or_default())
                .map(|wall| (wall, false))
                .collect(),
            blocked: GridBuilder::new(0, None)?,
            turn_at: GridBuilder::new(0, None)?,
            ends: visible(&reader.ends).map(|symbol| (symbol, None)).collect(),
            marks: (reader.marks.iter())
                .map(|&(symbol, price)| MarkBuilder::new(symbol, price))
                .collect::<Result<_>>()?,
        })
    }

    /// Fixes the width, before any row is added.
    pub fn start(&mut self, cols: usize, expected_rows: Option<usize>) -> Result<()> {
        self.blocked = GridBuilder::new(cols, expected_rows)?;
        self.turn_at = GridBuilder::new(cols, expected_rows)?;
        (self.marks.iter_mut()).try_for_each(|mark| mark.start(cols, expected_rows))
    }

    pub fn rows(&self) -> usize {
        self.blocked.rows()
    }

    /// Reads the next row from byte `start` to byte `end` of the line, and counts its cells.
    pub fn scan(&mut self, line: Line, start: usize, end: usize) -> Result<usize> {
        let bytes = &line.bytes[start..end];
        self.resize(bytes.len(), 0)?;
        let has = |symbol: char| {
            memchr::memmem::find(bytes, symbol.encode_utf8(&mut [0; 4]).as_bytes()).is_some()
        };
        self.absent.retain_mut(|(wall, has_twin)| {
            *has_twin = *has_twin || other_case(*wall).is_some_and(has);
            !has(*wall)
        });
        self.marks.iter_mut().for_each(MarkBuilder::start_line);
        let seen = self.engine.vectorize(
            #[inline(always)]
            || self.legend.translate(bytes, &mut self.kinds),
        );
        if seen & (END | UNKNOWN) == 0 {
            self.seen |= seen;
        } else {
            self.scan_symbols(line, start, end)?;
        }
        Ok(self.kinds.len())
    }

    fn resize(&mut self, len: usize, kind: u8) -> Result<()> {
        let more = len.saturating_sub(self.kinds.len());
        try_reserve(&mut self.kinds, more)?;
        self.kinds.resize(len, kind);
        Ok(())
    }

    fn scan_symbols(&mut self, line: Line, start: usize, end: usize) -> Result<()> {
        self.kinds.clear();
        for (offset, symbol) in line.text()[start..end].char_indices() {
            // Editors and phones put an ellipsis for three dots.
            let (symbol, cells) = match symbol {
                '…' if !self.legend.names(symbol) => ('.', 3),
                _ => (symbol, 1),
            };
            let kind = self.legend.kind(symbol);
            if kind & UNKNOWN != 0 {
                let or_digits = match symbol.is_ascii_digit() {
                    true => {
                        Hinted::from(", or make each digit a number with ") + Setting::on("digits")
                    }
                    false => Hinted::default(),
                };
                let (symbol, summary) = (describe(symbol), &self.legend.summary);
                let message = Hinted::from(format!(
                    "unknown symbol {symbol}: {summary}; name the walls with "
                )) + Setting::named("walls")
                    + ", and all else is open"
                    + or_digits;
                return Err(line.error(start + offset, message));
            }
            for _ in 0..cells {
                if kind & END != 0 {
                    self.place_end(symbol)
                        .map_err(|message| line.error(start + offset, message))?;
                    if let Some(mark) = self.marks.iter_mut().find(|mark| mark.symbol == symbol) {
                        mark.note(self.kinds.len())?;
                    }
                }
                try_push(&mut self.kinds, kind)?;
            }
            self.seen |= kind;
        }
        Ok(())
    }

    fn place_end(&mut self, symbol: char) -> Result<(), String> {
        let cell = Cell::new(self.rows(), self.kinds.len());
        for (_, place) in self.ends.iter_mut().filter(|end| end.0 == symbol) {
            if let Some(first) = place.replace(cell) {
                return Err(format!(
                    "{} is at both {first} and {cell}, but the symbol of an end must occur once",
                    describe(symbol)
                ));
            }
        }
        Ok(())
    }

    /// Adds the line last scanned, cut or padded to the width.
    pub fn add_row(&mut self) -> Result<()> {
        let cols = self.blocked.cols();
        self.reader
            .check_size(self.rows() as u64 + 1, cols as u64)?;
        self.resize(cols, 0)?;
        let kinds = &self.kinds[..];
        let mut blocked = self.blocked.push_row()?;
        let marked = self.reader.turn_at.is_some();
        let turn_at = marked.then(|| self.turn_at.push_row()).transpose()?;
        self.engine.vectorize(
            #[inline(always)]
            || {
                blocked.pack(kinds, |kind| kind & OPEN != 0);
                if let Some(mut turn_at) = turn_at {
                    turn_at.pack(kinds, |kind| kind & TURN == 0);
                }
            },
        );
        self.marks.iter_mut().try_for_each(MarkBuilder::add_row)
    }

    /// A warning if none of the named walls is on the map, or one is there only in the other case.
    fn unmatched_walls(&self) -> Option<Warning> {
        let named = visible(self.reader.walls.as_deref()?).count();
        let setting = Hinted::from(Setting::named("walls"));
        let message = match self.absent.iter().find(|wall| wall.1) {
            Some(&(wall, _)) => {
                let (twin, wall) = (describe(other_case(wall)?), describe(wall));
                setting
                    + format!(
                        " names {wall}, which matches no cell, while {twin} is read as another symbol"
                    )
            }
            None if named > 0 && self.absent.len() == named => setting + " matches no cell",
            None => return None,
        };
        Some(Warning::new(None, message))
    }

    /// The map of the first `cols` columns.
    pub fn finish(self, cols: usize, mut warnings: Vec<Warning>) -> Result<Map> {
        warnings.extend(self.unmatched_walls());
        let crop = |layer: GridBuilder| match layer.finish()? {
            grid if grid.cols() == cols => Ok(grid),
            grid => Grid::from_fn(grid.rows(), cols, |row, col| grid[(row, col)]),
        };
        let place = |&(symbol, cell): &(char, Option<Cell>)| {
            cell.filter(|cell| cell.col < cols)
                .ok_or_else(|| nowhere(symbol))
        };
        let marks = self.marks.into_iter().map(|mark| mark.finish(cols, crop));
        let marks = marks.collect::<Result<Vec<_>>>()?;
        for mark in marks.iter().filter(|mark| !mark.is_found()) {
            let message = format!("no cell is marked {}", describe(mark.symbol));
            warnings.push(Warning::new(None, message));
        }
        let turn_symbols = self.reader.turn_at.as_ref();
        if let Some(symbols) = turn_symbols.filter(|_| self.seen & TURN == 0) {
            let message = format!("no cell is marked {symbols:?}");
            warnings.push(Warning::new(None, message));
        }
        Ok(Map {
            ends: self.ends.iter().map(place).collect::<Result<_>>()?,
            blocked: crop(self.blocked)?,
            turn_at: turn_symbols.map(|_| crop(self.turn_at)).transpose()?,
            warnings,
            georeference: None,
            nodata: None,
            grades: Default::default(),
            marks,
        })
    }
}

fn other_case(symbol: char) -> Option<char> {
    let mut cases = symbol.to_lowercase().chain(symbol.to_uppercase());
    cases.find(|&other| other != symbol)
}

/// The byte offset of the character that is `cells` into the line, or else of its end.
pub(super) fn offset_of(line: Line, cells: usize) -> usize {
    let text = line.text();
    text.char_indices().nth(cells).map_or(text.len(), |at| at.0)
}
