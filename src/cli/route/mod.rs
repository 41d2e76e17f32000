//! `thawbeam route`: the best route between walls, or over costs.

mod rules;

use std::path::PathBuf;

use thawbeam_core::formats::{AnyHeights, Number, Storage, looks_like_costs};
use thawbeam_core::search::route_ends;
use thawbeam_core::with_heights;
use thawbeam_core::world::distances_in_world;
use thawbeam_draw::Scene;

use super::query::{self, Answer, EveryCell, Key, Layers, QueryArgs, Question, Search};
use super::reading::{HeightArgs, WallArgs};
use super::report::{Failure, Status, as_flag};
use crate::formats::Reader;
use crate::{Ends, Georeference, Grid, Plan, Result, RouteQuery, Router, Warning};
use rules::Rules;

const EXAMPLES: &str = "\
Examples:
  thawbeam route office.txt --from S --to G --show     the fewest turns between two symbols
  thawbeam route plan.png --from 20,20 --to 140,220 --turn-cost 10 --picture route.svg
  thawbeam route map.yaml --world --from 2,2 --to 28,10.3 --clearance 0.3 --diagonals
  thawbeam route --costs slope.tif --from edge --diagonals --ignore-turns --output cost.tif
  thawbeam route city.map --queries city.map.scen --diagonals --ignore-turns --json

Maps: text, MovingAI .map, ROS .yaml, number tables, .npy and GeoTIFF (nonzero blocks), and
pictures (dark blocks). With --world, clearance and leg limits are in the map's units,
in which any step of a leg counts as one cell's side.
Exit status: 0 answered, 1 no route, 2 bad input or usage.";

/// Find the route with the fewest turns, the shortest, or the cheapest
#[derive(clap::Args)]
#[command(after_help = EXAMPLES, mut_arg("day", |day| day.hide(true)))]
#[command(mut_arg("map", |map| map.required(false).required_unless_present("costs")))]
#[command(mut_args(with_its_file))]
pub(super) struct Arguments {
    #[command(flatten)]
    query: QueryArgs,
    #[command(flatten)]
    walls: WallArgs,
    #[command(flatten)]
    heights: HeightArgs,
    #[command(flatten)]
    rules: Rules,
    /// The price of each cell, in any format of heights; no-data blocks. MAP may then be left out
    #[arg(long, value_name = "FILE")]
    costs: Option<PathBuf>,
    /// In a text map, this symbol is open and has this price; others cost 1. Repeat it for more
    #[arg(long, value_name = "SYMBOL=N", conflicts_with = "costs", allow_hyphen_values = true, value_parser = price)]
    cost: Vec<(char, f64)>,
}

/// Ties each reading option to the file that it is for.
fn with_its_file(option: clap::Arg) -> clap::Arg {
    match option.get_id().as_str() {
        "walls" | "threshold" | "invert" => option.requires("map"),
        "nodata" => option.requires("costs"),
        _ => option,
    }
}

fn price(text: &str) -> Result<(char, f64), &'static str> {
    let form = "give one symbol and its price, such as '~=5'";
    let (symbol, price) = text.rsplit_once('=').ok_or(form)?;
    let symbol = symbol
        .trim_end_matches('\u{FE0F}')
        .parse()
        .map_err(|_| form)?;
    let price = price
        .trim()
        .parse()
        .ok()
        .filter(|&price: &f64| price >= 0.0);
    Ok((
        symbol,
        price.ok_or("a price is a number from 0, or inf for a wall")?,
    ))
}

pub(super) fn run(arguments: &Arguments) -> Result<Status, Failure> {
    let (asked, rules) = (&arguments.query, &arguments.rules);
    for (nth, (symbol, _)) in arguments.cost.iter().enumerate() {
        if arguments.cost[..nth]
            .iter()
            .any(|earlier| earlier.0 == *symbol)
        {
            return Err(Failure::usage(format!(
                "--cost gives {symbol:?} two prices"
            )));
        }
    }
    let has_costs = arguments.costs.is_some() || !arguments.cost.is_empty();
    let keys = rules.keys(has_costs, asked.diagonals || asked.world);
    query::run(asked, &keys, &|layers| {
        let (router, world) = (arguments.router(layers)?, layers.world()?.cloned());
        if world
            .as_ref()
            .is_some_and(|world| world.in_cells(1.0).is_err())
        {
            let message = "the cells are not square, but the search counts them as squares: \
                           the route may not be the shortest in the map's units";
            layers.warn(&layers.name.clone(), [Warning::new(None, message)]);
        }
        Ok(Box::new(Routing {
            router,
            query: rules.query(asked.diagonals, world.as_ref())?,
            world,
            objective: rules.objective(has_costs),
        }))
    })
}

impl Arguments {
    fn router(&self, layers: &mut Layers) -> Result<Router, Failure> {
        let tables = self.query.tables.reader().max_cells(Router::MAX_CELLS);
        let Some(file) = &self.costs else {
            return self.walled(layers, tables);
        };
        // Of the two files, the costs are the likelier to be a table with labels.
        let plain = Reader::new().spelling(as_flag).max_cells(Router::MAX_CELLS);
        let walled = self.query.map.as_ref().map(|_| self.walled(layers, plain));
        let walled = walled.transpose()?;
        let costs = layers.costs(file, self.heights.apply(tables))?;
        let router = with_heights!(&costs.heights, costs => {
            let open = || Router::new(Grid::new(costs.rows(), costs.cols())?, None);
            walled.map_or_else(open, Ok).and_then(|router| router.with_costs(costs))
        });
        router.map_err(|error| Failure::in_file(file.to_string_lossy(), error))
    }

    /// The router of the map alone.
    fn walled(&self, layers: &mut Layers, reader: Reader) -> Result<Router, Failure> {
        let reader = self.walls.apply(reader);
        let reader = self
            .rules
            .turn_at
            .as_deref()
            .into_iter()
            .fold(reader, Reader::turn_at);
        let priced = |reader: Reader, &(symbol, price): &_| reader.cost(symbol, price);
        let map = layers.walls(self.cost.iter().fold(reader, priced))?;
        if let (true, None, Some(file)) = (looks_like_costs(&map), &self.costs, &self.query.map) {
            let message =
                "every number but 0 is read as a wall: if they are costs, give the file as --costs";
            layers.warn(file, [Warning::new(None, message)]);
        }
        let router = || {
            let costs = map.costs()?;
            (costs.iter()).try_fold(Router::new(map.blocked, map.turn_at)?, Router::with_costs)
        };
        router().map_err(|error| layers.blame(error))
    }
}

struct Routing {
    router: Router,
    query: RouteQuery,
    objective: Key,
    world: Option<Georeference>,
}

impl Question for Routing {
    fn answer(&self, [from, to]: &[Ends; 2], _with_path: bool) -> Result<Option<Answer>> {
        Ok(self.router.plan(from, to, &self.query)?.map(Answer::from))
    }

    fn draw(&self, [from, to]: &[Ends; 2]) -> Result<(Option<Answer>, Scene)> {
        let plan = self.router.plan(from, to, &self.query)?;
        let scene = Scene::plan(&self.router, from, to, &self.query, plan.as_ref())?;
        Ok((plan.map(Answer::from), scene))
    }

    fn every_cell(&self, from: &Ends, with_scene: bool) -> Result<EveryCell> {
        let costs = self.router.costs_from(from, &self.query)?;
        let scene = with_scene.then(|| Scene::costs(&self.router, from, &self.query, &costs));
        let values = match &self.world {
            Some(world) if self.objective == Key::Distance => distances_in_world(&costs, world)?,
            _ => costs,
        };
        Ok(EveryCell {
            key: self.objective,
            scene: scene.transpose()?,
            values: AnyHeights::F64(values),
            storage: Storage::plain::<f64>(),
        })
    }

    fn prepare(self: Box<Self>, _with_path: bool) -> Result<Search> {
        // Flags that cannot meet are refused once, and not for each pair.
        (self.router).plan(Ends::default(), Ends::default(), &self.query)?;
        Ok(Box::new(move |[start, goal]| {
            Ok(self
                .router
                .plan(start, goal, &self.query)?
                .map(Answer::from))
        }))
    }

    fn lack(&self, end: &Ends) -> Result<Option<&'static str>> {
        // A cell that is not open is an error, which the search reports.
        let is_closed =
            end.single().is_none() && route_ends(&self.router, &self.query, end)?.is_empty();
        Ok(is_closed.then_some("has no open cell"))
    }
}

impl From<Plan> for Answer {
    fn from(plan: Plan) -> Self {
        let whole_cost = plan.whole_cost.map(Number::Unsigned);
        Self::along(plan.path)
            .with(Key::Turns, Number::Unsigned(plan.turns))
            .with(Key::Length, Number::Unsigned(plan.length))
            .with(Key::Distance, Number::Double(plan.distance))
            .with(Key::Cost, whole_cost.or(plan.cost.map(Number::Double)))
            .with(Key::Clearance, plan.clearance.map(Number::Double))
    }
}
