//! Rows in which each digit is a cell, as Advent of Code writes heights.

use super::Take;
use super::row::Row;
use crate::error::{InputError, Result, Warning};
use crate::formats::symbols::plain::{check_size_line, size};
use crate::formats::{Text, fault};
use crate::grid::try_reserve;
use crate::hint::{Hinted, Setting};
use crate::text::{Line, counted, describe};

pub fn each_row(text: &mut Text, take: Take) -> Result<Vec<Warning>> {
    let size = size_line(text);
    let (mut row, mut rows, mut first, mut last_line) = (Row::default(), 0, None, 0);
    while let Some(line) = text.next()? {
        if line.bytes.trim_ascii().is_empty() || size.is_some_and(|size| size.0 == line.number) {
            continue;
        }
        if rows > 0 && line.number > last_line + 1 {
            let message = format!(
                "this line is blank, but the map goes on at line {}",
                line.number
            );
            return Err(InputError::at(last_line + 1, 1, message).into());
        }
        parse(line, &mut row)?;
        let (number, cols) = *first.get_or_insert((line.number, row.values.len()));
        if row.values.len() != cols {
            let found = counted(row.values.len() as u64, "digit");
            let place = line.bytes.trim_ascii_end().len() - row.values.len().saturating_sub(cols);
            return Err(line.error(
                place,
                format!("this row has {found}, but line {number} has {cols}"),
            ));
        }
        take(&row)?;
        (rows, last_line) = (rows + 1, line.number);
    }
    let (_, cols) = first.ok_or_else(|| fault("there is no map: the input is empty"))?;
    size.map(|size| check_size_line(size, [rows, cols as u64]))
        .into_iter()
        .collect()
}

/// Fills `row` with the digits of a line.
pub(in crate::formats) fn parse(line: Line, row: &mut Row) -> Result<()> {
    let digits = line.bytes.trim_ascii();
    if !digits
        .iter()
        .fold(true, |all, byte| all & byte.is_ascii_digit())
    {
        let text = line.text();
        let rest = text
            .trim_start()
            .trim_start_matches(|symbol: char| symbol.is_ascii_digit());
        let symbol = describe(rest.chars().next().unwrap_or(' '));
        let message = Hinted::from(format!("{symbol} is not a digit, and with "))
            + Setting::on("digits")
            + " each character is a cell";
        return Err(line.error(text.len() - rest.len(), message));
    }
    row.values.clear();
    try_reserve(&mut row.values, digits.len())?;
    row.values
        .extend(digits.iter().map(|digit| f64::from(digit - b'0')));
    Ok(())
}

/// The line above the rows that gives their size, unless it could be one of them.
fn size_line(text: &Text) -> Option<(u64, [u64; 2])> {
    let mut lines = text.opening();
    let (first, second) = (lines.next()?, lines.next()?);
    let (sides, width) = (size(first.bytes)?, second.bytes.trim_ascii().len());
    let could_be_row =
        first.bytes.trim_ascii().len() == width && !first.bytes.trim_ascii().contains(&b' ');
    (sides.contains(&(width as u64)) && !could_be_row).then_some((first.number, sides))
}

/// A warning for a table that is one column of numbers of equal length.
pub(super) fn doubt(text: &Text) -> Option<Warning> {
    let rows: Vec<_> = text
        .opening()
        .skip(usize::from(size_line(text).is_some()))
        .collect();
    let width = rows.first()?.bytes.trim_ascii().len();
    let is_drawn = |row: &Line| {
        let row = row.bytes.trim_ascii();
        row.len() == width && row.iter().all(u8::is_ascii_digit)
    };
    // Two short numbers may well be a column.
    let is_long = width > 1 && width + rows.len() > 4 || width > 2;
    let message =
        Hinted::from("each row of digits is read as one number: if each digit is a cell, pass ")
            + Setting::on("digits");
    (is_long && rows.iter().all(is_drawn)).then(|| Warning::new(rows[0].number, message))
}
