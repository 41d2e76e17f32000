//! An end, as it is typed.

use std::str::FromStr;

use crate::{Border, Cell};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum End {
    /// Two numbers: a point with `--world`, and otherwise a cell if they can be one.
    Pair {
        point: [f64; 2],
        cell: Result<Cell, &'static str>,
    },
    Symbol(char),
    Border(Border),
}

impl FromStr for End {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        if let Ok(symbol) = text.trim_end_matches('\u{FE0F}').parse() {
            return Ok(Self::Symbol(symbol));
        }
        if let Ok(border) = text.parse() {
            return Ok(Self::Border(border));
        }
        // Brackets let a cell be pasted from an answer.
        let bare = (text.trim().trim_start_matches(['(', '['])).trim_end_matches([')', ']']);
        let (first, second) = bare.split_once(',').ok_or(
            "an end is ROW,COL such as 3,14, one symbol, or top, bottom, left, right or edge",
        )?;
        let (first, second) = (first.trim(), second.trim());
        let number = |text: &str| text.parse().ok().filter(|number: &f64| number.is_finite());
        let (x, y) = (number(first).zip(number(second)))
            .ok_or("ROW and COL are whole numbers, and with --world X and Y are any numbers")?;
        let cell = match (first.parse(), second.parse()) {
            (Ok(row), Ok(col)) => Ok(Cell::new(row, col)),
            _ if bare.contains('-') => {
                Err("that is off the map: rows and columns count from 0 at the top left")
            }
            _ => Err("ROW and COL are whole numbers, from 0 at the top left"),
        };
        let point = [x, y];
        Ok(Self::Pair { point, cell })
    }
}
