//! Random mixes of every option, against a plain search.

mod limits;
mod plain;

use fastrand::Rng;

use super::*;
use crate::engine::Engine;
use crate::grid::{Direction, Ends, Heights};
use crate::search::samples::{cells, texture};
use plain::{Map, Plain};

/// A map as both searches take it.
struct Bench {
    map: Map,
    router: Router,
    clearances: Vec<f64>,
    /// Whether sums of its costs are exact, so that ties are too.
    is_exact: bool,
}

fn is_close(one: f64, other: f64) -> bool {
    one == other || (one - other).abs() <= 1e-10 * one.min(other)
}

impl Bench {
    fn new(map: Map) -> Self {
        let (rows, cols) = (map.walls.rows(), map.walls.cols());
        let mut router = Router::new(map.walls.clone(), map.turn_at.clone()).unwrap();
        if let Some(costs) = &map.costs {
            let costs = Heights::new(rows, cols, costs).unwrap();
            router = router.with_costs(&costs).unwrap();
        }
        let is_whole = |cost: &f64| cost.is_infinite() || (cost.fract() == 0.0 && *cost < 1e6);
        Self {
            router,
            clearances: if rows * cols < 3000 {
                map.clearances()
            } else {
                Vec::new()
            },
            is_exact: map.costs.iter().flatten().all(is_whole),
            map,
        }
    }

    fn random(rng: &mut Rng, (rows, cols): (usize, usize), mix: Mix) -> Self {
        let chance = rng.choice([0.0, 0.01, 0.03, 0.1, 0.2, 0.3, 0.4]).unwrap();
        let walls = texture(rng, (rows, cols), chance);
        let share = rng.choice([0.1, 0.3, 0.7]).unwrap();
        let turn_at = (mix.limits && rng.u8(..4) == 0)
            .then(|| Grid::from_fn(rows, cols, |_, _| rng.f64() < share).unwrap());
        let kind = rng.u8(..6);
        let costs = (mix.costs && rng.bool()).then(|| {
            let cost = |_| match kind {
                _ if rng.u8(..40) == 0 => f64::INFINITY,
                0 => f64::from(rng.u8(..8) / 6),
                1 => f64::from(1 + rng.u8(..12) / 10),
                2 => f64::from(rng.u8(1..=100)),
                3 => 3.0,
                4 => 1.0 + rng.f64(),
                _ => 10_f64.powf(rng.f64() * 18.0 - 9.0),
            };
            (0..rows * cols).map(cost).collect()
        });
        Self::new(Map {
            walls,
            turn_at,
            costs,
        })
    }

    fn plain(&self, query: &RouteQuery) -> Plain<'_> {
        Plain::new(&self.map, route_settings(query), &self.clearances)
    }

    fn clearance(&self, cell: Cell) -> f64 {
        self.clearances[cell.row * self.map.walls.cols() + cell.col]
    }

    /// The greatest clearance of any route, as one that is just less.
    fn widest(&self, query: &RouteQuery, [starts, goals]: &[Vec<Cell>; 2]) -> Clearance {
        let mut radii: Vec<_> = (self.clearances.iter())
            .map(|radius| radius.next_down().max(0.0))
            .collect();
        radii.sort_by(f64::total_cmp);
        radii.dedup();
        let kept = radii.partition_point(|&radius| {
            let plain = self.plain(&query.clearance(Clearance::Over(radius)));
            plain.best(starts, goals).is_some()
        });
        Clearance::Over(radii[kept.saturating_sub(1)])
    }

    /// Returns whether there is a route.
    fn check(&self, ends: &[Vec<Cell>; 2], query: &RouteQuery, engines: &[Engine]) -> bool {
        let [from, to] = ends.clone().map(Ends::from_iter);
        let found = self.router.plan(from.clone(), to.clone(), query).unwrap();
        let case = || format!("{:?}\n{query:?}\n{ends:?}\n{found:?}", self.map);
        let clearance = match route_settings(query).clearance {
            Some(Clearance::Max) => Some(self.widest(query, ends)),
            clearance => clearance,
        };
        let plain = self.plain(&query.clearance(clearance));
        let best = plain.best(&ends[0], &ends[1]);
        assert_eq!(found.is_some(), best.is_some(), "{}", case());
        for &engine in engines {
            let again = self.router.plan_with(engine, [&from, &to], query).unwrap();
            assert_eq!(again.is_some(), best.is_some(), "{engine:?} {}", case());
            if let (Some(again), Some(best)) = (&again, best) {
                self.check_plan(&plain, again, best, &case);
            }
        }
        let (Some(plan), Some(best)) = (&found, best) else {
            return false;
        };
        assert!(ends[0].contains(&plan.path.start()) && ends[1].contains(&plan.path.goal()));
        let needed = self.check_plan(&plain, plan, best, &case);
        let least = || {
            needed
                .iter()
                .map(|&cell| self.clearance(cell))
                .fold(f64::INFINITY, f64::min)
        };
        assert_eq!(plan.clearance, clearance.map(|_| least()), "{}", case());
        if let Some(margin) = route_margin(&self.router, query, Some(plan)).unwrap() {
            let closes = |cell| plain.closed[cell] && !self.map.is_wall(cell);
            assert!(
                cells(&margin).all(|cell| margin[cell] == closes(cell)),
                "{}",
                case()
            );
        }
        true
    }

    /// Returns the cells that the route needs open.
    fn check_plan(
        &self,
        plain: &Plain,
        plan: &Plan,
        best: plain::Score,
        case: &dyn Fn() -> String,
    ) -> Vec<Cell> {
        let (score, needed) = (plain.walk(plan)).unwrap_or_else(|why| panic!("{why}: {}", case()));
        let [got, wanted] = [score, best].map(|score| plain.rank(score));
        let turns_first = wanted[1] == best.length() && wanted[0] == best.1 as f64;
        let ties_agree = is_close(got[1], wanted[1]) || !(self.is_exact || turns_first);
        assert!(
            is_close(got[0], wanted[0]) && ties_agree,
            "{got:?} {wanted:?} {}",
            case()
        );
        assert_eq!(
            (plan.turns, plan.length),
            (score.1, plan.path.length()),
            "{}",
            case()
        );
        let each = plain.turn_cost().or(self.map.costs.as_ref().map(|_| 0.0));
        let cost = each.map(|each| score.length() + each * score.1 as f64);
        assert_eq!(plan.cost, cost, "{}", case());
        assert!(
            plan.whole_cost
                .is_none_or(|whole| is_close(whole as f64, cost.unwrap()))
        );
        needed
    }

    fn check_values(&self, starts: &[Cell], query: &RouteQuery) {
        let (plain, walls) = (self.plain(query), &self.map.walls);
        let mut expected = vec![f64::INFINITY; walls.layout().cells()];
        plain.search(starts, |cell, score| {
            let value = &mut expected[cell.row * walls.cols() + cell.col];
            *value = value.min(plain.rank(score)[0]);
            false
        });
        let from = Ends::from_iter(starts.iter().copied());
        let values = self.router.costs_from(from, query).unwrap();
        for (cell, &expected) in cells(walls).zip(&expected) {
            let value = values.get(cell).unwrap_or(f64::INFINITY);
            let map = &self.map;
            assert!(
                is_close(value, expected),
                "{cell} {value} {expected} {map:?} {starts:?} {query:?}"
            );
        }
    }
}

/// Which options a test draws from, beside objectives and headings.
#[derive(Clone, Copy)]
struct Mix {
    /// Diagonals, fractions, clearances and sets of ends.
    general: bool,
    costs: bool,
    /// On where to turn, and with `general` on legs.
    limits: bool,
}

const ALL: Mix = Mix {
    general: true,
    costs: true,
    limits: true,
};

fn random_query(rng: &mut Rng, mix: Mix, with_clearance: bool) -> RouteQuery {
    let query = RouteQuery::new();
    let mut query = match rng.u8(..if mix.general { 12 } else { 8 }) {
        0 => query,
        1..3 => query.minimize(Objective::Turns),
        3..5 => query.minimize(Objective::Length),
        5..7 => query.minimize(Objective::TurnCost(rng.u64(..8))),
        7 => query.minimize(Objective::TurnCost(rng.u64(..1 << 36) >> rng.u32(..32))),
        8 => query.turn_cost(f64::from(rng.u8(..20)) / 4.0),
        _ => query.ignore_turns(true),
    };
    let diagonals = mix.general && rng.u8(..3) > 0;
    let mut heading = || {
        rng.choice(Direction::neighbours(diagonals))
            .copied()
            .filter(|_| rng.u8(..4) == 0)
    };
    query = query.start_heading(heading()).end_heading(heading());
    query = query
        .diagonals(diagonals)
        .cut_corners(diagonals && rng.u8(..3) == 0);
    if mix.general && mix.limits && rng.u8(..3) == 0 {
        let least = rng.usize(..5);
        query = query
            .min_straight(Some(least).filter(|_| rng.bool()))
            .max_straight(Some(least.max(1) + rng.usize(..5)).filter(|_| rng.bool()));
    }
    query.clearance(match rng.u8(..12) {
        _ if !with_clearance => None,
        0 => Some(Clearance::Max),
        1 => Some(Clearance::Over(rng.f64() * 3.0)),
        2 => Some(Clearance::Over(f64::from(rng.u8(..6)).sqrt())),
        _ => None,
    })
}

/// Checks `queries` random queries on each of `maps` maps, with sides taken from `sides`.
fn check_random(mix: Mix, sides: &[usize], maps: usize, queries: usize, engines: &[Engine]) {
    let mut rng = Rng::with_seed(maps as u64);
    let (mut asked, mut routes) = (0, 0);
    for _ in 0..maps {
        let [rows, cols] = [(); 2].map(|()| *rng.choice(sides).unwrap());
        let bench = Bench::random(&mut rng, (rows, cols), mix);
        for _ in 0..queries {
            let query = random_query(&mut rng, mix, mix.general && !bench.clearances.is_empty());
            let closed = bench.plain(&query).closed;
            let open: Vec<_> = cells(&closed).filter(|&cell| !closed[cell]).collect();
            if open.is_empty() {
                continue;
            }
            let ends: [Vec<_>; 2] = [(); 2].map(|()| {
                let count = if mix.general && rng.u8(..5) == 0 {
                    rng.usize(2..6)
                } else {
                    1
                };
                (0..count).map(|_| *rng.choice(&open).unwrap()).collect()
            });
            asked += 1;
            routes += usize::from(bench.check(&ends, &query, engines));
            if rng.u8(..5) == 0 && route_settings(&query).clearance != Some(Clearance::Max) {
                bench.check_values(&ends[0], &query);
            }
        }
    }
    let share = routes * 100 / asked;
    assert!((30..95).contains(&share), "{share}% of queries had a route");
}

#[test]
fn every_query_on_every_tiny_map() {
    let headings = || {
        Direction::neighbours(false)
            .iter()
            .copied()
            .map(Some)
            .chain([None])
    };
    for (rows, cols) in [(1, 4), (4, 1), (2, 2)] {
        for code in 0..3_usize.pow(4) {
            let kind = |row, col| code / 3_usize.pow((row * cols + col) as u32) % 3;
            let layer =
                |wanted| Grid::from_fn(rows, cols, |row, col| kind(row, col) == wanted).unwrap();
            let bench = Bench::new(Map {
                walls: layer(0),
                turn_at: Some(layer(1)),
                costs: None,
            });
            let open = || cells(&bench.map.walls).filter(|&cell| !bench.map.is_wall(cell));
            for ends in open().flat_map(|start| open().map(move |goal| [vec![start], vec![goal]])) {
                for (first, last) in
                    headings().flat_map(|one| headings().map(move |other| (one, other)))
                {
                    let query = RouteQuery::new().start_heading(first).end_heading(last);
                    for query in [
                        query,
                        query.minimize(Objective::Length),
                        query.turn_cost(0.5),
                    ] {
                        bench.check(&ends, &query, &[]);
                    }
                }
            }
        }
    }
}

#[test]
fn any_mix_on_small_maps() {
    check_random(ALL, &[1, 2, 3, 4, 5, 6, 7, 8, 9], 1500, 20, &[]);
}

#[test]
fn any_mix_on_a_few_tiles() {
    check_random(
        ALL,
        &[1, 7, 8, 9, 15, 16, 17, 24, 33],
        150,
        12,
        &Engine::all(),
    );
}

#[test]
fn free_turns_on_large_maps() {
    let mix = Mix {
        limits: false,
        ..ALL
    };
    check_random(mix, &[8, 63, 64, 65, 130], 40, 6, &Engine::all());
}

const ORTHOGONAL: Mix = Mix {
    general: false,
    costs: false,
    limits: true,
};

#[test]
fn rows_and_columns_on_maps_of_any_size() {
    check_random(ORTHOGONAL, &[1, 2, 3, 4, 5, 6, 7, 8, 9], 1000, 20, &[]);
    check_random(
        ORTHOGONAL,
        &[7, 8, 9, 16, 17, 33, 65, 130],
        60,
        8,
        &Engine::all(),
    );
}

/// Going on round takes a turn more than from the other heading, and a turn less than reversing.
#[test]
fn any_heading_on_a_ring() {
    let inside = |at| (1..59).contains(&at);
    let bench = Bench::new(Map {
        walls: Grid::from_fn(60, 60, |row, col| inside(row) && inside(col)).unwrap(),
        turn_at: None,
        costs: None,
    });
    for port in [(0, 21), (21, 0), (59, 21), (21, 59)] {
        for corner in [(0, 0), (59, 59)] {
            for &heading in Direction::neighbours(false) {
                let leaving = RouteQuery::new().start_heading(Some(heading));
                let arriving = RouteQuery::new().end_heading(Some(heading));
                for (ends, query) in [([port, corner], leaving), ([corner, port], arriving)] {
                    let ends = ends.map(|end| vec![Cell::from(end)]);
                    assert!(bench.check(&ends, &query, &Engine::all()));
                }
            }
        }
    }
}

#[test]
fn a_route_depends_on_neither_threads_nor_the_method() {
    let mut rng = Rng::with_seed(4);
    let walls = Grid::from_fn(60, 70, |_, _| rng.u8(..4) == 0).unwrap();
    let open: &Vec<_> = &cells(&walls).filter(|&cell| !walls[cell]).collect();
    let router = &Router::new(walls, None).unwrap();
    std::thread::scope(|scope| {
        for (engine, mut rng) in Engine::all().into_iter().map(|engine| (engine, rng.fork())) {
            scope.spawn(move || {
                for nth in 0..200 {
                    let [from, to] = [(); 2].map(|()| Ends::from(*rng.choice(open).unwrap()));
                    // Other methods may break ties otherwise, but when they are used is fixed.
                    let (mix, alone) = match nth % 2 {
                        0 => (ORTHOGONAL, Engine::current().unwrap()),
                        _ => (ALL, engine),
                    };
                    let query = random_query(&mut rng, mix, false);
                    let fresh = Router::new(router.walls().clone(), None).unwrap();
                    assert_eq!(
                        router.plan_with(engine, [&from, &to], &query).unwrap(),
                        fresh.plan_with(alone, [&from, &to], &query).unwrap()
                    );
                }
            });
        }
    });
}
