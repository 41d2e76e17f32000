//! `thawbeam flood`: the lowest pass between two cells of a height map.

use super::query::{self, Answer, Fact, Level, Loaded, QueryArgs, Question, Search};
use super::reading::HeightArgs;
use super::report::{Failure, Status};
use crate::formats::{AnyHeights, HeightMap};
use crate::{Cell, Flood, Height, Heights, PreparedFlood, Result, Warning, flood, flood_level};
use thawbeam_draw::Scene;

const EXAMPLES: &str = "\
Examples:
  thawbeam flood valley.asc --from 2,3 --to 13,26 --show    the level, the pass and the route
  thawbeam flood dem.npy --nodata -9999 --from 0,0 --to 900,900 --picture flood.html
  thawbeam flood dem.png --queries pairs.csv --no-path      the level alone, for many pairs

Heights: number tables, .npy, ESRI .asc, and 8- or 16-bit PNG and PGM. No-data and NaN never pass.
Exit status: 0 answered, 1 no route, 2 bad input or usage.";

/// Find the lowest level at which water joins two cells of a height map
#[derive(clap::Args)]
#[command(after_help = EXAMPLES, mut_arg("day", |day| day.hide(true)))]
pub(super) struct Arguments {
    #[command(flatten)]
    query: QueryArgs,
    #[command(flatten)]
    heights: HeightArgs,
}

pub(super) fn run(arguments: &Arguments) -> Result<Status, Failure> {
    let keys = &["level", "pass"][..1 + usize::from(!arguments.query.no_path)];
    query::run(&arguments.query, keys, &|reader, source| {
        let reader = arguments.heights.apply(reader);
        let HeightMap {
            heights, warnings, ..
        } = reader.read_heights(source)?;
        Ok(match heights {
            AnyHeights::U8(heights) => {
                load(heights, |level| Level::Unsigned(level.into()), warnings)
            }
            AnyHeights::U16(heights) => {
                load(heights, |level| Level::Unsigned(level.into()), warnings)
            }
            AnyHeights::U64(heights) => load(heights, Level::Unsigned, warnings),
            AnyHeights::I16(heights) => {
                load(heights, |level| Level::Signed(level.into()), warnings)
            }
            AnyHeights::I32(heights) => {
                load(heights, |level| Level::Signed(level.into()), warnings)
            }
            AnyHeights::I64(heights) => load(heights, Level::Signed, warnings),
            AnyHeights::F32(heights) => load(heights, Level::Single, warnings),
            AnyHeights::F64(heights) => load(heights, Level::Double, warnings),
            _ => unreachable!("the readers give no other type"),
        })
    })
}

fn load<T: Height>(
    heights: Heights<'static, T>,
    level: fn(T) -> Level,
    warnings: Vec<Warning>,
) -> Loaded {
    Loaded {
        size: (heights.rows(), heights.cols()),
        question: Box::new(Ground {
            heights,
            words: Words(level),
        }),
        symbols: Vec::new(),
        warnings,
    }
}

struct Ground<T: Height> {
    heights: Heights<'static, T>,
    words: Words<T>,
}

/// Makes answers of levels of type `T`.
#[derive(Clone, Copy)]
struct Words<T>(fn(T) -> Level);

impl<T> Words<T> {
    fn level(self, level: T) -> Answer {
        let facts = [Some(Fact::Level(self.0(level))), None, None];
        Answer { facts, path: None }
    }

    fn flood(self, flood: Flood<T>) -> Answer {
        let facts = [
            Some(Fact::Level(self.0(flood.level))),
            Some(Fact::Pass(flood.pass)),
            None,
        ];
        Answer {
            facts,
            path: Some(flood.path),
        }
    }
}

impl<T: Height> Question for Ground<T> {
    fn answer(&self, [start, goal]: [Cell; 2], with_path: bool) -> Result<Option<Answer>> {
        Ok(match with_path {
            true => flood(&self.heights, start, goal)?.map(|found| self.words.flood(found)),
            false => flood_level(&self.heights, start, goal)?.map(|level| self.words.level(level)),
        })
    }

    fn draw(&self, ends: [Cell; 2]) -> Result<(Option<Answer>, Scene)> {
        let found = flood(&self.heights, ends[0], ends[1])?;
        let scene = Scene::flood(
            &crate::FloodQuery::new(&self.heights),
            ends[0],
            ends[1],
            found.as_ref(),
        )?;
        Ok((found.map(|found| self.words.flood(found)), scene))
    }

    fn prepare(self: Box<Self>, with_path: bool) -> Result<Search> {
        let (ground, words) = (PreparedFlood::new(self.heights)?, self.words);
        Ok(Box::new(move |[start, goal]| {
            Ok(match with_path {
                true => ground.flood(start, goal)?.map(|found| words.flood(found)),
                false => ground.level(start, goal)?.map(|level| words.level(level)),
            })
        }))
    }

    fn hopeless(&self, end: Cell) -> Option<String> {
        let missing = self.heights.layout().contains(end) && self.heights.get(end).is_none();
        missing.then(|| format!("{end} has no height, so no route reaches it"))
    }
}
