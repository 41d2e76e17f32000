//! Larger maps. Each is described, not held, and can be made again at another size.

use fastrand::Rng;

use super::costly;
use crate::Result;
use crate::problem::Problem;
use crate::text_map::{Case, SYMMETRIES, TextMap};
use thawbeam_core::generate::{Recipe, Shape};
use thawbeam_core::grid::Cell;
use thawbeam_core::puzzle::Puzzle;

/// A generated map, perhaps turned and with its ends moved.
#[derive(Clone, Copy, Debug)]
pub struct Family {
    puzzle: Puzzle,
    pub shape: &'static str,
    /// The rows and columns after turning.
    pub size: (usize, usize),
    seed: u64,
    symmetry: u8,
    /// Each end's place, in 255ths of the way down and across.
    ends: Option<[[u8; 2]; 2]>,
}

impl Family {
    pub fn new(puzzle: Puzzle, shape: &'static str, size: (usize, usize)) -> Self {
        Self {
            puzzle,
            shape,
            size,
            seed: 1,
            symmetry: 0,
            ends: None,
        }
    }

    /// The shape at the greatest size that the contest allows.
    pub fn greatest(puzzle: Puzzle, shape: &'static str) -> Self {
        let side = *puzzle.contest_sides().end();
        Self::new(puzzle, shape, (side, side))
    }

    pub fn resized(self, size: (usize, usize)) -> Self {
        Self { size, ..self }
    }

    /// The same with neither side longer than `side`.
    pub fn capped(self, side: usize) -> Self {
        self.resized((self.size.0.min(side), self.size.1.min(side)))
    }

    /// The same as `gen` prints it.
    pub fn plain(self) -> Self {
        Self {
            symmetry: 0,
            ends: None,
            ..self
        }
    }

    /// The recipe, if it makes this very map.
    pub fn recipe(self) -> Option<Recipe> {
        let is_plain = self.symmetry == 0 && self.ends.is_none();
        self.unturned().filter(|_| is_plain)
    }

    /// The same in another rotation or reflection.
    pub fn turned(self, symmetry: u8) -> Self {
        Self { symmetry, ..self }
    }

    /// The same of another shape.
    pub fn reshaped(self, shape: &'static str) -> Self {
        Self { shape, ..self }
    }

    fn unturned_size(self) -> (usize, usize) {
        let (rows, cols) = self.size;
        match self.symmetry < 4 {
            true => (rows, cols),
            false => (cols, rows),
        }
    }

    fn unturned(self) -> Option<Recipe> {
        let (rows, cols) = self.unturned_size();
        let recipe = Recipe::new(self.puzzle, self.shape, rows, cols).ok()?;
        Some(recipe.seed(self.seed))
    }

    /// The map and its answer, unless it breaks a rule.
    pub fn case(self) -> Result<Option<Case>> {
        let map = match self.unturned() {
            Some(recipe) => Some(TextMap::of(&recipe.map()?)),
            None => costly::build(self.puzzle, self.shape, self.unturned_size()),
        };
        let Some(mut map) = map else {
            return Ok(None);
        };
        if self.symmetry != 0 {
            map = map.turned(self.symmetry);
        }
        if let Some(ends) = self.ends {
            let part = |share: u8, side: usize| usize::from(share) * (side - 1) / 255;
            let place = |[down, across]: [u8; 2]| {
                Cell::new(part(down, self.size.0), part(across, self.size.1))
            };
            map = map.with_ends(ends.map(place));
        }
        Case::of(map)
    }

    fn varied(self, rng: &mut Rng) -> Self {
        let ends = rng
            .bool()
            .then(|| [[rng.u8(..), rng.u8(..)], [rng.u8(..), rng.u8(..)]]);
        Self {
            seed: rng.u64(..1000),
            symmetry: rng.u8(..SYMMETRIES),
            ends,
            ..self
        }
    }
}

/// `count` maps between the small and the largest, the smaller first.
pub fn middling(puzzle: Puzzle, seed: u64, count: usize) -> Vec<Family> {
    let mut rng = Rng::with_seed(seed);
    let problem = Problem::of(puzzle);
    let longest = (*puzzle.contest_sides().end() as u32 / 2).min(80);
    let mut families: Vec<_> = (problem.middling_shapes.iter().cycle().take(count))
        .map(|shape| {
            let [rows, cols] = [(); 2].map(|()| rng.u32(9..=longest) as usize);
            let cols = if problem.is_square { rows } else { cols };
            Family::new(puzzle, shape, (rows, cols)).varied(&mut rng)
        })
        .collect();
    families.sort_by_key(|family| family.size.0 * family.size.1);
    families
}

/// `count` maps at the contest's limits, the most telling first.
pub fn largest(puzzle: Puzzle, seed: u64, count: usize) -> Vec<Family> {
    let greatest = |shape| Family {
        seed,
        ..Family::greatest(puzzle, shape)
    };
    let problem = Problem::of(puzzle);
    let first = problem.telling_shapes;
    let mut families = Vec::new();
    if let Some(strip) = problem.strip_shape {
        let side = *puzzle.contest_sides().end();
        families.extend([(1, side), (side, 1)].map(|size| greatest(strip).resized(size)));
    }
    families.extend(first.iter().map(|shape| greatest(shape)));
    // The greatest answers again, between the other two corners.
    families.push(greatest(problem.extreme_shape).turned(1));

    // Long swims and deep ice come last in the catalogue, and matter more here than noise.
    let shapes = Shape::all(puzzle).iter().rev().map(|shape| shape.name);
    let shapes = Vec::from_iter(shapes.filter(|shape| !problem.unanswered_shapes.contains(shape)));
    let others = shapes.iter().filter(|shape| !first.contains(shape));
    let mut others = others.map(|shape| greatest(shape));
    families.extend(others.by_ref().take(3));
    for shape in problem.costly_shapes {
        // A program starts from the end that it reads first, or last.
        families.extend([0, 3].map(|symmetry| greatest(shape).turned(symmetry)));
    }
    families.extend(others);
    let mut rng = Rng::with_seed(seed);
    let again = first.iter().chain(&shapes).cycle();
    families.extend(
        again
            .take(count)
            .map(|shape| greatest(shape).varied(&mut rng)),
    );
    families.truncate(count);
    families
}
