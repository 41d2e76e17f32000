//! The flags that say which routes are allowed, and which is best.

use clap::builder::{NonEmptyStringValueParser, PossibleValuesParser, TypedValueParser};

use crate::cli::query::Key;
use crate::{Clearance, Direction, Georeference, Objective, Result, RouteQuery};
use thawbeam_core::world::RouteLengths;

const HEADINGS: [&str; 8] = [
    "up",
    "down",
    "left",
    "right",
    "up-left",
    "up-right",
    "down-left",
    "down-right",
];

#[derive(clap::Args)]
#[command(next_help_heading = "The route")]
pub(super) struct Rules {
    /// What comes first; the other breaks ties. Costs count as length [default: turns; with costs, length]
    #[arg(long, value_name = "WHAT")]
    minimize: Option<Minimize>,
    /// Minimize length + K x turns, with ties going to fewer turns
    #[arg(long, value_name = "K", conflicts_with = "minimize", allow_negative_numbers = true, value_parser = turn_cost)]
    turn_cost: Option<TurnCost>,
    /// Find any shortest or cheapest route, which is fastest
    #[arg(long, conflicts_with = "turn_cost")]
    ignore_turns: bool,
    /// Allow a diagonal step past the corner of a wall
    #[arg(long, requires = "diagonals")]
    cut_corners: bool,
    /// Stay more than R from every wall, centre to centre; max keeps the most that a route can
    #[arg(long, value_name = "R|max", allow_negative_numbers = true, value_parser = clearance)]
    clearance: Option<Clearance>,
    /// Go at least N steps on every leg, the first and last too
    #[arg(long, value_name = "N", allow_negative_numbers = true, value_parser = length)]
    min_straight: Option<f64>,
    /// Go at most N steps on any leg
    #[arg(long, value_name = "N", allow_negative_numbers = true, value_parser = length)]
    max_straight: Option<f64>,
    /// In a text map, turn only on these symbols
    #[arg(long, value_name = "CHARS", requires = "map", allow_hyphen_values = true, value_parser = NonEmptyStringValueParser::new())]
    pub turn_at: Option<String>,
    /// The way the traveller faces at first [default: any]
    #[arg(long, value_name = "WAY", ignore_case = true, value_parser = heading())]
    start_heading: Option<Direction>,
    /// The way the traveller faces at last [default: any]
    #[arg(long, value_name = "WAY", ignore_case = true, value_parser = heading())]
    end_heading: Option<Direction>,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Minimize {
    Turns,
    Length,
}

#[derive(Clone, Copy)]
enum TurnCost {
    /// Kept apart, since a float would round a large one.
    Whole(u64),
    Fraction(f64),
}

fn turn_cost(text: &str) -> Result<TurnCost, &'static str> {
    let whole = text.parse().map(TurnCost::Whole);
    (whole.or_else(|_| length(text).map(TurnCost::Fraction)))
        .map_err(|_| "a turn cost is a whole number from 0, or a fraction such as 0.5")
}

fn length(text: &str) -> Result<f64, &'static str> {
    let number = text.parse().ok();
    (number.filter(|number: &f64| number.is_finite() && *number >= 0.0))
        .ok_or("give a number from 0")
}

fn clearance(text: &str) -> Result<Clearance, &'static str> {
    match text.eq_ignore_ascii_case("max") {
        true => Ok(Clearance::Max),
        false => (length(text).map(Clearance::Over)).map_err(|_| "give a number from 0, or max"),
    }
}

fn heading() -> impl TypedValueParser<Value = Direction> {
    PossibleValuesParser::new(HEADINGS).try_map(|name| name.parse::<Direction>())
}

impl Rules {
    /// The query, with lengths taken from the units of `world` if there is one.
    pub fn query(&self, diagonals: bool, world: Option<&Georeference>) -> Result<RouteQuery> {
        let query = RouteQuery::new()
            .diagonals(diagonals)
            .cut_corners(self.cut_corners)
            .ignore_turns(self.ignore_turns)
            .start_heading(self.start_heading)
            .end_heading(self.end_heading);
        let query = match (self.turn_cost, self.minimize) {
            (Some(TurnCost::Whole(cost)), _) => query.minimize(Objective::TurnCost(cost)),
            (Some(TurnCost::Fraction(cost)), _) => query.turn_cost(cost),
            (None, Some(Minimize::Turns)) => query.minimize(Objective::Turns),
            (None, Some(Minimize::Length)) => query.minimize(Objective::Length),
            (None, None) => query,
        };
        let lengths = RouteLengths {
            clearance: self.clearance,
            min_straight: self.min_straight,
            max_straight: self.max_straight,
        };
        lengths.apply(query, world)
    }

    /// The numbers of an answer. `has_more` tells of diagonals or coordinates.
    pub fn keys(&self, has_costs: bool, has_more: bool) -> Vec<Key> {
        // On a plain grid the distance is the length, and goes unsaid.
        let has_fraction = matches!(self.turn_cost, Some(TurnCost::Fraction(_)));
        let is_plain = !(has_costs || has_more || has_fraction || self.ignore_turns)
            && (self.clearance, self.min_straight, self.max_straight) == (None, None, None);
        let keys = [
            (Key::Turns, true),
            (Key::Length, true),
            (Key::Distance, !is_plain),
            (Key::Cost, has_costs || self.turn_cost.is_some()),
            (Key::Clearance, self.clearance.is_some()),
        ];
        keys.into_iter()
            .filter_map(|(key, is_given)| is_given.then_some(key))
            .collect()
    }

    /// The number that is minimized first.
    pub fn objective(&self, has_costs: bool) -> Key {
        match self.minimize {
            Some(Minimize::Turns) => Key::Turns,
            _ if has_costs || self.turn_cost.is_some() => Key::Cost,
            None if !self.ignore_turns => Key::Turns,
            _ => Key::Distance,
        }
    }
}
