//! Each mistake that has a model, shown at work on its smallest map.

use thawbeam_core::puzzle::Puzzle;

use crate::models::Model;
use crate::problem::Problem;
use crate::{Case, Mistake, Result, Step, TextMap};

pub struct Lesson {
    pub mistake: Mistake,
    pub case: Case,
    /// What a solver with this mistake alone prints, or `None` if it finds no answer.
    pub wrong_answer: Option<i64>,
    /// What that solver does, and what it does once it is mended.
    pub wrong: Vec<Step>,
    pub right: Vec<Step>,
}

/// The puzzle's lessons, the simplest first.
pub fn lessons(puzzle: Puzzle) -> Result<Vec<Lesson>> {
    let (models, mut lessons) = (Model::all(puzzle), Vec::new());
    for &(mistake, sketch) in Problem::of(puzzle).lessons {
        let Some(case) = Case::of(TextMap::sketch(puzzle, sketch))? else {
            continue;
        };
        let errs = |model: &&Model| model.answer(&case.map) != Some(case.expected as i64);
        let erring = models
            .iter()
            .filter(|model| model.mistakes(puzzle) == [mistake]);
        let erring = erring.filter(errs);
        // The models come plainest first, and a wrong number teaches more than none.
        let model = erring.min_by_key(|model| model.answer(&case.map).is_none());
        lessons.extend(model.map(|model| Lesson {
            mistake,
            wrong_answer: model.answer(&case.map),
            wrong: model.trace(&case.map),
            right: model.mended().trace(&case.map),
            case,
        }));
    }
    Ok(lessons)
}
