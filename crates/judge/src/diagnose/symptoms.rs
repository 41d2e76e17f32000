//! Mistakes that a message or a simple experiment gives away.

use fastrand::Rng;

use super::{Finding, Inquiry};
use crate::board::Case;
use crate::examiner::{Setting, Trial, USUAL_STACK, Verdict};
use crate::language::MEGABYTE;
use crate::mistakes::Mistake;
use crate::runner::{Ending, Limits};
use crate::words::{Words, say};
use crate::{messages, plan};
use thawbeam_core::Result;

/// How many more maps have to bear out a simple pattern.
const WITNESSES: usize = 8;

fn found(mistake: Mistake, evidence: Words) -> Result<Option<Finding>> {
    Ok(Some(Finding { mistake, evidence }))
}

impl Inquiry<'_> {
    /// Whether something holds for the failing case, and for other cases that are not square.
    fn always(&self, holds: impl Fn(&Case) -> Result<bool>) -> Result<bool> {
        let (puzzle, mut rng) = (self.failure.case.board.puzzle, Rng::with_seed(self.seed));
        let mut others = Case::all_of((0..200).map(|_| plan::random_board(puzzle, &mut rng)))?;
        others.sort_by_key(|case| (case.board.rows == case.board.cols, case.expected == 0));
        for case in [&self.failure.case].into_iter().chain(&others[..WITNESSES]) {
            if !holds(case)? {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// The evidence, and under it the line of the source that `trial`'s trace names.
    fn with_blame(&self, evidence: Words, trial: &Trial) -> Words {
        let source = self.examiner.program.source;
        let line = source.and_then(|source| messages::blamed_line(&trial.run.stderr, source));
        line.and_then(|line| self.quote(line))
            .into_iter()
            .fold(evidence, Words::above)
    }
}

pub(super) fn unstable(inquiry: &Inquiry) -> Result<Option<Finding>> {
    let evidence = say!(
        "It failed on this map once, and passed when it was run again.",
        "이 지도에서 한 번은 실패했고, 다시 실행하자 통과했습니다.",
    );
    Ok(inquiry.failure.is_unstable.then_some(Finding {
        mistake: Mistake::Unstable,
        evidence,
    }))
}

pub(super) fn exit_status(inquiry: &Inquiry) -> Result<Option<Finding>> {
    let (run, expected) = (&inquiry.failure.trial.run, inquiry.failure.case.expected);
    match run.ending {
        Ending::Exited(status @ 1..)
            if run.stdout.trim() == expected.to_string() && run.stderr.is_empty() =>
        {
            found(
                Mistake::ExitStatus,
                say!(
                    "It printed {expected}, and then exited with status {status}.",
                    "정답({expected})을 출력한 뒤 종료했습니다(종료 코드 {status}).",
                ),
            )
        }
        _ => Ok(None),
    }
}

pub(super) fn extra_output(inquiry: &Inquiry) -> Result<Option<Finding>> {
    let (examiner, trial) = (inquiry.examiner, &inquiry.failure.trial);
    if trial.verdict != Verdict::WrongAnswer || trial.run.stdout.trim().parse::<i64>().is_ok() {
        return Ok(None);
    }
    let holds_the_answer = |case: &Case| {
        let output = examiner.try_case(case, examiner.impatient())?.run.stdout;
        let mut numbers = output
            .split(|symbol: char| !symbol.is_ascii_digit())
            .filter(|word| !word.is_empty());
        Ok([numbers.next(), numbers.next_back()].contains(&Some(&case.expected.to_string())))
    };
    if !inquiry.always(holds_the_answer)? {
        return Ok(None);
    }
    let evidence = say!(
        "On this map and {WITNESSES} others, the first or last number printed is the answer.",
        "이 지도와 다른 지도 {WITNESSES}개에서, 출력의 처음이나 마지막 수가 정답이었습니다.",
    );
    found(Mistake::ExtraOutput, evidence)
}

pub(super) fn swapped_sides(inquiry: &Inquiry) -> Result<Option<Finding>> {
    let (examiner, failure) = (inquiry.examiner, inquiry.failure);
    let passes_swapped = |Case { board, expected }: &Case| {
        let text = board.text_under(board.puzzle.header(board.cols, board.rows));
        Ok(examiner
            .try_text(&text, *expected, examiner.impatient())?
            .passed())
    };
    let is_square = failure.case.board.rows == failure.case.board.cols;
    if is_square
        || failure.trial.verdict == Verdict::UndefinedBehaviour
        || !inquiry.always(passes_swapped)?
    {
        return Ok(None);
    }
    let evidence = say!(
        "With the two numbers exchanged, it is right on this map and {WITNESSES} others.",
        "첫 줄의 두 수를 바꿔서 주면 이 지도와 다른 지도 {WITNESSES}개에서 모두 맞습니다.",
    );
    found(Mistake::SwappedSides, evidence)
}

pub(super) fn deep_recursion(inquiry: &Inquiry) -> Result<Option<Finding>> {
    let (examiner, failure, limits) = (inquiry.examiner, inquiry.failure, inquiry.examiner.limits);
    let with = |limits| {
        examiner.try_text(
            &failure.case.board.text(),
            failure.case.expected,
            Setting::Plain(limits),
        )
    };
    let is_segfault = |trial: &Trial| trial.run.ending == Ending::Signalled("SIGSEGV".into());
    let overflow = |trial: &Trial| {
        let message = messages::stack_overflow(&trial.run.stderr)?;
        let evidence = say!(
            "The runtime says: {message}",
            "실행 환경의 메시지: {message}"
        );
        Some(inquiry.with_blame(evidence, trial))
    };
    let mut evidence = overflow(&failure.trial);
    if evidence.is_none()
        && failure.trial.verdict == Verdict::MemoryLimit
        && limits.stack > USUAL_STACK
    {
        let cramped = with(Limits {
            stack: USUAL_STACK,
            ..limits
        })?;
        evidence = overflow(&cramped).or(is_segfault(&cramped).then(|| {
            say!(
                "The memory goes on the stack: with 8 MB of stack, it crashes instead.",
                "메모리를 스택에 씁니다. 스택을 8 MB로 줄이면 메모리 초과 대신 비정상 종료합니다.",
            )
        }));
    } else if evidence.is_none() && is_segfault(&failure.trial) && !failure.case.board.is_small() {
        let stack = (limits.stack * 4).max(1024 * MEGABYTE);
        let roomy = Limits {
            stack,
            memory: limits.memory + stack,
            time: limits.time * 4,
        };
        let (tight, ample) = (limits.stack / MEGABYTE, stack / MEGABYTE);
        evidence = (with(roomy)?.passed() && with(roomy)?.passed()).then(|| {
            say!(
                "It crashes with {tight} MB of stack, and is right with {ample} MB.",
                "스택이 {tight} MB이면 비정상 종료하고, {ample} MB이면 맞습니다.",
            )
        });
    }
    Ok(evidence.map(|evidence| Finding {
        mistake: Mistake::DeepRecursion,
        evidence,
    }))
}

pub(super) fn endless_loop(inquiry: &Inquiry) -> Result<Option<Finding>> {
    let (trial, cells) = (
        &inquiry.failure.trial,
        inquiry.failure.case.board.cells.len(),
    );
    let (time, limits) = (trial.run.time.as_secs_f64(), inquiry.examiner.limits);
    // Under a very tight limit, starting a virtual machine looks the same.
    let has_run_on =
        trial.run.ending == Ending::OutOfTime && !trial.is_borderline(limits) && time >= 1.0;
    if cells > 12 || !has_run_on {
        return Ok(None);
    }
    let evidence = say!(
        "It was still working after {time:.1} s on a map of {cells} cells.",
        "{cells}칸짜리 지도에서 {time:.1}초가 지나도 끝나지 않았습니다.",
    );
    found(Mistake::EndlessLoop, evidence)
}

/// What a sanitizer or the language's own checks say about the failing map.
pub(super) fn bad_access(inquiry: &Inquiry) -> Result<Option<Finding>> {
    let (examiner, failure) = (inquiry.examiner, inquiry.failure);
    if let Some(message) = messages::bad_index(&failure.trial.run.stderr) {
        let evidence = say!(
            "The runtime says: {message}",
            "실행 환경의 메시지: {message}"
        );
        return found(
            Mistake::OutOfBounds,
            inquiry.with_blame(evidence, &failure.trial),
        );
    }
    if examiner.program.sanitized.is_none() {
        return Ok(None);
    }
    let trial = match failure.trial.verdict {
        Verdict::UndefinedBehaviour => failure.trial.clone(),
        _ => examiner.try_case(&failure.case, Setting::Sanitized)?,
    };
    let Some(report) = messages::sanitizer_report(&trial.run.stderr) else {
        return Ok(None);
    };
    let summary = report.summary;
    let evidence = say!(
        "On this map the sanitizer says: {summary}",
        "이 지도에서 새니타이저가 보고한 내용: {summary}"
    );
    let mistake = if report.is_out_of_bounds {
        Mistake::OutOfBounds
    } else {
        Mistake::UndefinedBehaviour
    };
    found(mistake, inquiry.with_blame(evidence, &trial))
}

pub(super) fn asymmetry(inquiry: &Inquiry) -> Result<Option<Finding>> {
    let (examiner, failure) = (inquiry.examiner, inquiry.failure);
    if failure.trial.verdict != Verdict::WrongAnswer || !failure.case.board.is_small() {
        return Ok(None);
    }
    let turned: Vec<_> = failure.case.symmetries().skip(1).collect();
    let trials = examiner.try_all(&turned, examiner.impatient())?;
    let Some((right, _)) = turned.iter().zip(trials).find(|(_, trial)| trial.passed()) else {
        return Ok(None);
    };
    let rows = right
        .board
        .text()
        .lines()
        .skip(1)
        .collect::<Vec<_>>()
        .join("/");
    let evidence = say!(
        "It is right on the same map turned or reflected, whose rows are {rows}",
        "같은 지도를 돌리거나 뒤집어서 주면 맞습니다: {rows}",
    );
    found(Mistake::Asymmetric, evidence)
}
