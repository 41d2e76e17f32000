//! Solvers that are wrong on purpose, each in the way of some programs.
//!
//! They serve twice: a map on which one of them errs is worth trying, and a program that errs
//! exactly as one of them does has its mistake.

mod beam;
mod beam_search;
mod lake;
#[cfg(test)]
mod tests;

use super::board::Board;
use super::mistakes::Mistake;
use thawbeam_core::puzzle::Puzzle;

#[derive(Clone, Copy, Debug)]
pub(super) enum Model {
    Beam(beam::Beam),
    Lake(lake::Lake),
}

impl Model {
    /// Every model for the puzzle that has a mistake.
    pub fn all(puzzle: Puzzle) -> Vec<Self> {
        match puzzle {
            Puzzle::Swans => lake::Lake::all().map(Self::Lake).collect(),
            _ => beam::Beam::all(puzzle)
                .into_iter()
                .map(Self::Beam)
                .collect(),
        }
    }

    /// What is wrong with it. One mistake may hide another.
    pub fn mistakes(&self, puzzle: Puzzle) -> Vec<Mistake> {
        match self {
            Self::Beam(beam) => beam.mistakes(puzzle),
            Self::Lake(lake) => vec![lake.mistake()],
        }
    }

    /// What it prints for a small board, or `None` if it finds no answer. A program may then do anything.
    pub fn answer(&self, board: &Board) -> Option<i64> {
        match self {
            Self::Beam(beam) => beam_search::Search::run(beam, board)?.answer,
            Self::Lake(lake) => lake.answer(board),
        }
    }

    /// Where its search gives up the best route.
    pub fn lost_step(&self, board: &Board) -> Option<beam_search::Step> {
        match self {
            Self::Beam(beam) => beam_search::Search::run(beam, board)?.lost_step(),
            Self::Lake(_) => None,
        }
    }
}
