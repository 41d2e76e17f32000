//! Tables of numbers, as programs and spreadsheets write them.

use super::doubts::Edges;
use super::field::Separator;
use super::labels::Margins;
use super::row::Parser;
use super::thousands::{Thousands, split_number};
use super::{Take, digits, sniff};
use crate::error::{Error, InputError, Result, Warning};
use crate::formats::text::{is_blank, is_empty_row};
use crate::formats::{Reader, Text, fault};
use crate::hint::{Hinted, Setting};
use crate::text::{Line, counted, quoted};

pub fn each_row(
    text: &mut Text,
    reader: &Reader,
    heights: bool,
    take: Take,
) -> Result<Vec<Warning>> {
    let separator = sniff::separator(text);
    let margins = Margins::find(text, separator, reader.labels);
    // What the opening shows may be the cause of a later error too.
    let digits = digits::doubt(text).filter(|_| reader.labels.is_none());
    let doubt = digits.or_else(|| split_number(text, margins.above, separator));
    let decimal_comma = matches!(separator, Separator::Semicolon | Separator::Tab);
    let mut table = Table {
        separator,
        heights,
        parser: Parser::new(separator, decimal_comma, heights)?,
        rows: 0,
        cols: 0,
        first_line: 0,
        gap: None,
        last_filled: 0,
        oddities: Default::default(),
        edges: Edges::default(),
        thousands: Thousands::default(),
        margins,
    };
    while let Some(line) = text.next()? {
        table.take(line, take).map_err(|error| match &doubt {
            Some(doubt) => error.adding(Hinted::from("; ") + doubt.hinted().clone()),
            None => error,
        })?;
    }
    table.finish(reader, doubt)
}

/// What gets one warning, at its first line.
#[derive(Clone, Copy)]
enum Oddity {
    BlankLine,
    EmptyRow,
    Comment,
    LastField,
}

struct Table {
    separator: Separator,
    heights: bool,
    margins: Margins,
    parser: Parser,
    rows: usize,
    cols: usize,
    first_line: u64,
    /// The first blank line since the last row.
    gap: Option<u64>,
    /// The most columns that a row fills, counted to its last value.
    last_filled: usize,
    oddities: [Option<Warning>; 4],
    edges: Edges,
    thousands: Thousands,
}

impl Table {
    fn take(&mut self, mut line: Line, take: Take) -> Result<()> {
        if !self.is_row(line) {
            return Ok(());
        }
        if let Some(gap) = self.gap.take().filter(|_| self.rows > 0) {
            if self.cols == 1 {
                let message = "this blank line may be an empty field: delete it, or write a value";
                return Err(InputError::at(gap, 1, message).into());
            }
            self.warn(
                Oddity::BlankLine,
                gap,
                "skipped blank lines between rows, and read it all as one table",
            );
        }
        if !self.heights {
            line = self.without_last_separator(line);
        }
        let start = match self.margins.index {
            true => self.separator.field(line.bytes, 0).1,
            false => Some(0),
        };
        let start = start.ok_or_else(|| line.error(0, "this row has an index, but no cells"))?;
        let row = match self.parser.parse(line, start) {
            Ok(row) => row,
            Err(error) => return Err(self.margins.explain(error, line, self.separator, self.rows)),
        };
        let found = row.values.len();
        if self.rows == 0 {
            (self.cols, self.first_line) = (found, line.number);
        }
        if found != self.cols {
            return Err(self.ragged(line, start, found));
        }
        self.rows += 1;
        let filled = row.values[self.last_filled..]
            .iter()
            .rposition(|value| !value.is_nan());
        self.last_filled += filled.map_or(0, |last| last + 1);
        self.edges.note(line.number, &row.values);
        self.thousands.note(line, start, self.separator, row);
        take(row)
    }

    /// Tells a row from what is skipped, and takes note of that.
    fn is_row(&mut self, line: Line) -> bool {
        if sniff::is_comment(line.bytes) {
            // NumPy's remarks stand above the table.
            if self.rows > 0 || sniff::may_be_row(line.bytes) {
                let message = || {
                    format!(
                        "skipped {} as a comment, like any other line that starts so",
                        quoted(line.bytes)
                    )
                };
                self.oddities[Oddity::Comment as usize]
                    .get_or_insert_with(|| Warning::new(line.number, message()));
            }
            return false;
        }
        let is_margin = line.number <= self.margins.above;
        if !is_empty_row(line.bytes) {
            return !is_margin;
        }
        let has_fields = !is_blank(line.bytes)
            || self.separator == Separator::Tab && line.bytes.contains(&b'\t');
        if has_fields && self.heights && !is_margin {
            return true;
        }
        if has_fields && !(is_margin && self.margins.is_told) {
            self.warn(
                Oddity::EmptyRow,
                line.number,
                "skipped rows of empty fields",
            );
        } else {
            self.gap.get_or_insert(line.number);
        }
        false
    }

    /// Walls have no missing cells, so a separator at the end of a row starts no field.
    fn without_last_separator<'a>(&mut self, line: Line<'a>) -> Line<'a> {
        let mut bytes = line.bytes.trim_ascii_end();
        while let Some(rest) = bytes.strip_suffix(&[self.separator as u8]) {
            self.warn(
                Oddity::LastField,
                line.number,
                "skipped empty fields at the end of rows",
            );
            bytes = rest.trim_ascii_end();
        }
        Line { bytes, ..line }
    }

    fn warn(&mut self, oddity: Oddity, line: u64, message: &str) {
        self.oddities[oddity as usize].get_or_insert_with(|| Warning::new(line, message));
    }

    fn ragged(&self, line: Line, start: usize, found: usize) -> Error {
        let (found, first_line, cols) =
            (counted(found as u64, "field"), self.first_line, self.cols);
        let mut message = Hinted::from(format!(
            "this row has {found}, but line {first_line} has {cols}"
        ));
        if self.oddities[Oddity::LastField as usize].is_some() {
            message = message + "; an empty field is no cell: write 0 for an open one";
        } else if self.rows == 1 {
            let labels = if self.margins.index { "both" } else { "header" };
            message = message
                + "; if that line is no row, skip it with "
                + Setting::word("labels", labels);
        }
        let next = |at: usize, _| self.separator.field(line.bytes, at).1;
        line.error(
            (0..cols).try_fold(start, next).unwrap_or(line.bytes.len()),
            message,
        )
    }

    fn finish(mut self, reader: &Reader, doubt: Option<Warning>) -> Result<Vec<Warning>> {
        if self.rows == 0 {
            return Err(fault("there is no map: the input has no row of numbers"));
        }
        if self.heights && self.rows > 1 && self.cols > 1 && self.last_filled + 1 == self.cols {
            let message = "the last column is empty, as after a separator at the end of each row, and is read as no-data";
            self.warn(Oddity::LastField, self.first_line, message);
        }
        let mut warnings = std::mem::take(&mut self.margins.warnings);
        if reader.labels.is_none() {
            warnings.extend(self.edges.doubts(&self.margins, self.heights)?);
        }
        warnings.extend(self.oddities.into_iter().flatten().chain(doubt));
        // Among walls, any reading of such a number blocks.
        warnings.extend(
            self.thousands
                .warning(self.separator)
                .filter(|_| self.heights),
        );
        Ok(warnings)
    }
}
