//! Making a failing map smaller, while it keeps the rules and fails in the same way.

use std::collections::HashSet;
use std::ops::Range;
use std::sync::Mutex;
use std::time::{Duration, Instant};

use itertools::iproduct;

use super::board::{Board, Case};
use super::examiner::{Examiner, Setting, Trial, Verdict, first_found, lock};
use super::plan;
use super::runner::Ending;
use super::search::{Failure, Origin};
use thawbeam_core::Result;
use thawbeam_core::puzzle::Puzzle;

/// The program's CPU time for each of the two ways to shrink, so that a busy machine gets as far
/// as an idle one. A run that has begun is finished.
const BUDGET: Duration = Duration::from_secs(8);
/// The time on the wall for all of it, which matters for a program that sleeps.
const BACKSTOP: Duration = Duration::from_secs(120);
/// On a map with more cells, single lines and cells are too many to try.
const FINE_CELLS: usize = 2500;

enum Edit {
    /// Removes these rows and columns.
    Cut(Range<usize>, Range<usize>),
    /// Makes these cells plain, in reading order.
    Clear(Range<usize>),
}

impl Edit {
    /// Every edit worth trying, the boldest first.
    fn all(board: &Board) -> Vec<Self> {
        let is_fine = board.cells.len() <= FINE_CELLS;
        let spans = |length: usize, parts: usize| {
            let width = length.div_ceil(parts);
            (0..length)
                .step_by(width)
                .map(move |start| start..length.min(start + width))
        };
        let divisions = |length: usize| {
            let most = if is_fine {
                length.next_power_of_two()
            } else {
                8
            };
            (1..)
                .map(|power| 1 << power)
                .take_while(move |&parts| parts <= most)
        };
        let mut edits = Vec::new();
        for parts in divisions(board.rows.max(board.cols)) {
            let (rows, cols) = (spans(board.rows, parts), spans(board.cols, parts));
            if board.puzzle == Puzzle::Mirrors {
                // The room has to stay square.
                let pairs = iproduct!(rows, cols).filter(|(rows, cols)| rows.len() == cols.len());
                edits.extend(pairs.map(|(rows, cols)| Self::Cut(rows, cols)));
            } else {
                edits.extend(rows.map(|rows| Self::Cut(rows, 0..0)));
                edits.extend(cols.map(|cols| Self::Cut(0..0, cols)));
            }
        }
        for parts in divisions(board.cells.len()).filter(|_| is_fine) {
            edits.extend(spans(board.cells.len(), parts).map(Self::Clear));
        }
        edits
    }

    fn apply(&self, board: &Board) -> Option<Board> {
        match self {
            Self::Cut(rows, cols) => board.cut(rows.clone(), cols.clone()),
            Self::Clear(span) => {
                let (mut cleared, symbols) = (board.clone(), board.puzzle.symbols());
                let ground = cleared.cells[span.clone()]
                    .iter_mut()
                    .filter(|cell| **cell != symbols.end);
                ground.for_each(|cell| *cell = symbols.open);
                (cleared != *board).then_some(cleared)
            }
        }
    }
}

struct Shrinker<'a> {
    examiner: &'a Examiner<'a>,
    setting: Setting,
    best: Failure,
    started: Instant,
    spent: Mutex<Duration>,
    /// Small boards that do not fail.
    passing: Mutex<HashSet<Board>>,
}

/// The smallest failure that the budget finds.
pub(super) fn shrink(examiner: &Examiner, found: &Failure, seed: u64) -> Result<Failure> {
    if found.is_unstable {
        return Ok(found.clone());
    }
    let mut shrinker = Shrinker {
        examiner,
        setting: setting_of(examiner, found),
        best: found.clone(),
        started: Instant::now(),
        spent: Mutex::default(),
        passing: Mutex::default(),
    };
    shrinker.bisect_family()?;
    let member = shrinker.best.clone();
    let is_over_budget = found.trial.verdict.is_over_budget();
    if is_over_budget && matches!(member.origin, Origin::Family(_)) {
        return Ok(member);
    }
    if is_over_budget {
        shrinker.setting = examiner.impatient();
    }
    shrinker.spent = Mutex::default();
    shrinker.edit()?;
    if !matches!(found.origin, Origin::User) && shrinker.jump(seed)? {
        shrinker.edit()?;
    }
    let mut best = shrinker.best;
    // A large map that a command prints is more use than one a little smaller that nothing does.
    let is_little_gain = !best.case.board.is_small()
        && best.case.board.cells.len() * 2 > member.case.board.cells.len();
    if best.case.board == member.case.board
        || (is_little_gain && matches!(member.origin, Origin::Family(_)))
    {
        return Ok(member);
    }
    best.trial = examiner.try_case(&best.case, setting_of(examiner, found))?;
    Ok(if best.trial.verdict == found.trial.verdict {
        best
    } else {
        member
    })
}

fn setting_of(examiner: &Examiner, failure: &Failure) -> Setting {
    match failure.trial.verdict {
        Verdict::UndefinedBehaviour => Setting::Sanitized,
        _ => examiner.official(),
    }
}

/// The sizes one row, one column, and one of each smaller at which a large failure passes.
pub(super) fn passing_sizes(examiner: &Examiner, failure: &Failure) -> Result<Vec<(usize, usize)>> {
    let board = &failure.case.board;
    if board.is_small() || failure.is_unstable || failure.trial.verdict.is_over_budget() {
        return Ok(Vec::new());
    }
    let mut cases = Vec::new();
    for (fewer_rows, fewer_cols) in [(1, 1), (1, 0), (0, 1)] {
        let (rows, cols) = (board.rows - fewer_rows, board.cols - fewer_cols);
        cases.extend(match failure.origin {
            Origin::Family(family) => family.resized((rows, cols)).case()?,
            _ => Case::all_of(board.cut(rows..board.rows, cols..board.cols))?.pop(),
        });
    }
    let trials = examiner.try_all(&cases, setting_of(examiner, failure))?;
    let passing = cases.iter().zip(trials).filter(|(_, trial)| trial.passed());
    Ok(passing.map(|(case, _)| case.board.size()).collect())
}

impl Shrinker<'_> {
    fn is_late(&self) -> bool {
        *lock(&self.spent) > BUDGET || self.started.elapsed() > BACKSTOP
    }

    /// The trial, if the case fails in the same way.
    fn fails(&self, case: &Case) -> Result<Option<Trial>> {
        if lock(&self.passing).contains(&case.board) {
            return Ok(None);
        }
        let trial = self.examiner.try_case(case, self.setting)?;
        *lock(&self.spent) += match trial.run.ending {
            Ending::Blocked => BUDGET / 4,
            _ => trial.run.time,
        };
        let is_same = trial.verdict == self.best.trial.verdict;
        if !is_same && case.board.is_small() {
            lock(&self.passing).insert(case.board.clone());
        }
        Ok(is_same.then_some(trial))
    }

    /// Moves to this member of the family if it fails.
    fn try_member(&mut self, family: plan::Family) -> Result<bool> {
        let Some(case) = family.case()? else {
            return Ok(false);
        };
        let Some(trial) = self.fails(&case)? else {
            return Ok(false);
        };
        // What is only just over a limit may pass next time, and is a poor example.
        if trial.is_borderline(self.examiner.limits) {
            return Ok(false);
        }
        self.best = Failure {
            case,
            trial,
            origin: Origin::Family(family),
            is_unstable: false,
        };
        Ok(true)
    }

    /// Finds the least size at which a generated map fails: exactly for a wrong answer or a crash,
    /// and roughly for time and memory, where each failure is dear.
    fn bisect_family(&mut self) -> Result<()> {
        let Origin::Family(mut family) = self.best.origin else {
            return Ok(());
        };
        if family.recipe().is_none() && self.try_member(family.plain())? {
            family = family.plain();
        }
        let side = family.size.0.max(family.size.1);
        if self.best.trial.verdict.is_over_budget() {
            let family = family.capped(self.bisect(side, 6, |side| family.capped(side))?);
            // What explodes often needs only a strip.
            self.bisect(family.size.0, 2, |rows| {
                family.resized((rows, family.size.1))
            })?;
        } else if self.try_member(family.capped(side - 1))? {
            // That first step spares the rest for the many faults that lie at the very limit.
            self.bisect(side - 1, usize::MAX, |side| family.capped(side))?;
        }
        Ok(())
    }

    /// The least size that fails, to within one part in `precision`, given that `fails` does.
    fn bisect(
        &mut self,
        mut fails: usize,
        precision: usize,
        member: impl Fn(usize) -> plan::Family,
    ) -> Result<usize> {
        let mut passes = 1;
        while fails - passes > (fails / precision).max(1) && !self.is_late() {
            // Small maps are cheap, so the steps are by ratio.
            let size = (passes * fails).isqrt().max(passes + 1);
            match self.try_member(member(size))? {
                true => fails = size,
                false => passes = size,
            }
        }
        Ok(fails)
    }

    /// Moves to the first of `count` boards that fails, and gives its index.
    fn try_boards(
        &mut self,
        count: usize,
        board: impl Fn(usize) -> Option<Board> + Sync,
    ) -> Result<Option<usize>> {
        let found = first_found(0..count, self.examiner.workers, |index| {
            let board = (!self.is_late()).then(|| board(index)).flatten();
            let Some(case) = Case::all_of(board)?.pop() else {
                return Ok(None);
            };
            Ok(self.fails(&case)?.map(|trial| (case, trial)))
        })?;
        Ok(found.map(|(index, (case, trial))| {
            self.best = Failure {
                case,
                trial,
                origin: Origin::Small,
                is_unstable: false,
            };
            index
        }))
    }

    /// Edits the map until no edit fails.
    fn edit(&mut self) -> Result<()> {
        let mut resume = 0;
        loop {
            let board = self.best.case.board.clone();
            let edits = Edit::all(&board);
            let place = |index: usize| (resume + index) % edits.len();
            let Some(index) =
                self.try_boards(edits.len(), |index| edits[place(index)].apply(&board))?
            else {
                return Ok(());
            };
            // After a cleared cell, the next cell is likelier to go than what has just been tried.
            resume = if matches!(edits[place(index)], Edit::Clear(_)) {
                place(index)
            } else {
                0
            };
        }
    }

    /// Edits end in a local minimum, so this looks among unrelated small maps for a better start.
    fn jump(&mut self, seed: u64) -> Result<bool> {
        let board = &self.best.case.board;
        if !board.is_small() || board.cells.len() <= 4 {
            return Ok(false);
        }
        let mut cases = [
            plan::edges(board.puzzle)?,
            plan::chosen(board.puzzle, seed, 400)?,
        ]
        .concat();
        cases.retain(|case| case.board.cells.len() < board.cells.len());
        cases.retain(|case| {
            !self.examiner.log().has_passed(case) || matches!(self.setting, Setting::Sanitized)
        });
        cases.sort_by_key(|case| case.board.cells.len());
        Ok(self
            .try_boards(cases.len(), |index| Some(cases[index].board.clone()))?
            .is_some())
    }
}
