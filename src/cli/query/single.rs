//! One question, from `--from`: to `--to`, or to every cell.

use std::fs::File;
use std::io::{self, Write};

use thawbeam_core::formats::write::{Raster, write_geojson};
use thawbeam_draw::Scene;

use super::end::End;
use super::{Answer, Load, Question, Run, forgive_closed_pipe};
use crate::cli::output;
use crate::cli::report::{Failure, Status};
use crate::{Ends, Result, Warning};

impl Run<'_> {
    pub(super) fn single(&mut self, load: Load) -> Result<Status, Failure> {
        let question = self.load(load)?;
        let ends = self.ends(&*question)?;
        self.cells = ends.each_ref().map(Ends::single);
        let mut text = Vec::new();
        let status = match self.arguments.to.is_empty() {
            true => self.every_cell(&*question, &ends[0], &mut text)?,
            false => self.pair(&*question, &ends, &mut text)?,
        };
        forgive_closed_pipe(io::stdout().write_all(&text))?;
        Ok(status)
    }

    /// The starts and the goals, with a warning for each that is of no use.
    fn ends(&mut self, question: &dyn Question) -> Result<[Ends; 2], Failure> {
        let (mut sets, mut warnings) = ([Ends::default(), Ends::default()], Vec::new());
        for (set, ends) in sets
            .iter_mut()
            .zip([&self.arguments.from, &self.arguments.to])
        {
            for &end in ends {
                let cells = self.layers.locate(end)?;
                let lack = question.lack(&cells);
                if let Some(lack) = lack.map_err(|error| self.layers.blame(error))? {
                    let name = match end {
                        End::Border(border) => format!("'{border}'"),
                        End::Symbol(symbol) => format!("{symbol:?}"),
                        End::Pair { point: [x, y], .. } => format!("({x}, {y})"),
                    };
                    let warning =
                        Warning::new(None, format!("{name} {lack}, so no route reaches it"));
                    if !warnings.contains(&warning) {
                        warnings.push(warning);
                    }
                }
                *set = std::mem::take(set).or(cells);
            }
        }
        (self.printer).warn(&self.layers.name.to_string_lossy(), &warnings);
        Ok(sets)
    }

    fn pair(
        &mut self,
        question: &dyn Question,
        ends: &[Ends; 2],
        text: &mut Vec<u8>,
    ) -> Result<Status, Failure> {
        // Only the path tells which cells of a set were joined.
        let with_path =
            !self.arguments.no_path || self.arguments.json && self.cells.contains(&None);
        let found = match self.arguments.pictures.wanted() {
            true => (question.draw(ends)).map(|(answer, scene)| (answer, Some(scene))),
            false => (question.answer(ends, with_path)).map(|answer| (answer, None)),
        };
        let (answer, scene) = found.map_err(|error| self.layers.blame(error))?;
        if let Some(path) = answer.as_ref().and_then(|answer| answer.path.as_ref()) {
            self.cells = [Some(path.start()), Some(path.goal())];
        }
        let shown = self.render(scene)?;
        let warnings = self.write(|file| self.geojson(file, answer.as_ref()))?;
        self.warn_of_output(&warnings.unwrap_or_default());
        self.printer.answer(text, self.cells, answer.as_ref());
        self.printer.corners(text, answer.as_ref());
        text.extend(shown.bytes());
        Ok(Status::of(&answer))
    }

    fn geojson(&self, file: &mut File, answer: Option<&Answer>) -> Result<Vec<Warning>> {
        let keys = self.printer.keys.iter();
        let numbers =
            keys.filter_map(|&key| Some((key.name(), self.printer.measure(answer?, key)?)));
        write_geojson(
            file,
            answer.and_then(|answer| answer.path.as_ref()),
            answer.and_then(|answer| answer.pass),
            &Vec::from_iter(numbers),
            self.layers.place.as_ref(),
        )
    }

    fn every_cell(
        &mut self,
        question: &dyn Question,
        from: &Ends,
        text: &mut Vec<u8>,
    ) -> Result<Status, Failure> {
        let found = question.every_cell(from, self.arguments.pictures.wanted());
        let found = found.map_err(|error| self.layers.blame(error))?;
        let shown = self.render(found.scene)?;
        let place = self.layers.place.clone();
        let raster = Raster::new(&found.values, found.storage, place.as_ref());
        let format = self
            .arguments
            .output
            .as_ref()
            .and_then(|output| output.raster);
        let mut nodata = None;
        if let Some(format) = format
            && let Some(written) = self.write(|file| raster.write(format, file))?
        {
            self.warn_of_output(&written.warnings);
            nodata = written.storage.nodata;
        }
        (self.printer).every_cell(text, self.cells[0], found.key, raster.survey, nodata);
        text.extend(shown.bytes());
        Ok(Status::of(&raster.survey.range))
    }

    /// Writes the picture, and gives the text to show.
    fn render(&self, scene: Option<Scene>) -> Result<String, Failure> {
        let Some(scene) = scene else {
            return Ok(String::new());
        };
        let scene = self.layers.place.iter().fold(scene, Scene::georeference);
        (self.arguments.pictures).render(scene, &self.layers.name, &self.layers.inputs)
    }

    /// Writes `--output`, if it was given.
    fn write<T>(&self, write: impl FnOnce(&mut File) -> Result<T>) -> Result<Option<T>, Failure> {
        let file = self.arguments.output.as_ref().map(|output| &output.file);
        let written =
            file.map(|file| output::replace(file, "the output", &self.layers.inputs, write));
        written.transpose()
    }

    fn warn_of_output(&mut self, warnings: &[Warning]) {
        if let Some(output) = &self.arguments.output {
            self.printer.warn(&output.file.to_string_lossy(), warnings);
        }
    }
}
