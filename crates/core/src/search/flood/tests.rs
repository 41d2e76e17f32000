//! `flood` and its prepared form beside a plain minimax search.

use std::collections::VecDeque;
use std::sync::atomic::{AtomicUsize, Ordering};

use fastrand::Rng;

use super::gauge::{Relief, Steady};
use super::*;
use crate::grid::{Grid, Heading, Table};
use crate::search::PreparedFlood;
use crate::{Error, Height};

/// A map as plain rows, with `None` where nothing passes.
pub type Plain<T> = Vec<Vec<Option<T>>>;

pub fn value_at<T: Copy>(map: &Plain<T>, cell: Cell) -> Option<T> {
    *map.get(cell.row)?.get(cell.col)?
}

/// The lowest level from `start` to each cell, by relaxing until nothing changes.
pub fn plain_levels<T: Height>(map: &Plain<T>, start: Cell) -> Plain<T> {
    let mut levels = vec![vec![None; map[0].len()]; map.len()];
    levels[start.row][start.col] = value_at(map, start);
    let mut changed = VecDeque::from([start]);
    while let Some(cell) = changed.pop_front() {
        for next in Heading::ALL.map(|heading| cell.step(heading)) {
            if let (Some(level), Some(height)) = (value_at(&levels, cell), value_at(map, next)) {
                let level = if height > level { height } else { level };
                if value_at(&levels, next).is_none_or(|known| level < known) {
                    levels[next.row][next.col] = Some(level);
                    changed.push_back(next);
                }
            }
        }
    }
    levels
}

/// Walks `path`, which must be a shortest one between the ends over cells no higher than `level`.
pub fn assert_shortest<T: Height>(map: &Plain<T>, [start, goal]: [Cell; 2], level: T, path: &Path) {
    let wet = |cell| value_at(map, cell).is_some_and(|height| height <= level);
    let cells: Vec<Cell> = path.cells().collect();
    assert_eq!([cells[0], cells[cells.len() - 1]], [start, goal]);
    assert!(cells.iter().all(|&cell| wet(cell)));
    assert!(cells.windows(2).all(|step| step[0].distance(step[1]) == 1));

    let mut steps = vec![vec![None; map[0].len()]; map.len()];
    let mut queue = VecDeque::from([(start, 0)]);
    while let Some((cell, count)) = queue.pop_front() {
        if wet(cell) && value_at(&steps, cell).is_none() {
            steps[cell.row][cell.col] = Some(count);
            queue.extend(Heading::ALL.map(|heading| (cell.step(heading), count + 1)));
        }
    }
    assert_eq!(value_at(&steps, goal), Some(cells.len() - 1));
}

/// Mostly small, often around the size of a tile or a block, sometimes one cell thin.
pub fn random_size(rng: &mut Rng) -> (usize, usize) {
    let mut side = || match rng.u8(..8) {
        0 => 1,
        1 => rng.usize(62..68),
        2 if rng.u8(..4) == 0 => rng.usize(126..140),
        _ => rng.usize(2..19),
    };
    (side(), side())
}

/// Often near `start`, where only a window of the map is searched.
pub fn random_goal(rng: &mut Rng, (rows, cols): (usize, usize), start: Cell) -> Cell {
    let reach = if rng.bool() { 3 } else { rows + cols };
    let mut near =
        |at: usize, limit: usize| rng.usize(at.saturating_sub(reach)..limit.min(at + reach));
    Cell::new(near(start.row, rows), near(start.col, cols))
}

/// Noise, or rough hills, drawn from `palette` in its order.
pub fn random_values<T: Copy>(
    rng: &mut Rng,
    (rows, cols): (usize, usize),
    palette: &[T],
) -> Vec<T> {
    let (roughness, waves) = ([1.0, 0.2, 0.0][rng.usize(..3)], rng.f64());
    let value = |at: usize| {
        let [row, col] = [at / cols, at % cols].map(|at| at as f64 * waves);
        let hills = (2.0 + (row + 0.3 * col).sin() + (0.7 * col).cos()) / 4.001;
        let share = roughness * rng.f64() + (1.0 - roughness) * hills;
        palette[(share * palette.len() as f64) as usize]
    };
    (0..rows * cols).map(value).collect()
}

fn compare_on_random_maps<T: Height>(seed: u64, special: &[T], any: impl Fn(&mut Rng) -> T) {
    let mut rng = Rng::with_seed(seed);
    let engines = Engine::all();
    for _ in 0..120 {
        let size @ (rows, cols) = random_size(&mut rng);
        let mut palette: Vec<T> = (0..[0, 3, 3000][rng.usize(..3)])
            .map(|_| any(&mut rng))
            .collect();
        palette.extend(special);
        palette.sort_by_key(|value| value.rank());
        let values = random_values(&mut rng, size, &palette);
        let nodata = rng.bool().then(|| values[rng.usize(..values.len())]);
        let share = [0.0, 0.05, 0.4][rng.usize(..3)];
        let mask = Grid::from_fn(rows, cols, |_, _| rng.f64() < share).unwrap();

        let plain_cell = |row: usize, col: usize| {
            let value = values[row * cols + col];
            let missing = value.to_f64().is_nan() || Some(value) == nodata || mask[(row, col)];
            (!missing).then_some(value)
        };
        let plain_row = |row| (0..cols).map(|col| plain_cell(row, col)).collect();
        let map: Plain<T> = (0..rows).map(plain_row).collect();

        // Half of the maps lie in memory by columns, from the right.
        let by_columns = (0..rows * cols).map(|at| values[at % rows * cols + cols - 1 - at / rows]);
        let by_columns: Vec<T> = by_columns.collect();
        let mut heights = match rng.bool() {
            true => Heights::new(rows, cols, &values).unwrap(),
            false => Table::strided(
                [rows, cols],
                &by_columns,
                (cols - 1) * rows,
                [1, -(rows as isize)],
            )
            .unwrap()
            .into_heights(),
        };
        if let Some(value) = nodata {
            heights = heights.nodata(value);
        }
        if share > 0.0 {
            heights = heights.mask(mask.clone()).unwrap();
        }
        let prepared = PreparedFlood::new(heights.clone().into_owned().unwrap()).unwrap();

        let start = Cell::new(rng.usize(..rows), rng.usize(..cols));
        let levels = plain_levels(&map, start);
        for goal in (0..rows * cols).map(|at| Cell::new(at / cols, at % cols)) {
            assert_eq!(
                prepared.level(goal, start).unwrap(),
                value_at(&levels, goal)
            );
        }
        for &engine in &engines {
            let goal = random_goal(&mut rng, size, start);
            let (ends, expected) = ([start, goal], value_at(&levels, goal));
            let rank = bisect::lowest_rank(engine, &heights, ends).unwrap();
            assert_eq!(rank.map(T::from_rank), expected, "{ends:?} on {heights:?}");
            let found = flood(&heights, start, goal).unwrap();
            assert_eq!(found, prepared.flood(start, goal).unwrap());
            assert_eq!(found.as_ref().map(|found| found.level), expected);
            if let Some(Flood { level, pass, path }) = found {
                assert_shortest(&map, ends, level, &path);
                let at_level = |&cell: &Cell| value_at(&map, cell) == Some(level);
                assert_eq!(path.cells().find(at_level), Some(pass));
            }
        }
    }
}

#[test]
fn small_integers_match_the_plain_search() {
    compare_on_random_maps(1, &[0, 1, u8::MAX], |rng| rng.u8(..));
    compare_on_random_maps(2, &[i16::MIN, 0, i16::MAX], |rng| rng.i16(..));
}

#[test]
fn wide_integers_are_exact() {
    compare_on_random_maps(3, &[0, u64::MAX - 1, u64::MAX], |rng| {
        rng.u64(u64::MAX - 9999..)
    });
    compare_on_random_maps(4, &[i64::MIN, i64::MIN + 1, -1, i64::MAX], |rng| {
        rng.i64(..)
    });
}

#[test]
fn floats_are_exact() {
    let special = [
        f32::NEG_INFINITY,
        -1e-45,
        -0.0,
        0.0,
        f32::MAX,
        f32::INFINITY,
        f32::NAN,
    ];
    compare_on_random_maps(5, &special, |rng| rng.f32() * 100.0 - 60.0);
    let special = [
        f64::NEG_INFINITY,
        -0.0,
        0.0,
        5e-324,
        f64::INFINITY,
        -f64::NAN,
    ];
    compare_on_random_maps(6, &special, |rng| f64::from_bits(rng.u64(..)));
}

#[test]
fn a_level_of_zero_is_never_negative() {
    let heights = Heights::new(1, 3, vec![-1.0, -0.0, -2.0f64]).unwrap();
    let plain = flood_level(&heights, (0, 0), (0, 2));
    let prepared = PreparedFlood::new(heights).unwrap().level((0, 0), (0, 2));
    assert_eq!(
        [plain, prepared].map(|level| level.unwrap().unwrap().to_bits()),
        [0; 2]
    );
}

/// Counts the blocks that a search reads.
struct Counted<'a>(Heights<'a, f64>, AtomicUsize);

impl Relief for Counted<'_> {
    fn layout(&self) -> Layout {
        self.0.layout()
    }

    fn top(&self) -> u64 {
        self.0.top()
    }

    fn rank_at(&self, cell: Cell) -> Option<u64> {
        self.0.rank_at(cell)
    }

    fn flooded(&self, engine: Engine, corner: Cell, level: u64) -> ([u8; 64], Steady) {
        self.1.fetch_add(1, Ordering::Relaxed);
        self.0.flooded(engine, corner, level)
    }
}

#[test]
fn only_blocks_that_the_water_nears_and_changes_are_read() {
    // A plain of 16 x 4 blocks, parted by a wall that runs through 16 of them.
    let height = |at: usize| if at % 256 == 100 { 7.5 } else { -1.0 };
    let heights = Heights::new(128, 256, (0..128 * 256).map(height).collect::<Vec<_>>()).unwrap();
    let reads = |goal: (usize, usize)| {
        let counted = Counted(heights.clone(), AtomicUsize::new(0));
        let ends = [Cell::new(3, 3), goal.into()];
        bisect::lowest_rank(Engine::current().unwrap(), &counted, ends).unwrap();
        counted.1.into_inner()
    };
    assert_eq!(reads((4, 4)), 1);
    assert!(reads((127, 255)) <= 64 + 16);
}

#[test]
fn a_block_is_steady_between_the_heights_next_to_the_level() {
    let mut rng = Rng::with_seed(7);
    for engine in Engine::all().repeat(20) {
        let values: Vec<u32> = (0..8 * 64).map(|_| rng.u32(..100_000)).collect();
        let level = rng.u32(30_000..70_000);
        let under = values.iter().filter(|&&value| value <= level).max();
        let over = values.iter().filter(|&&value| value > level).min();
        let heights = Heights::new(8, 64, &values).unwrap();
        let (_, Steady { from, to }) = heights.flooded(engine, Cell::default(), level.into());
        assert_eq!(
            [Some(&(from as u32)), Some(&(to as u32 + 1))],
            [under, over]
        );
    }
}

#[test]
fn ends_off_the_map_are_errors() {
    for (rows, cols) in [(2, 3), (0, 3), (3, 0), (0, 0)] {
        let heights = Heights::new(rows, cols, vec![0; rows * cols]).unwrap();
        assert!(matches!(
            flood(&heights, (0, 0), (2, 1)),
            Err(Error::OffMap { .. })
        ));
        let prepared = PreparedFlood::new(heights).unwrap();
        assert!(matches!(
            prepared.level((usize::MAX, 0), (0, 0)),
            Err(Error::OffMap { .. })
        ));
    }
}
