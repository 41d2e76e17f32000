//! The three puzzles: their texts read and solved, and maps generated.

use crate::Buffer;
use serde::Deserialize;
use serde_json::{Value, json};
use thawbeam_core::Result;
use thawbeam_core::generate::{Recipe, Shape};
use thawbeam_core::puzzle::{Map, Puzzle, Reader};
use thawbeam_draw::Scene;

use super::faults::messages;
use super::grids;
use super::question::Picture;

#[derive(Deserialize)]
pub struct Text {
    bytes: Buffer,
    puzzle: Option<String>,
    picture: Option<Picture>,
}

impl Text {
    fn read(&self) -> Result<Map> {
        let puzzle = self.puzzle.as_deref().map(str::parse::<Puzzle>);
        let reader = Reader::new().puzzle(puzzle.transpose()?);
        reader.read(self.bytes.as_slice::<u8>())
    }

    pub fn solve(&self) -> Result<Value> {
        let map = self.read()?;
        let solution = map.solve()?;
        let answer = solution.as_ref().map(|solution| {
            let tilts: String = solution.mirrors().map(|each| each.tilt.symbol()).collect();
            json!({
                "puzzle": map.puzzle().name(),
                "answer": solution.answer,
                "tilts": tilts,
                "corners": grids::corners(&solution.path),
            })
        });
        let draw = |picture: &Picture| picture.of(Scene::puzzle(&map, solution.as_ref())?);
        let picture = self.picture.as_ref().map(draw).transpose()?;
        Ok(json!({ "answer": answer, "picture": picture, "warnings": messages(map.warnings()) }))
    }

    pub fn describe(&self) -> Result<Value> {
        describe(&self.read()?)
    }
}

/// The map in layers, for the editor.
fn describe(map: &Map) -> Result<Value> {
    Ok(json!({
        "puzzle": map.puzzle().name(),
        "map": grids::mask(map.blocked())?,
        "marks": map.sites().map(grids::mask).transpose()?,
        "ends": map.ends().map(|end| [grids::pair(end)]),
        "warnings": messages(map.warnings()),
    }))
}

pub fn shapes(puzzle: &str) -> Result<Value> {
    let shapes = Shape::all(puzzle.parse()?).iter();
    Ok(shapes.map(|shape| shape.name).collect())
}

#[derive(Deserialize)]
pub struct Order {
    puzzle: String,
    shape: String,
    rows: usize,
    cols: usize,
    seed: u64,
}

impl Order {
    pub fn generate(&self) -> Result<Value> {
        let recipe = Recipe::new(self.puzzle.parse()?, &self.shape, self.rows, self.cols)?;
        describe(&recipe.seed(self.seed).map()?)
    }
}
