//! Which maps are tried. The same seed gives the same maps.

mod costly;
mod families;
mod handmade;
mod small;
#[cfg(test)]
mod tests;

pub use families::Family;
pub use families::{largest, middling};
pub use handmade::{edges, samples};
pub use small::{chosen, mutated, random_map};

use crate::{Case, Result};
use thawbeam_core::puzzle::Puzzle;

/// A full set of tests for a judge, each with the name of its kind.
pub fn suite(puzzle: Puzzle, seed: u64) -> Result<Vec<(&'static str, Case)>> {
    let mut suite = Vec::new();
    let fixed = [
        ("sample", samples(puzzle)?),
        ("edge", edges(puzzle)?),
        ("small", chosen(puzzle, seed, 80)?),
    ];
    for (kind, cases) in fixed {
        suite.extend(cases.into_iter().map(|case| (kind, case)));
    }
    for family in middling(puzzle, seed, 10)
        .into_iter()
        .chain(largest(puzzle, seed, 32))
    {
        suite.extend(family.case()?.map(|case| (family.shape, case)));
    }
    let mut seen = std::collections::HashSet::new();
    suite.retain(|(_, case)| seen.insert(case.map.clone()));
    Ok(suite)
}
