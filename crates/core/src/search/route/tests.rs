//! Every kind of query, against a plain Dijkstra over (cell, heading).

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use fastrand::Rng;

use super::*;
use crate::error::Error;
use crate::grid::Heading;

/// Clockwise, as steps in (row, column).
const COMPASS: [(Heading, isize, isize); 4] = [
    (Heading::Up, -1, 0),
    (Heading::Right, 0, 1),
    (Heading::Down, 1, 0),
    (Heading::Left, 0, -1),
];

#[derive(Debug)]
struct Case<'a> {
    router: &'a Router,
    ends: [Cell; 2],
    options: RouteOptions,
}

impl Case<'_> {
    fn ahead(&self, cell: Cell, facing: usize) -> Option<Cell> {
        let (_, down, right) = COMPASS[facing];
        let next = (
            cell.row.checked_add_signed(down)?,
            cell.col.checked_add_signed(right)?,
        );
        (!self.router.walls().get(next)?).then_some(next.into())
    }

    fn may_turn(&self, cell: Cell) -> bool {
        self.router.turn_at().is_none_or(|turn_at| turn_at[cell])
    }

    /// The turns and the length of a best route.
    fn dijkstra(&self) -> Option<(u64, u64)> {
        let rank = |turns: u64, length: u64| match self.options.objective {
            Objective::Turns => (u128::from(turns), length),
            Objective::Length => (u128::from(length), turns),
            Objective::TurnCost(k) => (
                u128::from(length) + u128::from(k) * u128::from(turns),
                turns,
            ),
        };
        let fits =
            |wanted: Option<Heading>, facing: usize| wanted.is_none_or(|h| h == COMPASS[facing].0);
        let entry = |turns, length, cell, facing| {
            Reverse((rank(turns, length), turns, length, cell, facing))
        };
        let mut heap: BinaryHeap<_> = (0..4)
            .filter(|&facing| fits(self.options.start_heading, facing))
            .map(|facing| entry(0, 0, self.ends[0], facing))
            .collect();
        let (rows, cols) = (self.router.walls().rows(), self.router.walls().cols());
        let mut done = vec![[false; 4]; rows * cols];
        while let Some(Reverse((_, turns, length, cell, facing))) = heap.pop() {
            if std::mem::replace(&mut done[cell.row * cols + cell.col][facing], true) {
                continue;
            }
            if cell == self.ends[1] && fits(self.options.end_heading, facing) {
                return Some((turns, length));
            }
            heap.extend(
                self.ahead(cell, facing)
                    .map(|next| entry(turns, length + 1, next, facing)),
            );
            if self.may_turn(cell) {
                heap.extend([1, 3].map(|by| entry(turns + 1, length, cell, (facing + by) % 4)));
            }
        }
        None
    }

    /// Walks the route by the rules, and returns the turns and steps that this took.
    fn walk(&self, found: &Route) -> (u64, u64) {
        let index = |heading| COMPASS.iter().position(|point| point.0 == heading);
        let mut facing = self.options.start_heading.and_then(index);
        let mut turn = |cell, to: usize| {
            let turns = [0, 1, 2, 1][(4 + to - facing.replace(to).unwrap_or(to)) % 4];
            assert!(
                turns == 0 || self.may_turn(cell),
                "turns at {cell}: {self:?}"
            );
            turns
        };
        let cells: Vec<_> = found.path.cells().collect();
        assert_eq!([cells[0], cells[cells.len() - 1]], self.ends, "{self:?}");
        let mut turns = 0;
        for step in cells.windows(2) {
            let to = (0..4).find(|&to| self.ahead(step[0], to) == Some(step[1]));
            turns += turn(
                step[0],
                to.unwrap_or_else(|| panic!("steps {step:?}: {self:?}")),
            );
        }
        let last = self.options.end_heading.and_then(index);
        turns += last.map_or(0, |to| turn(self.ends[1], to));
        (turns, cells.len() as u64 - 1)
    }

    /// Returns whether there is a route.
    fn check(&self, engines: &[Engine]) -> bool {
        let [start, goal] = self.ends;
        let found = self.router.route(start, goal, self.options).unwrap();
        let claimed = found.as_ref().map(|found| (found.turns, found.length));
        assert_eq!(claimed, self.dijkstra(), "{self:?}");
        if let Some(found) = &found {
            assert_eq!(Some(self.walk(found)), claimed, "{self:?}");
            let cost = match self.options.objective {
                Objective::TurnCost(k) => Some(found.length + k * found.turns),
                _ => None,
            };
            assert_eq!(found.cost, cost, "{self:?}");
        }
        let terrain = Terrain::new(self.router.walls(), self.router.turn_at()).unwrap();
        for &engine in engines {
            let afresh =
                Planner::new(terrain)
                    .unwrap()
                    .route(engine, terrain, self.ends, self.options);
            assert_eq!(afresh.unwrap(), found, "{engine:?} {self:?}");
        }
        found.is_some()
    }
}

fn headings() -> impl Iterator<Item = Option<Heading>> + Clone {
    Heading::ALL.map(Some).into_iter().chain([None])
}

fn open_cells(walls: &Grid) -> Vec<Cell> {
    let cells =
        (0..walls.rows()).flat_map(|row| (0..walls.cols()).map(move |col| Cell::new(row, col)));
    cells.filter(|&cell| !walls[cell]).collect()
}

fn random_router(rng: &mut Rng, rows: usize, cols: usize) -> Router {
    let (density, block) = (rng.f64() * 0.42, rng.choice([1, 1, 2, 5]).unwrap());
    let blocks = Grid::from_fn(rows, cols, |_, _| rng.f64() < density).unwrap();
    let mut walls =
        Grid::from_fn(rows, cols, |row, col| blocks[(row / block, col / block)]).unwrap();
    walls
        .set((rng.usize(..rows), rng.usize(..cols)), false)
        .unwrap();
    let share = rng
        .choice([None, None, Some(0.1), Some(0.3), Some(0.7)])
        .unwrap();
    let turn_at = share.map(|share| Grid::from_fn(rows, cols, |_, _| rng.f64() < share).unwrap());
    Router::new(walls, turn_at).unwrap()
}

fn random_options(rng: &mut Rng) -> RouteOptions {
    let objective = match rng.u8(..8) {
        0..3 => Objective::Turns,
        3..5 => Objective::Length,
        5..7 => Objective::TurnCost(rng.u64(..8)),
        _ => Objective::TurnCost(rng.u64(..) >> rng.u32(14..60)),
    };
    let mut heading = || Heading::ALL.get(rng.usize(..10)).copied();
    RouteOptions::new()
        .objective(objective)
        .start_heading(heading())
        .end_heading(heading())
}

/// Checks `queries` random queries on each of `maps` maps, with sides taken from `sides`.
fn check_random(seed: u64, sides: &[usize], maps: usize, queries: usize, engines: &[Engine]) {
    let mut rng = Rng::with_seed(seed);
    let mut routes = 0;
    for _ in 0..maps {
        let [rows, cols] = [(); 2].map(|()| *rng.choice(sides).unwrap());
        let router = &random_router(&mut rng, rows, cols);
        let open = open_cells(router.walls());
        for _ in 0..queries {
            let ends = [(); 2].map(|()| *rng.choice(&open).unwrap());
            let options = random_options(&mut rng);
            routes += usize::from(
                Case {
                    router,
                    ends,
                    options,
                }
                .check(engines),
            );
        }
    }
    let share = routes * 100 / (maps * queries);
    assert!((30..95).contains(&share), "{share}% of queries had a route");
}

#[test]
fn every_query_on_every_tiny_map() {
    for (rows, cols) in [(1, 4), (4, 1), (2, 2)] {
        for code in 0..3_usize.pow(4) {
            let kind = |row, col| code / 3_usize.pow((row * cols + col) as u32) % 3;
            let layer =
                |wanted| Grid::from_fn(rows, cols, |row, col| kind(row, col) == wanted).unwrap();
            let router = &Router::new(layer(0), Some(layer(1))).unwrap();
            let open = open_cells(router.walls());
            for ends in open
                .iter()
                .flat_map(|&start| open.iter().map(move |&goal| [start, goal]))
            {
                for (first, last) in
                    headings().flat_map(|first| headings().map(move |last| (first, last)))
                {
                    for objective in [Objective::Turns, Objective::Length] {
                        let options = RouteOptions::new()
                            .objective(objective)
                            .start_heading(first)
                            .end_heading(last);
                        Case {
                            router,
                            ends,
                            options,
                        }
                        .check(&[]);
                    }
                }
            }
        }
    }
}

#[test]
fn random_small_maps() {
    check_random(1, &[1, 2, 3, 4, 5, 6, 7, 8, 9], 2000, 30, &[]);
}

#[test]
fn random_maps_of_a_few_tiles() {
    check_random(
        2,
        &[1, 7, 8, 9, 15, 16, 17, 24, 33],
        300,
        15,
        &Engine::all(),
    );
}

#[test]
fn random_large_maps() {
    check_random(3, &[8, 63, 64, 65, 130, 257], 40, 6, &Engine::all());
}

#[test]
fn threads_share_a_router() {
    let mut rng = Rng::with_seed(4);
    let walls = Grid::from_fn(60, 70, |_, _| rng.u8(..4) == 0).unwrap();
    let open = &open_cells(&walls);
    let router = &Router::new(walls, None).unwrap();
    std::thread::scope(|scope| {
        for mut rng in [(); 4].map(|()| rng.fork()) {
            scope.spawn(move || {
                for _ in 0..200 {
                    let [start, goal] = [(); 2].map(|()| *rng.choice(open).unwrap());
                    let options = random_options(&mut rng);
                    let alone = route(router.walls(), start, goal, None, options);
                    assert_eq!(router.route(start, goal, options).unwrap(), alone.unwrap());
                }
            });
        }
    });
    assert!((1..=4).contains(&router.idle().len()));
}

#[test]
fn a_turn_may_cost_anything_until_the_total_overflows() {
    let router = Router::new(Grid::new(2, 2).unwrap(), None).unwrap();
    let cost = |goal, each| {
        let found = router.route(
            (0, 0),
            goal,
            RouteOptions::new().objective(Objective::TurnCost(each)),
        );
        found
            .map(|found| found.unwrap().cost.unwrap())
            .map_err(|error| error.to_string())
    };
    assert_eq!(cost((0, 1), u64::MAX), Ok(1));
    assert_eq!(cost((1, 1), u64::MAX - 2), Ok(u64::MAX));
    assert!(
        cost((1, 1), u64::MAX - 1)
            .unwrap_err()
            .contains("cost more than the limit")
    );
}

#[test]
fn bad_ends_and_layers_are_errors() {
    let walls = Grid::from_text(".#.\n...", "#").unwrap();
    let error = |start, goal, turn_at| {
        route(&walls, start, goal, turn_at, RouteOptions::new()).unwrap_err()
    };
    assert!(matches!(error((2, 0), (0, 0), None), Error::OffMap { .. }));
    assert!(matches!(
        error((0, 0), (0, usize::MAX), None),
        Error::OffMap { .. }
    ));
    assert!(matches!(error((0, 1), (0, 0), None), Error::OnWall { .. }));
    assert!(matches!(error((0, 0), (0, 1), None), Error::OnWall { .. }));
    let layer = walls.transposed().unwrap();
    assert!(matches!(
        error((0, 0), (0, 0), Some(&layer)),
        Error::SizeMismatch { .. }
    ));
    assert!(Router::new(walls, Some(layer)).is_err());
}

#[test]
fn the_limits_are_kept_and_leave_room_to_number_every_state() {
    let router = |rows, cols| Router::new(Grid::all_true(rows, cols).unwrap(), None);
    let side = Router::MAX_SIDE;
    for (rows, cols) in [
        (1 << 15, 1 << 15),
        (side, 32),
        (32, side),
        (33, (1 << 30) / 33),
        ((1 << 30) / 33, 33),
    ] {
        assert!(router(rows, cols).unwrap().walls().layout().len() <= 1 << 25);
    }
    assert!(matches!(
        router(1 << 15, (1 << 15) + 1),
        Err(Error::TooLarge { .. })
    ));
    for (rows, cols) in [(1, side + 1), (side + 1, 1)] {
        let message = router(rows, cols).unwrap_err().to_string();
        assert!(message.ends_with("the limit is 33554432 cells on a side"));
    }
}

/// The plain search reads its settings from the same values, so it cannot see one get lost.
#[test]
fn the_mask_and_the_headings_are_kept() {
    let turn_at = Grid::from_text("!..\n!..", "!").unwrap();
    let router = Router::new(Grid::new(2, 3).unwrap(), Some(turn_at.clone())).unwrap();
    assert_eq!(router.turn_at(), Some(&turn_at));
    assert!(format!("{router:?}").contains("#..\n#.."));
    let turns = |options| {
        router
            .route((0, 0), (1, 0), options)
            .unwrap()
            .unwrap()
            .turns
    };
    let reversing = RouteOptions::new().start_heading(Heading::Up);
    assert_eq!(turns(reversing), 2);
    assert_eq!(turns(reversing.end_heading(Heading::Left)), 3);
}

#[test]
fn a_short_route_enters_few_tiles() {
    let walls = Grid::new(400, 400).unwrap();
    let terrain = Terrain::new(&walls, None).unwrap();
    let query = astar::Query {
        terrain,
        source: terrain::End::new(terrain, Cell::new(200, 200), None),
        target: terrain::End::new(terrain, Cell::new(210, 210), None),
        turn: price::Price::of_turn(Objective::TurnCost(5)),
        axes: [true; 2],
    };
    let (mut scratch, mut entered) = (astar::Scratch::new(walls.layout()).unwrap(), 0);
    let found = astar::search(query, &mut scratch, &mut |_, _| {
        entered += 1;
        Ok([u64::MAX; 2])
    });
    assert!(matches!(found, Ok(Some((1, _)))));
    assert!(entered < 10, "{entered} of 2,500");
}
