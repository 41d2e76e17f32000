//! `thawbeam route`: the best route between walls.

use clap::builder::{NonEmptyStringValueParser, PossibleValuesParser, TypedValueParser};

use super::query::{self, Answer, Fact, Loaded, QueryArgs, Question, Search};
use super::reading::WallArgs;
use super::report::{Failure, Status};
use crate::formats::Reader;
use crate::{Cell, Heading, Objective, Result, Route, RouteOptions, Router};
use thawbeam_draw::Scene;

const EXAMPLES: &str = "\
Examples:
  thawbeam route office.txt --from S --to G --show     the fewest turns between two symbols
  thawbeam route plan.png --from 20,20 --to 140,220 --turn-cost 10 --picture route.svg
  thawbeam route city.map --queries city.map.scen --minimize length --json

Maps: text, MovingAI .map, number tables and .npy (nonzero blocks), PNG and PGM (dark blocks).
Exit status: 0 answered, 1 no route, 2 bad input or usage.";

/// Find the route with the fewest turns, the shortest, or the cheapest by both
#[derive(clap::Args)]
#[command(after_help = EXAMPLES, mut_arg("day", |day| day.hide(true)))]
pub(super) struct Arguments {
    #[command(flatten)]
    query: QueryArgs,
    #[command(flatten)]
    walls: WallArgs,
    #[command(flatten)]
    rules: Rules,
}

#[derive(clap::Args)]
#[command(next_help_heading = "The route")]
struct Rules {
    /// What comes first; the other breaks ties [default: turns]
    #[arg(long, value_name = "WHAT")]
    minimize: Option<Minimize>,
    /// Minimize length + K x turns, with ties going to fewer turns
    #[arg(long, value_name = "K", conflicts_with = "minimize", allow_negative_numbers = true, value_parser = turn_cost)]
    turn_cost: Option<u64>,
    /// In a text map, turn only on these symbols
    #[arg(long, value_name = "CHARS", allow_hyphen_values = true, value_parser = NonEmptyStringValueParser::new())]
    turn_at: Option<String>,
    /// The way the traveller faces at first [default: any]
    #[arg(long, value_name = "WAY", ignore_case = true, value_parser = heading())]
    start_heading: Option<Heading>,
    /// The way the traveller faces at last [default: any]
    #[arg(long, value_name = "WAY", ignore_case = true, value_parser = heading())]
    end_heading: Option<Heading>,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Minimize {
    Turns,
    Length,
}

fn turn_cost(text: &str) -> Result<u64, String> {
    text.parse()
        .map_err(|_| format!("a turn cost is a whole number from 0 to {}", u64::MAX))
}

fn heading() -> impl TypedValueParser<Value = Heading> {
    PossibleValuesParser::new(["up", "down", "left", "right"])
        .try_map(|name| name.parse::<Heading>())
}

pub(super) fn run(arguments: &Arguments) -> Result<Status, Failure> {
    let rules = &arguments.rules;
    let objective = match (rules.turn_cost, rules.minimize) {
        (Some(cost), _) => Objective::TurnCost(cost),
        (None, Some(Minimize::Length)) => Objective::Length,
        (None, Some(Minimize::Turns) | None) => Objective::Turns,
    };
    let headings = [rules.start_heading, rules.end_heading];
    let keys = &["turns", "length", "cost"][..2 + usize::from(rules.turn_cost.is_some())];
    query::run(&arguments.query, keys, &|reader, source| {
        let reader = arguments.walls.apply(reader).max_cells(Router::MAX_CELLS);
        let reader = rules
            .turn_at
            .as_deref()
            .into_iter()
            .fold(reader, Reader::turn_at);
        Loaded::of_map(reader.read(source)?, |map| {
            let router = Router::new(map.blocked, map.turn_at)?;
            Ok(Routing {
                router,
                objective,
                headings,
            })
        })
    })
}

struct Routing {
    router: Router,
    objective: Objective,
    headings: [Option<Heading>; 2],
}

impl Routing {
    fn route(&self, [start, goal]: [Cell; 2]) -> Result<Option<Route>> {
        let options = RouteOptions::new()
            .objective(self.objective)
            .start_heading(self.headings[0])
            .end_heading(self.headings[1]);
        self.router.route(start, goal, options)
    }
}

impl Question for Routing {
    fn answer(&self, ends: [Cell; 2], _with_path: bool) -> Result<Option<Answer>> {
        Ok(self.route(ends)?.map(Answer::from))
    }

    fn draw(&self, ends: [Cell; 2]) -> Result<(Option<Answer>, Scene)> {
        let (route, router) = (self.route(ends)?, &self.router);
        let scene = Scene::route(
            router.walls(),
            router.turn_at(),
            ends,
            self.headings,
            route.as_ref(),
        )?;
        Ok((route.map(Answer::from), scene))
    }

    fn prepare(self: Box<Self>, with_path: bool) -> Result<Search> {
        Ok(Box::new(move |ends| self.answer(ends, with_path)))
    }
}

impl From<Route> for Answer {
    fn from(route: Route) -> Self {
        Self {
            facts: [
                Some(Fact::Turns(route.turns)),
                Some(Fact::Length(route.length)),
                route.cost.map(Fact::Cost),
            ],
            path: Some(route.path),
        }
    }
}
