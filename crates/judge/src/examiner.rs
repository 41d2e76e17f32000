//! Running the program on maps, several at a time, and judging what it does.

use std::collections::HashMap;
use std::io::{self, ErrorKind};
use std::path::PathBuf;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;
use std::{fs, thread};

use super::board::{Board, Case};
use super::language::MEGABYTE;
use super::messages;
use super::program::Program;
use super::runner::{Ending, Job, Limits, Run, Runner};
use thawbeam_core::{Error, Result};

/// The stack that a program usually gets.
pub(super) const USUAL_STACK: u64 = 8 * MEGABYTE;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    Accepted,
    WrongAnswer,
    TimeLimit,
    MemoryLimit,
    OutputLimit,
    RuntimeError,
    UndefinedBehaviour,
    CompileError,
}

impl Verdict {
    pub fn id(self) -> &'static str {
        match self {
            Self::Accepted => "accepted",
            Self::WrongAnswer => "wrong-answer",
            Self::TimeLimit => "time-limit",
            Self::MemoryLimit => "memory-limit",
            Self::OutputLimit => "output-limit",
            Self::RuntimeError => "runtime-error",
            Self::UndefinedBehaviour => "undefined-behaviour",
            Self::CompileError => "compile-error",
        }
    }

    pub fn is_over_budget(self) -> bool {
        matches!(self, Self::TimeLimit | Self::MemoryLimit)
    }
}

/// How to run the program.
#[derive(Clone, Copy, Debug)]
pub(super) enum Setting {
    Plain(Limits),
    /// Under the sanitizers, where nothing counts as a failure but their report.
    Sanitized,
}

/// One run, judged.
#[derive(Clone, Debug)]
pub struct Trial {
    pub verdict: Verdict,
    pub run: Run,
}

impl Trial {
    pub fn passed(&self) -> bool {
        self.verdict == Verdict::Accepted
    }

    /// Whether it was over the time limit by so little that another run may not be.
    pub fn is_borderline(&self, limits: Limits) -> bool {
        (limits.time..limits.time.mul_f64(1.2)).contains(&self.run.time)
    }

    pub fn reply(&self) -> Reply {
        let is_answer = matches!(self.verdict, Verdict::Accepted | Verdict::WrongAnswer);
        match self.run.stdout.trim().parse() {
            Ok(number) if is_answer => Reply::Number(number),
            _ => Reply::Nothing,
        }
    }
}

/// What a run said.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reply {
    Number(i64),
    /// It hung, crashed, or printed something else.
    Nothing,
}

impl Reply {
    pub fn is_right_for(self, case: &Case) -> bool {
        self == Self::Number(case.expected as i64)
    }
}

/// What the program has been seen to do.
#[derive(Default)]
pub(super) struct Log {
    /// The small cases, in the order in which their runs ended.
    pub small: Vec<(Case, Reply)>,
    places: HashMap<Board, usize>,
    /// The answers of all cases that passed, and of all that did not.
    pub passed: Vec<u64>,
    pub failed: Vec<u64>,
    slowest_small: Option<Duration>,
}

impl Log {
    pub fn has_tried(&self, board: &Board) -> bool {
        self.places.contains_key(board)
    }

    pub fn has_passed(&self, case: &Case) -> bool {
        let place = self.places.get(&case.board);
        place.is_some_and(|&place| self.small[place].1.is_right_for(case))
    }
}

pub(super) struct Examiner<'a> {
    runner: &'a dyn Runner,
    pub program: Program<'a>,
    pub limits: Limits,
    /// How many runs may go side by side.
    pub workers: usize,
    /// Scratch folders that no run is using.
    desks: Mutex<Vec<PathBuf>>,
    log: Mutex<Log>,
}

pub(super) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl<'a> Examiner<'a> {
    pub fn new(
        runner: &'a dyn Runner,
        program: Program<'a>,
        limits: Limits,
        workers: usize,
    ) -> Result<Self> {
        // Copies of a bare command would share its folder, and might trip over each other's files.
        let workers = program.source.map_or(1, |_| workers);
        let mut desks = Vec::new();
        for number in 0..workers {
            let desk = runner.scratch().join(format!("run-{number}"));
            fs::create_dir(&desk)?;
            if let Some(source) = program.source {
                // A script may look for its input beside itself.
                fs::write(desk.join(&source.stored_name), &source.text)?;
            }
            desks.push(desk);
        }
        Ok(Self {
            runner,
            program,
            limits,
            workers,
            desks: Mutex::new(desks),
            log: Mutex::default(),
        })
    }

    pub fn log(&self) -> MutexGuard<'_, Log> {
        lock(&self.log)
    }

    /// The contest's setting.
    pub fn official(&self) -> Setting {
        Setting::Plain(self.limits)
    }

    /// A setting that waits only some times as long as small maps have taken.
    pub fn impatient(&self) -> Setting {
        let usual = self.log().slowest_small;
        let time = usual.map_or(self.limits.time / 4, |usual| usual * 4);
        let time = time.max(Duration::from_millis(100)).min(self.limits.time);
        Setting::Plain(Limits {
            time,
            ..self.limits
        })
    }

    /// Runs one case, and remembers the outcome.
    pub fn try_case(&self, case: &Case, setting: Setting) -> Result<Trial> {
        let trial = self.try_text(&case.board.text(), case.expected, setting)?;
        let Setting::Plain(limits) = setting else {
            return Ok(trial);
        };
        let mut log = self.log();
        if trial.passed() {
            log.passed.push(case.expected);
        } else if limits.stack == self.limits.stack && !trial.verdict.is_over_budget() {
            log.failed.push(case.expected);
        }
        if case.board.is_small() {
            if !trial.verdict.is_over_budget() {
                log.slowest_small = log.slowest_small.max(Some(trial.run.time));
            }
            // A rerun overrules an earlier run.
            let end = log.small.len();
            let place = *log.places.entry(case.board.clone()).or_insert(end);
            log.small
                .splice(place..end.min(place + 1), [(case.clone(), trial.reply())]);
        }
        Ok(trial)
    }

    /// Runs the program on any text.
    pub fn try_text(&self, text: &str, expected: u64, setting: Setting) -> Result<Trial> {
        let (command, limits) = match (setting, &self.program.sanitized) {
            (Setting::Plain(limits), _) => (self.program.command(limits), limits),
            (Setting::Sanitized, command) => {
                let limits = Limits {
                    time: self.limits.time * 5,
                    memory: self.limits.memory * 4 + 1024 * MEGABYTE,
                    stack: 1024 * MEGABYTE,
                };
                (command.clone().unwrap_or_default(), limits)
            }
        };
        let desk = lock(&self.desks)
            .pop()
            .expect("there is a desk for each worker");
        let input = desk.join("input.txt");
        let job = Job {
            command: &command,
            folder: self.program.source.map(|_| &*desk),
            input: Some(&input),
            environment: self.program.environment(),
            limits,
        };
        // A new file, since some file systems flush one that is overwritten.
        let _ = fs::remove_file(&input);
        let run = fs::write(&input, text).map_err(Error::from);
        let run = run.and_then(|()| {
            self.runner
                .run(&job)
                .map_err(|error| cannot_start(&job, error))
        });
        lock(&self.desks).push(desk);
        let run = run?;
        let verdict = match setting {
            Setting::Plain(_) => verdict_on(&run, expected),
            Setting::Sanitized if messages::sanitizer_report(&run.stderr).is_some() => {
                Verdict::UndefinedBehaviour
            }
            Setting::Sanitized => Verdict::Accepted,
        };
        Ok(Trial { verdict, run })
    }

    /// Runs every case.
    pub fn try_all(&self, cases: &[Case], setting: Setting) -> Result<Vec<Trial>> {
        let trials = Mutex::new(vec![None; cases.len()]);
        first_found(0..cases.len(), self.workers, |index| {
            let trial = self.try_case(&cases[index], setting)?;
            lock(&trials)[index] = Some(trial);
            Ok(None::<()>)
        })?;
        Ok(lock(&trials).drain(..).flatten().collect())
    }
}

fn cannot_start(job: &Job, error: io::Error) -> Error {
    match (error.kind(), job.command.first()) {
        (ErrorKind::Interrupted, _) | (_, None) => error.into(),
        (_, Some(program)) => Error::Invalid(format!("cannot start {program:?}: {error}")),
    }
}

fn verdict_on(run: &Run, expected: u64) -> Verdict {
    match run.ending {
        Ending::Exited(0) if run.stdout.trim() == expected.to_string() => Verdict::Accepted,
        Ending::OutOfTime | Ending::Blocked => Verdict::TimeLimit,
        Ending::OutOfMemory => Verdict::MemoryLimit,
        Ending::TooMuchOutput => Verdict::OutputLimit,
        _ if messages::says_out_of_memory(&run.stderr) => Verdict::MemoryLimit,
        Ending::Exited(0) => Verdict::WrongAnswer,
        Ending::Exited(_) | Ending::Signalled(_) => Verdict::RuntimeError,
    }
}

/// The first index for which `probe` finds something, as if they were tried one by one.
pub(super) fn first_found<T: Send>(
    indices: std::ops::Range<usize>,
    workers: usize,
    probe: impl Fn(usize) -> Result<Option<T>> + Sync,
) -> Result<Option<(usize, T)>> {
    let (next, end) = (
        AtomicUsize::new(indices.start),
        AtomicUsize::new(indices.end),
    );
    let work = || loop {
        let index = next.fetch_add(1, Ordering::Relaxed);
        if index >= end.load(Ordering::Relaxed) {
            return None;
        }
        if let Some(found) = probe(index).transpose() {
            end.fetch_min(index, Ordering::Relaxed);
            return Some((index, found));
        }
    };
    let first = thread::scope(|scope| {
        let others: Vec<_> = (1..workers).map(|_| scope.spawn(work)).collect();
        let own = work();
        let others = others
            .into_iter()
            .map(|other| other.join().expect("a probe does not panic"));
        others
            .chain([own])
            .flatten()
            .min_by_key(|&(index, _)| index)
    });
    first.map(|(index, found)| Ok((index, found?))).transpose()
}
