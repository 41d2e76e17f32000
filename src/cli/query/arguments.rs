//! The arguments that the three commands share.

use std::borrow::Cow;
use std::path::PathBuf;
use std::str::FromStr;

use clap::Args;

use crate::Cell;
use crate::cli::pictures::PictureArgs;
use crate::cli::reading::TableArgs;
use crate::formats::Reader;

#[derive(Args)]
#[group(skip)]
pub(in crate::cli) struct QueryArgs {
    /// The map; - for standard input. Its format is told from its content
    #[arg(value_name = "MAP")]
    pub(super) map: PathBuf,
    /// The start: ROW,COL from 0 at the top left, or a symbol that occurs once in a text map
    #[arg(
        long,
        alias = "start",
        value_name = "A",
        required_unless_present = "queries",
        allow_hyphen_values = true
    )]
    from: Option<End>,
    /// The goal, in the same way
    #[arg(
        long,
        alias = "goal",
        value_name = "B",
        required_unless_present = "queries",
        allow_hyphen_values = true
    )]
    to: Option<End>,
    /// Answer every pair in FILE: a MovingAI .scen, or lines of ROW COL ROW COL
    #[arg(long, value_name = "FILE", conflicts_with_all = ["from", "to", "drawing"])]
    pub(super) queries: Option<PathBuf>,
    /// Print a line of JSON for each pair
    #[arg(long)]
    pub json: bool,
    /// Leave out the route, and give the numbers alone
    #[arg(long, conflicts_with = "drawing")]
    pub no_path: bool,
    #[command(flatten)]
    tables: TableArgs,
    #[command(flatten)]
    pub(super) pictures: PictureArgs,
}

impl QueryArgs {
    pub(super) fn ends(&self) -> [Option<End>; 2] {
        [self.from, self.to]
    }

    pub(super) fn map_name(&self) -> Cow<'_, str> {
        self.map.to_string_lossy()
    }

    pub(super) fn reader(&self) -> Reader {
        let symbols: String = self
            .ends()
            .into_iter()
            .filter_map(|end| end?.symbol())
            .collect();
        self.tables.reader().ends(&symbols)
    }
}

#[derive(Clone, Copy)]
pub(super) enum End {
    Cell(Cell),
    Symbol(char),
}

impl End {
    pub fn cell(self) -> Option<Cell> {
        match self {
            Self::Cell(cell) => Some(cell),
            Self::Symbol(_) => None,
        }
    }

    fn symbol(self) -> Option<char> {
        match self {
            Self::Cell(_) => None,
            Self::Symbol(symbol) => Some(symbol),
        }
    }
}

impl FromStr for End {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        if let Ok(symbol) = text.trim_end_matches('\u{FE0F}').parse() {
            return Ok(Self::Symbol(symbol));
        }
        // Brackets let a cell be pasted from an answer.
        let bare = text
            .trim()
            .trim_start_matches(['(', '['])
            .trim_end_matches([')', ']']);
        let (row, col) = bare
            .split_once(',')
            .ok_or("an end is ROW,COL, such as 3,14, or one symbol")?;
        match (row.trim().parse(), col.trim().parse()) {
            (Ok(row), Ok(col)) => Ok(Self::Cell(Cell::new(row, col))),
            _ if bare.contains('-') => {
                Err("that is off the map: rows and columns count from 0 at the top left")
            }
            _ => Err("ROW and COL are whole numbers, from 0 at the top left"),
        }
    }
}
