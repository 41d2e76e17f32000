//! A query, checked and put in the terms of the searches.

use super::costs::{Costs, MAX_COST};
use super::{Objective, RouteQuery, route_settings};
use crate::error::{Error, Result};
use crate::grid::Direction;
use crate::hint::{Hinted, Setting};

/// How two routes are compared. Length is distance, or cost on a map with costs.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Order {
    /// By turns, then length.
    Turns,
    /// By length plus this much for each turn, then turns.
    Sum(f64),
    /// By length alone.
    Length,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Rules {
    pub order: Order,
    /// What a turn adds to the reported cost.
    pub turn_cost: Option<f64>,
    /// The same, if the reported cost is an integer.
    pub whole_turn_cost: Option<u64>,
    pub diagonals: bool,
    pub cut_corners: bool,
    /// The fewest and the most steps in a leg, if either was given. `u32::MAX` is no limit.
    pub legs: Option<(u32, u32)>,
    pub start_heading: Option<Direction>,
    pub end_heading: Option<Direction>,
}

impl Rules {
    /// No best route is longer than this, so a turn that costs this many steps outweighs them all.
    const MOST_DISTANCE: f64 = (1_u64 << 33) as f64;

    pub fn new(query: &RouteQuery, costs: Option<&Costs>) -> Result<Self> {
        refuse_bad_mixes(query)?;
        let set = route_settings(query);
        let (turn_cost, whole) = match (set.minimize, set.turn_cost) {
            (Some(Objective::TurnCost(each)), _) => (Some(each as f64), Some(each)),
            (_, Some(each)) => {
                let is_whole = each.fract() == 0.0 && each < u64::MAX as f64;
                (Some(each.abs()), is_whole.then_some(each as u64))
            }
            _ => (None, None),
        };
        let dearest = costs.map_or(1.0, |costs| costs.greatest);
        let order = match (set.minimize, turn_cost) {
            _ if set.ignore_turns => Order::Length,
            (_, Some(each)) if each > dearest * Self::MOST_DISTANCE => Order::Turns,
            (_, Some(each)) => Order::Sum(each),
            (Some(Objective::Turns), _) => Order::Turns,
            (None, _) if costs.is_none() => Order::Turns,
            _ => Order::Sum(0.0),
        };
        let steps = |limit: usize| u32::try_from(limit).unwrap_or(u32::MAX).max(1);
        let legs = set.min_straight.or(set.max_straight).map(|_| {
            (
                set.min_straight.map_or(1, steps),
                set.max_straight.map_or(u32::MAX, steps),
            )
        });
        Ok(Self {
            order,
            turn_cost,
            whole_turn_cost: whole.filter(|_| !set.diagonals && costs.is_none()),
            diagonals: set.diagonals,
            cut_corners: set.cut_corners,
            legs,
            start_heading: set.start_heading,
            end_heading: set.end_heading,
        })
    }

    pub fn has_heading(&self) -> bool {
        self.start_heading.or(self.end_heading).is_some()
    }

    /// Whether no turn is worth a longer route.
    pub fn puts_length_first(&self) -> bool {
        matches!(self.order, Order::Length | Order::Sum(0.0))
    }

    /// What a route is worth under the objective, for a map of every cell's best.
    pub fn value(&self, length: f64, turns: u32) -> f64 {
        match (self.turn_cost, self.order) {
            (Some(each), _) => length + each * f64::from(turns),
            (None, Order::Turns) => f64::from(turns),
            (None, _) => length,
        }
    }
}

/// The turns from facing one way to facing another. A way that is left free takes none.
#[inline]
pub(super) fn turns_between(from: Option<Direction>, to: Option<Direction>) -> u32 {
    match (from, to) {
        (Some(from), Some(to)) if from != to => 1 + u32::from(from.opposite() == to),
        _ => 0,
    }
}

fn refuse_bad_mixes(query: &RouteQuery) -> Result<()> {
    let set = route_settings(query);
    let named = |name| Hinted::from(Setting::named(name));
    let exclude = |one, other| named(one) + " and " + other + " exclude each other";
    let needs_diagonals = |what: Hinted| what + " needs " + Setting::on("diagonals");
    let is_slanted = |heading: Option<Direction>| heading.is_some_and(Direction::is_diagonal);
    let has_turn_cost =
        set.turn_cost.is_some() || matches!(set.minimize, Some(Objective::TurnCost(_)));

    let message = match (set.turn_cost, set.min_straight, set.max_straight) {
        (Some(each), ..) if !(0.0..=MAX_COST).contains(&each) => {
            named("turn_cost") + format!(" must be from 0 to {MAX_COST:e}, not {each:?}")
        }
        (Some(_), ..) if set.minimize.is_some() => exclude("turn_cost", named("minimize")),
        _ if set.ignore_turns && has_turn_cost => exclude("ignore_turns", named("turn_cost")),
        _ if set.ignore_turns && set.minimize == Some(Objective::Turns) => {
            exclude("ignore_turns", Setting::word("minimize", "turns").into())
        }
        (.., Some(0)) => named("max_straight") + " must be at least one step",
        (_, Some(least), Some(most)) if least > most => {
            named("min_straight")
                + format!(" of {least} steps is more than ")
                + named("max_straight")
                + format!(" of {most}")
        }
        _ if set.diagonals => return Ok(()),
        _ if set.cut_corners => needs_diagonals(named("cut_corners")),
        _ if is_slanted(set.start_heading) => {
            needs_diagonals(Hinted::from("a diagonal ") + named("start_heading"))
        }
        _ if is_slanted(set.end_heading) => {
            needs_diagonals(Hinted::from("a diagonal ") + named("end_heading"))
        }
        _ => return Ok(()),
    };
    Err(Error::from(message))
}
