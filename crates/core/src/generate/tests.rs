use super::*;
use crate::puzzle::Reader;

fn text(recipe: Recipe) -> String {
    let mut text = Vec::new();
    recipe.write(&mut text).unwrap();
    String::from_utf8(text).unwrap()
}

fn answer(puzzle: Puzzle, shape: &str, side: usize) -> Option<u64> {
    let recipe = Recipe::new(puzzle, shape, side, side).unwrap();
    recipe.map().unwrap().answer().unwrap()
}

#[test]
fn every_shape_at_every_size_has_a_route_and_prints_as_it_is_built() {
    let sides = (1..=13).chain([31, 66]);
    let sizes = sides
        .clone()
        .flat_map(|rows| sides.clone().map(move |cols| (rows, cols)));
    for (seed, (rows, cols)) in (0..).zip(sizes.skip(1)) {
        for &puzzle in Puzzle::ALL {
            for shape in Shape::all(puzzle) {
                let recipe = Recipe::new(puzzle, shape.name, rows, cols)
                    .unwrap()
                    .seed(seed);
                let map = recipe.map().unwrap();
                assert_eq!(text(recipe), map.to_string(), "{recipe}");
                let is_cut = shape.name == "walled" && puzzle != Puzzle::Swans && rows * cols > 2;
                assert_eq!(map.answer().unwrap().is_none(), is_cut, "{recipe}\n{map}");
            }
        }
    }
}

#[test]
fn a_map_of_the_contests_size_passes_the_strict_reader() {
    for &puzzle in Puzzle::ALL {
        let text = text(Recipe::new(puzzle, "blocks", 50, 50).unwrap());
        let map = Reader::new().strict(true).read(text.as_bytes()).unwrap();
        assert_eq!(map.puzzle(), puzzle);
    }
}

#[test]
fn the_seed_decides_the_map() {
    for shape in ["random20", "blocks", "streets", "rooms", "maze"] {
        let recipe = Recipe::new(Puzzle::Laser, shape, 40, 40).unwrap();
        assert_eq!(text(recipe.seed(5)), text(recipe.seed(5)));
        assert_ne!(text(recipe.seed(5)), text(recipe.seed(6)), "{shape}");
    }
}

#[test]
fn noise_has_the_density_that_its_name_says() {
    for (shape, water) in [("random50", 0.5), ("random90", 0.1), ("random999", 0.001)] {
        let text = text(Recipe::new(Puzzle::Swans, shape, 1000, 1000).unwrap());
        let share = text.matches('.').count() as f64 / 1e6;
        assert!((share / water - 1.0).abs() < 0.1, "{shape}: {share}");
    }
}

#[test]
fn the_extreme_shapes_have_extreme_answers() {
    assert_eq!(answer(Puzzle::Swans, "solid", 1500), Some(1499));
    assert!(answer(Puzzle::Laser, "zigzag", 100) > Some(6400));
    assert!(answer(Puzzle::Mirrors, "zigzag", 50) > Some(1500));
    assert_eq!(answer(Puzzle::Laser, "staircase", 100), Some(197));
}

#[test]
fn bad_recipes_are_errors() {
    let error = |shape, rows, cols| match Recipe::new(Puzzle::Laser, shape, rows, cols) {
        Ok(recipe) => panic!("{recipe}"),
        Err(error) => error.to_string(),
    };
    assert!(error("solid", 5, 5).starts_with("laser has no shape \"solid\": use one of open, "));
    assert!(error("open", 1, 1).contains("no room for two ends"));
    assert!(error("open", 0, 9).contains("no room for two ends"));
    assert!(error("open", usize::MAX, usize::MAX).contains("too large"));
}
