//! `thawbeam check`: the smallest map on which a program fails.

use std::ffi::OsString;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use serde::Serialize;

use super::generate::write_case;
use super::progress;
use super::report::{self, ErrorJson, Failure, Status};
use crate::Error;
use crate::puzzle::{Puzzle, Reader};
use thawbeam_core::engine::Engine;
use thawbeam_judge::runner::{self, Limits};
use thawbeam_judge::{
    self as judge, Board, Case, Conclusion, Lang, Language, MEGABYTE, Options, Outcome, Report,
    Source, Stage, Subject, Verdict,
};

const EXAMPLES: &str = "\
Examples:
  thawbeam check swans main.cpp                  build it, test it, and explain any failure
  thawbeam check 6087 main.py --language pypy    by the problem's number, under PyPy
  thawbeam check laser Main.java --save cases    keep the failing map and its answer
  thawbeam check mirrors --language go -- ./a    any command that reads standard input

This is no sandbox: the program runs with all your rights. Check only code that you trust.

Exit status: 0 accepted, 1 failed, 2 could not check.";

/// Find the smallest map on which your program fails, and why
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
#[command(
    override_usage = "thawbeam check [OPTIONS] <PUZZLE> <SOURCE>\n       thawbeam check [OPTIONS] <PUZZLE> -- <COMMAND>..."
)]
pub(super) struct Arguments {
    /// laser (6087), mirrors (2151) or swans (3197)
    puzzle: Puzzle,
    /// A program in C, C++, Rust, Java, Python or JavaScript
    #[arg(required_unless_present = "command", conflicts_with = "command")]
    source: Option<PathBuf>,
    /// A command to run in place of a source, in the current folder
    #[arg(last = true)]
    command: Vec<OsString>,
    /// The language, which decides the build and the allowances [default: by extension or interpreter]
    #[arg(long, ignore_case = true, value_parser = one_of(LANGUAGES))]
    language: Option<Language>,
    /// Try this map first; may be repeated
    #[arg(long = "case", value_name = "FILE")]
    cases: Vec<PathBuf>,
    /// Write the failing map and its answer into DIR, as .in and .out files
    #[arg(long, value_name = "DIR")]
    save: Option<PathBuf>,
    /// CPU time for each map, with no allowance added [default: the puzzle's, for the language]
    #[arg(long, value_name = "SECONDS", value_parser = parse_seconds)]
    time_limit: Option<Duration>,
    /// Resident memory, with no allowance added [default: the puzzle's, for the language]
    #[arg(long, value_name = "MB", value_parser = clap::value_parser!(u64).range(1..=1 << 20))]
    memory_limit: Option<u64>,
    /// The stack [default: the memory limit]
    #[arg(long, value_name = "MB", value_parser = clap::value_parser!(u64).range(1..=1 << 20))]
    stack_limit: Option<u64>,
    /// The same seed tries the same maps
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    /// How many small maps to try [default: 400 to 3000, by how fast the language starts]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(..=100_000))]
    small_maps: Option<u32>,
    /// The language of the report [default: the locale's]
    #[arg(long, ignore_case = true, value_parser = one_of(&[(Lang::English, &["en"]), (Lang::Korean, &["ko"])]))]
    lang: Option<Lang>,
    /// Print one JSON object instead of the report
    #[arg(long)]
    json: bool,
}

const LANGUAGES: &[(Language, &[&str])] = &[
    (Language::C, &["c"]),
    (Language::Cpp, &["c++", "cpp"]),
    (Language::Rust, &["rust"]),
    (Language::Java, &["java"]),
    (Language::Python, &["python", "python3"]),
    (Language::PyPy, &["pypy", "pypy3"]),
    (Language::JavaScript, &["javascript", "js", "node"]),
    (Language::Kotlin, &["kotlin"]),
    (Language::Go, &["go"]),
];

/// Takes any of a value's names, and lists the first in the help.
fn one_of<T: Copy + Send + Sync>(
    values: &'static [(T, &[&str])],
) -> impl TypedValueParser<Value = T> {
    let listed = values
        .iter()
        .map(|(_, names)| PossibleValue::new(names[0]).aliases(&names[1..]));
    PossibleValuesParser::new(listed).try_map(|given| {
        let is_given = |name: &&str| name.eq_ignore_ascii_case(&given);
        let named = values.iter().find(|(_, names)| names.iter().any(is_given));
        named.map(|&(value, _)| value).ok_or("unknown name")
    })
}

fn parse_seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text
        .parse()
        .ok()
        .filter(|seconds| (0.001..=3600.0).contains(seconds));
    seconds
        .map(Duration::from_secs_f64)
        .ok_or("give a number of seconds from 0.001 to 3600")
}

pub(super) fn run(arguments: &Arguments) -> Result<Status, Failure> {
    let (text, status) = match check(arguments) {
        Ok(checked) => checked,
        Err(failure) => {
            if arguments.json {
                let _ = report::write_json_line(
                    io::stdout(),
                    &FailedJson {
                        error: (&failure.error).into(),
                    },
                );
            }
            return Err(failure);
        }
    };
    // The verdict stands even if nobody reads the report to its end.
    match anstream::stdout()
        .write_all(text.as_bytes())
        .map_err(Failure::from)
    {
        Err(failure) if !failure.is_closed_pipe() => Err(failure),
        _ => Ok(status),
    }
}

fn check(arguments: &Arguments) -> Result<(String, Status), Failure> {
    let lang = arguments.lang.unwrap_or_else(Lang::of_locale);
    let subject = arguments.subject()?;
    let (puzzle, language) = (arguments.puzzle, subject.language());
    let options = Options {
        puzzle,
        limits: arguments.limits(language),
        seed: arguments.seed,
        small_maps: arguments
            .small_maps
            .map_or(judge::small_map_count(language), |count| count as usize),
        cases: arguments
            .cases
            .iter()
            .map(|path| read_case(puzzle, path))
            .collect::<Result<_, _>>()?,
        workers: Engine::current()?.threads().min(8),
    };
    let outcome = {
        // The runner may end the process when it is dropped, so the bar has to go first.
        let runner = runner::for_this_system()?;
        let bar = progress::bar(None, "{spinner} {msg} [{bar:30}] {prefix}");
        bar.enable_steady_tick(Duration::from_millis(100));
        let show = |stage: Stage, done: usize, total: usize| {
            bar.set_message(stage.title().get(lang).to_owned());
            bar.set_prefix(if total == 0 {
                String::new()
            } else {
                format!("{done}/{total}")
            });
            bar.set_length(total.max(1) as u64);
            bar.set_position(done as u64);
        };
        judge::check(&subject, &options, &*runner, &show)?
    };

    let mut status = if outcome.verdict() == Verdict::Accepted {
        Status::Answered
    } else {
        Status::NoRoute
    };
    let mut saved = None;
    if let (Some(folder), Conclusion::Failed(example)) = (&arguments.save, &outcome.conclusion) {
        // The report is worth having even if the map cannot be saved.
        match save(folder, &example.failure.case) {
            Ok(path) => saved = Some(path),
            Err(failure) => status = failure.print(),
        }
    }
    let text = if arguments.json {
        serde_json::to_string(&OutcomeJson::new(&outcome, lang)).map_err(io::Error::from)? + "\n"
    } else {
        let (repeat, saved) = (&arguments.repeat(saved.as_deref()), saved.as_deref());
        Report {
            outcome: &outcome,
            lang,
            limits: options.limits,
            language,
            screen: super::terminal::screen(),
            repeat,
            saved,
        }
        .text()?
    };
    Ok((text, status))
}

impl Arguments {
    fn subject(&self) -> Result<Subject, Failure> {
        let Some(path) = &self.source else {
            let guess = self
                .command
                .first()
                .and_then(|program| Language::of_interpreter(program.as_ref()));
            return Ok(Subject::Command(
                self.command.clone(),
                self.language.or(guess),
            ));
        };
        let source = Source::read(path, self.language);
        source
            .map(Subject::Source)
            .map_err(|error| Failure::in_file(path.to_string_lossy(), error))
    }

    fn limits(&self, language: Option<Language>) -> Limits {
        let usual = judge::limits(self.puzzle, language);
        let memory = self
            .memory_limit
            .map_or(usual.memory, |megabytes| megabytes * MEGABYTE);
        Limits {
            time: self.time_limit.unwrap_or(usual.time),
            memory,
            stack: self
                .stack_limit
                .map_or(memory, |megabytes| megabytes * MEGABYTE),
        }
    }

    /// The command that finds the same failure again: at once, if its map was `saved`.
    fn repeat(&self, saved: Option<&Path>) -> String {
        let path = |path: &Path| path.to_string_lossy().into_owned();
        let mut words = vec!["thawbeam".into(), "check".into(), self.puzzle.to_string()];
        words.extend(self.source.as_deref().map(path));
        let language = LANGUAGES
            .iter()
            .find(|(each, _)| Some(*each) == self.language);
        let cases = saved
            .into_iter()
            .chain(self.cases.iter().map(PathBuf::as_path));
        let settings = [
            ("--language", language.map(|(_, names)| names[0].to_owned())),
            (
                "--time-limit",
                self.time_limit.map(|time| time.as_secs_f64().to_string()),
            ),
            (
                "--memory-limit",
                self.memory_limit.map(|limit| limit.to_string()),
            ),
            (
                "--stack-limit",
                self.stack_limit.map(|limit| limit.to_string()),
            ),
            (
                "--small-maps",
                self.small_maps.map(|count| count.to_string()),
            ),
            ("--seed", Some(self.seed.to_string())),
        ];
        for (flag, value) in cases
            .map(|case| ("--case", Some(path(case))))
            .chain(settings)
        {
            words.extend(value.into_iter().flat_map(|value| [flag.to_owned(), value]));
        }
        if self.source.is_none() {
            words.push("--".into());
            words.extend(self.command.iter().map(|word| path(word.as_ref())));
        }
        let quoter = shlex::Quoter::new().allow_nul(true);
        quoter
            .join(words.iter().map(String::as_str))
            .unwrap_or_default()
    }
}

/// Reads a map in any form that `solve` takes. The program gets it clean.
fn read_case(puzzle: Puzzle, path: &Path) -> Result<Case, Failure> {
    let name = path.to_string_lossy();
    let read = || {
        let map = Reader::new().puzzle(Some(puzzle)).read_file(path)?;
        report::print_warnings(&name, map.warnings());
        let sides = puzzle.contest_sides();
        let (least, most) = (sides.start(), sides.end());
        let fits = map.blocked().rows().max(map.blocked().cols()) <= *most;
        let case = if fits {
            Case::of(Board::of(&map))?
        } else {
            None
        };
        let square = if puzzle == Puzzle::Mirrors {
            "equal "
        } else {
            ""
        };
        case.ok_or_else(|| {
            Error::Invalid(format!(
                "the contest would not ask this: a {puzzle} map has {square}sides of {least} to {most} cells, and an answer"
            ))
        })
    };
    read().map_err(|error| Failure::in_file(name, error))
}

/// Saves the case under the first name that holds no other, and gives the path of its map.
fn save(folder: &Path, case: &Case) -> Result<PathBuf, Failure> {
    let mut number = 1;
    loop {
        if let Some(path) = write_case(folder, &format!("{}-{number}", case.board.puzzle), case)? {
            return Ok(path);
        }
        number += 1;
    }
}

#[derive(Serialize)]
struct OutcomeJson<'a> {
    verdict: &'static str,
    cases: usize,
    warnings: Vec<&'a str>,
    #[serde(flatten)]
    details: DetailsJson<'a>,
}

#[derive(Serialize)]
#[serde(untagged)]
enum DetailsJson<'a> {
    Accepted {
        slowest_seconds: f64,
        peak_megabytes: u64,
    },
    Failed {
        input: Option<String>,
        expected: Option<u64>,
        output: &'a str,
        diagnosis: Vec<FindingJson<'a>>,
    },
}

#[derive(Serialize)]
struct FindingJson<'a> {
    id: &'static str,
    evidence: &'a str,
}

#[derive(Serialize)]
struct FailedJson {
    error: ErrorJson,
}

impl<'a> OutcomeJson<'a> {
    fn new(outcome: &'a Outcome, lang: Lang) -> Self {
        let tally = &outcome.tally;
        let details = match &outcome.conclusion {
            Conclusion::Accepted => DetailsJson::Accepted {
                slowest_seconds: tally.slowest.as_millis() as f64 / 1000.0,
                peak_megabytes: tally.peak_memory.div_ceil(MEGABYTE),
            },
            Conclusion::CompileError(output) => DetailsJson::Failed {
                input: None,
                expected: None,
                output,
                diagnosis: Vec::new(),
            },
            Conclusion::Failed(example) => {
                let (case, output) = (&example.failure.case, &example.failure.trial.run.stdout);
                let findings = example.findings.iter().map(|finding| FindingJson {
                    id: finding.mistake.explanation().id,
                    evidence: finding.evidence.get(lang),
                });
                DetailsJson::Failed {
                    input: Some(case.board.text()),
                    expected: Some(case.expected),
                    output: &output[..output.floor_char_boundary(4096)],
                    diagnosis: findings.collect(),
                }
            }
        };
        Self {
            verdict: outcome.verdict().id(),
            cases: tally.cases,
            warnings: tally
                .warnings
                .iter()
                .map(|warning| warning.get(lang))
                .collect(),
            details,
        }
    }
}
