//! Naming the mistake, on evidence alone. A wrong diagnosis is worse than none.

mod agreement;
mod growth;
mod size;
mod symptoms;

use super::examiner::Examiner;
use super::mistakes::Mistake;
use super::search::Failure;
use super::words::{Words, say};
use thawbeam_core::Result;

/// A mistake, and what shows it.
pub struct Finding {
    pub mistake: Mistake,
    pub evidence: Words,
}

/// A shrunk failure, and the means to experiment on the program.
struct Inquiry<'a> {
    examiner: &'a Examiner<'a>,
    failure: &'a Failure,
    /// Slightly smaller sizes at which a large failure passes.
    passing_sizes: &'a [(usize, usize)],
    seed: u64,
}

type Test = fn(&Inquiry) -> Result<Option<Finding>>;

/// Each explains a failure wholly, so the first to find something is the last to be tried.
const CAUSES: &[Test] = &[
    symptoms::unstable,
    symptoms::exit_status,
    symptoms::extra_output,
    symptoms::swapped_sides,
    symptoms::deep_recursion,
    agreement::with_a_model,
    symptoms::endless_loop,
    growth::with_the_map,
    size::at_the_boundary,
];

pub(super) fn diagnose(
    examiner: &Examiner,
    failure: &Failure,
    passing_sizes: &[(usize, usize)],
    seed: u64,
) -> Result<Vec<Finding>> {
    let inquiry = Inquiry {
        examiner,
        failure,
        passing_sizes,
        seed,
    };
    let cause = CAUSES
        .iter()
        .find_map(|test| test(&inquiry).transpose())
        .transpose()?;
    let mut findings = Vec::from_iter(cause);
    // What a sanitizer finds in a runaway, such as a counter that overflows, is an effect.
    if findings.is_empty() || !failure.trial.verdict.is_over_budget() {
        findings.extend(symptoms::bad_access(&inquiry)?);
    }
    if findings.is_empty() {
        findings.extend(symptoms::asymmetry(&inquiry)?);
    }
    Ok(findings)
}

impl Inquiry<'_> {
    /// A sentence that quotes a line of the source.
    fn quote(&self, number: usize) -> Option<Words> {
        let source = self.examiner.program.source?;
        let (name, line) = (
            &source.name,
            source.text.lines().nth(number.checked_sub(1)?)?.trim(),
        );
        Some(say!("{name}:{number}: {line}", "{name}:{number}: {line}"))
    }
}
