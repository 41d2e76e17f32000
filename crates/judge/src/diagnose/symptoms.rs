//! Mistakes that a message or a simple experiment gives away.

use super::{Finding, Inquiry, WITNESSES, found};
use crate::examiner::{Setting, Trial, USUAL_STACK};
use crate::{Case, Ending, Limits, MEGABYTE, Mistake, Result, Verdict, say, stderr};

pub fn unstable(inquiry: &Inquiry) -> Result<Option<Finding>> {
    let evidence = say!(
        "It failed on this map once, and passed when it was run again.",
        "이 지도에서 한 번은 실패했고, 다시 실행하자 통과했습니다.",
    );
    Ok(inquiry.failure.is_unstable.then_some(Finding {
        mistake: Mistake::Unstable,
        evidence,
    }))
}

pub fn exit_status(inquiry: &Inquiry) -> Result<Option<Finding>> {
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

pub fn swapped_sides(inquiry: &Inquiry) -> Result<Option<Finding>> {
    let (examiner, failure) = (inquiry.examiner, inquiry.failure);
    let passes_swapped = |Case { map, expected }: &Case| {
        let text = map.text_under(map.puzzle.header(map.cols, map.rows));
        Ok(examiner
            .try_text(&text, *expected, examiner.brief())?
            .passed())
    };
    let is_square = failure.case.map.rows == failure.case.map.cols;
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

pub fn deep_recursion(inquiry: &Inquiry) -> Result<Option<Finding>> {
    let (examiner, failure, limits) = (inquiry.examiner, inquiry.failure, inquiry.examiner.limits);
    let with = |limits| {
        examiner.try_text(
            &failure.case.map.text(),
            failure.case.expected,
            Setting::Plain(limits),
        )
    };
    let overflow = |trial: &Trial| inquiry.runtime_says(trial, stderr::stack_overflow);
    let can_vary = examiner.abilities.stack > limits.stack;
    let mut evidence = overflow(&failure.trial);
    if evidence.is_none()
        && failure.trial.verdict == Verdict::MemoryLimit
        && limits.stack.min(examiner.abilities.stack) > USUAL_STACK
    {
        let cramped = with(Limits {
            stack: USUAL_STACK,
            ..limits
        })?;
        evidence = overflow(&cramped).or(cramped.run.is_segfault().then(|| {
            say!(
                "The memory goes on the stack: with 8 MB of stack, it crashes instead.",
                "메모리를 스택에 씁니다. 스택을 8 MB로 줄이면 메모리 초과 대신 비정상 종료합니다.",
            )
        }));
    } else if evidence.is_none()
        && can_vary
        && failure.trial.run.is_segfault()
        && !failure.case.map.is_small()
    {
        let stack = (limits.stack * 4)
            .max(1024 * MEGABYTE)
            .min(examiner.abilities.stack);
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

pub fn endless_loop(inquiry: &Inquiry) -> Result<Option<Finding>> {
    let (trial, cells) = (&inquiry.failure.trial, inquiry.failure.case.map.cells.len());
    let time = trial.run.time.as_secs_f64();
    // Under a very tight limit, starting a virtual machine looks the same.
    let has_run_on = trial.run.ending == Ending::OutOfTime && time >= 1.0;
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
pub fn bad_access(inquiry: &Inquiry) -> Result<Option<Finding>> {
    let (examiner, failure) = (inquiry.examiner, inquiry.failure);
    if let Some(evidence) = inquiry.runtime_says(&failure.trial, stderr::bad_index) {
        return found(Mistake::OutOfBounds, evidence);
    }
    let trial = match failure.trial.verdict {
        // What a sanitizer finds in a runaway, such as a counter that overflows, is an effect.
        verdict if verdict.is_over_budget() => return Ok(None),
        Verdict::UndefinedBehaviour => failure.trial.clone(),
        _ => examiner.try_case(&failure.case, Setting::Sanitized)?,
    };
    let Some(report) = stderr::sanitizer_report(&trial.run.stderr) else {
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

/// An error that the runtime names, and that is not one of those above.
pub fn uncaught_error(inquiry: &Inquiry) -> Option<Finding> {
    let trial = &inquiry.failure.trial;
    let evidence = inquiry.runtime_says(trial, stderr::uncaught_error)?;
    (trial.verdict == Verdict::RuntimeError).then_some(Finding {
        mistake: Mistake::UncaughtError,
        evidence,
    })
}

pub fn asymmetry(inquiry: &Inquiry) -> Result<Option<Finding>> {
    let (examiner, failure) = (inquiry.examiner, inquiry.failure);
    if failure.trial.verdict != Verdict::WrongAnswer || !failure.case.map.is_small() {
        return Ok(None);
    }
    let turned: Vec<_> = failure.case.symmetries().skip(1).collect();
    let trials = examiner.try_all(&turned, examiner.brief())?;
    let Some((right, _)) = turned.iter().zip(trials).find(|(_, trial)| trial.passed()) else {
        return Ok(None);
    };
    let rows = right
        .map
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
