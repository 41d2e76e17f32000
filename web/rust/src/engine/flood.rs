//! Water rising over heights. They come as one of two types of float, to keep the module small.

use crate::{Buffer, array, float};
use serde::Deserialize;
use serde_json::{Value, json};
use thawbeam_core::{Flood, FloodQuery, Height, Heights, PreparedFlood, Result};
use thawbeam_draw::Scene;

use super::grids::{self, Table};
use super::kept::Prepared;
use super::question::Question;
use super::rules::Rules;

#[derive(Deserialize)]
pub struct Relief {
    heights: Table,
    diagonals: bool,
    highest: bool,
}

impl Relief {
    pub fn ask(&self, question: &Question) -> Result<Value> {
        match self.heights.is_narrow() {
            true => ask(&self.query(&self.heights.heights::<f32>()?), question),
            false => ask(&self.query(&self.heights.heights::<f64>()?), question),
        }
    }

    pub fn prepare(&self) -> Result<Box<dyn Prepared>> {
        Ok(match self.heights.is_narrow() {
            true => Box::new(self.query(&self.heights.heights::<f32>()?).prepare()?),
            false => Box::new(self.query(&self.heights.heights::<f64>()?).prepare()?),
        })
    }

    pub fn scene(&self) -> Result<Scene> {
        match self.heights.is_narrow() {
            true => Scene::heights(&self.heights.heights::<f32>()?),
            false => Scene::heights(&self.heights.heights::<f64>()?),
        }
    }

    fn query<'a, T: Height>(&self, heights: &'a Heights<'a, T>) -> FloodQuery<'a, T> {
        let query = FloodQuery::new(heights);
        query.diagonals(self.diagonals).highest(self.highest)
    }
}

fn ask<T: Height>(query: &FloodQuery<T>, question: &Question) -> Result<Value> {
    match question.ends()? {
        (from, None) => {
            let levels = query.levels(&from)?;
            let scene = || Scene::levels(query, &from, &levels);
            question.reply(Some(grids::floats(&levels)?), &scene)
        }
        (from, Some(to)) if !question.wants_path() => Ok(at_level(query.level(from, to)?)),
        (from, Some(to)) => {
            let flood = query.flood(&from, &to)?;
            let scene = || Scene::flood(query, &from, &to, flood.as_ref());
            question.reply(flood.as_ref().map(answer), &scene)
        }
    }
}

impl<T: Height> Prepared for PreparedFlood<T> {
    fn ask(&self, question: &Question) -> Result<Value> {
        let (from, to) = question.ends()?;
        let to = to.unwrap_or_default();
        Ok(match question.wants_path() {
            true => json!({ "answer": self.flood(from, to)?.as_ref().map(answer) }),
            false => at_level(self.level(from, to)?),
        })
    }

    fn pairs(&self, pairs: &Buffer, _: &Rules) -> Result<Value> {
        let level = |start, goal| Ok(self.level(start, goal)?.map_or(f64::NAN, T::to_f64));
        grids::each_pair(pairs, level).map(array)
    }
}

fn at_level<T: Height>(level: Option<T>) -> Value {
    json!({ "answer": level.map(|level| json!({ "level": float(level.to_f64()) })) })
}

fn answer<T: Height>(flood: &Flood<T>) -> Value {
    json!({
        "level": float(flood.level.to_f64()),
        "passCell": grids::pair(flood.pass),
        "corners": grids::corners(&flood.path),
    })
}
