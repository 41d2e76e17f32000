//! `thawbeam._native`: the searches, for the Python package beside this crate.
//!
//! The package checks arguments, and wraps the plain tuples that come back. Every search runs
//! detached from the interpreter.

mod arrays;
mod batch;
mod ends;
mod errors;
mod files;
mod flood;
mod pictures;
mod places;
mod route;
mod thaw;

use pyo3::prelude::*;

#[pymodule]
mod _native {
    use std::ffi::OsString;
    use std::io::Write;

    use pyo3::prelude::*;

    #[pymodule_export]
    use crate::{
        arrays::Plane,
        batch::set_threads,
        files::{read_heights, read_walls, solve},
        flood::{PreparedFlood, flood, flood_level, flood_levels},
        pictures::{draw_flood, draw_flooded, draw_plan, draw_puzzle, draw_route, draw_thaw},
        places::{cell_at, in_cells},
        route::{Router, fewest_turns, turn_counts},
        thaw::{PreparedThaw, meeting_day, melt_days, thaw, thaw_days},
    };

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");

    /// Runs the command, and gives its exit status.
    #[pyfunction]
    fn run(py: Python<'_>, arguments: Vec<OsString>) -> u8 {
        py.detach(|| {
            let status = thawbeam::internal::run(arguments);
            // A Rust `main` does this on its way out, and ignores a failure too.
            let _ = std::io::stdout().flush();
            status
        })
    }
}
