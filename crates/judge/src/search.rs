//! Looking for a map on which the program fails.

use std::sync::Mutex;
use std::time::Duration;

use super::board::Case;
use super::examiner::{Examiner, Setting, Trial, USUAL_STACK, Verdict, first_found, lock};
use super::language::Language;
use super::plan::{self, Family};
use super::runner::Limits;
use super::words::{Words, say};
use super::{Options, Progress, Stage};
use thawbeam_core::Result;
use thawbeam_core::puzzle::Puzzle;

/// How many small maps are run again under the sanitizers.
const SANITIZED_SMALL_MAPS: usize = 300;

/// Where a failing map came from.
#[derive(Clone, Copy, Debug)]
pub enum Origin {
    User,
    Small,
    Family(Family),
}

/// A map on which the program fails.
#[derive(Clone)]
pub struct Failure {
    pub case: Case,
    pub trial: Trial,
    pub origin: Origin,
    /// Whether it passed when it was run again.
    pub is_unstable: bool,
}

/// What the maps that passed have shown.
#[derive(Default)]
pub struct Tally {
    pub cases: usize,
    pub slowest: Duration,
    pub peak_memory: u64,
    pub warnings: Vec<Words>,
}

#[derive(Clone, Copy)]
enum Planned<'a> {
    Made(&'a Case, Origin),
    Family(Family),
}

impl Planned<'_> {
    fn make(self) -> Result<Option<(Case, Origin)>> {
        Ok(match self {
            Self::Made(case, origin) => Some((case.clone(), origin)),
            Self::Family(family) => family.case()?.map(|case| (case, Origin::Family(family))),
        })
    }
}

fn made(cases: &[Case], origin: Origin) -> Vec<Planned<'_>> {
    cases
        .iter()
        .map(|case| Planned::Made(case, origin))
        .collect()
}

fn described(families: Vec<Family>) -> Vec<Planned<'static>> {
    families.into_iter().map(Planned::Family).collect()
}

pub(super) struct Search<'a> {
    examiner: &'a Examiner<'a>,
    progress: Progress<'a>,
    /// It is the usual stack until that proves too small, which spares a second run of each map.
    stack: u64,
    pub tally: Tally,
}

impl<'a> Search<'a> {
    pub fn new(examiner: &'a Examiner, progress: Progress<'a>) -> Self {
        let stack = examiner.limits.stack.min(USUAL_STACK);
        Self {
            examiner,
            progress,
            stack,
            tally: Tally::default(),
        }
    }

    pub fn run(
        &mut self,
        options: &Options,
        language: Option<Language>,
    ) -> Result<Option<Failure>> {
        let (puzzle, seed, count) = (options.puzzle, options.seed, options.small_maps);
        let handmade = [plan::samples(puzzle)?, plan::edges(puzzle)?].concat();
        let first = [
            made(&options.cases, Origin::User),
            made(&handmade, Origin::Small),
        ]
        .concat();
        if let Some(failure) = self.sweep(Stage::Samples, &first)? {
            return Ok(Some(failure));
        }
        let mut chosen = plan::chosen(puzzle, seed, count)?;
        chosen.retain(|case| !self.examiner.log().has_tried(&case.board));
        let (small, middling) = (
            made(&chosen, Origin::Small),
            described(plan::middling(puzzle, seed, count / 12)),
        );
        let largest = described(plan::largest(
            puzzle,
            seed,
            large_map_count(puzzle, language),
        ));

        let spread = small
            .iter()
            .step_by(small.len().div_ceil(SANITIZED_SMALL_MAPS).max(1));
        let sanitized_large = if puzzle == Puzzle::Swans { 7 } else { 24 };
        let mut sanitized = Vec::new();
        if self.can_sanitize(&handmade[0], language)? {
            sanitized.extend(first.iter().chain(spread));
            sanitized.extend(
                middling
                    .iter()
                    .step_by(10)
                    .chain(largest.iter().take(sanitized_large)),
            );
        }
        let stages = [
            (Stage::Small, [small, middling].concat()),
            (Stage::Largest, largest),
            (Stage::Sanitized, sanitized),
        ];
        for (stage, planned) in stages {
            if let Some(failure) = self.sweep(stage, &planned)? {
                return Ok(Some(failure));
            }
        }
        self.warn_if_close();
        Ok(None)
    }

    /// Whether the sanitizers work here. Some compilers lack them, and some systems stop them.
    fn can_sanitize(&mut self, sample: &Case, language: Option<Language>) -> Result<bool> {
        let program = &self.examiner.program;
        if program.source.is_none() || !matches!(language, Some(Language::C | Language::Cpp)) {
            return Ok(false);
        }
        if program.sanitized.is_some() {
            let trial = self.examiner.try_case(sample, Setting::Sanitized)?;
            if !trial.passed() || !trial.run.stdout.is_empty() {
                return Ok(true);
            }
        }
        self.tally.warnings.push(say!(
            "The sanitizers do not work with this compiler, so undefined behaviour was not looked for.",
            "이 컴파일러에서는 새니타이저를 쓸 수 없어 정의되지 않은 동작은 검사하지 못했습니다.",
        ));
        Ok(false)
    }

    /// Tries the maps side by side, and settles each failure with the machine to itself.
    fn sweep(&mut self, stage: Stage, planned: &[Planned]) -> Result<Option<Failure>> {
        // Large maps compete for the cache and the memory bus, which distorts their times.
        let mut workers = self.examiner.workers.min(if stage == Stage::Largest {
            2
        } else {
            usize::MAX
        });
        let mut start = 0;
        while start < planned.len() {
            let setting = match stage {
                Stage::Sanitized => Setting::Sanitized,
                _ => self.setting(),
            };
            let passes = Mutex::new(Vec::new());
            let found = first_found(start..planned.len(), workers, |index| {
                (self.progress)(stage, index, planned.len());
                let Some((case, origin)) = planned[index].make()? else {
                    return Ok(None);
                };
                let trial = self.examiner.try_case(&case, setting)?;
                if trial.passed() {
                    lock(&passes).push((index, trial));
                    return Ok(None);
                }
                Ok(Some(Failure {
                    case,
                    trial,
                    origin,
                    is_unstable: false,
                }))
            })?;
            let end = found.as_ref().map_or(planned.len(), |&(index, _)| index);
            if stage == Stage::Sanitized {
                return Ok(found.map(|(_, failure)| failure));
            }
            for (_, trial) in lock(&passes).iter().filter(|&&(index, _)| index < end) {
                self.count(trial);
            }
            if let Some((_, suspect)) = found {
                let was_over_budget = suspect.trial.verdict.is_over_budget();
                if let Some(failure) = self.settle(suspect)? {
                    self.tally.cases += 1;
                    return Ok(Some(failure));
                }
                workers = if was_over_budget { 1 } else { workers };
            }
            start = end + 1;
        }
        Ok(None)
    }

    fn setting(&self) -> Setting {
        Setting::Plain(Limits {
            stack: self.stack,
            ..self.examiner.limits
        })
    }

    fn count(&mut self, trial: &Trial) {
        self.tally.cases += 1;
        self.tally.slowest = self.tally.slowest.max(trial.run.time);
        self.tally.peak_memory = self.tally.peak_memory.max(trial.run.memory);
    }

    /// Runs a suspect again, alone and under the contest's limits. `None` acquits it.
    fn settle(&mut self, suspect: Failure) -> Result<Option<Failure>> {
        let (examiner, limits) = (self.examiner, self.examiner.limits);
        let mut trial = examiner.try_case(&suspect.case, examiner.official())?;
        if trial.is_borderline(limits) {
            trial = examiner.try_case(&suspect.case, examiner.official())?;
        }
        if !trial.passed() {
            return Ok(Some(Failure { trial, ..suspect }));
        }
        if !suspect.trial.verdict.is_over_budget() {
            if !self.is_short_of_stack(&suspect)? {
                return Ok(Some(Failure {
                    is_unstable: true,
                    ..suspect
                }));
            }
            self.stack = limits.stack;
            let (rows, cols) = suspect.case.board.size();
            self.tally.warnings.push(say!(
                "Deep recursion: on a {rows} x {cols} map the program needs more than the usual 8 MB of stack. \
                 The original judge allowed that, but another may not. A queue or a loop is safe everywhere.",
                "깊은 재귀: {rows} x {cols} 지도에서 보통의 스택 크기인 8 MB보다 많이 씁니다. \
                 원래 채점기에서는 통과하지만 다른 채점기에서는 실패할 수 있습니다. 큐나 반복문으로 바꾸면 어디서나 안전합니다.",
            ));
        }
        self.count(&trial);
        Ok(None)
    }

    /// Whether a map that has failed with the usual stack, and passed with a large one, does so again.
    fn is_short_of_stack(&self, suspect: &Failure) -> Result<bool> {
        let passes = |setting| {
            Ok::<_, thawbeam_core::Error>(self.examiner.try_case(&suspect.case, setting)?.passed())
        };
        // A small map needs no deep stack, but a large frame may.
        let is_plausible =
            suspect.trial.verdict == Verdict::RuntimeError || !suspect.case.board.is_small();
        Ok(self.stack < self.examiner.limits.stack
            && is_plausible
            && !passes(self.setting())?
            && passes(self.examiner.official())?)
    }

    fn warn_if_close(&mut self) {
        let share = self
            .tally
            .slowest
            .div_duration_f64(self.examiner.limits.time)
            * 100.0;
        if share > 80.0 {
            self.tally.warnings.push(say!(
                "The slowest map took {share:.0}% of the time limit: a slower judge may refuse it.",
                "가장 느린 지도에서 시간 제한의 {share:.0}%를 썼습니다. 더 느린 채점기에서는 시간 초과가 날 수 있습니다.",
            ));
        }
    }
}

/// The largest lake has 225 times the cells of the largest room, and takes a slow language seconds.
fn large_map_count(puzzle: Puzzle, language: Option<Language>) -> usize {
    let is_compiled = language.is_some_and(Language::is_native);
    match (puzzle, language) {
        (Puzzle::Swans, _) if is_compiled => 32,
        (Puzzle::Swans, Some(Language::Python)) => 10,
        (Puzzle::Swans, _) => 16,
        _ if is_compiled => 160,
        _ => 44,
    }
}
