//! Maps pasted as lists: `[[0,1],[2,3]]`, `["S..","..G"]` or `[["S","."],[".","G"]]`.

mod json;
mod start;

pub(super) use start::{start, wrapped_rows};

use super::numbers::{Edges, Row, Take, Value, digits};
use super::symbols::plain;
use super::{Map, Reader, Text, fault};
use crate::error::{Error, InputError, Result, Warning};
use crate::grid::try_reserve;
use crate::text::{Line, counted};
use json::{Json, Node};

/// A list of rows, which is held whole.
pub(super) struct List {
    json: Json,
    rows: Vec<Node>,
    /// Where each row starts in `json`.
    starts: Vec<usize>,
}

impl List {
    pub fn read(text: &mut Text, start: (u64, usize)) -> Result<Self> {
        let mut json = Json::read(text, start)?;
        let Node::List(mut rows) = json.parse()? else {
            unreachable!("the text is in brackets");
        };
        // Rows may stand one below the other, with no brackets round them all.
        let mut depth = 0;
        if let [Node::List(inner)] = &mut rows[..]
            && !json.had_no_brackets
            && !matches!(inner[..], [] | [Node::Number(_), ..])
        {
            (rows, depth) = (std::mem::take(inner), 1);
        }
        if rows.iter().all(|row| cells(row).is_empty()) {
            return Err(fault("there is no map: the list is empty"));
        }
        let starts = std::mem::take(&mut json.starts[depth]);
        Ok(Self { json, rows, starts })
    }

    /// Whether each cell is a number, in quotes or not, and is not meant as a symbol.
    pub fn holds_numbers(&self, reader: &Reader) -> bool {
        let cells = || self.rows.iter().flat_map(cells);
        let digits_are_symbols =
            reader.walls.is_some() || ('0'..='9').any(|digit| reader.names(digit));
        let is_drawn = |row: &Node| {
            matches!(self::cells(row), [Node::Text(_)]) || matches!(row, Node::Symbol(_))
        };
        !self.rows.iter().any(is_drawn)
            && cells().all(|cell| number(cell).is_some())
            && !(digits_are_symbols && cells().all(|cell| symbol(cell).is_some()))
    }

    /// The rows of a list that [`Self::holds_numbers`].
    pub fn each_row(mut self, heights: bool, take: Take) -> Result<Vec<Warning>> {
        let (mut row, mut width) = (Row::default(), Width::default());
        let mut edges = Edges::default();
        self.for_each(&mut |cells| {
            row.clear();
            for (col, value) in cells.iter().filter_map(number).enumerate() {
                match value {
                    Value::Missing if !heights => {
                        return Err(in_cell(
                            col,
                            "this is neither open nor a wall: write 0 or 1",
                        ));
                    }
                    Value::OutOfRange => {
                        return Err(in_cell(col, "this is past the range of a 64-bit float"));
                    }
                    value => row.push(value)?,
                }
            }
            width.check(cells.len())?;
            edges.note(0, &row.values);
            take(&row)
        })?;
        let points = edges
            .are_points(heights)
            .then(|| Warning::new(None, Edges::POINTS));
        self.json.warnings.extend(points);
        Ok(self.json.warnings)
    }

    /// The rows, with each digit as a cell.
    pub fn each_row_of_digits(self, take: Take) -> Result<Vec<Warning>> {
        let (mut row, mut width, mut bytes) = (Row::default(), Width::default(), Vec::new());
        self.for_each(&mut |cells| {
            digits::parse(drawn(cells, &mut bytes)?, &mut row)?;
            width.check(row.values.len())?;
            take(&row)
        })?;
        Ok(self.json.warnings)
    }

    /// The rows as those of a text map.
    pub fn read_symbols(self, reader: &Reader) -> Result<Map> {
        let (mut canvas, mut width, mut bytes) =
            (plain::canvas(reader)?, Width::default(), Vec::new());
        self.for_each(&mut |cells| {
            let line = drawn(cells, &mut bytes)?;
            let cols = canvas.scan(line, 0, line.bytes.len())?;
            width.check(cols)?;
            if canvas.rows() == 0 {
                canvas.start(cols, Some(self.rows.len()))?;
            }
            canvas.add_row()
        })?;
        canvas.finish(width.0.unwrap_or(0), self.json.warnings)
    }

    /// Gives `take` the cells of each row, and moves its errors to where that row stands in the file.
    fn for_each(&self, take: &mut dyn FnMut(&[Node]) -> Result<()>) -> Result<()> {
        for (nth, (row, &start)) in self.rows.iter().zip(&self.starts).enumerate() {
            take(cells(row)).map_err(|error| match error {
                Error::Input(error) => {
                    let cell = error
                        .column()
                        .map(|column| format!("at ({nth}, {}): ", column - 1));
                    self.json
                        .place(start)
                        .saying(cell.unwrap_or_default())
                        .adding(error.hinted().clone())
                }
                error => error,
            })?;
        }
        Ok(())
    }
}

/// The cells of the first row, which every other must have too.
#[derive(Default)]
struct Width(Option<usize>);

impl Width {
    fn check(&mut self, found: usize) -> Result<()> {
        match *self.0.get_or_insert(found) {
            first if first == found => Ok(()),
            first => Err(fault(format!(
                "this row has {}, but the first has {first}",
                counted(found as u64, "cell")
            ))),
        }
    }
}

fn cells(row: &Node) -> &[Node] {
    match row {
        Node::List(cells) => cells,
        _ => std::slice::from_ref(row),
    }
}

fn number(cell: &Node) -> Option<Value> {
    match cell {
        Node::Number(value) => Some(*value),
        Node::Symbol(symbol) => Some(Value::Integer(symbol.to_digit(10)?.into())),
        Node::Text(text) => Value::of(text.as_bytes()),
        Node::List(_) => None,
    }
}

fn symbol(cell: &Node) -> Option<char> {
    match *cell {
        Node::Symbol(symbol) => Some(symbol),
        Node::Number(Value::Integer(digit)) => char::from_digit(digit.try_into().ok()?, 10),
        _ => None,
    }
}

/// The row as a line of a text map, in `bytes`.
fn drawn<'a>(cells: &[Node], bytes: &'a mut Vec<u8>) -> Result<Line<'a>> {
    bytes.clear();
    for (col, cell) in cells.iter().enumerate() {
        let mut buffer = [0; 4];
        let piece: &str = match (cell, symbol(cell)) {
            (Node::Text(row), _) if cells.len() == 1 => row,
            (_, Some(symbol)) => symbol.encode_utf8(&mut buffer),
            _ => return Err(in_cell(col, "a cell among symbols must be one character")),
        };
        try_reserve(bytes, piece.len())?;
        bytes.extend(piece.bytes());
    }
    Ok(Line { number: 1, bytes })
}

fn in_cell(col: usize, message: &str) -> Error {
    InputError::at(1, col as u64 + 1, message).into()
}
