//! What `route`, `thaw` and `flood` share: a map, then one pair of ends or a file of them.

mod answer;
mod arguments;
mod batch;

use std::io::{self, Read, Write};
use std::path::Path;

pub(super) use answer::{Answer, Fact, Level};
pub(super) use arguments::QueryArgs;

use super::input::Inputs;
use super::report::{Failure, Status};
use crate::formats::{Map, Reader};
use crate::{Cell, Result, Warning};
use answer::Printer;
use arguments::End;
use thawbeam_core::formats::pairs::Pairs;
use thawbeam_draw::Scene;

/// Answers one pair, on any thread. `None` means no route.
pub(super) type Search = Box<dyn Fn([Cell; 2]) -> Result<Option<Answer>> + Sync>;

/// One command's question about a map that has been read.
pub(super) trait Question {
    /// Answers one pair. The path may be left out unless `with_path`.
    fn answer(&self, ends: [Cell; 2], with_path: bool) -> Result<Option<Answer>>;

    /// Answers one pair, and draws it.
    fn draw(&self, ends: [Cell; 2]) -> Result<(Option<Answer>, Scene)>;

    /// Gets ready for many pairs.
    fn prepare(self: Box<Self>, with_path: bool) -> Result<Search>;

    /// Why an end that is on the map can never be reached.
    fn hopeless(&self, _end: Cell) -> Option<String> {
        None
    }
}

/// A question, and what else came of reading its map.
pub(super) struct Loaded {
    pub question: Box<dyn Question>,
    pub size: (usize, usize),
    /// The cells of the ends that were given as symbols.
    pub symbols: Vec<Cell>,
    pub warnings: Vec<Warning>,
}

impl Loaded {
    /// The question that `ask` makes of a map of walls or ice.
    pub fn of_map<Q: Question + 'static>(
        mut map: Map,
        ask: impl FnOnce(Map) -> Result<Q>,
    ) -> Result<Self> {
        Ok(Self {
            size: (map.blocked.rows(), map.blocked.cols()),
            symbols: std::mem::take(&mut map.ends),
            warnings: std::mem::take(&mut map.warnings),
            question: Box::new(ask(map)?),
        })
    }
}

/// Reads the map from a stream, with a reader that has the shared settings.
pub(super) type Load<'a> = &'a dyn Fn(Reader, &mut dyn Read) -> Result<Loaded>;

/// Runs a command. `keys` are the JSON keys of its answer, `corners` aside.
pub(super) fn run(
    arguments: &QueryArgs,
    keys: &[&'static str],
    load: Load,
) -> Result<Status, Failure> {
    let printer = Printer::new(arguments.json, keys, !arguments.no_path);
    let mut ends = arguments.ends().map(|end| end.and_then(End::cell));
    let outcome = match &arguments.queries {
        Some(queries) => run_many(arguments, queries, printer.clone(), load),
        None => run_one(arguments, printer.clone(), load, &mut ends),
    };
    if let Err(failure) = &outcome
        && arguments.json
    {
        let mut line = Vec::new();
        printer.failure(&mut line, ends, failure.file.as_deref(), &failure.error);
        // The failure is explained on standard error in any case.
        let _ = io::stdout().write_all(&line);
    }
    outcome
}

/// Answers `--from` and `--to`, and leaves the cells of their symbols in `ends`.
fn run_one(
    arguments: &QueryArgs,
    mut printer: Printer,
    load: Load,
    ends: &mut [Option<Cell>; 2],
) -> Result<Status, Failure> {
    let mut inputs = Inputs::default();
    let mut map = read_map(arguments, &mut inputs, load)?;
    let mut symbols = map.symbols.iter().copied();
    *ends = ends.map(|end| end.or_else(|| symbols.next()));
    let [Some(start), Some(goal)] = *ends else {
        return Err(Failure::usage(
            "an end must be ROW,COL or a symbol that can be seen",
        ));
    };
    let ends = [start, goal];
    let hopeless = ends[..1 + usize::from(start != goal)]
        .iter()
        .filter_map(|&end| map.question.hopeless(end));
    map.warnings
        .extend(hopeless.map(|why| Warning::new(None, why)));
    printer.warn(&arguments.map_name(), &map.warnings);

    let in_map = |error| Failure::in_file(arguments.map_name(), error);
    let (answer, shown) = if arguments.pictures.wanted() {
        let (answer, scene) = map.question.draw(ends).map_err(in_map)?;
        (
            answer,
            arguments.pictures.render(scene, &arguments.map, &inputs)?,
        )
    } else {
        let answer = map.question.answer(ends, !arguments.no_path);
        (answer.map_err(in_map)?, String::new())
    };
    let mut text = Vec::new();
    printer.answer(&mut text, ends, answer.as_ref());
    printer.corners(&mut text, answer.as_ref());
    text.extend(shown.bytes());
    forgive_closed_pipe(io::stdout().write_all(&text))?;
    Ok(Status::of(&answer))
}

fn run_many(
    arguments: &QueryArgs,
    queries: &Path,
    mut printer: Printer,
    load: Load,
) -> Result<Status, Failure> {
    let name = queries.to_string_lossy();
    let in_queries = |error| Failure::in_file(&*name, error);
    // A mistyped name should not wait for a large map.
    let mut inputs = Inputs::default();
    let source = inputs.open(queries, "the queries")?;
    let map = read_map(arguments, &mut inputs, load)?;
    let pairs = Pairs::new(source, map.size).map_err(in_queries)?;
    printer.warn(&arguments.map_name(), &map.warnings);
    printer.warn(&name, &pairs.warnings);
    let search = map.question.prepare(!arguments.no_path);
    let search = search.map_err(|error| Failure::in_file(arguments.map_name(), error))?;
    batch::run(pairs, &name, &search, &printer)
}

fn read_map(arguments: &QueryArgs, inputs: &mut Inputs, load: Load) -> Result<Loaded, Failure> {
    let loaded = load(
        arguments.reader(),
        &mut inputs.open(&arguments.map, "the map")?,
    );
    loaded.map_err(|error| Failure::in_file(arguments.map_name(), error))
}

/// Whoever stops reading, as `head` does, has all that they want.
fn forgive_closed_pipe(written: io::Result<()>) -> Result<(), Failure> {
    match written.map_err(Failure::from) {
        Err(failure) if failure.is_closed_pipe() => Ok(()),
        written => written,
    }
}
