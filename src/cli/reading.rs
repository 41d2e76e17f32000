//! The options that say how a map is read.

use clap::Args;
use clap::builder::{NonEmptyStringValueParser, PossibleValuesParser, TypedValueParser};

use super::report::as_flag;
use crate::formats::{Labels, Reader};

/// What any map may need.
#[derive(Args)]
#[group(skip)]
pub(super) struct TableArgs {
    /// In a number table, what holds labels and is no part of the map [default: inferred]
    #[arg(long, value_name = "WHAT", help_heading = "Reading the map")]
    #[arg(value_parser = PossibleValuesParser::new(["none", "header", "index", "both"]).try_map(|name| name.parse::<Labels>()))]
    labels: Option<Labels>,
    /// Each digit of a row is a number of its own, as Advent of Code writes heights
    #[arg(long, help_heading = "Reading the map")]
    digits: bool,
}

impl TableArgs {
    /// A reader with these settings, which names flags in its errors.
    pub fn reader(&self) -> Reader {
        let reader = Reader::new().spelling(as_flag).digits(self.digits);
        self.labels.into_iter().fold(reader, Reader::labels)
    }
}

/// How a file's content becomes open and blocked cells.
#[derive(Args)]
#[group(skip)]
#[command(next_help_heading = "Reading the map")]
pub(super) struct WallArgs {
    /// In a text map, these symbols block and all else is open [default: #*X@ block, . and space are open]
    #[arg(long, value_name = "CHARS", allow_hyphen_values = true, value_parser = NonEmptyStringValueParser::new())]
    walls: Option<String>,
    /// In a picture, brightness under N of 255 blocks [default: 210]
    #[arg(long, value_name = "N", value_parser = |text: &str| text.parse::<u8>().map_err(|_| "give a whole number from 0 to 255"))]
    threshold: Option<u8>,
    /// Swap open and blocked
    #[arg(long)]
    invert: bool,
}

impl WallArgs {
    pub fn is_given(&self) -> bool {
        self.walls.is_some() || self.threshold.is_some() || self.invert
    }

    pub fn apply(&self, reader: Reader) -> Reader {
        let walls = self.walls.as_deref();
        let reader = walls.into_iter().fold(reader, Reader::walls);
        let reader = self.threshold.into_iter().fold(reader, Reader::threshold);
        reader.invert(self.invert)
    }
}

/// How a file's content becomes heights or costs.
#[derive(Args)]
#[group(skip)]
#[command(next_help_heading = "Reading the map")]
pub(super) struct HeightArgs {
    /// This value is no-data too, besides what the file marks
    #[arg(long, value_name = "VALUE", allow_hyphen_values = true)]
    nodata: Option<f64>,
}

impl HeightArgs {
    pub fn is_given(&self) -> bool {
        self.nodata.is_some()
    }

    pub fn apply(&self, reader: Reader) -> Reader {
        self.nodata.into_iter().fold(reader, Reader::nodata)
    }
}
