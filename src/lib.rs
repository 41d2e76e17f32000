//! Exact answers to two questions on a grid, at about the speed of reading it.
//!
//! Cells are always (row, column), from 0, from the top left.

#[cfg(feature = "cli")]
mod cli;
#[cfg(feature = "draw")]
pub mod draw;
#[cfg(feature = "formats")]
pub mod formats;
pub mod puzzle;

pub use thawbeam_core::Georeference;
pub use thawbeam_core::{
    Border, Cell, Direction, Ends, Field, Grid, Heading, Height, Heights, Path,
};
pub use thawbeam_core::{Error, InputError, Result, Warning, set_threads};

pub use thawbeam_core::{Flood, FloodQuery, PreparedFlood, fill_depressions, flood, flood_level};
pub use thawbeam_core::{PreparedThaw, Thaw, ThawQuery, meeting_day, melt_days, thaw};

pub use thawbeam_core::{
    Clearance, Objective, Plan, Route, RouteOptions, RouteQuery, Router, route,
};
pub use thawbeam_core::{fewest_turns, turn_counts};

/// The command's entry, and hooks for the project's fuzzers and benchmarks. Not promised.
#[doc(hidden)]
pub mod internal {
    #[cfg(feature = "cli")]
    pub use crate::cli::run;
    #[cfg(feature = "formats")]
    pub use thawbeam_core::formats::pairs::Pairs;
    #[cfg(feature = "cli")]
    pub use thawbeam_core::generate::{Recipe, Shape};
}

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
#[doc = include_str!("../docs/library.md")]
struct ManualExamples;
