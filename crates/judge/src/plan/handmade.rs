//! The maps that are always tried.

use itertools::Itertools;

use crate::board::{Board, Case};
use thawbeam_core::Result;
use thawbeam_core::puzzle::Puzzle;

/// Plain maps, such as a statement would show.
pub(crate) fn samples(puzzle: Puzzle) -> Result<Vec<Case>> {
    let sketches: &[_] = match puzzle {
        Puzzle::Laser => &[
            "C..*../.*.*../.*..../.***.*/.....C",
            "...../.C*C./..*../*...*/.....",
        ],
        Puzzle::Mirrors => &[
            "*#****/*!.!.*/*..*.*/*!.!!*/*...!#/******",
            "*****/#.!.*/*.!!*/*!.!#/*****",
        ],
        _ => &[
            "L.XXXX./.XXXXXX/XXX.XXX/XXXXX.L",
            "..XXXXX/.LXXXXX/XXXXXXX/XXXXXXL/X.XXXX.",
        ],
    };
    cases(puzzle, sketches)
}

/// The least maps, and the smallest that shows each known mistake, in every rotation and reflection.
pub(crate) fn edges(puzzle: Puzzle) -> Result<Vec<Case>> {
    let sketches: &[_] = match puzzle {
        Puzzle::Laser => &[
            "CC",
            "C.C",
            ".CC",
            "C./*C",
            "C./.C",
            "C*C/...",
            "C.*/..C",
            "*C/../../C*",
        ],
        Puzzle::Mirrors => &[
            "##/..",
            "##/!!",
            "#!/*#",
            "#!#/.../...",
            "#!./.!#/...",
            "#../.../!!#",
            ".!#/.!!/.#.",
            ".#./#.!/.!!",
        ],
        _ => &[
            "LL",
            "L.L",
            "LXL",
            "LLX",
            "LXXL",
            "LX/XL",
            "LXXXL",
            "L.XL",
            "LXX/XXX/XXL",
        ],
    };
    let cases = cases(puzzle, sketches)?;
    let turned = cases.iter().flat_map(Case::symmetries);
    Ok(turned.unique_by(|case| case.board.clone()).collect())
}

fn cases(puzzle: Puzzle, sketches: &[&str]) -> Result<Vec<Case>> {
    let cases = Case::all_of(sketches.iter().map(|rows| Board::sketch(puzzle, rows)))?;
    debug_assert_eq!(cases.len(), sketches.len(), "a sketch breaks the rules");
    Ok(cases)
}
