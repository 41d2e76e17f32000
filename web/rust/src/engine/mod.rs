//! The searches, readers and pictures, for the npm package and the playground's editor.

mod faults;
mod files;
mod flood;
mod grids;
mod kept;
mod places;
mod puzzle;
mod question;
mod route;
mod rules;
mod thaw;

use crate::Buffer;
use serde::Deserialize;
use serde_json::Value;
use thawbeam_core::Result;

use kept::Prepared;
use question::{Picture, Question};

/// A map, with what belongs to it and not to a question.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
enum Map {
    Route(route::Floor),
    Thaw(thaw::Lake),
    Flood(flood::Relief),
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
enum Request {
    Ask {
        map: Map,
        question: Box<Question>,
    },
    /// The map alone, for when a question cannot be answered.
    Draw {
        map: Map,
        picture: Picture,
    },
    MeltDays(thaw::Lake),
    Keep {
        key: u32,
        map: Map,
    },
    Forget(u32),
    AskKept {
        key: u32,
        question: Box<Question>,
    },
    AskPairs {
        key: u32,
        pairs: Buffer,
        #[serde(default)]
        rules: rules::Rules,
    },
    Solve(puzzle::Text),
    ReadPuzzle(puzzle::Text),
    Shapes(String),
    Generate(puzzle::Order),
    Load(files::File),
    CellAt(places::Place, [f64; 2]),
    InCells(places::Place, f64),
}

/// Replies to JavaScript's request, and draws any picture file with `painter`.
pub fn serve(painter: Option<question::Painter>) {
    question::PAINTER.set(painter);
    crate::reply(|request| answer(request).map_err(faults::fault));
}

fn answer(request: Request) -> Result<Value> {
    match request {
        Request::Ask { map, question } => match map {
            Map::Route(floor) => floor.router()?.ask(&question),
            Map::Thaw(lake) => lake.ask(&question),
            Map::Flood(relief) => relief.ask(&question),
        },
        Request::Draw { map, picture } => picture.of(match map {
            Map::Route(floor) => floor.scene()?,
            Map::Thaw(lake) => lake.scene()?,
            Map::Flood(relief) => relief.scene()?,
        }),
        Request::MeltDays(lake) => lake.melt_days(),
        Request::Keep { key, map } => Ok(kept::keep(
            key,
            match map {
                Map::Route(floor) => Box::new(floor.router()?),
                Map::Thaw(lake) => Box::new(lake.prepare()?),
                Map::Flood(relief) => relief.prepare()?,
            },
        )),
        Request::Forget(key) => Ok(kept::forget(key)),
        Request::AskKept { key, question } => kept::with(key, |map| map.ask(&question)),
        Request::AskPairs { key, pairs, rules } => kept::with(key, |map| map.pairs(&pairs, &rules)),
        Request::Solve(text) => text.solve(),
        Request::ReadPuzzle(text) => text.describe(),
        Request::Shapes(puzzle) => puzzle::shapes(&puzzle),
        Request::Generate(order) => order.generate(),
        Request::Load(file) => file.load(),
        Request::CellAt(place, point) => place.cell_at(point),
        Request::InCells(place, length) => place.in_cells(length),
    }
}
