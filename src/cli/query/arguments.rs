//! The arguments that the three commands share.

use std::path::PathBuf;

use clap::Args;
use clap::builder::{PathBufValueParser, TypedValueParser};
use thawbeam_core::formats::write::RasterFormat;

use super::end::End;
use crate::Cell;
use crate::cli::pictures::PictureArgs;
use crate::cli::reading::TableArgs;
use crate::cli::report::Failure;

#[derive(Args)]
#[group(skip)]
pub(in crate::cli) struct QueryArgs {
    /// The map; - for standard input. Its format is told from its content
    #[arg(value_name = "MAP", required = true)]
    pub map: Option<PathBuf>,
    /// The start: ROW,COL from 0 at the top left, a symbol of a text map, or top, bottom, left,
    /// right or edge. Repeat it to start from the best of several
    #[arg(long, alias = "start", value_name = "A", allow_hyphen_values = true)]
    #[arg(required_unless_present = "queries")]
    pub(super) from: Vec<End>,
    /// The goal, in the same way. Without it, --output, --show and --picture give every cell's answer
    #[arg(long, alias = "goal", value_name = "B", allow_hyphen_values = true)]
    #[arg(required_unless_present_any = ["queries", "output", "drawing"])]
    pub(super) to: Vec<End>,
    /// Answer every pair in FILE: a MovingAI .scen, or lines of ROW COL ROW COL
    #[arg(long, value_name = "FILE", conflicts_with_all = ["from", "to", "drawing", "output"])]
    pub(super) queries: Option<PathBuf>,
    /// Let cells that touch at a corner be neighbours
    #[arg(long)]
    pub diagonals: bool,
    /// Ends and pairs are X,Y in the coordinates of a GeoTIFF, .asc or ROS map
    #[arg(long)]
    pub world: bool,
    /// Write every cell's answer as .tif, .npy, .asc or .csv; with --to, the route as .geojson
    #[arg(long, value_name = "FILE", value_parser = PathBufValueParser::new().try_map(Output::new))]
    pub(super) output: Option<Output>,
    /// Print a line of JSON for each pair
    #[arg(long)]
    pub json: bool,
    /// Leave out the route, and give the numbers alone
    #[arg(long, conflicts_with_all = ["drawing", "output"])]
    pub no_path: bool,
    #[command(flatten)]
    pub tables: TableArgs,
    #[command(flatten)]
    pub(super) pictures: PictureArgs,
}

#[derive(Clone)]
pub(super) struct Output {
    pub file: PathBuf,
    /// `None` for GeoJSON.
    pub raster: Option<RasterFormat>,
}

impl Output {
    fn new(file: PathBuf) -> Result<Self, &'static str> {
        let raster = RasterFormat::of(&file);
        let extension = file.extension().unwrap_or_default();
        match raster.is_some() || extension.eq_ignore_ascii_case("geojson") {
            true => Ok(Self { file, raster }),
            false => Err("the name must end in .tif, .npy, .asc, .csv or .geojson"),
        }
    }
}

impl QueryArgs {
    /// Refuses the mistakes that take several arguments to see.
    pub(super) fn check(&self) -> Result<(), Failure> {
        for (flag, ends) in [("--from", &self.from), ("--to", &self.to)] {
            for end in ends.iter().filter(|_| !self.world) {
                if let End::Pair {
                    point: [x, y],
                    cell: Err(why),
                } = end
                {
                    return Err(Failure::usage(format!(
                        "{flag} {x},{y}: {why}; for X,Y in the map's own coordinates, pass --world"
                    )));
                }
            }
        }
        match self.output.as_ref().map(|output| output.raster) {
            Some(Some(_)) if !self.to.is_empty() => Err(Failure::usage(
                "this --output holds every cell's answer: leave out --to, or write the route as .geojson",
            )),
            Some(None) if self.to.is_empty() => Err(Failure::usage(
                "this --output holds a route: give --to, or write every cell's answer as .tif, .npy, .asc or .csv",
            )),
            _ => Ok(()),
        }
    }

    /// The start and the goal, where each is plainly one cell.
    pub(super) fn cells(&self) -> [Option<Cell>; 2] {
        [&self.from, &self.to].map(|ends| match ends[..] {
            [End::Pair { cell, .. }] if !self.world => cell.ok(),
            _ => None,
        })
    }

    /// The symbols among the ends.
    pub(super) fn symbols(&self) -> impl Iterator<Item = char> {
        self.from
            .iter()
            .chain(&self.to)
            .filter_map(|end| match end {
                End::Symbol(symbol) => Some(*symbol),
                _ => None,
            })
    }
}
