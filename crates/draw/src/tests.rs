use super::*;
use thawbeam_core::Cell;
use thawbeam_core::generate::{Recipe, Shape};
use thawbeam_core::puzzle::Puzzle;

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

fn corners(scene: &Scene, most_moved: usize) -> Vec<Cell> {
    scene.route.as_ref().unwrap().corners(most_moved).collect()
}

#[test]
fn the_search_reaches_the_route_in_time() {
    for scene in scenes().filter(Scene::is_solved) {
        let steps = corners(&scene, 0)
            .into_iter()
            .map(|at| scene.reached_at(at));
        assert!(steps.max() <= Some(scene.last), "{scene:?}");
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
        let moved = corners(&scene, 1000);
        assert_eq!(
            [moved.first().copied(), moved.last().copied()],
            scene.ends.each_ref().map(|end| end.cell)
        );
        assert_eq!(headings(&moved), headings(&corners(&scene, 0)));
        assert!(moved.iter().all(|&corner| scene.walls.contains(corner)));
        moved_routes += usize::from(moved != corners(&scene, 0));
    }
    assert!(moved_routes > 0);
}

#[test]
fn every_shape_fits_the_screen_with_an_end_in_sight() {
    for scene in scenes() {
        let text = bare_text(&scene, Screen::plain(60, 24), &|day| day.to_string()).unwrap();
        assert!(text.lines().count() <= 24 && text.lines().all(|line| line.len() <= 60));
        assert!(text.contains(scene.ends[0].letter), "{text}");
    }
}
