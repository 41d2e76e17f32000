//! What `route`, `thaw` and `flood` share: a map, then one pair of ends, every cell, or a file of pairs.

mod answer;
mod arguments;
mod batch;
mod end;
mod layers;
mod printer;
mod single;

use std::io::{self, Write};
use std::path::Path;

pub(super) use answer::{Answer, EveryCell, Key};
pub(super) use arguments::QueryArgs;
pub(super) use layers::Layers;

use super::report::{Failure, Status};
use crate::{Cell, Ends, Result};
use printer::Printer;
use thawbeam_core::formats::pairs::Pairs;
use thawbeam_draw::Scene;

/// Answers one pair, on any thread. `None` means no route.
pub(super) type Search = Box<dyn Fn([Cell; 2]) -> Result<Option<Answer>> + Sync>;

/// One command's question about a map that has been read.
pub(super) trait Question {
    /// Answers one pair. The path may be left out unless `with_path`.
    fn answer(&self, ends: &[Ends; 2], with_path: bool) -> Result<Option<Answer>>;

    /// Answers one pair, and draws it.
    fn draw(&self, ends: &[Ends; 2]) -> Result<(Option<Answer>, Scene)>;

    fn every_cell(&self, from: &Ends, with_scene: bool) -> Result<EveryCell>;

    /// Gets ready for many pairs.
    fn prepare(self: Box<Self>, with_path: bool) -> Result<Search>;

    /// What an end lacks, such as "has no height", if that is no error but leaves it out of reach.
    fn lack(&self, _end: &Ends) -> Result<Option<&'static str>> {
        Ok(None)
    }
}

/// Reads the command's files, and makes its question of them.
pub(super) type Load<'a> = &'a dyn Fn(&mut Layers) -> Result<Box<dyn Question>, Failure>;

/// Runs a command, whose answers have the numbers in `keys`.
pub(super) fn run(arguments: &QueryArgs, keys: &[Key], load: Load) -> Result<Status, Failure> {
    arguments.check()?;
    let mut run = Run {
        arguments,
        layers: Layers::new(arguments),
        printer: Printer {
            json: arguments.json,
            keys,
            with_path: !arguments.no_path,
            diagonals: arguments.diagonals,
            world: None,
            warnings: Vec::new(),
        },
        cells: arguments.cells(),
    };
    let outcome = match &arguments.queries {
        Some(queries) => run.many(queries, load),
        None => run.single(load),
    };
    if let Err(failure) = &outcome
        && arguments.json
    {
        let mut line = Vec::new();
        (run.printer).failure(
            &mut line,
            run.cells,
            failure.file.as_deref(),
            &failure.error,
        );
        // The failure is explained on standard error in any case.
        let _ = io::stdout().write_all(&line);
    }
    outcome
}

struct Run<'a> {
    arguments: &'a QueryArgs,
    layers: Layers<'a>,
    printer: Printer<'a>,
    /// The start and the goal, as far as they are known.
    cells: [Option<Cell>; 2],
}

impl Run<'_> {
    fn load(&mut self, load: Load) -> Result<Box<dyn Question>, Failure> {
        let question = load(&mut self.layers)?;
        self.printer.world = self.layers.world()?.cloned();
        for (file, warning) in self.layers.warnings.drain(..) {
            self.printer.warn(&file, &[warning]);
        }
        Ok(question)
    }

    fn many(&mut self, queries: &Path, load: Load) -> Result<Status, Failure> {
        let name = queries.to_string_lossy();
        // A mistyped name should not wait for a large map.
        let source = self.layers.inputs.open(queries, "the queries")?;
        let question = self.load(load)?;
        let pairs = match self.printer.world.clone() {
            Some(place) => Pairs::in_world(source, self.layers.size, place),
            None => Pairs::new(source, self.layers.size),
        };
        let mut pairs = pairs.map_err(|error| Failure::in_file(&*name, error))?;
        // A pipe has no name to compare.
        if self.layers.name.is_file() {
            pairs.expect_map(&self.layers.name.to_string_lossy());
        }
        self.printer
            .warn(&name, &std::mem::take(&mut pairs.warnings));
        let search = question.prepare(!self.arguments.no_path);
        let search = search.map_err(|error| self.layers.blame(error))?;
        batch::run(pairs, &name, &search, &self.printer)
    }
}

/// Whoever stops reading, as `head` does, has all that they want.
fn forgive_closed_pipe(written: io::Result<()>) -> Result<(), Failure> {
    match written.map_err(Failure::from) {
        Err(failure) if failure.is_closed_pipe() => Ok(()),
        written => written,
    }
}
