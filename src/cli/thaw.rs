//! `thawbeam thaw`: the first day on which melting ice joins two cells.

use super::query::{self, Answer, Fact, Loaded, QueryArgs, Question, Search};
use super::reading::WallArgs;
use super::report::{Failure, Status};
use crate::{Cell, Grid, Path, PreparedThaw, Result, Thaw, meeting_day, thaw};
use thawbeam_draw::Scene;

const EXAMPLES: &str = "\
Examples:
  thawbeam thaw strait.txt --from A --to B --show      the day, and the lake day by day
  thawbeam thaw ice.png --from 10,10 --to 400,300 --picture thaw.gif
  thawbeam thaw ice.npy --queries pairs.csv --no-path  the day alone, for many pairs

Blocked cells are ice, and each day all ice beside water melts. An end may lie under ice.
Maps: text, MovingAI .map, number tables and .npy (nonzero is ice), PNG and PGM (dark is ice).
Exit status: 0 answered, 1 no route, 2 bad input or usage.";

/// Find the first day on which melting ice lets two cells connect
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Arguments {
    #[command(flatten)]
    query: QueryArgs,
    #[command(flatten)]
    ice: WallArgs,
}

pub(super) fn run(arguments: &Arguments) -> Result<Status, Failure> {
    query::run(&arguments.query, &["day"], &|reader, source| {
        let map = arguments.ice.apply(reader).read(source)?;
        Loaded::of_map(map, |map| {
            let (ice, json) = (map.blocked, arguments.query.json);
            Ok(Lake { ice, json })
        })
    })
}

struct Lake {
    ice: Grid,
    /// Of the lines for many pairs, only those in JSON show anything of the swim.
    json: bool,
}

impl Question for Lake {
    fn answer(&self, [start, goal]: [Cell; 2], with_path: bool) -> Result<Option<Answer>> {
        Ok(match with_path {
            true => thaw(&self.ice, start, goal)?.map(Answer::from),
            false => meeting_day(&self.ice, start, goal)?.map(|day| on_day(day, None)),
        })
    }

    fn draw(&self, ends: [Cell; 2]) -> Result<(Option<Answer>, Scene)> {
        let found = thaw(&self.ice, ends[0], ends[1])?;
        let scene = Scene::thaw(
            &crate::ThawQuery::new(&self.ice),
            ends[0],
            ends[1],
            found.as_ref(),
        )?;
        Ok((found.map(Answer::from), scene))
    }

    fn prepare(self: Box<Self>, with_path: bool) -> Result<Search> {
        let with_path = with_path && self.json;
        let lake = PreparedThaw::new(self.ice)?;
        Ok(Box::new(move |[start, goal]| {
            Ok(match with_path {
                true => lake.thaw(start, goal)?.map(Answer::from),
                false => lake.day(start, goal)?.map(|day| on_day(day, None)),
            })
        }))
    }
}

fn on_day(day: u64, path: Option<Path>) -> Answer {
    let facts = [Some(Fact::Day(day)), None, None];
    Answer { facts, path }
}

impl From<Thaw> for Answer {
    fn from(thaw: Thaw) -> Self {
        on_day(thaw.day, Some(thaw.path))
    }
}
