//! Internal to thawbeam: nothing here is promised.
//!
//! Checking other people's programs: search for a failure, shrink it, and say why it happens.

mod board;
mod diagnose;
mod examiner;
mod language;
mod messages;
mod mistakes;
mod models;
mod plan;
mod program;
mod report;
pub mod runner;
mod search;
mod shrink;
mod source;
mod words;

pub use board::{Board, Case};
pub use examiner::Verdict;
pub use language::{Language, MEGABYTE, limits, small_map_count};
pub use plan::suite;
pub use program::{Source, Subject};
pub use report::Report;
pub use words::Lang;

use diagnose::Finding;
use examiner::Examiner;
use program::Program;
use runner::{Limits, Runner};
use search::{Failure, Search, Tally};

use thawbeam_core::Result;
use thawbeam_core::puzzle::Puzzle;

pub struct Options {
    pub puzzle: Puzzle,
    pub limits: Limits,
    pub seed: u64,
    pub small_maps: usize,
    /// The user's own cases, which are tried first.
    pub cases: Vec<Case>,
    /// How many runs may go side by side.
    pub workers: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stage {
    Building,
    Samples,
    Small,
    Largest,
    Sanitized,
    Shrinking,
    Diagnosing,
}

/// Hears of the stage, how many of its maps are done, and how many it has, if that is known.
pub type Progress<'a> = &'a (dyn Fn(Stage, usize, usize) + Sync);

/// What a check found.
pub struct Outcome {
    pub tally: Tally,
    pub conclusion: Conclusion,
}

pub enum Conclusion {
    Accepted,
    /// With the compiler's message.
    CompileError(String),
    Failed(Box<Counterexample>),
}

pub struct Counterexample {
    pub failure: Failure,
    /// The size of the map that failed first.
    pub first_size: (usize, usize),
    /// Slightly smaller sizes at which a large map passes.
    pub passing_sizes: Vec<(usize, usize)>,
    pub findings: Vec<Finding>,
}

impl Outcome {
    pub fn verdict(&self) -> Verdict {
        match &self.conclusion {
            Conclusion::Accepted => Verdict::Accepted,
            Conclusion::CompileError(_) => Verdict::CompileError,
            Conclusion::Failed(example) => example.failure.trial.verdict,
        }
    }
}

/// Builds the subject and judges it. An error means that it could not be checked.
pub fn check(
    subject: &Subject,
    options: &Options,
    runner: &dyn Runner,
    progress: Progress,
) -> Result<Outcome> {
    progress(Stage::Building, 0, 0);
    let retell = |message: &str| messages::retell(message, runner.scratch(), subject.source());
    let program = match Program::build(subject, runner)? {
        Ok(program) => program,
        Err(complaint) => {
            let conclusion = Conclusion::CompileError(retell(&complaint));
            return Ok(Outcome {
                tally: Tally::default(),
                conclusion,
            });
        }
    };
    let examiner = Examiner::new(runner, program, options.limits, options.workers)?;
    let mut search = Search::new(&examiner, progress);
    let Some(found) = search.run(options, subject.language())? else {
        return Ok(Outcome {
            tally: search.tally,
            conclusion: Conclusion::Accepted,
        });
    };

    progress(Stage::Shrinking, 0, 0);
    let mut failure = shrink::shrink(&examiner, &found, options.seed)?;
    let passing_sizes = shrink::passing_sizes(&examiner, &failure)?;
    progress(Stage::Diagnosing, 0, 0);
    let findings = diagnose::diagnose(&examiner, &failure, &passing_sizes, options.seed)?;
    failure.trial.run.stderr = retell(&failure.trial.run.stderr);
    let example = Counterexample {
        failure,
        first_size: found.case.board.size(),
        passing_sizes,
        findings,
    };
    Ok(Outcome {
        tally: search.tally,
        conclusion: Conclusion::Failed(Box::new(example)),
    })
}
