//! The rows of the map itself, where nothing is forgiven.

use super::header::{Header, too_large};
use super::scan::Cells;
use super::symbols::{Fault, SeenSymbols, owners};
use crate::engine::Engine;
use crate::error::{Error, InputError, Result};
use crate::grid::GridBuilder;
use crate::puzzle::{Map, Puzzle};
use crate::text::{Line, counted, describe};

/// A map whose first row is known.
pub(super) struct Rows {
    engine: Engine,
    header: Option<Header>,
    pub expected_rows: Option<usize>,
    seen: SeenSymbols,
    blocked: GridBuilder,
    not_sites: GridBuilder,
    /// Places that a later error may have to point back at.
    first_row: [InputError; 2],
    first_end: Option<InputError>,
    pub last_line: u64,
}

impl Rows {
    /// Starts a map with `row`, which is the content of `line`.
    pub fn begin(
        engine: Engine,
        puzzle: Option<Puzzle>,
        header: Option<Header>,
        line: Line<'_>,
        row: &Cells<'_>,
    ) -> Result<Self> {
        let cols = row.len();
        let expected_rows = header.as_ref().and_then(|header| header.rows_for(cols));
        let start = row.locate(line, 0).0;
        let builder =
            || GridBuilder::new(cols, expected_rows).map_err(|error| located(error, &start));
        let mut rows = Self {
            engine,
            header,
            expected_rows,
            seen: SeenSymbols::new(puzzle),
            blocked: builder()?,
            not_sites: builder()?,
            first_row: [start, row.locate(line, cols).0],
            first_end: None,
            last_line: line.number,
        };
        rows.push(line, row)?;
        match (&rows.header, row.odd_gap) {
            (Some(header), _) if expected_rows.is_none() => {
                let nearest = header.sides.into_iter().min_by_key(|side| side.abs_diff(cols));
                let meant = header.cols_for(&rows.seen.candidates).or(nearest);
                Err(wrong_width(line, row, meant.unwrap_or(cols), "the header gives"))
            }
            (None, Some(offset)) => Err(line.error(
                offset,
                "a cell may be missing in this gap: write an open cell as '.', or add a header with the size",
            )),
            _ => Ok(rows),
        }
    }

    pub fn rows(&self) -> usize {
        self.blocked.rows()
    }

    pub fn cols(&self) -> usize {
        self.blocked.cols()
    }

    /// Whether the header promises more rows.
    pub fn is_short(&self) -> bool {
        self.expected_rows.is_some_and(|rows| self.rows() < rows)
    }

    /// Whether the map could end here.
    pub fn is_complete(&self) -> bool {
        !self.is_short() && self.seen.ends.len() == 2
    }

    /// Whether a row is due, and `cells` is one with nothing new in it, ready to [`Self::pack`].
    #[inline(always)]
    pub fn expects(&self, cells: &[u8]) -> bool {
        cells.len() == self.cols()
            && self.expected_rows != Some(self.rows())
            && self.seen.is_familiar(cells)
    }

    /// Adds any row, or says what is wrong with it.
    pub fn push(&mut self, line: Line<'_>, row: &Cells<'_>) -> Result<()> {
        if self.expected_rows == Some(self.rows()) {
            let promised = counted(self.rows() as u64, "row");
            let message =
                format!("this is a row too many, or a second map: the header gives {promised}");
            return Err(row.locate(line, 0).0.saying(message));
        }
        let index = self.rows();
        let admitted = self.engine.vectorize(
            #[inline(always)]
            || self.seen.admit_row(index, &row.cells),
        );
        if let Err((col, fault)) = admitted {
            let (place, character) = row.locate(line, col);
            return Err(place.saying(self.explain(fault, character)));
        }
        if let (None, Some(end)) = (&self.first_end, self.seen.ends.first()) {
            self.first_end = Some(row.locate(line, end.col).0);
        }
        if row.len() != self.cols() {
            return Err(self.uneven(line, row));
        }
        self.engine.vectorize(
            #[inline(always)]
            || self.pack(line, &row.cells),
        )
    }

    #[inline(always)]
    pub fn pack(&mut self, line: Line<'_>, cells: &[u8]) -> Result<()> {
        let here = |error| located(error, &InputError::at(line.number, 1, ""));
        self.seen
            .pack_blocked(self.blocked.push_row().map_err(here)?, cells);
        if self.seen.has_sites() {
            while self.not_sites.rows() + 1 < self.blocked.rows() {
                self.not_sites.push_row()?;
            }
            SeenSymbols::pack_sites(self.not_sites.push_row()?, cells);
        }
        self.last_line = line.number;
        Ok(())
    }

    fn explain(&self, fault: Fault, character: char) -> String {
        let (symbol, candidates) = (describe(character), &self.seen.candidates);
        match (fault, self.seen.narrowed_by) {
            (Fault::Unknown, _) => format!("{symbol} is not a map symbol: {}", legend(candidates)),
            (Fault::OtherPuzzle, None) => {
                format!(
                    "{symbol} is a symbol of another puzzle: {}",
                    legend(candidates)
                )
            }
            (Fault::OtherPuzzle, Some(narrowed_by)) => format!(
                "the map mixes two puzzles: {symbol} belongs to {}, but an earlier {} to {}",
                owner_names(character.to_ascii_uppercase() as u8),
                describe(narrowed_by.into()),
                owner_names(narrowed_by)
            ),
            (Fault::ThirdEnd, _) => {
                format!("this is a third {symbol}, but a map has exactly two ends")
            }
        }
    }

    fn uneven(&self, line: Line<'_>, row: &Cells<'_>) -> Error {
        let Some(header) = &self.header else {
            return wrong_width(line, row, self.cols(), "the first row has");
        };
        match header.cols_for(&self.seen.candidates) {
            // The first row only passed as that of a swapped header.
            Some(cols) if self.rows() == 1 && cols == row.len() => {
                self.first_row[1].saying(width_message(self.cols(), cols, "the header gives"))
            }
            Some(cols) if cols == self.cols() => wrong_width(line, row, cols, "the header gives"),
            _ => wrong_width(line, row, self.cols(), "the first row has"),
        }
    }

    pub fn finish(self) -> Result<Map> {
        if let (Some(header), Some(expected)) = (&self.header, self.expected_rows)
            && self.is_short()
        {
            return Err(header.place.saying(format!(
                "the header gives {expected} rows, but the map ends after {}, at line {}",
                counted(self.rows() as u64, "row"),
                self.last_line
            )));
        }
        let names = self
            .seen
            .candidates
            .iter()
            .map(|puzzle| describe(puzzle.symbols().end.into()));
        let end = names.collect::<Vec<_>>().join(" or ");
        let (blocked, not_sites) = (self.blocked.finish()?, self.not_sites.finish()?);
        let Some(mut map) = self.seen.into_map(blocked, not_sites)? else {
            return Err(match self.first_end {
                Some(place) => {
                    place.saying(format!("this is the only {end}, but a map has two ends"))
                }
                None => self.first_row[0]
                    .saying(format!("a map has two ends, but this one has no {end}")),
            });
        };
        map.warnings
            .extend(self.header.and_then(|header| header.check_order(&map)));
        Ok(map)
    }
}

/// Gives a place to the error of a map that has grown past the limit.
#[cold]
fn located(error: Error, place: &InputError) -> Error {
    match error {
        Error::TooLarge { rows, cols, .. } => place.saying(too_large(rows.max(1), cols)),
        error => error,
    }
}

fn width_message(found: usize, expected: usize, source: &str) -> String {
    let fault = if found < expected { "short" } else { "long" };
    let found = counted(found as u64, "cell");
    format!("this row is too {fault}: it has {found}, but {source} {expected}")
}

fn wrong_width(line: Line<'_>, row: &Cells<'_>, expected: usize, source: &str) -> Error {
    let message = width_message(row.len(), expected, source);
    match row.odd_gap {
        Some(offset) if row.len() < expected => {
            line.error(offset, message + "; a blank is not a cell")
        }
        _ => row.locate(line, expected.min(row.len())).0.saying(message),
    }
}

fn owner_names(symbol: u8) -> String {
    let names: Vec<_> = owners(symbol).map(Puzzle::name).collect();
    names.join(" or ")
}

/// `laser has ".*C"`, and so on.
fn legend(puzzles: &[Puzzle]) -> String {
    let entry = |puzzle: &Puzzle| {
        let symbols: String = puzzle.symbols().iter().map(char::from).collect();
        format!("{puzzle} uses \"{symbols}\"")
    };
    puzzles.iter().map(entry).collect::<Vec<_>>().join(", ")
}
