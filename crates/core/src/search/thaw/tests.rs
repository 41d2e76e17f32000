//! `thaw` and its prepared form beside melting day by day.

use fastrand::Rng;

use super::*;
use crate::Error;
use crate::grid::Heading;
use crate::search::flood::tests::{
    Plain, assert_shortest, plain_levels, random_goal, random_size, value_at,
};
use crate::search::{PreparedThaw, samples};

fn melt_day_by_day(ice: &Grid, land: &Grid) -> Plain<u64> {
    let (rows, cols) = (ice.rows(), ice.cols());
    let mut days = vec![vec![None; cols]; rows];
    for day in 0.. {
        let melts = |&cell: &Cell| {
            let wet = |heading| value_at(&days, cell.step(heading)).is_some();
            let thaws = !ice[cell] || Heading::ALL.into_iter().any(wet);
            value_at(&days, cell).is_none() && !land[cell] && thaws
        };
        let cells = (0..rows * cols).map(|at| Cell::new(at / cols, at % cols));
        let melted: Vec<Cell> = cells.filter(melts).collect();
        if melted.is_empty() {
            break;
        }
        for cell in melted {
            days[cell.row][cell.col] = Some(day);
        }
    }
    days
}

#[test]
fn days_and_swims_match_melting_day_by_day() {
    let mut rng = Rng::with_seed(1);
    for _ in 0..500 {
        let size @ (rows, cols) = random_size(&mut rng);
        let water_share = [0.004, 0.03, 0.2, 0.6][rng.usize(..4)];
        let land_share = [0.0, 0.0, 0.1, 0.35][rng.usize(..4)];
        let ice = Grid::from_fn(rows, cols, |_, _| rng.f64() >= water_share).unwrap();
        let land = Grid::from_fn(rows, cols, |_, _| rng.f64() < land_share).unwrap();
        let days = melt_day_by_day(&ice, &land);
        let start = Cell::new(rng.usize(..rows), rng.usize(..cols));
        let meetings = plain_levels(&days, start);

        let lake = PreparedThaw::with_land(ice.clone(), land.clone()).unwrap();
        let open_lake = (land_share == 0.0).then(|| PreparedThaw::new(ice.clone()).unwrap());
        for goal in (0..rows * cols).map(|at| Cell::new(at / cols, at % cols)) {
            assert_eq!(lake.day(start, goal).unwrap(), value_at(&meetings, goal));
        }
        for _ in 0..4 {
            let goal = random_goal(&mut rng, size, start);
            let found = lake.thaw(start, goal).unwrap();
            assert_eq!(
                found.as_ref().map(|found| found.day),
                value_at(&meetings, goal)
            );
            assert_eq!(thaw_with_land(&ice, &land, [start, goal]).unwrap(), found);
            let day = meeting_day_with_land(&ice, &land, [start, goal]).unwrap();
            assert_eq!(day, value_at(&meetings, goal));
            if let Some(open_lake) = &open_lake {
                assert_eq!(open_lake.thaw(start, goal).unwrap(), found);
                assert_eq!(thaw(&ice, start, goal).unwrap(), found);
            }
            if let Some(Thaw { day, path }) = found {
                assert_shortest(&days, [start, goal], day, &path);
            }
        }
    }
}

#[test]
fn larger_lakes_and_strips_have_shortest_swims() {
    for (ice, ends @ [start, goal]) in samples::lakes(400) {
        let days = samples::plain_melt_days(&ice);
        let days: Plain<u32> = days.chunks(ice.cols()).map(<[_]>::to_vec).collect();
        let found = thaw(&ice, start, goal).unwrap();
        let lake = PreparedThaw::new(ice.clone()).unwrap();
        assert_eq!(lake.thaw(start, goal).unwrap(), found, "{ends:?} {ice:?}");
        if let Some(Thaw { day, path }) = found {
            assert_shortest(&days, ends, day as u32, &path);
        }
    }
}

#[test]
fn a_swim_in_open_water_turns_once() {
    let lake = Grid::new(70, 90).unwrap();
    for (start, goal) in [((3, 5), (66, 80)), ((60, 5), (2, 80)), ((60, 85), (2, 9))] {
        for (start, goal) in [(start, goal), (goal, start)] {
            let swim = thaw(&lake, start, goal).unwrap().unwrap().path;
            assert_eq!(swim.corners().len(), 3, "{swim:?}");
        }
    }
}

#[test]
fn a_prepared_lake_shows_its_layers_and_is_shared_among_threads() {
    let [ice, land] = ["X", "#"].map(|marked| Grid::from_text(".XXX.#.", marked).unwrap());
    let lake = PreparedThaw::with_land(ice.clone(), land.clone()).unwrap();
    assert_eq!((lake.ice(), lake.land()), (&ice, Some(&land)));
    assert!(format!("{lake:?}").contains(".###..."));
    let days = std::thread::scope(|scope| {
        let lake = &lake;
        let asking = [1, 4, 6].map(|col| scope.spawn(move || lake.day((0, 0), (0, col))));
        asking.map(|thread| thread.join().unwrap().unwrap())
    });
    assert_eq!(days, [Some(1), Some(2), None]);
}

#[test]
fn bad_ends_and_layers_are_errors() {
    let grid = |rows, cols| Grid::new(rows, cols).unwrap();
    assert!(matches!(
        thaw(&grid(2, 3), (0, 0), (2, 0)),
        Err(Error::OffMap { .. })
    ));
    let mismatched = PreparedThaw::with_land(grid(2, 3), grid(3, 2));
    assert!(matches!(mismatched, Err(Error::SizeMismatch { .. })));
    for (rows, cols) in [(0, 0), (0, 3), (3, 0), (1, 1)] {
        let with_land = PreparedThaw::with_land(grid(rows, cols), grid(rows, cols));
        for lake in [PreparedThaw::new(grid(rows, cols)), with_land] {
            assert!(matches!(
                lake.unwrap().day((0, 0), (0, 1)),
                Err(Error::OffMap { .. })
            ));
        }
    }
}

#[test]
fn the_ice_of_a_day_is_what_melts_later() {
    for ((ice, _), day) in samples::lakes(60).zip((1..12).cycle()) {
        let days = samples::plain_melt_days(&ice);
        let frozen =
            |row: usize, col: usize| days[row * ice.cols() + col].is_none_or(|melts| melts > day);
        let expected = Grid::from_fn(ice.rows(), ice.cols(), frozen).unwrap();
        assert_eq!(ice_on_day(&ice, day as usize).unwrap(), expected);
    }
}
