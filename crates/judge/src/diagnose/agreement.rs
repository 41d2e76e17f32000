//! Matching the program against the models of mistakes.
//!
//! Every model that contradicts a run is struck off. The rest then have to foretell the program's
//! wrong answers on new maps, picked where they err and where they differ from each other.

use std::cmp::Reverse;
use std::time::Duration;

use fastrand::Rng;
use itertools::Itertools;

use thawbeam_core::puzzle::Puzzle;

use super::{Finding, Inquiry, traits};
use crate::examiner::Seen;
use crate::models::Model;
use crate::{Case, Message, Mistake, Result, Verdict, plan, say};

const BUDGET: Duration = Duration::from_secs(20);
const LEAST_ROUNDS: usize = 4;
const MOST_ROUNDS: usize = 12;
/// The maps that a round picks from, and the models that it picks for.
const CANDIDATES: usize = 240;
const PANEL: usize = 12;
/// The most earlier runs of each outcome, right and wrong, that models are held to.
const HISTORY: usize = 40;
/// The wrong answers that a model has to foretell.
pub const PROOF: usize = 10;

struct Suspect {
    model: Model,
    /// What the program does where the model finds no answer. It may be anything, but not two things.
    fallback: Option<i64>,
}

impl Suspect {
    fn agrees(&mut self, seen: &Seen) -> bool {
        match self.model.answer(&seen.case.map) {
            Some(answer) => seen.answer == Some(answer),
            None => (seen.answer).is_none_or(|given| *self.fallback.get_or_insert(given) == given),
        }
    }
}

pub fn with_a_model(inquiry: &Inquiry) -> Result<Option<Finding>> {
    let failure = inquiry.failure;
    if !failure.case.map.is_small() || failure.trial.verdict == Verdict::UndefinedBehaviour {
        return Ok(None);
    }
    let (puzzle, mut rng) = (failure.case.map.puzzle, Rng::with_seed(inquiry.seed));
    let mut seen = history(inquiry);
    // A program that has never answered may hang on every map, and each is a wait.
    if seen.iter().all(|seen| seen.answer.is_none()) {
        return Ok(None);
    }
    let budget = inquiry.examiner.budget(BUDGET);
    let suspects = Model::all(puzzle).into_iter().map(|model| Suspect {
        model,
        fallback: None,
    });
    let mut suspects: Vec<_> = suspects.collect();
    suspects.retain_mut(|suspect| seen.iter().all(|seen| suspect.agrees(seen)));

    let mut foretold = 0;
    for round in 1..=MOST_ROUNDS {
        if suspects.is_empty() || budget.is_spent() {
            break;
        }
        let splitting = splitting_cases(inquiry, &suspects, &seen, &mut rng)?;
        let is_settled = splitting.is_empty() && round >= LEAST_ROUNDS && foretold >= PROOF;
        // Hanging or crashing wherever a model is at a loss proves little by itself.
        let has_said_a_wrong_number = seen
            .iter()
            .any(|seen| seen.is_wrong() && seen.answer.is_some());
        if is_settled && has_said_a_wrong_number {
            return Ok(finding(&suspects, &seen, &failure.case));
        }
        let testing = testing_cases(inquiry, &suspects, &seen, &mut rng)?;
        let new = inquiry.examiner.ask(&[splitting, testing].concat())?;
        suspects.retain_mut(|suspect| new.iter().all(|seen| suspect.agrees(seen)));
        foretold += new.iter().filter(|seen| seen.is_wrong()).count();
        seen.extend(new);
    }
    Ok(None)
}

/// The failure, and then some of the earlier runs, the wrong ones first: they strike off the most.
pub fn history(inquiry: &Inquiry) -> Vec<Seen> {
    let failure = inquiry.failure;
    let log = inquiry.examiner.log();
    let others = log
        .small
        .iter()
        .filter(|seen| seen.case.map != failure.case.map);
    let others = others
        .cloned()
        .sorted_by_cached_key(|Seen { case, .. }| (case.map.cells.len(), case.map.cells.clone()));
    let (wrong, right): (Vec<_>, Vec<_>) = others.partition(Seen::is_wrong);
    let spread = |seen: Vec<Seen>| {
        let step = seen.len().div_ceil(HISTORY).max(1);
        seen.into_iter().step_by(step)
    };
    let first = Seen {
        case: failure.case.clone(),
        answer: failure.trial.answer(),
    };
    [first]
        .into_iter()
        .chain(spread(wrong))
        .chain(spread(right))
        .collect()
}

/// Untried cases: random ones, and relatives of those on which the program was wrong.
pub fn candidates(
    inquiry: &Inquiry,
    seen: &[Seen],
    count: usize,
    rng: &mut Rng,
) -> Result<Vec<Case>> {
    let wrong: Vec<_> = seen
        .iter()
        .filter(|seen| seen.is_wrong())
        .map(|seen| &seen.case.map)
        .collect();
    let maps = (0..count).map(|number| {
        let parent = wrong[rng.u32(..wrong.len() as u32) as usize];
        match number % 4 {
            0 | 2 => plan::random_map(parent.puzzle, rng),
            1 => plan::mutated(parent, rng),
            _ => plan::mutated(&parent.turned(rng.u8(..8)), rng),
        }
    });
    let log = inquiry.examiner.log();
    Case::all_of(maps.unique().filter(|map| log.get(map).is_none()))
}

/// The fewest mistakes such that every suspect has one of them, the commonest first.
fn explanations(suspects: &[Suspect], puzzle: Puzzle) -> Vec<Mistake> {
    let mut unexplained: Vec<_> = suspects
        .iter()
        .map(|suspect| suspect.model.mistakes(puzzle))
        .collect();
    let mut chosen = Vec::new();
    loop {
        let frequency = |mistake: &Mistake| {
            unexplained
                .iter()
                .filter(|mistakes| mistakes.contains(mistake))
                .count()
        };
        let Some(commonest) = unexplained
            .iter()
            .flatten()
            .copied()
            .unique()
            .min_by_key(|mistake| Reverse(frequency(mistake)))
        else {
            return chosen;
        };
        unexplained.retain(|mistakes| !mistakes.contains(&commonest));
        chosen.push(commonest);
    }
}

/// Up to `count` of the suspects, with each set of mistakes among them if there is room.
fn panel(suspects: &[Suspect], puzzle: Puzzle, count: usize, rng: &mut Rng) -> Vec<Model> {
    let mut models: Vec<_> = suspects.iter().map(|suspect| suspect.model).collect();
    models.sort_by_cached_key(|_| rng.u32(..));
    let kinds = models.iter().unique_by(|model| model.mistakes(puzzle));
    let kinds = kinds.sorted_by_key(|model| model.mistakes(puzzle).len());
    kinds
        .chain(&models)
        .take(count.min(models.len()))
        .copied()
        .collect()
}

/// Maps on which suspects differ, for as long as they do not all share a mistake.
fn splitting_cases(
    inquiry: &Inquiry,
    suspects: &[Suspect],
    seen: &[Seen],
    rng: &mut Rng,
) -> Result<Vec<Case>> {
    let puzzle = inquiry.failure.case.map.puzzle;
    if explanations(suspects, puzzle).len() == 1 {
        return Ok(Vec::new());
    }
    let panel = panel(suspects, puzzle, PANEL, rng);
    let splits = |case: &Case| {
        !panel
            .iter()
            .map(|model| model.answer(&case.map))
            .all_equal()
    };
    let cases = candidates(inquiry, seen, 10 * CANDIDATES, rng)?;
    Ok(cases.into_iter().filter(splits).take(6).collect())
}

/// Maps on which the suspects err, and a few on which they do not.
fn testing_cases(
    inquiry: &Inquiry,
    suspects: &[Suspect],
    seen: &[Seen],
    rng: &mut Rng,
) -> Result<Vec<Case>> {
    let panel = panel(suspects, inquiry.failure.case.map.puzzle, PANEL, rng);
    // A wrong number says more than no answer, and does not have to be waited for.
    let wrongness = |case: &Case| -> usize {
        let weight = |answer: Option<i64>| {
            answer.map_or(1, |answer| 3 * usize::from(answer != case.expected as i64))
        };
        panel
            .iter()
            .map(|model| weight(model.answer(&case.map)))
            .sum()
    };
    let mut cases = candidates(inquiry, seen, CANDIDATES, rng)?;
    cases.sort_by_cached_key(|case| (Reverse(wrongness(case)), case.expected.min(2)));
    if cases.len() > 9 {
        cases.drain(6..cases.len() - 3);
    }
    Ok(cases)
}

fn finding(suspects: &[Suspect], seen: &[Seen], case: &Case) -> Option<Finding> {
    let evidence = evidence(seen, suspects[0].model, case);
    let mistakes = explanations(suspects, case.map.puzzle);
    if let [mistake] = mistakes[..] {
        return Some(Finding { mistake, evidence });
    }
    // Some different mistakes give the same output on every map. Then only their kind can be named.
    let mistake = Mistake::kind_of(&mistakes)?;
    let preface = say!(
        "No output tells these forms of it apart, so look for each:",
        "다음 형태는 출력만으로는 구별되지 않으니 하나씩 확인해 보세요.",
    );
    let forms = mistakes
        .iter()
        .sorted()
        .map(|mistake| mistake.explanation().in_brief());
    let evidence = forms.fold(evidence.and(preface), Message::above);
    Some(Finding { mistake, evidence })
}

fn evidence(seen: &[Seen], model: Model, case: &Case) -> Message {
    let (all, wrong) = (
        seen.len(),
        seen.iter().filter(|seen| seen.is_wrong()).count(),
    );
    let agreement = say!(
        "A solver written with this mistake behaves as your program does on all {all} maps compared, {wrong} of which it gets wrong.",
        "일부러 이 실수를 넣은 풀이와 비교한 지도 {all}개에서 결과가 모두 같았습니다(그중 오답 {wrong}개).",
    );
    // A missing arrival gives the answers of a missing start at the other end, by other moves.
    let is_reversible = (model.mistakes(case.map.puzzle)).contains(&Mistake::MissingStart);
    let lost = model.lost_step(&case.map).filter(|_| !is_reversible);
    let Some((step, way)) = lost.and_then(|step| Some((step, traits::way(step.heading?)))) else {
        return agreement;
    };
    let (row, col, mirrors) = (step.cell.row, step.cell.col, step.value);
    agreement.and(say!(
        "On this map it never makes a move that the best route needs: {way} into row {row}, column {col} (from 0) at a cost of {mirrors}.",
        "이 지도에서 그 풀이는 가장 좋은 길에 필요한 이동, 곧 거울 {mirrors}개로 {way}을 향해 {row}행 {col}열(0부터 셈)에 들어가는 이동을 놓칩니다."; way
    ))
}
