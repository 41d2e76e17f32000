//! Which searches answer a query.

use super::astar::{Found, Query, Scratch, Stop, search};
use super::descent::Descent;
use super::price::Price;
use super::terrain::{End, Terrain, opposite};
use super::{Objective, Route, RouteOptions};
use crate::engine::Engine;
use crate::error::{Error, Result};
use crate::grid::{Cell, Path};
use crate::search::fill::Fill;

/// The sweep and the fill clear memory for the whole map, so a search calls on them only when it has
/// entered one tile in this many. A short query thus never pays for the size of the map.
const TILES_PER_TILE_BEFORE_SWEEP: usize = 128;
const TILES_PER_TILE_BEFORE_FILL: usize = 16;
/// A search that turns more often than this is in a winding corridor, where the sweep saves nothing.
const MOST_TURNS_PER_TILE: u64 = 8;

/// The working memory for queries on one map.
pub(super) struct Planner {
    scratch: Scratch,
}

impl Planner {
    pub fn new(terrain: Terrain) -> Result<Self> {
        Ok(Self {
            scratch: Scratch::new(terrain.walls.layout())?,
        })
    }

    pub fn route(
        &mut self,
        engine: Engine,
        terrain: Terrain,
        [start, goal]: [Cell; 2],
        options: RouteOptions,
    ) -> Result<Option<Route>> {
        terrain.walls.require_open(start)?;
        terrain.walls.require_open(goal)?;
        // A path is read off from a search's target back to its source, so search from the goal.
        let query = Query {
            terrain,
            source: End::new(terrain, goal, options.end_heading.map(opposite)),
            target: End::new(terrain, start, options.start_heading),
            turn: Price::of_turn(options.objective),
            axes: [true; 2],
        };
        let any_heading = options.start_heading.is_none() && options.end_heading.is_none();
        let found = match options.objective {
            Objective::Turns if any_heading => self.by_levels(engine, query),
            _ => self.by_prices(engine, query),
        };
        match found {
            Ok(Some((turns, path))) => measure(turns, path, options.objective).map(Some),
            Err(Stop::Failed(error)) => Err(error),
            Ok(None) | Err(Stop::Settled | Stop::GivenUp) => Ok(None),
        }
    }

    /// Searches freely while that is cheap, and otherwise only where a route has the fewest turns.
    fn by_levels(&mut self, engine: Engine, query: Query) -> Result<Found, Stop> {
        let (terrain, layout) = (query.terrain, query.terrain.walls.layout());
        let before_sweep = engine.threshold(layout.len() / TILES_PER_TILE_BEFORE_SWEEP + 8);
        let mut entered = 0;
        let freely = search(query, &mut self.scratch, &mut |tile, price| {
            entered += 1;
            if entered > before_sweep && price.turns() < entered as u64 * MOST_TURNS_PER_TILE {
                return Err(Stop::GivenUp);
            }
            Ok([terrain.turning_cells(tile); 2])
        });
        if !matches!(freely, Err(Stop::GivenUp)) {
            return freely;
        }
        let (source, target) = (query.source.cell, query.target.cell);
        let Some(descent) = Descent::new(engine, terrain, source, target)? else {
            return Ok(None);
        };
        let axes = descent.lit_axes(layout.locate(source));
        search(
            Query { axes, ..query },
            &mut self.scratch,
            &mut |tile, _| {
                Ok(descent
                    .turns(tile)
                    .map(|down| down & terrain.turning_cells(tile)))
            },
        )
    }

    /// Searches freely. If that takes long, a flood fill tells whether the ends are joined at all.
    fn by_prices(&mut self, engine: Engine, query: Query) -> Result<Found, Stop> {
        let (terrain, layout) = (query.terrain, query.terrain.walls.layout());
        let before_fill = engine.threshold(layout.len() / TILES_PER_TILE_BEFORE_FILL + 64);
        let mut entered = 0;
        search(query, &mut self.scratch, &mut |tile, _| {
            entered += 1;
            if entered == before_fill {
                let open = terrain.walls.clear_tiles();
                let mut fill = Fill::new(layout, query.source.cell, query.target.cell)?;
                if !fill.probe(|tile| open[tile])? {
                    return Err(Stop::Settled);
                }
            }
            Ok([terrain.turning_cells(tile); 2])
        })
    }
}

fn measure(turns: u64, path: Path, objective: Objective) -> Result<Route> {
    let length = path.length();
    let cost = match objective {
        Objective::Turns | Objective::Length => None,
        Objective::TurnCost(each) => {
            let total = each
                .checked_mul(turns)
                .and_then(|sum| sum.checked_add(length));
            Some(total.ok_or_else(|| {
                Error::Invalid(format!(
                    "{turns} turns at {each} each and {length} steps cost more than the limit, {}",
                    u64::MAX
                ))
            })?)
        }
    };
    Ok(Route {
        turns,
        length,
        cost,
        path,
    })
}
