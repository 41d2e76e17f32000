//! Melting lakes.

use crate::{Buffer, array};
use serde::Deserialize;
use serde_json::{Value, json};
use thawbeam_core::{PreparedThaw, Result, Thaw, ThawQuery};
use thawbeam_draw::Scene;

use super::grids::{self, Table, optional_grid};
use super::kept::Prepared;
use super::question::Question;
use super::rules::Rules;

#[derive(Deserialize)]
pub struct Lake {
    ice: Table,
    land: Option<Table>,
    diagonals: bool,
}

impl Lake {
    fn with_query<T>(&self, work: impl FnOnce(ThawQuery) -> Result<T>) -> Result<T> {
        let (ice, land) = (self.ice.grid()?, optional_grid(&self.land)?);
        work(
            ThawQuery::new(&ice)
                .land(land.as_ref())
                .diagonals(self.diagonals),
        )
    }

    pub fn ask(&self, question: &Question) -> Result<Value> {
        self.with_query(|query| match question.ends()? {
            (from, None) => {
                let days = query.days(&from)?;
                let scene = || Scene::days(&query, &from, &days);
                question.reply(Some(grids::counts(&days)?), &scene)
            }
            (from, Some(to)) if !question.wants_path() => Ok(on_day(query.day(from, to)?)),
            (from, Some(to)) => {
                let thaw = query.thaw(&from, &to)?;
                let scene = || Scene::thaw(&query, &from, &to, thaw.as_ref());
                question.reply(thaw.as_ref().map(answer), &scene)
            }
        })
    }

    pub fn melt_days(&self) -> Result<Value> {
        self.with_query(|query| grids::counts(&query.melt_days()?))
    }

    pub fn prepare(&self) -> Result<PreparedThaw> {
        self.with_query(|query| query.prepare())
    }

    pub fn scene(&self) -> Result<Scene> {
        Scene::walls(&self.ice.grid()?)
    }
}

impl Prepared for PreparedThaw {
    fn ask(&self, question: &Question) -> Result<Value> {
        let (from, to) = question.ends()?;
        let to = to.unwrap_or_default();
        Ok(match question.wants_path() {
            true => json!({ "answer": self.thaw(from, to)?.as_ref().map(answer) }),
            false => on_day(self.day(from, to)?),
        })
    }

    fn pairs(&self, pairs: &Buffer, _: &Rules) -> Result<Value> {
        let day = |start, goal| Ok(self.day(start, goal)?.map_or(f64::NAN, |day| day as f64));
        grids::each_pair(pairs, day).map(array)
    }
}

fn on_day(day: Option<u64>) -> Value {
    json!({ "answer": day.map(|day| json!({ "day": day })) })
}

fn answer(thaw: &Thaw) -> Value {
    json!({ "day": thaw.day, "corners": grids::corners(&thaw.path) })
}
