//! `thawbeam thaw`: the first day on which melting ice joins two places.

use thawbeam_core::formats::{AnyHeights, Number, Storage};
use thawbeam_core::grid::try_reserve;
use thawbeam_draw::Scene;

use super::query::{self, Answer, EveryCell, Key, QueryArgs, Question, Search};
use super::reading::WallArgs;
use super::report::{Failure, Status};
use crate::{Ends, Field, Grid, Heights, Result, Thaw, ThawQuery};

const EXAMPLES: &str = "\
Examples:
  thawbeam thaw strait.txt --from A --to B --show      the day, and the lake day by day
  thawbeam thaw ice.png --from left --to right --picture thaw.gif
  thawbeam thaw ice.tif --from 10,10 --output days.tif the day on which each cell is reached
  thawbeam thaw ice.npy --queries pairs.csv --no-path  the day alone, for many pairs

Blocked cells are ice, and each day all ice beside water melts. An end may lie under ice.
Maps: text, MovingAI .map, number tables, .npy and GeoTIFF (nonzero is ice), pictures (dark is ice).
Exit status: 0 answered, 1 no route, 2 bad input or usage.";

/// In a file of days, a cell that is never reached.
const NEVER: i32 = Field::NONE.cast_signed();

/// Find the first day on which melting ice lets two places connect
#[derive(clap::Args)]
#[command(after_help = EXAMPLES, mut_arg("day", |day| day.requires("to")))]
pub(super) struct Arguments {
    #[command(flatten)]
    query: QueryArgs,
    #[command(flatten)]
    ice: WallArgs,
}

pub(super) fn run(arguments: &Arguments) -> Result<Status, Failure> {
    let asked = &arguments.query;
    query::run(asked, &[Key::Day], &|layers| {
        let map = layers.walls(arguments.ice.apply(asked.tables.reader()))?;
        Ok(Box::new(Lake {
            ice: map.blocked,
            land: map.nodata,
            diagonals: asked.diagonals,
            json: asked.json,
        }))
    })
}

struct Lake {
    ice: Grid,
    land: Option<Grid>,
    diagonals: bool,
    /// Of the lines for many pairs, only those in JSON show anything of the swim.
    json: bool,
}

impl Lake {
    fn query(&self) -> ThawQuery<'_> {
        ThawQuery::new(&self.ice)
            .land(self.land.as_ref())
            .diagonals(self.diagonals)
    }
}

impl Question for Lake {
    fn answer(&self, [from, to]: &[Ends; 2], with_path: bool) -> Result<Option<Answer>> {
        Ok(match with_path {
            true => self.query().thaw(from, to)?.map(Answer::from),
            false => self.query().day(from, to)?.map(on_day),
        })
    }

    fn draw(&self, [from, to]: &[Ends; 2]) -> Result<(Option<Answer>, Scene)> {
        let found = self.query().thaw(from, to)?;
        let scene = Scene::thaw(&self.query(), from, to, found.as_ref())?;
        Ok((found.map(Answer::from), scene))
    }

    fn every_cell(&self, from: &Ends, with_scene: bool) -> Result<EveryCell> {
        let days = self.query().days(from)?;
        let scene = with_scene.then(|| Scene::days(&self.query(), from, &days));
        let mut values = Vec::new();
        try_reserve(&mut values, days.as_slice().len())?;
        values.extend(days.as_slice().iter().map(|day| day.cast_signed()));
        let values = Heights::new(days.rows(), days.cols(), values)?.nodata(NEVER);
        Ok(EveryCell {
            key: Key::Day,
            values: AnyHeights::I32(values),
            storage: Storage {
                nodata: Some(Number::Signed(NEVER.into())),
                ..Storage::plain::<i32>()
            },
            scene: scene.transpose()?,
        })
    }

    fn prepare(self: Box<Self>, with_path: bool) -> Result<Search> {
        let (lake, with_path) = (self.query().prepare()?, with_path && self.json);
        Ok(Box::new(move |[start, goal]| {
            Ok(match with_path {
                true => lake.thaw(start, goal)?.map(Answer::from),
                false => lake.day(start, goal)?.map(on_day),
            })
        }))
    }
}

fn on_day(day: u64) -> Answer {
    Answer::default().with(Key::Day, Number::Unsigned(day))
}

impl From<Thaw> for Answer {
    fn from(thaw: Thaw) -> Self {
        let mut answer = on_day(thaw.day);
        answer.path = Some(thaw.path);
        answer
    }
}
