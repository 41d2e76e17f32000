//! Matching the program against the models of mistakes.
//!
//! Every model that contradicts a run is struck off. The rest then have to foretell the program's
//! wrong answers on new maps, picked where they err and where they differ from each other.

use std::cmp::Reverse;

use fastrand::Rng;
use itertools::Itertools;

use super::{Finding, Inquiry};
use crate::board::Case;
use crate::examiner::{Reply, Verdict};
use crate::mistakes::Mistake;
use crate::models::Model;
use crate::plan;
use crate::words::{Words, say};
use thawbeam_core::Result;
use thawbeam_core::grid::Heading;
use thawbeam_core::puzzle::Puzzle;

const LEAST_ROUNDS: usize = 4;
const MOST_ROUNDS: usize = 12;
/// The maps that a round picks from, and the models that it picks for.
const CANDIDATES: usize = 240;
const PANEL: usize = 12;
/// The most earlier runs of each outcome, right and wrong, that models are held to.
const HISTORY: usize = 40;
/// The wrong answers that a model has to foretell.
const PROOF: usize = 10;

type Seen = (Case, Reply);

struct Suspect {
    model: Model,
    /// What the program does where the model finds no answer. It may be anything, but not two things.
    fallback: Option<Reply>,
}

impl Suspect {
    fn agrees(&mut self, (case, reply): &Seen) -> bool {
        match self.model.answer(&case.board) {
            Some(answer) => *reply == Reply::Number(answer),
            None => *reply == Reply::Nothing || *self.fallback.get_or_insert(*reply) == *reply,
        }
    }
}

fn is_wrong((case, reply): &Seen) -> bool {
    !reply.is_right_for(case)
}

pub(super) fn with_a_model(inquiry: &Inquiry) -> Result<Option<Finding>> {
    let failure = inquiry.failure;
    if !failure.case.board.is_small() || failure.trial.verdict == Verdict::UndefinedBehaviour {
        return Ok(None);
    }
    let (puzzle, mut rng) = (failure.case.board.puzzle, Rng::with_seed(inquiry.seed));
    let mut seen = history(inquiry);
    let suspects = Model::all(puzzle).into_iter().map(|model| Suspect {
        model,
        fallback: None,
    });
    let mut suspects: Vec<_> = suspects.collect();
    suspects.retain_mut(|suspect| seen.iter().all(|seen| suspect.agrees(seen)));

    let mut foretold = 0;
    for round in 1..=MOST_ROUNDS {
        if suspects.is_empty() {
            break;
        }
        let splitting = splitting_cases(inquiry, &suspects, &seen, &mut rng)?;
        let is_settled = splitting.is_empty() && round >= LEAST_ROUNDS && foretold >= PROOF;
        // Hanging or crashing wherever a model is at a loss proves little by itself.
        let has_said_a_wrong_number = seen
            .iter()
            .any(|seen| is_wrong(seen) && seen.1 != Reply::Nothing);
        if is_settled && has_said_a_wrong_number {
            return Ok(finding(&suspects, &seen, &failure.case));
        }
        let testing = testing_cases(inquiry, &suspects, &seen, &mut rng)?;
        let new = observe(inquiry, [splitting, testing].concat())?;
        suspects.retain_mut(|suspect| new.iter().all(|seen| suspect.agrees(seen)));
        foretold += new.iter().filter(|seen| is_wrong(seen)).count();
        seen.extend(new);
    }
    match puzzle {
        Puzzle::Swans if failure.trial.verdict == Verdict::WrongAnswer => {
            a_day_off(inquiry, seen, &mut rng)
        }
        _ => Ok(None),
    }
}

/// The failure, and then some of the earlier runs, the wrong ones first: they strike off the most.
fn history(inquiry: &Inquiry) -> Vec<Seen> {
    let failure = inquiry.failure;
    let log = inquiry.examiner.log();
    let others = log
        .small
        .iter()
        .filter(|(case, _)| case.board != failure.case.board);
    let others = others
        .cloned()
        .sorted_by_cached_key(|(case, _)| (case.board.cells.len(), case.board.cells.clone()));
    let (wrong, right): (Vec<_>, Vec<_>) = others.partition(is_wrong);
    let spread = |seen: Vec<Seen>| {
        let step = seen.len().div_ceil(HISTORY).max(1);
        seen.into_iter().step_by(step)
    };
    let first = (failure.case.clone(), failure.trial.reply());
    [first]
        .into_iter()
        .chain(spread(wrong))
        .chain(spread(right))
        .collect()
}

fn observe(inquiry: &Inquiry, cases: Vec<Case>) -> Result<Vec<Seen>> {
    let trials = inquiry
        .examiner
        .try_all(&cases, inquiry.examiner.impatient())?;
    Ok(cases
        .into_iter()
        .zip(trials.iter().map(|trial| trial.reply()))
        .collect())
}

/// Untried cases: random ones, and relatives of those on which the program was wrong.
fn candidates(inquiry: &Inquiry, seen: &[Seen], count: usize, rng: &mut Rng) -> Result<Vec<Case>> {
    let wrong: Vec<_> = seen
        .iter()
        .filter(|seen| is_wrong(seen))
        .map(|(case, _)| &case.board)
        .collect();
    let boards = (0..count).map(|number| {
        let parent = wrong[rng.u32(..wrong.len() as u32) as usize];
        match number % 4 {
            0 | 2 => plan::random_board(parent.puzzle, rng),
            1 => plan::mutated(parent, rng),
            _ => plan::mutated(&parent.turned(rng.u8(..8)), rng),
        }
    });
    let log = inquiry.examiner.log();
    Case::all_of(boards.unique().filter(|board| !log.has_tried(board)))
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
    let puzzle = inquiry.failure.case.board.puzzle;
    if explanations(suspects, puzzle).len() == 1 {
        return Ok(Vec::new());
    }
    let panel = panel(suspects, puzzle, PANEL, rng);
    let splits = |case: &Case| {
        !panel
            .iter()
            .map(|model| model.answer(&case.board))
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
    let panel = panel(suspects, inquiry.failure.case.board.puzzle, PANEL, rng);
    // A wrong number says more than no answer, and does not have to be waited for.
    let wrongness = |case: &Case| -> usize {
        let weight = |answer: Option<i64>| {
            answer.map_or(1, |answer| 3 * usize::from(answer != case.expected as i64))
        };
        panel
            .iter()
            .map(|model| weight(model.answer(&case.board)))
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
    let mistakes = explanations(suspects, case.board.puzzle);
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
    let evidence = forms.fold(evidence.and(preface), Words::above);
    Some(Finding { mistake, evidence })
}

fn evidence(seen: &[Seen], model: Model, case: &Case) -> Words {
    let (all, wrong) = (
        seen.len(),
        seen.iter().filter(|seen| is_wrong(seen)).count(),
    );
    let agreement = say!(
        "A solver written with this mistake behaves as your program does on all {all} maps compared, {wrong} of which it gets wrong.",
        "일부러 이 실수를 넣은 풀이와 비교한 지도 {all}개에서 결과가 모두 같았습니다(그중 오답 {wrong}개).",
    );
    let Some(step) = model.lost_step(&case.board) else {
        return agreement;
    };
    let (row, col, heading, mirrors) = (step.into.row, step.into.col, step.heading, step.mirrors);
    let way = match heading {
        Heading::Up => "위쪽",
        Heading::Down => "아래쪽",
        Heading::Left => "왼쪽",
        Heading::Right => "오른쪽",
    };
    agreement.and(say!(
        "On this map it never makes a move that the best route needs: {heading} into row {row}, column {col} (from 0) at a cost of {mirrors}.",
        "이 지도에서 그 풀이는 가장 좋은 길에 필요한 이동, 곧 거울 {mirrors}개로 {way}을 향해 {row}행 {col}열(0부터 셈)에 들어가는 이동을 놓칩니다.",
    ))
}

/// Where waters are joined in an order that no model has, the errors still are all the same single day.
fn a_day_off(inquiry: &Inquiry, mut seen: Vec<Seen>, rng: &mut Rng) -> Result<Option<Finding>> {
    let error = |(case, reply): &Seen| match reply {
        Reply::Number(number) => number.checked_sub(case.expected as i64),
        Reply::Nothing => None,
    };
    let Some(day @ (-1 | 1)) = error(&seen[0]) else {
        return Ok(None);
    };
    for _ in 0..6 {
        let cases = candidates(inquiry, &seen, 24, rng)?;
        seen.extend(observe(inquiry, cases)?);
        if seen
            .iter()
            .any(|seen| is_wrong(seen) && error(seen) != Some(day))
        {
            return Ok(None);
        }
    }
    let wrong: Vec<_> = seen.iter().filter(|seen| is_wrong(seen)).collect();
    // Mishandling a swan's own cell costs a day too, but only where a swan touches ice.
    let is_afloat = |(Case { board, .. }, _): &&Seen| {
        let ice = Some(board.puzzle.symbols().blocked);
        let mut beside = board
            .ends()
            .into_iter()
            .flatten()
            .cartesian_product(Heading::ALL);
        beside.all(|(swan, heading)| board.get(swan.step(heading)) != ice)
    };
    if !wrong.iter().any(is_afloat)
        || wrong.len() < PROOF
        || wrong.iter().map(|(case, _)| case.expected).all_equal()
    {
        return Ok(None);
    }
    let (all, wrong) = (seen.len(), wrong.len());
    let (english, korean) = if day > 0 {
        ("late", "늦었습니다")
    } else {
        ("early", "빨랐습니다")
    };
    let evidence = say!(
        "Of {all} maps it gets {wrong} wrong, each by being exactly one day {english}.",
        "지도 {all}개 중 {wrong}개를 틀렸는데, 모두 정확히 하루 {korean}.",
    );
    Ok(Some(Finding {
        mistake: Mistake::MergeTiming,
        evidence,
    }))
}
