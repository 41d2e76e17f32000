//! The maps that are always tried.

use itertools::Itertools;

use thawbeam_core::puzzle::Puzzle;

use crate::problem::Problem;
use crate::{Case, Result, TextMap};

pub fn samples(puzzle: Puzzle) -> Result<Vec<Case>> {
    cases(puzzle, Problem::of(puzzle).samples)
}

/// The least maps, and the smallest that shows each known mistake, in every rotation and reflection.
pub fn edges(puzzle: Puzzle) -> Result<Vec<Case>> {
    let problem = Problem::of(puzzle);
    let lessons = problem.lessons.iter().map(|&(_, sketch)| sketch);
    let cases = cases(puzzle, &[problem.edges, &Vec::from_iter(lessons)].concat())?;
    let turned = cases.iter().flat_map(Case::symmetries);
    Ok(turned.unique_by(|case| case.map.clone()).collect())
}

fn cases(puzzle: Puzzle, sketches: &[&str]) -> Result<Vec<Case>> {
    let cases = Case::all_of(sketches.iter().map(|rows| TextMap::sketch(puzzle, rows)))?;
    debug_assert_eq!(cases.len(), sketches.len(), "a sketch breaks the rules");
    Ok(cases)
}
