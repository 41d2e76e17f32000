//! What only prepared maps do. Their answers are also compared in the tests of `flood` and `thaw`.

use fastrand::Rng;

use super::*;
use crate::grid::Table;
use crate::search::flood::tests::{plain_levels, random_size, random_values, value_at};

#[test]
fn every_engine_builds_a_tree_that_matches_the_plain_search() {
    let mut rng = Rng::with_seed(1);
    let palette: Vec<i16> = (-20..20).collect();
    for engine in Engine::all().repeat(30) {
        let size @ (rows, cols) = random_size(&mut rng);
        let values = random_values(&mut rng, size, &palette);
        let heights = Heights::new(rows, cols, &values).unwrap().nodata(0);
        let row = |row| (0..cols).map(|col| heights.get((row, col))).collect();
        let start = Cell::new(rng.usize(..rows), rng.usize(..cols));
        let levels = plain_levels(&(0..rows).map(row).collect(), start);
        let tree = BasinTree::new(engine, &heights).unwrap();
        for goal in (0..rows * cols).map(|at| Cell::new(at / cols, at % cols)) {
            let level = tree.level([start, goal], [heights.get(start), heights.get(goal)]);
            assert_eq!(level, value_at(&levels, goal), "{start} {goal} {heights:?}");
        }
    }
}

#[test]
fn rows_longer_than_a_batch_and_deep_trees_are_prepared() {
    // Ridges like the marks on a ruler merge only two basins at a time.
    let ruler: Vec<u32> = (1..=10_000u32).map(u32::trailing_zeros).collect();
    for (rows, cols) in [(1, 10_000), (2, 5000), (10_000, 1)] {
        let map = ruler
            .chunks(cols)
            .map(|row| row.iter().copied().map(Some).collect());
        let levels = plain_levels(&map.collect(), Cell::new(0, 0));
        let prepared =
            PreparedFlood::new(Heights::new(rows, cols, ruler.clone()).unwrap()).unwrap();
        for goal in (0..rows * cols).map(|at| Cell::new(at / cols, at % cols)) {
            assert_eq!(
                prepared.level((0, 0), goal).unwrap(),
                value_at(&levels, goal)
            );
        }
    }
}

#[test]
fn a_view_in_another_order_is_prepared_too() {
    let by_columns = Table::strided([2, 3], &[1, 3, 9, 5, 2, 4], 0, [1, 2]).unwrap();
    let ridge = PreparedFlood::new(by_columns.into_heights()).unwrap();
    assert_eq!(ridge.level((0, 0), (0, 2)).unwrap(), Some(5));
    assert!(format!("{ridge:?}").contains("   1    9    2"));
}

#[test]
fn a_plain_and_a_bowl_are_one_basin_each() {
    let from_middle = |at: usize| (at / 9).abs_diff(3) + (at % 9).abs_diff(4);
    for values in [vec![5; 63], (0..63).map(from_middle).collect()] {
        let heights = Heights::new(7, 9, &values).unwrap();
        let (_, count) = basins::label(Engine::current().unwrap(), &heights, &values).unwrap();
        assert_eq!(count, 1, "{heights:?}");
    }
}
