//! Larger maps. Each is described, not held, and can be made again at another size.

use fastrand::Rng;

use crate::board::{Board, Case, SYMMETRIES};
use thawbeam_core::Result;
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

    fn unturned(self) -> Option<Recipe> {
        let (rows, cols) = self.size;
        let (rows, cols) = if self.symmetry < 4 {
            (rows, cols)
        } else {
            (cols, rows)
        };
        Some(
            Recipe::new(self.puzzle, self.shape, rows, cols)
                .ok()?
                .seed(self.seed),
        )
    }

    /// The map and its answer, unless it breaks a rule.
    pub fn case(self) -> Result<Option<Case>> {
        let Some(recipe) = self.unturned() else {
            return Ok(None);
        };
        let mut board = Board::of(&recipe.map()?);
        if self.symmetry != 0 {
            board = board.turned(self.symmetry);
        }
        if let Some(ends) = self.ends {
            let part = |share: u8, side: usize| usize::from(share) * (side - 1) / 255;
            let place = |[down, across]: [u8; 2]| {
                Cell::new(part(down, self.size.0), part(across, self.size.1))
            };
            board = board.with_ends(ends.map(place));
        }
        Case::of(board)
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
pub(crate) fn middling(puzzle: Puzzle, seed: u64, count: usize) -> Vec<Family> {
    let mut rng = Rng::with_seed(seed);
    let shapes: &[_] = match puzzle {
        Puzzle::Swans => &[
            "random90", "random99", "blocks", "random50", "solid", "canals",
        ],
        _ => &[
            "random35", "random20", "blocks", "rooms", "streets", "random05",
        ],
    };
    let longest = (*puzzle.contest_sides().end() as u32 / 2).min(80);
    let mut families: Vec<_> = (shapes.iter().cycle().take(count))
        .map(|shape| {
            let [rows, cols] = [(); 2].map(|()| rng.u32(9..=longest) as usize);
            let cols = if puzzle == Puzzle::Mirrors {
                rows
            } else {
                cols
            };
            Family::new(puzzle, shape, (rows, cols)).varied(&mut rng)
        })
        .collect();
    families.sort_by_key(|family| family.size.0 * family.size.1);
    families
}

/// `count` maps at the contest's limits, the most telling first.
pub(crate) fn largest(puzzle: Puzzle, seed: u64, count: usize) -> Vec<Family> {
    let greatest = |shape| Family {
        seed,
        ..Family::greatest(puzzle, shape)
    };
    let (first, strip): (&[_], _) = match puzzle {
        Puzzle::Swans => (&["solid", "open", "random90", "snake"], "solid"),
        _ => (&["open", "zigzag", "diamonds", "band", "funnel"], "open"),
    };
    let mut families = Vec::new();
    if puzzle != Puzzle::Mirrors {
        let side = *puzzle.contest_sides().end();
        families.extend([(1, side), (side, 1)].map(|size| greatest(strip).resized(size)));
    }
    families.extend(first.iter().map(|shape| greatest(shape)));
    // The greatest answers again, between the other two corners.
    let extreme = if puzzle == Puzzle::Swans {
        "solid"
    } else {
        "zigzag"
    };
    families.push(Family {
        symmetry: 1,
        ..greatest(extreme)
    });

    let shapes = Shape::all(puzzle).iter().map(|shape| shape.name);
    let shapes = shapes.filter(|&shape| puzzle == Puzzle::Swans || shape != "walled");
    // Long swims and deep ice come last in the catalogue, and matter more here than noise.
    let shapes: Vec<_> = shapes.rev().collect();
    families.extend(
        shapes
            .iter()
            .filter(|shape| !first.contains(shape))
            .map(|shape| greatest(shape)),
    );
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
