//! `thawbeam flood`: the lowest pass between two places on a height map.

use thawbeam_core::formats::{Sample, Storage};
use thawbeam_core::search::flood_ends;
use thawbeam_core::with_heights;
use thawbeam_draw::Scene;

use super::query::{self, Answer, EveryCell, Key, QueryArgs, Question, Search};
use super::reading::HeightArgs;
use super::report::{Failure, Status};
use crate::{Ends, Flood, FloodQuery, Grid, Result};

const EXAMPLES: &str = "\
Examples:
  thawbeam flood valley.asc --from 2,3 --to 13,26 --show    the level, the pass and the route
  thawbeam flood dem.tif --world --from 6.1,49.6 --to edge --diagonals --output spill.geojson
                                                            where a lake spills, for a GIS
  thawbeam flood dem.tif --from edge --diagonals --output filled.tif
                                                            fill every depression
  thawbeam flood dem.png --queries pairs.csv --no-path      the level alone, for many pairs

Heights: GeoTIFF, ESRI .asc, number tables, .npy, PNG and PGM. No-data and NaN never pass.
Exit status: 0 answered, 1 no route, 2 bad input or usage.";

/// Find the lowest level at which water joins two places on a height map
#[derive(clap::Args)]
#[command(after_help = EXAMPLES, mut_arg("day", |day| day.hide(true)))]
pub(super) struct Arguments {
    #[command(flatten)]
    query: QueryArgs,
    /// Find the highest level at which ground no lower than it joins them: a peak's key col
    #[arg(long, help_heading = None)]
    highest: bool,
    #[command(flatten)]
    heights: HeightArgs,
}

pub(super) fn run(arguments: &Arguments) -> Result<Status, Failure> {
    let asked = &arguments.query;
    query::run(asked, &[Key::Level], &|layers| {
        let map = layers.heights(arguments.heights.apply(asked.tables.reader()))?;
        let storage = Storage::of(&map);
        Ok(with_heights!(map.heights, heights => {
            let query = FloodQuery::from(heights).diagonals(asked.diagonals).highest(arguments.highest);
            Box::new(Ground { query, storage })
        }))
    })
}

struct Ground<T: Sample> {
    query: FloodQuery<'static, T>,
    storage: Storage,
}

impl<T: Sample> Question for Ground<T> {
    fn answer(&self, [from, to]: &[Ends; 2], with_path: bool) -> Result<Option<Answer>> {
        Ok(match with_path {
            true => self.query.flood(from, to)?.map(Answer::from),
            false => self.query.level(from, to)?.map(at_level),
        })
    }

    fn draw(&self, [from, to]: &[Ends; 2]) -> Result<(Option<Answer>, Scene)> {
        let found = self.query.flood(from, to)?;
        let scene = Scene::flood(&self.query, from, to, found.as_ref())?;
        Ok((found.map(Answer::from), scene))
    }

    fn every_cell(&self, from: &Ends, with_scene: bool) -> Result<EveryCell> {
        let levels = self.query.levels(from)?;
        let scene = with_scene.then(|| Scene::levels(&self.query, from, &levels));
        Ok(EveryCell {
            key: Key::Level,
            scene: scene.transpose()?,
            values: T::wrap(levels),
            storage: self.storage,
        })
    }

    fn prepare(self: Box<Self>, with_path: bool) -> Result<Search> {
        let ground = self.query.prepare()?;
        Ok(Box::new(move |[start, goal]| {
            Ok(match with_path {
                true => ground.flood(start, goal)?.map(Answer::from),
                false => ground.level(start, goal)?.map(at_level),
            })
        }))
    }

    fn lack(&self, end: &Ends) -> Result<Option<&'static str>> {
        let heights = self.query.heights();
        let is_void = match end.single() {
            Some(cell) => heights.layout().contains(cell) && heights.get(cell).is_none(),
            None => flood_ends(&self.query, end)? == Grid::new(heights.rows(), heights.cols())?,
        };
        Ok(is_void.then_some("has no height"))
    }
}

fn at_level(level: impl Sample) -> Answer {
    Answer::default().with(Key::Level, level.number())
}

impl<T: Sample> From<Flood<T>> for Answer {
    fn from(flood: Flood<T>) -> Self {
        let mut answer = at_level(flood.level);
        (answer.pass, answer.path) = (Some(flood.pass), Some(flood.path));
        answer
    }
}
