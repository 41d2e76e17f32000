//! Naming the mistake, on evidence alone. A wrong diagnosis is worse than none, so where no cause
//! is proved, the findings only say what was seen.

mod agreement;
mod files;
mod likeness;
mod output;
mod overrun;
mod size;
mod survey;
mod symptoms;
mod traits;

use fastrand::Rng;
use itertools::Itertools;

pub use survey::{Probe, Survey};

use crate::examiner::{Examiner, Trial};
use crate::search::Failure;
use crate::{Case, Message, Mistake, Result, Runner, Source, Verdict, plan, say, stderr};

/// How many more maps have to bear out a simple pattern.
const WITNESSES: usize = 8;

/// A mistake, and what shows it.
#[derive(Clone, Debug)]
pub struct Finding {
    pub mistake: Mistake,
    pub evidence: Message,
}

fn found(mistake: Mistake, evidence: Message) -> Result<Option<Finding>> {
    Ok(Some(Finding { mistake, evidence }))
}

/// A failure, and the means to experiment on the program.
pub struct Inquiry<'a> {
    pub examiner: &'a Examiner<'a>,
    pub runner: &'a dyn Runner,
    pub source: Option<&'a Source>,
    /// The failure as it was found, and as it was shrunk.
    pub found: &'a Failure,
    pub failure: &'a Failure,
    /// Slightly smaller sizes at which a large failure passes.
    pub passing_sizes: &'a [(usize, usize)],
    pub seed: u64,
}

type Test = fn(&Inquiry) -> Result<Option<Finding>>;

/// Faults that have nothing to do with the search, and so no place on the map.
const OUTSIDE_THE_SEARCH: &[Test] = &[
    symptoms::unstable,
    files::opens_a_file,
    symptoms::exit_status,
    output::extra,
    symptoms::swapped_sides,
    output::constant,
    output::malformed,
];

/// Each explains a failure wholly, so the first to find something is the last to be tried.
const CAUSES: &[Test] = &[
    symptoms::deep_recursion,
    agreement::with_a_model,
    symptoms::endless_loop,
    overrun::lowers_costs_often,
    overrun::explosion,
    size::at_the_boundary,
];

impl Inquiry<'_> {
    pub fn diagnose(&self) -> Result<(Vec<Finding>, Option<Survey>)> {
        if let Some(finding) = self.first_of(OUTSIDE_THE_SEARCH)? {
            // Reading from a file that is not there crashes too, but that is an effect.
            let access = match finding.mistake {
                Mistake::OpensAFile => None,
                _ => symptoms::bad_access(self)?,
            };
            return Ok(([finding].into_iter().chain(access).collect(), None));
        }
        let (verdict, map) = (self.failure.trial.verdict, &self.failure.case.map);
        let mut findings = Vec::from_iter(self.first_of(CAUSES)?);
        if verdict.is_over_budget() && !map.is_small() {
            overrun::add_growth(self, &mut findings)?;
            return Ok((findings, None));
        }
        findings.extend(symptoms::bad_access(self)?);
        let is_explained = !findings.is_empty();
        if verdict == Verdict::UndefinedBehaviour || is_explained && !map.is_small() {
            return Ok((findings, None));
        }
        let (survey, place) = survey::survey(self)?;
        if !is_explained {
            findings.extend(symptoms::uncaught_error(self));
            let likeness = likeness::compare(self)?;
            findings.extend(likeness.kind);
            findings.push(Finding {
                mistake: Mistake::GoesWrongAt,
                evidence: likeness.errors.into_iter().fold(place, Message::above),
            });
            findings.extend(symptoms::asymmetry(self)?);
        }
        Ok((findings, Some(survey)))
    }

    fn first_of(&self, tests: &[Test]) -> Result<Option<Finding>> {
        let mut results = tests.iter().map(|test| test(self).transpose());
        results.find_map(|result| result).transpose()
    }

    /// Other small cases, with several answers, and not square if they need not be.
    fn witnesses(&self) -> Result<Vec<Case>> {
        let (puzzle, mut rng) = (self.failure.case.map.puzzle, Rng::with_seed(self.seed));
        let mut cases = Case::all_of((0..200).map(|_| plan::random_map(puzzle, &mut rng)))?;
        cases.sort_by_key(|case| case.map.rows == case.map.cols);
        let by_answer = |case: &&Case| case.expected;
        let varied = cases
            .iter()
            .unique_by(by_answer)
            .chain(cases.iter().skip(1));
        let varied = varied.unique_by(|case| &case.map).take(WITNESSES);
        Ok(varied.cloned().collect())
    }

    /// Whether something holds for the failing case, and for the witnesses.
    fn always(&self, holds: impl Fn(&Case) -> Result<bool>) -> Result<bool> {
        for case in [&self.failure.case].into_iter().chain(&self.witnesses()?) {
            if !holds(case)? {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// The evidence, and under it a line of the source.
    fn with_line(&self, evidence: Message, number: Option<usize>) -> Message {
        let quotation = self.source.zip(number).and_then(|(source, number)| {
            let (name, line) = (
                &source.name,
                source.text.lines().nth(number.checked_sub(1)?)?.trim(),
            );
            Some(say!("{name}:{number}: {line}", "{name}:{number}: {line}"))
        });
        quotation.into_iter().fold(evidence, Message::above)
    }

    /// The evidence, and under it the line of the source that `trial`'s trace names.
    fn with_blame(&self, evidence: Message, trial: &Trial) -> Message {
        let blame = |source| stderr::blamed_line(&trial.run.stderr, source);
        self.with_line(evidence, self.source.and_then(blame))
    }

    /// What `read` picks from a trial's standard error, with the line that is blamed.
    fn runtime_says(&self, trial: &Trial, read: fn(&str) -> Option<String>) -> Option<Message> {
        let said = self.examiner.program.retell(&read(&trial.run.stderr)?);
        let evidence = say!("The runtime says: {said}", "실행 환경의 메시지: {said}");
        Some(self.with_blame(evidence, trial))
    }
}
