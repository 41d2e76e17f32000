//! Looking for a map on which the program fails.

use std::sync::Mutex;

use crate::examiner::{Examiner, Setting, Trial, USUAL_STACK, first_found, lock};
use crate::growth::Growth;
use crate::plan::{self, Family};
use crate::problem::Problem;
use crate::toolchain::Pace;
use crate::{Case, Error, Event, Limits, Listener, MEGABYTE, Message, Options, Outcome, Result};
use crate::{Stage, Verdict, say, shrink};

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
    /// The size of the map that failed first.
    pub first_size: (usize, usize),
    /// Whether it passed when it was run again.
    pub is_unstable: bool,
    /// For an overrun on a map that is not small.
    pub growth: Option<Growth>,
}

impl Failure {
    pub fn family(&self) -> Option<Family> {
        match self.origin {
            Origin::Family(family) => Some(family),
            Origin::User | Origin::Small => None,
        }
    }

    /// The same shape at a smaller size, or failing that the map's top left corner.
    pub fn resized(&self, (rows, cols): (usize, usize)) -> Result<Option<Case>> {
        let map = &self.case.map;
        match self.family() {
            Some(family) => family.resized((rows, cols)).case(),
            None => Ok(Case::all_of(map.cut(rows..map.rows, cols..map.cols))?.pop()),
        }
    }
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
    Vec::from_iter(cases.iter().map(|case| Planned::Made(case, origin)))
}

fn described(families: Vec<Family>) -> Vec<Planned<'static>> {
    families.into_iter().map(Planned::Family).collect()
}

pub struct Search<'a> {
    examiner: &'a Examiner<'a>,
    listener: Listener<'a>,
    /// The limits of a map's first run: the usual stack and half the time, until either proves too
    /// little. One spares a second run of each map, and the other half the wait for a slow program.
    screen: Limits,
    /// The maps that this runner could not judge.
    excused: usize,
    outcome: Outcome,
}

impl<'a> Search<'a> {
    pub fn new(examiner: &'a Examiner, listener: Listener<'a>) -> Self {
        let mut screen = examiner.limits;
        screen.time /= 2;
        if examiner.abilities.stack > USUAL_STACK {
            screen.stack = screen.stack.min(USUAL_STACK);
        }
        Self {
            examiner,
            listener,
            screen,
            excused: 0,
            outcome: Outcome {
                warnings: examiner.program.warnings(),
                judges_memory: examiner.abilities.measures_memory,
                ..Outcome::default()
            },
        }
    }

    /// What the maps that passed have shown, and the first that did not.
    pub fn run(mut self, options: &Options) -> Result<(Outcome, Option<Failure>)> {
        let failure = self.try_stages(options)?;
        let warnings = [
            self.shortfall(),
            self.closeness().filter(|_| failure.is_none()),
        ];
        self.outcome.warnings.extend(warnings.into_iter().flatten());
        Ok((self.outcome, failure))
    }

    fn try_stages(&mut self, options: &Options) -> Result<Option<Failure>> {
        let (puzzle, seed, count) = (options.puzzle, options.seed, options.small_maps);
        let handmade = [plan::samples(puzzle)?, plan::edges(puzzle)?].concat();
        let mut first = made(&options.cases, Origin::User);
        first.extend(made(&handmade, Origin::Small));
        if let Some(failure) = self.sweep(Stage::Samples, &first)? {
            return Ok(Some(failure));
        }
        if let (0, Some(shortfall)) = (self.outcome.cases, self.shortfall()) {
            return Err(Error(shortfall));
        }
        let mut chosen = plan::chosen(puzzle, seed, count)?;
        chosen.retain(|case| self.examiner.log().get(&case.map).is_none());
        let small = made(&chosen, Origin::Small);
        let middling = described(plan::middling(puzzle, seed, count / 12));
        let largest = described(plan::largest(puzzle, seed, options.large_maps));
        // Where each run is slow to start, a program that is too slow need not wait for them all.
        let starts_slowly = options
            .toolchain
            .is_some_and(|each| each.pace != Pace::Native);
        let lesser = [&small[..], &middling].concat();
        let (early, late) = lesser.split_at(lesser.len() / if starts_slowly { 10 } else { 1 });
        if let Some(failure) = self.sweep(Stage::Small, early)? {
            return Ok(Some(failure));
        }
        let large = self.sweep(Stage::Largest, &largest)?;
        if (large.as_ref()).is_some_and(|failure| failure.trial.verdict.is_over_budget()) {
            return Ok(large);
        }
        // Any other failure is explained best on a small map.
        if let Some(failure) = self.sweep(Stage::Small, late)?.or(large) {
            return Ok(Some(failure));
        }
        if !self.can_sanitize(&handmade[0])? {
            return Ok(None);
        }
        let step = small.len().div_ceil(SANITIZED_SMALL_MAPS).max(1);
        let large = Problem::of(puzzle).sanitized_large_maps;
        let again = (first.iter().chain(small.iter().step_by(step)))
            .chain(middling.iter().step_by(10))
            .chain(largest.iter().take(large));
        self.sweep(Stage::Sanitized, &Vec::from_iter(again.copied()))
    }

    /// Whether the sanitizers work here. Some compilers lack them, and some systems stop them.
    fn can_sanitize(&mut self, sample: &Case) -> Result<bool> {
        if !self.examiner.abilities.sanitizes {
            return Ok(false);
        }
        (self.listener)(Event::starting(Stage::Sanitized));
        let trial = self.examiner.try_case(sample, Setting::Sanitized)?;
        if !trial.passed() || !trial.run.stdout.is_empty() {
            return Ok(true);
        }
        self.outcome.warnings.push(say!(
            "The sanitizers do not work with this compiler, so undefined behaviour was not looked for.",
            "이 컴파일러에서는 새니타이저를 쓸 수 없어 정의되지 않은 동작은 검사하지 못했습니다.",
        ));
        Ok(false)
    }

    /// Tries the maps side by side, and settles each failure with the machine to itself.
    fn sweep(&mut self, stage: Stage, planned: &[Planned]) -> Result<Option<Failure>> {
        let (mut start, mut workers, total) = (0, self.examiner.abilities.workers, planned.len());
        if stage == Stage::Largest {
            // Large maps compete for the cache and the memory bus, which distorts their times.
            workers = workers.min(2);
        }
        while start < total {
            let setting = match stage {
                Stage::Sanitized => Setting::Sanitized,
                _ => Setting::Plain(self.screen),
            };
            let passes = Mutex::new(Vec::new());
            let found = first_found(start..total, workers, |done| {
                (self.listener)(Event::Progress { stage, done, total });
                let Some((case, origin)) = planned[done].make()? else {
                    return Ok(None);
                };
                let trial = self.examiner.try_case(&case, setting)?;
                if trial.passed() || trial.is_excused {
                    lock(&passes).push((done, trial));
                    return Ok(None);
                }
                Ok(Some(Failure {
                    first_size: case.map.size(),
                    case,
                    trial,
                    origin,
                    is_unstable: false,
                    growth: None,
                }))
            })?;
            let end = found.as_ref().map_or(total, |&(index, _)| index);
            if stage == Stage::Sanitized {
                return Ok(found.map(|(_, failure)| failure));
            }
            for (_, trial) in lock(&passes).iter().filter(|&&(index, _)| index < end) {
                self.count(trial);
            }
            if let Some((_, suspect)) = found {
                let had_all_the_time = self.screen.time == self.examiner.limits.time;
                if had_all_the_time && suspect.trial.verdict.is_over_budget() {
                    workers = 1;
                }
                if let Some(failure) = self.settle(suspect)? {
                    self.outcome.cases += 1;
                    return Ok(Some(failure));
                }
            }
            start = end + 1;
        }
        Ok(None)
    }

    fn count(&mut self, trial: &Trial) {
        if trial.is_excused {
            self.excused += 1;
            return;
        }
        let outcome = &mut self.outcome;
        outcome.cases += 1;
        outcome.slowest = outcome.slowest.max(trial.run.time);
        outcome.peak_memory = outcome.peak_memory.max(trial.run.memory);
    }

    /// Runs a suspect again, alone and under the contest's limits. `None` acquits it.
    fn settle(&mut self, suspect: Failure) -> Result<Option<Failure>> {
        let examiner = self.examiner;
        let was_over_budget = suspect.trial.verdict.is_over_budget();
        let mut second = suspect.clone();
        if !was_over_budget {
            second.trial = examiner.try_case(&suspect.case, examiner.official())?;
        }
        if second.trial.verdict.is_over_budget() && !second.trial.is_excused {
            second = shrink::confirm_overrun(examiner, second)?;
        }
        if !second.trial.passed() && !second.trial.is_excused {
            return Ok(Some(second));
        }
        if was_over_budget {
            self.screen.time = examiner.limits.time;
        } else if second.trial.passed() {
            if !self.is_short_of_stack(&suspect)? {
                return Ok(Some(Failure {
                    is_unstable: true,
                    ..suspect
                }));
            }
            self.screen.stack = examiner.limits.stack;
            let (rows, cols) = suspect.case.map.size();
            self.outcome.warnings.push(say!(
                "Deep recursion: on a {rows} x {cols} map the program needs more than the usual 8 MB of stack. \
                 The original judge allowed that, but another may not. A queue or a loop is safe everywhere.",
                "깊은 재귀: {rows} x {cols} 지도에서 보통의 스택 크기인 8 MB보다 많이 씁니다. \
                 원래 채점기에서는 통과하지만 다른 채점기에서는 실패할 수 있습니다. 큐나 반복문으로 바꾸면 어디서나 안전합니다.",
            ));
        }
        self.count(&second.trial);
        Ok(None)
    }

    /// Whether a map that has failed with the usual stack, and passed with a large one, does so again.
    fn is_short_of_stack(&self, suspect: &Failure) -> Result<bool> {
        let (examiner, stack) = (self.examiner, self.screen.stack);
        let verdict = |limits| -> Result<Verdict> {
            Ok(examiner
                .try_case(&suspect.case, Setting::Plain(limits))?
                .verdict)
        };
        let cramped = Limits {
            stack,
            ..examiner.limits
        };
        // A small map needs no deep stack, but a large frame may.
        let is_plausible =
            suspect.trial.verdict == Verdict::RuntimeError || !suspect.case.map.is_small();
        let is_in_order =
            |verdict: Verdict| verdict == Verdict::Accepted || verdict.is_over_budget();
        Ok(stack < examiner.limits.stack
            && is_plausible
            && verdict(cramped)? != Verdict::Accepted
            && is_in_order(verdict(examiner.limits)?))
    }

    /// What this runner gives less of than a contest's judge, and what came of that.
    fn shortfall(&self) -> Option<Message> {
        let (given, asked) = (self.examiner.abilities.stack, self.examiner.limits.stack);
        let is_capped = (1..asked).contains(&given);
        let (given, asked, excused) = (given / MEGABYTE, asked / MEGABYTE, self.excused);
        let cap = is_capped.then(|| say!(
            "This system allows only {given} MB of stack, not {asked} MB (see `ulimit -Hs`).",
            "이 시스템에서는 스택을 {asked} MB가 아니라 {given} MB까지만 쓸 수 있습니다(`ulimit -Hs` 참고).",
        ));
        let skips = (excused > 0).then(|| say!(
            "Maps not judged, because the stack or the memory ran out here where a judge's might not: {excused}.",
            "실제 채점기와 달리 여기서는 스택이나 메모리가 모자라 지도 {excused}개를 채점하지 못했습니다.",
        ));
        cap.into_iter().chain(skips).reduce(Message::and)
    }

    fn closeness(&self) -> Option<Message> {
        let share = 100.0 * (self.outcome.slowest).div_duration_f64(self.examiner.limits.time);
        (share > 80.0).then(|| say!(
            "The slowest map took {share:.0}% of the time limit: a slower judge may refuse it.",
            "가장 느린 지도에서 시간 제한의 {share:.0}%를 썼습니다. 더 느린 채점기에서는 시간 초과가 날 수 있습니다.",
        ))
    }
}
