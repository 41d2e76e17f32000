//! The whole judge, on programs that are closures and that only say how long they took.

use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Duration;

use thawbeam_core::melt_days;
use thawbeam_core::puzzle::Reader;

use super::*;
use crate::examiner::lock;

/// A run that prints `output`.
fn printing(output: impl ToString) -> Run {
    Run {
        ending: Ending::Exited(0),
        stdout: output.to_string(),
        stderr: String::new(),
        time: Duration::from_millis(1),
        memory: MEGABYTE,
    }
}

/// A run that is right, and takes this many more seconds.
fn taking(case: &Case, seconds: f64) -> Run {
    let mut run = printing(case.expected);
    run.time += Duration::from_secs_f64(seconds);
    run
}

fn crashing(message: &str) -> Run {
    Run {
        ending: Ending::Exited(1),
        stderr: message.into(),
        ..printing("")
    }
}

struct Fake<'a> {
    puzzle: Puzzle,
    abilities: Abilities,
    behave: &'a (dyn Fn(&Case) -> Run + Sync),
    spent: Mutex<Duration>,
}

impl Runner for Fake<'_> {
    fn build(&self, _: &Source) -> Result<Built<'_>> {
        Ok(Built::Program(Box::new(self)))
    }
}

impl Program for &Fake<'_> {
    fn abilities(&self) -> Abilities {
        self.abilities
    }

    fn run(&self, input: &[u8], limits: Limits) -> Result<Run> {
        let reader = Reader::new().puzzle(Some(self.puzzle)).strict(true);
        // Only the probe with its sides exchanged is no map.
        let mut run = match reader.read(input) {
            Ok(map) => (self.behave)(&Case::new(&map).expect("every probe is legal")),
            Err(_) => crashing(""),
        };
        if run.time > limits.time {
            (run.ending, run.time) = (Ending::OutOfTime, limits.time);
        } else if run.memory > limits.memory {
            (run.ending, run.memory) = (Ending::OutOfMemory, limits.memory);
        }
        *lock(&self.spent) += run.time;
        Ok(run)
    }
}

struct Checked {
    outcome: Outcome,
    /// The time of all the runs, in time limits.
    spent: f64,
}

impl Checked {
    fn example(&self) -> &Counterexample {
        match &self.outcome.conclusion {
            Conclusion::Failed(example) => example,
            _ => panic!("it did not fail"),
        }
    }

    fn ids(&self) -> Vec<&str> {
        let findings = self.example().findings.iter();
        Vec::from_iter(findings.map(|finding| finding.mistake.explanation().id))
    }

    #[track_caller]
    fn assert_says(&self, phrases: &[&str]) {
        let findings = self.example().findings.iter();
        let said = String::from_iter(findings.map(|finding| &*finding.evidence.english));
        for phrase in phrases {
            assert!(said.contains(phrase), "{said}");
        }
    }
}

fn check_with(
    abilities: Abilities,
    puzzle: Puzzle,
    behave: impl Fn(&Case) -> Run + Sync,
) -> Checked {
    let fake = Fake {
        puzzle,
        abilities,
        behave: &behave,
        spent: Mutex::default(),
    };
    let source = Source::new(Toolchain::ALL[0], "fake.c", "");
    let mut options = Options::new(puzzle, None);
    (options.small_maps, options.large_maps) = (60, 4);
    let early = Mutex::new(None);
    let listener = |event: Event| {
        if let Event::Found(outcome) = event {
            *lock(&early) = Some(outcome.verdict());
        }
    };
    let outcome = check(&source, &fake, &options, &listener).unwrap();
    assert_eq!(lock(&early).unwrap_or(Verdict::Accepted), outcome.verdict());
    let spent = lock(&fake.spent).div_duration_f64(options.limits.time);
    Checked { outcome, spent }
}

fn checked(puzzle: Puzzle, behave: impl Fn(&Case) -> Run + Sync) -> Checked {
    let abilities = Abilities {
        stack: u64::MAX,
        measures_memory: true,
        ..Abilities::BARE
    };
    check_with(abilities, puzzle, behave)
}

/// The share of the largest lake's cells.
fn share(case: &Case) -> f64 {
    case.map.cells.len() as f64 / 2_250_000.0
}

#[test]
fn every_puzzle_has_a_lesson_for_each_sketch() {
    for &puzzle in Puzzle::ALL {
        let lessons = lessons(puzzle).unwrap();
        assert_eq!(lessons.len(), Problem::of(puzzle).lessons.len());
        for lesson in lessons {
            let (ends, expected) = (lesson.case.map.ends().unwrap(), lesson.case.expected);
            let arrives = |step: &Step| {
                let is_in = step.action == Action::Enters && ends.contains(&step.cell);
                is_in && u64::from(step.value) == expected
            };
            assert!(lesson.right.iter().any(arrives), "{:?}", lesson.mistake);
            assert_ne!(lesson.wrong_answer, Some(expected as i64));
            assert_ne!(lesson.wrong, lesson.right, "{:?}", lesson.mistake);
        }
    }
}

#[test]
fn a_survey_holds_the_programs_answers_and_parts_at_the_first_wrong_one() {
    let answer = |case: &Case| case.expected + u64::from(case.expected >= 2);
    let checked = checked(Puzzle::Laser, |case| printing(answer(case)));
    assert_eq!(checked.ids(), ["goes-wrong-at"]);
    checked.assert_says(&[
        "it prints 3 where 2 is right",
        "the beam turns at",
        "each 1 too high",
    ]);
    let survey = checked.example().survey.as_ref().unwrap();
    assert!(survey.probes.len() >= 3);
    for probe in &survey.probes {
        assert_eq!(probe.is_wrong(), probe.expected >= 2);
        assert_eq!(probe.is_wrong(), probe.cell == survey.parting);
    }
}

#[test]
fn a_lake_is_started_from_later_days() {
    let answer = |case: &Case| case.expected * if case.expected >= 3 { 2 } else { 1 };
    let checked = checked(Puzzle::Swans, |case| printing(answer(case)));
    assert_eq!(checked.ids(), ["goes-wrong-at"]);
    checked.assert_says(&["as it is on day 1, it is right; given that of day 0, it is wrong"]);
}

#[test]
fn a_model_that_is_nearly_matched_gives_its_kind_and_how_far_it_agrees() {
    let models = models::Model::all(Puzzle::Mirrors).into_iter();
    let mut models =
        models.filter(|model| model.mistakes(Puzzle::Mirrors) == [Mistake::NoDirection]);
    let model = models.next().unwrap();
    let checked = checked(Puzzle::Mirrors, |case| {
        let is_spared = case
            .map
            .cells
            .iter()
            .map(|&cell| u64::from(cell))
            .sum::<u64>()
            % 9
            == 0;
        match is_spared {
            true => printing(case.expected),
            false => printing(model.answer(&case.map).unwrap_or(-1)),
        }
    });
    assert_eq!(checked.ids()[..2], ["faulty-record", "goes-wrong-at"]);
    checked.assert_says(&[
        "only the kind is named",
        "It is right when every cell off that route",
    ]);
}

#[test]
fn output_that_is_no_answer_is_called_that() {
    let ids = |output: fn(&Case) -> String| {
        let checked = checked(Puzzle::Swans, |case| printing(output(case)));
        checked.ids().join(" ")
    };
    assert_eq!(ids(|_| "0".into()), "constant-output");
    assert_eq!(ids(|_| String::new()), "constant-output");
    assert_eq!(
        ids(|case| format!("{}\n7 7\n7 7", case.expected)),
        "extra-output"
    );
    assert_eq!(
        ids(|case| format!("{} {}", case.map.cols + 20, case.map.rows + 20)),
        "malformed-output"
    );
}

#[test]
fn a_program_that_never_ends_is_reported_within_five_limits() {
    for &puzzle in Puzzle::ALL {
        let checked = checked(puzzle, |case| taking(case, 1e6));
        assert_eq!(checked.ids(), ["endless-loop"]);
        assert!(checked.spent < 2.5, "{}", checked.spent);
    }
}

#[test]
fn growth_tells_a_dear_cell_from_a_daily_search_and_both_from_deep_ice() {
    let dear = checked(Puzzle::Swans, |case| taking(case, 1.4 * share(case)));
    assert_eq!(dear.ids(), ["too-slow"]);
    dear.assert_says(&["2.0 times the time", "about 1.4", "in step with the cells"]);

    let daily = |case: &Case| taking(case, share(case) * case.expected as f64 / 100.0);
    let daily = checked(Puzzle::Swans, daily);
    assert_eq!(daily.ids(), ["searches-daily"]);
    daily.assert_says(&["about 15.", "faster than the cells grow"]);
    assert!(daily.example().case.map.rows < 1500 && daily.spent < 5.0);

    let deep = checked(Puzzle::Swans, |case| {
        let lake = case.map.to_map().unwrap().unwrap();
        let depth = melt_days(lake.blocked()).unwrap().max().unwrap();
        taking(case, share(case) * f64::from(depth) / 100.0)
    });
    assert_eq!(deep.ids(), ["too-slow"]);
    deep.assert_says(&["even when a channel joins the swans"]);
}

#[test]
fn memory_gets_its_growth_too() {
    let checked = checked(Puzzle::Swans, |case| Run {
        memory: MEGABYTE + 200 * case.map.cells.len() as u64,
        ..printing(case.expected)
    });
    assert_eq!(checked.outcome.verdict(), Verdict::MemoryLimit);
    checked.assert_says(&["2.0 times the memory", "about 43"]);
}

#[test]
fn two_slow_runs_of_a_busy_machine_accuse_nobody() {
    let largest_runs = AtomicUsize::new(0);
    let checked = checked(Puzzle::Swans, |case| {
        let is_busy = share(case) == 1.0 && largest_runs.fetch_add(1, Ordering::Relaxed) < 2;
        taking(case, share(case) * if is_busy { 1.4 } else { 0.7 })
    });
    assert_eq!(checked.outcome.verdict(), Verdict::Accepted);
}

#[test]
fn a_runner_with_a_small_stack_blames_no_deep_recursion_but_an_endless_one() {
    const OVERFLOW: &str = "RangeError: Maximum call stack size exceeded";
    let deep = check_with(Abilities::BARE, Puzzle::Swans, |case| {
        match share(case) > 0.5 {
            true => crashing(OVERFLOW),
            false => printing(case.expected),
        }
    });
    assert_eq!(deep.outcome.verdict(), Verdict::Accepted);
    assert!(deep.outcome.warnings[0].english.ends_with("might not: 2."));
    let endless = check_with(Abilities::BARE, Puzzle::Swans, |_| crashing(OVERFLOW));
    assert_eq!(endless.ids(), ["deep-recursion"]);
}
