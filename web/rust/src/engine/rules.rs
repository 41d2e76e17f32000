//! The options of a route.

use serde::Deserialize;
use thawbeam_core::{Clearance, Direction, Objective, Result, RouteQuery};

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Rules {
    minimize: Option<Minimize>,
    turn_cost: Option<f64>,
    ignore_turns: bool,
    diagonals: bool,
    cut_corners: bool,
    /// A number, or `"max"`.
    clearance: Option<serde_json::Value>,
    min_straight: Option<usize>,
    max_straight: Option<usize>,
    start_heading: Option<String>,
    end_heading: Option<String>,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "camelCase")]
enum Minimize {
    Turns,
    Length,
}

impl Rules {
    pub fn query(&self) -> Result<RouteQuery> {
        let objective = self.minimize.map(|minimize| match minimize {
            Minimize::Turns => Objective::Turns,
            Minimize::Length => Objective::Length,
        });
        let clearance = self.clearance.as_ref();
        let clearance =
            clearance.map(|cells| cells.as_f64().map_or(Clearance::Max, Clearance::Over));
        let heading =
            |name: &Option<String>| name.as_deref().map(str::parse::<Direction>).transpose();
        Ok(RouteQuery::new()
            .minimize(objective)
            .turn_cost(self.turn_cost)
            .ignore_turns(self.ignore_turns)
            .diagonals(self.diagonals)
            .cut_corners(self.cut_corners)
            .clearance(clearance)
            .min_straight(self.min_straight)
            .max_straight(self.max_straight)
            .start_heading(heading(&self.start_heading)?)
            .end_heading(heading(&self.end_heading)?))
    }
}
