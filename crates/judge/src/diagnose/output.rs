//! Output that is not an answer to the map at all.

use super::{Finding, Inquiry, WITNESSES, found};
use crate::{Case, Mistake, Result, Verdict, say};

/// Whether something was printed, and it is not one number as a judge writes it.
fn is_cluttered(output: &str) -> bool {
    let plain = output
        .trim()
        .parse::<i128>()
        .map(|number| number.to_string());
    !output.trim().is_empty() && plain.as_deref() != Ok(output.trim())
}

fn holds_the_answer(output: &str, case: &Case) -> bool {
    let answer = case.expected.to_string();
    let mut numbers = output.split(|symbol: char| !symbol.is_ascii_digit());
    numbers.any(|number| number == answer) || output.trim().starts_with(&answer)
}

pub fn extra(inquiry: &Inquiry) -> Result<Option<Finding>> {
    let (examiner, failure) = (inquiry.examiner, inquiry.failure);
    let output = &failure.trial.run.stdout;
    if failure.trial.verdict != Verdict::WrongAnswer
        || !is_cluttered(output)
        || !holds_the_answer(output, &failure.case)
    {
        return Ok(None);
    }
    let witnesses = inquiry.witnesses()?;
    let trials = examiner.try_all(&witnesses, examiner.brief())?;
    let (mut cluttered, mut holding) = (1, 1);
    for (case, trial) in witnesses.iter().zip(trials) {
        if is_cluttered(&trial.run.stdout) {
            cluttered += 1;
            holding += usize::from(holds_the_answer(&trial.run.stdout, case));
        }
    }
    if holding * 4 < cluttered * 3 {
        return Ok(None);
    }
    let all = WITNESSES + 1;
    let evidence = say!(
        "On {cluttered} of {all} maps, this one included, it prints more than a number. On {holding} of those, the answer is in what it prints.",
        "이 지도를 포함한 지도 {all}개 중 {cluttered}개에서 수 하나 말고도 다른 내용을 출력했고, 그중 {holding}개의 출력에는 정답이 들어 있었습니다.",
    );
    found(Mistake::ExtraOutput, evidence)
}

pub fn constant(inquiry: &Inquiry) -> Result<Option<Finding>> {
    let (examiner, trial) = (inquiry.examiner, &inquiry.failure.trial);
    let output = trial.run.stdout.trim();
    let prints_it = |case: &Case| {
        let other = examiner.try_case(case, examiner.brief())?.run;
        Ok(other.ending == trial.run.ending && other.stdout.trim() == output)
    };
    if trial.verdict != Verdict::WrongAnswer
        || !inquiry.failure.case.map.is_small()
        || !inquiry.always(prints_it)?
    {
        return Ok(None);
    }
    let start: String = output.chars().take(40).collect();
    let what = match output {
        "" => say!("nothing", "아무것도 출력하지 않았습니다"),
        _ => say!("{start:?}", "출력이 똑같이 {start:?}입니다"),
    };
    let evidence = say!(
        "On this map and {WITNESSES} others, whose answers differ, it prints {what}.",
        "이 지도와, 답이 서로 다른 지도 {WITNESSES}개에서 모두 {what}."; what
    );
    found(Mistake::ConstantOutput, evidence)
}

pub fn malformed(inquiry: &Inquiry) -> Result<Option<Finding>> {
    let trial = &inquiry.failure.trial;
    let (lines, words) = (
        trial.run.stdout.lines().count(),
        trial.run.stdout.split_whitespace().count(),
    );
    // One word, such as `inf` or `None`, is what the search came to.
    if trial.verdict != Verdict::WrongAnswer || words < 2 {
        return Ok(None);
    }
    let evidence = say!(
        "On this map it prints {words} words or numbers. Lines: {lines}.",
        "이 지도에서 {lines}줄에 걸쳐 단어나 수를 {words}개 출력했습니다.",
    );
    found(Mistake::MalformedOutput, evidence)
}
