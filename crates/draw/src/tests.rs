use super::*;
use thawbeam_core::Cell;
use thawbeam_core::generate::{Recipe, Shape};
use thawbeam_core::puzzle::Puzzle;

#[test]
fn samples_keep_the_first_and_last_step() {
    assert_eq!(sample_steps(0, 6), [0]);
    assert_eq!(sample_steps(3, 6), [0, 1, 2, 3]);
    assert_eq!(sample_steps(6, 6), [0, 2, 3, 4, 5, 6]);
    assert_eq!(sample_steps(1499, 4), [0, 500, 1000, 1499]);
}

/// A scene of each shape of map, at a random size.
fn scenes() -> impl Iterator<Item = Scene> {
    let mut random = fastrand::Rng::with_seed(5);
    let shapes = |&puzzle| {
        Shape::all(puzzle)
            .iter()
            .map(move |shape| (puzzle, shape.name))
    };
    Puzzle::ALL
        .iter()
        .flat_map(shapes)
        .map(move |(puzzle, shape)| {
            let (rows, cols) = (random.usize(5..150), random.usize(5..150));
            let map = Recipe::new(puzzle, shape, rows, cols)
                .unwrap()
                .map()
                .unwrap();
            Scene::puzzle(&map, map.solve().unwrap().as_ref()).unwrap()
        })
}

#[test]
fn the_search_reaches_the_route_in_time() {
    for scene in scenes().filter(Scene::is_solved) {
        let steps = scene.corners.iter().map(|&corner| scene.reached_at(corner));
        assert!(steps.max() <= Some(scene.last), "{}", scene.headline);
    }
}

#[test]
fn a_route_that_is_moved_off_walls_keeps_its_ends_and_its_headings() {
    let headings = |corners: &[Cell]| -> Vec<_> {
        let legs = corners.windows(2);
        legs.map(|leg| (leg[0].row.cmp(&leg[1].row), leg[0].col.cmp(&leg[1].col)))
            .collect()
    };
    let mut moved_routes = 0;
    for scene in scenes().filter(Scene::is_solved) {
        let moved = scene.corners_at(scene.last, 1000);
        assert_eq!([moved[0], moved[moved.len() - 1]], scene.ends);
        assert_eq!(headings(&moved), headings(&scene.corners));
        assert!(moved.iter().all(|&corner| scene.walls.contains(corner)));
        moved_routes += usize::from(moved != scene.corners);
    }
    assert!(moved_routes > 0);
}

#[test]
fn every_shape_fits_the_screen_with_an_end_in_sight() {
    for scene in scenes() {
        let text = scene.bare_text(Screen::plain(60, 24), &|day| day.to_string());
        assert!(text.lines().count() <= 24 && text.lines().all(|line| line.len() <= 60));
        assert!(text.contains(scene.letters[0]), "{text}");
    }
}
