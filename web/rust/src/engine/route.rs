//! Routes between walls.

use crate::{Buffer, float};
use serde::Deserialize;
use serde_json::{Value, json};
use thawbeam_core::{Plan, Result, Router};
use thawbeam_draw::Scene;

use super::grids::{self, Table, optional_grid};
use super::kept::Prepared;
use super::question::Question;
use super::rules::Rules;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Floor {
    walls: Table,
    turn_at: Option<Table>,
    costs: Option<Table>,
}

impl Floor {
    pub fn router(&self) -> Result<Router> {
        let router = Router::new(self.walls.grid()?, optional_grid(&self.turn_at)?)?;
        match &self.costs {
            Some(costs) if costs.is_narrow() => router.with_costs(&costs.heights::<f32>()?),
            Some(costs) => router.with_costs(&costs.heights::<f64>()?),
            None => Ok(router),
        }
    }

    pub fn scene(&self) -> Result<Scene> {
        Scene::walls(&self.walls.grid()?)
    }
}

impl Prepared for Router {
    fn ask(&self, question: &Question) -> Result<Value> {
        let query = question.rules.query()?;
        let (from, to) = question.ends()?;
        let Some(to) = to else {
            let costs = self.costs_from(&from, &query)?;
            let scene = || Scene::costs(self, &from, &query, &costs);
            return question.reply(Some(grids::floats(&costs)?), &scene);
        };
        let plan = self.plan(&from, &to, &query)?;
        let scene = || Scene::plan(self, &from, &to, &query, plan.as_ref());
        question.reply(plan.as_ref().map(answer), &scene)
    }

    fn pairs(&self, pairs: &Buffer, rules: &Rules) -> Result<Value> {
        let query = rules.query()?;
        let plan = |start, goal| Ok(self.plan(start, goal, &query)?.as_ref().map(answer));
        grids::each_pair(pairs, plan).map(Value::from_iter)
    }
}

fn answer(plan: &Plan) -> Value {
    let mut answer =
        json!({ "turns": plan.turns, "length": plan.length, "distance": plan.distance });
    for (name, fact) in [("cost", plan.cost), ("clearance", plan.clearance)] {
        if let Some(fact) = fact {
            answer[name] = float(fact);
        }
    }
    answer["corners"] = grids::corners(&plan.path);
    answer
}
