//! The judge, for the playground's Check, and its lessons, for Learn.

#![no_main]

mod browser;
mod lessons;
mod report;

use serde::Deserialize;
use serde_json::{Value, json};
use thawbeam_judge::{Event, Options, Result, Source, Toolchain};
use thawbeam_web::Fault;

use browser::Browser;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
enum Request {
    Check(Submission),
    Lessons(()),
}

#[derive(Deserialize)]
struct Submission {
    puzzle: String,
    language: String,
    source: String,
    /// How many times the contest's time limit a run gets.
    slowdown: u32,
}

// SAFETY: nothing else in the module has this name.
#[unsafe(no_mangle)]
extern "C" fn serve() {
    thawbeam_web::reply(|request| {
        let answer = match request {
            Request::Check(submission) => check(&submission),
            Request::Lessons(()) => lessons::catalogue(),
        };
        answer.map_err(|error| Fault {
            message: error.0.english,
            place: None,
        })
    });
}

fn check(submission: &Submission) -> Result<Value> {
    let toolchain = Toolchain::named(&submission.language).expect("the page offers known ones");
    let name = match submission.language.as_str() {
        "python" => "main.py",
        _ => "main.js",
    };
    let source = Source::new(toolchain, name, &submission.source);
    let mut options = Options::new(submission.puzzle.parse()?, Some(toolchain));
    options.limits.time *= submission.slowdown;
    let listener = |event: Event| {
        browser::ask::<()>(&json!({ "tell": match event {
            Event::Progress { stage, done, total } => {
                let stage = report::message(&stage.title());
                json!({ "kind": "progress", "stage": stage, "done": done, "total": total })
            }
            Event::Found(outcome) => {
                json!({ "kind": "found", "report": report::report(outcome, &options) })
            }
        }}));
    };
    let outcome = thawbeam_judge::check(&source, &Browser, &options, &listener)?;
    Ok(report::report(&outcome, &options))
}
