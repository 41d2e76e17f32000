//! The runner whose programs run in the worker that holds this module: `site/check/worker.ts`.

use std::time::Duration;

use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};
use thawbeam_judge::{Abilities, Built, Ending, Limits, Program, Result, Run, Runner, Source};
use thawbeam_web::array;

// SAFETY: it takes and gives nothing, and touches this module only through its exports.
#[link(wasm_import_module = "host")]
unsafe extern "C" {
    #[link_name = "ask"]
    safe fn ask_host();
}

/// Makes a request of the worker, and gives its reply.
pub fn ask<T: DeserializeOwned>(request: &Value) -> T {
    thawbeam_web::send(request);
    ask_host();
    thawbeam_web::receive().expect("the worker replies in kind")
}

pub struct Browser;

impl Runner for Browser {
    fn build(&self, source: &Source) -> Result<Built<'_>> {
        Ok(match ask(&json!({ "build": source.text })) {
            Some(complaint) => Built::Rejected(complaint),
            None => Built::Program(Box::new(Script(source.text.clone()))),
        })
    }
}

struct Script(String);

#[derive(Deserialize)]
struct Ran {
    ending: Ended,
    stdout: String,
    stderr: String,
    seconds: f64,
}

#[derive(Deserialize)]
#[serde(tag = "kind", rename_all = "kebab-case")]
enum Ended {
    Exited { status: i32 },
    OutOfTime,
    OutOfMemory,
    TooMuchOutput,
}

impl Program for Script {
    fn abilities(&self) -> Abilities {
        Abilities::BARE
    }

    fn run(&self, input: &[u8], limits: Limits) -> Result<Run> {
        let (input, seconds) = (array(input.to_vec()), limits.time.as_secs_f64());
        let ran: Ran =
            ask(&json!({ "run": { "source": self.0, "input": input, "seconds": seconds } }));
        Ok(Run {
            ending: match ran.ending {
                Ended::Exited { status } => Ending::Exited(status),
                Ended::OutOfTime => Ending::OutOfTime,
                Ended::OutOfMemory => Ending::OutOfMemory,
                Ended::TooMuchOutput => Ending::TooMuchOutput,
            },
            stdout: ran.stdout,
            stderr: ran.stderr,
            time: Duration::from_secs_f64(ran.seconds),
            memory: 0,
        })
    }
}
