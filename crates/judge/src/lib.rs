//! Internal to thawbeam: nothing here is promised.
//!
//! Checking other people's programs: search for a failure, shrink it, and say why it happens.
//! Files, processes and clocks are behind [`Runner`], so the same judge runs in a browser.

mod diagnose;
mod error;
mod examiner;
mod growth;
mod lessons;
mod message;
mod mistakes;
mod models;
mod outcome;
mod picture;
mod plan;
mod problem;
mod runner;
mod search;
mod shrink;
mod source;
mod stderr;
#[cfg(test)]
mod tests;
mod text_map;
mod toolchain;
#[cfg(unix)]
mod unix;

pub use diagnose::{Finding, Probe, Survey};
pub use error::{Error, Result};
pub use lessons::{Lesson, lessons};
pub use message::{Lang, Message};
pub use mistakes::{Explanation, Mistake};
pub use models::{Action, Step};
pub use outcome::{Conclusion, Counterexample, Event, Outcome, Stage, Verdict};
pub use plan::suite;
pub use runner::{Abilities, Built, Ending, Limits, MEGABYTE, OUTPUT_LIMIT, Program, Run, Runner};
pub use source::Source;
pub use text_map::{Case, TextMap};
pub use toolchain::Toolchain;

use std::ffi::OsString;

use thawbeam_core::puzzle::Puzzle;

use diagnose::Inquiry;
use examiner::Examiner;
use problem::Problem;
use search::Search;

/// What a check tries, and what it allows.
pub struct Options {
    pub puzzle: Puzzle,
    /// The language whose allowances the program gets.
    pub toolchain: Option<&'static Toolchain>,
    pub limits: Limits,
    pub seed: u64,
    pub small_maps: usize,
    pub large_maps: usize,
    /// The user's own cases, which are tried first.
    pub cases: Vec<Case>,
}

impl Options {
    /// The contest's limits with the language's allowances, and as many maps as suit its speed.
    pub fn new(puzzle: Puzzle, toolchain: Option<&'static Toolchain>) -> Self {
        let problem = Problem::of(puzzle);
        let pace = toolchain.map_or(toolchain::Pace::Unknown, |toolchain| toolchain.pace);
        Self {
            puzzle,
            toolchain,
            limits: toolchain.unwrap_or(&toolchain::C).limits(problem),
            seed: 1,
            small_maps: pace.small_maps(),
            large_maps: (problem.large_maps)(pace),
            cases: Vec::new(),
        }
    }
}

/// Hears how a check is getting on.
pub type Listener<'a> = &'a (dyn Fn(Event) + Sync);

/// The runner of this system's own processes, `workers` at a time. Once it is dropped, neither they
/// nor their files remain.
#[cfg_attr(not(unix), expect(unused_variables))]
pub fn system_runner(workers: usize) -> Result<Box<dyn Runner>> {
    #[cfg(unix)]
    return Ok(Box::new(unix::UnixRunner::new(workers)?));
    #[cfg(not(unix))]
    Err(Error(say!(
        "checking a program needs Linux or macOS: on Windows, do it inside WSL (`wsl --install`)",
        "프로그램 검사에는 Linux나 macOS가 필요합니다. Windows에서는 WSL(`wsl --install`) 안에서 실행하세요",
    )))
}

/// Builds a source and judges it.
pub fn check(
    source: &Source,
    runner: &dyn Runner,
    options: &Options,
    listener: Listener,
) -> Result<Outcome> {
    listener(Event::starting(Stage::Building));
    match runner.build(source)? {
        Built::Program(program) => judge(&*program, Some(source), runner, options, listener),
        Built::Rejected(complaint) => Ok(Outcome {
            conclusion: Conclusion::CompileError(complaint),
            ..Outcome::default()
        }),
    }
}

/// Judges a command that reads standard input.
pub fn check_command(
    command: &[OsString],
    runner: &dyn Runner,
    options: &Options,
    listener: Listener,
) -> Result<Outcome> {
    judge(&*runner.command(command)?, None, runner, options, listener)
}

fn judge(
    program: &dyn Program,
    source: Option<&Source>,
    runner: &dyn Runner,
    options: &Options,
    listener: Listener,
) -> Result<Outcome> {
    let examiner = Examiner::new(program, options.limits);
    let (mut outcome, found) = Search::new(&examiner, listener).run(options)?;
    let Some(found) = found else {
        return Ok(outcome);
    };

    listener(Event::starting(Stage::Shrinking));
    let failure = shrink::shrink(&examiner, &found, options.seed)?;
    let mut example = Counterexample {
        case: failure.case.clone(),
        verdict: failure.trial.verdict,
        run: failure.trial.run.clone(),
        first_size: found.first_size,
        passing_sizes: shrink::passing_sizes(&examiner, &failure)?,
        recipe: failure.family().and_then(plan::Family::recipe),
        findings: Vec::new(),
        survey: None,
    };
    example.run.stderr = program.retell(&example.run.stderr);
    outcome.conclusion = Conclusion::Failed(Box::new(example.clone()));
    listener(Event::Found(&outcome));

    listener(Event::starting(Stage::Diagnosing));
    let inquiry = Inquiry {
        examiner: &examiner,
        runner,
        source,
        found: &found,
        failure: &failure,
        passing_sizes: &example.passing_sizes,
        seed: options.seed,
    };
    (example.findings, example.survey) = inquiry.diagnose()?;
    outcome.conclusion = Conclusion::Failed(Box::new(example));
    Ok(outcome)
}
