//! The line that gives a map's size.

use super::scan::words;
use crate::error::{InputError, Result, Warning};
use crate::grid::{Grid, Layout};
use crate::puzzle::{Map, Puzzle};
use crate::text::{Line, whole};

/// A size within the limits. Which number counts the rows is known only with the puzzle.
pub(super) struct Header {
    /// Equal, if the line has a single number.
    pub sides: [usize; 2],
    pub line: u64,
    pub place: InputError,
}

impl Header {
    /// `line` holds numbers alone.
    pub fn parse(line: Line<'_>) -> Result<Self> {
        let text = line.text();
        let mut sides = Vec::new();
        for (offset, word) in words(&text) {
            let side = whole(word.strip_prefix(b"+").unwrap_or(word));
            let word = &text[offset..offset + word.len()];
            let Some(side @ 1..) = side else {
                let message = format!("a map's size is a whole number from 1, but this is {word}");
                return Err(line.error(offset, message));
            };
            if sides.len() == 2 {
                return Err(line.error(
                    offset,
                    "a header has one or two numbers, but this is a third",
                ));
            }
            sides.push((side, word, offset));
        }
        let (first, last) = (sides[0], sides[sides.len() - 1]);
        let place = line.place(first.2);
        if Layout::check_size(first.0, last.0, Grid::MAX_CELLS).is_err() {
            return Err(place.saying(too_large(first.1, last.1)));
        }
        Ok(Self {
            sides: [first.0 as usize, last.0 as usize],
            line: line.number,
            place,
        })
    }

    /// The rows of a map this wide, whichever way round the numbers are.
    pub fn rows_for(&self, cols: usize) -> Option<usize> {
        match self.sides {
            [rows, other] | [other, rows] if other == cols => Some(rows),
            _ => None,
        }
    }

    /// The columns that the header means, if all `candidates` agree.
    pub fn cols_for(&self, candidates: &[Puzzle]) -> Option<usize> {
        let mut readings = candidates
            .iter()
            .map(|puzzle| puzzle.header_order(self.sides)[1]);
        readings
            .next()
            .filter(|&first| readings.all(|cols| cols == first))
    }

    /// A warning if the numbers fit `map` only the other way round.
    pub fn check_order(&self, map: &Map) -> Option<Warning> {
        let (puzzle, rows, cols) = (map.puzzle, map.blocked.rows(), map.blocked.cols());
        let first = puzzle.header_order(["rows", "columns"])[0];
        (puzzle.header_order(self.sides) != [rows, cols]).then(|| {
            let message = format!(
                "the header's numbers are swapped: {puzzle} gives the {first} first, so it should be \"{}\"",
                puzzle.header(rows, cols)
            );
            Warning::new(self.line, message)
        })
    }
}

pub(super) fn too_large(first: impl std::fmt::Display, second: impl std::fmt::Display) -> String {
    format!(
        "a map of {first} x {second} cells is too large: the limit is {} cells (65536 x 65536), and {} on a side",
        Grid::MAX_CELLS,
        Grid::MAX_SIDE
    )
}
