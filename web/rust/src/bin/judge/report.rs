//! An outcome as the `Report` of `site/check/protocol.ts`.

use serde_json::{Value, json};
use thawbeam_draw::viewer_data;
use thawbeam_judge::{Conclusion, Counterexample, Message, Mistake, Options, Outcome};
use thawbeam_web::array;

pub fn message(message: &Message) -> Value {
    json!({ "english": message.english, "korean": message.korean })
}

pub fn explanation(mistake: Mistake) -> Value {
    let about = mistake.explanation();
    let [title, why, cure] = [&about.title, &about.why, &about.cure].map(message);
    json!({
        "id": about.id,
        "title": title,
        "why": why,
        "cure": cure,
        "isObservation": mistake.is_observation(),
    })
}

pub fn report(outcome: &Outcome, options: &Options) -> Value {
    let (complaint, failure) = match &outcome.conclusion {
        Conclusion::Accepted => (None, None),
        Conclusion::CompileError(complaint) => (Some(complaint), None),
        Conclusion::Failed(example) => (None, Some(failure(example))),
    };
    json!({
        "verdict": outcome.verdict().id(),
        "title": message(&outcome.verdict().title()),
        "summary": Value::from_iter(outcome.summary(options).iter().map(message)),
        "warnings": Value::from_iter(outcome.warnings.iter().map(message)),
        "complaint": complaint,
        "failure": failure,
    })
}

fn failure(example: &Counterexample) -> Value {
    let findings = example.findings.iter().map(|finding| {
        let mut explained = explanation(finding.mistake);
        explained["evidence"] = message(&finding.evidence);
        explained
    });
    // With no memory for a picture, the rest is still worth having.
    let picture = example.scene().and_then(|scene| viewer_data(&scene, None));
    json!({
        "input": array(example.case.map.text().into_bytes()),
        "expected": example.case.expected,
        "stdout": example.run.stdout,
        "stderr": example.run.stderr,
        "picture": picture.ok().map(array),
        "findings": Value::from_iter(findings),
    })
}
