//! Small maps, chosen for their power to tell right from nearly right.
//!
//! Starting a program costs as much as hundreds of searches here, so most maps are bred: until a
//! model of some mistake errs on them, or, for mistakes that have no model, until their answer is
//! great for their size and hangs on many cells.

use std::collections::{BTreeMap, HashSet};

use fastrand::Rng;

use crate::board::{Board, Case};
use crate::models::Model;
use thawbeam_core::Result;
use thawbeam_core::puzzle::Puzzle;

/// How many boards are tried on one model before it is given up.
const TRIES: usize = 60;
const CLIMBING_STEPS: usize = 40;

fn below(rng: &mut Rng, bound: usize) -> usize {
    rng.u32(..bound as u32) as usize
}

fn pick<'a, T>(rng: &mut Rng, items: &'a [T]) -> &'a T {
    &items[below(rng, items.len())]
}

/// A board with two ends, which may have no answer.
pub(crate) fn random_board(puzzle: Puzzle, rng: &mut Rng) -> Board {
    let (sides, blocked): (&[_], &[_]) = match puzzle {
        Puzzle::Laser => (&[2, 3, 3, 4, 4, 5, 5, 6, 7, 8], &[0.1, 0.2, 0.3, 0.4]),
        Puzzle::Mirrors => (&[3, 3, 4, 4, 5, 5, 6, 7], &[0.0, 0.1, 0.2, 0.3]),
        // With less ice, the swans are nearly always together from the start.
        _ => (
            &[1, 2, 3, 3, 4, 5, 6, 8, 11],
            &[0.5, 0.7, 0.8, 0.9, 0.9, 0.97],
        ),
    };
    let rows = *pick(rng, sides);
    let cols = match puzzle {
        Puzzle::Mirrors => rows,
        _ => (*pick(rng, sides)).max(if rows == 1 { 4 } else { 1 }),
    };
    let (blocked, sites, symbols) = (
        *pick(rng, blocked),
        *pick(rng, &[0.3, 0.5, 0.8]),
        puzzle.symbols(),
    );
    let mut board = Board::from_fn(puzzle, (rows, cols), |_, _| match symbols.site {
        _ if rng.f64() < blocked => symbols.blocked,
        Some(site) if rng.f64() < sites => site,
        _ => symbols.open,
    });
    let count = rows * cols;
    let first = below(rng, count);
    board.cells[first] = symbols.end;
    board.cells[(first + 1 + below(rng, count - 1)) % count] = symbols.end;
    board
}

/// A board that differs a little: in a cell or two, an end's place, or a doubled line.
pub(crate) fn mutated(board: &Board, rng: &mut Rng) -> Board {
    let symbols = board.puzzle.symbols();
    let mut child = board.clone();
    if below(rng, 5) == 0 && board.rows.max(board.cols) < 8 {
        let (row, col) = (below(rng, board.rows), below(rng, board.cols));
        let (taller, wider) = match (board.puzzle, rng.bool()) {
            (Puzzle::Mirrors, _) => (1, 1),
            (_, is_taller) => (usize::from(is_taller), usize::from(!is_taller)),
        };
        child = Board::from_fn(
            board.puzzle,
            (board.rows + taller, board.cols + wider),
            |down, right| {
                let is_new = (taller == 1 && down == row + 1) || (wider == 1 && right == col + 1);
                let down = if down > row { down - taller } else { down };
                let right = if right > col { right - wider } else { right };
                match board.cells[down * board.cols + right] {
                    symbol if is_new && symbol == symbols.end => symbols.open,
                    symbol => symbol,
                }
            },
        );
    }
    for _ in 0..=below(rng, 2) {
        let (at, other) = (below(rng, child.cells.len()), below(rng, child.cells.len()));
        if child.cells[at] == symbols.end {
            child.cells.swap(at, other);
        } else {
            let ground = [
                symbols.open,
                symbols.blocked,
                symbols.site.unwrap_or(symbols.open),
            ];
            child.cells[at] = *pick(rng, &ground[..2 + usize::from(symbols.site.is_some())]);
        }
    }
    child
}

/// `count` different cases, the smallest first.
pub(crate) fn chosen(puzzle: Puzzle, seed: u64, count: usize) -> Result<Vec<Case>> {
    let mut breeder = Breeder::new(puzzle, seed);
    let (mut cases, mut seen) = (Vec::new(), HashSet::new());
    for round in 0.. {
        let mut found: Vec<_> = match round % 4 {
            0 => (0..8).map(|_| breeder.any()).collect::<Result<_>>()?,
            1 => breeder.intricate()?.symmetries().collect(),
            _ => breeder
                .exposing()?
                .iter()
                .flat_map(Case::symmetries)
                .collect(),
        };
        found.retain(|case| seen.insert(case.board.clone()));
        cases.append(&mut found);
        if cases.len() >= count {
            break;
        }
    }
    cases.truncate(count);
    cases.sort_by_key(|case| case.board.cells.len());
    Ok(cases)
}

struct Breeder {
    puzzle: Puzzle,
    rng: Rng,
    /// The models that have one mistake only, and so err most rarely, by that mistake.
    models: Vec<Vec<Model>>,
    /// Boards on which a model erred that random boards had let pass.
    stock: Vec<Board>,
}

impl Breeder {
    fn new(puzzle: Puzzle, seed: u64) -> Self {
        let mut models = BTreeMap::<_, Vec<_>>::new();
        for model in Model::all(puzzle) {
            if let [mistake] = model.mistakes(puzzle)[..] {
                models.entry(mistake).or_default().push(model);
            }
        }
        Self {
            puzzle,
            rng: Rng::with_seed(seed),
            models: models.into_values().collect(),
            stock: Vec::new(),
        }
    }

    /// A random case. Most of those with the answer 0 are passed over, since they test little.
    fn any(&mut self) -> Result<Case> {
        loop {
            let case = Case::of(random_board(self.puzzle, &mut self.rng))?;
            if let Some(case) =
                case.filter(|case| case.expected > 0 || below(&mut self.rng, 4) == 0)
            {
                return Ok(case);
            }
        }
    }

    /// A case whose answer has been pushed up, and then kept there while cells were cleared, so
    /// that near misses abound.
    fn intricate(&mut self) -> Result<Case> {
        let mut best = self.any()?;
        let open = |case: &Case| {
            memchr::memchr_iter(self.puzzle.symbols().open, &case.board.cells).count()
        };
        for _ in 0..CLIMBING_STEPS {
            let child = Case::of(mutated(&best.board, &mut self.rng))?;
            let child = child.filter(|child| child.board.size() == best.board.size());
            if let Some(child) = child
                .filter(|child| (child.expected, open(child) + 1) >= (best.expected, open(&best)))
            {
                best = child;
            }
        }
        Ok(best)
    }

    /// A case that exposes the hardest to expose of a few models.
    fn exposing(&mut self) -> Result<Option<Case>> {
        let mut hardest = None;
        for _ in 0..3 {
            let kind = pick(&mut self.rng, &self.models);
            let model = *pick(&mut self.rng, kind);
            let exposed = self.expose(model)?;
            hardest = hardest
                .into_iter()
                .chain(exposed)
                .max_by_key(|&(tries, _)| tries);
        }
        Ok(hardest.map(|(tries, case)| {
            if tries > TRIES / 8 {
                self.stock.push(case.board.clone());
            }
            case
        }))
    }

    fn expose(&mut self, model: Model) -> Result<Option<(usize, Case)>> {
        for tries in 0..TRIES {
            let board = if tries % 2 == 0 || self.stock.is_empty() {
                random_board(self.puzzle, &mut self.rng)
            } else {
                let parent = pick(&mut self.rng, &self.stock).turned(self.rng.u8(..8));
                mutated(&parent, &mut self.rng)
            };
            let is_exposing = |case: &Case| model.answer(&case.board) != Some(case.expected as i64);
            if let Some(case) = Case::of(board)?.filter(is_exposing) {
                return Ok(Some((tries, case)));
            }
        }
        Ok(None)
    }
}
